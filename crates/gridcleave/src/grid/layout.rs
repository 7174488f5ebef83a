//! The engines' arrays: row after row with a one-cell rim, so that every cell has eight neighbours.

use std::ops::Range;

use super::mask::spread;
use super::{Cell, Mask, STEPS, cell_count};
use crate::{Error, ErrorKind, Result};

/// Converts between cells and indices into a rimmed array. Every index fits `u32`, with room to spare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) stride: usize,
}

impl Layout {
    pub(crate) fn new(rows: usize, cols: usize) -> Result<Self> {
        cell_count(rows, cols)?;
        if (rows as u64 + 2) * (cols as u64 + 2) > u64::from(u32::MAX - 256) {
            let message = format!("a map of {rows}×{cols} is too long and thin to index; crop it");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(Self { rows, cols, stride: cols + 2 })
    }

    pub(crate) fn shape(self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// The length of a rimmed array.
    pub(crate) fn len(self) -> usize {
        (self.rows + 2) * self.stride
    }

    pub(crate) fn index(self, cell: Cell) -> usize {
        (cell.row + 1) * self.stride + cell.col + 1
    }

    pub(crate) fn cell(self, index: usize) -> Cell {
        let (index, stride) = (index as u32, self.stride as u32);
        Cell::new((index / stride - 1) as usize, (index % stride - 1) as usize)
    }

    /// The index of the cell at position `row * cols + col`.
    pub(crate) fn index_at(self, position: usize) -> usize {
        position + 2 * (position as u32 / self.cols as u32) as usize + self.stride + 1
    }

    /// `row * cols + col` of the cell at this index.
    pub(crate) fn position(self, index: usize) -> usize {
        index + 1 - 2 * (index as u32 / self.stride as u32) as usize - self.stride
    }

    /// The indices of a row's cells.
    pub(crate) fn row(self, row: usize) -> Range<usize> {
        let first = (row + 1) * self.stride + 1;
        first..first + self.cols
    }

    /// What to add to an index, wrapping, to take each of [`STEPS`].
    pub(crate) fn offsets(self) -> [usize; 8] {
        STEPS.map(|(down, right)| (down as isize * self.stride as isize + right as isize) as usize)
    }

    /// The entries of a rimmed array's cells, row after row, in the same memory.
    pub(crate) fn unrimmed<T: Copy>(self, mut entries: Vec<T>) -> Vec<T> {
        for row in 0..self.rows {
            entries.copy_within(self.row(row), row * self.cols);
        }
        entries.truncate(self.rows * self.cols);
        entries
    }

    /// The indices of the rim.
    pub(crate) fn rim(self) -> impl Iterator<Item = usize> {
        let sides = (0..self.rows).flat_map(move |row| [self.row(row).start - 1, self.row(row).end]);
        (0..self.stride).chain(sides).chain(self.len() - self.stride..self.len())
    }

    /// Sets the bits of `flag` in the byte of each cell of the mask.
    pub(crate) fn mark(self, bytes: &mut [u8], mask: &Mask, flag: u8) {
        for row in 0..self.rows {
            for (block, bytes) in bytes[self.row(row)].chunks_mut(64).enumerate() {
                let bits = mask.window(row * self.cols + 64 * block);
                if bits == 0 {
                    continue;
                }
                let (eights, rest) = bytes.as_chunks_mut::<8>();
                for (group, eight) in eights.iter_mut().enumerate() {
                    let marks = spread((bits >> (8 * group)) as u8) * u64::from(flag);
                    *eight = (u64::from_le_bytes(*eight) | marks).to_le_bytes();
                }
                for (place, byte) in rest.iter_mut().enumerate() {
                    *byte |= ((bits >> (8 * eights.len() + place)) & 1) as u8 * flag;
                }
            }
        }
    }
}
