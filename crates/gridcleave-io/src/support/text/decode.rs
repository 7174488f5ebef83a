//! From bytes in any usual encoding to plain text whose lines end in LF or CRLF.

use std::borrow::Cow;

use crate::support::{Error, Result};

/// Decodes UTF-8, UTF-16 or Latin-1, drops invisible marks, and makes odd blanks and line ends plain.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    decode_within(bytes, |_| Ok(()))
}

/// As [`decode`]. Before it makes a copy, `allow` is asked for the memory that all its copies take.
///
/// The standard library does the decoding, since a general one brings 166 KB of tables into the WebAssembly module.
pub(crate) fn decode_within(bytes: &[u8], allow: impl Fn(u64) -> Result<()>) -> Result<Cow<'_, str>> {
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let unit: Option<fn([u8; 2]) -> u16> = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => Some(u16::from_be_bytes),
        _ => None,
    };
    let room = || allow(bytes.iter().map(|&byte| 1 + u64::from(byte >> 7)).sum());
    let text = match (unit, std::str::from_utf8(bytes)) {
        (Some(unit), _) => Cow::Owned(allow(bytes.len() as u64 / 2 * 3).and_then(|()| utf16(bytes, unit))?),
        (None, Ok(text)) => Cow::Borrowed(text),
        (None, Err(_)) => Cow::Owned(room().map(|()| bytes.iter().map(|&byte| char::from(byte)).collect())?),
    };
    if is_plain(text.as_bytes()) {
        return Ok(text);
    }
    allow(text.len() as u64 * if matches!(text, Cow::Owned(_)) { 2 } else { 1 })?;
    let text = text.trim_end_matches(['\0', '\x1A']);
    if text.contains('\0') {
        return Err(Error::new("this is not text, nor a binary format that can be read"));
    }
    let mut plain = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\r' if matches!(letters.peek(), Some('\n' | '\r')) => {}
            '\r' | '\x0B' | '\x0C' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}' => {}
            '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => plain.push(' '),
            _ => plain.push(letter),
        }
    }
    Ok(Cow::Owned(plain))
}

/// Whether the text is all printable ASCII, tabs, LF and CRLF.
pub(crate) fn is_plain(bytes: &[u8]) -> bool {
    let plain = |byte: u8, next: u8| {
        (byte.wrapping_sub(b' ') < 0x60) | (byte == b'\n') | (byte == b'\t') | ((byte == b'\r') & (next == b'\n'))
    };
    let Some(&last) = bytes.last() else { return true };
    let mut blocks = bytes.chunks(4096).zip(bytes[1..].chunks(4096));
    plain(last, 0)
        && blocks.all(|(block, next)| block.iter().zip(next).fold(true, |all, (&byte, &next)| all & plain(byte, next)))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, rest) = bytes.as_chunks::<2>();
    let units = pairs.iter().map(|&pair| unit(pair)).skip_while(|&unit| unit == 0xFEFF);
    let text: Result<String, _> = char::decode_utf16(units).collect();
    text.ok()
        .filter(|_| matches!(rest, [] | [b'\n']))
        .ok_or_else(|| Error::new("the text starts as UTF-16, but is cut off or garbled; save it again as UTF-8"))
}
