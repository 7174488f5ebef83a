//! Maps from the raster formats.

use gridcleave::Control;

use crate::rasters::{self, Loaded, RasterFormat};
use crate::{Format, Map, Result};

/// The map, unless it is in a text format.
pub(super) fn read(
    bytes: &[u8],
    format: Option<Format>,
    band: usize,
    control: &Control,
) -> Result<Option<Map<'static>>> {
    let (kind, format) = match (format, rasters::sniff(bytes)) {
        (Some(Format::Geotiff), _) | (None, Some(RasterFormat::Geotiff)) => (RasterFormat::Geotiff, Format::Geotiff),
        (Some(Format::Npy), _) | (None, Some(RasterFormat::Npy)) => (RasterFormat::Npy, Format::Npy),
        (Some(Format::Image), _) | (None, Some(RasterFormat::Image)) => (RasterFormat::Image, Format::Image),
        (None, None) => return rasters::refuse_foreign(bytes).map(|()| None),
        (Some(_), _) => return Ok(None),
    };
    rasters::read(kind, bytes, band, control).map(|loaded| Some(to_map(loaded, format)))
}

pub(super) fn read_asc(text: &str, control: &Control) -> Result<Map<'static>> {
    rasters::read_asc(text, control).map(|loaded| to_map(loaded, Format::Asc))
}

pub(super) fn to_map(loaded: Loaded, format: Format) -> Map<'static> {
    let walls = loaded.white.map(|white| loaded.raster.select(|grey| grey < white / 2.0));
    Map { format: Some(format), walls, georef: loaded.georef, warnings: loaded.warnings, ..Map::from(loaded.raster) }
}
