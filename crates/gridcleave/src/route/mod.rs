//! The cheapest way across, breaking at most *k* walls.

mod answer;
mod batch;
mod cache;
mod engine;
mod jump;
mod labels;
mod metric;
mod needed;
mod options;
mod scratch;
mod straighten;
mod surface;
#[cfg(test)]
mod tests;
mod tiles;
mod tolls;

pub use answer::{Field, Route, RouteStatus, Tradeoff};
pub(crate) use cache::Cache;
use engine::Engine;
pub use options::{Breaches, RouteOptions};

use crate::{Argument, Cell, Control, Error, ErrorKind, Kind, Region, Result, Terrain};

type Path = Vec<Cell>;

/// A question as the engines take it: every source is open, and every target can be entered.
struct Query<'a> {
    terrain: &'a Terrain,
    sources: &'a [Cell],
    targets: &'a [Cell],
    control: &'a Control,
}

impl Terrain {
    /// The cheapest route from an open cell of `source` to any cell of `target`, within the breach budget. Every wall
    /// entered, the last cell too, is one breach. Where step costs are whole numbers, it is the route with the fewest
    /// breaches among the cheapest.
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
    pub fn route(&self, source: &Region, target: &Region, options: &RouteOptions) -> Result<Route> {
        options.check()?;
        source.check_not_empty(self.layout.shape(), Argument::Source)?;
        target.check_not_empty(self.layout.shape(), Argument::Target)?;
        self.route_between(&Vec::from_iter(source.cells()), &Vec::from_iter(target.cells()), options)
    }

    /// The least cost of reaching every cell from `source`, within the breach budget, which cannot be
    /// [`Breaches::Fewest`]. The time is about linear in the cells, times the budget at worst.
    ///
    /// ```
    /// use gridcleave::{Raster, RouteOptions, Terrain};
    ///
    /// let costs = Raster::new(1, 4, vec![1.0, 5.0, f64::INFINITY, 1.0])?;
    /// let field = Terrain::builder(1, 4).costs(&costs).build()?.field(&(0, 0).into(), &RouteOptions::default())?;
    /// assert_eq!(field.costs(), [0.0, 5.0, f64::INFINITY, f64::INFINITY]);
    /// # Ok::<(), gridcleave::Error>(())
    /// ```
    pub fn field(&self, source: &Region, options: &RouteOptions) -> Result<Field> {
        if options.breaches == Breaches::Fewest {
            return Err(Error::invalid(Argument::Breaches, "fewest does not go with a field; give a number or any"));
        }
        source.check_not_empty(self.layout.shape(), Argument::Source)?;
        let sources = self.starts(&Vec::from_iter(source.cells()))?;
        let query = Query { terrain: self, sources: &sources, targets: &[], control: &options.control };
        engine::field(&query, options.breaches).map(|costs| Field { costs })
    }

    fn route_between(&self, sources: &[Cell], targets: &[Cell], options: &RouteOptions) -> Result<Route> {
        let sources = self.starts(sources)?;
        let targets: Vec<Cell> =
            targets.iter().copied().filter(|&cell| self.cost(cell).is_some_and(f64::is_finite)).collect();
        let query = Query { terrain: self, sources: &sources, targets: &targets, control: &options.control };
        answer(&query, Engine::choose(&query, options.breaches), options)
    }

    /// Whether a route may stand on this cell of the map without a breach.
    fn is_free(&self, cell: Cell) -> bool {
        let position = cell.row * self.cols() + cell.col;
        !(self.walls().get(position) | self.solid().get(position) | self.infinite.get(position))
    }

    fn starts(&self, sources: &[Cell]) -> Result<Vec<Cell>> {
        let starts: Vec<Cell> = sources.iter().copied().filter(|&cell| self.is_free(cell)).collect();
        if !starts.is_empty() {
            return Ok(starts);
        }
        let fault = match self.kind(sources[0]) {
            Kind::Wall => "is a wall",
            Kind::Solid => "is solid or nodata",
            Kind::Open => "costs inf",
        };
        let others = if sources.len() > 1 { ", and no other cell of the region will do" } else { "" };
        let message = format!("a route starts on an open cell of finite cost, but cell {} {fault}{others}", sources[0]);
        Err(Error::new(ErrorKind::BlockedStart, message).at(sources[0]).about(Argument::Source))
    }
}

fn answer(query: &Query<'_>, engine: Engine, options: &RouteOptions) -> Result<Route> {
    let terrain = query.terrain;
    let breached = |path: &[Cell]| Vec::from_iter(path.iter().copied().filter(|&cell| terrain.walls().contains(cell)));
    let is_exact = terrain.has_exact_sums();
    let rounding = |cost: f64| if is_exact && cost < 2f64.powi(53) { 0.0 } else { 1e-10 };
    let (mut path, mut tradeoff) = (Path::new(), Vec::<Tradeoff>::new());
    for mut found in engine.paths(query, options)?.into_iter().rev() {
        straighten::straighten(terrain, &mut found);
        let cost = terrain.path_cost(&found);
        if !cost.is_finite() {
            let message = "the route's cost is too large to add up; scale the costs down";
            return Err(Error::new(ErrorKind::TooLarge, message).about(Argument::Costs));
        }
        if tradeoff.last().is_none_or(|last| cost < last.cost * (1.0 - rounding(last.cost))) {
            tradeoff.push(Tradeoff { breaches: breached(&found).len(), cost });
            path = found;
        }
    }
    let might_help = path.is_empty() && !query.targets.is_empty() && matches!(options.breaches, Breaches::AtMost(_));
    Ok(Route {
        cost: tradeoff.last().map(|best| best.cost),
        steps: path.len().saturating_sub(1),
        length: terrain.spacing.length(&path),
        breached: breached(&path),
        path: if options.omit_path { Path::new() } else { path },
        tradeoff: options.tradeoff.then_some(tradeoff),
        breaches_needed: if might_help { needed::breaches_needed(query)? } else { None },
    })
}
