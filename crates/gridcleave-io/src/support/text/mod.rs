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

#[cfg(feature = "files")]
pub(crate) use lines::check_lines;
pub use lines::{Line, filled_lines};
pub(crate) use lines::{lines, steers};

/// "1 row", "2 breaches".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", plural_ending(count, noun))
}

pub(crate) fn plural_ending(count: usize, noun: &str) -> &'static str {
    match count {
        1 => "",
        _ if noun.ends_with("ch") => "es",
        _ => "s",
    }
}

/// The first so many letters of a text, and `…` if it has more.
pub fn shortened(text: &str, letters: usize) -> String {
    text.char_indices().nth(letters).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// The whole letters among the first so many bytes.
pub(crate) fn first_bytes(text: &str, bytes: usize) -> &str {
    &text[..(0..=text.len().min(bytes)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)]
}

/// With no early exit, this is vector code.
pub(crate) fn is_digits(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & byte.is_ascii_digit())
}

/// A short stretch of someone's text in quotes, safe to print.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", printable_line(&shortened(text, 60)))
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
    shortened(text.trim(), 80).replace(steers, " ")
}

/// One line of someone's text, with no control code left to reach a terminal.
pub fn printable_line(text: &str) -> String {
    text.chars().map(lines::printable).collect()
}
