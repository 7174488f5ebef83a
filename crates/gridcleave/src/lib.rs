//! Exact, fast answers about what connects on a grid.
//!
//! - [`Terrain::route`]: the cheapest way across, breaking at most *k* walls.
//! - [`Terrain::cut`]: the cheapest cells to block so that no way across is left.
//! - [`melt()`]: when and where a shrinking land mass falls apart.
//!
//! This crate touches no file and no terminal. `gridcleave-io` reads maps and writes answers.

mod control;
mod cut;
mod error;
mod grid;
mod melt;
mod memory;
mod queue;
mod region;
mod route;
mod sweep;
#[cfg(test)]
mod testing;
mod threads;
mod union_find;

pub use control::Control;
pub use cut::*;
pub use error::{Argument, Error, ErrorKind, Result};
pub use grid::*;
pub use melt::*;
pub use region::Region;
pub use route::*;

/// What the project's other crates share with this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::memory::{filled, prefer_huge_pages, prefetch};
    pub use crate::threads::share;
    pub use crate::union_find::{join, near_root, root};
}

/// False only in the module for Screeps bots, which is built with `--cfg gridcleave_slim`. That one cuts small rooms of
/// unit costs, with options that it has checked, and has no room for the code of anything else.
const IS_FULL: bool = !cfg!(gridcleave_slim);
