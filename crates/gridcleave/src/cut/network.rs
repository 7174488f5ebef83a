//! The split-cell network, in which a cut of cells is a cut of arcs.
//!
//! Each cell is two nodes: `2 * index` is its *entry* and `2 * index + 1` its *exit*. The *through* arc from entry to
//! exit has the cell's cost as its capacity. Unlimited arcs lead from each exit to the neighbours' entries. A node's
//! arcs are its *slots*: one for each of the eight steps, and [`THROUGH`].

use super::amount::Amount;
use super::frame::Frame;
use super::problem::{Problem, Terminals};
use crate::Mask;
use crate::grid::{Neighbourhood, bits_of};
use crate::memory::filled;

pub(super) const THROUGH: usize = 8;

/// The slot of the same arc at its other end.
#[inline(always)]
pub(super) fn reverse(slot: usize) -> usize {
    if slot == THROUGH { THROUGH } else { slot ^ 4 }
}

/// The slots of a node, where movers have 4, 6 or 8 `STEPS`: those clockwise from north, and then [`THROUGH`].
#[inline(always)]
pub(super) fn nth_slot<const STEPS: usize>(nth: usize) -> usize {
    if STEPS == 6 { nth + nth / 3 } else { 8 / STEPS * nth }
}

/// A set of nodes: the cells whose entries are in it, and those whose exits are.
#[derive(Clone)]
pub(super) struct Nodes([Mask; 2]);

impl Nodes {
    pub(super) fn none(frame: Frame) -> Self {
        Self([frame.blank(), frame.blank()])
    }

    /// No nodes, with room for those of this many cells.
    pub(super) fn blank(cells: usize) -> Self {
        Self([Mask::blank(1, cells), Mask::blank(1, cells)])
    }

    /// The nodes whose states pass the test.
    pub(super) fn from_states(frame: Frame, states: &[u8], test: impl Fn(u8) -> bool) -> Self {
        let mut nodes = Self::none(frame);
        for (half, cells) in nodes.0.iter_mut().enumerate() {
            cells.add_where(0, states.as_chunks::<2>().0, |pair| test((u16::from_le_bytes(pair) >> (8 * half)) as u8));
        }
        nodes
    }

    /// The source's side of the cut that keeps just these cells.
    pub(super) fn keeping(problem: &Problem<'_>, kept: Mask) -> Self {
        Self([problem.frame.around(&kept).intersection(&problem.open).union(&problem.protected), kept])
    }

    /// What is on the source's side of every cut.
    pub(super) fn least(terminals: &Terminals) -> Self {
        Self([terminals.source.union(&terminals.firsts), terminals.source.clone()])
    }

    /// What is on the source's side of any cut.
    pub(super) fn most(problem: &Problem<'_>, terminals: &Terminals) -> Self {
        let entries = problem.open.without(&terminals.target);
        let exits = entries.without(&terminals.lasts);
        Self([entries, exits])
    }

    #[inline(always)]
    pub(super) fn contains(&self, node: usize) -> bool {
        self.0[node % 2].get(node / 2)
    }

    /// Adds a node, and tells whether it is new.
    #[inline(always)]
    pub(super) fn insert(&mut self, node: usize) -> bool {
        let is_new = !self.contains(node);
        self.0[node % 2].set(node / 2);
        is_new
    }

    pub(super) fn remove(&mut self, node: usize) {
        self.0[node % 2].unset(node / 2);
    }

    pub(super) fn without(&self, other: &Self) -> Self {
        Self([0, 1].map(|half| self.0[half].without(&other.0[half])))
    }

    /// The same nodes in the network whose arcs are all reversed, where entries and exits change places.
    pub(super) fn mirrored(self) -> Self {
        let Self([entries, exits]) = self;
        Self([exits, entries])
    }

    /// The nodes of all other open cells.
    pub(super) fn others(&self, problem: &Problem<'_>) -> Self {
        Self([0, 1].map(|half| problem.open.without(&self.0[half])))
    }

    /// Each entry comes before its exit.
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        let words = self.0[0].words().iter().zip(self.0[1].words()).enumerate();
        words.flat_map(|(word, (&entries, &exits))| {
            let nodes = move |cells: u64, half: usize| bits_of(cells).map(move |bit| 128 * word + 2 * bit + half);
            nodes(entries, 0).chain(nodes(exits, 1))
        })
    }

    /// The cells whose exits are in the set.
    pub(super) fn exits(&self) -> &Mask {
        &self.0[1]
    }

    /// The cells whose through arcs leave the set.
    pub(super) fn cut(&self) -> Mask {
        self.0[0].without(&self.0[1])
    }
}

/// The net flow between every two neighbouring cells.
#[derive(Clone)]
pub(super) struct ArcFlows<A> {
    /// For each cell, the flow to the east and the south, and where movers take them to the south-west and south-east.
    flows: Vec<A>,
    frame: Frame,
    per_cell: usize,
    /// For each step, where its flow is, from the first of the cell's.
    places: [usize; 8],
}

impl<A: Amount> ArcFlows<A> {
    pub(super) fn bytes_per_cell(neighbourhood: Neighbourhood) -> usize {
        neighbourhood.steps().count() / 2 * size_of::<A>()
    }

    pub(super) fn new(frame: Frame) -> Self {
        let (per_cell, offsets, mut places) = (frame.neighbourhood.steps().count() / 2, frame.layout.offsets(), [0; 8]);
        for (place, step) in [2, 4, 5, 3].into_iter().enumerate() {
            (places[step], places[step ^ 4]) = (place, offsets[step ^ 4].wrapping_mul(per_cell).wrapping_add(place));
        }
        Self { flows: filled(A::ZERO, per_cell * frame.layout.len()), frame, per_cell, places }
    }

    /// Where the flow of a step from this cell is.
    #[inline(always)]
    fn place(&self, index: usize, step: usize) -> usize {
        if self.frame.wraps() && !(2..6).contains(&step) {
            return self.frame.step(index, step) * self.per_cell + self.places[step ^ 4];
        }
        (index * self.per_cell).wrapping_add(self.places[step])
    }

    /// The flow out of a cell by one of the movers' steps; below 0 if it comes in.
    #[inline(always)]
    pub(super) fn get(&self, index: usize, step: usize) -> A {
        let flow = self.flows[self.place(index, step)];
        if (2..6).contains(&step) { flow } else { -flow }
    }

    /// Sets the flow to the east (step 2) or the south (step 4).
    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, step: usize, amount: A) {
        self.flows[index * self.per_cell + step / 4] = amount;
    }

    /// The flows out of a cell by each of the movers' `STEPS` steps, on a map with no joined edge.
    #[inline(always)]
    pub(super) fn around<const STEPS: usize>(&self, index: usize) -> [A; STEPS] {
        std::array::from_fn(|nth| {
            let step = nth_slot::<STEPS>(nth);
            let flow = self.flows[(index * self.per_cell).wrapping_add(self.places[step])];
            if (2..6).contains(&step) { flow } else { -flow }
        })
    }

    /// Turns all flow round.
    pub(super) fn reverse(&mut self) {
        self.flows.iter_mut().for_each(|flow| *flow = -*flow);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, index: usize, step: usize, amount: A) {
        let place = self.place(index, step);
        self.flows[place] += if (2..6).contains(&step) { amount } else { -amount };
    }
}
