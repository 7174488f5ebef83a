//! Pixels, and smooth-edged shapes on them. Whatever falls off the canvas is dropped.

use super::colours::{INK, Rgb, WHITE, mix};

/// A position in pixels, from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub(super) x: f32,
    pub(super) y: f32,
}

pub(super) const fn spot(x: f32, y: f32) -> Spot {
    Spot { x, y }
}

impl Spot {
    pub(super) fn distance(self, other: Spot) -> f32 {
        (self.x - other.x).hypot(self.y - other.y)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Shape {
    Disc,
    Square,
    Diamond,
    Ring,
}

#[derive(Clone)]
pub(super) struct Canvas {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pixels: Vec<Rgb>,
}

impl Canvas {
    pub(super) fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![WHITE; width * height] }
    }

    pub(super) fn blend(&mut self, x: isize, y: isize, colour: Rgb, share: f32) {
        if share > 0.0 && (0..self.width as isize).contains(&x) && (0..self.height as isize).contains(&y) {
            let pixel = &mut self.pixels[y as usize * self.width + x as usize];
            *pixel = if share < 1.0 { mix(*pixel, colour, share) } else { colour };
        }
    }

    pub(super) fn rectangle(&mut self, corner: Spot, width: usize, height: usize, colour: Rgb) {
        for y in (corner.y as isize..).take(height) {
            (corner.x as isize..).take(width).for_each(|x| self.blend(x, y, colour, 1.0));
        }
    }

    /// A line one pixel wide just outside the rectangle.
    pub(super) fn frame(&mut self, corner: Spot, width: usize, height: usize, colour: Rgb) {
        let outer = spot(corner.x - 1.0, corner.y - 1.0);
        self.rectangle(outer, width + 2, 1, colour);
        self.rectangle(outer, 1, height + 2, colour);
        self.rectangle(spot(outer.x, corner.y + height as f32), width + 2, 1, colour);
        self.rectangle(spot(corner.x + width as f32, outer.y), 1, height + 2, colour);
    }

    /// Copies in another canvas, which must fit.
    pub(super) fn paste(&mut self, other: &Canvas, left: usize, top: usize) {
        for (y, row) in (top..).zip(other.pixels.chunks(other.width)) {
            self.pixels[y * self.width + left..][..row.len()].copy_from_slice(row);
        }
    }

    /// A line through the spots, with round ends.
    pub(super) fn line(&mut self, spots: &[Spot], width: f32, colour: Rgb) {
        for (&from, &to) in spots.iter().zip(spots.iter().skip(1).chain(spots.last())) {
            let (across, down) = (to.x - from.x, to.y - from.y);
            let squared = (across * across + down * down).max(1e-6);
            let middle = spot(from.x + across / 2.0, from.y + down / 2.0);
            let reach = spot((across.abs() + width) / 2.0, (down.abs() + width) / 2.0);
            self.fill(middle, reach, colour, |x, y| {
                let along = ((x * across + y * down) / squared).clamp(-0.5, 0.5);
                (x - along * across).hypot(y - along * down) - width / 2.0
            });
        }
    }

    /// A mark with a dark edge and a white halo, which shows on any background.
    pub(super) fn mark(&mut self, centre: Spot, shape: Shape, radius: f32, colour: Rgb) {
        let edge = if radius < 4.0 { 0.8 } else { 1.2 };
        for (margin, colour) in [(2.0 * edge, WHITE), (edge, INK), (0.0, colour)] {
            let reach = 1.3 * radius + 2.0 * margin;
            self.fill(centre, spot(reach, reach), colour, |x, y| {
                let distance = match shape {
                    Shape::Disc => x.hypot(y) - radius,
                    Shape::Square => x.abs().max(y.abs()) - 0.88 * radius,
                    Shape::Diamond => (x.abs() + y.abs() - 1.25 * radius) * std::f32::consts::FRAC_1_SQRT_2,
                    Shape::Ring => (x.hypot(y) - radius).abs() - 1.3,
                };
                distance - margin
            });
        }
    }

    /// Fills where `distance`, of an offset from the centre, is below 0.
    fn fill(&mut self, centre: Spot, reach: Spot, colour: Rgb, distance: impl Fn(f32, f32) -> f32) {
        let span = |middle: f32, reach: f32| (middle - reach - 1.0) as isize..=(middle + reach + 1.0) as isize;
        for y in span(centre.y, reach.y) {
            for x in span(centre.x, reach.x) {
                self.blend(x, y, colour, 0.5 - distance(x as f32 + 0.5 - centre.x, y as f32 + 0.5 - centre.y));
            }
        }
    }
}
