//! Each answer as CSV.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};

use gridcleave::{Cell, Melt, MeltPair, Parting, Route};

use super::facts::{Fact, Facts};
use super::report::Subject;
use super::{Failure, Report};
use crate::jobs::{CostDistanceAnswer, CutAnswer, NetworkAnswer, RoutesAnswer};
use crate::support::text::printable_line;
use crate::support::{Error, Flag, message};

pub(super) fn write(report: &Report<'_>, out: &mut dyn Write) -> Result<(), Failure> {
    let mut table = Table { report, out: csv::Writer::from_writer(out) };
    match report.subject {
        Subject::Route(answer) => table.path(&answer.route)?,
        Subject::Routes(routes) => table.queries(routes)?,
        Subject::Network(network) => table.links(network)?,
        Subject::Cut(cut) => table.cells(cut)?,
        Subject::CostDistance(CostDistanceAnswer { counts: Some(counts), .. }) => {
            table.counts(Facts::of_counts(counts))?
        }
        Subject::Melt(answer) if !answer.levels().is_empty() && !report.sites.is_empty() => {
            let cure = " or write a .gpkg, which holds both";
            let fault = message![
                "a .csv holds the levels or the sites; leave out ",
                Flag::Levels,
                " or ",
                Flag::Sites,
                ",",
                cure
            ];
            return Err(Error::new(fault).into());
        }
        Subject::Melt(answer) if !answer.levels().is_empty() => {
            table.counts(answer.counts.iter().flat_map(Facts::of_counts))?
        }
        Subject::Melt(answer) if report.sites.is_empty() => table.timeline(&answer.melt)?,
        Subject::Melt(answer) if report.target.is_some() => table.sites(&answer.melt)?,
        Subject::Melt(answer) => table.pairs(&answer.melt)?,
        _ => return Err("a raster makes no table".into()),
    }
    Ok(table.out.flush()?)
}

/// A row's fields.
macro_rules! fields {
    ($($field:expr),* $(,)?) => { vec![$($field.to_string()),*] };
}

struct Table<'a> {
    report: &'a Report<'a>,
    out: csv::Writer<&'a mut dyn Write>,
}

impl Table<'_> {
    fn path(&mut self, route: &Route) -> io::Result<()> {
        let breached: HashSet<_> = route.breached().iter().collect();
        self.row(&[self.cell_heading(""), fields!["breach"]])?;
        (route.path().iter())
            .try_for_each(|&cell| self.row(&[self.cell(Some(cell)), fields![u8::from(breached.contains(&cell))]]))
    }

    fn cells(&mut self, cut: &CutAnswer) -> io::Result<()> {
        let terrain = self.report.terrain;
        self.row(&[self.cell_heading(""), Vec::from_iter(terrain.map(|_| "cost".to_owned()))])?;
        cut.cells.iter().try_for_each(|&cell| {
            self.row(&[self.cell(Some(cell)), Vec::from_iter(terrain.map(|terrain| optional(terrain.cost(cell))))])
        })
    }

    fn queries(&mut self, routes: &RoutesAnswer) -> Result<(), Failure> {
        let (mut from, mut to) = (self.cell_heading("from_"), self.cell_heading("to_"));
        let (from_xy, to_xy) = (from.split_off(2), to.split_off(2));
        let figures = fields!["status", "cost", "steps", "length", "breaches", "breaches_needed"];
        self.row(&[from, to, figures, from_xy, to_xy])?;
        self.report.queries(routes, |row| {
            let figures = match row.route.as_ref().map(|route| (route, route.cost())) {
                Some((route, Some(cost))) => {
                    fields![route.status(), cost, route.steps(), row.length, route.breaches(), ""]
                }
                Some((route, None)) => fields![route.status(), "", "", "", "", optional(route.breaches_needed())],
                None => fields!["error", "", "", "", "", ""],
            };
            let (mut from, mut to) = (self.cell(Some(row.from)), self.cell(Some(row.to)));
            let (from_xy, to_xy) = (from.split_off(2), to.split_off(2));
            Ok(self.row(&[from, to, figures, from_xy, to_xy])?)
        })
    }

    fn links(&mut self, network: &NetworkAnswer) -> io::Result<()> {
        self.row(&[fields!["from", "to", "cost", "length"]])?;
        network
            .rows()
            .try_for_each(|row| self.row(&[fields![as_text(row.from), as_text(row.to), row.cost, row.length]]))
    }

    fn timeline(&mut self, melt: &Melt) -> io::Result<()> {
        self.row(&[fields!["time", "pieces", "area", "largest"]])?;
        melt.timeline().try_for_each(|row| self.row(&[fields![row.time, row.pieces, row.area, row.largest]]))
    }

    fn counts(&mut self, rows: impl Iterator<Item = Facts>) -> io::Result<()> {
        let text = |fact: &Fact| if let Fact::Text(Some(name)) = fact { as_text(name) } else { fact.to_string() };
        rows.enumerate().try_for_each(|(place, Facts { fields, .. })| {
            if place == 0 {
                self.row(&[fields.iter().map(|(name, _)| name.to_string()).collect()])?;
            }
            self.row(&[fields.iter().map(|(_, fact)| text(fact)).collect()])
        })
    }

    fn sites(&mut self, melt: &Melt) -> io::Result<()> {
        self.row(&[fields!["name", "lost", "parted", "cause"], self.cell_heading("neck_")])?;
        (melt.sites().iter().enumerate()).try_for_each(|(place, site)| {
            self.row(&[fields![self.name(place), optional(site.lost)], self.parting(site.parting)])
        })
    }

    fn pairs(&mut self, melt: &Melt) -> io::Result<()> {
        let lost = |site: usize| optional(melt.sites()[site].lost);
        if melt.pairs().is_empty() {
            self.row(&[fields!["name", "lost"]])?;
            return (0..melt.sites().len()).try_for_each(|site| self.row(&[fields![self.name(site), lost(site)]]));
        }
        self.row(&[fields!["from", "to", "from_lost", "to_lost", "parted", "cause"], self.cell_heading("neck_")])?;
        melt.pairs().iter().try_for_each(|&MeltPair { from, to, parting, .. }| {
            self.row(&[fields![self.name(from), self.name(to), lost(from), lost(to)], self.parting(parting)])
        })
    }

    fn parting(&self, parting: Option<Parting>) -> Vec<String> {
        let when =
            fields![optional(parting.map(|parting| parting.time)), optional(parting.map(|parting| parting.cause))];
        [when, self.cell(parting.and_then(|parting| parting.neck))].concat()
    }

    fn name(&self, site: usize) -> String {
        as_text(&self.report.sites[site].0)
    }

    fn has_xy(&self) -> bool {
        self.report.georef.is_some() || self.report.plain_xy
    }

    fn cell_heading(&self, prefix: &str) -> Vec<String> {
        ["row", "col", "x", "y"]
            .iter()
            .take(if self.has_xy() { 4 } else { 2 })
            .map(|name| format!("{prefix}{name}"))
            .collect()
    }

    /// A cell's row and column, and its x and y where the format has them.
    fn cell(&self, cell: Option<Cell>) -> Vec<String> {
        let Some(cell) = cell else { return vec![String::new(); self.cell_heading("").len()] };
        match self.report.georef.map(|georef| georef.centre(cell)) {
            Some(centre) => fields![cell.row, cell.col, centre.x, centre.y],
            None if self.report.plain_xy => fields![cell.row, cell.col, cell.col, cell.row],
            None => fields![cell.row, cell.col],
        }
    }

    fn row(&mut self, groups: &[Vec<String>]) -> io::Result<()> {
        self.out.write_record(groups.iter().flatten()).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(cause) => cause,
            other => io::Error::other(format!("{other:?}")),
        })
    }
}

/// A name. One that a spreadsheet would take for a formula gets an apostrophe before it.
fn as_text(name: &str) -> String {
    let name = printable_line(name);
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']) && !name.parse().is_ok_and(f64::is_finite);
    if is_formula { format!("'{name}") } else { name }
}

fn optional(field: Option<impl Display>) -> String {
    field.map(|field| field.to_string()).unwrap_or_default()
}
