//! Polygons from a shapefile's loose rings, of which a dissolved layer has millions in one record.
//!
//! A ring's parent is the smallest ring that holds it. Each ring has a probe, a point just inside it. A ring tests only
//! the probes in its bounding box, and each of its edges only those at its own height.

use gridcleave::Control;

use crate::geo::{Bounds, Point, Shape, edges};
use crate::support::Result;

struct Ring {
    points: Vec<Point>,
    /// Twice its area, above 0 if it runs clockwise.
    turning: f64,
    bounds: Bounds,
}

impl Ring {
    fn new(points: Vec<Point>) -> Self {
        let turning = edges(&points).map(|(from, to)| (to.x - from.x) * (to.y + from.y - 2.0 * points[0].y)).sum();
        Self { turning, bounds: Bounds::of(points.iter().copied()), points }
    }

    /// A point just inside it, beside the middle of an edge, since rings may touch at their corners.
    fn probe(&self) -> Point {
        let (from, to) = edges(&self.points).find(|(from, to)| from != to).unwrap_or((self.points[0], self.points[0]));
        let (run, rise, inward) = (to.x - from.x, to.y - from.y, 1e-6f64.copysign(self.turning));
        Point::new(from.x + 0.5 * run + inward * rise, from.y + 0.5 * rise - inward * run)
    }

    /// The format has outer rings run clockwise and holes the other way, but some writers turn them round.
    fn has_as_hole(&self, inner: &Ring) -> bool {
        if self.turning > 0.0 { inner.turning <= 0.0 } else { self.bounds.holds(inner.bounds) }
    }
}

pub(super) fn polygons(rings: Vec<Vec<Point>>, control: &Control) -> Result<Vec<Shape>> {
    if matches!(&rings[..], [ring] if !ring.is_empty()) {
        return Ok(vec![Shape::Polygon(rings)]);
    }
    let mut rings = Vec::from_iter(rings.into_iter().filter(|ring| !ring.is_empty()).map(Ring::new));
    rings.sort_by(|one, other| other.turning.abs().total_cmp(&one.turning.abs()));
    let mut outer_of = parents(&rings, control)?;
    for ring in 0..rings.len() {
        let parent = outer_of[ring];
        outer_of[ring] = parent.filter(|&parent| outer_of[parent].is_none() && rings[parent].has_as_hole(&rings[ring]));
    }
    let mut polygons = vec![Vec::new(); rings.len()];
    for (place, ring) in rings.into_iter().enumerate() {
        polygons[outer_of[place].unwrap_or(place)].push(ring.points);
    }
    Ok(polygons.into_iter().filter(|rings| !rings.is_empty()).map(Shape::Polygon).collect())
}

/// Each ring's parent, where the largest come first.
fn parents(rings: &[Ring], control: &Control) -> Result<Vec<Option<usize>>> {
    let by_height = |one: &(Point, usize), other: &(Point, usize)| one.0.y.total_cmp(&other.0.y);
    // Bands of equal count from the bottom up, each in order from the left.
    let mut probes = Vec::from_iter(rings.iter().map(Ring::probe).zip(0..));
    probes.sort_unstable_by(by_height);
    let band_size = rings.len().isqrt().max(1);
    let heights = Vec::from_iter(probes.chunks(band_size).map(|band| (band[0].0.y, band[band.len() - 1].0.y)));
    probes.chunks_mut(band_size).for_each(|band| band.sort_unstable_by(|one, other| one.0.x.total_cmp(&other.0.x)));

    let (mut parents, mut near, mut is_inside, mut work) = (vec![None; rings.len()], Vec::new(), Vec::new(), 0);
    let mut spend = |steps: usize| {
        work += steps + 1;
        if work > 1 << 22 { control.report(0.0).map(|()| work = 0) } else { Ok(()) }
    };
    for (place, Ring { points, bounds: Bounds { low, high }, .. }) in rings.iter().enumerate() {
        near.clear();
        let first = heights.partition_point(|band| band.1 < low.y);
        for (band, _) in probes.chunks(band_size).zip(&heights).skip(first).take_while(|(_, band)| band.0 <= high.y) {
            let across =
                band[band.partition_point(|probe| probe.0.x < low.x)..].iter().take_while(|probe| probe.0.x <= high.x);
            near.extend(across.filter(|(probe, ring)| *ring > place && (low.y..=high.y).contains(&probe.y)));
        }
        spend(band_size + near.len())?;
        near.sort_unstable_by(by_height);
        is_inside.clear();
        is_inside.resize(near.len(), false);
        for (from, to) in edges(points).filter(|(from, to)| from.y != to.y && !near.is_empty()) {
            let [start, end] =
                [from.y.min(to.y), from.y.max(to.y)].map(|y| near.partition_point(|probe| probe.0.y < y));
            let slope = (to.x - from.x) / (to.y - from.y);
            for (is_inside, (probe, _)) in is_inside.iter_mut().zip(&near).take(end).skip(start) {
                *is_inside ^= probe.x < from.x + slope * (probe.y - from.y);
            }
            spend(end.saturating_sub(start))?;
        }
        for (&(_, ring), _) in near.iter().zip(&is_inside).filter(|(_, is_inside)| **is_inside) {
            parents[ring] = Some(place);
        }
    }
    Ok(parents)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Squares in squares, a few levels deep, each with its depth. They fill a side of their parent only in part.
    fn nest(rng: &mut fastrand::Rng, corner: Point, side: f64, depth: usize, squares: &mut Vec<(Bounds, usize)>) {
        let count = rng.usize(1..4);
        let step = side / count as f64;
        for place in 0..count * count {
            let at = |index: usize, start: f64| start + (index as f64 + 0.1 * (place % 2 + 1) as f64) * step;
            let low = Point::new(at(place % count, corner.x), at(place / count, corner.y));
            if depth < 4 && rng.u8(..) < 170 {
                squares.push((Bounds { low, high: Point::new(low.x + 0.7 * step, low.y + 0.7 * step) }, depth));
                nest(rng, low, 0.7 * step, depth + 1, squares);
            }
        }
    }

    #[test]
    fn each_hole_goes_to_the_ring_right_round_it() {
        for seed in 0..60 {
            let (mut rng, mut squares) = (fastrand::Rng::with_seed(seed), Vec::new());
            nest(&mut rng, Point::new(500_000.0, 4e6), 1000.0, 0, &mut squares);
            rng.shuffle(&mut squares);
            let ring = |&(Bounds { low, high }, depth): &(Bounds, usize)| {
                let mut ring = vec![low, Point::new(low.x, high.y), high, Point::new(high.x, low.y), low];
                if (depth as u64 + seed) % 2 == 1 {
                    ring.reverse();
                }
                ring
            };
            let found = polygons(squares.iter().map(ring).collect(), &Control::default()).unwrap();
            assert_eq!(found.len(), squares.iter().filter(|square| square.1 % 2 == 0).count());
            for outer in squares.iter().filter(|square| square.1 % 2 == 0) {
                let holes =
                    Vec::from_iter(squares.iter().filter(|it| it.1 == outer.1 + 1 && outer.0.holds(it.0)).map(ring));
                let rings = found
                    .iter()
                    .map(|shape| Vec::from_iter(shape.parts()))
                    .find(|rings| rings[0] == ring(outer))
                    .unwrap();
                assert!(
                    rings.len() == 1 + holes.len() && holes.iter().all(|hole| rings.contains(&&hole[..])),
                    "seed {seed}"
                );
            }
        }
    }

    #[test]
    fn many_rings_can_be_cancelled() {
        let square =
            |x: f64| vec![Point::new(x, 0.0), Point::new(x, 1.0), Point::new(x + 1.0, 1.0), Point::new(x + 1.0, 0.0)];
        let rings = Vec::from_iter((0..40_000).map(|place| square(f64::from(2 * place))));
        let control = Control::default().progress(|_| std::ops::ControlFlow::Break(()));
        assert_eq!(polygons(rings, &control).unwrap_err().job_kind(), Some(gridcleave::ErrorKind::Cancelled));
    }
}
