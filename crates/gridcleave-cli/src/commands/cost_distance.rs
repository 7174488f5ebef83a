//! `gridcleave cost-distance`.

use std::io::{self, Write};

use gridcleave::{Kind, Region, Terrain};
use gridcleave_io::output::Job;
use gridcleave_io::{CostDistanceAnswer, CostDistanceRequest, Grid};

use crate::args::{JobArgs, Named};
use crate::canvas::{Canvas, Mark};
use crate::failure::Result;
use crate::session::Ground;
use crate::words::{cost, counted, figures, printable};

pub(super) fn run(args: &JobArgs<CostDistanceRequest>, out: &mut dyn Write) -> Result<()> {
    let mut named = Named::default();
    let request = args.request.read(&mut named)?;
    answer(&Ground::read(&args.ground, Job::Area, named)?, args.ground.output.show, out, |grid, control| {
        grid.cost_distance(&request.control(control))
    })
}

/// Runs the search and tells its answer.
pub(super) fn answer(
    ground: &Ground,
    shows: bool,
    out: &mut dyn Write,
    search: impl FnOnce(&Grid, gridcleave::Control) -> gridcleave_io::Result<CostDistanceAnswer>,
) -> Result<()> {
    let (grid, answer) = (&ground.grid, ground.run("cost-distance", search)?);
    if !ground.deliver(&answer, answer.report(grid), out)? {
        return Ok(());
    }
    let greatest = answer.costs.iter().copied().filter(|cost| cost.is_finite()).fold(0.0, f64::max);
    let (cells, most) = (counted(answer.costs.len(), "cell"), cost(grid, greatest));
    writeln!(out, "Reached {} of {cells}, the most expensive at cost {most}.", answer.reached())?;
    list_catchments(out, &answer)?;
    writeln!(out, "Rules: {}", answer.question.rules)?;
    Ok(draw(grid.terrain(), &answer, greatest, shows).map_or(Ok(()), |canvas| canvas.print(out))?)
}

fn list_catchments(out: &mut dyn Write, answer: &CostDistanceAnswer) -> io::Result<()> {
    let (sites @ [_, ..], Some(allocation)) = (&answer.question.sites[..], &answer.allocation) else { return Ok(()) };
    let mut served = vec![0usize; sites.len() + 1];
    allocation.iter().for_each(|&site| served[site as usize] += 1);
    let row = |(place, (name, _)): (usize, &(String, _))| {
        vec![(place + 1).to_string(), served[place + 1].to_string(), printable(name)]
    };
    figures(out, &["site", "cells served", "name"], 1, sites.iter().enumerate().map(row))
}

fn draw(terrain: &Terrain, answer: &CostDistanceAnswer, greatest: f64, wanted: bool) -> Option<Canvas> {
    let canvas = Canvas::new(terrain.rows(), terrain.cols(), wanted)?;
    let mut canvas = canvas.fill(|cell| match answer.costs[cell.row * terrain.cols() + cell.col] {
        cost if cost.is_finite() => {
            let tenth = ((10.0 * cost / greatest) as u8).min(9);
            Mark::INSIDE.named((b'0' + tenth).into(), "digits: tenths of the greatest")
        }
        _ if terrain.kind(cell) == Kind::Open => Mark::OPEN.named('.', "unreached"),
        _ => Mark::of(terrain, cell),
    });
    let sites = answer.question.sites.iter().map(|(_, cells)| cells);
    canvas.paint_all(Mark::SOURCE, answer.question.source.iter().chain(sites).flat_map(Region::cells));
    Some(canvas)
}
