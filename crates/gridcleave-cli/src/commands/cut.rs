//! `gridcleave cut`.

use std::io::{self, Write};

use gridcleave::{Cell, CutLine, CutStatus, CutTradeoff, Kind, Mask, Region, Terrain};
use gridcleave_io::output::Job;
use gridcleave_io::{CutAnswer, CutRequest};

use super::Outcome;
use crate::args::{JobArgs, Named};
use crate::canvas::{Canvas, Mark};
use crate::failure::{Failure, Result};
use crate::session::Ground;
use crate::words::{Places, counted, figures, number};

/// A proof on fractions can have a path for every third cell, and counting them takes far longer than the cut.
const MOST_COUNTED: usize = 1000;

pub(super) fn run(args: &JobArgs<CutRequest, false>, out: &mut dyn Write) -> Result<Outcome> {
    let mut named = Named::default();
    let request = args.request.read(&mut named)?;
    if args.ground.settings.has("units") && !request.is_line() {
        return Err(Failure::Message("--units goes only with `--price length`; a cell has no length".to_owned()));
    }
    let ground = Ground::read(&args.ground, Job::Cut, named)?;
    let (grid, cut) = (&ground.grid, ground.run("cut", |grid, control| grid.cut(&request.control(control)))?);
    if ground.deliver(&cut, cut.report(grid), out)? {
        summarize(out, Places::of(grid), &cut)?;
        if let Some(canvas) = draw(grid.cut_terrain(), &cut, args.ground.output.show, [Mark::SOURCE, Mark::TARGET]) {
            canvas.print(out)?;
        }
    }
    Ok(if cut.status == CutStatus::Impossible { Outcome::NoWay } else { Outcome::Answered })
}

pub(super) fn draw(terrain: &Terrain, cut: &CutAnswer, wanted: bool, [source, target]: [Mark; 2]) -> Option<Canvas> {
    let is_inside = |cell| cut.inside.as_ref().is_some_and(|inside| inside.contains(cell));
    let mut canvas = Canvas::of(terrain, wanted, |cell| is_inside(cell).then_some(Mark::INSIDE))?;
    canvas.paint(Mark::PROOF, cut.proof_paths().into_iter().flatten().flat_map(|part| part.path));
    canvas.paint(Mark::LEAK, &cut.leak);
    let asked = &cut.question;
    let regions =
        [(source.named('P', "protected"), &asked.protected), (source, &asked.source), (target, &asked.target)];
    for (mark, region) in regions {
        canvas.paint(mark, region.iter().flat_map(Region::cells).filter(|&cell| terrain.kind(cell) == Kind::Open));
    }
    canvas.paint(Mark::CHOKEPOINT, cut.chokepoints.iter().flatten());
    canvas.paint(Mark::CUT, &cut.cells);
    Some(canvas)
}

fn summarize(out: &mut dyn Write, places: Places<'_>, cut: &CutAnswer) -> io::Result<()> {
    let inside = counted(cut.inside.as_ref().map_or(0, Mask::count), "cell");
    match (cut.cost.map(number), &cut.lines) {
        (None, _) => explain_leak(out, places, cut)?,
        _ if cut.status == CutStatus::Sealed => {
            writeln!(out, "Sealed already: no path joins source and target. The source reaches {inside}.")?;
        }
        (Some(cost), Some(lines)) => {
            let (length, stretches) = (places.length(cut.length().unwrap_or(0.0)), counted(lines.len(), "stretch"));
            writeln!(out, "Line found: cost {cost}, length {length} in {stretches}, {inside} inside.")?;
            list_lines(out, places, lines)?;
        }
        (Some(cost), None) => {
            writeln!(out, "Cut found: cost {cost}, {} to block, {inside} inside.", counted(cut.cells.len(), "cell"))?;
            places.list(out, "Block", &cut.cells)?;
            if let Some(paths) = cut.proof_paths() {
                let paths = match paths.take(MOST_COUNTED + 1).count() {
                    count @ ..=MOST_COUNTED => counted(count, "path"),
                    _ => format!("more than {}", counted(MOST_COUNTED, "path")),
                };
                writeln!(out, "Proof: {cost} is carried by {paths}, with no cell above its cost; no cut is cheaper.")?;
            }
            match cut.chokepoints.as_deref() {
                Some([]) => writeln!(out, "Chokepoints: none")?,
                Some(cells) => places.list(out, "Chokepoints", cells)?,
                None => {}
            }
        }
    }
    if let Some((kept, earned)) = cut.kept.zip(cut.earned) {
        writeln!(out, "It keeps {}, which earn {}.", counted(kept, "cell"), number(earned))?;
    }
    if let Some(weight) = cut.weight {
        writeln!(out, "The cells that it keeps hold a weight of {}.", number(weight))?;
    }
    if let Some(rows) = cut.tradeoff.as_ref().filter(|rows| !rows.is_empty()) {
        writeln!(out, "Trade-off (give a row's reward as --reward to get its cut):")?;
        let row = |row: &CutTradeoff| {
            let kept = row.weight.map_or(row.kept.to_string(), number);
            vec![number(row.cost), kept, row.inside.to_string(), row.reward.to_string()]
        };
        let kept = if cut.weight.is_some() { "weight kept" } else { "cells kept" };
        figures(out, &["cost", kept, "cells inside", "reward"], 0, rows.iter().map(row))?;
    }
    writeln!(out, "Rules: {}", cut.question.rules)
}

fn explain_leak(out: &mut dyn Write, places: Places<'_>, cut: &CutAnswer) -> io::Result<()> {
    match &cut.leak[..] {
        &[cell] => writeln!(out, "Impossible: the source meets the target at {}.", places.name(cell))?,
        leak => {
            writeln!(out, "Impossible: a path of {} that cannot be blocked is left.", counted(leak.len(), "cell"))?;
            places.list(out, "Leak", leak)?;
        }
    }
    writeln!(out, "Why: {}.", cut.reason.as_deref().unwrap_or_default())
}

fn list_lines(out: &mut dyn Write, places: Places<'_>, lines: &[CutLine]) -> io::Result<()> {
    // An end lies half a step beyond its cell's centre.
    let cell = |point: Option<&[f64; 2]>| point.map(|&[row, col]| places.name(Cell::new(row as usize, col as usize)));
    let row = |(place, line): (usize, &CutLine)| {
        let course = match &line.points[..] {
            [first, .., last] if first == last => format!("a ring through {}", cell(Some(first)).unwrap_or_default()),
            points => {
                let mut centres = points.iter().filter(|point| point.iter().all(|part| part.fract() == 0.0));
                let (first, last) = (cell(centres.clone().next()), cell(centres.next_back()));
                format!("{} to {}", first.unwrap_or_default(), last.unwrap_or_default())
            }
        };
        vec![place.to_string(), number(line.length), number(line.cost), course]
    };
    figures(out, &["stretch", "length", "cost", "where"], 1, (1..lines.len() + 1).zip(lines).map(row))
}
