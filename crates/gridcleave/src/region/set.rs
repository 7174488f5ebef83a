//! A region as the jobs take it.

use std::borrow::Cow;

use crate::grid::{check_cell, check_shape};
use crate::{Argument, Cell, Error, ErrorKind, Mask, Result};

/// A set of cells: a source, a target, or any other part of a map. Make one from a cell, a list or a [`Mask`].
/// A job checks it against its map. A list takes no time or memory that grows with the map.
///
/// ```
/// use gridcleave::{Cell, Region};
///
/// let corner = Region::from((0, 0));
/// let row: Region = (0..3).map(|col| Cell::new(1, col)).collect();
/// assert_eq!(corner.cells().count(), 1);
/// assert_eq!(row.to_mask(2, 3)?.count(), 3);
/// # Ok::<(), gridcleave::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Region(Set);

#[derive(Clone, Debug)]
enum Set {
    /// Runs along rows, as their first cells and lengths: sorted, and apart from each other.
    Runs(Vec<(Cell, usize)>),
    Mask(Mask),
}

impl Region {
    /// The cells of these runs along rows, each given as its first cell and its length. They may overlap.
    pub fn from_runs(mut runs: Vec<(Cell, usize)>) -> Self {
        runs.retain(|&(_, len)| len > 0);
        runs.sort_unstable();
        runs.dedup_by(|(next, more), (first, len)| {
            let joins = next.row == first.row && next.col - first.col <= *len;
            if joins {
                *len = (next.col - first.col).saturating_add(*more).max(*len);
            }
            joins
        });
        Self(Set::Runs(runs))
    }

    fn parts(&self) -> (&[(Cell, usize)], Option<&Mask>) {
        match &self.0 {
            Set::Runs(runs) => (runs, None),
            Set::Mask(mask) => (&[], Some(mask)),
        }
    }

    /// The cells, by row and then column.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let (runs, mask) = self.parts();
        let along = |&(first, len): &(Cell, usize)| (0..len).map(move |nth| Cell::new(first.row, first.col + nth));
        runs.iter().flat_map(along).chain(mask.into_iter().flat_map(Mask::cells))
    }

    /// The same cells as runs along rows, each with its first cell and its length.
    pub fn runs(&self) -> impl Iterator<Item = (Cell, usize)> + '_ {
        let (runs, mask) = self.parts();
        runs.iter().copied().chain(mask.into_iter().flat_map(Mask::runs))
    }

    /// The region as a mask of this shape, if it fits.
    pub fn to_mask(&self, rows: usize, cols: usize) -> Result<Cow<'_, Mask>> {
        match &self.0 {
            Set::Mask(mask) => check_shape("the region", mask.shape(), (rows, cols)).map(|()| Cow::Borrowed(mask)),
            Set::Runs(runs) => {
                let mut mask = Mask::new(rows, cols)?;
                check_runs(runs, (rows, cols))?;
                runs.iter().for_each(|&(Cell { row, col }, len)| mask.fill(row * cols + col..row * cols + col + len));
                Ok(Cow::Owned(mask))
            }
        }
    }

    /// Checks that the region fits a map of this shape.
    pub(crate) fn check(&self, shape: (usize, usize), argument: Argument) -> Result<()> {
        let checked = match &self.0 {
            Set::Mask(mask) => check_shape("the region", mask.shape(), shape),
            Set::Runs(runs) => check_runs(runs, shape),
        };
        checked.map_err(|error| error.about(argument))
    }

    /// Checks that the region fits a map of this shape, and names at least one cell.
    pub(crate) fn check_not_empty(&self, shape: (usize, usize), argument: Argument) -> Result<()> {
        self.check(shape, argument)?;
        match self.cells().next() {
            Some(_) => Ok(()),
            None => Err(Error::new(ErrorKind::EmptyRegion, "the region names no cell").about(argument)),
        }
    }
}

/// The error names the first cell that is off the map.
fn check_runs(runs: &[(Cell, usize)], shape: (usize, usize)) -> Result<()> {
    runs.iter().try_for_each(|&(first, len)| {
        check_cell(first, shape)?;
        check_cell(Cell::new(first.row, first.col.saturating_add(len - 1).min(shape.1)), shape)
    })
}

impl Mask {
    /// The runs of cells along rows, each with its first cell and its length.
    fn runs(&self) -> impl Iterator<Item = (Cell, usize)> + '_ {
        let (cols, mut position) = (self.cols(), 0);
        std::iter::from_fn(move || {
            let first = self.next_change(position, self.rows() * cols, 0)?;
            let row_end = (first / cols + 1) * cols;
            position = self.next_change(first, row_end, u64::MAX).unwrap_or(row_end);
            Some((Cell::new(first / cols, first % cols), position - first))
        })
    }

    /// The first position in this range whose bit is not that of `word`.
    fn next_change(&self, from: usize, end: usize, word: u64) -> Option<usize> {
        let (at, bits) = (from..end).step_by(64).map(|at| (at, self.window(at) ^ word)).find(|&(_, bits)| bits != 0)?;
        Some(at + bits.trailing_zeros() as usize).filter(|&found| found < end)
    }
}

impl From<Mask> for Region {
    fn from(mask: Mask) -> Self {
        Self(Set::Mask(mask))
    }
}

impl From<Cell> for Region {
    fn from(cell: Cell) -> Self {
        Self(Set::Runs(vec![(cell, 1)]))
    }
}

/// From `(row, col)`.
impl From<(usize, usize)> for Region {
    fn from(cell: (usize, usize)) -> Self {
        Cell::from(cell).into()
    }
}

impl FromIterator<Cell> for Region {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        Self::from_runs(cells.into_iter().map(|cell| (cell, 1)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::scatter;

    #[test]
    fn a_mask_and_its_cells_have_the_same_runs() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let shape = (rng.usize(1..5), rng.usize(1..200));
            let mask = scatter(rng, shape, &[0.0, 0.02, 0.5, 0.99, 1.0]);
            let list = Region::from_runs(mask.runs().chain(mask.cells().map(|cell| (cell, 1))).collect());
            assert!(list.cells().eq(mask.cells()) && list.runs().eq(mask.runs()));
            assert_eq!(*list.to_mask(shape.0, shape.1).unwrap(), mask);
        }
    }
}
