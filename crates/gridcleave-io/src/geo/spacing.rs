//! True distances between the centres of neighbouring cells.

use gridcleave::{Cell, Spacing};
use proj4rs_geodesic::Geodesic;

use super::Georef;
use crate::support::{Error, Result};

/// The length in metres of a step along a row that lies on a pole, since no step may be free.
const AT_POLE: f64 = 1e-9;

impl Georef {
    /// The lengths of steps in the map's units; on a longitude/latitude raster, in metres on the WGS 84 ellipsoid.
    ///
    /// ```
    /// use gridcleave::Cell;
    /// use gridcleave_io::geo::Georef;
    ///
    /// let equator = Georef::new(1, 2, [0.0, 1.0, 0.0, 0.5, 0.0, -1.0])?.with_epsg(4326)?;
    /// assert_eq!(equator.spacing()?.length(&[Cell::new(0, 0), Cell::new(0, 1)]).round(), 111_319.0);
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    pub fn spacing(&self) -> Result<Spacing> {
        let [_, x_by_col, x_by_row, _, y_by_col, y_by_row] = self.transform();
        if !self.is_lonlat() {
            let length =
                |down: f64, right: f64| (right * x_by_col + down * x_by_row).hypot(right * y_by_col + down * y_by_row);
            return Ok(Spacing::uniform(length(0.0, 1.0), length(1.0, 0.0), length(1.0, 1.0), length(1.0, -1.0))?);
        }
        if y_by_col != 0.0 {
            return Err(Error::new(
                "the rows of this longitude/latitude map do not follow parallels, so its steps have no fixed \
                 lengths; make it north-up with: gdalwarp IN.tif OUT.tif",
            ));
        }
        let degrees = self.tags().degrees_per_unit();
        let latitude = |row: usize| self.centre(Cell::new(row, 0)).y * degrees;
        if let Some(row) = [0, self.rows() - 1].into_iter().find(|&row| latitude(row).abs() > 90.0 + 1e-6) {
            return Err(Error::new(format!(
                "the map's CRS is longitude/latitude, but row {row} lies at latitude {}; state the right CRS \
                 with: gdal_translate -a_srs EPSG:CODE IN.tif OUT.tif",
                latitude(row)
            )));
        }
        let ellipsoid = Geodesic::wgs84();
        let metres = |row: usize, down: usize, right: f64| {
            let [from, to] = [row, row + down].map(|row| latitude(row).clamp(-90.0, 90.0));
            ellipsoid.inverse(from, 0.0, to, (right * x_by_col + down as f64 * x_by_row) * degrees).0.max(AT_POLE)
        };
        let lengths = |row: usize| {
            // No step leaves the last row downward; it repeats the row above, so that its lengths are typical.
            let upper = row.min(self.rows().saturating_sub(2));
            [metres(row, 0, 1.0), metres(upper, 1, 0.0), metres(upper, 1, 1.0), metres(upper, 1, -1.0)]
        };
        Ok(Spacing::by_row((0..self.rows()).map(lengths).collect())?)
    }

    /// The symbol of the unit of [`Georef::spacing`], where it is known: `m`, `km` or `ft`.
    pub fn unit(&self) -> Option<&'static str> {
        if self.is_lonlat() {
            return Some("m");
        }
        let metres = self.tags().metres_per_unit().or_else(|| Some(self.projection().ok()?.metres_per_unit()))?;
        let units = [("m", 1.0), ("km", 1000.0), ("ft", 0.3048)];
        units.into_iter().find(|(_, size)| (metres / size - 1.0).abs() < 1e-4).map(|(symbol, _)| symbol)
    }
}
