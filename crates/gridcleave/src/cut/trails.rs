//! Shortest ways back to a set of cells.

use std::collections::VecDeque;

use super::site::Site;
use crate::Mask;
use crate::grid::bits_of;

/// A breadth-first search, with the step that entered each cell.
pub(super) struct Trails {
    /// 0 for unreached, [`SEED`], or 8 + the step.
    steps: Vec<u8>,
    offsets: [usize; 8],
    /// The first cell of the goal that was reached, at which the search ended.
    pub(super) arrival: Option<usize>,
}

const SEED: u8 = 1;

impl Trails {
    pub(super) fn new(site: &Site<'_>, seeds: &Mask, passable: &Mask, goal: &Mask) -> Self {
        let (mut steps, offsets) = (vec![0; site.layout.len()], site.layout.offsets());
        let mut queue: VecDeque<u32> =
            seeds.positions().inspect(|&index| steps[index] = SEED).map(|index| index as u32).collect();
        while let Some(index) = queue.pop_front().map(|index| index as usize) {
            if goal.get(index) {
                return Self { steps, offsets, arrival: Some(index) };
            }
            for step in bits_of(site.steps().into()) {
                let next = index.wrapping_add(offsets[step]);
                if steps[next] == 0 && passable.get(next) {
                    steps[next] = 8 + step as u8;
                    queue.push_back(next as u32);
                }
            }
        }
        Self { steps, offsets, arrival: None }
    }

    /// From a reached cell to its seed, both included.
    pub(super) fn back(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let before = |&index: &usize| {
            self.steps[index].checked_sub(8).map(|step| index.wrapping_sub(self.offsets[usize::from(step)]))
        };
        std::iter::successors(Some(index), before)
    }

    /// From a neighbour of this cell to its seed. Some neighbour must have been reached.
    pub(super) fn back_from_beside(&self, site: &Site<'_>, index: usize) -> impl Iterator<Item = usize> + '_ {
        let mut beside = bits_of(site.steps().into()).map(|step| index.wrapping_add(self.offsets[step]));
        beside.find(|&next| self.steps[next] != 0).into_iter().flat_map(|next| self.back(next))
    }
}

/// A shortest path from the source to the target through passable cells; empty if there is none.
pub(super) fn crossing(site: &Site<'_>, passable: &Mask) -> Vec<usize> {
    let trails = Trails::new(site, &site.source, passable, &site.target);
    let mut path = Vec::from_iter(trails.arrival.into_iter().flat_map(|index| trails.back(index)));
    path.reverse();
    path
}
