//! Lower bounds from one search that starts on the whole slit.
//!
//! Costs are scaled and rounded down to small whole *weights*, which keeps them lower bounds. A node's *depth* is twice
//! the weight of the lightest path to it from the slit, with the path's first cell counted half. A chain through a
//! cell is two such paths, one of each parity, so its two depths bound every chain through it. The search does not go
//! on from a cell whose bound is no better than the best chain, and so ends about half way round.
//!
//! The two paths may start at different cells of the slit, so a bound may be short by as much as the slit costs. Where
//! that is near the cost of the best chain, bounds would rule out little, and the search is left out.

use super::super::amount::whole_part;
use super::super::plane::Plane;
use super::Chain;
use super::frontier::{Fan, Unreached};
use super::slit::Slit;
use crate::grid::{Costs, power_of_two_below};
use crate::memory::{filled, prefetch};
use crate::queue::Buckets;
use crate::{Mask, Result};

const HEAVIEST: u16 = 4095;
/// In a weight: steps from this cell may cross the slit, or a joined edge.
const NEAR_SLIT: u16 = 1 << 15;
/// Depths must fit beside a step.
const DEEPEST: u64 = (1 << 29) - 4 * HEAVIEST as u64;

pub(super) struct Bounds {
    /// The cost that a weight of 1 stands for.
    pub(super) unit: f64,
    /// The lowest bound of any cell that the search went on from.
    lowest: u64,
    /// Whether the weights are the costs.
    is_exact: bool,
    weights: Vec<u16>,
    /// For each node, 0 if unreached, or `(1 + depth) << 3 |` the step that entered it. Empty with no search.
    depths: Vec<u32>,
    offsets: [usize; 8],
}

/// The state of the search.
struct Search {
    /// One for each parity.
    unreached: [Unreached; 2],
    buckets: Buckets<u32>,
    fan: Fan,
    /// Cells with this bound or more are dead ends.
    limit: u64,
    /// How many cells were reached with both parities.
    meetings: u64,
}

impl Bounds {
    /// Runs the search, and improves `best` with chains that it meets. `None` if depths grow too large.
    pub(super) fn new(plane: &Plane<'_>, slit: &Slit, best: &mut Chain) -> Result<Option<Self>> {
        let mut bounds = Self::unsearched(plane, slit);
        if slit.cost > 0.75 * best.cost {
            return Ok(Some(bounds));
        }
        let (mut search, mut batch, mut settled) = (bounds.start(plane, slit, best), Vec::new(), 0usize);
        while let Some(depth) = search.buckets.first() {
            if depth > DEEPEST {
                return Ok(None);
            }
            search.buckets.take(depth, &mut batch);
            for nodes in batch.chunks(Fan::CELLS) {
                for &node in nodes {
                    bounds.expand(&mut search, plane, slit, node as usize, depth, best);
                }
                bounds.enter(&mut search, plane.layout().stride, depth as u32);
            }
            if settled >> 16 != (settled + batch.len()) >> 16 {
                plane.problem.control.report(0.5 * settled as f64 / plane.layout().len() as f64)?;
            }
            settled += batch.len();
        }
        Ok(Some(bounds))
    }

    /// Bounds that rule out nothing.
    fn unsearched(plane: &Plane<'_>, slit: &Slit) -> Self {
        let (offsets, (per_cost, mut weights)) = (plane.layout().offsets(), weigh(plane));
        for &node in &slit.nodes {
            offsets.into_iter().chain([0]).for_each(|offset| weights[(node / 2).wrapping_add(offset)] |= NEAR_SLIT);
        }
        plane.problem.frame.seam(plane.chain()).into_iter().for_each(|[index, _]| weights[index] |= NEAR_SLIT);
        let is_exact = are_weights(&plane.problem.terrain.costs);
        Self { unit: 1.0 / per_cost, lowest: 0, is_exact, weights, depths: Vec::new(), offsets }
    }

    /// Puts the slit's nodes in the queue.
    fn start(&mut self, plane: &Plane<'_>, slit: &Slit, best: &Chain) -> Search {
        (self.lowest, self.depths) = (u64::MAX, filled(0, 2 * plane.layout().len()));
        let usable = Unreached::new(&plane.usable, plane.chain());
        let mut unreached = [usable.clone(), usable];
        let heaviest = (plane.problem.terrain.costs.most / self.unit).min(HEAVIEST.into());
        let mut buckets = Buckets::new(2 * heaviest as usize + 2);
        for &node in slit.nodes.iter().filter(|&&node| unreached[node % 2].take(node / 2)) {
            self.depths[node] = (1 + self.weight(node)) << 3;
            buckets.push(self.weight(node).into(), node as u32);
        }
        Search { unreached, buckets, fan: Fan::new(plane.layout(), 2), limit: self.limit(best.cost), meetings: 0 }
    }

    /// Lists a node's unreached neighbours, unless it is a dead end.
    #[inline(always)]
    fn expand(
        &mut self,
        search: &mut Search,
        plane: &Plane<'_>,
        slit: &Slit,
        node: usize,
        depth: u64,
        best: &mut Chain,
    ) {
        // If the other parity is still unreached, it lies at least as deep.
        let bound = self.bound(node);
        if bound.unwrap_or(2 * depth) >= search.limit {
            return;
        }
        if let Some(bound) = bound {
            search.meetings += 1;
            if search.meetings.is_power_of_two() {
                self.close(plane, slit, node, best);
                search.limit = self.limit(best.cost);
            }
            self.lowest = self.lowest.min(bound);
        }
        if !self.is_near_slit(node) {
            return search.fan.add(node as u32, search.unreached[node % 2].take_around(node / 2));
        }
        for (next, step) in plane.chain().steps().map(|step| (slit.after(node, step), step)) {
            if search.unreached[next % 2].take(next / 2) {
                search.fan.add_one(next, step as u8);
            }
        }
    }

    /// Enters the listed nodes from this depth. All ways into a cell add the same weight, so the first is the lightest.
    #[inline(always)]
    fn enter(&mut self, search: &mut Search, stride: usize, depth: u32) {
        for (next, step) in search.fan.drain() {
            let depth = depth + 2 * self.weight(next);
            for soon in [next - 2 * stride, next + 2 * stride] {
                prefetch(&self.depths, soon);
                prefetch(&self.weights, soon / 2);
            }
            self.depths[next] = (1 + depth) << 3 | u32::from(step);
            search.buckets.push(depth.into(), next as u32);
        }
    }

    #[inline(always)]
    fn weight(&self, node: usize) -> u32 {
        u32::from(self.weights[node / 2] & !NEAR_SLIT)
    }

    #[inline(always)]
    fn depth(&self, node: usize) -> Option<u32> {
        (self.depths[node] >> 3).checked_sub(1)
    }

    /// A chain that costs less than this has a bound below the limit.
    pub(super) fn limit(&self, cost: f64) -> u64 {
        ((2.0 * cost / self.unit).ceil() as u64).max(u64::from(cost > 0.0))
    }

    /// A cell's cost, if its weight tells it.
    #[inline(always)]
    pub(super) fn exact_cost(&self, index: usize) -> Option<f64> {
        self.is_exact.then(|| self.weight(2 * index).into())
    }

    /// Whether any chain at all might cost less than this.
    pub(super) fn leave_hope(&self, cost: f64) -> bool {
        self.lowest < self.limit(cost)
    }

    /// The cells that a chain may use, if it costs less than this.
    pub(super) fn corridor(&self, plane: &Plane<'_>, cost: f64) -> Mask {
        if self.depths.is_empty() {
            return plane.usable.clone();
        }
        let (limit, mut corridor) = (self.limit(cost).min(1 << 31) as u32, plane.problem.frame.blank());
        for (block, (depths, weights)) in
            self.depths.as_chunks::<2>().0.chunks(64).zip(self.weights.chunks(64)).enumerate()
        {
            let mut is_below = [false; 64];
            for ((is_below, depths), weight) in is_below.iter_mut().zip(depths).zip(weights) {
                let [even, odd] = depths.map(|entry| entry >> 3);
                *is_below = (even != 0) & (odd != 0) & (even + odd < limit + 2 + 2 * u32::from(weight & !NEAR_SLIT));
            }
            corridor.add_where(64 * block, &is_below, |is_below| is_below);
        }
        corridor
    }

    #[inline(always)]
    fn bound(&self, node: usize) -> Option<u64> {
        Some(u64::from(self.depth(node)? + self.depth(node ^ 1)?).saturating_sub(u64::from(2 * self.weight(node))))
    }

    #[inline(always)]
    pub(super) fn is_near_slit(&self, node: usize) -> bool {
        self.weights[node / 2] & NEAR_SLIT != 0
    }

    /// The node after one of the eight steps.
    #[inline(always)]
    fn after(&self, slit: &Slit, node: usize, step: usize) -> usize {
        if self.is_near_slit(node) {
            slit.after(node, step)
        } else {
            node.wrapping_add(self.offsets[step].wrapping_mul(2))
        }
    }

    /// Tries the chain of the two paths to a cell, closed along the slit or just beside it.
    fn close(&self, plane: &Plane<'_>, slit: &Slit, node: usize, best: &mut Chain) {
        let place = |node: usize| self.is_near_slit(node).then(|| slit.place(node)).flatten();
        let mut cells = Vec::new();
        let starts = [node, node ^ 1].map(|mut node| {
            loop {
                if let Some(place) = place(node) {
                    return place;
                }
                cells.push(node / 2);
                node = self.after(slit, node, (self.depths[node] & 7) as usize ^ 4);
            }
        });
        let stretch = &slit.nodes[starts[0].min(starts[1])..=starts[0].max(starts[1])];
        // Both paths may hold the cell at which they met.
        if let Some(twice) = cells.iter().rposition(|&index| index == node / 2).filter(|&twice| twice > 0) {
            cells.swap_remove(twice);
        }
        for aside in self.offsets.into_iter().step_by(2).chain([0]) {
            let ends = starts.map(|place| slit.nodes[place] / 2).into_iter().filter(|_| aside != 0);
            let closing = stretch.iter().map(|node| (node / 2).wrapping_add(aside)).chain(ends);
            if closing.clone().all(|index| plane.usable.get(index)) {
                best.consider(plane, cells.iter().copied().chain(closing).collect());
            }
        }
    }
}

fn are_weights(costs: &Costs) -> bool {
    costs.whole && costs.most <= HEAVIEST.into()
}

/// The weight of a unit of cost, which is a power of two so that scaling is exact, and every cell's weight.
fn weigh(plane: &Plane<'_>) -> (f64, Vec<u16>) {
    let costs = &plane.problem.terrain.costs;
    let mut per_cost = 1.0;
    if !are_weights(costs) {
        // A typical cost gets 9 bits. Far greater ones are capped, and only weaken the bounds.
        let stride = plane.paid.count() / 101 + 1;
        let mut sample =
            Vec::from_iter(plane.paid.positions().step_by(stride).map(|index| plane.cost(index).to_bits()));
        sample.retain(|&bits| bits > 0);
        sample.sort_unstable();
        let typical = sample.get(sample.len() / 2).map_or(1.0, |&typical| f64::from_bits(typical).max(1e-280));
        per_cost = power_of_two_below(512.0 / typical);
    }
    (per_cost, plane.problem.costs(&plane.paid, |cost| whole_part((cost * per_cost).min(HEAVIEST.into())) as u16))
}
