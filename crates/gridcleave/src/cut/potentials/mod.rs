//! The engine for several patches: a maximum flow that is found by shortest paths among [chains](super::plane).
//!
//! Let each source patch send an amount to a target along a *slit*, a line that ignores capacities. A chain's step across
//! the slit is shorter by that amount one way, and longer the other. The amounts can be rerouted within the capacities
//! exactly where this leaves no negative cycle, and shortest-path *potentials* on the cells prove that (Miller and
//! Naor, "Flow in planar graphs with multiple sources and sinks", 1995).
//!
//! 1. [`schedule`] takes the patches in turn, and [`search`] maximises each one's amount.
//! 2. The potentials stand for a flow. Two chains that share a cell both pay for it, while a cut pays once, so a few
//!    cells may be over capacity. [`saddles`] repairs most. If none is left, and the outermost saturated chains cost the
//!    flow's value, they are a minimum cut.
//! 3. Else, or for the nearest cut or a proof, [`stream`] reads the flow, and [`augment`] repairs it and finds the cut.
//!
//! No sum overflows. No cost, and no amount on a slit, is above a ceiling of 2⁻⁹ of an amount's range. A pass lowers no
//! potential by more than that, and the search gives up below 2⁻⁵ of the range.

mod augment;
mod dijkstra;
mod field;
mod patches;
mod saddles;
mod schedule;
mod search;
mod slits;
mod stream;
mod winding;

pub(super) use field::{Metric, Potentials};
use schedule::Maximum;
pub(super) use schedule::{Budget, maximise};

use super::amount::{Amount, Scale};
use super::network::ArcFlows;
use super::options::{CutOptions, Nearest};
use super::plane::Plane;
use super::problem::Terminals;
use super::proof::Proof;
use super::solution::{Attempt, Solution};
use crate::{Mask, Result};

/// The bits of the ceiling, in amounts of 32 and of 64 bits.
const NARROW_BITS: i32 = 22;
pub(super) const WIDE_BITS: i32 = 50;

/// The flow engine is faster beyond this many visits for each cell in the repair.
const MOST_REPAIR: usize = 16;

/// A chain pays for each cell that it leaves.
struct CellMetric<A> {
    scale: Scale,
    ceiling: A,
}

impl<A: Amount> Metric for CellMetric<A> {
    type Amount = A;
    type Weight = A;

    #[inline(always)]
    fn weight(&self, cost: f64) -> A {
        A::from_i64(self.scale.small_amount(cost, self.ceiling.to_f64()))
    }

    #[inline(always)]
    fn lengths(&self, _: usize, own: A, _: [A; 8]) -> [A; 8] {
        [own; 8]
    }
}

/// `None` if the work or the memory is too much for this engine, or its amounts too coarse.
pub(super) fn cut(plane: &Plane<'_>, terminals: &Terminals, options: &CutOptions) -> Result<Option<Solution>> {
    let scale = |bits| Scale::new(plane.problem, terminals, f64::INFINITY, bits);
    let narrow = scale(NARROW_BITS);
    let mut scale = if narrow.is_exact() { narrow } else { scale(WIDE_BITS) };
    loop {
        let outcome = match narrow.is_exact() {
            true => attempt::<i32>(plane, terminals, options, scale, NARROW_BITS)?,
            false => attempt::<i64>(plane, terminals, options, scale, WIDE_BITS)?,
        };
        match outcome {
            Attempt::Solved(solution) => return Ok(Some(solution)),
            Attempt::Rough(cap) if scale.below(cap, WIDE_BITS).unit < scale.unit => scale = scale.below(cap, WIDE_BITS),
            Attempt::Rough(_) | Attempt::Abandoned => return Ok(None),
        }
    }
}

fn attempt<A: Amount>(
    plane: &Plane<'_>,
    terminals: &Terminals,
    options: &CutOptions,
    scale: Scale,
    bits: i32,
) -> Result<Attempt> {
    let (problem, frame, len) = (plane.problem, plane.problem.frame, plane.layout().len());
    let flow_bytes = ArcFlows::<A>::bytes_per_cell(frame.neighbourhood);
    if problem.check_memory(flow_bytes + Potentials::<CellMetric<A>>::BYTES_PER_CELL).is_err() {
        return Ok(Attempt::Abandoned);
    }
    let metric = CellMetric { scale, ceiling: A::from_i64(1 << bits) };
    let budget = Budget::of(frame, true);
    let Some(mut maximum) = maximise(plane, &metric, metric.ceiling, budget)? else { return Ok(Attempt::Abandoned) };
    let is_feasible = !frame.is_hex() && saddles::flatten(plane, &mut maximum.search)? && !plane.is_approximate;
    let wants_any_cut = options.nearest.is_none() && !options.proof;
    if let Some(cut) = (is_feasible && wants_any_cut).then(|| full_cut(plane, terminals, &maximum)).flatten() {
        let doubt = scale.doubt::<A>(problem, terminals, &cut);
        return Ok(doubt.map_or(Attempt::Solved(Solution { cut, proof: None }), Attempt::Rough));
    }
    if frame.wraps() {
        return Ok(Attempt::Abandoned);
    }
    let mut flows = stream::flows(plane, &maximum.into_potentials());
    let cells = problem.open.without(&terminals.source).without(&terminals.target);
    let mut capacities = problem.costs(&problem.blockable, |cost| metric.weight(cost));
    cells.without(&problem.blockable).positions().for_each(|index| capacities[index] = A::MAX);
    // The cut nearest the target is the one nearest the source of the reversed flow.
    let (is_reversed, mut shores) = (options.nearest == Some(Nearest::Target), [&terminals.firsts, &terminals.lasts]);
    if is_reversed {
        flows.reverse();
        shores.reverse();
    }
    let [firsts, lasts] = shores;
    let mut network =
        augment::Network { frame, flows: &mut flows, capacities: &capacities, cells: &cells, firsts, lasts };
    let Some(side) = network.maximise(MOST_REPAIR.saturating_mul(len), problem.control)? else {
        return Ok(Attempt::Abandoned);
    };
    let cut = problem.needed(&side.cut());
    if let Some(cap) = scale.doubt::<A>(problem, terminals, &cut) {
        return Ok(Attempt::Rough(cap));
    } else if is_reversed {
        flows.reverse();
    }
    let proof = options.proof.then(|| Proof::new(problem, terminals, &cut, flows, capacities, scale.unit));
    Ok(Attempt::Solved(Solution { proof: proof.transpose()?, cut }))
}

/// A cut that costs just the flow's value: the outermost saturated chains, or else the one that hugs the target.
fn full_cut<A: Amount>(plane: &Plane<'_>, terminals: &Terminals, maximum: &Maximum<'_, CellMetric<A>>) -> Option<Mask> {
    let (problem, metric) = (plane.problem, maximum.search.potentials.metric);
    let chains = maximum.chains.intersection(&plane.paid).union(&terminals.firsts);
    let outermost = problem.frame.around(&problem.reach(&problem.target, &chains)).intersection(&chains);
    [&outermost, &terminals.lasts].into_iter().map(|cut| problem.needed(cut)).find(|cut| {
        cut.positions().map(|index| metric.weight(problem.cost(index)).into()).sum::<i128>() == maximum.value.into()
    })
}
