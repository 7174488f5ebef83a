//! What the search knows of each node.

use crate::memory::{bytes_of, filled};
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

/// A cost and a mark for each node. Whoever writes a cost must touch its mark.
#[derive(Default)]
pub(super) struct State {
    pub(super) costs: Vec<u64>,
    pub(super) marks: Scratch<u8>,
}

impl State {
    /// For one search that is likely to reach most nodes.
    pub(super) fn whole(nodes: usize) -> Self {
        let marks = Scratch::whole(nodes);
        Self { costs: filled(0, marks.entries().len()), marks }
    }

    pub(super) fn reset(&mut self, nodes: usize) {
        if self.costs.len() < nodes {
            *self = Self::default();
        }
        self.marks.touched().for_each(|stretch| self.costs[stretch].fill(0));
        self.marks.reset(nodes);
        if self.costs.is_empty() {
            self.costs = vec![0; self.marks.entries().len()];
        }
    }

    #[inline(always)]
    pub(super) fn cost(&self, node: usize) -> f64 {
        cost_of(self.costs[node])
    }

    /// Lowers a node's cost, and notes the step that did, or [`ROOT`].
    #[inline(always)]
    pub(super) fn improve(&mut self, node: usize, cost: f64, step: u8) {
        self.costs[node] = stored(cost);
        let mark = self.marks.touch(node);
        *mark = *mark & (SEEN | TARGET) | step;
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of(&self.costs) + self.marks.bytes()
    }
}
