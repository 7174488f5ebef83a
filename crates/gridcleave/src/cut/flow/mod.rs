//! The general engine: a maximum flow from the source to the target, with each cell's cost as its capacity. A reward
//! is an arc from the source to its cell's exit, which a cut pays for unless it keeps the cell.
//!
//! It counts in the narrowest [amounts](super::amount) that may do. If rounding could have moved the answer, the cut
//! just found caps all costs, and the work is done again with 128 bits. So it is if flow in loops outgrows its bits.

mod forest;
mod pseudoflow;
mod tradeoff;
mod warm;

use forest::Forest;
pub(super) use tradeoff::tradeoff;

use super::amount::{Amount, Scale};
use super::network::{ArcFlows, Nodes};
use super::options::{CutOptions, Nearest};
use super::problem::{Problem, Terminals};
use super::proof::Proof;
use super::solution::{Attempt, Solution};
use crate::{IS_FULL, Result};

pub(super) const BYTES_PER_CELL: usize = Forest::<i64>::BYTES_PER_CELL;

/// The bits of an amount that are left above all that can leave the source, for flow that runs in loops.
pub(super) const SPARE_BITS: i32 = 7;

pub(super) fn cut(problem: &Problem<'_>, terminals: &Terminals, options: &CutOptions) -> Result<Solution> {
    cut_with_spare_bits(problem, terminals, options, SPARE_BITS)
}

pub(super) fn cut_with_spare_bits(
    problem: &Problem<'_>,
    terminals: &Terminals,
    options: &CutOptions,
    mut spare: i32,
) -> Result<Solution> {
    let mut cap = f64::INFINITY;
    let narrow = Scale::new(problem, terminals, cap, 32 - spare);
    let mut outcome = if IS_FULL && narrow.is_exact() {
        attempt::<i32>(problem, terminals, options, narrow)?
    } else {
        attempt::<i64>(problem, terminals, options, Scale::new(problem, terminals, cap, 64 - spare))?
    };
    loop {
        match outcome {
            Attempt::Solved(solution) => return Ok(solution),
            Attempt::Rough(lower) => cap = lower,
            Attempt::Abandoned => spare += SPARE_BITS,
        }
        outcome = attempt::<i128>(problem, terminals, options, Scale::new(problem, terminals, cap, 128 - spare))?;
    }
}

fn attempt<A: Amount>(
    problem: &Problem<'_>,
    terminals: &Terminals,
    options: &CutOptions,
    scale: Scale,
) -> Result<Attempt> {
    let for_proof = if options.proof { ArcFlows::<A>::bytes_per_cell(problem.frame.neighbourhood) } else { 0 };
    let for_reward = if problem.reward.is_some() { warm::BYTES_PER_CELL } else { 0 };
    problem.check_memory(Forest::<A>::BYTES_PER_CELL + for_proof + for_reward)?;
    let (least, most) = (Nodes::least(terminals), Nodes::most(problem, terminals));
    let (free, mut forest) = (most.without(&least), Forest::<A>::new(problem.frame));
    let capacity = |index| if problem.blockable.get(index) { scale.amount(problem.cost(index)) } else { A::MAX };
    let reward = |index| if problem.reward.is_some() { scale.amount(problem.reward(index)) } else { A::ZERO };
    forest.load(|| free.iter(), &least, capacity, reward);
    let fits = problem.reward.is_none() || forest.plant(|| free.iter());
    if !fits || !pseudoflow::solve(&mut forest, free.iter(), problem.control)? {
        return Ok(Attempt::Abandoned);
    }
    let near_target = options.nearest == Some(Nearest::Target);
    let mut reached = if near_target { Nodes::none(problem.frame) } else { least };
    forest.reach(free.iter(), near_target, &mut reached);
    let cut = problem.needed(&if near_target { most.without(&reached) } else { reached }.cut());
    if let Some(cap) = scale.doubt::<A>(problem, terminals, &cut) {
        return Ok(Attempt::Rough(cap));
    }
    let proof = (IS_FULL && options.proof).then(|| {
        let (flows, mut capacities) = forest.into_flows();
        cut.positions().for_each(|index| capacities[index] = capacity(index));
        Proof::new(problem, terminals, &cut, flows, capacities, scale.unit)
    });
    Ok(Attempt::Solved(Solution { cut, proof: proof.transpose()? }))
}
