//! Makes a route look straight where that is free.

use std::collections::HashMap;

use super::query::{Path, Query};
use super::step::AnyStepCosts;
use crate::grid::step_between;
use crate::{Cell, Connectivity};

/// Replaces stretches of the path by digital straight lines of as many steps, where a line is all open and costs no
/// more. From each corner it doubles the stretch and then halves the gap, so the time is O(n log n).
pub(super) fn straighten(query: &Query<'_>, steps: &AnyStepCosts<'_>, path: &mut Path) {
    let terrain = query.terrain;
    let ruler = Ruler { query, costs: steps, slack: terrain.slack(), is_uniform: terrain.uniform_diagonal().is_some() };
    let (mut line, mut best, mut first) = (Vec::new(), Vec::new(), 0);
    while first + 2 < path.len() {
        let (mut good, mut bad) = (1, path.len() - first);
        let mut doubling = true;
        while good + 1 < bad {
            let steps = if doubling { (4 * good).min(bad - 1) } else { good.midpoint(bad) };
            if ruler.draw(&path[first..=first + steps], &mut line) {
                good = steps;
                std::mem::swap(&mut line, &mut best);
            } else {
                (bad, doubling) = (steps, false);
            }
        }
        if good > 1 {
            path[first..=first + good].copy_from_slice(&best);
        }
        first += good;
    }
    // A line can cross another part of the path only where the loop between them costs as good as nothing.
    let cheapest = terrain.least_rate() * terrain.lengths().fold(f64::MAX, f64::min);
    if !ruler.is_uniform && cheapest <= 1e-9 * steps.of_path(path) {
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

struct Ruler<'a> {
    query: &'a Query<'a>,
    costs: &'a AnyStepCosts<'a>,
    slack: f64,
    /// Under equal costs, no way between two cells is cheaper than the line.
    is_uniform: bool,
}

impl Ruler<'_> {
    /// Draws the line between a stretch's ends, and tells whether it may replace the stretch.
    fn draw(&self, stretch: &[Cell], line: &mut Vec<Cell>) -> bool {
        let terrain = self.query.terrain;
        let (mut cell, end) = (stretch[0], stretch[stretch.len() - 1]);
        let (rows, cols) = (end.row as isize - cell.row as isize, end.col as isize - cell.col as isize);
        let (down, right, slant) = ((rows.signum(), 0), (0, cols.signum()), (rows.signum(), cols.signum()));
        // The line mixes two kinds of step evenly: `rare` ones among `usual` ones.
        let (steps, rares, usual, rare) = match terrain.neighbourhood().has_diagonals() {
            false => (rows.abs() + cols.abs(), rows.abs(), right, down),
            true if rows.abs() > cols.abs() => (rows.abs(), cols.abs(), down, slant),
            true => (cols.abs(), rows.abs(), right, slant),
        };
        if steps as usize + 1 != stretch.len() {
            return false;
        }
        let needs_moves = terrain.connectivity() == Connectivity::EightStrict || terrain.relief.is_some();
        let moves = needs_moves.then(|| terrain.open_moves());
        let mut error = steps / 2;
        line.clear();
        line.push(cell);
        for _ in 0..steps {
            error += rares;
            let (down, right) = if error >= steps { rare } else { usual };
            error -= if error >= steps { steps } else { 0 };
            let next = Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right));
            let is_allowed = match moves {
                Some(moves) => moves[terrain.layout.index(cell)] >> step_between(cell, next) & 1 == 1,
                None => terrain.is_passable(next),
            };
            if !is_allowed {
                return false;
            }
            cell = next;
            line.push(cell);
        }
        self.is_uniform || self.costs.of_path(line) <= self.costs.of_path(stretch) * self.slack
    }
}
