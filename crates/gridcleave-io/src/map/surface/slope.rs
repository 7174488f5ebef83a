//! The steepest slope, by Horn's method ("Hill shading and the reflectance map", 1981).
//!
//! The rise along each axis is a mean over three lines, of which the middle one counts twice. A line that lacks an end,
//! at the border or beside nodata, has the rise of its other half, so that a plane has one slope everywhere.

use gridcleave::{Cell, Raster, Spacing};

/// The slopes of a row in degrees, where one unit of height is `unit` of the spacing's.
pub(super) fn slopes(heights: &Raster<'_>, unit: f64, spacing: &Spacing, row: usize, slopes: &mut [f64]) {
    let cols = heights.cols();
    let [above, here, below] = [row.wrapping_sub(1), row, row + 1].map(|row| {
        let mut line = vec![f64::NAN; cols + 2];
        if row < heights.rows() {
            heights.read_row(row, &mut line[1..=cols]);
        }
        line
    });
    for (col, slope) in slopes.iter_mut().enumerate() {
        let across = [&above, &here, &below].map(|line| [line[col], line[col + 1], line[col + 2]]);
        let down = [0, 1, 2].map(|col| across.map(|line| line[col]));
        let [width, height, ..] = *spacing.at(Cell::new(row, col));
        let (east, south) = (unit * rise(across) / width, unit * rise(down) / height);
        *slope =
            if here[col + 1].is_nan() { f64::NAN } else { (east * east + south * south).sqrt().atan().to_degrees() };
    }
}

/// The rise over one step along these lines.
fn rise(lines: [[f64; 3]; 3]) -> f64 {
    let (mut sum, mut weights) = (0.0, 0.0);
    for ([first, middle, last], weight) in lines.into_iter().zip([1.0, 2.0, 1.0]) {
        if let Some(rise) =
            [(last - first) / 2.0, last - middle, middle - first].into_iter().find(|rise| !rise.is_nan())
        {
            sum += weight * rise;
            weights += weight;
        }
    }
    if weights > 0.0 { sum / weights } else { 0.0 }
}
