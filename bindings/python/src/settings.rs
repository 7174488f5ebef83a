//! The settings that turn a map into a grid.

use gridcleave_io::Costs;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::arrays::Values;
use crate::cells::{Parts, Shape};
use crate::errors::{OrRaise, parse};

/// `Movement` of `_options.py`.
#[derive(FromPyObject)]
pub(crate) struct Movement {
    connectivity: Option<String>,
    diagonal: Option<f64>,
    charge: Option<String>,
    units: Option<String>,
}

impl Movement {
    pub(crate) fn settings(&self) -> PyResult<gridcleave_io::Settings> {
        Ok((gridcleave_io::Settings::default().connectivity(parse(&self.connectivity, "connectivity")?))
            .diagonal(self.diagonal)
            .charge(parse(&self.charge, "charge")?)
            .units(parse(&self.units, "units")?))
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
    pub(crate) costs: Option<Bound<'py, PyAny>>,
}

impl Layers<'_> {
    pub(crate) fn add_to(&self, settings: gridcleave_io::Settings, shape: Shape) -> PyResult<gridcleave_io::Settings> {
        Ok((settings.costs(self.costs.as_ref().map(to_costs).transpose()?))
            .walls(self.walls.area(shape, "walls")?)
            .solid(self.solid.area(shape, "solid")?))
    }
}

/// Costs from text, from a list of classes and costs, or from values.
fn to_costs(costs: &Bound<'_, PyAny>) -> PyResult<Costs> {
    if let Ok(text) = costs.cast::<PyString>() {
        text.to_str()?.parse::<Costs>().or_raise()
    } else if costs.is_instance_of::<PyList>() {
        Costs::table(costs.extract::<Vec<(String, f64)>>()?).or_raise()
    } else {
        Ok(Values::borrow(costs)?.to_owned_raster()?.into())
    }
}
