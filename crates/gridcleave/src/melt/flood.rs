//! Loss times under [`Rule::Flood`](crate::Rule::Flood).
//!
//! The level rises through the sorted heights. A cell that water can reach is lost at its own height, and so is the
//! whole hollow behind it. Cells leave in the order of their loss, so the second stage needs no second sort. Each cell
//! is wetted once, so the time is linear.

use std::hint::select_unpredictable as select;

use super::options::MeltOptions;
use super::order::{Entry, Losses, Time};
use super::sort::sorted;
use crate::grid::{Layout, STEPS, bits_of};
use crate::memory::{filled, prefetch};
use crate::{Mask, Result};

/// How many cells are read from the order together.
const CHUNK: usize = 4096;

/// Below the level, but not yet reached.
const DRY: u8 = 1;
const WET: u8 = 2;
/// Wet as soon as it is below the level.
const SPRING: u8 = 4;

pub(super) fn losses<T: Time>(
    mut times: Vec<T>,
    nodata: &Mask,
    layout: Layout,
    options: &MeltOptions,
) -> Result<Losses<T>> {
    let mut order = sorted(&times, f64::NEG_INFINITY, &options.control)?;
    let mut water = Water::new(nodata, layout, options)?;
    // No more cells have been lost than have been read, so the new order can overwrite the old.
    let (mut lost, mut has_risen) = (0, false);
    let mut chunk = Vec::with_capacity(CHUNK);
    for read in (0..order.len()).step_by(CHUNK) {
        chunk.clear();
        chunk.extend(order[read..].iter().take(CHUNK).map(|&entry| (entry, layout.index_at(entry.position()))));
        for (nth, &(entry, index)) in chunk.iter().enumerate() {
            water.prefetch(chunk.get(nth + 16).map_or(index, |soon| soon.1));
            has_risen |= entry.opens_group();
            let (is_wet, has_hollow) = water.open(index);
            order[lost] = Entry::new(entry.position(), has_risen);
            lost += usize::from(is_wet);
            has_risen &= !is_wet;
            if is_wet & has_hollow {
                let level = times[entry.position()];
                water.fill(index, entry.position(), |position| {
                    (times[position], order[lost]) = (level, Entry::new(position, false));
                    lost += 1;
                });
            }
        }
        options.control.report(0.3 + 0.2 * read as f64 / order.len() as f64)?;
    }
    if lost < order.len() {
        for (row, times) in times.chunks_mut(layout.cols).enumerate() {
            let cells = times.iter_mut().zip(&water.cells[layout.row(row)]);
            cells.filter(|(_, cell)| **cell == DRY).for_each(|(time, _)| *time = T::from_f64(f64::INFINITY));
        }
    }
    order.truncate(order[..lost].partition_point(|entry| times[entry.position()].to_f64() < f64::INFINITY));
    Ok(Losses::with_the_lasting(times, order, layout))
}

struct Water {
    /// Rimmed, and with a spare byte.
    cells: Vec<u8>,
    stride: usize,
    /// What a corner's state is masked with.
    corners: u8,
    /// What each of [`STEPS`] adds to an index and to a position.
    offsets: [(isize, isize); 8],
    stack: Vec<(u32, u32)>,
}

impl Water {
    fn new(nodata: &Mask, layout: Layout, options: &MeltOptions) -> Result<Self> {
        let mut cells = filled(0, layout.len() + 1);
        if let Some(sea) = &options.sea {
            let sea = sea.to_mask(layout.rows, layout.cols)?;
            layout.mark(&mut cells, &sea.without(nodata), SPRING);
            layout.mark(&mut cells, &sea.intersection(nodata), WET);
        } else {
            layout.mark(&mut cells, nodata, WET);
            layout.rim().for_each(|index| cells[index] = WET);
        }
        let corners = if options.neighbourhood().dual().has_diagonals() { u8::MAX } else { 0 };
        let offsets = STEPS.map(|(down, right)| {
            (
                down as isize * layout.stride as isize + right as isize,
                down as isize * layout.cols as isize + right as isize,
            )
        });
        Ok(Self { cells, stride: layout.stride, corners, offsets, stack: Vec::new() })
    }

    #[inline(always)]
    fn prefetch(&self, index: usize) {
        [index - self.stride, index, index + self.stride].into_iter().for_each(|index| prefetch(&self.cells, index));
    }

    /// The states of the cells that water may pass to, in the order of [`STEPS`].
    #[inline(always)]
    fn around(&self, index: usize) -> [u8; 8] {
        let three = |middle: usize| &self.cells[middle - 1..][..3];
        let (above, own, below, corners) =
            (three(index - self.stride), three(index), three(index + self.stride), self.corners);
        [
            above[1],
            above[2] & corners,
            own[2],
            below[2] & corners,
            below[1],
            below[0] & corners,
            own[0],
            above[0] & corners,
        ]
    }

    /// Puts a cell below the level. Tells whether water gets to it, and whether a dry cell lies beside it.
    #[inline(always)]
    fn open(&mut self, index: usize) -> (bool, bool) {
        let row = |middle: usize| u32::from_le_bytes(*self.cells[middle - 1..].first_chunk().expect("a spare byte"));
        let outer = u32::from_le_bytes([self.corners, u8::MAX, self.corners, 0]);
        let around = (row(index - self.stride) | row(index + self.stride)) & outer | row(index);
        let any = |state: u8| around & u32::from_le_bytes([state, state, state, 0]) != 0;
        let is_wet = any(WET) | (self.cells[index] == SPRING);
        self.cells[index] = select(is_wet, WET, DRY);
        (is_wet, any(DRY))
    }

    /// Fills the hollow behind a wet cell, depth first, and calls `wetted` with the position of each of its cells.
    #[inline(always)]
    fn fill(&mut self, index: usize, position: usize, mut wetted: impl FnMut(usize)) {
        let mut from = Some((index, position));
        while let Some((index, position)) = from {
            let dry = self.around(index).into_iter().rev().fold(0, |bits, cell| bits << 1 | u64::from(cell & DRY));
            for (to_index, to_position) in bits_of(dry).map(|step| self.offsets[step]) {
                let (index, position) =
                    (index.wrapping_add_signed(to_index), position.wrapping_add_signed(to_position));
                self.cells[index] = WET;
                wetted(position);
                self.stack.push((index as u32, position as u32));
            }
            from = self.stack.pop().map(|(index, position)| (index as usize, position as usize));
        }
    }
}
