//! The engine for whole fields under a budget, and for long trade-offs: a layer of sweeps for each breach.
//!
//! Layer *c* has the least costs of the ways that [count](super::tally) at most *c*. It follows from the layer before:
//! every wall is entered by one more step, and once a breach is complete the open cells are swept
//! again from the walls that fell. So a layer takes no longer than a field with no breach, and mostly much less. The
//! costs are the least rounded sums, as those of `labels` are.

mod walls;

use super::answer::{Route, Tradeoff, saves};
use super::query::Query;
use super::sweeps::{self, Steps};
use super::{Breaches, labels};
use crate::sweep::{Plan, Surface};
use crate::{Mask, Result};

/// Above this count, it pays to see first whether the cheapest ways of all stay within the budget.
const GENEROUS: u64 = 64;

fn bytes(query: &Query<'_>) -> u64 {
    let layout = query.terrain.layout;
    10 * layout.len() as u64 + 8 * walls::NUMBERS_PER_COLUMN * (layout.stride * query.meter.threads()) as u64
}

pub(super) fn applies(query: &Query<'_>) -> bool {
    let is_swept = sweeps::apply(&Query { breaches: Breaches::AtMost(0), ..*query });
    let has_room = || query.meter.reserve(bytes(query)).is_ok();
    is_swept && query.has_budget() && query.terrain.hardness.is_none() && has_room()
}

struct Layers<'a> {
    query: &'a Query<'a>,
    plan: Plan<'a>,
    open_steps: Steps<'a, false>,
    surface: Surface<f64>,
    breachable: Mask,
    count: u64,
}

impl<'a> Layers<'a> {
    /// The layer of no breach. `None` if sweeps may give up, and do.
    fn new(query: &'a Query<'a>, may_give_up: bool) -> Result<Option<Self>> {
        let (terrain, plan) = (query.terrain, sweeps::plan(query));
        let open_steps = Steps::new(&Query { breaches: Breaches::AtMost(0), ..*query });
        let mut surface = Surface::new(terrain.lattice, &plan)?;
        query
            .starts()
            .filter(|&(cell, _)| terrain.is_passable(cell))
            .for_each(|(cell, cost)| surface.lower(cell, cost));
        let is_settled = surface.settle(&open_steps, &Plan { may_give_up, ..plan })?.is_some();
        Ok(is_settled.then(|| Self { query, plan, open_steps, surface, breachable: terrain.breachable(), count: 0 }))
    }

    /// Allows one more breach, and tells whether any cost fell.
    fn add_breach(&mut self) -> Result<bool> {
        let (last, mut has_fallen) = (self.count + self.query.tally.span, false);
        while self.count < last && self.enter_walls()? {
            (self.count, has_fallen) = (self.count + 1, true);
        }
        self.count = last;
        self.surface.settle(&self.open_steps, &self.plan)?;
        Ok(has_fallen)
    }

    /// Steps into the walls, and tells whether any fell.
    fn enter_walls(&mut self) -> Result<bool> {
        let query = self.query;
        let mut has_fallen = walls::enter(query, &self.breachable, &mut self.surface, &self.plan)?;
        if self.count == 0 {
            for (cell, cost) in query.starts().filter(|&(cell, _)| !query.terrain.is_passable(cell)) {
                self.surface.lower(cell, cost);
                has_fallen = true;
            }
        }
        Ok(has_fallen)
    }
}

/// The least cost of every cell within the budget, row after row. `None` if sweeps may give up, and do.
pub(super) fn field(query: &Query<'_>, may_give_up: bool) -> Result<Option<Vec<f64>>> {
    let Breaches::AtMost(budget) = query.breaches else { unreachable!("layers count a budget") };
    if query.tally.most(budget) > GENEROUS
        && let Some(costs) = labels::cheapest_field(query, budget)?
    {
        return Ok(Some(costs));
    }
    let Some(mut layers) = Layers::new(query, may_give_up)? else { return Ok(None) };
    for _ in 0..budget {
        if !layers.add_breach()? {
            break;
        }
    }
    let mut costs = layers.surface.into_values();
    costs.iter_mut().filter(|cost| **cost > query.max_cost).for_each(|cost| *cost = f64::INFINITY);
    Ok(Some(costs))
}

/// The best route with its trade-off. `best` finds the best route of a query, with none.
pub(super) fn tradeoff(query: &Query<'_>, best: impl Fn(&Query<'_>) -> Result<Route>) -> Result<Route> {
    let (mut route, mut rows) = (best(query)?, Vec::<Tradeoff>::new());
    if route.breaches > 0 {
        query.meter.reserve(bytes(query))?;
        let mut layers = Layers::new(query, false)?.expect("these sweeps never give up");
        for breaches in 0..route.breaches {
            if breaches > 0 {
                layers.add_breach()?;
            }
            let cost = query.targets().map(|cell| layers.surface.get(cell)).fold(f64::INFINITY, f64::min);
            if cost.is_finite() && rows.last().is_none_or(|last| saves(query.terrain, last.cost, cost)) {
                rows.push(Tradeoff { breaches, cost });
                layers.plan.limit = cost;
            }
        }
    }
    // The last breaches may have saved no more than rounding.
    while let Some((last, cost)) = rows.last().zip(route.cost)
        && !saves(query.terrain, last.cost, cost)
    {
        route = best(&Query { breaches: Breaches::AtMost(last.breaches), ..*query })?;
        rows.retain(|row| row.breaches < route.breaches);
    }
    rows.extend(route.cost.map(|cost| Tradeoff { breaches: route.breaches, cost }));
    Ok(Route { tradeoff: Some(rows), ..route })
}
