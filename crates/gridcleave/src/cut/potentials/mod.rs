//! The engine for several patches: a maximum flow that is found by shortest paths among [chains](super::plane).
//!
//! Let each source patch send an amount to a target along a *slit*, whatever lies in the way. A chain's step across
//! the slit earns that amount one way, and pays it the other. The amounts can be rerouted within the costs exactly
//! where no closed chain then has a negative length, and *potentials* on the cells prove that (Miller and Naor, "Flow
//! in planar graphs with multiple sources and sinks", 1995).
//!
//! 1. [`schedule`] takes the patches in turn, and [`search`] raises each one's amount as far as it goes.
//! 2. [`stream`] reads a flow off the potentials.
//! 3. Two chains that share a cell both pay for it, while a cut pays once, so a few cells may carry too much.
//!    [`augment`] mends that, and finds the cut.
//!
//! No sum overflows. No cost, and no amount on a slit, is above a ceiling of 2⁻⁹ of an amount's range. A pass lowers no
//! potential by more than that, and the search gives up below 2⁻⁵ of the range.

mod augment;
mod patches;
mod radix;
mod schedule;
mod search;
mod slits;
mod stream;
mod winding;

pub(super) use schedule::{Budget, maximise};
pub(super) use search::{Lengths, Potentials};

use super::amount::{Amount, Scale};
use super::network::ArcFlows;
use super::options::{CutOptions, Nearest};
use super::plane::Plane;
use super::problem::Terminals;
use super::proof::Proof;
use super::solution::Solution;
use crate::Result;

/// The bits of the ceiling, in amounts of 32 and of 64 bits.
const NARROW_BITS: i32 = 22;
pub(super) const WIDE_BITS: i32 = 50;

/// Beyond this many patches, or this many visits for each cell in either stage, the flow engine is faster.
const MOST_PATCHES: usize = 4000;
const MOST_VISITS: usize = 60;

/// A chain pays for each cell that it leaves.
struct CellLengths<'a, A>(&'a [A]);

impl<A: Amount> Lengths for CellLengths<'_, A> {
    type Amount = A;
    const BYTES_PER_CELL: usize = size_of::<A>();

    #[inline(always)]
    fn from(&self, index: usize) -> [A; 8] {
        [self.0[index]; 8]
    }
}

/// `None` if the work is too much for this engine, or the costs too far apart.
pub(super) fn cut(plane: &Plane<'_>, terminals: &Terminals, options: &CutOptions) -> Result<Option<Solution>> {
    let scale = |bits| Scale::new(plane.problem, terminals, f64::INFINITY, bits);
    match scale(NARROW_BITS) {
        narrow if narrow.is_exact() => attempt::<i32>(plane, terminals, options, narrow, NARROW_BITS),
        _ => attempt::<i64>(plane, terminals, options, scale(WIDE_BITS), WIDE_BITS),
    }
}

fn attempt<A: Amount>(
    plane: &Plane<'_>,
    terminals: &Terminals,
    options: &CutOptions,
    scale: Scale,
    bits: i32,
) -> Result<Option<Solution>> {
    let (problem, frame, len) = (plane.problem, plane.problem.frame, plane.layout().len());
    let flow_bytes = size_of::<A>() + ArcFlows::<A>::bytes_per_cell(frame.neighbourhood);
    problem.check_memory(flow_bytes + augment::BYTES_PER_CELL.max(size_of::<A>() + 4))?;
    let ceiling = 2f64.powi(bits);
    let priced = problem.blockable.intersection(&plane.ground);
    let mut capacities = problem.costs(&priced, |cost| A::from_i64(scale.small_amount(cost, ceiling)));
    let budget = Budget { patches: MOST_PATCHES, visits: (MOST_VISITS * len) as u64 };
    let Some(potentials) = maximise(plane, &CellLengths(&capacities), A::from_f64(ceiling), budget)? else {
        return Ok(None);
    };
    let mut flows = stream::flows(plane, &potentials);
    drop(potentials);
    plane.ground.without(&priced).positions().for_each(|index| capacities[index] = A::MAX);
    let cells = problem.open.without(&terminals.source).without(&terminals.target);
    cells.without(&plane.ground).positions().for_each(|index| {
        let cost = problem.blockable.get(index).then(|| scale.small_amount(problem.cost(index), ceiling));
        capacities[index] = cost.map_or(A::MAX, A::from_i64);
    });
    // The cut nearest the target is the one nearest the source of the reversed flow.
    let (is_reversed, mut shores) = (options.nearest == Some(Nearest::Target), [&terminals.firsts, &terminals.lasts]);
    if is_reversed {
        flows.reverse();
        shores.reverse();
    }
    let [firsts, lasts] = shores;
    let mut network =
        augment::Network { frame, flows: &mut flows, capacities: &capacities, cells: &cells, firsts, lasts };
    let Some(side) = network.maximise(MOST_VISITS * len, problem.control)? else { return Ok(None) };
    let cut = problem.needed(&side.cut());
    if scale.doubt::<A>(problem, terminals, &cut).is_some() {
        return Ok(None);
    } else if is_reversed {
        flows.reverse();
    }
    let proof = options.proof.then(|| Proof::new(problem, terminals, &cut, flows, capacities, scale.unit));
    Ok(Some(Solution { proof: proof.transpose()?, cut }))
}
