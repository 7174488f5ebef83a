//! The whole test of a program, from its inputs to its verdict.

use std::ffi::OsString;
use std::time::Duration;

use gridcleave::Control;

use super::inputs::Inputs;
use super::process::Process;
use super::run::{Program, Status};
use super::search::Search;
use super::shrink::shrink;
use super::verdict::{Counterexample, Rules, Verdict};
use crate::Problem;
use gridcleave_io::{Error, Result};

/// Legal inputs of a problem, and a test of a program on them. The same seed gives the same inputs.
///
/// ```no_run
/// use gridcleave_judge::{Problem, Trial};
///
/// let verdict = Trial::new(Problem::Iceberg).seed(7).run(["python3", "iceberg.py"])?;
/// if let Some(found) = verdict.counterexample {
///     println!("{}expected {}, got {}", found.input, found.expected, found.got);
/// }
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trial {
    problem: Problem,
    seed: u64,
    time_limit: Duration,
    control: Control,
}

impl Trial {
    /// A trial with seed 0, and 10 seconds for each input.
    pub fn new(problem: Problem) -> Self {
        Self { problem, seed: 0, time_limit: Duration::from_secs(10), control: Control::default() }
    }

    /// Picks the inputs.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How much processor time the program and its children may take on one input. It may wait five times as long.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// How many runs go on at once; on Linux, how much memory each may take; and a callback that may stop them.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// A legal input of at most 64 cells.
    pub fn small_input(&self) -> String {
        Inputs::new(self.problem, self.seed).spare(0).to_string()
    }

    /// A legal input of the greatest size.
    pub fn large_input(&self) -> String {
        Inputs::new(self.problem, self.seed).any_greatest().to_string()
    }

    /// Runs a program, given as its name and its arguments, on each input until it fails, and shrinks that input.
    ///
    /// The program is not sandboxed. Each run is started from a thread other than the caller's, in a process group or
    /// job object of its own, which is ended with it. A program that cannot be started is an error.
    pub fn run(&self, command: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Verdict> {
        let words = Vec::from_iter(command.into_iter().map(Into::into));
        let (name, arguments) =
            words.split_first().ok_or_else(|| Error::new("the command is empty; name a program, as in ./a.out"))?;
        self.judge(&Process { name, arguments, control: &self.control })
    }

    pub(super) fn judge(&self, program: &dyn Program) -> Result<Verdict> {
        let Self { problem, seed, time_limit, ref control } = *self;
        let (inputs, rules) =
            (Inputs::new(problem, seed), Rules { problem: Problem::NAMES[problem as usize], seed, time_limit });
        let progress = &|done| done as f64 / (inputs.count() + control.thread_count()) as f64;
        let search = Search { program, control, time_limit, ending: None, deadline: None, progress };
        let findings = search.first_failure(inputs.count(), &|index| Some(inputs.get(index)))?;
        let slowest = findings.slowest;
        let Some((index, failure)) = findings.failure else {
            return Ok(Verdict {
                status: Status::Accepted,
                cases: inputs.count(),
                slowest,
                counterexample: None,
                rules,
            });
        };
        // How long shrinking will take is not known, so progress stands still.
        let failure = shrink(Search { progress: &|_| progress(index), ..search }, &inputs, failure, slowest)?;
        let status = failure.run.status(failure.expected);
        let counterexample = Some(Counterexample::of(failure, time_limit));
        Ok(Verdict { status, cases: index + 1, slowest, counterexample, rules })
    }
}
