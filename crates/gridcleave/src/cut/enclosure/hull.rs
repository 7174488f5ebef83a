//! The convex hull of some cells.

use crate::Mask;

/// For each row that has any of the cells, that row and their first and last column.
pub(super) fn extents(cells: &Mask) -> Vec<(usize, [usize; 2])> {
    let (cols, mut extents) = (cells.cols(), Vec::<(usize, [usize; 2])>::new());
    let mut inner = cells.shifted(1).intersection(&cells.shifted(-1));
    // One row's end is not beside the next one's start.
    (0..cells.rows()).flat_map(|row| [row * cols, (row + 1) * cols - 1]).for_each(|index| inner.unset(index));
    for index in cells.without(&inner).positions() {
        match extents.last_mut() {
            Some((row, [_, last])) if *row == index / cols => *last = index % cols,
            _ => extents.push((index / cols, [index % cols; 2])),
        }
    }
    extents
}

/// The cells of the convex hull, and as many more as join each of its rows to the next by a side.
pub(super) fn convex_hull(cells: &Mask) -> Mask {
    let (extents, cols, mut hull) = (extents(cells), cells.cols(), Mask::blank(cells.rows(), cells.cols()));
    let lefts = floor(extents.iter().map(|&(row, [first, _])| (row as i64, first as i64)));
    let rights = floor(extents.iter().map(|&(row, [_, last])| (row as i64, -(last as i64))));
    for (place, row) in (0..lefts.len()).zip(extents.first().map_or(0, |extent| extent.0)..) {
        let outermost = |side: &[i64]| side[place].min(side[place.saturating_sub(1)]).unsigned_abs() as usize;
        hull.fill(row * cols + outermost(&lefts)..row * cols + outermost(&rights) + 1);
    }
    hull
}

/// The lower convex envelope of points by rising x, at each x from the first to the last, rounded down.
fn floor(points: impl Iterator<Item = (i64, i64)>) -> Vec<i64> {
    let mut corners = Vec::<(i64, i64)>::new();
    for (x, y) in points {
        while matches!(corners[..], [.., (x0, y0), (x1, y1)] if (y1 - y0) * (x - x0) >= (y - y0) * (x1 - x0)) {
            corners.pop();
        }
        corners.push((x, y));
    }
    let edges = corners.iter().zip(corners.iter().skip(1));
    let along =
        edges.flat_map(|(&(x0, y0), &(x1, y1))| (0..x1 - x0).map(move |x| y0 + (x * (y1 - y0)).div_euclid(x1 - x0)));
    along.chain(corners.last().map(|corner| corner.1)).collect()
}
