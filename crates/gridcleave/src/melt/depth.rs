//! How deep the water is at one time.

use super::options::{MeltOptions, Rule};
use super::span::round_as;
use crate::grid::{Sample, check_shape, with_samples};
use crate::{Argument, Error, Raster, Result};

/// For every cell, the time less its height if it is lost by then, and else 0; NaN for nodata. `loss` is the
/// [`Melt::loss`](crate::Melt::loss) of these heights, and `options` gives the rule, which cannot be
/// [`Rule::Exposure`]. If the heights are `f32`, the time is first rounded to that type.
///
/// ```
/// use gridcleave::{MeltOptions, Raster, Rule, depth_at, melt};
///
/// let heights = Raster::new(1, 4, vec![0, 1, 9, 1])?;
/// let options = MeltOptions::default().rule(Rule::Flood).sea((0, 0));
/// let story = melt(&heights, &options)?;
/// assert_eq!(depth_at(&heights, story.loss(), 3.0, &options)?.to_f64(), [3.0, 2.0, 0.0, 0.0]);
/// # Ok::<(), gridcleave::Error>(())
/// ```
#[doc(alias = "inundation")]
pub fn depth_at(heights: &Raster<'_>, loss: &Raster<'_>, time: f64, options: &MeltOptions) -> Result<Raster<'static>> {
    if options.rule == Rule::Exposure {
        let message = "the exposure rule counts years, so it has no depth of water; use the flood or level rule";
        return Err(Error::conflict(Argument::Depth, Argument::Rule, message));
    }
    if !time.is_finite() {
        return Err(Error::invalid(Argument::Time, format!("the time of a depth must be a finite number, not {time}")));
    }
    check_shape("the loss times", loss.shape(), heights.shape())?;
    let (rows, cols) = heights.shape();
    options.control.check_memory(heights.bytes() + loss.bytes() + 8 * (rows * cols) as u64)?;
    options.control.report(0.0)?;
    let (time, mut depths) = (round_as(heights, time), heights.to_f64());
    with_samples!(loss, times => for (depth, lost) in depths.iter_mut().zip(times) {
        if !depth.is_nan() {
            *depth = if lost.to_f64() <= time { time - *depth + 0.0 } else { 0.0 };
        }
    });
    Raster::new(rows, cols, depths)
}
