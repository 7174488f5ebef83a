//! The `gridcleave` command: flags become a request, the library answers it, and the answer becomes a report.

mod args;
mod canvas;
mod commands;
mod failure;
mod memory;
mod progress;
mod session;
mod words;

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::args::Cli;
use crate::commands::judge::PlainJudge;
use crate::failure::Failure;

fn main() -> ExitCode {
    let stdout = std::io::stdout();
    // Colour is left out at the source, so that megabytes of JSON pass no filter.
    let mut out: BufWriter<Box<dyn Write>> = BufWriter::new(if canvas::has_colour() {
        Box::new(anstream::AutoStream::always(stdout.lock()))
    } else {
        Box::new(stdout.lock())
    });
    let outcome = match PlainJudge::of_this_process() {
        Some(judge) => judge.run(&mut out),
        None => commands::run(Cli::parse().command, &mut out),
    };
    let outcome = outcome.and_then(|outcome| match out.flush().map_err(Failure::from) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(outcome),
        Err(failure) => Err(failure),
    });
    match outcome {
        Ok(commands::Outcome::Answered) => ExitCode::SUCCESS,
        Ok(commands::Outcome::NoWay) => ExitCode::from(1),
        Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Message(message)) => {
            failure::show_error(&message);
            ExitCode::from(2)
        }
    }
}
