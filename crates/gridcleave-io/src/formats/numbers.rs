//! Grids of numbers: split by blanks, commas or semicolons, or rows of bare digits.

use gridcleave::{Control, Raster};

use super::{Store, plain_numbers, symbols};
use crate::formats::{Format, Parsed};
use crate::support::text::{Decimals, Fields, Line, counted, filled_lines, parse_number, quoted};
use crate::support::{Error, Result, Warnings};

/// The most lines of titles and headings that may stand above the numbers.
const HEADINGS: usize = 30;

pub(super) fn read(text: &str, control: &Control) -> Result<Parsed> {
    Outline::of(text).read(text, control)
}

/// Reads the text as numbers, unless it is more like a map of symbols.
pub(super) fn detect(text: &str, control: &Control) -> Result<Option<Parsed>> {
    let outline = Outline::of(text);
    let Some(first) = outline.first else { return Ok(None) };
    let bare = Fields::of(first.text).nth(1).is_none();
    let symbolic = |line: &Line<'_>| {
        let text = line.text.trim_end();
        text.chars().all(symbols::is_built_in) || (bare && text.chars().count() == first.text.trim_end().len())
    };
    let separated = first.text.trim_end().contains([',', ';', '\t']);
    if !separated && outline.headings.iter().any(symbolic) {
        return Ok(None);
    }
    match outline.read(text, control) {
        Err(error) if !separated && error.job_kind().is_none() => {
            let mut rows = filled_lines(text).filter(|line| line.number >= first.number);
            let has_symbols = rows.clone().any(|line| !is_numeric(line));
            let is_text =
                has_symbols && (bare || (first.text.split(' ').all(is_digits) && rows.all(|line| symbolic(&line))));
            if is_text || (has_symbols && !is_numeric(first) && symbolic(&first)) { Ok(None) } else { Err(error) }
        }
        read => read.map(Some),
    }
}

/// What stands above the rows.
struct Outline<'a> {
    headings: Vec<Line<'a>>,
    size: Option<Size<'a>>,
    /// The first row; `None` if no line is like a row of numbers.
    first: Option<Line<'a>>,
}

/// A `ROWS COLS` line.
#[derive(Clone, Copy)]
pub(super) struct Size<'a> {
    pub(super) line: Line<'a>,
    pub(super) rows: usize,
    pub(super) cols: usize,
}

impl<'a> Size<'a> {
    pub(super) fn of(line: Line<'a>) -> Option<Self> {
        let mut numbers = Fields::of(line.text).map(|field| field.parse().ok().filter(|&number| number > 0));
        let size = Self { line, rows: numbers.next()??, cols: numbers.next()?? };
        numbers.next().is_none().then_some(size)
    }

    pub(super) fn check(self, rows: usize, cols: usize) -> Result<()> {
        if (self.rows, self.cols) == (rows, cols) {
            return Ok(());
        }
        let (said, found) = (counted(self.rows, "row"), counted(rows, "row"));
        let message = format!("as a size, this says {said} of {}, but what follows is {found} of {cols}", self.cols);
        Err(self.line.error(message + "; correct it as ROWS COLS, remove it, or if it is a row, complete it"))
    }
}

impl<'a> Outline<'a> {
    fn of(text: &'a str) -> Self {
        let top = Vec::from_iter(filled_lines(text).take(HEADINGS + 2));
        let Some(mut start) = top.iter().take(HEADINGS + 1).position(|&line| is_numeric(line)) else {
            // A grid of one faulty row still deserves an error about numbers.
            let faulty =
                top.iter().copied().find(|&line| line.text.contains([',', ';', '\t']) && is_mostly_numeric(line));
            return Self { headings: Vec::new(), size: None, first: faulty };
        };
        let width = Fields::of(top[start].text).count();
        // A row with a slip in it is no heading.
        while start > 0 && is_mostly_numeric(top[start - 1]) && Fields::of(top[start - 1].text).count() >= width {
            start -= 1;
        }
        let next = top.get(start + 1).copied();
        let size = Size::of(top[start]).filter(|_| next.is_some_and(|next| Fields::of(next.text).count() != 2));
        let first = if size.is_some() { next } else { Some(top[start]) };
        Self { headings: top[..start].to_vec(), size, first }
    }

    fn read(&self, text: &str, control: &Control) -> Result<Parsed> {
        let Some(first) = self.first.or_else(|| filled_lines(text).next()) else {
            return Err(Error::new("the map is empty"));
        };
        let body = filled_lines(text).filter(|line| line.number >= first.number);
        let mut warnings = Warnings::default();
        if let [heading, more @ ..] = &self.headings[..] {
            let more =
                if more.is_empty() { String::new() } else { format!(" and {}", counted(more.len(), "more line")) };
            warnings.push(format!("skipped line {}{more} as a heading: {}", heading.number, quoted(heading.text)));
        }
        let digits = self.size.is_none_or(|size| size.cols > 1) && are_digit_rows(body.clone(), &mut warnings);
        let (mut store, mut row, mut decimals) = (Store::new(), Vec::new(), Decimals::default());
        let (mut rows, mut cols) = (0, 0);
        for line in body {
            let width = if digits {
                store.push_digits(bare_digits(line).as_bytes());
                bare_digits(line).len()
            } else {
                read_row(line, &mut row, &mut decimals)?;
                store.push(&row);
                row.len()
            };
            if rows > 0 && width != cols {
                let found = counted(width, if digits { "digit" } else { "number" });
                return Err(line.error(format_args!("this row has {found}, but line {} has {cols}", first.number)));
            }
            (rows, cols) = (rows + 1, width);
            let done = line.text.as_ptr() as usize - text.as_ptr() as usize + line.text.len();
            control.check_memory(text.len() as u64 + store.expected_bytes(done as u64, text.len() as u64))?;
        }
        match (self.size, Size::of(first)) {
            (Some(size), _) => size.check(rows, cols)?,
            (None, Some(size)) if (size.rows + 1, size.cols) == (rows, cols) => warnings.push(format!(
                "line {} is read as data, though it could be the size, {} of 2; remove it if it is",
                first.number,
                counted(size.rows, "row")
            )),
            _ => {}
        }
        Ok(Parsed { warnings, ..Parsed::of_values(Format::Numbers, Raster::new(rows, cols, store)?) })
    }
}

/// Replaces `row` with the line's numbers.
pub(crate) fn read_row(line: Line<'_>, row: &mut Vec<f64>, decimals: &mut Decimals) -> Result<()> {
    row.clear();
    if plain_numbers::read_row(line.text, row).is_some() {
        return decimals.note(line, line.text);
    }
    row.clear();
    for field in Fields::of(line.text) {
        let Some(number) = decimals.number(line, field)? else {
            let fault = if field.is_empty() {
                "is empty; write nan for nodata, and remove any column of row labels".to_owned()
            } else if field.contains(' ') && field.split(' ').all(|part| parse_number(part).is_some()) {
                "holds a blank; part the numbers in one way only, and use semicolons where commas are decimal"
                    .to_owned()
            } else {
                format!("is {}, which is not a number", quoted(field))
            };
            return Err(line.error_at(field, format_args!("field {} {fault}", row.len() + 1)));
        };
        row.push(number);
    }
    Ok(())
}

fn is_numeric(line: Line<'_>) -> bool {
    Fields::of(line.text).all(|field| parse_number(field).is_some())
}

/// Whether the line is more like a row with a slip in it than like a title or a comment.
fn is_mostly_numeric(line: Line<'_>) -> bool {
    let fields = || Fields::of(line.text).flat_map(|field| field.split(' '));
    let numbers = fields().filter(|field| parse_number(field).is_some()).count();
    let titled = line.text.trim_start().starts_with("# ")
        || fields().any(|field| field.len() > 3 && field.chars().all(char::is_alphabetic)) && numbers == 1;
    // An empty corner heads a column of row labels, which must not pass for values.
    (2 * numbers >= fields().count() && !titled) || fields().next() == Some("")
}

fn is_digits(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & byte.is_ascii_digit())
}

fn bare_digits(line: Line<'_>) -> &str {
    line.text.trim_start().trim_end_matches([' ', '\t', ',', ';'])
}

/// Whether the lines are runs of digits that are meant as a cell a digit, and not as one column of numbers.
fn are_digit_rows<'a>(body: impl Iterator<Item = Line<'a>>, warnings: &mut Warnings) -> bool {
    let (mut shortest, mut longest, mut leading_zero) = (usize::MAX, 0, false);
    for digits in body.map(bare_digits) {
        if !is_digits(digits) {
            return false;
        }
        (shortest, longest) = (shortest.min(digits.len()), longest.max(digits.len()));
        leading_zero |= digits.len() > 1 && digits.starts_with('0');
    }
    let digit_rows = shortest == longest || leading_zero || longest > 15;
    if !digit_rows {
        warnings.push("the runs of digits differ in length, so they are read as one column of numbers");
    }
    digit_rows
}
