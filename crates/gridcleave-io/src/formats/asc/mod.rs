//! ESRI ASCII grids: a few lines of keys and values, and then the numbers, from the top row down.

mod read;
mod write;

pub(crate) use read::{is_asc, read_asc};
pub(crate) use write::{check_asc, write_asc};
