//! What is true of all of a terrain's steps.

use super::{AnyStepCosts, DESCENT, LEVEL_PACE, STEEP, TOBLER_PACE, has_friction};
use crate::grid::is_whole;
use crate::{Cell, Terrain, Walk};

impl Terrain {
    /// No step costs less than this for each unit of its length.
    pub(in crate::route) fn least_rate(&self) -> f64 {
        let friction = if has_friction(self) { self.costs.least } else { 0.0 };
        match self.walk() {
            None => friction,
            Some(Walk::Tobler) => friction * TOBLER_PACE,
            Some(Walk::Naismith) => friction + LEVEL_PACE + DESCENT * STEEP,
        }
    }

    /// No step costs less than this.
    pub(in crate::route) fn least_step(&self) -> f64 {
        self.least_rate() * self.lengths().fold(f64::MAX, f64::min)
    }

    /// Whether some steps may cost nothing.
    pub(in crate::route) fn has_free_steps(&self) -> bool {
        self.least_rate() == 0.0
    }

    /// The least and the greatest length of each kind of step that the neighbour rule allows.
    pub(in crate::route) fn lengths(&self) -> impl Iterator<Item = f64> + '_ {
        let used = if self.neighbourhood().has_diagonals() { 4 } else { 2 };
        self.spacing.shortest[..used].iter().chain(&self.spacing.longest[..used]).copied()
    }

    /// Whether sums of step costs have no rounding error, as long as they stay under 2⁵².
    pub(in crate::route) fn has_exact_sums(&self) -> bool {
        let used = if self.neighbourhood().has_diagonals() { 4 } else { 2 };
        let mut lengths = self.spacing.entries().iter().flat_map(|entry| &entry[..used]);
        self.costs.whole && self.walk().is_none() && lengths.all(|length| is_whole(2.0 * length))
    }

    /// By what factor the sums along two equally expensive ways may differ.
    pub(in crate::route) fn slack(&self) -> f64 {
        if self.has_exact_sums() { 1.0 } else { 1.0 + 1e-13 }
    }

    /// If the map [is plain](Terrain::is_plain), and all cells are level and cost the same, above 0: the length of a diagonal, a side step's being 1.
    pub(in crate::route) fn uniform_diagonal(&self) -> Option<f64> {
        let &[[right, down, down_right, down_left]] = self.spacing.entries() else { return None };
        let uniform = self.costs.least == self.costs.most && self.costs.least > 0.0 && self.relief.is_none();
        let uniform = uniform && self.is_plain();
        let diagonal = down_right / right;
        (uniform && right == down && down_right == down_left && (1.0..=2.0).contains(&diagonal)).then_some(diagonal)
    }

    /// What a side step costs where there is a [`Terrain::uniform_diagonal`].
    pub(in crate::route) fn side_step(&self) -> f64 {
        self.costs.least * self.spacing.shortest[0]
    }

    /// The median cost of a sample of the steps that cost anything.
    pub(in crate::route) fn typical_step(&self) -> f64 {
        *self.typical_step.get_or_init(|| self.sample_steps())
    }

    fn sample_steps(&self) -> f64 {
        let (layout, steps) = (self.layout, AnyStepCosts::new(self, false));
        let sample = |nth: u64| {
            let (row, col) = (layout.rows as u64 * nth / 64, layout.cols as u64 * (nth * 27 % 64) / 64);
            let (cell, step) = (Cell::new(row as usize, col as usize), 2 * nth as usize % 8);
            let next = cell.stepped(step);
            let index = layout.index(cell);
            let is_allowed = self.is_passable(cell) && self.is_passable(next);
            is_allowed.then(|| steps.cost(index, layout.index(next), steps.length(index, step)))
        };
        let mut costs = Vec::from_iter((0..64).filter_map(sample).filter(|cost| cost.is_normal()).map(f64::to_bits));
        costs.sort_unstable();
        let shortest = || self.lengths().fold(f64::MAX, f64::min);
        costs
            .get(costs.len() / 2)
            .copied()
            .map(f64::from_bits)
            .unwrap_or_else(|| self.costs.most * shortest())
            .clamp(1e-300, 1e300)
    }
}
