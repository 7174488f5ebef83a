//! The general engine: a maximum flow from the source to the target, with each cell's cost as its capacity. A reward
//! is an arc from the source to its cell's exit, which a cut pays for unless it keeps the cell.
//!
//! It counts in the narrowest [amounts](super::amount) that may do. If rounding could have moved the answer, the cut
//! just found caps all costs, and the work is done again with 128 bits. So it is if flow in loops outgrows its bits.

mod cells;
mod forest;
pub(super) mod pseudoflow;
mod tradeoff;
mod warm;

use cells::CellForest;
pub(super) use forest::{Forest, Graph, Node};
pub(super) use tradeoff::tradeoff;

use super::amount::{Amount, Scale};
use super::network::{ArcFlows, Nodes};
use super::options::{CutOptions, Nearest};
use super::problem::{Problem, Terminals};
use super::proof::Proof;
use super::solution::{Attempt, Solution};
use crate::{IS_FULL, Result};

pub(super) const BYTES_PER_CELL: usize = CellForest::<i64>::BYTES_PER_CELL;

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
    problem.check_memory(CellForest::<A>::BYTES_PER_CELL + for_proof + for_reward)?;
    let capacity = |index| if problem.blockable.get(index) { scale.amount(problem.cost(index)) } else { A::MAX };
    let reward = |index| if problem.reward.is_some() { scale.amount(problem.reward(index)) } else { A::ZERO };
    // The flow starts from the side that has less to send.
    let is_reversed = IS_FULL && problem.total(&terminals.lasts) < scale.supply;
    let (least, most) = (Nodes::least(terminals), Nodes::most(problem, terminals));
    let [least, most] =
        if is_reversed { [most, least].map(|side| side.others(problem).mirrored()) } else { [least, most] };
    let supply = |node: usize| match (node % 2 == 1, is_reversed) {
        (true, false) => reward(node / 2),
        (false, true) => -reward(node / 2),
        _ => A::ZERO,
    };
    let (free, mut forest) = (most.without(&least), CellForest::<A>::empty(problem.frame));
    forest.load(|| free.iter(), &least, capacity, supply);
    let offered = if cfg!(debug_assertions) { forest.excess(free.iter()) } else { 0 };
    let fits = problem.reward.is_none() || is_reversed || forest.plant(|| free.iter());
    if !fits || !pseudoflow::solve(&mut forest, free.iter(), problem.control)? {
        return Ok(Attempt::Abandoned);
    }
    let from_deficits = (options.nearest == Some(Nearest::Target)) != is_reversed;
    let mut reached = if from_deficits { Nodes::none(problem.frame) } else { least };
    forest.reach(free.iter(), from_deficits, &mut reached);
    let side = if from_deficits { most.without(&reached) } else { reached };
    if cfg!(debug_assertions) {
        let paid = side.cut().without(&terminals.firsts.intersection(&terminals.lasts));
        let forgone = free.iter().map(|node| if side.contains(node) { -supply(node) } else { supply(node) });
        let terms = paid.positions().map(capacity).chain(forgone.filter(|&amount| amount > A::ZERO));
        let unsent = forest.excess(free.iter());
        assert_eq!(offered - unsent, terms.map(Into::<i128>::into).sum::<i128>(), "the flow fills the cut");
    }
    let cut = problem.needed(&side.cut());
    if let Some(cap) = scale.doubt::<A>(problem, terminals, &cut) {
        return Ok(Attempt::Rough(cap));
    }
    let proof = (IS_FULL && options.proof).then(|| {
        let (mut flows, mut capacities) = forest.into_flows();
        if is_reversed {
            flows.reverse();
        }
        cut.positions().for_each(|index| capacities[index] = capacity(index));
        Proof::new(problem, terminals, &cut, flows, capacities, scale.unit)
    });
    Ok(Attempt::Solved(Solution { cut, proof: proof.transpose()? }))
}
