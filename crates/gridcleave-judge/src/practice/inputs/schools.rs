//! Inputs for 1420.

use fastrand::Rng;
use gridcleave::Cell;

use super::Recipes;
use super::shapes::{any_cell, bred, in_far_corner, labyrinth, nudge, scattered, serpentine, sprinkle, turned};
use crate::Problem;
use crate::practice::board::{Board, OPEN, WALL};

const SIDE: usize = 100;

pub(super) const RECIPES: Recipes = Recipes {
    edge_cases: &[
        // Neighbours, and ends that only seem to be.
        "ST",
        "TS",
        "S./.T",
        ".T/S.",
        "S#/#T",
        "..S/T..",
        "..T/S..",
        "..../.ST./....",
        "#../.ST",
        "S.T",
        "S#T",
        "T..S",
        // Each answer up to 4.
        "S#./##./..T",
        "S../.../..T",
        ".../S.T/...",
        "...../.S.T./.....",
        "...../...../.S.T./...../.....",
        "....../....../..S.../...T../....../......",
        // Two paths that share a cell, but no step.
        "S.#/.../#.T",
        "...##/.S.##/...../##.T./##...",
        // The shortest path blocks two others.
        ".S.../.#.#./...T.",
        "...S./.#.#./.T...",
    ],
    any_size,
    middling_side: SIDE,
    greatest: &[
        |problem, _| open(problem, [Cell::new(0, 0), Cell::new(SIDE - 1, SIDE - 1)]),
        |problem, rng| open(problem, [Cell::new(SIDE - 2, SIDE - 2), Cell::new(1, rng.usize(1..SIDE - 1))]),
        |problem, _| open(problem, [Cell::new(SIDE - 1, SIDE - 1), Cell::new(SIDE - 1, SIDE - 2)]),
        |problem, _| open(problem, [Cell::new(SIDE - 2, SIDE - 1), Cell::new(SIDE - 1, 0)]),
        |problem, _| serpentine(problem, SIDE, SIDE, 1, 1),
        |problem, _| winding(problem, 2),
        |problem, _| winding(problem, 3),
        |problem, _| winding(problem, 4),
        |problem, rng| in_far_corner(&ring_with_chord(problem, 6, 9, rng), SIDE, WALL),
        |problem, rng| turned(ring_with_chord(problem, SIDE, SIDE, rng), rng),
        |problem, rng| turned(neck(problem, SIDE, SIDE, rng), rng),
        |problem, rng| turned(neck(problem, SIDE, SIDE, rng), rng),
        |problem, rng| with_room(scattered(problem, SIDE, SIDE, 0.2, rng), rng),
        |problem, rng| with_room(scattered(problem, SIDE, SIDE, 0.33, rng), rng),
    ],
};

fn any_size(problem: Problem, rows: usize, cols: usize, rng: &mut Rng) -> Board {
    let thin = scattered(problem, rows, cols, 0.3 * rng.f64(), rng);
    match rng.u8(..12) {
        0 | 1 => {
            let board = scattered(problem, rows, cols, rng.f64().powi(2), rng);
            Board { ends: [any_cell(&board, rng), any_cell(&board, rng)], ..board }
        }
        2 | 3 => with_room(thin, rng),
        4 | 5 => neck(problem, rows, cols, rng),
        6 if rows >= 3 && cols >= 5 => ring_with_chord(problem, rows, cols, rng),
        6 | 7 => with_room(corridors(problem, rows, cols, rng), rng),
        8 => {
            let wanted = rng.i64(1..=3);
            bred(
                with_room(thin, rng),
                nudge,
                |board| Some(fewest_sides(board) - 2 * (board.answer().ok()? - wanted).abs()),
                rng,
            )
        }
        _ => {
            let score = |board: &Board| {
                let answer = board.answer().ok().filter(|&answer| answer >= 0)?;
                Some(4 * (answer - greedy_paths(board)) + answer.min(3))
            };
            let start = if rng.bool() { thin } else { corridors(problem, rows, cols, rng) };
            bred(with_room(start, rng), nudge, score, rng)
        }
    }
}

/// A labyrinth with loops. A path that has to move must leave a whole corridor.
fn corridors(problem: Problem, rows: usize, cols: usize, rng: &mut Rng) -> Board {
    let mut board = labyrinth(problem, rows, cols, rng);
    sprinkle(&mut board, OPEN, rng.usize(..=rows * cols / 2), rng);
    board
}

fn open(problem: Problem, ends: [Cell; 2]) -> Board {
    Board { ends, ..Board::new(problem, SIDE, SIDE, |_, _| OPEN) }
}

/// Paths side by side, each thousands of cells long.
fn winding(problem: Problem, lane: usize) -> Board {
    let last_lane = (SIDE - lane) / (lane + 1) * (lane + 1);
    let ends = [Cell::new(1, 1), Cell::new(last_lane + 1, SIDE / 2)];
    Board { ends, ..serpentine(problem, SIDE, SIDE, lane, 1) }
}

/// Puts the ends apart and off the rim, and clears their sides, so that the cheapest cut may lie elsewhere.
fn with_room(mut board: Board, rng: &mut Rng) -> Board {
    let mut inner = |side: usize| if side > 2 { rng.usize(1..side - 1) } else { rng.usize(..side) };
    let pairs = [(); 3].map(|()| [(); 2].map(|()| Cell::new(inner(board.rows), inner(board.cols))));
    let distance = |[one, other]: &[Cell; 2]| one.row.abs_diff(other.row) + one.col.abs_diff(other.col);
    board.ends = pairs.into_iter().max_by_key(distance).unwrap_or(board.ends);
    for end in board.ends {
        board.neighbours(board.place(end)).for_each(|side| board.cells[side] = OPEN);
    }
    board
}

/// A straight or slanting wall between the ends, with a few gaps. A gap in a slanting wall has four open sides.
fn neck(problem: Problem, rows: usize, cols: usize, rng: &mut Rng) -> Board {
    let slant = rng.usize(..=1);
    let middle = (rows - 1 + slant * (cols - 1) + rng.usize(..=1)) / 2;
    let mut board = Board::new(problem, rows, cols, |row, col| u8::from(row + slant * col == middle));
    let mut walls = Vec::from_iter((0..rows * cols).filter(|&place| board.cells[place] == WALL));
    rng.shuffle(&mut walls);
    walls.iter().take(rng.usize(..=4).max(rng.usize(..=2))).for_each(|&gap| board.cells[gap] = OPEN);
    sprinkle(&mut board, WALL, rng.usize(..=rows * cols / 25), rng);
    let (down, across) = (usize::from(rows > 4), usize::from(cols > 4));
    board.ends = [Cell::new(down, across), Cell::new(rows - 1 - down, cols - 1 - across)];
    board
}

/// The ends lie on a ring, and the shortest path takes a chord that blocks both ways round. A flow must send the
/// second path back along the chord, through its cells as well as its steps.
fn ring_with_chord(problem: Problem, rows: usize, cols: usize, rng: &mut Rng) -> Board {
    let chord = rng.usize(2..cols - 2);
    let mut board = Board::new(problem, rows, cols, |row, col| {
        u8::from(row != 0 && row != rows - 1 && ![0, chord, cols - 1].contains(&col))
    });
    board.ends = [Cell::new(0, rng.usize(1..chord)), Cell::new(rows - 1, rng.usize(chord + 1..cols - 1))];
    sprinkle(&mut board, OPEN, rng.usize(..=3), rng);
    board
}

/// The open sides of the end that has fewer.
fn fewest_sides(board: &Board) -> i64 {
    let [one, other] =
        board.ends.map(|end| board.neighbours(board.place(end)).filter(|&side| board.cells[side] == OPEN).count());
    one.min(other) as i64
}

/// How many paths there are if each is a shortest one, and none is ever moved. The ends must not touch.
fn greedy_paths(board: &Board) -> i64 {
    let ([source, target], mut cells) = (board.ends.map(|end| board.place(end)), board.cells.clone());
    cells[source] = WALL;
    let mut paths = 0;
    loop {
        let mut before = vec![None; cells.len()];
        board.flood(source, |next, place| {
            let is_new = cells[next] == OPEN && before[next].is_none();
            if is_new {
                before[next] = Some(place);
            }
            is_new
        });
        if before[target].is_none() {
            return paths;
        }
        std::iter::successors(before[target], |&place| before[place]).for_each(|place| cells[place] = WALL);
        paths += 1;
    }
}
