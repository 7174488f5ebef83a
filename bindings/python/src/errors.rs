//! Errors and warnings in Python's terms.

use std::fmt::Display;
use std::str::FromStr;

use gridcleave::ErrorKind;
use gridcleave_io::{Error, Warnings, Wording};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::import_exception!(gridcleave._errors, MemoryLimitError);

/// Turns a library's error into the exception for its kind.
pub(crate) trait OrRaise<T>: Sized {
    fn or_raise_about(self, place: &str) -> PyResult<T>;

    fn or_raise(self) -> PyResult<T> {
        self.or_raise_about("")
    }
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    fn or_raise_about(self, place: &str) -> PyResult<T> {
        self.map_err(|error| {
            let error = error.into();
            let text = error.worded(Wording::Python);
            let message = if place.is_empty() { text } else { format!("{place}: {text}") };
            match (error.io_kind(), error.job_kind()) {
                (Some(std::io::ErrorKind::OutOfMemory), _) | (_, Some(ErrorKind::MemoryLimit)) => {
                    MemoryLimitError::new_err(message)
                }
                (Some(kind), _) => std::io::Error::new(kind, message).into(),
                _ => PyValueError::new_err(message),
            }
        })
    }
}

/// Reads the option called `name`, if it is given.
pub(crate) fn parse<T: FromStr<Err: Display>>(text: &Option<String>, name: &str) -> PyResult<Option<T>> {
    text.as_deref().map(str::parse).transpose().map_err(|error| PyValueError::new_err(format!("{name}: {error}")))
}

/// Hands warnings to the `warnings` module.
pub(crate) fn warn(py: Python<'_>, warnings: &Warnings) -> PyResult<()> {
    for warning in warnings.worded(Wording::Python) {
        py.import("gridcleave._errors")?.call_method1("warn", (warning,))?;
    }
    Ok(())
}
