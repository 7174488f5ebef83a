//! The formats of maps, and how the content tells them apart.

#[cfg(feature = "files")]
mod binary;
pub(crate) mod movingai;
mod numbers;
mod plain_numbers;
pub(crate) mod screeps;
mod store;
#[cfg(feature = "files")]
pub(crate) mod stream;
pub(crate) mod symbols;

use gridcleave::Control;

use crate::macros::named;
use crate::text::{decode, filled_lines};
use crate::{Error, Map, Result};

pub(crate) use numbers::read_row;
pub(crate) use store::Store;

/// The format of a map. As text: its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A row of symbols on each line.
    Text,
    /// A row of numbers, or of bare digits, on each line.
    Numbers,
    /// A NumPy array.
    Npy,
    /// A map of the Moving AI benchmarks.
    Movingai,
    /// A Screeps room: 2,500 digits.
    Screeps,
    /// PNG or PGM.
    Image,
    /// GeoTIFF, or plain TIFF.
    Geotiff,
    /// An ESRI ASCII grid.
    Asc,
}

named!(Format, "format": Text = "text", Numbers = "numbers", Npy = "npy", Movingai = "movingai", Screeps = "screeps",
    Image = "image", Geotiff = "geotiff", Asc = "asc");

impl Format {
    /// Whether it is a grid of values, which are costs unless the user says otherwise.
    pub(crate) fn holds_costs(self) -> bool {
        matches!(self, Self::Numbers | Self::Npy | Self::Geotiff | Self::Asc)
    }

    pub(crate) fn is_gis(self) -> bool {
        matches!(self, Self::Geotiff | Self::Asc)
    }
}

/// Reads a map in this format, or in the one that its content shows.
pub(crate) fn read(bytes: &[u8], format: Option<Format>, band: usize, control: &Control) -> Result<Map<'static>> {
    #[cfg(feature = "files")]
    if let Some(map) = binary::read(bytes, format, band, control)? {
        return Ok(map);
    }
    if band != 1 {
        return Err(Error::new(format!("--band is {band}, but this map has only band 1")));
    }
    let text = decode(bytes)?;
    let Some(first) = filled_lines(&text).next() else {
        return Err(Error::new("the map is empty"));
    };
    match format {
        #[cfg(feature = "files")]
        None | Some(Format::Asc) if format.is_some() || crate::rasters::is_asc(&text) => {
            binary::read_asc(&text, control)
        }
        Some(Format::Text) => symbols::read(&text),
        Some(Format::Numbers) => numbers::read(&text, control),
        Some(Format::Movingai) => movingai::read(&text),
        Some(Format::Screeps) => screeps::read(&text),
        Some(other) => Err(Error::new(format!("this build reads text, numbers, movingai and screeps, not {other}"))),
        None if movingai::opens_with(first) => movingai::read(&text),
        None if screeps::is_room(&text) => screeps::read(&text),
        None => match numbers::detect(&text, control)? {
            Some(map) => Ok(map),
            None => symbols::read(&text),
        },
    }
}
