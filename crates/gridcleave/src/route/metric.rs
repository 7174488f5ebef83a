//! What steps cost, and a lower bound on the cost still to pay.

use crate::grid::is_whole;
use crate::{Cell, Charge, Connectivity, Terrain};

/// A length rounded to 36 bits, so that sums of such lengths are exact, and routes of equal cost tie whatever the
/// order of their steps. It is off by under 1e-11; an answer's cost is summed again from the true lengths.
pub(super) fn coarse(length: f64) -> f64 {
    if is_whole(length) { length } else { f64::from_bits((length.to_bits() + (1 << 16)) & !((1 << 17) - 1)) }
}

impl Terrain {
    pub(super) fn step_cost(&self, from: Cell, to: Cell) -> f64 {
        let cost = |cell| self.costs.get(self.layout.index(cell));
        self.spacing.step(from, to) * self.charge().of(cost(from), cost(to))
    }

    pub(super) fn path_cost(&self, path: &[Cell]) -> f64 {
        path.windows(2).fold(0.0, |sum, pair| sum + self.step_cost(pair[0], pair[1]))
    }

    /// The lengths of the steps that the neighbour rule allows.
    pub(super) fn lengths(&self) -> impl Iterator<Item = f64> + '_ {
        let used = if self.connectivity() == Connectivity::Four { 2 } else { 4 };
        self.spacing.entries().iter().flat_map(move |row| row[..used].iter().copied())
    }

    /// From the cheapest step's cost to the dearest's.
    pub(super) fn step_range(&self) -> std::ops::RangeInclusive<f64> {
        let (shortest, longest) = (self.lengths().fold(f64::MAX, f64::min), self.lengths().fold(0.0, f64::max));
        shortest * self.costs.least..=longest * self.costs.most
    }

    /// Whether sums of step costs have no rounding error.
    pub(super) fn has_exact_sums(&self) -> bool {
        self.costs.whole && self.lengths().all(|length| is_whole(2.0 * length))
    }

    /// If all cells cost the same, above 0, and are square: the length of a diagonal, a side step's being 1.
    pub(super) fn uniform_diagonal(&self) -> Option<f64> {
        let &[[right, down, down_right, down_left]] = self.spacing.entries() else { return None };
        let uniform = self.costs.least == self.costs.most && self.costs.least > 0.0;
        let diagonal = down_right / right;
        (uniform && right == down && down_right == down_left && (1.0..=2.0).contains(&diagonal)).then_some(diagonal)
    }
}

impl Charge {
    /// What a step pays for each unit of length.
    #[inline(always)]
    pub(super) fn of(self, left: f64, entered: f64) -> f64 {
        if self == Charge::Mean { 0.5 * (left + entered) } else { entered }
    }
}

/// The cost of reaching the targets' bounding box over an empty map of the cheapest cells. It is a norm, and so
/// consistent: no step lowers it by more than the step costs.
#[derive(Default)]
pub(super) struct Estimate {
    rows: (f64, f64),
    cols: (f64, f64),
    right: f64,
    down: f64,
    /// What a diagonal saves over two side steps.
    saving: f64,
}

impl Estimate {
    pub(super) fn new(terrain: &Terrain, targets: &[Cell]) -> Self {
        if targets.is_empty() {
            return Self::default();
        }
        let shortest =
            |kind: usize| coarse(terrain.spacing.entries().iter().map(|row| row[kind]).fold(f64::MAX, f64::min));
        let diagonal = match terrain.connectivity() {
            Connectivity::Four => f64::INFINITY,
            _ => shortest(2).min(shortest(3)),
        };
        let (right, down, least) = (shortest(0).min(diagonal), shortest(1).min(diagonal), terrain.costs.least);
        let bounds = |of: fn(&Cell) -> usize| {
            targets
                .iter()
                .map(|cell| of(cell) as f64)
                .fold((f64::MAX, 0.0f64), |(low, high), at| (low.min(at), high.max(at)))
        };
        Self {
            rows: bounds(|cell| cell.row),
            cols: bounds(|cell| cell.col),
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
