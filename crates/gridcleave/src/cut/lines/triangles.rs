//! Floods among the triangles that lines enclose.
//!
//! A *block* is the square between four centres, and goes by its top left cell. Its cells are numbered clockwise from
//! there, and its diagonals part it into four triangles: triangle `i` lies along the side from cell `i` to the next.

use std::collections::VecDeque;

use super::super::plane::Plane;
use super::super::potentials::Potentials;
use super::lengths::LineMetric;
use crate::{Mask, Result};

/// The step from each cell of a block to the next, and the one towards its middle.
pub(super) const SIDES: [usize; 4] = [2, 4, 6, 0];
pub(super) const SPOKES: [usize; 4] = [3, 5, 7, 1];
const ALL: u8 = 0b1111;
const QUEUED: u8 = 1 << 4;

pub(super) fn cells(block: usize, stride: usize) -> [usize; 4] {
    [block, block + 1, block + stride + 1, block + stride]
}

/// The ways out of a block's triangles that are open, with a bit for each triangle.
pub(super) struct Ways {
    /// To the next triangle, to the one before, and to the block beyond.
    onward: u8,
    back: u8,
    out: u8,
}

fn bits(test: impl Fn(usize) -> bool) -> u8 {
    (0..4).fold(0, |bits, place| bits | u8::from(test(place)) << place)
}

impl Ways {
    /// Where the flow of the potentials leaves room for more, or if `is_reversed` for less. An edge is full where the
    /// potential rises by its whole length, going clockwise round the triangle that is left.
    #[inline(always)]
    pub(super) fn residual(potentials: &Potentials<'_, LineMetric>, cells: [usize; 4], is_reversed: bool) -> Self {
        let [first, second, last, fourth] = cells;
        let seen = |index, step| potentials.seen_after(index, step);
        let levels = [seen(first, 3), seen(second, 4), potentials.get(last), seen(fourth, 2)];
        let half = |own: usize, step| potentials.metric.half(cells[own], potentials.weight(cells[own]), step);
        let spokes: [i64; 4] = std::array::from_fn(|own| half(own, SPOKES[own]));
        let middle = (0..4).filter_map(|own| Some(levels[own]? + spokes[own])).min();
        let has_room = |from: Option<i64>, to: Option<i64>, length: i64| match from.zip(to) {
            Some((from, to)) => (if is_reversed { from - to } else { to - from }) < length,
            None => true,
        };
        let side = |own: usize, next: usize| half(own, SIDES[own]) + half(next, SIDES[own] ^ 4);
        Self {
            onward: bits(|own| has_room(levels[(own + 1) % 4], middle, spokes[(own + 1) % 4])),
            back: bits(|own| has_room(middle, levels[own], spokes[own])),
            out: bits(|own| has_room(levels[own], levels[(own + 1) % 4], side(own, (own + 1) % 4))),
        }
    }

    /// Where no wall is in the way.
    pub(super) fn between(walls: &Mask, cells: [usize; 4]) -> Self {
        let is_open = |own: usize| !walls.get(cells[own % 4]);
        Self {
            onward: bits(|own| is_open(own + 1)),
            back: bits(is_open),
            out: bits(|own| is_open(own) || is_open(own + 1)),
        }
    }
}

/// The blocks that have any of these cells.
pub(super) fn touching(cells: &Mask) -> Mask {
    let upper = cells.union(&cells.shifted(1));
    upper.union(&upper.shifted(cells.cols() as isize))
}

/// For each block, the triangles that have a corner at the centre of one of these cells.
pub(super) fn round(plane: &Plane<'_>, seeds: &Mask) -> Vec<u8> {
    let (frame, mut triangles) = (plane.problem.frame, vec![0; plane.layout().len()]);
    for block in touching(seeds).intersection(&touching(&frame.within(frame.margin - 1))).positions() {
        let is_seed = cells(block, frame.layout.stride).map(|index| seeds.get(index));
        triangles[block] = bits(|own| is_seed[own] || is_seed[(own + 1) % 4]);
    }
    triangles
}

/// For each block, the triangles that can be reached from those round the seeds, without entering any that are `shut`.
pub(super) fn flood(
    plane: &Plane<'_>,
    seeds: &Mask,
    shut: impl Fn(usize) -> u8,
    ways: impl Fn([usize; 4]) -> Ways,
) -> Result<Vec<u8>> {
    let (frame, stride) = (plane.problem.frame, plane.layout().stride);
    let (blocks, beyond) = (touching(&frame.within(frame.margin - 1)), [stride.wrapping_neg(), 1, stride, usize::MAX]);
    let (mut reached, mut queue, mut visits) = (round(plane, seeds), VecDeque::new(), 0usize);
    for seed in touching(seeds).intersection(&touching(&seeds.inverse())).intersection(&blocks).positions() {
        queue.push_back(seed as u32);
        while let Some(block) = queue.pop_front().map(|block| block as usize) {
            let (Ways { onward, back, out }, mut own) = (ways(cells(block, stride)), reached[block] & ALL);
            for _ in 0..3 {
                let (onward, back) = (own & onward, own & back);
                own |= (onward << 1 | onward >> 3 | back >> 1 | back << 3) & ALL & !shut(block);
            }
            reached[block] = own;
            for side in (0..4).filter(|side| (own & out) >> side & 1 == 1) {
                let (next, facing) = (block.wrapping_add(beyond[side]), 1 << (side ^ 2));
                if next < reached.len() && (reached[next] | shut(next)) & facing == 0 && blocks.get(next) {
                    queue.extend((reached[next] & QUEUED == 0).then_some(next as u32));
                    reached[next] |= facing | QUEUED;
                }
            }
            visits += 1;
            if visits % (1 << 16) == 0 {
                plane.problem.control.report(1.0)?;
            }
        }
    }
    Ok(reached)
}
