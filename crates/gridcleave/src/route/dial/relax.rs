//! The inner loop: takes a chunk's steps.

use super::chunk::Chunk;
use super::graph::Graph;
use super::state::{cost_of, improve};
use crate::queue::RadixHeap;

/// Which costs go into which bucket.
#[derive(Clone, Copy)]
pub(in crate::route) struct Scale {
    pub(super) buckets_per_unit: f64,
    /// No more expensive way is of use.
    pub(super) limit: f64,
    /// The bucket that is being emptied, which stands in for all before it.
    pub(super) current: u64,
    /// A node of this bucket or a later one gets its cost, but is not queued.
    pub(super) horizon: u64,
}

impl Scale {
    /// It never falls as the cost rises, which is all that the search needs of it.
    #[inline(always)]
    pub(super) fn bucket(self, cost: f64) -> u64 {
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
                if scale.bucket(cost) < scale.horizon {
                    queue.push(scale.bucket(cost), next as u32);
                }
            }
        }
    }
}
