//! `gridcleave judge --test`: runs the user's program, and reports the verdict.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::Path;

use gridcleave::Control;
use gridcleave_io::judge::{Counterexample, Puzzle, Status, Trial, Verdict};

use super::explain::explain;
use super::interrupt::Interrupt;
use super::strays::Strays;
use crate::args::JudgeArgs;
use crate::commands::{Outcome, end_line};
use crate::failure::{Failure, Result};
use crate::progress::with_bar;
use crate::words::counted;

/// What one run may hold by default. A search that marks cells too late fills any memory well within its time.
const MEMORY: u64 = 2 << 30;
/// The most lines of an explanation, whose route may have hundreds of thousands of cells.
const EXPLAINED_LINES: usize = 400;
/// The most bytes of an input that are poured into a terminal.
const SCREENFUL: usize = 12_000;

pub(super) fn run(args: &JudgeArgs, trial: Trial, command: &str, out: &mut dyn Write) -> Result<Outcome> {
    let words = shlex::split(command).ok_or_else(|| Failure::about("--test", "a quote is left open; close it"))?;
    args.output.out.iter().try_for_each(|path| check_output(path))?;
    let trial = args.time_limit.into_iter().fold(trial, Trial::time_limit);
    let control = Control::default().threads(args.output.threads.unwrap_or(0));
    let verdict = supervise(trial, &words, &control.max_memory(args.output.max_memory.unwrap_or(MEMORY)))?;
    let printed =
        if args.output.json { Ok(end_line(verdict.write_json(out), out)?) } else { report(out, args, &verdict) };
    let Some(found) = &verdict.counterexample else { return printed.map(|()| Outcome::Answered) };
    for path in &args.output.out {
        std::fs::write(path, &found.input).map_err(|error| Failure::about(path.display(), error))?;
    }
    match printed {
        // The exit status is the verdict, even for someone who read only the first line.
        Ok(()) | Err(Failure::ClosedPipe) => Ok(Outcome::NoWay),
        Err(failure) => Err(failure),
    }
}

/// Refuses, before any work, a name that may be the program's own source, or a folder that is not there.
fn check_output(path: &Path) -> Result<()> {
    let fault = if path.extension().is_none_or(|ending| ending != "txt" && ending != "in") {
        "with --test, --out saves the failing input; end its name with .txt or .in"
    } else if path.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()) {
        "its folder does not exist; make that first"
    } else {
        return Ok(());
    };
    Err(Failure::about(path.display(), fault))
}

/// Runs the trial under a progress bar, and leaves no process behind, even when a signal ends it.
fn supervise(trial: Trial, words: &[String], control: &Control) -> Result<Verdict> {
    let about_signals = |error| Failure::about("handling signals", error);
    let (interrupt, strays) = (Interrupt::hold().map_err(about_signals)?, Strays::adopt());
    let verdict = with_bar("testing", control, |bar| {
        let (interrupt, strays) = (interrupt.clone(), strays.clone());
        let control = control.clone().progress(move |share| {
            strays.sweep();
            if interrupt.has_come() || bar.report(share).is_err() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        trial.control(control).run(words)
    });
    strays.end_all();
    interrupt.release().map_err(about_signals)?;
    verdict.map_err(|error| Failure::about("--test", error))
}

fn report(out: &mut dyn Write, args: &JudgeArgs, verdict: &Verdict) -> Result<()> {
    let (cases, seed) = (verdict.cases, args.seed);
    let Some(found) = &verdict.counterexample else {
        writeln!(out, "Accepted: {} of seed {seed}, all answered rightly.", counted(cases, "input"))?;
        return Ok(writeln!(out, "The slowest took {:.3} s.", verdict.slowest.as_secs_f64())?);
    };
    let heading = match verdict.status {
        Status::RuntimeError => "Runtime error",
        Status::TimeLimit => "Time limit",
        _ => "Wrong answer",
    };
    writeln!(out, "{heading} on input {cases} of seed {seed}: the program {}.", found.reason)?;
    show_failure(out, found)?;
    let (puzzle, mut story) = (Puzzle::parse(args.problem, found.input.as_bytes())?, Vec::new());
    explain(&mut story, &puzzle, &puzzle.solve(true, &Control::default())?)?;
    let mut lines = story.split_inclusive(|&byte| byte == b'\n');
    lines.by_ref().take(EXPLAINED_LINES).try_for_each(|line| out.write_all(line))?;
    if let left @ 1.. = lines.count() {
        writeln!(out, "(and {} that --show gives for this input)", counted(left, "more line"))?;
    }
    Ok(())
}

fn show_failure(out: &mut dyn Write, found: &Counterexample) -> io::Result<()> {
    if found.input.len() > SCREENFUL && io::stdout().is_terminal() {
        let head = found.input.lines().next().unwrap_or_default();
        writeln!(
            out,
            "\nThe input, which starts \"{head}\", is still large after shrinking. --out FILE.txt saves it."
        )?;
    } else {
        write!(out, "\nInput, after shrinking:\n{}", found.input)?;
    }
    let got = match found.got.as_str() {
        "" => "nothing".to_owned(),
        plain if plain.bytes().all(|byte| byte.is_ascii_graphic()) => plain.to_owned(),
        other => format!("{other:?}"),
    };
    writeln!(out, "\nExpected: {}\nGot:      {got}", found.expected)?;
    let lines = Vec::from_iter(found.stderr.trim_end().lines());
    if !lines.is_empty() {
        writeln!(out, "\nThe end of its error output:")?;
    }
    // The program's text must not steer the terminal.
    let is_control = |letter: char| letter.is_control() && letter != '\t';
    lines[lines.len().saturating_sub(20)..]
        .iter()
        .try_for_each(|line| writeln!(out, "  {}", line.replace(is_control, "\u{FFFD}")))
}
