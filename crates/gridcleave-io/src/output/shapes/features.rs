//! Cells, paths and outlines as features in the map's own coordinates, for either format.

use std::io::Write;

use gridcleave::{Cell, Route, Wrap};

use super::Points;
use super::geojson::Geojson;
use super::geopackage::{Geopackage, Type};
use crate::geo::{Areas, Georef, Point};
use crate::output::facts::Facts;
use crate::output::outline::{Ring, Shape};
use crate::output::{Failure, Report, seams};

pub(super) enum File<'a> {
    Geojson(Box<Geojson<'a>>),
    /// The points go to the columns, and all else to the GeoJSON.
    Columns(Box<Geojson<'a>>, &'a mut Points),
    Geopackage(Geopackage, &'a mut dyn Write),
}

pub(super) struct Features<'a> {
    report: &'a Report<'a>,
    file: File<'a>,
    georef: Georef,
    areas: Option<Areas>,
}

impl<'a> Features<'a> {
    pub(super) fn new(report: &'a Report<'a>, file: File<'a>) -> Self {
        let georef = report.georef.cloned().unwrap_or_else(|| Georef::identity(report.rows, report.cols));
        Self { report, file, georef, areas: report.georef.and_then(|georef| georef.areas(&report.control).ok()) }
    }

    /// `usual` is the kind and type of the features that such an answer has, unless it is empty.
    pub(super) fn close(self, usual: (&'static str, Type)) -> Result<(), Failure> {
        match self.file {
            File::Geojson(file) | File::Columns(file, _) => file.close(),
            File::Geopackage(file, out) => {
                self.report.check_memory(2 * file.bytes)?;
                file.close(usual, out)
            }
        }
    }

    /// The true area of every cell, where all have the same.
    pub(super) fn cell_km2(&self) -> Option<f64> {
        self.areas.as_ref()?.uniform()
    }

    /// Rows with no geometry, which only a GeoPackage holds.
    pub(super) fn table(&mut self, mut rows: impl Iterator<Item = Facts>) -> Result<(), Failure> {
        if let File::Geopackage(file, _) = &mut self.file { rows.try_for_each(|row| file.row(row)) } else { Ok(()) }
    }

    pub(super) fn point(&mut self, facts: Facts, cell: Cell) -> Result<(), Failure> {
        let (facts, point) = (facts.with("row", cell.row).with("col", cell.col), self.georef.centre(cell));
        match self.checked()? {
            File::Geojson(file) => file.point(facts, point),
            File::Columns(_, points) => {
                points.push(facts, point);
                Ok(())
            }
            File::Geopackage(file, _) => file.point(facts, point),
        }
    }

    /// A line through the centres of cells. An empty path makes no feature.
    pub(super) fn path(&mut self, facts: Facts, path: &[Cell]) -> Result<(), Failure> {
        self.line(facts, path.iter().map(|cell| [cell.row as f64, cell.col as f64]))
    }

    /// A route's line at any angle, and else its path.
    pub(super) fn route(&mut self, facts: Facts, route: &Route) -> Result<(), Failure> {
        let Some(line) = route.line() else { return self.path(facts, route.path()) };
        // What is straight on a projected map is curved in longitude and latitude, so a long stretch gets more points.
        const MOST_CELLS: f64 = 32.0;
        let is_bent = matches!(self.file, File::Geojson(_)) && self.georef.is_on_earth() && !self.georef.is_lonlat();
        let is_bent = is_bent && self.report.wrap == Wrap::None;
        let stretches = line.windows(2).flat_map(|pair| {
            let ([row, col], [down, right]) = (pair[0], [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]]);
            let parts = if is_bent { (down.hypot(right) / MOST_CELLS).ceil() } else { 1.0 };
            (0..parts as u32)
                .map(move |part| f64::from(part) / parts)
                .map(move |share| [row + share * down, col + share * right])
        });
        self.line(facts, stretches.chain(line.last().copied()))
    }

    /// A line through positions, of which whole numbers are the centres of cells.
    pub(super) fn line(&mut self, facts: Facts, places: impl Iterator<Item = [f64; 2]>) -> Result<(), Failure> {
        let place = |[row, col]: [f64; 2]| self.georef.point(row + 0.5, col + 0.5);
        let mut parts = seams::split((self.report.rows, self.report.cols), self.report.wrap, places);
        // Where the first and the last column are the same cells, the line has reached the seam at their centres.
        if parts.len() > 1 && self.georef.seam() == crate::geo::Seam::Shared {
            let centres = 0.0..=(self.report.cols - 1) as f64;
            parts.iter_mut().for_each(|part| part.retain(|[_, col]| centres.contains(col)));
            parts.retain(|part| part.len() > 1);
        }
        let parts = parts.into_iter().map(|part| Vec::from_iter(part.into_iter().map(place)));
        let (mut parts, may_part) = (Vec::from_iter(parts), self.report.wrap != Wrap::None);
        match &mut parts[..] {
            [] => return Ok(()),
            // A line needs two positions, even where the path is one cell.
            [only] if only.len() == 1 => only.push(only[0]),
            _ => {}
        }
        match self.checked()? {
            File::Geojson(file) | File::Columns(file, _) => file.lines(facts, parts),
            File::Geopackage(file, _) => file.lines(facts, &parts, may_part),
        }
    }

    /// The polygons of a shape, with its true area where that is known.
    pub(super) fn area(&mut self, facts: Facts, shape: Shape<'_>) -> Result<(), Failure> {
        let km2 = |areas: &Areas| match areas.uniform() {
            Some(each) => each * shape.area() as f64,
            None => shape.runs().map(|(row, cols)| areas.km2(row, cols)).sum(),
        };
        let facts = facts.perhaps("area_km2", self.areas.as_ref().map(km2));
        self.checked()?;
        let polygons = shape.polygons().map(|polygon| polygon.rings().map(|ring| placed(&self.georef, &ring)));
        match &mut self.file {
            File::Geojson(file) | File::Columns(file, _) => file.polygons(facts, polygons),
            File::Geopackage(file, _) => file.polygons(facts, polygons),
        }
    }

    /// The file, if the job may go on. Columns and a GeoPackage grow in memory.
    fn checked(&mut self) -> Result<&mut File<'a>, Failure> {
        let bytes = match &mut self.file {
            File::Geojson(_) => return Ok(&mut self.file),
            File::Columns(_, points) => {
                points.count();
                2 * points.bytes()
            }
            File::Geopackage(file, _) => file.bytes,
        };
        self.report.check_memory(bytes)?;
        self.report.control.report(0.0)?;
        Ok(&mut self.file)
    }
}

/// Shells run counter-clockwise and holes clockwise, whichever way the map is mirrored.
fn placed(georef: &Georef, ring: &Ring) -> Vec<Point> {
    let mut points = Vec::from_iter(ring.iter().map(|corner| georef.point(corner.row as f64, corner.col as f64)));
    if georef.determinant() > 0.0 {
        points.reverse();
    }
    points
}
