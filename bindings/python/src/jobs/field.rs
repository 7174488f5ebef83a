//! Fields of least costs, and the other rasters that jobs give beside their answers.

use gridcleave_io::Wording;
use gridcleave_io::output::{Layer, Report};
use numpy::PyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::route::Request;
use crate::arrays::{Values, to_array};
use crate::cells::{Cells, Parts};
use crate::errors::{OrRaise, warn};
use crate::grid::Grid;
use crate::limits::Limits;
use crate::output::{Canvas, Rendered};

#[pyfunction]
pub(crate) fn field<'py>(
    py: Python<'py>,
    grid: &Grid,
    source: Parts<'_>,
    request: Request,
    limits: Limits,
) -> PyResult<(Bound<'py, PyArray2<f64>>, Cells)> {
    let request = request.read()?.source(source.area(grid.shape(), "source")?);
    let answer = limits.run(py, |control| grid.inner.field(&request.control(control)).or_raise())?;
    warn(py, &answer.worded_warnings(Wording::Python))?;
    let source = grid.cells(answer.source());
    Ok((to_array(py, answer.into_field().into_costs(), grid.shape())?, source))
}

#[pyfunction]
pub(crate) fn render_field(canvas: Canvas<'_>, costs: &Bound<'_, PyAny>) -> Rendered {
    canvas.render(Report::field(&Values::borrow(costs)?.raster()?))
}

#[pyfunction]
pub(crate) fn render_layer(canvas: Canvas<'_>, name: &str, values: &Bound<'_, PyAny>) -> Rendered {
    let layer = match name {
        "allocation" => Layer::Allocation,
        "directions" => Layer::Directions,
        "corridor" => Layer::Corridor,
        "isolation" => Layer::Isolation,
        "depth" => Layer::Depth,
        _ => return Err(PyValueError::new_err(format!("there is no layer called {name}"))),
    };
    canvas.render(Report::layer(layer, &Values::borrow(values)?.raster()?))
}
