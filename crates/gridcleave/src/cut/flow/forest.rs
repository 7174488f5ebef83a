//! A pseudoflow on an implicit graph, with no list of arcs.
//!
//! A node's arcs are its *slots*, and [`reverse`] gives an arc's slot at its other end. Outside the forest every arc is
//! empty or full, so only the flows on the forest's arcs need storing, and a bit for each other arc that can fill up.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::super::amount::Amount;
use super::super::network::{Nodes, reverse};
use crate::grid::bits_of;
use crate::memory::roomy;

/// The parent slot of a root.
pub(in super::super) const ROOT: u8 = 15;
/// The label of a node that is not in the network.
pub(in super::super) const ABSENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(in super::super) struct Node<A> {
    /// The flow on the arc to its parent. A root has its excess here, or below 0 its deficit.
    pub(in super::super) amount: A,
    pub(in super::super) label: u32,
    /// A bit for each slot.
    pub(super) children: u16,
    pub(super) parent: u8,
    /// The graph's own bits, which tell by which arcs outside the forest flow can leave.
    pub(in super::super) open: u8,
}

impl<A: Amount> Node<A> {
    /// A tree of its own.
    pub(in super::super) fn alone(amount: A, open: u8) -> Self {
        let own = Self { amount, label: 0, children: 0, parent: ROOT, open };
        Self { label: own.first_label(), ..own }
    }

    /// The label with which this root's tree starts.
    pub(super) fn first_label(self) -> u32 {
        if self.amount > A::ZERO { 2 } else { 1 }
    }

    /// A bit for each slot whose arc is in the forest.
    pub(super) fn links(self) -> u16 {
        (self.children | 1 << self.parent) & !(1 << ROOT)
    }
}

/// The arcs of a network. Each has a direction in which its flow counts as positive.
pub(in super::super) trait Graph<A> {
    /// The node at the other end of a slot.
    fn across(&self, node: usize, slot: usize) -> usize;

    /// Whether flow that leaves by this slot counts as positive.
    fn is_forward(node: usize, slot: usize) -> bool;

    /// How much more can leave by this slot while its arc carries `flow`; [`Amount::MAX`] if there is no limit.
    fn room(&self, node: usize, slot: usize, flow: A) -> A;

    /// A bit for each slot by which flow can leave a node, if its arc is outside the forest.
    fn exits(&self, node: usize, own: Node<A>) -> u16;

    /// A bit for each slot by which flow might come in, if its arc is outside the forest.
    fn entrances(&self, node: usize) -> u16;

    /// One of a node's [exits](Graph::exits) that leads to a node of this label.
    fn way_to(&self, nodes: &[Node<A>], node: usize, label: u32) -> Option<usize>;

    /// The flow on the arc of one of a node's [exits](Graph::exits).
    fn idle_flow(&self, nodes: &[Node<A>], node: usize, slot: usize) -> A;

    /// Notes that a slot's arc leaves the forest with no room towards `next`.
    fn fill(nodes: &mut [Node<A>], node: usize, slot: usize, next: usize);
}

pub(in super::super) struct Forest<A, G> {
    pub(in super::super) nodes: Vec<Node<A>>,
    pub(in super::super) graph: G,
}

impl<A: Amount, G: Graph<A>> Forest<A, G> {
    /// None of the nodes is in the network yet.
    pub(in super::super) fn new(graph: G, count: usize) -> Self {
        let mut nodes = roomy(count);
        nodes.resize(count, Node { label: ABSENT, ..Node::alone(A::ZERO, 0) });
        Self { nodes, graph }
    }

    #[inline(always)]
    pub(super) fn across(&self, node: usize, slot: usize) -> usize {
        self.graph.across(node, slot)
    }

    /// Whether more flow can go from a node to the one across this slot.
    #[inline(always)]
    fn has_room(&self, node: usize, slot: usize, next: usize) -> bool {
        let own = self.nodes[node];
        if own.links() >> slot & 1 == 0 {
            return self.graph.exits(node, own) >> slot & 1 == 1;
        }
        let child = if usize::from(own.parent) == slot { node } else { next };
        self.graph.room(node, slot, self.nodes[child].amount) > A::ZERO
    }

    /// Once no excess can reach a deficit: adds to `reached` all that an excess can reach, or else all that can reach a
    /// deficit. Those are the least sides that any cheapest cut has.
    pub(in super::super) fn reach(&self, free: impl Iterator<Item = usize>, from_deficits: bool, reached: &mut Nodes) {
        let sign = if from_deficits { Ordering::Less } else { Ordering::Greater };
        let is_seed = |&node: &usize| self.nodes[node].parent == ROOT && self.nodes[node].amount.cmp(&A::ZERO) == sign;
        let mut queue = VecDeque::new();
        for seed in free.filter(is_seed) {
            queue.extend(reached.insert(seed).then_some(seed));
            while let Some(node) = queue.pop_front() {
                let own = self.nodes[node];
                let idle = if from_deficits { self.graph.entrances(node) } else { self.graph.exits(node, own) };
                for slot in bits_of((idle | own.links()).into()) {
                    let next = self.across(node, slot);
                    let (from, slot, to) = if from_deficits { (next, reverse(slot), node) } else { (node, slot, next) };
                    if !reached.contains(next) && self.nodes[next].label != ABSENT && self.has_room(from, slot, to) {
                        reached.insert(next);
                        queue.push_back(next);
                    }
                }
            }
        }
    }

    /// The sum of the excesses.
    pub(in super::super) fn excess(&self, free: impl Iterator<Item = usize>) -> i128 {
        let roots = free.map(|node| self.nodes[node]).filter(|own| own.parent == ROOT);
        roots.map(|own| own.amount.max(A::ZERO).into()).sum()
    }
}
