//! An answer together with the map that it belongs to.

use std::borrow::Cow;

use gridcleave::{Cell, Control, MAX_CELLS, Mask, Raster, Region, Terrain};

use super::{CutData, Job, MeltData, QueryRow, RouteData, picture};
use crate::formats::Format;
use crate::geo::Georef;
use crate::map::{Grid, Map};
use crate::support::{Error, Result, Wording};

#[derive(Clone, Debug)]
pub(super) enum Answer<'a> {
    Route(RouteData<'a>),
    Queries(&'a [QueryRow]),
    Cut(CutData<'a>),
    Melt(MeltData<'a>),
    Field(&'a Raster<'a>),
    Values(&'a Raster<'a>),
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

    fn new(rows: usize, cols: usize, answer: Answer<'a>) -> Self {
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
            Answer::Field(_) | Answer::Values(_) => Job::Values,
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
                self.check_cells(lists.flatten().copied())?;
                self.check_shape("inside", cut.inside, Mask::rows, Mask::cols)?;
            }
            Answer::Melt(melt) => self.check_cells(melt.lineage().filter_map(|row| row.neck).chain(melt.neck))?,
            Answer::Field(_) | Answer::Values(_) => {}
        }
        self.check_shape("terrain", self.terrain, Terrain::rows, Terrain::cols)?;
        self.check_shape("raster", self.raster, Raster::rows, Raster::cols)?;
        self.check_shape("map", self.map, Map::rows, Map::cols)?;
        self.check_shape("georeferencing", self.georef, Georef::rows, Georef::cols)?;
        self.check_cells(self.source.into_iter().chain(self.target).flat_map(Region::cells))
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
