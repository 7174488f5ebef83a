//! Every format, from bytes to values and back. Nothing here knows of a [`Map`](crate::Map).

#[cfg(feature = "files")]
mod asc;
mod budget;
#[cfg(feature = "files")]
mod calibrate;
#[cfg(feature = "files")]
mod crop;
#[cfg(feature = "files")]
mod file;
mod foreign;
mod format;
#[cfg(feature = "files")]
mod geotiff;
#[cfg(feature = "files")]
mod guard;
mod lists;
#[cfg(feature = "files")]
mod metadata;
#[cfg(feature = "files")]
mod mosaic;
pub(crate) mod movingai;
#[cfg(feature = "files")]
mod netcdf;
#[cfg(feature = "files")]
mod nodata;
#[cfg(feature = "files")]
mod number;
mod numbers;
#[cfg(feature = "files")]
mod opened;
mod parsed;
mod parted;
#[cfg(feature = "files")]
mod pgm;
#[cfg(feature = "files")]
mod png;
#[cfg(feature = "files")]
mod raster;
#[cfg(feature = "files")]
mod raw;
#[cfg(feature = "files")]
pub(crate) mod rows;
pub(crate) mod screeps;
#[cfg(feature = "files")]
pub(crate) mod shapes;
mod size;
#[cfg(feature = "files")]
mod sniff;
#[cfg(feature = "files")]
mod source;
mod store;
pub(crate) mod symbols;
#[cfg(all(test, feature = "files"))]
mod tests;
mod voids;
#[cfg(feature = "files")]
mod window;
#[cfg(feature = "files")]
mod xml;

pub(crate) use budget::Budget;
pub use format::Format;
pub(crate) use format::Traits;
pub(crate) use parsed::{Colours, Content, Parsed};
use store::Store;
pub(crate) use voids::voids_in;
#[cfg(feature = "files")]
pub(crate) use {
    asc::{check_asc, write_asc},
    file::{File, SMALL_FILE, exists, files_read},
    geotiff::write_geotiff_file,
    metadata::{Metadata, metres_in},
    mosaic::Mosaic,
    opened::Opened,
    raster::Frame,
    raw::npy::write_npy,
    window::{Window, overlap},
};

use crate::support::text::{decode_within, filled_lines};
use crate::support::{Error, Flag, Message, Result, message};
use lists::Unnested;
#[cfg(feature = "files")]
use {
    asc::is_asc,
    sniff::{format_of, sniff},
};

/// How a file is to be read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request<'a> {
    /// `None` leaves it to the content.
    pub(crate) format: Option<Format>,
    /// Counted from 1.
    pub(crate) band: usize,
    #[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only rasters have bands"))]
    pub(crate) is_band_given: bool,
    /// What the user calls nodata, which is for the caller to apply.
    #[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only rasters are calibrated"))]
    pub(crate) nodata: Option<f64>,
    pub(crate) budget: Budget<'a>,
}

impl Request<'_> {
    /// The same request, while these bytes are held too.
    pub(crate) fn holding(self, bytes: u64) -> Self {
        Self { budget: self.budget.holding(bytes), ..self }
    }

    /// Refuses a text that could be read in two ways, unless the user named its format, and so wants it as it stands.
    fn refuse_doubt(self, doubt: impl Into<Message>, format: Format) -> Result<()> {
        let cure = message!["; to read the file as it stands, add ", Flag::Format.with(format)];
        if self.format.is_some() { Ok(()) } else { Err(Error::new(doubt).and(cure)) }
    }

    fn check_single_band(self) -> Result<()> {
        let fault = || message![Flag::Band, format!(" is {}, but this map has only band 1", self.band)];
        if self.band == 1 { Ok(()) } else { Err(Error::new(fault())) }
    }
}

/// Reads a whole image or text, whose bytes the request counts as held.
pub(crate) fn read(bytes: &[u8], request: Request<'_>) -> Result<Parsed> {
    #[cfg(feature = "files")]
    if request.format.or_else(|| sniff(bytes)) == Some(Format::Image) {
        request.check_single_band()?;
        let read = if bytes.starts_with(png::MAGIC) { png::read } else { pgm::read };
        return read(bytes, request.budget).map(|loaded| Parsed::of_raster(Format::Image, loaded));
    }
    request.check_single_band()?;
    let text = decode_within(bytes, |copies| request.budget.check(copies))?;
    let copied = if matches!(text, std::borrow::Cow::Owned(_)) { text.len() } else { 0 };
    read_text(&text, request.holding(copied as u64))
}

fn read_text(text: &str, request: Request<'_>) -> Result<Parsed> {
    let budget = request.budget;
    match text_format(text, request.format)? {
        #[cfg(feature = "files")]
        Some(Format::Asc) => asc::read_asc(text, request).map(|loaded| Parsed::of_raster(Format::Asc, loaded)),
        Some(Format::Text) => symbols::read(text, request),
        Some(Format::Movingai) => movingai::read(text, budget),
        Some(Format::Screeps) => screeps::read(text),
        None | Some(Format::Numbers) => match lists::unnest(text, budget)? {
            Some(Unnested::Numbers(rows)) => numbers::read_bare(&rows, request.holding(rows.len() as u64)),
            Some(Unnested::Strings(rows)) => read_rows(&rows, request.holding(rows.len() as u64)),
            None => read_rows(text, request),
        },
        Some(other) => Err(Error::new(format!("this build reads text, numbers, movingai and screeps, not {other}"))),
    }
}

/// The format that is `given`, or that the text announces. Rows of numbers or symbols announce none.
fn text_format(text: &str, given: Option<Format>) -> Result<Option<Format>> {
    let first = filled_lines(text).next().ok_or_else(|| Error::new("the map is empty"))?;
    Ok(match given {
        Some(format) => Some(format),
        #[cfg(feature = "files")]
        None if is_asc(text) => Some(Format::Asc),
        None if movingai::opens_with(first) => Some(Format::Movingai),
        None if screeps::is_room(text) => Some(Format::Screeps),
        None => foreign::refuse_text(text).map(|()| None)?,
    })
}

fn read_rows(text: &str, request: Request<'_>) -> Result<Parsed> {
    if request.format == Some(Format::Numbers) {
        return numbers::read(text, request);
    }
    numbers::detect(text, request)?.map_or_else(|| symbols::read(text, request), Ok)
}
