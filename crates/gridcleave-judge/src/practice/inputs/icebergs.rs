//! Inputs for 2573.

use fastrand::Rng;
use gridcleave::{Cell, Control, MeltOptions};

use super::Recipes;
use super::shapes::{bred, framed, in_far_corner, serpentine, turned};
use crate::Problem;
use crate::practice::board::{Board, HIGHEST, OPEN, SEA};

const SIDE: usize = 300;

pub(super) const RECIPES: Recipes = Recipes {
    edge_cases: &[
        // Ice that never splits, since it vanishes at once or from one end.
        "1",
        "X",
        "11",
        "X1",
        "XX/XX",
        "323",
        "159",
        // The first year, and later ones; a piece of one cell, which lasts one year.
        "424",
        "X1X",
        "X3X",
        "X6X",
        "41X",
        "X1X/X.X",
        ".1.1./11111/.1.1.",
        // Three pieces or four, and never two.
        "X1X1X",
        "X1X/.X.",
        ".X./X1X/.X.",
        "X1X1X1X",
        // Pieces that touch at a corner.
        "X1/.X",
        "X1/1X",
        // A lake melts the ice around it too, and a ring has to break twice.
        "X2X/X.X/X2X",
        "X2X/X.X/XXX",
        "XXX/X1X/XXX",
        // A cell that melts this year is not sea until the next.
        "13XX",
        "X1X3X/X.X.X",
        "XX31",
    ],
    any_size,
    middling_side: 64,
    greatest: &[
        |_, rng| in_far_corner(&late_split(7, 9, rng), SIDE, SEA),
        |_, rng| framed(&late_split(9, 7, rng), SIDE, SIDE, Cell::new(0, 0), SEA),
        snake,
        comb,
        rim,
        |_, rng| anywhere(&ice(102, 102, || rng.u8(1..=HIGHEST)), rng),
        |_, rng| anywhere(&latest_split(rng), rng),
        // Nothing lasts longer than the largest square.
        |_, rng| anywhere(&ice(102, 102, || HIGHEST), rng),
    ],
};

fn any_size(_: Problem, rows: usize, cols: usize, rng: &mut Rng) -> Board {
    let is_small = rows * cols <= 256;
    match rng.u8(..10) {
        0 | 1 if is_small => late_split(rows, cols, rng),
        2 if is_small => bred(rough(rows, cols, rng), change_height, |board| Some(fate(board)?.1), rng),
        3 if is_small => {
            let long_life = |board: &Board| fate(board).map(|(year, pieces)| if pieces == 0 { year } else { 0 });
            bred(rough(rows, cols, rng), change_height, long_life, rng)
        }
        0..=4 => waisted(rows, cols, rng),
        _ => rough(rows, cols, rng),
    }
}

/// Ice all over, but for the border.
fn ice(rows: usize, cols: usize, mut height: impl FnMut() -> u8) -> Board {
    let is_inner = |index: usize, side: usize| (1..side - 1).contains(&index);
    Board::new(
        Problem::Iceberg,
        rows,
        cols,
        |row, col| if is_inner(row, rows) && is_inner(col, cols) { height() } else { SEA },
    )
}

/// Random heights of one of several kinds, with bays and lakes.
fn rough(rows: usize, cols: usize, rng: &mut Rng) -> Board {
    const KINDS: [&[u8]; 8] = [
        &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
        &[1, 2, 3],
        &[1, 2, 3, 4, 5],
        &[1, 10],
        &[1, 2, 9, 10, 10],
        &[6, 7, 8, 9, 10],
        &[10],
        &[1],
    ];
    let heights = KINDS[rng.usize(..KINDS.len() + 2).saturating_sub(2)];
    // Any sea would cut a narrow map short.
    let sea = if rows.min(cols) < 5 { 0.0 } else { 0.4 * rng.f64().powi(2) };
    ice(rows, cols, || if rng.f64() < sea { SEA } else { heights[rng.usize(..heights.len())] })
}

/// High ice with a lower line across it, which parts late or only just fails to.
fn waisted(rows: usize, cols: usize, rng: &mut Rng) -> Board {
    let mut board = ice(rows, cols, || HIGHEST);
    let (col, lowest) = (cols / 2 + rng.usize(..=cols / 20), rng.u8(1..HIGHEST - 1));
    (1..rows - 1).for_each(|row| board.set(row, col, rng.u8(lowest..HIGHEST)));
    board
}

/// Nearly the largest block, with a line just low enough to part it after some 400 years.
fn latest_split(rng: &mut Rng) -> Board {
    let (mut board, height) = (ice(92, 113, || HIGHEST), rng.u8(8..HIGHEST));
    (1..board.rows - 1).for_each(|row| board.set(row, board.cols / 2, height));
    board
}

fn late_split(rows: usize, cols: usize, rng: &mut Rng) -> Board {
    bred(rough(rows, cols, rng), change_height, |board| board.answer().ok(), rng)
}

fn change_height(board: &mut Board, rng: &mut Rng) {
    let height = [rng.u8(SEA..=HIGHEST), rng.u8(SEA..=3), HIGHEST][rng.usize(..3)];
    board.set(rng.usize(1..board.rows - 1), rng.usize(1..board.cols - 1), height);
}

/// The first year in which the ice is not one piece, and how many it is then.
fn fate(board: &Board) -> Option<(i64, i64)> {
    let options = MeltOptions::default().control(Control::default().threads(1));
    let melt = gridcleave::melt(&board.heights().ok()?, &options).ok()?;
    melt.timeline().find(|moment| moment.pieces != 1).map(|moment| (moment.time as i64, moment.pieces as i64))
}

fn anywhere(board: &Board, rng: &mut Rng) -> Board {
    let corner = Cell::new(rng.usize(..=SIDE - board.rows), rng.usize(..=SIDE - board.cols));
    turned(framed(board, SIDE, SIDE, corner, SEA), rng)
}

/// One line of nearly all the cells allowed, for the deepest recursion. It breaks near its far end.
fn snake(problem: Problem, rng: &mut Rng) -> Board {
    let (rows, cols) = (145, 136);
    let lanes = serpentine(problem, rows, cols, 1, 1);
    let mut board = Board::new(problem, rows, cols, |row, col| if lanes.at(row, col) == OPEN { HIGHEST } else { SEA });
    board.set(rows - 1, rng.usize(cols - 30..cols - 10), rng.u8(3..=6));
    framed(&board, SIDE, SIDE, Cell::new(SIDE - 1 - rows, SIDE - 1 - cols), SEA)
}

/// Thousands of pieces in one year.
fn comb(problem: Problem, rng: &mut Rng) -> Board {
    let low = rng.u8(1..=2);
    let board = Board::new(problem, 65, SIDE - 2, |row, col| match (row % 2, col % 2) {
        (0, 0) => HIGHEST,
        _ if row % 2 == 0 || col == 0 => low,
        _ => SEA,
    });
    turned(framed(&board, SIDE, SIDE, Cell::new(rng.usize(1..SIDE - 65), 1), SEA), rng)
}

/// A ring along the border, round the greatest lake. It breaks in its last row, and later in its last column.
fn rim(problem: Problem, rng: &mut Rng) -> Board {
    const THICKNESS: usize = 8;
    let depth = |index: usize| index.min(SIDE - 1 - index);
    let is_ice = |row, col| (1..=THICKNESS).contains(&depth(row).min(depth(col)));
    let mut board = Board::new(problem, SIDE, SIDE, |row, col| if is_ice(row, col) { HIGHEST } else { SEA });
    let (first, second) = (rng.usize(260..280), rng.usize(260..280));
    for across in SIDE - 1 - THICKNESS..SIDE - 1 {
        board.set(across, first, rng.u8(1..=3));
        board.set(second, across, rng.u8(4..=7));
    }
    board
}
