//! `gridcleave route`.

use std::io::{self, Write};

use gridcleave::{Raster, RouteStatus};
use gridcleave_io::output::{Destination, Job, Report};
use gridcleave_io::{Grid, RouteAnswer, RouteRequest};

use super::{Outcome, end_line, travel};
use crate::args::RouteArgs;
use crate::canvas::{Canvas, Mark};
use crate::failure::{Failure, Result, warn};
use crate::progress::with_bar;
use crate::session::{Ground, Session, area};
use crate::words::{Places, counted, number, table};

impl RouteArgs {
    pub(super) fn request(&self) -> RouteRequest {
        let request = RouteRequest::default().source(area(&self.from)).target(area(&self.to));
        let request = request.breaches(self.breaches).span(self.ground.steps.span).tradeoff(self.tradeoff);
        request.closest(self.closest).omit_breaches_needed(self.omit_breaches_needed)
    }
}

pub(super) fn run(args: &RouteArgs, out: &mut dyn Write) -> Result<Outcome> {
    let mut session = args.ground.session(Job::Route, &[&args.from, &args.to], Vec::new())?;
    let field_file = session.extra_output(args.field.as_deref(), Job::Values)?;
    let ground = args.ground.read(&session, &[&args.from, &args.to])?;
    if let Some(file) = field_file.as_ref().filter(|_| args.to.is_empty() && !args.tradeoff && !session.has_outputs()) {
        return write_field(args, &session, &ground, file, Some(out)).map(|()| Outcome::Answered);
    }
    let answer = with_bar("route", &ground.control, |control| ground.grid.route(&args.request().control(control)));
    let answer = answer.map_err(|error| match &args.field {
        Some(_) if args.to.is_empty() && session.has_outputs() => {
            Failure::Message(format!("{error}\n--out writes a route; --field itself also takes .png, .tif and .asc"))
        }
        _ => error.into(),
    })?;
    warn(answer.warnings());
    if let Some(file) = &field_file {
        write_field(args, &session, &ground, file, None)?;
    }
    session.write(&ground.beneath(answer.report(&ground.grid)))?;
    if args.ground.output.json {
        end_line(answer.write_json(out), out)?;
    } else {
        summarize(out, &ground.grid, &answer, args.omit_breaches_needed)?;
        if let Some(mut canvas) = Canvas::of(ground.grid.terrain(), args.ground.output.show) {
            draw(&mut canvas, &answer);
            canvas.print(out)?;
        }
    }
    Ok(if answer.route().status() == RouteStatus::Found { Outcome::Answered } else { Outcome::NoWay })
}

/// Writes the field. Where it is the whole answer, it is also reported to `out`.
fn write_field(
    args: &RouteArgs,
    session: &Session,
    ground: &Ground,
    file: &Destination,
    out: Option<&mut dyn Write>,
) -> Result<()> {
    let terrain = ground.grid.terrain();
    let answer = with_bar("field", &ground.control, |control| ground.grid.field(&args.request().control(control)))?;
    let costs = Raster::new(terrain.rows(), terrain.cols(), answer.field().costs())?;
    session.write_to(file, &ground.beneath(Report::field(&costs)).grid(&ground.grid).source(answer.source()))?;
    let Some(out) = out else { return Ok(()) };
    warn(answer.warnings());
    if args.ground.output.json {
        return Ok(end_line(answer.write_json(out), out)?);
    }
    let costs = answer.field().costs();
    travel::summarize_field(out, &ground.grid, costs, answer.field().reached())?;
    writeln!(out, "Rules: {}", answer.rules())?;
    Ok(travel::draw_field(out, &ground.grid, costs, answer.source().cells(), args.ground.output.show)?)
}

pub(super) fn draw(canvas: &mut Canvas, answer: &RouteAnswer) {
    let path = answer.route().path();
    canvas.paint_all(Mark::SOURCE, answer.source().cells());
    canvas.paint_all(Mark::TARGET, answer.target().cells());
    canvas.paint(Mark::PATH, path);
    canvas.paint(Mark::SOURCE, path.first());
    canvas.paint(Mark::TARGET, path.last());
    canvas.paint(Mark::BREACH, answer.route().breached());
}

fn summarize(out: &mut dyn Write, grid: &Grid, answer: &RouteAnswer, omits_needed: bool) -> io::Result<()> {
    let (route, places) = (answer.route(), Places::of(grid));
    match (route.cost(), route.path().first().zip(route.path().last()), route.breaches_needed()) {
        (Some(cost), Some((&start, &end)), _) => {
            let (cost, length) = (travel::cost(grid, cost), places.length(answer.length()));
            let (steps, breaches) = (counted(route.steps(), "step"), counted(route.breaches(), "breach"));
            let verdict =
                if route.status() == RouteStatus::Partial { "No route arrives; the nearest" } else { "Route found" };
            writeln!(out, "{verdict}: cost {cost}, {steps}, length {length}, {breaches}.")?;
            writeln!(out, "From {} to {}.", places.name(start), places.name(end))?;
        }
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
    writeln!(out, "Rules: {}", answer.rules())
}
