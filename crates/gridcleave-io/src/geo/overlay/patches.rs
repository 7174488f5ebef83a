//! Splits a map into blocks, each with the bounds that it has in the shapes' coordinates.
//!
//! Most maps are one block. One that holds a pole, the edge of the earth or a meridian where a projection is cut is
//! quartered until each block either converts smoothly both ways, or is small.

use super::burn::Block;
use super::conversion::Conversion;
use crate::geo::Point;
use crate::geo::georef::Place;
use crate::geo::shape::Bounds;

/// Where a block is sampled, along each side.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// How far a sample may be from midway between its neighbours, as a share of their distance.
const BEND: f64 = 0.05;
/// The side of a block that is not split further, unless the map is very large.
const SMALL: usize = 8;

type Samples = [[Option<Point>; 5]; 5];

pub(super) struct Patch {
    pub(super) block: Block,
    pub(super) bounds: Bounds,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    /// All within the bounds can be projected, with no jump.
    Smooth,
    /// Nothing is known but what each cell's centre gives.
    Rough,
    Split(Vec<Patch>),
}

impl Patch {
    /// `None` where no part of the block has coordinates in the shapes' CRS.
    pub(super) fn of(block: Block, conversion: &Conversion) -> Option<Self> {
        let longest = conversion.grid.rows().max(conversion.grid.cols());
        let centre = conversion.to_source(block.at(0.5, 0.5), None);
        let samples = sample(|down, across| conversion.to_source(block.at(down, across), centre));
        if let Some(bounds) = smooth_bounds(&samples, &block, conversion) {
            return Some(Self { block, bounds, kind: Kind::Smooth });
        }
        let around =
            || sample(|down, across| conversion.to_source(block.at(2.0 * down - 0.5, 2.0 * across - 0.5), None));
        if block.side() <= longest / 32 && points(&samples).next().is_none() && points(&around()).next().is_none() {
            return None;
        }
        if block.side() <= SMALL.max(longest / 512) {
            return Some(Self { bounds: rough_bounds(&block, conversion)?, block, kind: Kind::Rough });
        }
        let parts = Vec::from_iter(block.quarters().filter_map(|quarter| Self::of(quarter, conversion)));
        let bounds = parts.iter().map(|part| part.bounds).reduce(Bounds::union)?;
        Some(Self { block, bounds, kind: Kind::Split(parts) })
    }
}

fn sample(point: impl Fn(f64, f64) -> Option<Point>) -> Samples {
    SHARES.map(|first| SHARES.map(|second| point(first, second)))
}

fn points(samples: &Samples) -> impl Iterator<Item = Point> {
    samples.as_flattened().iter().flatten().copied()
}

/// How far, along each axis, any sample is from midway between its neighbours. `None` if one is missing or jumps.
fn bend(samples: &Samples) -> Option<Point> {
    let mut most = Point::new(0.0, 0.0);
    for (line, first) in (0..5).flat_map(|line| (0..3).map(move |first| (line, first))) {
        let along = [0, 1, 2].map(|step| samples[line][first + step]);
        for [before, point, after] in [along, [0, 1, 2].map(|step| samples[first + step][line])] {
            let (before, point, after) = (before?, point?, after?);
            let middle = before.towards(after, 0.5);
            if point.distance(middle) >= BEND * before.distance(after) {
                return None;
            }
            most = Point::new(most.x.max((point.x - middle.x).abs()), most.y.max((point.y - middle.y).abs()));
        }
    }
    Some(most)
}

fn smooth_bounds(samples: &Samples, block: &Block, conversion: &Conversion) -> Option<Bounds> {
    let (bulge, Bounds { low, high }) = (bend(samples)?, Bounds::of(points(samples)).padded(0.02));
    let corners = [Point::new(low.x - bulge.x, low.y - bulge.y), Point::new(high.x + bulge.x, high.y + bulge.y)];
    let bounds = Bounds::of(corners.map(|corner| conversion.source.within_poles(corner, 0.0)));
    let place = |across, up| conversion.to_place(bounds.at(across, up), block.at(0.5, 0.5));
    bend(&sample(|across, up| place(across, up).map(|Place { row, col }| Point::new(col, row)))).map(|_| bounds)
}

/// Generous bounds, from the corners and from the centres of all the cells of a small block.
fn rough_bounds(block: &Block, conversion: &Conversion) -> Option<Bounds> {
    let shares = |count: usize| {
        let count = count.min(SMALL);
        (0..count).map(move |index| (index as f64 + 0.5) / count as f64).chain([0.0, 1.0])
    };
    let places =
        shares(block.rows.len()).flat_map(|down| shares(block.cols.len()).map(move |across| block.at(down, across)));
    let points = Vec::from_iter(places.filter_map(|place| conversion.to_source(place, None)));
    let first = *points.first()?;
    let mut bounds = Bounds::of(points.iter().map(|&point| conversion.source.nearest_turn(point, first))).padded(0.5);
    if let Some(turn) = conversion.source.turn().filter(|&turn| bounds.size().x > 0.75 * turn) {
        // So many meridians meet only round a pole, or on a very coarse map.
        (bounds.low.x, bounds.high.x) = (-turn / 2.0, turn / 2.0);
        bounds = bounds.union(Bounds::of([Point::new(0.0, (turn / 4.0).copysign(first.y))]));
    }
    Some(bounds)
}
