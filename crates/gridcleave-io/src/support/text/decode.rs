//! From bytes in any usual encoding to plain text whose lines end in LF or CRLF.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::support::{Error, Result};

/// Decodes a text, drops invisible marks, and makes odd blanks and line ends plain.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    decode_within(bytes, |_| Ok(()))
}

/// As [`decode`]. Before it makes a copy, `allow` is asked for the memory that all its copies take.
pub(crate) fn decode_within(bytes: &[u8], allow: impl Fn(u64) -> Result<()>) -> Result<Cow<'_, str>> {
    let encoding = encoding_of(bytes);
    if encoding != UTF_8 {
        allow(3 * bytes.len() as u64)?;
    }
    let (text, is_garbled) = encoding.decode_with_bom_removal(bytes);
    if is_garbled && !encoding.is_ascii_compatible() {
        return Err(Error::new("the text starts as UTF-16, but is cut off or garbled; save it again as UTF-8"));
    }
    if is_plain(text.as_bytes()) {
        return Ok(text);
    }
    allow(text.len() as u64 * if matches!(text, Cow::Owned(_)) { 2 } else { 1 })?;
    let text = text.trim_end_matches(['\0', '\x1A']);
    if text.contains('\0') {
        return Err(Error::new(
            "this is not text, nor a binary format that can be read; if it is UTF-16, save it as UTF-8",
        ));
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

/// The encoding that a byte-order mark states, or else UTF-8 if that fits, or else the likeliest.
pub(crate) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), Encoding::utf8_valid_up_to(bytes)) {
        (Some((encoding, _)), _) => encoding,
        (None, valid) if valid == bytes.len() => UTF_8,
        #[cfg(feature = "files")]
        (None, valid) => {
            let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
            let end = bytes.len().min(valid + (256 << 10));
            detector.feed(&bytes[valid.saturating_sub(256)..end], end == bytes.len());
            // Told that a text is from western Europe, it takes Windows-1252 where the evidence is slight.
            detector.guess(Some(b"fr"), chardetng::Utf8Detection::Deny)
        }
        // The detector's tables would add much to the WebAssembly module, which is mostly given text that is decoded.
        #[cfg(not(feature = "files"))]
        _ => encoding_rs::WINDOWS_1252,
    }
}

/// The text that a file starts with, though that may end within a letter. `None` if it is no text.
#[cfg(feature = "files")]
pub(crate) fn decode_start(start: &[u8]) -> Option<Cow<'_, str>> {
    // Guessing the encoding of a raster's bytes would take longer than reading a small one.
    let unpadded = &start[..start.iter().rposition(|byte| !b"\0\x1A".contains(byte)).unwrap_or(0)];
    if unpadded.contains(&0) && Encoding::for_bom(start).is_none() {
        return None;
    }
    let whole_letters = std::str::from_utf8(start).err().filter(|fault| fault.error_len().is_none());
    let start = &start[..whole_letters.map_or(start.len(), |fault| fault.valid_up_to())];
    decode(start).or_else(|_| decode(&start[..start.len().saturating_sub(2)])).ok()
}
