//! Rasters whose cells line up, though they cover different ground.

use crate::geo::Georef;

/// The row and column of `base`, which may lie outside it, at which the first cell of `other` lies. `None` unless the
/// cells of both line up in one CRS.
pub(super) fn offset(base: &Georef, other: &Georef) -> Option<(i64, i64)> {
    let ([left, x_by_col, x_by_row, top, y_by_col, y_by_row], [x, _, _, y, ..]) = (base.transform(), other.transform());
    let (east, north, area) = (x - left, y - top, x_by_col * y_by_row - x_by_row * y_by_col);
    let place = [(north * x_by_col - east * y_by_col) / area, (east * y_by_row - north * x_by_row) / area];
    let [row, col] = place.map(|place| place.round().clamp(-1e15, 1e15) as i64);
    moved(base, (row, col), other.rows(), other.cols()).ok()?.check_same_grid(other).ok().map(|()| (row, col))
}

/// A raster of this shape whose first cell is at this row and column of `base`.
pub(super) fn moved(base: &Georef, (row, col): (i64, i64), rows: usize, cols: usize) -> crate::support::Result<Georef> {
    let (corner, mut transform) = (base.point(row as f64, col as f64), base.transform());
    (transform[0], transform[3]) = (corner.x, corner.y);
    Ok(base.geo_keys().into_iter().fold(Georef::of_file(rows, cols, transform)?, Georef::with_geo_keys))
}
