//! The lines round a set of triangles.

use std::collections::BTreeMap;

use super::super::answer::CutLine;
use super::super::plane::Plane;
use super::lengths::HalfSteps;
use crate::grid::{STEPS, bits_of};

/// For each paid cell on the outline, a bit for each step that the outline takes from it.
pub(super) struct Outline(pub(super) BTreeMap<usize, u8>);

impl Outline {
    /// `side` has each block's triangles. Where one differs from the other three, the outline would turn at a corner.
    /// It takes that triangle's side instead, which is no longer.
    pub(super) fn new(plane: &Plane<'_>, side: &[u8]) -> Self {
        const EVENED: [u8; 16] = [0, 0, 0, 3, 0, 5, 6, 15, 0, 9, 10, 15, 12, 15, 15, 15];
        let (stride, offsets, mut links) = (plane.layout().stride, plane.layout().offsets(), BTreeMap::new());
        let mut link = |index: usize, step: usize| {
            for (end, step) in [(index, step), (index.wrapping_add(offsets[step]), step ^ 4)] {
                if plane.paid.get(end) {
                    *links.entry(end).or_insert(0) |= 1 << step;
                }
            }
        };
        for block in stride + 1..side.len() - stride - 1 {
            let [own, above, left] =
                [block, block - stride, block - 1].map(|block| EVENED[usize::from(side[block] & 15)]);
            let differ = |one: u8, other: u8| (one ^ other) & 1 == 1;
            if own == above && own == left && (own == 0 || own == 15) {
                continue;
            }
            let edges = [
                (differ(own, above >> 2), block, 2),
                (differ(own >> 3, left >> 1), block, 4),
                (differ(own, own >> 3), block, 3),
                (differ(own, own >> 1), block + 1, 5),
            ];
            edges.into_iter().filter(|edge| edge.0).for_each(|(_, index, step)| link(index, step));
        }
        Self(links)
    }

    /// The stretches that end at walls, and then the rings.
    pub(super) fn lines(mut self, plane: &Plane<'_>, halves: &HalfSteps) -> Vec<CutLine> {
        let (offsets, cells, mut lines) =
            (plane.layout().offsets(), Vec::from_iter(self.0.keys().copied()), Vec::new());
        for &index in &cells {
            let meets_wall = |&step: &usize| !plane.paid.get(index.wrapping_add(offsets[step]));
            while let Some(step) = bits_of(self.0[&index].into()).find(meets_wall) {
                lines.push(self.follow(plane, halves, index, Some(step)));
            }
        }
        for &index in &cells {
            while self.0[&index] != 0 {
                lines.push(self.follow(plane, halves, index, None));
            }
        }
        lines
    }

    /// Takes a stretch off the outline, from a cell, or from the wall that is this step from it.
    fn follow(&mut self, plane: &Plane<'_>, halves: &HalfSteps, mut index: usize, mut back: Option<usize>) -> CutLine {
        let (frame, offsets) = (plane.problem.frame, plane.layout().offsets());
        let point = |index: usize, step: Option<usize>| {
            let ((row, col), (down, right)) = (frame.place(index), step.map_or((0, 0), |step| STEPS[step]));
            [(row, down), (col, right)].map(|(at, by)| (at - frame.margin) as f64 + f64::from(by) / 2.0)
        };
        let points = Vec::from_iter(back.map(|step| point(index, Some(step))));
        let mut line = CutLine { points, length: 0.0, cost: 0.0 };
        loop {
            line.points.push(point(index, None));
            let links = self.0.entry(index).or_default();
            *links &= !back.map_or(0, |step| 1 << step);
            // Where lines meet, each goes as straight on as it can.
            let bend = |&step: &usize| back.map_or(0, |back| ((step + 8 - back) % 8).abs_diff(4));
            let onward = bits_of((*links).into()).min_by_key(bend);
            for half in back.into_iter().chain(onward).map(|step| halves.of(index, step)) {
                line.length += half;
                line.cost += half * plane.cost(index);
            }
            let Some(step) = onward else { return line };
            *links &= !(1 << step);
            if !plane.paid.get(index.wrapping_add(offsets[step])) {
                line.points.push(point(index, onward));
                return line;
            }
            (index, back) = (index.wrapping_add(offsets[step]), Some(step ^ 4));
        }
    }
}
