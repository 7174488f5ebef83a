//! A map under its settings, ready for routes and cuts.

use std::borrow::Cow;

use gridcleave::{Control, Mask, Raster, Samples, Spacing, Terrain};

use crate::area::Scope;
use crate::costs::{Origin, Table};
use crate::formats::{movingai, screeps, symbols};
use crate::{Area, Error, Format, Map, Result, Rules, Settings, Units};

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
    /// The true lengths of steps, on a georeferenced map whose terrain measures in cells.
    pub(crate) other_spacing: Option<Spacing>,
    /// The nodata cells of the map and of its costs.
    nodata: Mask,
    /// The symbols that the settings name.
    named: Vec<char>,
    table: Option<Table>,
    units: Units,
    /// The rules on what each cell is.
    cell_rules: Rules,
}

impl Grid {
    /// Applies the settings, over the rules of the map's format. Takes time linear in the cells.
    pub fn new(map: &Map<'_>, settings: &Settings) -> Result<Self> {
        let grid = Self::without_values(map, settings)?;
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
        let mut scope = Scope::new(map, &settings.control);
        let Blocked { walls, solid } = Blocked::of(&mut scope, settings)?;
        let mut warnings = scope.warnings;
        let loaded = settings.costs.as_ref().map(|costs| costs.load(map, &settings.control, &mut warnings));
        let loaded = loaded.transpose()?.flatten();
        let origin = match loaded.as_ref().or(settings.costs.as_ref().map(|costs| &costs.0)) {
            Some(origin) => origin,
            None => default_costs(map, settings)?,
        };
        let named = Vec::from_iter(settings.walls.symbols().chain(settings.solid.symbols()).chain(origin.symbols()));

        let units = settings.units.unwrap_or_default();
        let spacing = true_spacing(map, settings)?;
        let build = |costs: Option<&Raster<'_>>| {
            let mut builder = Terrain::builder(map.rows, map.cols).walls(&walls).solid(&solid);
            builder = builder.connectivity(settings.connectivity_on(map.format)).charge(settings.charge_on(map.format));
            builder = builder.diagonal(settings.diagonal_on(map.format));
            if let Some(spacing) = spacing.as_ref().filter(|_| units == Units::Map) {
                builder = builder.spacing(spacing.clone());
            }
            costs.into_iter().fold(builder, |builder, costs| builder.costs(costs)).build()
        };
        let costs = |swamps: bool| cell_costs(map, origin, [&walls, &solid], swamps);
        let swamps =
            map.format == Some(Format::Screeps) && (settings.costs.is_none() || matches!(origin, Origin::Table(_)));
        let route_costs = with_nodata_of(map, costs(swamps)?)?;
        let nodata =
            route_costs.as_ref().map_or_else(|| Mask::new(map.rows, map.cols), |costs| Ok(costs.nodata().clone()))?;
        let terrain = build(route_costs.as_deref())?;
        let cut_terrain = if swamps { Some(build(costs(false)?.as_deref())?) } else { None };

        let mut unbreakable = terrain.infinite().clone();
        unbreakable.intersect_with(terrain.walls())?;
        if let Some(cell) = unbreakable.cells().next() {
            let count = unbreakable.count();
            warnings.push(format!("a wall of cost inf can never be breached; there are {count}, the first at {cell}"));
        }
        let stands_in = matches!(origin, Origin::Values) && settings.solid.is_unset();
        let values = map.values.as_ref().filter(|_| stands_in);
        let values_in_terrain = values.map(|values| matches!(values.samples(), Samples::F32(_)));
        let mut kept = map.without_values();
        kept.warnings.append(&mut warnings);
        let default_name = if matches!(origin, Origin::Unit) && !swamps { "unit" } else { "values" };
        let costs_name = settings.costs.as_ref().map_or_else(|| default_name.to_owned(), ToString::to_string);
        let cell_rules = cell_rules(map, settings, &costs_name);
        let other_spacing = spacing.filter(|_| units == Units::Cells);
        let table = if let Origin::Table(table) = origin { Some(table.clone()) } else { None };
        Ok(Self {
            map: kept,
            table,
            values_in_terrain,
            terrain,
            cut_terrain,
            other_spacing,
            nodata,
            named,
            units,
            cell_rules,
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

    /// What a user should know about how the map was read and the settings applied.
    pub fn warnings(&self) -> &[String] {
        &self.map.warnings
    }

    /// The rules that a route follows, its budget aside.
    pub fn rules(&self) -> Rules {
        let terrain = &self.terrain;
        (Rules::default().text("connectivity", terrain.connectivity()))
            .number("diagonal", (self.units == Units::Cells).then_some(terrain.diagonal()))
            .text("charge", terrain.charge())
            .text("units", self.units)
            .and(&self.cell_rules)
    }

    /// The table of costs in force, wherever it came from, in the form that [`Costs::table`](crate::Costs::table) takes.
    pub fn cost_table(&self) -> Option<Vec<(String, f64)>> {
        self.table.as_ref().map(|table| table.entries.clone())
    }

    /// The cells of an area.
    pub fn cells(&self, area: &Area) -> Result<Mask> {
        self.scope(&Control::default()).mask(area, "region")
    }

    pub(crate) fn cut_rules(&self) -> Rules {
        Rules::default().text("connectivity", self.terrain.connectivity()).and(&self.cell_rules)
    }

    pub(crate) fn scope<'a>(&'a self, control: &'a Control) -> Scope<'a> {
        Scope {
            terrain: Some(&self.terrain),
            nodata: Some(&self.nodata),
            values_in_terrain: self.values_in_terrain,
            ..Scope::new(&self.map, control)
        }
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

/// The walls and solid cells that the format and the settings give.
pub(crate) struct Blocked {
    pub(crate) walls: Mask,
    pub(crate) solid: Mask,
}

impl Blocked {
    pub(crate) fn of(scope: &mut Scope<'_>, settings: &Settings) -> Result<Self> {
        let (mut walls, mut solid) = (scope.mask(&settings.walls, "--walls")?, scope.mask(&settings.solid, "--solid")?);
        scope.map.walls.iter().try_for_each(|own| walls.union_with(own))?;
        solid.union_with(&scope.map.solid()?)?;
        walls.subtract(&solid)?;
        Ok(Self { walls, solid })
    }
}

pub(crate) fn cell_rules(map: &Map<'_>, settings: &Settings, costs: &str) -> Rules {
    let rules = Rules::default().text("costs", costs).list("walls", settings.walls.names());
    rules.list("solid", settings.solid.names()).number("nodata", map.nodata)
}

fn default_costs(map: &Map<'_>, settings: &Settings) -> Result<&'static Origin> {
    let is_zero_or_one = |values: &Raster<'_>| {
        values.range().is_some_and(|range| *range.start() >= 0.0 && *range.end() <= 1.0)
            && values.select(|value| value != 0.0 && value != 1.0).is_empty()
    };
    match (map.format, &map.values) {
        (Some(format), Some(values)) if format.holds_costs() && is_zero_or_one(values) => {
            if settings.walls.is_unset() {
                return Err(Error::new(
                    "every value is 0 or 1, so this may be a maze or costs; say which with `--walls value=1`, \
                     `--walls value=0` or `--costs values`",
                ));
            }
            Ok(&Origin::Unit)
        }
        (Some(Format::Image | Format::Movingai | Format::Screeps), _) => Ok(&Origin::Unit),
        (Some(Format::Text), _) | (_, Some(_)) => Ok(&Origin::Values),
        _ => Ok(&Origin::Unit),
    }
}

/// Each cell's cost; `None` where all are 1. With `swamps`, a Screeps swamp has the cost that a route pays.
fn cell_costs<'a>(
    map: &'a Map<'a>,
    origin: &'a Origin,
    [walls, solid]: [&Mask; 2],
    swamps: bool,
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
            Cow::Owned(table.apply(map, &blocked, &built_in).map_err(|error| error.within("--costs"))?)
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
        None => Raster::new(map.rows, map.cols, vec![1u8; map.rows * map.cols])?,
    };
    Ok(Some(Cow::Owned(costs.with_nodata(nodata)?)))
}

/// The true lengths of steps, where the map is georeferenced.
#[cfg_attr(not(feature = "files"), expect(unused_variables, reason = "no map is georeferenced"))]
fn true_spacing(map: &Map<'_>, settings: &Settings) -> Result<Option<Spacing>> {
    let wanted = settings.units == Some(Units::Map);
    if wanted && settings.diagonal.is_some() {
        return Err(Error::new("`--units map` measures every step, so it does not go with --diagonal"));
    }
    #[cfg(feature = "files")]
    if let Some(georef) = &map.georef {
        return if wanted { georef.spacing().map(Some) } else { Ok(georef.spacing().ok()) };
    }
    if wanted { Err(Error::new("`--units map` needs a georeferenced map, and this one is not")) } else { Ok(None) }
}
