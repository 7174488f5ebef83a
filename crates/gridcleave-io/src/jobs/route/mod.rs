//! Routes, one at a time and in batches.

mod answer;
mod batches;
#[cfg(feature = "files")]
mod queries;

use gridcleave::{Breaches, Cell, Kind, Region, Route, RouteOptions};

use answer::Shown;
pub use answer::{Query, RouteAnswer, RoutesAnswer};
pub use batches::RouteStream;
#[cfg(feature = "files")]
pub use queries::Queries;

use super::{CostDistanceAnswer, CostDistanceRequest, End, Question};
use crate::map::{Area, Grid, Rules, Scope, SiteList, options};
use crate::support::text::quoted;
use crate::support::{Error, Flag, Result, message};

options! {
    /// What to ask of [`Grid::route`], [`Grid::routes`], [`Grid::field`] or [`Grid::connects`].
    pub struct RouteRequest {
        /// Where the route may start.
        source: Area = "a text map's S and K";
        /// Where the route may end.
        target: Area = "a text map's T and H";
        /// How many walls it may enter: a number, any, or fewest.
        breaches: Option<Breaches> = "0" => value("N|any|fewest");
        /// Let one breach cover up to N walls in a row, as a bridge does.
        span: Option<usize> = "1" => rare();
        /// Also list what each extra breach saves.
        tradeoff: bool;
        /// Where no route arrives, lead as near to the target as can be.
        closest: bool;
        /// Whether to find the budget that would do, where no route arrives. Without, a boxed-in start costs only its box.
        breaches_needed: Option<bool> = "true" => no_flag();
        /// The least cost of reaching every cell.
        field: bool => layer().needs_files();
        /// Give each route of a batch its path.
        paths: bool => no_flag();
        /// How far a point on a blocked cell may move to an open one: in cells, or as 30km.
        snap: Option<String> = "1" => value("DISTANCE").rare();
    }
}

impl RouteRequest {
    fn options(&self, grid: &Grid) -> Result<RouteOptions> {
        if self.tradeoff && self.breaches == Some(Breaches::Fewest) {
            let cure = message!["use ", Flag::Breaches.with("any")];
            return Err(Error::conflict(Flag::Tradeoff, Flag::Breaches.with("fewest"), cure));
        }
        Ok((RouteOptions::default().breaches(self.breaches.unwrap_or_default()))
            .span(self.span.unwrap_or(1))
            .tradeoff(self.tradeoff)
            .closest(self.closest)
            .omit_breaches_needed(self.breaches_needed == Some(false))
            .control(grid.counted(&self.control)))
    }

    fn rules(&self, grid: &Grid) -> Rules {
        grid.rules_with_budget(self.breaches, self.span).flag("closest", self.closest)
    }

    fn shown(&self, grid: &Grid, path: bool) -> Shown {
        let breaches = self.span.is_some() || grid.has_hardness;
        Shown { path, breaches, breaches_needed: self.breaches_needed != Some(false) }
    }
}

impl Grid {
    /// The shortest or least-cost path within the budget of breaches. See [`Grid`] for an example.
    #[doc(alias = "shortest path", alias = "least-cost path", alias = "pathfinding")]
    pub fn route(&self, request: &RouteRequest) -> Result<RouteAnswer> {
        let options = request.options(self)?;
        self.check_symbols(&[&request.source, &request.target])?;
        self.check_measured()?;
        let mut scope = self.scope(&request.control).snapping(&request.snap)?;
        let may_breach = request.breaches.unwrap_or_default() != Breaches::AtMost(0);
        let source = End::Source.resolve(&mut scope, &request.source, &|cell| self.is_closed(cell, false))?;
        let target = End::Target.resolve(&mut scope, &request.target, &|cell| self.is_closed(cell, may_breach))?;
        let route = self.terrain().route(&source, &target, &options)?;
        Ok(RouteAnswer {
            question: Question {
                source: Some(source),
                target: Some(target),
                ..Question::new(scope, request.rules(self))
            },
            length: self.length(&route),
            route,
            field: request.field.then(|| self.field(request)).transpose()?.map(|field| field.costs),
            shown: request.shown(self, true),
            error: None,
        })
    }

    /// The [cost distance](Grid::cost_distance) from a route's source, within its budget.
    ///
    /// ```
    /// use gridcleave_io::{Grid, Map, ReadOptions, RouteRequest, Settings};
    ///
    /// let grid = Grid::new(&Map::from_bytes(b"S5#", &ReadOptions::default())?, &Settings::default())?;
    /// assert_eq!(grid.field(&RouteRequest::default())?.costs, [0.0, 5.0, f64::INFINITY]);
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    pub fn field(&self, request: &RouteRequest) -> Result<CostDistanceAnswer> {
        if request.breaches == Some(Breaches::Fewest) {
            let cure = message!["use a number, or ", Flag::Breaches.with("any")];
            return Err(Error::conflict(Flag::Field, Flag::Breaches.with("fewest"), cure));
        }
        let distance = CostDistanceRequest::default().source(request.source.clone()).control(request.control.clone());
        self.cost_distance(&distance.breaches(request.breaches).span(request.span).snap(request.snap.clone()))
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
        let (mut scope, is_closed) =
            (self.scope(&request.control).snapping(&request.snap)?, |cell| self.is_closed(cell, false));
        let source = End::Source.resolve(&mut scope, &request.source, &is_closed)?;
        Ok(self.terrain().connects(&source, &End::Target.resolve(&mut scope, &request.target, &is_closed)?)?)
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
    pub(super) fn open_sites(&self, scope: &mut Scope<'_>, list: SiteList<'_>) -> Result<Vec<(String, Region)>> {
        let sites = scope.open_sites(list, &|cell| !self.terrain().is_passable(cell))?;
        match sites.iter().find(|(_, cells)| !cells.cells().any(|cell| self.terrain().is_passable(cell))) {
            Some((name, _)) => {
                let fault =
                    format!("every cell of the {} {} is blocked; move it, or make it larger", list.noun, quoted(name));
                Err(Error::new(fault).within(list.flag))
            }
            None => Ok(sites),
        }
    }

    /// A route's length: in map units or metres where the map is georeferenced, else in cells.
    pub(super) fn length(&self, route: &Route) -> f64 {
        self.other_spacing.as_ref().map_or(route.length(), |spacing| self.terrain().measure(route, spacing))
    }

    /// Whether the cell is on the map, and no route can stand on it.
    pub(super) fn is_closed(&self, cell: Cell, may_breach: bool) -> bool {
        let terrain = self.terrain();
        let breached = may_breach && terrain.kind(cell) == Kind::Wall;
        terrain.infinite().contains(cell) || (Scope::is_blocked(terrain, cell) && !breached)
    }
}
