//! The part of a melt's summary that answers for levels and sites.

use std::io::{self, Write};

use gridcleave::{Cause, MeltLevel, Parting};

use super::{Summary, km2};
use crate::words::{figures, number, printable};

impl Summary<'_> {
    pub(super) fn print_levels(&self, out: &mut dyn Write) -> io::Result<()> {
        let levels @ [first, ..] = self.answer.melt.levels() else { return Ok(()) };
        let row = |level: &MeltLevel| {
            let areas = [level.true_area, level.true_lost].into_iter().flatten().map(km2);
            let cells = [level.area, level.lost, level.pieces, level.largest].map(|count| count.to_string());
            Vec::from_iter([number(level.time)].into_iter().chain(areas).chain(cells))
        };
        let areas: &[&str] = if first.true_area.is_some() { &["km² left", "km² lost"] } else { &[] };
        let heading = [&[self.clock()], areas, &["cells left", "cells lost", "pieces", "largest"]].concat();
        writeln!(out, "The land at each {}:", self.clock())?;
        figures(out, &heading, 0, levels.iter().map(row))
    }

    pub(super) fn print_sites(&self, out: &mut dyn Write) -> io::Result<()> {
        let (melt, sites @ [_, ..]) = (&self.answer.melt, &self.answer.question.sites[..]) else { return Ok(()) };
        let (name, clock) = (|site: usize| printable(&sites[site].0), self.clock());
        let mut fates = Vec::from_iter(melt.sites().iter().enumerate());
        fates.sort_by(|one, other| or_never(one.1.lost).total_cmp(&or_never(other.1.lost)));
        if self.answer.question.target.is_some() {
            fates.sort_by(|one, other| parted(one.1.parting).total_cmp(&parted(other.1.parting)));
            writeln!(out, "The sites, by the {clock} at which they are cut off:")?;
            let rows = fates.iter().map(|&(place, site)| {
                let why = self.why(site.parting, ["it", "the target"]);
                vec![self.when(site.parting.map(|parting| parting.time)), self.when(site.lost), name(place), why]
            });
            return figures(out, &["cut off", "lost", "site", "why"], 2, rows);
        }
        let mut pairs = Vec::from_iter(melt.pairs());
        pairs.sort_by(|one, other| parted(one.parting).total_cmp(&parted(other.parting)));
        if !pairs.is_empty() {
            writeln!(out, "The pairs of sites, by the {clock} at which they part:")?;
            let rows = pairs.iter().map(|pair| {
                let why = self.why(pair.parting, [&name(pair.from), &name(pair.to)]);
                vec![self.when(pair.parting.map(|parting| parting.time)), name(pair.from), name(pair.to), why]
            });
            figures(out, &["parted", "site", "from site", "why"], 3, rows)?;
        }
        writeln!(out, "The sites, by the {clock} at which they are lost:")?;
        figures(out, &["lost", "site"], 1, fates.iter().map(|&(place, site)| vec![self.when(site.lost), name(place)]))
    }

    fn when(&self, time: Option<f64>) -> String {
        match (time, self.answer.melt.until()) {
            (Some(time), _) => self.figure(time),
            (None, Some(until)) => format!("> {}", self.figure(until)),
            (None, None) => "never".to_owned(),
        }
    }

    fn why(&self, parting: Option<Parting>, [source, target]: [&str; 2]) -> String {
        match parting.map(|parting| (parting.cause, parting.neck)) {
            None => String::new(),
            Some((Cause::SourceLost, _)) => format!("{source} is lost"),
            Some((Cause::TargetLost, _)) => format!("{target} is lost"),
            Some((_, Some(neck))) => format!("the neck at {} is lost", self.places.name(neck)),
            Some((_, None)) => "no land joins them at the start".to_owned(),
        }
    }
}

fn or_never(time: Option<f64>) -> f64 {
    time.unwrap_or(f64::INFINITY)
}

fn parted(parting: Option<Parting>) -> f64 {
    or_never(parting.map(|parting| parting.time))
}
