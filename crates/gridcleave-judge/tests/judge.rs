//! Each judge problem against a literal reading of its rules, on seeded inputs, clean and as people paste them.

use fastrand::Rng;
use gridcleave::Control;
use gridcleave_judge::{Problem, Puzzle};

const ROUNDS: usize = 3000;

#[derive(Clone, Copy)]
struct Shape {
    rows: usize,
    cols: usize,
}

impl Shape {
    fn cells(self) -> std::ops::Range<usize> {
        0..self.rows * self.cols
    }

    fn sides(self, cell: usize) -> impl Iterator<Item = usize> {
        let (row, col) = (cell / self.cols, cell % self.cols);
        let all = [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
        all.into_iter()
            .filter(move |&(row, col)| row < self.rows && col < self.cols)
            .map(move |(row, col)| row * self.cols + col)
    }

    /// The fewest steps to each cell, through open ones.
    fn steps(self, start: usize, is_open: impl Fn(usize) -> bool) -> Vec<Option<i64>> {
        let (mut steps, mut queue) = (vec![None; self.cells().len()], std::collections::VecDeque::from([start]));
        steps[start] = Some(0);
        while let Some(cell) = queue.pop_front() {
            for next in self.sides(cell) {
                if steps[next].is_none() && is_open(next) {
                    steps[next] = steps[cell].map(|steps| steps + 1);
                    queue.push_back(next);
                }
            }
        }
        steps
    }

    fn text(self, head: &str, cells: &[impl ToString], separator: &str) -> String {
        let line = |row: &[_]| Vec::from_iter(row.iter().map(ToString::to_string)).join(separator) + "\n";
        format!("{} {}\n{head}{}", self.rows, self.cols, String::from_iter(cells.chunks(self.cols).map(line)))
    }
}

fn check(problem: Problem, input: &str, expected: i64, rng: &mut Rng) {
    let puzzle = Puzzle::parse(problem, input.as_bytes()).unwrap();
    assert_eq!(puzzle.answer(&Control::default()).unwrap(), expected, "{input}");
    assert_eq!(puzzle.solve(rng.bool(), &Control::default()).unwrap().number(), expected, "{input}");
    let pasted = match rng.usize(..6) {
        0 => input.replace('\n', " \r\n"),
        1 => format!("\u{FEFF}{}", input.trim_end()),
        2 => input.replace(' ', "\u{A0}"),
        3 => input.replace('\n', "\n\n  ").replace(' ', "\t"),
        4 => input.replace('\n', " "),
        _ => input.replace('\n', "\r"),
    };
    assert_eq!(Puzzle::parse(problem, pasted.as_bytes()).unwrap(), puzzle, "{pasted:?}");
}

#[test]
fn a_maze_is_the_best_over_every_wall_removed() {
    let mut rng = Rng::with_seed(14923);
    for _ in 0..ROUNDS {
        let widest = if rng.u8(..) < 12 { 70 } else { 9 };
        let (shape, density) = (Shape { rows: rng.usize(1..8), cols: rng.usize(1..widest) }, rng.f64() * 0.7);
        let cells = Vec::from_iter(shape.cells().map(|_| u8::from(rng.f64() < density)));
        let (start, exit) = (rng.usize(shape.cells()), rng.usize(shape.cells()));
        let removals = shape.cells().filter(|&cell| cells[cell] == 1).chain([start]);
        let best = removals.filter_map(|gone| shape.steps(start, |cell| cells[cell] == 0 || cell == gone)[exit]).min();
        let head = String::from_iter(
            [start, exit].map(|cell| format!("{} {}\n", cell / shape.cols + 1, cell % shape.cols + 1)),
        );
        check(Problem::Maze, &shape.text(&head, &cells, " "), best.unwrap_or(-1), &mut rng);
    }
}

/// Whether blocking at most `budget` more cells, each from `first` on, keeps K from H.
fn can_part(shape: Shape, cells: &mut [char], first: usize, budget: usize) -> bool {
    let find = |symbol| cells.iter().position(|&cell| cell == symbol).unwrap();
    if budget == 0 {
        return shape.steps(find('K'), |cell| cells[cell] != '#')[find('H')].is_none();
    }
    (first..cells.len()).any(|cell| {
        cells[cell] == '.' && {
            cells[cell] = '#';
            let parted = can_part(shape, cells, cell + 1, budget - 1);
            cells[cell] = '.';
            parted
        }
    })
}

#[test]
fn a_school_is_the_smallest_set_that_parts() {
    let (mut rng, mut seen) = (Rng::with_seed(1420), std::collections::BTreeSet::new());
    for _ in 0..ROUNDS {
        let (shape, density) = (Shape { rows: rng.usize(1..6), cols: rng.usize(2..6) }, rng.f64() * 0.4);
        let mut cells = Vec::from_iter(shape.cells().map(|_| if rng.f64() < density { '#' } else { '.' }));
        cells[..2].copy_from_slice(&['K', 'H']);
        rng.shuffle(&mut cells);
        // No set parts two neighbours, and the four sides of K part any others.
        let touch = shape.cells().any(|cell| cells[cell] == 'K' && shape.sides(cell).any(|next| cells[next] == 'H'));
        let fewest =
            if touch { -1 } else { (0..=4).find(|&budget| can_part(shape, &mut cells, 0, budget)).unwrap() as i64 };
        seen.insert(fewest);
        check(Problem::School, &shape.text("", &cells, ""), fewest, &mut rng);
    }
    assert!(seen.into_iter().eq(-1..=4));
}

fn first_year_apart(shape: Shape, mut heights: Vec<usize>) -> i64 {
    for year in 0.. {
        let Some(first) = shape.cells().find(|&cell| heights[cell] > 0) else { break };
        let reached = shape.steps(first, |cell| heights[cell] > 0);
        if shape.cells().any(|cell| heights[cell] > 0 && reached[cell].is_none()) {
            return year;
        }
        let sunk =
            |cell: usize| heights[cell].saturating_sub(shape.sides(cell).filter(|&side| heights[side] == 0).count());
        let next = Vec::from_iter(shape.cells().map(sunk));
        if next == heights {
            break;
        }
        heights = next;
    }
    0
}

#[test]
fn an_iceberg_is_melted_year_by_year() {
    let (mut rng, mut splits) = (Rng::with_seed(2573), 0);
    for _ in 0..ROUNDS {
        let (shape, sea) = (Shape { rows: rng.usize(1..9), cols: rng.usize(1..22) }, rng.f64().powi(4));
        let (highest, rimmed) = ([3, 10, 10, 120][rng.usize(..4)], rng.bool());
        let is_sea = |cell: usize, rng: &mut Rng| rng.f64() < sea || (rimmed && shape.sides(cell).count() < 4);
        let heights =
            Vec::from_iter(shape.cells().map(|cell| if is_sea(cell, &mut rng) { 0 } else { rng.usize(1..=highest) }));
        let year = first_year_apart(shape, heights.clone());
        splits += usize::from(year > 0);
        check(Problem::Iceberg, &shape.text("", &heights, " "), year, &mut rng);
    }
    assert!(splits > ROUNDS / 5, "{splits}");
}

/// The fewest cells from corner to corner, over every way to remove at most `budget` walls from `first` on.
fn fewest_cells(shape: Shape, cells: &mut [u8], first: usize, budget: usize) -> Option<i64> {
    let mut best = shape.steps(0, |cell| cells[cell] == 0)[cells.len() - 1].map(|steps| steps + 1);
    for wall in first..cells.len() {
        if cells[wall] == 1 && budget > 0 {
            cells[wall] = 0;
            best = best.into_iter().chain(fewest_cells(shape, cells, wall + 1, budget - 1)).min();
            cells[wall] = 1;
        }
    }
    best
}

#[test]
fn a_corner_maze_is_the_best_over_every_set_of_walls_removed() {
    let mut rng = Rng::with_seed(2206);
    for _ in 0..ROUNDS / 3 {
        let (shape, density) = (Shape { rows: rng.usize(1..6), cols: rng.usize(1..6) }, rng.f64() * 0.8);
        let mut cells = Vec::from_iter(shape.cells().map(|_| u8::from(rng.f64() < density)));
        let (text, budget) = (shape.text("", &cells, ""), rng.usize(..=3));
        check(Problem::CornerMaze, &text, fewest_cells(shape, &mut cells, 1, 1).unwrap_or(-1), &mut rng);
        let text = text.replacen('\n', &format!(" {budget}\n"), 1);
        check(Problem::BudgetMaze, &text, fewest_cells(shape, &mut cells, 1, budget).unwrap_or(-1), &mut rng);
    }
}

fn examples() -> impl Iterator<Item = (Problem, String)> {
    let read = |name| std::fs::read_to_string(format!("{}/../../examples/{name}.txt", env!("CARGO_MANIFEST_DIR")));
    Problem::NAMES.iter().map(move |name| (name.parse().unwrap(), read(name).unwrap()))
}

#[test]
fn a_stray_letter_is_blamed_on_its_own_line() {
    for (problem, text) in examples() {
        for (place, _) in text.match_indices(|symbol: char| !symbol.is_whitespace()) {
            let line = format!("line {}:", 1 + text[..place].matches('\n').count());
            for rest in [place, place + 1] {
                let spoilt = format!("{}x{}", &text[..place], &text[rest..]);
                let error = Puzzle::parse(problem, spoilt.as_bytes()).unwrap_err().to_string();
                assert!(error.starts_with(&line), "{spoilt}{error}");
            }
        }
    }
}

#[test]
fn an_input_without_its_first_line_is_refused() {
    let whole = examples().map(|(problem, text)| (problem, text.split_once('\n').unwrap().1.to_owned()));
    // The first row of each of these could pass for a head.
    let sly = [
        (Problem::Iceberg, "4 1 5\n6\n7\n8\n"),
        (Problem::CornerMaze, "1\n1\n0\n"),
        (Problem::BudgetMaze, "1\n1\n1\n0\n"),
    ];
    for (problem, text) in whole.chain(sly.map(|(problem, text)| (problem, text.to_owned()))) {
        let error = Puzzle::parse(problem, text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains("N M"), "{text}{error}");
    }
}

#[test]
fn a_stream_of_any_length_is_read_as_its_bytes_are_parsed() {
    let text = format!("600 1000\n{}", format!("{}\n", "00010".repeat(200)).repeat(600));
    for (text, lengths) in [("1 3\n010\n", [9, 16_383, 16_384]), (&text, [(2 << 20) - 1, 2 << 20, (2 << 20) + 1])] {
        let puzzle = Puzzle::parse(Problem::CornerMaze, text.as_bytes()).unwrap();
        assert_eq!(puzzle.walls().unwrap().count(), text.split_once('\n').unwrap().1.matches('1').count());
        for length in lengths {
            // Blanks after the first line put the last digit at the very end.
            let padded = text.trim_end().replacen('\n', &(" ".repeat(length + 1 - text.len()) + "\n"), 1);
            let read = |control| Puzzle::read(Problem::CornerMaze, padded.as_bytes(), &control);
            assert_eq!(read(Control::default()).unwrap(), puzzle);
            assert!(read(Control::default().max_memory(length as u64 - 1)).is_err());
        }
    }
}
