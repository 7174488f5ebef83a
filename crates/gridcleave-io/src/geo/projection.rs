//! Between a map's coordinates and WGS 84 longitude and latitude.

use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::ellipsoid::Ellipsoid;
use super::shift::Shifts;
use super::{Bounds, Crs, Georef, Point};
use crate::support::system::contain_panic;
use crate::support::{Error, Result};

/// How far, in metres, a point may move on its way through a projection and back.
const ROUND_TRIP: f64 = 1e3;
/// How far, in metres, a datum may lie from WGS 84. A map of cells that wide can do without its shift.
const WIDEST_SHIFT: f64 = 1e3;

/// Converts between a map's coordinates and WGS 84 longitude and latitude, in degrees.
#[derive(Clone, Debug)]
pub(crate) struct Projection {
    map: Proj,
    /// Longitudes and latitudes on no datum, so that the way to them and from them has no shift.
    lonlat: Proj,
    shifts: Option<Shifts>,
    /// One unit of the map, in the units that `map` takes: radians if it is geographic.
    unit: f64,
    /// The ellipsoid's semi-major axis.
    radius: f64,
    /// Whether map coordinates are degrees from Greenwich already, and so pass through without rounding.
    in_degrees: bool,
}

impl Projection {
    /// To longitudes and latitudes on the CRS's own datum. `owner` is whose CRS it is, as in "the map's". The error is
    /// the reason alone; callers add the cure.
    pub(super) fn unshifted(crs: &Crs, owner: &str) -> Result<Self> {
        let map = crs.engine().map_err(|reason| Error::new(format!("{owner} CRS, {reason}")))?;
        let unit = match crs.unit {
            degrees if map.is_latlong() => degrees.unwrap_or(1.0).to_radians(),
            metres => metres.map_or(1.0, |metres| metres / map.to_meter()),
        };
        let in_degrees = map.is_latlong() && unit == 1f64.to_radians() && map.from_greenwich() == 0.0;
        let radius = crs.ellipsoid.unwrap_or(Ellipsoid::WGS84).major;
        let lonlat = Proj::from_proj_string("+proj=longlat +ellps=WGS84").map_err(|why| Error::new(why.to_string()))?;
        Ok(Self { map, lonlat, shifts: None, unit, radius, in_degrees })
    }

    /// To WGS 84, for what lies on this map.
    pub(super) fn new(crs: &Crs, owner: &str, grid: &Georef) -> Result<Self> {
        let unshifted = Self::unshifted(crs, owner)?;
        if !crs.needs_shift() {
            return Ok(unshifted);
        }
        let own = grid.unshifted()?;
        let shifts = Shifts::over(crs, own.bounds_of(grid));
        let is_coarse = grid.determinant().abs().sqrt() * own.rough_metres() >= WIDEST_SHIFT;
        if shifts.is_none() && !is_coarse && !crs.is_near_wgs84() {
            let name = crs.name();
            return Err(Error::new(format!("{owner} CRS, {name}, has a datum with no known shift to WGS 84 here")));
        }
        Ok(Self { shifts, ..unshifted })
    }

    /// About which longitudes and latitudes a map in its CRS spans.
    fn bounds_of(&self, grid: &Georef) -> Bounds {
        let lonlats = Vec::from_iter(grid.samples().filter_map(|point| self.locate(point)));
        let Some(middle) = lonlats.get(lonlats.len() / 2).map(|middle| Self::wrapped(middle.x)) else {
            return Bounds::GLOBE;
        };
        Bounds::of(lonlats.iter().map(|point| Point::new(middle + Self::wrapped(point.x - middle), point.y)))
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

    pub(super) fn radius(&self) -> f64 {
        self.radius
    }

    /// About how long a unit of the map is.
    pub(super) fn rough_metres(&self) -> f64 {
        self.unit * if self.map.is_latlong() { self.radius } else { self.map.to_meter() }
    }

    /// The longitude and latitude of a point that is on the earth. Beyond a world map's outline, formulas still give
    /// numbers, but those do not lead back.
    pub(super) fn locate(&self, point: Point) -> Option<Point> {
        let lonlat = self.unproject(point).filter(|lonlat| lonlat.y.abs() <= 90.0)?;
        let leads_back = |back: Point| back.distance(point) * self.rough_metres() < ROUND_TRIP;
        (self.map.is_latlong() || self.project(lonlat).is_some_and(leads_back)).then_some(lonlat)
    }

    /// The map coordinates of a longitude and latitude that the projection reaches. For the far side of the earth,
    /// formulas may still give numbers, but those do not lead back.
    pub(super) fn reach(&self, lonlat: Point) -> Option<Point> {
        let leads_back = |back: Point| {
            let east = Self::wrapped(back.x - lonlat.x) * lonlat.y.to_radians().cos();
            east.hypot(back.y - lonlat.y).to_radians() * self.radius < ROUND_TRIP
        };
        self.project(lonlat).filter(|&point| self.map.is_latlong() || self.unproject(point).is_some_and(leads_back))
    }

    /// The forward projection, with no check that the point lies within its domain.
    pub(super) fn project(&self, lonlat: Point) -> Option<Point> {
        let own = self.shifts.as_ref().map_or(Some(lonlat), |shifts| shifts.backward(lonlat))?;
        if self.in_degrees {
            return Some(own);
        }
        let radians = Point::new(Self::wrapped(own.x), own.y.clamp(-90.0, 90.0)).to_radians();
        convert(&self.lonlat, &self.map, radians).map(|point| point.scaled(1.0 / self.unit))
    }

    /// The inverse projection, likewise unchecked.
    pub(super) fn unproject(&self, point: Point) -> Option<Point> {
        let own = if self.in_degrees {
            point
        } else {
            convert(&self.map, &self.lonlat, point.scaled(self.unit))?.to_degrees()
        };
        self.shifts.as_ref().map_or(Some(own), |shifts| shifts.forward(own))
    }

    /// The longitude (`x`) and latitude (`y`) of a point in map coordinates.
    pub(crate) fn to_lonlat(&self, point: Point) -> Result<Point> {
        self.unproject(point)
            .ok_or_else(|| Error::new(format!("the map's point {point} has no longitude and latitude")))
    }

    /// The map coordinates of a longitude (`x`) and latitude (`y`).
    pub(crate) fn to_map(&self, lonlat: Point) -> Result<Point> {
        lonlat.check_lonlat()?;
        let beyond =
            || Error::new(format!("longitude, latitude {lonlat} lies beyond the reach of the map's projection"));
        self.reach(lonlat).ok_or_else(beyond)
    }
}

pub(super) fn convert(from: &Proj, to: &Proj, point: Point) -> Option<Point> {
    let finite = |point: &Point| point.x.is_finite() && point.y.is_finite();
    let point = Some(point).filter(finite)?;
    let (x, y) = contain_panic(|| transform_xy(from, to, point.x, point.y).ok())??;
    Some(Point::new(x, y)).filter(finite)
}
