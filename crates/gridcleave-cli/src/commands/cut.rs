//! `gridcleave cut`.

use std::io::{self, Write};
use std::path::Path;

use gridcleave::{CutStatus, Kind, Mask, Target, Terrain};
use gridcleave_io::output::Job;
use gridcleave_io::{CutAnswer, CutRequest};

use super::{Outcome, end_line};
use crate::args::CutArgs;
use crate::canvas::{Canvas, Mark};
use crate::failure::{Result, warn};
use crate::progress::with_bar;
use crate::session::{Session, area};
use crate::words::{Places, counted, number};

pub(super) fn run(args: &CutArgs, out: &mut dyn Write) -> Result<Outcome> {
    let regions = args.from.iter().chain(&args.to).chain(&args.no_build).map(Path::new);
    let inputs = [args.map.map.as_path()].into_iter().chain(regions).chain(args.cells.inputs());
    let session = Session::new(&args.output, Job::Cut, inputs)?;
    let settings = session.settings(&args.map, &args.cells)?;
    let ground = session.read_ground(&args.map, &settings, &[&args.from, &args.to, &args.no_build])?;
    let request = CutRequest::default().source(area(&args.from)).target(area(&args.to)).no_build(area(&args.no_build));
    let request = request.nearest(args.nearest).proof(args.proof).chokepoints(args.chokepoints);
    let answer = with_bar("cut", &session.control, |control| ground.grid.cut(&request.control(control)))?;
    warn(answer.warnings());
    session.write(&ground.beneath(answer.report(&ground.grid)))?;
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
    let is_open = |cell: &gridcleave::Cell| terrain.kind(*cell) == Kind::Open;
    canvas.paint(Mark::PROOF, cut.proof().unwrap_or_default().iter().flat_map(|part| &part.path));
    canvas.paint(Mark::LEAK, cut.leak());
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
    match cut.cost() {
        None if cut.leak().len() == 1 => {
            writeln!(out, "Impossible: the source meets the target at {}.", places.name(cut.leak()[0]))?;
        }
        None => {
            writeln!(
                out,
                "Impossible: a path of {} that cannot be blocked is left.",
                counted(cut.leak().len(), "cell")
            )?;
            places.list(out, "Leak", cut.leak())?;
        }
        Some(_) if cut.status() == CutStatus::Sealed => {
            writeln!(out, "Sealed already: no path joins source and target. The source reaches {inside}.")?;
        }
        Some(cost) => {
            let (cost, cells) = (number(cost), counted(cut.cells().len(), "cell"));
            writeln!(out, "Cut found: cost {cost}, {cells} to block, {inside} inside.")?;
            places.list(out, "Block", cut.cells())?;
            if let Some(proof) = cut.proof() {
                let paths = counted(proof.len(), "path");
                writeln!(out, "Proof: {cost} is carried by {paths}, with no cell above its cost; no cut is cheaper.")?;
            }
            match cut.chokepoints() {
                Some([]) => writeln!(out, "Chokepoints: none")?,
                Some(cells) => places.list(out, "Chokepoints", cells)?,
                None => {}
            }
        }
    }
    writeln!(out, "Rules: {}", answer.rules())
}
