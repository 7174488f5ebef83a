//! `gridcleave melt`.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::Path;

use gridcleave::{Cause, Cell, Melt, MeltStatus, Rule};
use gridcleave_io::output::Job;
use gridcleave_io::{MeltAnswer, MeltRequest};

use super::end_line;
use crate::args::MeltArgs;
use crate::canvas::{Canvas, Mark};
use crate::failure::{Result, warn};
use crate::progress::with_bar;
use crate::session::{Session, area};
use crate::words::{self, Places, counted, table};

/// How many splits the summary lists.
const LISTED: usize = 8;

pub(super) fn run(args: &MeltArgs, out: &mut dyn Write) -> Result<()> {
    let regions = args.sea.iter().chain(&args.from).chain(&args.to).map(Path::new);
    let session = Session::new(&args.output, Job::Melt, regions.chain([args.map.map.as_path()]))?;
    let map = session.read_map(&args.map)?;
    let request =
        MeltRequest::default().rule(args.rule).connectivity(args.map.connectivity).start(args.start).at(args.at);
    let request = request.min_size(args.min_size).sea(area(&args.sea)).source(area(&args.from)).target(area(&args.to));
    let answer = with_bar("melt", &session.control, |control| map.melt(&request.control(control)))?;
    warn(answer.warnings());
    session.write(&answer.report(&map))?;
    if args.output.json {
        return Ok(end_line(answer.write_json(out), out)?);
    }
    let (format, georef) = (map.format(), map.georef().cloned());
    drop(map);
    let clock = if args.rule.unwrap_or_default() == Rule::Exposure { "year" } else { "level" };
    let summary = Summary { answer: &answer, places: Places { format, georef: georef.as_ref() }, clock };
    let splits = Splits::of(answer.melt());
    summary.print_splits(out, &splits)?;
    summary.print_course(out)?;
    if let Some(time) = args.at {
        let pieces = answer.pieces_at(time)?;
        let (count, area) =
            (pieces.iter().max().copied().unwrap_or(0), pieces.iter().filter(|&&piece| piece > 0).count());
        writeln!(out, "At {}: {}, {}.", summary.time(time), counted(count as usize, "piece"), counted(area, "cell"))?;
    }
    if args.min_size.is_none() && splits.small >= LISTED {
        writeln!(out, "{} of the splits part under 10 cells; --min-size 10 leaves such crumbs out.", splits.small)?;
    }
    writeln!(out, "Rules: {}", answer.rules())?;
    let shown = splits.largest.first().map_or(args.start.unwrap_or(0.0), |split| split.time);
    summary.draw(out, args.at.unwrap_or(shown), args.output.show)
}

/// One piece becoming several.
#[derive(Clone, Copy)]
struct Split {
    time: f64,
    pieces: usize,
    /// The area of the largest new piece.
    kept: usize,
    /// The area of the others.
    parted: usize,
    /// Where the largest of the others came loose.
    neck: Option<Cell>,
}

#[derive(Default)]
struct Splits {
    /// Those that part the most area, the most first.
    largest: Vec<Split>,
    count: usize,
    /// How many part under 10 cells.
    small: usize,
}

impl Splits {
    fn of(melt: &Melt) -> Self {
        let (mut splits, mut born_together) = (Self::default(), Vec::new());
        let mut children = melt.lineage().filter_map(|piece| Some((piece.parent?, piece))).peekable();
        while let Some(time) = children.peek().map(|(_, piece)| piece.born) {
            born_together.clear();
            while let Some((parent, piece)) = children.next_if(|(_, piece)| piece.born == time) {
                born_together.push([parent, piece.area, piece.id].map(|number| number as u32));
            }
            born_together.sort_unstable_by_key(|&[parent, area, id]| (parent, Reverse(area), id));
            for siblings in born_together.chunk_by(|one, next| one[0] == next[0]) {
                let parted = siblings[1..].iter().map(|&[_, area, _]| area as usize).sum();
                let neck = siblings.get(1).and_then(|&[.., id]| melt.piece(id as usize)?.neck);
                splits.add(Split { time, pieces: siblings.len(), kept: siblings[0][1] as usize, parted, neck });
            }
        }
        splits
    }

    fn add(&mut self, split: Split) {
        self.count += 1;
        self.small += usize::from(split.parted < 10);
        self.largest.insert(self.largest.partition_point(|known| known.parted >= split.parted), split);
        self.largest.truncate(LISTED);
    }
}

struct Summary<'a> {
    answer: &'a MeltAnswer,
    places: Places<'a>,
    /// What a time is called.
    clock: &'static str,
}

impl Summary<'_> {
    fn time(&self, time: f64) -> String {
        format!("{} {}", self.clock, words::time(time))
    }

    fn print_splits(&self, out: &mut dyn Write, splits: &Splits) -> io::Result<()> {
        let melt = self.answer.melt();
        let Some(first) = melt.first_split() else {
            return match (melt.status(), melt.timeline().next_back()) {
                (MeltStatus::Holds, _) => writeln!(out, "The land holds: no piece splits, and some is left for ever."),
                (_, Some(end)) if melt.lineage().len() > 0 => {
                    writeln!(out, "The land vanishes without a split, at {}.", self.time(end.time))
                }
                _ => writeln!(out, "There is no piece of land at the start."),
            };
        };
        match splits.count {
            1 => writeln!(out, "The land splits once:")?,
            count if count <= LISTED => writeln!(out, "The land splits {count} times. By the area that they part:")?,
            count => writeln!(out, "The land splits {count} times. The {LISTED} that part the most area:")?,
        }
        let row = |split: &Split| {
            let neck = split.neck.map(|cell| self.places.name(cell)).unwrap_or_default();
            [words::time(split.time), split.parted.to_string(), split.kept.to_string(), split.pieces.to_string(), neck]
        };
        table(out, [self.clock, "cells parted", "from", "pieces", "neck"], splits.largest.iter().map(row))?;
        writeln!(out, "The first split is at {}.", self.time(first))
    }

    fn print_course(&self, out: &mut dyn Write) -> io::Result<()> {
        let melt = self.answer.melt();
        let state =
            |moment: gridcleave::Moment| format!("{} at {}", counted(moment.pieces, "piece"), self.time(moment.time));
        if let Some((start, end)) =
            melt.timeline().next().filter(|start| start.pieces > 0).zip(melt.timeline().next_back())
        {
            write!(out, "It starts as {}, with {}", state(start), counted(start.area, "cell"))?;
            let peak = melt.timeline().rev().max_by_key(|moment| moment.pieces);
            if let Some(peak) = peak.filter(|peak| peak.pieces > start.pieces.max(end.pieces)) {
                write!(out, "; peaks at {}", state(peak))?;
            }
            match end.pieces {
                _ if end == start => writeln!(out, ".")?,
                0 => writeln!(out, "; is gone at {}.", self.time(end.time))?,
                _ => writeln!(out, "; ends as {}.", state(end))?,
            }
        }
        let Some(parting) = melt.parting() else {
            return if self.answer.has_regions() {
                writeln!(out, "Land joins the two regions for ever.")
            } else {
                Ok(())
            };
        };
        let (time, neck) =
            (self.time(parting.time), parting.neck.map(|cell| self.places.name(cell)).unwrap_or_default());
        match parting.cause {
            Cause::Apart => writeln!(out, "No land joins the two regions, even at the start."),
            Cause::SourceLost => writeln!(out, "The regions part at {time}, as --from loses its last land, at {neck}."),
            Cause::TargetLost => writeln!(out, "The regions part at {time}, as --to loses its last land, at {neck}."),
            _ => writeln!(out, "The regions part at {time}, at the neck {neck}."),
        }
    }

    fn draw(&self, out: &mut dyn Write, time: f64, wanted: bool) -> Result<()> {
        let (melt, loss) = (self.answer.melt(), self.answer.melt().loss());
        let Some(canvas) = Canvas::new(loss.rows(), loss.cols(), wanted) else { return Ok(()) };
        let pieces = self.answer.pieces_at(time)?;
        let mut canvas = canvas.fill(|cell| match (pieces[cell.row * loss.cols() + cell.col], loss.get(cell)) {
            (_, None) => Mark::NODATA,
            (0, Some(lost)) if lost <= time => Mark::SEA,
            (0, _) => Mark::CRUMB,
            (piece, _) => Mark::piece(piece),
        });
        canvas.paint_all(Mark::NECK, melt.lineage().filter(|piece| piece.born == time).filter_map(|piece| piece.neck));
        write!(out, "\nThe pieces at {}:", self.time(time))?;
        Ok(canvas.print(out)?)
    }
}
