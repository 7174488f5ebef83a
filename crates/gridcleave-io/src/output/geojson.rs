//! An answer as a GeoJSON feature collection, written a feature at a time.

use std::io::Write;

use gridcleave::Cell;

use super::outline::{self, Polygon, Ring};
use super::report::Answer;
use super::{CutData, Failure, MeltData, Report, RouteData, necks};
use crate::geo::{Georef, Point, Projection};
use crate::support::{Flag, Warnings, message};

/// More points than this make a file that a GIS is slow to open.
const MANY_NECKS: usize = 100_000;

pub(super) fn write(report: &Report<'_>, out: &mut dyn Write, warnings: &mut Warnings) -> Result<(), Failure> {
    let georef = report.georef.cloned().unwrap_or_else(|| Georef::identity(report.rows, report.cols));
    let projection = georef.projection().ok();
    write!(out, r#"{{"type":"FeatureCollection","#)?;
    warnings.extend(projection.as_ref().and_then(Projection::warning));
    if projection.is_none() {
        let warning = match report.georef {
            Some(_) => "the map's CRS is not known, so positions are map coordinates, not longitude and latitude",
            None => "the map is not georeferenced, so positions are column and row, not longitude and latitude",
        };
        warnings.push(warning);
        if let Some(code) = georef.epsg() {
            write!(out, r#""crs":{{"type":"name","properties":{{"name":"urn:ogc:def:crs:EPSG::{code}"}}}},"#)?;
        }
    }
    write!(out, r#""features":["#)?;
    let mut features = Features { out, georef, projection, separator: "" };
    match &report.answer {
        Answer::Route(route) => features.route(route)?,
        Answer::Cut(cut) => features.cut(cut)?,
        Answer::Melt(melt) => {
            let necks = melt.lineage().filter(|row| row.neck.is_some()).count();
            if necks > MANY_NECKS {
                warnings.push(message![
                    format!("it holds {necks} necks; a larger "),
                    Flag::MinSize,
                    " leaves out those of small pieces"
                ]);
            }
            features.melt(report, melt)?;
        }
        _ => return Err("this answer has no shapes".into()),
    }
    Ok(writeln!(out, "\n]}}")?)
}

struct Features<'a> {
    out: &'a mut dyn Write,
    georef: Georef,
    projection: Option<Projection>,
    separator: &'static str,
}

impl Features<'_> {
    fn route(&mut self, route: &RouteData<'_>) -> Result<(), Failure> {
        if let Some(cost) = route.cost {
            let (steps, breaches) = (route.path.len().saturating_sub(1) as f64, route.breached.len() as f64);
            let facts = [("cost", cost), ("steps", steps), ("length", route.length), ("breaches", breaches)];
            self.line("route", &facts, route.path)?;
        }
        let mut breaches = route.breached.iter().zip(1..);
        breaches.try_for_each(|(&cell, number)| self.point("breach", &[("breach", f64::from(number))], cell))
    }

    fn cut(&mut self, cut: &CutData<'_>) -> Result<(), Failure> {
        if let Some(cost) = cut.cost.filter(|_| !cut.cells.is_empty()) {
            let mut cells = cut.cells.to_vec();
            cells.sort_unstable();
            cells.dedup();
            let facts = [("cost", cost), ("cells", cells.len() as f64)];
            self.area("cut", &facts, &outline::polygons(cells.into_iter().map(|cell| (cell, 1))))?;
        }
        self.line("leak", &[], cut.leak)?;
        cut.chokepoints.iter().try_for_each(|&cell| self.point("chokepoint", &[], cell))
    }

    fn melt(&mut self, report: &Report<'_>, melt: &MeltData<'_>) -> Result<(), Failure> {
        if let Some(time) = melt.at {
            let labels = melt.pieces_at(time, &report.control)?.into_iter().enumerate();
            let cell = |position| Cell::new(position / report.cols, position % report.cols);
            let land = labels.filter(|&(_, label)| label != 0).map(|(position, label)| (cell(position), label));
            let mut polygons = outline::polygons(land);
            polygons.sort_by_key(|polygon| polygon.label);
            for piece in polygons.chunk_by(|one, other| one.label == other.label) {
                let area = piece.iter().map(|polygon| polygon.area).sum::<usize>() as f64;
                self.area("piece", &[("piece", f64::from(piece[0].label)), ("time", time), ("area", area)], piece)?;
            }
        }
        for neck in necks::all(melt) {
            let facts = [
                ("time", neck.time),
                ("area", neck.area as f64),
                ("sibling_area", neck.sibling_area as f64),
                ("id", neck.piece as f64),
                ("parent", neck.parent as f64),
            ];
            self.point("neck", &facts, neck.cell)?;
        }
        match melt.parted.zip(melt.neck) {
            Some((time, cell)) => self.point("parting", &[("time", time)], cell),
            None => Ok(()),
        }
    }

    fn point(&mut self, kind: &str, facts: &[(&str, f64)], cell: Cell) -> Result<(), Failure> {
        let Point { x, y } = self.project(self.georef.centre(cell))?;
        self.begin(kind, &[facts, &[("row", cell.row as f64), ("col", cell.col as f64)]].concat(), "Point")?;
        Ok(write!(self.out, "[{x},{y}]}}}}")?)
    }

    fn line(&mut self, kind: &str, facts: &[(&str, f64)], path: &[Cell]) -> Result<(), Failure> {
        // A line needs two positions, even where the path is one cell.
        let path = match path {
            [] => return Ok(()),
            [only] => &[*only; 2],
            _ => path,
        };
        let points = self.project_all(path.iter().map(|&cell| self.georef.centre(cell)))?;
        self.begin(kind, facts, "LineString")?;
        self.positions(&points)?;
        Ok(write!(self.out, "}}}}")?)
    }

    fn area(&mut self, kind: &str, facts: &[(&str, f64)], polygons: &[Polygon]) -> Result<(), Failure> {
        self.begin(kind, facts, "MultiPolygon")?;
        self.list(polygons, |features, _, polygon| {
            features.list(&polygon.rings, |features, index, ring| features.ring(ring, index == 0))
        })?;
        Ok(write!(self.out, "}}}}")?)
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

    /// Writes a feature up to its coordinates.
    fn begin(&mut self, kind: &str, facts: &[(&str, f64)], geometry: &str) -> Result<(), Failure> {
        writeln!(self.out, "{}", std::mem::replace(&mut self.separator, ","))?;
        write!(self.out, r#"{{"type":"Feature","properties":{{"kind":"{kind}""#)?;
        for (name, value) in facts {
            if value.is_finite() {
                write!(self.out, r#","{name}":{value}"#)?;
            } else {
                write!(self.out, r#","{name}":null"#)?;
            }
        }
        Ok(write!(self.out, r#"}},"geometry":{{"type":"{geometry}","coordinates":"#)?)
    }

    fn positions(&mut self, points: &[Point]) -> Result<(), Failure> {
        self.list(points, |features, _, Point { x, y }| Ok(write!(features.out, "[{x},{y}]")?))
    }

    fn list<T>(
        &mut self,
        items: &[T],
        mut write_item: impl FnMut(&mut Self, usize, &T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.out.write_all(b"[")?;
        for (index, item) in items.iter().enumerate() {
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
