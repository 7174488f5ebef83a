//! Where a map lies: its transform and its coordinate reference system (CRS).

mod antimeridian;
mod areas;
mod blocks;
mod buffer;
mod crs;
mod ellipsoid;
mod georef;
mod ground;
mod overlay;
mod point;
mod projection;
mod seam;
mod shape;
mod shift;
mod spacing;
mod tags;

pub(crate) use areas::Areas;
pub(crate) use buffer::{Buffer, Curved};
pub(crate) use crs::Crs;
pub use georef::{GeoKeys, Georef};
pub(crate) use overlay::{Overlay, Position, Warp};
pub use point::Point;
pub(crate) use projection::Projection;
pub(crate) use seam::Seam;
pub(crate) use shape::{Bounds, Shape, edges};
pub(crate) use tags::GeoTags;

#[cfg(test)]
mod tests;
