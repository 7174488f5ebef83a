//! The rules that turn heights into loss times.

use super::exposure;
use super::flood::Flood;
use super::options::{MeltOptions, Rule};
use super::order::{Time, times_of};
use crate::grid::{all, with_samples};
use crate::{Raster, Result, Samples};

/// Every cell's loss time, as `f32` if that holds them all, and else as `f64`.
pub(super) fn times(heights: &Raster<'_>, start: f64, options: &MeltOptions) -> Result<Raster<'static>> {
    let samples: Samples<'static> = match options.rule {
        Rule::Exposure => match exposure::years(heights, options)? {
            years if years.last <= 1 << 24 => years.into_times::<f32>(heights.nodata()).into(),
            years => years.into_times::<f64>(heights.nodata()).into(),
        },
        _ if fits_singles(heights) => by_height::<f32>(heights, start, options)?.into(),
        _ => by_height::<f64>(heights, start, options)?.into(),
    };
    Raster::new(heights.rows(), heights.cols(), samples)
}

fn fits_singles(heights: &Raster<'_>) -> bool {
    let fits = |number: f64| f64::from(number as f32) == number;
    matches!(heights.samples(), Samples::F32(_))
        || with_samples!(heights, numbers => all(numbers, heights.nodata(), fits))
}

fn by_height<T: Time>(heights: &Raster<'_>, start: f64, options: &MeltOptions) -> Result<Vec<T>> {
    let control = options.control.clone().holding(heights.bytes());
    control.check_memory((size_of::<T>() * heights.rows() * heights.cols()) as u64)?;
    if options.rule == Rule::Level {
        return Ok(times_of(heights));
    }
    let mut flood = Flood::new(heights, options)?;
    if options.sea.is_none() {
        flood.open_border(start)?;
    }
    flood.levels(&control)
}
