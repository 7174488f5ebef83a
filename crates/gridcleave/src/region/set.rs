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
    /// Sorted, with no cell twice.
    List(Vec<Cell>),
    Mask(Mask),
}

impl Region {
    /// The cells, by row and then column.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let (list, mask) = match &self.0 {
            Set::List(cells) => (&cells[..], None),
            Set::Mask(mask) => (&[][..], Some(mask)),
        };
        list.iter().copied().chain(mask.into_iter().flat_map(Mask::cells))
    }

    /// The region as a mask of this shape, if it fits.
    pub fn to_mask(&self, rows: usize, cols: usize) -> Result<Cow<'_, Mask>> {
        match &self.0 {
            Set::Mask(mask) => check_shape("the region", mask.shape(), (rows, cols)).map(|()| Cow::Borrowed(mask)),
            Set::List(cells) => {
                let mut mask = Mask::new(rows, cols)?;
                cells.iter().try_for_each(|&cell| mask.insert(cell))?;
                Ok(Cow::Owned(mask))
            }
        }
    }

    /// Checks that the region fits a map of this shape.
    pub(crate) fn check(&self, shape: (usize, usize), argument: Argument) -> Result<()> {
        let checked = match &self.0 {
            Set::Mask(mask) => check_shape("the region", mask.shape(), shape),
            Set::List(cells) => cells.iter().try_for_each(|&cell| check_cell(cell, shape)),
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

impl From<Mask> for Region {
    fn from(mask: Mask) -> Self {
        Self(Set::Mask(mask))
    }
}

impl From<Cell> for Region {
    fn from(cell: Cell) -> Self {
        Self(Set::List(vec![cell]))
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
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        cells.dedup();
        Self(Set::List(cells))
    }
}
