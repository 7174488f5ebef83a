//! Melts.

use gridcleave::{Cell, Connectivity, MeltOptions, Raster, Region};
use gridcleave_io::output::{LineageRow, MeltData, Report, TimelineRow};
use gridcleave_io::{MeltAnswer, MeltRequest, Wording};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::{Fields, dict};
use crate::arrays::{Values, raster_to_f64, samples_to_array, to_array};
use crate::cells::{Cells, Parts, Shape};
use crate::errors::{OrRaise, parse, warn};
use crate::grid::Grid;
use crate::limits::{Limits, check_room};
use crate::map::Map;
use crate::output::{Canvas, Rendered};
use crate::settings::Movement;

/// A melt's large parts, each of which becomes an array only when it is asked for.
#[pyclass(frozen, module = "gridcleave._native")]
pub(crate) struct Story(MeltAnswer);

#[pymethods]
impl Story {
    fn loss<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        raster_to_f64(py, self.0.melt().loss())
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
    check_room(rows.len(), size_of::<[i64; WORDS]>())?;
    // NumPy asks the system for huge pages, which a large table fills faster.
    let array = PyArray1::zeros(py, WORDS * rows.len(), false);
    array.try_readwrite()?.as_slice_mut()?.as_chunks_mut().0.iter_mut().zip(rows).for_each(|(slot, row)| *slot = row);
    Ok(array)
}

/// Calls `work` with the loss times of a [`Story`], or of plain values.
fn with_loss<T>(loss: &Bound<'_, PyAny>, work: impl FnOnce(&Raster<'_>) -> PyResult<T>) -> PyResult<T> {
    match loss.cast::<Story>() {
        Ok(story) => work(story.get().0.melt().loss()),
        Err(_) => work(&Values::borrow(loss)?.raster()?),
    }
}

/// The grid that a map came in, whose settings a melt heeds.
#[derive(FromPyObject)]
pub(crate) enum Under<'py> {
    Built(Bound<'py, Grid>),
    Unbuilt(Movement),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request<'py> {
    under: Under<'py>,
    rule: Option<String>,
    connectivity: Option<String>,
    start: f64,
    min_size: usize,
    at: Option<f64>,
    sea: Parts<'py>,
    source: Parts<'py>,
    target: Parts<'py>,
}

impl Request<'_> {
    fn read(&self, shape: Shape) -> PyResult<MeltRequest> {
        let mut request = match &self.under {
            Under::Built(grid) => grid.get().melting.clone(),
            Under::Unbuilt(movement) => MeltRequest::default().under(&movement.settings()?),
        };
        if let Some(connectivity) = parse::<Connectivity>(&self.connectivity, "connectivity")? {
            request = request.connectivity(connectivity);
        }
        Ok((request.rule(parse(&self.rule, "rule")?).start(self.start).min_size(self.min_size).at(self.at))
            .sea(self.sea.area(shape, "sea")?)
            .source(self.source.area(shape, "source")?)
            .target(self.target.area(shape, "target")?))
    }
}

#[pyfunction]
pub(crate) fn melt<'py>(py: Python<'py>, map: &Map, request: Request<'_>, limits: Limits) -> Fields<'py> {
    let request = request.read(map.size())?;
    let answer = map.lend(py, |map| limits.run(py, |control| map.melt(&request.control(control)).or_raise()))?;
    warn(py, &answer.worded_warnings(Wording::Python))?;
    let parting = answer.melt().parting();
    let cells = |region: &Region| Cells { region: region.clone(), shape: map.size() };
    Ok(dict!(py,
        "status": answer.melt().status().to_string(),
        "first_split": answer.melt().first_split(),
        "parted": parting.map(|parting| parting.time),
        "neck": parting.and_then(|parting| parting.neck).map(|cell| (cell.row, cell.col)),
        "cause": parting.map(|parting| parting.cause.to_string()),
        "_rules": answer.rules().to_json(),
        "ends": (answer.source().map(cells), answer.target().map(cells)),
        "_story": Story(answer),
    ))
}

#[pyfunction]
pub(crate) fn pieces_at<'py>(
    loss: &Bound<'py, PyAny>,
    time: f64,
    connectivity: Option<String>,
    min_size: usize,
    limits: Limits,
) -> PyResult<Bound<'py, PyArray2<u32>>> {
    let connectivity = parse(&connectivity, "connectivity")?.unwrap_or_default();
    let (py, options) = (loss.py(), MeltOptions::default().connectivity(connectivity).min_size(min_size));
    with_loss(loss, |loss| {
        let pieces =
            limits.run(py, |control| gridcleave::pieces_at(loss, time, &options.control(control)).or_raise())?;
        to_array(py, pieces, [loss.rows(), loss.cols()])
    })
}

/// Checks that a melt under this rule has the time that the argument called `name` gives.
#[pyfunction]
pub(crate) fn check_time(rule: Option<String>, time: f64, name: &str) -> PyResult<()> {
    gridcleave_io::check_time(parse(&rule, "rule")?.unwrap_or_default(), time).or_raise_about(name)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Melt<'py> {
    loss: Bound<'py, PyAny>,
    /// In the words that [`Story`] gives.
    timeline: PyReadonlyArray1<'py, i64>,
    lineage: PyReadonlyArray1<'py, i64>,
    rule: Option<String>,
    connectivity: Option<String>,
    min_size: usize,
    at: Option<f64>,
    parted: Option<f64>,
    neck: Option<(usize, usize)>,
}

#[pyfunction]
pub(crate) fn render_melt(canvas: Canvas<'_>, melt: Melt<'_>) -> Rendered {
    let (number, index) = (|word: i64| f64::from_bits(word as u64), |word: i64| usize::try_from(word).ok());
    let timeline = melt.timeline.as_slice()?.as_chunks().0.iter().map(|&[time, pieces, area, largest]| TimelineRow {
        time: number(time),
        pieces: pieces as usize,
        area: area as usize,
        largest: largest as usize,
    });
    let pieces = melt.lineage.as_slice()?.as_chunks().0;
    check_room(pieces.len(), size_of::<LineageRow>() + size_of::<TimelineRow>())?;
    let mut lineage = Vec::with_capacity(pieces.len());
    for &[id, parent, born, _, area, _, _, neck_row, neck_col] in pieces {
        let (parent, neck) = (index(parent), index(neck_row).zip(index(neck_col)).map(Cell::from));
        lineage.push(LineageRow { id: id as usize, parent, born: number(born), area: area as usize, neck });
    }
    let timeline = Vec::from_iter(timeline);
    with_loss(&melt.loss, |loss| {
        let mut data = MeltData::new(loss, &timeline, &lineage);
        data.rule = parse(&melt.rule, "rule")?.unwrap_or_default();
        data.connectivity = parse(&melt.connectivity, "connectivity")?.unwrap_or_default();
        data.min_size = melt.min_size;
        data.at = melt.at;
        data.parted = melt.parted;
        data.neck = melt.neck.map(Cell::from);
        canvas.render(Report::melt(data))
    })
}
