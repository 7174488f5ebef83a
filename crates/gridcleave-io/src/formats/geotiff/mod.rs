//! GeoTIFF, read as GDAL reads it.
//!
//! A file is a chain of [directories](directory), each of which describes an image. The first is the map; a later
//! one may be its mask. An image's [layout] cuts it into blocks (strips or tiles), each compressed on its own by a
//! [codec]. [`blocks`] decodes those that a window of one band needs on all cores, from where their [table] has them
//! in the file straight into the raster.

mod blocks;
mod codec;
mod directory;
mod layout;
mod place;
mod predictor;
mod read;
mod table;
mod write;

pub(super) use place::frame;
pub(super) use read::{block_rows, read};
pub(crate) use write::write_geotiff_file;

use crate::support::Error;

/// The numbers of the tags that are read or written, those of [`GeoTags`](crate::geo::GeoTags) aside.
mod tag {
    pub(super) const SUBFILE_TYPE: u16 = 254;
    pub(super) const WIDTH: u16 = 256;
    pub(super) const HEIGHT: u16 = 257;
    pub(super) const BITS: u16 = 258;
    pub(super) const COMPRESSION: u16 = 259;
    pub(super) const PHOTOMETRIC: u16 = 262;
    pub(super) const FILL_ORDER: u16 = 266;
    pub(super) const STRIP_OFFSETS: u16 = 273;
    pub(super) const BANDS: u16 = 277;
    pub(super) const ROWS_PER_STRIP: u16 = 278;
    pub(super) const STRIP_LENGTHS: u16 = 279;
    pub(super) const PLANAR: u16 = 284;
    pub(super) const PREDICTOR: u16 = 317;
    pub(super) const TILE_WIDTH: u16 = 322;
    pub(super) const TILE_HEIGHT: u16 = 323;
    pub(super) const TILE_OFFSETS: u16 = 324;
    pub(super) const TILE_LENGTHS: u16 = 325;
    pub(super) const EXTRA_SAMPLES: u16 = 338;
    pub(super) const SAMPLE_FORMAT: u16 = 339;
    pub(super) const GDAL_METADATA: u16 = 42112;
    pub(super) const GDAL_NODATA: u16 = 42113;
}

/// The types of a tag's values.
mod kind {
    pub(super) const BYTE: u16 = 1;
    pub(super) const ASCII: u16 = 2;
    pub(super) const SHORT: u16 = 3;
    pub(super) const LONG: u16 = 4;
    pub(super) const UNDEFINED: u16 = 7;
    pub(super) const SIGNED_SHORT: u16 = 8;
    pub(super) const SIGNED_LONG: u16 = 9;
    pub(super) const FLOAT: u16 = 11;
    pub(super) const DOUBLE: u16 = 12;
    pub(super) const LONG8: u16 = 16;
    pub(super) const SIGNED_LONG8: u16 = 17;
}

fn damaged(fault: impl std::fmt::Display) -> Error {
    Error::new(format!("the TIFF is cut off or damaged: {fault}"))
}

/// Refuses an encoding by name. `options` are those that `gdal_translate` needs beyond the compression.
fn unsupported(encoding: impl std::fmt::Display, options: &str) -> Error {
    Error::new(format!(
        "a TIFF with {encoding} is not supported; convert it with: gdal_translate {options}-co COMPRESS=DEFLATE IN.tif OUT.tif"
    ))
}
