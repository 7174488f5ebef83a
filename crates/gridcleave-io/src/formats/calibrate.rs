//! From the numbers that a file stores to the values that they stand for.

use gridcleave::{Mask, Raster};

use super::number::{Number as Sample, with_numbers};
use super::{Budget, Metadata};
use crate::support::json::Number;
use crate::support::{Flag, Result, Warnings, message};

/// What programs write for a void, from the lowest up. Lower still are the limits of the types of floats.
const VOIDS: [f64; 6] = [i32::MIN as f64, -999_999.0, -99_999.0, -32_768.0, -32_767.0, -9999.0];
const LOWEST_DATA: f64 = -1e30;
/// A void is far below the other values if none is beyond this share of it. The sea's floor is not so steep.
const FAR: f64 = 0.9;

/// Whether any number but `nodata` is as low as a void. In most rasters none is, which this pass of vector code tells.
pub(super) fn may_have_voids<T: Sample>(numbers: &[T], nodata: T) -> bool {
    let limit = T::from_f64(VOIDS[VOIDS.len() - 1] + 1.0);
    limit != T::MIN && numbers.iter().fold(false, |any, &number| any | ((number < limit) & (number != nodata)))
}

/// Makes nodata of the voids that no tag declares: a usual value, far below every other.
pub(crate) fn without_voids<'a>(values: Raster<'a>, warnings: &mut Warnings) -> Result<Raster<'a>> {
    let is_usual = |value: f64| VOIDS.contains(&value) || (value < LOWEST_DATA && value.is_finite());
    let range = with_numbers!(values, numbers => may_have_voids(numbers, Default::default())).then(|| values.range());
    let Some(lowest) = range.flatten().map(|range| *range.start()).filter(|&lowest| is_usual(lowest)) else {
        return Ok(values);
    };
    let is_far = |void: &f64| values.select(|value| value < FAR * void && !is_usual(value)).is_empty();
    let Some(highest) = VOIDS.into_iter().rev().chain([LOWEST_DATA]).filter(|&void| void >= lowest).find(is_far) else {
        return Ok(values);
    };
    let voids = values.select(|value| value <= highest);
    let fact = format!("{} is far below every other value, and is taken for nodata", Number(lowest));
    warnings.push(message![fact, "; in a map, ", Flag::Nodata.with("nan"), " keeps it as a value"]);
    Ok(values.with_nodata(&voids)?)
}

/// Applies a band's scale and offset. `nodata` is the user's, who may mean a value or a stored number.
pub(super) fn scaled(
    stored: Raster<'static>,
    notes: &Metadata,
    nodata: Option<f64>,
    budget: Budget<'_>,
) -> Result<Raster<'static>> {
    let (scale, offset) = (notes.scale.filter(|&scale| scale.is_normal()).unwrap_or(1.0), notes.offset.unwrap_or(0.0));
    if (scale, offset) == (1.0, 0.0) {
        return Ok(stored);
    }
    budget.check(stored.bytes() + 8 * (stored.rows() * stored.cols()) as u64)?;
    // 35 / 100 is 0.35, but 35 × 0.01 is not.
    let divisor = Some((1.0 / scale).round()).filter(|divisor| 1.0 / divisor == scale);
    let mut numbers = stored.to_f64();
    numbers
        .iter_mut()
        .for_each(|number| *number = divisor.map_or(*number * scale, |divisor| *number / divisor) + offset);
    let as_stored: Option<Mask> =
        nodata.filter(|nodata| !numbers.contains(nodata)).map(|nodata| stored.select(|it| it == stored.round(nodata)));
    let values = Raster::new(stored.rows(), stored.cols(), numbers)?;
    Ok(if let Some(cells) = as_stored { values.with_nodata(&cells)? } else { values })
}
