//! The map in a frame, as the engines see it.
//!
//! The frame's innermost ring is the outside: a target like any other if it is the target, and else a wall. Its other
//! rings are walls. Cells go by their index in the framed map, in masks as in arrays.

use super::spread::{dilated, flooded};
use crate::grid::{Layout, Neighbourhood};
use crate::{Cell, Error, ErrorKind, Mask, Result, Terrain};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Its own rim is the frame's outermost ring.
    pub(super) layout: Layout,
    /// The number of rings, 2 or more.
    pub(super) margin: usize,
    /// The steps that movers take.
    pub(super) neighbourhood: Neighbourhood,
}

impl Frame {
    pub(super) fn new(terrain: &Terrain, margin: usize) -> Result<Self> {
        let neighbourhood = Neighbourhood::of(terrain.connectivity());
        Self { layout: terrain.layout, margin, neighbourhood }.resized(terrain.rows(), terrain.cols())
    }

    /// A like frame round a map of this shape.
    pub(super) fn resized(self, rows: usize, cols: usize) -> Result<Self> {
        let margin = self.margin;
        let too_large =
            || Error::new(ErrorKind::TooLarge, format!("a map of {rows}×{cols} is too large to cut; crop it"));
        // The engines number two nodes for each framed cell.
        let layout = Layout::new(rows + 2 * margin - 2, cols + 2 * margin - 2).ok();
        let layout = layout.filter(|layout| layout.len() < 1 << 31).ok_or_else(too_large)?;
        Ok(Self { layout, ..self })
    }

    /// The shape of the map within.
    pub(super) fn shape(self) -> (usize, usize) {
        (self.layout.rows + 2 - 2 * self.margin, self.layout.cols + 2 - 2 * self.margin)
    }

    pub(super) fn blank(self) -> Mask {
        Mask::blank(self.layout.rows + 2, self.layout.stride)
    }

    /// The map's cells, with this many rings of the frame.
    pub(super) fn within(self, rings: usize) -> Mask {
        let (rows, cols) = self.shape();
        Mask::blank(rows + 2 * rings, cols + 2 * rings).inverse().framed(self.margin - rings)
    }

    /// The innermost ring.
    pub(super) fn outside(self) -> Mask {
        self.within(1).without(&self.within(0))
    }

    /// A mask of the map as a mask of the framed map.
    pub(super) fn framed(self, mask: &Mask) -> Mask {
        mask.framed(self.margin)
    }

    pub(super) fn unframed(self, framed: &Mask) -> Mask {
        let (rows, cols) = self.shape();
        let mut mask = Mask::blank(rows, cols);
        (0..rows).for_each(|row| mask.add_from(framed, self.index(Cell::new(row, 0)), row * cols, cols));
        mask
    }

    pub(super) fn index(self, cell: Cell) -> usize {
        (cell.row + self.margin) * self.layout.stride + cell.col + self.margin
    }

    /// The row and column of an index, counted from the frame's corner.
    #[inline(always)]
    pub(super) fn place(self, index: usize) -> (usize, usize) {
        let (index, stride) = (index as u32, self.layout.stride as u32);
        ((index / stride) as usize, (index % stride) as usize)
    }

    /// The map's cell at this index; `None` in the frame.
    #[inline]
    pub(super) fn cell(self, index: usize) -> Option<Cell> {
        let ((row, col), (rows, cols)) = (self.place(index), self.shape());
        let cell = Cell::new(row.wrapping_sub(self.margin), col.wrapping_sub(self.margin));
        (cell.row < rows && cell.col < cols).then_some(cell)
    }

    pub(super) fn cells(self, indices: impl IntoIterator<Item = usize>) -> Vec<Cell> {
        indices.into_iter().filter_map(|index| self.cell(index)).collect()
    }

    /// The passable cells that a mover reaches from the seeds.
    pub(super) fn reach(self, seeds: &Mask, passable: &Mask) -> Mask {
        flooded(seeds, passable, self.neighbourhood)
    }

    /// The cells, and all that a mover reaches from them in one step.
    pub(super) fn around(self, cells: &Mask) -> Mask {
        dilated(cells, self.neighbourhood)
    }
}
