//! Points, lines and polygons, in any coordinates.

use super::Point;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Point(Point),
    Line(Vec<Point>),
    /// The outer ring, and then the holes.
    Polygon(Vec<Vec<Point>>),
}

impl Shape {
    /// Its rings, or else all its points as one part.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &[Point]> {
        let (single, rings) = match self {
            Self::Point(point) => (Some(std::slice::from_ref(point)), &[][..]),
            Self::Line(points) => (Some(&points[..]), &[][..]),
            Self::Polygon(rings) => (None, &rings[..]),
        };
        single.into_iter().chain(rings.iter().map(Vec::as_slice))
    }
}

/// A rectangle along the axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(crate) low: Point,
    pub(crate) high: Point,
}

impl Bounds {
    /// All longitudes and latitudes.
    pub(super) const GLOBE: Self = Self { low: Point::new(-180.0, -90.0), high: Point::new(180.0, 90.0) };

    /// Of no points, they meet nothing.
    pub(crate) fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let none = Self { low: Point::new(f64::MAX, f64::MAX), high: Point::new(f64::MIN, f64::MIN) };
        points.into_iter().fold(none, |bounds, point| bounds.union(Self { low: point, high: point }))
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            low: Point::new(self.low.x.min(other.low.x), self.low.y.min(other.low.y)),
            high: Point::new(self.high.x.max(other.high.x), self.high.y.max(other.high.y)),
        }
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.low.x <= other.high.x
            && other.low.x <= self.high.x
            && self.low.y <= other.high.y
            && other.low.y <= self.high.y
    }

    pub(crate) fn holds(self, other: Self) -> bool {
        self.low.x <= other.low.x
            && other.high.x <= self.high.x
            && self.low.y <= other.low.y
            && other.high.y <= self.high.y
    }

    /// The width and the height.
    pub(crate) fn size(self) -> Point {
        Point::new(self.high.x - self.low.x, self.high.y - self.low.y)
    }

    /// The point at these shares of the width and the height.
    pub(super) fn at(self, across: f64, up: f64) -> Point {
        Point::new(self.low.x + across * self.size().x, self.low.y + up * self.size().y)
    }

    /// Wider on each side by this share of its size.
    pub(super) fn padded(self, share: f64) -> Self {
        Self { low: self.at(-share, -share), high: self.at(1.0 + share, 1.0 + share) }
    }

    /// Its outline, closed.
    pub(super) fn ring(self) -> Vec<Point> {
        let Self { low, high } = self;
        vec![low, Point::new(high.x, low.y), high, Point::new(low.x, high.y), low]
    }
}

/// A ring's edges, the one that closes it included.
pub(crate) fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Whether a point is inside a ring, by the even-odd rule.
pub(crate) fn encloses(ring: &[Point], point: Point) -> bool {
    let crosses = |&(from, to): &(Point, Point)| {
        (from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
    };
    edges(ring).filter(crosses).count() % 2 == 1
}
