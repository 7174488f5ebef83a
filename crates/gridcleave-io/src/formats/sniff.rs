//! Tells a file's format from its first bytes.

use super::{Format, npy, png};

/// The format that these bytes open with, if it is one of those that are not text.
pub(crate) fn sniff(bytes: &[u8]) -> Option<Format> {
    match bytes {
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Format::Geotiff),
        _ if bytes.starts_with(npy::MAGIC) => Some(Format::Npy),
        _ if bytes.starts_with(png::MAGIC) || matches!(netpbm_kind(bytes), Some(b'2' | b'5')) => Some(Format::Image),
        _ => None,
    }
}

/// The digit after the `P` of a Netpbm header. A comment or a width must follow, since a text map may open with `P2`.
pub(super) fn netpbm_kind(bytes: &[u8]) -> Option<u8> {
    let [b'P', kind, blank, rest @ ..] = bytes else { return None };
    let next = rest.trim_ascii_start().first()?;
    (blank.is_ascii_whitespace() && (next.is_ascii_digit() || *next == b'#')).then_some(*kind)
}
