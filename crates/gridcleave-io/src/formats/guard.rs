//! What stands between a hostile file and the process: checks of size, and allocation that may fail.

use bytemuck::Zeroable;
use gridcleave::MAX_CELLS;

use crate::support::{Error, Flag, Result, message};
use gridcleave::internal::prefer_huge_pages;

/// The most that Deflate can expand.
pub(super) const DEFLATE_RATIO: u64 = 1032;

/// Checks the shape of a file of which only a window may be read, and which may have more cells than a map can.
pub(super) fn sides(rows: u64, cols: u64) -> Result<(usize, usize)> {
    if [rows, cols].iter().any(|side| !(1..=i32::MAX as u64).contains(side)) {
        cell_count(rows, cols)?;
    }
    Ok((rows as usize, cols as usize))
}

/// The number of cells that a header claims, unless there are none or too many.
pub(super) fn cell_count(rows: u64, cols: u64) -> Result<usize> {
    match rows.checked_mul(cols) {
        Some(0) => Err(Error::new(format!("the header gives {rows}×{cols} cells, which is none"))),
        Some(cells) if cells <= MAX_CELLS as u64 => Ok(cells as usize),
        _ => Err(Error::new(message![
            format!("the map has {rows}×{cols} cells, above the limit of {MAX_CELLS}; read a part of it with "),
            Flag::Window,
            ", or resample it"
        ])),
    }
}

/// The error for a header that promises more than the file can hold.
pub(super) fn cut_off(rows: u64, cols: u64, file_bytes: u64) -> Error {
    Error::new(format!(
        "the header gives {rows}×{cols} cells, more than the file's {file_bytes} bytes hold; it is cut off or damaged"
    ))
}

/// Zeros, whose pages are not touched until they are written.
pub(super) fn zeros<T: Zeroable>(count: usize) -> Result<Vec<T>> {
    let zeros = bytemuck::allocation::try_zeroed_vec(count).map_err(|()| {
        Error::new(format!("there is not enough memory for {} bytes", count.saturating_mul(size_of::<T>())))
    })?;
    prefer_huge_pages(&zeros);
    Ok(zeros)
}

/// Checks that a file has this band, counted from 1.
pub(super) fn check_band(band: usize, bands: u64) -> Result<()> {
    match bands {
        _ if (1..=bands).contains(&(band as u64)) => Ok(()),
        0 => Err(Error::new("the file has no band")),
        1 => Err(Error::new(format!("there is no band {band}; the file has only band 1"))),
        _ => Err(Error::new(format!("there is no band {band}; the file has bands 1 to {bands}"))),
    }
}
