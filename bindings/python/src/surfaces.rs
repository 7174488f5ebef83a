//! Rules and layers, each as the pair of a kind and its content that `_surfaces.py` makes.

use gridcleave_io::front::Stored;
use gridcleave_io::{Layer, Layers, Surface};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arrays::Values;
use crate::errors::OrRaise;
use crate::map::Map;

pub(crate) type Tagged<'py> = (String, Bound<'py, PyAny>);

/// The files that a rule or a layer would read.
#[pyfunction]
pub(crate) fn files_of_rule(text: &str) -> Vec<std::path::PathBuf> {
    text.parse::<Surface>().map(|rule| rule.files()).unwrap_or_default()
}

pub(crate) fn surface(rules: Vec<Tagged<'_>>, name: &str) -> PyResult<Surface> {
    let rule = |tagged: Tagged<'_>| match tagged.0.as_str() {
        "text" => tagged.1.extract::<&str>()?.parse().or_raise_about(name),
        "table" => Surface::table(tagged.1.extract::<Vec<(String, f64)>>()?).or_raise_about(name),
        "filling" => Ok(Surface::from(layer(tagged)?).everywhere()),
        _ => layer(tagged).map(Surface::from),
    };
    let rules = rules.into_iter().map(rule).collect::<PyResult<Vec<_>>>()?;
    Ok(rules.into_iter().reduce(Surface::and).expect("a list of rules has one"))
}

pub(crate) fn layers(named: Vec<(String, Tagged<'_>)>) -> PyResult<Layers> {
    named.into_iter().try_fold(Layers::default(), |layers, (name, tagged)| Ok(layers.with(name, layer(tagged)?)))
}

fn layer((kind, held): Tagged<'_>) -> PyResult<Layer> {
    Ok(match kind.as_str() {
        "text" => held.extract::<&str>()?.into(),
        "array" => Values::borrow(&held)?.to_owned_raster()?.into(),
        "shapes" => {
            let (text, crs, field): (String, Option<String>, Option<String>) = held.extract()?;
            Layer::geojson(text, crs.as_deref(), field.as_deref())
        }
        _ => held.cast::<Map>()?.get().lend(held.py(), |map| Ok(map.owned()))?.into(),
    })
}

/// What a grid has read, in a form that needs no file.
pub(crate) fn tagged(py: Python<'_>, stored: Stored) -> PyResult<Tagged<'_>> {
    let (kind, held) = match stored {
        Stored::Table(entries) => ("table", entries.into_bound_py_any(py)),
        Stored::Raster(raster) => ("map", Map::of(*raster).into_bound_py_any(py)),
        Stored::Result(raster) => ("filling", Map::of(raster.into()).into_bound_py_any(py)),
        Stored::Shapes { geojson, crs, field } => ("shapes", (geojson, crs, field).into_bound_py_any(py)),
    };
    Ok((kind.into(), held?))
}
