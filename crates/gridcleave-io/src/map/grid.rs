//! A map under its settings, ready for routes and cuts.

mod update;

use std::borrow::Cow;

use gridcleave::{Control, Mask, Raster, Samples, Spacing, Terrain, TerrainBuilder};

use super::lengths::Lengths;
use super::resolved::Resolved;
use super::travel::own_bytes;
use crate::formats::Format;
use crate::map::surface::Table;
use crate::map::{Area, Layered, Map, Rules, Scope, Settings, Units};
use crate::support::macros::given;
use crate::support::{Error, Result, Warnings};

/// A [`Map`] under its [`Settings`]. It borrows nothing, and between updates serves any number of threads at once.
///
/// ```
/// use gridcleave::Breaches;
/// use gridcleave_io::{CutRequest, Grid, Map, ReadOptions, RouteRequest, Settings};
///
/// let map = Map::from_bytes(b"S#.\n..T\n", &ReadOptions::default())?;
/// let grid = Grid::new(&map, &Settings::default())?;
/// let answer = grid.route(&RouteRequest::default().target("0,2").breaches(Breaches::AtMost(1)))?;
/// assert_eq!(answer.route.cost(), Some(2.0));
/// assert!(grid.cut(&CutRequest::default())?.to_json().starts_with(r#"{"status": "cut", "cost": 1"#));
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid {
    /// What regions are resolved against. It has no values where the terrain's costs can stand in for them.
    pub(crate) map: Map<'static>,
    values_in_terrain: Option<bool>,
    pub(super) layered: Layered,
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
    pub(crate) nodata: Mask,
    /// The symbols that the settings name.
    named: Vec<char>,
    /// Those of the hardness and those of the costs, each with whether there was only one rule.
    #[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only Python stores a grid"))]
    pub(super) tables: [(Vec<Table>, bool); 2],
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

    /// Lets go of the map's values and heights, for a caller whose questions name neither `value` nor `slope`.
    #[doc(hidden)]
    #[must_use]
    pub fn shrunk(mut self) -> Self {
        (self.map.values, self.layered.heights) = (None, None);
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
        settings.check_heights_are_used()?;
        let mut resolved = Resolved::of(map, settings)?;
        resolved.check_not_ambiguous()?;
        map.check_seam(settings.wrap)?;
        let lengths = Lengths::of(map, settings, resolved.movement.wrap)?;
        let movement = resolved.movement;
        let control =
            settings.control.clone().holding(map.bytes() + resolved.layered.bytes() + resolved.travel.bytes());
        let build = |costs: &Option<Cow<'_, Raster<'_>>>| {
            let control = control.clone().holding(costs.as_ref().map_or(0, own_bytes));
            build_terrain(&resolved, settings, &lengths, costs.as_deref(), &control)
        };
        let (terrain, cut_terrain) = (build(&resolved.costs)?, resolved.cut_costs.as_ref().map(build).transpose()?);
        let mut nodata = Mask::new(map.rows, map.cols)?;
        for raster in [resolved.costs.as_deref(), resolved.travel.heights()].into_iter().flatten() {
            nodata.union_with(raster.nodata())?;
        }

        let stands_in = resolved.charges_values && settings.solid.is_unset() && !settings.uses_heights();
        let values = map.values.as_ref().filter(|_| stands_in);
        let mut kept = map.without_values();
        kept.warnings.append(std::mem::take(&mut resolved.warnings));
        kept.warnings.extend(unbreakable_walls(&terrain)?);
        Ok(Self {
            map: kept,
            tables: [0, 1].map(|place| {
                let rules = [&settings.hardness, &settings.costs][place];
                (resolved.tables[place].clone(), rules.as_ref().is_some_and(|rules| rules.may_be_table()))
            }),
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
            layered: resolved.layered,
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

    /// What a user should know about how the map was read and the settings applied.
    pub fn warnings(&self) -> &Warnings {
        &self.map.warnings
    }

    /// The rules that a route follows, its budget aside.
    pub fn rules(&self) -> Rules {
        self.rules.clone()
    }

    /// The cells of an area.
    pub fn cells(&self, area: &Area) -> Result<Mask> {
        self.scope(&Control::default()).mask(area, None)
    }

    /// A job's control, which also counts the values that are kept beside the terrain.
    pub(crate) fn counted(&self, control: &Control) -> Control {
        control.clone().holding(self.map.bytes() + self.layered.bytes())
    }

    pub(crate) fn scope<'a>(&'a self, control: &'a Control) -> Scope<'a> {
        Scope {
            terrain: Some(&self.terrain),
            nodata: Some(&self.nodata),
            values_in_terrain: self.values_in_terrain,
            layered: &self.layered,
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
    lengths: &Lengths,
    costs: Option<&Raster<'_>>,
    control: &Control,
) -> Result<Terrain> {
    let Resolved { walls, solid, movement, travel, .. } = resolved;
    let exits = resolved.exits()?;
    let mut builder = Terrain::builder(walls.rows(), walls.cols()).walls(walls).solid(solid).wrap(movement.wrap);
    builder = given(builder, exits.as_ref(), TerrainBuilder::exits);
    builder = builder.connectivity(movement.connectivity).charge(movement.charge).diagonal(movement.diagonal);
    builder = builder.any_angle(settings.any_angle).size(settings.size.unwrap_or(1)).control(control);
    builder = given(builder, costs, TerrainBuilder::costs);
    builder = given(builder, lengths.charged.clone(), TerrainBuilder::spacing);
    builder = given(builder, lengths.of_slopes.clone(), TerrainBuilder::slope_spacing);
    builder = given(builder, travel.heights(), TerrainBuilder::elevation);
    builder = given(builder, travel.hardness.as_deref(), TerrainBuilder::hardness);
    builder = given(builder, settings.walk, TerrainBuilder::walk);
    Ok(given(builder, settings.max_slope, TerrainBuilder::max_slope).build()?)
}

fn unbreakable_walls(terrain: &Terrain) -> Result<Option<String>> {
    let mut cells = terrain.infinite().clone();
    cells.intersect_with(terrain.walls())?;
    let warn =
        |cell| format!("a wall of cost inf can never be breached; there are {}, the first at {cell}", cells.count());
    Ok(cells.cells().next().map(warn))
}
