//! The patches of a region.

use std::collections::VecDeque;

use super::super::amount::Amount;
use super::super::plane::Plane;
use super::field::{Metric, Potentials};
use crate::Mask;

pub(super) struct Patch<A> {
    /// The cells that touch a chain's, as (row, column).
    shore: Vec<(u32, u32)>,
    /// One of its cells.
    pub(super) index: usize,
    /// How much more it may send or take: at first the length of the chain that hugs it. 0 once it is done.
    pub(super) room: A,
}

impl<A> Patch<A> {
    /// The cell of its shore that is nearest to a place, after the distance.
    pub(super) fn nearest(&self, (row, col): (u32, u32)) -> (u32, (u32, u32)) {
        let distances = self.shore.iter().map(|&cell| (cell.0.abs_diff(row) + cell.1.abs_diff(col), cell));
        distances.min_by_key(|nearest| nearest.0).expect("a patch has a shore")
    }

    /// A cell of its shore, half way down.
    pub(super) fn middle(&self) -> (u32, u32) {
        self.shore[self.shore.len() / 2]
    }
}

/// No patch gets more room than `ceiling`.
pub(super) fn patches<M: Metric>(
    plane: &Plane<'_>,
    region: &Mask,
    potentials: &Potentials<'_, M>,
    ceiling: M::Amount,
) -> Vec<Patch<M::Amount>> {
    let frame = plane.problem.frame;
    let inner = frame.within(frame.margin - 1);
    let shores = region.intersection(&frame.around(&plane.usable));
    let (mut unseen, mut queue, mut patches) = (region.clone(), VecDeque::new(), Vec::new());
    for first in shores.intersection(&inner).positions() {
        if !unseen.get(first) {
            continue;
        }
        let mut patch = Patch { shore: Vec::new(), index: first, room: M::Amount::ZERO };
        unseen.unset(first);
        queue.push_back(first);
        while let Some(index) = queue.pop_front() {
            if !inner.get(index) {
                patch.room = ceiling;
            } else if shores.get(index) {
                let (row, col) = frame.place(index);
                patch.shore.push((row as u32, col as u32));
                patch.room = ceiling.min(patch.room + hug(plane, potentials, index));
            }
            let steps = frame.neighbourhood.steps().filter(|&step| frame.landing(index, step) < frame.layout.len());
            for next in steps.map(|step| frame.step(index, step)) {
                if unseen.get(next) {
                    unseen.unset(next);
                    queue.push_back(next);
                }
            }
        }
        patches.push(patch);
    }
    patches
}

/// A cell's part of the chain that hugs its patch: the steps that go on, clockwise, from each of its sides.
fn hug<M: Metric>(plane: &Plane<'_>, potentials: &Potentials<'_, M>, index: usize) -> M::Amount {
    let usable = |step: usize| Some(plane.problem.frame.step(index, step)).filter(|&next| plane.usable.get(next));
    let length = |from: usize, step: usize| potentials.length(from, step % 8);
    if plane.problem.frame.is_hex() {
        // Each side, the next one, and the step from the one neighbour to the other.
        let sides = [(0, 1, 2), (1, 2, 4), (2, 4, 5), (4, 5, 6), (5, 6, 0), (6, 0, 1)].into_iter();
        let steps = sides.filter_map(|(side, next, step)| Some(length(usable(next).and(usable(side))?, step)));
        return steps.fold(M::Amount::ZERO, |sum, length| sum + length);
    }
    (0..8).step_by(2).fold(M::Amount::ZERO, |sum, side| match (usable(side), usable(side + 1), usable(side + 2)) {
        (Some(beside), _, Some(_)) if plane.chain().has_diagonals() => sum + length(beside, side + 3),
        (Some(beside), Some(corner), Some(_)) => sum + length(beside, side + 2) + length(corner, side + 4),
        (Some(beside), Some(_), None) => sum + length(beside, side + 2),
        _ => sum,
    })
}
