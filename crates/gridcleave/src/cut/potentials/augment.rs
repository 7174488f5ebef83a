//! Makes any flow between cells a maximum pseudoflow, by shortest augmenting paths (Edmonds and Karp, 1972).
//!
//! A cell's through arc carries the least of its capacity, its inflow and its outflow. The rest is an excess at its
//! entry, or a deficit at its exit. Cells beside the source have unlimited inflow, and those beside the target unlimited
//! outflow. Once no excess can reach a deficit, all that an excess reaches is the least side of any cheapest cut. That
//! holds whatever the flow was at first, so the cut does not rest on the potentials.

use std::hint::select_unpredictable;

use super::super::amount::Amount;
use super::super::frame::Frame;
use super::super::network::{ArcFlows, Nodes, THROUGH, nth_slot, reverse};
use crate::grid::Neighbourhood;
use crate::memory::filled;
use crate::{Control, Mask, Result};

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

/// A node's state is 0 until it is reached, and then this plus the slot by which its parent did so.
const REACHED: u8 = 16;
const ABSENT: u8 = 1;

/// A cell's summary has a bit for each slot of its entry that has room, and then these.
const CARRIES: u16 = 1 << 9;
const DEFICIT: u16 = 1 << 10;
const EXCESS: u16 = 1 << 11;

/// The inflow and the outflow.
#[inline(always)]
fn sums<A: Amount, const STEPS: usize>(flows: [A; STEPS]) -> (A, A) {
    let (net, outflow) =
        flows.into_iter().fold((A::ZERO, A::ZERO), |(net, out), flow| (net + flow, out + flow.max(A::ZERO)));
    (outflow - net, outflow)
}

struct Search {
    summaries: Vec<u16>,
    states: Vec<u8>,
    queue: Vec<u32>,
    offsets: [usize; 9],
}

impl Search {
    /// The nearest exit with a deficit that a node can reach. If there is none, all that it reaches stays marked, and
    /// no later search enters it.
    fn nearest_deficit<const STEPS: usize>(&mut self, root: usize, control: &Control) -> Result<Option<usize>> {
        let Self { summaries, states, queue, offsets } = self;
        queue.clear();
        queue.push(root as u32);
        states[root] = REACHED;
        for head in 0.. {
            let Some(node) = queue.get(head).map(|&node| node as usize) else { break };
            let (summary, is_exit) = (summaries[node / 2], node % 2 == 1);
            if is_exit && summary & DEFICIT != 0 {
                return Ok(Some(node));
            }
            let ways = if is_exit { 0xff | (summary & CARRIES) >> 1 } else { summary };
            // Which nodes are new is a coin toss, so nothing branches on it.
            let (mut new, mut count, len) = ([0; 16], 0, queue.len());
            for slot in (0..STEPS + 1).map(nth_slot::<STEPS>) {
                let next = (node ^ 1).wrapping_add(offsets[slot]);
                let is_new = (states[next] == 0) & (ways >> slot & 1 == 1);
                states[next] = select_unpredictable(is_new, REACHED + slot as u8, states[next]);
                new[count % 16] = next as u32;
                count += usize::from(is_new);
            }
            queue.extend_from_slice(&new[..=STEPS]);
            queue.truncate(len + count);
            if head % (1 << 16) == 1 << 10 {
                control.report(1.0)?;
            }
        }
        Ok(None)
    }
}

impl<A: Amount> Network<'_, A> {
    /// The source's side of a cheapest cut. `None` if searches that succeed visit more than `budget` nodes.
    pub(super) fn maximise(&mut self, budget: usize, control: &Control) -> Result<Option<Nodes>> {
        match self.frame.neighbourhood {
            Neighbourhood::Four => self.maximise_with::<4>(budget, control),
            Neighbourhood::Six => self.maximise_with::<6>(budget, control),
            Neighbourhood::Eight => self.maximise_with::<8>(budget, control),
        }
    }

    /// `STEPS` is the number of the movers' steps.
    fn maximise_with<const STEPS: usize>(&mut self, mut budget: usize, control: &Control) -> Result<Option<Nodes>> {
        let (layout, mut offsets) = (self.frame.layout, [0; 9]);
        offsets[..8].copy_from_slice(&layout.offsets().map(|offset| offset.wrapping_mul(2)));
        let mut states = filled(0, 2 * layout.len());
        self.cells.inverse().positions().for_each(|index| states[2 * index..][..2].fill(ABSENT));
        let mut summaries = filled(0, layout.len());
        self.cells.positions().for_each(|index| summaries[index] = self.summary::<STEPS>(index));
        let overfull = (0..layout.len()).filter(|&index| summaries[index] & EXCESS != 0 && !self.firsts.get(index));
        let roots = Vec::from_iter(overfull.chain(self.firsts.positions()));
        let mut search = Search { summaries, states, queue: Vec::new(), offsets };
        for root in roots {
            while search.states[2 * root] == 0 && search.summaries[root] & EXCESS != 0 {
                let Some(end) = search.nearest_deficit::<STEPS>(2 * root, control)? else { break };
                self.augment::<STEPS>(&mut search, 2 * root, end);
                search.queue.iter().for_each(|&node| search.states[node as usize] = 0);
                let Some(left) = budget.checked_sub(search.queue.len()) else { return Ok(None) };
                budget = left;
            }
        }
        let side = Nodes::from_states(self.frame, &search.states, |state| state >= REACHED);
        let is_full = |index: usize| self.load::<STEPS>(index).through == self.capacities[index];
        debug_assert!(side.cut().positions().all(is_full), "the flow fills the cut");
        Ok(Some(side))
    }

    #[inline(always)]
    fn load<const STEPS: usize>(&self, index: usize) -> Load<A> {
        let (inflow, outflow) = sums(self.flows.around::<STEPS>(index));
        let inflow = if self.firsts.get(index) { A::MAX } else { inflow };
        let outflow = if self.lasts.get(index) { A::MAX } else { outflow };
        let through = self.capacities[index].min(inflow).min(outflow);
        Load { excess: inflow - through, through, deficit: outflow - through }
    }

    /// How much more can leave a node by a slot, given what goes through its cell.
    #[inline(always)]
    fn room(&self, node: usize, slot: usize, through: A) -> A {
        match (node % 2 == 1, slot == THROUGH) {
            (false, true) => self.capacities[node / 2] - through,
            (false, false) => -self.flows.get(node / 2, slot),
            (true, true) => through,
            (true, false) => A::MAX,
        }
    }

    #[inline(always)]
    fn summary<const STEPS: usize>(&self, index: usize) -> u16 {
        let Load { excess, through, deficit } = self.load::<STEPS>(index);
        let bit = |amount: A, bit: u16| if amount > A::ZERO { bit } else { 0 };
        let slots = (0..STEPS + 1).map(nth_slot::<STEPS>);
        let ways = slots.fold(0, |ways, slot| ways | bit(self.room(2 * index, slot, through), 1 << slot));
        ways | bit(through, CARRIES) | bit(deficit, DEFICIT) | bit(excess, EXCESS)
    }

    fn augment<const STEPS: usize>(&mut self, search: &mut Search, root: usize, end: usize) {
        let (mut path, mut node) = (Vec::new(), end);
        while node != root {
            let slot = usize::from(search.states[node] - REACHED);
            node = (node ^ 1).wrapping_add(search.offsets[reverse(slot)]);
            path.push((node, slot));
        }
        let load = |node: usize| self.load::<STEPS>(node / 2);
        let wanted = load(root).excess.min(load(end).deficit);
        let amount =
            path.iter().fold(wanted, |least, &(node, slot)| least.min(self.room(node, slot, load(node).through)));
        for &(node, step) in path.iter().filter(|&&(_, slot)| slot != THROUGH) {
            self.flows.add(node / 2, step, amount);
        }
        for index in path.into_iter().map(|(node, _)| node / 2).chain([end / 2]) {
            search.summaries[index] = self.summary::<STEPS>(index);
        }
    }
}
