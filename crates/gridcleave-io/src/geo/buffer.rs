//! Which cells' centres are within some metres of a cell's.

use std::ops::RangeInclusive;

use super::Georef;
use super::ground::ECCENTRICITY_SQUARED;
use super::projection::MAJOR;
use crate::support::Result;

/// The least length of a degree of latitude, in metres.
const SHORTEST_DEGREE: f64 = 110_574.0;

/// A distance on a map's grid.
pub(crate) struct Buffer<'a> {
    grid: &'a Georef,
    metres: f64,
}

impl<'a> Buffer<'a> {
    pub(crate) fn new(grid: &'a Georef, metres: f64) -> Result<Self> {
        if grid.is_lonlat() {
            grid.check_parallels()?;
        }
        // A centre at just that distance is within it, however the transform was rounded.
        Ok(Self { grid, metres: metres.min(1e100) * (1.0 + 1e-9) })
    }

    /// How many rows it may reach, up or down.
    pub(crate) fn rows(&self) -> usize {
        let [_, x_by_col, _, _, y_by_col, y_by_row] = self.grid.transform();
        let apart = if self.grid.is_lonlat() {
            y_by_row.abs() * self.grid.degrees_per_unit() * SHORTEST_DEGREE
        } else {
            self.grid.determinant().abs() / x_by_col.hypot(y_by_col) * self.grid.metres_per_unit()
        };
        (self.metres / apart) as usize
    }

    /// The columns that it reaches in row `to`, counted from that of a cell in row `from`.
    pub(crate) fn columns(&self, from: usize, to: usize) -> Option<RangeInclusive<i64>> {
        let (middle, half) = if self.grid.is_lonlat() { self.on_ellipsoid(from, to) } else { self.on_plane(from, to) };
        let [first, last] = [(middle - half).ceil(), (middle + half).floor()];
        (first <= last).then(|| first.max(-1e12) as i64..=last.min(1e12) as i64)
    }

    /// The column nearest to the cell, and how far it reaches either way from there: NaN if it falls short of the row.
    fn on_plane(&self, from: usize, to: usize) -> (f64, f64) {
        let [_, x_by_col, x_by_row, _, y_by_col, y_by_row] = self.grid.transform();
        let (down, width) = (to as f64 - from as f64, x_by_col.hypot(y_by_col));
        let (reach, apart) = (self.metres / self.grid.metres_per_unit(), down * self.grid.determinant() / width);
        let middle = -down * (x_by_col * x_by_row + y_by_col * y_by_row) / (width * width);
        (middle, (reach * reach - apart * apart).sqrt() / width)
    }

    /// It compares straight lines through the earth. The arc that one spans is taken on the sphere that fits midway.
    fn on_ellipsoid(&self, from: usize, to: usize) -> (f64, f64) {
        let [start, end] = [from, to].map(|row| self.grid.centre_latitude(row).clamp(-90.0, 90.0).to_radians());
        let squeeze = |latitude: f64| 1.0 - ECCENTRICITY_SQUARED * latitude.sin().powi(2);
        let [(out, up), (end_out, end_up)] = [start, end].map(|latitude| {
            let normal = MAJOR / squeeze(latitude).sqrt();
            (normal * latitude.cos(), normal * (1.0 - ECCENTRICITY_SQUARED) * latitude.sin())
        });
        let radius = MAJOR * (1.0 - ECCENTRICITY_SQUARED).sqrt() / squeeze((start + end) / 2.0);
        let half_angle = self.metres / (2.0 * radius);
        let chord = if half_angle < std::f64::consts::FRAC_PI_2 { 2.0 * radius * half_angle.sin() } else { f64::MAX };
        let sine = ((chord * chord - (out - end_out).powi(2) - (up - end_up).powi(2)) / (4.0 * out * end_out)).sqrt();
        let degrees = if sine >= 1.0 { 360.0 } else { 2.0 * sine.asin().to_degrees() };
        let [_, x_by_col, x_by_row, ..] = self.grid.transform();
        (-(to as f64 - from as f64) * x_by_row / x_by_col, degrees / (x_by_col * self.grid.degrees_per_unit()).abs())
    }
}
