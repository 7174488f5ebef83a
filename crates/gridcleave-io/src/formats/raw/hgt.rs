//! SRTM tiles: a square of heights whose file is named after its south-west corner.

use super::Layout;
use crate::formats::number::Family;
use crate::formats::{File, Metadata};
use crate::geo::Georef;
use crate::support::{Error, Result};

pub(in crate::formats) fn layout(file: &File<'_>) -> Result<Layout> {
    let name = file.name().file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
    let (south, west) = (0..name.len()).find_map(|at| corner(name.get(at..)?)).ok_or_else(|| {
        Error::new("an SRTM tile is placed by its name, such as N46E008.hgt; give it back the name that it came with")
    })?;
    // Far from the equator, some have half the columns.
    let side = (file.len() / 2).isqrt();
    let (rows, cols) = if file.len() == 2 * 3601 * 1801 { (3601, 1801) } else { (side, side) };
    if 2 * rows * cols != file.len() || rows < 2 {
        return Err(Error::new(format!("its {} bytes are no square of heights; it is cut off or damaged", file.len())));
    }
    // The outermost cells have their centres on the whole degrees.
    let (width, height) = (1.0 / (cols - 1) as f64, 1.0 / (rows - 1) as f64);
    let transform = [west - 0.5 * width, width, 0.0, south + 1.0 + 0.5 * height, 0.0, -height];
    Ok(Layout {
        georef: Some(Georef::of_file(rows as usize, cols as usize, transform)?.with_epsg(4326)?),
        notes: Metadata { nodata: Some(i16::MIN.to_string()), unit: Some(1.0), ..Metadata::default() },
        ..Layout::new(Family::Signed, 2, true, rows, cols)?
    })
}

/// The latitude and longitude in a text that starts as `N46E008`.
fn corner(text: &str) -> Option<(f64, f64)> {
    let angle = |text: &str, [positive, negative]: [char; 2]| {
        let size: u8 = text.strip_prefix([positive, negative])?.parse().ok()?;
        Some(if text.starts_with(negative) { -f64::from(size) } else { size.into() })
    };
    angle(text.get(..3)?, ['N', 'S']).zip(angle(text.get(3..7)?, ['E', 'W']))
}
