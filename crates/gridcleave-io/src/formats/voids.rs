//! Voids that no tag declares: a usual value, far below every other.

use std::ops::RangeInclusive;

use gridcleave::Raster;

/// What programs write for a void, from the highest down. Lower still are the limits of the types of floats.
const USUAL: [f64; 6] = [-9999.0, -32_767.0, -32_768.0, -99_999.0, -999_999.0, i32::MIN as f64];
const LOWEST_DATA: f64 = -1e30;
/// A usual value is a void only if no other is below this share of it. Real depths that reach it have no such gap.
const FAR: f64 = 0.9;

/// Whether any number but `nodata` is as low as a void. In most rasters none is, which this pass of vector code tells.
#[cfg(feature = "files")]
pub(super) fn may_have_voids<T: super::number::Number>(numbers: &[T], nodata: T) -> bool {
    let limit = T::from_f64(USUAL[0] + 1.0);
    let is_low = |any: bool, &number: &T| any | ((number < limit) & (number != nodata));
    limit != T::MIN && fearless_simd::dispatch!(fearless_simd::Level::new(), _ => numbers.iter().fold(false, is_low))
}

/// The values that are voids, from the least that the raster has.
pub(crate) fn voids_in(values: &Raster<'_>) -> Option<RangeInclusive<f64>> {
    #[cfg(feature = "files")]
    super::number::with_numbers!(values, numbers => may_have_voids(numbers, Default::default())).then_some(())?;
    let is_usual = |value: f64| USUAL.contains(&value) || (value < LOWEST_DATA && value.is_finite());
    let lowest = Some(*values.range()?.start()).filter(|&lowest| is_usual(lowest))?;
    let is_far = |void: &f64| values.select(|value| value < FAR * void && !is_usual(value)).is_empty();
    USUAL.into_iter().chain([LOWEST_DATA]).filter(|&void| void >= lowest).find(is_far).map(|highest| lowest..=highest)
}
