//! The search itself.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::chunk::{CHUNK, Chunk};
use super::graph::Graph;
use super::state::{ROOT, State, TARGET, cost_of, improve};
use crate::Result;
use crate::memory::bytes_of;
use crate::queue::RadixHeap;
use crate::route::query::{Goal, Query};

/// How many buckets may be joined to a small one.
const MOST_JOINED: u64 = 64;

/// Which costs go into which bucket.
#[derive(Clone, Copy)]
pub(in crate::route) struct Scale {
    buckets_per_unit: f64,
    /// No more expensive way is of use.
    limit: f64,
    /// The bucket that is being emptied, which stands in for all before it.
    current: u64,
}

impl Scale {
    /// It never falls as the cost rises, which is all that the search needs of it.
    #[inline(always)]
    fn bucket(self, cost: f64) -> u64 {
        ((cost * self.buckets_per_unit) as i64).max(self.current as i64) as u64
    }
}

/// The part of the search that is compiled for each kind of graph.
pub(in crate::route) trait Relax {
    fn start(&self, index: usize, is_wall: bool) -> (usize, f64);

    /// Takes the steps from a chunk's nodes that improve on the costs, and queues the nodes that they reach.
    fn relax(&self, chunk: &mut Chunk, costs: &mut [u64], marks: &mut [u8], queue: &mut RadixHeap, scale: Scale);
}

impl<G: Graph> Relax for G {
    fn start(&self, index: usize, is_wall: bool) -> (usize, f64) {
        Graph::start(self, index, is_wall)
    }

    fn relax(&self, chunk: &mut Chunk, costs: &mut [u64], marks: &mut [u8], queue: &mut RadixHeap, scale: Scale) {
        let marks = &mut marks[..costs.len()];
        let count = chunk.list(
            self,
            costs,
            #[inline(always)]
            |node, cost, offers| self.promising(node, cost, costs, offers),
        );
        for (node, step, offer) in chunk.arcs(count) {
            let (next, cost) = self.arrive(node, step, offer, costs);
            if cost < cost_of(costs[next]) && cost <= scale.limit {
                improve(costs, marks, next, cost, step as u8);
                queue.push(scale.bucket(cost), next as u32);
            }
        }
    }
}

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
    /// How many more targets must be reached, and the greatest cost of those that have been.
    missing: usize,
    farthest: f64,
    visits: Visits,
    reported: usize,

    chunk: Chunk,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        query: &'a Query<'a>,
        graph: &'a dyn Relax,
        state: &'a mut State,
        queue: &'a mut RadixHeap,
        width: f64,
    ) -> Self {
        Self {
            query,
            graph,
            state,
            queue,
            scale: Scale { buckets_per_unit: 1.0 / width, limit: query.max_cost, current: 0 },
            missing: if let Goal::All(cells) = query.goal { cells.len() } else { 1 },
            farthest: 0.0,
            visits: Visits::default(),
            reported: 0,

            chunk: Chunk::new(),
        }
    }

    /// Returns the cost up to which every node has its least one. After an error, the state is of no more use.
    pub(super) fn run(&mut self) -> Result<f64> {
        self.start()?;
        let (mut batch, mut before) = (Vec::new(), self.visits);
        while let Some(bucket) = self.queue.take(&mut batch) {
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

    /// Makes a new bucket the current one. Small ones are joined, as a visit is cheaper among others.
    fn widen(&mut self, bucket: u64, batch: &mut Vec<u32>) {
        let own = batch.len();
        self.scale.current = bucket;
        while batch.len() < CHUNK / 2 {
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
                if cost > 0.0 {
                    self.queue.push(self.scale.bucket(cost), node as u32);
                }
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
        self.graph.relax(&mut self.chunk, costs, marks.entries_mut(), self.queue, self.scale);
        if self.visits.all - self.reported < 1 << 16 { Ok(()) } else { self.check(bytes) }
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
        let meter = self.query.meter;
        meter.control.report(self.visits.first as f64 / self.state.costs.len() as f64)?;
        meter.grow(self.state.bytes() + self.queue.bytes() + more_bytes, "very many cells wait for their turn")
    }
}
