//! The judge against solutions with known slips. They run in this process, so that thousands of runs take seconds, and
//! each checks that its input is legal.

mod solutions;

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use gridcleave::Control;
use solutions::Slip::{self, *};
use solutions::{Input, solve};

use super::board::SMALL;
use super::inputs::Inputs;
use super::run::{Ending, Program, Run};
use super::{Status, Trial, Verdict};
use crate::Problem;
use gridcleave_io::Result;

const SEEDS: std::ops::Range<u64> = 0..10;

fn read(problem: Problem, text: &str) -> Input {
    Input::read(problem.to_string().parse().unwrap(), text)
}

/// A function that answers or, with `None`, crashes.
struct Solver<F>(Problem, F);

impl<F: Fn(&Input) -> Option<i64> + Sync> Program for Solver<F> {
    fn run(&self, input: &str, _: Duration, _: &dyn Fn() -> bool) -> Result<Run> {
        let answer = self.1(&read(self.0, input));
        let ending = if answer.is_some() { Ending::Finished } else { Ending::Crashed("crashed".into()) };
        let output = answer.map(|answer| format!("{answer} \r\n")).unwrap_or_default();
        Ok(Run { ending, output, errors: String::new(), time: Duration::ZERO })
    }
}

fn judge(problem: Problem, seed: u64, solver: impl Fn(&Input) -> Option<i64> + Sync) -> Verdict {
    Trial::new(problem).seed(seed).judge(&Solver(problem, solver)).unwrap()
}

fn assert_caught_and_shrunk(problem: Problem, slips: &[Slip]) {
    for (&slip, seed) in slips.iter().flat_map(|slip| SEEDS.map(move |seed| (slip, seed))) {
        let verdict = judge(problem, seed, |input| solve(input, slip));
        let found = verdict.counterexample.unwrap_or_else(|| panic!("{slip:?} passes seed {seed}"));
        let input = read(problem, &found.input);
        assert!(input.cells.len() <= SMALL, "{slip:?}, seed {seed}:\n{}", found.input);
        assert_eq!(solve(&input, Slip::Nothing), Some(found.expected));
        assert_ne!(solve(&input, slip), Some(found.expected));
        assert_eq!(found.got.parse().ok(), solve(&input, slip));
    }
}

const MAZE_SLIPS: [Slip; 8] = [
    OneVisitedArray,
    DepthFirst,
    NeverLeft,
    MustUseEveryBreach,
    BreachesOnlyStraightThrough,
    OneBreachTooMany,
    StrideOfRows,
    WrapsAround,
];

#[test]
fn slips_in_14923_are_caught() {
    assert_caught_and_shrunk(Problem::Maze, &[&MAZE_SLIPS[..], &[EndsAsColumnAndRow]].concat());
}

#[test]
fn slips_in_2206_are_caught() {
    assert_caught_and_shrunk(Problem::CornerMaze, &MAZE_SLIPS);
}

#[test]
fn slips_in_14442_are_caught() {
    let own = [TenLayers, NoWallAfterAWall, RemembersOnlyWhetherItBreached];
    assert_caught_and_shrunk(Problem::BudgetMaze, &[&MAZE_SLIPS[..], &own].concat());
}

#[test]
fn slips_in_1420_are_caught() {
    let flows =
        [NoReverseArcs, NoReverseArcsInCells, DepthFirstWithNoReverseArcs, CutsSteps, StrideOfRows, WrapsAround];
    let guesses = [CountsOpenSides, GivesUpAfterTwo, AtMostThree, DiagonalEndsTouch, EndsTouchOnlyInARow];
    assert_caught_and_shrunk(Problem::School, &[&flows[..], &guesses].concat());
}

#[test]
fn slips_in_2573_are_caught() {
    let melting = [MeltsInPlace, LakesDoNotMelt, SinksBelowZero, StopsAfterTenYears];
    let counting = [ExactlyTwoPieces, CornersJoin, VanishingIsSplitting, IgnoresLoneCells, StrideOfRows];
    assert_caught_and_shrunk(Problem::Iceberg, &[&melting[..], &counting].concat());
}

#[test]
fn the_greatest_icebergs_go_deep_and_split_late() {
    for seed in SEEDS {
        let inputs = Inputs::new(Problem::Iceberg, seed);
        let (snake, waisted) = (inputs.get(inputs.count() - 6), inputs.get(inputs.count() - 2));
        assert_eq!(solve(&read(Problem::Iceberg, &snake.to_string()), RecursesAtMost9000Deep), None);
        assert!(waisted.answer().unwrap() > 300, "seed {seed}");
    }
}

#[test]
fn the_longest_route_is_above_any_likely_infinity() {
    let inputs = Inputs::new(Problem::CornerMaze, 0);
    assert!(inputs.get(inputs.count() - 2).answer().unwrap() > 600_000);
}

#[test]
fn a_failure_that_needs_a_large_input_shrinks_to_its_threshold() {
    let verdict = judge(Problem::CornerMaze, 0, |input| solve(input, SmallArrays));
    assert_eq!(verdict.status, Status::RuntimeError);
    assert_eq!(read(Problem::CornerMaze, &verdict.counterexample.unwrap().input).cells, [0; 101]);
}

/// The edge cases catch the well-known slips by themselves, so this shows what the other inputs can do.
#[test]
fn the_random_inputs_catch_hard_slips_often() {
    let hard = [
        (Problem::Maze, [OneVisitedArray, BreachesOnlyStraightThrough]),
        (Problem::CornerMaze, [OneVisitedArray, NeverLeft]),
        (Problem::BudgetMaze, [RemembersOnlyWhetherItBreached, NeverLeft]),
        (Problem::School, [NoReverseArcs, GivesUpAfterTwo]),
        (Problem::Iceberg, [ExactlyTwoPieces, LakesDoNotMelt]),
    ];
    for (problem, slips) in hard {
        let (inputs, mut caught) = (Inputs::new(problem, 11), [0; 2]);
        for board in (0..200).map(|index| inputs.spare(index)) {
            let (input, expected) = (read(problem, &board.to_string()), board.answer().ok());
            assert_eq!(solve(&input, Nothing), expected, "{board}");
            caught
                .iter_mut()
                .zip(slips)
                .for_each(|(count, slip)| *count += usize::from(solve(&input, slip) != expected));
        }
        assert!(caught.iter().all(|&count| count >= 12), "{problem}: {slips:?} fail {caught:?} times");
    }
}

/// It answers wrongly on 30 cells or more, and once it has, crashes on fewer.
#[test]
fn shrinking_keeps_to_the_same_kind_of_failure() {
    let has_failed = AtomicBool::new(false);
    let solver = |input: &Input| {
        let is_large = input.cells.len() >= 30;
        let crashes = has_failed.fetch_or(is_large, SeqCst);
        if is_large { Some(99) } else { solve(input, Nothing).filter(|_| !crashes) }
    };
    let trial = Trial::new(Problem::Iceberg).control(Control::default().threads(1));
    let verdict = trial.judge(&Solver(Problem::Iceberg, solver)).unwrap();
    assert_eq!((verdict.status, verdict.counterexample.unwrap().got.as_str()), (Status::WrongAnswer, "99"));
}

#[test]
fn a_seed_gives_one_run_on_any_number_of_threads() {
    let run = |seed, threads| {
        let solver = |input: &Input| solve(input, if input.cells.len() > 40 { CutsSteps } else { Nothing });
        let trial = Trial::new(Problem::School).seed(seed).control(Control::default().threads(threads));
        trial
            .judge(&Solver(Problem::School, solver))
            .map(|verdict| (verdict.cases, verdict.counterexample.unwrap().input))
            .unwrap()
    };
    let [first, second] = [1, 2].map(|seed| run(seed, 1));
    assert_ne!(first, second);
    assert_eq!([first, second], [1, 2].map(|seed| run(seed, 0)));
}
