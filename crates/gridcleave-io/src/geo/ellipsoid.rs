//! The figure of the earth, or of another body.

use proj4rs_geodesic::Geodesic;

use super::Point;

/// Its semi-axes, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ellipsoid {
    pub(super) major: f64,
    pub(super) minor: f64,
}

/// A position in space, in metres from the body's centre.
pub(super) type Vector = [f64; 3];

pub(super) fn between(from: Vector, to: Vector) -> Vector {
    [0, 1, 2].map(|axis| to[axis] - from[axis])
}

pub(super) fn dot(one: Vector, other: Vector) -> f64 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

pub(super) fn chord(from: Vector, to: Vector) -> f64 {
    let line = between(from, to);
    dot(line, line).sqrt()
}

impl Ellipsoid {
    pub(super) const WGS84: Self = Self { major: 6_378_137.0, minor: 6_356_752.314_245_179 };

    /// Whether it is this one, as far as writers' rounding lets one tell.
    pub(super) fn is(self, other: Self) -> bool {
        (self.major - other.major).abs() < 0.5 && (self.minor - other.minor).abs() < 0.5
    }

    pub(super) fn is_of_earth(self) -> bool {
        (self.major / Self::WGS84.major - 1.0).abs() < 0.005
    }

    fn eccentricity_squared(self) -> f64 {
        1.0 - (self.minor / self.major).powi(2)
    }

    pub(super) fn geodesic(self) -> Geodesic {
        Geodesic::new(self.major, 1.0 - self.minor / self.major)
    }

    /// The point of its surface at a longitude and latitude in degrees.
    pub(super) fn position(self, lonlat: Point) -> Vector {
        let ((sin_lon, cos_lon), (sin_lat, cos_lat)) =
            (lonlat.x.to_radians().sin_cos(), lonlat.y.to_radians().sin_cos());
        let squared = self.eccentricity_squared();
        let normal = self.major / (1.0 - squared * sin_lat * sin_lat).sqrt();
        [normal * cos_lat * cos_lon, normal * cos_lat * sin_lon, normal * (1.0 - squared) * sin_lat]
    }

    /// The radius of the sphere that fits it best at a point of its surface.
    pub(super) fn radius_at(self, position: Vector) -> f64 {
        self.minor / (1.0 - self.eccentricity_squared() * (position[2] / self.minor).powi(2))
    }

    /// The distance over its surface between two points of it, on the sphere that fits at the first.
    pub(super) fn arc(self, from: Vector, to: Vector) -> f64 {
        let diameter = 2.0 * self.radius_at(from);
        diameter * (chord(from, to) / diameter).min(1.0).asin()
    }

    /// The square metres between the equator and a latitude, for a radian of longitude.
    pub(super) fn area_from_equator(self, latitude: f64) -> f64 {
        let (sine, squared) = (latitude.clamp(-90.0, 90.0).to_radians().sin(), self.eccentricity_squared());
        let second = if squared > 0.0 { (squared.sqrt() * sine).atanh() / squared.sqrt() } else { sine };
        self.minor * self.minor * (sine / (1.0 - squared * sine * sine) + second) / 2.0
    }
}
