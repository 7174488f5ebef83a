//! Makes any flow between cells a maximum pseudoflow, by shortest augmenting paths (Edmonds and Karp, 1972).
//!
//! A cell's through arc carries the least of its capacity, its inflow and its outflow. The rest is an excess at its
//! entry, or a deficit at its exit. Cells beside the source have unlimited inflow, and those beside the target unlimited
//! outflow. Once no excess can reach a deficit, all that an excess reaches is the least side of any cheapest cut. That
//! holds whatever the flow was at first, so the cut does not rest on the potentials.

use super::super::amount::Amount;
use super::super::frame::Frame;
use super::super::network::{ArcFlows, Nodes, THROUGH, reverse};
use crate::grid::Neighbourhood;
use crate::memory::filled;
use crate::{Control, Mask, Result};

/// Beyond the flows and the capacities.
pub(super) const BYTES_PER_CELL: usize = 11;

pub(super) struct Network<'a, A> {
    pub(super) frame: Frame,
    pub(super) flows: &'a mut ArcFlows<A>,
    pub(super) capacities: &'a [A],
    /// The cells that are in the network, and those of them with unlimited inflow and outflow.
    pub(super) cells: &'a Mask,
    pub(super) firsts: &'a Mask,
    pub(super) lasts: &'a Mask,
}

struct Load<A> {
    excess: A,
    through: A,
    deficit: A,
}

struct Search {
    /// All that failed searches have reached, and what the present one has.
    reached: Nodes,
    /// The slot by which each node's parent reached it.
    slots: Vec<u8>,
    queue: Vec<u32>,
    offsets: [usize; 9],
}

impl<A: Amount> Network<'_, A> {
    /// The source's side of a cheapest cut. `None` if searches that succeed visit more than `budget` nodes.
    pub(super) fn maximise(&mut self, mut budget: usize, control: &Control) -> Result<Option<Nodes>> {
        let mut offsets = [0; 9];
        offsets[..8].copy_from_slice(&self.frame.layout.offsets().map(|offset| offset.wrapping_mul(2)));
        let slots = filled(0, 2 * self.frame.layout.len());
        let mut search = Search { reached: Nodes::none(self.frame), slots, queue: Vec::new(), offsets };
        let inner = self.cells.without(self.firsts);
        let overfull = Vec::from_iter(inner.positions().filter(|&index| self.load(index).excess > A::ZERO));
        for root in overfull.into_iter().chain(self.firsts.positions()) {
            while !search.reached.contains(2 * root) && self.load(root).excess > A::ZERO {
                let Some(end) = self.search(&mut search, 2 * root, control)? else { break };
                self.augment(&search, 2 * root, end);
                search.queue.iter().for_each(|&node| search.reached.remove(node as usize));
                let Some(left) = budget.checked_sub(search.queue.len()) else { return Ok(None) };
                budget = left;
            }
        }
        Ok(Some(search.reached))
    }

    #[inline(always)]
    fn load(&self, index: usize) -> Load<A> {
        let add = |(inflow, outflow): (A, A), step: usize| {
            let flow = self.flows.get(index, step);
            (inflow - flow.min(A::ZERO), outflow + flow.max(A::ZERO))
        };
        let mut sums = [0, 2, 4, 6].into_iter().fold((A::ZERO, A::ZERO), add);
        if self.frame.neighbourhood == Neighbourhood::Eight {
            sums = [1, 3, 5, 7].into_iter().fold(sums, add);
        }
        let inflow = if self.firsts.get(index) { A::MAX } else { sums.0 };
        let outflow = if self.lasts.get(index) { A::MAX } else { sums.1 };
        let through = self.capacities[index].min(inflow).min(outflow);
        Load { excess: inflow - through, through, deficit: outflow - through }
    }

    /// How much more can leave a node by a slot.
    #[inline(always)]
    fn room(&self, node: usize, slot: usize) -> A {
        match (node % 2 == 1, slot == THROUGH) {
            (false, true) => self.capacities[node / 2] - self.load(node / 2).through,
            (false, false) => -self.flows.get(node / 2, slot),
            (true, true) => self.load(node / 2).through,
            (true, false) => A::MAX,
        }
    }

    /// The nearest exit with a deficit that a node can reach.
    fn search(&self, search: &mut Search, root: usize, control: &Control) -> Result<Option<usize>> {
        let Search { reached, slots, queue, offsets } = search;
        queue.clear();
        queue.push(root as u32);
        reached.insert(root);
        for head in 0.. {
            let Some(node) = queue.get(head).map(|&node| node as usize) else { break };
            if node % 2 == 1 && self.load(node / 2).deficit > A::ZERO {
                return Ok(Some(node));
            }
            let mut try_slot = |slot: usize| {
                let next = (node ^ 1).wrapping_add(offsets[slot]);
                if !reached.contains(next) && self.cells.get(next / 2) && self.room(node, slot) > A::ZERO {
                    reached.insert(next);
                    slots[next] = slot as u8;
                    queue.push(next as u32);
                }
            };
            try_slot(THROUGH);
            self.frame.neighbourhood.steps().for_each(try_slot);
            if head % (1 << 16) == 1 << 10 {
                control.report(1.0)?;
            }
        }
        Ok(None)
    }

    fn augment(&mut self, search: &Search, root: usize, end: usize) {
        let (mut path, mut node) = (Vec::new(), end);
        while node != root {
            let slot = usize::from(search.slots[node]);
            node = (node ^ 1).wrapping_add(search.offsets[reverse(slot)]);
            path.push((node, slot));
        }
        let wanted = self.load(root / 2).excess.min(self.load(end / 2).deficit);
        let amount = path.iter().fold(wanted, |least, &(node, slot)| least.min(self.room(node, slot)));
        for (node, step) in path.into_iter().filter(|&(_, slot)| slot != THROUGH) {
            self.flows.add(node / 2, step, amount);
        }
    }
}
