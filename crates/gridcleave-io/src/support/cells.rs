//! Going through a map's cells.

use std::ops::Range;

use gridcleave::Cell;

use super::Result;

/// Takes a run of cells: a row, and some of its columns. A cell may come more than once.
pub(crate) type RunSink<'a> = &'a mut dyn FnMut(usize, Range<usize>) -> Result<()>;

/// Every cell of a map of this shape, row after row.
pub(crate) fn all_cells(rows: usize, cols: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
}
