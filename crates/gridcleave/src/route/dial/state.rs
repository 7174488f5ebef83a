//! What the search knows of each node.

use crate::memory::{bytes_of, filled, zeros};
use crate::route::scratch::Scratch;

/// A node's mark has the step that entered it in these bits, unless it is a [`ROOT`].
pub(super) const STEP: u8 = 7;
/// The node's cheapest way begins at it.
pub(super) const ROOT: u8 = 8;
/// It has been visited at its present cost.
pub(super) const DONE: u8 = 16;
/// It has been visited at some cost.
pub(super) const SEEN: u8 = 32;
pub(super) const TARGET: u8 = 64;

/// Costs are stored so that fresh memory, which is all zeros, reads as `inf`.
#[inline(always)]
pub(super) fn stored(cost: f64) -> u64 {
    cost.to_bits() ^ f64::INFINITY.to_bits()
}

#[inline(always)]
pub(in crate::route) fn cost_of(stored: u64) -> f64 {
    f64::from_bits(stored ^ f64::INFINITY.to_bits())
}

/// Lowers a node's cost, and notes the step that did, or [`ROOT`].
#[inline(always)]
pub(super) fn improve(costs: &mut [u64], marks: &mut [u8], node: usize, cost: f64, step: u8) {
    costs[node] = stored(cost);
    marks[node] = marks[node] & (SEEN | TARGET) | step;
}

/// A cost and a mark for each node. A node that is written must be touched before the next reset.
#[derive(Default)]
pub(super) struct State {
    pub(super) costs: Vec<u64>,
    pub(super) marks: Scratch<u8>,
    is_whole: bool,
}

impl State {
    /// For one search that is likely to reach most nodes.
    pub(super) fn whole(nodes: usize) -> Self {
        let marks = Scratch::whole(nodes);
        Self { costs: filled(0, marks.entries().len()), marks, is_whole: true }
    }

    pub(super) fn reset(&mut self, nodes: usize) {
        if self.costs.len() < nodes {
            *self = Self::default();
        }
        self.marks.touched().for_each(|stretch| self.costs[stretch].fill(0));
        self.marks.reset(nodes);
        if self.costs.is_empty() {
            self.costs = zeros(self.marks.entries().len());
        }
    }

    #[inline(always)]
    pub(super) fn cost(&self, node: usize) -> f64 {
        cost_of(self.costs[node])
    }

    /// Has the next reset clear these nodes.
    pub(super) fn touch(&mut self, nodes: &[u32]) {
        if !self.is_whole {
            nodes.iter().for_each(|&node| _ = self.marks.touch(node as usize));
        }
    }

    pub(super) fn touch_all(&mut self) {
        self.marks.touch_all();
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of(&self.costs) + self.marks.bytes()
    }
}
