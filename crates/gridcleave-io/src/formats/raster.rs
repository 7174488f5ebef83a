//! What the readers of raster formats have in common.
//!
//! Every reader holds its header's claims against the file's length and the memory limit before it allocates.
//! Errors do not name the file; the caller does.

use gridcleave::Raster;

use super::Colours;
use crate::geo::Georef;
use crate::support::Warnings;

/// A raster as its file has it.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub(crate) raster: Raster<'static>,
    pub(crate) georef: Option<Georef>,
    pub(crate) warnings: Warnings,
    /// In an image, the grey level of white.
    pub(crate) white: Option<f64>,
    pub(crate) colours: Colours,
}

impl Loaded {
    pub(super) fn plain(raster: Raster<'static>) -> Self {
        Self { raster, georef: None, warnings: Warnings::default(), white: None, colours: Colours::None }
    }
}
