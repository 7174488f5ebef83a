//! Changes single costs, and keeps their range exact.

use std::ops::Range;

use super::{Costs, Prices, is_whole};
use crate::grid::{Lattice, Layout};
use crate::memory::bytes_of;

/// The cells of a leaf of the [`RangeTree`].
const LEAF: usize = 128;

/// The least and the greatest of some costs, and whether all are whole.
#[derive(Clone, Copy, Debug)]
struct Summary(f64, f64, bool);

impl Summary {
    const NONE: Self = Self(f64::INFINITY, 0.0, true);

    fn with(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1), self.2 & other.2)
    }
}

/// A segment tree over the positions: node 1 is the root, and node *n* sums up nodes 2*n* and 2*n* + 1.
#[derive(Clone, Debug, Default)]
pub(super) struct RangeTree(Vec<Summary>);

impl RangeTree {
    pub(super) fn bytes(&self) -> u64 {
        bytes_of(&self.0)
    }
}

impl Costs {
    /// The cost that a solid cell, other than nodata, would have if it were open. It may be out of range.
    pub(crate) fn of_solid(&self, layout: Layout, position: usize) -> f64 {
        self.hidden.get(position).unwrap_or_else(|| self.get(layout.index_at(position)))
    }

    pub(crate) fn set_of_solid(&mut self, position: usize, cost: f64) {
        self.hidden.set(position, cost);
    }

    /// Stores a finite cost, in a wider type if it needs one. [`Costs::measure`] must follow.
    pub(crate) fn set(&mut self, lattice: Lattice, index: usize, cost: f64) {
        if self.get(index) == cost {
            return;
        }
        let needed = |cost: f64| match cost {
            _ if is_whole(cost) && cost <= 255.0 => 1,
            _ if f64::from(cost as f32) == cost => 4,
            _ => 8,
        };
        let width = needed(cost).max(needed(self.get(index)));
        if width > self.bytes_per_cell() {
            let costs = (0..lattice.layout.len()).map(|index| self.get(index));
            self.prices = match width {
                1 => Prices::Bytes(costs.map(|cost| cost as u8).collect()),
                4 => Prices::Singles(costs.map(|cost| cost as f32).collect()),
                _ => Prices::Doubles(costs.collect()),
            };
        }
        for index in lattice.images(index) {
            match &mut self.prices {
                Prices::Same => {}
                Prices::Bytes(prices) => prices[index] = cost as u8,
                Prices::Singles(prices) => prices[index] = cost as f32,
                Prices::Doubles(prices) => prices[index] = cost,
            }
        }
    }

    /// Finds the range again, once these rising positions have changed their cost or whether it `counts`.
    pub(crate) fn measure(&mut self, layout: Layout, changed: &[usize], counts: impl Fn(usize) -> bool) {
        if changed.is_empty() || matches!(self.prices, Prices::Same) {
            return;
        }
        let (mut nodes, cells) = (std::mem::take(&mut self.tree.0), layout.rows * layout.cols);
        let leaves = cells.div_ceil(LEAF);
        let sum_up = |nodes: &mut Vec<Summary>, node: usize| {
            nodes[node] = match node.checked_sub(leaves) {
                Some(leaf) => self.summary(layout, leaf * LEAF..cells.min((leaf + 1) * LEAF), &counts),
                None => nodes[2 * node].with(nodes[2 * node + 1]),
            };
        };
        if nodes.is_empty() {
            nodes.resize(2 * leaves, Summary::NONE);
            (1..2 * leaves).rev().for_each(|node| sum_up(&mut nodes, node));
        }
        for positions in changed.chunk_by(|one, other| one / LEAF == other / LEAF) {
            let upward =
                std::iter::successors(Some(leaves + positions[0] / LEAF), |&node| (node > 1).then_some(node / 2));
            upward.for_each(|node| sum_up(&mut nodes, node));
        }
        if nodes[1].0.is_finite() {
            Summary(self.least, self.most, self.whole) = nodes[1];
        }
        self.tree = RangeTree(nodes);
    }

    fn summary(&self, layout: Layout, positions: Range<usize>, counts: impl Fn(usize) -> bool) -> Summary {
        let costs = positions.filter(|&position| counts(position)).map(|position| self.get(layout.index_at(position)));
        costs.fold(Summary::NONE, |summary, cost| summary.with(Summary(cost, cost, is_whole(cost))))
    }
}
