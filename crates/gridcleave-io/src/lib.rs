//! Reads maps and writes answers for [`gridcleave`].

mod error;
#[cfg(feature = "files")]
pub mod geo;
#[cfg(feature = "files")]
pub mod output;
#[cfg(feature = "files")]
mod rasters;

pub use error::{Error, Result};
