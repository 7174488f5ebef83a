//! Makes a failure's input as simple as it can be while it stays legal and fails the same way.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::board::{Board, SMALL};
use super::edits::PASSES;
use super::inputs::Inputs;
use super::run::Ending;
use super::search::{Failure, Search};
use gridcleave_io::Result;

/// The work that one descent may do, in cells of input. It ends the same way on any machine, as a deadline would not.
const WORK: usize = 60_000_000;
/// What starting a program counts as, in cells.
const WORK_OF_A_START: usize = 15_000;
/// The longest that a descent may take, for programs that are too slow to use up its work.
const PATIENCE: Duration = Duration::from_secs(20);
/// How many more small inputs are tried where a failure stays large.
const SPARE_INPUTS: usize = 1500;

/// `slowest` is the longest that the program has taken for a right answer.
pub(super) fn shrink(search: Search<'_>, inputs: &Inputs, failure: Failure, slowest: Duration) -> Result<Failure> {
    let ending = failure.run.ending.clone();
    let search = Search { ending: Some(&ending), ..search };
    if matches!(ending, Ending::OutOfTime | Ending::Idle) {
        return shrink_time_out(search, failure, slowest);
    }
    // An edit may turn the slip into an endless loop, which is not worth the whole limit.
    let search = impatient(search, slowest.max(failure.run.time), Duration::from_secs(1));
    let shrunk = descend(within(search, PATIENCE), failure)?;
    if shrunk.board.cells.len() <= SMALL {
        return Ok(shrunk);
    }
    // No edit leads down from here, but the slip may show on a small input of quite another shape.
    let search = within(search, PATIENCE / 2);
    let found = search.first_failure(SPARE_INPUTS, &|index| Some(inputs.spare(index)))?.failure;
    found.map_or(Ok(shrunk), |(_, small)| descend(search, small))
}

/// Each step down would take the whole limit. So the steps get a short one, and only the result gets it all.
fn shrink_time_out(search: Search<'_>, failure: Failure, slowest: Duration) -> Result<Failure> {
    let hasty = impatient(search, slowest, Duration::from_millis(200));
    if hasty.time_limit < search.time_limit {
        let guess = descend(within(hasty, PATIENCE / 2), failure.clone())?.board;
        if guess == failure.board {
            return Ok(failure);
        }
        if let Some((_, confirmed)) = search.first_failure(1, &|_| Some(guess.clone()))?.failure {
            return Ok(confirmed);
        }
    }
    descend(within(search, (PATIENCE / 2).min(search.time_limit.saturating_mul(5))), failure)
}

/// The search with a limit of a few times the `usual` time and a `margin`, if that is less.
fn impatient(search: Search<'_>, usual: Duration, margin: Duration) -> Search<'_> {
    Search { time_limit: search.time_limit.min(3 * usual + margin), ..search }
}

fn within(search: Search<'_>, time: Duration) -> Search<'_> {
    Search { deadline: Some(Instant::now() + time), ..search }
}

/// Goes through the passes again and again, until none finds a simpler failure.
fn descend(search: Search<'_>, mut failure: Failure) -> Result<Failure> {
    let (mut work, mut tried) = (WORK, HashSet::<Board>::new());
    loop {
        let before = failure.board.clone();
        for pass in PASSES {
            let mut next = 0;
            loop {
                let (board, price) = (&failure.board, failure.board.cells.len() + WORK_OF_A_START);
                let edits = Vec::from_iter(pass(board).into_iter().skip(next).take(work / price));
                let candidate = |index: usize| edits[index].apply(board).filter(|edited| !tried.contains(edited));
                let found = search.first_failure(edits.len(), &candidate)?.failure;
                let passed = found.as_ref().map_or(edits.len(), |(index, _)| *index);
                let mut runs = passed;
                // Small inputs come up again and again, and most edits of them change nothing.
                if board.cells.len() <= 4 * SMALL {
                    runs = edits[..passed]
                        .iter()
                        .filter_map(|edit| edit.apply(board))
                        .filter(|new| tried.insert(new.clone()))
                        .count();
                }
                work = work.saturating_sub((runs + 1) * price);
                let Some((_, simpler)) = found else { break };
                (failure, next) = (simpler, next + passed);
            }
        }
        if failure.board == before {
            return Ok(failure);
        }
    }
}
