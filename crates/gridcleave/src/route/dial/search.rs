//! The search itself.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Graph;
use super::state::{DONE, ROOT, SEEN, State, TARGET};
use crate::Result;
use crate::memory::bytes_of;
use crate::queue::RadixHeap;
use crate::route::query::{Goal, Query};

/// How many nodes are visited together.
const CHUNK: usize = 64;

/// For each set of steps, its members and their number.
static MEMBERS: [([u16; 8], u8); 256] = {
    let (mut table, mut set) = ([([0; 8], 0); 256], 0);
    while set < 256 {
        let mut step = 0;
        while step < 8 {
            if set >> step & 1 == 1 {
                table[set].0[table[set].1 as usize] = step;
                table[set].1 += 1;
            }
            step += 1;
        }
        set += 1;
    }
    table
};

/// How many visits there have been, and how many of them were not a node's first.
#[derive(Clone, Copy, Default)]
struct Visits {
    all: usize,
    repeated: usize,
}

impl Visits {
    /// Whether those since an earlier count were mostly in vain.
    fn are_wasted(self, before: Self) -> bool {
        4 * (self.repeated - before.repeated) > 3 * (self.all - before.all) + 64
    }
}

pub(super) struct Search<'a, G> {
    query: &'a Query<'a>,
    graph: &'a G,
    state: &'a mut State,
    queue: &'a mut RadixHeap,
    buckets_per_unit: f64,
    /// No more expensive way is of use.
    limit: f64,
    /// How many more targets must be reached, and the greatest cost of those that have been.
    missing: usize,
    farthest: f64,
    visits: Visits,
    reported: usize,
    /// The nodes of a chunk with their costs, and their promising steps as `8 * place + step`.
    nodes: [u32; CHUNK],
    costs: [f64; CHUNK],
    arcs: [u16; 8 * CHUNK + 8],
}

impl<'a, G: Graph> Search<'a, G> {
    pub(super) fn new(
        query: &'a Query<'a>,
        graph: &'a G,
        state: &'a mut State,
        queue: &'a mut RadixHeap,
        width: f64,
    ) -> Self {
        Self {
            query,
            graph,
            state,
            queue,
            buckets_per_unit: 1.0 / width,
            limit: query.max_cost,
            missing: if let Goal::All(cells) = query.goal { cells.len() } else { 1 },
            farthest: 0.0,
            visits: Visits::default(),
            reported: 0,
            nodes: [0; CHUNK],
            costs: [0.0; CHUNK],
            arcs: [0; 8 * CHUNK + 8],
        }
    }

    /// Returns the cost up to which every node has its least one. A start pays its `fee` too.
    pub(super) fn run(&mut self, fee: &dyn Fn(usize) -> f64) -> Result<f64> {
        self.start(fee)?;
        let (mut batch, mut current, mut before) = (Vec::new(), 0, self.visits);
        while let Some(bucket) = self.queue.take(&mut batch).filter(|&bucket| bucket <= self.bucket(self.limit)) {
            if bucket != current {
                (current, before) = (bucket, self.visits);
            } else if self.visits.are_wasted(before) {
                self.finish_in_order(&mut batch)?;
                continue;
            }
            for chunk in batch.chunks(CHUNK) {
                self.visit(chunk);
                self.check(bytes_of(&batch))?;
            }
        }
        Ok(self.limit)
    }

    /// Starts that cost nothing are visited at once, so that a large region never stands in the queue.
    fn start(&mut self, fee: &dyn Fn(usize) -> f64) -> Result<()> {
        let (query, layout) = (self.query, self.query.terrain.layout);
        query.targets().for_each(|cell| *self.state.marks.touch(layout.index(cell)) = TARGET);
        for (cell, cost) in query.starts() {
            let (node, cost) = (layout.index(cell), cost + fee(layout.index(cell)));
            if cost < self.state.cost(node) {
                self.state.improve(node, cost, ROOT);
                if cost > 0.0 {
                    self.queue.push(self.bucket(cost), node as u32);
                }
            }
        }
        let mut chunk = Vec::with_capacity(CHUNK);
        for node in query.starts().map(|(cell, _)| layout.index(cell)) {
            if self.state.cost(node) == 0.0 {
                chunk.push(node as u32);
            }
            if chunk.len() == CHUNK {
                self.visit(&chunk);
                self.check(0)?;
                chunk.clear();
            }
        }
        self.visit(&chunk);
        Ok(())
    }

    /// Empties the current bucket as Dijkstra would, which visits each of its nodes once more at most.
    fn finish_in_order(&mut self, batch: &mut Vec<u32>) -> Result<()> {
        let mut heap = BinaryHeap::new();
        loop {
            heap.extend(batch.iter().map(|&node| Reverse((self.state.cost(node as usize).to_bits(), node))));
            let Some(Reverse((_, node))) = heap.pop() else { return Ok(()) };
            self.visit(&[node]);
            self.check(16 * heap.capacity() as u64)?;
            self.queue.take_again(batch);
        }
    }

    /// It never falls as the cost rises, which is all that the search needs of it.
    #[inline(always)]
    fn bucket(&self, cost: f64) -> u64 {
        (cost * self.buckets_per_unit) as i64 as u64
    }

    /// Which nodes need a visit, and which of their steps help, are coin tosses. So both are first listed with no
    /// branch, and then the steps are taken in one loop.
    #[inline(never)]
    fn visit(&mut self, chunk: &[u32]) {
        let count = self.list_nodes(chunk);
        let count = self.list_arcs(count);
        for &arc in &self.arcs[..count] {
            let (place, step) = (usize::from(arc) / 8 % CHUNK, usize::from(arc) % 8);
            let (next, cost) = self.graph.follow(self.nodes[place] as usize, step);
            let cost = self.costs[place] + cost;
            if cost < self.state.cost(next) && cost <= self.limit {
                self.state.improve(next, cost, step as u8);
                self.queue.push(self.bucket(cost), next as u32);
            }
        }
    }

    #[inline(always)]
    fn list_nodes(&mut self, chunk: &[u32]) -> usize {
        let (mut count, mut repeated) = (0, 0);
        for &node in chunk {
            self.graph.prefetch(node as usize, &self.state.costs);
            let mark = self.state.marks[node as usize];
            self.state.marks[node as usize] = mark | DONE | SEEN;
            self.nodes[count % CHUNK] = node;
            count += usize::from(mark & DONE == 0);
            repeated += usize::from(mark & (DONE | SEEN) == SEEN);
            if mark & TARGET != 0 {
                self.arrive(node as usize, mark & SEEN == 0);
            }
        }
        self.visits.all += count;
        self.visits.repeated += repeated;
        count
    }

    #[inline(always)]
    fn list_arcs(&mut self, nodes: usize) -> usize {
        let mut count = 0;
        for (place, &node) in self.nodes[..nodes].iter().enumerate() {
            let cost = self.state.cost(node as usize);
            let (steps, len) = &MEMBERS[usize::from(self.graph.promising(node as usize, cost, &self.state.costs))];
            self.costs[place] = cost;
            for (arc, step) in self.arcs[count % (8 * CHUNK)..][..8].iter_mut().zip(steps) {
                *arc = 8 * place as u16 + step;
            }
            count += usize::from(*len);
        }
        count
    }

    #[cold]
    fn arrive(&mut self, node: usize, is_first_visit: bool) {
        let cost = self.state.cost(node);
        if let Goal::Any(_) = self.query.goal {
            self.limit = self.limit.min(cost);
        } else if is_first_visit {
            (self.missing, self.farthest) = (self.missing - 1, self.farthest.max(cost));
            if self.missing == 0 {
                self.limit = self.farthest;
            }
        }
    }

    /// Now and then reports progress, and holds the memory to its limit.
    #[inline(always)]
    fn check(&mut self, more_bytes: u64) -> Result<()> {
        if self.visits.all - self.reported < 1 << 16 {
            return Ok(());
        }
        self.reported = self.visits.all;
        let meter = self.query.meter;
        meter.control.report((self.visits.all - self.visits.repeated) as f64 / self.state.costs.len() as f64)?;
        meter.grow(self.state.bytes() + self.queue.bytes() + more_bytes, "very many cells wait for their turn")
    }
}
