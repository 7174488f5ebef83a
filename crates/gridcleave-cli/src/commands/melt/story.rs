//! The part of a melt's summary that tells of its splits and its course.

use std::io::{self, Write};

use gridcleave::{Cause, Mask, MeltStatus, Moment};
use gridcleave_io::geo::Georef;
use gridcleave_io::output::Split;

use super::Summary;
use crate::args::MeltArgs;
use crate::canvas::{Canvas, Mark};
use crate::commands::counts::km2;
use crate::failure::Result;
use crate::words::{counted, table};

/// How many splits the summary lists.
const LISTED: usize = 8;

impl Summary<'_> {
    pub(super) fn print_story(&self, out: &mut dyn Write, args: &MeltArgs) -> Result<()> {
        let melt = &self.answer.melt;
        let greatest = self.answer.greatest_splits(LISTED, f64::INFINITY);
        let tally = |[all, small]: [usize; 2], split: Split| [all + 1, small + usize::from(split.parted < 10)];
        let [count, small] = self.answer.splits().fold([0, 0], tally);
        let is_asked_else = args.request.has("levels") || args.request.has("sites");
        match melt.first_split() {
            None => self.print_no_split(out)?,
            Some(first) if is_asked_else => {
                writeln!(out, "The land has {}, the first at {}.", counted(count, "split"), self.time(first))?;
            }
            Some(first) => {
                self.print_splits(out, &greatest, count)?;
                writeln!(out, "The first split is at {}.", self.time(first))?;
            }
        }
        self.print_course(out)?;
        self.print_parting(out)?;
        if let Some(time) = self.answer.at {
            let (pieces, area) = self.state_at(time)?;
            writeln!(out, "At {}: {}, {area}.", self.time(time), counted(pieces, "piece"))?;
        }
        if !args.request.has("min_size") && small >= LISTED {
            writeln!(out, "{small} of the splits part under 10 cells; --min-size 10 leaves such crumbs out.")?;
        }
        writeln!(out, "Rules: {}", self.answer.question.rules)?;
        let shown = greatest.first().map_or(melt.start(), |split| split.time);
        self.draw(out, self.answer.at.unwrap_or(shown), args.output.show)
    }

    fn print_no_split(&self, out: &mut dyn Write) -> io::Result<()> {
        let melt = &self.answer.melt;
        match (melt.status(), melt.until(), melt.timeline().next_back()) {
            (MeltStatus::Holds, Some(until), _) => {
                writeln!(out, "The land holds: no piece splits up to {}.", self.time(until))
            }
            (MeltStatus::Holds, ..) => writeln!(out, "The land holds: no piece splits, and some is left for ever."),
            (.., Some(end)) if melt.lineage().len() > 0 => {
                writeln!(out, "The land vanishes without a split, at {}.", self.time(end.time))
            }
            _ => writeln!(out, "There is no piece of land at the start."),
        }
    }

    fn print_splits(&self, out: &mut dyn Write, greatest: &[Split], count: usize) -> io::Result<()> {
        match count {
            1 => writeln!(out, "The land splits once:")?,
            ..=LISTED => writeln!(out, "The land splits {count} times. By the area that they part:")?,
            _ => writeln!(out, "The land splits {count} times. The {LISTED} that part the most area:")?,
        }
        // The lineage counts cells, which give a true area only where all are of one size.
        let cell_km2 = self.places.georef.and_then(Georef::cell_km2);
        let row = |split: &Split| {
            let mut row = vec![self.figure(split.time)];
            row.extend(cell_km2.map(|area| km2(area * split.parted as f64)));
            row.extend([split.parted, split.kept, split.pieces].map(|count| count.to_string()));
            row.push(split.neck.map(|cell| self.places.name(cell)).unwrap_or_default());
            row
        };
        let area = cell_km2.map(|_| "km² parted");
        let heading = [&[self.clock()], area.as_slice(), &["cells parted", "cells kept", "pieces", "neck"]].concat();
        table(out, &heading, 1, greatest.iter().map(row))
    }

    fn print_course(&self, out: &mut dyn Write) -> Result<()> {
        let melt = &self.answer.melt;
        let ends = melt.timeline().next().filter(|start| start.pieces > 0).zip(melt.timeline().next_back());
        let Some((start, end)) = ends else { return Ok(()) };
        let state = |moment: Moment| format!("{} at {}", counted(moment.pieces, "piece"), self.time(moment.time));
        let area = match self.places.georef {
            None => counted(start.area, "cell"),
            // All land is then in some piece, so none needs a label.
            Some(_) if melt.min_size() == 1 => self.area(melt.loss().select(|lost| lost > start.time)),
            Some(_) => self.state_at(start.time)?.1,
        };
        write!(out, "It starts as {}, with {area}", state(start))?;
        let peak = melt.timeline().rev().max_by_key(|moment| moment.pieces);
        if let Some(peak) = peak.filter(|peak| peak.pieces > start.pieces.max(end.pieces)) {
            write!(out, "; peaks at {}", state(peak))?;
        }
        match end.pieces {
            _ if end == start => writeln!(out, ".")?,
            0 => writeln!(out, "; is gone at {}.", self.time(end.time))?,
            pieces => {
                let time = self.time(melt.until().unwrap_or(end.time));
                writeln!(out, "; ends as {} at {time}.", counted(pieces, "piece"))?;
            }
        }
        Ok(())
    }

    /// The number of pieces at a time, and their area in words.
    fn state_at(&self, time: f64) -> Result<(usize, String)> {
        let (pieces, cols) = (self.answer.melt.pieces_at(time, &self.control)?, self.answer.melt.loss().cols());
        let land = Mask::from_slice(pieces.len() / cols, cols, &pieces)?;
        Ok((pieces.iter().max().map_or(0, |&last| last as usize), self.area(land)))
    }

    fn area(&self, land: Mask) -> String {
        let (cells, true_area) = (land.count(), self.places.georef.and_then(|georef| georef.area_km2(&land.into())));
        counted(cells, "cell") + &true_area.map(|area| format!(" ({} km²)", km2(area))).unwrap_or_default()
    }

    fn print_parting(&self, out: &mut dyn Write) -> io::Result<()> {
        let melt = &self.answer.melt;
        let Some(parting) = melt.parting() else {
            let span = melt.until().map_or("for ever".to_owned(), |until| format!("up to {}", self.time(until)));
            return if self.answer.question.source.is_some() {
                writeln!(out, "Land joins the two regions {span}.")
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
        let (melt, loss) = (&self.answer.melt, self.answer.melt.loss());
        let Some(canvas) = Canvas::new(loss.rows(), loss.cols(), melt.connectivity(), wanted) else { return Ok(()) };
        let (pieces, time) = (self.answer.melt.pieces_at(time, &self.control)?, loss.round(time));
        let mut canvas = canvas.fill(|cell| match (pieces[cell.row * loss.cols() + cell.col], loss.get(cell)) {
            (_, None) => Mark::NODATA,
            (0, Some(lost)) if lost <= time => Mark::SEA,
            (0, _) => Mark::CRUMB,
            (piece, _) => Mark::piece(piece),
        });
        canvas.paint(Mark::NECK, melt.lineage().filter(|piece| piece.born == time).filter_map(|piece| piece.neck));
        write!(out, "\nThe pieces at {}:", self.time(time))?;
        Ok(canvas.print(out)?)
    }
}
