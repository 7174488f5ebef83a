//! `gridcleave judge --test`: runs the user's program, and reports the verdict.

use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use gridcleave::Control;
use gridcleave_judge::{Counterexample, Puzzle, Status, Trial, Verdict};

use super::explain::explain;
use super::interrupt::Interrupt;
use super::strays::Strays;
use crate::args::JudgeArgs;
use crate::commands::Outcome;
use crate::failure::{Failure, Result};
use crate::progress::with_bar;
use crate::words::{counted, printable};

/// What one run may hold by default. A search that marks cells too late fills any memory well within its time.
const MEMORY: u64 = 2 << 30;
/// The most lines and bytes of an input or an explanation that a report shows.
const SCREEN: (usize, usize) = (40, 4000);

pub(super) fn run(args: &JudgeArgs, trial: Trial, command: &str, out: &mut dyn Write) -> Result<Outcome> {
    let words = shlex::split(command).ok_or_else(|| Failure::about("--test", "a quote is left open; close it"))?;
    args.output.out.iter().try_for_each(|path| check_output(path))?;
    let trial = args.time_limit.into_iter().fold(trial, Trial::time_limit);
    let control = Control::default().threads(args.output.threads.unwrap_or(0));
    let verdict = supervise(trial, &words, &control.max_memory(args.output.max_memory.unwrap_or(MEMORY)))?;
    let saved = verdict.counterexample.as_ref().map_or(Ok(None), |found| save(args, &found.input));
    let printed = if args.output.json {
        writeln!(out, "{}", verdict.to_json()).map_err(Failure::from)
    } else {
        report(out, args, &verdict, saved.as_ref().ok().and_then(Option::as_deref))
    };
    saved?;
    if verdict.counterexample.is_none() {
        return printed.map(|()| Outcome::Answered);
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

/// Writes a failing input where `--out` says. Without that, one too large to show goes to a new file.
fn save(args: &JudgeArgs, input: &str) -> Result<Option<PathBuf>> {
    for path in &args.output.out {
        std::fs::write(path, input).map_err(|error| Failure::about(path.display(), error))?;
    }
    if !args.output.out.is_empty() || args.output.json || on_screen(input) == input {
        return Ok(args.output.out.first().cloned());
    }
    let mut number = 1;
    loop {
        let path = PathBuf::from(format!("failure-{}-{number}.txt", args.problem));
        match File::create_new(&path).and_then(|mut file| file.write_all(input.as_bytes())) {
            Ok(()) => return Ok(Some(path)),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => {
                return Err(Failure::about(path.display(), format!("{error}; name another place with --out FILE.txt")));
            }
        }
    }
}

/// The first lines of a text, as many as fit on a screen.
fn on_screen(text: &str) -> &str {
    let ends = text.match_indices('\n').map(|(place, _)| place + 1).take(SCREEN.0);
    &text[..ends.take_while(|&end| end <= SCREEN.1).last().unwrap_or(0)]
}

fn report(out: &mut dyn Write, args: &JudgeArgs, verdict: &Verdict, saved: Option<&Path>) -> Result<()> {
    let (cases, seed) = (verdict.cases, args.seed);
    let Some(found) = &verdict.counterexample else {
        writeln!(out, "Accepted: {} of seed {seed}, all answered rightly.", counted(cases, "input"))?;
        return Ok(writeln!(out, "The slowest took {:.3} s of CPU time.", verdict.slowest.as_secs_f64())?);
    };
    let heading = match verdict.status {
        Status::RuntimeError => "Runtime error",
        Status::TimeLimit => "Time limit",
        _ => "Wrong answer",
    };
    writeln!(out, "{heading} on input {cases} of seed {seed}: the program {}.", found.reason)?;
    show_run(out, found)?;
    if on_screen(&found.input) != found.input {
        let head = found.input.lines().next().unwrap_or_default();
        writeln!(out, "\nThe input, which starts \"{head}\", is still large after shrinking.")?;
        if let Some(path) = saved {
            let path = printable(&path.to_string_lossy());
            writeln!(out, "It is in {path}. To have it explained: gridcleave judge {} {path} --show", args.problem)?;
        }
        return Ok(());
    }
    write!(out, "\nInput, after shrinking:\n{}", found.input)?;
    let (puzzle, mut story) = (Puzzle::parse(args.problem, found.input.as_bytes())?, Vec::new());
    explain(&mut story, &puzzle, &puzzle.solve(true, &Control::default())?)?;
    let story = String::from_utf8_lossy(&story);
    write!(out, "{}", on_screen(&story))?;
    if let left @ 1.. = story[on_screen(&story).len()..].lines().count() {
        writeln!(out, "(and {} that --show gives for this input)", counted(left, "more line"))?;
    }
    Ok(())
}

fn show_run(out: &mut dyn Write, found: &Counterexample) -> io::Result<()> {
    let got = match found.got.as_str() {
        "" => "nothing".to_owned(),
        plain if plain.bytes().all(|byte| byte.is_ascii_graphic()) => plain.to_owned(),
        other => format!("{other:?}"),
    };
    writeln!(out, "Expected: {}\nGot:      {got}\nCPU time: {:.3} s", found.expected, found.time.as_secs_f64())?;
    let lines = Vec::from_iter(found.stderr.trim_end().lines());
    if !lines.is_empty() {
        writeln!(out, "\nThe end of its error output:")?;
    }
    lines[lines.len().saturating_sub(20)..].iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))
}
