//! Where a map lies: its transform and its coordinate reference system (CRS).

mod burn;
mod crs;
mod geojson;
mod georef;
mod ground;
mod projection;
mod spacing;
mod tags;

pub(crate) use crs::Crs;
pub(crate) use geojson::{is_geojson, read_geojson};
pub use georef::{GeoKeys, Georef, Point};
pub use projection::Projection;
pub(crate) use tags::GeoTags;

#[cfg(test)]
mod tests;
