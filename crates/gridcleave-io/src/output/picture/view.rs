//! How cells become pixels.
//!
//! Between the two stand *blocks*, counted from the picture's top left. On a small map a block is one cell, and takes
//! several pixels. On a large map it is one pixel, and holds many cells.

use std::ops::Range;
use std::rc::Rc;

use gridcleave::{Cell, Control, Wrap};

use super::canvas::{Spot, spot};
use super::compass::{self, Coordinate};
use crate::geo::Georef;
use crate::output::Report;

/// The most pixels that a map's longer side takes.
pub(super) const LONGEST_SIDE: usize = 1100;
const LARGEST_CELL: f64 = 56.0;
/// The distance between rows of hexagons whose middles are 1 apart.
const HEX_ROW: f64 = 0.866_025_403_784_438_6;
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
    /// The cells' worth of room before the first and after the last, which hexagons jut into.
    margins: [f64; 2],
    pub(super) coordinate: Option<Coordinate>,
}

impl Axis {
    fn new(shown: Range<usize>, scale: f64, is_reversed: bool) -> Self {
        let cells = shown.len();
        let pixels = ((cells as f64 * scale).round() as usize).max(SHORTEST_SIDE);
        Self {
            first: shown.start,
            cells,
            blocks: cells.min(pixels),
            pixels,
            is_reversed,
            margins: [0.0; 2],
            coordinate: None,
        }
    }

    /// The least pixels of one block.
    pub(super) fn zoom(self) -> usize {
        self.pixels / self.blocks
    }

    /// Where a position lies, of which whole numbers are the middles of cells.
    pub(super) fn position(self, cell: f64) -> f32 {
        let share = (cell - self.first as f64 + 0.5 + self.margins[0]) / self.length();
        (if self.is_reversed { 1.0 - share } else { share } * self.pixels as f64) as f32
    }

    fn length(self) -> f64 {
        self.cells as f64 + self.margins[0] + self.margins[1]
    }

    /// The reverse of [`Axis::position`], for the middle of a pixel.
    fn place_at(self, pixel: usize) -> f64 {
        let share = (pixel as f64 + 0.5) / self.pixels as f64;
        (if self.is_reversed { 1.0 - share } else { share }) * self.length() + self.first as f64 - 0.5 - self.margins[0]
    }

    fn block_at(self, pixel: usize) -> usize {
        pixel * self.blocks / self.pixels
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
    /// A unit vector, on a georeferenced map.
    pub(super) north: Option<Spot>,
    /// Whether cells are drawn as hexagons, which takes a few pixels each.
    pub(super) is_hex: bool,
    pub(super) wrap: Wrap,
    /// The whole map's rows and columns.
    pub(super) shape: (usize, usize),
}

/// The metres on the ground along the middle row that is shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct GroundWidth {
    pub(super) length: f64,
}

/// The height and width on the ground of the cells in the middle and at the corners of what is shown.
fn cell_sizes(georef: &Georef, rows: &Range<usize>, cols: &Range<usize>) -> Option<[[f64; 2]; 5]> {
    let spacing = georef.spacing_in_metres(&Control::default()).or_else(|_| georef.spacing()).ok()?;
    let (top, bottom, left, right) = (rows.start, rows.end - 1, cols.start, cols.end - 1);
    let cells =
        [(top.midpoint(bottom), left.midpoint(right)), (top, left), (top, right), (bottom, left), (bottom, right)];
    Some(cells.map(|(row, col)| {
        [(row + 1, col), (row, col + 1)].map(|next| spacing.length(&[(row, col).into(), next.into()]))
    }))
}

impl GroundWidth {
    fn of([[_, middle], corners @ ..]: [[f64; 2]; 5], cols: usize) -> Option<Self> {
        // A map whose scale changes much has none to show.
        let is_even = corners.iter().all(|[_, width]| (width / middle - 1.0).abs() < 0.03);
        let length = middle * cols as f64;
        (is_even && length.is_normal()).then_some(Self { length })
    }
}

/// Whether it is what GDAL gives for a raster that has no place.
fn is_nowhere(georef: &Georef) -> bool {
    georef.transform() == [0.0, 1.0, 0.0, 0.0, 0.0, 1.0]
}

/// Whether the rows, and the columns, must be reversed so that the picture is no mirror image.
fn reversals(georef: &Georef) -> [bool; 2] {
    match georef.transform() {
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
        let georef = report.georef.filter(|georef| !is_nowhere(georef));
        let sizes = georef.and_then(|georef| cell_sizes(georef, &rows, &cols));
        let tallness = sizes
            .map(|[[height, width], ..]| height / width)
            .filter(|ratio| ratio.is_normal() && (ratio - 1.0).abs() > 0.005);
        let tallness = if report.is_hex { Some(HEX_ROW) } else { tallness };
        let [height, width] = tallness.map_or([1.0; 2], |ratio| [ratio.min(1.0), ratio.recip().min(1.0)]);
        let scale = (side as f64 / (rows.len() as f64 * height).max(cols.len() as f64 * width)).min(LARGEST_CELL);
        // Square cells look best at a whole number of pixels.
        let scale = if scale >= 1.0 && tallness.is_none() { scale.floor() } else { scale };
        let [rows_reversed, cols_reversed] = georef.map_or([false; 2], reversals);
        let ground_width = sizes.filter(|_| georef.is_some_and(|georef| georef.unit().is_some()));
        let mut view = Self {
            ground_width: ground_width.and_then(|sizes| GroundWidth::of(sizes, cols.len())),
            north: None,
            is_hex: report.is_hex && scale >= 4.0,
            wrap: report.wrap,
            shape: (report.rows, report.cols),
            down: Axis::new(rows.clone(), scale * height, rows_reversed),
            across: Axis::new(cols.clone(), scale * width, cols_reversed),
        };
        if view.is_hex {
            (view.down.margins, view.across.margins) = ([1.0 / 6.0; 2], [0.0, 0.5]);
            view.down.pixels = (view.down.length() * scale * height) as usize;
            view.across.pixels = (view.across.length() * scale) as usize;
        }
        if let Some([down, across]) = georef.and_then(Coordinate::of) {
            (view.down.coordinate, view.across.coordinate) = (Some(down), Some(across));
        }
        let middle = |shown: &Range<usize>| (shown.start + shown.end) as f64 / 2.0;
        view.north =
            georef.and_then(|georef| compass::north(georef, middle(&rows), middle(&cols))).map(|[down, right]| {
                let along = |axis: Axis, cells: f64| {
                    cells * f64::from(axis.position(axis.length()) - axis.position(0.0)) / axis.length()
                };
                let (x, y) = (along(view.across, right), along(view.down, down));
                spot((x / x.hypot(y)) as f32, (y / x.hypot(y)) as f32)
            });
        view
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
        self.spot([cell.row as f64, cell.col as f64])
    }

    /// Likewise for a position, of which whole numbers are the middles of cells.
    pub(super) fn spot(self, [row, col]: [f64; 2]) -> Spot {
        // From 0 on an even row to a half on an odd one.
        let shift = if self.is_hex { 0.5 * (1.0 - (row.rem_euclid(2.0) - 1.0).abs()) } else { 0.0 };
        spot(self.across.position(col + shift), self.down.position(row))
    }

    /// The block that a pixel shows, if any.
    pub(super) fn block_at(self, x: usize, y: usize) -> Option<usize> {
        if x >= self.across.pixels || y >= self.down.pixels {
            return None;
        }
        if !self.is_hex {
            return Some(self.down.block_at(y) * self.across.blocks + self.across.block_at(x));
        }
        // A hexagon holds the points that are nearest to its middle.
        let (down, across) = (self.down.place_at(y), self.across.place_at(x));
        let [one, other] = [down.floor(), down.floor() + 1.0].map(|row| {
            let shift = 0.5 * row.rem_euclid(2.0);
            let col = (across - shift).round();
            ((HEX_ROW * (down - row)).hypot(across - shift - col), row, col)
        });
        let (_, row, col) = if one.0 <= other.0 { one } else { other };
        self.block(Cell::new(row as usize, col as usize)).filter(|_| row >= 0.0 && col >= 0.0)
    }

    /// Every pixel that shows a block, as its x, its y and that block.
    pub(super) fn pixels(self) -> impl Iterator<Item = (usize, usize, usize)> {
        let across: Rc<[usize]> = (0..self.across.pixels).map(|x| self.across.block_at(x)).collect();
        (0..self.down.pixels).flat_map(move |y| {
            let (first, across) = (self.down.block_at(y) * self.across.blocks, across.clone());
            let block = move |x: usize| if self.is_hex { self.block_at(x, y) } else { Some(first + across[x]) };
            (0..self.across.pixels).filter_map(move |x| Some((x, y, block(x)?)))
        })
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
