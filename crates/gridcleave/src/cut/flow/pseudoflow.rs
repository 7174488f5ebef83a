//! Hochbaum's pseudoflow algorithm ("The Pseudoflow Algorithm: A New Algorithm for the Maximum-Flow Problem", 2008),
//! highest label first.
//!
//! Only roots have an excess or a deficit. Labels never fall from a root to its leaves, deficits have label 1, and an
//! arc with room goes down by at most 1. A tree with excess looks among its nodes of the root's label for an arc down
//! to another tree. It then hangs itself from that arc ([`Solver::merge`]) and sends its excess to the new root,
//! and splits wherever an arc is too narrow ([`Solver::push`]). With no such arc, those nodes' labels rise.
//!
//! From time to time [`Solver::relabel`] raises all labels as far as the rules allow. That drops the trees that can
//! reach no deficit, and the work is done when no others are left.

use std::collections::VecDeque;

use super::forest::{ABSENT, Amount, Forest, ROOT, THROUGH, reverse};
use crate::grid::bits_of;
use crate::{Control, Result};

/// The label of a node that can reach no deficit.
const STRANDED: u32 = ABSENT - 1;

struct Solver<'a, A> {
    forest: &'a mut Forest<A>,
    /// The roots with excess, by label.
    active: Vec<VecDeque<u32>>,
    highest: usize,
    /// Labels raised one at a time since the last [`Solver::relabel`].
    raised: usize,
}

/// Moves excess until none can reach a deficit.
pub(super) fn solve<A: Amount>(forest: &mut Forest<A>, control: &Control) -> Result<()> {
    let mut solver = Solver { forest, active: Vec::new(), highest: 0, raised: 0 };
    for round in 1u32.. {
        let patience = solver.relabel(control)? * tune("PAT", 100) / 100 + 64;
        let mut turns = 0u32;
        while solver.raised < patience {
            let Some(root) = solver.next_root() else { return Ok(()) };
            solver.advance(root);
            turns = turns.wrapping_add(1);
            if turns % (1 << 12) == 0 {
                control.report(f64::from(round) / f64::from(round + 8))?;
            }
        }
    }
    Ok(())
}

fn tune(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

impl<A: Amount> Solver<'_, A> {
    fn activate(&mut self, root: usize) {
        let label = self.forest.nodes[root].label as usize;
        if self.active.len() <= label {
            self.active.resize_with(label + 1, VecDeque::new);
        }
        self.active[label].push_back(root as u32);
        self.highest = self.highest.max(label);
    }

    fn next_root(&mut self) -> Option<usize> {
        loop {
            if let Some(root) = self.active.get_mut(self.highest)?.pop_front() {
                return Some(root as usize);
            }
            self.highest = self.highest.checked_sub(1)?;
        }
    }

    /// Walks the part of a tree that has its root's label, until it finds an arc down. A node's label rises once
    /// neither it nor any node below it has one.
    fn advance(&mut self, root: usize) {
        let label = self.forest.nodes[root].label;
        let mut node = root;
        loop {
            if let Some(slot) = self.way_down(node, label - 1) {
                return self.merge(root, node, slot);
            }
            loop {
                let forest = &*self.forest;
                let mut children = bits_of(forest.nodes[node].children.into()).map(|slot| forest.across(node, slot));
                if let Some(child) = children.find(|&child| forest.nodes[child].label == label) {
                    node = child;
                    break;
                }
                self.forest.nodes[node].label += 1;
                self.raised += 1;
                if node == root {
                    return self.activate(root);
                }
                node = self.forest.across(node, self.forest.nodes[node].parent.into());
            }
        }
    }

    /// A slot with room that leads to this label. No node of the same tree has it.
    #[inline(always)]
    fn way_down(&self, node: usize, label: u32) -> Option<usize> {
        let forest = &*self.forest;
        let slots =
            u64::from(forest.nodes[node].can_cross) << THROUGH | if node % 2 == 1 { forest.steps.into() } else { 0 };
        bits_of(slots).find(|&slot| forest.nodes[forest.across(node, slot)].label == label)
    }

    /// Makes `node` the top of its tree, hangs it from the slot, and sends the old root's excess on.
    fn merge(&mut self, root: usize, mut node: usize, mut slot: usize) {
        let forest = &mut *self.forest;
        let mut flow = if slot == THROUGH && node % 2 == 1 { forest.capacities[node / 2] } else { A::default() };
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
        let zero = A::default();
        while self.forest.nodes[node].parent != ROOT {
            let forest = &mut *self.forest;
            let (slot, flow) = (usize::from(forest.nodes[node].parent), forest.nodes[node].amount);
            let (parent, forward) = (forest.across(node, slot), (node % 2 == 1) != (slot == THROUGH));
            let room = match (forward, slot == THROUGH) {
                (true, true) => forest.capacities[node / 2] - flow,
                (true, false) => excess,
                (false, _) => flow,
            };
            if room >= excess {
                forest.nodes[node].amount += if forward { excess } else { -excess };
            } else {
                if slot == THROUGH {
                    (forest.nodes[node].can_cross, forest.nodes[parent].can_cross) = (false, true);
                }
                forest.nodes[parent].children &= !(1 << reverse(slot));
                (forest.nodes[node].parent, forest.nodes[node].amount) = (ROOT, excess - room);
                self.activate(node);
                if room == zero {
                    return;
                }
                excess = room;
            }
            node = parent;
        }
        let held = self.forest.nodes[node].amount;
        self.forest.nodes[node].amount += excess;
        if held <= zero && excess > -held {
            self.activate(node);
        }
    }

    /// Gives every node its distance to a deficit, where the way from a parent to its child is free. Returns how many
    /// nodes have one.
    fn relabel(&mut self, control: &Control) -> Result<usize> {
        self.active.iter_mut().for_each(VecDeque::clear);
        (self.highest, self.raised) = (0, 0);
        let (mut level, mut next_level, mut count) = (Vec::new(), Vec::new(), 0);
        for (node, own) in self.forest.nodes.iter_mut().enumerate().filter(|(_, own)| own.label != ABSENT) {
            own.label = STRANDED;
            if own.parent == ROOT && own.amount < A::default() {
                own.label = 1;
                level.push(node as u32);
            }
        }
        let mut label = 1;
        while !level.is_empty() {
            if count >> 18 != (count + level.len()) >> 18 {
                control.report(0.0)?;
            }
            (label, count) = (label + 1, count + level.len());
            for node in level.drain(..).map(|node| node as usize) {
                let own = self.forest.nodes[node];
                let slots = own.children
                    | u16::from(!own.can_cross) << THROUGH
                    | if node % 2 == 0 { self.forest.steps } else { 0 };
                for slot in bits_of(slots.into()) {
                    let mut before = self.forest.across(node, slot);
                    while self.forest.nodes[before].label == STRANDED {
                        let own = &mut self.forest.nodes[before];
                        own.label = label;
                        next_level.push(before as u32);
                        if own.parent != ROOT {
                            let slot = own.parent.into();
                            before = self.forest.across(before, slot);
                        } else if own.amount > A::default() {
                            self.activate(before);
                        }
                    }
                }
            }
            std::mem::swap(&mut level, &mut next_level);
        }
        Ok(count)
    }
}
