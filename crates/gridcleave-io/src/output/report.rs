//! An answer together with the map that it belongs to.

use std::borrow::Cow;

use gridcleave::{Cell, Connectivity, Control, Mask, Raster, Region, Terrain, Wrap};

use super::Failure;
use crate::formats::Format;
use crate::geo::Georef;
use crate::jobs::{
    Answer, CostDistanceAnswer, CutAnswer, MeltAnswer, NetworkAnswer, Query, RouteAnswer, RouteStream, RoutesAnswer,
};
use crate::map::{Grid, Map};
use crate::support::macros::named;
use crate::support::{Error, Flag, Result, message};

/// The kind of answer that a file is to hold, which decides the extensions that it may have. Shapes are `.geojson`
/// or `.gpkg`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Job {
    /// One route: `.png`, `.tif`, `.asc`, `.npy`, shapes or `.csv`.
    Route,
    /// Many routes: `.csv`.
    Queries,
    /// A cut: the same as a route.
    Cut,
    /// A melt: the same as a route, and `.gif`.
    Melt,
    /// A number for every cell: `.png`, `.tif`, `.asc` or `.npy`.
    Values,
    /// Many routes with their paths: `.png`, shapes or `.csv`.
    Paths,
    /// A cost distance, or the cells inside a cut: the same as values, and shapes for their outline.
    Area,
    /// A cost distance with levels: the same, and `.csv`.
    Levels,
    /// The links among sites: `.png`, shapes or `.csv`.
    Network,
}

/// What a job gives beside its answer, under the name of the option that asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// The least cost of reaching every cell from a route's source.
    Field,
    /// The site that serves each cell, from 1; 0 where none does.
    Allocation,
    /// Each cell's neighbour on the source's side: 1 east, 2 south-east and so on; 0 at the source; 255 unreached.
    Directions,
    /// What it costs extra to pass through each cell.
    Corridor,
    /// The cells inside a cut.
    Inside,
    /// When each cell is cut off.
    Isolation,
    /// The depth of the water on each cell.
    Depth,
}

named!(Layer, "layer": Field = "field", Allocation = "allocation", Directions = "directions", Corridor = "corridor",
    Inside = "inside", Isolation = "isolation", Depth = "depth");

impl Layer {
    /// What a file of it holds.
    pub fn job(self) -> Job {
        if matches!(self, Self::Inside | Self::Allocation) { Job::Area } else { Job::Values }
    }
}

/// What is written.
#[derive(Clone, Debug)]
pub(super) enum Subject<'a> {
    Route(&'a RouteAnswer),
    Routes(&'a RoutesAnswer),
    CostDistance(&'a CostDistanceAnswer),
    Network(&'a NetworkAnswer),
    Cut(&'a CutAnswer),
    Melt(&'a MeltAnswer),
    Inside(Option<&'a Mask>),
    Layer(Layer, Raster<'a>),
    Values(&'a Raster<'a>),
}

/// An answer, and what is known of its map. Each answer makes its own with `report`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Report<'a> {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) subject: Subject<'a>,
    pub(super) terrain: Option<&'a Terrain>,
    map: Option<&'a Map<'a>>,
    pub(super) georef: Option<&'a Georef>,
    /// The unit of the answer's lengths.
    pub(super) unit: Option<&'static str>,
    /// Whether, without georeferencing, a table also gives a cell as `x` and `y`, as game maps do.
    pub(super) plain_xy: bool,
    pub(super) wrap: Wrap,
    pub(super) is_hex: bool,
    pub(super) source: Option<&'a Region>,
    pub(super) target: Option<&'a Region>,
    pub(super) sites: &'a [(String, Region)],
    /// A network's targets, which are no sites.
    pub(super) targets: &'a [(String, Region)],
    /// The time whose pieces a melt shows, in place of its loss times.
    pub(super) at: Option<f64>,
    pub(super) control: Control,
    /// The queries that follow those of the subject.
    stream: Option<&'a RouteStream<'a>>,
}

macro_rules! reports {
    ($($answer:ident as $subject:ident on $terrain:ident),+) => {$(
        impl $answer {
            /// The answer for writing, with the grid that it was asked of.
            pub fn report<'a>(&'a self, grid: &'a Grid) -> Report<'a> {
                let (terrain, report) = (grid.$terrain(), Report::of(self, Subject::$subject(self), &grid.map));
                Report { terrain: Some(terrain), unit: grid.length_unit(), ..report.on(terrain.connectivity(), terrain.wrap()) }
            }
        }
    )+};
}

reports!(RouteAnswer as Route on terrain, RoutesAnswer as Routes on terrain, NetworkAnswer as Network on terrain,
    CostDistanceAnswer as CostDistance on terrain, CutAnswer as Cut on cut_terrain);

impl RouteStream<'_> {
    /// The answers for writing, which is when all but the first batch are found.
    pub fn report<'a>(&'a self, grid: &'a Grid) -> Report<'a> {
        Report { stream: Some(self), ..self.first.report(grid) }
    }
}

impl RoutesAnswer {
    /// The answer for writing as a table, which needs no grid.
    pub fn table<'a>(&'a self, map: &'a Map<'_>) -> Report<'a> {
        Report::of(self, Subject::Routes(self), map)
    }
}

impl MeltAnswer {
    /// The answer for writing, with the map that it was asked of.
    pub fn report<'a>(&'a self, map: &'a Map<'a>) -> Report<'a> {
        Report::of(self, Subject::Melt(self), map).on(self.melt.connectivity(), self.melt.wrap()).over(map).at(self.at)
    }
}

impl<'a> Report<'a> {
    /// A map's values as they are.
    pub fn values(values: &'a Raster<'a>, map: &'a Map<'a>) -> Self {
        Self::new(values.rows(), values.cols(), Subject::Values(values), map)
    }

    fn new(rows: usize, cols: usize, subject: Subject<'a>, map: &'a Map<'_>) -> Self {
        Self {
            rows,
            cols,
            subject,
            terrain: None,
            map: None,
            georef: map.georef(),
            plain_xy: map.format().is_some_and(Format::has_plain_xy),
            wrap: Wrap::None,
            is_hex: false,
            source: None,
            target: None,
            sites: &[],
            targets: &[],
            at: None,
            control: Control::default(),
            stream: None,
            unit: None,
        }
    }

    fn of(answer: &'a impl Answer, subject: Subject<'a>, map: &'a Map<'_>) -> Self {
        let question = answer.question();
        let (source, target) = (question.source.as_ref(), question.target.as_ref());
        let count = if let Subject::Network(network) = subject { network.site_count() } else { question.sites.len() };
        let (sites, targets) = question.sites.split_at(count);
        Self { source, target, sites, targets, ..Self::new(question.rows, question.cols, subject, map) }
    }

    fn on(self, connectivity: Connectivity, wrap: Wrap) -> Self {
        Self { is_hex: connectivity == Connectivity::Hex, wrap, ..self }
    }

    /// Draws this map's values beneath the answer.
    pub fn over(self, map: &'a Map<'a>) -> Self {
        Self { map: Some(map), ..self }
    }

    /// Shows a melt's pieces at this time, in place of its loss times.
    pub fn at(self, time: impl Into<Option<f64>>) -> Self {
        Self { at: time.into().or(self.at), ..self }
    }

    /// Sets the limits on memory and threads, and the progress callback.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// One of the answer's layers, in place of the answer.
    pub fn layer(self, layer: Layer) -> Result<Self> {
        let rasters = match self.subject {
            Subject::Cut(cut) if layer == Layer::Inside => {
                return Ok(Self { subject: Subject::Inside(cut.inside.as_ref()), ..self });
            }
            Subject::Route(answer) => answer.rasters(),
            Subject::CostDistance(answer) => answer.rasters(),
            Subject::Network(answer) => answer.rasters(),
            Subject::Melt(answer) => answer.rasters(),
            _ => Vec::new(),
        };
        let name = Layer::NAMES[layer as usize];
        let Some((_, numbers)) = rasters.into_iter().find(|&(own, _)| own == name) else {
            return Err(Error::new(message![
                format!("this answer has no {name}; ask for it with "),
                Flag::named(name)
            ]));
        };
        Ok(Self { subject: Subject::Layer(layer, Raster::new(self.rows, self.cols, numbers)?), ..self })
    }

    /// What a file of it holds.
    pub fn job(&self) -> Job {
        match self.subject {
            Subject::Route(_) => Job::Route,
            Subject::Routes(routes) if routes.has_paths() => Job::Paths,
            Subject::Routes(_) => Job::Queries,
            Subject::Cut(_) => Job::Cut,
            Subject::Melt(_) => Job::Melt,
            Subject::Values(_) => Job::Values,
            Subject::Layer(layer, _) => layer.job(),
            Subject::CostDistance(distance) if !distance.levels().is_empty() => Job::Levels,
            Subject::CostDistance(_) | Subject::Inside(_) => Job::Area,
            Subject::Network(_) => Job::Network,
        }
    }

    /// Whether the answer is of another map than the one that it was given.
    pub(super) fn is_astray(&self) -> bool {
        let shapes =
            [self.terrain.map(|terrain| (terrain.rows(), terrain.cols())), self.map.map(|map| (map.rows, map.cols))];
        shapes.into_iter().flatten().any(|shape| shape != (self.rows, self.cols))
    }

    /// Visits each query of these routes, and of any stream that they begin.
    pub(super) fn queries(
        &self,
        routes: &RoutesAnswer,
        mut visit: impl FnMut(&Query) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        routes.queries.iter().try_for_each(&mut visit)?;
        self.stream
            .map_or(Ok(()), |stream| stream.later(&self.control, |batch| batch.queries.iter().try_for_each(&mut visit)))
    }

    /// The values to draw beneath the answer.
    pub(super) fn relief(&self) -> Option<Cow<'a, Raster<'a>>> {
        self.map.filter(|map| self.job() == Job::Melt || map.traits().is_raster)?.heights().ok()
    }

    /// Whether it is a raster of costs, in which `inf` stands for no answer.
    pub(super) fn is_field(&self) -> bool {
        matches!(self.subject, Subject::CostDistance(_) | Subject::Layer(Layer::Field | Layer::Corridor, _))
    }

    /// Whether costs are seconds of walking.
    pub(super) fn is_in_seconds(&self) -> bool {
        self.terrain.is_some_and(|terrain| terrain.walk().is_some())
    }

    /// Fails unless the limit on memory has room for this much more, beside the answer and its map.
    pub(super) fn check_memory(&self, more: usize) -> gridcleave::Result<()> {
        let answer = match &self.subject {
            Subject::Melt(MeltAnswer { melt, .. }) => {
                melt.loss().bytes() + (20 * melt.lineage().len() + 16 * melt.timeline().len()) as u64
            }
            Subject::CostDistance(distance) => size_of_val(&distance.costs[..]) as u64,
            Subject::Values(values) => values.bytes(),
            Subject::Layer(_, values) => values.bytes(),
            _ => (self.rows * self.cols / 8) as u64,
        };
        let beneath = self.map.map_or(0, Map::bytes) + self.terrain.map_or(0, Terrain::bytes);
        self.control.check_memory(answer + beneath + more as u64)
    }
}

/// The cell of a region that lies nearest to the mean of its cells.
pub(super) fn middle(region: &Region) -> Option<Cell> {
    let add = |[rows, cols, count]: [f64; 3], cell: Cell| [rows + cell.row as f64, cols + cell.col as f64, count + 1.0];
    let [rows, cols, count] = region.cells().fold([0.0; 3], add);
    let distance = |cell: &Cell| (cell.row as f64 - rows / count).hypot(cell.col as f64 - cols / count);
    region.cells().min_by(|one, other| distance(one).total_cmp(&distance(other)))
}
