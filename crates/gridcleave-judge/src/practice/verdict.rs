//! What a test of a program found.

use std::time::Duration;

use gridcleave_io::front::text::shortened;
use serde::{Serialize, Serializer};

use super::run::{Ending, Status, WAITING};
use super::search::Failure;

/// How many letters of a program's output are reported.
const SHOWN_OUTPUT: usize = 200;

/// The answer of [`Trial::run`](super::Trial::run).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// How the program fared.
    pub status: Status,
    /// How many inputs it took, with the one that failed and without those of shrinking.
    pub cases: usize,
    /// The most processor time that it took for a right answer.
    #[serde(serialize_with = "seconds")]
    pub slowest: Duration,
    /// Where it fails, unless it is accepted.
    #[serde(flatten)]
    pub counterexample: Option<Counterexample>,
    pub(super) rules: Rules,
}

/// A legal input on which a program fails, after shrinking.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The input's text.
    pub input: String,
    /// The right answer.
    pub expected: i64,
    /// The start of what the program printed, without trailing blanks.
    pub got: String,
    /// The end of what it wrote to standard error.
    pub stderr: String,
    /// What went wrong, as in "exited with status 1".
    pub reason: String,
    /// The processor time that it took.
    #[serde(serialize_with = "seconds")]
    pub time: Duration,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Rules {
    pub(super) problem: &'static str,
    pub(super) seed: u64,
    #[serde(serialize_with = "seconds")]
    pub(super) time_limit: Duration,
}

impl Counterexample {
    pub(super) fn of(Failure { board, expected, run }: Failure, time_limit: Duration) -> Self {
        let got = shortened(run.output.trim_ascii_end(), SHOWN_OUTPUT);
        let reason = match run.ending {
            Ending::Finished if got.is_empty() => "printed nothing".to_owned(),
            Ending::Finished => "printed another answer".to_owned(),
            Ending::Crashed(how) => how,
            Ending::OutOfMemory => "went over the limit on memory".to_owned(),
            Ending::OutOfTime => format!("did not end within {} s of CPU time", time_limit.as_secs_f64()),
            Ending::Idle => format!(
                "did not end within {} s of CPU time, and was stopped after waiting {WAITING} times that",
                time_limit.as_secs_f64()
            ),
            Ending::Flooded => "printed far too much".to_owned(),
        };
        Self { input: board.to_string(), expected, got, stderr: run.errors, reason, time: run.time }
    }
}

impl Verdict {
    /// The JSON object, on one line.
    pub fn to_json(&self) -> String {
        gridcleave_io::front::json_of(self)
    }
}

fn seconds<S: Serializer>(time: &Duration, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_f64(time.as_micros() as f64 / 1e6)
}
