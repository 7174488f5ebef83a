//! Rasters whose cells line up, though they cover different ground.

use crate::geo::Georef;

/// The row and column of `base`, which may lie outside it, at which the first cell of `other` lies. `None` unless the
/// cells of both line up in one CRS.
pub(super) fn offset(base: &Georef, other: &Georef) -> Option<(i64, i64)> {
    let place = base.place(other.point(0.0, 0.0));
    let [row, col] = [place.row, place.col].map(|place| place.round().clamp(-1e15, 1e15) as i64);
    moved(base, (row, col), other.rows(), other.cols()).ok()?.check_same_grid(other).ok().map(|()| (row, col))
}

/// A raster of this shape whose first cell is at this row and column of `base`.
pub(super) fn moved(base: &Georef, (row, col): (i64, i64), rows: usize, cols: usize) -> crate::support::Result<Georef> {
    let (corner, mut transform) = (base.point(row as f64, col as f64), base.transform());
    (transform[0], transform[3]) = (corner.x, corner.y);
    Ok(base.geo_keys().into_iter().fold(Georef::of_file(rows, cols, transform)?, Georef::with_geo_keys))
}
