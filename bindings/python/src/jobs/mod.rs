//! A module for each job. A request arrives as a dict of its keywords, and an answer leaves as a dict of the fields of
//! its Python class. To be written it comes back as that class, so that an unpickled one is written like a fresh one.

pub(crate) mod cost_distance;
pub(crate) mod cut;
pub(crate) mod field;
pub(crate) mod melt;
pub(crate) mod melt_report;
pub(crate) mod network;
pub(crate) mod route;
pub(crate) mod tiles;

/// A dict with these keys and values.
macro_rules! dict {
    ($py:expr, $($key:literal: $value:expr),+ $(,)?) => {{
        let dict = pyo3::types::PyDict::new($py);
        $(dict.set_item(pyo3::intern!($py, $key), $value)?;)+
        dict
    }};
}
use dict;

/// The fields of an answer.
type Fields<'py> = pyo3::PyResult<pyo3::Bound<'py, pyo3::types::PyDict>>;
