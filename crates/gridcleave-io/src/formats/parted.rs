//! Maps of symbols with blanks or other separators between the cells, as in `S . . T`.

use super::size::Size;
use super::symbols::is_built_in;
use crate::support::text::{Fields, Line, lines};

/// How such a map is set out.
#[derive(Clone, Copy)]
pub(super) struct Parted<'a> {
    /// A first line that gives the size, and so holds no symbols.
    size: Option<Size<'a>>,
    cols: usize,
    /// Where only blanks part the symbols: the place of a line's first cell, and the step to the next.
    pitch: Option<(usize, usize)>,
}

impl<'a> Parted<'a> {
    pub(super) fn of(text: &'a str) -> Option<Self> {
        let rows = lines(text).filter(|line| line.is_filled());
        let size = Size::of(rows.clone().next()?);
        let below = size.and_then(|_| Self::of_rows(rows.clone().skip(1))).map(|below| Self { size, ..below });
        // A first line that could be either the size or a row is taken for a row.
        let is_sure = |below: &Self| size.is_some_and(|size| size.numbers != below.cols);
        below.filter(is_sure).or_else(|| Self::of_rows(rows)).or(below)
    }

    fn of_rows(rows: impl Iterator<Item = Line<'a>> + Clone) -> Option<Self> {
        let first = rows.clone().next()?.text.trim();
        if first.contains([',', ';', '\t']) { Self::separated(rows) } else { Self::spaced(rows) }
    }

    fn separated(mut rows: impl Iterator<Item = Line<'a>>) -> Option<Self> {
        let count = |width: usize, field: &str| (field.chars().count() == 1).then_some(width + 1);
        let width = |line: Line<'_>| Fields::of(line.text).try_fold(0, count);
        let cols = width(rows.next()?).filter(|&cols| cols > 1)?;
        rows.all(|line| width(line) == Some(cols)).then_some(Self { size: None, cols, pitch: None })
    }

    /// The symbols must all stand a multiple of some step apart.
    fn spaced(rows: impl Iterator<Item = Line<'a>> + Clone) -> Option<Self> {
        let marks = rows.clone().flat_map(|line| line.text.trim_end().chars().enumerate().filter(|mark| mark.1 != ' '));
        let start = marks.clone().next()?.0;
        let (mut step, mut first, mut last, mut count, mut has_open) = (0, start, start, 0, false);
        for (place, symbol) in marks {
            step = Some(common_divisor(step, place.abs_diff(start))).filter(|&step| step != 1)?;
            (first, last, count) = (first.min(place), last.max(place), count + 1);
            has_open |= matches!(symbol, '.' | '0'..='9');
        }
        let (rows, cols) = (rows.count(), (last - first).checked_div(step)? + 1);
        // Spaces are open cells too, and in a small or sparse map they may fall so by chance.
        let (is_full, is_large) = (count == rows * cols, rows > 1 && cols > 2);
        let is_sure = if step == 2 { is_large || (is_full && has_open) } else { is_full && has_open && rows > 1 };
        is_sure.then_some(Self { size: None, cols, pitch: Some((first, step)) })
    }

    /// The text without its separators, line for line.
    pub(super) fn close_up(self, text: &str) -> String {
        let mut closed = String::new();
        for line in lines(text) {
            match self.pitch {
                _ if self.size.is_some_and(|size| size.line.number == line.number) => closed.push_str(line.text),
                _ if !line.is_filled() && !line.text.trim().is_empty() => {}
                Some((first, step)) => closed.extend(line.text.chars().skip(first).step_by(step).take(self.cols)),
                None => closed.extend(Fields::of(line.text)),
            }
            closed.push('\n');
        }
        closed
    }
}

fn common_divisor(one: usize, other: usize) -> usize {
    if other == 0 { one } else { common_divisor(other, one % other) }
}

/// Whether the text is such a map, of symbols that need no naming, and not all digits.
pub(super) fn has_built_in_symbols(text: &str) -> bool {
    let symbols = || text.chars().filter(|letter| !matches!(letter, ' ' | '\t' | ',' | ';' | '"' | '\r' | '\n'));
    symbols().all(is_built_in) && !symbols().all(|symbol| symbol.is_ascii_digit()) && Parted::of(text).is_some()
}
