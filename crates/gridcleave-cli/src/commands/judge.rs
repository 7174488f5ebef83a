//! `gridcleave judge`.

use std::io::Write;

use gridcleave_io::judge::Problem;
use gridcleave_io::judge::{Puzzle, Solution};
use gridcleave_io::output::Job;

use super::{end_line, explain};
use crate::args::JudgeArgs;
use crate::failure::{Failure, Result};
use crate::progress::with_bar;
use crate::session::{Session, input_name};

pub(super) fn run(args: &JudgeArgs, out: &mut dyn Write) -> Result<()> {
    let job = match args.problem {
        Problem::Maze => Job::Route,
        Problem::School => Job::Cut,
        _ => Job::Melt,
    };
    let session = Session::new(&args.output, job, [args.file.as_path()])?;
    let puzzle = Puzzle::parse(args.problem, &session.read_bytes(&args.file)?)
        .map_err(|error| Failure::about(input_name(&args.file), error))?;
    if !(args.output.json || args.output.show || session.has_outputs()) {
        return Ok(writeln!(out, "{}", with_bar("judge", &session.control, |control| puzzle.answer(&control))?)?);
    }
    let solution = with_bar("judge", &session.control, |control| puzzle.solve(args.output.show, &control))?;
    if session.has_outputs() {
        match &solution {
            Solution::Route { grid, answer } => session.write(&answer.report(grid))?,
            Solution::Cut { grid, answer } => session.write(&answer.report(grid))?,
            Solution::Melt { map, answer } => {
                session.write(&answer.report(map))?;
            }
            _ => {}
        }
    }
    if args.output.json {
        return Ok(end_line(solution.write_json(out), out)?);
    }
    writeln!(out, "{}", solution.number())?;
    if args.output.show { explain::explain(out, &solution) } else { Ok(()) }
}
