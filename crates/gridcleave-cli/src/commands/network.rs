//! `gridcleave network`.

use std::io::{self, Write};

use gridcleave::Link;
use gridcleave_io::output::{Job, duration};
use gridcleave_io::{Grid, NetworkAnswer, NetworkRequest};

use crate::args::{JobArgs, Named};
use crate::canvas::{Canvas, Mark};
use crate::failure::Result;
use crate::session::Ground;
use crate::words::{Places, counted, figures, number, printable};

pub(super) fn run(args: &JobArgs<NetworkRequest>, out: &mut dyn Write) -> Result<()> {
    let mut named = Named::default();
    let request = args.request.read(&mut named)?;
    let ground = Ground::read(&args.ground, Job::Network, named)?;
    let (grid, output) = (&ground.grid, &args.ground.output);
    let canvas = Canvas::of(grid.terrain(), output.show).filter(|_| !output.json);
    let request = request.paths(canvas.is_some() || ground.session.outputs.has(|file| !file.is_table()));
    let network = ground.run("network", |grid, control| grid.network(&request.control(control)))?;
    if !ground.deliver(&network, network.report(grid), out)? {
        return Ok(());
    }
    summarize(out, grid, &network)?;
    let Some(mut canvas) = canvas else { return Ok(()) };
    let routes = || network.links.iter().map(|link| &link.route);
    canvas.paint(Mark::PATH, routes().flat_map(|route| route.path()));
    canvas.paint(Mark::BREACH, routes().flat_map(|route| route.breached()));
    canvas
        .paint_all(Mark::SOURCE.named('S', "site"), network.question.sites.iter().flat_map(|(_, cells)| cells.cells()));
    Ok(canvas.print(out)?)
}

fn summarize(out: &mut dyn Write, grid: &Grid, network: &NetworkAnswer) -> io::Result<()> {
    let (question, places) = (&network.question, Places::of(grid));
    let (links, sites) = (counted(network.links.len(), "link"), counted(question.sites.len(), "site"));
    let total = network.links.iter().filter_map(|link| link.route.cost()).fold(0.0, |sum, cost| sum + cost);
    writeln!(out, "Network found: {links} among {sites}, at cost {} in all.", number(total))?;
    let name = |site: usize| printable(question.name(site));
    let is_walk = grid.terrain().walk().is_some();
    let row = |(link, &length): (&Link, &f64)| {
        let cost = network.costs[link.from][link.to];
        let cost = if is_walk { duration(cost) } else { number(cost) };
        vec![cost, places.length(length), name(link.from), name(link.to)]
    };
    if !network.links.is_empty() {
        let heading = [if is_walk { "time" } else { "cost" }, "length", "from", "to"];
        figures(out, &heading, 2, network.links.iter().zip(&network.lengths).map(row))?;
    }
    let later = network.costs.iter().enumerate().flat_map(|(from, costs)| &costs[from + 1..]);
    let apart = later.filter(|cost| cost.is_infinite()).count();
    if apart > 0 {
        writeln!(out, "No route joins {} of sites within the budget.", counted(apart, "pair"))?;
    }
    writeln!(out, "Rules: {}", question.rules)
}
