//! Between a map's coordinates and WGS 84 longitude and latitude.

use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::{Crs, Point};
use crate::support::system::contain_panic;
use crate::support::{Error, Result};

/// Converts between a map's coordinates and WGS 84 longitude and latitude, in degrees.
///
/// ```
/// use gridcleave_io::geo::{Georef, Point};
///
/// let georef = Georef::new(10, 10, [500_000.0, 30.0, 0.0, 300.0, 0.0, -30.0])?.with_epsg(32632)?;
/// let lonlat = georef.projection()?.to_lonlat(Point::new(500_000.0, 0.0))?;
/// assert!((lonlat.x - 9.0).abs() < 1e-9 && lonlat.y.abs() < 1e-9);
/// # Ok::<(), gridcleave_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Projection {
    map: Proj,
    wgs84: Proj,
    /// One unit of the map, in the units that `map` takes: radians if it is geographic.
    unit: f64,
    /// Whether map coordinates are WGS 84 degrees already, and so pass through without rounding.
    unchanged: bool,
    warning: Option<String>,
}

impl Projection {
    /// `owner` is whose CRS it is, as in "the map's". The error is the reason alone; callers add the cure.
    pub(super) fn new(crs: &Crs, owner: &str) -> Result<Self, String> {
        let map = crs.engine().map_err(|reason| format!("{owner} CRS, {reason}"))?;
        let unit = match crs.unit {
            degrees if map.is_latlong() => degrees.unwrap_or(1.0).to_radians(),
            metres => metres.map_or(1.0, |metres| metres / map.to_meter()),
        };
        let warning = crs.datum_warning().map(|warning| format!("{owner} {warning}"));
        Ok(Self { map, wgs84: Crs::lonlat().engine()?, unit, unchanged: crs.is_same(&Crs::lonlat()), warning })
    }

    /// The same longitude, from -180 to 180.
    pub(super) fn wrapped(longitude: f64) -> f64 {
        if longitude.abs() <= 180.0 { longitude } else { longitude - 360.0 * (longitude / 360.0).round() }
    }

    /// The longitude and latitude of a point that is on the earth. Beyond a world map's outline, formulas still give
    /// numbers, but those do not lead back.
    pub(super) fn locate(&self, point: Point) -> Option<Point> {
        let lonlat = self.to_lonlat(point).ok().filter(|lonlat| lonlat.y.abs() <= 90.0)?;
        let leads_back =
            |back: Point| (back.x - point.x).hypot(back.y - point.y) * self.unit * self.map.to_meter() < 1e3;
        (self.map.is_latlong() || self.to_map(lonlat).is_ok_and(leads_back)).then_some(lonlat)
    }

    /// The longitude (`x`) and latitude (`y`) of a point in map coordinates.
    pub fn to_lonlat(&self, point: Point) -> Result<Point> {
        if self.unchanged {
            return Ok(point);
        }
        let radians = convert(&self.map, &self.wgs84, point.scaled(self.unit));
        let lonlat = radians.map(|radians| Point::new(radians.x.to_degrees(), radians.y.to_degrees()));
        lonlat.ok_or_else(|| Error::new(format!("the map's point {point} has no longitude and latitude")))
    }

    /// The map coordinates of a longitude (`x`) and latitude (`y`).
    pub fn to_map(&self, lonlat: Point) -> Result<Point> {
        if !lonlat.could_be_lonlat() {
            return Err(Error::new(format!(
                "{lonlat} is not a longitude and a latitude; the longitude comes first, and the latitude is from -90 to 90"
            )));
        }
        if self.unchanged {
            return Ok(lonlat);
        }
        let point = convert(&self.wgs84, &self.map, Point::new(lonlat.x.to_radians(), lonlat.y.to_radians()));
        let beyond =
            || Error::new(format!("longitude, latitude {lonlat} lies beyond the reach of the map's projection"));
        point.map(|point| point.scaled(1.0 / self.unit)).ok_or_else(beyond)
    }

    /// Says so where the datum can be shifted to WGS 84 only roughly.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }
}

fn convert(from: &Proj, to: &Proj, point: Point) -> Option<Point> {
    let finite = |point: &Point| point.x.is_finite() && point.y.is_finite();
    let point = Some(point).filter(finite)?;
    let (x, y) = contain_panic(|| transform_xy(from, to, point.x, point.y).ok())??;
    Some(Point::new(x, y)).filter(finite)
}
