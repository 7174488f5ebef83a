//! Between a map's coordinates and WGS 84 longitude and latitude.

use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::{Crs, Point};
use crate::support::system::contain_panic;
use crate::support::{Error, Result};

/// WGS 84's semi-major axis.
pub(super) const MAJOR: f64 = 6_378_137.0;
/// How far, in metres, a point may move on its way through a projection and back.
const ROUND_TRIP: f64 = 1e3;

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

    /// What goes once round the globe, if map coordinates are longitudes and latitudes.
    pub(super) fn turn(&self) -> Option<f64> {
        self.map.is_latlong().then(|| 360.0 / (self.unit / 1f64.to_radians()))
    }

    /// The same place, with its longitude within half a turn of another's.
    pub(super) fn nearest_turn(&self, point: Point, near: Point) -> Point {
        self.turn().map_or(point, |turn| point.moved(turn * ((near.x - point.x) / turn).round()))
    }

    /// The nearest point whose latitude is at least this far short of the poles.
    pub(super) fn within_poles(&self, point: Point, margin: f64) -> Point {
        let Some(limit) = self.turn().map(|turn| turn / 4.0 - margin) else { return point };
        Point::new(point.x, point.y.min(limit).max(-limit))
    }

    /// About how long a unit of the map is.
    pub(super) fn rough_metres(&self) -> f64 {
        self.unit * if self.map.is_latlong() { MAJOR } else { self.map.to_meter() }
    }

    /// The longitude and latitude of a point that is on the earth. Beyond a world map's outline, formulas still give
    /// numbers, but those do not lead back.
    pub(super) fn locate(&self, point: Point) -> Option<Point> {
        let lonlat = self.to_lonlat(point).ok().filter(|lonlat| lonlat.y.abs() <= 90.0)?;
        let leads_back = |back: Point| back.distance(point) * self.rough_metres() < ROUND_TRIP;
        (self.map.is_latlong() || self.project(lonlat).is_some_and(leads_back)).then_some(lonlat)
    }

    /// The map coordinates of a longitude and latitude that the projection reaches. For the far side of the earth,
    /// formulas may still give numbers, but those do not lead back.
    pub(super) fn reach(&self, lonlat: Point) -> Option<Point> {
        let leads_back = |back: Point| {
            let east = Self::wrapped(back.x - lonlat.x) * lonlat.y.to_radians().cos();
            east.hypot(back.y - lonlat.y).to_radians() * MAJOR < ROUND_TRIP
        };
        self.project(lonlat).filter(|&point| self.map.is_latlong() || self.to_lonlat(point).is_ok_and(leads_back))
    }

    /// What the formulas give.
    pub(super) fn project(&self, lonlat: Point) -> Option<Point> {
        if self.unchanged {
            return Some(lonlat);
        }
        let radians = Point::new(Self::wrapped(lonlat.x).to_radians(), lonlat.y.clamp(-90.0, 90.0).to_radians());
        convert(&self.wgs84, &self.map, radians).map(|point| point.scaled(1.0 / self.unit))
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
        lonlat.check_lonlat()?;
        let beyond =
            || Error::new(format!("longitude, latitude {lonlat} lies beyond the reach of the map's projection"));
        self.reach(lonlat).ok_or_else(beyond)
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
