//! Writes an ESRI ASCII grid.

use std::io::{self, BufWriter, Write};

use gridcleave::{Cell, Raster};

use crate::formats::number::{Number, with_numbers};
use crate::geo::Georef;
use crate::support::{Error, Result, Warnings};

/// Refuses a map that the format cannot place.
pub(crate) fn check_asc(georef: Option<&Georef>) -> Result<()> {
    let fault = match georef.map(Georef::transform) {
        Some([_, _, x_by_row, _, y_by_col, _]) if x_by_row != 0.0 || y_by_col != 0.0 => "rotated",
        Some([_, x_by_col, _, _, _, y_by_row]) if x_by_col < 0.0 || y_by_row > 0.0 => "mirrored",
        _ => return Ok(()),
    };
    Err(Error::new(format!("the map is {fault}, which an .asc file cannot express; write a .tif instead")))
}

/// Writes a raster. The format has no infinity, so that becomes nodata, with a warning.
pub(crate) fn write_asc(
    raster: &Raster,
    georef: Option<&Georef>,
    out: &mut dyn Write,
    warnings: &mut Warnings,
) -> io::Result<()> {
    check_asc(georef).map_err(io::Error::other)?;
    let (rows, cols) = (raster.rows(), raster.cols());
    let [left, width, _, top, _, y_by_row] = georef.map_or([0.0, 1.0, 0.0, rows as f64, 0.0, -1.0], Georef::transform);
    let (height, bottom) = (-y_by_row, top + rows as f64 * y_by_row);
    let mut out = BufWriter::with_capacity(1 << 16, out);
    writeln!(out, "ncols {cols}\nnrows {rows}\nxllcorner {left}\nyllcorner {bottom}")?;
    // `dx` and `dy` are GDAL's extension, so they are kept for cells that are truly not square.
    if (width - height).abs() * rows as f64 <= 1e-6 * height {
        writeln!(out, "cellsize {width}")?;
    } else {
        writeln!(out, "dx {width}\ndy {height}")?;
    }
    let mut nodata = -9999.0;
    while !raster.select(|value| value == nodata).is_empty() {
        nodata = nodata * 10.0 - 9.0;
        if nodata < -1e300 {
            return Err(io::Error::other("no value is free to stand for nodata; write a .tif instead"));
        }
    }
    writeln!(out, "NODATA_value {nodata}")?;
    let infinite = raster.select(f64::is_infinite).count();
    if infinite > 0 {
        warnings.push(format!(
            "an .asc file has no inf, so nodata stands for it in {infinite} of the cells; .tif and .npy keep it"
        ));
    }
    with_numbers!(raster, numbers => write_rows(raster, numbers, &nodata.to_string(), &mut out))?;
    out.flush()
}

fn write_rows<T: Number>(raster: &Raster, numbers: &[T], nodata: &str, out: &mut impl Write) -> io::Result<()> {
    for (row, numbers) in numbers.chunks(raster.cols()).enumerate() {
        for (col, number) in numbers.iter().enumerate() {
            match number.to_f64() {
                value if value.is_infinite() || raster.nodata().contains(Cell::new(row, col)) => {
                    out.write_all(nodata.as_bytes())?
                }
                value if value.fract() == 0.0 && value.abs() < 2e9 => write!(out, "{}", value as i32)?,
                // With a point or an exponent, without which GDAL would take the grid for 32-bit integers.
                value => write!(out, "{value:?}")?,
            }
            out.write_all(if col + 1 == numbers.len() { b"\n" } else { b" " })?;
        }
    }
    Ok(())
}
