//! How cells become pixels.
//!
//! Between the two stand *blocks*. On a small map a block is one cell, and takes a whole number of pixels. On a large
//! map it is one pixel, and holds many cells.

use gridcleave::Cell;

use super::canvas::{Spot, spot};
use crate::geo::Georef;
use crate::output::Report;

const LARGEST_CELL: usize = 56;
/// A corridor of a map is stretched to this many pixels across.
const SHORTEST_SIDE: usize = 24;

/// The rows or the columns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub(super) cells: usize,
    pub(super) blocks: usize,
    pub(super) pixels: usize,
}

impl Axis {
    fn new(cells: usize, scale: f64) -> Self {
        let pixels = ((cells as f64 * scale).round() as usize).max(SHORTEST_SIDE);
        let blocks = cells.min(pixels);
        Self { cells, blocks, pixels: pixels.next_multiple_of(blocks) }
    }

    /// The pixels of one block.
    pub(super) fn zoom(self) -> usize {
        self.pixels / self.blocks
    }

    /// Where the middle of a cell lies.
    pub(super) fn position(self, cell: usize) -> f32 {
        ((cell as f64 + 0.5) * self.pixels as f64 / self.cells as f64) as f32
    }

    fn block(self, cell: usize) -> usize {
        (cell as u64 * self.blocks as u64 / self.cells as u64) as usize
    }

    fn first_cell(self, block: usize) -> usize {
        (block as u64 * self.cells as u64).div_ceil(self.blocks as u64) as usize
    }

    fn cells_in(self, block: usize) -> usize {
        self.first_cell(block + 1) - self.first_cell(block)
    }

    fn middle_cell(self, block: usize) -> usize {
        self.first_cell(block) + self.cells_in(block) / 2
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub(super) down: Axis,
    pub(super) across: Axis,
    pub(super) ground_width: Option<GroundWidth>,
}

/// The length of the map's middle row.
#[derive(Clone, Copy, Debug)]
pub(super) struct GroundWidth {
    pub(super) length: f64,
    pub(super) unit: &'static str,
}

impl GroundWidth {
    fn of(georef: &Georef) -> Option<Self> {
        const METRES_PER_DEGREE: f64 = 111_320.0;
        let (rows, cols) = (georef.rows() as f64, georef.cols() as f64);
        let (left, right) = (georef.point(rows / 2.0, 0.0), georef.point(rows / 2.0, cols));
        let (east, north) = (right.x - left.x, right.y - left.y);
        let length = if georef.is_lonlat() {
            let degrees = [0.0, rows].map(|row| METRES_PER_DEGREE * georef.point(row, 0.0).y.to_radians().cos());
            // A map whose scale changes much from top to bottom has none to show.
            if !(0.95..1.05).contains(&(degrees[0] / degrees[1])) || (georef.point(0.0, 0.0).y - left.y).abs() > 10.0 {
                return None;
            }
            (east * (degrees[0] + degrees[1]) / 2.0).hypot(north * METRES_PER_DEGREE)
        } else {
            east.hypot(north)
        };
        length.is_normal().then_some(Self { length, unit: georef.unit()? })
    }
}

impl View {
    /// Fits a map into a square of `side` pixels.
    pub(super) fn new(report: &Report<'_>, side: usize) -> Self {
        let Report { rows, cols, georef, .. } = *report;
        let scale = side as f64 / rows.max(cols) as f64;
        let scale = if scale >= 1.0 { scale.floor().min(LARGEST_CELL as f64) } else { scale };
        Self {
            down: Axis::new(rows, scale),
            across: Axis::new(cols, scale),
            ground_width: georef.and_then(GroundWidth::of),
        }
    }

    pub(super) fn blocks(self) -> usize {
        self.down.blocks * self.across.blocks
    }

    /// The pixels along a block's shorter side.
    pub(super) fn zoom(self) -> usize {
        self.down.zoom().min(self.across.zoom())
    }

    pub(super) fn block(self, cell: Cell) -> usize {
        self.down.block(cell.row) * self.across.blocks + self.across.block(cell.col)
    }

    /// The middle of a cell, from the map's corner.
    pub(super) fn centre(self, cell: Cell) -> Spot {
        spot(self.across.position(cell.col), self.down.position(cell.row))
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
        cells.for_each(|cell| shares[self.block(cell)] += 1.0);
        for (block, share) in shares.iter_mut().enumerate().filter(|(_, share)| **share > 0.0) {
            let (row, col) = (block / self.across.blocks, block % self.across.blocks);
            *share = (*share / (self.down.cells_in(row) * self.across.cells_in(col)) as f32).min(1.0);
        }
        shares
    }
}
