//! A pseudoflow on the [split-cell network](super::super::network), with no list of arcs.
//!
//! Outside the forest every arc is empty or full. An unlimited arc is never full, so only the forest's arcs and a flag
//! for each through arc need storing.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::super::amount::Amount;
use super::super::frame::Frame;
use super::super::network::{ArcFlows, Nodes, THROUGH, reverse};
use crate::grid::{Neighbourhood, bits_of};
use crate::memory::{filled, roomy};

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

impl<A: Amount> Node<A> {
    /// The label with which this root's tree starts.
    pub(super) fn first_label(self) -> u32 {
        if self.amount > A::ZERO { 2 } else { 1 }
    }

    /// A bit for each slot whose arc is in the forest.
    pub(super) fn links(self) -> u16 {
        (self.children | 1 << self.parent) & !(1 << ROOT)
    }
}

pub(super) struct Forest<A> {
    pub(super) nodes: Vec<Node<A>>,
    pub(super) capacities: Vec<A>,
    pub(super) frame: Frame,
    offsets: [usize; 16],
}

impl<A: Amount> Forest<A> {
    pub(super) const BYTES_PER_CELL: usize = 2 * size_of::<Node<A>>() + size_of::<A>() + 3;

    /// A network with no nodes.
    pub(super) fn new(frame: Frame) -> Self {
        let len = frame.layout.len();
        let mut nodes = roomy(2 * len);
        nodes.resize(2 * len, Node { amount: A::ZERO, label: ABSENT, children: 0, parent: ROOT, can_cross: false });
        let mut offsets = [0; 16];
        offsets[..8].copy_from_slice(&frame.layout.offsets().map(|offset| offset.wrapping_mul(2)));
        Self { nodes, capacities: filled(A::ZERO, len), frame, offsets }
    }

    /// Puts the `free` nodes, each entry before its exit, in the network. Of the others, those of `source` count as the
    /// source, and the rest as the target. Arcs out of the source and into the target are filled, which leaves every
    /// node a root. `capacity` and `reward` take a cell; a reward is an arc from the source to its exit.
    pub(super) fn load<I: Iterator<Item = usize>>(
        &mut self,
        free: impl Fn() -> I,
        source: &Nodes,
        capacity: impl Fn(usize) -> A,
        reward: impl Fn(usize) -> A,
    ) {
        free().for_each(|node| self.nodes[node].label = 0);
        free().for_each(|node| self.nodes[node] = self.alone(node, source, &capacity, &reward));
    }

    /// A free node as a tree of its own, with its through arc empty. It also stores the cell's capacity.
    #[inline(always)]
    pub(super) fn alone(
        &mut self,
        node: usize,
        source: &Nodes,
        capacity: impl Fn(usize) -> A,
        reward: impl Fn(usize) -> A,
    ) -> Node<A> {
        let (is_exit, twin_is_free) = (node % 2 == 1, self.nodes[node ^ 1].label != ABSENT);
        if !(is_exit && twin_is_free) {
            self.capacities[node / 2] = capacity(node / 2);
        }
        let room = self.capacities[node / 2];
        let amount = match (is_exit, source.contains(node ^ 1)) {
            (true, true) => room + reward(node / 2),
            (true, false) => reward(node / 2),
            (false, false) if !twin_is_free => -room,
            (false, _) => A::ZERO,
        };
        let can_cross = !is_exit && twin_is_free && room > A::ZERO;
        let own = Node { amount, label: 0, children: 0, parent: ROOT, can_cross };
        Node { label: own.first_label(), ..own }
    }

    /// Takes the nodes out of the network again.
    pub(super) fn unload(&mut self, free: impl Iterator<Item = usize>) {
        free.for_each(|node| self.nodes[node].label = ABSENT);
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
            if self.frame.neighbourhood == Neighbourhood::Eight {
                slots |= leads(1) | leads(3) | leads(5) | leads(7);
            }
        }
        (slots != 0).then(|| slots.trailing_zeros() as usize)
    }

    /// The flow on a slot's arc, if that is in the forest.
    fn flow(&self, node: usize, slot: usize) -> Option<A> {
        let Node { parent, children, .. } = self.nodes[node];
        let child = if usize::from(parent) == slot { node } else { self.across(node, slot) };
        (usize::from(parent) == slot || (children >> slot) & 1 == 1).then(|| self.nodes[child].amount)
    }

    /// Whether more flow can leave a node by this slot.
    fn has_room(&self, node: usize, slot: usize) -> bool {
        let (is_exit, capacity) = (node % 2 == 1, self.capacities[node / 2]);
        match (self.flow(node, slot), slot == THROUGH, is_exit) {
            (_, false, true) => true,
            (None, through, _) => through && self.nodes[node].can_cross,
            (Some(flow), true, false) => flow < capacity,
            (Some(flow), ..) => flow > A::ZERO,
        }
    }

    /// Once no excess can reach a deficit: adds to `reached` all that an excess can reach, or else all that can reach a
    /// deficit. Those are the least sides that any cheapest cut has.
    pub(super) fn reach(&self, free: impl Iterator<Item = usize>, from_deficits: bool, reached: &mut Nodes) {
        let sign = if from_deficits { Ordering::Less } else { Ordering::Greater };
        let is_seed = |&node: &usize| self.nodes[node].parent == ROOT && self.nodes[node].amount.cmp(&A::ZERO) == sign;
        let mut queue = VecDeque::new();
        for seed in free.filter(is_seed) {
            queue.extend(reached.insert(seed).then_some(seed));
            while let Some(node) = queue.pop_front() {
                // Against its direction, a step's arc has room only in the forest.
                let is_along = (node % 2 == 1) != from_deficits;
                let steps = if is_along { self.frame.neighbourhood.bits().into() } else { self.nodes[node].links() };
                for slot in bits_of(u64::from(steps) | 1 << THROUGH) {
                    let next = self.across(node, slot);
                    let (from, slot) = if from_deficits { (next, reverse(slot)) } else { (node, slot) };
                    if !reached.contains(next) && self.nodes[next].label != ABSENT && self.has_room(from, slot) {
                        reached.insert(next);
                        queue.push_back(next);
                    }
                }
            }
        }
    }

    /// The flow between cells, and the cells' capacities.
    pub(super) fn into_flows(self) -> (ArcFlows<A>, Vec<A>) {
        let mut flows = ArcFlows::new(self.frame);
        for (node, own) in self.nodes.iter().enumerate().filter(|(_, own)| usize::from(own.parent) < THROUGH) {
            flows.add(node / 2, own.parent.into(), if node % 2 == 1 { own.amount } else { -own.amount });
        }
        (flows, self.capacities)
    }
}
