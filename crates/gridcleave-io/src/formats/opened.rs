//! A file whose shape and place are known, so that a window of it can be chosen before its cells are read.

use gridcleave::Mask;

use super::metadata::Metadata;
use super::raster::{Frame, Loaded};
use super::raw::{self, esri, grd, hgt, npy};
use super::{
    Content, File, Format, Parsed, Request, Window, asc, calibrate, foreign, format_of, geotiff, netcdf, nodata,
    numbers,
};
use crate::support::{Error, Result};

/// A file of text of up to this many bytes is simply read.
const SHORT: u64 = 256 << 10;

/// It keeps no file open, since a map may have thousands of tiles. Errors do not name the file; the caller does.
#[derive(Clone)]
pub(crate) struct Opened<'a> {
    pub(crate) format: Format,
    pub(crate) frame: Frame,
    /// The CRS that the file states as text, which is not yet in the frame.
    pub(crate) crs: Option<String>,
    /// The file that holds the cells.
    pub(crate) file: File<'a>,
    body: Body,
}

#[derive(Clone)]
enum Body {
    Geotiff,
    Raw(Box<raw::Layout>),
    Netcdf(Box<netcdf::Layout>),
    /// Text that is read whole, when the time comes.
    Unread,
    Read(Box<Parsed>),
}

impl<'a> Opened<'a> {
    pub(crate) fn of(file: File<'a>, request: Request<'_>) -> Result<Self> {
        let start = file.start()?;
        let format = request.format.or_else(|| format_of(&file, &start));
        if format.is_none() {
            foreign::refuse_file(&file, &start)?;
        }
        if format != Some(Format::Netcdf) {
            file.check_no_part()?;
        }
        let unread = |format, frame, file, body| Self { format, frame, crs: None, file, body };
        let bare = |format, (file, layout): (File<'a>, raw::Layout)| {
            Ok(Self { crs: layout.notes.crs.clone(), ..unread(format, layout.frame(), file, Body::Raw(layout.into())) })
        };
        match format {
            Some(format @ Format::Geotiff) => {
                let file = file.unpacked(request.budget)?;
                let frame = geotiff::frame(&file.source()?, request.budget.holding(file.held()))?;
                Ok(unread(format, frame, file, Body::Geotiff))
            }
            Some(format @ Format::Netcdf) => {
                let file = file.unpacked(request.budget)?;
                let layout = netcdf::Layout::of(&file, request.holding(file.held()))?;
                Ok(Self {
                    crs: layout.notes.crs.clone(),
                    ..unread(format, layout.frame.clone(), file, Body::Netcdf(layout.into()))
                })
            }
            Some(format @ Format::Npy) => request.check_single_band().and(bare(format, (file, npy::layout(&start)?))),
            Some(format @ Format::Hgt) => {
                request.check_single_band().and(bare(format, (file.clone(), hgt::layout(&file)?)))
            }
            Some(format @ Format::Bil) => bare(format, esri::open(file, request)?),
            Some(format @ Format::Grd) => bare(format, grd::open(file, request)?),
            _ => match asc::frame(&start, request) {
                Some(frame) => Ok(unread(Format::Asc, frame, file, Body::Unread)),
                None => Self::of_whole(file, format, request),
            },
        }
    }

    fn of_whole(file: File<'a>, format: Option<Format>, request: Request<'_>) -> Result<Self> {
        let path = file.on_disk().filter(|_| file.len() > SHORT && format != Some(Format::Image));
        let streamed = path.map(|path| numbers::read_streamed(path, file.len(), request)).transpose()?.flatten();
        let parsed = streamed.map_or_else(|| read_whole(&file, request), Ok)?;
        let cells = parsed.content.cells();
        let frame = Frame { georef: parsed.georef.clone(), ..Frame::plain(cells.rows(), cells.cols()) };
        Ok(Self { format: parsed.format, frame, crs: None, file, body: Body::Read(Box::new(parsed)) })
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> u64 {
        self.file.held() + if let Body::Read(parsed) = &self.body { parsed.bytes() } else { 0 }
    }

    /// How many rows are decoded together, if some rows can be read off the disk without the rest.
    pub(crate) fn block_rows(&self, request: Request<'_>) -> Result<Option<usize>> {
        Ok(match &self.body {
            _ if self.file.on_disk().is_none() => None,
            Body::Geotiff => Some(geotiff::block_rows(&self.file.source()?, request.budget)?),
            Body::Raw(layout) if !layout.by_column => Some(1),
            _ => None,
        })
    }

    /// Reads the values of a window, under the notes that lie beside the file. The georeferencing is that of the whole.
    pub(crate) fn read(self, window: &Window, beside: &Metadata, request: Request<'_>) -> Result<Parsed> {
        let Self { format, file, body, .. } = self;
        let raster = |loaded: Result<Loaded>| loaded.map(|loaded| Parsed::of_raster(format, loaded));
        let mut parsed = match body {
            Body::Geotiff => raster(geotiff::read(&file.source()?, Some(window), beside, request.holding(file.held()))),
            Body::Netcdf(layout) => raster(layout.read(&file, window, request.budget.holding(file.held()))),
            Body::Raw(layout) => {
                let file = file.unpacked(request.budget)?;
                raster(layout.read(&file.source()?, window, request.budget.holding(file.held())))
            }
            Body::Unread => read_whole(&file, request).and_then(|whole| cut(whole, window, request)),
            Body::Read(whole) => cut(*whole, window, request),
        }?;
        parsed.notes = parsed.notes.under(beside);
        // A GeoTIFF has taken the value in place of its own.
        if let Some(value) = beside.nodata.as_deref().and_then(nodata::parse).filter(|_| format != Format::Geotiff) {
            let cells = parsed.content.cells();
            let absent = cells.select(|own| own == cells.round(value));
            parsed = parsed.hiding(&absent)?;
        }
        if let Content::Values(mut values) = parsed.content {
            if !parsed.notes.is_without_voids && !request.nodata.is_some_and(f64::is_nan) {
                values = calibrate::without_voids(values, &mut parsed.warnings)?;
            }
            parsed.content = Content::Values(calibrate::scaled(values, &parsed.notes, request.nodata, request.budget)?);
        }
        Ok(parsed)
    }

    /// The cells of a window that a `.msk` file hides. It is a TIFF, with one band or with one for each of the map's.
    pub(crate) fn hidden_by(&self, mask: File<'_>, window: &Window, request: Request<'_>) -> Result<Mask> {
        let mask = mask.unpacked(request.budget)?;
        let (source, request) = (mask.source()?, request.holding(mask.held()));
        let frame = geotiff::frame(&source, request.budget)?;
        if (frame.rows, frame.cols) != (self.frame.rows, self.frame.cols) {
            return Err(Error::new(format!("its shape, {}×{}, is not the map's; remove it", frame.rows, frame.cols)));
        }
        let band = |band| geotiff::read(&source, Some(window), &Metadata::default(), Request { band, ..request });
        Ok(band(request.band).or_else(|_| band(1))?.raster.select(|value| value == 0.0))
    }
}

fn read_whole(file: &File<'_>, request: Request<'_>) -> Result<Parsed> {
    let bytes = file.bytes(request.budget)?;
    super::read(&bytes, request.holding(bytes.len() as u64))
}

fn cut(whole: Parsed, window: &Window, request: Request<'_>) -> Result<Parsed> {
    let cells = whole.content.cells();
    let frame = Frame::plain(cells.rows(), cells.cols());
    let is_all = frame.window(Some(window))? == frame.window(None)?;
    if is_all { Ok(whole) } else { whole.cropped(window, request.budget) }
}
