//! Every format, from bytes to values and back. Nothing here knows of a [`Map`](crate::Map).

#[cfg(feature = "files")]
mod asc;
mod format;
#[cfg(feature = "files")]
mod geotiff;
#[cfg(feature = "files")]
mod guard;
pub(crate) mod movingai;
#[cfg(feature = "files")]
mod npy;
#[cfg(feature = "files")]
mod number;
mod numbers;
mod parsed;
#[cfg(feature = "files")]
mod pgm;
mod plain_numbers;
#[cfg(feature = "files")]
mod png;
#[cfg(feature = "files")]
mod raster;
pub(crate) mod screeps;
#[cfg(feature = "files")]
pub(crate) mod shapes;
#[cfg(feature = "files")]
mod sniff;
mod store;
#[cfg(feature = "files")]
pub(crate) mod stream;
pub(crate) mod symbols;
#[cfg(all(test, feature = "files"))]
mod tests;

use gridcleave::Control;

pub use format::Format;
pub(crate) use format::Traits;
#[cfg(feature = "files")]
#[allow(unused_imports)]
pub(crate) use geotiff::{write_geotiff, write_geotiff_file};
pub(crate) use numbers::read_row;
pub(crate) use parsed::{Colours, Content, Parsed};
pub(crate) use store::Store;
#[cfg(feature = "files")]
pub(crate) use {
    asc::{check_asc, is_asc, write_asc},
    npy::write_npy,
    sniff::sniff,
};

use crate::support::text::{decode, filled_lines};
use crate::support::{Error, Flag, Result, message};

/// Reads one band, counted from 1, in this format, or in the one that the content shows.
pub(crate) fn read(bytes: &[u8], format: Option<Format>, band: usize, control: &Control) -> Result<Parsed> {
    #[cfg(feature = "files")]
    match format.or_else(|| sniff(bytes)) {
        Some(format @ (Format::Geotiff | Format::Npy | Format::Image)) => {
            return read_binary(format, bytes, band, control).map(|loaded| Parsed::of_raster(format, loaded));
        }
        Some(_) => {}
        None => sniff::refuse_foreign(bytes)?,
    }
    if band != 1 {
        return Err(Error::new(message![Flag::Band, format!(" is {band}, but this map has only band 1")]));
    }
    let text = decode(bytes)?;
    let Some(first) = filled_lines(&text).next() else {
        return Err(Error::new("the map is empty"));
    };
    match format {
        #[cfg(feature = "files")]
        None | Some(Format::Asc) if format.is_some() || is_asc(&text) => {
            asc::read_asc(&text, control).map(|loaded| Parsed::of_raster(Format::Asc, loaded))
        }
        Some(Format::Text) => symbols::read(&text),
        Some(Format::Numbers) => numbers::read(&text, control),
        Some(Format::Movingai) => movingai::read(&text),
        Some(Format::Screeps) => screeps::read(&text),
        Some(other) => Err(Error::new(format!("this build reads text, numbers, movingai and screeps, not {other}"))),
        None if movingai::opens_with(first) => movingai::read(&text),
        None if screeps::is_room(&text) => screeps::read(&text),
        None => match numbers::detect(&text, control)? {
            Some(parsed) => Ok(parsed),
            None => symbols::read(&text),
        },
    }
}

#[cfg(feature = "files")]
fn read_binary(format: Format, bytes: &[u8], band: usize, control: &Control) -> Result<raster::Loaded> {
    match format {
        Format::Geotiff => geotiff::read(bytes, band, control),
        _ if band != 1 => Err(Error::new(format!("there is no band {band}; only a GeoTIFF has more than one"))),
        Format::Npy => npy::read_npy(&mut &*bytes, bytes.len() as u64, control),
        _ if bytes.starts_with(png::MAGIC) => png::read(bytes, control),
        _ => pgm::read(bytes, control),
    }
}
