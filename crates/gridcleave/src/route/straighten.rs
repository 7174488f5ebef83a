//! Makes a route look straight where that is free.

use std::collections::HashMap;

use super::query::{Path, Query};
use super::step::AnyStepCosts;
use crate::grid::{STEPS, step_between};
use crate::{Cell, Connectivity};

/// Replaces stretches of the path by digital straight lines of as many steps, where a line is all open and costs no
/// more. From each corner it lengthens the stretch fourfold and then halves the gap a few times, so the time is linear.
pub(super) fn straighten(query: &Query<'_>, steps: &AnyStepCosts<'_>, path: &mut Path) {
    let terrain = query.terrain;
    let is_uniform = terrain.uniform_diagonal().is_some();
    let (slack, mut cells, mut first) = (terrain.slack(), Vec::new(), 0);
    let mut may_replace = |stretch: &[Cell]| {
        let Some(line) = Line::along(query, stretch).filter(|line| line.is_open(query)) else { return false };
        // Under equal costs, no way between two cells is cheaper than the line.
        is_uniform || {
            cells.resize(stretch.len(), line.start);
            line.draw(&mut cells);
            steps.of_path(&cells) <= steps.of_path(stretch) * slack
        }
    };
    while first + 2 < path.len() {
        let (mut good, mut bad, mut is_growing) = (1, path.len() - first, true);
        while good + 1 + if is_growing { 0 } else { good / 4 } < bad {
            let steps = if is_growing { (4 * good).min(bad - 1) } else { good.midpoint(bad) };
            if may_replace(&path[first..=first + steps]) { good = steps } else { (bad, is_growing) = (steps, false) }
        }
        let stretch = &mut path[first..=first + good];
        if let Some(line) = Line::along(query, stretch) {
            line.draw(stretch);
        }
        first += good;
    }
    // A line can cross another part of the path only where the loop between them costs as good as nothing.
    if !is_uniform && terrain.least_step() <= 1e-9 * steps.of_path(path) {
        cut_loops(path);
    }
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
    start: Cell,
    steps: usize,
    rares: usize,
    usual_and_rare: [usize; 2],
}

impl Line {
    /// The line between a stretch's ends, if it has as many steps.
    #[inline(always)]
    fn along(query: &Query<'_>, stretch: &[Cell]) -> Option<Self> {
        let (start, end) = (stretch[0], stretch[stretch.len() - 1]);
        let (rows, cols) = (end.row.abs_diff(start.row), end.col.abs_diff(start.col));
        let toward = |from: usize, to: usize| 1 + usize::from(to > from) - usize::from(to < from);
        let (row, col) = (toward(start.row, end.row), toward(start.col, end.col));
        let step = |row: usize, col: usize| step_between(Cell::new(1, 1), Cell::new(row, col));
        let (steps, rares, usual_and_rare) = match query.terrain.neighbourhood().has_diagonals() {
            false => (rows + cols, rows, [step(1, col), step(row, 1)]),
            true if rows > cols => (rows, cols, [step(row, 1), step(row, col)]),
            true => (cols, rows, [step(1, col), step(row, col)]),
        };
        (steps + 1 == stretch.len()).then_some(Self { start, steps, rares, usual_and_rare })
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
    fn is_open(&self, query: &Query<'_>) -> bool {
        let terrain = query.terrain;
        let offsets = |stride: usize| {
            self.usual_and_rare.map(|step| (STEPS[step].0 as isize * stride as isize + STEPS[step].1 as isize) as usize)
        };
        // Where only the cells matter, no table of moves needs to be built.
        if terrain.connectivity() != Connectivity::EightStrict && terrain.relief.is_none() {
            let (mut position, offsets) = (self.start.row * terrain.cols() + self.start.col, offsets(terrain.cols()));
            return self.kinds().all(|kind| {
                position = position.wrapping_add(offsets[kind]);
                terrain.passable.get(position)
            });
        }
        let (mut index, offsets) = (terrain.layout.index(self.start), offsets(terrain.layout.stride));
        let (moves, bits) = (terrain.open_moves(), self.usual_and_rare.map(|step| 1 << step));
        self.kinds().all(|kind| {
            let is_allowed = moves[index] & bits[kind] != 0;
            index = index.wrapping_add(offsets[kind]);
            is_allowed
        })
    }

    fn draw(&self, cells: &mut [Cell]) {
        let (mut cell, steps) = (self.start, self.usual_and_rare.map(|step| STEPS[step]));
        cells[0] = cell;
        for (place, kind) in cells[1..].iter_mut().zip(self.kinds()) {
            let (down, right) = steps[kind];
            cell = Cell::new(cell.row.wrapping_add_signed(down as isize), cell.col.wrapping_add_signed(right as isize));
            *place = cell;
        }
    }
}
