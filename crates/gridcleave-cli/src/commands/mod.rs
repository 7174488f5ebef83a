//! A file for each command.

mod cost_distance;
mod counts;
mod cut;
mod info;
pub(crate) mod judge;
mod melt;
mod network;
mod queries;
mod route;

use std::io::Write;

use clap::CommandFactory;

use crate::args::{Cli, Command};
use crate::failure::{Failure, Result};

/// How a command that ran to its end came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Answered,
    /// There is no route, or no possible cut; or a tested program failed.
    NoWay,
}

pub(crate) fn run(command: Command, out: &mut dyn Write) -> Result<Outcome> {
    match command {
        Command::Route(args) => match &args.queries {
            Some(file) => queries::run(&args, file, out)?,
            None => return route::run(&args, out),
        },
        Command::CostDistance(args) => cost_distance::run(&args, out)?,
        Command::Network(args) => network::run(&args, out)?,
        Command::Cut(args) => return cut::run(&args, out),
        Command::Melt(args) => melt::run(&args, out)?,
        Command::Judge(args) => return judge::run(&args, out),
        Command::Info(args) => info::run(&args, out)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridcleave", &mut script);
            out.write_all(&script)?;
        }
        Command::Man { folder } => std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
            .map_err(|error| Failure::about(folder.display(), error))?,
    }
    Ok(Outcome::Answered)
}
