//! The search itself.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::chunk::{CHUNK, Chunk};
use super::relax::{Relax, Scale};
use super::state::{DONE, ROOT, State, TARGET, improve};
use crate::Result;
use crate::memory::bytes_of;
use crate::queue::RadixHeap;
use crate::route::query::{Goal, Query};

/// How many buckets may be joined to a small one.
const MOST_JOINED: u64 = 64;

/// A queue of this many entries is never dropped.
const SMALL: usize = 1 << 10;
const CHECK_EVERY: usize = 1 << 13;

/// How many visits there have been, and how many of them were a node's first.
#[derive(Clone, Copy, Default)]
struct Visits {
    all: usize,
    first: usize,
}

impl Visits {
    /// Whether those since an earlier count were mostly repeats.
    fn are_wasted(self, before: Self) -> bool {
        self.all - before.all > 4 * (self.first - before.first) + 64
    }
}

pub(super) struct Search<'a> {
    query: &'a Query<'a>,
    graph: &'a dyn Relax,
    state: &'a mut State,
    queue: &'a mut RadixHeap,
    scale: Scale,
    /// Whether a step may pass very many buckets.
    is_scattered: bool,
    /// How many more targets must be reached, and the greatest cost of those that have been.
    missing: usize,
    farthest: f64,
    starts: usize,
    visits: Visits,
    /// The number of visits at the last check, and at the last scan.
    reported: usize,
    scanned: Option<usize>,
    chunk: Chunk,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        query: &'a Query<'a>,
        graph: &'a dyn Relax,
        state: &'a mut State,
        queue: &'a mut RadixHeap,
    ) -> Self {
        let terrain = query.terrain;
        let is_scattered = terrain.costs.most * terrain.lengths().fold(0.0, f64::max) > 128.0 * terrain.typical_step();
        // Narrower buckets would hold too few nodes, and wider ones would repeat too many visits.
        let width =
            (terrain.typical_step() / if is_scattered { 8.0 } else { 16.0 }).max(terrain.least_step().min(1e300));
        Self {
            query,
            graph,
            state,
            queue,
            scale: Scale { buckets_per_unit: 1.0 / width, limit: query.max_cost, current: 0, horizon: u64::MAX },
            is_scattered,
            missing: if let Goal::All(cells) = query.goal { cells.len() } else { 1 },
            farthest: 0.0,
            starts: 0,
            visits: Visits::default(),
            reported: 0,
            scanned: None,
            chunk: Chunk::new(),
        }
    }

    /// Returns the cost up to which every node has its least one. After an error, the state is of no more use.
    pub(super) fn run(&mut self) -> Result<f64> {
        self.start()?;
        let (mut batch, mut before) = (Vec::new(), self.visits);
        loop {
            let Some(bucket) = self.queue.take(&mut batch) else {
                if self.scale.horizon == u64::MAX {
                    break;
                }
                self.scan()?;
                continue;
            };
            self.state.touch(&batch);
            if bucket > self.scale.bucket(self.scale.limit) {
                break;
            }
            if bucket != self.scale.current {
                before = self.visits;
                self.widen(bucket, &mut batch);
            } else if self.visits.are_wasted(before) {
                self.finish_in_order(&mut batch)?;
                continue;
            }
            for entries in batch.chunks(CHUNK) {
                self.visit(entries, bytes_of(&batch))?;
            }
        }
        self.queue.drain(|node| self.state.touch(&[node]));
        Ok(self.scale.limit)
    }

    /// Makes a new bucket the current one. Where wide costs scatter the nodes, small buckets are joined, as a visit is
    /// cheaper among others.
    fn widen(&mut self, bucket: u64, batch: &mut Vec<u32>) {
        let own = batch.len();
        self.scale.current = bucket;
        while self.is_scattered && batch.len() < CHUNK / 2 {
            let Some(next) = self.queue.take_more(batch, bucket + MOST_JOINED) else { break };
            self.scale.current = next;
        }
        self.state.touch(&batch[own..]);
    }

    /// Starts that cost nothing are visited at once, so that a large region never stands in the queue.
    fn start(&mut self) -> Result<()> {
        let (query, layout, graph) = (self.query, self.query.terrain.layout, self.graph);
        query.targets().for_each(|cell| *self.state.marks.touch(layout.index(cell)) = TARGET);
        let starts = || {
            query.starts().map(|(cell, cost)| {
                let (node, fee) = graph.start(layout.index(cell), !query.terrain.is_passable(cell));
                (node, cost + fee)
            })
        };
        for (node, cost) in starts() {
            if cost < self.state.cost(node) {
                self.state.touch(&[node as u32]);
                improve(&mut self.state.costs, self.state.marks.entries_mut(), node, cost, ROOT);
                if cost > 0.0 && self.scale.horizon > 0 {
                    self.queue.push(self.scale.bucket(cost), node as u32);
                }
            }
            self.starts += 1;
            if self.starts.is_multiple_of(CHECK_EVERY) {
                self.check(0)?;
            }
        }
        let mut free = starts().filter(|&(_, cost)| cost == 0.0).map(|(node, _)| node as u32).fuse();
        let mut entries = Vec::with_capacity(CHUNK);
        loop {
            entries.extend(free.by_ref().take(CHUNK));
            if entries.is_empty() {
                return Ok(());
            }
            self.visit(&entries, 0)?;
            entries.clear();
        }
    }

    /// Fills the empty queue with the cheapest of the nodes that wait. If one bucket is too many, it is visited at once.
    fn scan(&mut self) -> Result<()> {
        const SAMPLED: usize = 64;
        let nodes = self.state.costs.len();
        let sample =
            (0..nodes / SAMPLED).map(|nth| nth * SAMPLED + ((nth as u32).wrapping_mul(0x9e37_79b9) >> 26) as usize);
        let mut buckets = Vec::from_iter(sample.map(|node| self.turn(node)).filter(|&bucket| bucket < u64::MAX));
        buckets.sort_unstable();
        self.scale.horizon = buckets.get(nodes / SAMPLED / 8).copied().unwrap_or(u64::MAX);
        let is_crowded = buckets.first() == Some(&self.scale.horizon);
        if is_crowded {
            (self.scale.current, self.scale.horizon) = (self.scale.horizon, self.scale.horizon + 1);
        }
        self.scanned = Some(self.visits.all);
        let (mut due, horizon) = ([0; CHUNK], self.scale.horizon);
        for first in (0..nodes).step_by(CHUNK) {
            let mut len = 0;
            for node in first..nodes.min(first + CHUNK) {
                due[len % CHUNK] = node as u32;
                len += usize::from(self.turn(node) < horizon);
            }
            let entries = &due[..len];
            if is_crowded {
                self.visit(entries, 0)?;
            } else {
                entries.iter().for_each(|&node| self.queue.push(self.turn(node as usize), node));
            }
        }
        Ok(())
    }

    /// The bucket of a node that needs a visit, else the greatest number.
    #[inline(always)]
    fn turn(&self, node: usize) -> u64 {
        let cost = self.state.cost(node);
        let is_waiting = (self.state.marks[node] & DONE == 0) & (cost <= self.scale.limit);
        std::hint::select_unpredictable(is_waiting, self.scale.bucket(cost), u64::MAX)
    }

    /// Empties the current bucket as Dijkstra would, which visits each of its nodes once more at most.
    fn finish_in_order(&mut self, batch: &mut Vec<u32>) -> Result<()> {
        let mut heap = BinaryHeap::new();
        loop {
            heap.extend(batch.iter().map(|&node| Reverse((self.state.cost(node as usize).to_bits(), node))));
            let Some(Reverse((_, node))) = heap.pop() else { return Ok(()) };
            self.visit(&[node], 16 * heap.capacity() as u64)?;
            self.queue.take_again(batch);
            self.state.touch(batch);
        }
    }

    /// Visits at most [`CHUNK`] entries, of a list that takes this many bytes.
    #[inline(always)]
    fn visit(&mut self, entries: &[u32], bytes: u64) -> Result<()> {
        let (first, has_targets) = self.chunk.select(entries, self.state.marks.entries_mut());
        self.visits = Visits { all: self.visits.all + self.chunk.nodes().len(), first: self.visits.first + first };
        if has_targets {
            self.arrive();
        }
        let State { costs, marks, .. } = &mut *self.state;
        if let Some(exits) = &self.query.terrain.exits {
            let len = self.query.terrain.layout.len();
            self.chunk.retain(|node| marks[node] & ROOT != 0 || !exits.get(node % len));
        }
        self.graph.relax(&mut self.chunk, costs, marks.entries_mut(), self.queue, self.scale);
        if self.visits.all - self.reported < CHECK_EVERY { Ok(()) } else { self.check(bytes) }
    }

    /// Lowers the limit once the chunk's targets meet the goal.
    #[cold]
    fn arrive(&mut self) {
        for node in self.chunk.nodes().iter().map(|&node| node as usize) {
            if self.state.marks[node] & TARGET == 0 {
                continue;
            }
            if let Goal::Any(_) = self.query.goal {
                self.scale.limit = self.scale.limit.min(self.state.cost(node));
                continue;
            }
            self.state.marks[node] &= !TARGET;
            (self.missing, self.farthest) = (self.missing - 1, self.farthest.max(self.state.cost(node)));
            if self.missing == 0 {
                self.scale.limit = self.farthest;
            }
        }
    }

    /// Reports progress, and holds the memory to its limit.
    #[cold]
    fn check(&mut self, more_bytes: u64) -> Result<()> {
        self.reported = self.visits.all;
        let (meter, nodes) = (self.query.meter, self.state.costs.len());
        // A large source, or a walk among cliffs, may keep the queue long. Any other search only passes through that.
        let may_stay_long = self.starts > nodes / 64 || self.query.terrain.walk().is_some();
        let is_due = self.scanned.is_none_or(|scanned| self.visits.all - scanned > nodes / 16);
        if is_due && self.queue.count() > SMALL.max(if may_stay_long { nodes / 8 } else { nodes / 4 }) {
            (*self.queue, self.scale.horizon) = (RadixHeap::default(), 0);
            self.state.touch_all();
        }
        meter.control.report(self.visits.first as f64 / nodes as f64)?;
        meter.grow(self.state.bytes() + self.queue.bytes() + more_bytes, "very many cells wait for their turn")
    }
}
