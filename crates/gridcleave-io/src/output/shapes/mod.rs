//! Each answer as features of GeoJSON or of a GeoPackage.

mod columns;
mod features;
mod geojson;
mod geopackage;

use std::collections::HashSet;
use std::io::Write;

use gridcleave::{Cell, Mask, Melt, Parting, Raster, Region, Samples};

use super::facts::{Facts, facts};
use super::outline::Outline;
use super::report::Subject;
use super::{Failure, Layer, Report, codes, necks};
use crate::jobs::{CostDistanceAnswer, CutAnswer, MeltAnswer, NetworkAnswer, RouteAnswer, RoutesAnswer};
use crate::support::{Flag, Warnings, message};
pub use columns::{Column, Points};
use features::{Features, File};
use geojson::Geojson;
use geopackage::{Geopackage, Type};

/// More points than this make a file that a GIS is slow to open.
const MANY_NECKS: usize = 100_000;

pub(super) fn write_geojson(report: &Report<'_>, out: &mut dyn Write, warnings: &mut Warnings) -> Result<(), Failure> {
    let file = Geojson::new(report.georef, false, out, warnings)?;
    write(report, File::Geojson(Box::new(file)), warnings)
}

pub(super) fn write_geopackage(
    report: &Report<'_>,
    out: &mut dyn Write,
    warnings: &mut Warnings,
) -> Result<(), Failure> {
    write(report, File::Geopackage(Geopackage::new(report.georef)?, out), warnings)
}

impl Report<'_> {
    /// Its features in the map's own coordinates, for a data frame: the points, and GeoJSON of all others.
    #[doc(hidden)]
    pub fn columns(&self) -> crate::support::Result<(Points, Vec<u8>)> {
        let (mut points, mut others, warnings) = (Points::default(), Vec::new(), &mut Warnings::default());
        let file = Geojson::new(self.georef, true, &mut others, warnings);
        file.and_then(|file| write(self, File::Columns(Box::new(file), &mut points), warnings))
            .map_err(super::failure::into_error)?;
        Ok((points, others))
    }
}

fn write<'a>(report: &'a Report<'a>, file: File<'a>, warnings: &mut Warnings) -> Result<(), Failure> {
    let mut writer = Writer { report, features: Features::new(report, file) };
    let (written, usual) = match &report.subject {
        Subject::Route(route) => (writer.route(route), ("route", Type::LineString)),
        Subject::Routes(routes) => (writer.paths(routes), ("route", Type::LineString)),
        Subject::Network(network) => (writer.network(network), ("link", Type::LineString)),
        Subject::CostDistance(distance) => (writer.reached(distance), ("reached", Type::MultiPolygon)),
        Subject::Layer(Layer::Allocation, sites) => (writer.catchments(sites), ("catchment", Type::MultiPolygon)),
        Subject::Cut(cut) => (writer.cut(cut), ("cut", Type::MultiPolygon)),
        Subject::Inside(cells) => (
            writer.cells(facts!("inside"), cells.iter().copied().flat_map(Mask::cells)),
            ("inside", Type::MultiPolygon),
        ),
        Subject::Melt(answer) => (writer.melt(answer, warnings), ("neck", Type::Point)),
        _ => return Err("this answer has no shapes".into()),
    };
    written.and_then(|()| writer.features.close(usual))
}

struct Writer<'a> {
    report: &'a Report<'a>,
    features: Features<'a>,
}

impl Writer<'_> {
    fn route(&mut self, RouteAnswer { route, length, question, .. }: &RouteAnswer) -> Result<(), Failure> {
        let facts = facts!("route", "cost": route.cost(), "steps": route.steps(), "length": *length,
            "breaches": route.breaches());
        self.features.route(facts, route)?;
        // One breach covers as many walls in a row as the span allows.
        let (walls, span) =
            (HashSet::<&Cell>::from_iter(route.breached()), question.rules.number_of("span").unwrap_or(1.0));
        let runs = route.path().split(|cell| !walls.contains(cell));
        runs.flat_map(|run| run.chunks(span as usize)).zip(1usize..).try_for_each(|(cells, place)| {
            self.features.point(facts!("breach", "breach": place, "cells": cells.len()), cells[cells.len() / 2])
        })
    }

    /// An outline for each level, or else one of all that is reached.
    fn reached(&mut self, distance: &CostDistanceAnswer) -> Result<(), Failure> {
        let costs = codes::raster(self.report)?;
        if distance.levels().is_empty() {
            let facts =
                facts!("reached", "max_cost": distance.search.max_cost).perhaps("weight", distance.weight_reached);
            return self.cells(facts, costs.select(f64::is_finite).cells());
        }
        // A GIS draws later features over earlier ones.
        let mut levels = distance.levels().to_vec();
        levels.sort_by(|one, other| other.cost.total_cmp(&one.cost));
        for level in levels {
            let cells = Region::from(costs.select(|cost| cost <= level.cost));
            self.runs(facts!("reached", "max_cost": level.cost).and(&level), cells.runs())?;
        }
        self.features.table(distance.counts.iter().flat_map(Facts::of_counts))
    }

    fn catchments(&mut self, allocation: &Raster<'_>) -> Result<(), Failure> {
        let Samples::U32(sites) = allocation.samples() else { return Err("an allocation holds whole numbers".into()) };
        for catchment in Outline::of_labels(sites, self.report.cols, |bytes| self.report.check_memory(bytes))?.shapes()
        {
            let name = self.report.sites.get(catchment.label() as usize - 1).map(|(name, _)| name.as_str());
            let facts = facts!("catchment", "site": catchment.label()).perhaps("name", name);
            self.features.area(facts.with("cells", catchment.area()), catchment)?;
        }
        Ok(())
    }

    fn paths(&mut self, routes: &RoutesAnswer) -> Result<(), Failure> {
        let mut place = 0usize;
        self.report.queries(routes, |query| {
            place += 1;
            let Some(route) = &query.route else { return Ok(()) };
            let facts = facts!("route", "query": place, "cost": route.cost(), "steps": route.steps(),
                "length": query.length, "breaches": route.breaches());
            self.features.route(facts, route)
        })
    }

    fn network(&mut self, network: &NetworkAnswer) -> Result<(), Failure> {
        network.rows().zip(&network.links).try_for_each(|(row, link)| {
            let facts = facts!("link", "from": row.from, "to": row.to, "cost": row.cost, "length": row.length);
            self.features.route(facts, &link.route)
        })
    }

    fn cut(&mut self, cut: &CutAnswer) -> Result<(), Failure> {
        let lines = cut.lines.as_deref().unwrap_or_default();
        for (line, place) in lines.iter().zip(1usize..) {
            let facts = facts!("line", "line": place, "length": line.length, "cost": line.cost);
            self.features.line(facts, line.points.iter().copied())?;
        }
        if !lines.is_empty() {
            self.cells(facts!("inside"), cut.inside.iter().flat_map(Mask::cells))?;
        } else if cut.cost.is_some() {
            let cells = Region::from_iter(cut.cells.iter().copied());
            self.cells(facts!("cut", "cost": cut.cost), cells.cells())?;
        }
        self.features.path(facts!("leak"), &cut.leak)?;
        cut.chokepoints.iter().flatten().try_for_each(|&cell| self.features.point(facts!("chokepoint"), cell))
    }

    fn melt(&mut self, MeltAnswer { melt, counts, .. }: &MeltAnswer, warnings: &mut Warnings) -> Result<(), Failure> {
        let necks = melt.lineage().filter(|row| row.neck.is_some()).count();
        if necks > MANY_NECKS {
            let count = format!("it holds {necks} necks; a larger ");
            warnings.push(message![count, Flag::MinSize, " leaves out those of small pieces"]);
        }
        self.report.at.map_or(Ok(()), |time| self.land_and_water(melt, time))?;
        self.necks(melt)?;
        self.sites(melt)?;
        self.features.table(counts.iter().flat_map(Facts::of_counts))
    }

    fn land_and_water(&mut self, melt: &Melt, time: f64) -> Result<(), Failure> {
        let (report, start, end) = (self.report, melt.start(), melt.round(time));
        let labels = codes::pieces_at(report, melt, time)?;
        let held = size_of_val(&labels[..]);
        for piece in Outline::of_labels(&labels, report.cols, |bytes| report.check_memory(held + bytes))?.shapes() {
            self.features.area(facts!("piece", "piece": piece.label(), "time": time, "area": piece.area()), piece)?;
        }
        drop(labels);
        self.runs(
            facts!("flood", "time": time),
            Region::from(melt.loss().select(|lost| start < lost && lost <= end)).runs(),
        )
    }

    fn necks(&mut self, melt: &Melt) -> Result<(), Failure> {
        let report = self.report;
        report.check_memory(necks::memory(melt))?;
        for neck in necks::all(melt) {
            let facts = facts!("neck", "time": neck.time, "area": neck.area,
                "sibling_area": neck.sibling_area, "id": neck.piece, "parent": neck.parent);
            let facts = facts.perhaps("area_km2", self.features.cell_km2().map(|km2| km2 * neck.area as f64));
            self.features.point(facts, neck.cell)?;
        }
        match melt.parting().and_then(|parting| Some((parting.time, parting.neck?))) {
            Some((time, cell)) => self.features.point(facts!("parting", "time": time), cell),
            None => Ok(()),
        }
    }

    /// A point for each site, and one for the neck of each parting.
    fn sites(&mut self, melt: &Melt) -> Result<(), Failure> {
        for ((name, cells), site) in self.report.sites.iter().zip(melt.sites()) {
            let mut facts = facts!("site", "name": name.as_str(), "lost": site.lost);
            if self.report.target.is_some() {
                facts = facts.with("parted", site.parting.map(|parting| parting.time));
                facts = facts.with("cause", site.parting.map(|parting| parting.cause.to_string()));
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

    fn parting(&mut self, facts: Facts, parting: Option<Parting>) -> Result<(), Failure> {
        let Some(Parting { time, neck: Some(neck), cause, .. }) = parting else { return Ok(()) };
        self.features.point(facts.with("time", time).with("cause", cause.to_string()), neck)
    }

    /// One feature for these cells, which come by row and then column; none if there are none.
    fn cells(&mut self, facts: Facts, cells: impl Iterator<Item = Cell>) -> Result<(), Failure> {
        self.runs(facts, cells.map(|cell| (cell, 1)))
    }

    fn runs(&mut self, facts: Facts, runs: impl Iterator<Item = (Cell, usize)>) -> Result<(), Failure> {
        let outline = Outline::of(runs.map(|(first, len)| (first, len, 1)), |bytes| self.report.check_memory(bytes))?;
        let Some(shape) = outline.shapes().next() else { return Ok(()) };
        self.features.area(facts.with("cells", shape.area()), shape)
    }

    fn name(&self, site: usize) -> &str {
        &self.report.sites[site].0
    }
}
