//! `gridcleave route --queries`.

use std::io::{self, Write};
use std::path::Path;

use gridcleave_io::QueryAnswer;
use gridcleave_io::output::{Job, Report};

use super::end_line;
use crate::args::RouteArgs;
use crate::failure::{Failure, Result, warn};
use crate::progress::with_bar;
use crate::session::{input_name, is_stdin};
use crate::words::{Places, counted, number, table};

pub(super) fn run(args: &RouteArgs, file: &Path, out: &mut dyn Write) -> Result<()> {
    if is_stdin(file) && args.ground.map.reads_stdin() {
        return Err(Failure::about("--queries", "the map already takes standard input; give one of them as a file"));
    }
    let session = args.ground.session(Job::Paths, &[], vec![file.to_owned()])?;
    let text = session.read_bytes(file)?;
    let ground = args.ground.read(&session, &[])?;
    let queries = ground.grid.parse_queries(&text).map_err(|error| Failure::about(input_name(file), error))?;
    warn(&Vec::from_iter(queries.warnings().iter().map(|warning| format!("{}: {warning}", input_name(file)))));
    let answers = with_bar("queries", &ground.control, |control| {
        ground
            .grid
            .routes(queries.pairs(), &args.request().paths(args.paths || session.writes_shapes()).control(control))
    })?;
    let rows = Vec::from_iter(answers.iter().map(QueryAnswer::row));
    let paths = answers.iter().map(|answer| answer.route().map_or(&[][..], |route| route.path()));
    let (grid, terrain) = (&ground.grid, ground.grid.terrain());
    session.write(&ground.beneath(Report::paths(terrain.rows(), terrain.cols(), &rows, paths.collect()).grid(grid)))?;
    if args.ground.output.json {
        return Ok(answers.iter().try_for_each(|answer| end_line(answer.write_json(out), out))?);
    }
    if !session.has_outputs() {
        list(out, Places::of(&ground.grid), &answers)?;
    }
    let blocked = answers.iter().filter(|answer| answer.route().is_err()).count();
    let found = answers.iter().filter_map(|answer| answer.route().ok()?.cost()).count();
    let (total, unreachable) = (answers.len(), answers.len() - found - blocked);
    writeln!(out, "Answered {total}: {found} found, {unreachable} unreachable, {blocked} with a blocked start.")?;
    Ok(answers.first().map_or(Ok(()), |answer| writeln!(out, "Rules: {}", answer.rules()))?)
}

fn list(out: &mut dyn Write, places: Places<'_>, answers: &[QueryAnswer]) -> io::Result<()> {
    let row = |answer: &QueryAnswer| {
        let note = match answer.route() {
            Err(_) => "error: the start is blocked".to_owned(),
            Ok(route) if route.cost().is_none() => match route.breaches_needed() {
                Some(needed) => format!("unreachable: needs {}", counted(needed, "breach")),
                None => "unreachable".to_owned(),
            },
            Ok(route) => {
                let rows = route.tradeoff().unwrap_or_default().iter();
                let costs = String::from_iter(rows.map(|row| format!("; {} with {}", number(row.cost), row.breaches)));
                format!("{}, {}{costs}", counted(route.steps(), "step"), counted(route.breaches(), "breach"))
            }
        };
        let cost = answer.route().ok().and_then(|route| route.cost()).map_or("-".to_owned(), number);
        vec![places.name(answer.source()), places.name(answer.target()), cost, note]
    };
    table(out, &["from", "to", "cost", ""], 1, answers.iter().map(row))
}
