//! Melts.

use gridcleave::{Cell, Connectivity, MeltLevel, MeltOptions, Raster, Region};
use gridcleave_io::{Levels, MeltAnswer, MeltRequest, Wording};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use super::{Fields, dict};
use crate::arrays::{Values, raster_to_f64, samples_to_array, to_array};
use crate::cells::{Cells, Parts, Shape};
use crate::errors::{OrRaise, parse, warn};
use crate::grid::Grid;
use crate::limits::{Limits, check_room};
use crate::map::Map;
use crate::settings::Movement;
use crate::sites::{Sites, to_named_cells};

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

    /// The words of records with the type `TIMELINE` of `_story.py`.
    fn timeline<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let rows = self.0.melt().timeline();
        records(py, rows.map(|row| [word(row.time), row.pieces as i64, row.area as i64, row.largest as i64]))
    }

    /// The words of records with the type `LINEAGE` of `_story.py`.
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

    fn pairs(&self) -> PyResult<Vec<Pair>> {
        let pairs = self.0.melt().pairs();
        check_room(pairs.len(), 2 * size_of::<Pair>())?;
        Ok(pairs.iter().map(|pair| (pair.from, pair.to, pair.parting.map(parting_row))).collect())
    }

    /// The isolation or the depth, if it was asked for.
    fn layer<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Option<Bound<'py, PyArray2<f64>>>> {
        let layer = if name == "depth" { self.0.depth() } else { self.0.melt().isolation() };
        layer.map(|layer| raster_to_f64(py, layer)).transpose()
    }
}

/// The rows of `_story.py`. A parting is a time, a neck and a cause.
pub(super) type Parting = (f64, Option<(usize, usize)>, String);
pub(super) type Pair = (usize, usize, Option<Parting>);

fn parting_row(parting: gridcleave::Parting) -> Parting {
    (parting.time, parting.neck.map(|cell| (cell.row, cell.col)), parting.cause.to_string())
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
pub(super) fn with_loss<T>(loss: &Bound<'_, PyAny>, work: impl FnOnce(&Raster<'_>) -> PyResult<T>) -> PyResult<T> {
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
enum Times {
    Text(String),
    List(Vec<f64>),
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
    until: Option<f64>,
    levels: Option<Times>,
    isolation: bool,
    depth: bool,
    sites: Sites<'py>,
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
        let levels = self.levels.as_ref().map(|times| match times {
            Times::Text(text) => text.parse::<Levels>().or_raise(),
            Times::List(times) => Ok(times.clone().into()),
        });
        request = request.until(self.until).levels(levels.transpose()?).isolation(self.isolation).depth(self.depth);
        Ok((request.rule(parse(&self.rule, "rule")?).start(self.start).min_size(self.min_size).at(self.at))
            .sites(self.sites.read(shape)?)
            .sea(self.sea.area(shape, "sea")?)
            .source(self.source.area(shape, "source")?)
            .target(self.target.area(shape, "target")?))
    }
}

#[pyfunction]
pub(crate) fn melt<'py>(py: Python<'py>, map: &Map, request: Request<'_>, limits: Limits) -> Fields<'py> {
    let (has_levels, request) = (request.levels.is_some(), request.read(map.size())?);
    let answer = map.lend(py, |map| limits.run(py, |control| map.melt(&request.control(control)).or_raise()))?;
    warn(py, &answer.worded_warnings(Wording::Python))?;
    let parting = answer.melt().parting();
    let sites = answer.sites().map(|sites| to_named_cells(sites, map.size()));
    let level = |row: &MeltLevel| (row.time, row.pieces, row.area, row.largest, row.lost, row.true_area, row.true_lost);
    let cells = |region: &Region| Cells { region: region.clone(), shape: map.size() };
    Ok(dict!(py,
        "status": answer.melt().status().to_string(),
        "first_split": answer.melt().first_split(),
        "parted": parting.map(|parting| parting.time),
        "neck": parting.and_then(|parting| parting.neck).map(|cell| (cell.row, cell.col)),
        "cause": parting.map(|parting| parting.cause.to_string()),
        "_rules": answer.rules().to_json(),
        "ends": (answer.source().map(cells), answer.target().map(cells), sites),
        "_at": answer.at(),
        "_until": answer.melt().until(),
        "_levels": has_levels.then(|| Vec::from_iter(answer.melt().levels().iter().map(level))),
        "_sites": Vec::from_iter(answer.melt().sites().iter().map(|site| (site.lost, site.parting.map(parting_row)))),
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
