//! Rasters that go round the globe.

use super::ellipsoid::chord;
use super::{Georef, Projection};

/// How a raster's two sides meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Seam {
    /// They do not.
    None,
    /// The first column follows the last.
    Adjacent,
    /// The first column and the last are the same cells.
    Shared,
    /// The raster goes round the globe, but further than that, or its sides meet along a curve.
    Ragged,
}

impl Georef {
    /// How many columns go once round the globe, on a longitude/latitude raster that does.
    pub(crate) fn columns_round(&self) -> Option<usize> {
        let [_, x_by_col, x_by_row, _, y_by_col, _] = self.transform();
        let columns = (360.0 / (x_by_col * self.degrees_per_unit()).abs()).round();
        let goes_round = self.is_lonlat() && x_by_row == 0.0 && y_by_col == 0.0 && columns <= self.cols() as f64;
        (goes_round && columns >= 1.0).then_some(columns as usize)
    }

    pub(crate) fn seam(&self) -> Seam {
        let repeated = match self.columns_round() {
            _ if self.cols() < 3 => return Seam::None,
            Some(round) => self.cols() - round,
            None if self.is_lonlat() || !self.spans_globe() => return Seam::None,
            None => (0..2).find(|repeated| self.repeats_after(self.cols() - repeated)).unwrap_or(usize::MAX),
        };
        match repeated {
            0 => Seam::Adjacent,
            1 => Seam::Shared,
            _ => Seam::Ragged,
        }
    }

    /// Whether a projected map's middle row sweeps every longitude, to within a cell, and not round a pole.
    fn spans_globe(&self) -> bool {
        const STEPS: u32 = 512;
        let (rows, cols) = (self.rows() as f64, self.cols() as f64);
        let Ok(projection) = self.unshifted() else { return false };
        let is_wide = self.plane_steps(self.metres_per_unit())[0] * cols > 3.0 * projection.radius();
        let steps = (0..=STEPS).filter(|_| is_wide);
        let points = steps.map(|step| self.point(rows / 2.0, cols * f64::from(step) / f64::from(STEPS)));
        let lonlats = Vec::from_iter(points.filter_map(|point| projection.unproject(point)));
        let swept: f64 = lonlats.windows(2).map(|pair| Projection::wrapped(pair[1].x - pair[0].x)).sum();
        // Beyond the earth's outline, the outermost samples are lost.
        let lost = if lonlats.len() > STEPS as usize { 0.0 } else { 2.0 };
        swept.abs() + lost > 360.0 - 180.0 / cols
    }

    /// Whether each row's cells come again after this many columns.
    fn repeats_after(&self, cols: usize) -> bool {
        let Ok(Some(ground)) = self.ground() else { return false };
        let repeats = |row: f64| {
            let [first, second, again] = [0.5, 1.5, cols as f64 + 0.5].map(|col| ground.onward(row, col));
            Some(chord(first?, again?) <= 0.5 * chord(first?, second?))
        };
        [0.5, self.rows() as f64 / 2.0, self.rows() as f64 - 0.5].into_iter().all(|row| repeats(row) == Some(true))
    }
}
