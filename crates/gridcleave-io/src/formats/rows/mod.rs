//! Rows of fields, from text or from a workbook: what tables and lists of points are made of.

mod angle;
mod axes;
pub(crate) mod classes;
pub(crate) mod trips;
mod workbook;

use csv::StringRecord;

use super::{Budget, File, foreign};
use crate::support::text::{
    Line, check_lines, decode_start, decode_within, filled_lines, listed, parse_number, quoted,
};
use crate::support::{Error, Result};
pub(super) use angle::degrees;
pub(crate) use axes::Axes;
pub(super) use axes::HEADINGS;

/// How many rows of titles and headings may stand above the data.
const TOP: usize = 40;
/// Where several would do, the first is taken. Blanks come last.
const SEPARATORS: [u8; 4] = *b"\t;|,";

/// A text and what parts its fields.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    pub(super) text: &'a str,
    separator: u8,
}

/// A row that has some field filled.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub(super) line: Line<'a>,
    fields: StringRecord,
}

impl Row<'_> {
    /// A field, which is empty beyond the row's end.
    pub(super) fn get(&self, column: usize) -> &str {
        self.fields.get(column).unwrap_or_default()
    }

    /// The number of fields up to the last that is filled.
    pub(super) fn len(&self) -> usize {
        self.fields.len() - self.fields.iter().rev().take_while(|field| field.is_empty()).count()
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().take(self.len())
    }

    /// The columns that are filled.
    pub(super) fn filled(&self) -> Vec<usize> {
        (0..self.fields.len()).filter(|&column| !self.get(column).is_empty()).collect()
    }

    /// Whether its last field is there, but empty.
    pub(super) fn is_ended_by_separator(&self) -> bool {
        self.len() < self.fields.len()
    }

    /// Whether it says the same as another, as a heading that is repeated does.
    pub(super) fn repeats(&self, other: &Row<'_>) -> bool {
        self.fields().eq(other.fields())
    }

    /// A row with more fields than its heading has been split in a wrong place.
    pub(super) fn check_under(&self, heading: &Row<'_>) -> Result<()> {
        let (found, named) = (self.len(), heading.fields.len());
        let fault = format_args!("it has {found} fields, but the heading has {named}");
        if found > named { Err(self.line.error(fault)) } else { Ok(()) }
    }
}

/// Whether a field says that there is no value.
pub(crate) fn is_missing(field: &str) -> bool {
    ["", "na", "n/a", "#n/a", "nan", "null", "none", "missing", "nodata", "no data", "no_data"]
        .iter()
        .any(|word| field.eq_ignore_ascii_case(word))
}

/// The words of a heading, in lower case: `POINT_X`, `pointX` and `Point (x)` all have `point` and `x`.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut parted = String::new();
    for (letter, next) in name.chars().zip(name.chars().skip(1).chain([' '])) {
        parted.extend(letter.to_lowercase());
        if letter.is_lowercase() && next.is_uppercase() {
            parted.push(' ');
        }
    }
    parted.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

impl<'a> Sheet<'a> {
    /// The separator is the one that sets a value apart in the most lines.
    fn of(text: &'a str) -> Self {
        let is_value = |field: &str| parse_number(field).is_some() || degrees(field, ['E', 'W', 'N', 'S']).is_some();
        let is_remark = |line: &Line<'_>| line.text.starts_with("# ") && line.text.split_whitespace().nth(2).is_some();
        let top = Vec::from_iter(filled_lines(text).filter(|line| !is_remark(line)).take(4 * TOP));
        // As in "1,5 2,5" and "1,\t2".
        let misleads = |line: &str, separator: u8| match separator {
            b',' => {
                let is_decimal = |field: &str| parse_number(field).is_some() && field.trim_matches(',') == field;
                line.split_whitespace().nth(1).is_some() && line.split_whitespace().all(is_decimal)
            }
            _ => line.contains(",\t"),
        };
        let score = |separator: u8| {
            let fields = |line: &Line<'a>| {
                let parts = move |letter| letter == char::from(separator) || (separator == b' ' && letter == '\t');
                line.text
                    .split(parts)
                    .map(|field| field.trim_matches([' ', '\t', '"']))
                    .filter(|field| !field.is_empty())
            };
            let split = top.iter().filter(|line| fields(line).nth(1).is_some() && !misleads(line.text, separator));
            (split.clone().filter(|line| fields(line).any(is_value)).count(), split.count())
        };
        let best = SEPARATORS.into_iter().rev().max_by_key(|&separator| score(separator)).unwrap_or(b',');
        let is_parted = score(best).1 > 0 && 2 * score(best).0 >= score(b' ').0;
        Self { text, separator: if is_parted { best } else { b' ' } }
    }

    fn rows(self) -> impl Iterator<Item = Row<'a>> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.separator).has_headers(false).flexible(true).trim(csv::Trim::All);
        let (mut reader, mut counted, mut number) = (builder.from_reader(self.text.as_bytes()), 0, 1);
        let records = std::iter::from_fn(move || {
            let (start, mut fields) = (reader.position().byte() as usize, StringRecord::new());
            // A flexible reader of sound text has no way to fail.
            reader.read_record(&mut fields).ok().filter(|&is_read| is_read)?;
            let end = reader.position().byte() as usize;
            let text = self.text[start..end].trim_start_matches(['\r', '\n']);
            number += self.text[counted..end - text.len()].matches('\n').count();
            counted = end - text.len();
            Some(self.row(Line { number, text: text.trim_end_matches(['\r', '\n']) }, fields))
        });
        records.filter(|row| row.len() > 0 && !row.line.text.starts_with("```"))
    }

    fn row(self, line: Line<'a>, mut fields: StringRecord) -> Row<'a> {
        if self.separator == b' ' {
            fields = fields.iter().flat_map(|field| field.split('\t')).filter(|field| !field.is_empty()).collect();
        }
        Row { line, fields }
    }

    /// The rows among which any heading and the first row of data stand.
    pub(super) fn top(self) -> Vec<Row<'a>> {
        self.rows().take(TOP).collect()
    }

    /// The rows from the line with this number on.
    pub(super) fn rows_from(self, first: usize) -> impl Iterator<Item = Result<Row<'a>>> {
        self.rows().filter(move |row| row.line.number >= first).map(|row| {
            let is_open = row.line.text.contains('\n') && row.line.text.matches('"').count() % 2 == 1;
            if is_open { Err(row.line.error("a quotation mark is not closed")) } else { Ok(row) }
        })
    }
}

/// How much a sheet is like what is wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    None,
    Possible,
    Plain,
}

/// Reads the file's text, or the one sheet of a workbook that fits best. `None` if nothing fits.
///
/// A text is judged by its start, since it may be a large raster. `read` is told what memory is left.
pub(super) fn read<T>(
    file: &File<'_>,
    budget: Budget<'_>,
    fit: impl Fn(Sheet<'_>) -> Fit,
    read: impl FnOnce(Sheet<'_>, Budget<'_>) -> Result<T>,
) -> Result<Option<T>> {
    if file.is_workbook() {
        let sheets = workbook::sheets(file, budget)?;
        let held = sheets.iter().map(|(_, text)| text.len() as u64).sum();
        let wanted = sheets.iter().map(|(name, text)| (name, Sheet { text, separator: b'\t' }));
        let best = wanted.clone().map(|(_, sheet)| fit(sheet)).fold(Fit::Possible, Fit::max);
        return match Vec::from_iter(wanted.filter(|&(_, sheet)| fit(sheet) == best))[..] {
            [] => Ok(None),
            [(name, sheet)] => check_lines(sheet.text)
                .and_then(|()| read(sheet, budget.holding(held)).map(Some))
                .map_err(|error| error.within(format!("the sheet {}", quoted(name)))),
            ref several => {
                let names = listed(several.iter().map(|(name, _)| name));
                Err(Error::new(format!("it has the sheets {names}; pick one by adding #NAME to the file's name")))
            }
        };
    }
    let start = file.start()?;
    let is_other = super::format_of(file, &start).is_some() || foreign::name(file, &start).is_some();
    let text = decode_start(&start).filter(|text| !is_other && !super::is_asc(text));
    // A first line of names that is longer than the start can only be a heading.
    let is_long_heading = |text: &str| {
        !text.contains('\n')
            && text.starts_with(char::is_alphabetic)
            && text.contains(SEPARATORS.map(char::from))
            && file.len() > start.len() as u64
    };
    if text.is_none_or(|text| fit(Sheet::of(&text)) == Fit::None && !is_long_heading(&text)) {
        return Ok(None);
    }
    file.check_no_part()?;
    let bytes = file.bytes(budget)?;
    let budget = budget.holding(bytes.len() as u64);
    let text = decode_within(&bytes, |copies| budget.check(copies))?;
    check_lines(&text)?;
    let copied = if matches!(text, std::borrow::Cow::Owned(_)) { text.len() as u64 } else { 0 };
    let sheet = Some(Sheet::of(&text)).filter(|&sheet| fit(sheet) != Fit::None);
    sheet.map(|sheet| read(sheet, budget.holding(copied))).transpose()
}
