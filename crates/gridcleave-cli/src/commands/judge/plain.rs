//! `gridcleave judge PROBLEM [FILE]` with no flag, which a script may call thousands of times. Parsing flags and asking
//! the system for its free memory would each take longer than most answers.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use gridcleave::Control;
use gridcleave_judge::{Problem, Puzzle};

use crate::commands::Outcome;
use crate::failure::{Failure, Result};
use crate::progress::with_bar;
use crate::session::{input_name, is_stdin};

/// A file of up to so many bytes is answered with no limit on memory. Every legal input is smaller.
const SMALL_FILE: u64 = 4 << 20;

pub(crate) struct PlainJudge {
    problem: Problem,
    file: PathBuf,
}

impl PlainJudge {
    /// The call, if this process's command line is such a one and its input is a small file.
    pub(crate) fn of_this_process() -> Option<Self> {
        let mut words = std::env::args_os().skip(1);
        words.next().filter(|word| word == "judge")?;
        let problem = words.next()?.to_str()?.parse().ok()?;
        let file = PathBuf::from(words.next().unwrap_or("-".into()));
        let is_flag = !is_stdin(&file) && file.as_os_str().as_encoded_bytes().starts_with(b"-");
        let facts = if is_stdin(&file) { Path::new("/dev/stdin") } else { &file }.metadata().ok()?;
        (!is_flag && words.next().is_none() && facts.is_file() && facts.len() <= SMALL_FILE)
            .then_some(Self { problem, file })
    }

    pub(crate) fn run(&self, out: &mut dyn Write) -> Result<Outcome> {
        let control = Control::default();
        let puzzle = read(self.problem, &self.file, &control)?;
        writeln!(out, "{}", with_bar("judge", &control, |control| puzzle.answer(&control))?)?;
        Ok(Outcome::Answered)
    }
}

pub(super) fn read(problem: Problem, path: &Path, control: &Control) -> Result<Puzzle> {
    let puzzle = if is_stdin(path) {
        Puzzle::read(problem, std::io::stdin().lock(), control)
    } else {
        Puzzle::read(problem, File::open(path).map_err(|error| Failure::about(input_name(path), error))?, control)
    };
    puzzle.map_err(|error| Failure::about(input_name(path), error))
}
