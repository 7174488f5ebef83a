//! A GeoJSON feature collection, written a polygon at a time.

use std::io::Write;

use serde::Serializer as _;
use serde_json::{Value, json};

use crate::geo::{Georef, Point, Projection};
use crate::output::Failure;
use crate::output::facts::{Fact, Facts};
use crate::support::Warnings;
use crate::support::json::whole;

pub(super) struct Geojson<'a> {
    out: &'a mut dyn Write,
    /// To longitude and latitude, unless positions stay as they are.
    projection: Option<Projection>,
    separator: &'static str,
}

impl<'a> Geojson<'a> {
    pub(super) fn new(
        georef: Option<&Georef>,
        in_map_coordinates: bool,
        out: &'a mut dyn Write,
        warnings: &mut Warnings,
    ) -> Result<Self, Failure> {
        let projection = georef.and_then(|georef| georef.projection().ok()).filter(|_| !in_map_coordinates);
        write!(out, r#"{{"type":"FeatureCollection","#)?;
        if projection.is_none() {
            warnings.push(match georef {
                Some(_) => "the map's CRS is not known, so positions are map coordinates, not longitude and latitude",
                None => "the map is not georeferenced, so positions are column and row, not longitude and latitude",
            });
            if let Some(name) = georef.and_then(Georef::epsg).map(|code| format!("urn:ogc:def:crs:EPSG::{code}")) {
                write!(out, r#""crs":{},"#, json!({"type": "name", "properties": {"name": name}}))?;
            }
        }
        write!(out, r#""features":["#)?;
        Ok(Self { out, projection, separator: "" })
    }

    pub(super) fn close(self) -> Result<(), Failure> {
        Ok(writeln!(self.out, "\n]}}")?)
    }

    pub(super) fn point(&mut self, facts: Facts, point: Point) -> Result<(), Failure> {
        let point = self.projection.as_ref().map_or(Ok(point), |projection| projection.rfc_point(point))?;
        self.feature(facts, "Point", |file| Ok(serde_json::to_writer(&mut file.out, &position(&point))?))
    }

    pub(super) fn lines(&mut self, facts: Facts, mut parts: Vec<Vec<Point>>) -> Result<(), Failure> {
        if let Some(projection) = &self.projection {
            parts = parts.iter().map(|part| projection.rfc_line(part)).collect::<Result<Vec<_>, _>>()?.concat();
        }
        match &parts[..] {
            [whole] => self.feature(facts, "LineString", |file| file.positions(whole)),
            _ => self.feature(facts, "MultiLineString", |file| file.list(&parts, |file, part| file.positions(part))),
        }
    }

    pub(super) fn polygons(
        &mut self,
        facts: Facts,
        polygons: impl Iterator<Item = impl Iterator<Item = Vec<Point>>>,
    ) -> Result<(), Failure> {
        self.feature(facts, "MultiPolygon", |file| {
            let mut separator = "";
            write!(file.out, "[")?;
            for rings in polygons.map(Vec::from_iter) {
                let parts = match &file.projection {
                    Some(projection) => projection.rfc_polygon(&rings)?,
                    None => vec![rings],
                };
                for part in parts {
                    write!(file.out, "{}", std::mem::replace(&mut separator, ","))?;
                    file.list(&part, |file, ring| file.positions(ring))?;
                }
            }
            Ok(write!(file.out, "]")?)
        })
    }

    fn feature(
        &mut self,
        Facts { kind, fields }: Facts,
        geometry: &str,
        write_coordinates: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let value = |fact| match fact {
            Fact::Integer(integer) => integer.into(),
            Fact::Real(real) => real.map_or(Value::Null, number),
            Fact::Text(text) => text.into(),
        };
        let properties = [("kind".into(), kind.into())]
            .into_iter()
            .chain(fields.into_iter().map(|(name, fact)| (name, value(fact))));
        writeln!(self.out, "{}", std::mem::replace(&mut self.separator, ","))?;
        write!(self.out, r#"{{"type":"Feature","properties":"#)?;
        serde_json::Serializer::new(&mut self.out).collect_map(properties)?;
        write!(self.out, r#","geometry":{{"type":"{geometry}","coordinates":"#)?;
        write_coordinates(self)?;
        Ok(write!(self.out, "}}}}")?)
    }

    fn positions(&mut self, points: &[Point]) -> Result<(), Failure> {
        Ok(serde_json::Serializer::new(&mut self.out).collect_seq(points.iter().map(position))?)
    }

    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T) -> Result<(), Failure>) -> Result<(), Failure> {
        self.out.write_all(b"[")?;
        for (index, item) in items.iter().enumerate() {
            self.out.write_all(if index == 0 { b"" } else { b"," })?;
            write(self, item)?;
        }
        Ok(self.out.write_all(b"]")?)
    }
}

fn number(value: f64) -> Value {
    whole(value).map_or_else(|| value.into(), Value::from)
}

fn position(point: &Point) -> [Value; 2] {
    [number(point.x), number(point.y)]
}
