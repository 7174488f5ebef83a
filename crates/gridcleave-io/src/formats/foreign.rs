//! Well-known formats that are not read. Each is refused by name, with the way to convert it.

#[cfg(feature = "files")]
use super::File;
use crate::support::text::{filled_lines, first_bytes};
use crate::support::{Error, Result};

const TO_GEOTIFF: &str = "convert it with: gdal_translate IN OUT.tif";
const TO_GEOPACKAGE: &str = "for a region, convert it with: ogr2ogr OUT.gpkg IN";
const SHAPES: &str =
    "it can be a region on a map, or be made into one with: gdal_rasterize -burn 1 -tr SIZE SIZE IN OUT.tif";
const IN_GEOPACKAGE: &str = "its shapes can be a region; convert a raster in it with: gdal_translate IN OUT.tif";
/// How many bytes of a text are searched.
const OPENING: usize = 4096;

/// A format's name, and the cure.
type Foreign = (&'static str, &'static str);

fn refusal((name, cure): Foreign) -> Error {
    let role = if [SHAPES, IN_GEOPACKAGE].contains(&cure) { " as a map" } else { "" };
    Error::new(format!("this is {name}, which is not supported{role}; {cure}"))
}

/// Refuses a file that starts so, if it is known to be no map that can be read.
#[cfg(feature = "files")]
pub(super) fn refuse_file(file: &File<'_>, start: &[u8]) -> Result<()> {
    let shapes = || match super::shapes::format_of(start)? {
        "geopackage" => Some(("a GeoPackage", IN_GEOPACKAGE)),
        "shapefile" => Some(("a shapefile", SHAPES)),
        "kml" => Some(("KML", SHAPES)),
        "gpx" => Some(("GPX", SHAPES)),
        _ => None,
    };
    if file.is_workbook() {
        return Err(Error::new("this is a workbook, which can hold a table or a list of points; save a grid as CSV"));
    }
    name(file, start).or_else(shapes).map_or(Ok(()), |foreign| Err(refusal(foreign)))
}

/// The format of a file that starts so, if it is not read for any purpose.
#[cfg(feature = "files")]
pub(super) fn name(file: &File<'_>, start: &[u8]) -> Option<Foreign> {
    const TO_PNG: &str = "save it as a PNG";
    const UNPACK: &str = "unpack it first";
    const TO_CSV: &str = "save it as CSV";
    const MARKED: [(&[u8], Foreign); 25] = [
        (b"\xff\xd8\xff", ("a JPEG image", TO_PNG)),
        (b"GIF87a", ("a GIF image", TO_PNG)),
        (b"GIF89a", ("a GIF image", TO_PNG)),
        (b"%PDF-", ("a PDF document", TO_PNG)),
        (b"\0\0\0\x0cjP  ", ("a JPEG 2000 image", TO_GEOTIFF)),
        (b"\x0e\x03\x13\x01", ("an HDF4 file", TO_GEOTIFF)),
        (b"GRIB\0", ("a GRIB file", TO_GEOTIFF)),
        (b"EHFA_HEADER_TAG", ("an ERDAS Imagine file", TO_GEOTIFF)),
        (b"UHL1", ("a DTED file", TO_GEOTIFF)),
        (b"DSBB", ("a Surfer grid", TO_GEOTIFF)),
        (b"DSRB", ("a Surfer grid", TO_GEOTIFF)),
        (b"RUU CROSS SYSTEM", ("a PCRaster map", TO_GEOTIFF)),
        (b"fgb\x03", ("FlatGeobuf", TO_GEOPACKAGE)),
        (b"PAR1", ("a Parquet file", TO_GEOPACKAGE)),
        (b"ARROW1", ("an Arrow file", TO_GEOPACKAGE)),
        (b"LASF", ("a LAS point cloud", "make a GeoTIFF of it, such as with pdal")),
        (b"MATLAB ", ("a MATLAB file", TO_CSV)),
        (b"X\n\0\0\0", ("data of R", "write it with writeRaster or write.csv")),
        (b"PK\x03\x04", ("an archive within an archive", UNPACK)),
        (b"\x1f\x8b", ("an archive within an archive", UNPACK)),
        (b"\xfd7zXZ\0", ("an xz file", UNPACK)),
        (b"\x28\xb5\x2f\xfd", ("a Zstandard file", UNPACK)),
        (b"BZh9", ("a bzip2 file", UNPACK)),
        (b"7z\xbc\xaf", ("a 7-Zip archive", UNPACK)),
        (b"Rar!\x1a", ("a RAR archive", UNPACK)),
    ];
    let is_binary = start.contains(&0);
    Some(match (MARKED.iter().find(|(magic, _)| start.starts_with(magic)), file.extension().as_str()) {
        (Some(&(_, foreign)), _) => foreign,
        _ if matches!(super::sniff::netpbm_kind(start), Some(b'1' | b'3' | b'4' | b'6')) => {
            ("a PBM or PPM image", TO_PNG)
        }
        _ if matches!(start, [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..]) => ("a BMP image", TO_PNG),
        _ if start.starts_with(b"RIFF") && start.get(8..12) == Some(b"WEBP") => ("a WebP image", TO_PNG),
        _ if start.get(257..262) == Some(b"ustar") => ("a tar archive", UNPACK),
        (_, "adf") => ("an ArcInfo grid", TO_GEOTIFF),
        (_, "sdat" | "sgrd") => ("a SAGA grid", TO_GEOTIFF),
        (_, "rst" | "rdc") => ("an IDRISI raster", TO_GEOTIFF),
        (_, "ecw" | "sid") => ("an ECW or MrSID image", TO_GEOTIFF),
        (_, "dem") if !start.iter().take(1024).any(|&byte| byte == b'\n') && start.len() > 1024 => {
            ("a USGS DEM", TO_GEOTIFF)
        }
        (_, "img" | "dat" | "envi" | "raw") if file.beside("hdr").is_some() => ("an ENVI raster", TO_GEOTIFF),
        (_, "dxf" | "dwg" | "dgn") => ("a CAD drawing", TO_GEOPACKAGE),
        (_, "mif" | "mid") => ("a MapInfo file", TO_GEOPACKAGE),
        (_, "e00" | "pbf" | "gdbtable") => ("an ArcInfo, geodatabase or OpenStreetMap file", TO_GEOPACKAGE),
        (_, "dbf") if is_binary => ("a dBASE table", "give the .shp beside it, or save it as CSV"),
        (_, "shx") if is_binary => ("the index of a shapefile", "give the .shp beside it"),
        (_, "qgz" | "qgs" | "qml" | "lyr" | "lyrx" | "aprx" | "mxd") => {
            ("a project or a style of a GIS", "give the file of its data")
        }
        _ => of_text(&crate::support::text::decode_start(&start[..start.len().min(2 * OPENING)])?)?,
    })
}

/// Refuses a format that is text, and could else pass for symbols, or for numbers under a title.
pub(super) fn refuse_text(text: &str) -> Result<()> {
    let opening = opening(text);
    let foreign = of_text(text).or_else(|| match opening.as_bytes().first()? {
        b'{' if opening.contains("\"coordinates\"") || opening.contains("\"FeatureCollection\"") => {
            Some(("GeoJSON", SHAPES))
        }
        b'<' if is_of_shapes(opening) => Some(("a file of shapes", SHAPES)),
        _ => None,
    });
    foreign.map_or(Ok(()), |foreign| Err(refusal(foreign)))
}

fn opening(text: &str) -> &str {
    first_bytes(text, OPENING).trim_start()
}

fn is_of_shapes(xml: &str) -> bool {
    ["<kml", ":kml", "<gpx", "<Placemark"].iter().any(|mark| xml.contains(mark))
}

fn of_text(text: &str) -> Option<Foreign> {
    const FROM_TILED: &str = "export the layer as CSV, with File > Export As, and read that";
    const FROM_ROS: &str = "read the PGM or PNG that its image: line names; there, darker than half is a wall";
    let opening = opening(text);
    let has = |marks: &[&str]| marks.iter().any(|mark| opening.contains(mark));
    let first = filled_lines(opening).next()?.text.trim();
    Some(match opening.as_bytes()[0] {
        b'<' if is_of_shapes(opening) => return None,
        b'<' if has(&["<VRTDataset"]) => ("a GDAL virtual raster (VRT)", TO_GEOTIFF),
        b'<' if has(&["<map ", "<tileset "]) => ("a file of the Tiled editor", FROM_TILED),
        b'<' if has(&["<osm", "opengis.net/gml", "<OGRVRT"]) => ("a file of shapes in GML, OSM or VRT", TO_GEOPACKAGE),
        b'<' if has(&["<PAMDataset"]) => ("GDAL's notes on a raster", "read the raster beside it"),
        b'<' if has(&["<?xml", "<svg", "<html", "<!DOCTYPE"]) => ("an XML or HTML file", "save the grid as CSV or PNG"),
        b'{' if ["\"tilewidth\"", "\"tiledversion\""].iter().any(|key| text.contains(key)) => {
            ("a map of the Tiled editor", FROM_TILED)
        }
        b'{' if has(&["\"Topology\""]) && has(&["\"arcs\"", "\"objects\"", "\"transform\""]) => {
            ("TopoJSON", TO_GEOPACKAGE)
        }
        b'{' if has(&["\"esriGeometry"]) => ("ESRI's JSON", TO_GEOPACKAGE),
        _ if first == "DSAA" => ("a Surfer grid", TO_GEOTIFF),
        _ if first == "!table" => ("a MapInfo file", TO_GEOPACKAGE),
        _ if has(&["resolution:"])
            && filled_lines(opening).any(|line| line.text.trim_start().starts_with("image:")) =>
        {
            ("the YAML of a ROS map", FROM_ROS)
        }
        _ => return None,
    })
}
