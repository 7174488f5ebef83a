//! A lower bound on the cost still to pay, from the distance alone.

use super::step::coarse;
use crate::{Cell, Terrain};

/// The cost of reaching the targets' bounding box over an empty map of the cheapest steps. It is a norm, and so
/// consistent: no step lowers it by more than the step costs. The default is 0 everywhere.
#[derive(Clone, Copy, Default)]
pub(super) struct Estimate {
    rows: (f64, f64),
    cols: (f64, f64),
    right: f64,
    down: f64,
    /// What a diagonal saves over two side steps.
    saving: f64,
}

impl Estimate {
    pub(super) fn new(terrain: &Terrain, mut targets: impl Iterator<Item = Cell>) -> Self {
        let Some(first) = targets.next() else { return Self::default() };
        let (low, high) = targets.fold((first, first), |(low, high), Cell { row, col }| {
            (Cell::new(low.row.min(row), low.col.min(col)), Cell::new(high.row.max(row), high.col.max(col)))
        });
        let shortest = |kind: usize| coarse(terrain.spacing.shortest[kind]);
        let diagonal =
            if terrain.neighbourhood().has_diagonals() { shortest(2).min(shortest(3)) } else { f64::INFINITY };
        let (right, down, least) = (shortest(0).min(diagonal), shortest(1).min(diagonal), terrain.least_rate());
        Self {
            rows: (low.row as f64, high.row as f64),
            cols: (low.col as f64, high.col as f64),
            right: right * least,
            down: down * least,
            saving: (right + down - diagonal).max(0.0) * least,
        }
    }

    #[inline(always)]
    pub(super) fn from(&self, row: f64, col: f64) -> f64 {
        let larger = |one: f64, other: f64| if one > other { one } else { other };
        let gap = |at: f64, (low, high): (f64, f64)| larger(larger(low - at, at - high), 0.0);
        let (rows, cols) = (gap(row, self.rows), gap(col, self.cols));
        rows * self.down + cols * self.right - if rows < cols { rows } else { cols } * self.saving
    }
}
