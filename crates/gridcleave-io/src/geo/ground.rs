//! How a map's cells measure on the ground, and where its own measures mislead.

use proj4rs_geodesic::Geodesic;

use super::projection::MAJOR;
use super::{Georef, Point, Projection};
use crate::support::{Flag, Message, Result, message};

/// That of WGS 84.
pub(super) const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_141_32e-3;

impl Georef {
    /// The metres in one unit of [`Georef::spacing`]. Where the unit is not known, it is taken for a metre.
    pub(crate) fn metres_per_unit(&self) -> f64 {
        self.system().filter(|crs| !crs.is_geographic).and_then(|crs| crs.unit).unwrap_or(1.0)
    }

    /// The area of one cell of each row; on a longitude/latitude raster, on the WGS 84 ellipsoid.
    pub(crate) fn row_areas_km2(&self) -> Result<Vec<f64>> {
        if !self.is_lonlat() {
            return Ok(vec![self.determinant().abs() * self.metres_per_unit().powi(2) / 1e6; self.rows()]);
        }
        self.check_parallels()?;
        let width = (self.transform()[1] * self.degrees_per_unit()).to_radians();
        let zone = |row: usize| area_from_equator(self.latitude(row as f64));
        Ok((0..self.rows()).map(|row| ((zone(row) - zone(row + 1)) * width).abs() / 1e6).collect())
    }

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

    /// Says so where lengths in the map's units are more than 5% from those on the ground.
    pub(crate) fn scale_warning(&self) -> Option<Message> {
        let (first, last) = (self.point(0.0, 0.0), self.point(self.rows() as f64, self.cols() as f64));
        let could_be_degrees = self.determinant().abs() < 1e-3 && first.could_be_lonlat() && last.could_be_lonlat();
        if self.system().is_none() && could_be_degrees {
            let doubt =
                "the map states no CRS, so its unit is taken for a metre, but it looks like a degree; if so, give ";
            return Some(message![doubt, Flag::Crs.with("EPSG:4326")]);
        }
        let projection = self.projection().ok().filter(|_| !self.is_lonlat())?;
        let (ellipsoid, step) = (Geodesic::wgs84(), 100.0 / self.metres_per_unit());
        let scale = |from: Point, east: f64, north: f64| {
            let [from, to] = [from, Point::new(from.x + east, from.y + north)].map(|end| projection.locate(end));
            Some(100.0 / ellipsoid.inverse(from?.y, from?.x, to?.y, to?.x).0).filter(|scale| scale.is_normal())
        };
        let shares = [0.02, 0.25, 0.5, 0.75, 0.98];
        let points =
            shares.map(|down| shares.map(|right| self.point(down * self.rows() as f64, right * self.cols() as f64)));
        let scales = points.as_flattened().iter().flat_map(|&point| [scale(point, step, 0.0), scale(point, 0.0, step)]);
        let worst = scales.flatten().max_by(|one, other| (one - 1.0).abs().total_cmp(&(other - 1.0).abs()))?;
        ((worst - 1.0).abs() > 0.05).then(|| {
            message![format!(
                "the map's units are not ground metres: its projection makes lengths {} {worst:.2} times their true size; \
                 for true lengths, reproject it with gdalwarp to a local CRS or to EPSG:4326",
                if worst > 1.0 { "up to" } else { "as little as" }
            )]
        })
    }
}

/// The square metres between the equator and a latitude, for a radian of longitude.
fn area_from_equator(latitude: f64) -> f64 {
    let (sine, eccentricity) = (latitude.clamp(-90.0, 90.0).to_radians().sin(), ECCENTRICITY_SQUARED.sqrt());
    let sum = sine / (1.0 - ECCENTRICITY_SQUARED * sine * sine) + (eccentricity * sine).atanh() / eccentricity;
    MAJOR * MAJOR * (1.0 - ECCENTRICITY_SQUARED) * sum / 2.0
}
