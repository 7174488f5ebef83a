//! Cuts.

use gridcleave::{Mask, Target};
use gridcleave_io::output::{CutData, Report};
use gridcleave_io::{CutRequest, Wording};
use pyo3::prelude::*;

use super::{Fields, dict};
use crate::cells::{CellArray, Cells, Parts, Shape, cells_to_array};
use crate::errors::{OrRaise, parse, warn};
use crate::grid::Grid;
use crate::limits::Limits;
use crate::output::{Canvas, Rendered};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request<'py> {
    source: Parts<'py>,
    target: Parts<'py>,
    no_build: Parts<'py>,
    nearest: Option<String>,
    proof: bool,
    chokepoints: bool,
}

impl Request<'_> {
    fn read(&self, shape: Shape) -> PyResult<CutRequest> {
        Ok((CutRequest::default().nearest(parse(&self.nearest, "nearest")?))
            .proof(self.proof)
            .chokepoints(self.chokepoints)
            .source(self.source.area(shape, "source")?)
            .target(self.target.area(shape, "target")?)
            .no_build(self.no_build.area(shape, "no_build")?))
    }
}

#[pyfunction]
pub(crate) fn cut<'py>(py: Python<'py>, grid: &Grid, request: Request<'_>, limits: Limits) -> Fields<'py> {
    let request = request.read(grid.shape())?;
    let answer = limits.run(py, |control| grid.inner.cut(&request.control(control)).or_raise())?;
    warn(py, &answer.worded_warnings(Wording::Python))?;
    let cut = answer.cut();
    let proof = cut.proof().map(|paths| {
        paths.iter().map(|part| Ok((part.amount, cells_to_array(py, &part.path)?))).collect::<PyResult<Vec<_>>>()
    });
    let target = if let Target::Region(cells) = answer.target() { Some(grid.cells(cells)) } else { None };
    Ok(dict!(py,
        "status": cut.status().to_string(),
        "cost": cut.cost(),
        "cells": cells_to_array(py, cut.cells())?,
        "inside": cut.inside().map(Mask::count),
        "leak": cells_to_array(py, cut.leak())?,
        "chokepoints": cut.chokepoints().map(|cells| cells_to_array(py, cells)).transpose()?,
        "_proof": proof.transpose()?,
        "_rules": answer.rules().to_json(),
        "_inside": cut.inside().map(|cells| Cells { region: cells.clone().into(), shape: grid.shape() }),
        "ends": (grid.cells(answer.source()), target),
    ))
}

/// `Cut` of `_cut.py`.
#[derive(FromPyObject)]
pub(crate) struct Cut<'py> {
    cost: Option<f64>,
    cells: CellArray<'py>,
    leak: CellArray<'py>,
    chokepoints: Option<CellArray<'py>>,
    #[pyo3(attribute("_proof"))]
    proof: Option<Vec<(f64, CellArray<'py>)>>,
    #[pyo3(attribute("_inside"))]
    inside: Option<Bound<'py, Cells>>,
}

#[pyfunction]
pub(crate) fn render_cut(canvas: Canvas<'_>, cut: Cut<'_>) -> Rendered {
    let (cells, leak) = (canvas.cells(&cut.cells)?, canvas.cells(&cut.leak)?);
    let chokepoints = cut.chokepoints.map(|cells| canvas.cells(&cells)).transpose()?.unwrap_or_default();
    let proof = cut.proof.iter().flatten().map(|(_, path)| canvas.cells(path)).collect::<PyResult<Vec<_>>>()?;
    let inside = cut.inside.as_ref().map(|cells| cells.get().mask()).transpose()?;
    let mut data = CutData::default();
    data.cost = cut.cost;
    data.cells = &cells;
    data.inside = inside.as_deref();
    data.leak = &leak;
    data.proof = proof.iter().map(Vec::as_slice).collect();
    data.chokepoints = &chokepoints;
    let [rows, cols] = canvas.shape();
    canvas.render(Report::cut(rows, cols, data))
}
