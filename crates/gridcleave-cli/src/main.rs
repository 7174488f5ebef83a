//! The `gridcleave` command: flags become a request, the library answers it, and the answer becomes a report.

mod args;
mod canvas;
mod commands;
mod failure;
mod progress;
mod session;
mod words;

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::args::Cli;
use crate::failure::Failure;

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let stdout = std::io::stdout();
    // Colour is left out at the source, so that megabytes of JSON pass no filter.
    let mut out: BufWriter<Box<dyn Write>> = BufWriter::new(if canvas::has_colour() {
        Box::new(anstream::AutoStream::always(stdout.lock()))
    } else {
        Box::new(stdout.lock())
    });
    let outcome = commands::run(command, &mut out).and_then(|outcome| match out.flush().map_err(Failure::from) {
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
