//! Loss times, and cells in the order in which they are lost.

use crate::grid::{Sample, with_samples};
use crate::memory::{prefetch, roomy};
use crate::sweep::Float;
use crate::{Raster, Samples};

/// Marks a missing position or number.
pub(super) const NONE: u32 = u32::MAX;

/// How many cells a loop deals with between two reports.
pub(super) const STRETCH: usize = 1 << 16;

/// A cell's position, `row * cols + col`, and whether its time is later than that of the cell before it. Cells of equal
/// time form a *group*.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry(u32);

impl Entry {
    pub(super) fn new(position: usize, opens_group: bool) -> Self {
        Self(position as u32 | u32::from(opens_group) << 31)
    }

    pub(super) fn position(self) -> usize {
        (self.0 & !(1 << 31)) as usize
    }

    pub(super) fn opens_group(self) -> bool {
        self.0 >> 31 == 1
    }
}

/// The place at which the group that has this place begins.
#[inline(always)]
pub(super) fn group_start(order: &[Entry], place: usize) -> usize {
    order[..=place].iter().rposition(|entry| entry.opens_group()).unwrap_or(0)
}

/// A type that holds loss times. NaN is nodata, and there is no −0.
pub(super) trait Time: Sample + Float {
    const SINGLE: bool;

    fn from_f64(time: f64) -> Self;
}

impl Time for f32 {
    const SINGLE: bool = true;

    fn from_f64(time: f64) -> Self {
        time as f32 + 0.0
    }
}

impl Time for f64 {
    const SINGLE: bool = false;

    fn from_f64(time: f64) -> Self {
        time + 0.0
    }
}

/// The loss times of either type, by position.
#[derive(Clone, Copy)]
pub(super) enum Times<'a> {
    Single(&'a [f32]),
    Double(&'a [f64]),
}

impl<'a> Times<'a> {
    pub(super) fn of(loss: &'a Raster<'_>) -> Self {
        match loss.samples() {
            Samples::F32(times) => Self::Single(times),
            Samples::F64(times) => Self::Double(times),
            _ => unreachable!("loss times are floats"),
        }
    }

    #[inline(always)]
    pub(super) fn at(self, position: usize) -> f64 {
        match self {
            Self::Single(times) => times[position].into(),
            Self::Double(times) => times[position],
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(self, position: usize) {
        match self {
            Self::Single(times) => prefetch(times, position),
            Self::Double(times) => prefetch(times, position),
        }
    }

    /// How many cells of the order are lost by this time.
    pub(super) fn lost_by(self, order: &[Entry], time: f64) -> usize {
        order.partition_point(|entry| self.at(entry.position()) <= time)
    }
}

/// The values by position, with NaN for nodata.
pub(super) fn times_of<T: Time>(values: &Raster<'_>) -> Vec<T> {
    let mut times = roomy(values.rows() * values.cols());
    with_samples!(values, numbers => times.extend(numbers.iter().map(|value| T::from_f64(value.to_f64()))));
    values.nodata().positions().for_each(|position| times[position] = T::from_f64(f64::NAN));
    times
}

/// Notes the *rank* of each of these cells: its place in the order, from 1. The first of them has the place `first`.
pub(super) fn note_ranks(ranks: &mut [u32], first: usize, cells: &[Entry]) {
    for (place, entry) in cells.iter().enumerate() {
        prefetch(ranks, cells.get(place + 32).unwrap_or(entry).position());
        ranks[entry.position()] = (first + place) as u32 + 1;
    }
}
