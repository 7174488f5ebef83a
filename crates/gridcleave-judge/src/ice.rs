//! The part of a map that an iceberg's answer depends on. A legal input is at least eight ninths sea at its greatest.

use gridcleave::{Raster, Samples};

/// The ice and a cell of sea around it. `None` if there is no ice, or the heights are not bytes.
pub(super) fn cropped(heights: &Raster<'_>) -> Option<Raster<'static>> {
    let Samples::U8(cells) = heights.samples() else { return None };
    let (mut icy_rows, mut icy_cols) = (Vec::new(), vec![0; heights.cols()]);
    for row in cells.chunks(heights.cols()) {
        icy_rows.push(row.iter().fold(0, |any, height| any | height));
        icy_cols.iter_mut().zip(row).for_each(|(any, height)| *any |= height);
    }
    let (rows, cols) = (span(&icy_rows)?, span(&icy_cols)?);
    let lines = Vec::from_iter(rows.clone().map(|row| &cells[row * heights.cols()..][cols.clone()]));
    Raster::new(rows.len(), cols.len(), lines.concat()).ok()
}

/// From the line before the first with ice to the line after the last.
fn span(icy: &[u8]) -> Option<std::ops::Range<usize>> {
    let (first, last) = (icy.iter().position(|&any| any > 0)?, icy.iter().rposition(|&any| any > 0)?);
    Some(first.saturating_sub(1)..icy.len().min(last + 2))
}
