//! Grids of numbers: split by blanks, commas or semicolons, or rows of bare digits.
//!
//! The top of a text gives its [`Outline`]: what stands above the rows, and whether [`labels`] stand beside them.
//! [`Rows`] then takes the lines one by one, from a whole text or from a file as it passes. Last, [`doubts`]
//! refuses a grid that is ambiguous.

mod doubts;
mod labels;
mod outline;
mod plain;
mod rows;
#[cfg(feature = "files")]
mod stream;

#[cfg(feature = "files")]
pub(super) use plain::read_row as read_plain_row;
#[cfg(feature = "files")]
pub(super) use stream::read as read_streamed;

use super::{Format, Parsed, Request, parted, symbols};
use crate::support::text::{Fields, Line, filled_lines, is_digits, lines};
use crate::support::{Error, Result};
use outline::{Outline, bare_digits, is_numeric};
use rows::Rows;

pub(super) fn read(text: &str, request: Request<'_>) -> Result<Parsed> {
    read_outlined(text, &Outline::of(text), request)
}

/// Reads a text of which every line is known to be a row of numbers.
pub(super) fn read_bare(text: &str, request: Request<'_>) -> Result<Parsed> {
    read_outlined(text, &Outline::bare(text), request)
}

/// Reads the text as numbers, unless it is more like a map of symbols.
pub(super) fn detect(text: &str, request: Request<'_>) -> Result<Option<Parsed>> {
    let outline = Outline::of(text);
    let Some(first) = outline.first else { return Ok(None) };
    let is_parted = || parted::has_built_in_symbols(text);
    if outline.opens_with_symbols() && (!outline.is_separated() || is_parted()) {
        return Ok(None);
    }
    match read_outlined(text, &outline, request) {
        Err(error) if error.job_kind().is_none() && (is_parted() || is_symbols(text, &outline, first)) => Ok(None),
        read => read.map(Some),
    }
}

/// Whether a text that cannot be read as numbers was meant as symbols.
fn is_symbols(text: &str, outline: &Outline<'_>, first: Line<'_>) -> bool {
    let mut rows = filled_lines(text).filter(|line| line.number >= first.number);
    if outline.is_separated() || outline.is_labelled || rows.clone().all(is_numeric) {
        return false;
    }
    let is_built_in = |line: Line<'_>| line.text.trim_end().chars().all(symbols::is_built_in);
    Fields::of(first.text).nth(1).is_none()
        || (first.text.split(' ').all(is_digits) && rows.all(is_built_in))
        || (!is_numeric(first) && is_built_in(first))
}

fn read_outlined(text: &str, outline: &Outline<'_>, request: Request<'_>) -> Result<Parsed> {
    let Some(first) = outline.first.or_else(|| filled_lines(text).next()) else {
        return Err(Error::new("the map is empty"));
    };
    let body = filled_lines(text).filter(|line| line.number >= first.number);
    let are_digits = outline.may_be_digits() && are_digit_rows(body, request)?;
    let mut rows = Rows::new(outline, first, are_digits, text.len() as u64, request);
    for line in lines(text) {
        rows.push(line, (line.text.as_ptr().addr() - text.as_ptr().addr() + line.text.len()) as u64)?;
    }
    rows.finish()
}

/// Whether the lines are runs of digits that are meant as a cell a digit, and not as one column of numbers.
fn are_digit_rows<'a>(body: impl Iterator<Item = Line<'a>>, request: Request<'_>) -> Result<bool> {
    let (mut shortest, mut longest, mut leading_zero) = (usize::MAX, 0, false);
    for digits in body.map(bare_digits) {
        if !is_digits(digits) {
            return Ok(false);
        }
        (shortest, longest) = (shortest.min(digits.len()), longest.max(digits.len()));
        leading_zero |= digits.len() > 1 && digits.starts_with('0');
    }
    let digit_rows = shortest == longest || leading_zero || longest > 15;
    if !digit_rows {
        let doubt = "the runs of digits differ in length, so they are one column of numbers or ragged rows";
        request.refuse_doubt(doubt, Format::Numbers)?;
    }
    Ok(digit_rows)
}
