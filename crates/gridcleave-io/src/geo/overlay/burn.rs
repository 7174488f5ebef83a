//! Finds the cells under points, lines and polygons, which may reach far beyond the map.

use std::ops::Range;

use gridcleave::Cell;

use crate::geo::Georef;
use crate::geo::georef::Place;
use crate::support::{Result, RunSink};

/// A rectangle of cells.
pub(in crate::geo) struct Block {
    pub(in crate::geo) rows: Range<usize>,
    pub(in crate::geo) cols: Range<usize>,
}

impl Block {
    pub(in crate::geo) fn whole(grid: &Georef) -> Self {
        Self { rows: 0..grid.rows(), cols: 0..grid.cols() }
    }

    /// The longer one.
    pub(in crate::geo) fn side(&self) -> usize {
        self.rows.len().max(self.cols.len())
    }

    /// The position at these shares of its height and its width.
    pub(in crate::geo) fn at(&self, down: f64, across: f64) -> Place {
        let at = |range: &Range<usize>, share: f64| range.start as f64 + share * range.len() as f64;
        Place { row: at(&self.rows, down), col: at(&self.cols, across) }
    }

    pub(super) fn centres(&self) -> impl Iterator<Item = Place> {
        let centre = |row: usize, col: usize| Place { row: row as f64 + 0.5, col: col as f64 + 0.5 };
        self.rows.clone().flat_map(move |row| self.cols.clone().map(move |col| centre(row, col)))
    }

    /// Its quarters, or the halves of one that is long and thin.
    pub(in crate::geo) fn quarters(&self) -> impl Iterator<Item = Self> {
        let halves = |range: &Range<usize>| {
            let middle = range.start + if 2 * range.len() > self.side() { range.len() / 2 } else { 0 };
            [range.start..middle, middle..range.end].into_iter().filter(|half| !half.is_empty())
        };
        halves(&self.rows).flat_map(move |rows| halves(&self.cols).map(move |cols| Self { rows: rows.clone(), cols }))
    }
}

pub(super) struct Burner<'a> {
    rows: usize,
    cols: usize,
    sink: RunSink<'a>,
    /// Where this is set, a segment gives the side steps that it crosses, in place of its cells.
    pub(super) steps: Option<&'a mut Vec<[Cell; 2]>>,
    pub(super) goes_round: bool,
    /// Whether it has found a cell.
    pub(super) met: bool,
}

impl<'a> Burner<'a> {
    pub(super) fn new(grid: &Georef, sink: RunSink<'a>) -> Self {
        Self { rows: grid.rows(), cols: grid.cols(), sink, steps: None, goes_round: false, met: false }
    }

    fn run(&mut self, row: usize, cols: Range<usize>) -> Result<()> {
        self.met = true;
        (self.sink)(row, cols)
    }

    /// Whether a position is on the map, and not on its edge.
    pub(super) fn is_within(&self, Place { row, col }: Place) -> bool {
        0.0 < row && row < self.rows as f64 && 0.0 < col && col < self.cols as f64
    }

    /// The cell of a position on the map.
    pub(super) fn point(&mut self, place: Place) -> Result<()> {
        let col = index(place.col, self.cols);
        self.run(index(place.row, self.rows), col..col + 1)
    }

    /// Every cell that a segment passes through. They are joined by their sides, so as a wall the line holds under
    /// every neighbour rule.
    pub(super) fn segment(&mut self, ends: [Place; 2]) -> Result<()> {
        if self.steps.is_some() {
            self.cross(ends);
            return Ok(());
        }
        let [upper, lower] = downward(ends);
        if lower.row < 0.0 || upper.row > self.rows as f64 {
            return Ok(());
        }
        for row in index(upper.row, self.rows)..=index(lower.row, self.rows) {
            let (top, bottom) = (row as f64, row as f64 + 1.0);
            let enters = if top <= upper.row { upper.col } else { col_at(upper, lower, top) };
            let leaves = if bottom >= lower.row { lower.col } else { col_at(upper, lower, bottom) };
            let (left, right) = (enters.min(leaves), enters.max(leaves));
            if right >= 0.0 && left <= self.cols as f64 {
                self.run(row, index(left, self.cols)..index(right, self.cols) + 1)?;
            }
        }
        Ok(())
    }

    /// Notes the side steps that a segment crosses. Each has first the cell that is nearer to the crossing.
    fn cross(&mut self, ends: [Place; 2]) {
        let Some(steps) = &mut self.steps else { return };
        let along_rows = crossings(ends, [self.rows, self.cols], self.goes_round);
        steps.extend(along_rows.map(|(row, cols)| cols.map(|col| Cell::new(row, col))));
        let along_cols =
            crossings(ends.map(|Place { row, col }| Place { row: col, col: row }), [self.cols, self.rows], false);
        steps.extend(along_cols.map(|(col, rows)| rows.map(|row| Cell::new(row, col))));
    }

    /// The cells of a block whose centres lie inside an odd number of the rings that these sides make.
    pub(super) fn polygon(&mut self, sides: impl Iterator<Item = [Place; 2]>, block: &Block) -> Result<()> {
        struct Edge {
            upper: Place,
            lower: Place,
            /// The rows whose centres it passes.
            rows: Range<usize>,
        }
        let edges = sides.map(downward).map(|[upper, lower]| Edge {
            upper,
            lower,
            rows: first_after(upper.row, &block.rows)..first_after(lower.row, &block.rows),
        });
        let mut waiting: Vec<Edge> = edges.filter(|edge| !edge.rows.is_empty()).collect();
        waiting.sort_unstable_by_key(|edge| std::cmp::Reverse(edge.rows.start));
        let (mut active, mut crossings) = (Vec::new(), Vec::new());
        let mut row = waiting.last().map_or(0, |edge| edge.rows.start);
        while !(waiting.is_empty() && active.is_empty()) {
            active.extend(std::iter::from_fn(|| waiting.pop_if(|edge| edge.rows.start == row)));
            let crossing = |edge: &Edge| first_after(col_at(edge.upper, edge.lower, row as f64 + 0.5), &block.cols);
            crossings.clear();
            crossings.extend(active.iter().map(crossing));
            crossings.sort_unstable();
            for &[first, end] in crossings.as_chunks().0.iter().filter(|[first, end]| first < end) {
                self.run(row, first..end)?;
            }
            row += 1;
            active.retain(|edge| edge.rows.end > row);
        }
        Ok(())
    }
}

/// Each row whose line of centres a segment crosses, and the columns on either side of the crossing, the nearer first.
fn crossings(
    ends: [Place; 2],
    [rows, cols]: [usize; 2],
    goes_round: bool,
) -> impl Iterator<Item = (usize, [usize; 2])> {
    let [upper, lower] = downward(ends);
    (first_after(upper.row, &(0..rows))..first_after(lower.row, &(0..rows))).filter_map(move |row| {
        let col = col_at(upper, lower, row as f64 + 0.5);
        let near = index(col, cols);
        let far = if col > near as f64 + 0.5 { near + 1 } else { near.wrapping_sub(1) };
        let far = if goes_round { far.wrapping_add(cols) % cols } else { far };
        ((0.0..=cols as f64).contains(&col) && far < cols).then_some((row, [near, far]))
    })
}

fn downward([from, to]: [Place; 2]) -> [Place; 2] {
    if from.row <= to.row { [from, to] } else { [to, from] }
}

fn col_at(upper: Place, lower: Place, row: f64) -> f64 {
    upper.col + (lower.col - upper.col) * ((row - upper.row) / (lower.row - upper.row))
}

/// The nearest of `count` rows or columns.
fn index(position: f64, count: usize) -> usize {
    (position as usize).min(count - 1)
}

/// The first of these rows or columns whose centre is not before this position, or else their end.
fn first_after(position: f64, range: &Range<usize>) -> usize {
    ((position - 0.5).ceil() as usize).clamp(range.start, range.end)
}
