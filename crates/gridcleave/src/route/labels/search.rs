//! The search itself.

use std::collections::BTreeMap;

use super::guide::{Guide, Offer};
use super::label::{Ceilings, Label, Recent, Shortcuts};
use super::tree::{NO_LABEL, ROOT, Tree};
use crate::grid::{Lattice, Layout, bits_of};
use crate::memory::bytes_of;
use crate::queue::Queue;
use crate::route::query::{Goal, Query};
use crate::route::scratch::Scratch;
use crate::route::step::AnyStepCosts;
use crate::{Argument, Cell, Error, ErrorKind, Result};

/// Which labels a search keeps.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::route) enum Keep {
    /// One a cell: the cheapest, and of those the one with the lowest count.
    Cheapest,
    /// One a cell: the one with the lowest count, and of those the cheapest. Not under a span.
    Fewest,
    /// All that have at most this count and that no other beats on both cost and count.
    Within(u64),
}

/// How to search.
#[derive(Clone, Copy)]
pub(in crate::route) struct Plan<'a> {
    pub(in crate::route) keep: Keep,
    /// Whether to go on after the first target, for ways with fewer breaches.
    pub(in crate::route) tradeoff: bool,
    pub(in crate::route) guide: Guide<'a>,
    /// The search gives up after about this many labels.
    pub(in crate::route) patience: u64,
}

#[derive(Default)]
pub(in crate::route) struct Workspace {
    ceilings: Ceilings,
    /// A bit for each rimmed cell.
    targets: Scratch<u64>,
    recent: Recent,
    queue: Option<Queue<Label>>,
    pub(super) tree: Tree,
}

impl Workspace {
    pub(in crate::route) fn bytes(&self) -> u64 {
        let queue = self.queue.as_ref().map_or(0, Queue::bytes);
        self.ceilings.bytes() + self.targets.bytes() + self.recent.bytes() + queue + self.tree.bytes()
    }
}

/// What a search writes down for each cell, row after row.
pub(super) struct Record {
    pub(super) costs: Vec<f64>,
    /// The first label; empty if the ways are not wanted.
    pub(super) first: Vec<u32>,
    /// The greatest count of a first label.
    pub(super) count: u64,
}

pub(super) struct Outcome {
    pub(super) record: Option<Record>,
    /// Under [`Goal::Any`], the number, index and cost of each label that has reached a target.
    pub(super) ends: Vec<(u32, usize, f64)>,
}

pub(super) struct Search<'a> {
    query: &'a Query<'a>,
    plan: Plan<'a>,
    layout: Layout,
    lattice: Lattice,
    offsets: [usize; 8],
    steps: AnyStepCosts<'a>,
    open_moves: &'a [u8],
    moves: &'a [u8],
    /// The greatest count that is still of use.
    most: u64,
    /// What a step adds to [`Label::steps`].
    stride: u32,
    space: &'a mut Workspace,
    queue: Queue<Label>,
    /// Under [`Keep::Fewest`], the labels that wait for their count's turn.
    later: BTreeMap<u64, Vec<Label>>,
    shortcuts: Shortcuts,
    settled: u64,
    /// Under [`Goal::All`], how many targets have no label yet.
    missing: usize,
    record: Option<Record>,
    ends: Vec<(u32, usize, f64)>,
}

impl<'a> Search<'a> {
    pub(super) fn new(query: &'a Query<'a>, plan: Plan<'a>, record: Option<Record>, space: &'a mut Workspace) -> Self {
        let (terrain, layout) = (query.terrain, query.terrain.layout);
        let steps = if record.is_some() { query.step_costs() } else { query.step_costs().with_coarse_lengths() };
        let mut queue = space.queue.take().unwrap_or_else(|| Queue::new(1.0, 512));
        queue.restart(16.0 * terrain.typical_step());
        space.ceilings.reset(layout.len(), !query.tally.is_plain());
        space.targets.reset(layout.len().div_ceil(64));
        space.recent.reset(layout.len());
        space.tree.clear();
        for index in query.targets().map(|cell| layout.index(cell)) {
            *space.targets.touch(index / 64) |= 1 << (index % 64);
        }
        Self {
            query,
            plan,
            layout,
            lattice: terrain.lattice,
            offsets: layout.offsets(),
            steps,
            open_moves: terrain.open_moves(),
            moves: query.moves(),
            most: if let Keep::Within(most) = plan.keep { most } else { u64::MAX },
            stride: terrain.has_free_steps().into(),
            space,
            queue,
            later: BTreeMap::new(),
            shortcuts: Shortcuts::default(),
            settled: 0,
            missing: if let Goal::All(cells) = query.goal { cells.len() } else { usize::MAX },
            record,
            ends: Vec::new(),
        }
    }

    /// `None` if the patience ran out before the search ended.
    pub(super) fn run(mut self) -> Result<Option<Outcome>> {
        let mut has_ended = self.start()?;
        while !has_ended && self.settled < self.plan.patience {
            has_ended = match self.next_label() {
                Some(label) => self.is_of_use(&label) && self.settle(&label)?,
                None => true,
            };
        }
        self.space.queue = Some(self.queue);
        Ok(has_ended.then_some(Outcome { record: self.record, ends: self.ends }))
    }

    /// Starts that nothing can beat are settled at once, so that a large region never stands in the queue. Tells
    /// whether the search has ended.
    fn start(&mut self) -> Result<bool> {
        let (query, layout) = (self.query, self.layout);
        let roots = || {
            query.starts().map(move |(cell, cost)| {
                let index = layout.index(cell);
                let count = query.tally.after(0, index, !query.terrain.is_passable(cell));
                Label { estimate: cost, cost, count, steps: 0, index: index as u32, parent: index as u32, step: ROOT }
            })
        };
        let is_unbeaten = |root: &Label| root.cost == 0.0 && root.count == 0;
        for root in roots() {
            if is_unbeaten(&root) {
                self.note_first(&root, NO_LABEL);
                self.space.ceilings.set(root.index as usize, 0);
            } else if root.count <= self.most {
                self.queue.push(root);
            }
        }
        for root in roots().filter(is_unbeaten) {
            let index = root.index as usize;
            let leads_on = |step: usize| self.space.ceilings.get(index.wrapping_add(self.offsets[step])) > 0;
            let matters = self.is_target(index) || bits_of(self.moves[index].into()).any(leads_on);
            if matters && self.settle(&root)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn next_label(&mut self) -> Option<Label> {
        if self.queue.len() == 0 {
            self.queue.clear();
            self.later.pop_first()?.1.into_iter().for_each(|label| self.queue.push(label));
        }
        self.queue.pop()
    }

    #[inline(always)]
    fn is_of_use(&self, label: &Label) -> bool {
        label.count <= self.most
            && (label.count < self.space.ceilings.get(label.index as usize) || self.shortcuts.admits(label))
    }

    #[inline(always)]
    fn is_target(&self, index: usize) -> bool {
        self.space.targets[index / 64] >> (index % 64) & 1 == 1
    }

    /// Tells whether the search has ended.
    #[inline(always)]
    fn settle(&mut self, label: &Label) -> Result<bool> {
        let (index, tally) = (label.index as usize, self.query.tally);
        let keeps_ways = self.record.as_ref().is_none_or(|record| !record.first.is_empty());
        let number = if keeps_ways { self.space.tree.add(label.parent, label.step) } else { 0 };
        self.note_first(label, number);
        let ceiling = if let Keep::Within(_) = self.plan.keep { label.count } else { 0 };
        self.space.ceilings.set(index, ceiling.min(self.space.ceilings.get(index)));
        if self.stride > 0 && tally.span > 1 && !self.query.terrain.is_passable(self.layout.cell(index)) {
            self.shortcuts.note(label);
        }
        if matches!(self.query.goal, Goal::Any(_)) && self.is_target(index) {
            self.ends.push((number, index, label.cost));
            self.most = label.count.saturating_sub(tally.span);
            return Ok(!self.plan.tradeoff || label.count == 0);
        }
        if label.step == ROOT || !self.query.terrain.is_exit(index) {
            self.expand(label, number);
        }
        self.settled += 1;
        if self.settled.is_multiple_of(1 << 12) {
            self.check()?;
        }
        Ok(self.missing == 0)
    }

    /// Records a label if it is its cell's first.
    #[inline(always)]
    fn note_first(&mut self, label: &Label, number: u32) {
        let index = label.index as usize;
        if self.record.is_none() || self.space.ceilings.get(index) != u64::MAX {
            return;
        }
        self.missing -= usize::from(self.is_target(index));
        let (Some(record), position) = (&mut self.record, self.layout.position(index)) else { return };
        record.costs[position] = label.cost;
        record.count = record.count.max(label.count);
        if let Some(first) = record.first.get_mut(position) {
            *first = number;
        }
    }

    #[inline(always)]
    fn expand(&mut self, label: &Label, parent: u32) {
        let (index, tally) = (label.index as usize, self.query.tally);
        let walls = if label.count < self.most { self.moves[index] ^ self.open_moves[index] } else { 0 };
        let rounded = tally.rounded(label.count);
        let count = |step: usize, next: usize| {
            std::hint::select_unpredictable(walls >> step & 1 == 1, label.count + tally.hardness(next), rounded)
        };
        // Which neighbours are beaten is a coin toss, so they are left out with no branch.
        let ceilings = self.space.ceilings.around(index, self.layout.stride);
        let is_under = |step: usize| u8::from(label.count + u64::from(walls >> step & 1) < ceilings[step]) << step;
        let useful = if self.shortcuts.is_empty() { (0..8).fold(0, |bits, step| bits | is_under(step)) } else { !0 };
        let cell = self.layout.cell(index);
        for step in bits_of(u64::from((self.open_moves[index] | walls) & useful)) {
            let next = self.lattice.next(index, self.offsets[step % 8]);
            let cost = label.cost + self.steps.cost(index, next, self.steps.length(index, step));
            let (steps, count) = (label.steps + self.stride, count(step, next));
            let offer = Label { estimate: cost, cost, count, steps, index: next as u32, parent, step: step as u8 };
            let reached = if self.lattice.wraps() { self.layout.cell(next) } else { cell.stepped(step) };
            self.offer(offer, reached, walls >> step & 1 == 1);
        }
    }

    /// Queues a label, unless it is sure to be of no use.
    #[inline(always)]
    fn offer(&mut self, mut label: Label, cell: Cell, is_wall: bool) {
        let (index, tally) = (label.index as usize, self.query.tally);
        if !tally.is_plain() {
            if self.record.is_none() && self.is_target(index) {
                label.count = tally.rounded(label.count);
            }
            if !self.is_of_use(&label) {
                return;
            }
        }
        label.estimate = self.plan.guide.estimate(Offer { cost: label.cost, count: label.count, cell, index, is_wall });
        if label.estimate <= self.query.max_cost && self.space.recent.admits(&label, cell.row, cell.col) {
            if self.plan.keep == Keep::Fewest && is_wall {
                self.later.entry(label.count).or_default().push(label);
            } else {
                self.queue.push(label);
            }
        }
    }

    /// Reports progress, and stops a search whose labels outgrow the memory limit or their numbering.
    fn check(&self) -> Result<()> {
        let meter = self.query.meter;
        meter.control.report(self.settled as f64 / (self.settled + self.layout.len() as u64 / 2) as f64)?;
        if self.space.tree.len() >= (NO_LABEL - (1 << 15)) as usize {
            let message = "the search has too many ways to keep apart; allow fewer breaches";
            return Err(Error::new(ErrorKind::TooLarge, message).about(Argument::Breaches));
        }
        let record = self.record.as_ref().map_or(0, |record| bytes_of(&record.costs) + bytes_of(&record.first));
        let later = self.later.values().map(|labels| bytes_of(labels) + 64).sum::<u64>();
        let reason = match self.plan.keep {
            Keep::Within(1..) => "it keeps many ways to each cell, one for each number of breaches",
            _ => "very many cells wait for their turn",
        };
        meter.grow(self.space.bytes() + self.queue.bytes() + self.shortcuts.bytes() + record + later, reason)
    }
}
