//! How often a closed chain winds round a cell: the signed count of its steps across a ray from there to the top.

use super::super::frame::Frame;
use crate::Cell;
use crate::grid::{STEPS, step_between};

pub(super) struct Winding {
    frame: Frame,
    pub(super) cells: Vec<usize>,
    /// The chain's steps from one column to another, by the column and row of their left ends. Each has the sum of
    /// the directions of all steps up to it.
    steps: Vec<((usize, usize), i32)>,
}

impl Winding {
    /// `cells` follow each other, and the first follows the last.
    pub(super) fn new(frame: Frame, cells: &[usize]) -> Self {
        let places = cells.iter().map(|&index| Cell::from(frame.place(index)));
        let pairs = places.clone().zip(places.cycle().skip(1)).filter(|(from, to)| from.col != to.col);
        let mut steps = Vec::from_iter(pairs.map(|(from, to)| {
            let direction = STEPS[step_between(from, to)].1;
            let left = if direction > 0 { from } else { to };
            ((left.col, left.row), direction)
        }));
        steps.sort_unstable();
        for place in 1..steps.len() {
            steps[place].1 += steps[place - 1].1;
        }
        Self { frame, cells: cells.to_vec(), steps }
    }

    /// The cell is not on the chain.
    pub(super) fn round(&self, index: usize) -> i32 {
        let before =
            |key| self.steps[..self.steps.partition_point(|step| step.0 < key)].last().map_or(0, |step| step.1);
        let (row, col) = self.frame.place(index);
        before((col, row)) - before((col, 0))
    }
}
