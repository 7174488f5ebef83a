//! What a test of a program found.

use std::time::Duration;

use super::run::{Ending, Status};
use super::search::Failure;
use crate::judge::Problem;
use crate::support::json::{Fields, Json, Name, Object, json_methods};

/// How many letters of a program's output are reported.
const SHOWN_OUTPUT: usize = 200;

/// The answer of [`Trial::run`](super::Trial::run).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// How the program fared.
    pub status: Status,
    /// How many inputs it took, with the one that failed and without those of shrinking.
    pub cases: usize,
    /// The longest that it took for a right answer.
    pub slowest: Duration,
    /// Where it fails, unless it is accepted.
    pub counterexample: Option<Counterexample>,
    pub(super) rules: Rules,
}

/// A legal input on which a program fails, after shrinking.
#[derive(Clone, Debug)]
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
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub(super) problem: Problem,
    pub(super) seed: u64,
    pub(super) time_limit: Duration,
}

impl Counterexample {
    pub(super) fn of(Failure { board, expected, run }: Failure, time_limit: Duration) -> Self {
        let mut letters = run.output.trim_ascii_end().chars();
        let got = String::from_iter(letters.by_ref().take(SHOWN_OUTPUT)) + letters.next().map_or("", |_| "…");
        let reason = match run.ending {
            Ending::Finished if got.is_empty() => "printed nothing".to_owned(),
            Ending::Finished => "printed another answer".to_owned(),
            Ending::Crashed(how) => how,
            Ending::OutOfMemory => "went over the limit on memory".to_owned(),
            Ending::OutOfTime => format!("did not end within {} s", time_limit.as_secs_f64()),
            Ending::Flooded => "printed far too much".to_owned(),
        };
        Self { input: board.to_string(), expected, got, stderr: run.errors, reason }
    }
}

impl Fields for Verdict {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("status", Name(self.status)).field("cases", self.cases);
        match &self.counterexample {
            Some(Counterexample { input, expected, got, stderr, reason }) => {
                json.field("input", input.as_str()).field("expected", *expected as f64).field("got", got.as_str());
                json.field("reason", reason.as_str()).field("stderr", stderr.as_str())
            }
            None => json.field("slowest", self.slowest.as_micros() as f64 / 1e6),
        };
        json.field("rules", Object(&self.rules));
    }
}

impl Fields for Rules {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("problem", Name(self.problem)).field("seed", self.seed as usize);
        json.field("time_limit", self.time_limit.as_secs_f64());
    }
}

json_methods!(Verdict);
