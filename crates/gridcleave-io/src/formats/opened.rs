//! A file whose shape and place are known, so that a window of it can be chosen before its cells are read.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::metadata::Metadata;
use super::raster::Frame;
use super::source::Source;
use super::{Content, Format, Parsed, Request, Window, asc, geotiff, nodata, npy, numbers, sniff};
use crate::support::{Error, Result, read_all};

/// A file of up to this many bytes is simply read. Of a larger one, so many tell the format.
const OPENING: u64 = 256 << 10;

/// It keeps no file open, since a map may have thousands of tiles. Errors do not name the file; the caller does.
pub(crate) struct Opened<'a> {
    pub(crate) format: Format,
    pub(crate) frame: Frame,
    body: Body<'a>,
}

enum Body<'a> {
    Unread(PathBuf),
    Encoded(Cow<'a, [u8]>),
    Read(Box<Parsed>),
}

impl<'a> Opened<'a> {
    pub(crate) fn of_bytes(bytes: Cow<'a, [u8]>, request: Request<'_>) -> Result<Self> {
        let request = request.holding(bytes.len() as u64);
        match framed(&Source::Memory(&bytes), &bytes, request)? {
            Some((format, frame)) => Ok(Self { format, frame, body: Body::Encoded(bytes) }),
            None => super::read(&bytes, request).map(Self::of_parsed),
        }
    }

    pub(crate) fn of_path(path: &Path, request: Request<'_>) -> Result<Self> {
        // A pipe can be read only once, and does not tell its length.
        if !path.metadata().is_ok_and(|facts| facts.is_file() && facts.len() > 0) {
            let file = std::fs::File::open(path).map_err(Error::system)?;
            return Self::of_bytes(read_all(file, request.budget.control)?.into(), request);
        }
        let source = Source::open(path)?;
        let opening = source.get(0, source.len().min(OPENING))?;
        let as_asc = || asc::frame(&opening, request).map(|frame| (Format::Asc, frame));
        if let Some((format, frame)) = framed(&source, &opening, request)?.or_else(as_asc) {
            return Ok(Self { format, frame, body: Body::Unread(path.into()) });
        }
        if source.len() <= OPENING {
            request.budget.check(source.len())?;
            return super::read(&opening, request.holding(source.len())).map(Self::of_parsed);
        }
        let streamed =
            if sniff(&opening).is_none() { numbers::read_streamed(path, source.len(), request)? } else { None };
        streamed.map_or_else(|| read_whole(&source, request), Ok).map(Self::of_parsed)
    }

    fn of_parsed(parsed: Parsed) -> Self {
        let cells = parsed.content.cells();
        let frame = Frame { georef: parsed.georef.clone(), ..Frame::plain(cells.rows(), cells.cols()) };
        Self { format: parsed.format, frame, body: Body::Read(Box::new(parsed)) }
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> u64 {
        match &self.body {
            Body::Unread(_) => 0,
            Body::Encoded(bytes) => bytes.len() as u64,
            Body::Read(parsed) => parsed.bytes(),
        }
    }

    /// Reads the cells of a window, under the notes that lie beside the file. The georeferencing is that of the whole.
    pub(crate) fn read(self, window: &Window, beside: &Metadata, request: Request<'_>) -> Result<Parsed> {
        let Self { format, body, .. } = self;
        let from = |source: Source<'_>, request: Request<'_>| match format {
            Format::Geotiff => Ok(Parsed::of_raster(format, geotiff::read(&source, Some(window), beside, request)?)),
            Format::Npy => Ok(Parsed::of_raster(format, npy::read_npy(&source, Some(window), request)?)),
            _ => read_whole(&source, request).and_then(|whole| cut(whole, window, request)),
        };
        let parsed = match body {
            Body::Unread(path) => from(Source::open(&path)?, request)?,
            Body::Encoded(bytes) => from(Source::Memory(&bytes), request.holding(bytes.len() as u64))?,
            Body::Read(whole) => cut(*whole, window, request)?,
        };
        // A GeoTIFF has taken the value in place of its own.
        match beside.nodata.as_deref().and_then(nodata::parse).filter(|_| format != Format::Geotiff) {
            Some(value) => with_nodata(parsed, value),
            None => Ok(parsed),
        }
    }
}

/// The format and frame of a file from which a window can be read by itself.
fn framed(source: &Source<'_>, opening: &[u8], request: Request<'_>) -> Result<Option<(Format, Frame)>> {
    Ok(match request.format.or_else(|| sniff(opening)) {
        Some(Format::Geotiff) => Some((Format::Geotiff, geotiff::frame(source, request.budget)?)),
        Some(Format::Npy) => Some((Format::Npy, npy::frame(source)?)),
        _ => None,
    })
}

fn read_whole(source: &Source<'_>, request: Request<'_>) -> Result<Parsed> {
    request.budget.check(source.len())?;
    super::read(&source.get(0, source.len())?, request.holding(source.len()))
}

fn cut(whole: Parsed, window: &Window, request: Request<'_>) -> Result<Parsed> {
    let cells = whole.content.cells();
    let frame = Frame::plain(cells.rows(), cells.cols());
    let is_all = frame.window(Some(window))? == frame.window(None)?;
    if is_all { Ok(whole) } else { whole.cropped(window, request.budget) }
}

fn with_nodata(mut parsed: Parsed, value: f64) -> Result<Parsed> {
    if let Content::Values(values) = parsed.content {
        let values = values.with_nodata_value(value);
        parsed.walls.as_mut().map(|walls| walls.subtract(values.nodata())).transpose()?;
        parsed.content = Content::Values(values);
    }
    Ok(parsed)
}
