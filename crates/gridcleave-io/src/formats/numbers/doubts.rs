//! Checks that a grid of numbers is not a list of points, and has no size line or labels among its values.

use gridcleave::{Cell, Raster};

use super::labels::names_positions;
use super::outline::Outline;
use crate::formats::size::Size;
use crate::formats::{Format, Request};
use crate::support::text::{Fields, Line};
use crate::support::{Result, Warnings};

const POINTS: &str = "a table of points, with x, y and a value on each line";
const POINTS_CURE: &str = "convert it with: gdal_translate -if XYZ IN OUT.tif";

/// Refuses what would be read as data but may be none.
pub(super) fn check(
    grid: &Raster,
    outline: &Outline<'_>,
    first: Line<'_>,
    request: Request<'_>,
    warnings: &mut Warnings,
) -> Result<()> {
    let refuse = |doubt: String| request.refuse_doubt(doubt, Format::Numbers);
    if grid.cols() == 3 && outline.size.is_none() && are_points(grid, outline.headings.last().copied()) {
        refuse(format!("this is like {POINTS}, and not a grid; {POINTS_CURE}"))?;
    }
    let (rows, cols, value) = (grid.rows(), grid.cols(), |row, col| grid.get(Cell::new(row, col)));
    let is_parted = Fields::of(first.text).nth(1).is_some();
    if let Some(size) = outline.size.filter(|size| size.cols.is_none() && !is_parted)
        && (0..rows).all(|row| value(row, 0) != Some(0.0))
    {
        let line = size.line.number;
        warnings
            .push(format!("line {line} is read as the size of a square of digits, and not as a number in a column"));
    }
    if outline.size.is_some() || outline.is_labelled || !is_parted {
        return Ok(());
    }
    let could_be = |line: &str, what| refuse(format!("{line} could be data or {what}; remove it if it is no data"));
    if let Some(size) = Size::of(first).filter(|size| size.fits(rows - 1, cols)) {
        refuse(size.doubt(cols))?;
    } else if outline.headings.is_empty() && counts(cols, 6, value) {
        could_be(&format!("line {}", first.number), "the numbers of the columns")?;
    }
    if counts(rows, 4, |col, row| value(row, col)) {
        could_be("the first column", "the numbers of the rows")?;
    }
    Ok(())
}

/// Whether the first line of `length` values counts up, and the second does not follow on from it. A count from 1 is
/// common in small grids, so it needs `least_from_one` values. `value` takes a line and a place along it.
fn counts(length: usize, least_from_one: usize, value: impl Fn(usize, usize) -> Option<f64>) -> bool {
    let rises = |line, start: usize| (0..length).all(|place| value(line, place) == Some((start + place) as f64));
    let is_count =
        |start, least| length >= least && rises(0, start) && !rises(1, start + 1) && !rises(1, start + length);
    value(1, 0).is_some() && (is_count(0, 3) || is_count(1, least_from_one))
}

fn are_points(grid: &Raster, heading: Option<Line<'_>>) -> bool {
    let scan = [(0, 1), (1, 0)].into_iter().find_map(|(fast, slow)| Scan::of(grid, fast, slow));
    heading.is_some_and(names_positions) || scan.is_some_and(|scan| scan.is_full || grid.rows() >= 12)
}

/// Points that go through a lattice line by line.
struct Scan {
    /// Whether no point of the lattice is left out.
    is_full: bool,
}

impl Scan {
    /// Column `slow` must stay the same along each line and go one way between them; `fast` must go one way along each.
    fn of(grid: &Raster, fast: usize, slow: usize) -> Option<Self> {
        let value = |row: usize, col: usize| grid.get(Cell::new(row, col));
        let (mut lines, mut along, mut between) = (1, None, None);
        for row in 1..grid.rows() {
            let is_new = value(row, slow)? != value(row - 1, slow)?;
            let (col, way) = if is_new { (slow, &mut between) } else { (fast, &mut along) };
            let step = value(row, col)?.partial_cmp(&value(row - 1, col)?).filter(|step| step.is_ne())?;
            if *way.get_or_insert(step) != step {
                return None;
            }
            lines += usize::from(is_new);
        }
        let length = grid.rows() / lines;
        let repeats = |row: usize| value(row, fast) == value(row % length, fast);
        (lines > 1 && length > 1)
            .then(|| Self { is_full: lines * length == grid.rows() && (0..grid.rows()).all(repeats) })
    }
}
