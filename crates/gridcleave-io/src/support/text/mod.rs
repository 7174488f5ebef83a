//! Text as people save it: encodings, lines and fields. What is public here is shared with the judge's crate.

mod decimals;
mod decode;
mod fields;
mod lines;

pub(crate) use decimals::Decimals;
pub use decode::decode;
pub(crate) use decode::decode_within;
#[cfg(feature = "files")]
pub(crate) use decode::{decode_start, encoding_of, is_plain};
pub(crate) use fields::{Fields, parse_number};
pub(crate) use lines::steers;
pub use lines::{Line, filled_lines};
pub(crate) use lines::{check_lines, lines};

/// "1 row", "2 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A short stretch of someone's text in quotes, safe to print.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(60).map(lines::printable).collect();
    format!("\"{shown}{}\"", if text.chars().nth(60).is_some() { "…" } else { "" })
}

/// The first few of some names, each in quotes.
#[cfg(feature = "files")]
pub(crate) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter().map(|name| quoted(name.as_ref()));
    let shown = Vec::from_iter(names.by_ref().take(30)).join(", ");
    if names.next().is_some() { shown + " and more" } else { shown }
}

/// The start of a text from a file, fit to print.
#[cfg(feature = "files")]
pub(crate) fn excerpt(text: &str) -> String {
    let mut letters = text.trim().chars().map(|letter| if steers(letter) { ' ' } else { letter });
    let shown: String = letters.by_ref().take(80).collect();
    if letters.next().is_some() { shown + "…" } else { shown }
}

/// One line of someone's text, with no control code left to reach a terminal.
pub fn printable_line(text: &str) -> String {
    text.chars().map(lines::printable).collect()
}
