//! Relaxes every state: a cell, a budget, and how many more walls the last breach covers.

use std::collections::VecDeque;

use super::case::Case;
use crate::testing::*;
use crate::{Breaches, Cell};

/// A cost, and the fewest steps at that cost.
type Best = (f64, usize);
const NONE: Best = (f64::INFINITY, 0);

/// For each budget in the case's units, until more help no cell: the best way to every cell.
pub(super) struct Oracle {
    pub(super) layers: Vec<Vec<Best>>,
    unit: usize,
}

fn better(one: Best, other: Best) -> Best {
    if other < one { other } else { one }
}

impl Oracle {
    pub(super) fn from_region(case: &Case, cells: impl Iterator<Item = Cell>) -> Self {
        Self::new(case, &Vec::from_iter(cells.filter(|&cell| case.open(cell)).map(|cell| (cell, 0.0))))
    }

    /// A start on a wall pays for that wall.
    pub(super) fn new(case: &Case, starts: &[(Cell, f64)]) -> Self {
        let mut layers: Vec<Vec<Best>> = Vec::new();
        while layers.len() < 5 || layers[layers.len() - 4] != layers[layers.len() - 1] {
            layers.push(Self::next_layer(case, starts, &layers));
        }
        let of_cells =
            |states: &Vec<Best>| states.chunks(case.span).map(|own| own.iter().copied().fold(NONE, better)).collect();
        Self { layers: layers.iter().map(of_cells).collect(), unit: case.unit }
    }

    fn next_layer(case: &Case, starts: &[(Cell, f64)], layers: &[Vec<Best>]) -> Vec<Best> {
        let (shape, span) = (case.shape, case.span);
        let mut states = layers.last().cloned().unwrap_or(vec![NONE; shape.0 * shape.1 * span]);
        for &(cell, cost) in starts {
            if case.open(cell) || case.wall(cell).is_some_and(|units| units <= layers.len()) {
                let state = case.at(cell) * span + if case.open(cell) { 0 } else { span - 1 };
                states[state] = better(states[state], (cost, 0));
            }
        }
        let mut unsure: VecDeque<Cell> = all_cells(shape).collect();
        while let Some(to) = unsure.pop_front() {
            let mut has_changed = false;
            for (from, left) in case.neighbours(to).flat_map(|from| (0..span).map(move |left| (from, left))) {
                let (before, now_left) = match case.wall(to) {
                    None => (Some(&states), 0),
                    Some(_) if left > 0 => (Some(&states), left - 1),
                    Some(units) => (layers.len().checked_sub(units).map(|budget| &layers[budget]), span - 1),
                };
                let known = before.map(|before| before[case.at(from) * span + left]).filter(|&best| best != NONE);
                let known = known.filter(|&(_, steps)| steps == 0 || !case.is_exit(from));
                let offer = known.and_then(|(cost, steps)| Some((cost + case.step(from, to)?, steps + 1)));
                let state = &mut states[case.at(to) * span + now_left];
                if let Some(offer) = offer.filter(|offer| offer < state) {
                    (*state, has_changed) = (offer, true);
                }
            }
            if has_changed {
                unsure.extend(case.neighbours(to));
            }
        }
        states
    }

    /// The best way to every cell within a budget, which is not `Fewest`.
    pub(super) fn within(&self, breaches: Breaches) -> &[Best] {
        let units = if let Breaches::AtMost(budget) = breaches { budget / self.unit } else { usize::MAX };
        &self.layers[units.min(self.layers.len() - 1)]
    }

    /// For each budget, the best way to any of these cells.
    pub(super) fn to(&self, case: &Case, cells: &[Cell]) -> Vec<Best> {
        self.layers.iter().map(|layer| cells.iter().map(|&cell| layer[case.at(cell)]).fold(NONE, better)).collect()
    }

    pub(super) fn cost_to(&self, case: &Case, cells: impl Iterator<Item = Cell>, breaches: Breaches) -> f64 {
        cells.map(|cell| self.within(breaches)[case.at(cell)].0).fold(f64::INFINITY, f64::min)
    }
}

pub(super) fn allowed(breaches: Breaches) -> usize {
    if let Breaches::AtMost(budget) = breaches { budget } else { usize::MAX }
}
