//! Each answer as GeoJSON features.

mod features;

use std::io::Write;

use gridcleave::{Cell, Mask, Melt, Parting, Region};

use super::outline::Outline;
use super::report::Subject;
use super::{Failure, Report, codes, necks};
use crate::jobs::{CutAnswer, MeltAnswer, NetworkAnswer, Query, RouteAnswer};
use crate::support::{Flag, Warnings, message};
use features::{Facts, Features, facts, number};

/// More points than this make a file that a GIS is slow to open.
const MANY_NECKS: usize = 100_000;

pub(super) fn write(
    report: &Report<'_>,
    in_map_coordinates: bool,
    out: &mut dyn Write,
    warnings: &mut Warnings,
) -> Result<(), Failure> {
    let mut writer = Writer { report, features: Features::open(report, in_map_coordinates, out, warnings)? };
    match report.subject {
        Subject::Route(route) => writer.route(route)?,
        Subject::Routes(routes) => writer.paths(&routes.queries)?,
        Subject::Network(network) => writer.network(network)?,
        Subject::CostDistance(distance) => {
            let reached = codes::raster(report)?.select(f64::is_finite);
            writer.cells(facts!("reached", "max_cost": number(distance.search.max_cost)), reached.cells())?;
        }
        Subject::Cut(cut) => writer.cut(cut)?,
        Subject::Inside(cells) => writer.cells(facts!("inside"), cells.into_iter().flat_map(Mask::cells))?,
        Subject::Melt(MeltAnswer { melt, .. }) => {
            let necks = melt.lineage().filter(|row| row.neck.is_some()).count();
            if necks > MANY_NECKS {
                let count = format!("it holds {necks} necks; a larger ");
                warnings.push(message![count, Flag::MinSize, " leaves out those of small pieces"]);
            }
            writer.melt(melt)?;
            writer.sites(melt)?;
        }
        _ => return Err("this answer has no shapes".into()),
    }
    writer.features.close()
}

struct Writer<'a> {
    report: &'a Report<'a>,
    features: Features<'a>,
}

impl Writer<'_> {
    fn route(&mut self, RouteAnswer { route, length, .. }: &RouteAnswer) -> Result<(), Failure> {
        let facts = facts!("route", "cost": number(route.cost()), "steps": route.steps(), "length": number(*length),
            "breaches": route.breaches());
        self.features.path(facts, route.path())?;
        let mut breaches = route.breached().iter().zip(1..);
        breaches.try_for_each(|(&cell, place): (_, usize)| self.features.point(facts!("breach", "breach": place), cell))
    }

    fn paths(&mut self, queries: &[Query]) -> Result<(), Failure> {
        queries.iter().zip(1usize..).try_for_each(|(query, place)| {
            let Some(route) = &query.route else { return Ok(()) };
            let facts = facts!("route", "query": place, "cost": number(route.cost()), "steps": route.steps(),
                "length": number(query.length), "breaches": route.breaches());
            self.features.path(facts, route.path())
        })
    }

    fn network(&mut self, network: &NetworkAnswer) -> Result<(), Failure> {
        network.rows().zip(&network.links).try_for_each(|(row, link)| {
            let facts =
                facts!("link", "from": row.from, "to": row.to, "cost": number(row.cost), "length": number(row.length));
            self.features.path(facts, link.route.path())
        })
    }

    fn cut(&mut self, cut: &CutAnswer) -> Result<(), Failure> {
        let lines = cut.lines.as_deref().unwrap_or_default();
        for (line, place) in lines.iter().zip(1usize..) {
            let facts = facts!("line", "line": place, "length": number(line.length), "cost": number(line.cost));
            self.features.line(facts, line.points.iter().copied())?;
        }
        if !lines.is_empty() {
            self.cells(facts!("inside"), cut.inside.iter().flat_map(Mask::cells))?;
        } else if cut.cost.is_some() {
            let cells = Region::from_iter(cut.cells.iter().copied());
            self.cells(facts!("cut", "cost": number(cut.cost)), cells.cells())?;
        }
        self.features.path(facts!("leak"), &cut.leak)?;
        cut.chokepoints.iter().flatten().try_for_each(|&cell| self.features.point(facts!("chokepoint"), cell))
    }

    fn melt(&mut self, melt: &Melt) -> Result<(), Failure> {
        let report = self.report;
        if let Some(time) = report.at {
            let labels = codes::pieces_at(report, melt, time)?;
            let held = size_of_val(&labels[..]);
            let cell = |position| Cell::new(position / report.cols, position % report.cols);
            let land = labels.into_iter().enumerate().filter(|&(_, label)| label != 0);
            let land = land.map(|(position, label)| (cell(position), label));
            for piece in Outline::of(land, |bytes| report.check_memory(held + bytes))?.shapes() {
                let facts = facts!("piece", "piece": piece.label(), "time": number(time), "area": piece.area());
                self.features.area(facts, piece)?;
            }
        }
        report.check_memory(necks::memory(melt))?;
        for neck in necks::all(melt) {
            let mut facts = facts!("neck", "time": number(neck.time), "area": neck.area,
                "sibling_area": neck.sibling_area, "id": neck.piece, "parent": neck.parent);
            facts.extend(self.features.cell_km2().map(|km2| ("area_km2", number(km2 * neck.area as f64))));
            self.features.point(facts, neck.cell)?;
        }
        match melt.parting().and_then(|parting| Some((parting.time, parting.neck?))) {
            Some((time, cell)) => self.features.point(facts!("parting", "time": number(time)), cell),
            None => Ok(()),
        }
    }

    /// A point for each site, and one for the neck of each parting.
    fn sites(&mut self, melt: &Melt) -> Result<(), Failure> {
        for ((name, cells), site) in self.report.sites.iter().zip(melt.sites()) {
            let mut facts = facts!("site", "name": name.as_str(), "lost": number(site.lost));
            if self.report.target.is_some() {
                facts.push(("parted", number(site.parting.map(|parting| parting.time))));
                facts.push(("cause", site.parting.map(|parting| parting.cause.to_string()).into()));
            }
            if let Some(middle) = super::report::middle(cells) {
                self.features.point(facts, middle)?;
            }
            self.parting(facts!("parting", "from": name.as_str()), site.parting)?;
        }
        melt.pairs().iter().try_for_each(|pair| {
            self.parting(facts!("parting", "from": self.name(pair.from), "to": self.name(pair.to)), pair.parting)
        })
    }

    fn parting(&mut self, mut facts: Facts, parting: Option<Parting>) -> Result<(), Failure> {
        let Some(Parting { time, neck: Some(neck), cause, .. }) = parting else { return Ok(()) };
        facts.extend([("time", number(time)), ("cause", cause.to_string().into())]);
        self.features.point(facts, neck)
    }

    /// One feature for these cells, which come by row and then column; none if there are none.
    fn cells(&mut self, mut facts: Facts, cells: impl Iterator<Item = Cell>) -> Result<(), Failure> {
        let outline = Outline::of(cells.map(|cell| (cell, 1)), |bytes| self.report.check_memory(bytes))?;
        let Some(shape) = outline.shapes().next() else { return Ok(()) };
        facts.push(("cells", shape.area().into()));
        self.features.area(facts, shape)
    }

    fn name(&self, site: usize) -> &str {
        &self.report.sites[site].0
    }
}
