//! True distances between the centres of neighbouring cells.

use gridcleave::Spacing;
use proj4rs_geodesic::Geodesic;

use super::Georef;
use crate::support::{Error, Flag, Result, message};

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
        self.scaled_spacing(1.0)
    }

    /// The lengths of steps in metres, whatever the map's unit.
    pub(crate) fn spacing_in_metres(&self) -> Result<Spacing> {
        self.scaled_spacing(self.metres_per_unit())
    }

    fn scaled_spacing(&self, unit: f64) -> Result<Spacing> {
        let [_, x_by_col, x_by_row, _, y_by_col, y_by_row] = self.transform();
        if !self.is_lonlat() {
            let length = |down: f64, right: f64| {
                unit * (right * x_by_col + down * x_by_row).hypot(right * y_by_col + down * y_by_row)
            };
            return Ok(Spacing::uniform(length(0.0, 1.0), length(1.0, 0.0), length(1.0, 1.0), length(1.0, -1.0))?);
        }
        self.check_parallels()?;
        let degrees = self.degrees_per_unit();
        let ellipsoid = Geodesic::wgs84();
        let metres = |row: usize, down: usize, right: f64| {
            let [from, to] = [row, row + down].map(|row| self.centre_latitude(row).clamp(-90.0, 90.0));
            ellipsoid.inverse(from, 0.0, to, (right * x_by_col + down as f64 * x_by_row) * degrees).0.max(AT_POLE)
        };
        let lengths = |row: usize| {
            // No step leaves the last row downward; it repeats the row above, so that its lengths are typical.
            let upper = row.min(self.rows().saturating_sub(2));
            [metres(row, 0, 1.0), metres(upper, 1, 0.0), metres(upper, 1, 1.0), metres(upper, 1, -1.0)]
        };
        Ok(Spacing::by_row((0..self.rows()).map(lengths).collect())?)
    }

    /// The latitude in degrees at a position among the rows of a longitude/latitude raster.
    pub(super) fn latitude(&self, row: f64) -> f64 {
        self.point(row, 0.5).y * self.degrees_per_unit()
    }

    /// The latitude of the centres of a row's cells.
    pub(crate) fn centre_latitude(&self, row: usize) -> f64 {
        self.latitude(row as f64 + 0.5)
    }

    /// Checks that each row of a longitude/latitude raster lies on one parallel of the earth.
    pub(super) fn check_parallels(&self) -> Result<()> {
        if self.transform()[4] != 0.0 {
            return Err(Error::new(
                "the rows of this longitude/latitude map do not follow parallels, so its steps have no fixed \
                 lengths; make it north-up with: gdalwarp IN.tif OUT.tif",
            ));
        }
        let latitude = |row: usize| self.centre_latitude(row);
        match [0, self.rows() - 1].into_iter().find(|&row| latitude(row).abs() > 90.0 + 1e-6) {
            None => Ok(()),
            Some(row) => Err(Error::new(message![
                format!("the map's CRS is longitude/latitude, but row {row} lies at latitude {}", latitude(row)),
                "; state the right CRS with ",
                Flag::Crs
            ])),
        }
    }

    /// The symbol of the unit of [`Georef::spacing`], where it is known: `m`, `km` or `ft`.
    pub fn unit(&self) -> Option<&'static str> {
        if self.is_lonlat() {
            return Some("m");
        }
        let metres = self.system()?.unit?;
        let units = [("m", 1.0), ("km", 1000.0), ("ft", 0.3048)];
        units.into_iter().find(|(_, size)| (metres / size - 1.0).abs() < 1e-4).map(|(symbol, _)| symbol)
    }
}
