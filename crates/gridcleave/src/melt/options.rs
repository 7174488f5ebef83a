//! What may be asked of a melt.

use crate::grid::{Neighbourhood, named};
use crate::{Connectivity, Control, Region};

/// The most levels, and the most pairs of sites.
pub(super) const MOST_ROWS: usize = 1_000_000;

/// How heights become loss times. A cell is land at time *t* while its loss time is greater than *t*.
/// As text: `exposure`, `flood` or `level`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Heights of 0 or less, and nodata, are sea; the space outside the map is not. Every year, all at once, each
    /// land cell sinks by the number of its four sides that touched sea as the year began.
    #[default]
    Exposure,
    /// The lowest sea level at which water gets there, from beyond the border and from nodata, or else from
    /// [`MeltOptions::sea`]. Water passes diagonals exactly where land does not.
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
    pub(super) start: f64,
    pub(super) min_size: usize,
    pub(super) sea: Option<Region>,
    pub(super) between: Option<(Region, Region)>,
    pub(super) until: Option<f64>,
    pub(super) levels: Vec<f64>,
    pub(super) row_areas: Option<Vec<f64>>,
    pub(super) sites: Vec<Region>,
    pub(super) target: Option<Region>,
    pub(super) isolation: bool,
    pub(super) control: Control,
}

impl Default for MeltOptions {
    fn default() -> Self {
        Self {
            rule: Rule::Exposure,
            connectivity: Connectivity::Four,
            start: 0.0,
            min_size: 1,
            sea: None,
            between: None,
            until: None,
            levels: Vec::new(),
            row_areas: None,
            sites: Vec::new(),
            target: None,
            isolation: false,
            control: Control::default(),
        }
    }
}

impl MeltOptions {
    /// Whether land holds together at its corners.
    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::of(self.connectivity)
    }

    /// Whether any question needs the merge tree.
    pub(super) fn has_regions(&self) -> bool {
        self.between.is_some() || !self.sites.is_empty() || self.isolation
    }

    /// How many pairs of sites the answer has.
    pub(super) fn pairs(&self) -> u64 {
        let sites = if self.get_target().is_some() { 0 } else { self.sites.len() as u64 };
        sites * sites.saturating_sub(1) / 2
    }

    /// Sets how heights become loss times.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Sets which land cells hold together.
    pub fn connectivity(self, connectivity: Connectivity) -> Self {
        Self { connectivity, ..self }
    }

    /// Sets the time at which the story begins: finite, and not negative under [`Rule::Exposure`].
    pub fn start(self, start: f64) -> Self {
        Self { start, ..self }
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

    /// Gives the area of one cell in each row of the map, finite and 0 or more, so that the levels have true areas too.
    pub fn row_areas(self, areas: impl Into<Vec<f64>>) -> Self {
        Self { row_areas: Some(areas.into()), ..self }
    }

    /// Also finds [when each of these regions is lost](crate::Melt::sites), and when it parts from the
    /// [target](MeltOptions::target). With no target, finds [when each two part](crate::Melt::pairs), for up to a
    /// million pairs. Each answer is the one that [`MeltOptions::between`] would give.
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

    /// Sets the limits on memory and threads, and the progress callback.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// What [`MeltOptions::rule`] set.
    pub fn get_rule(&self) -> Rule {
        self.rule
    }

    /// What [`MeltOptions::connectivity`] set.
    pub fn get_connectivity(&self) -> Connectivity {
        self.connectivity
    }

    /// What [`MeltOptions::start`] set.
    pub fn get_start(&self) -> f64 {
        self.start
    }

    /// What [`MeltOptions::min_size`] set.
    pub fn get_min_size(&self) -> usize {
        self.min_size
    }

    /// What [`MeltOptions::sea`] set.
    pub fn get_sea(&self) -> Option<&Region> {
        self.sea.as_ref()
    }

    /// What [`MeltOptions::between`] set.
    pub fn get_between(&self) -> Option<(&Region, &Region)> {
        self.between.as_ref().map(|(source, target)| (source, target))
    }

    /// What [`MeltOptions::until`] set.
    pub fn get_until(&self) -> Option<f64> {
        self.until
    }

    /// What [`MeltOptions::levels`] set.
    pub fn get_levels(&self) -> &[f64] {
        &self.levels
    }

    /// What [`MeltOptions::row_areas`] set.
    pub fn get_row_areas(&self) -> Option<&[f64]> {
        self.row_areas.as_deref()
    }

    /// What [`MeltOptions::sites`] set.
    pub fn get_sites(&self) -> &[Region] {
        &self.sites
    }

    /// What [`MeltOptions::target`] set, or else the target of [`MeltOptions::between`].
    pub fn get_target(&self) -> Option<&Region> {
        self.target.as_ref().or(self.between.as_ref().map(|(_, target)| target))
    }

    /// What [`MeltOptions::isolation`] set.
    pub fn get_isolation(&self) -> bool {
        self.isolation
    }

    /// What [`MeltOptions::control`] set.
    pub fn get_control(&self) -> &Control {
        &self.control
    }
}
