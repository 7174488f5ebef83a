//! Seeded random maps for the property tests.

use fastrand::Rng;
use fearless_simd::Level;

use crate::{Cell, Connectivity, Lattice, Mask, Wrap};

pub(crate) const CONNECTIVITIES: [Connectivity; 3] =
    [Connectivity::Four, Connectivity::Eight, Connectivity::EightStrict];

/// Every kind of vector that this processor has.
pub(crate) fn vector_levels() -> Vec<Level> {
    #[cfg(target_arch = "x86_64")]
    let narrower = [Level::new().as_avx2().map(Level::Avx2), Level::new().as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(target_arch = "x86_64"))]
    let narrower = [None];
    narrower.into_iter().flatten().chain([Level::baseline(), Level::new()]).collect()
}

pub(crate) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// The seeds of a test. `GRIDCLEAVE_SOAK=10` runs ten times as many.
pub(crate) fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("GRIDCLEAVE_SOAK").map_or(1, |times| times.parse().unwrap())
}

/// A mask whose density is one of the given ones.
pub(crate) fn scatter(rng: &mut Rng, (rows, cols): (usize, usize), densities: &[f64]) -> Mask {
    let density = pick(rng, densities);
    Mask::from_fn(rows, cols, |_| rng.f64() < density).unwrap()
}

pub(crate) fn any_cell(rng: &mut Rng, (rows, cols): (usize, usize)) -> Cell {
    Cell::new(rng.usize(..rows), rng.usize(..cols))
}

pub(crate) fn all_cells((rows, cols): (usize, usize)) -> impl Iterator<Item = Cell> + Clone {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
}

pub(crate) fn neighbours(cell: Cell, (rows, cols): (usize, usize), diagonals: bool) -> impl Iterator<Item = Cell> {
    let near = |at: usize, len: usize| at.saturating_sub(1)..len.min(at + 2);
    (near(cell.row, rows).flat_map(move |row| near(cell.col, cols).map(move |col| Cell::new(row, col))))
        .filter(move |&next| next != cell && (diagonals || next.row == cell.row || next.col == cell.col))
}

/// A lattice of any kind, with at most this many rows and columns, which is 4 or more.
pub(crate) fn any_lattice(rng: &mut Rng, most: usize) -> Lattice {
    let connectivity =
        pick(rng, &[Connectivity::Four, Connectivity::Eight, Connectivity::EightStrict, Connectivity::Hex]);
    let wrap = pick(rng, &[Wrap::None, Wrap::X, Wrap::Y, Wrap::Xy]);
    std::iter::repeat_with(|| Lattice::new(rng.usize(1..=most), rng.usize(1..=most), connectivity, wrap))
        .find_map(Result::ok)
        .unwrap()
}

/// The cells that touch a cell, sorted, from where their centres lie. Strict diagonals count.
pub(crate) fn lattice_neighbours(lattice: Lattice, cell: Cell) -> Vec<Cell> {
    let (rows, cols) = lattice.layout.shape();
    let near = |at: usize, len: usize| [(at + len - 1) % len, at, (at + 1) % len];
    let gap = |one: usize, other: usize, len: usize, is_joined: bool| {
        if is_joined { one.abs_diff(other).min(len - one.abs_diff(other)) } else { one.abs_diff(other) }
    };
    // Across, in half cells.
    let x = |cell: Cell| 2 * cell.col + if lattice.connectivity == Connectivity::Hex { cell.row % 2 } else { 0 };
    let touches = |other: &Cell| {
        let down = gap(cell.row, other.row, rows, lattice.wrap.joins_rows());
        match (down, gap(x(cell), x(*other), 2 * cols, lattice.wrap.joins_columns())) {
            (0, 2) | (1, 0 | 1) => true,
            (1, 2) => lattice.connectivity != Connectivity::Four,
            _ => false,
        }
    };
    let cells = near(cell.row, rows).into_iter().flat_map(|row| near(cell.col, cols).map(|col| Cell::new(row, col)));
    Vec::from_iter(std::collections::BTreeSet::from_iter(cells.filter(touches)))
}

/// The cells that can be reached from the seeds through cells that pass the test, which the seeds must too.
pub(crate) fn reach(
    seeds: impl Iterator<Item = Cell>,
    shape: (usize, usize),
    diagonals: bool,
    passable: impl Fn(Cell) -> bool,
) -> Mask {
    let (mut reached, mut stack) = (Mask::new(shape.0, shape.1).unwrap(), Vec::from_iter(seeds));
    while let Some(cell) = stack.pop() {
        if !reached.contains(cell) && passable(cell) {
            reached.insert(cell).unwrap();
            stack.extend(neighbours(cell, shape, diagonals));
        }
    }
    reached
}

pub(crate) fn close(one: f64, other: f64) -> bool {
    one == other || (one - other).abs() <= 1e-9 * one.abs().min(other.abs())
}
