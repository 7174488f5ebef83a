//! Settings laid over the defaults of a map's format. A [`Grid`](crate::Grid) and an [`Info`](crate::Info) both start here.

use std::borrow::Cow;
use std::f64::consts::SQRT_2;

use gridcleave::{Charge, Connectivity, Mask, Raster, Walk, Wrap};

use super::surface::{Costing, Table};
use super::travel::{Travel, check_hardness};
use super::{Layered, Map, Role, Rules, Scope, Settings, Units, Use};
use crate::formats::{Format, screeps};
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
    pub(super) layered: Layered,
    /// What a route pays in each cell, with the nodata marked. `None` where all cells cost 1, and none is nodata.
    pub(super) costs: Option<Cow<'a, Raster<'a>>>,
    /// The same for a cut where that differs, as it pays no more for a Screeps swamp.
    pub(super) cut_costs: Option<Option<Cow<'a, Raster<'a>>>>,
    /// Whether the costs are the map's values.
    pub(super) charges_values: bool,
    /// The tables of the map's own classes: those of the hardness, and those of the costs.
    pub(super) tables: [Vec<Table>; 2],
    pub(super) movement: Movement,
    pub(super) travel: Travel<'a>,
    pub(super) warnings: Warnings,
    /// Whether every value is 0 or 1, and nothing says if that is a maze or costs.
    is_ambiguous: bool,
}

impl<'a> Resolved<'a> {
    pub(super) fn of(map: &'a Map<'a>, settings: &'a Settings) -> Result<Self> {
        settings.check_any_angle()?;
        let lattice = map.lattice(settings.connectivity.unwrap_or_default(), settings.wrap)?;
        let mut plain = Scope::new(map, &settings.control).on(lattice);
        let layered = Layered::load(&mut plain, &settings.layers, settings.elevation.as_ref(), Use::Metres)?;
        let mut scope = Scope { layered: &layered, role: Role::Barrier, ..plain };
        let mut walls = scope.mask(&settings.walls, Some(Flag::Walls))?;
        let mut solid = scope.mask(&settings.solid, Some(Flag::Solid))?;
        if let Some(own) = &map.walls {
            walls.union_with(own)?;
        }
        let mut own_solid = map.solid()?;
        map.nodata_cells().map(|nodata| own_solid.subtract(nodata)).transpose()?;
        solid.union_with(&own_solid)?;
        if let (Some(rock), Some(Format::Screeps)) = (&map.walls, map.format) {
            solid.union_with(rock)?;
        }

        let (traits, has_walls) = (map.traits(), !settings.walls.is_unset());
        let earlier_tables = scope.tables.len();
        let travel = Travel::of(map, settings, &mut scope)?;
        // Walls that were named may be none as yet, since a grid can gain them.
        if settings.hardness.is_some() && !(has_walls && walls.is_empty()) {
            check_hardness(map, &walls, &scope.tables[earlier_tables..])?;
        }
        let could_be_maze = settings.costs.is_none()
            && !travel.is_frictionless
            && traits.is_raster
            && map.values.as_ref().is_some_and(is_binary);
        let has_values = (map.values.is_some() || map.symbols.is_some()) && !travel.is_frictionless;
        let of_hardness = std::mem::take(&mut scope.tables);
        let by_default = traits.charges_values && has_values && !(could_be_maze && has_walls);
        let charges_values = settings.costs.as_ref().map_or(by_default, |rules| rules.is_values());
        let mut costs_for = |swamps| {
            let costing = Costing { walls: &walls, solid: &solid, charges_values: by_default, swamps };
            cell_costs(map, settings, &mut scope, costing, travel.is_frictionless)
        };
        let is_room = map.format == Some(Format::Screeps);
        let (cut_costs, costs) = (is_room.then(|| costs_for(false)).transpose()?, costs_for(is_room)?);
        let cut_costs = cut_costs.filter(|cut_costs| *cut_costs != costs);
        // A rule with a region may have filled some of the map's nodata.
        costs
            .as_deref()
            .map(Raster::nodata)
            .or(map.nodata_cells())
            .map(|nodata| solid.union_with(nodata))
            .transpose()?;
        walls.subtract(&solid)?;
        // A cost of inf is a barrier, as a wall is.
        let has_inf = || costs.as_deref().and_then(Raster::range).is_some_and(|range| range.end().is_infinite());
        let is_walled =
            traits.walled_connectivity != traits.connectivity && (has_walls || !settings.solid.is_unset() || has_inf());
        let own_connectivity = if is_walled { traits.walled_connectivity } else { traits.connectivity };
        let is_hex = settings.connectivity == Some(Connectivity::Hex);
        let mut movement = Movement {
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
        if settings.any_angle {
            (movement.connectivity, movement.charge) = (Connectivity::EightStrict, Charge::Mean);
            movement.diagonal = SQRT_2;
        }
        let is_ambiguous = could_be_maze && !has_walls;
        let Scope { warnings, tables, .. } = scope;
        Ok(Self {
            map,
            settings,
            walls,
            solid,
            layered,
            costs,
            cut_costs,
            charges_values,
            tables: [of_hardness, tables],
            movement,
            travel,
            warnings,
            is_ambiguous,
        })
    }

    pub(super) fn check_not_ambiguous(&self) -> Result<()> {
        if !self.is_ambiguous {
            let is_by_default = self.settings.costs.is_none() && self.charges_values;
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
        if self.settings.through_exits && self.map.format != Some(Format::Screeps) {
            return Err(Error::new(message![Flag::ThroughExits, " goes only with a Screeps room"]));
        }
        let is_free = self.settings.through_exits || self.settings.any_angle;
        (self.map.format == Some(Format::Screeps) && !is_free).then(border).transpose()
    }

    /// The symbols that the settings name.
    pub(super) fn named_symbols(&self) -> Vec<char> {
        let regions = self.settings.walls.symbols().chain(self.settings.solid.symbols());
        let rules = self.settings.costs.iter().chain(&self.settings.hardness).flat_map(|rules| rules.symbols());
        regions.chain(rules).chain(self.tables.iter().flatten().flat_map(Table::symbols)).collect()
    }

    /// The rules that a route follows, its budget aside.
    pub(super) fn rules(&self) -> Rules {
        let Movement { connectivity, wrap, diagonal, charge, units } = self.movement;
        let has_diagonal = units == Units::Cells && connectivity != Connectivity::Hex && !self.settings.any_angle;
        (Rules::default().lattice(connectivity, wrap))
            .number("diagonal", has_diagonal.then_some(diagonal))
            .flag("any_angle", self.settings.any_angle)
            .text("charge", charge)
            .text("units", units)
            .flag("through_exits", self.settings.through_exits)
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
            None if !self.charges_values && self.map.format != Some(Format::Screeps) => {
                Rules::default().text("costs", "unit")
            }
            None => Rules::default().text("costs", "values"),
        };
        let rules = rules.list("walls", self.settings.walls.names()).list("solid", self.settings.solid.names());
        let rules = rules.optional("elevation", self.settings.elevation.as_ref());
        rules.list("layers", self.settings.layers.names()).and(&self.map.rules())
    }
}

/// Each cell's cost, with the nodata marked: that is how a terrain tells nodata from other solid cells.
fn cell_costs<'a>(
    map: &'a Map<'a>,
    settings: &'a Settings,
    scope: &mut Scope<'_>,
    costing: Costing<'_>,
    is_frictionless: bool,
) -> Result<Option<Cow<'a, Raster<'a>>>> {
    let costs = match (&settings.costs, &map.symbols) {
        (Some(rules), _) if rules.is_values() => Some(map.values()?),
        (Some(rules), _) if rules.number() == Some(1.0) => None,
        (Some(rules), _) => return scope.surface(rules, Use::Costs(costing)).map(Some),
        (None, Some(symbols)) if costing.swamps => Some(Cow::Owned(symbols.to_bytes(screeps::route_cost)?)),
        (None, _) if is_frictionless => return Ok(None),
        (None, _) => costing.charges_values.then(|| map.values()).transpose()?,
    };
    let is_new = |nodata: &&Mask| !nodata.is_empty() && costs.as_ref().is_none_or(|costs| costs.nodata() != *nodata);
    let nodata = map.nodata_cells().filter(is_new);
    // To Naismith's rule a friction of 1 is not the same as none.
    if nodata.is_none() && (costs.is_some() || settings.walk.is_none()) {
        return Ok(costs);
    }
    let costs = costs.map_or_else(|| map.ones(), |it| Ok(it.into_owned()))?;
    Ok(Some(Cow::Owned(nodata.into_iter().try_fold(costs, Raster::with_nodata)?)))
}

fn is_binary(values: &Raster<'_>) -> bool {
    values.range().is_some_and(|range| *range.start() == 0.0 && *range.end() <= 1.0)
        && values.select(|value| value != 0.0 && value != 1.0).is_empty()
}
