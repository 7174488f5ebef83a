//! Settings laid over the defaults of a map's format. A [`Grid`](crate::Grid) and an [`Info`](crate::Info) both start here.

use std::borrow::Cow;
use std::f64::consts::SQRT_2;

use gridcleave::{Charge, Connectivity, Mask, Raster, Walk, Wrap};

use super::costs::Origin;
use super::travel::Travel;
use super::{Map, Role, Rules, Scope, Settings, Units};
use crate::formats::Format;
use crate::support::{Error, Flag, Result, Warnings, message};

/// How movers step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Movement {
    pub(super) connectivity: Connectivity,
    pub(super) wrap: Wrap,
    pub(super) diagonal: f64,
    pub(super) charge: Charge,
    pub(super) units: Units,
}

pub(super) struct Resolved<'a> {
    map: &'a Map<'a>,
    settings: &'a Settings,
    pub(super) walls: Mask,
    pub(super) solid: Mask,
    /// Where the costs come from, with any file read.
    pub(super) origin: Cow<'a, Origin>,
    /// Whether a route pays more for a Screeps swamp than a cut does.
    pub(super) swamps: bool,
    pub(super) movement: Movement,
    pub(super) travel: Travel<'a>,
    pub(super) warnings: Warnings,
    /// Whether every value is 0 or 1, and nothing says if that is a maze or costs.
    is_ambiguous: bool,
}

impl<'a> Resolved<'a> {
    pub(super) fn of(map: &'a Map<'a>, settings: &'a Settings) -> Result<Self> {
        let lattice = map.lattice(settings.connectivity.unwrap_or_default(), settings.wrap)?;
        let mut scope = Scope { role: Role::Barrier, ..Scope::new(map, &settings.control).on(lattice) };
        let mut walls = scope.mask(&settings.walls, Some(Flag::Walls))?;
        let mut solid = scope.mask(&settings.solid, Some(Flag::Solid))?;
        if let Some(own) = &map.walls {
            walls.union_with(own)?;
        }
        solid.union_with(&map.solid()?)?;
        if let (Some(rock), Some(Format::Screeps)) = (&map.walls, map.format) {
            solid.union_with(rock)?;
        }
        walls.subtract(&solid)?;

        let (traits, has_walls, mut warnings) = (map.traits(), !settings.walls.is_unset(), scope.warnings);
        let travel = Travel::of(map, settings, &mut warnings)?;
        let could_be_maze = settings.costs.is_none()
            && !travel.is_frictionless
            && traits.is_raster
            && map.values.as_ref().is_some_and(is_binary);
        let has_values = (map.values.is_some() || map.symbols.is_some()) && !travel.is_frictionless;
        let control = settings.control.clone().holding(map.bytes() + travel.bytes());
        let origin = match &settings.costs {
            Some(costs) => costs.load(map, &control, &mut warnings)?,
            None if traits.charges_values && has_values && !(could_be_maze && has_walls) => Cow::Owned(Origin::Values),
            None => Cow::Owned(Origin::Unit),
        };
        let swamps =
            map.format == Some(Format::Screeps) && (settings.costs.is_none() || matches!(*origin, Origin::Table(_)));
        let own_connectivity =
            if has_walls || !settings.solid.is_unset() { traits.walled_connectivity } else { traits.connectivity };
        let is_hex = settings.connectivity == Some(Connectivity::Hex);
        let movement = Movement {
            connectivity: settings.connectivity.unwrap_or(own_connectivity),
            wrap: lattice.wrap(),
            diagonal: settings.diagonal.unwrap_or(if settings.walk.is_some() || is_hex {
                SQRT_2
            } else {
                traits.diagonal
            }),
            charge: settings.charge.unwrap_or(traits.charge),
            units: Units::of(map, settings),
        };
        let is_ambiguous = could_be_maze && !has_walls;
        Ok(Self { map, settings, walls, solid, origin, swamps, movement, travel, warnings, is_ambiguous })
    }

    pub(super) fn check_not_ambiguous(&self) -> Result<()> {
        if !self.is_ambiguous {
            let is_by_default = self.settings.costs.is_none() && matches!(*self.origin, Origin::Values);
            return if is_by_default { self.map.check_as_costs(&self.walls, &self.solid) } else { Ok(()) };
        }
        Err(Error::new(message![
            "every value is 0 or 1, so this may be a maze or costs; say which with ",
            Flag::Walls.with("value=1"),
            ", ",
            Flag::Walls.with("value=0"),
            " or ",
            Flag::Costs.with("values")
        ]))
    }

    /// The cells on which a route stands only at its ends: a creep that steps onto a room's edge leaves the room.
    pub(super) fn exits(&self) -> Result<Option<Mask>> {
        let border = || Ok(self.map.lattice(self.movement.connectivity, self.settings.wrap)?.border());
        (self.map.format == Some(Format::Screeps)).then(border).transpose()
    }

    /// The symbols that the settings name.
    pub(super) fn named_symbols(&self) -> Vec<char> {
        let regions = self.settings.walls.symbols().chain(self.settings.solid.symbols());
        regions.chain(self.origin.symbols()).chain(self.settings.hard_symbols()).collect()
    }

    /// The rules that a route follows, its budget aside.
    pub(super) fn rules(&self) -> Rules {
        let Movement { connectivity, wrap, diagonal, charge, units } = self.movement;
        (Rules::default().lattice(connectivity, wrap))
            .number("diagonal", (units == Units::Cells && connectivity != Connectivity::Hex).then_some(diagonal))
            .text("charge", charge)
            .text("units", units)
            .and(&self.settings.travel_rules())
            .and(&self.cell_rules())
    }

    /// The rules on what each cell is.
    pub(super) fn cell_rules(&self) -> Rules {
        let rules = match &self.settings.costs {
            Some(costs) => Rules::default().text("costs", costs),
            None if self.travel.is_frictionless && self.settings.walk == Some(Walk::Naismith) => {
                Rules::default().text("costs", "none")
            }
            None if matches!(*self.origin, Origin::Unit) && !self.swamps => Rules::default().text("costs", "unit"),
            None => Rules::default().text("costs", "values"),
        };
        let rules = rules.list("walls", self.settings.walls.names()).list("solid", self.settings.solid.names());
        rules.and(&self.map.rules())
    }
}

fn is_binary(values: &Raster<'_>) -> bool {
    values.range().is_some_and(|range| *range.start() == 0.0 && *range.end() <= 1.0)
        && values.select(|value| value != 0.0 && value != 1.0).is_empty()
}
