//! The ASCII grids of ESRI and GRASS: a few lines of keys and values, and then the numbers, from the top row down.

mod header;
mod read;
mod write;

pub(crate) use header::is_asc;
pub(super) use read::{frame, read_asc};
pub(crate) use write::{check_asc, write_asc};
