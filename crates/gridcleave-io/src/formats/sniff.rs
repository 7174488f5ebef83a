//! Tells a file's format from its first bytes.

use super::{Format, npy, png};
use crate::support::{Error, Result};

/// The format that these bytes open with, if it is one of those that are not text.
pub(crate) fn sniff(bytes: &[u8]) -> Option<Format> {
    match bytes {
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Format::Geotiff),
        _ if bytes.starts_with(npy::MAGIC) => Some(Format::Npy),
        _ if bytes.starts_with(png::MAGIC) || matches!(netpbm_kind(bytes), Some(b'2' | b'5')) => Some(Format::Image),
        _ => None,
    }
}

/// Refuses, by name and with the cure, a well-known format that is not read.
pub(crate) fn refuse_foreign(bytes: &[u8]) -> Result<()> {
    const TO_PNG: &str = "save it as a PNG";
    const TO_GEOTIFF: &str = "convert it with: gdal_translate IN OUT.tif";
    const UNPACK: &str = "unpack it first";
    let known: [(&[u8], &str, &str); 16] = [
        (b"\xff\xd8\xff", "a JPEG image", TO_PNG),
        (b"GIF87a", "a GIF image", TO_PNG),
        (b"GIF89a", "a GIF image", TO_PNG),
        (b"\0\0\0\x0cjP  ", "a JPEG 2000 image", TO_GEOTIFF),
        (b"CDF\x01", "a netCDF file", TO_GEOTIFF),
        (b"CDF\x02", "a netCDF file", TO_GEOTIFF),
        (b"\x89HDF", "an HDF5 or netCDF file", TO_GEOTIFF),
        (b"EHFA_HEADER_TAG", "an ERDAS Imagine file", TO_GEOTIFF),
        (b"SQLite format 3\0", "a GeoPackage or another SQLite file", TO_GEOTIFF),
        (b"<VRTDataset", "a GDAL virtual raster", TO_GEOTIFF),
        (b"\0\0\x27\x0a", "a shapefile", "for a region, convert it with: ogr2ogr -t_srs EPSG:4326 OUT.geojson IN.shp"),
        (b"PK\x03\x04", "a zip archive (as .npz and .xlsx files are)", "unpack it, or save the grid as .npy or CSV"),
        (b"\x1f\x8b", "a gzip file", UNPACK),
        (b"\xfd7zXZ\0", "an xz file", UNPACK),
        (b"\x28\xb5\x2f\xfd", "a Zstandard file", UNPACK),
        (b"%PDF-", "a PDF document", TO_PNG),
    ];
    let (name, cure) = match known.into_iter().find(|(magic, ..)| bytes.starts_with(magic)) {
        Some((_, name, cure)) => (name, cure),
        None if matches!(netpbm_kind(bytes), Some(b'1' | b'3' | b'4' | b'6')) => ("a PBM or PPM image", TO_PNG),
        None if matches!(bytes, [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..]) => ("a BMP image", TO_PNG),
        None if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP") => ("a WebP image", TO_PNG),
        None => return Ok(()),
    };
    Err(Error::new(format!("this is {name}, which is not supported; {cure}")))
}

/// The digit after the `P` of a Netpbm header. A comment or a width must follow, since a text map may open with `P2`.
fn netpbm_kind(bytes: &[u8]) -> Option<u8> {
    let [b'P', kind, blank, rest @ ..] = bytes else { return None };
    let next = rest.trim_ascii_start().first()?;
    (blank.is_ascii_whitespace() && (next.is_ascii_digit() || *next == b'#')).then_some(*kind)
}
