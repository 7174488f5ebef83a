//! Sets of cells as they are gathered.

use std::ops::Range;

use gridcleave::{Cell, Mask, Region};

use crate::support::Result;

/// A list of runs for as long as that is smaller than a mask, and then a mask.
pub(super) struct Cells {
    rows: usize,
    cols: usize,
    list: Vec<(Cell, usize)>,
    mask: Option<Mask>,
}

impl Cells {
    /// About what a named region takes beside its cells.
    pub(super) const OVERHEAD: u64 = 256;

    pub(super) fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, list: Vec::new(), mask: None }
    }

    /// The most runs that stay a list.
    fn longest(&self) -> usize {
        (self.rows.saturating_mul(self.cols) / 8 / size_of::<(Cell, usize)>()).max(64)
    }

    /// Whether a region is small enough to be a list.
    pub(super) fn is_few(&self, region: &Region) -> bool {
        region.cells().nth(self.longest()).is_none()
    }

    fn mask(&mut self) -> Result<&mut Mask> {
        let mut mask = self.mask.take().map_or_else(|| Mask::new(self.rows, self.cols), Ok)?;
        std::mem::take(&mut self.list).into_iter().try_for_each(|run| insert(&mut mask, run))?;
        Ok(self.mask.insert(mask))
    }

    pub(super) fn add_run(&mut self, row: usize, cols: Range<usize>) -> Result<()> {
        if cols.is_empty() {
            return Ok(());
        }
        let run = (Cell::new(row, cols.start), cols.len());
        if self.mask.is_none() && self.list.len() < self.longest() {
            self.list.push(run);
        } else {
            insert(self.mask()?, run)?;
        }
        Ok(())
    }

    pub(super) fn add_few(&mut self, region: &Region) -> Result<()> {
        region.runs().try_for_each(|(first, len)| self.add_run(first.row, first.col..first.col.saturating_add(len)))
    }

    /// This checks that the region fits the map.
    pub(super) fn add_many(&mut self, region: &Region) -> Result<()> {
        let more = region.to_mask(self.rows, self.cols)?;
        Ok(self.mask()?.union_with(&more)?)
    }

    /// About how much memory it holds.
    pub(super) fn bytes(&self) -> u64 {
        let mask = if self.mask.is_some() { self.rows * self.cols / 8 } else { 0 };
        (mask + self.list.capacity() * size_of::<(Cell, usize)>()) as u64
    }

    pub(super) fn finish(self) -> Region {
        self.mask.map_or_else(|| Region::from_runs(self.list), Region::from)
    }
}

fn insert(mask: &mut Mask, (first, len): (Cell, usize)) -> Result<()> {
    Ok(mask.insert_rect(first, Cell::new(first.row, first.col + len - 1))?)
}
