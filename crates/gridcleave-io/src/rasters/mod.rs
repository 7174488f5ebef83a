//! Raster formats, in and out: GeoTIFF, ESRI ASCII, `.npy`, PNG and PGM.
//!
//! Every reader holds its header's claims against the file's length and the memory limit before it allocates.
//! Errors do not name the file; the caller does.

mod asc;
mod geotiff;
mod guard;
mod npy;
mod number;
mod pgm;
mod png;
mod sniff;
mod workers;

use gridcleave::{Control, Raster};

pub(crate) use asc::{check_asc, is_asc, read_asc, write_asc};
pub(crate) use geotiff::write_geotiff;
pub(crate) use guard::{contain_panic, excerpt, prefer_huge_pages};
pub(crate) use npy::{read_npy, write_npy};
pub(crate) use sniff::{refuse_foreign, sniff};

use crate::geo::Georef;
use crate::{Error, Result};

/// A format that is read from bytes, not from text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RasterFormat {
    Geotiff,
    Npy,
    /// PNG or PGM.
    Image,
}

/// A raster as its file has it.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub(crate) raster: Raster<'static>,
    pub(crate) georef: Option<Georef>,
    pub(crate) warnings: Vec<String>,
    /// In an image, the grey level of white.
    pub(crate) white: Option<f64>,
}

impl Loaded {
    fn plain(raster: Raster<'static>) -> Self {
        Self { raster, georef: None, warnings: Vec::new(), white: None }
    }
}

/// Reads one band, counted from 1.
pub(crate) fn read(format: RasterFormat, bytes: &[u8], band: usize, control: &Control) -> Result<Loaded> {
    match format {
        RasterFormat::Geotiff => geotiff::read(bytes, band, control),
        _ if band != 1 => Err(Error::new(format!("there is no band {band}; only a GeoTIFF has more than one"))),
        RasterFormat::Npy => read_npy(&mut &*bytes, bytes.len() as u64, control),
        RasterFormat::Image if bytes.starts_with(png::MAGIC) => png::read(bytes, control),
        RasterFormat::Image => pgm::read(bytes, control),
    }
}

#[cfg(test)]
mod tests;
