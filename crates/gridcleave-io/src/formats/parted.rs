//! Maps of symbols with a blank or another separator between the cells, as in `S . . T`.

use super::size::Size;
use super::symbols::is_built_in;
use crate::support::text::{Fields, Line, lines};

/// The text without its separators, line for line, if they stand between all its symbols.
pub(super) fn close_up(text: &str) -> Option<String> {
    let size_line = size_line(text)?;
    let mut closed = String::new();
    for line in lines(text) {
        if Some(line.number) == size_line {
            closed.push_str(line.text);
        } else if line.is_filled() {
            closed.extend(Fields::of(line.text));
        }
        closed.push('\n');
    }
    Some(closed)
}

/// Whether the text is such a map, of symbols that need no naming, and not all digits.
pub(super) fn has_built_in_symbols(text: &str) -> bool {
    let symbols = || text.chars().filter(|letter| !matches!(letter, ' ' | '\t' | ',' | ';' | '"' | '\r' | '\n'));
    symbols().all(is_built_in) && !symbols().all(|symbol| symbol.is_ascii_digit()) && size_line(text).is_some()
}

/// `None` unless the text is such a map; else the number of its size line, if it has one.
fn size_line(text: &str) -> Option<Option<usize>> {
    let filled = lines(text).filter(|line| line.is_filled());
    if are_parted(filled.clone()) {
        return Some(None);
    }
    let size = Size::of(filled.clone().next()?)?;
    are_parted(filled.skip(1)).then_some(Some(size.line.number))
}

fn are_parted<'a>(mut rows: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let Some(first) = rows.clone().next() else { return false };
    let indent = |line: Line<'_>| line.text.len() - line.text.trim_start().len();
    // A second blank would be an open cell.
    let width = |line: Line<'_>| {
        let is_even = indent(line) == indent(first) && !line.text.trim().contains("  ");
        Fields::of(line.text)
            .try_fold(0, |width, field| (field.chars().count() == 1).then_some(width + 1))
            .filter(|_| is_even)
    };
    let Some(cols) = width(first).filter(|&cols| cols > 1) else { return false };
    if !rows.clone().all(|line| width(line) == Some(cols)) {
        return false;
    }
    // Spaces are open cells, and in a small map they may well alternate with others. Not so if it has other open cells.
    let is_other = |letter: char| matches!(letter, '.' | '0'..='9' | ',' | ';' | '\t');
    (cols > 2 && rows.clone().nth(1).is_some()) || rows.any(|line| line.text.trim().contains(is_other))
}
