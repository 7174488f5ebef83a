//! Races each judge problem, from the input's bytes to the answer, against a textbook solution.
//!
//! Run it with `cargo bench -p gridcleave-judge --bench judge`; a problem's number after `--` picks that one.

mod dinic;
mod textbook;

use std::hint::black_box;
use std::time::{Duration, Instant};

use gridcleave::Control;
use gridcleave_judge::{Problem, Puzzle};

struct Race {
    problem: Problem,
    workload: String,
    input: String,
    textbook: fn(&[u8]) -> i64,
    /// The ratio that the project aims for.
    target: f64,
}

fn rows(size: usize, separator: &str, mut cell: impl FnMut(usize, usize) -> &'static str) -> String {
    (0..size).map(|row| Vec::from_iter((0..size).map(|col| cell(row, col))).join(separator) + "\n").collect()
}

/// The first mazes that have a route. In the others a corner is walled in, and a search ends at once.
fn mazes() -> impl Iterator<Item = Race> {
    let maze = |seed: u64| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let cells = rows(1000, " ", |_, _| if rng.f64() < 0.35 { "1" } else { "0" });
        Race {
            problem: Problem::Maze,
            workload: format!("1000×1000, 35% walls, seed {seed}"),
            input: format!("1000 1000\n1 1\n1000 1000\n{cells}"),
            textbook: textbook::maze,
            target: 6.0,
        }
    };
    (1..).map(maze).filter(|race| textbook::maze(race.input.as_bytes()) >= 0).take(3)
}

fn school() -> Race {
    let cells = rows(100, "", |row, col| match (row, col) {
        (0, 0) => "K",
        (99, 99) => "H",
        _ => ".",
    });
    let workload = "100×100, open, far corners".to_owned();
    Race {
        problem: Problem::School,
        workload,
        input: format!("100 100\n{cells}"),
        textbook: textbook::school,
        target: 10.0,
    }
}

fn iceberg() -> Race {
    let cells =
        rows(300, " ", |row, col| if (100..200).contains(&row) && (100..200).contains(&col) { "10" } else { "0" });
    let workload = "300×300, a 100×100 block of 10s".to_owned();
    Race {
        problem: Problem::Iceberg,
        workload,
        input: format!("300 300\n{cells}"),
        textbook: textbook::iceberg,
        target: 30.0,
    }
}

/// The median time in milliseconds, over half a second of runs.
fn median<T>(mut work: impl FnMut() -> T) -> f64 {
    let (mut times, started) = (Vec::new(), Instant::now());
    while times.len() < 7 || started.elapsed() < Duration::from_millis(500) {
        let before = Instant::now();
        black_box(work());
        times.push(before.elapsed());
    }
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn main() {
    let picked = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    println!("| Problem | Input | Answer | Textbook, ms | gridcleave, ms | of which parsing | Ratio | Target |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for race in mazes().chain([school(), iceberg()]) {
        if picked.as_ref().is_some_and(|picked| *picked != race.problem.to_string()) {
            continue;
        }
        let bytes = race.input.as_bytes();
        let parse = || Puzzle::parse(race.problem, black_box(bytes)).expect("the input is sound");
        let solve = || parse().answer(&Control::default()).expect("there is no limit to pass");
        let answer = (race.textbook)(bytes);
        assert_eq!(solve(), answer, "the answers differ on {}", race.workload);
        let (theirs, ours, parsing) = (median(|| (race.textbook)(black_box(bytes))), median(solve), median(parse));
        let Race { problem, workload, target, .. } = &race;
        let ratio = theirs / ours;
        println!(
            "| {problem} | {workload} | {answer} | {theirs:.3} | {ours:.3} | {parsing:.3} | {ratio:.1}× | {target}× |"
        );
    }
}
