//! What may be asked of a melt.

use gridcleave::{Connectivity, Rule, Wrap};

use crate::jobs::tally::{Asked, Levels};
use crate::map::{Area, Layers, Settings, Sites, Surface, options};
use crate::support::{Error, Flag, Result, message};

options! {
    /// What to ask of [`Map::melt`](crate::Map::melt).
    pub struct MeltRequest {
        /// How land is lost: it sinks by its sides that touch the sea; the sea rises; or at its own value.
        rule: Option<Rule> = "exposure; none for GIS rasters";
        /// Which land cells hold together.
        connectivity: Option<Connectivity> = "4" => value("RULE");
        /// Join the last column to the first (x), the last row (y), or both.
        wrap: Option<Wrap> = "x on a raster that goes round the globe" => rare();
        /// The heights: a file, or a formula such as '2.5 in levee.tif'. Repeat it for more rules.
        elevation: Option<Surface> = "the map's values" => rare();
        /// Data on any grid, by a name for formulas and regions: NAME=FILE, or NAME=FILE@FIELD.
        layers: Layers => rare();
        /// Where a flood starts.
        sea: Area = "the border's nodata and low cells";
        /// The time at which the story begins.
        start: Option<f64> = "0" => value("T");
        /// The time at which the story ends.
        until: Option<f64> => value("T");
        /// Tabulate the land at these times: A:B:STEP, or A,B,….
        levels: Option<Levels> => value("TIMES");
        /// What each cell holds, such as people: a raster, a formula, or a file of points.
        weights: Option<Surface>;
        /// Named districts to count in, in any form that sites take.
        zones: Sites;
        /// The field that names each zone.
        zone_id: Option<String> = "name, else id" => value("FIELD").needs_files().rare();
        /// Count as a piece only land of at least this many cells.
        min_size: Option<usize> = "1";
        /// Also find when no land joins this region to the target any more.
        source: Area;
        /// The other of the two regions; or what land and sites are cut off from.
        target: Area;
        /// Named places whose loss and parting are wanted: a file of shapes or points, or a raster of numbered areas.
        sites: Sites;
        /// The field that names each site.
        id: Option<String> = "name, else id" => value("FIELD").needs_files().rare();
        /// When each cell is cut off from the target.
        isolation: bool => layer();
        /// The depth of the water at the time that is asked about.
        depth: bool => layer();
        /// Draw and write the pieces at this time.
        at: Option<f64> => value("T");
        /// How far a point on a blocked cell may move to an open one: in cells, or as 30km.
        snap: Option<String> = "1" => value("DISTANCE").rare();
    }
    and { names_cells: bool, is_lazy: bool }
}

impl MeltRequest {
    /// Takes the connectivity, wrap and layers of a grid's settings, unless it has its own. If they name walls, solid cells
    /// or costs, the melt is refused, since those mean nothing to it.
    pub fn under(self, settings: &Settings) -> Self {
        Self {
            connectivity: self.connectivity.or(settings.connectivity),
            wrap: self.wrap.or(settings.wrap),
            layers: if self.layers.named.is_empty() { settings.layers.clone() } else { self.layers },
            names_cells: settings.names_cells(),
            ..self
        }
    }

    /// Leaves the merge tree until [it is needed](gridcleave::Melt::make_tree).
    pub fn lazy(self, is_lazy: bool) -> Self {
        Self { is_lazy, ..self }
    }

    pub(super) fn asked(&self) -> Asked<'_> {
        Asked { levels: &self.levels, weights: &self.weights, zones: &self.zones, zone_id: &self.zone_id }
    }

    /// Refuses options that lack their partners, or do not go together.
    pub(super) fn check(&self) -> Result<()> {
        if self.names_cells {
            let cure = " mean nothing to a melt, which goes by heights alone; melt a grid that has none of them";
            return Err(Error::new(message![Flag::Walls, ", ", Flag::Solid, " and ", Flag::Costs, cure]));
        }
        let rule = self.rule.unwrap_or_default();
        if let Some(time) = self.at {
            check_time(rule, time).map_err(|error| error.within(Flag::At))?;
        }
        let uses_target = !self.source.is_unset() || !self.sites.is_unset() || self.isolation || self.levels.is_some();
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
                Flag::Levels,
                ", ",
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
pub fn check_time(rule: Rule, time: f64) -> Result<()> {
    if time.is_nan() {
        return Err(Error::new("a time must be a number, not NaN"));
    }
    if rule == Rule::Exposure && time < 0.0 {
        return Err(Error::new("under the exposure rule time begins at year 0; give 0 or more"));
    }
    Ok(())
}
