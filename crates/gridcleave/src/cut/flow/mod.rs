//! The general engine: a maximum flow from the source to the target, with each cell's cost as its capacity.
//!
//! Flow is counted in whole numbers, so that a large amount never swallows a small one. Costs with fractions are
//! scaled by a power of two and rounded down. If that could have moved the answer by 1e-11, the cut just found caps
//! all costs, and the work is done again with 128 bits.

mod forest;
mod proof;
mod pseudoflow;
mod shorten;

use forest::{Amount, Forest, Node};

use super::site::{Ends, Site};
use super::{CutOptions, Nearest, ProofPath, needed};
use crate::grid::power_of_two_below;
use crate::{Mask, Result};

/// A cheapest cut with no needless cell, and its proof if that was asked for.
pub(super) struct Solution {
    pub(super) cut: Mask,
    pub(super) proof: Vec<ProofPath>,
}

enum Attempt {
    Solved(Solution),
    /// Rounding may have mattered. Some cut costs this much.
    Rough(f64),
}

pub(super) fn cut(site: &Site<'_>, ends: &Ends, options: &CutOptions) -> Result<Solution> {
    // Smaller nodes are faster, but a WebAssembly module has no room for their code. Flow that runs in loops may add
    // up to all the capacities.
    let (costs, cells) = (&site.terrain.costs, site.blockable.count() as f64);
    let is_small = !cfg!(target_family = "wasm")
        && costs.whole
        && costs.most * cells < 2f64.powi(30)
        && supply(site, ends, f64::INFINITY) < 2f64.powi(24);
    let first = if is_small { attempt::<i32> } else { attempt::<i64> };
    let mut outcome = first(site, ends, options, f64::INFINITY)?;
    loop {
        match outcome {
            Attempt::Solved(solution) => return Ok(solution),
            Attempt::Rough(cost) => outcome = attempt::<i128>(site, ends, options, 2.0 * cost)?,
        }
    }
}

pub(super) fn bytes_per_cell<A>() -> usize {
    2 * size_of::<Node<A>>() + size_of::<A>() + 3
}

/// The most that can leave the source.
fn supply(site: &Site<'_>, ends: &Ends, cap: f64) -> f64 {
    let firsts = site.around(&ends.source).intersection(&site.blockable);
    firsts.positions().fold(0.0, |sum, index| sum + site.cost(index).min(cap))
}

/// No cheapest cut has a cell that costs `cap`.
fn attempt<A: Amount>(site: &Site<'_>, ends: &Ends, options: &CutOptions, cap: f64) -> Result<Attempt> {
    site.check_memory(bytes_per_cell::<A>())?;
    // Amounts are parts of what leaves the source, which gets all but a few spare bits.
    let finest = power_of_two_below(supply(site, ends, cap) * 2f64.powi(8 - A::BITS));
    let is_exact = site.terrain.costs.whole && finest <= 1.0;
    let unit = if is_exact { 1.0 } else { finest };
    let mut forest = Forest::new(site, ends, |cost| A::from_f64(cost.min(cap) / unit));
    pseudoflow::solve(&mut forest, site.control)?;
    let cut = needed(site, &forest.cut(&site.blockable, options.nearest == Some(Nearest::Target)));
    let cost = site.total(&cut);
    let rounding =
        cut.positions().fold(0.0, |sum, index| sum + (site.cost(index) - forest.capacities[index].to_f64() * unit));
    if rounding > if site.terrain.costs.whole && cost < 2f64.powi(53) { 0.0 } else { 1e-11 * cost } {
        return Ok(Attempt::Rough(cost));
    }
    let proof = if options.proof { proof::paths(site, ends, &mut forest, &cut, unit)? } else { Vec::new() };
    Ok(Attempt::Solved(Solution { cut, proof }))
}
