//! Routes, fields and batches of queries.

mod queries;

use gridcleave::{Breaches, Cell, Control, Field, Kind, Region, Route, RouteOptions, Tradeoff};

pub use queries::Queries;

use super::{End, answer_methods};
use crate::formats::Format;
use crate::map::{Area, Grid, Rules, Scope};
use crate::support::json::{Fields, Json, List, Name, Object, Row, json_methods};
use crate::support::macros::{area_setters, optional_setters, setters};
use crate::support::{Error, Flag, Result, Warnings, message};

/// What to ask of [`Grid::route`], [`Grid::field`] or [`Grid::routes`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct RouteRequest {
    source: Area,
    target: Area,
    breaches: Option<Breaches>,
    tradeoff: bool,
    control: Control,
}

impl RouteRequest {
    area_setters! {
        /// Adds cells where the route may start. The default is a text map's `S` and `K`.
        source;
        /// Adds cells where the route may end. The default is a text map's `T` and `H`.
        target;
    }
    optional_setters! {
        /// Sets how many walls the route may enter. The default is none.
        breaches: Breaches;
    }
    setters! {
        /// Also finds what each extra breach saves.
        tradeoff: bool;
        /// Sets the limits on memory and threads, and the progress callback.
        control: Control;
    }

    fn options(&self) -> Result<RouteOptions> {
        if self.tradeoff && self.breaches == Some(Breaches::Fewest) {
            return Err(Error::conflict(
                Flag::Tradeoff,
                Flag::Breaches.with("fewest"),
                message!["use ", Flag::Breaches.with("any")],
            ));
        }
        let options = RouteOptions::default().breaches(self.breaches.unwrap_or_default());
        Ok(options.tradeoff(self.tradeoff).control(self.control.clone()))
    }

    fn rules(&self, grid: &Grid) -> Rules {
        match self.breaches.unwrap_or_default() {
            Breaches::AtMost(budget) => grid.rules().number("breaches", budget as f64),
            other => grid.rules().text("breaches", other),
        }
    }
}

/// The answer of [`Grid::route`].
#[derive(Clone, Debug)]
pub struct RouteAnswer {
    route: Route,
    length: f64,
    source: Region,
    target: Region,
    rules: Rules,
    warnings: Warnings,
}

impl RouteAnswer {
    /// The route.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// The route's length: in map units or metres where the map is georeferenced, else in cells.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The cells where it could start.
    pub fn source(&self) -> &Region {
        &self.source
    }

    /// The cells where it could end.
    pub fn target(&self) -> &Region {
        &self.target
    }

    /// The answer for writing, with the grid that it was asked of.
    #[cfg(feature = "files")]
    pub fn report<'a>(&'a self, grid: &'a Grid) -> crate::output::Report<'a> {
        let mut data = crate::output::RouteData::from(&self.route);
        data.length = self.length;
        let report = crate::output::Report::route(grid.map.rows, grid.map.cols, data);
        report.grid(grid).source(&self.source).target(&self.target)
    }
}

/// The answer of [`Grid::field`].
#[derive(Clone, Debug)]
pub struct FieldAnswer {
    field: Field,
    source: Region,
    rules: Rules,
    warnings: Warnings,
}

impl FieldAnswer {
    /// The least cost of reaching every cell.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// [`FieldAnswer::field`], with no copy.
    pub fn into_field(self) -> Field {
        self.field
    }

    /// The cells where routes could start.
    pub fn source(&self) -> &Region {
        &self.source
    }
}

/// One of the answers of [`Grid::routes`].
#[derive(Clone, Debug)]
pub struct QueryAnswer {
    source: Cell,
    target: Cell,
    route: Result<Route>,
    length: f64,
    rules: std::sync::Arc<Rules>,
}

impl QueryAnswer {
    /// Where the route starts.
    pub fn source(&self) -> Cell {
        self.source
    }

    /// Where the route ends.
    pub fn target(&self) -> Cell {
        self.target
    }

    /// The route, whose path may be left empty; an error if its start is blocked.
    pub fn route(&self) -> Result<&Route, &Error> {
        self.route.as_ref()
    }

    /// As [`RouteAnswer::length`].
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The rules that it used.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}

impl Grid {
    /// The cheapest route within the budget of breaches. See [`Grid`] for an example.
    pub fn route(&self, request: &RouteRequest) -> Result<RouteAnswer> {
        let options = request.options()?;
        self.check_symbols(&[&request.source, &request.target])?;
        let mut scope = self.scope(&request.control);
        let may_breach = request.breaches.unwrap_or_default() != Breaches::AtMost(0);
        let source = End::Source.resolve(&mut scope, &request.source, &|cell| self.is_closed(cell, false))?;
        let target = End::Target.resolve(&mut scope, &request.target, &|cell| self.is_closed(cell, may_breach))?;
        let route = self.terrain().route(&source, &target, &options)?;
        if self.format() == Some(Format::Screeps)
            && let Some(symbols) = &self.map.symbols
            && let Some(rock) =
                route.breached().iter().find(|&&cell| symbols.codes.get(cell).is_some_and(|code| code % 2.0 == 1.0))
        {
            let fault =
                format!("the route breaches natural rock, first at {rock}, which the game does not allow; add ");
            scope.warnings.push(message![fault, Flag::Solid.with("value=1,3")]);
        }
        let (length, rules) = (self.length(&route), request.rules(self));
        Ok(RouteAnswer { route, length, source, target, rules, warnings: scope.warnings })
    }

    /// The least cost of reaching every cell within the budget of breaches. The request's target is not used.
    ///
    /// ```
    /// use gridcleave_io::{Grid, Map, ReadOptions, RouteRequest, Settings};
    ///
    /// let grid = Grid::new(&Map::from_bytes(b"S5#", &ReadOptions::default())?, &Settings::default())?;
    /// assert_eq!(grid.field(&RouteRequest::default())?.field().costs(), [0.0, 5.0, f64::INFINITY]);
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    pub fn field(&self, request: &RouteRequest) -> Result<FieldAnswer> {
        if request.breaches == Some(Breaches::Fewest) {
            let cure = message!["use a number, or ", Flag::Breaches.with("any")];
            return Err(Error::conflict(Flag::Field, Flag::Breaches.with("fewest"), cure));
        }
        self.check_symbols(&[&request.source, &request.target])?;
        let mut scope = self.scope(&request.control);
        let source = End::Source.resolve(&mut scope, &request.source, &|cell| self.is_closed(cell, false))?;
        let field = self.terrain().field(&source, &request.options()?.tradeoff(false))?;
        Ok(FieldAnswer { field, source, rules: request.rules(self), warnings: scope.warnings })
    }

    /// A route for each pair of a start and an end, in order, on all cores. The request's regions are not used.
    ///
    /// ```
    /// use gridcleave_io::{Grid, Map, ReadOptions, RouteRequest, Settings};
    ///
    /// let grid = Grid::new(&Map::from_bytes(b"..#", &ReadOptions::default())?, &Settings::default())?;
    /// let queries = grid.parse_queries(b"0,0,0,1\n0,2,0,0\n")?;
    /// let answers = grid.routes(queries.pairs(), &RouteRequest::default())?;
    /// assert_eq!(answers[0].length(), 1.0);
    /// assert!(answers[1].route().is_err());
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    pub fn routes(&self, pairs: &[(Cell, Cell)], request: &RouteRequest) -> Result<Vec<QueryAnswer>> {
        self.check_symbols(&[])?;
        let routes = self.terrain().routes(pairs, &request.options()?.omit_path(self.other_spacing.is_none()))?;
        let rules = std::sync::Arc::new(request.rules(self));
        let answer = |(&(source, target), route): (&(Cell, Cell), gridcleave::Result<Route>)| QueryAnswer {
            source,
            target,
            length: route.as_ref().map_or(0.0, |route| self.length(route)),
            route: route.map_err(|_| Error::new(format!("the start, cell {source}, is blocked"))),
            rules: rules.clone(),
        };
        Ok(pairs.iter().zip(routes).map(answer).collect())
    }

    fn length(&self, route: &Route) -> f64 {
        self.other_spacing.as_ref().map_or(route.length(), |spacing| spacing.length(route.path()))
    }

    /// Whether the cell is on the map, and no route can stand on it.
    fn is_closed(&self, cell: Cell, may_breach: bool) -> bool {
        let terrain = self.terrain();
        let breached = may_breach && terrain.kind(cell) == Kind::Wall;
        terrain.infinite().contains(cell) || (Scope::is_blocked(terrain, cell) && !breached)
    }
}

fn route_fields(json: &mut Json<'_>, route: &Route, length: f64, path: Option<&[Cell]>) {
    json.field("status", Name(route.status())).field("cost", route.cost());
    if route.cost().is_some() {
        json.field("steps", route.steps()).field("length", length);
        json.optional("path", path).field("breached", route.breached());
    } else {
        json.field("breaches_needed", route.breaches_needed());
    }
    json.optional("tradeoff", route.tradeoff().map(|rows| List(rows.iter().copied().map(Row))));
}

impl Fields for Tradeoff {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("breaches", self.breaches).field("cost", self.cost);
    }
}

impl Fields for RouteAnswer {
    fn fields(&self, json: &mut Json<'_>) {
        route_fields(json, &self.route, self.length, Some(self.route.path()));
        json.field("rules", Object(&self.rules));
    }
}

impl Fields for FieldAnswer {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("status", "field").field("reached", self.field.reached()).field("rules", Object(&self.rules));
    }
}

impl Fields for QueryAnswer {
    fn fields(&self, json: &mut Json<'_>) {
        match &self.route {
            Ok(route) => route_fields(json, route, self.length, None),
            Err(error) => _ = json.field("status", "error").field("cost", None::<f64>).field("error", Name(error)),
        }
        json.field("from", self.source).field("to", self.target).field("rules", Object(&*self.rules));
    }
}

answer_methods!(RouteAnswer, FieldAnswer);
json_methods!(QueryAnswer);
