//! A map under its settings, ready for routes and cuts.

use std::borrow::Cow;

use gridcleave::{Cell, Connectivity, Control, Mask, Raster, Samples, Spacing, Terrain, TerrainBuilder};

use super::lengths::Lengths;
use super::resolved::Resolved;
use super::travel::own_bytes;
use crate::formats::Format;
use crate::formats::{movingai, screeps, symbols};
use crate::map::costs::{Origin, Table};
use crate::map::{Area, Map, Rules, Scope, Settings, Units};
use crate::support::macros::given;
use crate::support::macros::warning_methods;
use crate::support::{Error, Flag, Result};

/// A [`Map`] under its [`Settings`]. It never changes, borrows nothing, and serves any number of threads at once.
///
/// ```
/// use gridcleave::Breaches;
/// use gridcleave_io::{CutRequest, Grid, Map, ReadOptions, RouteRequest, Settings};
///
/// let map = Map::from_bytes(b"S#.\n..T\n", &ReadOptions::default())?;
/// let grid = Grid::new(&map, &Settings::default())?;
/// let answer = grid.route(&RouteRequest::default().target("0,2").breaches(Breaches::AtMost(1)))?;
/// assert_eq!(answer.route().cost(), Some(2.0));
/// assert!(grid.cut(&CutRequest::default())?.to_json().starts_with(r#"{"status": "cut", "cost": 1"#));
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid {
    /// What regions are resolved against. It has no values where the terrain's costs can stand in for them.
    pub(crate) map: Map<'static>,
    values_in_terrain: Option<bool>,
    terrain: Terrain,
    /// Where a cut pays other costs than a route.
    cut_terrain: Option<Terrain>,
    /// The true lengths of steps, on a georeferenced map whose terrain measures in other units.
    pub(crate) other_spacing: Option<Spacing>,
    /// The lengths by which the terrain measures, unless those are cells.
    spacing: Option<Spacing>,
    /// Why its steps have no length in metres.
    unmeasured: Option<Error>,
    /// The nodata cells of the map and of its costs.
    nodata: Mask,
    /// The symbols that the settings name.
    named: Vec<char>,
    table: Option<Table>,
    pub(crate) units: Units,
    pub(crate) has_hardness: bool,
    /// Whether the settings, and not the format, gave the connectivity.
    pub(crate) has_own_connectivity: bool,
    rules: Rules,
    /// The rules on what each cell is.
    pub(crate) cell_rules: Rules,
}

impl Grid {
    /// Applies the settings, over the rules of the map's format. Takes time linear in the cells.
    pub fn new(map: &Map<'_>, settings: &Settings) -> Result<Self> {
        let grid = Self::without_values(map, settings)?;
        let copies = if grid.values_in_terrain.is_none() { 2 } else { 1 };
        settings.control.check_memory(copies * map.bytes() + grid.terrain.bytes())?;
        Ok(grid.keeping(|| map.values.clone()))
    }

    /// [`Grid::new`] for a map that is not needed again, whose values then are never held twice.
    pub fn from_map(map: Map<'_>, settings: &Settings) -> Result<Self> {
        let grid = Self::without_values(&map, settings)?;
        Ok(grid.keeping(|| map.values))
    }

    /// Lets go of the map's values, unless this area compares them: a `value` part may then fail in any later area.
    #[must_use]
    pub fn shrunk_for(mut self, area: &Area) -> Self {
        self.map.values.take_if(|_| !area.compares_values());
        self
    }

    /// Keeps the map's values for regions to name, unless the terrain's costs are the same.
    fn keeping<'a>(mut self, values: impl FnOnce() -> Option<Raster<'a>>) -> Self {
        if self.values_in_terrain.is_none() {
            self.map.values = values().map(Raster::into_owned);
        }
        self
    }

    fn without_values(map: &Map<'_>, settings: &Settings) -> Result<Self> {
        let mut resolved = Resolved::of(map, settings)?;
        resolved.check_not_ambiguous()?;
        map.check_seam(settings.wrap)?;
        let lengths = Lengths::of(map, settings, resolved.movement.wrap)?;
        let Resolved { ref walls, ref solid, ref origin, swamps, movement, .. } = resolved;
        let read_costs = if let Cow::Owned(Origin::Raster(costs)) = origin { costs.bytes() } else { 0 };
        let control = settings.control.clone().holding(read_costs + resolved.travel.bytes());
        let build = |costs: &Option<Cow<'_, Raster<'_>>>, connectivity| {
            let control = control.clone().holding(map.bytes() + costs.as_ref().map_or(0, own_bytes));
            build_terrain(&resolved, settings, connectivity, &lengths, costs.as_deref(), &control)
        };
        let costs = |swamps: bool| cell_costs(map, origin, [walls, solid], swamps, &control);
        let route_costs = match costs(swamps)? {
            None if resolved.travel.is_frictionless => None,
            // To Naismith's rule a friction of 1 is not the same as none.
            None if settings.walk.is_some() => with_nodata_of(map, Some(Cow::Owned(ones(map)?)))?,
            costs => with_nodata_of(map, costs)?,
        };
        let mut terrain = build(&route_costs, movement.connectivity)?;
        // A cost of inf is a barrier, as a wall is.
        let walled = settings.connectivity.unwrap_or(map.traits().walled_connectivity);
        if walled != movement.connectivity && !terrain.infinite().is_empty() {
            drop(terrain);
            terrain = build(&route_costs, walled)?;
        }
        let mut nodata = Mask::new(map.rows, map.cols)?;
        for raster in [route_costs.as_deref(), resolved.travel.heights.as_deref()].into_iter().flatten() {
            nodata.union_with(raster.nodata())?;
        }
        let cut_terrain = if swamps { Some(build(&costs(false)?, terrain.connectivity())?) } else { None };

        let stands_in = matches!(**origin, Origin::Values) && settings.solid.is_unset() && !settings.uses_heights();
        let values = map.values.as_ref().filter(|_| stands_in);
        resolved.movement.connectivity = terrain.connectivity();
        let mut kept = map.without_values();
        kept.warnings.append(std::mem::take(&mut resolved.warnings));
        kept.warnings.extend(unbreakable_walls(&terrain)?);
        Ok(Self {
            map: kept,
            table: if let Origin::Table(table) = &*resolved.origin { Some(table.clone()) } else { None },
            values_in_terrain: values.map(|values| matches!(values.samples(), Samples::F32(_))),
            terrain,
            cut_terrain,
            other_spacing: lengths.reported,
            spacing: lengths.charged,
            unmeasured: lengths.unknown,
            has_hardness: settings.hardness.is_some(),
            units: movement.units,
            has_own_connectivity: settings.connectivity.is_some(),
            nodata,
            named: resolved.named_symbols(),
            rules: resolved.rules(),
            cell_rules: resolved.cell_rules(),
        })
    }

    /// The terrain that routes work on.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The terrain that cuts work on. It differs only on a Screeps room, whose swamps cost a cut no more than plains.
    pub fn cut_terrain(&self) -> &Terrain {
        self.cut_terrain.as_ref().unwrap_or(&self.terrain)
    }

    /// The format that the map was read from; `None` if it was not read.
    pub fn format(&self) -> Option<Format> {
        self.map.format
    }

    /// Where the map lies, if that is known.
    #[cfg(feature = "files")]
    pub fn georef(&self) -> Option<&crate::geo::Georef> {
        self.map.georef()
    }

    /// The unit of its answers' lengths, such as `m` or `ft`; `None` for cells.
    pub fn length_unit(&self) -> Option<&'static str> {
        #[cfg(feature = "files")]
        if let Some(georef) = self.georef().filter(|_| self.units == Units::Map) {
            return Some(georef.unit().unwrap_or("map units"));
        }
        self.other_spacing.as_ref().or(self.spacing.as_ref()).map(|_| "m")
    }

    warning_methods! {
        /// What a user should know about how the map was read and the settings applied.
        map.warnings
    }

    /// The rules that a route follows, its budget aside.
    pub fn rules(&self) -> Rules {
        self.rules.clone()
    }

    /// The table of costs in force, wherever it came from, in the form that [`Costs::table`](crate::Costs::table) takes.
    pub fn cost_table(&self) -> Option<Vec<(String, f64)>> {
        self.table.as_ref().map(|table| table.entries.clone())
    }

    /// The cells of an area.
    pub fn cells(&self, area: &Area) -> Result<Mask> {
        self.scope(&Control::default()).mask(area, None)
    }

    /// One of its terrains, on which movers take only side steps.
    pub(crate) fn with_side_steps(&self, terrain: &Terrain, control: &Control) -> Result<Terrain> {
        let (rows, cols) = (terrain.rows(), terrain.cols());
        control.check_memory(2 * terrain.bytes() + 8 * (rows * cols) as u64)?;
        let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col)));
        let costs = Vec::from_iter(cells.map(|cell| terrain.cost(cell).unwrap_or(1.0)));
        let costs = Raster::new(rows, cols, costs)?.with_nodata(&self.nodata)?;
        let builder = Terrain::builder(rows, cols).walls(terrain.walls()).solid(terrain.solid()).costs(&costs);
        Ok(given(builder.wrap(terrain.wrap()), self.spacing.clone(), TerrainBuilder::spacing).build()?)
    }

    /// A job's control, which also counts the values that are kept beside the terrain.
    pub(crate) fn counted(&self, control: &Control) -> Control {
        control.clone().holding(self.map.bytes())
    }

    pub(crate) fn scope<'a>(&'a self, control: &'a Control) -> Scope<'a> {
        Scope {
            terrain: Some(&self.terrain),
            nodata: Some(&self.nodata),
            values_in_terrain: self.values_in_terrain,
            ..Scope::new(&self.map, control).on(self.terrain.lattice())
        }
    }

    /// Fails if steps are to be measured in metres, and cannot be.
    pub(crate) fn check_measured(&self) -> Result<()> {
        self.unmeasured.clone().map_or(Ok(()), Err)
    }

    /// Fails if the map has a symbol that neither its format, the settings nor these areas name.
    pub(crate) fn check_symbols(&self, areas: &[&Area]) -> Result<()> {
        let Some(symbols) = self.map.symbols.as_ref().filter(|symbols| !symbols.unknown.is_empty()) else {
            return Ok(());
        };
        let named = self.named.iter().copied().chain(areas.iter().flat_map(|area| area.symbols()));
        symbols.check_named(&Vec::from_iter(named), self.map.format)
    }
}

fn build_terrain(
    resolved: &Resolved<'_>,
    settings: &Settings,
    connectivity: Connectivity,
    lengths: &Lengths,
    costs: Option<&Raster<'_>>,
    control: &Control,
) -> Result<Terrain> {
    let Resolved { walls, solid, movement, travel, .. } = resolved;
    let exits = resolved.exits()?;
    let mut builder = Terrain::builder(walls.rows(), walls.cols()).walls(walls).solid(solid).wrap(movement.wrap);
    builder = given(builder, exits.as_ref(), TerrainBuilder::exits);
    builder = builder.connectivity(connectivity).charge(movement.charge).diagonal(movement.diagonal);
    builder = builder.size(settings.size.unwrap_or(1)).control(control);
    builder = given(builder, costs, TerrainBuilder::costs);
    builder = given(builder, lengths.charged.clone(), TerrainBuilder::spacing);
    builder = given(builder, lengths.of_slopes.clone(), TerrainBuilder::slope_spacing);
    builder = given(builder, travel.heights.as_deref(), TerrainBuilder::elevation);
    builder = given(builder, travel.hardness.as_deref(), TerrainBuilder::hardness);
    builder = given(builder, settings.walk, TerrainBuilder::walk);
    Ok(given(builder, settings.max_slope, TerrainBuilder::max_slope).build()?)
}

fn ones(map: &Map<'_>) -> Result<Raster<'static>> {
    Ok(Raster::new(map.rows, map.cols, vec![1u8; map.rows * map.cols])?)
}

fn unbreakable_walls(terrain: &Terrain) -> Result<Option<String>> {
    let mut cells = terrain.infinite().clone();
    cells.intersect_with(terrain.walls())?;
    let warn =
        |cell| format!("a wall of cost inf can never be breached; there are {}, the first at {cell}", cells.count());
    Ok(cells.cells().next().map(warn))
}

/// Each cell's cost; `None` where all are 1. With `swamps`, a Screeps swamp has the cost that a route pays.
fn cell_costs<'a>(
    map: &'a Map<'a>,
    origin: &'a Origin,
    [walls, solid]: [&Mask; 2],
    swamps: bool,
    control: &Control,
) -> Result<Option<Cow<'a, Raster<'a>>>> {
    Ok(Some(match (origin, &map.symbols) {
        (Origin::Unit, Some(symbols)) if swamps => Cow::Owned(symbols.to_bytes(screeps::route_cost)?),
        (Origin::Values, _) => map.values()?,
        (Origin::Raster(costs), _) => Cow::Borrowed(costs),
        (Origin::Table(table), _) => {
            let built_in = |symbol: char| match map.format {
                Some(Format::Screeps) => Some(if swamps { screeps::route_cost(symbol as u8).into() } else { 1.0 }),
                Some(Format::Movingai) => movingai::is_built_in(symbol).then_some(1.0),
                _ => symbols::is_built_in(symbol).then(|| symbol.to_digit(10).map_or(1.0, f64::from)),
            };
            let mut blocked = walls.clone();
            blocked.union_with(solid)?;
            Cow::Owned(table.apply(map, &blocked, &built_in, control).map_err(|error| error.within(Flag::Costs))?)
        }
        _ => return Ok(None),
    }))
}

/// The costs, with the map's nodata marked in them: that is how a terrain tells nodata from other solid cells.
fn with_nodata_of<'a>(map: &Map<'_>, costs: Option<Cow<'a, Raster<'a>>>) -> Result<Option<Cow<'a, Raster<'a>>>> {
    let is_new = |nodata: &&Mask| !nodata.is_empty() && costs.as_ref().is_none_or(|costs| costs.nodata() != *nodata);
    let Some(nodata) = map.nodata_cells().filter(is_new) else { return Ok(costs) };
    let costs = match costs {
        Some(costs) => costs.into_owned(),
        None => ones(map)?,
    };
    Ok(Some(Cow::Owned(costs.with_nodata(nodata)?)))
}
