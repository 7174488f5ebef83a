//! `gridcleave cut`.

use std::io::{self, Write};
use std::path::Path;

use gridcleave::{Cell, CutLine, CutStatus, CutTradeoff, Kind, Mask, Price, Target, Terrain};
use gridcleave_io::output::Job;
use gridcleave_io::{CutAnswer, CutRequest, Surface};

use super::{Outcome, end_line};
use crate::args::CutArgs;
use crate::canvas::{Canvas, Mark};
use crate::failure::{Failure, Result, warn};
use crate::progress::with_bar;
use crate::session::{Session, area, region_files};
use crate::words::{Places, counted, figures, number};

/// A proof on fractions can have a path for every third cell, and counting them takes far longer than the cut.
const MOST_COUNTED: usize = 1000;

pub(super) fn run(args: &CutArgs, out: &mut dyn Write) -> Result<Outcome> {
    if args.units.is_some() && args.price != Some(Price::Length) {
        return Err(Failure::Message("--units goes only with `--price length`; a cell has no length".to_owned()));
    }
    let regions = [&args.from[..], &args.to, &args.no_build, &args.protect];
    let reward = Vec::from_iter(args.reward.as_ref().and_then(Surface::file).map(Path::to_owned));
    let inputs = [args.map.inputs(), args.cells.inputs(), region_files(&regions), reward].concat();
    let mut session = Session::new(&args.output, Job::Cut, inputs)?;
    let inside_file = session.extra_output(args.inside.as_deref(), Job::Area)?;
    let settings = session.settings(&args.map, &args.cells)?.units(args.units);
    let ground = session.read_ground(&args.map, &settings, &regions)?;
    let request = (CutRequest::default().source(area(&args.from)).target(area(&args.to)))
        .no_build(area(&args.no_build))
        .protect(area(&args.protect))
        .price(args.price)
        .reward(args.reward.clone())
        .tradeoff(args.tradeoff)
        .nearest(args.nearest)
        .proof(args.proof)
        .chokepoints(args.chokepoints);
    let answer = with_bar("cut", &ground.control, |control| ground.grid.cut(&request.control(control)))?;
    warn(answer.warnings());
    if session.has_outputs() {
        session.write(&ground.beneath(answer.report(&ground.grid)))?;
    }
    session.write_extra(inside_file, Some(ground.beneath(answer.inside_report(&ground.grid))))?;
    if args.output.json {
        end_line(answer.write_json(out), out)?;
    } else {
        summarize(out, Places::of(&ground.grid), &answer)?;
        if let Some(canvas) = draw(ground.grid.cut_terrain(), &answer, args.output.show, [Mark::SOURCE, Mark::TARGET]) {
            canvas.print(out)?;
        }
    }
    Ok(if answer.cut().status() == CutStatus::Impossible { Outcome::NoWay } else { Outcome::Answered })
}

pub(super) fn draw(terrain: &Terrain, answer: &CutAnswer, wanted: bool, [source, target]: [Mark; 2]) -> Option<Canvas> {
    let cut = answer.cut();
    let mut canvas = Canvas::new(terrain.rows(), terrain.cols(), wanted)?.fill(|cell| match cut.inside() {
        Some(inside) if inside.contains(cell) => Mark::INSIDE,
        _ => Mark::of(terrain, cell),
    });
    let is_open = |cell: &Cell| terrain.kind(*cell) == Kind::Open;
    canvas.paint_all(Mark::PROOF, cut.proof_paths().into_iter().flatten().flat_map(|part| part.path));
    canvas.paint(Mark::LEAK, cut.leak());
    let protected = answer.protected().into_iter().flat_map(|cells| cells.cells());
    canvas.paint_all(source.named('P', "protected"), protected.filter(is_open));
    canvas.paint_all(source, answer.source().cells().filter(is_open));
    if let Target::Region(cells) = answer.target() {
        canvas.paint_all(target, cells.cells().filter(is_open));
    }
    canvas.paint(Mark::CHOKEPOINT, cut.chokepoints().unwrap_or_default());
    canvas.paint(Mark::CUT, cut.cells());
    Some(canvas)
}

fn summarize(out: &mut dyn Write, places: Places<'_>, answer: &CutAnswer) -> io::Result<()> {
    let cut = answer.cut();
    let inside = counted(cut.inside().map_or(0, Mask::count), "cell");
    match (cut.cost().map(number), answer.lines()) {
        (None, _) => explain_leak(out, places, answer)?,
        _ if cut.status() == CutStatus::Sealed => {
            writeln!(out, "Sealed already: no path joins source and target. The source reaches {inside}.")?;
        }
        (Some(cost), Some(lines)) => {
            let (length, stretches) = (places.length(answer.length().unwrap_or(0.0)), counted(lines.len(), "stretch"));
            writeln!(out, "Line found: cost {cost}, length {length} in {stretches}, {inside} inside.")?;
            list_lines(out, places, lines)?;
        }
        (Some(cost), None) => {
            writeln!(out, "Cut found: cost {cost}, {} to block, {inside} inside.", counted(cut.cells().len(), "cell"))?;
            places.list(out, "Block", cut.cells())?;
            if let Some(paths) = cut.proof_paths() {
                let paths = match paths.take(MOST_COUNTED + 1).count() {
                    count @ ..=MOST_COUNTED => counted(count, "path"),
                    _ => format!("more than {}", counted(MOST_COUNTED, "path")),
                };
                writeln!(out, "Proof: {cost} is carried by {paths}, with no cell above its cost; no cut is cheaper.")?;
            }
            match cut.chokepoints() {
                Some([]) => writeln!(out, "Chokepoints: none")?,
                Some(cells) => places.list(out, "Chokepoints", cells)?,
                None => {}
            }
        }
    }
    if let Some((kept, earned)) = cut.kept().zip(cut.earned()) {
        writeln!(out, "It keeps {}, which earn {}.", counted(kept, "cell"), number(earned))?;
    }
    if let Some(rows) = cut.tradeoff().filter(|rows| !rows.is_empty()) {
        writeln!(out, "Trade-off (give a row's reward as --reward to get its cut):")?;
        let row = |row: &CutTradeoff| vec![number(row.cost), row.kept.to_string(), row.reward.to_string()];
        figures(out, &["cost", "cells kept", "reward"], 0, rows.iter().map(row))?;
    }
    writeln!(out, "Rules: {}", answer.rules())
}

fn explain_leak(out: &mut dyn Write, places: Places<'_>, answer: &CutAnswer) -> io::Result<()> {
    match answer.cut().leak() {
        &[cell] => writeln!(out, "Impossible: the source meets the target at {}.", places.name(cell))?,
        leak => {
            writeln!(out, "Impossible: a path of {} that cannot be blocked is left.", counted(leak.len(), "cell"))?;
            places.list(out, "Leak", leak)?;
        }
    }
    writeln!(out, "Why: {}.", answer.why_impossible().unwrap_or_default())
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
