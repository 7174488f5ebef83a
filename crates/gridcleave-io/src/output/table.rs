//! Each answer as CSV.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};

use gridcleave::Cell;

use super::report::Answer;
use super::{CutData, Failure, LinkData, MeltData, PairRow, PartingRow, QueryRow, Report, RouteData};
use crate::support::text::printable_line;
use crate::support::{Flag, Warnings, message};

pub(super) fn write(report: &Report<'_>, out: &mut dyn Write, warnings: &mut Warnings) -> Result<(), Failure> {
    let mut table = Table { report, out: csv::Writer::from_writer(out) };
    match &report.answer {
        Answer::Route(route) => table.path(route)?,
        Answer::Queries(rows) | Answer::Paths(rows, _) => table.queries(rows)?,
        Answer::Network(links) => table.links(links)?,
        Answer::Cut(cut) => table.cells(cut)?,
        Answer::Melt(melt) if !melt.levels.is_empty() => {
            if !melt.sites.is_empty() {
                warnings.push(message![
                    "it holds the levels; for the sites, leave out ",
                    Flag::Levels,
                    " or write .geojson"
                ]);
            }
            table.levels(melt)?;
        }
        Answer::Melt(melt) if melt.sites.is_empty() => table.timeline(melt)?,
        Answer::Melt(melt) => match melt.pairs {
            Some(pairs) => table.pairs(melt, pairs)?,
            None => table.sites(melt)?,
        },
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
    fn path(&mut self, route: &RouteData<'_>) -> io::Result<()> {
        let breached: HashSet<_> = route.breached.iter().collect();
        self.row(&[self.cell_heading(""), fields!["breach"]])?;
        (route.path.iter())
            .try_for_each(|&cell| self.row(&[self.cell(Some(cell)), fields![u8::from(breached.contains(&cell))]]))
    }

    fn cells(&mut self, cut: &CutData<'_>) -> io::Result<()> {
        let terrain = self.report.terrain;
        self.row(&[self.cell_heading(""), Vec::from_iter(terrain.map(|_| "cost".to_owned()))])?;
        cut.cells.iter().try_for_each(|&cell| {
            self.row(&[self.cell(Some(cell)), Vec::from_iter(terrain.map(|terrain| optional(terrain.cost(cell))))])
        })
    }

    fn queries(&mut self, rows: &[QueryRow]) -> io::Result<()> {
        let (mut from, mut to) = (self.cell_heading("from_"), self.cell_heading("to_"));
        let (from_xy, to_xy) = (from.split_off(2), to.split_off(2));
        let figures = fields!["status", "cost", "steps", "length", "breaches", "breaches_needed"];
        self.row(&[from, to, figures, from_xy, to_xy])?;
        rows.iter().try_for_each(|row| {
            let figures = match row.cost {
                Some(cost) => fields!["found", cost, row.steps, row.length, row.breaches],
                None => fields![if row.answered { "unreachable" } else { "error" }, "", "", "", ""],
            };
            let (mut from, mut to) = (self.cell(Some(row.from)), self.cell(Some(row.to)));
            let (from_xy, to_xy) = (from.split_off(2), to.split_off(2));
            self.row(&[from, to, figures, fields![optional(row.breaches_needed)], from_xy, to_xy])
        })
    }

    fn links(&mut self, links: &[LinkData<'_>]) -> io::Result<()> {
        self.row(&[fields!["from", "to", "cost", "length"]])?;
        links
            .iter()
            .try_for_each(|link| self.row(&[fields![self.name(link.from), self.name(link.to), link.cost, link.length]]))
    }

    fn timeline(&mut self, melt: &MeltData<'_>) -> io::Result<()> {
        self.row(&[fields!["time", "pieces", "area", "largest"]])?;
        melt.timeline().try_for_each(|row| self.row(&[fields![row.time, row.pieces, row.area, row.largest]]))
    }

    fn levels(&mut self, melt: &MeltData<'_>) -> io::Result<()> {
        let has_km2 = melt.levels[0].area_km2.is_some();
        let km2 = |fields: Vec<String>| if has_km2 { fields } else { Vec::new() };
        self.row(&[fields!["time", "pieces", "area", "largest", "lost"], km2(fields!["area_km2", "lost_km2"])])?;
        melt.levels.iter().try_for_each(|row| {
            let cells = fields![row.time, row.pieces, row.area, row.largest, row.lost];
            self.row(&[cells, km2(fields![optional(row.area_km2), optional(row.lost_km2)])])
        })
    }

    fn sites(&mut self, melt: &MeltData<'_>) -> io::Result<()> {
        self.row(&[fields!["name", "lost", "parted", "cause"], self.cell_heading("neck_")])?;
        (melt.sites.iter().enumerate()).try_for_each(|(place, site)| {
            self.row(&[fields![self.name(place), optional(site.lost)], self.parting(site.parting)])
        })
    }

    fn pairs(&mut self, melt: &MeltData<'_>, pairs: &[PairRow]) -> io::Result<()> {
        self.row(&[fields!["from", "to", "from_lost", "to_lost", "parted", "cause"], self.cell_heading("neck_")])?;
        let lost = |site: usize| optional(melt.sites[site].lost);
        pairs.iter().try_for_each(|&PairRow { from, to, parting }| {
            self.row(&[fields![self.name(from), self.name(to), lost(from), lost(to)], self.parting(parting)])
        })
    }

    fn parting(&self, parting: Option<PartingRow>) -> Vec<String> {
        let when =
            fields![optional(parting.map(|parting| parting.time)), optional(parting.map(|parting| parting.cause))];
        [when, self.cell(parting.and_then(|parting| parting.neck))].concat()
    }

    /// A site's name. One that a spreadsheet would take for a formula gets an apostrophe before it.
    fn name(&self, site: usize) -> String {
        let name = printable_line(&self.report.sites[site].0);
        let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']) && !name.parse().is_ok_and(f64::is_finite);
        if is_formula { format!("'{name}") } else { name }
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

fn optional(field: Option<impl Display>) -> String {
    field.map(|field| field.to_string()).unwrap_or_default()
}
