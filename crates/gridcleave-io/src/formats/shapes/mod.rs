//! Files of features: GeoJSON, shapefiles, GeoPackages, KML, GPX, and lists of points.

mod dbase;
mod geojson;
mod geopackage;
mod gpx;
mod kml;
mod points;
mod rings;
mod shapefile;

use std::collections::HashMap;

use gridcleave::Control;

use super::{Budget, File};
use crate::geo::{Crs, Point, Shape};
use crate::support::text::{decode, decode_start, listed, quoted};
use crate::support::{Error, Result, Warnings};
pub(crate) use geojson::read_geojson;

/// How many names of fields are kept, for a message.
const LISTED: usize = 256;
/// How many features are read between two chances to cancel.
const STRETCH: usize = 1024;
/// Beyond this, the difference of two coordinates could overflow.
const FARTHEST: f64 = 1e100;

/// What a file's positions are measured in.
#[derive(Clone, Debug)]
pub(crate) enum Coordinates {
    Unstated,
    Stated(Box<Crs>),
    /// WGS 84, whatever the map's CRS.
    Lonlat,
    Map,
    /// `x` counts columns and `y` counts rows.
    Cells,
}

#[derive(Clone, Debug)]
pub(crate) struct Feature {
    pub(crate) shapes: Vec<Shape>,
    /// Its place in the file, from 1.
    pub(crate) number: usize,
    /// The value of the first of the wanted fields that it has. A number is given as text: `7.000` is `7`.
    pub(crate) value: Option<String>,
    /// The value of the field that a condition tests.
    pub(crate) tested: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) format: &'static str,
    pub(crate) coordinates: Coordinates,
    pub(crate) features: Vec<Feature>,
    /// The names of its first few fields.
    pub(crate) fields: Vec<String>,
    pub(crate) warnings: Warnings,
}

/// The map that a list of points is read for.
#[derive(Clone, Copy)]
pub(crate) struct Ground {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) is_georeferenced: bool,
}

/// What to keep of a file, and within what limit.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    /// The fields whose value is wanted, the best first.
    pub(crate) fields: &'a [&'a str],
    /// The field that a condition tests.
    pub(crate) tested: Option<&'a str>,
    pub(crate) ground: Option<Ground>,
    pub(crate) control: &'a Control,
    /// The bytes that are in use already.
    pub(crate) held: u64,
}

impl<'a> Reading<'a> {
    pub(crate) fn of(control: &'a Control) -> Self {
        Self { fields: &[], tested: None, ground: None, control, held: 0 }
    }

    fn budget(self) -> Budget<'a> {
        Budget::of(self.control).holding(self.held)
    }

    fn wants_fields(self) -> bool {
        !self.fields.is_empty() || self.tested.is_some()
    }
}

impl Layer {
    /// Makes one feature of all that have the same value, where the first of them stands.
    pub(crate) fn join_namesakes(&mut self) {
        let (mut places, mut joined) = (HashMap::new(), Vec::<Feature>::new());
        for mut feature in std::mem::take(&mut self.features) {
            match feature.value.clone().map(|name| *places.entry(name).or_insert(joined.len())) {
                Some(place) if place < joined.len() => joined[place].shapes.append(&mut feature.shapes),
                _ => joined.push(feature),
            }
        }
        self.features = joined;
    }

    /// Checks that the field that was wanted is there.
    pub(crate) fn check_field(&self, field: &str) -> Result<()> {
        self.check(field, |feature| feature.value.is_some())
    }

    /// Checks that the field that a condition tests is there.
    pub(crate) fn check_tested(&self, field: &str) -> Result<()> {
        self.check(field, |feature| feature.tested.is_some())
    }

    fn check(&self, field: &str, has: fn(&Feature) -> bool) -> Result<()> {
        if self.features.is_empty() || self.features.iter().any(has) {
            return Ok(());
        }
        let cure = if self.fields.is_empty() {
            "there are no fields".to_owned()
        } else {
            format!("the fields are {}", listed(&self.fields))
        };
        Err(Error::new(format!("no feature has a value for {}; {cure}", quoted(field))))
    }
}

/// The name of the format of features that a file starts as. A list of points has no such mark.
pub(super) fn format_of(start: &[u8]) -> Option<&'static str> {
    if start.starts_with(&9994u32.to_be_bytes()) {
        return Some("shapefile");
    } else if start.starts_with(b"SQLite format 3\0") {
        return Some("geopackage");
    }
    let text = decode_start(start)?;
    let text = text.trim_start();
    let has_root =
        |name: &str| text.starts_with('<') && ["<", ":"].iter().any(|lead| text.contains(&format!("{lead}{name}")));
    match text.strip_prefix('{').map(str::trim_start) {
        Some(rest) if rest.starts_with(['"', '}']) => Some("geojson"),
        _ if has_root("gpx") && text.contains("<gpx") => Some("gpx"),
        _ if has_root("kml") || has_root("Placemark") => Some("kml"),
        _ => None,
    }
}

/// Reads a file of features. `None` if it is none, and so may be a raster.
pub(crate) fn read(file: &File<'_>, reading: Reading) -> Result<Option<Layer>> {
    let start = file.start()?;
    let Some(format) = format_of(&start).filter(|_| super::foreign::name(file, &start).is_none()) else {
        return points::read(file, reading);
    };
    let mut collector = Collector::new(format, reading);
    if format == "geopackage" {
        return geopackage::read(file, collector).map(Some);
    } else if format != "gpx" {
        file.check_no_part()?;
    }
    let bytes = file.bytes(reading.budget())?;
    if format == "geojson" {
        return read_geojson(&bytes, None, reading).map(Some);
    }
    collector.take(bytes.len())?;
    if format == "shapefile" {
        return shapefile::read(&bytes, file, collector).map(Some);
    }
    // Decoded, and again as the text of an element.
    collector.take(2 * bytes.len())?;
    let text = decode(&bytes)?;
    if format == "gpx" { gpx::read(&text, file.part(), collector) } else { kml::read(&text, collector) }.map(Some)
}

/// Gathers a layer, and counts its memory.
struct Collector<'a> {
    layer: Layer,
    reading: Reading<'a>,
    /// Where the wanted fields stand, the best first; and the tested one.
    wanted: Vec<usize>,
    tested: Option<usize>,
}

impl<'a> Collector<'a> {
    fn new(format: &'static str, reading: Reading<'a>) -> Self {
        let (features, fields, warnings) = Default::default();
        let layer = Layer { format, coordinates: Coordinates::Unstated, features, fields, warnings };
        Self { layer, reading, wanted: Vec::new(), tested: None }
    }

    /// Counts more bytes as in use, before they are taken.
    fn take(&mut self, bytes: usize) -> Result<()> {
        self.reading.held += bytes as u64;
        self.make_room(0)
    }

    /// Checks that there is room for a while for so many bytes.
    fn make_room(&self, bytes: usize) -> Result<()> {
        self.reading.budget().check(bytes as u64)
    }

    /// Takes the names of the fields of the features to come. Case matters only between names that differ in it.
    fn name_fields(&mut self, names: &[impl AsRef<str>]) {
        let names = || names.iter().map(AsRef::as_ref);
        let find = |wanted: &str| {
            names()
                .position(|name| name == wanted)
                .or_else(|| names().position(|name| name.eq_ignore_ascii_case(wanted)))
        };
        self.wanted = self.reading.fields.iter().copied().filter_map(find).collect();
        self.tested = self.reading.tested.and_then(find);
        let known = &mut self.layer.fields;
        for (place, name) in names().enumerate().filter(|(_, name)| !name.is_empty()) {
            if known.len() < LISTED
                && known.get(place).is_none_or(|same| same != name)
                && !known.iter().any(|it| it == name)
            {
                known.push(name.to_owned());
            }
        }
    }

    /// Adds a feature. `field` gives its value in a column.
    fn push(&mut self, mut shapes: Vec<Shape>, field: impl Fn(usize) -> Option<String>) -> Result<()> {
        let filled = |&column: &usize| field(column).filter(|value| !value.is_empty());
        let (value, tested) = (self.wanted.iter().find_map(filled), self.tested.iter().find_map(filled));
        let mut bytes =
            2 * size_of::<Feature>() + value.iter().chain(&tested).map(|text| text.len() + 32).sum::<usize>();
        for part in shapes.iter().flat_map(Shape::parts) {
            if let Some(point) = part.iter().find(|point| !(point.x.abs() < FARTHEST && point.y.abs() < FARTHEST)) {
                return Err(Error::new(format!(
                    "a position must be two finite numbers, not {:?},{:?}",
                    point.x, point.y
                )));
            }
            bytes += size_of_val(part) + 3 * size_of::<Shape>();
        }
        self.take(bytes)?;
        shapes.shrink_to_fit();
        let number = self.layer.features.len() + 1;
        if number.is_multiple_of(STRETCH) {
            self.reading.control.report(0.0)?;
        }
        self.layer.features.push(Feature { shapes, number, value, tested });
        Ok(())
    }

    /// Adds a feature that has fields of its own, as names and values.
    fn push_with(&mut self, shapes: Vec<Shape>, fields: Vec<(String, String)>) -> Result<()> {
        let (names, values): (Vec<String>, Vec<String>) = fields.into_iter().unzip();
        self.name_fields(&names);
        self.push(shapes, |column| Some(values[column].clone()))
    }

    fn finish(self, coordinates: Coordinates) -> Layer {
        Layer { coordinates, ..self.layer }
    }
}

/// A line, or the point that it is if it has only one.
fn line(points: Vec<Point>) -> Option<Shape> {
    match points[..] {
        [] => None,
        [point] => Some(Shape::Point(point)),
        _ => Some(Shape::Line(points)),
    }
}

/// A number in a field as a name: `7.000` is `7`.
fn number_as_name(text: &str) -> String {
    let number = text.parse::<f64>().ok().filter(|_| text.contains(['.', 'e', 'E']));
    number.map_or_else(|| text.to_owned(), |number| number.to_string())
}
