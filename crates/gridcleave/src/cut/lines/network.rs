//! The [triangles](super::triangles) as a graph for a pseudoflow, for regions of very many patches.
//!
//! Triangle `i` of a block is node `4 * block + i`. Its three arcs cross its edges, and each carries up to the edge's
//! cost in either direction. A node is [`open`](Node::open) at each slot by which flow can leave it.

use super::super::amount::Amount;
use super::super::flow::{Forest, Graph, Node, pseudoflow};
use super::super::network::{Nodes, reverse};
use super::super::plane::Plane;
use super::super::potentials::Metric;
use super::lengths::LineMetric;
use super::triangles::{SIDES, SPOKES, cells, round, touching};
use crate::grid::bits_of;
use crate::{Error, ErrorKind, Result};

/// The slots to the next triangle of the block, and to the one before.
const ONWARD: usize = 0;
const BACK: usize = 4;
/// Each triangle's slot to the block beyond.
const OUT: [usize; 4] = [6, 2, 2, 6];

struct Triangles<'a> {
    metric: &'a LineMetric,
    weights: &'a [f64],
    stride: usize,
    offsets: [[usize; 8]; 4],
}

impl<'a> Triangles<'a> {
    fn new(metric: &'a LineMetric, weights: &'a [f64], stride: usize) -> Self {
        let beyond = [stride.wrapping_neg(), 1, stride, usize::MAX];
        let offsets = std::array::from_fn(|own| {
            let mut offsets = [0; 8];
            (offsets[ONWARD], offsets[BACK]) = ((own + 1) % 4, (own + 3) % 4);
            offsets[OUT[own]] = beyond[own].wrapping_mul(4).wrapping_add(own ^ 2);
            offsets
        });
        Self { metric, weights, stride, offsets }
    }

    #[inline(always)]
    fn next(&self, node: usize, slot: usize) -> usize {
        (node & !3).wrapping_add(self.offsets[node % 4][slot % 8])
    }

    /// The cost of the edge that a slot's arc crosses.
    #[inline(always)]
    fn capacity(&self, node: usize, slot: usize) -> i64 {
        let (cells, own, next) = (cells(node / 4, self.stride), node % 4, (node + 1) % 4);
        let half = |place: usize, step: usize| self.metric.half(cells[place], self.weights[cells[place]], step);
        match slot {
            ONWARD => half(next, SPOKES[next]),
            BACK => half(own, SPOKES[own]),
            _ => half(own, SIDES[own]) + half(next, SIDES[own] ^ 4),
        }
    }
}

impl<A: Amount> Graph<A> for Triangles<'_> {
    #[inline(always)]
    fn across(&self, node: usize, slot: usize) -> usize {
        self.next(node, slot)
    }

    #[inline(always)]
    fn is_forward(_: usize, slot: usize) -> bool {
        slot < 4
    }

    #[inline(always)]
    fn room(&self, node: usize, slot: usize, flow: A) -> A {
        A::from_i64(self.capacity(node, slot)) - if slot < 4 { flow } else { -flow }
    }

    #[inline(always)]
    fn exits(&self, _: usize, own: Node<A>) -> u16 {
        own.open.into()
    }

    #[inline(always)]
    fn entrances(&self, node: usize) -> u16 {
        1 << ONWARD | 1 << BACK | 1 << OUT[node % 4]
    }

    #[inline(always)]
    fn way_to(&self, nodes: &[Node<A>], node: usize, label: u32) -> Option<usize> {
        let leads = |slot: usize| u8::from(nodes[self.next(node, slot)].label == label) << slot;
        let slots = (leads(ONWARD) | leads(BACK) | leads(OUT[node % 4])) & nodes[node].open;
        (slots != 0).then(|| slots.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn idle_flow(&self, nodes: &[Node<A>], node: usize, slot: usize) -> A {
        if nodes[self.next(node, slot)].open >> reverse(slot) & 1 == 1 {
            return A::ZERO;
        }
        let inflow = A::from_i64(self.capacity(node, slot));
        if slot < 4 { -inflow } else { inflow }
    }

    #[inline(always)]
    fn fill(nodes: &mut [Node<A>], node: usize, slot: usize, next: usize) {
        nodes[node].open &= !(1 << slot);
        nodes[next].open |= 1 << reverse(slot);
    }
}

/// For each block, the triangles on one side of a cheapest barrier: the least that the source can have, or else the
/// target.
pub(super) fn side(plane: &Plane<'_>, metric: &LineMetric, near_target: bool) -> Result<Vec<u8>> {
    if plane.layout().len() >= 1 << 30 {
        return Err(Error::new(ErrorKind::TooLarge, "the map is too large for a line among so many patches; crop it"));
    }
    match attempt::<i64>(plane, metric, near_target)? {
        Some(side) => Ok(side),
        None => Ok(attempt::<i128>(plane, metric, near_target)?.expect("all costs add up to less than 128 bits")),
    }
}

/// `None` if the amounts are too narrow.
fn attempt<A: Amount>(plane: &Plane<'_>, metric: &LineMetric, near_target: bool) -> Result<Option<Vec<u8>>> {
    let (problem, layout) = (plane.problem, plane.layout());
    problem.check_memory(4 * size_of::<Node<A>>() + size_of::<f64>() + 12)?;
    let mut weights = problem.costs(&plane.paid, |cost| metric.weight(cost));
    plane.ground.without(&plane.paid).positions().for_each(|index| weights[index] = f64::INFINITY);
    let [source, target] = [&plane.source, &plane.target].map(|region| round(plane, region));
    let has = |side: &[u8], node: usize| side[node / 4] >> (node % 4) & 1 == 1;
    let blocks = touching(&plane.ground);
    let free = || {
        let free_in = |block: usize| bits_of((!(source[block] | target[block]) & 15).into());
        blocks.positions().flat_map(move |block| free_in(block).map(move |own| 4 * block + own))
    };
    let mut forest = Forest::<A, _>::new(Triangles::new(metric, &weights, layout.stride), 4 * layout.len());
    let (mut supply, mut demand) = (0, 0);
    for node in free() {
        let (mut amount, mut open) = (0, 0);
        for slot in [ONWARD, BACK, OUT[node % 4]] {
            let (next, capacity) = (forest.graph.next(node, slot), forest.graph.capacity(node, slot));
            match (has(&source, next), has(&target, next)) {
                (true, _) => amount += capacity,
                (_, true) => amount -= capacity,
                _ => open |= u8::from(capacity > 0) << slot,
            }
        }
        (supply, demand) = (supply + i128::from(amount.max(0)), demand - i128::from(amount.min(0)));
        forest.nodes[node] = Node::alone(A::from_i64(amount), open);
    }
    let is_reversed = demand < supply;
    if is_reversed {
        free().for_each(|node| forest.nodes[node] = Node::alone(-forest.nodes[node].amount, forest.nodes[node].open));
    }
    if supply.min(demand) > (A::MAX >> 2).into() || !pseudoflow::solve(&mut forest, free(), problem.control)? {
        return Ok(None);
    }
    let mut reached = Nodes::blank(2 * layout.len());
    forest.reach(free(), is_reversed != near_target, &mut reached);
    let mut side = if near_target { target } else { source };
    reached.iter().for_each(|node| side[node / 4] |= 1 << (node % 4));
    Ok(Some(side))
}
