//! Patterns of walls, and ways to vary a board, which the problems share.

use fastrand::Rng;
use gridcleave::Cell;

use crate::Problem;
use crate::practice::board::{Board, HIGHEST, OPEN, SEA, SMALL, WALL};

/// Reads rows parted by `/`, and after a blank any budget of breaches. `S` and `T` are the ends, by default the
/// corners. A height is a digit, or `X` for the highest; an iceberg is given its border.
pub(super) fn drawn(problem: Problem, drawing: &str) -> Board {
    let (drawing, breaches) = drawing.split_once(' ').unwrap_or((drawing, ""));
    let lines = Vec::from_iter(drawing.split('/').map(str::as_bytes));
    let mut board = Board::new(problem, lines.len(), lines[0].len(), |row, col| match lines[row][col] {
        b'#' => WALL,
        b'X' => HIGHEST,
        digit @ b'0'..=b'9' => digit - b'0',
        _ => OPEN,
    });
    for (end, letter) in board.ends.iter_mut().zip(b"ST") {
        if let Some(place) = lines.concat().iter().position(|symbol| symbol == letter) {
            *end = Cell::new(place / lines[0].len(), place % lines[0].len());
        }
    }
    board.breaches = breaches.parse().unwrap_or(1);
    if problem == Problem::Iceberg {
        framed(&board, board.rows + 2, board.cols + 2, Cell::new(1, 1), SEA)
    } else {
        board
    }
}

/// The board within a larger one, with its top left cell at `corner`.
pub(super) fn framed(board: &Board, rows: usize, cols: usize, corner: Cell, filling: u8) -> Board {
    let frame = Board::new(board.problem, rows, cols, |row, col| {
        let (row, col) = (row.wrapping_sub(corner.row), col.wrapping_sub(corner.col));
        if row < board.rows && col < board.cols { board.at(row, col) } else { filling }
    });
    let ends = board.ends.map(|end| Cell::new(corner.row + end.row, corner.col + end.col));
    Board { ends, breaches: board.breaches, ..frame }
}

/// The board in the bottom right corner of a square one, where arrays that are too small end.
pub(super) fn in_far_corner(board: &Board, side: usize, filling: u8) -> Board {
    framed(board, side, side, Cell::new(side - board.rows, side - board.cols), filling)
}

pub(super) fn transposed(board: &Board) -> Board {
    let ends = board.ends.map(|end| Cell::new(end.col, end.row));
    let turned = Board::new(board.problem, board.cols, board.rows, |row, col| board.at(col, row));
    Board { ends, breaches: board.breaches, ..turned }
}

/// The same puzzle in another of its symmetries, so that no order of trying neighbours is lucky.
pub(super) fn turned(mut board: Board, rng: &mut Rng) -> Board {
    let (rows, cols) = (board.rows, board.cols);
    let keeps_corners = matches!(board.problem, Problem::CornerMaze | Problem::BudgetMaze);
    if !keeps_corners && rng.bool() {
        board.cells.chunks_mut(cols).for_each(<[u8]>::reverse);
        board.ends = board.ends.map(|end| Cell::new(end.row, cols - 1 - end.col));
    }
    // From corner to corner this swaps the start and the exit, which would spoil a trap that is set one way.
    if !keeps_corners && rng.bool() {
        board.cells.reverse();
        board.ends = board.ends.map(|end| Cell::new(rows - 1 - end.row, cols - 1 - end.col));
    }
    if rng.bool() { transposed(&board) } else { board }
}

pub(super) fn any_cell(board: &Board, rng: &mut Rng) -> Cell {
    Cell::new(rng.usize(..board.rows), rng.usize(..board.cols))
}

/// Each cell is a wall with this chance.
pub(super) fn scattered(problem: Problem, rows: usize, cols: usize, density: f64, rng: &mut Rng) -> Board {
    Board::new(problem, rows, cols, |_, _| u8::from(rng.f64() < density))
}

/// Lanes that wind from the top to the bottom, between walls of this thickness.
pub(super) fn serpentine(problem: Problem, rows: usize, cols: usize, lane: usize, wall: usize) -> Board {
    Board::new(problem, rows, cols, |row, col| {
        let is_gap = if (row / (lane + wall)).is_multiple_of(2) { col + lane >= cols } else { col < lane };
        u8::from(row % (lane + wall) >= lane && !is_gap)
    })
}

/// Long corridors with one way between any two cells, carved by a depth-first walk.
pub(super) fn labyrinth(problem: Problem, rows: usize, cols: usize, rng: &mut Rng) -> Board {
    let mut board = Board::new(problem, rows, cols, |_, _| WALL);
    let mut trail = vec![(0usize, 0usize)];
    board.set(0, 0, OPEN);
    while let Some(&(row, col)) = trail.last() {
        let mut rooms = [(row.wrapping_sub(2), col), (row + 2, col), (row, col.wrapping_sub(2)), (row, col + 2)];
        rng.shuffle(&mut rooms);
        let Some(next) = rooms.into_iter().find(|&(row, col)| row < rows && col < cols && board.at(row, col) == WALL)
        else {
            trail.pop();
            continue;
        };
        board.set(next.0, next.1, OPEN);
        board.set(row.midpoint(next.0), col.midpoint(next.1), OPEN);
        trail.push(next);
    }
    board
}

/// Gives this value to so many cells, picked at random.
pub(super) fn sprinkle(board: &mut Board, value: u8, count: usize, rng: &mut Rng) {
    for _ in 0..count {
        let cell = any_cell(board, rng);
        board.set(cell.row, cell.col, value);
    }
}

/// Walls in the cell with rings that take so many breaches to cross.
pub(super) fn enclose(board: &mut Board, centre: Cell, rings: usize) {
    for row in centre.row.saturating_sub(rings)..board.rows.min(centre.row + rings + 1) {
        for col in centre.col.saturating_sub(rings)..board.cols.min(centre.col + rings + 1) {
            if (1..=rings).contains(&(row.abs_diff(centre.row) + col.abs_diff(centre.col))) {
                board.set(row, col, WALL);
            }
        }
    }
}

/// Flips a cell, or now and then moves an end.
pub(super) fn nudge(board: &mut Board, rng: &mut Rng) {
    let cell = any_cell(board, rng);
    if board.has_free_ends() && rng.u8(..8) == 0 {
        board.ends[rng.usize(..2)] = cell;
    } else {
        board.set(cell.row, cell.col, board.at(cell.row, cell.col) ^ WALL);
    }
}

/// Hill climbing: keeps each random change that leaves the board legal and its score no lower. A large board is left
/// as it is, since a few changes would do nothing for it.
pub(super) fn bred(
    board: Board,
    change: impl Fn(&mut Board, &mut Rng),
    score: impl Fn(&Board) -> Option<i64>,
    rng: &mut Rng,
) -> Board {
    let Some(mut best) = board.clone().legal().filter(|board| board.cells.len() <= 4 * SMALL) else { return board };
    let mut highest = score(&best);
    for _ in 0..3 * best.cells.len() {
        let mut next = best.clone();
        change(&mut next, rng);
        let Some(next) = next.legal().filter(|next| *next != best) else { continue };
        let scored = score(&next);
        if scored >= highest {
            (best, highest) = (next, scored);
        }
    }
    best
}
