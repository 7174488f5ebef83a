//! What stands above and beside the rows of numbers, told from the top of the text alone.

use super::labels;
use crate::formats::size::Size;
use crate::formats::{parted, symbols};
use crate::support::text::{Fields, Line, counted, filled_lines, is_digits, parse_number, quoted};

/// The most lines of titles and headings that may stand above the numbers.
const HEADINGS: usize = 30;
/// How many filled lines decide an outline.
pub(super) const TOP: usize = HEADINGS + 4;

#[derive(Default)]
pub(super) struct Outline<'a> {
    /// The titles, and any names of the columns.
    pub(super) headings: Vec<Line<'a>>,
    pub(super) size: Option<Size<'a>>,
    /// The first row; `None` if no line is like a row of numbers.
    pub(super) first: Option<Line<'a>>,
    /// Whether each row starts with a label.
    pub(super) is_labelled: bool,
    /// Whether the text is known to hold nothing but rows of numbers.
    pub(super) is_bare: bool,
}

impl<'a> Outline<'a> {
    pub(super) fn bare(text: &'a str) -> Self {
        Self { first: filled_lines(text).next(), is_bare: true, ..Self::default() }
    }

    pub(super) fn of(text: &'a str) -> Self {
        let top = Vec::from_iter(filled_lines(text).take(TOP));
        let numeric = top.iter().take(HEADINGS + 1).position(|&line| is_numeric(line));
        let from = |start: usize| Self { headings: top[..start].to_vec(), first: Some(top[start]), ..Self::default() };
        if let Some(start) = labels::first_labelled_row(&top, numeric.map_or(HEADINGS, |numeric| numeric + 1)) {
            return Self { is_labelled: true, ..from(start) };
        }
        let Some(mut start) = numeric else {
            // A grid of one faulty row still deserves an error about numbers.
            let faulty = top.iter().copied().find(|&line| is_separated(line) && is_mostly_numeric(line));
            return Self { first: faulty, ..Self::default() };
        };
        // A row with a slip in it is no heading.
        while start > 0 && is_mostly_numeric(top[start - 1]) && width(top[start - 1]) >= width(top[start]) {
            start -= 1;
        }
        let below = &top[start + 1..];
        match Size::of(top[start]).filter(|&size| is_size(size, below, top.len() < TOP)) {
            Some(size) => Self { size: Some(size), first: Some(below[0]), ..from(start) },
            None if labels::numbers_the_columns(top[start], below) => from(start + 1),
            None => from(start),
        }
    }

    /// Whether commas, semicolons or tabs part the first row's fields.
    pub(super) fn is_separated(&self) -> bool {
        self.first.is_some_and(is_separated)
    }

    /// Whether what would be skipped as a heading or a label could well be cells of a map of symbols.
    pub(super) fn opens_with_symbols(&self) -> bool {
        let Some(first) = self.first else { return false };
        let is_run = Fields::of(first.text).nth(1).is_none();
        let could_be_row = |line: &Line<'_>| {
            let text = line.text.trim_end();
            text.chars().all(symbols::is_built_in)
                || parted::has_built_in_symbols(text)
                || (is_run && text.chars().count() == first.text.trim_end().len())
        };
        let labelled = Some(&first).filter(|_| self.is_labelled);
        self.headings.iter().chain(labelled).any(|line| could_be_row(line) && !is_numeric(*line))
    }

    /// Whether the rows may be runs of digits, with a cell for each.
    pub(super) fn may_be_digits(&self) -> bool {
        !self.is_bare && !self.is_labelled && self.size.is_none_or(|size| size.cols != Some(1))
    }

    /// Tells what is skipped.
    pub(super) fn warning(&self) -> Option<String> {
        let [heading, more @ ..] = &self.headings[..] else {
            return self.is_labelled.then(|| "skipped the first column as row labels".to_owned());
        };
        let more = if more.is_empty() { String::new() } else { format!(" and {}", counted(more.len(), "more line")) };
        let labels = if self.is_labelled { ", and the first column as row labels" } else { "" };
        Some(format!("skipped line {}{more} as a heading{labels}: {}", heading.number, quoted(heading.text)))
    }
}

/// Whether a line of a few whole numbers gives the size of the rows `below`, which may be all that there are.
/// One that could be a row itself does not.
fn is_size(size: Size<'_>, below: &[Line<'_>], is_all: bool) -> bool {
    let Some(&next) = below.first() else { return false };
    let run = |line: Line<'_>| Some(bare_digits(line)).filter(|digits| is_digits(digits)).map(str::len);
    match size.numbers {
        1 if width(next) == 1 => {
            let is_square = below.iter().all(|&line| run(line) == Some(size.rows));
            size.rows > 1 && is_square && (!is_all || below.len() == size.rows)
        }
        numbers if numbers == width(next) => false,
        1 => size.rows >= below.len() && (!is_all || below.len() == size.rows),
        2 => true,
        _ => size.rows > 1 && (size.cols == Some(width(next)) || size.cols == run(next)),
    }
}

fn width(line: Line<'_>) -> usize {
    Fields::of(line.text).count()
}

fn is_separated(line: Line<'_>) -> bool {
    line.text.trim_end().contains([',', ';', '\t'])
}

pub(super) fn is_numeric(line: Line<'_>) -> bool {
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

pub(super) fn bare_digits(line: Line<'_>) -> &str {
    line.text.trim_start().trim_end_matches([' ', '\t', ',', ';'])
}
