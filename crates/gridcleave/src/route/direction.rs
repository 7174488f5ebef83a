//! The codes of a raster of directions: 1 is east, 2 south-east, and so on clockwise to 8.

use crate::{Cell, Lattice};

pub(super) const AT_SOURCE: u8 = 0;
pub(super) const UNREACHED: u8 = 255;

/// The code of a place in [`STEPS`](crate::grid::STEPS).
#[inline(always)]
pub(super) const fn direction_of(step: u8) -> u8 {
    (step + 6) % 8 + 1
}

/// Where each code leads.
pub(super) struct Compass {
    lattice: Lattice,
    offsets: [usize; 256],
}

impl Compass {
    pub(super) fn new(lattice: Lattice) -> Self {
        let mut offsets = [0; 256];
        for (step, (down, right)) in (0..).zip(crate::grid::STEPS) {
            let offset = down as isize * lattice.layout.cols as isize + right as isize;
            offsets[usize::from(direction_of(step))] = offset as usize;
        }
        Self { lattice, offsets }
    }

    /// The position, as `row * cols + col`, that follows this one. With no direction, it is the same.
    #[inline(always)]
    pub(super) fn next(&self, position: usize, code: u8) -> usize {
        if !(self.lattice.wraps() && (1..=8).contains(&code)) {
            return position.wrapping_add(self.offsets[usize::from(code)]);
        }
        let cols = self.lattice.layout.cols;
        let next = self.lattice.stepped(Cell::new(position / cols, position % cols), usize::from(code) + 1);
        next.map_or(position, |cell| cell.row * cols + cell.col)
    }
}
