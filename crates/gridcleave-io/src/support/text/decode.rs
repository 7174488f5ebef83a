//! From bytes in any usual encoding to plain text whose lines end in LF or CRLF.

use std::borrow::Cow;

use crate::support::{Error, Result};

/// Decodes UTF-8, UTF-16 or Latin-1, drops invisible marks, and makes odd blanks and line ends plain.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => Cow::Owned(utf16(rest, u16::from_le_bytes)?),
        [0xFE, 0xFF, rest @ ..] => Cow::Owned(utf16(rest, u16::from_be_bytes)?),
        [1..=0x7F, 0, 1..=0x7F, 0, ..] => Cow::Owned(utf16(bytes, u16::from_le_bytes)?),
        [0, 1..=0x7F, 0, 1..=0x7F, ..] => Cow::Owned(utf16(bytes, u16::from_be_bytes)?),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => Cow::Owned(bytes.iter().map(|&byte| char::from(byte)).collect()),
        },
    };
    if is_plain(text.as_bytes()) {
        return Ok(text);
    }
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
fn is_plain(bytes: &[u8]) -> bool {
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
    let text: Result<String, _> = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).collect();
    text.ok()
        .filter(|_| matches!(rest, [] | [b'\n']))
        .ok_or_else(|| Error::new("the text starts as UTF-16, but is cut off or garbled; save it again as UTF-8"))
}
