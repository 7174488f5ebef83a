//! Lines and polygons as RFC 7946 has them: in longitudes from -180 to 180, and cut where they cross that meridian.

use std::collections::BTreeMap;

use super::shape::{edges, encloses};
use super::{Point, Projection};
use crate::support::Result;

/// A closed ring, or a part of one.
type Arc = Vec<Point>;
/// The outer ring, and then the holes.
type Polygon = Vec<Arc>;

/// An edge of more metres than this is halved, so that none spans half the globe.
const LONGEST: f64 = 4e6;
/// So is one of more degrees of longitude than this near a pole, where it is a curve in longitude and latitude.
const WIDEST: f64 = 4.0;
/// The corners of the world, counter-clockwise from the south-east, and how far along its outline each lies.
const CORNERS: [(f64, Point); 4] = [
    (0.0, Point::new(180.0, -90.0)),
    (180.0, Point::new(180.0, 90.0)),
    (540.0, Point::new(-180.0, 90.0)),
    (720.0, Point::new(-180.0, -90.0)),
];
const OUTLINE: f64 = 1080.0;

impl Projection {
    /// The longitude and latitude of a point in map coordinates.
    pub(crate) fn rfc_point(&self, point: Point) -> Result<Point> {
        let Point { x, y } = self.to_lonlat(point)?;
        // A map whose edge is this meridian may pass it by rounding.
        let x = if (x.abs() - 180.0).abs() < 1e-7 { 180f64.copysign(x) } else { Self::wrapped(x) };
        Ok(rounded(Point::new(x, y.clamp(-90.0, 90.0))))
    }

    /// The parts of a line in map coordinates.
    pub(crate) fn rfc_line(&self, points: &[Point]) -> Result<Vec<Arc>> {
        Ok(arcs(&self.unwrapped(points)?, false).into_iter().map(|(_, arc)| arc).collect())
    }

    /// The parts of a polygon of closed rings in map coordinates. Shells run counter-clockwise, and holes clockwise.
    pub(crate) fn rfc_polygon(&self, rings: &[Arc]) -> Result<Vec<Polygon>> {
        let mut rings = rings.iter().map(|ring| self.unwrapped(ring)).collect::<Result<Vec<_>>>()?;
        let has_pole = rings.iter().any(|ring| turns_of(ring) != 0.0);
        let west = |ring: &Arc| ring.iter().map(|point| point.x).fold(f64::MAX, f64::min);
        let start = rings.first().map_or(0.0, west);
        let (mut open, mut shells, mut holes) = (Vec::new(), Vec::new(), Vec::new());
        for (place, ring) in rings.iter_mut().enumerate() {
            let behind = ((west(ring) - start) / 360.0).floor();
            ring.iter_mut().for_each(|point| point.x -= 360.0 * behind);
            if has_inside_on_left(ring) != (place == 0) {
                ring.reverse();
            }
            let mut parts = arcs(ring, true);
            if parts.len() > 1 && parts[parts.len() - 1].1.last() == parts[0].1.first() {
                let (_, first) = parts.remove(0);
                parts.last_mut().into_iter().for_each(|(_, last)| last.extend(&first[1..]));
            }
            match &mut parts[..] {
                [(_, whole)] if whole.first() == whole.last() && (place == 0 || !lies_along_cut(whole)) => {
                    if place == 0 { &mut shells } else { &mut holes }.push(std::mem::take(whole));
                }
                // Round a pole, one turn leads into the next.
                _ => open.extend(parts.into_iter().map(|(turn, arc)| (if has_pole { 0.0 } else { turn }, arc))),
            }
        }
        if !open.is_empty() {
            let rings = joined(open).into_iter().chain(shells).chain(holes);
            (shells, holes) = untangled(rings).into_iter().partition(|ring| has_inside_on_left(ring));
        }
        let mut polygons = Vec::from_iter(shells.into_iter().map(|shell| vec![shell]));
        for hole in holes {
            let holds = |polygon: &Polygon| encloses(&polygon[0], hole[0].towards(hole[1], 0.5));
            let owner = if polygons.len() > 1 { polygons.iter().position(holds) } else { None };
            polygons.get_mut(owner.unwrap_or(0)).into_iter().for_each(|polygon| polygon.push(hole.clone()));
        }
        Ok(polygons)
    }

    /// Longitudes and latitudes that run on past 180, and never leap across the world.
    fn unwrapped(&self, points: &[Point]) -> Result<Arc> {
        let mut lonlats = Vec::<Point>::with_capacity(points.len());
        for (&from, &to) in points.iter().take(1).chain(points).zip(points) {
            let pieces = (from.distance(to) * self.rough_metres() / LONGEST).ceil().clamp(1.0, 64.0) as u32;
            let at = |piece| if piece == pieces { to } else { from.towards(to, f64::from(piece) / f64::from(pieces)) };
            (0..pieces).try_for_each(|piece| self.follow([at(piece), at(piece + 1)], 8, &mut lonlats))?;
        }
        Ok(lonlats)
    }

    /// Adds the end of an edge, after as many points along it as this many halvings give, if it needs them.
    fn follow(&self, [from, to]: [Point; 2], halvings: u32, lonlats: &mut Arc) -> Result<()> {
        let point = self.rfc_point(to)?;
        let last = lonlats.last().copied().unwrap_or(point);
        let point = point.moved(360.0 * ((last.x - point.x) / 360.0).round());
        if halvings == 0 || self.turn().is_some() || (point.x - last.x).abs() <= WIDEST || point.y.abs() < 60.0 {
            lonlats.push(point);
            return Ok(());
        }
        let middle = from.towards(to, 0.5);
        self.follow([from, middle], halvings - 1, lonlats)?;
        self.follow([middle, to], halvings - 1, lonlats)
    }
}

/// Ten decimals of a degree are a hundredth of a millimetre; the digits beyond only fill a file.
fn rounded(point: Point) -> Point {
    Point::new((point.x * 1e10).round() / 1e10, (point.y * 1e10).round() / 1e10)
}

/// How often a ring goes east round the globe.
fn turns_of(ring: &[Point]) -> f64 {
    ((ring[ring.len() - 1].x - ring[0].x) / 360.0).round()
}

/// A ring that goes round the globe holds the nearer pole.
fn has_inside_on_left(ring: &[Point]) -> bool {
    let base = if turns_of(ring) == 0.0 { ring[0].y } else { 0.0 };
    let area: f64 = ring.windows(2).map(|edge| (edge[0].x - edge[1].x) * (edge[0].y - base + edge[1].y - base)).sum();
    (area > 0.0) == (turns_of(ring) == 0.0)
}

fn lies_along_cut(ring: &[Point]) -> bool {
    edges(ring).any(|(from, to)| from.x.abs() == 180.0 && from.x == to.x && from.y != to.y)
}

/// Cuts a line into stretches that each lie on one turn of the globe, and brings them to longitudes from -180 to 180.
fn arcs(points: &[Point], is_ring: bool) -> Vec<(f64, Arc)> {
    let mut arcs = Vec::<(f64, Arc)>::new();
    let mut add = |from: Point, to: Point| {
        let turn = (from.x.midpoint(to.x) + 180.0) / 360.0;
        // An edge along the meridian goes with the inside of its ring, or with the edge before it.
        let before = arcs.last().map(|&(before, _)| before);
        let is_western =
            turn.fract() == 0.0 && if is_ring && to.y != from.y { to.y > from.y } else { before < Some(turn) };
        let turn = turn.floor() - f64::from(is_western);
        let [from, to] = [from, to].map(|point| rounded(point.moved(-360.0 * turn)));
        match arcs.last_mut().filter(|(before, _)| *before == turn) {
            Some((_, arc)) => arc.push(to),
            None => arcs.push((turn, vec![from, to])),
        }
    };
    for edge in points.windows(2) {
        let (from, to) = (edge[0], edge[1]);
        let meridian = 360.0 * ((from.x.min(to.x) + 180.0) / 360.0).floor() + 180.0;
        if meridian < from.x.max(to.x) {
            let crossing = Point::new(meridian, from.towards(to, (meridian - from.x) / (to.x - from.x)).y);
            add(from, crossing);
            add(crossing, to);
        } else {
            add(from, to);
        }
    }
    arcs
}

/// Closes arcs that start and end on the world's outline into shells, by following that outline counter-clockwise.
fn joined(mut open: Vec<(f64, Arc)>) -> Vec<Arc> {
    let along = |point: Point| if point.x > 0.0 { 90.0 + point.y } else { 630.0 - point.y };
    let mut shells = Vec::new();
    while let Some((turn, mut shell)) = open.pop() {
        loop {
            let end = along(shell[shell.len() - 1]);
            let ahead = |place: f64| (place - end).rem_euclid(OUTLINE);
            let others = open.iter().enumerate().filter(|(_, (other, _))| *other == turn);
            let starts = others.map(|(index, (_, arc))| (ahead(along(arc[0])), Some(index)));
            let home = (ahead(along(shell[0])), None);
            let (gap, next) = starts.fold(home, |best, start| if start.0 < best.0 { start } else { best });
            let mut corners = Vec::from_iter(CORNERS.into_iter().filter(|&(place, _)| ahead(place) < gap));
            corners.sort_by(|one, other| ahead(one.0).total_cmp(&ahead(other.0)));
            shell.extend(corners.into_iter().map(|(_, corner)| corner));
            let Some(next) = next else { break };
            shell.extend(open.swap_remove(next).1);
        }
        shell.push(shell[0]);
        shell.dedup();
        shells.push(shell);
    }
    shells
}

/// The same edges as simple rings. A cut can make a ring touch itself, or leave parts of a polygon joined only at
/// corners, and neither is valid.
fn untangled(rings: impl Iterator<Item = Arc>) -> Vec<Arc> {
    let key = |point: Point| [point.x, point.y].map(|degrees| (degrees + 0.0).to_bits());
    let mut leaving = BTreeMap::<_, (Point, Vec<Point>)>::new();
    for ring in rings {
        for edge in ring.windows(2).filter(|edge| edge[0] != edge[1]) {
            leaving.entry(key(edge[0])).or_insert((edge[0], Vec::new())).1.push(edge[1]);
        }
    }
    // Turning as far left as can be keeps to one part of the inside.
    let leftward = |[from, at, to]: [Point; 3]| {
        let (before, after) = (Point::new(at.x - from.x, at.y - from.y), Point::new(to.x - at.x, to.y - at.y));
        (before.x * after.y - before.y * after.x).atan2(before.x * after.x + before.y * after.y)
    };
    // A walk had better start where there is no choice, since it has no direction yet.
    let mut starts = Vec::from_iter(leaving.values().map(|(start, ends)| (ends.len(), *start)));
    starts.sort_by_key(|&(choices, _)| choices);
    let mut simple = Vec::new();
    for (_, start) in starts {
        let (mut walk, mut places) = (vec![start], BTreeMap::from([(key(start), 0)]));
        let (mut from, mut at) = (start, start);
        while let Some((_, ends)) = leaving.get_mut(&key(at)).filter(|(_, ends)| !ends.is_empty()) {
            let turn = |index: &usize| leftward([from, at, ends[*index]]);
            let next = (0..ends.len()).max_by(|one, other| turn(one).total_cmp(&turn(other))).unwrap_or(0);
            (from, at) = (at, ends.swap_remove(next));
            if let Some(&place) = places.get(&key(at)) {
                walk[place + 1..].iter().for_each(|&point| _ = places.remove(&key(point)));
                simple.push(Vec::from_iter([at].into_iter().chain(walk.drain(place + 1..)).chain([at])));
            } else {
                places.insert(key(at), walk.len());
                walk.push(at);
            }
        }
    }
    simple.retain(|ring| ring.len() > 3);
    simple
}
