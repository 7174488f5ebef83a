//! What the readers of raster formats have in common.
//!
//! Every reader holds its header's claims against the file's length and the memory limit before it allocates.
//! Errors do not name the file; the caller does.

use gridcleave::Raster;

use super::{Colours, Metadata, Window};
use crate::geo::{GeoKeys, Georef};
use crate::support::{Error, Result, Warnings};

/// A file's shape and place.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) georef: Option<Georef>,
    /// The CRS of a GeoTIFF that leaves its transform to a world file.
    pub(crate) unplaced_crs: Option<GeoKeys>,
}

impl Frame {
    pub(crate) fn plain(rows: usize, cols: usize) -> Self {
        Self { rows, cols, georef: None, unplaced_crs: None }
    }

    /// Where a window of it lies.
    pub(crate) fn georef_of(&self, window: &Window) -> Option<Georef> {
        let whole = self.georef.as_ref()?;
        let is_all = *window == Window::whole(self.rows, self.cols);
        Some(if is_all {
            whole.clone()
        } else {
            whole.cropped(window.rows.start, window.cols.start, window.height(), window.width())
        })
    }

    /// This window, or else all. It was chosen when the file was first opened, and must still fit.
    pub(super) fn window(&self, chosen: Option<&Window>) -> Result<Window> {
        let window = chosen.cloned().unwrap_or(Window::whole(self.rows, self.cols));
        let fits = window.rows.end <= self.rows && window.spans().all(|(span, _)| span.end <= self.cols);
        if fits { Ok(window) } else { Err(Error::new("the file changed while it was read")) }
    }
}

/// A raster as its file has it.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub(crate) raster: Raster<'static>,
    pub(crate) georef: Option<Georef>,
    pub(crate) warnings: Warnings,
    /// In an image, the grey level of white.
    pub(crate) white: Option<f64>,
    pub(crate) colours: Colours,
    pub(crate) notes: Metadata,
}

impl Loaded {
    pub(super) fn plain(raster: Raster<'static>) -> Self {
        Self {
            raster,
            georef: None,
            warnings: Warnings::default(),
            white: None,
            colours: Colours::None,
            notes: Metadata::default(),
        }
    }
}
