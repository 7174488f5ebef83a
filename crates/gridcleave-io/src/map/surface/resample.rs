//! A raster's values on another grid: at the cells' centres, interpolated, or by the share that each cell overlaps.

use fearless_simd::{Level, dispatch};
use gridcleave::{Cell, Control, Mask, Raster};

use super::arithmetic::whole;
use crate::geo::{Position, Warp};
use crate::support::{Error, Result};

/// In cells. It absorbs rounding, so that a centre on an edge always goes to the cell after it.
const NUDGE: f64 = 1e-7;
/// The cells that are sampled at a time.
const RUN: usize = 256;

/// The place of the cell at a position among all, row after row; `u32::MAX` off the grid.
#[inline(always)]
fn index([row, col]: Position, (rows, cols): (usize, usize)) -> u32 {
    let (row, col) = (row + NUDGE, col + NUDGE);
    let is_on = (row >= 0.0) & (col >= 0.0) & (row < rows as f64) & (col < cols as f64);
    if is_on { whole(row.floor() * cols as f64 + col.floor()) } else { u32::MAX }
}

fn shape(raster: &Raster<'_>) -> (usize, usize) {
    (raster.rows(), raster.cols())
}

/// `source` has only the rows from `top` on.
pub(super) fn nearest(source: &Raster<'_>, top: usize, positions: &[Position], values: &mut [f64]) {
    let (shape, top, mut places) = (shape(source), top as f64, [0; RUN]);
    for (positions, values) in positions.chunks(RUN).zip(values.chunks_mut(RUN)) {
        dispatch!(Level::new(), _ => for (place, &[row, col]) in places.iter_mut().zip(positions) {
            *place = index([row - top, col], shape);
        });
        source.gather(&places, values);
    }
}

/// As [`nearest`], but interpolated. A cell has a value where the cell under its centre has one. Of the four around,
/// those with none are left out.
pub(super) fn bilinear(source: &Raster<'_>, top: usize, positions: &[Position], values: &mut [f64]) {
    let (shape @ (rows, cols), top) = (shape(source), top as f64);
    let (mut places, mut shares, mut corners) = ([[0; RUN]; 4], [[0.0; RUN]; 2], [[0.0; RUN]; 4]);
    for (positions, values) in positions.chunks(RUN).zip(values.chunks_mut(RUN)) {
        dispatch!(Level::new(), _ => for (cell, &[row, col]) in (0..RUN).zip(positions) {
            let ((above, below, down), (left, right, across)) = (between(row - top, rows), between(col, cols));
            let off = if index([row - top, col], shape) == u32::MAX { u32::MAX } else { 0 };
            let place = |row: f64, col: f64| whole(row * cols as f64 + col) | off;
            (places[0][cell], places[1][cell]) = (place(above, left), place(above, right));
            (places[2][cell], places[3][cell]) = (place(below, left), place(below, right));
            (shares[0][cell], shares[1][cell]) = (down, across);
        });
        for (places, corners) in places.iter().zip(&mut corners) {
            source.gather(&places[..values.len()], corners);
        }
        let mut are_finite = true;
        dispatch!(Level::new(), _ => for (cell, value) in (0..RUN).zip(&mut *values) {
            let (a, b, c, d) = (corners[0][cell], corners[1][cell], corners[2][cell], corners[3][cell]);
            let (above, below) = (a + shares[1][cell] * (b - a), c + shares[1][cell] * (d - c));
            *value = above + shares[0][cell] * (below - above);
            are_finite &= value.is_finite();
        });
        if are_finite {
            continue;
        }
        for (cell, value) in values.iter_mut().enumerate().filter(|(_, value)| !value.is_finite()) {
            *value = among_gaps([0, 1, 2, 3].map(|corner| corners[corner][cell]), [shares[0][cell], shares[1][cell]]);
        }
    }
}

/// Along an axis, the two cells whose centres a position lies between, and the share of the second.
#[inline(always)]
fn between(position: f64, size: usize) -> (f64, f64, f64) {
    let last = (size - 1) as f64;
    let along = (position - 0.5).max(0.0).min(last);
    (along.floor(), (along.floor() + 1.0).min(last), along - along.floor())
}

/// An infinite value neither spreads to its neighbours nor is thinned by them.
fn among_gaps(corners: [f64; 4], [down, across]: [f64; 2]) -> f64 {
    let own = corners[2 * usize::from(down + NUDGE >= 0.5) + usize::from(across + NUDGE >= 0.5)];
    if !own.is_finite() {
        return own;
    }
    let weights = [(1.0 - down) * (1.0 - across), (1.0 - down) * across, down * (1.0 - across), down * across];
    let known = || corners.into_iter().zip(weights).filter(|(value, _)| value.is_finite());
    known().map(|(value, weight)| value * weight).sum::<f64>() / known().map(|(_, weight)| weight).sum::<f64>()
}

/// For these cells of the source, gives each cell that holds one's centre, and then each whose centre one holds.
pub(super) fn cover(
    source: &Raster<'_>,
    warp: &Warp,
    cells: &Mask,
    control: &Control,
    sink: &mut dyn FnMut(Cell, f64) -> Result<()>,
) -> Result<()> {
    let back = warp.reversed(source.rows(), source.cols())?;
    let cell = |position, (rows, cols)| {
        let place = index(position, (rows, cols)) as usize;
        (place < rows * cols).then(|| Cell::new(place / cols, place % cols))
    };
    for (is_back, warp, other) in [(true, &back, warp.shape()), (false, warp, shape(source))] {
        for row in 0..warp.shape().0 {
            control.report(0.0)?;
            for (col, position) in warp.centres(row).into_iter().enumerate() {
                let (here, Some(there)) = (Cell::new(row, col), cell(position, other)) else { continue };
                let (from, to) = if is_back { (here, there) } else { (there, here) };
                if let Some(value) = cells.contains(from).then(|| source.get(from)).flatten() {
                    sink(to, value)?;
                }
            }
        }
    }
    Ok(())
}

/// Each value, shared out among the cells that it overlaps, so that the total is kept. NaN where none does. With them
/// comes the source's total.
pub(super) fn shares(source: &Raster<'_>, warp: &Warp, control: &Control) -> Result<(Vec<f64>, f64)> {
    if let Some(cell) = source.select(|value| value < 0.0).cells().next() {
        return Err(Error::new(format!("its cell {cell} is negative; a weight must be 0 or more, or nodata")));
    }
    let (back, (rows, cols)) = (warp.reversed(source.rows(), source.cols())?, warp.shape());
    let mut sums = Sums { rows, cols, sums: vec![f64::NAN; rows * cols], before: Vec::new() };
    let (mut values, mut bottom) = (vec![0.0; source.cols()], back.corners(0));
    for row in 0..source.rows() {
        control.report(0.0)?;
        let top = std::mem::replace(&mut bottom, back.corners(row + 1));
        source.read_row(row, &mut values);
        for (col, &value) in values.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
            sums.spread([top[col], top[col + 1], bottom[col + 1], bottom[col]], value, || {
                back.at([row as f64 + 0.5, col as f64 + 0.5])
            });
        }
    }
    Ok((sums.sums, total(source)))
}

pub(super) fn total(amounts: &Raster<'_>) -> f64 {
    let mut values = vec![0.0; amounts.cols()];
    let of_row = |row| {
        amounts.read_row(row, &mut values);
        values.iter().filter(|value| !value.is_nan()).sum::<f64>()
    };
    (0..amounts.rows()).map(of_row).sum()
}

struct Sums {
    rows: usize,
    cols: usize,
    sums: Vec<f64>,
    /// Room for the areas along a line between two rows.
    before: Vec<f64>,
}

impl Sums {
    fn add(&mut self, place: usize, amount: f64) {
        if let Some(sum) = self.sums.get_mut(place) {
            *sum = if sum.is_nan() { amount } else { *sum + amount };
        }
    }

    fn spread(&mut self, outline: [Position; 4], value: f64, centre: impl Fn() -> Position) {
        let [low, high] = [f64::min, f64::max]
            .map(|pick| outline.into_iter().fold(outline[0], |a, b| [pick(a[0], b[0]), pick(a[1], b[1])]));
        let shape = (self.rows, self.cols);
        // An outline that is torn by a seam, or by the earth's edge, does not have its centre near its middle.
        let width = high[1] - low[1];
        let is_torn = || (centre()[1] - (low[1] + high[1]) / 2.0).abs() > width / 4.0;
        if outline.as_flattened().iter().any(|along| along.is_nan()) || (width > self.cols as f64 / 2.0 && is_torn()) {
            return self.add(index(centre(), shape) as usize, value);
        }
        let [rows, cols] = [(0, self.rows), (1, self.cols)]
            .map(|(axis, size)| (low[axis] + NUDGE) as usize..((high[axis] + 1.0 - NUDGE) as usize).min(size));
        let outline = outline.map(|[row, col]| [row - low[0], col - low[1]]);
        let whole = area_before(&outline, [f64::INFINITY; 2]);
        let share_before = |row: usize, col: usize| match [row as f64 - low[0], col as f64 - low[1]] {
            [down, across] if down <= NUDGE || across <= NUDGE => 0.0,
            _ if row as f64 >= high[0] - NUDGE && col as f64 >= high[1] - NUDGE => 1.0,
            corner => area_before(&outline, corner) / whole,
        };
        let mut before = std::mem::take(&mut self.before);
        before.clear();
        before.extend((cols.start..=cols.end).map(|col| share_before(rows.start, col)));
        for row in rows {
            let mut left = 0.0;
            for (col, above) in (cols.start..).zip(&mut before) {
                let below = share_before(row + 1, col);
                let band = below - std::mem::replace(above, below);
                if col > cols.start && band - left > 1e-13 {
                    self.add(row * self.cols + col - 1, value * (band - left));
                }
                left = band;
            }
        }
        self.before = before;
    }
}

/// The signed area of the part of an outline that lies above and left of a corner: the integral of min(x, col) by
/// min(y, row) along it.
fn area_before(outline: &[Position; 4], [row, col]: Position) -> f64 {
    let edge = |side: usize| {
        let ([y0, x0], [y1, x1]) = (outline[side], outline[(side + 1) % 4]);
        let (from, to) = (y0.min(row), y1.min(row));
        if from == to {
            return 0.0;
        }
        let crossing = || x0 + (x1 - x0) * (row - y0) / (y1 - y0);
        let (first, last) = (if y0 > row { crossing() } else { x0 }, if y1 > row { crossing() } else { x1 });
        let (least, most) = (first.min(last), first.max(last));
        let mean = match () {
            () if most <= col => (least + most) / 2.0,
            () if least >= col => col,
            () => col - (col - least).powi(2) / (2.0 * (most - least)),
        };
        mean * (to - from)
    };
    (0..4).map(edge).sum()
}
