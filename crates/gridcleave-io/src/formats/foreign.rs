//! Well-known formats that are not read. Each is refused by name, with the way to convert it.

use crate::support::text::filled_lines;
use crate::support::{Error, Result};

const TO_GEOTIFF: &str = "convert it with: gdal_translate IN OUT.tif";
const SHAPES: &str =
    "it can be a region on a map, or be made into one with: gdal_rasterize -burn 1 -tr SIZE SIZE IN OUT.tif";
/// How many bytes of a text are searched.
const OPENING: usize = 4096;

fn refusal(name: &str, cure: &str) -> Error {
    Error::new(format!("this is {name}, which is not supported as a map; {cure}"))
}

/// Refuses a binary format.
#[cfg(feature = "files")]
pub(super) fn refuse_binary(bytes: &[u8]) -> Result<()> {
    const TO_PNG: &str = "save it as a PNG";
    const UNPACK: &str = "unpack it first";
    const FROM_GEOPACKAGE: &str = "convert a raster in it with: gdal_translate IN OUT.tif\n\
                                   or its shapes, for a region, with: ogr2ogr -t_srs EPSG:4326 OUT.geojson IN";
    let known: [(&[u8], &str, &str); 15] = [
        (b"\xff\xd8\xff", "a JPEG image", TO_PNG),
        (b"GIF87a", "a GIF image", TO_PNG),
        (b"GIF89a", "a GIF image", TO_PNG),
        (b"\0\0\0\x0cjP  ", "a JPEG 2000 image", TO_GEOTIFF),
        (b"CDF\x01", "a netCDF file", TO_GEOTIFF),
        (b"CDF\x02", "a netCDF file", TO_GEOTIFF),
        (b"\x89HDF", "an HDF5 or netCDF file", TO_GEOTIFF),
        (b"EHFA_HEADER_TAG", "an ERDAS Imagine file", TO_GEOTIFF),
        (b"SQLite format 3\0", "a GeoPackage or another SQLite file", FROM_GEOPACKAGE),
        (b"\0\0\x27\x0a", "a shapefile", SHAPES),
        (b"PK\x03\x04", "a zip archive (as .npz and .xlsx files are)", "unpack it, or save the grid as .npy or CSV"),
        (b"\x1f\x8b", "a gzip file", UNPACK),
        (b"\xfd7zXZ\0", "an xz file", UNPACK),
        (b"\x28\xb5\x2f\xfd", "a Zstandard file", UNPACK),
        (b"%PDF-", "a PDF document", TO_PNG),
    ];
    let (name, cure) = match known.into_iter().find(|(magic, ..)| bytes.starts_with(magic)) {
        Some((_, name, cure)) => (name, cure),
        None if matches!(super::sniff::netpbm_kind(bytes), Some(b'1' | b'3' | b'4' | b'6')) => {
            ("a PBM or PPM image", TO_PNG)
        }
        None if matches!(bytes, [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..]) => ("a BMP image", TO_PNG),
        None if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP") => ("a WebP image", TO_PNG),
        None => return Ok(()),
    };
    Err(refusal(name, cure))
}

/// Refuses a format that is text, and could else pass for symbols, or for numbers under a title.
pub(super) fn refuse_text(text: &str) -> Result<()> {
    const FROM_TILED: &str = "export the layer as CSV, with File > Export As, and read that";
    const TO_GEOJSON: &str = "for a region, convert it with: ogr2ogr -t_srs EPSG:4326 OUT.geojson IN";
    const FROM_ROS: &str = "read the PGM or PNG that its image: line names; there, darker than half is a wall";
    let end = (0..=text.len().min(OPENING)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    let opening = text[..end].trim_start();
    let has = |marks: &[&str]| marks.iter().any(|mark| opening.contains(mark));
    let has_key = |key: &str| filled_lines(opening).any(|line| line.text.trim_start().starts_with(key));
    let (name, cure) = match opening.as_bytes().first() {
        Some(b'<') if has(&["<VRTDataset"]) => ("a GDAL virtual raster (VRT)", TO_GEOTIFF),
        Some(b'<') if has(&["<map ", "<tileset "]) => ("a file of the Tiled editor", FROM_TILED),
        Some(b'<') if has(&["<kml", "<gpx", "<osm", "opengis.net/gml", "<OGRVRT"]) => ("a file of shapes", TO_GEOJSON),
        Some(b'<') if has(&["<PAMDataset"]) => ("GDAL's notes on a raster", "read the raster beside it"),
        Some(b'<') if has(&["<?xml", "<svg", "<html", "<!DOCTYPE"]) => {
            ("an XML or HTML file", "save the grid as CSV or PNG")
        }
        Some(b'{') if ["\"tilewidth\"", "\"tiledversion\""].iter().any(|key| text.contains(key)) => {
            ("a map of the Tiled editor", FROM_TILED)
        }
        Some(b'{') if has(&["\"coordinates\"", "\"FeatureCollection\""]) => ("GeoJSON", SHAPES),
        _ if opening.starts_with("DSAA")
            && filled_lines(opening).next().is_some_and(|line| line.text.trim() == "DSAA") =>
        {
            ("a Surfer grid", TO_GEOTIFF)
        }
        _ if has(&["resolution:"]) && has_key("image:") => ("the YAML of a ROS map", FROM_ROS),
        _ => return Ok(()),
    };
    Err(refusal(name, cure))
}
