//! Melts.

use gridcleave::{Cell, MeltOptions, Raster, Region};
use gridcleave_io::{MeltAnswer, MeltRequest};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Values, samples_to_array, to_array};
use crate::cells::{Cells, area};
use crate::errors::{OrRaise, parse, warn};
use crate::grid::dict;
use crate::limits::Limits;
use crate::map::Map;

/// A melt's large parts, each of which becomes an array only when it is asked for.
#[pyclass(frozen, module = "gridcleave._native")]
pub(crate) struct Story(MeltAnswer);

#[pymethods]
impl Story {
    fn loss<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let loss = self.0.melt().loss();
        to_array(py, py.detach(|| loss.to_f64()), [loss.rows(), loss.cols()])
    }

    /// The loss times in their own type, which may be narrower.
    fn times<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        samples_to_array(py, self.0.melt().loss())
    }

    /// The words of records with the type `TIMELINE` of `_melt.py`.
    fn timeline<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let rows = self.0.melt().timeline();
        records(py, rows.map(|row| [word(row.time), row.pieces as i64, row.area as i64, row.largest as i64]))
    }

    /// The words of records with the type `LINEAGE` of `_melt.py`.
    fn lineage<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let pair = |cell: Cell| [cell.row as i64, cell.col as i64];
        let rows = self.0.melt().lineage().map(|piece| {
            let ([row, col], [neck_row, neck_col]) = (pair(piece.cell), piece.neck.map_or([-1, -1], pair));
            let (born, ended) = (word(piece.born), word(piece.ended.unwrap_or(f64::INFINITY)));
            let parent = piece.parent.map_or(-1, |parent| parent as i64);
            [piece.id as i64, parent, born, ended, piece.area as i64, row, col, neck_row, neck_col]
        });
        records(py, rows)
    }
}

fn word(number: f64) -> i64 {
    number.to_bits() as i64
}

fn records<const WORDS: usize>(
    py: Python<'_>,
    rows: impl ExactSizeIterator<Item = [i64; WORDS]>,
) -> PyResult<Bound<'_, PyArray1<i64>>> {
    // NumPy asks the system for huge pages, which a large table fills faster.
    let array = PyArray1::zeros(py, WORDS * rows.len(), false);
    array.try_readwrite()?.as_slice_mut()?.as_chunks_mut().0.iter_mut().zip(rows).for_each(|(slot, row)| *slot = row);
    Ok(array)
}

/// Calls `work` with the loss times of a [`Story`], or of plain values.
pub(crate) fn with_loss<T>(loss: &Bound<'_, PyAny>, work: impl FnOnce(&Raster<'_>) -> PyResult<T>) -> PyResult<T> {
    match loss.cast::<Story>() {
        Ok(story) => work(story.get().0.melt().loss()),
        Err(_) => work(&Values::borrow(loss)?.raster()?),
    }
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of the Python function")]
pub(crate) fn melt<'py>(
    py: Python<'py>,
    map: &Map,
    rule: Option<&str>,
    connectivity: Option<&str>,
    start: f64,
    min_size: usize,
    sea: Vec<Bound<'_, PyAny>>,
    source: Vec<Bound<'_, PyAny>>,
    target: Vec<Bound<'_, PyAny>>,
    limits: Limits,
) -> PyResult<Bound<'py, PyDict>> {
    let request = (MeltRequest::default().rule(parse(rule, "rule")?).start(start).min_size(min_size))
        .connectivity(parse(connectivity, "connectivity")?)
        .sea(area(&sea, map.size(), "sea")?)
        .source(area(&source, map.size(), "source")?)
        .target(area(&target, map.size(), "target")?);
    let answer = map.lend(py, |map| limits.run(py, |control| map.melt(&request.control(control)).or_raise()))?;
    warn(py, answer.warnings())?;
    let parting = answer.melt().parting();
    let cells = |region: &Region| Cells { region: region.clone(), shape: map.size() };
    Ok(dict!(py,
        "status": answer.melt().status().to_string(),
        "first_split": answer.melt().first_split(),
        "parted": parting.map(|parting| parting.time),
        "neck": parting.and_then(|parting| parting.neck).map(|cell| (cell.row, cell.col)),
        "cause": parting.map(|parting| parting.cause.to_string()),
        "_rules": answer.rules().to_json(),
        "_source": answer.source().map(cells),
        "_target": answer.target().map(cells),
        "_story": Story(answer),
    ))
}

#[pyfunction]
pub(crate) fn pieces_at<'py>(
    loss: &Bound<'py, PyAny>,
    time: f64,
    connectivity: &str,
    min_size: usize,
    limits: Limits,
) -> PyResult<Bound<'py, PyArray2<u32>>> {
    let connectivity = parse(Some(connectivity), "connectivity")?.unwrap_or_default();
    let (py, options) = (loss.py(), MeltOptions::default().connectivity(connectivity).min_size(min_size));
    with_loss(loss, |loss| {
        let pieces =
            limits.run(py, |control| gridcleave::pieces_at(loss, time, &options.control(control)).or_raise())?;
        to_array(py, pieces, [loss.rows(), loss.cols()])
    })
}
