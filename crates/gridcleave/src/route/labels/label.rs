//! Labels, and the tests that drop the beaten ones.

use std::collections::HashMap;

use crate::memory::around;
use crate::queue::Keyed;
use crate::route::scratch::Scratch;

/// A way to a cell.
#[derive(Clone, Copy)]
pub(super) struct Label {
    /// Its cost, and a lower bound on the rest.
    pub(super) estimate: f64,
    pub(super) cost: f64,
    /// Its breaches, as a [`Tally`](crate::route::tally::Tally) counts them.
    pub(super) count: u64,
    /// Its number of steps where steps may be free, else 0.
    pub(super) steps: u32,
    pub(super) index: u32,
    pub(super) parent: u32,
    pub(super) step: u8,
}

impl Keyed for Label {
    fn key(&self) -> f64 {
        self.estimate
    }

    fn tie(&self) -> (u64, u32) {
        (self.count, self.steps)
    }
}

/// For each cell, the count that a label must stay under to be of use.
#[derive(Default)]
pub(super) struct Ceilings {
    /// The halves of the ceiling plus 1, so that 0 is none. Small counts leave the high half alone.
    low: Scratch<u32>,
    high: Scratch<u32>,
    is_wide: bool,
}

impl Ceilings {
    pub(super) fn reset(&mut self, len: usize, is_wide: bool) {
        self.is_wide = is_wide;
        self.low.reset(len);
        self.high.reset(if is_wide { len } else { 0 });
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> u64 {
        let high = if self.is_wide { self.high[index] } else { 0 };
        (u64::from(high) << 32 | u64::from(self.low[index])).wrapping_sub(1)
    }

    /// Those of a cell's neighbours.
    #[inline(always)]
    pub(super) fn around(&self, index: usize, stride: usize) -> [u64; 8] {
        let low = around(self.low.entries(), index, stride);
        let high = if self.is_wide { around(self.high.entries(), index, stride) } else { [0; 8] };
        std::array::from_fn(|step| (u64::from(high[step]) << 32 | u64::from(low[step])).wrapping_sub(1))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, ceiling: u64) {
        *self.low.touch(index) = (ceiling + 1) as u32;
        if self.is_wide {
            *self.high.touch(index) = ((ceiling + 1) >> 32) as u32;
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.low.bytes() + self.high.bytes()
    }
}

/// The labels last queued for some cells. This small table keeps most beaten labels out of the queue.
#[derive(Default)]
pub(super) struct Recent {
    /// Cost, count, steps and index.
    slots: Scratch<(f64, u64, u32, u32)>,
    mask: usize,
}

impl Recent {
    pub(super) fn reset(&mut self, cells: usize) {
        self.mask = cells.next_power_of_two().min(1 << 14) - 1;
        self.slots.reset(self.mask + 1);
    }

    /// Notes a label at this row and column, unless the last one there is as good in every way.
    #[inline(always)]
    pub(super) fn admits(&mut self, label: &Label, row: usize, col: usize) -> bool {
        let slot = self.slots.touch(col.wrapping_add(row.wrapping_mul(181)) & self.mask);
        let (cost, count, steps, index) = *slot;
        let is_as_good = cost < label.cost || (cost == label.cost && steps <= label.steps);
        if index == label.index && count <= label.count && is_as_good {
            return false;
        }
        *slot = (label.cost, label.count, label.steps, label.index);
        true
    }

    pub(super) fn bytes(&self) -> u64 {
        self.slots.bytes()
    }
}

/// Under a span, two counts on a wall may come to the same breaches in the end. Where steps may be free, a label that
/// is as cheap as the last one there then still matters if it has fewer steps.
#[derive(Default)]
pub(super) struct Shortcuts(HashMap<u32, (f64, u32)>);

impl Shortcuts {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub(super) fn admits(&self, label: &Label) -> bool {
        !self.is_empty()
            && self.0.get(&label.index).is_some_and(|&(cost, steps)| label.cost == cost && label.steps < steps)
    }

    pub(super) fn note(&mut self, label: &Label) {
        self.0.insert(label.index, (label.cost, label.steps));
    }

    pub(super) fn bytes(&self) -> u64 {
        32 * self.0.capacity() as u64
    }
}
