//! `gridcleave network`.

use std::io::{self, Write};

use gridcleave::internal::join;
use gridcleave::{Link, Links};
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
    let canvas = Canvas::of(grid.terrain(), output.show, |_| None).filter(|_| !output.json);
    let request = request.paths(canvas.is_some() || ground.session.outputs.has(|file| !file.is_table()));
    let network = ground.run("network", |grid, control| {
        let network = grid.network(&request.control(control.clone()))?;
        if output.json {
            network.costs_under(&control)?;
        }
        Ok::<_, gridcleave_io::Error>(network)
    })?;
    if !ground.deliver(&network, network.report(grid), out)? {
        return Ok(());
    }
    summarize(out, grid, &network)?;
    let Some(mut canvas) = canvas else { return Ok(()) };
    let routes = || network.links.iter().map(|link| &link.route);
    canvas.paint(Mark::PATH, routes().flat_map(|route| route.path()));
    canvas.paint(Mark::BREACH, routes().flat_map(|route| route.breached()));
    let (sites, targets) = network.question.sites.split_at(network.site_count());
    for (mark, places) in [(Mark::SOURCE.named('S', "site"), sites), (Mark::TARGET, targets)] {
        canvas.paint(mark, places.iter().flat_map(|(_, cells)| cells.cells()));
    }
    Ok(canvas.print(out)?)
}

fn summarize(out: &mut dyn Write, grid: &Grid, network: &NetworkAnswer) -> io::Result<()> {
    let (question, places) = (&network.question, Places::of(grid));
    let (links, sites) = (counted(network.links.len(), "link"), counted(network.site_count(), "site"));
    let total = network.links.iter().filter_map(|link| link.route.cost()).fold(0.0, |sum, cost| sum + cost);
    let ends = match network.targets {
        0 => format!("among {sites}"),
        targets => format!("from {sites} to {}", counted(targets, "target")),
    };
    writeln!(out, "Network found: {links} {ends}, at cost {} in all.", number(total))?;
    let is_walk = grid.terrain().walk().is_some();
    let row = |(link, &length): (&Link, &f64)| {
        let cost = link.route.cost().unwrap_or(f64::INFINITY);
        let [from, to] = network.names(link).map(printable);
        let cost = if is_walk { duration(cost) } else { number(cost) };
        vec![cost, places.length(length), from, to]
    };
    if !network.links.is_empty() {
        let heading = [if is_walk { "time" } else { "cost" }, "length", "from", "to"];
        figures(out, &heading, 2, network.links.iter().zip(&network.lengths).map(row))?;
    }
    let (sites, links) = (network.site_count(), network.links.len());
    if network.kind == Links::All {
        let apart = if network.targets > 0 { sites * network.targets } else { sites * (sites - 1) / 2 } - links;
        if apart > 0 {
            writeln!(out, "No route joins {} of sites within the budget.", counted(apart, "pair"))?;
        }
    } else {
        let mut parents = Vec::from_iter(0..sites as u32);
        let joins = network.links.iter().filter(|link| join(&mut parents, link.from as u32, link.to as u32)).count();
        if joins + 1 < sites {
            writeln!(out, "The sites fall into {} groups that no link joins.", sites - joins)?;
        }
    }
    writeln!(out, "Rules: {}", question.rules)
}
