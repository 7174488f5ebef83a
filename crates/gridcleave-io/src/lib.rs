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

mod jobs;

#[cfg(feature = "files")]
pub mod output;

pub use formats::Format;
pub use gridcleave;
#[cfg(feature = "files")]
pub use jobs::Queries;
pub use jobs::{
    CostDistanceAnswer, CostDistanceRequest, Counts, CutAnswer, CutRequest, Land, Levels, MeltAnswer, MeltRequest,
    NetworkAnswer, NetworkRequest, Query, Question, Reach, RouteAnswer, RouteRequest, RoutesAnswer, Zone,
};
pub use jobs::{ReachRequest, Reached, UpdateRequest, Updated};
#[cfg(feature = "files")]
pub use map::Contents;
pub use map::{Area, Costs, Grid, Info, Layer, Layers, Map, ReadOptions, Rules, Settings, Sites, Surface, Units};
#[cfg(feature = "files")]
pub use support::available_memory;
pub use support::{Error, Result, Warnings, Wording};

/// What the command, the judge and the two packages share. It is no part of the library's promises.
#[doc(hidden)]
pub mod front {
    pub use crate::jobs::{Answer, LazyGrid, RouteStream, check_time};
    #[cfg(feature = "files")]
    pub use crate::map::Stored;
    pub use crate::map::{Declared, Given, Options, Takes};
    pub use crate::support::json::{Fields, Sink, json_of, to_json, write_json};
    #[cfg(feature = "files")]
    pub use crate::support::{address_room, drafts::abandon_drafts, read_all, read_file};
    pub use crate::support::{parse_memory, text};
}

/// The examples of the manual's Rust page run as tests.
#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../../../docs/rust.md")]
struct Guide;
