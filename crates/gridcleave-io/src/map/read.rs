//! From a file or its bytes to a map.

#[cfg(feature = "files")]
mod aligned;

use gridcleave::Control;

use super::Map;
use crate::formats::{self, Content, Format, Parsed};
use crate::support::macros::{optional_setters, setters};
use crate::support::{Error, Flag, Result, message};

/// How to read a map. By default its content tells the format, and band 1 is read.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    format: Option<Format>,
    band: Option<usize>,
    nodata: Option<f64>,
    control: Control,
}

impl ReadOptions {
    optional_setters! {
        /// Reads this format, whatever the content looks like.
        format: Format;
        /// Reads this band of a raster, counted from 1.
        band: usize;
        /// Takes this value for nodata too.
        nodata: f64;
    }
    setters! {
        /// Sets the limit on memory.
        control: Control;
    }
}

impl Map<'static> {
    /// Reads a map from the content of a file.
    pub fn from_bytes(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        if options.band == Some(0) {
            return Err(Error::new(message![Flag::Band, " is counted from 1"]));
        }
        let parsed = formats::read(bytes, options.format, options.band.unwrap_or(1), &options.control)?;
        Ok(Self::from_parsed(parsed).with_nodata(options.nodata))
    }

    /// Reads a map from a file.
    #[cfg(feature = "files")]
    pub fn read(path: impl AsRef<std::path::Path>, options: &ReadOptions) -> Result<Self> {
        let path = path.as_ref();
        if options.band.is_none_or(|band| band == 1)
            && let Some(parsed) = formats::stream::read(path, options.format, &options.control)
        {
            return Ok(Self::from_parsed(parsed.map_err(|error| error.within(path))?).with_nodata(options.nodata));
        }
        let bytes = crate::support::read_file(path, &options.control)?;
        Self::from_bytes(&bytes, options).map_err(|error| error.within(path))
    }

    fn from_parsed(parsed: Parsed) -> Self {
        let map = match parsed.content {
            Content::Values(values) => Self::from(values),
            Content::Symbols(symbols) => {
                let blank = Self::blank(symbols.codes.rows(), symbols.codes.cols());
                Self { symbols: Some(symbols), ..blank }
            }
        };
        Self {
            format: Some(parsed.format),
            walls: parsed.walls,
            colours: parsed.colours,
            #[cfg(feature = "files")]
            georef: parsed.georef,
            warnings: parsed.warnings,
            ..map
        }
    }
}
