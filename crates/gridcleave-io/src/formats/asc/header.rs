//! The header of an ASCII grid, as ESRI's programs or GRASS write it.

use std::iter::Peekable;

use crate::formats::nodata;
use crate::formats::rows::degrees;
use crate::geo::Georef;
use crate::support::text::{Line, filled_lines, first_bytes, parse_number, quoted};
use crate::support::{Error, Result, Warnings};

const ESRI_KEYS: &[&str] =
    &["ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"];
const GRASS_KEYS: &[&str] = &["north", "south", "east", "west", "rows", "cols", "null", "type", "multiplier"];
/// How many lines of title may stand above the header.
const LONGEST_TITLE: usize = 12;

/// Whether a text has the header of an ASCII grid.
pub(crate) fn is_asc(text: &str) -> bool {
    is_esri(text) || is_grass(text)
}

fn is_esri(text: &str) -> bool {
    let mut entries = opening(text).take(LONGEST_TITLE + 1).filter_map(|line| Entry::of(line, ESRI_KEYS));
    entries.any(|entry| matches!(entry.key, "ncols" | "nrows") && parse_number(entry.value).is_some())
}

fn is_grass(text: &str) -> bool {
    let entries = opening(text).take(LONGEST_TITLE + GRASS_KEYS.len()).filter_map(|line| Entry::of(line, GRASS_KEYS));
    ["north", "south", "rows"].iter().all(|&key| entries.clone().any(|entry| entry.key == key))
}

/// A first line may be a whole map, so only the opening is searched.
fn opening(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    filled_lines(first_bytes(text, 1 << 16))
}

pub(super) fn is_gap(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | ';' | '"')
}

/// A line of the header.
struct Entry<'a> {
    line: Line<'a>,
    key: &'static str,
    value: &'a str,
}

impl<'a> Entry<'a> {
    fn of(line: Line<'a>, keys: &[&'static str]) -> Option<Self> {
        let gap = |letter| is_gap(letter) || matches!(letter, ',' | '=' | ':');
        let text = Some(line.text.trim_start_matches(gap)).filter(|text| text.starts_with(char::is_alphabetic))?;
        let (word, value) = text.split_once(gap)?;
        let word = word.get(..word.len().min(16))?.to_ascii_lowercase().replace("centre", "center");
        let key = keys.iter().copied().find(|&key| key == word || (key, &*word) == ("nodata_value", "nodata"))?;
        Some(Self { line, key, value: value.trim_matches(gap) })
    }
}

#[derive(Default)]
pub(super) struct Header<'a> {
    entries: Vec<(&'static str, f64)>,
    is_grass: bool,
    /// Whether GRASS gave an edge in degrees, minutes and seconds.
    is_lonlat: bool,
    /// A word that stands for nodata among the numbers.
    null: Option<&'a str>,
}

impl<'a> Header<'a> {
    /// Takes any titles and the header from the `lines` of this text.
    pub(super) fn read(
        text: &str,
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let mut header = Self { is_grass: !is_esri(text) && is_grass(text), ..Self::default() };
        let keys = if header.is_grass { GRASS_KEYS } else { ESRI_KEYS };
        for _ in 0..LONGEST_TITLE {
            if let Some(title) = lines.next_if(|&line| Entry::of(line, keys).is_none()) {
                warnings.push(format!("line {} is skipped as a title: {}", title.number, quoted(title.text)));
            }
        }
        // A row may start with the word "null" too.
        let is_row = |entry: &Entry<'_>| entry.key == "null" && !entry.line.text.contains(':');
        while let Some(entry) = lines.peek().and_then(|&line| Entry::of(line, keys)).filter(|entry| !is_row(entry)) {
            header.add(entry)?;
            lines.next();
        }
        Ok(header)
    }

    fn add(&mut self, Entry { line, key, value }: Entry<'a>) -> Result<()> {
        let is_nodata = matches!(key, "nodata_value" | "null");
        let number = if is_nodata { nodata::parse(value) } else { None }.or(parse_number(value));
        let value = match (key, number, degrees(value, ['N', 'S', 'E', 'W'])) {
            ("type", ..) => return Ok(()),
            (_, Some(number), _) => number,
            _ if key == "null" || (is_nodata && (value == "*" || value.eq_ignore_ascii_case("null"))) => {
                self.null = Some(value);
                return Ok(());
            }
            ("north" | "south" | "east" | "west", _, Some(degrees)) => {
                self.is_lonlat = true;
                degrees
            }
            _ => return Err(line.error(format!("{key} must be one number"))),
        };
        let fault = match key {
            _ if self.get(key).is_some() => "is given twice",
            "ncols" | "nrows" | "cols" | "rows" if value < 1.0 || value.fract() != 0.0 => {
                "must be a whole number above 0"
            }
            "cellsize" | "dx" | "dy" if value <= 0.0 => "must be above 0",
            _ if !is_nodata && !value.is_finite() => "must be finite",
            _ => {
                self.entries.push((key, value));
                return Ok(());
            }
        };
        Err(line.error(format!("{key} {fault}")))
    }

    fn get(&self, key: &str) -> Option<f64> {
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    fn require(&self, key: &str) -> Result<f64> {
        let maker = if self.is_grass { "GRASS" } else { "ESRI" };
        self.get(key).ok_or_else(|| Error::new(format!("the header of the {maker} ASCII grid has no {key} line")))
    }

    /// What the header calls its numbers of rows and of columns.
    pub(super) fn size_keys(&self) -> [&'static str; 2] {
        if self.is_grass { ["rows", "cols"] } else { ["nrows", "ncols"] }
    }

    pub(super) fn size(&self) -> Result<(u64, u64)> {
        let [rows, cols] = self.size_keys().map(|key| self.require(key));
        Ok((rows? as u64, cols? as u64))
    }

    pub(super) fn nodata(&self) -> Option<f64> {
        self.get("nodata_value").or(self.get("null"))
    }

    /// Whether it says in any way which cells have no data.
    pub(super) fn states_nodata(&self) -> bool {
        self.nodata().is_some() || self.null.is_some()
    }

    /// What GRASS multiplies the values by.
    pub(super) fn multiplier(&self) -> Option<f64> {
        self.get("multiplier")
    }

    /// A cell's value.
    pub(super) fn value(&self, field: &str) -> Option<f64> {
        let is_null = || self.null == Some(field) || (self.is_grass && field == "*");
        parse_number(field).or_else(|| is_null().then_some(f64::NAN)).or_else(|| nodata::parse(field))
    }

    pub(super) fn georef(&self, rows: usize, cols: usize) -> Result<Georef> {
        if self.is_grass {
            return self.georef_of_edges(rows, cols);
        }
        let size = |key| self.get(key).map_or_else(|| self.require("cellsize"), Ok);
        let (width, height) = (size("dx")?, size("dy")?);
        let edge = |corner, centre, size: f64| {
            self.get(centre).map_or_else(|| self.require(corner), |centre| Ok(centre - 0.5 * size))
        };
        let (left, bottom) = (edge("xllcorner", "xllcenter", width)?, edge("yllcorner", "yllcenter", height)?);
        Georef::new(rows, cols, [left, width, 0.0, bottom + rows as f64 * height, 0.0, -height])
    }

    fn georef_of_edges(&self, rows: usize, cols: usize) -> Result<Georef> {
        let [north, south, east, west] = ["north", "south", "east", "west"].map(|key| self.require(key));
        let (north, south, east, west) = (north?, south?, east?, west?);
        let east = if self.is_lonlat && east <= west { east + 360.0 } else { east };
        if north <= south || east <= west {
            return Err(Error::new("in the header, north must be above south, and east above west"));
        }
        let georef = Georef::new(
            rows,
            cols,
            [west, (east - west) / cols as f64, 0.0, north, 0.0, (south - north) / rows as f64],
        )?;
        if self.is_lonlat { georef.with_epsg(4326) } else { Ok(georef) }
    }
}
