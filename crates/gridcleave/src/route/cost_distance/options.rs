//! What may be asked of a cost distance.

use crate::{Argument, Breaches, Control, Error, Raster, Region, Result};

/// Where a cost distance is measured from. Make one from a reference to a region, to sites or to a raster.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Origin<'a> {
    /// A region. For the allocation, its 8-connected patches are the sites, in the order of their first cells.
    Region(&'a Region),
    /// Sites. A cell that is in several belongs to the first.
    Sites(&'a [Region]),
    /// The cost that has been paid on reaching each cell, 0 or more; `inf` or nodata where no way starts. Starts on
    /// blocked cells are ignored, and there may be none at all. The sums are, bit for bit, those of one search that had
    /// reached these cells at these costs, so a map can be searched tile by tile. The sites are as for the region of all
    /// cells with a finite cost.
    Costs(&'a Raster<'a>),
}

impl<'a> From<&'a Region> for Origin<'a> {
    fn from(region: &'a Region) -> Self {
        Self::Region(region)
    }
}

impl<'a> From<&'a [Region]> for Origin<'a> {
    fn from(sites: &'a [Region]) -> Self {
        Self::Sites(sites)
    }
}

impl<'a> From<&'a Raster<'a>> for Origin<'a> {
    fn from(costs: &'a Raster<'a>) -> Self {
        Self::Costs(costs)
    }
}

/// The options of a cost distance. By default it breaches nothing, and gives only the costs.
#[derive(Clone, Debug)]
#[must_use]
pub struct CostDistanceOptions {
    pub(in crate::route) breaches: Breaches,
    pub(super) span: usize,
    pub(in crate::route) to_source: bool,
    pub(in crate::route) max_cost: Option<f64>,
    pub(super) allocation: bool,
    pub(super) directions: bool,
    pub(super) paths: bool,
    pub(super) control: Control,
}

impl Default for CostDistanceOptions {
    fn default() -> Self {
        Self {
            breaches: Breaches::default(),
            span: 1,
            to_source: false,
            max_cost: None,
            allocation: false,
            directions: false,
            paths: false,
            control: Control::default(),
        }
    }
}

impl CostDistanceOptions {
    pub(super) fn check(&self) -> Result<()> {
        if self.breaches == Breaches::Fewest {
            return Err(Error::invalid(Argument::Breaches, "fewest does not go with a field; give a number or any"));
        }
        if self.directions && matches!(self.breaches, Breaches::AtMost(1..)) {
            let message = "directions do not go with a budget of breaches, under which the way on from a cell depends \
                           on the way so far; allow 0 or any";
            return Err(Error::conflict(Argument::Directions, Argument::Breaches, message));
        }
        if let Some(cost) = self.max_cost.filter(|cost| cost.is_nan() || *cost < 0.0) {
            return Err(Error::invalid(Argument::MaxCost, format!("the greatest cost must be 0 or more, not {cost}")));
        }
        Ok(())
    }

    /// Sets how many walls each way may enter. It cannot be [`Breaches::Fewest`].
    pub fn breaches(self, breaches: Breaches) -> Self {
        Self { breaches, ..self }
    }

    /// Lets one breach cover up to this many walls in a row, as a bridge does. The default is 1. A greater span does not
    /// go with [hardness](crate::TerrainBuilder::hardness).
    pub fn span(self, span: usize) -> Self {
        Self { span, ..self }
    }

    /// Measures the way from each cell to the source, as a flow field needs. A way that begins on a wall counts that
    /// wall too, and the source is as a route's target: a way may end on a wall of it.
    pub fn to_source(self, to_source: bool) -> Self {
        Self { to_source, ..self }
    }

    /// Leaves more expensive cells unreached, and does not search them.
    pub fn max_cost(self, max_cost: f64) -> Self {
        Self { max_cost: Some(max_cost), ..self }
    }

    /// Also finds [which site serves each cell](crate::CostDistance::allocation).
    pub fn allocation(self, allocation: bool) -> Self {
        Self { allocation, ..self }
    }

    /// Also finds [the directions](crate::CostDistance::directions). Goes only with a budget of 0, or any.
    pub fn directions(self, directions: bool) -> Self {
        Self { directions, ..self }
    }

    /// Keeps what [`CostDistance::path`](crate::CostDistance::path) needs, under any budget.
    pub fn paths(self, paths: bool) -> Self {
        Self { paths, ..self }
    }

    /// Sets the limits on memory and threads, and the progress callback.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }
}
