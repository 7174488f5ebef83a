//! The costs of solid cells, which matter again once an update opens them.

use std::collections::BTreeMap;

/// Runs of positions, each of which lasts until the next. A run has one cost, or `None` where the prices hold it.
#[derive(Clone, Debug, Default)]
pub(super) struct Hidden(BTreeMap<u32, Option<f64>>);

impl Hidden {
    /// From rising positions, each with its cost.
    pub(super) fn new(cells: impl Iterator<Item = (usize, Option<f64>)>) -> Self {
        let mut last = None;
        let changes = cells.filter(|&(_, cost)| std::mem::replace(&mut last, cost) != cost);
        Self(changes.map(|(position, cost)| (position as u32, cost)).collect())
    }

    pub(super) fn get(&self, position: usize) -> Option<f64> {
        *self.0.range(..=position as u32).next_back()?.1
    }

    pub(super) fn set(&mut self, position: usize, cost: f64) {
        self.0.insert(position as u32 + 1, self.get(position + 1));
        self.0.insert(position as u32, Some(cost));
    }

    pub(super) fn bytes(&self) -> u64 {
        32 * self.0.len() as u64
    }
}
