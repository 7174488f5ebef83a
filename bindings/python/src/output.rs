//! Writes results. They arrive as their Python objects, so that an unpickled one is written like a fresh one.

use std::path::PathBuf;

use gridcleave::{Cell, Raster};
use gridcleave_io::Format;
use gridcleave_io::output::{
    CutData, Destination, Job, LineageRow, MeltData, QueryRow, Report, RouteData, TimelineRow,
};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::arrays::Values;
use crate::cells::{CellArray, Cells, from_array};
use crate::errors::{OrRaise, parse, warn};
use crate::grid::Grid;
use crate::limits::Limits;
use crate::map::Map;
use crate::melt::with_loss;

/// A picture's bytes, where no file was asked for.
type Picture = PyResult<Option<Vec<u8>>>;

/// A file that has been checked, and is yet to be written.
#[pyclass(frozen, module = "gridcleave._native")]
pub(crate) struct Output(Destination);

#[pymethods]
impl Output {
    #[new]
    fn new(path: PathBuf, job: &str, map: &Map, inputs: Vec<PathBuf>) -> PyResult<Self> {
        let job = match job {
            "route" => Job::Route,
            "queries" => Job::Queries,
            "cut" => Job::Cut,
            "melt" => Job::Melt,
            _ => Job::Values,
        };
        let destination = Destination::new(path, job, &inputs).or_raise()?;
        destination.check_georef(map.georef()).or_raise().map(|()| Self(destination))
    }

    fn is_same_file(&self, other: &Self) -> bool {
        self.0.is_same_file(&other.0)
    }
}

/// `Canvas` of `_output.py`: what lies beneath an answer, and where it goes.
#[derive(FromPyObject)]
pub(crate) struct Canvas<'py> {
    map: Bound<'py, Map>,
    grid: Option<Bound<'py, Grid>>,
    source: Option<Bound<'py, Cells>>,
    target: Option<Bound<'py, Cells>>,
    outputs: Vec<Bound<'py, Output>>,
    limits: Limits,
}

impl Canvas<'_> {
    fn cells(&self, cells: &CellArray<'_>) -> PyResult<Vec<Cell>> {
        from_array(cells, self.map.get().size(), "the result")
    }

    /// Writes the files; with none, gives the picture.
    fn render(self, report: Report<'_>, job: Job) -> Picture {
        let (py, map) = (self.map.py(), self.map.get());
        let outputs = Vec::from_iter(self.outputs.iter().map(Bound::get));
        let plain_xy = matches!(map.format(), Some(Format::Screeps | Format::Movingai));
        let mut report = report.georef(map.georef()).plain_xy(plain_xy);
        if let Some(Grid(grid)) = self.grid.as_ref().map(Bound::get) {
            report = report.terrain(if job == Job::Cut { grid.cut_terrain() } else { grid.terrain() });
        }
        report = self.source.iter().fold(report, |report, cells| report.source(&cells.get().region));
        report = self.target.iter().fold(report, |report, cells| report.target(&cells.get().region));
        map.lend(py, |lent| {
            let relief = (map.is_raster() || job == Job::Melt).then(|| lent.heights()).transpose().or_raise()?;
            let report = relief.iter().fold(report, |report, relief: &std::borrow::Cow<Raster>| report.raster(relief));
            let mut warnings = Vec::new();
            let picture = self.limits.run(py, |control| {
                let report = report.control(control);
                for Output(destination) in &outputs {
                    warnings.extend(destination.write(&report).or_raise()?);
                }
                outputs.is_empty().then(|| report.png()).transpose().or_raise()
            })?;
            warn(py, &warnings).map(|()| picture)
        })
    }
}

#[derive(FromPyObject)]
pub(crate) struct Route<'py> {
    status: String,
    cost: Option<f64>,
    steps: Option<usize>,
    length: Option<f64>,
    path: CellArray<'py>,
    breached: CellArray<'py>,
    breaches_needed: Option<usize>,
}

#[pyfunction]
pub(crate) fn render_route(canvas: Canvas<'_>, route: Route<'_>) -> Picture {
    let (path, breached) = (canvas.cells(&route.path)?, canvas.cells(&route.breached)?);
    let mut data = RouteData::default();
    data.path = &path;
    data.breached = &breached;
    data.cost = route.cost;
    data.length = route.length.unwrap_or(0.0);
    data.breaches_needed = route.breaches_needed;
    let [rows, cols] = canvas.map.get().size();
    canvas.render(Report::route(rows, cols, data), Job::Route)
}

#[pyfunction]
pub(crate) fn render_queries(canvas: Canvas<'_>, ends: CellArray<'_>, routes: &Bound<'_, PyAny>) -> Picture {
    let mut rows = Vec::new();
    for (&[start, end], route) in canvas.cells(&ends)?.as_chunks().0.iter().zip(routes.try_iter()?) {
        let (route, mut row): (Route<'_>, _) = (route?.extract()?, QueryRow::new(start, end, None));
        row.answered = route.status != "error";
        row.cost = route.cost;
        row.steps = route.steps.unwrap_or(0);
        row.length = route.length.unwrap_or(0.0);
        row.breaches = canvas.cells(&route.breached)?.len();
        row.breaches_needed = route.breaches_needed;
        rows.push(row);
    }
    canvas.render(Report::queries(&rows), Job::Queries)
}

#[pyfunction]
pub(crate) fn render_field(canvas: Canvas<'_>, costs: &Bound<'_, PyAny>) -> Picture {
    canvas.render(Report::field(&Values::borrow(costs)?.raster()?), Job::Values)
}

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
pub(crate) fn render_cut(canvas: Canvas<'_>, cut: Cut<'_>) -> Picture {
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
    let [rows, cols] = canvas.map.get().size();
    canvas.render(Report::cut(rows, cols, data), Job::Cut)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Melt<'py> {
    loss: Bound<'py, PyAny>,
    /// In the words that [`Story`](crate::melt::Story) gives.
    timeline: PyReadonlyArray1<'py, i64>,
    lineage: PyReadonlyArray1<'py, i64>,
    rule: String,
    connectivity: String,
    min_size: usize,
    at: Option<f64>,
    parted: Option<f64>,
    neck: Option<(usize, usize)>,
}

#[pyfunction]
pub(crate) fn render_melt(canvas: Canvas<'_>, melt: Melt<'_>) -> Picture {
    let (number, index) = (|word: i64| f64::from_bits(word as u64), |word: i64| usize::try_from(word).ok());
    let timeline = melt.timeline.as_slice()?.as_chunks().0.iter().map(|&[time, pieces, area, largest]| TimelineRow {
        time: number(time),
        pieces: pieces as usize,
        area: area as usize,
        largest: largest as usize,
    });
    let mut lineage = Vec::new();
    for &[id, parent, born, _, area, _, _, neck_row, neck_col] in melt.lineage.as_slice()?.as_chunks().0 {
        let (parent, neck) = (index(parent), index(neck_row).zip(index(neck_col)).map(Cell::from));
        lineage.push(LineageRow { id: id as usize, parent, born: number(born), area: area as usize, neck });
    }
    let timeline = Vec::from_iter(timeline);
    with_loss(&melt.loss, |loss| {
        let mut data = MeltData::new(loss, &timeline, &lineage);
        data.rule = parse(Some(&melt.rule), "rule")?.unwrap_or_default();
        data.connectivity = parse(Some(&melt.connectivity), "connectivity")?.unwrap_or_default();
        data.min_size = melt.min_size;
        data.at = melt.at;
        data.parted = melt.parted;
        data.neck = melt.neck.map(Cell::from);
        canvas.render(Report::melt(data), Job::Melt)
    })
}
