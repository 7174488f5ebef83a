//! CSV files with a point on each line.

use super::{Coordinates, Feature, Layer, Reading, position};
use crate::geo::{Point, Shape};
use crate::support::text::{decode, parse_number, quoted};
use crate::support::{Error, Result};

/// The names of the columns for `x` and for `y`, the best pair first.
const COLUMNS: [[&[&str]; 2]; 3] =
    [[&["col", "column"], &["row"]], [&["x"], &["y"]], [&["lon", "longitude", "lng", "long"], &["lat", "latitude"]]];

struct Heading {
    separator: u8,
    names: Vec<String>,
    /// Which of [`COLUMNS`] it has, and where.
    pair: usize,
    places: [usize; 2],
}

impl Heading {
    fn of(text: &str) -> Option<Self> {
        (*b",;\t ").into_iter().find_map(|separator| {
            let line = reader(text.trim_start().lines().find(|line| !is_hint(line))?, separator)
                .into_records()
                .next()?
                .ok()?;
            let names = Vec::from_iter(line.iter().map(String::from));
            let find =
                |known: &[&str]| names.iter().position(|name| known.iter().any(|it| name.eq_ignore_ascii_case(it)));
            let (pair, places) =
                (0..3).find_map(|pair| Some((pair, [find(COLUMNS[pair][0])?, find(COLUMNS[pair][1])?])))?;
            Some(Self { separator, names, pair, places })
        })
    }

    fn point(&self, record: &csv::StringRecord) -> Result<Point, String> {
        let is_cell = self.pair == 0;
        let number = |place: usize| {
            let field = record.get(place).unwrap_or_default();
            let number = parse_number(field).filter(|number| number.is_finite() && (!is_cell || number.fract() == 0.0));
            let wanted = if is_cell { "a whole number" } else { "a number" };
            number.ok_or_else(|| format!("{} must be {wanted}, not {}", self.names[place], quoted(field)))
        };
        if record.iter().skip(self.names.len()).any(|field| !field.is_empty()) {
            return Err(format!("it has {} fields, but the heading has {}", record.len(), self.names.len()));
        }
        let centre = if is_cell { 0.5 } else { 0.0 };
        position(number(self.places[0])? + centre, number(self.places[1])? + centre).ok_or("it is too far out".into())
    }
}

/// Whether it is the line by which a spreadsheet is told the separator.
fn is_hint(line: &str) -> bool {
    line.starts_with("sep=")
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All).from_reader(text.as_bytes())
}

/// Whether a file that starts so has a heading with `row,col`, `x,y` or `lon,lat`.
pub(crate) fn is_table_of_points(start: &[u8]) -> bool {
    decode(start).is_ok_and(|text| Heading::of(&text).is_some())
}

pub(crate) fn read_points(bytes: &[u8], mut reading: Reading) -> Result<Layer> {
    reading.take(2 * bytes.len())?;
    let text = decode(bytes)?;
    let heading =
        Heading::of(&text).ok_or_else(|| Error::new("line 1 must name the columns row,col, x,y or lon,lat"))?;
    let mut layer = Layer::new(match heading.pair {
        0 => Coordinates::Cells,
        1 => Coordinates::Map,
        _ => Coordinates::Lonlat,
    });
    layer.note_fields(&heading.names);
    let columns = reading.columns(&heading.names);
    let records = reader(&text, heading.separator).into_records();
    let filled = records.filter(|record| !record.as_ref().is_ok_and(|record| record.iter().all(str::is_empty)));
    for record in filled.skip(1 + usize::from(is_hint(text.trim_start()))) {
        let record = record.map_err(|cause| Error::new(cause.to_string()))?;
        let point = heading.point(&record).map_err(|fault| {
            // The reader's own count stops short of blank lines, and of the second half of a CRLF.
            let start = record.position().map_or(0, |position| position.byte() as usize);
            let before = text.len() - text[start..].trim_start().len();
            Error::new(fault).within(format!("line {}", text[..before].matches('\n').count() + 1))
        })?;
        let value = columns.iter().filter_map(|&column| record.get(column)).find(|value| !value.is_empty());
        reading.take_points(0)?;
        let number = layer.features.len() + 1;
        layer.push(
            Feature { shapes: vec![Shape::Point(point)], number, value: value.map(String::from) },
            &mut reading,
        )?;
    }
    Ok(layer)
}
