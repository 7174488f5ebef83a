//! From the numbers that a file stores to the values that they stand for.

use gridcleave::{Mask, Raster};

use super::voids::voids_in;
use super::{Budget, Metadata};
use crate::support::json::Number;
use crate::support::{Flag, Result, Warnings, message};

/// Makes nodata of the voids that no tag declares.
pub(super) fn without_voids<'a>(values: Raster<'a>, warnings: &mut Warnings) -> Result<Raster<'a>> {
    let Some(range) = voids_in(&values) else { return Ok(values) };
    let voids = values.select(|value| value <= *range.end());
    let fact = format!("{} is far below every other value, and is taken for nodata", Number(*range.start()));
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
