//! `gridcleave judge`.

mod explain;
mod interrupt;
mod plain;
mod strays;
mod test;

use std::io::Write;

use gridcleave_io::output::Job;
use gridcleave_judge::{Problem, Solution, Trial};

use super::Outcome;
use crate::args::{JudgeArgs, Named};
use crate::failure::Result;
use crate::progress::with_bar;
use crate::session::Session;

pub(crate) use plain::PlainJudge;

pub(super) fn run(args: &JudgeArgs, out: &mut dyn Write) -> Result<Outcome> {
    let trial = Trial::new(args.problem).seed(args.seed);
    match &args.test {
        Some(command) => return test::run(args, trial, command, out),
        None if args.generate => write!(out, "{}", if args.large { trial.large_input() } else { trial.small_input() })?,
        None => answer(args, out)?,
    }
    Ok(Outcome::Answered)
}

fn answer(args: &JudgeArgs, out: &mut dyn Write) -> Result<()> {
    let job = match args.problem {
        Problem::School => Job::Cut,
        Problem::Iceberg => Job::Melt,
        _ => Job::Route,
    };
    let session = Session::new(&args.output, job, &Named { inputs: vec![args.file.clone()], ..Named::default() })?;
    let puzzle = plain::read(args.problem, &args.file, &session.control)?;
    if !args.output.json && !args.output.show && session.outputs.is_empty() {
        return Ok(writeln!(out, "{}", with_bar("judge", &session.control, |control| puzzle.answer(&control))?)?);
    }
    let solution = with_bar("judge", &session.control, |control| puzzle.solve(args.output.show, &control))?;
    if !session.outputs.is_empty() {
        match &solution {
            Solution::Route { grid, answer } | Solution::CornerRoute { grid, answer, .. } => {
                session.write(answer.report(grid))?
            }
            Solution::Cut { grid, answer } => session.write(answer.report(grid))?,
            Solution::Melt { map, answer } => session.write(answer.report(map))?,
        }
    }
    if args.output.json {
        return Ok(writeln!(out, "{}", solution.to_json())?);
    }
    writeln!(out, "{}", solution.number())?;
    if args.output.show { explain::explain(out, &puzzle, &solution) } else { Ok(()) }
}
