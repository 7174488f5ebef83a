//! Inputs for 14923, 2206 and 14442.

use fastrand::Rng;
use gridcleave::Cell;

use super::Recipes;
use super::shapes::{any_cell, bred, enclose, labyrinth, nudge, scattered, serpentine, sprinkle};
use crate::Problem;
use crate::practice::board::{Board, MOST_BREACHES, OPEN, WALL};

const SIDE: usize = 1000;

pub(super) const ONE_BREACH: Recipes = Recipes {
    edge_cases: &[
        // The smallest, with no breach, one, or too many.
        ".",
        "..",
        ".#.",
        ".##.",
        ".#.#.",
        "../..",
        ".#/#.",
        ".#/..",
        "ST/..",
        "TS/##",
        "#T/S#",
        "T#/#S",
        ".##/##.",
        ".#./###/.#.",
        "S#T/...",
        "S##T/....",
        "S#.#T/.#.#.",
        // The last cell of a row does not touch the first of the next, nor of its own.
        "###S/T###",
        "S##T/####",
        // An early breach gets there first, but the breach is needed later.
        ".#.#./...##/####.",
        "S#.#T/...##",
        ".#..#./....#.",
        "..../###./..../.###/.###/...#/###.",
        // A breach that leads away from the exit.
        ".##.../.##.#./.##.##/..#.##/#####./######",
        "..#.../#.#.##/#.#.##/..#.##/.##.##/..#...",
    ],
    any_size,
    middling_side: 280,
    greatest: &[along_the_edges, crowded, open_from_the_middle, winding, longest, sealed_labyrinth],
};

/// A search has a state for each cell and number of breaches. The greatest inputs keep to about two million of them,
/// as the other mazes have, so that a right program in a slow language passes.
pub(super) const MANY_BREACHES: Recipes = Recipes {
    edge_cases: &[
        ". 1",
        ". 10",
        ".. 1",
        ".#. 1",
        ".##. 1",
        ".##. 2",
        ".#. 10",
        ".#.#. 2",
        ".#.#.#. 2",
        ".#/#. 1",
        "../.. 10",
        ".##/###/##. 2",
        ".##/###/##. 3",
        ".#.#./...## 1",
        ".#.##./...### 2",
        ".#.#.#./...#.## 2",
        ".#########. 9",
        ".##########. 9",
        ".##########. 10",
        ".###########. 10",
        ".#.##########./...########### 10",
    ],
    any_size,
    middling_side: 280,
    greatest: &[along_the_edges, every_breach, crowded, open_from_the_middle, longest, sealed_labyrinth],
};

fn any_size(problem: Problem, rows: usize, cols: usize, rng: &mut Rng) -> Board {
    let family = rng.u8(..10);
    let mut board = match family {
        0 | 1 => scattered(problem, rows, cols, rng.f64(), rng),
        2 | 3 => labyrinth(problem, rows, cols, rng),
        4 => serpentine(problem, rows, cols, rng.usize(1..=2), rng.usize(1..=2)),
        // A narrow map is soon blocked.
        _ => scattered(problem, rows, cols, (0.25 + 0.3 * rng.f64()) * (rows.min(cols) as f64 / 5.0).min(1.0), rng),
    };
    if matches!(family, 2..=4) {
        let noise = 1 + rows * cols / 30;
        sprinkle(&mut board, OPEN, rng.usize(..=noise), rng);
        sprinkle(&mut board, WALL, rng.usize(..=2), rng);
    }
    if problem == Problem::Maze && (family < 2 || rng.bool()) {
        board.ends = [any_cell(&board, rng), any_cell(&board, rng)];
    }
    // A wall round the exit needs the breach that a short cut would have spent.
    if family >= 2 && rng.bool() {
        let (end, rings) = (board.ends[usize::from(rng.u8(..5) > 0)], rng.usize(1..=3));
        enclose(&mut board, end, if problem == Problem::BudgetMaze { rings } else { 1 });
    }
    if problem == Problem::BudgetMaze {
        board.breaches = budget(&board, rng);
    }
    if family < 6 {
        return board;
    }
    // A long route must turn back, which takes walls that a large budget would go straight through.
    board.breaches = board.breaches.min(rng.usize(1..=4));
    let score = |board: &Board| match board.answer().ok()? {
        -1 => Some(-board.cells.iter().map(|&wall| i64::from(wall)).sum::<i64>()),
        length => Some(length),
    };
    bred(board, nudge, score, rng)
}

/// Most often just enough, or one more or less.
fn budget(board: &Board, rng: &mut Rng) -> usize {
    let is_enough = |&breaches: &usize| {
        Board { breaches, ..board.clone() }.legal().is_some_and(|board| board.answer().is_ok_and(|answer| answer > 0))
    };
    let needed = (1..=MOST_BREACHES).find(is_enough).unwrap_or(MOST_BREACHES);
    let chosen = [needed - 1, needed, needed, needed, needed, needed + 1, rng.usize(1..=MOST_BREACHES)];
    chosen[rng.usize(..chosen.len())].clamp(1, MOST_BREACHES)
}

/// All wall but the rim. The route takes the last row or column, and every breach that it has.
fn along_the_edges(problem: Problem, rng: &mut Rng) -> Board {
    let is_rim = |index| index == 0 || index == SIDE - 1;
    let mut board = Board::new(problem, SIDE, SIDE, |row, col| u8::from(!is_rim(row) && !is_rim(col)));
    board.breaches = if problem == Problem::BudgetMaze { MOST_BREACHES } else { 1 };
    let (first, is_last_row) = (rng.usize(SIDE - 50..SIDE - 20), rng.bool());
    for along in first..first + board.breaches + 1 {
        board.set(SIDE - 1, along, u8::from(along > first || !is_last_row));
        board.set(along, SIDE - 1, u8::from(along > first || is_last_row));
    }
    board
}

/// Open ground in a corner, reached with every number of breaches, and a road from there to the exit.
fn every_breach(problem: Problem, rng: &mut Rng) -> Board {
    const FIELD: usize = 380;
    let mut board = Board::new(problem, SIDE, SIDE, |row, col| match row.max(col) {
        0..FIELD => u8::from(rng.f64() < 0.15),
        _ => u8::from(row != FIELD / 2 && col != SIDE - 1),
    });
    enclose(&mut board, Cell::new(SIDE - 1, SIDE - 1), MOST_BREACHES - 1);
    Board { breaches: MOST_BREACHES, ..board }
}

/// So many walls that a route only just gets through, and that trying each in turn takes too long.
fn crowded(problem: Problem, rng: &mut Rng) -> Board {
    let mut board = scattered(problem, SIDE, SIDE, 0.36, rng);
    for step in 0..30 {
        board.set(0, step, OPEN);
        board.set(SIDE - 1, SIDE - 1 - step, OPEN);
    }
    if problem == Problem::Maze {
        board.ends.reverse();
    }
    board
}

/// No route, so that a search visits every state, with the widest front.
fn open_from_the_middle(problem: Problem, rng: &mut Rng) -> Board {
    let mut board = scattered(problem, SIDE, SIDE, 0.001, rng);
    board.ends[0] = Cell::new(SIDE / 2, SIDE / 2);
    board.set(0, 1, WALL);
    enclose(&mut board, Cell::new(SIDE - 1, SIDE - 1), 2);
    board
}

/// Thin walls tempt a search to spend the breach that the exit needs.
fn winding(problem: Problem, rng: &mut Rng) -> Board {
    let mut board = serpentine(problem, SIDE, SIDE, rng.usize(1..=2), 1);
    board.set(SIDE - 3, SIDE - 1, OPEN);
    enclose(&mut board, Cell::new(SIDE - 1, SIDE - 1), 1);
    board
}

/// Staircases between diagonal walls take in two cells of three. The answer is above 600,000.
fn longest(problem: Problem, _: &mut Rng) -> Board {
    Board::new(problem, SIDE, SIDE, |row, col| {
        let (diagonal, last) = (row + col, SIDE - 1);
        let is_gap = if (diagonal / 3).is_multiple_of(2) { row == 0 || col == last } else { col == 0 || row == last };
        u8::from(diagonal % 3 == 2 && !is_gap)
    })
}

fn sealed_labyrinth(problem: Problem, rng: &mut Rng) -> Board {
    // The last row and column are wall, and the exit lies one breach away from the last corridor.
    let mut board = labyrinth(problem, SIDE, SIDE, rng);
    sprinkle(&mut board, OPEN, 200, rng);
    board
}
