//! The model that the three jobs share: cells, masks, rasters, neighbour rules and terrain.

mod builder;
mod costs;
mod lattice;
mod layout;
mod mask;
mod memo;
mod moves;
mod neighbourhood;
mod raster;
mod relief;
mod rules;
mod spacing;
mod terrain;
mod update;

use std::fmt;

pub use builder::TerrainBuilder;
pub(crate) use costs::{Costs, Prices, all, is_whole, power_of_two_below};
pub(crate) use lattice::HEX_STEPS;
pub use lattice::Lattice;
pub(crate) use layout::Layout;
pub use mask::Mask;
pub(crate) use mask::bits_of;
pub(crate) use memo::{Kept, Memo};
pub(crate) use neighbourhood::{Neighbourhood, STEP_LISTS, STEPS, step_between};
pub use raster::{Raster, Samples};
pub(crate) use raster::{Sample, range, with_samples};
pub(crate) use relief::{Heights, Relief};
pub(crate) use rules::named;
pub use rules::{Charge, Connectivity, Walk, Wrap};
pub(crate) use spacing::STEP_PLACES;
pub use spacing::Spacing;
pub use terrain::{Kind, Terrain};

use crate::{Error, ErrorKind, Result};

/// The most cells that a map may have: 2³¹ − 1.
pub const MAX_CELLS: usize = i32::MAX as usize;

/// A position, counted from 0 at the top left. Cells sort by row, then column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub col: usize,
}

impl Cell {
    /// The cell at this row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell one of [`STEPS`] away. Above or left of the map, its row or column wraps round to a huge one.
    #[inline(always)]
    pub(crate) fn stepped(self, step: usize) -> Self {
        let (down, right) = STEPS[step % 8];
        Self::new(self.row.wrapping_add_signed(down as isize), self.col.wrapping_add_signed(right as isize))
    }
}

impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.row, self.col)
    }
}

/// The number of cells in a map of this shape, unless it is empty or too large.
pub(crate) fn cell_count(rows: usize, cols: usize) -> Result<usize> {
    match rows.checked_mul(cols) {
        Some(0) => Err(Error::new(ErrorKind::Shape, format!("a map of {rows}×{cols} has no cells"))),
        Some(count) if count <= MAX_CELLS => Ok(count),
        _ => {
            let message =
                format!("a map of {rows}×{cols} is above the limit of {MAX_CELLS} cells; crop or resample it");
            Err(Error::new(ErrorKind::TooLarge, message))
        }
    }
}

/// Checks that `len` values fill a map of this shape.
fn check_len(rows: usize, cols: usize, len: usize) -> Result<()> {
    let count = cell_count(rows, cols)?;
    if len == count {
        return Ok(());
    }
    Err(Error::new(ErrorKind::Shape, format!("a map of {rows}×{cols} takes {count} values, not {len}")))
}

/// Checks that the grid called `name` has the map's shape.
pub(crate) fn check_shape(name: &str, found: (usize, usize), map: (usize, usize)) -> Result<()> {
    if found == map {
        return Ok(());
    }
    let message = format!("the shape of {name} is {}×{}, but the map's is {}×{}", found.0, found.1, map.0, map.1);
    Err(Error::new(ErrorKind::Shape, message))
}

/// Checks that a cell lies on a map of this shape.
pub(crate) fn check_cell(cell: Cell, (rows, cols): (usize, usize)) -> Result<()> {
    if cell.row < rows && cell.col < cols {
        return Ok(());
    }
    let message =
        format!("cell {cell} is outside the map, which has rows 0 to {} and columns 0 to {}", rows - 1, cols - 1);
    Err(Error::new(ErrorKind::OutsideMap, message).at(cell))
}
