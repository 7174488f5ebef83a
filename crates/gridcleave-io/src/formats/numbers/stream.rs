//! A large file of numbers, read as it passes, so that the text and its values are never in memory together.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use super::outline::{Outline, TOP};
use super::rows::Rows;
use crate::formats::{Format, Parsed, Request, text_format};
use crate::support::Result;
use crate::support::text::{Fields, Line, is_plain, lines};

const BUFFER: usize = 256 << 10;
/// A longer line is left to the reader of whole files, which knows its size in advance.
const LONGEST_LINE: u64 = 4 << 20;

/// `None` for all that needs the whole text: another format, another encoding, runs of digits, or a fault.
pub(in crate::formats) fn read(path: &Path, length: u64, request: Request<'_>) -> Result<Option<Parsed>> {
    let Ok(file) = File::open(path) else { return Ok(None) };
    match read_rows(&mut BufReader::with_capacity(BUFFER, file), length, request) {
        Err(error) if error.job_kind().is_none() => Ok(None),
        outcome => outcome,
    }
}

fn read_rows(file: &mut impl BufRead, length: u64, request: Request<'_>) -> Result<Option<Parsed>> {
    let Some(top) = read_top(file, request)? else { return Ok(None) };
    // A bracket may open a list, which only the whole text can show.
    if !matches!(text_format(&top, request.format)?, None | Some(Format::Numbers)) || top.contains(['[', '{', '(']) {
        return Ok(None);
    }
    let outline = Outline::of(&top);
    let is_parted = |first: &Line<'_>| Fields::of(first.text).nth(1).is_some();
    let Some(first) = outline.first.filter(|first| is_parted(first) && !outline.opens_with_symbols()) else {
        return Ok(None);
    };
    request.check_single_band()?;
    let mut rows = Rows::new(&outline, first, false, length, request.holding(top.len() as u64));
    let (mut number, mut done, mut text) = (0, top.len() as u64, String::new());
    for line in lines(&top) {
        number = line.number;
        rows.push(line, done)?;
    }
    while let Some(read) = read_line(file, &mut text) {
        let Some(line) = text.lines().next() else { return rows.finish().map(Some) };
        (number, done) = (number + 1, done + read as u64);
        rows.push(Line { number, text: line }, done)?;
    }
    Ok(None)
}

/// The lines that decide the outline.
fn read_top(file: &mut impl BufRead, request: Request<'_>) -> Result<Option<String>> {
    let (mut top, mut text, mut filled) = (String::new(), String::new(), 0);
    while filled < TOP {
        if read_line(file, &mut text).is_none() {
            return Ok(None);
        }
        let Some(line) = text.lines().next() else { break };
        filled += usize::from(Line { number: 0, text: line }.is_filled());
        request.budget.check((top.len() + text.len()) as u64)?;
        top.push_str(&text);
    }
    Ok(Some(top))
}

/// Replaces `text` with the next line, and gives its length, which is 0 at the end. `None` unless it needs no decoding.
fn read_line(file: &mut impl BufRead, text: &mut String) -> Option<usize> {
    text.clear();
    let read = file.take(LONGEST_LINE).read_line(text).ok()?;
    ((read as u64) < LONGEST_LINE && is_plain(text.as_bytes())).then_some(read)
}
