//! What a line pays: each cell's cost for half of every step that begins or ends in it.

use std::f64::consts::SQRT_2;

use super::super::frame::Frame;
use super::super::potentials::{Metric, WIDE_BITS};
use crate::{Argument, Cell, Error, Result, Spacing, Terrain};

/// Half the length of each step from each cell of the framed map.
pub(super) struct HalfSteps {
    frame: Frame,
    spacing: Spacing,
    /// What a whole step's length is divided by.
    divisor: f64,
    /// Where lengths do not differ along a row: those of each row. The last entry serves all further rows.
    rows: Vec<[f64; 8]>,
}

impl HalfSteps {
    /// Refuses cells on which a line would gain by turning at a corner, and so by leaving the centres.
    pub(super) fn new(terrain: &Terrain, frame: Frame) -> Result<Self> {
        // What a route counts for a diagonal step is no length on the map.
        let is_in_cells = terrain.spacing.entries() == [[1.0, 1.0, terrain.diagonal(), terrain.diagonal()]];
        let spacing = if is_in_cells { Spacing::uniform(1.0, 1.0, SQRT_2, SQRT_2)? } else { terrain.spacing.clone() };
        let halves = Self::divided(frame, spacing, 2.0);
        let rows = if halves.rows.len() == 1 { 1 } else { terrain.rows() };
        let runs = |row| halves.spacing.even_runs(terrain.cols()).map(move |run| Cell::new(row, run.start));
        for cell in (0..rows).flat_map(runs) {
            let own = halves.from(frame.index(cell));
            let mut pairs = (0..8).map(|step| (2.0 * own[step | 1], 2.0 * own[(step + step % 2) % 8]));
            if let Some((diagonal, side)) = pairs.find(|(diagonal, side)| diagonal < side) {
                let message = format!(
                    "a price by length needs cells whose diagonals are no shorter than their sides, but at {cell} \
                     one is {diagonal} and a side {side}; resample the map, or measure in cells"
                );
                return Err(Error::conflict(Argument::Price, Argument::Spacing, message));
            }
        }
        Ok(halves)
    }

    fn divided(frame: Frame, spacing: Spacing, divisor: f64) -> Self {
        let count = match (spacing.block_width(), spacing.entries().len()) {
            (Some(_), _) => 0,
            (None, 1) => 1,
            (None, _) => frame.layout.rows + 2,
        };
        let mut halves = Self { frame, spacing, divisor, rows: Vec::new() };
        halves.rows = (0..count).map(|row| halves.at(row, 0)).collect();
        halves
    }

    /// From the spacing itself. The frame continues the map's edges, so a step is as long as the one back.
    fn at(&self, row: usize, col: usize) -> [f64; 8] {
        let on_map = |at: usize| at.saturating_sub(self.frame.margin + 1);
        let entry = |down: usize, right: usize| self.spacing.at(Cell::new(on_map(row + down), on_map(col + right)));
        let &[right, down, falling, rising] = entry(1, 1);
        [entry(0, 1)[1], entry(0, 2)[3], right, falling, down, rising, entry(1, 0)[0], entry(0, 0)[2]]
            .map(|length| length / self.divisor)
    }

    #[inline(always)]
    fn from(&self, index: usize) -> [f64; 8] {
        match &self.rows[..] {
            [only] => *only,
            [] => self.at(self.frame.place(index).0, self.frame.place(index).1),
            rows => rows[self.frame.place(index).0],
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, index: usize, step: usize) -> f64 {
        if let [only] = &self.rows[..] { only[step] } else { self.from(index)[step] }
    }

    /// The shortest and the longest.
    pub(super) fn range(&self) -> (f64, f64) {
        let shortest = self.spacing.shortest.into_iter().fold(f64::MAX, f64::min);
        (shortest / self.divisor, self.spacing.longest.into_iter().fold(0.0, f64::max) / self.divisor)
    }
}

/// The steps' costs as whole amounts. A cell's weight is the amount of the longest half step in it.
pub(super) struct LineMetric {
    /// As shares of the longest.
    halves: HalfSteps,
    unit: f64,
}

impl LineMetric {
    /// An amount of 1 stands for the longest half step at a cost of `unit`.
    pub(super) fn new(halves: &HalfSteps, unit: f64) -> Self {
        let longest = halves.range().1 * halves.divisor;
        Self { halves: HalfSteps::divided(halves.frame, halves.spacing.clone(), longest), unit }
    }

    /// What a cell's own half of a step costs.
    #[inline(always)]
    pub(super) fn half(&self, index: usize, weight: f64, step: usize) -> i64 {
        amount(weight * self.halves.of(index, step))
    }
}

impl Metric for LineMetric {
    type Amount = i64;
    type Weight = f64;

    #[inline(always)]
    fn weight(&self, cost: f64) -> f64 {
        cost / self.unit
    }

    #[inline(always)]
    fn lengths(&self, index: usize, own: f64, around: [f64; 8]) -> [i64; 8] {
        let halves = self.halves.from(index);
        std::array::from_fn(|step| amount(own * halves[step]) + amount(around[step] * halves[step]))
    }
}

/// A whole number that is at most 1 less, or else the ceiling. Adding a large number leaves it in the low bits.
#[inline(always)]
fn amount(number: f64) -> i64 {
    const CEILING: f64 = (1u64 << WIDE_BITS) as f64;
    const LARGE: f64 = (3u64 << 51) as f64;
    let capped = if number < CEILING { number } else { CEILING };
    (capped - 0.5 + LARGE).to_bits() as i64 - LARGE.to_bits() as i64
}
