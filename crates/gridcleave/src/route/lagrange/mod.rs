//! Bounds that keep the labels of a budget few: Lagrangian relaxation (Handler and Zang, "A Dual Algorithm for the
//! Constrained Shortest Path Problem", 1980).
//!
//! Put a price on each breach, and search backward with no budget. What that search pays from a cell, less the price of
//! the breaches that are left, is a lower bound on the rest of any way within the budget. At the source the bound is
//! concave in the price, and each search gives a line that touches it, so a few searches find its top. Labels are then
//! dropped where the bound passes a ceiling, which starts just above that top and rises until a route is found under
//! it. Any price gives a true bound, so the answer is exact however well the price was chosen.

mod guides;
mod priced;
mod rest;

use guides::{Bounded, Unbudgeted};
use priced::Layers;
use rest::Rest;

use super::answer::Routes;
use super::dial::Dial;
use super::estimate::Estimate;
use super::labels::{self, Bounds, Guide, Keep, Plan};
use super::query::{Goal, Query, Sources};
use super::{Breaches, flood};
use crate::Result;

const MOST_SEARCHES: usize = 16;

pub(super) fn applies(query: &Query<'_>) -> bool {
    let nodes = query.terrain.layout.len() as u64 * Layers::of(query).count as u64;
    query.may_breach() && query.breaches != Breaches::Fewest && nodes <= u32::MAX.into()
}

/// Finds the best path, or for a trade-off all that are worth their breaches.
pub(super) fn paths(
    query: &Query<'_>,
    tradeoff: bool,
    always_sweeps: bool,
    dial: &mut Dial,
    space: &mut labels::Workspace,
    routes: &mut Routes<'_>,
) -> Result<()> {
    let (Sources::Regions([source]), Goal::Any(target)) = (query.sources, query.goal) else {
        unreachable!("a route joins two regions")
    };
    let goal = if tradeoff { Goal::Everywhere } else { Goal::Any(source) };
    let meter = query.meter.holding(space.bytes());
    let backward = Query { sources: Sources::region(target), goal, is_backward: true, meter, ..*query };
    let mut relaxation = Relaxation { query, rest: Rest::new(backward, source, always_sweeps, dial), feasible: None };
    let mut search = |bounds: &dyn Bounds, rest: &Rest<'_>| -> Result<bool> {
        let query = &Query { meter: query.meter.holding(rest.bytes()), ..*query };
        query.meter.reserve(labels::bytes(query))?;
        let plan = Plan { keep: Keep::of(query), tradeoff, guide: Guide::Bounded(bounds), patience: u64::MAX };
        routes.extend(labels::paths(query, plan, space)?.into_iter().flatten())?;
        Ok(routes.has_route())
    };
    let Some(free) = relaxation.search(0.0)? else { return Ok(()) };
    let budget = match query.breaches {
        Breaches::AtMost(budget) if !tradeoff && free.breaches > budget as f64 => budget,
        _ => return search(&Unbudgeted(&relaxation.rest), &relaxation.rest).map(drop),
    };
    let Some(best) = relaxation.best_price(free, budget)? else { return Ok(()) };
    let Relaxation { ref rest, feasible, .. } = relaxation;
    if best.price == 0.0 {
        return search(&Unbudgeted(rest), rest).map(drop);
    }
    let mut guide = Bounded {
        priced: rest,
        price: best.price,
        layers: (0..rest.layers.count).map(|layer| layer * query.terrain.layout.len()).collect(),
        budget,
        tally: query.tally,
        ceiling: 0.0,
        straight: Estimate::new(query.terrain, query.targets()),
    };
    for ceiling in ceilings(best.at(best.price, budget), best.price, feasible) {
        guide.ceiling = ceiling;
        if search(&guide, rest)? {
            break;
        }
    }
    Ok(())
}

/// Rising ceilings above a lower bound. They reach the cost of a known route, and end with none at all.
fn ceilings(bound: f64, price: f64, feasible: Option<f64>) -> impl Iterator<Item = f64> {
    let first = feasible.map_or(price, |cost| cost - bound).max(0.0) / 81.0;
    let gaps = std::iter::successors(Some(first), |gap| Some(3.0 * gap)).take(if feasible.is_some() { 4 } else { 12 });
    gaps.map(move |gap| bound + gap).chain(feasible).chain([f64::INFINITY])
}

/// The cheapest way under some price.
#[derive(Clone, Copy)]
struct Line {
    price: f64,
    cost: f64,
    breaches: f64,
}

impl Line {
    /// At its own price this is the lower bound, and at any other it is above that.
    fn at(self, price: f64, budget: usize) -> f64 {
        self.cost + price * (self.breaches - budget as f64)
    }
}

struct Relaxation<'a> {
    query: &'a Query<'a>,
    rest: Rest<'a>,
    /// The least cost of a way found within the budget.
    feasible: Option<f64>,
}

impl Relaxation<'_> {
    /// Searches under this price. `None` if no way arrives.
    fn search(&mut self, price: f64) -> Result<Option<Line>> {
        let (query, terrain) = (self.query, self.query.terrain);
        let Some(path) = self.rest.search(price)? else { return Ok(None) };
        let (cost, mut breaches) = (query.step_costs().of_path(&path), query.tally.of_path(&path));
        if matches!(query.breaches, Breaches::AtMost(budget) if breaches <= budget) {
            self.feasible = Some(self.feasible.map_or(cost, |other| other.min(cost)));
        }
        if self.rest.layers.is_endless {
            breaches = path.split(|&cell| terrain.is_passable(cell)).filter(|run| !run.is_empty()).count();
        }
        Ok(Some(Line { price, cost, breaches: breaches as f64 }))
    }

    /// Leaves the search of a price with about the greatest bound in `rest`. `None` if the budget allows no route.
    fn best_price(&mut self, free: Line, budget: usize) -> Result<Option<Line>> {
        let bound = |line: Line| line.at(line.price, budget);
        let typical = self.query.terrain.typical_step();
        let (mut over, mut within, mut best, mut last) = (free, None::<Line>, free, free);
        let mut may_be_barred = true;
        for searches in 1..MOST_SEARCHES {
            let Some(price) = next_price(over, within, budget, typical, bound(best)) else { break };
            if searches > 2 && self.is_barred(budget, &mut may_be_barred)? {
                return Ok(None);
            }
            last = self.search(price)?.unwrap_or(Line { price, cost: f64::NAN, breaches: f64::NAN });
            best = if bound(last) >= bound(best) { last } else { best };
            match last.breaches.partial_cmp(&(budget as f64)) {
                Some(std::cmp::Ordering::Greater) => over = last,
                Some(_) => within = Some(last),
                None => break,
            }
        }
        if self.is_barred(budget, &mut may_be_barred)? {
            return Ok(None);
        }
        if last.price != best.price {
            self.search(best.price)?;
        }
        Ok(Some(best))
    }

    /// Whether no route is within the budget. That takes a flood, which is made once at most.
    fn is_barred(&self, budget: usize, is_unknown: &mut bool) -> Result<bool> {
        if self.feasible.is_some() || !std::mem::take(is_unknown) {
            return Ok(false);
        }
        let query = Query { meter: self.query.meter.holding(self.rest.bytes()), ..*self.query };
        Ok(flood::breaches_needed(&query)?.is_none_or(|needed| needed > budget))
    }
}

/// A price between those of the best ways over and within the budget, unless none could raise the bound by much.
fn next_price(over: Line, within: Option<Line>, budget: usize, typical_step: f64, bound: f64) -> Option<f64> {
    let wanted = budget as f64;
    let Some(within) = within else {
        let first = over.cost.max(typical_step) / (16.0 * wanted);
        let price =
            if over.price == 0.0 { first } else { over.price * (over.breaches / wanted).powi(2).clamp(2.0, 64.0) };
        return (price < 1e290).then_some(price);
    };
    let crossing = (within.cost - over.cost) / (over.breaches - within.breaches);
    let could_gain = over.at(crossing, budget) - bound;
    // One breach from the budget, the top is seldom nearly as high as the lines allow.
    let is_close = over.breaches - wanted <= 1.0 || wanted - within.breaches <= 1.0;
    let worth = if is_close { 16.0 } else { 2.0 } * typical_step;
    if !(over.price < crossing && crossing < within.price && could_gain > worth) {
        return None;
    }
    if over.breaches - within.breaches <= 4.0 {
        return Some(crossing);
    }
    // While the two are far apart, the breaches fall about as a power of the price.
    let logs = [over.breaches, wanted, within.breaches].map(|breaches| (breaches + 0.5).ln());
    let share = ((logs[0] - logs[1]) / (logs[0] - logs[2])).clamp(0.1, 0.9);
    Some(match over.price {
        0.0 => within.price * ((within.breaches + 0.5) / (wanted + 0.5)).clamp(1.0 / 8.0, 0.9),
        price => price * (within.price / price).powf(share),
    })
}
