//! The settings that turn a map into a grid.

use std::str::FromStr;

use gridcleave::Raster;
use gridcleave_io::{Costs, Error, Hardness, Settings, Surface};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::arrays::Values;
use crate::cells::Parts;
use crate::errors::{OrRaise, parse};
use crate::map::Map;

/// `Movement` of `_options.py`.
#[derive(FromPyObject)]
pub(crate) struct Movement {
    connectivity: Option<String>,
    diagonal: Option<f64>,
    charge: Option<String>,
    units: Option<String>,
    walk: Option<String>,
    max_slope: Option<f64>,
    size: Option<usize>,
}

impl Movement {
    pub(crate) fn settings(&self) -> PyResult<Settings> {
        Ok((Settings::default().connectivity(parse(&self.connectivity, "connectivity")?))
            .diagonal(self.diagonal)
            .charge(parse(&self.charge, "charge")?)
            .units(parse(&self.units, "units")?)
            .walk(parse(&self.walk, "walk")?)
            .max_slope(self.max_slope)
            .size(self.size))
    }

    pub(crate) fn uses_heights(&self) -> bool {
        self.walk.is_some() || self.max_slope.is_some()
    }
}

/// Checks the names of the rules, where the grid is built only later.
#[pyfunction]
pub(crate) fn check_settings(movement: Movement) -> PyResult<()> {
    movement.settings().map(drop)
}

/// `Layers` of `_layers.py`.
#[derive(FromPyObject)]
pub(crate) struct Layers<'py> {
    walls: Parts<'py>,
    solid: Parts<'py>,
    costs: Option<Bound<'py, PyAny>>,
    elevation: Option<Bound<'py, PyAny>>,
    hardness: Option<Bound<'py, PyAny>>,
}

impl Layers<'_> {
    pub(crate) fn add_to(&self, settings: Settings, map: &Map) -> PyResult<Settings> {
        let hardness = self.hardness.as_ref().map(|layer| table_or_numbers(layer, Hardness::table));
        Ok((settings.costs(self.costs.as_ref().map(|layer| table_or_numbers(layer, Costs::table)).transpose()?))
            .elevation(self.elevation.as_ref().map(|layer| numbers::<Surface>(layer, map.nodata)).transpose()?)
            .hardness(hardness.transpose()?)
            .walls(self.walls.area(map.size(), "walls")?)
            .solid(self.solid.area(map.size(), "solid")?))
    }

    /// How many of them give each cell a number.
    pub(crate) fn rasters(&self) -> usize {
        [&self.costs, &self.elevation, &self.hardness].into_iter().flatten().count()
    }
}

/// `Numbers` of `_layers.py`, other than a table: text, or values, in which `nodata` marks missing cells.
pub(crate) fn numbers<T>(layer: &Bound<'_, PyAny>, nodata: Option<f64>) -> PyResult<T>
where
    T: FromStr<Err = Error> + From<Raster<'static>>,
{
    match layer.cast::<PyString>() {
        Ok(text) => text.to_str()?.parse::<T>().or_raise(),
        Err(_) => {
            Ok(nodata.into_iter().fold(Values::borrow(layer)?.to_owned_raster()?, Raster::with_nodata_value).into())
        }
    }
}

/// Classes or symbols, each with its number.
type Table = Vec<(String, f64)>;

fn table_or_numbers<T>(layer: &Bound<'_, PyAny>, table: fn(Table) -> Result<T, Error>) -> PyResult<T>
where
    T: FromStr<Err = Error> + From<Raster<'static>>,
{
    if layer.is_instance_of::<PyList>() { table(layer.extract()?).or_raise() } else { numbers(layer, None) }
}
