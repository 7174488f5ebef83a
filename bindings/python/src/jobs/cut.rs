//! Cuts.

use std::sync::{Mutex, PoisonError};

use gridcleave::{Cell, CutLine, Mask, ProofPath, Target};
use gridcleave_io::output::{CornerRow, CutData, LineData, Report};
use gridcleave_io::{CutAnswer, CutRequest, Surface, Wording};
use numpy::{PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use super::{Fields, dict};
use crate::arrays::{copy_to_array, in_rows};
use crate::cells::{CellArray, Cells, Parts, Shape, cells_to_array};
use crate::errors::{OrRaise, parse, warn};
use crate::grid::Grid;
use crate::limits::Limits;
use crate::output::{Canvas, Rendered};
use crate::settings::numbers;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request<'py> {
    source: Parts<'py>,
    target: Parts<'py>,
    no_build: Parts<'py>,
    protect: Parts<'py>,
    price: Option<String>,
    reward: Option<Bound<'py, PyAny>>,
    nearest: Option<String>,
    tradeoff: bool,
    proof: bool,
    chokepoints: bool,
}

impl Request<'_> {
    fn read(&self, shape: Shape) -> PyResult<CutRequest> {
        Ok((CutRequest::default().nearest(parse(&self.nearest, "nearest")?))
            .price(parse(&self.price, "price")?)
            .reward(self.reward.as_ref().map(|layer| numbers::<Surface>(layer, None)).transpose()?)
            .protect(self.protect.area(shape, "protect")?)
            .tradeoff(self.tradeoff)
            .proof(self.proof)
            .chokepoints(self.chokepoints)
            .source(self.source.area(shape, "source")?)
            .target(self.target.area(shape, "target")?)
            .no_build(self.no_build.area(shape, "no_build")?))
    }
}

#[pyfunction]
pub(crate) fn cut<'py>(py: Python<'py>, grid: &Grid, request: Request<'_>, limits: Limits) -> Fields<'py> {
    let (has_proof, request) = (request.proof, request.read(grid.shape())?);
    let answer = limits.run(py, |control| grid.inner.cut(&request.control(control)).or_raise())?;
    warn(py, &answer.worded_warnings(Wording::Python))?;
    let cut = answer.cut();
    let line = |line: &CutLine| {
        Ok((copy_to_array(py, line.points.as_flattened(), [line.points.len(), 2])?, line.length, line.cost))
    };
    let target = if let Target::Region(cells) = answer.target() { Some(grid.cells(cells)) } else { None };
    Ok(dict!(py,
        "status": cut.status().to_string(),
        "cost": cut.cost(),
        "cells": cells_to_array(py, cut.cells())?,
        "inside": cut.inside().map(Mask::count),
        "leak": cells_to_array(py, cut.leak())?,
        "chokepoints": cut.chokepoints().map(|cells| cells_to_array(py, cells)).transpose()?,
        "reason": answer.why_impossible(),
        "length": answer.length(),
        "kept": cut.kept(),
        "earned": cut.earned(),
        "_lines": answer.lines().map(|lines| lines.iter().map(line).collect::<PyResult<Vec<_>>>()).transpose()?,
        "_tradeoff": cut.tradeoff().map(|rows| Vec::from_iter(rows.iter().map(|row| (row.cost, row.kept, row.reward)))),
        "_protected": answer.protected().map(|cells| grid.cells(cells)),
        "_rules": answer.rules().to_json(),
        "_inside": cut.inside().map(|cells| Cells { region: cells.clone().into(), shape: grid.shape() }),
        "ends": (grid.cells(answer.source()), target),
        "_proof": has_proof.then_some(Proof(answer)),
    ))
}

/// A cut's proof, whose paths are made only as they are read.
#[pyclass(frozen, module = "gridcleave._native")]
pub(crate) struct Proof(CutAnswer);

#[pymethods]
impl Proof {
    fn __iter__(&self, py: Python<'_>) -> ProofPaths {
        ProofPaths(Mutex::new(Box::new(py.detach(|| self.0.cut().proof_paths()).into_iter().flatten())))
    }
}

impl Proof {
    /// The paths that a picture shows, and the number of all.
    fn sample(&self, py: Python<'_>) -> (Vec<Vec<Cell>>, usize) {
        let paths = py.detach(|| self.0.proof_sample()).iter().map(|part| part.path.clone());
        (paths.collect(), self.0.cut().proof_count().unwrap_or(0))
    }
}

#[pyclass(module = "gridcleave._native")]
struct ProofPaths(Mutex<Box<dyn Iterator<Item = ProofPath> + Send>>);

#[pymethods]
impl ProofPaths {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<(f64, Bound<'py, PyArray2<i64>>)>> {
        py.check_signals()?;
        let part = self.0.get_mut().unwrap_or_else(PoisonError::into_inner).next();
        part.map(|part| Ok((part.amount, cells_to_array(py, &part.path)?))).transpose()
    }
}

#[derive(FromPyObject)]
enum AnyProof<'py> {
    Fresh(Bound<'py, Proof>),
    Stored(Vec<(f64, CellArray<'py>)>),
}

/// `Cut` of `_cut.py`.
#[derive(FromPyObject)]
pub(crate) struct Cut<'py> {
    cost: Option<f64>,
    cells: CellArray<'py>,
    leak: CellArray<'py>,
    chokepoints: Option<CellArray<'py>>,
    #[pyo3(attribute("_proof"))]
    proof: Option<AnyProof<'py>>,
    #[pyo3(attribute("_protected"))]
    protected: Option<Bound<'py, Cells>>,
    #[pyo3(attribute("_lines"))]
    lines: Option<Vec<(PyReadonlyArray2<'py, f64>, f64, f64)>>,
    #[pyo3(attribute("_tradeoff"))]
    tradeoff: Option<Vec<(f64, usize, f64)>>,
    kept: Option<usize>,
    earned: Option<f64>,
    #[pyo3(attribute("_inside"))]
    inside: Option<Bound<'py, Cells>>,
}

#[pyfunction]
pub(crate) fn render_cut(canvas: Canvas<'_>, cut: Cut<'_>) -> Rendered {
    let (cells, leak) = (canvas.cells(&cut.cells)?, canvas.cells(&cut.leak)?);
    let chokepoints = cut.chokepoints.map(|cells| canvas.cells(&cells)).transpose()?.unwrap_or_default();
    let (proof, proof_count) = match cut.proof.filter(|_| canvas.has_picture()) {
        None => (Vec::new(), 0),
        Some(AnyProof::Stored(paths)) => {
            (paths.iter().map(|(_, path)| canvas.cells(path)).collect::<PyResult<_>>()?, paths.len())
        }
        Some(AnyProof::Fresh(proof)) => proof.get().sample(proof.py()),
    };
    let inside = cut.inside.as_ref().map(|cells| cells.get().mask()).transpose()?;
    let mut data = CutData::default();
    data.cost = cut.cost;
    data.cells = &cells;
    data.inside = inside.as_deref();
    data.leak = &leak;
    data.proof = proof.iter().map(Vec::as_slice).collect();
    data.chokepoints = &chokepoints;
    (data.proof_count, data.kept, data.earned) = (proof_count, cut.kept, cut.earned);
    data.protected = cut.protected.as_ref().map(|cells| &cells.get().region);
    data.tradeoff = cut.tradeoff.iter().flatten().map(|&(cost, kept, _)| CornerRow { cost, kept }).collect();
    for (points, length, cost) in cut.lines.iter().flatten() {
        let mut line = LineData::default();
        (line.points, line.length, line.cost) = (in_rows(points)?.as_chunks().0.to_vec(), *length, *cost);
        data.lines.push(line);
    }
    let [rows, cols] = canvas.shape();
    canvas.render(Report::cut(rows, cols, data))
}

#[pyfunction]
pub(crate) fn render_inside(canvas: Canvas<'_>, inside: Option<&Cells>) -> Rendered {
    let [rows, cols] = canvas.shape();
    canvas.render(Report::inside(rows, cols, inside.map(Cells::mask).transpose()?.as_deref()))
}
