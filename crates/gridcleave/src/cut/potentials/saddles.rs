//! Flattens the saddles of the potentials, where flow enters a cell at two opposite places and exceeds its capacity.
//!
//! Such a cell has two high [faces](super::stream). One of them is lowered by the excess, and that decrease is
//! propagated, which only adds a circulation. That fails if it comes back to the cell, along a saturated chain; and for
//! both faces where two rings share the cell. Augmenting paths would do the same work with a search of the map for each
//! of very many narrow paths.

use super::super::amount::Amount;
use super::super::plane::Plane;
use super::dijkstra::Dijkstra;
use super::field::{Metric, Potentials};
use super::search::Search;
use crate::Result;

/// Flattening one saddle may raise another. After this many turns for each, the rest is left.
const MOST_TURNS: usize = 16;

/// Tells whether no cell is left overfull.
pub(super) fn flatten<A: Amount, M: Metric<Amount = A, Weight = A>>(
    plane: &Plane<'_>,
    Search { potentials, dijkstra, .. }: &mut Search<'_, M>,
) -> Result<bool> {
    let (frame, has_corners) = (plane.problem.frame, plane.chain().has_diagonals());
    let excess = |potentials: &Potentials<'_, M>, index: usize| {
        load(faces(potentials, index, has_corners)) - potentials.weight(index)
    };
    let mut overfull = Vec::from_iter(plane.paid.positions().filter(|&index| excess(potentials, index) > A::ZERO));
    let (mut turns, budget) = (MOST_TURNS * overfull.len(), dijkstra.visits + 4 * plane.layout().len() as u64);
    let mut is_flat = true;
    while let Some(index) = overfull.pop() {
        // The lower of the high faces is the less likely to lie on a saturated chain.
        for is_lower in [true, false] {
            let surplus = excess(potentials, index);
            if surplus <= A::ZERO {
                break;
            } else if turns == 0 || dijkstra.visits > budget || dijkstra.is_too_low() {
                return Ok(false);
            }
            turns -= 1;
            let levels = faces(potentials, index, has_corners);
            let first = usize::from(levels[1] > levels[0]);
            let face = if (levels[first] <= levels[first + 2]) == is_lower { first } else { first + 2 };
            let (around, level) = (potentials.levels(index).1, levels[face] - surplus);
            let steps = (2 * face..).take(if has_corners { 3 } else { 1 }).map(|step| step % 8);
            let seeds = Vec::from_iter(
                steps
                    .filter(|&step| around[step] > level)
                    .map(|step| Dijkstra::lower(potentials, frame.step(index, step), around[step] - level)),
            );
            dijkstra.start(potentials, &seeds);
            while !dijkstra.propagate(potentials, potentials.decrease(index), 1 << 10, 1.0)? {}
            let lowered = Vec::from_iter(
                dijkstra
                    .expanded()
                    .iter()
                    .filter(|&&cell| potentials.decrease(cell as usize) > potentials.decrease(index))
                    .copied(),
            );
            dijkstra.finish(potentials, potentials.decrease(index));
            let near = lowered
                .into_iter()
                .flat_map(|cell| (0..8).map(move |step| frame.step(cell as usize, step)).chain([cell as usize]));
            overfull.extend(
                near.filter(|&cell| cell != index && plane.paid.get(cell) && excess(potentials, cell) > A::ZERO),
            );
        }
        is_flat &= excess(potentials, index) <= A::ZERO;
    }
    Ok(is_flat)
}

/// The potentials of a cell's faces, as it counts them. They are its corners, or else its sides.
#[inline(always)]
fn faces<A: Amount, M: Metric<Amount = A>>(potentials: &Potentials<'_, M>, index: usize, are_corners: bool) -> [A; 4] {
    let (own, around) = potentials.levels(index);
    std::array::from_fn(|face| match are_corners {
        true => own.max(around[2 * face]).max(around[2 * face + 1]).max(around[(2 * face + 2) % 8]),
        false => own.max(around[2 * face]),
    })
}

/// What a cell with these faces carries.
#[inline(always)]
fn load<A: Amount>([first, second, third, fourth]: [A; 4]) -> A {
    let rise = |from: A, to: A| (to - from).max(A::ZERO);
    rise(first, second) + rise(second, third) + rise(third, fourth) + rise(fourth, first)
}
