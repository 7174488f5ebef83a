//! The engine for budgets: any costs, any sources and targets.
//!
//! A *label* is a way to a cell, with its cost and its count of breaches. Labels are settled by rising (cost +
//! estimate, count), so one that is settled later than another at the same cell matters only if its count is lower. One
//! "lowest count so far" per cell therefore stands in for a layer per breach. Labels reach the targets by rising cost
//! and falling breaches, which is the trade-off. This is BOA* (Hernández et al., "A Simple and Fast Bi-Objective
//! Search Algorithm", 2020). It takes O(L log L) time for L labels, and L is at most cells × (greatest count + 1).
//!
//! Where steps may be free, labels that tie are settled by rising steps, so that no way wanders.

mod guide;
mod label;
mod search;
mod tree;

pub(super) use guide::{Bounds, Guide, Offer};
pub(super) use search::{Keep, Plan, Workspace};
use search::{Record, Search};
use tree::NO_LABEL;
pub(super) use tree::Ways;

use super::Breaches;

use super::query::{Path, Query};
use crate::Result;

/// From this budget on, it pays to see first whether the cheapest ways of all stay within it.
pub(super) const GENEROUS: usize = 4;

/// The memory that a search needs, if it keeps about one label a cell.
pub(super) fn bytes(query: &Query<'_>) -> u64 {
    query.terrain.layout.len() as u64 * if query.tally.is_plain() { 10 } else { 14 }
}

impl Keep {
    /// Which labels the query's budget calls for.
    pub(super) fn of(query: &Query<'_>) -> Self {
        match query.breaches {
            Breaches::AtMost(budget) => Self::Within(query.tally.most(budget)),
            Breaches::Any => Self::Cheapest,
            Breaches::Fewest => Self::Fewest,
        }
    }
}

/// The best path, or for a trade-off all that are worth their breaches, by rising breaches. Each is traced as it is
/// read. `None` if the plan's patience ran out.
pub(super) fn paths<'a>(
    query: &'a Query<'a>,
    plan: Plan<'_>,
    space: &'a mut Workspace,
) -> Result<Option<impl Iterator<Item = Path> + use<'a>>> {
    let (outcome, lattice) = (Search::new(query, plan, None, space).run()?, query.terrain.lattice);
    let tree = &space.tree;
    let trace = move |(label, index, cost)| query.checked(tree.path(lattice, label, index), cost);
    Ok(outcome.map(|outcome| outcome.ends.into_iter().rev().map(trace)))
}

/// The least cost of every cell, row after row, and if wanted the ways.
pub(super) fn field(query: &Query<'_>, keeps_ways: bool) -> Result<(Vec<f64>, Option<Ways>)> {
    let mut space = Workspace::default();
    let cheapest = match query.breaches {
        Breaches::AtMost(budget @ GENEROUS..) => Some(record(query, Keep::Cheapest, keeps_ways, &mut space)?)
            .filter(|record| record.count <= query.tally.most(budget)),
        _ => None,
    };
    let Record { costs, first, .. } =
        cheapest.map_or_else(|| record(query, Keep::of(query), keeps_ways, &mut space), Ok)?;
    Ok((costs, keeps_ways.then_some(Ways { lattice: query.terrain.lattice, tree: space.tree, first })))
}

/// The least costs with no budget, if their ways stay within this one.
pub(super) fn cheapest_field(query: &Query<'_>, budget: usize) -> Result<Option<Vec<f64>>> {
    let record = record(query, Keep::Cheapest, false, &mut Workspace::default())?;
    Ok((record.count <= query.tally.most(budget)).then_some(record.costs))
}

fn record(query: &Query<'_>, keep: Keep, keeps_ways: bool, space: &mut Workspace) -> Result<Record> {
    let cells = query.terrain.rows() * query.terrain.cols();
    query.meter.reserve(bytes(query) + cells as u64 * if keeps_ways { 12 } else { 3 })?;
    let first = vec![NO_LABEL; if keeps_ways { cells } else { 0 }];
    let record = Record { costs: vec![f64::INFINITY; cells], first, count: 0 };
    let plan = Plan { keep, tradeoff: false, guide: Guide::Blind, patience: u64::MAX };
    let outcome = Search::new(query, plan, Some(record), space).run()?;
    Ok(outcome.and_then(|outcome| outcome.record).expect("a search with endless patience gives its record back"))
}
