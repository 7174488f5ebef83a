//! `gridcleave cost-distance`.

use std::io::{self, Write};

use gridcleave::{Kind, Region, Terrain};
use gridcleave_io::output::{Job, percent};
use gridcleave_io::{CostDistanceAnswer, CostDistanceRequest, Counts, Grid, Reach};

use super::counts::{amount, by_zone, km2};
use crate::args::{JobArgs, Named};
use crate::canvas::{Canvas, Mark};
use crate::failure::Result;
use crate::session::Ground;
use crate::words::{cost, counted, figures, printable};

pub(super) fn run(args: &JobArgs<CostDistanceRequest>, out: &mut dyn Write) -> Result<()> {
    let mut named = Named::default();
    let request = args.request.read(&mut named)?;
    let job = if args.request.has("levels") { Job::Levels } else { Job::Area };
    answer(&Ground::read(&args.ground, job, named)?, args.ground.output.show, out, |grid, control| {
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
    if let Some(counts) = &answer.counts {
        list_levels(out, grid, counts)?;
        by_zone(out, counts, "within each cost", |row| (row.cost, row.weight, row.reached))?;
    }
    let greatest = answer.costs.iter().map(|cost| if cost.is_finite() { cost.to_bits() } else { 0 }).max();
    // Costs are never negative, so their bits are in the same order, and faster to compare.
    let greatest = greatest.map_or(0.0, f64::from_bits);
    let (cells, most) = (counted(answer.costs.len(), "cell"), cost(grid, greatest));
    writeln!(out, "Reached {} of {cells}, the most expensive at cost {most}.", answer.reached())?;
    match answer.counts.as_ref().map(|counts| answer.weight_reached.zip(counts.whole.weight)) {
        None => list_catchments(out, &answer)?,
        Some(Some((part, all))) => writeln!(
            out,
            "They hold {} of the weight of {}, or {}.",
            amount(part, all),
            amount(all, all),
            percent(part, all)
        )?,
        Some(None) => {}
    }
    writeln!(out, "Rules: {}", answer.question.rules)?;
    Ok(draw(grid.terrain(), &answer, greatest, shows).map_or(Ok(()), |canvas| canvas.print(out))?)
}

fn list_levels(out: &mut dyn Write, grid: &Grid, counts: &Counts<Reach>) -> io::Result<()> {
    let whole = &counts.whole;
    let Some(last) = counts.levels().iter().max_by(|one, other| one.cost.total_cmp(&other.cost)) else { return Ok(()) };
    let row = |name: String, cells: usize, area: Option<f64>, weight: Option<f64>| {
        let share = match weight.zip(whole.weight) {
            Some((part, all)) => vec![amount(part, all), percent(part, all)],
            None => vec![percent(cells as f64, whole.cells as f64)],
        };
        Vec::from_iter([name].into_iter().chain(area.map(km2)).chain([cells.to_string()]).chain(share))
    };
    let less = |all: Option<f64>, part: Option<f64>| {
        Some(if last.reached < whole.cells { (all? - part?).max(0.0) } else { 0.0 * all? })
    };
    let mut rows = Vec::from_iter(
        counts.levels().iter().map(|level| row(cost(grid, level.cost), level.reached, level.area_km2, level.weight)),
    );
    rows.push(row(
        "beyond".to_owned(),
        whole.cells - last.reached,
        less(whole.area_km2, last.area_km2),
        less(whole.weight, last.weight),
    ));
    rows.push(row("all".to_owned(), whole.cells, whole.area_km2, whole.weight));
    let heading =
        [Some("within"), whole.area_km2.map(|_| "km²"), Some("cells"), whole.weight.map(|_| "weight"), Some("share")];
    writeln!(out, "What is reached within each cost:")?;
    figures(out, &Vec::from_iter(heading.into_iter().flatten()), 0, rows.into_iter())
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
    let mut canvas = Canvas::of(terrain, wanted, |cell| match answer.costs[cell.row * terrain.cols() + cell.col] {
        cost if cost.is_finite() => {
            let tenth = ((10.0 * cost / greatest) as u8).min(9);
            Some(Mark::INSIDE.named((b'0' + tenth).into(), "digits: tenths of the greatest"))
        }
        _ => (terrain.kind(cell) == Kind::Open).then_some(Mark::OPEN.named('.', "unreached")),
    })?;
    let sites = answer.question.sites.iter().map(|(_, cells)| cells);
    canvas.paint(Mark::SOURCE, answer.question.source.iter().chain(sites).flat_map(Region::cells));
    Some(canvas)
}
