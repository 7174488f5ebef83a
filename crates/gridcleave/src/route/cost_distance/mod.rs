//! The cheapest cost between a source and every cell, and what follows from that.

mod allocation;
mod answer;
mod engine;
mod options;

pub use answer::{CostDistance, Field};
pub(super) use engine::FieldEngine;
pub use options::{CostDistanceOptions, Origin};

use super::query::{Query, Sources};
use crate::grid::check_shape;
use crate::{Argument, Error, ErrorKind, Raster, Region, Result, RouteOptions, Terrain};

impl Terrain {
    /// The least cost of reaching every cell from `source`, within the breach budget, which cannot be
    /// [`Fewest`](crate::Breaches::Fewest). The time is about linear in the cells, times the budget at worst.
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
        let RouteOptions { breaches, span, control, .. } = options.clone();
        let options = CostDistanceOptions { breaches, span, control, ..CostDistanceOptions::default() };
        self.cost_distance(source, &options).map(|answer| answer.field)
    }

    /// The least cost between the source and every cell, as [`Terrain::field`] gives it, and what follows from that:
    /// which site serves each cell, and which way to go. The time is about linear in the cells reached, times the budget
    /// at worst.
    ///
    /// ```
    /// use gridcleave::{Cell, CostDistanceOptions, Raster, Region, Terrain};
    ///
    /// let costs = Raster::new(1, 4, vec![1, 2, 5, 4])?;
    /// let terrain = Terrain::builder(1, 4).costs(&costs).build()?;
    /// let wells = [Region::from((0, 0)), Region::from((0, 3))];
    /// let options = CostDistanceOptions::default().to_source(true).allocation(true).directions(true);
    /// let field = terrain.cost_distance(&wells[..], &options)?;
    /// assert_eq!(field.costs(), [0.0, 1.0, 3.0, 0.0]);
    /// assert_eq!(field.allocation(), Some(&[1, 1, 1, 2][..]));
    /// assert_eq!(field.path(Cell::new(0, 1)), Some(vec![Cell::new(0, 1), Cell::new(0, 0)]));
    /// # Ok::<(), gridcleave::Error>(())
    /// ```
    #[doc(alias("cost distance", "accumulated cost", "cost allocation", "isochrone", "flow field", "distance field"))]
    pub fn cost_distance<'a>(
        &self,
        source: impl Into<Origin<'a>>,
        options: &CostDistanceOptions,
    ) -> Result<CostDistance> {
        cost_distance(self, source.into(), options, &FieldEngine::choose)
    }
}

/// The answer from the engine that `choose` picks.
pub(super) fn cost_distance(
    terrain: &Terrain,
    origin: Origin<'_>,
    options: &CostDistanceOptions,
    choose: &dyn Fn(&Query<'_>) -> FieldEngine,
) -> Result<CostDistance> {
    options.check()?;
    let mut query = Query::new(terrain, options.breaches, options.span, &options.control)?;
    query.is_backward = options.to_source;
    query.max_cost = options.max_cost.map_or(f64::MAX, |cost| cost.min(f64::MAX) + 0.0);
    query.sources = match origin {
        Origin::Region(region) => query.check_source(region).map(|()| Sources::region(region)),
        Origin::Sites(sites) => query.check_sites(sites).map(|()| Sources::Regions(sites)),
        Origin::Costs(costs) => check_starting_costs(terrain, costs).map(|()| Sources::Raster(costs)),
    }?;
    let keeps_ways = options.directions || options.paths;
    let mut answer = choose(&query).search(&query, keeps_ways || options.allocation, options.allocation)?;
    if options.allocation {
        answer.allocation = Some(allocation::allocate(&query, origin, &answer)?);
    }
    if !keeps_ways {
        (answer.directions, answer.ways) = (None, None);
    }
    Ok(answer)
}

fn check_starting_costs(terrain: &Terrain, costs: &Raster<'_>) -> Result<()> {
    let shape = terrain.layout.shape();
    check_shape("the starting costs", costs.shape(), shape).map_err(|error| error.about(Argument::Source))?;
    let Some(cell) = costs.select(|cost| cost < 0.0).cells().next() else { return Ok(()) };
    let message = format!("cell {cell} has the negative starting cost {}", costs.get(cell).unwrap_or_default());
    Err(Error::new(ErrorKind::NegativeCost, message).at(cell).about(Argument::Source))
}
