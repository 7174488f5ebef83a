//! Positions in a CRS.

use std::fmt;

use crate::support::{Error, Result};

/// How far beyond a pole a latitude may be, in degrees, since files of the whole world are rounded so.
const OVERSHOOT: f64 = 1e-3;

/// A position in map coordinates, or a longitude (`x`) and latitude (`y`).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The easting, or the longitude.
    pub x: f64,
    /// The northing, or the latitude.
    pub y: f64,
}

impl Point {
    /// The point with these coordinates.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(super) fn scaled(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }

    pub(super) fn to_radians(self) -> Self {
        Self::new(self.x.to_radians(), self.y.to_radians())
    }

    pub(super) fn to_degrees(self) -> Self {
        Self::new(self.x.to_degrees(), self.y.to_degrees())
    }

    pub(super) fn moved(self, east: f64) -> Self {
        Self::new(self.x + east, self.y)
    }

    /// The point at this share of the way to another.
    pub(super) fn towards(self, other: Self, share: f64) -> Self {
        Self::new(self.x + share * (other.x - self.x), self.y + share * (other.y - self.y))
    }

    pub(super) fn distance(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }

    pub(crate) fn could_be_lonlat(self) -> bool {
        self.x.abs() <= 360.0 + OVERSHOOT && self.y.abs() <= 90.0 + OVERSHOOT
    }

    pub(crate) fn check_lonlat(self) -> Result<()> {
        if self.could_be_lonlat() {
            return Ok(());
        }
        Err(Error::new(format!(
            "{self} is not a longitude and a latitude; the longitude comes first, and the latitude is from -90 to 90"
        )))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}
