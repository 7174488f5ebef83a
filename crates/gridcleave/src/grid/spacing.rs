//! How long each step is.

use std::ops::Range;
use std::sync::Arc;

use super::{Cell, Lattice, step_between};
use crate::{Argument, Error, Result};

/// For each of [`STEPS`](super::STEPS), its place in an entry. The four that lead right or down are the cell's own,
/// and the others are those of the neighbour, taken backward.
pub(crate) const STEP_PLACES: [usize; 8] = [1, 3, 0, 2, 1, 3, 0, 2];

/// The distances between the centres of neighbouring cells, which may differ by direction and from place to place.
///
/// ```
/// use gridcleave::{Cell, Spacing};
///
/// let metres = Spacing::uniform(30.0, 40.0, 50.0, 50.0)?;
/// assert_eq!(metres.length(&[Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 2)]), 80.0);
/// # Ok::<(), gridcleave::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Spacing {
    /// Row after row, one for each block of columns.
    entries: Arc<Vec<[f64; 4]>>,
    rows: usize,
    blocks: usize,
    shift: u32,
    /// The least and the greatest length at each place of an entry.
    pub(crate) shortest: [f64; 4],
    pub(crate) longest: [f64; 4],
}

impl Spacing {
    /// The same lengths everywhere. Each must be finite and above 0.
    pub fn uniform(right: f64, down: f64, down_right: f64, down_left: f64) -> Result<Self> {
        Self::by_row(vec![[right, down, down_right, down_left]])
    }

    /// For each row, the lengths of a step right, down, down-right and down-left from it. A step back is as
    /// long. The last entry serves all further rows. Each length must be finite and above 0.
    pub fn by_row(rows: Vec<[f64; 4]>) -> Result<Self> {
        Self::by_block(rows, 1, 0)
    }

    /// As [`Spacing::by_row`], but each row has an entry for each of `blocks` blocks of 2^`shift` columns. The last
    /// block serves all further columns.
    pub fn by_block(entries: Vec<[f64; 4]>, blocks: usize, shift: u32) -> Result<Self> {
        if entries.is_empty() || !entries.len().is_multiple_of(blocks) {
            return Err(Error::invalid(
                Argument::Spacing,
                "step lengths are needed for at least one row, and whole rows",
            ));
        }
        let (mut shortest, mut longest) = (entries[0], entries[0]);
        for (nth, lengths) in entries.iter().enumerate().filter(|_| crate::IS_FULL) {
            if let Some(length) = lengths.iter().find(|length| !(length.is_finite() && **length > 0.0)) {
                let row = nth / blocks;
                let message = format!("a step from row {row} has length {length}; lengths must be finite and above 0");
                return Err(Error::invalid(Argument::Spacing, message));
            }
            shortest = std::array::from_fn(|place| shortest[place].min(lengths[place]));
            longest = std::array::from_fn(|place| longest[place].max(lengths[place]));
        }
        let rows = entries.len() / blocks;
        Ok(Self { entries: Arc::new(entries), rows, blocks, shift: shift.min(31), shortest, longest })
    }

    /// The length of a path, in which each cell is a neighbour of the one before, perhaps across a joined edge.
    pub fn length(&self, path: &[Cell]) -> f64 {
        path.windows(2).fold(0.0, |sum, pair| sum + self.step(pair[0], pair[1]))
    }

    /// The lengths of a step right, down, down-right and down-left from this cell.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> &[f64; 4] {
        &self.entries[cell.row.min(self.rows - 1) * self.blocks + (cell.col >> self.shift).min(self.blocks - 1)]
    }

    #[inline]
    pub(crate) fn step(&self, from: Cell, to: Cell) -> f64 {
        let step = step_between(from, to);
        self.at(if (2..6).contains(&step) { from } else { to })[STEP_PLACES[step]]
    }

    /// The length of each of [`STEPS`](super::STEPS) from this cell. One that leaves the map has some length.
    #[inline]
    pub(crate) fn steps_from(&self, lattice: Lattice, cell: Cell) -> [f64; 8] {
        let up = lattice.stepped(cell, 0).unwrap_or(cell).row;
        let [left, next] = [6, 2].map(|step| lattice.stepped(cell, step).unwrap_or(cell).col);
        let back = |row: usize, col: usize, step: usize| self.at(Cell::new(row, col))[STEP_PLACES[step]];
        let &[right, down, down_right, down_left] = self.at(cell);
        [
            back(up, cell.col, 0),
            back(up, next, 1),
            right,
            down_right,
            down,
            down_left,
            back(cell.row, left, 6),
            back(up, left, 7),
        ]
    }

    /// How many columns share an entry, if lengths differ along a row.
    pub(crate) fn block_width(&self) -> Option<usize> {
        (self.blocks > 1).then_some(1 << self.shift)
    }

    /// Splits a row of this many columns into runs whose cells have the same [steps](Spacing::steps_from).
    pub(crate) fn even_runs(&self, cols: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let width = self.block_width().unwrap_or(cols);
        // A block's first and last cells have steps that belong to the blocks beside it.
        let runs = (0..cols).step_by(width).flat_map(move |first| {
            let last = cols.min(first + width) - 1;
            [first..first + 1, first + 1..last, last.max(first + 1)..last + 1]
        });
        runs.filter(|run| !run.is_empty())
    }

    pub(crate) fn entries(&self) -> &[[f64; 4]] {
        &self.entries
    }
}
