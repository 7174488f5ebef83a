//! Makes a route look straight where that is free.

use std::collections::HashMap;

use super::query::{Path, Query};
use super::step::AnyStepCosts;
use crate::grid::{STEPS, step_between};
use crate::{Cell, Connectivity, Lattice, Terrain};

/// Rows down and columns right; among hexagons, half columns.
type Gap = (isize, isize);

/// For each of a hexagon's [`STEPS`] on an even row, the one that goes the same way from an odd row.
const FROM_ODD_ROW: [usize; 8] = [1, 0, 2, 0, 3, 4, 6, 0];

/// Replaces stretches of the path by digital straight lines of as many steps, where a line is all open and costs no
/// more. From each corner it lengthens the stretch fourfold and then halves the gap a few times, so the time is linear.
pub(super) fn straighten(query: &Query<'_>, steps: &AnyStepCosts<'_>, path: &mut Path) {
    let terrain = query.terrain;
    let is_uniform = terrain.uniform_diagonal().is_some();
    let (slack, mut cells, mut first) = (terrain.slack(), Vec::new(), 0);
    let places = if terrain.lattice.is_flat() { Vec::new() } else { unrolled(terrain.lattice, path) };
    let line_along = |first: usize, stretch: &[Cell]| {
        let place = |nth: usize| {
            places.get(first + nth).copied().unwrap_or((stretch[nth].row as isize, stretch[nth].col as isize))
        };
        let (start, end) = (place(0), place(stretch.len() - 1));
        Some(Line::new(terrain.lattice, stretch[0], (end.0 - start.0, end.1 - start.1)))
            .filter(|line| line.steps + 1 == stretch.len())
    };
    let paid = if is_uniform { Vec::new() } else { steps.along(path).collect() };
    let mut may_replace = |first: usize, stretch: &[Cell]| {
        let Some(line) = line_along(first, stretch).filter(|line| line.is_open(terrain)) else { return false };
        // Under equal costs, no way between two cells is cheaper than the line.
        is_uniform || {
            cells.resize(stretch.len(), line.start);
            line.draw(&mut cells);
            let most = paid[first..][..line.steps].iter().sum::<f64>() * slack;
            steps.along(&cells).try_fold(0.0, |sum, cost| Some(sum + cost).filter(|&sum| sum <= most)).is_some()
        }
    };
    while first + 2 < path.len() {
        let (mut good, mut bad, mut is_growing) = (1, path.len() - first, true);
        while good + 1 + if is_growing { 0 } else { good / 4 } < bad {
            let steps = if is_growing { (4 * good).min(bad - 1) } else { good.midpoint(bad) };
            if may_replace(first, &path[first..=first + steps]) {
                good = steps
            } else {
                (bad, is_growing) = (steps, false)
            }
        }
        let stretch = &mut path[first..=first + good];
        if let Some(line) = line_along(first, stretch) {
            line.draw(stretch);
        }
        first += good;
    }
    // A line can cross another part of the path only where the loop between them costs as good as nothing.
    if !is_uniform && terrain.least_step() <= 1e-9 * paid.iter().sum::<f64>() {
        cut_loops(path);
    }
}

/// How far each cell lies from the first, as if the map went on past its seams.
fn unrolled(lattice: Lattice, path: &[Cell]) -> Vec<Gap> {
    let mut places = vec![(0, 0)];
    for pair in path.windows(2) {
        let (down, mut right) = STEPS[step_between(pair[0], pair[1])];
        if lattice.is_hex() {
            right = 2 * right + pair[1].row as i32 % 2 - pair[0].row as i32 % 2;
        }
        let last = places[places.len() - 1];
        places.push((last.0 + down as isize, last.1 + right as isize));
    }
    places
}

fn cut_loops(path: &mut Path) {
    let last: HashMap<Cell, usize> = path.iter().copied().zip(0..).collect();
    let (mut kept, mut place) = (0, 0);
    while place < path.len() {
        path[kept] = path[place];
        (kept, place) = (kept + 1, last[&path[place]] + 1);
    }
    path.truncate(kept);
}

/// Two of [`STEPS`], mixed evenly: some rare ones among the usual ones.
struct Line {
    lattice: Lattice,
    start: Cell,
    steps: usize,
    rares: usize,
    usual_and_rare: [usize; 2],
}

impl Line {
    #[inline(always)]
    fn new(lattice: Lattice, start: Cell, (down, right): Gap) -> Self {
        let (rows, cols) = (down.unsigned_abs(), right.unsigned_abs());
        let (row, col) = ((1 + down.signum()) as usize, (1 + right.signum()) as usize);
        let step = |row: usize, col: usize| step_between(Cell::new(1, 1), Cell::new(row, col));
        let (steps, rares, usual_and_rare) = match lattice.neighbourhood().has_diagonals() {
            // From an even row, a hexagon's slanting steps keep the column or lower it.
            _ if lattice.is_hex() && cols >= rows => ((rows + cols) / 2, rows, [step(1, col), step(row, col / 2)]),
            _ if lattice.is_hex() => (rows, rows.wrapping_add_signed(right) / 2, [step(row, 0), step(row, 1)]),
            false => (rows + cols, rows, [step(1, col), step(row, 1)]),
            true if rows > cols => (rows, cols, [step(row, 1), step(row, col)]),
            true => (cols, rows, [step(1, col), step(row, col)]),
        };
        Self { lattice, start, steps, rares, usual_and_rare }
    }

    /// The step of this kind from a cell.
    #[inline(always)]
    fn step(&self, from: Cell, kind: usize) -> usize {
        let step = self.usual_and_rare[kind];
        if self.lattice.is_hex() && from.row % 2 == 1 { FROM_ODD_ROW[step] } else { step }
    }

    /// Where that step leads, which must be on the map.
    #[inline(always)]
    fn next(&self, from: Cell, kind: usize) -> Cell {
        let step = self.step(from, kind);
        if self.lattice.wraps() { self.lattice.stepped(from, step).unwrap_or(from) } else { from.stepped(step) }
    }

    /// For each step, 1 if it is a rare one.
    #[inline(always)]
    fn kinds(&self) -> impl Iterator<Item = usize> + use<> {
        let (steps, rares, mut error) = (self.steps, self.rares, self.steps / 2);
        (0..steps).map(move |_| {
            let is_rare = error >= steps - rares;
            error = std::hint::select_unpredictable(is_rare, error.wrapping_sub(steps - rares), error + rares);
            usize::from(is_rare)
        })
    }

    #[inline(always)]
    fn is_open(&self, terrain: &Terrain) -> bool {
        // Where only the cells matter, no table of moves needs to be built.
        if terrain.is_plain() && terrain.connectivity() != Connectivity::EightStrict && terrain.relief.is_none() {
            let cols = terrain.cols();
            let offset = |step: usize| (STEPS[step].0 as isize * cols as isize + STEPS[step].1 as isize) as usize;
            let (mut position, offsets) = (self.start.row * cols + self.start.col, self.usual_and_rare.map(offset));
            return self.kinds().all(|kind| {
                position = position.wrapping_add(offsets[kind]);
                terrain.passable.get(position)
            });
        }
        let (mut cell, moves) = (self.start, terrain.open_moves());
        self.kinds().all(|kind| {
            let index = terrain.layout.index(cell);
            let is_allowed =
                moves[index] >> self.step(cell, kind) & 1 == 1 && (!terrain.is_exit(index) || cell == self.start);
            cell = self.next(cell, kind);
            is_allowed
        })
    }

    fn draw(&self, cells: &mut [Cell]) {
        let mut cell = self.start;
        cells[0] = cell;
        for (place, kind) in cells[1..].iter_mut().zip(self.kinds()) {
            cell = self.next(cell, kind);
            *place = cell;
        }
    }
}
