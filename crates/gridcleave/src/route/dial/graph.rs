//! The nodes and arcs that the search runs on.

use super::state::cost_of;
use crate::grid::{Lattice, Layout, Neighbourhood};
use crate::memory::{around, prefetch};
use crate::route::query::Query;
use crate::route::step::{StepCosts, Values, each_step};

/// Each node has an arc for some of [`STEPS`](crate::grid::STEPS). A cell's first node is its rimmed index.
pub(in crate::route) trait Graph {
    /// A bit for each step from a node of this cost that may improve on the `known` costs. It may leave in `offers`
    /// what [`Graph::arrive`] needs.
    fn promising(&self, node: usize, cost: f64, known: &[u64], offers: &mut [f64; 8]) -> u8;

    /// Where a step leads, and what it costs.
    fn follow(&self, node: usize, step: usize) -> (usize, f64);

    /// Where a promising step leads, and the cost with which it gets there.
    #[inline(always)]
    fn arrive(&self, node: usize, step: usize, _offer: f64, known: &[u64]) -> (usize, f64) {
        let (next, cost) = self.follow(node, step);
        (next, cost_of(known[node]) + cost)
    }

    /// The node of a way that begins at this rimmed index, and what it pays there.
    fn start(&self, index: usize, _is_wall: bool) -> (usize, f64) {
        (index, 0.0)
    }

    /// Starts to load what [`Graph::promising`] will read.
    fn prefetch(&self, node: usize, known: &[u64]);
}

/// The cells, with walls as either open or solid.
pub(in crate::route) struct Cells<'a, C, H> {
    pub(in crate::route) steps: StepCosts<C, H>,
    pub(in crate::route) offsets: [usize; 8],
    pub(in crate::route) moves: &'a [u8],
    pub(in crate::route) layout: Layout,
    lattice: Lattice,
    neighbourhood: Neighbourhood,
}

impl<'a, C: Values, H: Values> Cells<'a, C, H> {
    pub(in crate::route) fn new(query: &Query<'a>, steps: StepCosts<C, H>) -> Self {
        let (layout, neighbourhood) = (query.terrain.layout, query.terrain.neighbourhood());
        Self {
            steps,
            offsets: layout.offsets(),
            moves: query.moves(),
            layout,
            lattice: query.terrain.lattice,
            neighbourhood,
        }
    }

    /// The costs of a node's neighbours. Across a seam they read as `inf`, so such a step is always tried.
    #[inline(always)]
    pub(in crate::route) fn around(&self, node: usize, known: &[u64]) -> [f64; 8] {
        let stored = around(known, node, self.layout.stride);
        each_step(|step| cost_of(stored[step]))
    }

    /// The allowed steps from an index whose offers are not sure to reach their bounds. The closure makes both of the
    /// steps' [floors](StepCosts::floors).
    #[inline(always)]
    pub(in crate::route) fn below(
        &self,
        index: usize,
        sides: impl FnOnce([f64; 8]) -> [[f64; 8]; 2],
        offers: &mut [f64; 8],
    ) -> u8 {
        let reaching = if self.neighbourhood.has_diagonals() {
            let [ours, bounds] = sides(self.steps.floors(index));
            let pair = |step: usize| at_least([ours[step], ours[step + 1]], [bounds[step], bounds[step + 1]]) << step;
            *offers = ours;
            pair(0) | pair(2) | pair(4) | pair(6)
        } else {
            let [ours, bounds] = sides(self.steps.floors(index));
            let pair = |step: usize| at_least([ours[step], ours[step + 4]], [bounds[step], bounds[step + 4]]);
            (offers[0], offers[2], offers[4], offers[6]) = (ours[0], ours[2], ours[4], ours[6]);
            // The second bit of each pair goes four places up.
            let both = pair(0) | pair(2) << 2;
            both & 0b101 | (both & 0b1010) << 3
        };
        self.moves[index] & !reaching
    }
}

/// A bit for each of two numbers that is at least its bound. Compilers do not find this one instruction.
#[inline(always)]
fn at_least(numbers: [f64; 2], bounds: [f64; 2]) -> u8 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: these touch no memory, and every x86-64 processor has them.
    unsafe {
        use std::arch::x86_64::{_mm_cmpge_pd, _mm_movemask_pd, _mm_setr_pd};
        _mm_movemask_pd(_mm_cmpge_pd(_mm_setr_pd(numbers[0], numbers[1]), _mm_setr_pd(bounds[0], bounds[1]))) as u8
    }
    #[cfg(not(target_arch = "x86_64"))]
    (u8::from(numbers[0] >= bounds[0]) | u8::from(numbers[1] >= bounds[1]) << 1)
}

impl<C: Values, H: Values> Graph for Cells<'_, C, H> {
    #[inline(always)]
    fn promising(&self, index: usize, cost: f64, known: &[u64], offers: &mut [f64; 8]) -> u8 {
        self.below(
            index,
            #[inline(always)]
            |floors| [each_step(|step| cost + floors[step]), self.around(index, known)],
            offers,
        )
    }

    #[inline(always)]
    fn follow(&self, index: usize, step: usize) -> (usize, f64) {
        let next = self.lattice.next(index, self.offsets[step]);
        (next, self.steps.cost(index, next, self.steps.length(index, step)))
    }

    #[inline(always)]
    fn arrive(&self, index: usize, step: usize, offer: f64, known: &[u64]) -> (usize, f64) {
        let next = self.lattice.next(index, self.offsets[step]);
        (next, if self.steps.has_exact_floors() { offer } else { cost_of(known[index]) + self.follow(index, step).1 })
    }

    #[inline(always)]
    fn prefetch(&self, index: usize, known: &[u64]) {
        for row in [index - self.layout.stride, index + self.layout.stride] {
            prefetch(known, row);
            self.steps.prefetch(row);
        }
    }
}
