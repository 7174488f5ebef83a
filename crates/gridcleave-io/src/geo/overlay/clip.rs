//! The parts of rings and segments that lie within a rectangle.

use crate::geo::Point;
use crate::geo::shape::{Bounds, edges};

/// The half of the plane on the inner side of one of a rectangle's edges.
#[derive(Clone, Copy)]
struct Side {
    upright: bool,
    limit: f64,
    inward: f64,
}

impl Side {
    fn all(Bounds { low, high }: Bounds) -> [Self; 4] {
        [(true, low.x, 1.0), (true, high.x, -1.0), (false, low.y, 1.0), (false, high.y, -1.0)]
            .map(|(upright, limit, inward)| Self { upright, limit, inward })
    }

    fn depth(self, point: Point) -> f64 {
        (if self.upright { point.x } else { point.y } - self.limit) * self.inward
    }

    fn holds(self, point: Point) -> bool {
        self.depth(point) >= 0.0
    }

    /// It is measured from the inner end, so that an edge that two polygons share is cut at one point.
    fn crossing(self, one: Point, other: Point) -> Point {
        let (inner, outer) = if self.holds(one) { (one, other) } else { (other, one) };
        let point = inner.towards(outer, self.depth(inner) / (self.depth(inner) - self.depth(outer)));
        if self.upright { Point::new(self.limit, point.y) } else { Point::new(point.x, self.limit) }
    }
}

/// Sutherland and Hodgman's method. Where a ring leaves the rectangle, the result follows the rectangle's edges, so each
/// point within is enclosed as often as before.
pub(super) fn ring(points: &[Point], bounds: Bounds) -> Vec<Point> {
    let mut ring = points.to_vec();
    for side in Side::all(bounds) {
        if ring.iter().all(|&point| side.holds(point)) {
            continue;
        }
        let kept = edges(&ring).flat_map(|(from, to)| {
            let crossing = (side.holds(from) != side.holds(to)).then(|| side.crossing(from, to));
            side.holds(from).then_some(from).into_iter().chain(crossing)
        });
        ring = kept.collect();
    }
    ring
}

pub(super) fn segment(ends: [Point; 2], bounds: Bounds) -> Option<[Point; 2]> {
    Side::all(bounds).into_iter().try_fold(ends, |[from, to], side| match (side.holds(from), side.holds(to)) {
        (true, true) => Some([from, to]),
        (true, false) => Some([from, side.crossing(from, to)]),
        (false, true) => Some([side.crossing(from, to), to]),
        (false, false) => None,
    })
}
