//! Searches by [sweeps](crate::sweep), where no budget binds. Their costs are those of `dial`, to the last bit.

mod directions;
mod lengths;
mod rule;
mod triangle;
mod walks;
mod ways;

pub(super) use directions::directions;
pub(super) use rule::Steps;
pub(super) use ways::Ways;

use super::query::{Goal, Query};
use crate::sweep::{Plan, Surface};
use crate::{Cell, Result};

/// On a narrower map, most of each vector would lie off it.
const LEAST_SIDE: usize = 12;

pub(super) fn apply(query: &Query<'_>) -> bool {
    crate::IS_FULL && !query.has_budget() && query.terrain.exits.is_none()
}

/// Whether sweeps are likely to beat `dial`, which needs no pass over the map before a short search.
pub(super) fn pay(query: &Query<'_>) -> bool {
    let (rows, cols) = query.terrain.layout.shape();
    let is_far = || {
        let Some([low, high]) = corners(query.starts().map(|(cell, _)| cell)) else { return false };
        let beyond = |at: usize, low: usize, high: usize| low.saturating_sub(at) + at.saturating_sub(high);
        let gap = |cell: Cell| beyond(cell.row, low.row, high.row).max(beyond(cell.col, low.col, high.col));
        let is_far = |cell: Cell| gap(cell) >= (rows * cols / 512).isqrt().max(32);
        if let Goal::All(_) = query.goal { query.targets().any(is_far) } else { query.targets().all(is_far) }
    };
    let has_few_targets = || query.targets().nth(rows * cols / 64).is_none();
    rows.min(cols) >= LEAST_SIDE && (matches!(query.goal, Goal::Everywhere) || (is_far() && has_few_targets()))
}

/// The top left and the bottom right of the rectangle round some cells.
fn corners(cells: impl Iterator<Item = Cell>) -> Option<[Cell; 2]> {
    cells.map(|cell| [cell; 2]).reduce(|[low, high], [Cell { row, col }, _]| {
        [Cell::new(low.row.min(row), low.col.min(col)), Cell::new(high.row.max(row), high.col.max(col))]
    })
}

/// To search as far as the query's greatest cost, with its share of the threads.
pub(super) fn plan<'a>(query: &Query<'a>) -> Plan<'a> {
    Plan { threads: query.meter.threads(), limit: query.max_cost, ..Plan::new(query.meter.control) }
}

/// What a search found. It holds 8 bytes a cell.
pub(super) struct Swept {
    surface: Surface<f64>,
    /// The cells that cost no more than this have their least cost.
    limit: f64,
}

/// Searches from the query's starts until its goal is met. If it allows any breach, it allows all. `None` if the plan
/// lets the search give up, and it did.
pub(super) fn search(query: &Query<'_>, plan: Plan<'_>) -> Result<Option<Swept>> {
    let swept = settle(query, &Steps::<false>::new(query), query.starts(), plan)?;
    debug_assert!(swept.as_ref().is_none_or(|swept| ways::are_least(query, swept, false)));
    Ok(swept)
}

/// Likewise for a mover that may go in any direction. No other engine could take over from this.
pub(super) fn at_any_angle(query: &Query<'_>, plan: Plan<'_>) -> Result<Swept> {
    let swept = settle(query, &Steps::<true>::new(query), query.starts(), Plan { may_give_up: false, ..plan })?;
    Ok(swept.inspect(|swept| debug_assert!(ways::are_least(query, swept, true))).expect("it may not give up"))
}

/// As [`search`], with these steps and from these cells at these costs.
pub(super) fn settle<const ANY_ANGLE: bool>(
    query: &Query<'_>,
    steps: &Steps<'_, ANY_ANGLE>,
    starts: impl Iterator<Item = (Cell, f64)>,
    plan: Plan<'_>,
) -> Result<Option<Swept>> {
    let targets = Vec::from_iter(query.targets());
    let plan = &Plan { targets: &targets, needs_all: matches!(query.goal, Goal::All(_)), ..plan };
    let mut surface = Surface::new(query.terrain.lattice, plan)?;
    starts.for_each(|(cell, cost)| surface.lower(cell, cost));
    Ok(surface.settle(steps, plan)?.map(|limit| Swept { surface, limit }))
}

impl Swept {
    /// A cell's least cost; `inf` if the search ended short of it.
    pub(super) fn cost(&self, cell: Cell) -> f64 {
        Some(self.surface.get(cell)).filter(|&cost| cost <= self.limit).unwrap_or(f64::INFINITY)
    }

    /// A consistent lower bound on a cell's least cost.
    #[inline]
    pub(super) fn floor(&self, cell: Cell) -> f64 {
        let cost = self.surface.get(cell);
        if cost < self.limit || self.limit == f64::MAX { cost } else { self.limit }
    }

    /// The [cost](Swept::cost) of every cell, row after row.
    pub(super) fn into_costs(self) -> Vec<f64> {
        let mut costs = self.surface.into_values();
        if self.limit < f64::MAX {
            costs.iter_mut().for_each(|cost| *cost = if *cost <= self.limit { *cost } else { f64::INFINITY });
        }
        costs
    }
}
