//! Routes, one at a time and in batches.

use std::path::PathBuf;

use gridcleave_io::output::{QueryRow, Report, RouteData};
use gridcleave_io::{QueryAnswer, RouteRequest, Wording};
use numpy::PyArray2;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::{Fields, dict};
use crate::cells::{CellArray, Parts, cells_to_array, from_array};
use crate::errors::{OrRaise, parse, warn};
use crate::grid::Grid;
use crate::limits::Limits;
use crate::output::{Canvas, Rendered};

/// The keywords that a route, a batch and a field share.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request {
    breaches: Option<String>,
    span: Option<usize>,
    tradeoff: bool,
    closest: bool,
    breaches_needed: bool,
    paths: bool,
}

impl Request {
    pub(super) fn read(&self) -> PyResult<RouteRequest> {
        Ok((RouteRequest::default().breaches(parse(&self.breaches, "breaches")?))
            .span(self.span)
            .tradeoff(self.tradeoff)
            .closest(self.closest)
            .omit_breaches_needed(!self.breaches_needed)
            .paths(self.paths))
    }
}

#[pyfunction]
pub(crate) fn route<'py>(
    py: Python<'py>,
    grid: &Grid,
    source: Parts<'_>,
    target: Parts<'_>,
    asked: Request,
    limits: Limits,
) -> Fields<'py> {
    let shape = grid.shape();
    let request = asked.read()?.source(source.area(shape, "source")?).target(target.area(shape, "target")?);
    let answer = limits.run(py, |control| grid.inner.route(&request.control(control)).or_raise())?;
    warn(py, &answer.worded_warnings(Wording::Python))?;
    let fields = route_fields(py, answer.route(), answer.length(), &Request { paths: true, ..asked })?;
    fields.set_item(intern!(py, "_rules"), answer.rules().to_json())?;
    fields.set_item(intern!(py, "ends"), (grid.cells(answer.source()), grid.cells(answer.target())))?;
    Ok(fields)
}

#[pyfunction]
pub(crate) fn connects(
    py: Python<'_>,
    grid: &Grid,
    source: Parts<'_>,
    target: Parts<'_>,
    limits: Limits,
) -> PyResult<bool> {
    let request = RouteRequest::default().source(source.area(grid.shape(), "source")?);
    let request = request.target(target.area(grid.shape(), "target")?);
    limits.run(py, |control| grid.inner.connects(&request.control(control)).or_raise())
}

/// The start and the end of each query of a file, one after the other.
#[pyfunction]
pub(crate) fn read_queries<'py>(
    py: Python<'py>,
    grid: &Grid,
    path: PathBuf,
    limits: Limits,
) -> PyResult<Bound<'py, PyArray2<i64>>> {
    let queries = limits.run(py, |control| {
        let content = gridcleave_io::read_file(&path, &control).or_raise()?;
        grid.inner.parse_queries(&content).or_raise_about(&path.display().to_string())
    })?;
    warn(py, &queries.worded_warnings(Wording::Python))?;
    cells_to_array(py, &Vec::from_iter(queries.pairs().iter().flat_map(|&(start, end)| [start, end])))
}

#[pyfunction]
pub(crate) fn routes<'py>(
    py: Python<'py>,
    grid: &Grid,
    ends: CellArray<'_>,
    asked: Request,
    limits: Limits,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let ends = from_array(&ends, grid.shape(), "queries")?;
    let pairs = Vec::from_iter(ends.as_chunks().0.iter().map(|&[start, end]| (start, end)));
    let request = asked.read()?;
    let answers = limits.run(py, |control| grid.inner.routes(&pairs, &request.control(control)).or_raise())?;
    let rules = answers.first().map(|answer| PyString::new(py, &answer.rules().to_json()));
    let convert = |answer: &QueryAnswer| {
        let fields = match answer.route() {
            Ok(route) => route_fields(py, route, answer.length(), &asked)?,
            Err(error) => dict!(py,
                "status": "error",
                "error": error.worded(Wording::Python),
                "path": cells_to_array(py, &[])?,
            "breached": cells_to_array(py, &[])?,
            ),
        };
        fields.set_item(intern!(py, "_rules"), &rules).map(|()| fields)
    };
    answers.iter().map(convert).collect()
}

fn route_fields<'py>(py: Python<'py>, route: &gridcleave::Route, length: f64, asked: &Request) -> Fields<'py> {
    let fields = dict!(py,
        "status": route.status().to_string(),
        "cost": route.cost(),
        "steps": route.cost().map(|_| route.steps()),
        "length": route.cost().map(|_| length),
        "breached": cells_to_array(py, route.breached())?,
        "path": cells_to_array(py, if asked.paths { route.path() } else { &[] })?,
        "breaches": route.cost().map(|_| route.breaches()),
        "breaches_needed": route.breaches_needed(),
        "_tradeoff": route.tradeoff().map(|rows| Vec::from_iter(rows.iter().map(|row| (row.breaches, row.cost)))),
    );
    if !asked.breaches_needed {
        fields.set_item(intern!(py, "_verdict"), "within this budget")?;
    }
    Ok(fields)
}

/// `Route` of `_route.py`.
#[derive(FromPyObject)]
pub(crate) struct Route<'py> {
    status: String,
    cost: Option<f64>,
    steps: Option<usize>,
    length: Option<f64>,
    path: CellArray<'py>,
    breached: CellArray<'py>,
    breaches: Option<usize>,
    breaches_needed: Option<usize>,
}

#[pyfunction]
pub(crate) fn render_route(canvas: Canvas<'_>, route: Route<'_>) -> Rendered {
    let (path, breached) = (canvas.cells(&route.path)?, canvas.cells(&route.breached)?);
    let mut data = RouteData::default();
    data.path = &path;
    data.breached = &breached;
    data.cost = route.cost;
    data.length = route.length.unwrap_or(0.0);
    data.breaches = route.breaches.filter(|&spent| spent != breached.len());
    data.is_partial = route.status == "partial";
    data.breaches_needed = route.breaches_needed;
    let [rows, cols] = canvas.shape();
    canvas.render(Report::route(rows, cols, data))
}

#[pyfunction]
pub(crate) fn render_routes(canvas: Canvas<'_>, ends: CellArray<'_>, routes: Vec<Route<'_>>) -> Rendered {
    let mut rows = Vec::new();
    for (&[start, end], route) in canvas.cells(&ends)?.as_chunks().0.iter().zip(&routes) {
        let mut row = QueryRow::new(start, end, None);
        row.answered = route.status != "error";
        row.cost = route.cost;
        row.steps = route.steps.unwrap_or(0);
        row.length = route.length.unwrap_or(0.0);
        row.breaches = route.breaches.unwrap_or(0);
        row.breaches_needed = route.breaches_needed;
        rows.push(row);
    }
    if !canvas.has_grid() {
        return canvas.render(Report::queries(&rows));
    }
    let paths = routes.iter().map(|route| canvas.cells(&route.path)).collect::<PyResult<Vec<_>>>()?;
    let [height, width] = canvas.shape();
    canvas.render(Report::paths(height, width, &rows, paths.iter().map(Vec::as_slice).collect()))
}
