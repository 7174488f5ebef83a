//! Takes in the lines of a grid of numbers, one by one.

use gridcleave::Raster;

use super::outline::{Outline, bare_digits};
use super::{doubts, labels, plain};
use crate::formats::{Format, Parsed, Request, Store};
use crate::support::text::{Decimals, Fields, Line, counted, parse_number, quoted};
use crate::support::{Error, Result, Warnings};

const EMPTY_CURE: &str = "write nan for nodata";

pub(super) struct Rows<'a> {
    outline: &'a Outline<'a>,
    first: Line<'a>,
    /// Whether each digit is a cell.
    are_digits: bool,
    /// The bytes in the whole text.
    length: u64,
    request: Request<'a>,
    store: Store,
    row: Vec<f64>,
    decimals: Decimals,
    rows: usize,
    cols: usize,
    /// The first line of empty fields since the last row. It is a fault only if another row follows.
    empty: Option<Error>,
    /// The number and the width of such a line above the rows, and of one below them.
    edges: [Option<(usize, usize)>; 2],
}

impl<'a> Rows<'a> {
    pub(super) fn new(
        outline: &'a Outline,
        first: Line<'a>,
        are_digits: bool,
        length: u64,
        request: Request<'a>,
    ) -> Self {
        let (store, row, decimals) = (Store::new(), Vec::new(), Decimals::default());
        Self {
            outline,
            first,
            are_digits,
            length,
            request,
            store,
            row,
            decimals,
            rows: 0,
            cols: 0,
            empty: None,
            edges: [None; 2],
        }
    }

    /// Takes any line of the text, which ends `done` bytes into it.
    pub(super) fn push(&mut self, line: Line<'_>, done: u64) -> Result<()> {
        if !line.is_filled() {
            self.note_empty(line);
            return Ok(());
        }
        if line.number < self.first.number {
            return Ok(());
        }
        self.empty.take().map_or(Ok(()), Err)?;
        let width = if self.are_digits { self.push_digits(line)? } else { self.push_numbers(line)? };
        if self.rows > 0 && width != self.cols {
            let found = counted(width, if self.are_digits { "digit" } else { "number" });
            return Err(
                line.error(format_args!("this row has {found}, but line {} has {}", self.first.number, self.cols))
            );
        }
        (self.rows, self.cols) = (self.rows + 1, width);
        self.request.budget.check(self.store.expected_bytes(done, self.length) + size_of_val(&self.row[..]) as u64)
    }

    /// A line of as many empty fields as a row has is a row whose values are missing, and no blank line.
    fn note_empty(&mut self, line: Line<'_>) {
        if line.text.is_empty() || self.are_digits || self.empty.is_some() {
            return;
        }
        let is_separator = |letter: char| matches!(letter, ',' | ';' | '\t') && self.first.text.contains(letter);
        let fields = 1 + line.text.matches(is_separator).count();
        if fields == 1 && !line.text.contains('"') {
            return;
        }
        self.edges[usize::from(self.rows > 0)].get_or_insert((line.number, fields));
        if self.rows > 0 && fields >= self.cols {
            self.empty = Some(line.error(format_args!("every field is empty; {EMPTY_CURE}, or remove the line")));
        }
    }

    fn push_digits(&mut self, line: Line<'_>) -> Result<usize> {
        let digits = bare_digits(line).as_bytes();
        self.request.budget.check(self.store.bytes() + digits.len() as u64)?;
        self.store.push_digits(digits);
        Ok(digits.len())
    }

    fn push_numbers(&mut self, line: Line<'_>) -> Result<usize> {
        if self.rows == 0 || line.text.len() > 64 * self.cols {
            self.request.budget.check(self.store.bytes() + 8 * most_fields(line.text))?;
        }
        let numbers = if self.outline.is_labelled { labels::split(line.text).1 } else { line.text };
        read_part(line, numbers, &mut self.row, &mut self.decimals)?;
        let budget = self.request.budget.holding(size_of_val(&self.row[..]) as u64);
        self.store.push_within(&self.row, |bytes| budget.check(bytes))?;
        Ok(self.row.len())
    }

    pub(super) fn finish(self) -> Result<Parsed> {
        let mut warnings = Warnings::default();
        warnings.extend(self.outline.warning());
        if let Some(size) = self.outline.size {
            size.check(self.rows, self.cols, &mut warnings)?;
        }
        let skipped = self.edges.into_iter().flatten().filter(|&(_, width)| width == self.cols);
        warnings.extend(
            skipped.map(|(line, _)| {
                format!("skipped line {line}, whose fields are all empty; if it is a row, {EMPTY_CURE}")
            }),
        );
        self.decimals.check().or_else(|doubt| self.request.refuse_doubt(doubt, Format::Numbers))?;
        let raster = Raster::new(self.rows, self.cols, self.store)?;
        if !self.outline.is_bare {
            doubts::check(&raster, self.outline, self.first, self.request, &mut warnings)?;
        }
        Ok(Parsed { warnings, ..Parsed::of_values(Format::Numbers, raster) })
    }
}

fn most_fields(text: &str) -> u64 {
    1 + text.bytes().filter(|byte| matches!(byte, b' ' | b'\t' | b',' | b';')).count().min(text.len() / 2) as u64
}

/// Replaces `row` with the numbers in `part`, which is the line or its end.
fn read_part(line: Line<'_>, part: &str, row: &mut Vec<f64>, decimals: &mut Decimals) -> Result<()> {
    row.clear();
    if plain::read_row(part, row).is_some() {
        return decimals.note(line, part);
    }
    row.clear();
    for field in Fields::of(part) {
        let Some(number) = decimals.number(line, field)? else {
            let fault = if field.is_empty() {
                format!("is empty; {EMPTY_CURE}, and remove any column of row labels")
            } else if field.contains(' ') && field.split(' ').all(|part| parse_number(part).is_some()) {
                "holds a blank; part the numbers in one way only, and use semicolons where commas are decimal"
                    .to_owned()
            } else {
                format!("is {}, which is not a number", quoted(field))
            };
            let place = row.len() + 1 + usize::from(part.len() < line.text.len());
            return Err(line.error_at(field, format_args!("field {place} {fault}")));
        };
        row.push(number);
    }
    Ok(())
}
