//! `gridcleave route`.

use std::io::{self, Write};

use gridcleave::{Raster, RouteStatus};
use gridcleave_io::output::{Destination, Job, Report};
use gridcleave_io::{Grid, RouteAnswer, RouteRequest, Settings};

use super::{Outcome, end_line};
use crate::args::RouteArgs;
use crate::canvas::{Canvas, Mark};
use crate::failure::{Failure, Result, warn};
use crate::progress::with_bar;
use crate::session::{Ground, Session, area, region_files};
use crate::words::{Places, counted, number, table};

impl RouteArgs {
    pub(super) fn session(&self, job: Job) -> Result<Session> {
        let files = [self.map.inputs(), self.cells.inputs(), region_files(&[&self.from, &self.to])].concat();
        Session::new(&self.output, job, files.iter().chain(&self.queries))
    }

    pub(super) fn settings(&self, session: &Session) -> Result<Settings> {
        let settings = session.settings(&self.map, &self.cells)?;
        Ok(settings.diagonal(self.steps.diagonal).charge(self.steps.charge).units(self.steps.units))
    }

    pub(super) fn request(&self) -> RouteRequest {
        let request = RouteRequest::default().source(area(&self.from)).target(area(&self.to));
        request.breaches(self.breaches).tradeoff(self.tradeoff)
    }
}

pub(super) fn run(args: &RouteArgs, out: &mut dyn Write) -> Result<Outcome> {
    let mut session = args.session(Job::Route)?;
    let field_file = session.extra_output(args.field.as_deref(), Job::Values)?;
    let ground = session.read_ground(&args.map, &args.settings(&session)?, &[&args.from, &args.to])?;
    if let Some(file) = &field_file {
        if args.to.is_empty() && !args.tradeoff && !session.has_outputs() {
            return write_field(args, &session, &ground, file, Some(out)).map(|()| Outcome::Answered);
        }
    }
    let answer = with_bar("route", &session.control, |control| ground.grid.route(&args.request().control(control)));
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
    if args.output.json {
        end_line(answer.write_json(out), out)?;
    } else {
        summarize(out, &ground.grid, &answer)?;
        if let Some(mut canvas) = Canvas::of(ground.grid.terrain(), args.output.show) {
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
    let answer = with_bar("field", &session.control, |control| ground.grid.field(&args.request().control(control)))?;
    let costs = Raster::new(terrain.rows(), terrain.cols(), answer.field().costs())?;
    session.write_to(file, &ground.beneath(Report::field(&costs)).grid(&ground.grid).source(answer.source()))?;
    let Some(out) = out else { return Ok(()) };
    warn(answer.warnings());
    if args.output.json {
        return Ok(end_line(answer.write_json(out), out)?);
    }
    let greatest = answer.field().costs().iter().copied().filter(|cost| cost.is_finite()).fold(0.0, f64::max);
    let (reached, cells) = (answer.field().reached(), counted(terrain.rows() * terrain.cols(), "cell"));
    writeln!(out, "Reached {reached} of {cells}, the most expensive at cost {}.", number(greatest))?;
    writeln!(out, "Rules: {}", answer.rules())?;
    if let Some(canvas) = Canvas::new(terrain.rows(), terrain.cols(), args.output.show) {
        let mut canvas = canvas.fill(|cell| match costs.get(cell).filter(|cost| cost.is_finite()) {
            Some(cost) => {
                let tenth = ((10.0 * cost / greatest) as u8).min(9);
                Mark::INSIDE.named((b'0' + tenth).into(), "digits: tenths of the greatest")
            }
            None if terrain.kind(cell) == gridcleave::Kind::Open => Mark::OPEN.named('.', "unreached"),
            None => Mark::of(terrain, cell),
        });
        canvas.paint_all(Mark::SOURCE, answer.source().cells());
        canvas.print(out)?;
    }
    Ok(())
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

fn summarize(out: &mut dyn Write, grid: &Grid, answer: &RouteAnswer) -> io::Result<()> {
    let (route, places) = (answer.route(), Places::of(grid));
    match (route.cost(), route.path().first().zip(route.path().last()), route.breaches_needed()) {
        (Some(cost), Some((&start, &end)), _) => {
            let unit = grid.georef().map_or("", |georef| georef.unit().unwrap_or("map units"));
            let length = format!("length {} {unit}", number(answer.length()));
            let (steps, breaches) = (counted(route.steps(), "step"), counted(route.breached().len(), "breach"));
            writeln!(out, "Route found: cost {}, {steps}, {}, {breaches}.", number(cost), length.trim_end())?;
            writeln!(out, "From {} to {}.", places.name(start), places.name(end))?;
        }
        (.., Some(needed)) => writeln!(out, "Unreachable within the budget. There is a way with --breaches {needed}.")?,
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
