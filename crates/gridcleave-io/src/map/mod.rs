//! A map as it was read, the regions and costs that users name on it, and the grid that its settings make of it.

mod area;
#[cfg(feature = "files")]
mod contents;
mod grid;
mod info;
mod lattice;
mod lengths;
mod model;
mod options;
mod read;
mod resolved;
mod rules;
mod settings;
mod sites;
#[cfg(feature = "files")]
mod stored;
mod surface;
mod travel;

pub use area::Area;
pub(crate) use area::{Role, Scope};
#[cfg(feature = "files")]
pub use contents::Contents;
pub use grid::Grid;
pub use info::Info;
pub use model::Map;
pub use options::{Declared, Given, Options, Takes};
pub(crate) use options::{Setting, options};
pub use read::ReadOptions;
pub use rules::Rules;
pub use settings::{Settings, Units};
pub(crate) use sites::SiteList;
pub use sites::Sites;
#[cfg(feature = "files")]
pub use stored::Stored;
pub use surface::{Costs, Layer, Layers, Surface};
pub(crate) use surface::{Layered, Use};
