//! Tells a file's format from its first bytes, or where those cannot, from its name.

use super::raw::{esri, npy};
use super::{File, Format, png};

/// The format that these bytes open with, if it is one of those that are not text.
pub(super) fn sniff(bytes: &[u8]) -> Option<Format> {
    match bytes {
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Format::Geotiff),
        [b'C', b'D', b'F', 1 | 2 | 5, ..] | [0x89, b'H', b'D', b'F', ..] => Some(Format::Netcdf),
        _ if bytes.starts_with(npy::MAGIC) => Some(Format::Npy),
        _ if bytes.starts_with(png::MAGIC) || matches!(netpbm_kind(bytes), Some(b'2' | b'5')) => Some(Format::Image),
        _ => None,
    }
}

/// As [`sniff`], for a file that starts so. Bare numbers have no mark but their file's name.
pub(super) fn format_of(file: &File<'_>, start: &[u8]) -> Option<Format> {
    sniff(start).or_else(|| match file.extension().as_str() {
        "hgt" => Some(Format::Hgt),
        "gri" => Some(Format::Grd),
        "grd" if file.beside("gri").is_some() || start.starts_with(b"[ge") => Some(Format::Grd),
        "dem" if file.beside("hdr").is_none() => None,
        extension => (extension == "hdr" || esri::EXTENSIONS.contains(&extension)).then_some(Format::Bil),
    })
}

/// The digit after the `P` of a Netpbm header. A comment or a width must follow, since a text map may open with `P2`.
pub(super) fn netpbm_kind(bytes: &[u8]) -> Option<u8> {
    let [b'P', kind, blank, rest @ ..] = bytes else { return None };
    let next = rest.trim_ascii_start().first()?;
    (blank.is_ascii_whitespace() && (next.is_ascii_digit() || *next == b'#')).then_some(*kind)
}
