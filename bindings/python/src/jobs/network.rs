//! Networks.

use gridcleave::Link;
use gridcleave_io::output::{LinkData, Report};
use gridcleave_io::{NetworkRequest, Wording};
use pyo3::prelude::*;

use super::{Fields, dict};
use crate::arrays::{copy_to_array, to_array};
use crate::cells::{CellArray, Cells, cells_to_array};
use crate::errors::{OrRaise, parse, warn};
use crate::grid::Grid;
use crate::limits::{Limits, check_room};
use crate::output::{Canvas, Rendered};
use crate::sites::{Sites, to_named_cells};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request<'py> {
    sites: Sites<'py>,
    breaches: Option<String>,
    span: Option<usize>,
    links: Option<String>,
    corridor: bool,
}

#[pyfunction]
pub(crate) fn network<'py>(py: Python<'py>, grid: &Grid, request: Request<'_>, limits: Limits) -> Fields<'py> {
    let request = (NetworkRequest::default().sites(request.sites.read(grid.shape())?))
        .breaches(parse(&request.breaches, "breaches")?)
        .span(request.span)
        .links(parse(&request.links, "links")?)
        .corridor(request.corridor);
    let answer = limits.run(py, |control| grid.inner.network(&request.control(control)).or_raise())?;
    warn(py, &answer.worded_warnings(Wording::Python))?;
    let (network, sites) = (answer.network(), answer.sites().len());
    let cells: usize = network.links().iter().map(|link| link.route.path().len()).sum();
    check_room(2 * cells + sites * sites, size_of::<f64>())?;
    let links = network.links().iter().zip(answer.lengths()).map(|(Link { from, to, route, .. }, length)| {
        Ok((from, to, route.cost(), length, cells_to_array(py, route.path())?))
    });
    Ok(dict!(py,
        "costs": to_array(py, network.costs().concat(), [sites, sites])?,
        "corridor": network.corridor().map(|extra| copy_to_array(py, extra, grid.shape())).transpose()?,
        "_links": links.collect::<PyResult<Vec<_>>>()?,
        "_rules": answer.rules().to_json(),
        "ends": (None::<Cells>, None::<Cells>, to_named_cells(answer.sites(), grid.shape())),
    ))
}

#[pyfunction]
pub(crate) fn render_network(canvas: Canvas<'_>, links: Vec<(usize, usize, f64, f64, CellArray<'_>)>) -> Rendered {
    let paths = links.iter().map(|(.., path)| canvas.cells(path)).collect::<PyResult<Vec<_>>>()?;
    let links = links.iter().zip(&paths).map(|(&(from, to, cost, length, _), path)| {
        let mut link = LinkData::default();
        (link.from, link.to, link.cost, link.length, link.path) = (from, to, cost, length, path);
        link
    });
    let [rows, cols] = canvas.shape();
    canvas.render(Report::network(rows, cols, links.collect()))
}
