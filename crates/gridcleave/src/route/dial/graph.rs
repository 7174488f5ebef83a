//! The nodes and arcs that the search runs on.

use super::state::cost_of;
use crate::grid::{Layout, Neighbourhood};
use crate::memory::prefetch;
use crate::route::query::Query;
use crate::route::step::{StepCosts, Values, around};

/// Each node has an arc for some of [`STEPS`](crate::grid::STEPS). A cell's first node is its rimmed index.
pub(in crate::route) trait Graph {
    /// A bit for each step from a node of this cost that may improve on the `known` costs.
    fn promising(&self, node: usize, cost: f64, known: &[u64]) -> u8;

    /// Where a step leads, and what it costs.
    fn follow(&self, node: usize, step: usize) -> (usize, f64);

    /// Starts to load what [`Graph::promising`] will read.
    fn prefetch(&self, node: usize, known: &[u64]);
}

/// The cells, with walls as either open or solid.
pub(in crate::route) struct Cells<'a, C, H> {
    pub(in crate::route) steps: StepCosts<C, H>,
    pub(in crate::route) offsets: [usize; 8],
    layout: Layout,
    neighbourhood: Neighbourhood,
    open_moves: &'a [u8],
    wall_moves: Option<&'a [u8]>,
}

impl<'a, C: Values, H: Values> Cells<'a, C, H> {
    pub(in crate::route) fn new(query: &Query<'a>, steps: StepCosts<C, H>) -> Self {
        let terrain = query.terrain;
        Self {
            steps,
            offsets: terrain.layout.offsets(),
            layout: terrain.layout,
            neighbourhood: terrain.neighbourhood(),
            open_moves: terrain.open_moves(),
            wall_moves: query.wall_moves(),
        }
    }

    #[inline(always)]
    pub(in crate::route) fn moves(&self, index: usize) -> u8 {
        self.open_moves[index] | self.wall_moves(index)
    }

    #[inline(always)]
    pub(in crate::route) fn wall_moves(&self, index: usize) -> u8 {
        self.wall_moves.map_or(0, |moves| moves[index])
    }

    /// The steps of a neighbourhood that are not sure to cost as much as is known.
    #[inline(always)]
    fn cheaper(neighbourhood: Neighbourhood, cost: f64, floors: [f64; 8], known: [u64; 8]) -> u8 {
        let mut useless = 0;
        for step in 0..8 {
            if neighbourhood.bits() >> step & 1 == 1 {
                useless |= u8::from(cost + floors[step] >= cost_of(known[step])) << step;
            }
        }
        !useless
    }
}

impl<C: Values, H: Values> Graph for Cells<'_, C, H> {
    #[inline(always)]
    fn promising(&self, index: usize, cost: f64, known: &[u64]) -> u8 {
        let known = around(known, index, self.layout.stride);
        self.moves(index)
            & match self.neighbourhood {
                Neighbourhood::Four => Self::cheaper(Neighbourhood::Four, cost, self.steps.floors(index), known),
                Neighbourhood::Eight => Self::cheaper(Neighbourhood::Eight, cost, self.steps.floors(index), known),
            }
    }

    #[inline(always)]
    fn follow(&self, index: usize, step: usize) -> (usize, f64) {
        let next = index.wrapping_add(self.offsets[step]);
        (next, self.steps.cost(index, next, self.steps.lengths(index)[step]))
    }

    #[inline(always)]
    fn prefetch(&self, index: usize, known: &[u64]) {
        for row in [index - self.layout.stride, index, index + self.layout.stride] {
            prefetch(known, row);
            self.steps.prefetch(row);
        }
        prefetch(self.open_moves, index);
    }
}
