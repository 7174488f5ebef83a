//! Numbered lines, and errors that show them.

use crate::support::{Error, Message};

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.lines().enumerate().map(|(index, text)| Line { number: index + 1, text })
}

pub fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    lines(text).filter(|line| line.is_filled())
}

/// Refuses a table or a list with a line above the limit.
#[cfg(feature = "files")]
pub(crate) fn check_lines(text: &str) -> Result<(), Error> {
    const LONGEST: usize = 256 << 10;
    let Some(line) = lines(text).find(|line| line.text.len() > LONGEST) else { return Ok(()) };
    Err(line.error(format_args!(
        "it has {} bytes, above the limit of {} KiB for a line",
        line.text.len(),
        LONGEST >> 10
    )))
}

impl Line<'_> {
    /// Whether it holds more than blanks and separators, and is not the fence of a pasted block of code.
    pub(crate) fn is_filled(self) -> bool {
        !self.text.bytes().all(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"'))
            && !self.text.starts_with("```")
    }

    /// An error that gives the line's number and shows it.
    pub fn error(self, message: impl Into<Message>) -> Error {
        self.shown(message, None)
    }

    /// [`Line::error`], with a mark under `part`, which is a slice of the line.
    pub fn error_at(self, part: &str, message: impl Into<Message>) -> Error {
        let offset = (part.as_ptr() as usize).checked_sub(self.text.as_ptr() as usize);
        self.shown(message, offset.and_then(|offset| self.text.get(..offset)).map(|before| before.chars().count()))
    }

    fn shown(self, message: impl Into<Message>, column: Option<usize>) -> Error {
        const WIDTH: usize = 72;
        let skipped = column.filter(|&column| column >= WIDTH - 12).map_or(0, |column| column - WIDTH / 2);
        let rest = String::from_iter(self.text.chars().skip(skipped).take(WIDTH + 1).map(printable));
        let before = if skipped > 0 { "…" } else { "" };
        let margin = format!("  {} | {before}", self.number);
        let mut text = format!("\n{margin}{}", super::shortened(&rest, WIDTH));
        if let Some(column) = column {
            text.extend(["\n", &" ".repeat(margin.chars().count() + column - skipped), "^"]);
        }
        Error::new(message).within(format!("line {}", self.number)).and(text)
    }
}

/// Whether a terminal would obey it: a control code, or one that reorders the text around it.
pub(crate) fn steers(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Keeps those from reaching a terminal.
pub(super) fn printable(letter: char) -> char {
    match letter {
        '\t' => ' ',
        _ if steers(letter) => '\u{FFFD}',
        _ => letter,
    }
}
