//! GeoJSON, parsed a feature at a time, so that little more than its points is held.

use std::fmt;

use geojson::{GeoJson, Geometry, GeometryValue, Position};
use serde::de::{self, Deserializer, SeqAccess};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Collector, Coordinates, Layer, Reading, number_as_name};
use crate::geo::{Crs, Point, Shape};
use crate::support::text::{decode, excerpt, shortened};
use crate::support::{Error, Result};

/// The members of a document that are not left to the library.
#[derive(serde::Deserialize)]
#[serde(expecting = "an object")]
struct Document<'a> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(borrow)]
    features: Option<&'a RawValue>,
    #[serde(borrow)]
    crs: Option<&'a RawValue>,
}

/// `crs` is taken in place of any that the document states.
pub(crate) fn read_geojson(bytes: &[u8], crs: Option<&str>, reading: Reading) -> Result<Layer> {
    let mut collector = Collector::new("geojson", reading);
    collector.take(bytes.len())?;
    let text = match std::str::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => text.trim_start_matches('\u{FEFF}').into(),
        _ => collector.take(2 * bytes.len()).and_then(|()| decode(bytes))?,
    };
    let document: Document = serde_json::from_str(&text).map_err(invalid)?;
    match document.features.filter(|_| document.kind == "FeatureCollection") {
        Some(list) => {
            serde_json::Deserializer::from_str(list.get()).deserialize_seq(&mut collector).map_err(invalid)??
        }
        None => collector.add(&text)?,
    }
    let stated = crs.map_or_else(|| document.crs.map(stated_crs).transpose(), |crs| Crs::parse(crs).map(Some))?;
    Ok(collector.finish(stated.map_or(Coordinates::Unstated, |crs| Coordinates::Stated(crs.into()))))
}

fn invalid(cause: impl fmt::Display) -> Error {
    Error::new(format!("not valid GeoJSON: {}", shortened(&cause.to_string(), 200)))
}

/// The parser counts lines from the start of a feature, which would mislead.
fn invalid_part(cause: serde_json::Error) -> Error {
    let text = cause.to_string().replace("recursion limit exceeded", "it is nested too deeply");
    invalid(text.split(" at line ").next().unwrap_or_default())
}

/// The `crs` member, which QGIS and GDAL write for a projected layer.
fn stated_crs(crs: &RawValue) -> Result<Crs> {
    let value = Some(crs.get()).filter(|text| text.len() < 1 << 16).and_then(|text| serde_json::from_str(text).ok());
    let value: Value = value.unwrap_or_default();
    let code = value["properties"]["code"].as_u64().map(|code| format!("EPSG:{code}"));
    let name = value["properties"]["name"].as_str().or(value.as_str()).or(code.as_deref());
    name.and_then(|name| Crs::parse(name).ok()).ok_or_else(|| {
        let cure = "convert it with: ogr2ogr -t_srs EPSG:4326 OUT.geojson IN.geojson";
        Error::new(format!("the GeoJSON's CRS, {}, is not supported; {cure}", excerpt(name.unwrap_or(crs.get()))))
    })
}

/// Takes a list of features as it passes.
impl<'text> de::Visitor<'text> for &mut Collector<'_> {
    type Value = Result<()>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list of features")
    }

    fn visit_seq<List: SeqAccess<'text>>(self, mut list: List) -> Result<Result<()>, List::Error> {
        let (mut outcome, mut index) = (Ok(()), 0);
        while let Some(feature) = list.next_element::<&RawValue>()? {
            outcome = outcome
                .and_then(|()| self.add(feature.get()).map_err(|error| error.within(format!("features[{index}]"))));
            index += 1;
        }
        Ok(outcome)
    }
}

impl Collector<'_> {
    /// Adds the features of a JSON object. A geometry on its own is one.
    fn add(&mut self, json: &str) -> Result<()> {
        // About what the parser makes of each mark.
        let bytes = |mark: u8| match mark {
            b',' | b'[' => 16,
            b':' => 256,
            _ => 0,
        };
        self.make_room(257 * json.len())
            .or_else(|_| self.make_room(json.len() + json.bytes().map(bytes).sum::<usize>()))?;
        match serde_json::from_str(json).map_err(invalid_part)? {
            GeoJson::Geometry(geometry) => self.add_feature(geometry.into()),
            GeoJson::Feature(feature) => self.add_feature(feature),
            GeoJson::FeatureCollection(all) => {
                all.features.into_iter().try_for_each(|feature| self.add_feature(feature))
            }
        }
    }

    /// Its own `id` comes after any property of that name.
    fn add_feature(&mut self, feature: geojson::Feature) -> Result<()> {
        let mut shapes = Vec::new();
        feature.geometry.map_or(Ok(()), |geometry| add_shapes(geometry, &mut shapes))?;
        let mut fields = Vec::from_iter(feature.properties.into_iter().flatten());
        if let Some(id) = feature.id.filter(|_| !fields.iter().any(|(name, _)| name.eq_ignore_ascii_case("id"))) {
            fields.push(("id".to_owned(), serde_json::to_value(id).unwrap_or_default()));
        }
        self.name_fields(&Vec::from_iter(fields.iter().map(|(name, _)| name)));
        self.push(shapes, |column| match &fields[column].1 {
            Value::Null => None,
            Value::String(text) => Some(text.clone()),
            other => Some(number_as_name(&other.to_string())),
        })
    }
}

fn add_shapes(geometry: Geometry, shapes: &mut Vec<Shape>) -> Result<()> {
    let line = |positions: Vec<Position>| points(&positions, 2).map(Shape::Line);
    let polygon =
        |rings: Vec<Vec<Position>>| rings.iter().map(|ring| points(ring, 3)).collect::<Result<_>>().map(Shape::Polygon);
    let parts: Vec<Shape> = match geometry.value {
        GeometryValue::Point { coordinates } if coordinates.is_empty() => Vec::new(),
        GeometryValue::Point { coordinates } => vec![Shape::Point(points(&[coordinates], 1)?[0])],
        GeometryValue::MultiPoint { coordinates } => points(&coordinates, 0)?.into_iter().map(Shape::Point).collect(),
        GeometryValue::LineString { coordinates } => each_filled(vec![coordinates], line)?,
        GeometryValue::MultiLineString { coordinates } => each_filled(coordinates, line)?,
        GeometryValue::Polygon { coordinates } => each_filled(vec![coordinates], polygon)?,
        GeometryValue::MultiPolygon { coordinates } => each_filled(coordinates, polygon)?,
        GeometryValue::GeometryCollection { geometries } => {
            return geometries.into_iter().try_for_each(|geometry| add_shapes(geometry, shapes));
        }
    };
    shapes.extend(parts);
    Ok(())
}

fn each_filled<T>(parts: Vec<Vec<T>>, shape: impl Fn(Vec<T>) -> Result<Shape>) -> Result<Vec<Shape>> {
    parts.into_iter().filter(|part| !part.is_empty()).map(shape).collect()
}

fn points(positions: &[Position], least: usize) -> Result<Vec<Point>> {
    if positions.len() < least {
        return Err(invalid(format_args!("a line or a ring needs at least {least} positions")));
    } else if let Some(short) = positions.iter().find(|position| position.len() < 2) {
        return Err(invalid(format_args!("a position must be two numbers, not {:?}", short.as_slice())));
    }
    Ok(positions.iter().map(|position| Point::new(position[0], position[1])).collect())
}
