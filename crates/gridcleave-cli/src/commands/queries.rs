//! `gridcleave route --queries`.

use std::io::{self, Write};
use std::path::Path;

use gridcleave_io::output::Job;
use gridcleave_io::{Query, RoutesAnswer};

use crate::args::{Named, RouteArgs};
use crate::failure::{Failure, Result, warn};
use crate::session::{Ground, input_name, is_stdin, print_json};
use crate::words::{Places, counted, number, table};

pub(super) fn run(args: &RouteArgs, file: &Path, out: &mut dyn Write) -> Result<()> {
    if is_stdin(file) && args.ground.map.reads_stdin() {
        return Err(Failure::about("--queries", "the map already takes standard input; give one of them as a file"));
    }
    let mut named = Named { inputs: vec![file.to_owned()], ..Named::default() };
    let request = args.read(&mut named)?;
    let ground = Ground::read(&args.ground, Job::Paths, named)?;
    let (grid, outputs) = (&ground.grid, &ground.session.outputs);
    let queries = if is_stdin(file) {
        grid.parse_queries(&ground.session.read_stdin()?)
    } else {
        grid.read_queries(file, &ground.session.control)
    };
    let queries = queries.map_err(|error| Failure::about(input_name(file), error))?;
    warn(&Vec::from_iter(queries.warnings.iter().map(|warning| format!("{}: {warning}", input_name(file)))));
    let request = request.paths(args.paths || outputs.has(|file| !file.is_table()));
    let stream = ground.run("queries", |_, control| grid.route_stream(&queries.pairs, &request, &control))?;
    ground.session.write(ground.beneath(stream.report(grid)))?;
    let is_json = args.ground.output.json;
    if is_json || outputs.is_empty() {
        let mut print = |batch: &RoutesAnswer| -> Result<()> {
            if is_json {
                return Ok(batch.lines().try_for_each(|line| print_json(&line, out))?);
            }
            Ok(list(out, Places::of(grid), &batch.queries)?)
        };
        print(&stream.first)?;
        stream.later(&ground.session.control, print)?;
    }
    if !is_json {
        let ([found, blocked], total) = (stream.tally(), queries.pairs.len());
        let unreachable = total - found - blocked;
        writeln!(out, "Answered {total}: {found} found, {unreachable} unreachable, {blocked} with a blocked start.")?;
        writeln!(out, "Rules: {}", stream.first.question.rules)?;
    }
    Ok(())
}

fn list(out: &mut dyn Write, places: Places<'_>, answers: &[Query]) -> io::Result<()> {
    let row = |answer: &Query| {
        let note = match &answer.route {
            None => "error: the start is blocked".to_owned(),
            Some(route) if route.cost().is_none() => match route.breaches_needed() {
                Some(needed) => format!("unreachable: needs {}", counted(needed, "breach")),
                None => "unreachable".to_owned(),
            },
            Some(route) => {
                let rows = route.tradeoff().unwrap_or_default().iter();
                let costs = String::from_iter(rows.map(|row| format!("; {} with {}", number(row.cost), row.breaches)));
                format!("{}, {}{costs}", counted(route.steps(), "step"), counted(route.breaches(), "breach"))
            }
        };
        let cost = answer.route.as_ref().and_then(|route| route.cost()).map_or("-".to_owned(), number);
        vec![places.name(answer.from), places.name(answer.to), cost, note]
    };
    table(out, &["from", "to", "cost", ""], 1, answers.iter().map(row))
}
