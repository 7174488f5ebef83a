//! One run of a program on one input, and what it comes to.

use std::time::Duration;

use gridcleave_io::Result;
use serde::Serialize;

/// How a program fared. In JSON: `accepted`, `wrong_answer`, `runtime_error` or `time_limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It gave every answer.
    Accepted,
    /// It printed something else.
    WrongAnswer,
    /// It crashed, exited with a status other than 0, or took too much memory.
    RuntimeError,
    /// It did not end in time.
    TimeLimit,
}

/// A program may wait for so many times its limit on processor time.
pub(super) const WAITING: u32 = 5;

pub(super) trait Program: Sync {
    /// It is stopped early once it is no longer `wanted`, and then what it gives does not matter.
    fn run(&self, input: &str, time_limit: Duration, wanted: &dyn Fn() -> bool) -> Result<Run>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Finished,
    /// With its exit status or signal, in words.
    Crashed(String),
    OutOfMemory,
    OutOfTime,
    /// It went on waiting, with processor time to spare.
    Idle,
    Flooded,
}

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub(super) ending: Ending,
    pub(super) output: String,
    /// The end of its standard error.
    pub(super) errors: String,
    /// The processor time of all its processes.
    pub(super) time: Duration,
}

impl Run {
    pub(super) fn status(&self, expected: i64) -> Status {
        match self.ending {
            Ending::Finished if self.output.trim_ascii_end() == expected.to_string() => Status::Accepted,
            Ending::Finished | Ending::Flooded => Status::WrongAnswer,
            Ending::Crashed(_) | Ending::OutOfMemory => Status::RuntimeError,
            Ending::OutOfTime | Ending::Idle => Status::TimeLimit,
        }
    }
}
