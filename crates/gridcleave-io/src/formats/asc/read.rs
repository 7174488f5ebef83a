//! Reads an ESRI ASCII grid, also after a spreadsheet or a European locale has had it.

use gridcleave::{Control, Raster};

use crate::formats::guard::{cell_count, cut_off, zeros};
use crate::formats::raster::Loaded;
use crate::geo::Georef;
use crate::support::text::{Line, filled_lines, parse_number, quoted};
use crate::support::{Error, Result, Warnings};

const KEYS: [&str; 10] =
    ["ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"];
/// How many lines of title may stand above the header.
const LONGEST_TITLE: usize = 12;

/// Whether a text has the header of an ESRI ASCII grid.
pub(crate) fn is_asc(text: &str) -> bool {
    // A first line may be a whole map, so only the opening is searched.
    let end = (0..=text.len().min(1 << 16)).rev().find(|&end| text.is_char_boundary(end)).unwrap_or(0);
    let mut entries = filled_lines(&text[..end]).take(LONGEST_TITLE + 1).filter_map(Entry::of);
    entries.any(|entry| matches!(entry.key, "ncols" | "nrows") && parse_number(entry.value).is_some())
}

pub(crate) fn read_asc(text: &str, control: &Control) -> Result<Loaded> {
    let mut warnings = Warnings::default();
    let mut lines = filled_lines(text).peekable();
    for _ in 0..LONGEST_TITLE {
        if let Some(title) = lines.next_if(|&line| Entry::of(line).is_none()) {
            warnings.push(format!("line {} is skipped as a title: {}", title.number, quoted(title.text)));
        }
    }
    let mut header = Header::default();
    while let Some(entry) = lines.peek().copied().and_then(Entry::of) {
        header.add(entry)?;
        lines.next();
    }
    let (rows, cols) = (header.count("nrows")?, header.count("ncols")?);
    let cells = cell_count(rows, cols)?;
    // A small grid is read until it ends, for an error that names the line.
    if cells > text.len().max(1 << 16) {
        return Err(cut_off(rows, cols, text.len() as u64));
    }
    control.check_memory((text.len() + 8 * cells + cells / 4) as u64)?;
    let (rows, cols) = (rows as usize, cols as usize);
    let commas = lines.peek().is_some_and(|line| commas_separate(line.text, cols));
    let mut raster = Raster::new(rows, cols, read_values(lines, rows, cols, commas)?)?;
    if let Some(nodata) = header.get("nodata_value") {
        raster = raster.with_nodata_value(nodata);
        // Writers print the least `f32` with fewer digits in the header than in the cells, or with more.
        if (nodata as f32).abs() >= 3.4e38 {
            let near = raster.select(|value| (value / nodata - 1.0).abs() < 1e-5);
            raster = raster.with_nodata(&near)?;
        }
    }
    Ok(Loaded { georef: Some(header.georef(rows, cols)?), warnings, ..Loaded::plain(raster) })
}

/// The rows may be wrapped over lines in any way. Where there is a line for each row, each must hold one row.
fn read_values<'a>(lines: impl Iterator<Item = Line<'a>>, rows: usize, cols: usize, commas: bool) -> Result<Vec<f64>> {
    let mut values = zeros::<f64>(rows * cols)?;
    let (mut count, mut line_count, mut ragged, mut last) = (0, 0, None, None);
    for line in lines {
        let before = count;
        for field in
            line.text.split(|letter| is_gap(letter) || (commas && letter == ',')).filter(|field| !field.is_empty())
        {
            let value = parse_number(field)
                .ok_or_else(|| line.error_at(field, format!("{} is not a number", quoted(field))))?;
            if let Some(slot) = values.get_mut(count) {
                *slot = value;
            }
            count += 1;
        }
        if count - before != cols && ragged.is_none() {
            ragged = Some((line, count - before, line_count));
        }
        (line_count, last) = (line_count + 1, Some(line));
    }
    match (ragged, last) {
        (Some((line, found, above)), _) if line_count == rows || (count != values.len() && above > 0) => {
            Err(line.error(format!("this row has {found} values, but ncols is {cols}")))
        }
        _ if count == values.len() => Ok(values),
        (_, Some(line)) => Err(line.error(format!(
            "the grid ends here after {count} values, but nrows {rows} and ncols {cols} call for {}",
            values.len()
        ))),
        (_, None) => Err(Error::new("the grid has a header but no values; it is cut off")),
    }
}

/// Whether commas stand between the values of this row, and not for decimal points.
fn commas_separate(row: &str, cols: usize) -> bool {
    let fields = || row.split(is_gap).filter(|field| !field.is_empty());
    let decimal = |field: &str| !field.contains(',') || (parse_number(field).is_some() && !field.ends_with(','));
    !fields().all(decimal) || (cols == 2 && fields().count() == 1)
}

fn is_gap(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | ';' | '"')
}

/// A line of the header.
struct Entry<'a> {
    line: Line<'a>,
    key: &'static str,
    value: &'a str,
}

impl<'a> Entry<'a> {
    fn of(line: Line<'a>) -> Option<Self> {
        let gap = |letter| is_gap(letter) || matches!(letter, ',' | '=' | ':');
        let text = Some(line.text.trim_start_matches(gap)).filter(|text| text.starts_with(char::is_alphabetic))?;
        let (word, value) = text.split_once(gap)?;
        let word = word.get(..word.len().min(16))?.to_ascii_lowercase().replace("centre", "center");
        let key = KEYS.into_iter().find(|&key| key == word || (key, &*word) == ("nodata_value", "nodata"))?;
        Some(Self { line, key, value: value.trim_matches(gap) })
    }
}

#[derive(Default)]
struct Header {
    entries: Vec<(&'static str, f64)>,
}

impl Header {
    fn add(&mut self, Entry { line, key, value }: Entry) -> Result<()> {
        let value = parse_number(value).ok_or_else(|| line.error(format!("{key} must be one number")))?;
        let fault = match key {
            _ if self.get(key).is_some() => "is given twice",
            "ncols" | "nrows" if value < 1.0 || value.fract() != 0.0 => "must be a whole number above 0",
            "cellsize" | "dx" | "dy" if value <= 0.0 => "must be above 0",
            _ if key != "nodata_value" && !value.is_finite() => "must be finite",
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
        self.get(key).ok_or_else(|| Error::new(format!("the header of the ESRI ASCII grid has no {key} line")))
    }

    fn count(&self, key: &str) -> Result<u64> {
        self.require(key).map(|count| count as u64)
    }

    fn georef(&self, rows: usize, cols: usize) -> Result<Georef> {
        let size = |key| self.get(key).map_or_else(|| self.require("cellsize"), Ok);
        let (width, height) = (size("dx")?, size("dy")?);
        let edge = |corner, centre, size: f64| {
            self.get(centre).map_or_else(|| self.require(corner), |centre| Ok(centre - 0.5 * size))
        };
        let (left, bottom) = (edge("xllcorner", "xllcenter", width)?, edge("yllcorner", "yllcenter", height)?);
        Georef::new(rows, cols, [left, width, 0.0, bottom + rows as f64 * height, 0.0, -height])
    }
}
