//! From bytes in any usual encoding to plain text whose lines end in LF or CRLF.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::support::{Error, Result};

/// Decodes UTF-8, UTF-16 or Windows-1252, drops invisible marks, and makes odd blanks and line ends plain.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    decode_within(bytes, |_| Ok(()))
}

/// As [`decode`]. Before it makes a copy, `allow` is asked for the memory that all its copies take.
pub(crate) fn decode_within(bytes: &[u8], allow: impl Fn(u64) -> Result<()>) -> Result<Cow<'_, str>> {
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    // The library tells an encoding only by its byte-order mark, which these files often lack.
    let (encoding, bytes) = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => (UTF_16LE, without_odd_newline(bytes)),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => (UTF_16BE, without_odd_newline(bytes)),
        _ if Encoding::utf8_valid_up_to(bytes) == bytes.len() => (UTF_8, bytes),
        _ => (WINDOWS_1252, bytes),
    };
    if encoding != UTF_8 {
        allow(3 * bytes.len() as u64 / if encoding.is_single_byte() { 1 } else { 2 })?;
    }
    let (text, is_garbled) = encoding.decode_with_bom_removal(bytes);
    if is_garbled {
        return Err(Error::new("the text starts as UTF-16, but is cut off or garbled; save it again as UTF-8"));
    }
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

/// Drops the one-byte line end that a shell or an editor may add to UTF-16.
fn without_odd_newline(bytes: &[u8]) -> &[u8] {
    bytes.strip_suffix(b"\n").filter(|rest| rest.len().is_multiple_of(2)).unwrap_or(bytes)
}
