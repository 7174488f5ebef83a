//! Between a map's coordinates and WGS 84 longitude and latitude.

use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

use super::{GeoTags, Point};
use crate::support::system::contain_panic;
use crate::support::{Error, Result};

/// The mean shift of NAD27 over the contiguous United States. The exact one needs grid files.
const NAD27_MEAN: &str = "+ellps=clrk66 +towgs84=-8,160,176";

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
    warning: Option<&'static str>,
}

impl Projection {
    /// The error is the reason alone; callers add the cure.
    pub(super) fn new(tags: &GeoTags) -> Result<Self, String> {
        let stated = tags.proj_string()?;
        let definition =
            stated.replace("+datum=NAD27", if stated.contains("+towgs84") { "+ellps=clrk66" } else { NAD27_MEAN });
        let parse = |definition: &str| {
            let parsed = contain_panic(|| Proj::from_proj_string(definition).ok()).flatten();
            let usable = parsed.filter(|proj| proj.has_forward() && proj.has_inverse() && !proj.is_geocent());
            usable.ok_or_else(|| format!("the map's CRS, {}, is not supported", tags.crs_name()))
        };
        let (map, wgs84) = (parse(&definition)?, parse("+proj=longlat +datum=WGS84")?);
        let unit = if map.is_latlong() {
            tags.degrees_per_unit().to_radians()
        } else {
            tags.metres_per_unit().map_or(1.0, |metres| metres / map.to_meter())
        };
        let unchanged = tags.epsg() == Some(4326) && tags.degrees_per_unit() == 1.0;
        let shifted = ["+towgs84", "+datum", "+nadgrids"].iter().any(|term| definition.contains(term));
        let warning = if definition.contains(NAD27_MEAN) {
            Some(
                "the map's datum is NAD27, so longitudes and latitudes may be 10 m off, and more outside the contiguous United States",
            )
        } else if !shifted && (map.ellipse_parameters().0 - wgs84.ellipse_parameters().0).abs() > 1.0 {
            Some(
                "no shift from the map's datum to WGS 84 is known, so longitudes and latitudes may be hundreds of metres off",
            )
        } else {
            None
        };
        Ok(Self { map, wgs84, unit, unchanged, warning })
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
        self.warning
    }

    pub(super) fn metres_per_unit(&self) -> f64 {
        self.unit * self.map.to_meter()
    }
}

fn convert(from: &Proj, to: &Proj, point: Point) -> Option<Point> {
    let finite = |point: &Point| point.x.is_finite() && point.y.is_finite();
    let point = Some(point).filter(finite)?;
    let (x, y) = contain_panic(|| transform_xy(from, to, point.x, point.y).ok())??;
    Some(Point::new(x, y)).filter(finite)
}
