//! Points, lines and polygons, in any coordinates.

use std::borrow::Cow;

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

    /// The same shape, in longitudes that run on across the antimeridian wherever that is the short way for an edge.
    /// `turn` is what goes once round the globe, if it is in longitude and latitude.
    pub(super) fn the_short_way(&self, turn: Option<f64>) -> Cow<'_, Self> {
        let is_long = |turn: &f64| self.parts().flat_map(edges).any(|(from, to)| (to.x - from.x).abs() > turn / 2.0);
        match (self, turn.filter(is_long)) {
            (Self::Line(points), Some(turn)) => Cow::Owned(Self::Line(unwrapped(points, turn))),
            (Self::Polygon(rings), Some(turn)) => {
                let mut rings = Vec::from_iter(rings.iter().map(|ring| unwrapped_ring(ring, turn)));
                let middle = |ring: &[Point]| Bounds::of(ring.iter().copied()).at(0.5, 0.5).x;
                let outer = middle(&rings[0]);
                for hole in &mut rings[1..] {
                    let back = turn * ((outer - middle(hole)) / turn).round();
                    hole.iter_mut().for_each(|point| point.x += back);
                }
                Cow::Owned(Self::Polygon(rings))
            }
            _ => Cow::Borrowed(self),
        }
    }
}

fn unwrapped(points: &[Point], turn: f64) -> Vec<Point> {
    // Files of the whole world are rounded by this much.
    let is = |length: f64, share: f64| (length.abs() / turn - share).abs() < 1e-5;
    let mut added = 0.0;
    let unwrap = |(index, &to): (usize, &Point)| {
        let from = points[index.saturating_sub(1)];
        // A track may reach the antimeridian on one side, and go on from the same place on the other.
        let goes_on = from.y == to.y
            && index > 1
            && points.get(index + 1).is_some_and(|next| {
                [(points[index - 2], from), (*next, to)]
                    .iter()
                    .all(|(near, end)| (1e-5..0.25).contains(&((near.x - end.x).abs() / turn)))
            })
            && points.first() != points.last();
        let is_meant = (is(to.x - from.x, 1.0) && !goes_on) || (is(from.y, 0.25) && is(to.y, 0.25));
        if (to.x - from.x).abs() > turn / 2.0 && !is_meant {
            added -= turn * ((to.x - from.x) / turn).round();
        }
        to.moved(added)
    };
    points.iter().enumerate().map(unwrap).collect()
}

/// A ring that goes round the globe holds the nearer pole.
fn unwrapped_ring(ring: &[Point], turn: f64) -> Vec<Point> {
    let mut ring = unwrapped(&Vec::from_iter(ring.iter().chain(ring.first()).copied()), turn);
    if let [first, .., last] = ring[..]
        && first.x != last.x
    {
        let pole = (turn / 4.0).copysign(ring.iter().map(|point| point.y).sum());
        ring.extend([Point::new(last.x, pole), Point::new(first.x, pole), first]);
    }
    ring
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
