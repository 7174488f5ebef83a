//! Keywords as the library's options. `_keywords.py` has given each value the plain form for what its option takes.

use std::path::PathBuf;

use gridcleave_io::front::{Declared, Given, Options, Takes};
use gridcleave_io::{Settings, Sites};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arrays::Values;
use crate::cells::{Parts, Shape, Shapes};
use crate::errors::OrRaise;
use crate::surfaces;

/// The name by which `_keywords.py` knows what an option takes.
pub(crate) fn word(takes: Takes) -> &'static str {
    match takes {
        Takes::Switch | Takes::Layer => "switch",
        Takes::Number => "number",
        Takes::Count => "count",
        Takes::Choice(_) | Takes::Text => "text",
        Takes::Budget => "budget",
        Takes::Levels => "levels",
        Takes::Region => "region",
        Takes::Sites => "sites",
        Takes::Surface => "surface",
        Takes::Layers => "layers",
    }
}

/// The keywords of a grid, each with what it takes.
#[pyfunction]
pub(crate) fn settings() -> Vec<(&'static str, &'static str)> {
    Settings::DECLARED.iter().map(|option| (option.name, word(option.takes))).collect()
}

/// The keywords that a melt takes from a grid.
#[pyfunction]
pub(crate) fn melt_settings() -> Vec<&'static str> {
    let names = gridcleave_io::MeltRequest::DECLARED.iter().map(|option| option.name);
    names.filter(|&name| declared::<Settings>(name).is_ok()).collect()
}

/// Checks a grid's rules, where it is built only later.
#[pyfunction]
pub(crate) fn check_settings(keywords: &Bound<'_, PyDict>) -> PyResult<()> {
    read::<Settings>(keywords, [0, 0]).map(drop)
}

pub(crate) fn declared<T: Options>(name: &str) -> PyResult<&'static Declared> {
    let option = T::DECLARED.iter().find(|option| option.name == name);
    option.ok_or_else(|| PyTypeError::new_err(format!("there is no option {name} here")))
}

/// The options of those keywords that are not `None`.
pub(crate) fn read<T: Options>(keywords: &Bound<'_, PyDict>, shape: Shape) -> PyResult<T> {
    let mut options = T::default();
    for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
        let option = declared::<T>(name.extract()?)?;
        options.set(option.name, given(option, &value, shape)?).or_raise()?;
    }
    Ok(options)
}

pub(crate) fn given(option: &Declared, value: &Bound<'_, PyAny>, shape: Shape) -> PyResult<Given> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(Given::Text(text.to_str()?.to_owned()));
    }
    Ok(match option.takes {
        Takes::Switch | Takes::Layer => Given::Switch(value.is_truthy()?),
        Takes::Levels => Given::Numbers(value.extract()?),
        Takes::Region => Given::Area(value.extract::<Parts<'_>>()?.area(shape, option.name)?),
        Takes::Sites => Given::Sites(value.extract::<GivenSites<'_>>()?.read(shape, option.name)?),
        Takes::Surface => Given::Surface(surfaces::surface(value.extract()?, option.name)?),
        Takes::Layers => Given::Layers(surfaces::layers(value.extract()?)?),
        _ => Given::Number(value.extract()?),
    })
}

/// `Given` of `_sites.py`.
#[derive(FromPyObject)]
enum GivenSites<'py> {
    Labels { labels: Bound<'py, PyAny> },
    File(PathBuf),
    Features(Shapes),
    Named(Vec<(String, Parts<'py>)>),
}

impl GivenSites<'_> {
    fn read(self, shape: Shape, option: &str) -> PyResult<Sites> {
        match self {
            Self::Labels { labels } => Ok(Values::borrow(&labels)?.to_owned_raster()?.into()),
            Self::File(path) => Ok(Sites::file(path)),
            Self::Features(shapes) => Ok(Sites::geojson(shapes.text, shapes.crs.as_deref())),
            Self::Named(sites) => (sites.iter())
                .map(|(name, parts)| Ok((name, parts.area(shape, &format!("{option}: {}", name.escape_debug()))?)))
                .collect(),
        }
    }
}
