//! A flood that may use more and more cells.

use crate::grid::{Layout, Neighbourhood};

/// Cells are opened one by one. Water is in every open cell that open cells join to a spring or to wet ground. Each
/// cell is wetted once, so opening all of them takes linear time.
pub(super) struct Percolation {
    cells: Vec<u8>,
    offsets: Vec<usize>,
    stack: Vec<u32>,
}

/// Wet as soon as it is opened.
pub(super) const SPRING: u8 = 1;
pub(super) const WET: u8 = 2;
/// Open, but not yet reached.
const DRY: u8 = 4;

impl Percolation {
    /// `cells` is rimmed, and holds [`SPRING`], [`WET`] or 0.
    pub(super) fn new(layout: Layout, neighbourhood: Neighbourhood, cells: Vec<u8>) -> Self {
        Self { cells, offsets: layout.neighbours(neighbourhood), stack: Vec::new() }
    }

    /// Opens a cell, and calls `wetted` with each cell that water now reaches, that one first.
    #[inline(always)]
    pub(super) fn open(&mut self, index: usize, mut wetted: impl FnMut(usize)) {
        let around = self.offsets.iter().fold(0, |all, &offset| all | self.cells[index.wrapping_add(offset)]);
        if around & WET == 0 && self.cells[index] != SPRING {
            self.cells[index] = DRY;
            return;
        }
        self.cells[index] = WET;
        wetted(index);
        let mut from = (around & DRY != 0).then_some(index);
        while let Some(index) = from {
            for next in self.offsets.iter().map(|&offset| index.wrapping_add(offset)) {
                if self.cells[next] == DRY {
                    self.cells[next] = WET;
                    wetted(next);
                    self.stack.push(next as u32);
                }
            }
            from = self.stack.pop().map(|index| index as usize);
        }
    }
}
