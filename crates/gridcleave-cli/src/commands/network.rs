//! `gridcleave network`.

use std::io::{self, Write};

use gridcleave::Link;
use gridcleave_io::output::{Job, duration};
use gridcleave_io::{Grid, NetworkAnswer, NetworkRequest};

use super::end_line;
use crate::args::NetworkArgs;
use crate::canvas::{Canvas, Mark};
use crate::failure::{Result, warn};
use crate::progress::with_bar;
use crate::words::{Places, counted, figures, number, printable};

pub(super) fn run(args: &NetworkArgs, out: &mut dyn Write) -> Result<()> {
    let mut session = args.ground.session(Job::Network, &[], args.sites.sites().files())?;
    let corridor_file = session.extra_output(args.corridor.as_deref(), Job::Values)?;
    let ground = args.ground.read(&session, &[])?;
    let (grid, output) = (&ground.grid, &args.ground.output);
    let canvas = Canvas::of(grid.terrain(), output.show).filter(|_| !output.json);
    let request = (NetworkRequest::default().sites(args.sites.sites()).breaches(args.breaches))
        .span(args.ground.steps.span)
        .links(args.links)
        .corridor(corridor_file.is_some())
        .omit_paths(canvas.is_none() && !session.writes_shapes());
    let answer = with_bar("network", &ground.control, |control| grid.network(&request.control(control)))?;
    warn(answer.warnings());
    session.write(&ground.beneath(answer.report(grid)))?;
    session.write_extra(corridor_file, answer.corridor_report(grid)?.map(|report| ground.beneath(report)))?;
    if output.json {
        return Ok(end_line(answer.write_json(out), out)?);
    }
    summarize(out, grid, &answer)?;
    let Some(mut canvas) = canvas else { return Ok(()) };
    let routes = || answer.network().links().iter().map(|link| &link.route);
    canvas.paint(Mark::PATH, routes().flat_map(|route| route.path()));
    canvas.paint(Mark::BREACH, routes().flat_map(|route| route.breached()));
    canvas.paint_all(Mark::SOURCE.named('S', "site"), answer.sites().iter().flat_map(|(_, cells)| cells.cells()));
    Ok(canvas.print(out)?)
}

fn summarize(out: &mut dyn Write, grid: &Grid, answer: &NetworkAnswer) -> io::Result<()> {
    let (network, places) = (answer.network(), Places::of(grid));
    let (links, sites) = (counted(network.links().len(), "link"), counted(answer.sites().len(), "site"));
    let total = network.links().iter().filter_map(|link| link.route.cost()).fold(0.0, |sum, cost| sum + cost);
    writeln!(out, "Network found: {links} among {sites}, at cost {} in all.", number(total))?;
    let name = |site: usize| printable(&answer.sites()[site].0);
    let is_walk = grid.terrain().walk().is_some();
    let row = |(link, &length): (&Link, &f64)| {
        let cost = network.costs()[link.from][link.to];
        let cost = if is_walk { duration(cost) } else { number(cost) };
        vec![cost, places.length(length), name(link.from), name(link.to)]
    };
    if !network.links().is_empty() {
        let heading = [if is_walk { "time" } else { "cost" }, "length", "from", "to"];
        figures(out, &heading, 2, network.links().iter().zip(answer.lengths()).map(row))?;
    }
    let later = network.costs().iter().enumerate().flat_map(|(from, costs)| &costs[from + 1..]);
    let apart = later.filter(|cost| cost.is_infinite()).count();
    if apart > 0 {
        writeln!(out, "No route joins {} of sites within the budget.", counted(apart, "pair"))?;
    }
    writeln!(out, "Rules: {}", answer.rules())
}
