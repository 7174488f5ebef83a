//! Sets of cells as they are gathered.

use std::ops::Range;

use gridcleave::{Cell, Mask, Region};

use crate::support::Result;

/// A list for as long as that is smaller than a mask, and then a mask.
pub(super) struct Cells {
    rows: usize,
    cols: usize,
    list: Vec<Cell>,
    mask: Option<Mask>,
}

impl Cells {
    pub(super) fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, list: Vec::new(), mask: None }
    }

    /// The most cells that stay a list.
    fn longest(&self) -> usize {
        (self.rows.saturating_mul(self.cols) / 8 / size_of::<Cell>()).max(64)
    }

    /// Whether a region is small enough to be a list.
    pub(super) fn is_few(&self, region: &Region) -> bool {
        region.cells().nth(self.longest()).is_none()
    }

    fn mask(&mut self) -> Result<&mut Mask> {
        let mut mask = self.mask.take().map_or_else(|| Mask::new(self.rows, self.cols), Ok)?;
        std::mem::take(&mut self.list).into_iter().try_for_each(|cell| mask.insert(cell))?;
        Ok(self.mask.insert(mask))
    }

    pub(super) fn add_run(&mut self, row: usize, cols: Range<usize>) -> Result<()> {
        if self.mask.is_none() && self.list.len() + cols.len() <= self.longest() {
            self.list.extend(cols.map(|col| Cell::new(row, col)));
        } else if !cols.is_empty() {
            self.mask()?.insert_rect(Cell::new(row, cols.start), Cell::new(row, cols.end - 1))?;
        }
        Ok(())
    }

    pub(super) fn add_few(&mut self, region: &Region) -> Result<()> {
        region.cells().try_for_each(|cell| self.add_run(cell.row, cell.col..cell.col.saturating_add(1)))
    }

    /// This checks that the region fits the map.
    pub(super) fn add_many(&mut self, region: &Region) -> Result<()> {
        let more = region.to_mask(self.rows, self.cols)?;
        Ok(self.mask()?.union_with(&more)?)
    }

    /// About how much memory it holds.
    #[cfg(feature = "files")]
    pub(super) fn bytes(&self) -> u64 {
        let mask = if self.mask.is_some() { self.rows * self.cols / 8 } else { 0 };
        (mask + self.list.capacity() * size_of::<Cell>()) as u64
    }

    pub(super) fn finish(self) -> Region {
        self.mask.map_or_else(|| Region::from_iter(self.list), Region::from)
    }
}
