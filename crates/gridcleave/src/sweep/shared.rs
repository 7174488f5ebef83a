//! A surface's values, while several threads work on tiles that do not touch.

use std::convert::identity;
use std::marker::PhantomData;
use std::ops::Range;

use super::plane::{Float, Plane};
use super::schedule::Claim;
use super::window::{Tiling, Window};
use crate::Cell;
use crate::grid::bits_of;

/// Only a [`Claim`] gives access. It lets its holder read a tile with its halo, and write the tile. The schedule never
/// has claims out on two tiles that touch, so no cell is written by one thread while another uses it.
pub(super) struct Shared<'a, T> {
    first: *mut T,
    len: usize,
    tiling: Tiling,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: as said above, threads never race for a cell.
unsafe impl<T: Float> Sync for Shared<'_, T> {}

impl<'a, T: Float> Shared<'a, T> {
    pub(super) fn new(values: &'a mut [T], tiling: Tiling) -> Self {
        Self { first: values.as_mut_ptr(), len: values.len(), tiling, borrow: PhantomData }
    }

    #[inline(always)]
    fn run(&self, row: usize, cols: Range<usize>) -> *mut [T] {
        let start = self.tiling.position(Cell::new(row, cols.start));
        assert!(start + cols.len() <= self.len, "a tile lies on the map");
        std::ptr::slice_from_raw_parts_mut(self.first.wrapping_add(start), cols.len())
    }

    #[inline(always)]
    pub(super) fn window(&self, claim: &Claim) -> Window {
        self.tiling.window(claim.tile())
    }

    /// Reads the claimed tile and its halo.
    #[inline(always)]
    pub(super) fn read(&self, claim: &Claim, to: &mut Plane<T>) {
        // SAFETY: the run is within the values, and within the claim's window, which no other thread writes.
        let run = |row, cols| unsafe { &*self.run(row, cols) };
        self.window(claim).gather(run, identity, T::INFINITY, to);
    }

    /// Writes the claimed tile's part of these lines.
    #[inline(always)]
    pub(super) fn write(&self, claim: &mut Claim, from: &Plane<T>, lines: u32) {
        let Window { rows, cols, .. } = self.window(claim);
        for line in bits_of((lines & rows.own_bits()).into()) {
            // SAFETY: the run is within the values, and within the claimed tile, which no other thread uses.
            let run = unsafe { &mut *self.run(rows.own.start + line - 1, cols.own.clone()) };
            // A copy of a constant length needs no call.
            match <&mut [T; Tiling::ROWS]>::try_from(&mut *run) {
                Ok(whole) => whole.copy_from_slice(&from[line][1..=Tiling::ROWS]),
                Err(_) => run.copy_from_slice(&from[line][1..cols.last()]),
            }
        }
    }

    /// The value of a cell of the claimed tile.
    pub(super) fn get(&self, claim: &Claim, cell: Cell) -> T {
        assert_eq!(self.tiling.tile_of(cell), claim.tile());
        // SAFETY: the cell is within the values, and within the claimed tile, which no other thread writes.
        unsafe { (*self.run(cell.row, cell.col..cell.col + 1))[0] }
    }
}
