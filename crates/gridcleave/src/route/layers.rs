//! The engine for whole fields under a budget, and for long trade-offs: a layer of sweeps for each breach.
//!
//! Layer *c* has the least costs of the ways that [count](super::tally) at most *c*. It follows from the layer before:
//! each cell whose cost fell there takes one step into the walls, and once a breach is complete the open cells are swept
//! again from the walls that fell. So a layer takes no longer than a field with no breach, and mostly much less. The
//! costs are the least rounded sums, as those of `labels` are.

use super::answer::{Route, Tradeoff, saves};
use super::query::Query;
use super::sweeps::{self, Steps};
use super::{Breaches, labels};
use crate::grid::bits_of;
use crate::memory::filled;
use crate::sweep::{Plan, Surface};
use crate::{Cell, Mask, Result};

const BYTES_PER_CELL: u64 = 17;

/// Above this count, it pays to see first whether the cheapest ways of all stay within the budget.
const GENEROUS: u64 = 64;

pub(super) fn applies(query: &Query<'_>) -> bool {
    let is_swept = sweeps::apply(&Query { breaches: Breaches::AtMost(0), ..*query });
    let has_room = || query.meter.reserve(query.terrain.layout.len() as u64 * BYTES_PER_CELL).is_ok();
    is_swept && query.has_budget() && query.terrain.hardness.is_none() && has_room()
}

struct Layers<'a> {
    query: &'a Query<'a>,
    plan: Plan<'a>,
    open_steps: Steps<'a, false>,
    surface: Surface<f64>,
    /// The costs of the layer before, row after row.
    before: Vec<f64>,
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
        let before = || filled(f64::INFINITY, terrain.rows() * terrain.cols());
        Ok(is_settled.then(|| Self { query, plan, open_steps, surface, before: before(), count: 0 }))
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

    /// Steps into the walls from each cell that fell in the last layer, and tells whether any wall fell.
    fn enter_walls(&mut self) -> Result<bool> {
        let (query, terrain, layout) = (self.query, self.query.terrain, self.query.terrain.layout);
        query.meter.control.report(self.count as f64 / (self.count + 16) as f64)?;
        let mut fallen = Mask::blank(layout.rows, layout.cols);
        for (word, (now, before)) in
            fallen.words_mut().iter_mut().zip(self.surface.values().chunks(64).zip(self.before.chunks_mut(64)))
        {
            if now.iter().zip(&*before).fold(false, |any, (now, before)| any | (now < before)) {
                *word =
                    now.iter().zip(&*before).rev().fold(0, |word, (now, before)| word << 1 | u64::from(now < before));
                before.copy_from_slice(now);
            }
        }
        let (steps, offsets, mut has_fallen) = (query.step_costs(), layout.offsets(), false);
        let (open_moves, moves) = (terrain.open_moves(), terrain.all_moves());
        let mut lower = |cell: Cell, cost: f64| {
            if cost < self.surface.get(cell) && cost <= self.plan.limit {
                self.surface.lower(cell, cost);
                has_fallen = true;
            }
        };
        for cell in fallen.cells() {
            let (index, cost) = (layout.index(cell), self.before[cell.row * layout.cols + cell.col]);
            for step in bits_of((moves[index] ^ open_moves[index]).into()) {
                let next = if terrain.lattice.wraps() { terrain.lattice.stepped(cell, step) } else { None };
                let price = steps.cost(index, index.wrapping_add(offsets[step]), steps.length(index, step));
                lower(next.unwrap_or(cell.stepped(step)), cost + price);
            }
        }
        if self.count == 0 {
            query.starts().filter(|&(cell, _)| !terrain.is_passable(cell)).for_each(|(cell, cost)| lower(cell, cost));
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
        query.meter.reserve(query.terrain.layout.len() as u64 * BYTES_PER_CELL)?;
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
