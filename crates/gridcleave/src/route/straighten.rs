//! Makes a route look straight where that is free.

use crate::{Cell, Connectivity, Terrain};

/// Replaces stretches of the path by digital straight lines of as many steps, where a line is all open and costs no
/// more. From each corner it doubles the stretch and then halves the gap, so the time is O(n log n).
pub(super) fn straighten(terrain: &Terrain, path: &mut [Cell]) {
    let (mut line, mut best, mut first) = (Vec::new(), Vec::new(), 0);
    while first + 2 < path.len() {
        let (mut good, mut bad) = (1, path.len() - first);
        let mut doubling = true;
        while good + 1 < bad {
            let steps = if doubling { (4 * good).min(bad - 1) } else { good.midpoint(bad) };
            if draw(terrain, &path[first..=first + steps], &mut line) {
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
}

/// Draws the line between a stretch's ends, and tells whether it may replace the stretch.
fn draw(terrain: &Terrain, stretch: &[Cell], line: &mut Vec<Cell>) -> bool {
    let (mut cell, end) = (stretch[0], stretch[stretch.len() - 1]);
    let (rows, cols) = (end.row as isize - cell.row as isize, end.col as isize - cell.col as isize);
    let (down, right, slant) = ((rows.signum(), 0), (0, cols.signum()), (rows.signum(), cols.signum()));
    // The line mixes two kinds of step evenly: `rare` ones among `usual` ones.
    let (steps, rares, usual, rare) = match terrain.connectivity() {
        Connectivity::Four => (rows.abs() + cols.abs(), rows.abs(), right, down),
        _ if rows.abs() > cols.abs() => (rows.abs(), cols.abs(), down, slant),
        _ => (cols.abs(), rows.abs(), right, slant),
    };
    if steps as usize + 1 != stretch.len() {
        return false;
    }
    let strict = terrain.connectivity() == Connectivity::EightStrict;
    let mut error = steps / 2;
    line.clear();
    line.push(cell);
    for _ in 0..steps {
        error += rares;
        let (down, right) = if error >= steps { rare } else { usual };
        error -= if error >= steps { steps } else { 0 };
        let next = Cell::new(cell.row.wrapping_add_signed(down), cell.col.wrapping_add_signed(right));
        let beside = [Cell::new(cell.row, next.col), Cell::new(next.row, cell.col)];
        let squeezed = strict && down != 0 && right != 0 && !beside.into_iter().all(|cell| terrain.is_free(cell));
        if squeezed || !terrain.is_free(next) {
            return false;
        }
        cell = next;
        line.push(cell);
    }
    // Under equal costs, no way between two cells is cheaper than the line.
    let slack = if terrain.has_exact_sums() { 1.0 } else { 1.0 + 1e-13 };
    terrain.uniform_diagonal().is_some() || terrain.path_cost(line) <= terrain.path_cost(stretch) * slack
}
