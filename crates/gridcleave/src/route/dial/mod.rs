//! The engine for all costs where no budget binds: Dijkstra's search, with buckets in place of a heap.
//!
//! The nodes of a bucket are visited in no order (Dial, 1969; Dinitz, 1978). A step that costs less than a bucket is
//! wide may improve a node of the same bucket, which is then visited again (Meyer and Sanders, "Δ-stepping", 2003).
//! When a bucket is empty, all nodes up to its end have their least cost, whatever the width. Where most of a bucket's
//! visits are repeats, the rest of it goes through a heap. So the time is about linear, and O(n log n) at worst.
//!
//! From a large, ragged source, a good part of the map waits at once. A queue that grows so long is therefore dropped,
//! and scans of the costs then queue the waiting nodes, an eighth of the map at a time and the cheapest first.
//!
//! A rounded sum never falls as its terms rise, so the costs are the least rounded sums over all ways. They do not
//! depend on the order of the visits, to the last bit. A node's step changes only when its cost falls, so the steps form
//! no cycle.

mod chunk;
mod graph;
mod relax;
mod search;
mod state;
mod ways;

pub(super) use graph::{Cells, Graph};
use relax::Relax;
use search::Search;
use state::State;
pub(super) use state::cost_of;

use super::query::Query;
use super::step::{AnyStepCosts, with_typed_steps};
use crate::Result;
use crate::grid::{Layout, bits_of};
use crate::queue::RadixHeap;

pub(super) const BYTES_PER_NODE: u64 = 10;

/// The memory of a search, and afterwards what it found.
#[derive(Default)]
pub(super) struct Dial {
    state: State,
    queue: RadixHeap,
    /// The nodes that cost no more than this have their least cost. No other has a way that is as cheap.
    limit: f64,
}

impl Dial {
    /// For one search that is likely to reach most cells.
    pub(super) fn whole(layout: Layout) -> Self {
        Self { state: State::whole(layout.len()), ..Self::default() }
    }

    /// Searches the cells. If the query allows any breach, it allows all.
    pub(super) fn search(&mut self, query: &Query<'_>) -> Result<()> {
        self.search_cells(query, query.step_costs())
    }

    /// Likewise, under these step costs.
    pub(super) fn search_cells(&mut self, query: &Query<'_>, steps: AnyStepCosts<'_>) -> Result<()> {
        let nodes = query.terrain.layout.len();
        with_typed_steps!(query.terrain, steps => self.search_graph(query, &Cells::new(query, steps), nodes))
    }

    /// Searches a graph of this many nodes.
    pub(super) fn search_graph(&mut self, query: &Query<'_>, graph: &dyn Relax, nodes: usize) -> Result<()> {
        self.state.reset(nodes);
        self.limit = Search::new(query, graph, &mut self.state, &mut self.queue).run()?;
        Ok(())
    }

    /// A node's least cost; `inf` if the search ended short of it.
    pub(super) fn cost(&self, node: usize) -> f64 {
        Some(self.state.cost(node)).filter(|&cost| cost <= self.limit).unwrap_or(f64::INFINITY)
    }

    pub(super) fn prefetch(&self, node: usize) {
        crate::memory::prefetch(&self.state.costs, node);
    }

    /// The nodes that have their least cost, rising, each with that cost.
    pub(super) fn reached(&self) -> impl Iterator<Item = (usize, f64)> + '_ {
        let mut stretches = Vec::from_iter(self.state.marks.touched());
        stretches.sort_unstable_by_key(|stretch| stretch.start);
        stretches
            .into_iter()
            .flatten()
            .map(|node| (node, self.state.cost(node)))
            .filter(|&(_, cost)| cost <= self.limit)
    }

    /// Whether a search of the cells ended with nothing left to reach, and not at its greatest cost.
    pub(super) fn is_exhausted(&self, query: &Query<'_>) -> bool {
        let (terrain, moves, offsets) = (query.terrain, query.moves(), query.terrain.layout.offsets());
        self.reached().filter(|&(index, cost)| cost == 0.0 || !terrain.is_exit(index)).all(|(index, _)| {
            bits_of(moves[index].into()).all(|step| self.cost(terrain.lattice.next(index, offsets[step])).is_finite())
        })
    }

    /// A consistent lower bound on a node's least cost.
    #[inline]
    pub(super) fn floor(&self, node: usize) -> f64 {
        let cost = self.state.cost(node);
        if cost < self.limit || self.limit == f64::MAX { cost } else { self.limit }
    }

    /// The cost of every cell, row after row, after a search that had no goal.
    pub(super) fn into_costs(self, layout: Layout) -> Vec<f64> {
        layout.unrimmed(self.state.costs).into_iter().map(cost_of).collect()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.state.bytes() + self.queue.bytes()
    }
}
