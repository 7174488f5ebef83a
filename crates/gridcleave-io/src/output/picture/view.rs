//! How cells become pixels.
//!
//! Between the two stand *blocks*, counted from the picture's top left. On a small map a block is one cell, and takes
//! several pixels. On a large map it is one pixel, and holds many cells.

use std::ops::Range;

use gridcleave::Cell;

use super::canvas::{Spot, spot};
use crate::geo::Georef;
use crate::output::Report;

/// The most pixels that a map's longer side takes.
pub(super) const LONGEST_SIDE: usize = 1100;
const LARGEST_CELL: f64 = 56.0;
/// A corridor of a map is stretched to this many pixels across.
const SHORTEST_SIDE: usize = 24;
/// An answer is a speck if the map is this many times as long, and has at least [`LARGE_MAP`] cells along it.
const SPECK: usize = 3;
const LARGE_MAP: usize = 120;
/// The fewest cells across a view that has zoomed in.
const CLOSEST: usize = 40;

/// The rows or the columns that are shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub(super) first: usize,
    pub(super) cells: usize,
    pub(super) blocks: usize,
    pub(super) pixels: usize,
    /// Whether the last cell is drawn first.
    pub(super) is_reversed: bool,
}

impl Axis {
    fn new(shown: Range<usize>, scale: f64, is_reversed: bool) -> Self {
        let cells = shown.len();
        let pixels = ((cells as f64 * scale).round() as usize).max(SHORTEST_SIDE);
        Self { first: shown.start, cells, blocks: cells.min(pixels), pixels, is_reversed }
    }

    /// The least pixels of one block.
    pub(super) fn zoom(self) -> usize {
        self.pixels / self.blocks
    }

    /// Where a position lies, of which whole numbers are the middles of cells.
    pub(super) fn position(self, cell: f64) -> f32 {
        let share = (cell - self.first as f64 + 0.5) / self.cells as f64;
        (if self.is_reversed { 1.0 - share } else { share } * self.pixels as f64) as f32
    }

    pub(super) fn block_at(self, pixel: usize) -> usize {
        pixel * self.blocks / self.pixels
    }

    pub(super) fn pixels_of(self, block: usize) -> Range<usize> {
        (block * self.pixels).div_ceil(self.blocks)..((block + 1) * self.pixels).div_ceil(self.blocks)
    }

    /// A shown cell's place from the picture's edge, or the reverse.
    fn mirrored(self, place: usize) -> usize {
        if self.is_reversed { self.cells - 1 - place } else { place }
    }

    fn block(self, cell: usize) -> Option<usize> {
        let place = cell.checked_sub(self.first).filter(|&place| place < self.cells)?;
        Some((self.mirrored(place) as u64 * self.blocks as u64 / self.cells as u64) as usize)
    }

    fn first_place(self, block: usize) -> usize {
        (block as u64 * self.cells as u64).div_ceil(self.blocks as u64) as usize
    }

    fn cells_in(self, block: usize) -> usize {
        self.first_place(block + 1) - self.first_place(block)
    }

    fn middle_cell(self, block: usize) -> usize {
        self.first + self.mirrored(self.first_place(block) + self.cells_in(block) / 2)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub(super) down: Axis,
    pub(super) across: Axis,
    pub(super) ground_width: Option<GroundWidth>,
}

/// The length on the ground of the middle row that is shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct GroundWidth {
    pub(super) length: f64,
    pub(super) unit: &'static str,
}

/// A cell's height and width on the ground, in this row.
fn cell_size(georef: &Georef, row: usize) -> Option<[f64; 2]> {
    let (spacing, cell) = (georef.spacing().ok()?, Cell::new(row, 0));
    Some([Cell::new(row + 1, 0), Cell::new(row, 1)].map(|next| spacing.length(&[cell, next])))
}

impl GroundWidth {
    fn of(georef: &Georef, rows: &Range<usize>, cols: usize) -> Option<Self> {
        let width = |row| cell_size(georef, row).map(|[_, width]| width);
        let middle = width(rows.start.midpoint(rows.end - 1))?;
        // A map whose scale changes much from top to bottom has none to show.
        let is_even = [width(rows.start)?, width(rows.end - 1)?].iter().all(|edge| (edge / middle - 1.0).abs() < 0.03);
        let length = middle * cols as f64;
        (is_even && length.is_normal()).then_some(Self { length, unit: georef.unit()? })
    }
}

/// Whether the rows, and the columns, must be reversed so that the picture is no mirror image.
fn reversals(georef: &Georef) -> [bool; 2] {
    match georef.transform() {
        // What GDAL gives for a raster that has no place.
        [0.0, 1.0, 0.0, 0.0, 0.0, 1.0] => [false, false],
        [_, x_by_col, 0.0, _, 0.0, y_by_row] => [y_by_row > 0.0, x_by_col < 0.0],
        [_, x_by_col, x_by_row, _, y_by_col, y_by_row] => [x_by_col * y_by_row > x_by_row * y_by_col, false],
    }
}

impl View {
    /// Fits the whole map into a square of `side` pixels.
    pub(super) fn new(report: &Report<'_>, side: usize) -> Self {
        Self::showing(report, side, 0..report.rows, 0..report.cols)
    }

    /// As [`View::new`], but zoomed in on these cells where they would be a speck.
    pub(super) fn around(report: &Report<'_>, side: usize, cells: impl Iterator<Item = Cell>) -> Self {
        let widen = |(low, high): (Cell, Cell), (cell, _): (Cell, Cell)| {
            (
                Cell::new(low.row.min(cell.row), low.col.min(cell.col)),
                Cell::new(high.row.max(cell.row), high.col.max(cell.col)),
            )
        };
        let Some((low, high)) = cells.map(|cell| (cell, cell)).reduce(widen) else { return Self::new(report, side) };
        let (extent, longest) = ((high.row - low.row).max(high.col - low.col) + 1, report.rows.max(report.cols));
        if longest < LARGE_MAP || extent * SPECK > longest {
            return Self::new(report, side);
        }
        let span = |low: usize, high: usize, cells: usize| {
            let shown = (3 * extent / 2).max(CLOSEST).min(cells);
            let first = low.midpoint(high).saturating_sub(shown / 2).min(cells - shown);
            first..first + shown
        };
        Self::showing(report, side, span(low.row, high.row, report.rows), span(low.col, high.col, report.cols))
    }

    fn showing(report: &Report<'_>, side: usize, rows: Range<usize>, cols: Range<usize>) -> Self {
        let size = report.georef.and_then(|georef| cell_size(georef, rows.start.midpoint(rows.end - 1)));
        let tallness = size.map(|[height, width]| height / width).filter(|ratio| (ratio - 1.0).abs() > 0.005);
        let [height, width] = tallness.map_or([1.0; 2], |ratio| [ratio.min(1.0), ratio.recip().min(1.0)]);
        let scale = (side as f64 / (rows.len() as f64 * height).max(cols.len() as f64 * width)).min(LARGEST_CELL);
        // Square cells look best at a whole number of pixels.
        let scale = if scale >= 1.0 && tallness.is_none() { scale.floor() } else { scale };
        let [rows_reversed, cols_reversed] = report.georef.map_or([false; 2], reversals);
        Self {
            ground_width: report.georef.and_then(|georef| GroundWidth::of(georef, &rows, cols.len())),
            down: Axis::new(rows, scale * height, rows_reversed),
            across: Axis::new(cols, scale * width, cols_reversed),
        }
    }

    pub(super) fn blocks(self) -> usize {
        self.down.blocks * self.across.blocks
    }

    /// The pixels along a block's shorter side.
    pub(super) fn zoom(self) -> usize {
        self.down.zoom().min(self.across.zoom())
    }

    /// A cell's block, if it is shown.
    pub(super) fn block(self, cell: Cell) -> Option<usize> {
        Some(self.down.block(cell.row)? * self.across.blocks + self.across.block(cell.col)?)
    }

    /// The middle of a cell, from the map's corner.
    pub(super) fn centre(self, cell: Cell) -> Spot {
        spot(self.across.position(cell.col as f64), self.down.position(cell.row as f64))
    }

    /// For every block, something of the cell in its middle.
    pub(super) fn sample<T>(self, read: impl Fn(Cell) -> T) -> Vec<T> {
        let cols: Vec<_> = (0..self.across.blocks).map(|block| self.across.middle_cell(block)).collect();
        let rows = (0..self.down.blocks).map(|block| self.down.middle_cell(block));
        rows.flat_map(|row| cols.iter().map(move |&col| Cell::new(row, col))).map(read).collect()
    }

    /// For every block, the share of its cells that are among these.
    pub(super) fn cover(self, cells: impl Iterator<Item = Cell>) -> Vec<f32> {
        let mut shares = vec![0.0f32; self.blocks()];
        cells.filter_map(|cell| self.block(cell)).for_each(|block| shares[block] += 1.0);
        for (block, share) in shares.iter_mut().enumerate().filter(|(_, share)| **share > 0.0) {
            let (row, col) = (block / self.across.blocks, block % self.across.blocks);
            *share = (*share / (self.down.cells_in(row) * self.across.cells_in(col)) as f32).min(1.0);
        }
        shares
    }
}
