//! The plots that stand in a legend: a curve, a count over time, and a tree of partings.

use super::canvas::{Canvas, Shape, Spot, spot};
use super::colours::{BLUE, FAINT_INK, NODATA, VERMILION};
use super::ink::SMALL;
use super::wording::{number, time};

const WIDTH: f32 = 250.0;
pub(super) const CHART_WIDTH: usize = 190;
const CHART_HEIGHT: usize = 70;
const CURVE_HEIGHT: f32 = 130.0;
const LEAF_HEIGHT: f32 = 19.0;
/// The room for the numbers below a plot.
const FOOT: f32 = 34.0;

/// One figure against another.
#[derive(Clone, Debug)]
pub(super) struct Curve {
    /// By rising x.
    pub(super) points: Vec<[f64; 2]>,
    pub(super) has_dots: bool,
    /// An x to mark.
    pub(super) now: Option<f64>,
}

/// Where a value lies from `low` to `high`, from 0 to 1.
fn share(value: f64, [low, high]: [f64; 2]) -> f32 {
    if high > low { ((value - low) / (high - low)).clamp(0.0, 1.0) as f32 } else { 0.0 }
}

fn draw_axis(canvas: &mut Canvas, left: Spot, width: f32, ends: [f64; 2]) {
    canvas.rectangle(left, width as usize, 1, FAINT_INK);
    SMALL.write(canvas, spot(left.x, left.y + 13.0), &number(ends[0]));
    SMALL.anchored(1.0).write(canvas, spot(left.x + width, left.y + 13.0), &number(ends[1]));
}

impl Curve {
    fn top(&self) -> f64 {
        self.points.iter().map(|&[_, y]| y).fold(0.0, f64::max)
    }

    fn margin(&self) -> f32 {
        SMALL.width(&number(self.top())) + 8.0
    }

    pub(super) fn size(&self) -> Spot {
        spot(self.margin() + WIDTH, CURVE_HEIGHT + FOOT + 8.0)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, corner: Spot) {
        let Some(([first, _], [last, _])) = self.points.first().copied().zip(self.points.last().copied()) else {
            return;
        };
        let (left, top, ends, most) = (corner.x + self.margin(), corner.y + 8.0, [first, last], self.top());
        let place = |&[x, y]: &[f64; 2]| {
            spot(left + share(x, ends) * WIDTH, top + (1.0 - share(y, [0.0, most])) * CURVE_HEIGHT)
        };
        for (y, value) in [(top, most), (top + CURVE_HEIGHT, 0.0)] {
            canvas.rectangle(spot(left, y), WIDTH as usize, 1, NODATA);
            SMALL.anchored(1.0).write(canvas, spot(left - 8.0, y), &number(value));
        }
        draw_axis(canvas, spot(left, top + CURVE_HEIGHT), WIDTH, ends);
        if let Some(now) = self.now.filter(|now| (first..=last).contains(now)) {
            canvas.rectangle(spot(left + share(now, ends) * (WIDTH - 2.0), top), 2, CURVE_HEIGHT as usize, VERMILION);
        }
        let spots = Vec::from_iter(self.points.iter().map(place));
        canvas.line(&spots, 2.0, BLUE);
        spots.iter().filter(|_| self.has_dots).for_each(|&at| canvas.mark(at, Shape::Disc, 2.5, BLUE));
    }
}

/// A count over time, with a column a pixel.
#[derive(Clone, Debug)]
pub(super) struct Chart {
    pub(super) columns: Vec<usize>,
    pub(super) start: f64,
    pub(super) end: f64,
    pub(super) now: Option<f64>,
}

impl Chart {
    pub(super) const SIZE: Spot = Spot { x: CHART_WIDTH as f32, y: CHART_HEIGHT as f32 + 48.0 };

    pub(super) fn draw(&self, canvas: &mut Canvas, corner: Spot) {
        let most = self.columns.iter().copied().max().unwrap_or(0);
        let (bottom, ends) = (corner.y + CHART_HEIGHT as f32, [self.start, self.end]);
        canvas.rectangle(corner, CHART_WIDTH, 1, NODATA);
        for (column, &count) in self.columns.iter().enumerate() {
            let height = (count as f64 * CHART_HEIGHT as f64 / most.max(1) as f64).ceil();
            canvas.rectangle(spot(corner.x + column as f32, bottom - height as f32), 1, height as usize, BLUE);
        }
        draw_axis(canvas, spot(corner.x, bottom), CHART_WIDTH as f32, ends);
        if let Some(now) = self.now {
            let top = spot(corner.x + share(now, ends) * (CHART_WIDTH - 2) as f32, corner.y - 2.0);
            canvas.rectangle(top, 2, CHART_HEIGHT + 6, VERMILION);
        }
        SMALL.write(canvas, spot(corner.x, corner.y - 11.0), &format!("at most {}", number(most as f64)));
    }
}

/// Named lines that run with time, and branch where their sites part.
#[derive(Clone, Debug)]
pub(super) struct Tree {
    /// From the top, each name and the time at which its line ends.
    pub(super) leaves: Vec<(String, Option<f64>)>,
    /// For each leaf but the first, when it parts from the one above.
    pub(super) partings: Vec<f64>,
    pub(super) span: [f64; 2],
}

impl Tree {
    pub(super) fn size(&self) -> Spot {
        let names = self.leaves.iter().map(|leaf| SMALL.width(&Self::label(leaf))).fold(0.0, f32::max);
        spot(0.7 * WIDTH + 8.0 + names, self.leaves.len() as f32 * LEAF_HEIGHT + FOOT)
    }

    fn label((name, end): &(String, Option<f64>)) -> String {
        end.map_or(name.clone(), |end| format!("{name}, {}", time(end)))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, corner: Spot) {
        let x = |time: f64| corner.x + share(time, self.span) * 0.7 * WIDTH;
        let y = |leaf: usize| corner.y + (leaf as f32 + 0.5) * LEAF_HEIGHT;
        for (place, leaf) in self.leaves.iter().enumerate() {
            let parted = place.checked_sub(1).map_or(self.span[0], |above| self.partings[above]);
            // It branches off the nearest line above that had come loose before it.
            let trunk = (1..place).rev().find(|&above| self.partings[above - 1] <= parted).unwrap_or(0);
            let (start, end) = (spot(x(parted), y(place)), spot(x(leaf.1.unwrap_or(f64::INFINITY)), y(place)));
            let top = if parted > self.span[0] { spot(start.x, y(trunk)) } else { start };
            canvas.line(&[top, start, end], 2.0, BLUE);
            if leaf.1.is_some() {
                canvas.mark(end, Shape::Disc, 2.5, VERMILION);
            }
            SMALL.write(canvas, spot(x(f64::INFINITY) + 8.0, y(place)), &Self::label(leaf));
        }
        draw_axis(canvas, spot(corner.x, y(self.leaves.len())), 0.7 * WIDTH, self.span);
    }
}
