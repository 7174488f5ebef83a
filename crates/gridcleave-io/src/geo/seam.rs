//! Rasters that go round the globe.

use super::{Georef, Projection};
use crate::support::{Flag, Message, message};

impl Georef {
    /// How many columns go once round the globe, on a longitude/latitude raster that does.
    pub(crate) fn columns_round(&self) -> Option<usize> {
        let [_, x_by_col, x_by_row, _, y_by_col, _] = self.transform();
        let columns = (360.0 / (x_by_col * self.degrees_per_unit()).abs()).round();
        let goes_round = self.is_lonlat() && x_by_row == 0.0 && y_by_col == 0.0 && columns <= self.cols() as f64;
        (goes_round && columns >= 1.0).then_some(columns as usize)
    }

    /// Says so where the raster goes round the globe, since nothing steps from its last column to its first.
    pub(crate) fn seam_warning(&self) -> Option<Message> {
        let fact =
            "the map goes round the globe, but its seam is a wall: nothing crosses from its last column to its first";
        if self.is_lonlat() {
            let edge = Projection::wrapped((self.point(0.0, 0.0).x * self.degrees_per_unit()).round());
            let [west, east] = [edge - 60.0, edge + 60.0].map(Projection::wrapped);
            let window = Flag::Window.with(format_args!("lonlat:{west},-60:{east},60"));
            return self.columns_round().map(|_| message![fact, "; to cross it, read a window such as ", window]);
        }
        let cure = "; to cross it, centre the map on another meridian with gdalwarp";
        (self.degrees_across()? > 355.0).then(|| message![fact, cure])
    }

    /// The longitude that the middle row of a projected map sweeps.
    fn degrees_across(&self) -> Option<f64> {
        const STEPS: u32 = 512;
        let (rows, cols, projection) = (self.rows() as f64, self.cols() as f64, self.projection().ok()?);
        if self.determinant().abs().sqrt() * self.metres_per_unit() * rows.max(cols) < 1e6 {
            return None;
        }
        let points = (0..=STEPS).map(|step| self.point(rows / 2.0, cols * f64::from(step) / f64::from(STEPS)));
        let lonlats = Vec::from_iter(points.filter_map(|point| projection.to_lonlat(point).ok()));
        Some(lonlats.windows(2).map(|pair| Projection::wrapped(pair[1].x - pair[0].x)).sum::<f64>().abs())
    }
}
