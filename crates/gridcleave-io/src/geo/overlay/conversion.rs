//! Between the coordinates of shapes and positions on a map in another CRS.

use crate::geo::georef::Place;
use crate::geo::{Crs, Georef, Point, Projection};
use crate::support::Result;

/// How far an edge may bend and still be drawn straight, as tools that project only vertices draw it: by no more than
/// this share of a cell, and no more than this many metres.
const STRAIGHT: [f64; 2] = [1e-2, 0.5];
/// How far, in cells, the chords of any other edge may stray from its curve.
const TOLERANCE: f64 = 1e-3;
/// Positions are rounded to this many steps a cell, so that the two sides of a cut meridian meet with no crack.
const STEPS: f64 = (1 << 24) as f64;
/// How often an edge is halved at most.
const HALVINGS: u32 = 20;

pub(super) struct Conversion<'a> {
    pub(super) grid: &'a Georef,
    pub(super) map: Projection,
    pub(super) source: Projection,
}

/// A point of a shape, and its position on the map if it has one.
pub(super) type Vertex = (Point, Option<Place>);

impl<'a> Conversion<'a> {
    /// The error is the reason alone; callers add the cure.
    pub(super) fn between(grid: &'a Georef, crs: &Crs) -> Result<Self> {
        let (map, source) = if grid.system().is_some_and(|own| own.has_datum_of(crs)) {
            (grid.unshifted()?, Projection::unshifted(crs, "its")?)
        } else {
            (grid.projection()?, Projection::new(crs, "its", grid)?)
        };
        Ok(Self { grid, map, source })
    }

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
        Some(self.place(self.map.project(self.source.unproject(point)?)?, near))
    }

    /// [`STRAIGHT`] in cells.
    pub(super) fn straight(&self) -> f64 {
        (STRAIGHT[1] / (self.grid.determinant().abs().sqrt() * self.map.rough_metres())).clamp(TOLERANCE, STRAIGHT[0])
    }

    fn place(&self, point: Point, near: Place) -> Place {
        let Place { row, col } = self.grid.place(self.map.nearest_turn(point, self.grid.point(near.row, near.col)));
        Place { row: (row * STEPS).round() / STEPS, col: (col * STEPS).round() / STEPS }
    }
}

/// Follows edges onto the map, halving each until its chords keep to the curve.
pub(super) struct Tracer<F> {
    pub(super) place: F,
    /// No curve bends more sharply than a circle of this radius, in cells. It is 0 where that is not known.
    pub(super) radius: f64,
    /// How far, in cells, an edge may bend and be left whole.
    pub(super) straight: f64,
}

impl<F: Fn(Point) -> Option<Place>> Tracer<F> {
    pub(super) fn vertex(&self, point: Point) -> Vertex {
        (point, (self.place)(point))
    }

    /// Adds the chords from one end to the other. There is a gap where the curve jumps or cannot be projected.
    pub(super) fn trace(&self, from: Vertex, to: Vertex, depth: u32, chords: &mut Vec<[Place; 2]>) {
        let chord = from.1.zip(to.1).map(<[Place; 2]>::from);
        let length = chord.map_or(f64::INFINITY, |[from, to]| (to.row - from.row).hypot(to.col - from.col));
        let tolerance = if depth == 0 { self.straight } else { TOLERANCE };
        if length < 0.05 || length * length < 8.0 * tolerance * self.radius {
            return chords.extend(chord);
        }
        let middle = self.vertex(from.0.towards(to.0, 0.5));
        let is_near = |place: Option<Place>, share| {
            chord.zip(place).is_some_and(|(chord, place)| is_on(chord, place, share, tolerance))
        };
        // A curve that bends both ways may pass through the middle of its chord.
        let is_near_at = |share| is_near((self.place)(from.0.towards(to.0, share)), share);
        if is_near(middle.1, 0.5) && (depth >= 2 || [0.2, 0.8].into_iter().all(is_near_at)) {
            return chords.extend(chord);
        }
        let is_lost = depth >= 4 && [from, middle, to].iter().all(|vertex| vertex.1.is_none());
        if depth < HALVINGS && !is_lost {
            self.trace(from, middle, depth + 1, chords);
            self.trace(middle, to, depth + 1, chords);
        }
    }
}

/// Whether a position is on a chord, at about this share of its length.
fn is_on([from, to]: [Place; 2], place: Place, share: f64, tolerance: f64) -> bool {
    let (down, right, row, col) = (to.row - from.row, to.col - from.col, place.row - from.row, place.col - from.col);
    let length = down.hypot(right);
    let (along, aside) = ((row * down + col * right) / length, (row * right - col * down) / length);
    aside.abs() <= tolerance && (along / length - share).abs() <= 0.15
}
