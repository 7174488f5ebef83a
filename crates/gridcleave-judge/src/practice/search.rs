//! Runs a program on a list of inputs, on every core, and finds the first failure in the list's order.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use gridcleave::Control;

use super::board::Board;
use super::run::{Ending, Program, Run, Status};
use gridcleave_io::Result;

/// How often progress is reported, and so how soon the search can be cancelled.
const TICK: Duration = Duration::from_millis(20);

#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub(super) board: Board,
    pub(super) expected: i64,
    pub(super) run: Run,
}

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub(super) program: &'a dyn Program,
    pub(super) control: &'a Control,
    pub(super) time_limit: Duration,
    /// Only failures that end so count, if it is given.
    pub(super) ending: Option<&'a Ending>,
    /// No run starts after this.
    pub(super) deadline: Option<Instant>,
    /// The share of the work that is done, when so many inputs are.
    pub(super) progress: &'a dyn Fn(usize) -> f64,
}

#[derive(Default)]
pub(super) struct Findings {
    /// The first failure, with its index.
    pub(super) failure: Option<(usize, Failure)>,
    /// The longest that a right answer took.
    pub(super) slowest: Duration,
}

impl Search<'_> {
    /// Tries the inputs with indices below `count`. An index may have none.
    pub(super) fn first_failure(
        self,
        count: usize,
        input: &(dyn Fn(usize) -> Option<Board> + Sync),
    ) -> Result<Findings> {
        let Self { program, control, time_limit, ending, deadline, progress } = self;
        // A failure lowers `end`, which stops the runs after it but not those before.
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(count));
        let findings = Mutex::new(Findings::default());
        let work = || -> Result<()> {
            while let index = next.fetch_add(1, Relaxed)
                && index < end.load(Relaxed)
                && deadline.is_none_or(|deadline| Instant::now() < deadline)
            {
                let Some(board) = input(index) else { continue };
                let (expected, wanted) = (board.answer()?, || index < end.load(Relaxed));
                let run = program.run(&board.to_string(), time_limit, &wanted)?;
                let mut findings = findings.lock().unwrap_or_else(PoisonError::into_inner);
                if run.status(expected) == Status::Accepted {
                    findings.slowest = findings.slowest.max(run.time);
                } else if ending.is_none_or(|ending| *ending == run.ending) && end.fetch_min(index, Relaxed) > index {
                    findings.failure = Some((index, Failure { board, expected, run }));
                }
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            let (sender, finished) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, control.thread_count()) {
                scope.spawn(move || sender.send(work()));
            }
            let outcome = wait(&finished, || Ok(control.report(progress(next.load(Relaxed)))?));
            outcome.inspect_err(|_| end.store(0, Relaxed))
        })?;
        Ok(findings.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Waits until every worker has finished, one has failed, or `report` does.
fn wait(finished: &mpsc::Receiver<Result<()>>, report: impl Fn() -> Result<()>) -> Result<()> {
    loop {
        report()?;
        match finished.recv_timeout(TICK) {
            Ok(outcome) => outcome?,
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
