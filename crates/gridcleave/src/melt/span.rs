//! The times that a melt is given.

use super::options::MeltOptions;
use crate::{Raster, Samples};

/// As [`Raster::round`] on a raster of `f32` if `singles`, but a finite time stays finite.
fn round(time: f64, singles: bool) -> f64 {
    if singles && (time as f32).is_finite() { f64::from(time as f32) } else { time }
}

fn has_singles(raster: &Raster<'_>) -> bool {
    matches!(raster.samples(), Samples::F32(_))
}

/// A time as this raster would hold it, so that 0.3 means a height of 0.3.
pub(super) fn round_as(raster: &Raster<'_>, time: f64) -> f64 {
    round(time, has_singles(raster))
}

/// From when to when the story runs, rounded as the heights are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) start: f64,
    /// Infinite if it has no end.
    pub(super) until: f64,
    singles: bool,
}

impl Span {
    pub(super) fn new(heights: &Raster<'_>, options: &MeltOptions) -> Self {
        let [start, until] =
            [options.get_start(), options.until.unwrap_or(f64::INFINITY)].map(|time| round_as(heights, time));
        Self { start, until, singles: has_singles(heights) }
    }

    /// A time as the heights would hold it.
    pub(super) fn round(self, time: f64) -> f64 {
        round(time, self.singles)
    }

    /// The time, unless it is never or after the end.
    pub(super) fn within(self, time: f64) -> Option<f64> {
        (time <= self.until.min(f64::MAX)).then_some(time)
    }
}
