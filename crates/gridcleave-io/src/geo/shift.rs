//! Between longitudes and latitudes on a CRS's own datum and those of WGS 84.

use proj4rs::Proj;

use super::ellipsoid::{Ellipsoid, chord};
use super::projection::convert;
use super::{Bounds, Crs, Point};

/// How far apart, in metres, the shifts that hold on a map may be for one of them to serve all of it.
const ALIKE: f64 = 20.0;

/// The shifts of a datum that bear on one map.
#[derive(Clone, Debug)]
pub(super) struct Shifts {
    /// Each with the area where it holds, the best first.
    by_area: Vec<(Bounds, Proj)>,
    /// That of the map's middle, which serves wherever no other holds.
    usual: Proj,
    wgs84: Proj,
}

impl Shifts {
    /// `map` bounds the map's longitudes and latitudes. `None` where no shift is known for any part of it.
    pub(super) fn over(crs: &Crs, map: Bounds) -> Option<Self> {
        let (mut by_area, wgs84) = (Vec::new(), Proj::from_proj_string("+proj=longlat +datum=WGS84").ok()?);
        for (area, numbers) in crs.shifts() {
            if turns(area).any(|area| area.meets(map)) {
                let Ellipsoid { major, minor } = crs.ellipsoid?;
                let datum = format!("+proj=longlat +a={major} +b={minor} +towgs84={numbers}");
                by_area.push((area, Proj::from_proj_string(&datum).ok()?));
            }
            if turns(area).any(|area| area.holds(map)) {
                break;
            }
        }
        let middle = map.at(0.5, 0.5);
        let usual = holding(&by_area, middle).or(by_area.first().map(|(_, datum)| datum))?.clone();
        let shifted = |datum: &Proj| Some(Ellipsoid::WGS84.position(in_degrees(datum, &wgs84, middle)?));
        let usually = shifted(&usual)?;
        // One shift for a whole map leaves no step in a line that crosses it.
        if by_area.iter().all(|(_, datum)| shifted(datum).is_some_and(|other| chord(usually, other) < ALIKE)) {
            by_area.clear();
        }
        Some(Self { by_area, usual, wgs84 })
    }

    fn at(&self, lonlat: Point) -> &Proj {
        holding(&self.by_area, lonlat).unwrap_or(&self.usual)
    }

    pub(super) fn forward(&self, own: Point) -> Option<Point> {
        in_degrees(self.at(own), &self.wgs84, own)
    }

    pub(super) fn backward(&self, lonlat: Point) -> Option<Point> {
        in_degrees(&self.wgs84, self.at(lonlat), lonlat)
    }
}

/// An area, and the same a turn to the east and to the west.
fn turns(Bounds { low, high }: Bounds) -> impl Iterator<Item = Bounds> {
    [0.0, 360.0, -360.0].into_iter().map(move |turn| Bounds { low: low.moved(turn), high: high.moved(turn) })
}

fn holding(by_area: &[(Bounds, Proj)], lonlat: Point) -> Option<&Proj> {
    let point = Bounds { low: lonlat, high: lonlat };
    by_area.iter().find(|(area, _)| turns(*area).any(|area| area.holds(point))).map(|(_, datum)| datum)
}

fn in_degrees(from: &Proj, to: &Proj, lonlat: Point) -> Option<Point> {
    convert(from, to, lonlat.to_radians()).map(Point::to_degrees)
}
