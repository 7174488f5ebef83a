//! The cells of a map that shapes cover, whatever CRS they are in.
//!
//! An edge is straight in its own coordinates. A shape is first clipped there to what lies near the map, since a far
//! part may not project at all, or may turn inside out. Then its edges are divided until they follow their curves.

mod burn;
mod clip;
mod conversion;
mod patches;
mod warp;

use std::borrow::Cow;

use gridcleave::Cell;

use super::georef::Place;
use super::shape::{Bounds, Shape, edges, encloses};
use super::{Crs, Georef, Point, Seam};
use crate::support::{Result, RunSink};
pub(super) use burn::Block;
use burn::Burner;
use conversion::{Conversion, Tracer};
use patches::{Kind, Patch};
pub(crate) use warp::{Position, Warp};

/// Lays shapes in one CRS over a map.
pub(crate) struct Overlay<'a> {
    grid: &'a Georef,
    /// `None` for shapes in the map's own coordinates.
    conversion: Option<Conversion<'a>>,
    /// Made when first needed, since points have no use for it.
    patch: std::cell::OnceCell<Option<Patch>>,
    seam: std::cell::OnceCell<Seam>,
}

impl<'a> Overlay<'a> {
    /// For shapes in the map's own coordinates.
    pub(crate) fn direct(grid: &'a Georef) -> Self {
        Self { grid, conversion: None, patch: Default::default(), seam: Default::default() }
    }

    /// For shapes in this CRS. The error is the reason alone; callers add the cure.
    pub(crate) fn new(grid: &'a Georef, crs: &Crs) -> Result<Self> {
        if grid.system().is_some_and(|own| own.is_same(crs)) {
            return Ok(Self::direct(grid));
        }
        Ok(Self { conversion: Some(Conversion::between(grid, crs)?), ..Self::direct(grid) })
    }

    /// For WGS 84 longitudes and latitudes that a user typed.
    pub(crate) fn lonlat(grid: &'a Georef) -> Result<Self> {
        Self::new(grid, &Crs::lonlat()).map_err(|error| error.and(super::georef::NO_LONLAT))
    }

    /// What goes once round the globe, if the shapes are in longitude and latitude.
    fn turn(&self) -> Option<f64> {
        self.conversion.as_ref().map_or_else(|| self.grid.turns().nth(1), |conversion| conversion.source.turn())
    }

    /// The map's extent in words, as longitudes and latitudes if the shapes have those.
    pub(crate) fn extent(&self) -> String {
        match &self.conversion {
            Some(conversion) if conversion.source.turn().is_some() => self.grid.lonlat_extent(&conversion.map),
            _ => self.grid.extent(),
        }
    }

    /// Gives the cell of a point, the cells that a line passes through, or those whose centres a polygon holds.
    /// Tells whether there was one.
    pub(crate) fn cover(&self, shape: &Shape, sink: RunSink) -> Result<bool> {
        let mut burner = Burner::new(self.grid, sink);
        match &*shape.the_short_way(self.turn()) {
            Shape::Point(point) => self.place(*point).map_or(Ok(()), |place| burner.point(place))?,
            Shape::Line(points) => match self.turn().filter(|&turn| points.iter().any(|point| point.x.abs() > turn)) {
                // It has gone round the globe, perhaps many times.
                Some(turn) => points.windows(2).try_for_each(|pair| {
                    let back = -turn * (pair[0].x / turn).round();
                    self.line(&[pair[0].moved(back), pair[1].moved(back)], &mut burner)
                })?,
                None => self.line(points, &mut burner)?,
            },
            Shape::Polygon(rings) => {
                self.polygon(rings, &mut burner)?;
                // A polygon too small to hold a cell's centre still stands for the cells that it lies in.
                let is_within = |&point: &Point| self.place(point).is_some_and(|place| burner.is_within(place));
                if let Some(outer) = rings.first().filter(|outer| !burner.met && outer.iter().all(is_within)) {
                    self.line(outer, &mut burner)?;
                }
            }
        }
        Ok(burner.met)
    }

    /// Adds the side steps that pass through a polygon's outline. Each has first the cell that is nearer to it.
    pub(crate) fn crossed_steps(&self, shape: &Shape, steps: &mut Vec<[Cell; 2]>) -> Result<()> {
        let Shape::Polygon(rings) = &*shape.the_short_way(self.turn()) else { return Ok(()) };
        let no_cells: RunSink = &mut |_, _| Ok(());
        let mut burner = Burner::new(self.grid, no_cells);
        (burner.steps, burner.goes_round) =
            (Some(steps), *self.seam.get_or_init(|| self.grid.seam()) == Seam::Adjacent);
        rings
            .iter()
            .try_for_each(|ring| self.line(&Vec::from_iter(ring.iter().chain(ring.first()).copied()), &mut burner))
    }

    /// Gives the cells that a rectangle overlaps: not those that it only touches along their edges.
    pub(crate) fn rectangle(&self, bounds: Bounds, sink: RunSink) -> Result<bool> {
        let cell = self.grid.determinant().abs().sqrt();
        let margin =
            1e-6 * self.conversion.as_ref().map_or(cell, |it| cell * it.map.rough_metres() / it.source.rough_metres());
        let Point { x, y } = bounds.size();
        let (x, y) = (margin.min(x / 2.0), margin.min(y / 2.0));
        let Bounds { low, high } = bounds;
        let ring = Bounds { low: Point::new(low.x + x, low.y + y), high: Point::new(high.x - x, high.y - y) }.ring();
        let mut burner = Burner::new(self.grid, sink);
        self.line(&ring, &mut burner)?;
        self.polygon(&[ring], &mut burner)?;
        Ok(burner.met)
    }

    /// The cell of a point that is on the map, and the point's own row and column.
    pub(crate) fn cell(&self, point: Point) -> Option<(Cell, [f64; 2])> {
        let place = self.place(point)?;
        Some((self.grid.cell_of(place)?, [place.row, place.col]))
    }

    /// The position of a point that is on the map.
    fn place(&self, point: Point) -> Option<Place> {
        let point = match &self.conversion {
            Some(conversion) => conversion.map.reach(conversion.source.locate(point)?)?,
            None => point,
        };
        self.grid.place_on_any_turn(point)
    }

    /// The root of the patches, and what must be added to the `x` of these points for them to meet it.
    fn turns<'b>(&'b self, conversion: &'b Conversion, points: &[Point]) -> impl Iterator<Item = (&'b Patch, f64)> {
        let patch = self.patch.get_or_init(|| Patch::of(Block::whole(self.grid), conversion));
        let bounds = Bounds::of(points.iter().copied());
        let turns = conversion.source.turn().into_iter().flat_map(|turn| [turn, -turn]).chain([0.0]);
        turns.filter_map(move |turn| {
            let moved = Bounds::of([bounds.low, bounds.high].map(|corner| corner.moved(turn)));
            patch.as_ref().filter(|patch| patch.bounds.meets(moved)).map(|patch| (patch, turn))
        })
    }

    fn line(&self, points: &[Point], burner: &mut Burner) -> Result<()> {
        let segments = |turn| points.windows(2).map(move |pair| [pair[0].moved(turn), pair[1].moved(turn)]);
        let Some(conversion) = &self.conversion else {
            let mut segments = self.grid.turns().flat_map(segments);
            return segments.try_for_each(|ends| burner.segment(ends.map(|end| self.grid.place(end))));
        };
        for (patch, turn) in self.turns(conversion, points) {
            segments(turn).try_for_each(|ends| draw_segment(ends, patch, conversion, burner))?;
        }
        Ok(())
    }

    fn polygon(&self, rings: &[Vec<Point>], burner: &mut Burner) -> Result<()> {
        let Some(conversion) = &self.conversion else {
            return self.grid.turns().try_for_each(|turn| {
                let place = |point: Point| self.grid.place(point.moved(turn));
                let sides = rings.iter().flat_map(|ring| edges(ring)).map(|(from, to)| [place(from), place(to)]);
                burner.polygon(sides, &Block::whole(self.grid))
            });
        };
        for (patch, turn) in self.turns(conversion, rings.first().map_or(&[], Vec::as_slice)) {
            let moved = |ring: &Vec<Point>| Vec::from_iter(ring.iter().map(|point| point.moved(turn)));
            let rings = if turn == 0.0 { Cow::Borrowed(rings) } else { rings.iter().map(moved).collect() };
            fill(&rings, patch, conversion, burner)?;
        }
        Ok(())
    }
}

fn tracer<'a>(patch: &Patch, conversion: &'a Conversion) -> Tracer<impl Fn(Point) -> Option<Place> + 'a> {
    let (near, is_smooth) = (patch.block.at(0.5, 0.5), matches!(patch.kind, Kind::Smooth));
    let place = move |point| {
        if is_smooth { conversion.to_place_unchecked(point, near) } else { conversion.to_place(point, near) }
    };
    Tracer {
        place,
        straight: conversion.straight(),
        radius: if is_smooth { patch.block.rows.len().min(patch.block.cols.len()) as f64 } else { 0.0 },
    }
}

fn draw_segment(ends: [Point; 2], patch: &Patch, conversion: &Conversion, burner: &mut Burner) -> Result<()> {
    let Some([from, to]) = clip::segment(ends, patch.bounds) else { return Ok(()) };
    if let Kind::Split(parts) = &patch.kind {
        return parts.iter().try_for_each(|part| draw_segment(ends, part, conversion, burner));
    }
    let (tracer, mut chords) = (tracer(patch, conversion), Vec::new());
    tracer.trace(tracer.vertex(from), tracer.vertex(to), 0, &mut chords);
    chords.into_iter().try_for_each(|chord| burner.segment(chord))
}

fn fill(rings: &[Vec<Point>], patch: &Patch, conversion: &Conversion, burner: &mut Burner) -> Result<()> {
    let near = rings.iter().filter(|ring| patch.bounds.meets(Bounds::of(ring.iter().copied())));
    let rings = Vec::from_iter(near.map(|ring| clip::ring(ring, patch.bounds)).filter(|ring| ring.len() > 2));
    match &patch.kind {
        _ if rings.is_empty() => Ok(()),
        Kind::Split(parts) => parts.iter().try_for_each(|part| fill(&rings, part, conversion, burner)),
        Kind::Smooth => match outline(&rings, patch, conversion) {
            Some(sides) => burner.polygon(sides.into_iter(), &patch.block),
            None => fill_by_centres(&rings, patch, conversion, burner),
        },
        Kind::Rough => fill_by_centres(&rings, patch, conversion, burner),
    }
}

/// The rings as chords on the map. `None` if they have a gap, where the patch is less smooth than its samples were.
fn outline(rings: &[Vec<Point>], patch: &Patch, conversion: &Conversion) -> Option<Vec<[Place; 2]>> {
    let (tracer, mut chords) = (tracer(patch, conversion), Vec::new());
    for ring in rings {
        let (first, start) = (tracer.vertex(ring[0]), chords.len());
        let mut from = first;
        for to in ring[1..].iter().map(|&point| tracer.vertex(point)).chain([first]) {
            tracer.trace(from, to, 0, &mut chords);
            from = to;
        }
        if chords.len() == start || edges(&chords[start..]).any(|(chord, next)| chord[1] != next[0]) {
            return None;
        }
    }
    Some(chords)
}

fn fill_by_centres(rings: &[Vec<Point>], patch: &Patch, conversion: &Conversion, burner: &mut Burner) -> Result<()> {
    let near = Some(patch.bounds.at(0.5, 0.5));
    for place in patch.block.centres() {
        // A pole is the very edge of any polygon round it.
        let Some(point) = conversion.to_source(place, near) else { continue };
        let point = conversion.source.within_poles(point, 1e-9);
        if rings.iter().filter(|ring| encloses(ring, point)).count() % 2 == 1 {
            burner.point(place)?;
        }
    }
    Ok(())
}
