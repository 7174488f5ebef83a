//! What a line pays: each cell's cost for half of every step that begins or ends in it.

use super::super::frame::Frame;
use super::super::potentials::{Metric, WIDE_BITS};
use crate::{Argument, Error, Result, Terrain};

/// For each row of the framed map, half the length of each step from it.
pub(super) struct HalfSteps {
    frame: Frame,
    /// The last entry serves all further rows.
    rows: Vec<[f64; 8]>,
}

impl HalfSteps {
    /// Refuses cells on which a line would gain by turning at a corner, and so by leaving the centres.
    pub(super) fn new(terrain: &Terrain, frame: Frame) -> Result<Self> {
        let (entries, last) = (terrain.spacing.entries(), terrain.rows() - 1);
        for (row, &[right, down, falling, rising]) in entries.iter().enumerate().take(terrain.rows()) {
            let side = right.max(down).max(entries[(row + 1).min(last).min(entries.len() - 1)][0]);
            if falling.min(rising) < side {
                let message = format!(
                    "a price by length needs cells whose diagonals are no shorter than their sides, but on row {row} \
                     one is {} and a side {side}; resample the map, or measure in cells",
                    falling.min(rising)
                );
                return Err(Error::conflict(Argument::Price, Argument::Spacing, message));
            }
        }
        let halves = |row: usize| terrain.spacing.around(row.saturating_sub(frame.margin)).map(|length| length / 2.0);
        let count = if entries.len() == 1 { 1 } else { frame.margin + entries.len().min(terrain.rows()) + 1 };
        Ok(Self { frame, rows: (0..count).map(halves).collect() })
    }

    #[inline(always)]
    pub(super) fn from(&self, index: usize) -> &[f64; 8] {
        match &self.rows[..] {
            [only] => only,
            rows => &rows[self.frame.place(index).0.min(rows.len() - 1)],
        }
    }

    /// The shortest and the longest.
    pub(super) fn range(&self) -> (f64, f64) {
        self.rows.as_flattened().iter().fold((f64::MAX, 0.0), |(least, most), &half| (least.min(half), most.max(half)))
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
        let longest = halves.range().1;
        let rows = halves.rows.iter().map(|row| row.map(|half| half / longest)).collect();
        Self { halves: HalfSteps { frame: halves.frame, rows }, unit }
    }

    /// What a cell's own half of a step costs.
    #[inline(always)]
    pub(super) fn half(&self, index: usize, weight: f64, step: usize) -> i64 {
        amount(weight * self.halves.from(index)[step])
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
