//! Sets of cells as polygons that are valid in the sense of OGC Simple Features.
//!
//! The cells are kept as runs along rows, so memory grows with the outline and not with the map. Runs that share a
//! side form a patch, and each patch is one polygon. A ring is walked with its patch on the left. Where two cells of a
//! patch meet at a corner only, the walk crosses over from one to the other: so each ring bounds one side-connected
//! part of the surroundings, and never touches itself.

use gridcleave::Cell;
use gridcleave::internal::join;

/// Straight edges keep a point this often, since a projection may bend them.
const LONGEST_EDGE: usize = 32;

/// Corners of cells, each given as the cell below it and to its right. The last is the first again.
pub(super) type Ring = Vec<Cell>;

struct Run {
    row: u32,
    start: u32,
    end: u32,
    label: u32,
}

impl Run {
    fn first(&self) -> Cell {
        Cell::new(self.row as usize, self.start as usize)
    }
}

/// Labelled cells, whose rings are walked only as they are read.
pub(super) struct Outline {
    runs: Vec<Run>,
    patches: Vec<u32>,
    /// The runs by label, and then by patch.
    order: Vec<u32>,
    walked: Vec<std::cell::Cell<bool>>,
}

/// Some runs of an outline: those of one label, or of one patch.
#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    outline: &'a Outline,
    runs: &'a [u32],
}

impl Outline {
    /// The outline of runs of cells, each a first cell, a length and a label, which come by row and then column. `check`
    /// is told the memory that it needs.
    pub(super) fn of<E>(
        cells: impl Iterator<Item = (Cell, usize, u32)>,
        check: impl Fn(usize) -> Result<(), E>,
    ) -> Result<Self, E> {
        const BYTES_A_RUN: usize = size_of::<Run>() + 2 * size_of::<u32>() + 1;
        let mut runs: Vec<Run> = Vec::new();
        for (cell, len, label) in cells {
            let (row, col, len) = (cell.row as u32, cell.col as u32, len as u32);
            match runs.last_mut() {
                Some(run) if run.row == row && run.end == col && run.label == label => run.end += len,
                _ => {
                    if runs.len() == runs.capacity() {
                        runs.reserve_exact(runs.len() / 4 + 1024);
                        check(runs.capacity() * BYTES_A_RUN)?;
                    }
                    runs.push(Run { row, start: col, end: col + len, label });
                }
            }
        }
        let (patches, mut order) = (patches(&runs), Vec::from_iter(0..runs.len() as u32));
        order.sort_unstable_by_key(|&run| (runs[run as usize].label, patches[run as usize], run));
        Ok(Self { walked: vec![false.into(); runs.len()], runs, patches, order })
    }

    /// The outline of a label for each cell, row after row, with 0 for none.
    pub(super) fn of_labels<E>(labels: &[u32], cols: usize, check: impl Fn(usize) -> Result<(), E>) -> Result<Self, E> {
        let rows = labels.chunks(cols).enumerate();
        let cells =
            rows.flat_map(|(row, labels)| (0..).zip(labels).map(move |(col, &label)| (Cell::new(row, col), 1, label)));
        Self::of(cells.filter(|&(.., label)| label != 0), check)
    }

    /// The cells of each label, by rising label.
    pub(super) fn shapes(&self) -> impl Iterator<Item = Shape<'_>> {
        let label = |run: &u32| self.runs[*run as usize].label;
        self.order.chunk_by(move |one, other| label(one) == label(other)).map(|runs| Shape { outline: self, runs })
    }
}

impl<'a> Shape<'a> {
    pub(super) fn label(self) -> u32 {
        self.outline.runs[self.runs[0] as usize].label
    }

    /// Each run's row and columns.
    pub(super) fn runs(self) -> impl Iterator<Item = (usize, std::ops::Range<usize>)> + 'a {
        let runs = self.runs.iter().map(move |&run| &self.outline.runs[run as usize]);
        runs.map(|run| (run.row as usize, run.start as usize..run.end as usize))
    }

    pub(super) fn area(self) -> usize {
        self.runs().map(|(_, cols)| cols.len()).sum()
    }

    /// Its parts that hold together by their sides.
    pub(super) fn polygons(self) -> impl Iterator<Item = Shape<'a>> {
        let patch = move |run: &u32| self.outline.patches[*run as usize];
        self.runs.chunk_by(move |one, other| patch(one) == patch(other)).map(move |runs| Self { runs, ..self })
    }

    /// A polygon's shell, and then its holes. They can be read only once.
    pub(super) fn rings(self) -> impl Iterator<Item = Ring> + 'a {
        let firsts = self.runs.iter().map(|&run| run as usize).filter(move |&run| !self.outline.walked[run].get());
        firsts.map(move |first| walk(self.outline, first))
    }
}

/// Each run's patch, named by the patch's first run.
fn patches(runs: &[Run]) -> Vec<u32> {
    let mut parents = Vec::from_iter(0..runs.len() as u32);
    let mut first_above = 0;
    for (index, run) in runs.iter().enumerate() {
        while (runs[first_above].row + 1, runs[first_above].end) <= (run.row, run.start) {
            first_above += 1;
        }
        let touches = |above: &usize| runs[*above].row + 1 == run.row && runs[*above].start < run.end;
        for above in (first_above..index).take_while(touches).filter(|&above| runs[above].label == run.label) {
            join(&mut parents, above as u32, index as u32);
        }
    }
    // A parent comes before its child, and so points at its root already.
    for index in 0..runs.len() {
        parents[index] = parents[parents[index] as usize];
    }
    parents
}

/// The ring that goes down the left end of run `first`. Marks every run whose left end it passes.
fn walk(Outline { runs, patches, walked, .. }: &Outline, first: usize) -> Ring {
    // Down, right, up, left: each is a left turn from the one before.
    const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
    const AHEAD_LEFT: [(isize, isize); 4] = [(0, 0), (-1, 0), (-1, -1), (0, -1)];
    let shifted = |corner: Cell, (down, right): (isize, isize)| {
        Cell::new(corner.row.wrapping_add_signed(down), corner.col.wrapping_add_signed(right))
    };
    let run_at = |cell: Cell| {
        let index = runs.partition_point(|run| run.first() <= cell).checked_sub(1)?;
        let run = &runs[index];
        (run.row as usize == cell.row && cell.col < run.end as usize && patches[index] == patches[first])
            .then_some(index)
    };
    let (mut corner, mut heading, mut straight) = (runs[first].first(), 0, 0);
    let mut ring = vec![corner];
    loop {
        if let Some(run) = (heading == 0).then(|| run_at(corner)).flatten()
            && walked[run].replace(true)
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

    struct Polygon {
        label: u32,
        area: usize,
        rings: Vec<Ring>,
    }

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
            let outline = Outline::of_labels(&labels, cols, |_| Ok::<(), ()>(())).unwrap();
            let whole =
                |shape: Shape<'_>| Polygon { label: shape.label(), area: shape.area(), rings: shape.rings().collect() };
            let polygons = Vec::from_iter(outline.shapes().flat_map(Shape::polygons).map(whole));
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
