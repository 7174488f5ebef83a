//! Sets of cells as polygons that are valid in the sense of OGC Simple Features.
//!
//! The cells are kept as runs along rows, so memory grows with the outline and not with the map. Runs that share a
//! side form a patch, and each patch is one polygon. A ring is walked with its patch on the left. Where two cells of a
//! patch meet at a corner only, the walk crosses over from one to the other: so each ring bounds one side-connected
//! part of the surroundings, and never touches itself.

use gridcleave::Cell;

/// Straight edges keep a point this often, since a projection may bend them.
const LONGEST_EDGE: usize = 32;

/// Corners of cells, each given as the cell below it and to its right. The last is the first again.
pub(super) type Ring = Vec<Cell>;

/// Cells of one label that hold together by their sides.
pub(super) struct Polygon {
    pub(super) label: u32,
    pub(super) area: usize,
    /// The shell, then the holes.
    pub(super) rings: Vec<Ring>,
}

struct Run {
    start: Cell,
    end: usize,
    label: u32,
}

/// The polygons of labelled cells, which come by row and then column.
pub(super) fn polygons(cells: impl Iterator<Item = (Cell, u32)>) -> Vec<Polygon> {
    let mut runs: Vec<Run> = Vec::new();
    for (cell, label) in cells {
        match runs.last_mut() {
            Some(run) if run.start.row == cell.row && run.end == cell.col && run.label == label => run.end += 1,
            _ => runs.push(Run { start: cell, end: cell.col + 1, label }),
        }
    }
    let patches = patches(&runs);
    let mut walked = vec![false; runs.len()];
    let mut polygons: Vec<Polygon> = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        if patches[index] == polygons.len() {
            polygons.push(Polygon { label: run.label, area: 0, rings: Vec::new() });
        }
        let polygon = &mut polygons[patches[index]];
        polygon.area += run.end - run.start.col;
        if !walked[index] {
            polygon.rings.push(walk(&runs, &patches, index, &mut walked));
        }
    }
    polygons
}

/// Each run's patch, numbered from 0 in the order of their first runs.
fn patches(runs: &[Run]) -> Vec<usize> {
    fn root(parents: &mut [usize], mut run: usize) -> usize {
        while parents[run] != run {
            parents[run] = parents[parents[run]];
            run = parents[run];
        }
        run
    }
    let mut parents: Vec<usize> = (0..runs.len()).collect();
    let mut first_above = 0;
    for (index, run) in runs.iter().enumerate() {
        while (runs[first_above].start.row + 1, runs[first_above].end) <= (run.start.row, run.start.col) {
            first_above += 1;
        }
        let touches = |above: &usize| runs[*above].start.row + 1 == run.start.row && runs[*above].start.col < run.end;
        for above in (first_above..index).take_while(touches).filter(|&above| runs[above].label == run.label) {
            let (one, other) = (root(&mut parents, above), root(&mut parents, index));
            parents[one.max(other)] = one.min(other);
        }
    }
    // A parent comes before its child, and so has its number already.
    let mut count = 0;
    for index in 0..runs.len() {
        let is_root = parents[index] == index;
        parents[index] = if is_root { count } else { parents[parents[index]] };
        count += usize::from(is_root);
    }
    parents
}

/// The ring that goes down the left end of run `first`. Marks every run whose left end it passes.
fn walk(runs: &[Run], patches: &[usize], first: usize, walked: &mut [bool]) -> Ring {
    // Down, right, up, left: each is a left turn from the one before.
    const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
    const AHEAD_LEFT: [(isize, isize); 4] = [(0, 0), (-1, 0), (-1, -1), (0, -1)];
    let shifted = |corner: Cell, (down, right): (isize, isize)| {
        Cell::new(corner.row.wrapping_add_signed(down), corner.col.wrapping_add_signed(right))
    };
    let run_at = |cell: Cell| {
        let index = runs.partition_point(|run| run.start <= cell).checked_sub(1)?;
        let run = &runs[index];
        (run.start.row == cell.row && cell.col < run.end && patches[index] == patches[first]).then_some(index)
    };
    let (mut corner, mut heading, mut straight) = (runs[first].start, 0, 0);
    let mut ring = vec![corner];
    loop {
        if let Some(run) = (heading == 0).then(|| run_at(corner)).flatten()
            && std::mem::replace(&mut walked[run], true)
        {
            if ring.last() != Some(&corner) {
                ring.push(corner);
            }
            return ring;
        }
        corner = shifted(corner, STEPS[heading]);
        let choices = [(heading + 3) % 4, heading];
        let onward = choices.into_iter().find(|&way| run_at(shifted(corner, AHEAD_LEFT[way])).is_some());
        let onward = onward.unwrap_or((heading + 1) % 4);
        straight += 1;
        if onward != heading || straight == LONGEST_EDGE {
            ring.push(corner);
            straight = 0;
        }
        heading = onward;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// Positive for a shell, negative for a hole.
    fn signed_area(ring: &Ring) -> isize {
        ring.windows(2).map(|edge| edge[0].col as isize * (edge[0].row as isize - edge[1].row as isize)).sum()
    }

    #[test]
    fn rings_are_simple_and_enclose_exactly_their_cells() {
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..500 {
            let (rows, cols, share) = (rng.usize(1..12), rng.usize(1..40), rng.f32());
            let labels: Vec<u32> =
                (0..rows * cols).map(|_| if rng.f32() < share { 1 + u32::from(rng.u8(..) < 20) } else { 0 }).collect();
            let cells = || labels.iter().enumerate().map(|(at, &label)| (Cell::new(at / cols, at % cols), label));
            let polygons = polygons(cells().filter(|&(_, label)| label != 0));
            for polygon in &polygons {
                assert_eq!(polygon.rings.iter().map(signed_area).sum::<isize>(), polygon.area as isize);
                for (index, ring) in polygon.rings.iter().enumerate() {
                    assert_eq!(signed_area(ring) > 0, index == 0);
                    assert_eq!(ring.first(), ring.last());
                    assert_eq!(ring.iter().collect::<HashSet<_>>().len(), ring.len() - 1);
                }
            }
            for (cell, label) in cells() {
                let crosses =
                    |edge: &&[Cell]| edge[0].col <= cell.col && (edge[0].row <= cell.row) != (edge[1].row <= cell.row);
                let holds = |polygon: &&Polygon| {
                    polygon.rings.iter().flat_map(|ring| ring.windows(2)).filter(crosses).count() % 2 == 1
                };
                assert_eq!(polygons.iter().filter(holds).map(|polygon| polygon.label).sum::<u32>(), label);
            }
        }
    }
}
