//! What may be asked of a melt.

use gridcleave::{Connectivity, Control, Rule};

use super::Levels;
use crate::map::{Area, Settings, Sites};
use crate::support::macros::{area_setters, optional_setters, setters};
use crate::support::{Error, Flag, Result, message};

/// What to ask of [`Map::melt`](crate::Map::melt).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MeltRequest {
    pub(super) rule: Option<Rule>,
    pub(super) connectivity: Option<Connectivity>,
    pub(super) start: Option<f64>,
    pub(super) until: Option<f64>,
    pub(super) min_size: Option<usize>,
    pub(super) at: Option<f64>,
    pub(super) levels: Option<Levels>,
    pub(super) sea: Area,
    pub(super) source: Area,
    pub(super) target: Area,
    pub(super) sites: Sites,
    pub(super) isolation: bool,
    pub(super) depth: bool,
    pub(super) ignores_cells: bool,
    pub(super) control: Control,
}

impl MeltRequest {
    optional_setters! {
        /// Sets how heights become loss times. The default is `exposure`, but a GIS raster has none.
        rule: Rule;
        /// Sets which land cells hold together. The default is `4`.
        connectivity: Connectivity;
        /// Sets the time at which the story begins. The default is 0.
        start: f64;
        /// Sets the time at which the story ends.
        until: f64;
        /// Counts as a piece only land of at least this many cells. The default is 1.
        min_size: usize;
        /// Sets the time whose pieces a report of the answer holds, in place of the loss times.
        at: f64;
        /// Also gives the state of the land at each of these times.
        levels: Levels;
    }
    area_setters! {
        /// Adds cells where a flood starts.
        sea;
        /// Adds cells to the first of two regions whose parting is wanted.
        source;
        /// Adds cells to the second, which is also what sites and cells are cut off from.
        target;
    }
    setters! {
        /// Also finds when each site is lost, and when it parts from the target, or else from each other site.
        sites: Sites;
        /// Also finds when every cell parts from the target.
        isolation: bool;
        /// Also finds the depth of the water on every cell, [`at`](MeltRequest::at) that time.
        depth: bool;
        /// Sets the limits on memory and threads, and the progress callback.
        control: Control;
    }

    /// Takes the connectivity of a grid's settings, unless it has its own. If they name walls, solid cells or costs,
    /// the answer warns that those mean nothing to a melt.
    pub fn under(self, settings: &Settings) -> Self {
        Self {
            connectivity: self.connectivity.or(settings.connectivity),
            ignores_cells: settings.names_cells(),
            ..self
        }
    }

    /// Refuses options that lack their partners, or do not go together.
    pub(super) fn check(&self) -> Result<()> {
        let rule = self.rule.unwrap_or_default();
        if let Some(time) = self.at {
            check_time(rule, time).map_err(|error| error.within(Flag::At))?;
        }
        let uses_target = !self.source.is_unset() || !self.sites.is_unset() || self.isolation;
        let fault = if !self.sea.is_unset() && rule != Rule::Flood {
            message![Flag::Sea, " goes only with ", Flag::Rule.with("flood")]
        } else if self.isolation && self.target.is_unset() {
            message![Flag::Isolation, " needs ", Flag::To, ", the region that cells are cut off from"]
        } else if !self.source.is_unset() && self.target.is_unset() {
            message![Flag::From, " and ", Flag::To, " go together: give both, or neither"]
        } else if !self.target.is_unset() && !uses_target {
            message![
                Flag::From,
                " and ",
                Flag::To,
                " go together: give both, or else ",
                Flag::Sites,
                " or ",
                Flag::Isolation
            ]
        } else if self.depth && self.at.is_none() {
            message![Flag::Depth, " needs ", Flag::At, ", the level of the water"]
        } else if self.depth && rule == Rule::Exposure {
            return Err(Error::conflict(Flag::Depth, Flag::Rule.with(rule), "its times are years, not heights"));
        } else if self.at.zip(self.until).is_some_and(|(at, until)| at > until) {
            message![Flag::At, " is after ", Flag::Until, ", where the story ends"]
        } else {
            return Ok(());
        };
        Err(Error::new(fault))
    }
}

/// Checks that a melt under this rule has such a time, for a caller that asks for the pieces at one.
///
/// ```
/// use gridcleave::Rule;
///
/// assert!(gridcleave_io::check_time(Rule::Flood, -1.0).is_ok());
/// assert!(gridcleave_io::check_time(Rule::Exposure, -1.0).is_err());
/// ```
pub fn check_time(rule: Rule, time: f64) -> Result<()> {
    if time.is_nan() {
        return Err(Error::new("a time must be a number, not NaN"));
    }
    if rule == Rule::Exposure && time < 0.0 {
        return Err(Error::new("under the exposure rule time begins at year 0; give 0 or more"));
    }
    Ok(())
}
