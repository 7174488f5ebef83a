//! Reads maps and writes answers for [`gridcleave`]. The command and the Python and JavaScript packages all stand on it.
//!
//! Bytes or arrays become a [`Map`]. A map [melts](Map::melt) as it is; under its [`Settings`] it becomes a [`Grid`],
//! which answers [routes](Grid::route) and [cuts](Grid::cut). Questions name their cells as an [`Area`]. Answers
//! carry their [`Rules`] and warnings, and write themselves as JSON.
//!
//! Without the default feature `files` there is no file system, georeferencing, binary format or picture, and the
//! crate builds for `wasm32`.

mod area;
mod costs;
mod error;
mod formats;
#[cfg(feature = "files")]
pub mod geo;
mod grid;
mod info;
mod jobs;
mod json;
pub mod judge;
mod macros;
mod map;
mod memory;
#[cfg(feature = "files")]
pub mod output;
mod queries;
#[cfg(feature = "files")]
mod rasters;
mod rules;
mod settings;
mod text;
mod wording;

pub use area::Area;
pub use costs::Costs;
pub use error::{Error, Result};
pub use formats::Format;
pub use grid::Grid;
pub use info::Info;
pub use jobs::{CutAnswer, CutRequest, FieldAnswer, MeltAnswer, MeltRequest, QueryAnswer, RouteAnswer, RouteRequest};
pub use map::{Map, ReadOptions};
#[cfg(feature = "files")]
pub use memory::available_memory;
pub use memory::parse_memory;
pub use queries::Queries;
pub use rules::Rules;
pub use settings::{Settings, Units};
pub use wording::Wording;
