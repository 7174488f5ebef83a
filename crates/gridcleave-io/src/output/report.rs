//! An answer together with the map that it belongs to.

use std::borrow::Cow;

use gridcleave::{Cell, Control, MAX_CELLS, Mask, Raster, Region, Samples, Terrain};

use super::{CutData, Job, LinkData, MeltData, QueryRow, RouteData, picture};
use crate::formats::Format;
use crate::geo::Georef;
use crate::map::{Grid, Map};
use crate::support::{Error, Result, Warnings, Wording};

#[derive(Clone, Debug)]
pub(crate) enum Answer<'a> {
    Route(RouteData<'a>),
    Queries(&'a [QueryRow]),
    Cut(CutData<'a>),
    Melt(MeltData<'a>),
    Field(&'a Raster<'a>),
    Values(&'a Raster<'a>),
    Paths(&'a [QueryRow], Vec<&'a [Cell]>),
    CostDistance { costs: Held<'a>, to_source: bool, max_cost: Option<f64> },
    Network(Vec<LinkData<'a>>),
    Inside(Option<&'a Mask>),
    Layer(Layer, Held<'a>),
}

/// A raster that is someone else's, or that was made to lend an answer's numbers. A `Cow` would fix the lifetime.
#[derive(Clone, Debug)]
pub(crate) enum Held<'a> {
    Borrowed(&'a Raster<'a>),
    Made(Raster<'a>),
}

impl<'a> Held<'a> {
    /// A number for each cell of the grid.
    pub(crate) fn of(grid: &Grid, numbers: impl Into<Samples<'a>>) -> Result<Self> {
        Ok(Self::Made(Raster::new(grid.map.rows, grid.map.cols, numbers)?))
    }
}

impl<'a> std::ops::Deref for Held<'a> {
    type Target = Raster<'a>;

    fn deref(&self) -> &Raster<'a> {
        match self {
            Self::Borrowed(raster) => raster,
            Self::Made(raster) => raster,
        }
    }
}

/// A raster that a job gives beside its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// The site that serves each cell, from 1; 0 where none does.
    Allocation,
    /// Each cell's neighbour on the source's side: 1 east, 2 south-east and so on; 0 at the source; 255 unreached.
    Directions,
    /// What it costs extra to pass through each cell.
    Corridor,
    /// When each cell is cut off.
    Isolation,
    /// The depth of the water on each cell.
    Depth,
}

/// An answer, and what is known of its map. All of the latter is optional, and must have the answer's shape.
///
/// ```
/// use gridcleave::Raster;
/// use gridcleave_io::output::Report;
///
/// let heights = Raster::new(2, 3, vec![1u8, 4, 2, 0, 3, 9])?;
/// assert!(Report::values(&heights).png()?.starts_with(b"\x89PNG"));
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Report<'a> {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) answer: Answer<'a>,
    pub(super) terrain: Option<&'a Terrain>,
    raster: Option<&'a Raster<'a>>,
    map: Option<&'a Map<'a>>,
    pub(super) georef: Option<&'a Georef>,
    pub(super) plain_xy: bool,
    pub(super) source: Option<&'a Region>,
    pub(super) target: Option<&'a Region>,
    pub(super) sites: &'a [(String, Region)],
    pub(super) control: Control,
    pub(super) wording: Wording,
}

impl<'a> Report<'a> {
    /// A route on a map of this shape.
    pub fn route(rows: usize, cols: usize, route: RouteData<'a>) -> Self {
        Self::new(rows, cols, Answer::Route(route))
    }

    /// The answers to many queries.
    pub fn queries(queries: &'a [QueryRow]) -> Self {
        Self::new(0, 0, Answer::Queries(queries))
    }

    /// A cut on a map of this shape.
    pub fn cut(rows: usize, cols: usize, cut: CutData<'a>) -> Self {
        Self::new(rows, cols, Answer::Cut(cut))
    }

    /// A melt.
    pub fn melt(melt: MeltData<'a>) -> Self {
        Self::new(melt.loss.rows(), melt.loss.cols(), Answer::Melt(melt))
    }

    /// The least cost of reaching every cell, `inf` where no route arrives. It belongs to [`Job::Values`].
    pub fn field(costs: &'a Raster<'a>) -> Self {
        Self::new(costs.rows(), costs.cols(), Answer::Field(costs))
    }

    /// A raster as it is.
    pub fn values(values: &'a Raster<'a>) -> Self {
        Self::new(values.rows(), values.cols(), Answer::Values(values))
    }

    /// The answers to many queries on a map of this shape, each with its path.
    pub fn paths(rows: usize, cols: usize, queries: &'a [QueryRow], paths: Vec<&'a [Cell]>) -> Self {
        Self::new(rows, cols, Answer::Paths(queries, paths))
    }

    /// The least cost between the source and every cell, up to any `max_cost`. It belongs to [`Job::Area`].
    pub fn cost_distance(costs: &'a Raster<'a>, to_source: bool, max_cost: Option<f64>) -> Self {
        Self::new(
            costs.rows(),
            costs.cols(),
            Answer::CostDistance { costs: Held::Borrowed(costs), to_source, max_cost },
        )
    }

    /// The links among the [sites](Report::sites) of a map of this shape.
    pub fn network(rows: usize, cols: usize, links: Vec<LinkData<'a>>) -> Self {
        Self::new(rows, cols, Answer::Network(links))
    }

    /// The cells inside a cut on a map of this shape; `None` where no cut is possible. It belongs to [`Job::Area`].
    pub fn inside(rows: usize, cols: usize, cells: Option<&'a Mask>) -> Self {
        Self::new(rows, cols, Answer::Inside(cells))
    }

    /// A raster that a job gives beside its answer. It belongs to [`Job::Values`].
    pub fn layer(layer: Layer, values: &'a Raster<'a>) -> Self {
        Self::new(values.rows(), values.cols(), Answer::Layer(layer, Held::Borrowed(values)))
    }

    /// Names the sites that the answer is about, and marks them in pictures.
    pub fn sites(self, sites: &'a [(String, Region)]) -> Self {
        Self { sites, ..self }
    }

    /// Takes all that this map tells: its place, how its users name cells, and values to draw beneath the answer.
    pub fn map(self, map: &'a Map<'a>) -> Self {
        Self { map: Some(map), ..self.placed_as(map) }
    }

    /// Takes all that this grid tells: its place, how its users name cells, and the terrain that the job worked on.
    pub fn grid(self, grid: &'a Grid) -> Self {
        let terrain = if self.job() == Job::Cut { grid.cut_terrain() } else { grid.terrain() };
        self.placed_as(&grid.map).terrain(terrain)
    }

    fn placed_as(self, map: &'a Map<'_>) -> Self {
        self.georef(map.georef()).plain_xy(map.format().is_some_and(Format::has_plain_xy))
    }

    /// The values to draw beneath the answer.
    pub(super) fn relief(&self) -> Option<Cow<'a, Raster<'a>>> {
        let is_relief = |map: &&Map<'_>| self.job() == Job::Melt || map.traits().is_raster;
        self.raster.map(Cow::Borrowed).or_else(|| self.map.filter(is_relief)?.heights().ok())
    }

    /// Marks the source and the target in pictures, where there are any.
    pub fn ends(self, source: Option<&'a Region>, target: Option<&'a Region>) -> Self {
        Self { source, target, ..self }
    }

    /// Draws these walls and costs beneath the answer, and gives a cut's CSV its `cost` column.
    pub fn terrain(self, terrain: &'a Terrain) -> Self {
        Self { terrain: Some(terrain), ..self }
    }

    /// Draws these values beneath the answer: as shading if they look like a relief, and as colour where no costs are.
    pub fn raster(self, raster: &'a Raster<'a>) -> Self {
        Self { raster: Some(raster), ..self }
    }

    /// Tells where the map lies.
    pub fn georef(self, georef: Option<&'a Georef>) -> Self {
        Self { georef, ..self }
    }

    /// Without georeferencing, also gives a cell in CSV as `x` (its column) and `y` (its row), as game maps do.
    pub fn plain_xy(self, plain_xy: bool) -> Self {
        Self { plain_xy, ..self }
    }

    /// Marks the source in pictures.
    pub fn source(self, source: &'a Region) -> Self {
        Self { source: Some(source), ..self }
    }

    /// Marks the target in pictures.
    pub fn target(self, target: &'a Region) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Sets the limits under which a melt's pieces are found.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Sets how the warnings of writing name options. By default they have the command's flags.
    pub fn wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// The picture that a `.png` file would hold.
    pub fn png(&self) -> Result<Vec<u8>> {
        self.check()?;
        let mut bytes = Vec::new();
        picture::write_png(self, &mut bytes).map_err(super::into_error)?;
        Ok(bytes)
    }

    /// The text that a `.geojson` file would hold.
    pub fn geojson(&self) -> Result<String> {
        self.check()?;
        let mut bytes = Vec::new();
        super::geojson::write(self, &mut bytes, &mut Warnings::default()).map_err(super::into_error)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Whether it is a raster of costs, in which `inf` stands for no answer.
    pub(super) fn is_field(&self) -> bool {
        matches!(self.answer, Answer::Field(_) | Answer::CostDistance { .. } | Answer::Layer(Layer::Corridor, _))
    }

    /// Whether costs are seconds of walking.
    pub(super) fn is_in_seconds(&self) -> bool {
        self.terrain.is_some_and(|terrain| terrain.walk().is_some())
    }

    /// The true area of a cell of each row, on a georeferenced map.
    pub(super) fn row_areas_km2(&self) -> Option<Vec<f64>> {
        self.georef?.row_areas_km2().ok()
    }

    /// Fails unless the limit on memory has room for this much more, beside the answer and its map.
    pub(super) fn check_memory(&self, more: usize) -> gridcleave::Result<()> {
        let (cells, bytes_of) = (self.rows * self.cols, |raster: &Raster<'_>| raster.bytes() as usize);
        let answer = match &self.answer {
            Answer::Melt(melt) => bytes_of(melt.loss) + 20 * melt.lineage().count() + 16 * melt.timeline().count(),
            Answer::Field(values) | Answer::Values(values) => bytes_of(values),
            Answer::CostDistance { costs: values, .. } | Answer::Layer(_, values) => bytes_of(values),
            _ => cells / 8,
        };
        let values = self.raster.or(self.map.and_then(|map| map.values.as_ref())).map_or(0, bytes_of);
        self.control.check_memory((answer + values + more) as u64 + self.terrain.map_or(0, Terrain::bytes))
    }

    pub(crate) fn new(rows: usize, cols: usize, answer: Answer<'a>) -> Self {
        Self {
            rows,
            cols,
            answer,
            terrain: None,
            raster: None,
            map: None,
            georef: None,
            plain_xy: false,
            source: None,
            target: None,
            sites: &[],
            control: Control::default(),
            wording: Wording::Command,
        }
    }

    pub(super) fn job(&self) -> Job {
        match self.answer {
            Answer::Route(_) => Job::Route,
            Answer::Queries(_) => Job::Queries,
            Answer::Cut(_) => Job::Cut,
            Answer::Melt(_) => Job::Melt,
            Answer::Field(_) | Answer::Values(_) | Answer::Layer(..) => Job::Values,
            Answer::Paths(..) => Job::Paths,
            Answer::CostDistance { .. } | Answer::Inside(_) => Job::Area,
            Answer::Network(_) => Job::Network,
        }
    }

    /// Checks that all parts lie on one map, so that the writers may index freely.
    pub(super) fn check(&self) -> Result<()> {
        match &self.answer {
            Answer::Queries(_) => return Ok(()),
            _ if !(1..=MAX_CELLS).contains(&self.rows.saturating_mul(self.cols)) => {
                return Err(Error::new(format!("a map cannot have {}×{} cells", self.rows, self.cols)));
            }
            Answer::Route(route) => self.check_cells(route.path.iter().chain(route.breached).copied())?,
            Answer::Cut(cut) => {
                let lists = [cut.cells, cut.leak, cut.chokepoints].into_iter().chain(cut.proof.iter().copied());
                self.check_cells(lists.flatten().copied().chain(cut.protected.into_iter().flat_map(Region::cells)))?;
                self.check_shape("inside", cut.inside, Mask::rows, Mask::cols)?;
            }
            Answer::Melt(melt) => {
                let pairs = melt.pairs.unwrap_or_default();
                let partings = melt.sites.iter().map(|site| site.parting).chain(pairs.iter().map(|pair| pair.parting));
                let necks = melt.lineage().filter_map(|row| row.neck).chain(melt.neck);
                self.check_cells(necks.chain(partings.filter_map(|parting| parting?.neck)))?;
                if melt.sites.len() != self.sites.len() {
                    return Err(Error::new("a melt needs one row for each of the report's sites"));
                }
                self.check_sites(pairs.iter().flat_map(|pair| [pair.from, pair.to]))?;
            }
            Answer::Paths(_, paths) => self.check_cells(paths.iter().copied().flatten().copied())?,
            Answer::Network(links) => {
                self.check_cells(links.iter().flat_map(|link| link.path).copied())?;
                self.check_sites(links.iter().flat_map(|link| [link.from, link.to]))?;
            }
            Answer::Field(_) | Answer::Values(_) | Answer::CostDistance { .. } | Answer::Layer(..) => {}
            Answer::Inside(cells) => self.check_shape("inside", *cells, Mask::rows, Mask::cols)?,
        }
        self.check_shape("terrain", self.terrain, Terrain::rows, Terrain::cols)?;
        self.check_shape("raster", self.raster, Raster::rows, Raster::cols)?;
        self.check_shape("map", self.map, Map::rows, Map::cols)?;
        self.check_shape("georeferencing", self.georef, Georef::rows, Georef::cols)?;
        let regions = self.source.into_iter().chain(self.target).chain(self.sites.iter().map(|(_, cells)| cells));
        self.check_cells(regions.flat_map(Region::cells))
    }

    fn check_sites(&self, mut places: impl Iterator<Item = usize>) -> Result<()> {
        match places.find(|&place| place >= self.sites.len()) {
            Some(place) => Err(Error::new(format!("there is no site {place} among the report's {}", self.sites.len()))),
            None => Ok(()),
        }
    }

    fn check_shape<T>(&self, name: &str, part: Option<&T>, rows: fn(&T) -> usize, cols: fn(&T) -> usize) -> Result<()> {
        match part.map(|part| (rows(part), cols(part))) {
            Some((rows, cols)) if (rows, cols) != (self.rows, self.cols) => Err(Error::new(format!(
                "the shape of the {name} is {rows}×{cols}, but the answer's is {}×{}",
                self.rows, self.cols
            ))),
            _ => Ok(()),
        }
    }

    fn check_cells(&self, mut cells: impl Iterator<Item = Cell>) -> Result<()> {
        match cells.find(|cell| cell.row >= self.rows || cell.col >= self.cols) {
            Some(cell) => Err(Error::new(format!("cell {cell} is outside the map of {}×{}", self.rows, self.cols))),
            None => Ok(()),
        }
    }
}

/// The cell of a region that lies nearest to the mean of its cells.
pub(super) fn middle(region: &Region) -> Option<Cell> {
    let add = |[rows, cols, count]: [f64; 3], cell: Cell| [rows + cell.row as f64, cols + cell.col as f64, count + 1.0];
    let [rows, cols, count] = region.cells().fold([0.0; 3], add);
    let distance = |cell: &Cell| (cell.row as f64 - rows / count).hypot(cell.col as f64 - cols / count);
    region.cells().min_by(|one, other| distance(one).total_cmp(&distance(other)))
}
