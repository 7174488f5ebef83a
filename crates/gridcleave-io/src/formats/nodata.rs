//! The value that a file calls nodata, matched as GDAL matches it.

use gridcleave::{Mask, Raster};

use super::number::{Family, Number};
use crate::support::{Result, Warnings};

/// No measurement is this large, so a cell that nearly has such a nodata value was surely meant to have it.
const BEYOND_DATA: f64 = 1e15;

/// A nodata value as programs print it.
pub(super) fn parse(text: &str) -> Option<f64> {
    let text = text.trim().replace(',', ".").to_ascii_lowercase();
    let unsigned = text.trim_start_matches(['-', '+']);
    // Microsoft's C library has spellings of its own, and pads them with zeros.
    if ["1.#qnan", "1.#snan", "1.#ind", "nan("].iter().any(|spelling| unsigned.starts_with(spelling)) {
        return Some(f64::NAN);
    }
    if unsigned.starts_with("1.#inf") {
        return Some(if text.starts_with('-') { f64::NEG_INFINITY } else { f64::INFINITY });
    }
    text.parse().ok()
}

/// The sample that stands for a nodata value, which [`parse`] took from `text`. `None` where no sample can.
pub(super) fn sample<T: Number>(text: &str, value: f64, warnings: &mut Warnings) -> Option<T> {
    if T::FAMILY == Family::Float {
        // Printed with few digits, the type's limit may round to beyond it.
        let limit = [T::MIN, T::MAX].into_iter().find(|limit| (1.0..1.0001).contains(&(value / limit.to_f64())));
        return limit.or(Some(T::from_f64(value)));
    }
    let exact = text.trim().parse().ok();
    let whole = exact.or((T::MIN.to_f64()..=T::MAX.to_f64()).contains(&value).then(|| T::from_f64(value)))?;
    if value.fract() != 0.0 {
        warnings.push(format!("the cells are whole numbers, so the nodata value {value} is taken for {whole}"));
    }
    Some(whole)
}

/// A raster of these samples, in which those that match `nodata` have no data.
pub(super) fn raster<T: Number>(
    (rows, cols): (usize, usize),
    samples: Vec<T>,
    nodata: Option<T>,
    warnings: &mut Warnings,
) -> Result<Raster<'static>> {
    let Some(nodata) = nodata.filter(|nodata| !nodata.to_f64().is_nan()) else {
        return Ok(Raster::new(rows, cols, T::samples(samples))?);
    };
    if T::FAMILY != Family::Float && nodata.to_f64().abs() >= 2f64.powi(53) {
        // A double cannot tell this value from its neighbours.
        let cells = Mask::from_fn(rows, cols, |cell| samples[cell.row * cols + cell.col] == nodata)?;
        return Ok(Raster::new(rows, cols, T::samples(samples))?.with_nodata(&cells)?);
    }
    let has_near = samples.iter().fold(false, |any, &sample| any | (sample.is_near(nodata) & (sample != nodata)));
    let raster = Raster::new(rows, cols, T::samples(samples))?.with_nodata_value(nodata.to_f64());
    if !has_near {
        return Ok(raster);
    }
    with_near(raster, nodata.to_f64(), |value| T::from_f64(value).is_near(nodata), warnings)
}

/// Makes nodata of the cells that miss the value `nodata` only by rounding, as `is_near` tells.
pub(super) fn with_near(
    raster: Raster<'static>,
    nodata: f64,
    is_near: impl Fn(f64) -> bool,
    warnings: &mut Warnings,
) -> Result<Raster<'static>> {
    let near = raster.select(is_near);
    if !near.is_empty() && nodata.abs() < BEYOND_DATA {
        warnings.push(format!("cells that differ from the nodata value {nodata} only by rounding are nodata too"));
    }
    Ok(raster.with_nodata(&near)?)
}
