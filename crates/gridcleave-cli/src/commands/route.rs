//! `gridcleave route`.

use std::io::{self, Write};

use gridcleave::{Region, RouteStatus};
use gridcleave_io::output::Job;
use gridcleave_io::{Grid, RouteAnswer, RouteRequest};

use super::{Outcome, cost_distance};
use crate::args::{Named, RouteArgs};
use crate::canvas::{Canvas, Mark};
use crate::failure::{Failure, Result};
use crate::session::Ground;
use crate::words::{self, Places, counted, number, table};

impl RouteArgs {
    pub(super) fn read(&self, named: &mut Named) -> Result<RouteRequest> {
        Ok(self.request.read(named)?.breaches_needed(!self.omit_breaches_needed))
    }
}

pub(super) fn run(args: &RouteArgs, out: &mut dyn Write) -> Result<Outcome> {
    let (mut named, output) = (Named::default(), &args.ground.output);
    let request = args.read(&mut named)?;
    let is_for_field = args.request.has("field") && !args.request.has("target");
    if is_for_field && !args.request.has("tradeoff") && output.out.is_empty() {
        named.out = named.layers.drain(..).map(|(_, path)| path).collect();
        let ground = Ground::read(&args.ground, Job::Area, named)?;
        cost_distance::answer(&ground, output.show, out, |grid, control| grid.field(&request.control(control)))?;
        return Ok(Outcome::Answered);
    }
    let ground = Ground::read(&args.ground, Job::Route, named)?;
    let answer = ground.run("route", |grid, control| grid.route(&request.control(control))).map_err(|error| {
        let hint = "\n--out writes a route; --field itself also takes .png, .tif and .asc";
        Failure::Message(format!("{error}{}", if is_for_field && !output.out.is_empty() { hint } else { "" }))
    })?;
    if ground.deliver(&answer, answer.report(&ground.grid), out)? {
        summarize(out, &ground.grid, &answer, args.omit_breaches_needed)?;
        if let Some(mut canvas) = Canvas::of(ground.grid.terrain(), output.show, |_| None) {
            draw(&mut canvas, &answer);
            canvas.print(out)?;
        }
    }
    Ok(if answer.route.status() == RouteStatus::Found { Outcome::Answered } else { Outcome::NoWay })
}

pub(super) fn draw(canvas: &mut Canvas, RouteAnswer { question, route, .. }: &RouteAnswer) {
    canvas.paint(Mark::SOURCE, question.source.iter().flat_map(Region::cells));
    canvas.paint(Mark::TARGET, question.target.iter().flat_map(Region::cells));
    canvas.paint(Mark::PATH, route.path());
    canvas.paint(Mark::SOURCE, route.path().first());
    canvas.paint(Mark::TARGET, route.path().last());
    canvas.paint(Mark::BREACH, route.breached());
}

fn summarize(out: &mut dyn Write, grid: &Grid, answer: &RouteAnswer, omits_needed: bool) -> io::Result<()> {
    let (route, places) = (&answer.route, Places::of(grid));
    match (route.cost(), route.path().first().zip(route.path().last()), route.breaches_needed()) {
        (Some(cost), Some((&start, &end)), _) => {
            let (cost, length) = (words::cost(grid, cost), places.length(answer.length));
            let (steps, breaches) = (counted(route.steps(), "step"), counted(route.breaches(), "breach"));
            let verdict =
                if route.status() == RouteStatus::Partial { "No route arrives; the nearest" } else { "Route found" };
            match route.line().map(|line| counted(line.len().saturating_sub(2), "turn")) {
                Some(turns) => writeln!(out, "{verdict}: cost {cost}, length {length}, {turns}.")?,
                None => writeln!(out, "{verdict}: cost {cost}, {steps}, length {length}, {breaches}.")?,
            }
            writeln!(out, "From {} to {}.", places.name(start), places.name(end))?;
        }
        _ if route.line().is_some() => writeln!(out, "Unreachable.")?,
        (.., Some(needed)) => writeln!(out, "Unreachable within the budget. There is a way with --breaches {needed}.")?,
        _ if omits_needed => writeln!(out, "Unreachable within the budget.")?,
        _ => writeln!(out, "Unreachable, however many walls are breached.")?,
    }
    if !route.breached().is_empty() {
        places.list(out, "Breached", route.breached())?;
    }
    if let Some(rows) = route.tradeoff().filter(|rows| !rows.is_empty()) {
        let row = |(place, row): (usize, &gridcleave::Tradeoff)| {
            let saving = place.checked_sub(1).map(|before| number(rows[before].cost - row.cost));
            vec![row.breaches.to_string(), number(row.cost), saving.unwrap_or_default()]
        };
        writeln!(out, "Trade-off:")?;
        table(out, &["breaches", "cost", "saves"], 0, rows.iter().enumerate().map(row))?;
    }
    writeln!(out, "Rules: {}", answer.question.rules)
}
