//! Reads maps and writes answers for [`gridcleave`]: shortest and least-cost paths, cost distance, minimum vertex cuts
//! and merge trees of connected components. The command and the Python and JavaScript packages all stand on it.
//!
//! Bytes or arrays become a [`Map`]. A map [melts](Map::melt) as it is; under its [`Settings`] it becomes a [`Grid`],
//! which answers [routes](Grid::route) and [cuts](Grid::cut). Questions name their cells as an [`Area`]. Answers
//! carry their [`Rules`] and warnings, and write themselves as JSON.
//!
//! Without the default feature `files` there is no file system, georeferencing, binary format or picture, and the
//! crate builds for `wasm32`.

// The floors, from the ground up. Each uses only those listed before it, which tests/floors.rs checks.
mod support;

#[cfg(feature = "files")]
pub mod geo;

mod formats;

mod map;

#[cfg(feature = "files")]
pub mod output;

mod jobs;

pub use formats::Format;
pub use gridcleave;
pub use jobs::*;
pub use map::*;
pub use support::*;

/// The examples of the manual's Rust page run as tests.
#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../../../docs/rust.md")]
struct Guide;
