//! The calls that find routes.

use super::cache::Cache;
use super::components::components;
use super::engine::Engine;
use super::query::{Goal, Query, Sources};
use super::{Breaches, Route, RouteOptions, answer, any_angle, batch, closest, flood};
use crate::grid::check_cell;
use crate::{Argument, Cell, Control, ErrorKind, IS_FULL, Region, Result, Terrain};

impl Terrain {
    /// The cheapest route from an open cell of `source` to any cell of `target`, within the breach budget. Every wall
    /// entered, the last cell too, is one breach, unless a span or hardness says otherwise.
    /// Where step costs are whole numbers, it is the route with the fewest
    /// breaches among the cheapest. It visits no cell twice, and takes no needless step over cells of cost 0.
    ///
    /// The first route on a terrain takes a pass over the map. After that, the time follows the cells explored, times
    /// the budget at worst. "No route" is an answer; a source with no open cell of finite cost is an error.
    ///
    /// ```
    /// use gridcleave::{Breaches, Cell, Mask, RouteOptions, Terrain};
    ///
    /// let walls = Mask::from_slice(3, 3, &[0, 1, 0,
    ///                                      0, 1, 0,
    ///                                      0, 0, 0])?;
    /// let terrain = Terrain::builder(3, 3).walls(&walls).build()?;
    /// let (source, target) = ((0, 0).into(), (0, 2).into());
    /// assert_eq!(terrain.route(&source, &target, &RouteOptions::default())?.cost(), Some(6.0));
    ///
    /// let route = terrain.route(&source, &target, &RouteOptions::default().breaches(Breaches::AtMost(1)))?;
    /// assert_eq!((route.cost(), route.breached()), (Some(2.0), &[Cell::new(0, 1)][..]));
    /// # Ok::<(), gridcleave::Error>(())
    /// ```
    #[doc(alias("shortest path", "least-cost path", "pathfinding", "dijkstra", "astar"))]
    pub fn route(&self, source: &Region, target: &Region, options: &RouteOptions) -> Result<Route> {
        let query = self.route_query(options)?;
        source.check_not_empty(self.layout.shape(), Argument::Source)?;
        target.check_not_empty(self.layout.shape(), Argument::Target)?;
        between(&query, source, target, options, &Engine::choose)
    }

    /// Answers each `(source, target)` pair as [`Terrain::route`] would, in order, on all cores.
    ///
    /// A pair whose start is blocked gets an error of its own. Any other error, such as a cell off the map, fails
    /// the whole call.
    ///
    /// ```
    /// use gridcleave::{Cell, RouteOptions, Terrain};
    ///
    /// let terrain = Terrain::builder(3, 3).build()?;
    /// let pairs = [(Cell::new(0, 0), Cell::new(2, 2)), (Cell::new(1, 1), Cell::new(1, 2))];
    /// let routes = terrain.routes(&pairs, &RouteOptions::default())?;
    /// assert_eq!(routes[1].as_ref().unwrap().cost(), Some(1.0));
    /// # Ok::<(), gridcleave::Error>(())
    /// ```
    pub fn routes(&self, pairs: &[(Cell, Cell)], options: &RouteOptions) -> Result<Vec<Result<Route>>> {
        let query = self.route_query(options)?;
        for &(source, target) in pairs {
            check_cell(source, self.layout.shape()).map_err(|error| error.about(Argument::Source))?;
            check_cell(target, self.layout.shape()).map_err(|error| error.about(Argument::Target))?;
        }
        batch::each(&query, pairs.len(), 16 * self.layout.len() as u64, |place, query| {
            let (source, target) = pairs[place];
            match between(&query, &source.into(), &target.into(), options, &Engine::choose) {
                Err(error) if error.kind() != ErrorKind::BlockedStart => Err(error),
                answer => {
                    let bytes = answer.as_ref().map_or(0, Route::bytes);
                    Ok((answer, bytes))
                }
            }
        })
    }

    /// Whether there is a route from `source` to `target` with no breach. A source that is all blocked has none.
    ///
    /// The first call labels the map's connected components, in one pass and 4 bytes a cell. After that, the time
    /// follows the cells of the two regions alone.
    ///
    /// ```
    /// use gridcleave::{Mask, Terrain};
    ///
    /// let walls = Mask::from_slice(1, 4, &[0, 0, 1, 0])?;
    /// let terrain = Terrain::builder(1, 4).walls(&walls).build()?;
    /// assert!(terrain.connects(&(0, 0).into(), &(0, 1).into())?);
    /// assert!(!terrain.connects(&(0, 0).into(), &(0, 3).into())?);
    /// # Ok::<(), gridcleave::Error>(())
    /// ```
    #[doc(alias("reachable", "connected components"))]
    pub fn connects(&self, source: &Region, target: &Region) -> Result<bool> {
        source.check_not_empty(self.layout.shape(), Argument::Source)?;
        target.check_not_empty(self.layout.shape(), Argument::Target)?;
        if self.exits.is_some() {
            let control = Control::default();
            let query = Query::new(self, Breaches::AtMost(0), 1, &control)?;
            let query = Query { sources: Sources::region(source), goal: Goal::Any(target), ..query };
            return Ok(flood::fewest_breaches(&query)?.is_some());
        }
        let components = Cache::of(self).components.get_or_init(|| components(self));
        let of = |cell: Cell| self.is_passable(cell).then(|| components[self.layout.index(cell)]);
        let mut starts = std::collections::BTreeSet::new();
        starts.extend(source.cells().filter_map(of));
        Ok(target.cells().filter_map(of).any(|component| starts.contains(&component)))
    }

    pub(super) fn route_query<'a>(&'a self, options: &'a RouteOptions) -> Result<Query<'a>> {
        options.check()?;
        Query::new(self, options.breaches, options.span, &options.control)
    }
}

/// The answer for two regions that fit the map, from the engines that `choose` picks.
pub(super) fn between(
    query: &Query<'_>,
    source: &Region,
    target: &Region,
    options: &RouteOptions,
    choose: &dyn Fn(&Query<'_>) -> Engine,
) -> Result<Route> {
    query.check_source(source)?;
    let query = &Query { sources: Sources::region(source), goal: Goal::Any(target), ..*query };
    let mut route = best(query, options.tradeoff, choose)?;
    if IS_FULL && route.cost.is_none() && options.closest {
        let targets = target.to_mask(query.terrain.rows(), query.terrain.cols())?;
        let nearest = closest::nearest(query.terrain.lattice, &flood::reachable(query)?, &targets).into();
        let query = &Query { goal: Goal::Any(&nearest), ..*query };
        route = Route { is_partial: true, ..best(query, options.tradeoff, choose)? };
        route.cost.ok_or_else(|| answer::too_large(query.terrain))?;
    } else if IS_FULL && route.cost.is_none() && !options.omit_breaches_needed {
        route.breaches_needed = explain(query)?;
    }
    if options.omit_path {
        route.path = Vec::new();
    }
    Ok(route)
}

fn best(query: &Query<'_>, tradeoff: bool, choose: &dyn Fn(&Query<'_>) -> Engine) -> Result<Route> {
    if crate::IS_FULL && query.terrain.any_angle {
        return any_angle::route(query, tradeoff);
    }
    let mut query = *query;
    // Under a span, the lowest count is not the only one that comes to the fewest breaches.
    if IS_FULL && query.breaches == Breaches::Fewest && query.tally.span > 1 {
        query.breaches = Breaches::AtMost(flood::breaches_needed(&query)?.unwrap_or(0));
    }
    // A trade-off weighs every budget.
    if query.breaches == Breaches::Any && tradeoff {
        query.breaches = Breaches::AtMost(usize::MAX);
    }
    choose(&query).route(&query, tradeoff)
}

/// The smallest budget that would give a route, where the query's gave none.
fn explain(query: &Query<'_>) -> Result<Option<usize>> {
    let budget = if let Breaches::AtMost(budget) = query.breaches { budget } else { usize::MAX };
    let could_help = query.terrain.can_breach && budget < usize::MAX;
    // Only steep walks and huge lengths make sums so large that a search drops them.
    let could_overflow = query.terrain.walk().is_some() || query.terrain.lengths().any(|length| length > 1e18);
    match if could_help || could_overflow { flood::breaches_needed(query)? } else { None } {
        Some(needed) if needed <= budget => Err(answer::too_large(query.terrain)),
        needed => Ok(needed),
    }
}
