//! Files of features: GeoJSON, shapefiles, and tables of points.

mod dbase;
mod geojson;
mod points;
mod shapefile;

use gridcleave::Control;

use crate::geo::{Crs, Point, Shape};
use crate::support::text::quoted;
use crate::support::{Error, Result};
pub(crate) use geojson::{is_geojson, read_geojson};
pub(crate) use points::{is_table_of_points, read_points};
pub(crate) use shapefile::{companions, is_shapefile, read_shapefile};

/// How many names of fields are kept, for a message.
const LISTED: usize = 30;

/// What a file's positions are measured in.
#[derive(Debug)]
pub(crate) enum Coordinates {
    Unstated,
    Stated(Box<Crs>),
    /// WGS 84, whatever the map's CRS.
    Lonlat,
    Map,
    /// `x` counts columns and `y` counts rows.
    Cells,
}

#[derive(Debug)]
pub(crate) struct Feature {
    pub(crate) shapes: Vec<Shape>,
    /// Its place in the file, from 1.
    pub(crate) number: usize,
    /// The value of the first of the wanted fields that it has.
    pub(crate) value: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Layer {
    pub(crate) coordinates: Coordinates,
    pub(crate) features: Vec<Feature>,
    /// The names of its first few fields.
    fields: Vec<String>,
}

/// What to keep of a file, and within what limit.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    /// The fields whose value is wanted, the best first.
    pub(crate) fields: &'a [&'a str],
    pub(crate) control: &'a Control,
    /// The bytes that are in use already.
    pub(crate) held: u64,
}

impl Reading<'_> {
    /// Counts more bytes as in use, before they are taken.
    fn take(&mut self, bytes: usize) -> Result<()> {
        self.held += bytes as u64;
        Ok(self.control.check_memory(self.held)?)
    }

    /// Counts one list of points, and the shape that it may be.
    fn take_points(&mut self, count: usize) -> Result<()> {
        self.take(count * size_of::<Point>() + 3 * size_of::<Shape>())
    }

    /// Where the wanted fields stand among these, the best first. Case matters only between names that differ in it.
    fn columns(&self, names: &[String]) -> Vec<usize> {
        let find = |wanted: &&str| {
            let exact = names.iter().position(|name| name == wanted);
            exact.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)))
        };
        self.fields.iter().filter_map(find).collect()
    }
}

impl Layer {
    fn new(coordinates: Coordinates) -> Self {
        Self { coordinates, features: Vec::new(), fields: Vec::new() }
    }

    /// Checks that the field that was wanted is there.
    pub(crate) fn check_field(&self, field: &str) -> Result<()> {
        if self.features.is_empty() || self.features.iter().any(|feature| feature.value.is_some()) {
            return Ok(());
        }
        let fields = Vec::from_iter(self.fields.iter().map(|name| quoted(name))).join(", ");
        let cure =
            if fields.is_empty() { "there are no fields".to_owned() } else { format!("the fields are {fields}") };
        Err(Error::new(format!("no feature has a value for {}; {cure}", quoted(field))))
    }

    fn note_fields(&mut self, names: &[String]) {
        for name in names {
            if self.fields.len() < LISTED && !self.fields.contains(name) {
                self.fields.push(name.clone());
            }
        }
    }

    fn push(&mut self, mut feature: Feature, reading: &mut Reading) -> Result<()> {
        reading.take(2 * size_of::<Feature>() + feature.value.as_ref().map_or(0, |value| value.len() + 32))?;
        feature.shapes.shrink_to_fit();
        self.features.push(feature);
        Ok(())
    }
}

/// A position, unless it is so far out that the difference of two could overflow.
fn position(x: f64, y: f64) -> Option<Point> {
    (x.abs() < 1e100 && y.abs() < 1e100).then_some(Point::new(x, y))
}

/// A number in a field as a name: `7.000` is `7`.
fn number_as_name(text: &str) -> String {
    let number = text.parse::<f64>().ok().filter(|_| text.contains(['.', 'e', 'E']));
    number.map_or_else(|| text.to_owned(), |number| number.to_string())
}
