//! What may be asked of a melt.

use super::adjacency::{Adjacency, Contact};
use crate::grid::named;
use crate::{Connectivity, Control, Lattice, Region, Result, Wrap};

/// The most levels, and the most pairs of sites.
pub(super) const MOST_ROWS: usize = 1_000_000;

/// How heights become loss times. A cell is land at time *t* while its loss time is greater than *t*.
/// As text: `exposure`, `flood` or `level`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Heights of 0 or less, and nodata, are sea; the space outside the map is not. Every year, all at once, each
    /// land cell sinks by the number of its sides that touched sea as the year began.
    #[default]
    Exposure,
    /// The lowest sea level at which water gets there. It comes from [`MeltOptions::sea`]. With none, it enters at the
    /// border cells that are nodata or no higher than the start, or else at the whole border, and crosses nodata
    /// freely. Water passes diagonals exactly where land does not.
    Flood,
    /// The cell's own value.
    Level,
}

named!(Rule, "rule": Exposure = "exposure", Flood = "flood", Level = "level");

/// The options of a melt. By default: [`Rule::Exposure`], side steps, from time 0, and every piece counts.
#[derive(Clone, Debug)]
#[must_use]
pub struct MeltOptions {
    pub(super) rule: Rule,
    pub(super) connectivity: Connectivity,
    pub(super) wrap: Wrap,
    pub(super) start: Option<f64>,
    pub(super) min_size: usize,
    pub(super) sea: Option<Region>,
    pub(super) between: Option<(Region, Region)>,
    pub(super) until: Option<f64>,
    pub(super) levels: Vec<f64>,
    pub(super) piece_loss: bool,
    pub(super) sites: Vec<Region>,
    pub(super) target: Option<Region>,
    pub(super) isolation: bool,
    pub(super) lazy: bool,
    pub(super) control: Control,
}

impl Default for MeltOptions {
    fn default() -> Self {
        Self {
            rule: Rule::Exposure,
            connectivity: Connectivity::Four,
            wrap: Wrap::None,
            start: None,
            min_size: 1,
            sea: None,
            between: None,
            until: None,
            levels: Vec::new(),
            piece_loss: false,
            sites: Vec::new(),
            target: None,
            isolation: false,
            lazy: false,
            control: Control::default(),
        }
    }
}

impl MeltOptions {
    /// How land holds together on a map of this shape.
    pub(super) fn land(&self, (rows, cols): (usize, usize)) -> Result<Adjacency> {
        Ok(Adjacency::new(Lattice::new(rows, cols, self.connectivity, self.wrap)?, Contact::of(self.connectivity)))
    }

    /// The same rules, with no region, level or limit.
    pub(super) fn rules(&self) -> Self {
        let Self { rule, connectivity, wrap, start, until, min_size, .. } = *self;
        Self { rule, connectivity, wrap, start, until, min_size, ..Self::default() }
    }

    /// Whether any question needs the merge tree.
    pub(super) fn has_regions(&self) -> bool {
        self.between.is_some() || !self.sites.is_empty() || self.isolation
    }

    /// How many pairs of sites the answer has.
    pub(super) fn pairs(&self) -> u64 {
        let sites = if self.get_target().is_some() { 0 } else { self.sites.len() as u64 };
        Some(sites * sites.saturating_sub(1) / 2).filter(|&pairs| pairs <= MOST_ROWS as u64).unwrap_or(0)
    }

    /// Sets how heights become loss times.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Sets which land cells hold together.
    pub fn connectivity(self, connectivity: Connectivity) -> Self {
        Self { connectivity, ..self }
    }

    /// Sets which opposite edges of the map are joined.
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Sets the time at which the story begins: finite, and not negative under [`Rule::Exposure`]. Under the
    /// other rules, a map with no land above 0 needs one.
    pub fn start(self, start: f64) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Counts as a piece only connected land of at least this many cells, from 1.
    pub fn min_size(self, min_size: usize) -> Self {
        Self { min_size, ..self }
    }

    /// Under [`Rule::Flood`], lets water start only in these cells. Other nodata then stops it.
    pub fn sea(self, sea: impl Into<Region>) -> Self {
        Self { sea: Some(sea.into()), ..self }
    }

    /// Also finds [when no land joins these two regions any more](crate::Melt::parting).
    pub fn between(self, source: impl Into<Region>, target: impl Into<Region>) -> Self {
        Self { between: Some((source.into(), target.into())), ..self }
    }

    /// Ends the story at this time, which is finite and not before the start. No later row is given, whatever happens
    /// later counts as never, and the status is as of then.
    pub fn until(self, until: f64) -> Self {
        Self { until: Some(until), ..self }
    }

    /// Also gives [the state at each of these times](crate::Melt::levels): up to a million, in any order, finite and not
    /// before the start.
    ///
    /// ```
    /// use gridcleave::{MeltOptions, Raster, Rule, melt};
    ///
    /// let heights = Raster::new(1, 5, vec![9, 4, 7, 2, 5])?;
    /// let story = melt(&heights, &MeltOptions::default().rule(Rule::Level).levels([1.0, 3.0, 5.0]))?;
    /// assert_eq!(Vec::from_iter(story.levels().iter().map(|row| (row.pieces, row.lost))), [(1, 0), (2, 1), (2, 3)]);
    /// # Ok::<(), gridcleave::Error>(())
    /// ```
    pub fn levels(self, times: impl IntoIterator<Item = f64>) -> Self {
        Self { levels: times.into_iter().take(MOST_ROWS + 1).collect(), ..self }
    }

    /// Also finds [when each cell ceases to be in a piece](crate::Melt::take_piece_loss).
    pub fn piece_loss(self, piece_loss: bool) -> Self {
        Self { piece_loss, ..self }
    }

    /// Also finds [when each of these regions is lost](crate::Melt::sites), and when it parts from the
    /// [target](MeltOptions::target). With no target, finds [when each two part](crate::Melt::pairs), unless they
    /// make over a million pairs. Each answer is the one that [`MeltOptions::between`] would give.
    ///
    /// ```
    /// use gridcleave::{MeltOptions, Raster, Rule, melt};
    ///
    /// let heights = Raster::new(1, 5, vec![9, 4, 7, 2, 5])?;
    /// let story = melt(&heights, &MeltOptions::default().rule(Rule::Level).sites([(0, 2), (0, 4)]).target((0, 0)))?;
    /// let village = story.sites()[0];
    /// assert_eq!((village.parting.unwrap().time, village.lost), (4.0, Some(7.0)));
    /// # Ok::<(), gridcleave::Error>(())
    /// ```
    pub fn sites(self, sites: impl IntoIterator<Item = impl Into<Region>>) -> Self {
        Self { sites: sites.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets the region that sites and cells are cut off from, such as the mainland. By default it is the target of
    /// [`MeltOptions::between`], if there is one.
    pub fn target(self, target: impl Into<Region>) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    /// Also finds [when every cell parts from the target](crate::Melt::isolation).
    pub fn isolation(self, isolation: bool) -> Self {
        Self { isolation, ..self }
    }

    /// Finds only the loss times at once, and the merge tree [when it is needed](crate::Melt::make_tree). Levels and
    /// regions need it at once.
    pub fn lazy(self, lazy: bool) -> Self {
        Self { lazy, ..self }
    }

    /// Sets the limits on memory and threads, and the progress callback.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// What [`MeltOptions::start`] set.
    pub(super) fn get_start(&self) -> f64 {
        self.start.unwrap_or(0.0)
    }

    /// What [`MeltOptions::between`] set.
    #[doc(hidden)]
    pub fn get_between(&self) -> Option<(&Region, &Region)> {
        self.between.as_ref().map(|(source, target)| (source, target))
    }

    /// What [`MeltOptions::target`] set, or else the target of [`MeltOptions::between`].
    #[doc(hidden)]
    pub fn get_target(&self) -> Option<&Region> {
        self.target.as_ref().or(self.between.as_ref().map(|(_, target)| target))
    }
}
