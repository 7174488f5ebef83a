//! `gridcleave cost-distance`.

use std::io::{self, Write};

use gridcleave_io::output::Job;
use gridcleave_io::{CostDistanceAnswer, CostDistanceRequest};

use super::{end_line, travel};
use crate::args::CostDistanceArgs;
use crate::failure::{Result, warn};
use crate::progress::with_bar;
use crate::session::area;
use crate::words::{figures, printable};

pub(super) fn run(args: &CostDistanceArgs, out: &mut dyn Write) -> Result<()> {
    let mut session = args.ground.session(Job::Area, &[&args.from], args.sites.sites().files())?;
    let allocation_file = session.extra_output(args.allocation.as_deref(), Job::Values)?;
    let directions_file = session.extra_output(args.directions.as_deref(), Job::Values)?;
    let ground = args.ground.read(&session, &[&args.from])?;
    let request = (CostDistanceRequest::default().source(area(&args.from)).sites(args.sites.sites()))
        .breaches(args.breaches)
        .span(args.ground.steps.span)
        .to_source(args.to_source)
        .max_cost(args.max_cost)
        .allocation(allocation_file.is_some())
        .directions(directions_file.is_some());
    let grid = &ground.grid;
    let answer = with_bar("cost-distance", &ground.control, |control| grid.cost_distance(&request.control(control)))?;
    warn(answer.warnings());
    if session.has_outputs() {
        session.write(&ground.beneath(answer.report(grid)?))?;
    }
    session.write_extra(allocation_file, answer.allocation_report(grid)?.map(|report| ground.beneath(report)))?;
    session.write_extra(directions_file, answer.directions_report(grid)?.map(|report| ground.beneath(report)))?;
    if args.ground.output.json {
        return Ok(end_line(answer.write_json(out), out)?);
    }
    let costs = answer.distance().costs();
    travel::summarize_field(out, grid, costs, answer.distance().reached())?;
    list_catchments(out, &answer)?;
    writeln!(out, "Rules: {}", answer.rules())?;
    let regions = answer.source().into_iter().chain(answer.sites().into_iter().flatten().map(|(_, cells)| cells));
    Ok(travel::draw_field(out, grid, costs, regions.flat_map(|cells| cells.cells()), args.ground.output.show)?)
}

fn list_catchments(out: &mut dyn Write, answer: &CostDistanceAnswer) -> io::Result<()> {
    let Some((sites, allocation)) = answer.sites().zip(answer.distance().allocation()) else { return Ok(()) };
    let mut served = vec![0usize; sites.len() + 1];
    allocation.iter().for_each(|&site| served[site as usize] += 1);
    let row = |(place, (name, _)): (usize, &(String, _))| {
        vec![(place + 1).to_string(), served[place + 1].to_string(), printable(name)]
    };
    figures(out, &["site", "cells served", "name"], 1, sites.iter().enumerate().map(row))
}
