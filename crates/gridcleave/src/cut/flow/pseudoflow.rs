//! Hochbaum's pseudoflow algorithm ("The Pseudoflow Algorithm: A New Algorithm for the Maximum-Flow Problem", 2008),
//! highest label first.
//!
//! Only roots have an excess or a deficit. Labels never fall from a root to its leaves, a root with no excess has label
//! 1, and an arc with room goes down by at most 1. A tree with excess looks among its nodes of the root's label for an
//! arc down to another tree ([`Solver::advance`]). It then hangs itself from that arc ([`Solver::merge`]), sends its
//! excess to the new root, and splits wherever an arc is too narrow ([`Solver::push`]). With no such arc, those nodes'
//! labels rise. A tree above a label that no node has can reach no deficit, and is done ([`Solver::strand`]).
//!
//! Labels start flat on purpose. With true distances to the target, all excess runs down the same few ways, and
//! maps take a hundred times as long. Excess that reaches no deficit is dear too: its trees are relabelled until a gap
//! shows that. So callers reverse the network where that has the lesser supply.
//!
//! No sum overflows. The excesses never add up to more than they did at first, which the caller keeps within a quarter
//! of an amount's range. Flow that runs in loops has no such bound, so the solver gives up once an arc carries half the
//! range. One more excess still fits on top of that, and an unlimited arc, whose capacity is the whole range, is never
//! full.

use std::collections::VecDeque;

use super::super::amount::Amount;
use super::super::network::reverse;
use super::forest::{ABSENT, Forest, Graph, ROOT};
use crate::grid::bits_of;
use crate::{Control, Result};

/// The label of a node that can reach no deficit.
const STRANDED: u32 = ABSENT - 1;

/// What has one label.
#[derive(Default)]
struct Level {
    /// The roots with excess, oldest first.
    active: VecDeque<u32>,
    nodes: usize,
}

struct Solver<'a, A, G> {
    forest: &'a mut Forest<A, G>,
    levels: Vec<Level>,
    highest: usize,
    /// Nodes visited so far.
    work: usize,
    /// The most flow that an arc has had.
    widest: A,
}

/// Moves excess among the loaded nodes until none can reach a deficit. `false` if a flow grew too large to count.
pub(in super::super) fn solve<A: Amount, G: Graph<A>>(
    forest: &mut Forest<A, G>,
    free: impl Iterator<Item = usize>,
    control: &Control,
) -> Result<bool> {
    let mut levels = Vec::from_iter((0..3).map(|_| Level::default()));
    for node in free {
        let own = forest.nodes[node];
        levels[own.label as usize].nodes += 1;
        levels[2].active.extend((own.label == 2 && own.parent == ROOT).then_some(node as u32));
    }
    let (mut solver, mut reported) = (Solver { forest, levels, highest: 2, work: 0, widest: A::ZERO }, 0);
    while solver.highest > 0 {
        let label = solver.highest;
        match solver.levels[label].active.pop_front() {
            None => solver.highest -= 1,
            Some(root) if label > 1 && solver.levels[label - 1].nodes == 0 => solver.strand(root as usize),
            Some(root) => solver.advance(root as usize),
        }
        if solver.widest > A::MAX >> 1 {
            return Ok(false);
        } else if solver.work - reported > 1 << 16 {
            reported = solver.work;
            control.report(reported as f64 / (reported as f64 + 4.0 * solver.forest.nodes.len() as f64))?;
        }
    }
    Ok(true)
}

impl<A: Amount, G: Graph<A>> Solver<'_, A, G> {
    #[inline(always)]
    fn activate(&mut self, root: usize) {
        let label = self.forest.nodes[root].label as usize;
        self.levels[label].active.push_back(root as u32);
        self.highest = self.highest.max(label);
    }

    fn strand(&mut self, root: usize) {
        let mut stack = vec![root];
        while let Some(node) = stack.pop() {
            let label = std::mem::replace(&mut self.forest.nodes[node].label, STRANDED);
            self.levels[label as usize].nodes -= 1;
            stack.extend(bits_of(self.forest.nodes[node].children.into()).map(|slot| self.forest.across(node, slot)));
        }
    }

    /// Walks the part of a tree that has its root's label, until it finds an arc down. A node's label rises once
    /// neither it nor any node below it has one.
    fn advance(&mut self, root: usize) {
        let forest = &mut *self.forest;
        let (label, mut node, mut raised) = (forest.nodes[root].label, root, 0);
        let way_down = 'walk: loop {
            if let Some(slot) = forest.graph.way_to(&forest.nodes, node, label - 1) {
                break Some(slot);
            }
            let mut untried = forest.nodes[node].children;
            loop {
                if untried != 0 {
                    let child = forest.across(node, untried.trailing_zeros() as usize);
                    untried &= untried - 1;
                    if forest.nodes[child].label == label {
                        node = child;
                        break;
                    }
                    continue;
                }
                forest.nodes[node].label += 1;
                raised += 1;
                if node == root {
                    break 'walk None;
                }
                let slot = usize::from(forest.nodes[node].parent);
                node = forest.across(node, slot);
                untried = forest.nodes[node].children & !1 << reverse(slot);
            }
        };
        if self.levels.len() == label as usize + 1 {
            self.levels.push(Level::default());
        }
        self.levels[label as usize].nodes -= raised;
        self.levels[label as usize + 1].nodes += raised;
        self.work += raised + 8;
        match way_down {
            Some(slot) => self.merge(root, node, slot),
            None => self.activate(root),
        }
    }

    /// Makes `node` the top of its tree, hangs it from the slot, and sends the old root's excess on.
    fn merge(&mut self, root: usize, mut node: usize, mut slot: usize) {
        let forest = &mut *self.forest;
        let mut flow = forest.graph.idle_flow(&forest.nodes, node, slot);
        let parent = forest.across(node, slot);
        forest.nodes[parent].children |= 1 << reverse(slot);
        loop {
            let own = &mut forest.nodes[node];
            let old_slot = usize::from(std::mem::replace(&mut own.parent, slot as u8));
            flow = std::mem::replace(&mut own.amount, flow);
            own.children &= !(1 << slot);
            if node == root {
                return self.push(root, flow);
            }
            own.children |= 1 << old_slot;
            (node, slot) = (forest.across(node, old_slot), reverse(old_slot));
        }
    }

    /// Sends excess from a node to its root. What an arc cannot take stays below it, in a tree of its own.
    fn push(&mut self, mut node: usize, mut excess: A) {
        while self.forest.nodes[node].parent != ROOT {
            let forest = &mut *self.forest;
            let (slot, flow) = (usize::from(forest.nodes[node].parent), forest.nodes[node].amount);
            let (parent, room) = (forest.across(node, slot), forest.graph.room(node, slot, flow));
            if room >= excess {
                forest.nodes[node].amount += if G::is_forward(node, slot) { excess } else { -excess };
                self.widest = self.widest.max(forest.nodes[node].amount);
            } else {
                G::fill(&mut forest.nodes, node, slot, parent);
                forest.nodes[parent].children &= !(1 << reverse(slot));
                (forest.nodes[node].parent, forest.nodes[node].amount) = (ROOT, excess - room);
                self.activate(node);
                if room == A::ZERO {
                    return;
                }
                excess = room;
            }
            node = parent;
        }
        let held = self.forest.nodes[node].amount;
        self.forest.nodes[node].amount += excess;
        if held <= A::ZERO && excess > -held {
            self.activate(node);
        }
    }
}
