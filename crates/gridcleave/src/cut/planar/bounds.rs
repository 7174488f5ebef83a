//! Lower bounds from one search that starts on the whole slit.
//!
//! Costs are scaled and rounded down to small whole *weights*, which keeps them lower bounds. A node's *depth* is twice
//! the weight of the lightest path to it from the slit, with the path's first cell counted half. A chain through a
//! cell is two such paths, one of each parity, so its two depths bound every chain through it. The search does not go
//! on from a cell whose bound is no better than the best chain, and so ends about half way round.
//!
//! The two paths may start at different cells of the slit, so a bound may be short by as much as the slit costs. Where
//! that is near the cost of the best chain, bounds would rule out little, and the search is left out.

use super::Chain;
use super::patches::Plane;
use super::slit::Slit;
use crate::grid::{Costs, Fan, Prices, Unreached, bits_of, power_of_two_below};
use crate::memory::{filled, prefetch, roomy};
use crate::queue::Buckets;
use crate::{Mask, Result};

const HEAVIEST: u16 = 4095;
/// In a weight: steps from this cell may cross the slit.
const NEAR_SLIT: u16 = 1 << 15;
/// Depths must fit beside a step.
const DEEPEST: u64 = (1 << 29) - 4 * HEAVIEST as u64;

pub(super) struct Bounds {
    /// The cost that a weight of 1 stands for.
    pub(super) unit: f64,
    /// The lowest bound of any cell that the search went on from.
    lowest: u64,
    /// Whether a chain that costs as much as the best counts as cheaper.
    keeps_ties: bool,
    /// Whether the weights are the costs.
    is_exact: bool,
    weights: Vec<u16>,
    /// For each node, 0 if unreached, or `(1 + depth) << 3 |` the step that entered it. Empty with no search.
    depths: Vec<u32>,
    offsets: [usize; 8],
}

impl Bounds {
    /// Runs the search, and improves `best` with chains that it meets. `None` if depths grow too large.
    pub(super) fn new(plane: &Plane<'_>, slit: &Slit, best: &mut Chain, keeps_ties: bool) -> Result<Option<Self>> {
        let layout = plane.site.layout;
        let (per_cost, mut weights) = weigh(plane);
        for &node in &slit.nodes {
            let block = layout.offsets().into_iter().chain([0]);
            block.for_each(|offset| weights[(node / 2).wrapping_add(offset)] |= NEAR_SLIT);
        }
        let mut bounds = Self {
            unit: 1.0 / per_cost,
            lowest: u64::MAX,
            keeps_ties,
            is_exact: are_weights(&plane.site.terrain.costs),
            weights,
            depths: Vec::new(),
            offsets: layout.offsets(),
        };
        if !keeps_ties && slit.cost > 0.75 * best.cost {
            return Ok(Some(Self { lowest: 0, ..bounds }));
        }
        bounds.depths = filled(0, 2 * layout.len());
        // One for each parity.
        let usable = Unreached::new(&plane.usable, plane.site.neighbourhood.dual());
        let mut unreached = [usable.clone(), usable];
        let heaviest = (plane.site.terrain.costs.most * per_cost).min(HEAVIEST.into());
        let mut buckets = Buckets::new(2 * heaviest as usize + 2);
        for &node in slit.nodes.iter().filter(|&&node| unreached[node % 2].take(node / 2)) {
            bounds.depths[node] = (1 + bounds.weight(node)) << 3;
            buckets.push(bounds.weight(node).into(), node as u32);
        }

        let mut fan = Fan::new(layout, 2);
        let (mut batch, mut limit, mut meetings, mut settled) = (Vec::new(), bounds.limit(best.cost), 0u64, 0usize);
        while let Some(depth) = buckets.first() {
            if depth > DEEPEST {
                return Ok(None);
            }
            buckets.take(depth, &mut batch);
            for nodes in batch.chunks(Fan::CELLS) {
                for node in nodes.iter().map(|&node| node as usize) {
                    // If the other parity is still unreached, it lies at least as deep.
                    let bound = bounds.bound(node);
                    if bound.unwrap_or(2 * depth) >= limit {
                        continue;
                    }
                    if let Some(bound) = bound {
                        meetings += 1;
                        if meetings.is_power_of_two() {
                            bounds.close(plane, slit, node, best);
                            limit = bounds.limit(best.cost);
                        }
                        bounds.lowest = bounds.lowest.min(bound);
                    }
                    if !bounds.is_near_slit(node) {
                        fan.add(node as u32, unreached[node % 2].around(node / 2, true), None);
                        continue;
                    }
                    for (next, step) in bits_of(plane.steps().into()).map(|step| (slit.after(node, step), step)) {
                        if unreached[next % 2].take(next / 2) {
                            fan.add_one(next, step as u8);
                        }
                    }
                }
                // All ways into a cell add the same weight, so the first is the lightest.
                for (next, step) in fan.drain() {
                    let depth = depth as u32 + 2 * bounds.weight(next);
                    for soon in [next - 2 * layout.stride, next + 2 * layout.stride] {
                        prefetch(&bounds.depths, soon);
                        prefetch(&bounds.weights, soon / 2);
                    }
                    bounds.depths[next] = (1 + depth) << 3 | u32::from(step);
                    buckets.push(depth.into(), next as u32);
                }
            }
            if settled >> 16 != (settled + batch.len()) >> 16 {
                plane.site.control.report(0.5 * settled as f64 / layout.len() as f64)?;
            }
            settled += batch.len();
        }
        Ok(Some(bounds))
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
        ((2.0 * cost / self.unit).ceil() as u64).max(u64::from(cost > 0.0)).saturating_add(self.keeps_ties.into())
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
        let (limit, mut corridor) = (self.limit(cost).min(1 << 31) as u32, plane.site.blank());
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
    let (costs, layout, inner) = (&plane.site.terrain.costs, plane.site.layout, plane.site.terrain.layout);
    let mut per_cost = 1.0;
    if !are_weights(costs) {
        // A typical cost gets 9 bits. Much dearer cells are capped, and only weaken the bounds.
        let stride = plane.paid.count() / 101 + 1;
        let mut sample = Vec::from_iter(plane.paid.positions().step_by(stride).map(|index| plane.cost(index)));
        sample.retain(|&cost| cost > 0.0);
        sample.sort_unstable_by_key(|cost| cost.to_bits());
        let typical = sample.get(sample.len() / 2).map_or(1.0, |typical| typical.max(1e-280));
        per_cost = power_of_two_below(512.0 / typical);
    }
    let weight = |cost: f64| (cost * per_cost).min(HEAVIEST.into()) as u16;
    let mut weights = roomy(layout.len());
    for row in 0..inner.rows {
        weights.resize(layout.row(row + 1).start + 1, 0);
        match &costs.prices {
            Prices::Same => weights.resize(weights.len() + inner.cols, weight(costs.least)),
            Prices::Bytes(prices) => weights.extend(prices[inner.row(row)].iter().map(|&cost| u16::from(cost))),
            Prices::Singles(prices) => weights.extend(prices[inner.row(row)].iter().map(|&cost| weight(cost.into()))),
            Prices::Doubles(prices) => weights.extend(prices[inner.row(row)].iter().map(|&cost| weight(cost))),
        }
    }
    weights.resize(layout.len(), 0);
    plane.usable.without(&plane.paid).positions().for_each(|index| weights[index] = 0);
    (per_cost, weights)
}
