//! A lower bound on the cost still to pay, from the distance alone.

use super::step::coarse;
use crate::{Cell, Lattice, Terrain};

/// The cost of reaching the targets' bounding box over an empty map of the cheapest steps. It is a norm, and so
/// consistent: no step lowers it by more than the step costs.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    lattice: Lattice,
    rows: (f64, f64),
    cols: (f64, f64),
    /// How far it is round the map in each direction; `inf` where that is not joined.
    periods: (f64, f64),
    right: f64,
    down: f64,
    /// What a diagonal saves over two side steps.
    saving: f64,
}

impl Estimate {
    pub(super) fn new(terrain: &Terrain, targets: impl Iterator<Item = Cell>) -> Self {
        let (lattice, least) = (terrain.lattice, terrain.least_rate());
        let widen = |(low, high): (f64, f64), at: f64| (low.min(at), high.max(at));
        let mut places = targets.map(|cell| place(lattice, cell));
        let first = places.next().map_or(((0.0, f64::MAX), (0.0, f64::MAX)), |(row, col)| ((row, row), (col, col)));
        let (rows, cols) = places.fold(first, |(rows, cols), (row, col)| (widen(rows, row), widen(cols, col)));
        let [right, down, falling, rising] = terrain.spacing.shortest.map(coarse);
        let diagonal = if terrain.neighbourhood().has_diagonals() { falling.min(rising) } else { f64::INFINITY };
        // Two rows of hexagons take two steps, whether or not they also move a cell sideways.
        let (right, down, diagonal) =
            if lattice.is_hex() { (1.0, 2.0, 2.0) } else { (right.min(diagonal), down.min(diagonal), diagonal) };
        let period = |is_joined: bool, length: f64| if is_joined { length } else { f64::INFINITY };
        let height = place(lattice, Cell::new(terrain.rows(), 0)).0;
        Self {
            lattice,
            rows,
            cols,
            periods: (
                period(lattice.wrap.joins_rows(), height),
                period(lattice.wrap.joins_columns(), terrain.cols() as f64),
            ),
            right: right * least,
            down: down * least,
            saving: (right + down - diagonal).max(0.0) * least,
        }
    }

    #[inline(always)]
    pub(super) fn from(&self, cell: Cell) -> f64 {
        let larger = |one: f64, other: f64| if one > other { one } else { other };
        let smaller = |one: f64, other: f64| if one < other { one } else { other };
        let gap = |at: f64, (low, high): (f64, f64), period: f64| {
            let direct = larger(larger(low - at, at - high), 0.0);
            if self.lattice.wraps() { smaller(direct, larger(period - (high - low) - direct, 0.0)) } else { direct }
        };
        let (row, col) = place(self.lattice, cell);
        let (rows, cols) = (gap(row, self.rows, self.periods.0), gap(col, self.cols, self.periods.1));
        rows * self.down + cols * self.right - smaller(rows, cols) * self.saving
    }
}

/// A cell's row and column; for a hexagon, its pair of rows and its true distance from the left.
#[inline(always)]
fn place(lattice: Lattice, cell: Cell) -> (f64, f64) {
    let (row, col) = (f64::from(cell.row as u32), f64::from(cell.col as u32));
    if lattice.is_hex() { (0.5 * row, col + 0.5 * f64::from(cell.row as u32 % 2)) } else { (row, col) }
}
