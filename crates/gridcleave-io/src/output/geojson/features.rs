//! A GeoJSON feature collection, written a ring at a time.

use std::io::Write;

use gridcleave::Cell;
use serde::Serializer as _;
use serde_json::{Value, json};

use crate::geo::{Georef, Point, Projection};
use crate::output::outline::{Ring, Shape};
use crate::output::{Failure, Report};
use crate::support::Warnings;

/// A feature's properties, in order.
pub(super) type Facts = Vec<(&'static str, Value)>;

/// Makes [`Facts`] of the feature's kind, and of names and values.
macro_rules! facts {
    ($kind:expr $(, $name:literal: $value:expr)* $(,)?) => {
        vec![("kind", $kind.into()) $(, ($name, $value.into()))*]
    };
}
pub(super) use facts;

/// A number with no fraction where it is whole; null where it is not finite.
pub(super) fn number(value: impl Into<Option<f64>>) -> Value {
    match value.into() {
        Some(whole) if whole.fract() == 0.0 && whole.abs() < 1e15 => (whole as i64).into(),
        other => other.into(),
    }
}

pub(super) struct Features<'a> {
    out: &'a mut dyn Write,
    georef: Georef,
    projection: Option<Projection>,
    /// The true area of a cell of each row, on a georeferenced map.
    row_areas: Option<Vec<f64>>,
    separator: &'static str,
}

impl<'a> Features<'a> {
    pub(super) fn open(
        report: &Report<'_>,
        in_map_coordinates: bool,
        out: &'a mut dyn Write,
        warnings: &mut Warnings,
    ) -> Result<Self, Failure> {
        let georef = report.georef.cloned().unwrap_or_else(|| Georef::identity(report.rows, report.cols));
        let projection = georef.projection().ok().filter(|_| !in_map_coordinates);
        write!(out, r#"{{"type":"FeatureCollection","#)?;
        if projection.is_none() {
            warnings.push(match report.georef {
                Some(_) => "the map's CRS is not known, so positions are map coordinates, not longitude and latitude",
                None => "the map is not georeferenced, so positions are column and row, not longitude and latitude",
            });
            if let Some(name) = georef.epsg().map(|code| format!("urn:ogc:def:crs:EPSG::{code}")) {
                write!(out, r#""crs":{},"#, json!({"type": "name", "properties": {"name": name}}))?;
            }
        }
        write!(out, r#""features":["#)?;
        Ok(Self { out, georef, projection, row_areas: report.row_areas_km2(), separator: "" })
    }

    pub(super) fn close(self) -> Result<(), Failure> {
        Ok(writeln!(self.out, "\n]}}")?)
    }

    /// The true area of every cell, where all have the same.
    pub(super) fn cell_km2(&self) -> Option<f64> {
        self.row_areas.as_ref().filter(|_| !self.georef.is_lonlat())?.first().copied()
    }

    pub(super) fn point(&mut self, mut facts: Facts, cell: Cell) -> Result<(), Failure> {
        let point = self.project(self.georef.centre(cell))?;
        facts.extend([("row", cell.row.into()), ("col", cell.col.into())]);
        self.feature(facts, "Point", |features| Ok(serde_json::to_writer(&mut features.out, &position(&point))?))
    }

    /// A line through the centres of cells. An empty path makes no feature.
    pub(super) fn path(&mut self, facts: Facts, path: &[Cell]) -> Result<(), Failure> {
        self.line(facts, path.iter().map(|cell| [cell.row as f64, cell.col as f64]))
    }

    /// A line through positions, of which whole numbers are the centres of cells.
    pub(super) fn line(&mut self, facts: Facts, places: impl Iterator<Item = [f64; 2]>) -> Result<(), Failure> {
        let mut points = self.project_all(places.map(|[row, col]| self.georef.point(row + 0.5, col + 0.5)))?;
        match points[..] {
            [] => return Ok(()),
            // A line needs two positions, even where the path is one cell.
            [only] => points.push(only),
            _ => {}
        }
        self.feature(facts, "LineString", |features| features.positions(&points))
    }

    /// The polygons of a shape, with its true area where that is known.
    pub(super) fn area(&mut self, mut facts: Facts, shape: Shape<'_>) -> Result<(), Failure> {
        if let Some(areas) = &self.row_areas {
            facts.push(("area_km2", number(shape.rows().map(|(row, cells)| areas[row] * cells as f64).sum::<f64>())));
        }
        self.feature(facts, "MultiPolygon", |features| {
            features.list(shape.polygons(), |features, _, polygon| {
                features.list(polygon.rings(), |features, index, ring| features.ring(&ring, index == 0))
            })
        })
    }

    /// Shells run counter-clockwise and holes clockwise, whichever way the map is mirrored.
    fn ring(&mut self, ring: &Ring, is_shell: bool) -> Result<(), Failure> {
        let corners = ring.iter().map(|corner| self.georef.point(corner.row as f64, corner.col as f64));
        let mut points = self.project_all(corners)?;
        // Around a pole, the longitudes have made a full turn by now.
        points[ring.len() - 1] = points[0];
        let base = points[0].y;
        let turning: f64 =
            points.windows(2).map(|edge| (edge[0].x - edge[1].x) * ((edge[0].y - base) + (edge[1].y - base))).sum();
        if (turning > 0.0) != is_shell {
            points.reverse();
        }
        self.positions(&points)
    }

    fn feature(
        &mut self,
        facts: Facts,
        geometry: &str,
        write_coordinates: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        writeln!(self.out, "{}", std::mem::replace(&mut self.separator, ","))?;
        write!(self.out, r#"{{"type":"Feature","properties":"#)?;
        serde_json::Serializer::new(&mut self.out).collect_map(facts)?;
        write!(self.out, r#","geometry":{{"type":"{geometry}","coordinates":"#)?;
        write_coordinates(self)?;
        Ok(write!(self.out, "}}}}")?)
    }

    fn positions(&mut self, points: &[Point]) -> Result<(), Failure> {
        Ok(serde_json::Serializer::new(&mut self.out).collect_seq(points.iter().map(position))?)
    }

    fn list<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        mut write_item: impl FnMut(&mut Self, usize, T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.out.write_all(b"[")?;
        for (index, item) in items.enumerate() {
            self.out.write_all(if index == 0 { b"" } else { b"," })?;
            write_item(self, index, item)?;
        }
        Ok(self.out.write_all(b"]")?)
    }

    fn project(&self, point: Point) -> Result<Point, Failure> {
        let Some(projection) = &self.projection else { return Ok(point) };
        // Ten decimals of a degree are a hundredth of a millimetre; the digits beyond only fill the file.
        let round = |degrees: f64| (degrees * 1e10).round() / 1e10;
        let Point { x, y } = projection.to_lonlat(point)?;
        Ok(Point { x: round(x), y: round(y) })
    }

    /// A line that crosses the 180th meridian carries on past it, and does not leap across the world.
    fn project_all(&self, points: impl Iterator<Item = Point>) -> Result<Vec<Point>, Failure> {
        let mut points = points.map(|point| self.project(point)).collect::<Result<Vec<_>, _>>()?;
        if self.projection.is_some() && !self.georef.is_lonlat() {
            for index in 1..points.len() {
                points[index].x -= 360.0 * ((points[index].x - points[index - 1].x) / 360.0).round();
            }
        }
        Ok(points)
    }
}

fn position(point: &Point) -> [Value; 2] {
    [number(point.x), number(point.y)]
}
