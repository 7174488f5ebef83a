//! The [split-cell network](super::super::network) as a graph for a pseudoflow.
//!
//! Only through arcs can fill up, so a node is [`open`](Node::open) if flow can leave it by its through arc.

use super::super::amount::Amount;
use super::super::frame::Frame;
use super::super::network::{ArcFlows, Nodes, THROUGH};
use super::forest::{ABSENT, Forest, Graph, Node};
use crate::grid::Neighbourhood;
use crate::memory::filled;
use crate::{IS_FULL, Mask};

pub(super) struct SplitCells<A> {
    pub(super) frame: Frame,
    pub(super) capacities: Vec<A>,
    offsets: [usize; 16],
    /// On a wrapped map, the frame's cells: a step that lands on one may have crossed a joined edge.
    beyond: Option<Mask>,
}

impl<A: Amount> Graph<A> for SplitCells<A> {
    #[inline(always)]
    fn across(&self, node: usize, slot: usize) -> usize {
        let next = (node ^ 1).wrapping_add(self.offsets[slot % 16]);
        match &self.beyond {
            Some(beyond) if IS_FULL && beyond.get(next / 2) => self.fold(next),
            _ => next,
        }
    }

    #[inline(always)]
    fn is_forward(node: usize, slot: usize) -> bool {
        (node % 2 == 1) != (slot == THROUGH)
    }

    #[inline(always)]
    fn room(&self, node: usize, slot: usize, flow: A) -> A {
        match (Self::is_forward(node, slot), slot == THROUGH) {
            (true, true) => self.capacities[node / 2] - flow,
            (true, false) => A::MAX,
            (false, _) => flow,
        }
    }

    #[inline(always)]
    fn exits(&self, node: usize, own: Node<A>) -> u16 {
        u16::from(own.open) << THROUGH | if node % 2 == 1 { self.frame.neighbourhood.bits().into() } else { 0 }
    }

    #[inline(always)]
    fn entrances(&self, node: usize) -> u16 {
        1 << THROUGH | if node % 2 == 1 { 0 } else { self.frame.neighbourhood.bits().into() }
    }

    #[inline(always)]
    fn way_to(&self, nodes: &[Node<A>], node: usize, label: u32) -> Option<usize> {
        let leads = |slot: usize| u32::from(nodes[self.across(node, slot)].label == label) << slot;
        let mut slots = u32::from(u8::from(nodes[node ^ 1].label == label) & nodes[node].open) << THROUGH;
        if node % 2 == 1 {
            slots |= leads(0) | leads(2) | leads(4) | leads(6);
            if self.frame.neighbourhood != Neighbourhood::Four {
                slots |= (leads(1) | leads(3) | leads(5) | leads(7)) & u32::from(self.frame.neighbourhood.bits());
            }
        }
        (slots != 0).then(|| slots.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn idle_flow(&self, _: &[Node<A>], node: usize, slot: usize) -> A {
        if slot == THROUGH && node % 2 == 1 { self.capacities[node / 2] } else { A::ZERO }
    }

    #[inline(always)]
    fn fill(nodes: &mut [Node<A>], node: usize, slot: usize, next: usize) {
        if slot == THROUGH {
            (nodes[node].open, nodes[next].open) = (0, 1);
        }
    }
}

impl<A> SplitCells<A> {
    #[cold]
    fn fold(&self, node: usize) -> usize {
        2 * self.frame.fold(node / 2) + node % 2
    }
}

pub(super) type CellForest<A> = Forest<A, SplitCells<A>>;

impl<A: Amount> CellForest<A> {
    pub(super) const BYTES_PER_CELL: usize = 2 * size_of::<Node<A>>() + size_of::<A>() + 3;

    /// A network with no nodes.
    pub(super) fn empty(frame: Frame) -> Self {
        let (len, mut offsets) = (frame.layout.len(), [0; 16]);
        offsets[..8].copy_from_slice(&frame.layout.offsets().map(|offset| offset.wrapping_mul(2)));
        let beyond = frame.wraps().then(|| frame.within(0).inverse());
        Self::new(SplitCells { frame, capacities: filled(A::ZERO, len), offsets, beyond }, 2 * len)
    }

    /// Puts the `free` nodes, each entry before its exit, in the network. Of the others, those of `source` count as the
    /// source, and the rest as the target. Arcs out of the source and into the target are filled, which leaves every
    /// node a root. `capacity` takes a cell, and `supply` gives a node an excess or a deficit of its own.
    pub(super) fn load<I: Iterator<Item = usize>>(
        &mut self,
        free: impl Fn() -> I,
        source: &Nodes,
        capacity: impl Fn(usize) -> A,
        supply: impl Fn(usize) -> A,
    ) {
        free().for_each(|node| self.nodes[node].label = 0);
        free().for_each(|node| self.nodes[node] = self.alone(node, source, &capacity, supply(node)));
    }

    /// A free node as a tree of its own, with its through arc empty. It also stores the cell's capacity.
    #[inline(always)]
    pub(super) fn alone(&mut self, node: usize, source: &Nodes, capacity: impl Fn(usize) -> A, supply: A) -> Node<A> {
        let (is_exit, twin_is_free) = (node % 2 == 1, self.nodes[node ^ 1].label != ABSENT);
        if !(is_exit && twin_is_free) {
            self.graph.capacities[node / 2] = capacity(node / 2);
        }
        let room = self.graph.capacities[node / 2];
        let amount = match (is_exit, source.contains(node ^ 1)) {
            (true, true) => supply + room,
            (false, false) if !twin_is_free => supply - room,
            _ => supply,
        };
        Node::alone(amount, u8::from(!is_exit && twin_is_free && room > A::ZERO))
    }

    /// Takes the nodes out of the network again.
    pub(super) fn unload(&mut self, free: impl Iterator<Item = usize>) {
        free.for_each(|node| self.nodes[node].label = ABSENT);
    }

    /// The flow between cells, and the cells' capacities.
    pub(super) fn into_flows(self) -> (ArcFlows<A>, Vec<A>) {
        let mut flows = ArcFlows::new(self.graph.frame);
        for (node, own) in self.nodes.iter().enumerate().filter(|(_, own)| usize::from(own.parent) < THROUGH) {
            flows.add(node / 2, own.parent.into(), if node % 2 == 1 { own.amount } else { -own.amount });
        }
        (flows, self.graph.capacities)
    }
}
