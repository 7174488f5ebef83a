//! The split-cell network, and a pseudoflow on it, with no list of arcs.
//!
//! Each cell is two nodes: `2 * index` is its *entry* and `2 * index + 1` its *exit*. The *through* arc from entry to
//! exit has the cell's cost as its capacity. Unlimited arcs lead from each exit to the neighbours' entries. A node's
//! arcs are its *slots*: one for each of the eight steps, and [`THROUGH`].
//!
//! Outside the forest every arc is empty or full. An unlimited arc is never full, so only the forest's arcs and a flag
//! for each through arc need storing.

use std::ops::{AddAssign, Neg, Sub, SubAssign};

use super::super::site::{Ends, Site};
use crate::Mask;
use crate::grid::bits_of;
use crate::memory::{filled, roomy};

/// A whole amount of flow.
pub(super) trait Amount:
    Copy + Ord + Default + AddAssign + SubAssign + Sub<Output = Self> + Neg<Output = Self>
{
    const BITS: i32;
    /// Rounds down, and saturates.
    fn from_f64(amount: f64) -> Self;
    fn to_f64(self) -> f64;
}

macro_rules! amount {
    ($($integer:ty),*) => {$(
        impl Amount for $integer {
            const BITS: i32 = <$integer>::BITS as i32;

            fn from_f64(amount: f64) -> Self {
                amount as Self
            }

            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}

amount!(i32, i64, i128);

pub(super) const THROUGH: usize = 8;
/// The parent slot of a root.
pub(super) const ROOT: u8 = 15;
/// The label of a node that is not in the network.
pub(super) const ABSENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Node<A> {
    /// The flow on the arc to its parent. A root has its excess here, or below 0 its deficit.
    pub(super) amount: A,
    pub(super) label: u32,
    /// A bit for each slot.
    pub(super) children: u16,
    pub(super) parent: u8,
    /// Whether flow can leave by the through arc, while that is outside the forest.
    pub(super) can_cross: bool,
}

pub(super) struct Forest<A> {
    pub(super) nodes: Vec<Node<A>>,
    pub(super) capacities: Vec<A>,
    /// A bit for each step that movers take.
    pub(super) steps: u16,
    offsets: [usize; 16],
    /// The cells beside the source, whose entries are part of it; and those beside the target, whose exits are.
    pub(super) firsts: Mask,
    pub(super) lasts: Mask,
}

/// The slot of the same arc at its other end.
#[inline(always)]
pub(super) fn reverse(slot: usize) -> usize {
    if slot == THROUGH { THROUGH } else { slot ^ 4 }
}

impl<A: Amount> Forest<A> {
    /// Fills the arcs out of the source and into the target, which leaves every node a root.
    pub(super) fn new(site: &Site<'_>, ends: &Ends, capacity: impl Fn(f64) -> A) -> Self {
        let (firsts, lasts) = (site.around(&ends.source), site.around(&ends.target));
        let (zero, len) = (A::default(), site.layout.len());
        let absent = Node { amount: zero, label: ABSENT, children: 0, parent: ROOT, can_cross: false };
        let (mut nodes, mut capacities) = (roomy(2 * len), filled(zero, len));
        nodes.resize(2 * len, absent);
        for index in site.open.without(&ends.source).without(&ends.target).positions() {
            let room = if site.blockable.get(index) { capacity(site.cost(index)) } else { A::from_f64(f64::INFINITY) };
            let present = Node { label: 0, ..absent };
            capacities[index] = room;
            match (firsts.get(index), lasts.get(index)) {
                _ if room == zero => {}
                (true, true) => {}
                (true, false) => nodes[2 * index + 1] = Node { amount: room, ..present },
                (false, true) => nodes[2 * index] = Node { amount: -room, ..present },
                (false, false) => {
                    nodes[2 * index..][..2].copy_from_slice(&[Node { can_cross: true, ..present }, present])
                }
            }
        }
        let mut offsets = [0; 16];
        offsets[..8].copy_from_slice(&site.layout.offsets().map(|offset| offset.wrapping_mul(2)));
        Self { nodes, capacities, steps: site.steps().into(), offsets, firsts, lasts }
    }

    /// The node at the other end of a slot.
    #[inline(always)]
    pub(super) fn across(&self, node: usize, slot: usize) -> usize {
        (node ^ 1).wrapping_add(self.offsets[slot % 16])
    }

    /// A slot outside the forest that has room and leads to a node of this label.
    #[inline(always)]
    pub(super) fn way_to(&self, node: usize, label: u32) -> Option<usize> {
        let leads = |slot: usize| u32::from(self.nodes[self.across(node, slot)].label == label) << slot;
        let mut slots = leads(THROUGH) & u32::from(self.nodes[node].can_cross) << THROUGH;
        if node % 2 == 1 {
            slots |= leads(0) | leads(2) | leads(4) | leads(6);
            if self.steps == 0xff {
                slots |= leads(1) | leads(3) | leads(5) | leads(7);
            }
        }
        (slots != 0).then(|| slots.trailing_zeros() as usize)
    }

    /// The flow on a slot's arc, if that is in the forest.
    pub(super) fn flow_mut(&mut self, node: usize, slot: usize) -> Option<&mut A> {
        let Node { parent, children, .. } = self.nodes[node];
        let child = if usize::from(parent) == slot { node } else { self.across(node, slot) };
        (usize::from(parent) == slot || (children >> slot) & 1 == 1).then(|| &mut self.nodes[child].amount)
    }

    /// Whether more flow can leave a node by this slot.
    fn has_room(&mut self, node: usize, slot: usize) -> bool {
        let (is_exit, capacity) = (node % 2 == 1, self.capacities[node / 2]);
        match (self.flow_mut(node, slot).copied(), slot == THROUGH, is_exit) {
            (_, false, true) => true,
            (None, through, _) => through && self.nodes[node].can_cross,
            (Some(flow), true, false) => flow < capacity,
            (Some(flow), ..) => flow > A::default(),
        }
    }

    /// Once no excess can reach a deficit: the cut at the edge of all that an excess can reach, or else of all that
    /// can reach a deficit. Those are the least sides that any cheapest cut has.
    pub(super) fn cut(&mut self, blockable: &Mask, near_target: bool) -> Mask {
        let side = if near_target { std::cmp::Ordering::Less } else { std::cmp::Ordering::Greater };
        let is_seed = |node: &Node<A>| node.parent == ROOT && node.amount.cmp(&A::default()) == side;
        let mut reached: Vec<bool> = self.nodes.iter().map(is_seed).collect();
        let mut queue: std::collections::VecDeque<u32> =
            (0..).zip(&reached).filter(|seed| *seed.1).map(|seed| seed.0).collect();
        while let Some(node) = queue.pop_front().map(|node| node as usize) {
            for slot in bits_of(u64::from(self.steps) | 1 << THROUGH) {
                let next = self.across(node, slot);
                let (from, slot) = if near_target { (next, reverse(slot)) } else { (node, slot) };
                if !reached[next] && self.nodes[next].label != ABSENT && self.has_room(from, slot) {
                    reached[next] = true;
                    queue.push_back(next as u32);
                }
            }
        }
        let mut cut = blockable.clone();
        for index in blockable.positions().filter(|&index| self.capacities[index] > A::default()) {
            let entry_is_inside = self.firsts.get(index) || reached[2 * index] != near_target;
            let exit_is_inside = !self.lasts.get(index) && reached[2 * index + 1] != near_target;
            if !entry_is_inside || exit_is_inside {
                cut.unset(index);
            }
        }
        cut
    }
}
