//! Breadth-first search: shortest ways back to a set of cells.

use std::collections::VecDeque;

use super::frame::Frame;
use crate::Mask;

/// A breadth-first search, with the step that entered each cell.
pub(super) struct BfsTree {
    /// 0 for unreached, [`SEED`], or 8 + the step.
    steps: Vec<u8>,
    frame: Frame,
    /// The first cell of the goal that was reached, at which the search ended.
    pub(super) arrival: Option<usize>,
}

const SEED: u8 = 1;

impl BfsTree {
    pub(super) fn new(frame: Frame, seeds: &Mask, passable: &Mask, goal: &Mask) -> Self {
        let mut steps = vec![0; frame.layout.len()];
        let mut queue: VecDeque<u32> =
            seeds.positions().inspect(|&index| steps[index] = SEED).map(|index| index as u32).collect();
        while let Some(index) = queue.pop_front().map(|index| index as usize) {
            if goal.get(index) {
                return Self { steps, frame, arrival: Some(index) };
            }
            for step in frame.neighbourhood.steps() {
                let next = frame.step(index, step);
                if steps[next] == 0 && passable.get(next) {
                    steps[next] = 8 + step as u8;
                    queue.push_back(next as u32);
                }
            }
        }
        Self { steps, frame, arrival: None }
    }

    /// From a reached cell to its seed, both included.
    pub(super) fn back(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let before =
            |&index: &usize| self.steps[index].checked_sub(8).map(|step| self.frame.step(index, usize::from(step ^ 4)));
        std::iter::successors(Some(index), before)
    }

    /// From a neighbour of this cell to its seed. Some neighbour must have been reached.
    pub(super) fn back_from_beside(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let mut beside = self.frame.neighbourhood.steps().map(|step| self.frame.step(index, step));
        beside.find(|&next| self.steps[next] != 0).into_iter().flat_map(|next| self.back(next))
    }
}

/// A shortest path from one set of cells to another through passable cells; empty if there is none.
pub(super) fn shortest_path(frame: Frame, from: &Mask, to: &Mask, passable: &Mask) -> Vec<usize> {
    let tree = BfsTree::new(frame, from, passable, to);
    let mut path = Vec::from_iter(tree.arrival.into_iter().flat_map(|index| tree.back(index)));
    path.reverse();
    path
}
