//! Routes, fields and batches of queries.

mod answer;
mod queries;
mod request;

use gridcleave::{Breaches, Cell, Kind, Region, Route};

pub use answer::{FieldAnswer, QueryAnswer, RouteAnswer};
pub use queries::Queries;
pub use request::RouteRequest;

use super::End;
use crate::formats::Format;
use crate::map::{Grid, Rules, Scope, Sites};
use crate::support::text::quoted;
use crate::support::{Error, Flag, Result, Warnings, message};

impl Grid {
    /// The shortest or least-cost path within the budget of breaches. See [`Grid`] for an example.
    #[doc(alias = "shortest path", alias = "least-cost path", alias = "pathfinding")]
    pub fn route(&self, request: &RouteRequest) -> Result<RouteAnswer> {
        let options = request.options(self)?;
        self.check_symbols(&[&request.source, &request.target])?;
        self.check_measured()?;
        let mut scope = self.scope(&request.control);
        let may_breach = request.breaches.unwrap_or_default() != Breaches::AtMost(0);
        let source = End::Source.resolve(&mut scope, &request.source, &|cell| self.is_closed(cell, false))?;
        let target = End::Target.resolve(&mut scope, &request.target, &|cell| self.is_closed(cell, may_breach))?;
        let route = self.terrain().route(&source, &target, &options)?;
        self.warn_of_rock(&route, &mut scope.warnings);
        let (length, rules) = (self.length(&route), request.rules(self));
        Ok(RouteAnswer {
            route,
            shown: request.shown(self, true),
            length,
            source,
            target,
            rules,
            warnings: scope.warnings,
        })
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
        self.check_measured()?;
        let mut scope = self.scope(&request.control);
        let source = End::Source.resolve(&mut scope, &request.source, &|cell| self.is_closed(cell, false))?;
        let field = self.terrain().field(&source, &request.options(self)?.tradeoff(false).closest(false))?;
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
        self.check_measured()?;
        let routes = self
            .terrain()
            .routes(pairs, &request.options(self)?.omit_path(!request.paths && self.other_spacing.is_none()))?;
        let rules = std::sync::Arc::new(request.rules(self));
        let answer = |(&(source, target), route): (&(Cell, Cell), gridcleave::Result<Route>)| QueryAnswer {
            source,
            target,
            length: route.as_ref().map_or(0.0, |route| self.length(route)),
            route: route.map_err(|_| Error::new(format!("the start, cell {source}, is blocked"))),
            shown: request.shown(self, request.paths),
            rules: rules.clone(),
        };
        Ok(pairs.iter().zip(routes).map(answer).collect())
    }

    /// Whether a route with no breach joins the request's source to its target. It is far quicker than finding one.
    ///
    /// ```
    /// use gridcleave_io::{Grid, Map, ReadOptions, RouteRequest, Settings};
    ///
    /// let grid = Grid::new(&Map::from_bytes(b"S.#T", &ReadOptions::default())?, &Settings::default())?;
    /// assert!(!grid.connects(&RouteRequest::default())?);
    /// assert!(grid.connects(&RouteRequest::default().target("0,1"))?);
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    pub fn connects(&self, request: &RouteRequest) -> Result<bool> {
        self.check_symbols(&[&request.source, &request.target])?;
        self.check_measured()?;
        let mut scope = self.scope(&request.control);
        let source = End::Source.resolve(&mut scope, &request.source, &|_| false)?;
        Ok(self.terrain().connects(&source, &End::Target.resolve(&mut scope, &request.target, &|_| false)?)?)
    }

    fn warn_of_rock(&self, route: &Route, warnings: &mut Warnings) {
        if self.format() == Some(Format::Screeps)
            && let Some(symbols) = &self.map.symbols
            && let Some(rock) =
                route.breached().iter().find(|&&cell| symbols.codes.get(cell).is_some_and(|code| code % 2.0 == 1.0))
        {
            let fault =
                format!("the route breaches natural rock, first at {rock}, which the game does not allow; add ");
            warnings.push(message![fault, Flag::Solid.with("value=1,3")]);
        }
    }

    /// The grid's rules, and those of a budget of breaches.
    pub(super) fn rules_with_budget(&self, breaches: Option<Breaches>, span: Option<usize>) -> Rules {
        let rules = match breaches.unwrap_or_default() {
            Breaches::AtMost(budget) => self.rules().number("breaches", budget as f64),
            other => self.rules().text("breaches", other),
        };
        rules.number("span", span.map(|cells| cells as f64))
    }

    /// The sites, each of which must have a cell for a mover to stand on.
    pub(super) fn open_sites(&self, scope: &mut Scope<'_>, sites: &Sites) -> Result<Vec<(String, Region)>> {
        let sites = scope.sites(sites)?;
        match sites.iter().find(|(_, cells)| !cells.cells().any(|cell| self.terrain().is_passable(cell))) {
            Some((name, _)) => {
                let fault = format!("every cell of the site {} is blocked; move it, or make it larger", quoted(name));
                Err(Error::new(fault).within(Flag::Sites))
            }
            None => Ok(sites),
        }
    }

    /// A route's length: in map units or metres where the map is georeferenced, else in cells.
    pub(super) fn length(&self, route: &Route) -> f64 {
        self.other_spacing.as_ref().map_or(route.length(), |spacing| spacing.length(route.path()))
    }

    /// Whether the cell is on the map, and no route can stand on it.
    pub(super) fn is_closed(&self, cell: Cell, may_breach: bool) -> bool {
        let terrain = self.terrain();
        let breached = may_breach && terrain.kind(cell) == Kind::Wall;
        terrain.infinite().contains(cell) || (Scope::is_blocked(terrain, cell) && !breached)
    }
}
