//! Cost distances.

use gridcleave::CostDistance;
use gridcleave_io::output::Report;
use gridcleave_io::{CostDistanceRequest, Wording};
use numpy::PyArray2;
use pyo3::prelude::*;

use super::{Fields, dict};
use crate::arrays::{Values, copy_to_array};
use crate::cells::{CellArray, Cells, Parts, Shape, cells_to_array, from_array};
use crate::errors::{OrRaise, parse, warn};
use crate::grid::Grid;
use crate::limits::Limits;
use crate::output::{Canvas, Rendered};
use crate::sites::{Sites, to_named_cells};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request<'py> {
    source: Parts<'py>,
    sites: Sites<'py>,
    breaches: Option<String>,
    span: Option<usize>,
    to_source: bool,
    max_cost: Option<f64>,
    /// Whether a budget that allows none is an error.
    directions: bool,
}

impl Request<'_> {
    fn read(&self, shape: Shape) -> PyResult<CostDistanceRequest> {
        Ok((CostDistanceRequest::default().breaches(parse(&self.breaches, "breaches")?))
            .span(self.span)
            .to_source(self.to_source)
            .max_cost(self.max_cost)
            .allocation(true)
            .paths(true)
            .directions(self.directions)
            .source(self.source.area(shape, "source")?)
            .sites(self.sites.read(shape)?))
    }
}

/// A cost distance's rasters, each of which becomes an array only when it is asked for.
#[pyclass(frozen, module = "gridcleave._native")]
pub(crate) struct Distance(CostDistance, Shape);

#[pymethods]
impl Distance {
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        copy_to_array(py, self.0.costs(), self.1)
    }

    fn allocation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u32>>> {
        copy_to_array(py, self.0.allocation().unwrap_or_default(), self.1)
    }

    fn directions<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray2<u8>>>> {
        self.0.directions().map(|steps| copy_to_array(py, steps, self.1)).transpose()
    }

    fn path<'py>(&self, py: Python<'py>, cell: CellArray<'_>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let path = from_array(&cell, self.1, "cell")?.first().and_then(|&cell| self.0.path(cell));
        cells_to_array(py, &path.unwrap_or_default())
    }
}

#[pyfunction]
pub(crate) fn cost_distance<'py>(py: Python<'py>, grid: &Grid, request: Request<'_>, limits: Limits) -> Fields<'py> {
    let request = request.read(grid.shape())?;
    let answer = limits.run(py, |control| grid.inner.cost_distance(&request.control(control)).or_raise())?;
    warn(py, &answer.worded_warnings(Wording::Python))?;
    let sites = answer.sites().map(|sites| to_named_cells(sites, grid.shape()));
    Ok(dict!(py,
        "reached": answer.distance().reached(),
        "_rules": answer.rules().to_json(),
        "ends": (answer.source().map(|cells| grid.cells(cells)), None::<Cells>, sites),
        "_found": Distance(answer.into_distance(), grid.shape()),
    ))
}

#[pyfunction]
pub(crate) fn render_cost_distance(
    canvas: Canvas<'_>,
    costs: &Bound<'_, PyAny>,
    to_source: bool,
    max_cost: Option<f64>,
) -> Rendered {
    canvas.render(Report::cost_distance(&Values::borrow(costs)?.raster()?, to_source, max_cost))
}
