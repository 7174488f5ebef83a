//! The part of a melt's summary that answers for levels and sites.

use std::io::{self, Write};

use gridcleave::{Cause, Parting};
use gridcleave_io::Land;
use gridcleave_io::output::percent;

use super::Summary;
use crate::commands::counts::{amount, by_zone, km2};
use crate::words::{figures, number, printable};

impl Summary<'_> {
    pub(super) fn print_weights(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(counts) = &self.answer.counts else { return Ok(()) };
        let (clock, has_target) = (self.clock(), counts.levels().iter().any(|level| level.cut_off.is_some()));
        match (counts.whole.weight, counts.levels()) {
            (None, _) => {}
            (Some(all), []) => {
                writeln!(out, "The map's weight is {}; give --levels to see what is lost.", amount(all, all))?
            }
            (Some(all), levels) => {
                let row = |level: &Land| {
                    let parts = [level.weight_lost, level.weight_cut_off].into_iter().flatten();
                    let rest = (all - parts.clone().sum::<f64>()).max(0.0);
                    let parts = parts.chain([rest]).flat_map(|part| [amount(part, all), percent(part, all)]);
                    Vec::from_iter([number(level.time)].into_iter().chain(parts))
                };
                let cut_off: &[&str] = if has_target { &["cut off", "share"] } else { &[] };
                writeln!(out, "Of the weight of {}, at each {clock}:", amount(all, all))?;
                figures(
                    out,
                    &[&[clock, "lost", "share"], cut_off, &["the rest", "share"]].concat(),
                    0,
                    levels.iter().map(row),
                )?;
            }
        }
        by_zone(out, counts, &format!("lost at each {clock}"), |row| (row.time, row.weight_lost, row.lost))?;
        if has_target {
            let part = |row: &Land| (row.time, row.weight_cut_off, row.cut_off.unwrap_or(0));
            by_zone(out, counts, &format!("cut off at each {clock}"), part)?;
        }
        Ok(())
    }

    pub(super) fn print_levels(&self, out: &mut dyn Write) -> io::Result<()> {
        let levels @ [first, ..] = self.answer.levels() else { return Ok(()) };
        let columns = |level: &Land| {
            let cells = |count: Option<usize>| count.map(|count| count.to_string());
            let columns = [
                (self.clock(), Some(number(level.time))),
                ("km² left", level.area_km2.map(km2)),
                ("km² lost", level.lost_km2.map(km2)),
                ("cells left", cells(Some(level.area))),
                ("too small", cells(level.small)),
                ("cells lost", cells(Some(level.lost))),
                ("cut off", cells(level.cut_off)),
                ("pieces", cells(level.pieces)),
                ("largest", cells(level.largest)),
            ];
            columns.into_iter().filter_map(|(name, text)| Some((name, text?)))
        };
        writeln!(out, "The land at each {}:", self.clock())?;
        let heading = Vec::from_iter(columns(first).map(|(name, _)| name));
        figures(out, &heading, 0, levels.iter().map(|level| columns(level).map(|(_, text)| text).collect()))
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
