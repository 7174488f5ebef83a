//! The ways to make an input simpler. Each lowers its size, its budget or the sum of its cells, so shrinking ends.

use std::ops::Range;

use gridcleave::Cell;

use super::board::{Board, SMALL};
use crate::Problem;

#[derive(Clone, Debug)]
pub(super) enum Edit {
    /// Takes out these rows and columns, and so many breaches.
    Remove { rows: Range<usize>, cols: Range<usize>, breaches: usize },
    /// Lowers the cells of a rectangle by so much, but not below `floor`.
    Lower { rows: Range<usize>, cols: Range<usize>, by: u8, floor: u8 },
}

impl Edit {
    /// The edited input, if it is legal and differs.
    pub(super) fn apply(&self, board: &Board) -> Option<Board> {
        let edited = match self {
            Self::Remove { rows, cols, breaches } => {
                let old =
                    |index: usize, gone: &Range<usize>| if index < gone.start { index } else { index + gone.len() };
                let (height, width) = (board.rows - rows.len(), board.cols - cols.len());
                let smaller =
                    Board::new(board.problem, height, width, |row, col| board.at(old(row, rows), old(col, cols)));
                // An end on a line that goes moves to the next line.
                let new = |index: usize, gone: &Range<usize>, side: usize| {
                    Some((index - (index.clamp(gone.start, gone.end) - gone.start)).min(side.checked_sub(1)?))
                };
                let moved = |end: Cell| Some(Cell::new(new(end.row, rows, height)?, new(end.col, cols, width)?));
                let ends = [moved(board.ends[0])?, moved(board.ends[1])?];
                Board { ends, breaches: board.breaches - breaches, ..smaller }
            }
            Self::Lower { rows, cols, by, floor } => {
                let mut lower = board.clone();
                for row in rows.clone() {
                    for cell in &mut lower.cells[row * board.cols..][cols.clone()] {
                        *cell = cell.saturating_sub(*by).max(*floor).min(*cell);
                    }
                }
                lower
            }
        };
        Some(edited).filter(|edited| edited != board)?.legal()
    }
}

/// The lists of edits, in the order in which to try them. Each list has its boldest edits first.
pub(super) const PASSES: [fn(&Board) -> Vec<Edit>; 3] = [lines, cells, crosses];

/// Runs of rows or of columns, and breaches.
fn lines(board: &Board) -> Vec<Edit> {
    let mut edits = Vec::new();
    for length in halvings(board.rows.max(board.cols) / 2) {
        // Where walls alternate with lanes, only two lines at a time can go, and not at any place.
        let step = if length == 2 && board.cells.len() <= 16 * SMALL { 1 } else { length };
        let runs = |side: usize| (0..side).step_by(step).map(move |start| start..side.min(start + length));
        edits.extend(runs(board.rows).map(|rows| Edit::Remove { rows, cols: 0..0, breaches: 0 }));
        edits.extend(runs(board.cols).map(|cols| Edit::Remove { rows: 0..0, cols, breaches: 0 }));
    }
    edits.extend((1..board.breaches).rev().map(|breaches| Edit::Remove { rows: 0..0, cols: 0..0, breaches }));
    if board.breaches > 1 {
        edits.extend((0..board.rows).map(|row| Edit::Remove { rows: row..row + 1, cols: 0..0, breaches: 1 }));
        edits.extend((0..board.cols).map(|col| Edit::Remove { rows: 0..0, cols: col..col + 1, breaches: 1 }));
    }
    edits
}

/// Blocks of cells are cleared, down to single ones where there are not too many. Then heights are lowered.
fn cells(board: &Board) -> Vec<Edit> {
    let blocks = |side: usize, by: u8, floor: u8| {
        let runs = move |length: usize| (0..length).step_by(side).map(move |start| start..length.min(start + side));
        runs(board.rows)
            .flat_map(move |rows| runs(board.cols).map(move |cols| Edit::Lower { rows: rows.clone(), cols, by, floor }))
    };
    let whole = board.rows.max(board.cols);
    let sides = halvings(whole).filter(|side| board.cells.len() / (side * side) <= 16 * SMALL);
    let mut edits = Vec::from_iter(sides.flat_map(|side| blocks(side, u8::MAX, 0)));
    if board.problem == Problem::Iceberg {
        let sides = [whole, 1].into_iter().filter(|&side| side == whole || board.cells.len() <= 4 * SMALL);
        edits.extend(sides.flat_map(|side| [u8::MAX, 4, 2, 1].into_iter().flat_map(move |by| blocks(side, by, 1))));
    }
    edits
}

/// A row and a column at once, which keeps a diagonal in line. There are many, so they are a last resort.
fn crosses(board: &Board) -> Vec<Edit> {
    let cross = |place: usize| {
        let (row, col) = (place / board.cols, place % board.cols);
        Edit::Remove { rows: row..row + 1, cols: col..col + 1, breaches: 0 }
    };
    let is_worthwhile = (SMALL + 1..=8 * SMALL).contains(&board.cells.len());
    if is_worthwhile { (0..board.cells.len()).map(cross).collect() } else { Vec::new() }
}

/// The powers of two from about `most` down to 1.
fn halvings(most: usize) -> impl Iterator<Item = usize> {
    (0..=most.next_power_of_two().ilog2()).rev().map(|power| 1 << power)
}
