//! The ground under a map, and what lengths on it are measured by.

use super::ellipsoid::{Ellipsoid, Vector};
use super::{Crs, Georef, Point, Projection};
use crate::support::{Error, Flag, Result, message};

/// How near a projection's lengths or areas must be to the ground's, all over a map, to stand for them.
pub(super) const TRUE_ENOUGH: f64 = 5e-3;
/// The length in metres of a step along a row that lies on a pole, since no step may be free.
pub(super) const AT_POLE: f64 = 1e-9;
/// The rows and columns by which a step right, down, down-right and down-left moves.
pub(super) const STEPS: [[f64; 2]; 4] = [[0.0, 1.0], [1.0, 0.0], [1.0, 1.0], [1.0, -1.0]];

/// The ellipsoid under a map.
pub(super) struct Ground<'a> {
    pub(super) grid: &'a Georef,
    pub(super) ellipsoid: Ellipsoid,
    projection: Projection,
}

impl Ground<'_> {
    /// The point in space of a position in cells; `None` beyond the outline of a map of the world.
    pub(super) fn position(&self, row: f64, col: f64) -> Option<Vector> {
        let point = self.projection.within_poles(self.grid.point(row, col), 0.0);
        Some(self.ellipsoid.position(self.projection.locate(point)?))
    }

    /// As [`Ground::position`], but past the meridian where a map is cut it goes on round the globe.
    pub(super) fn onward(&self, row: f64, col: f64) -> Option<Vector> {
        Some(self.ellipsoid.position(self.projection.unproject(self.grid.point(row, col))?))
    }

    /// The lengths in metres of the [`STEPS`] from a position.
    pub(super) fn steps(&self, row: f64, col: f64) -> Option<[f64; 4]> {
        let from = self.position(row, col)?;
        // A step that ends off the earth is extrapolated from a tenth of it, forward or backward.
        let length = |[down, right]: [f64; 2]| {
            [1.0, 0.1, -0.1].into_iter().find_map(|share: f64| {
                let to = self.onward(row + share * down, col + share * right)?;
                Some((self.ellipsoid.arc(from, to) / share.abs()).max(AT_POLE))
            })
        };
        let [right, down, down_right, down_left] = STEPS.map(length);
        Some([right?, down?, down_right?, down_left?])
    }

    /// Whether a measure at the centres of cells is all over the map what the projection's plane makes it.
    pub(super) fn agrees<const N: usize>(&self, plane: [f64; N], at: impl Fn(f64, f64) -> Option<[f64; N]>) -> bool {
        let along = |count: usize| (0..=8).map(move |eighths| ((count - 1) as f64 * f64::from(eighths) / 8.0).round());
        let cells = along(self.grid.rows()).flat_map(|row| along(self.grid.cols()).map(move |col| (row, col)));
        let mut measures = cells.filter_map(|(row, col)| at(row + 0.5, col + 0.5));
        !self.grid.is_lonlat() && measures.all(|ground| is_near(plane, ground, TRUE_ENOUGH))
    }
}

/// Whether each of some numbers is within this share of its counterpart.
pub(super) fn is_near<const N: usize>(rough: [f64; N], exact: [f64; N], share: f64) -> bool {
    rough.into_iter().zip(exact).all(|(rough, exact)| (rough - exact).abs() <= share * exact)
}

impl Georef {
    /// `None` where the map's own plane is all that there is to measure on. The error says why metres are not known.
    pub(super) fn ground(&self) -> Result<Option<Ground<'_>>> {
        if self.keeps_plane() && !self.is_lonlat() {
            return Ok(None);
        }
        let Some(crs) = self.system().filter(|crs| !crs.is_local) else {
            if self.system().is_none() && self.could_be_degrees() {
                let doubt =
                    "the map states no CRS, and its unit could be a degree or a metre; if it is a degree, give ";
                let cure = message![", and if it is a metre, ", Flag::Units.with("map")];
                return Err(Error::new(message![doubt, Flag::Crs.with("EPSG:4326"), cure]));
            }
            return Ok(None);
        };
        self.check_latitudes()?;
        match self.unshifted() {
            Ok(projection) => {
                Ok(Some(Ground { grid: self, ellipsoid: crs.ellipsoid.unwrap_or(Ellipsoid::WGS84), projection }))
            }
            Err(_) if crs.is_survey_grid() => Ok(None),
            Err(reason) => Err(reason.and(message![
                ", so lengths on the ground are not known; reproject it with gdalwarp, or take its own with ",
                Flag::Units.with("map")
            ])),
        }
    }

    /// The ground, unless the projection keeps lengths so well that its plane stands for it.
    pub(super) fn curved_ground(&self) -> Result<Option<Ground<'_>>> {
        let plane = self.plane_steps(self.metres_per_unit());
        Ok(self.ground()?.filter(|ground| !ground.agrees(plane, |row, col| ground.steps(row, col))))
    }

    /// What gives the metres between two positions in cells, each a row and a column.
    pub(crate) fn ruler(&self) -> Result<impl Fn([f64; 2], [f64; 2]) -> Option<f64>> {
        let ground = self.curved_ground()?;
        Ok(move |from: [f64; 2], to: [f64; 2]| match &ground {
            Some(ground) => {
                Some(ground.ellipsoid.arc(ground.position(from[0], from[1])?, ground.position(to[0], to[1])?))
            }
            None => Some(self.point(from[0], from[1]).distance(self.point(to[0], to[1])) * self.metres_per_unit()),
        })
    }

    /// Whether positions in this CRS can be laid on it, as they stand if it has no CRS of its own.
    pub(crate) fn could_hold(&self, crs: &Crs) -> bool {
        self.is_on_earth() || !crs.is_geographic || self.could_be_degrees()
    }

    fn could_be_degrees(&self) -> bool {
        let width = self.plane_steps(1.0)[0];
        // The centres of the outer cells may lie on the poles.
        let centres = [self.point(0.5, 0.5), self.point(self.rows() as f64 - 0.5, self.cols() as f64 - 0.5)];
        let goes_round = [0, 1].iter().any(|twice| (width * (self.cols() - twice) as f64 - 360.0).abs() < 1e-3);
        let has_unit = self.tags().metres_per_unit().is_some();
        !has_unit && centres.into_iter().all(Point::could_be_lonlat) && (width < 1.0 || goes_round)
    }

    /// The metres in one unit of a map that is not in longitude and latitude. One that is not known is a metre.
    pub(super) fn metres_per_unit(&self) -> f64 {
        self.system().map_or_else(|| self.tags().metres_per_unit(), |crs| crs.unit).unwrap_or(1.0)
    }

    /// The ellipsoid of a longitude/latitude raster whose rows each lie on one parallel.
    pub(super) fn parallels(&self) -> Result<Option<Ellipsoid>> {
        self.check_latitudes()?;
        let crs = self.system().filter(|crs| crs.is_geographic && self.transform()[4] == 0.0);
        Ok(crs.map(|crs| crs.ellipsoid.unwrap_or(Ellipsoid::WGS84)))
    }

    /// The latitude in degrees at a position among the rows of a longitude/latitude raster.
    pub(super) fn latitude(&self, row: f64) -> f64 {
        self.point(row, 0.5).y * self.degrees_per_unit()
    }

    /// The latitude of the centres of a row's cells.
    pub(crate) fn centre_latitude(&self, row: usize) -> f64 {
        self.latitude(row as f64 + 0.5)
    }

    fn check_latitudes(&self) -> Result<()> {
        let latitude = |row: usize| self.centre_latitude(row);
        match [0, self.rows() - 1].into_iter().find(|&row| self.is_lonlat() && latitude(row).abs() > 90.0 + 1e-3) {
            None => Ok(()),
            Some(row) => Err(Error::new(message![
                format!("the map's CRS is longitude/latitude, but row {row} lies at latitude {}", latitude(row)),
                "; state the right CRS with ",
                Flag::Crs
            ])),
        }
    }
}
