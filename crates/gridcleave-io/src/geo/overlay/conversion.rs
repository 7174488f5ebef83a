//! Between the coordinates of shapes and positions on a map in another CRS.

use crate::geo::georef::Place;
use crate::geo::{Georef, Point, Projection};

/// How far, in cells, a chord may stray from the curve that an edge becomes.
const TOLERANCE: f64 = 1e-3;
/// How often an edge is halved at most.
const HALVINGS: u32 = 20;

pub(super) struct Conversion<'a> {
    pub(super) grid: &'a Georef,
    pub(super) map: Projection,
    pub(super) source: Projection,
}

/// A point of a shape, and its position on the map if it has one.
pub(super) type Vertex = (Point, Option<Place>);

impl Conversion<'_> {
    /// A position in the shapes' coordinates; `None` off the earth. A longitude is the one nearest to that of `near`.
    pub(super) fn to_source(&self, place: Place, near: Option<Point>) -> Option<Point> {
        let point = self.source.reach(self.map.locate(self.grid.point(place.row, place.col))?)?;
        Some(near.map_or(point, |near| self.source.nearest_turn(point, near)))
    }

    /// A point's position; `None` where the map's projection does not reach. On a map of longitudes, it is the position
    /// nearest to `near`.
    pub(super) fn to_place(&self, point: Point, near: Place) -> Option<Place> {
        Some(self.place(self.map.reach(self.source.locate(point)?)?, near))
    }

    /// As [`Self::to_place`] at half the work, for a point within bounds on which both projections are known to hold.
    pub(super) fn to_place_unchecked(&self, point: Point, near: Place) -> Option<Place> {
        Some(self.place(self.map.project(self.source.to_lonlat(point).ok()?)?, near))
    }

    fn place(&self, point: Point, near: Place) -> Place {
        self.grid.place(self.map.nearest_turn(point, self.grid.point(near.row, near.col)))
    }
}

/// Follows edges onto the map, halving each until its chords keep to the curve.
pub(super) struct Tracer<F> {
    pub(super) place: F,
    /// No curve bends more sharply than a circle of this radius, in cells. It is 0 where that is not known.
    pub(super) radius: f64,
}

impl<F: Fn(Point) -> Option<Place>> Tracer<F> {
    pub(super) fn vertex(&self, point: Point) -> Vertex {
        (point, (self.place)(point))
    }

    /// Adds the chords from one end to the other. There is a gap where the curve jumps or cannot be projected.
    pub(super) fn trace(&self, from: Vertex, to: Vertex, depth: u32, chords: &mut Vec<[Place; 2]>) {
        let chord = from.1.zip(to.1).map(<[Place; 2]>::from);
        let length = chord.map_or(f64::INFINITY, |[from, to]| (to.row - from.row).hypot(to.col - from.col));
        if length < 0.05 || length * length < 8.0 * TOLERANCE * self.radius {
            return chords.extend(chord);
        }
        let middle = self.vertex(from.0.towards(to.0, 0.5));
        // A curve that bends both ways may pass through the middle of its chord.
        if depth >= 2 && chord.zip(middle.1).is_some_and(|(chord, middle)| is_midway(chord, middle)) {
            return chords.extend(chord);
        }
        let is_lost = depth >= 4 && [from, middle, to].iter().all(|vertex| vertex.1.is_none());
        if depth < HALVINGS && !is_lost {
            self.trace(from, middle, depth + 1, chords);
            self.trace(middle, to, depth + 1, chords);
        }
    }
}

/// Whether a position is on a chord, and in its middle half.
fn is_midway([from, to]: [Place; 2], place: Place) -> bool {
    let (down, right, row, col) = (to.row - from.row, to.col - from.col, place.row - from.row, place.col - from.col);
    let length = down.hypot(right);
    let (along, aside) = ((row * down + col * right) / length, (row * right - col * down) / length);
    aside.abs() <= TOLERANCE && (0.25..=0.75).contains(&(along / length))
}
