//! GeoJSON, parsed a member at a time, so that little more than its points is held.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::{Coordinates, Feature, Layer, Reading, number_as_name};
use crate::geo::{Crs, Point, Shape};
use crate::support::text::{decode, excerpt};
use crate::support::{Error, Result};

/// How deeply collections may be nested.
const DEEPEST: usize = 32;
const TOO_DEEP: &str = "it is nested too deeply";
/// The bytes that an item of a list, or a member of an object, takes at most while that is being read.
const ITEM_SIZE: usize = 32;
const MEMBER_SIZE: usize = 128;

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Whether a file that starts so is a JSON object, and so no map.
pub(crate) fn is_geojson(start: &[u8]) -> bool {
    let blank = |byte: &&u8| byte.is_ascii_whitespace() || [0, 0xEF, 0xBB, 0xBF, 0xFE, 0xFF].contains(byte);
    start.iter().find(|byte| !blank(byte)) == Some(&b'{')
}

/// `crs` is taken in place of any that the document states.
pub(crate) fn read_geojson(bytes: &[u8], crs: Option<&str>, mut reading: Reading) -> Result<Layer> {
    reading.take(bytes.len())?;
    let text = match std::str::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => text.trim_start_matches('\u{FEFF}').into(),
        _ => reading.take(2 * bytes.len()).and_then(|()| decode(bytes))?,
    };
    // What is passed over is checked without recursion, and so without the parser's limit on depth.
    let fault = |cause: serde_json::Error| if is_too_deep(&text) { TOO_DEEP.to_owned() } else { cause.to_string() };
    let document = serde_json::from_str(&text).map_err(|cause| Error::new(fault(cause)));
    let mut parser = Parser { layer: Layer::new(Coordinates::Unstated), reading };
    let document = document.and_then(|document| parser.object(document)).map_err(invalid)?;
    parser.features(&document, 0).map_err(invalid)?;
    let stated = crs.map_or_else(|| stated_crs(&document), |crs| Crs::parse(crs).map(Some))?;
    Ok(Layer {
        coordinates: stated.map_or(Coordinates::Unstated, |crs| Coordinates::Stated(crs.into())),
        ..parser.layer
    })
}

/// Whether a text opens far more brackets than it closes.
fn is_too_deep(text: &str) -> bool {
    text.matches(['[', '{']).count() > text.matches([']', '}']).count() + 4 * DEEPEST
}

fn invalid(error: Error) -> Error {
    if error.job_kind().is_some() { error } else { error.within("not valid GeoJSON") }
}

/// The `crs` member, which QGIS and GDAL write for a projected layer.
fn stated_crs(document: &Object) -> Result<Option<Crs>> {
    let Some(crs) = member(document, "crs") else { return Ok(None) };
    let value = Some(crs.get()).filter(|text| text.len() < 1 << 16).and_then(|text| serde_json::from_str(text).ok());
    let value: serde_json::Value = value.unwrap_or_default();
    let code = value["properties"]["code"].as_u64().map(|code| format!("EPSG:{code}"));
    let name = value["properties"]["name"].as_str().or(value.as_str()).or(code.as_deref());
    name.and_then(|name| Crs::parse(name).ok()).map(Some).ok_or_else(|| {
        let cure = "convert it with: ogr2ogr -t_srs EPSG:4326 OUT.geojson IN.geojson";
        Error::new(format!("the GeoJSON's CRS, {}, is not supported; {cure}", brief(crs)))
    })
}

struct Parser<'a> {
    layer: Layer,
    reading: Reading<'a>,
}

impl Parser<'_> {
    /// Adds an object's features. A geometry on its own is one.
    fn features(&mut self, object: &Object, depth: usize) -> Result<()> {
        let (mut shapes, mut value) = (Vec::new(), None);
        match kind(object)?.as_str() {
            "FeatureCollection" => {
                return self.each(object, "features", depth, |parser, member| parser.features(member, depth + 1));
            }
            "Feature" => {
                self.geometry(object, depth, &mut shapes)?;
                value = self.value(object)?;
            }
            _ => self.geometry(object, depth, &mut shapes)?,
        }
        self.layer.push(Feature { shapes, number: self.layer.features.len() + 1, value }, &mut self.reading)
    }

    /// The first wanted property that a feature has. Its own `id` comes after any property of that name.
    fn value(&mut self, feature: &Object) -> Result<Option<String>> {
        if self.reading.fields.is_empty() {
            return Ok(None);
        }
        let properties = member(feature, "properties").filter(|properties| properties.get().starts_with('{'));
        let mut properties = properties.map_or(Ok(Object::new()), |properties| self.object(properties))?;
        if let Some(id) =
            member(feature, "id").filter(|_| !properties.keys().any(|name| name.eq_ignore_ascii_case("id")))
        {
            properties.insert("id".to_owned(), id);
        }
        let (names, values): (Vec<String>, Vec<&RawValue>) = properties.into_iter().unzip();
        self.layer.note_fields(&names);
        let text = |value: &RawValue| serde_json::from_str(value.get()).unwrap_or_else(|_| number_as_name(value.get()));
        let wanted = self.reading.columns(&names).into_iter().map(|column| values[column]);
        Ok(wanted.filter(|value| value.get() != "null").map(text).find(|text| !text.is_empty()))
    }

    fn geometry(&mut self, object: &Object, depth: usize, shapes: &mut Vec<Shape>) -> Result<()> {
        let kind = kind(object)?;
        match (kind.as_str(), member(object, "geometry")) {
            _ if depth > DEEPEST => return Err(Error::new(TOO_DEEP)),
            ("GeometryCollection" | "FeatureCollection", _) => {
                let name = if kind == "GeometryCollection" { "geometries" } else { "features" };
                return self.each(object, name, depth, |parser, member| parser.geometry(member, depth + 1, shapes));
            }
            ("Feature", Some(geometry)) => return self.geometry(&self.object(geometry)?, depth + 1, shapes),
            ("Feature", None) => return Ok(()),
            _ => {}
        }
        let single = kind.strip_prefix("Multi");
        let shape: fn(&mut Self, &RawValue) -> Result<Shape> = match single.unwrap_or(&kind) {
            "Point" => |parser, part| parser.reading.take_points(0).and(position(part)).map(Shape::Point),
            "LineString" => |parser, part| parser.positions(part, 2).map(Shape::Line),
            "Polygon" => |parser, part| {
                let rings = parser.list(part)?.into_iter().map(|ring| parser.positions(ring, 3));
                rings.collect::<Result<_>>().map(Shape::Polygon)
            },
            _ => return Err(Error::new(format!("\"{}\" is not a type of geometry", excerpt(&kind)))),
        };
        let coordinates = member(object, "coordinates").unwrap_or(RawValue::NULL);
        for part in if single.is_some() { self.list(coordinates)? } else { vec![coordinates] } {
            if part.get().strip_prefix('[').is_none_or(|rest| rest.trim_start() != "]") {
                shapes.push(shape(self, part)?);
            }
        }
        Ok(())
    }

    /// Visits the objects in a list. An error tells the way to the fault, such as `features[2]: ...`.
    fn each(
        &mut self,
        object: &Object,
        name: &str,
        depth: usize,
        mut visit: impl FnMut(&mut Self, &Object) -> Result<()>,
    ) -> Result<()> {
        let members = member(object, name).filter(|members| members.get().starts_with('['));
        let members = self.list(members.ok_or_else(|| Error::new(format!("\"{name}\" must be a list")))?)?;
        if depth >= DEEPEST {
            return Err(Error::new(TOO_DEEP));
        }
        self.reading.take(members.capacity() * size_of::<&RawValue>())?;
        members.into_iter().enumerate().try_for_each(|(index, member)| {
            let visited = self.object(member).and_then(|member| visit(self, &member));
            visited.map_err(|error| if depth > 2 { error } else { error.within(format!("{name}[{index}]")) })
        })
    }

    /// Checks that there is room for a while for each of the items that this mark may stand for in a value.
    fn make_room(&self, value: &RawValue, mark: u8, size: usize) -> Result<()> {
        let fits = |items: usize| self.reading.control.check_memory(self.reading.held + items as u64 * size as u64);
        Ok(fits(value.get().len()).or_else(|_| fits(count_outermost(value.get(), mark)))?)
    }

    fn object<'text>(&self, value: &'text RawValue) -> Result<Object<'text>> {
        self.make_room(value, b':', MEMBER_SIZE)?;
        serde_json::from_str(value.get()).map_err(|_| Error::new(format!("{} is not an object", brief(value))))
    }

    fn list<'text>(&self, value: &'text RawValue) -> Result<Vec<&'text RawValue>> {
        self.make_room(value, b',', ITEM_SIZE)?;
        let list = serde_json::from_str(value.get());
        list.map_err(|_| Error::new(format!("coordinates must be a list, not {}", brief(value))))
    }

    fn positions(&mut self, value: &RawValue, least: usize) -> Result<Vec<Point>> {
        let list = self.list(value)?;
        self.reading.take_points(list.len())?;
        let mut points = Vec::with_capacity(list.len());
        for item in list {
            points.push(position(item)?);
        }
        if points.len() < least {
            return Err(Error::new(format!("{} needs at least {least} positions", brief(value))));
        }
        Ok(points)
    }
}

/// How often a mark stands directly within the outermost brackets of valid JSON.
fn count_outermost(text: &str, mark: u8) -> usize {
    let (mut depth, mut quoted, mut escaped, mut count) = (0, false, false, 0);
    for byte in text.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => quoted = !quoted,
            _ if quoted => {}
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            _ => count += usize::from(depth == 1 && byte == mark),
        }
    }
    count
}

/// A member that is there, and is not null.
fn member<'a>(object: &Object<'a>, name: &str) -> Option<&'a RawValue> {
    object.get(name).copied().filter(|value| value.get() != "null")
}

fn kind(object: &Object) -> Result<String> {
    let kind = member(object, "type").and_then(|kind| serde_json::from_str(kind.get()).ok());
    kind.ok_or_else(|| Error::new("an object has no \"type\""))
}

/// The first two numbers of a list. The text is valid JSON, so it can be split at its commas.
fn position(value: &RawValue) -> Result<Point> {
    let read = || {
        let mut numbers =
            value.get().strip_prefix('[')?.split([',', ']']).map(|number| number.trim_ascii().parse().ok());
        super::position(numbers.next()??, numbers.next()??)
    };
    read().ok_or_else(|| Error::new(format!("a position must be two numbers, not {}", brief(value))))
}

fn brief(value: &RawValue) -> String {
    excerpt(&Vec::from_iter(value.get().split_whitespace().take(80)).join(" "))
}
