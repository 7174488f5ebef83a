//! The settings on how a mover travels: its heights, its slopes and its walls' hardness.

use std::borrow::Cow;

use gridcleave::{Mask, Raster};

use super::surface::{Placed, Table};
use super::{Rules, Scope, Settings, Units, Use};
use crate::formats::symbols::shown;
use crate::support::{Error, Flag, Result, all_cells, message};

/// The rasters that those settings name.
pub(super) struct Travel<'a> {
    given_heights: Option<Placed>,
    own_heights: Option<Cow<'a, Raster<'a>>>,
    pub(super) hardness: Option<Cow<'a, Raster<'a>>>,
    /// Whether steps follow the heights, and nothing gives them costs besides.
    pub(super) is_frictionless: bool,
}

impl<'a> Travel<'a> {
    pub(super) fn of(map: &'a super::Map<'a>, settings: &'a Settings, scope: &mut Scope<'_>) -> Result<Self> {
        check(settings)?;
        let given_heights = scope.layered.heights.clone().filter(|_| settings.uses_heights());
        // An array's values were given as costs.
        let own_heights = if settings.uses_heights() && given_heights.is_none() && map.format.is_some() {
            let own =
                map.heights().map_err(|error| error.and(message!["\nor give the heights as ", Flag::Elevation]))?;
            Some(scope.in_metres(own)?)
        } else {
            None
        };
        let has_other_values = |heights: &Raster<'_>| match &map.values {
            Some(values) => {
                !settings.elevation.as_ref().is_some_and(|it| it.is_of_values()) && !is_same(values, heights)
            }
            None => map.symbols.is_some(),
        };
        let is_frictionless = settings.costs.is_none()
            && (own_heights.is_some() || given_heights.as_ref().is_some_and(|given| !has_other_values(given.values())));
        scope.bound_bytes += own_heights.as_ref().map_or(0, own_bytes);
        let hardness = settings.hardness.as_ref().map(|hardness| scope.surface(hardness, Use::Hardness)).transpose()?;
        scope.bound_bytes += hardness.as_ref().map_or(0, own_bytes);
        Ok(Self { given_heights, own_heights, hardness, is_frictionless })
    }

    /// In metres, where steps follow them.
    pub(super) fn heights(&self) -> Option<&Raster<'a>> {
        self.given_heights.as_ref().map(Placed::values).or(self.own_heights.as_deref())
    }

    /// The memory that it holds beside the map, its layers and the settings.
    pub(super) fn bytes(&self) -> u64 {
        self.own_heights.iter().chain(&self.hardness).map(own_bytes).sum()
    }
}

#[expect(clippy::ptr_arg, reason = "it tells what is borrowed from what is owned")]
pub(super) fn own_bytes(raster: &Cow<'_, Raster<'_>>) -> u64 {
    if let Cow::Owned(raster) = raster { raster.bytes() } else { 0 }
}

fn check(settings: &Settings) -> Result<()> {
    let in_metres = "a walk measures its steps in metres";
    match (settings.walk, settings.units, settings.diagonal) {
        (Some(_), Some(Units::Cells), _) => Err(Error::conflict(Flag::Walk, Flag::Units.with(Units::Cells), in_metres)),
        (Some(_), _, Some(_)) => Err(Error::conflict(Flag::Walk, Flag::Diagonal, in_metres)),
        _ => Ok(()),
    }
}

/// Refuses a hardness that no wall would take, which is more likely a slip than meant. `tables` are its own.
pub(super) fn check_hardness(map: &super::Map<'_>, walls: &Mask, tables: &[Table]) -> Result<()> {
    let idle = |what: &str| {
        Err(Error::new(message![what.to_owned(), "; name the walls with ", Flag::Walls]).within(Flag::Hardness))
    };
    if walls.is_empty() {
        return idle("the map has no wall");
    }
    let symbols = map.symbols.as_ref().map(|symbols| &symbols.codes);
    let Some(classes) = symbols.or(map.values.as_ref()) else { return Ok(()) };
    let of_walls = || walls.cells().filter_map(|cell| classes.get(cell));
    let is_wall = |symbol: char| of_walls().any(|code| code == f64::from(u32::from(symbol)));
    for table in tables {
        let lookup = table.lookup(&|class| classes.round(class))?;
        let is_listed = |class: f64| match symbols {
            Some(_) => char::from_u32(class as u32).and_then(|symbol| lookup.symbol(symbol)).is_some(),
            None => lookup.number(class).is_some(),
        };
        if !of_walls().any(is_listed) {
            return idle("it lists the class of no wall");
        }
        // A table may serve many maps, and so list symbols that this one lacks.
        let is_slip = |&symbol: &char| {
            let other_case =
                if symbol.is_lowercase() { symbol.to_ascii_uppercase() } else { symbol.to_ascii_lowercase() };
            let is_there = || !classes.select(|code| code == f64::from(u32::from(symbol))).is_empty();
            !is_wall(symbol) && (is_there() || (is_wall(other_case) && lookup.symbol(other_case).is_none()))
        };
        if let Some(symbol) = table.symbols().filter(|_| symbols.is_some()).find(is_slip) {
            return idle(&format!("{} is no wall", shown(symbol)));
        }
    }
    Ok(())
}

fn is_same(one: &Raster<'_>, other: &Raster<'_>) -> bool {
    all_cells(one.rows(), one.cols()).all(|cell| one.get(cell) == other.get(cell))
}

impl Settings {
    pub(super) fn uses_heights(&self) -> bool {
        self.walk.is_some() || self.max_slope.is_some()
    }

    /// Refuses heights that nothing would read.
    pub(super) fn check_heights_are_used(&self) -> Result<()> {
        let has_slope = self.walls.mentions("slope")
            || self.solid.mentions("slope")
            || self.costs.iter().chain(&self.hardness).any(|rules| rules.mentions("slope"));
        if self.elevation.is_none() || self.uses_heights() || has_slope {
            return Ok(());
        }
        let users = message![Flag::Walk, " or ", Flag::MaxSlope, ", or with slope in the costs, walls or solid cells"];
        Err(Error::new(message![Flag::Elevation, " goes only with ", users]))
    }

    pub(super) fn travel_rules(&self) -> Rules {
        let own_heights = (self.uses_heights() && self.elevation.is_none()).then_some("values");
        (Rules::default().optional("walk", self.walk))
            .optional("elevation", own_heights)
            .number("max_slope", self.max_slope)
            .optional("hardness", self.hardness.as_ref())
            .number("size", self.size.map(|size| size as f64))
    }
}
