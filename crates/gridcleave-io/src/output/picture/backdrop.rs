//! What lies beneath an answer: costs or values, relief, walls.

use gridcleave::{Cell, Kind, Mask, Raster, Terrain};

use super::colours::{self, OPEN, PRICELESS, Ramp, Rgb, SOLID, WALL, lit, mix};
use super::legend::{Entry, Key};
use super::scale::Scale;
use super::view::View;
use super::wording::number;
use crate::output::Report;

/// A colour for every block, and what the colours mean.
pub(super) struct Ground {
    pub(super) colours: Vec<Rgb>,
    pub(super) legend: Vec<Entry>,
}

impl Ground {
    /// The costs where they differ, else the map's values where they are a relief; then the walls.
    pub(super) fn of_map(report: &Report<'_>, view: View) -> Self {
        let heights = report.relief().map(|raster| sample(view, &raster));
        let light = heights.as_deref().and_then(|heights| relief(view, heights));
        let costs = report.terrain.map(|terrain| view.sample(|cell| open_cost(terrain, cell).unwrap_or(f64::NAN)));
        let mut ground = match (costs.filter(|costs| varies(costs)), heights) {
            (Some(costs), _) => Self::of_values(&costs, colours::earth, "Cost of a cell"),
            (None, Some(heights)) if light.is_some() => Self::of_values(&heights, colours::earth, "Value"),
            _ => Self { colours: vec![OPEN; view.blocks()], legend: Vec::new() },
        };
        ground.shade(light.as_deref());
        if let Some(terrain) = report.terrain {
            ground.obstacles(view, terrain);
        }
        ground
    }

    /// Colours the finite values.
    pub(super) fn of_values(values: &[f64], ramp: Ramp, heading: &str) -> Self {
        let Some(scale) = Scale::new(values.iter().copied(), ramp) else {
            return Self { colours: vec![OPEN; values.len()], legend: Vec::new() };
        };
        let colours = values.iter().map(|&value| if value.is_finite() { scale.colour(value) } else { OPEN }).collect();
        let mut legend = vec![Entry::Heading(heading.to_owned())];
        legend.extend(scale.classes.iter().map(|&class| Entry::Item(Key::Swatch(scale.colour(class)), number(class))));
        if scale.classes.is_empty() {
            legend.push(Entry::Bar(scale));
        }
        Self { colours, legend }
    }

    /// Gives one colour to the blocks whose values pass the test.
    pub(super) fn fill(&mut self, values: &[f64], test: impl Fn(f64) -> bool, colour: Rgb, label: &str) {
        self.overlay(values.iter().map(|&value| f32::from(test(value))), colour, label);
    }

    pub(super) fn shade(&mut self, light: Option<&[f32]>) {
        let pairs = self.colours.iter_mut().zip(light.unwrap_or_default());
        pairs.for_each(|(colour, &light)| *colour = lit(*colour, light));
    }

    pub(super) fn obstacles(&mut self, view: View, terrain: &Terrain) {
        let mut layer = |mask: &Mask, colour, label| {
            if !mask.is_empty() {
                // A wall one cell thick is a small share of a block, and must still show.
                self.overlay(view.cover(mask.cells()).into_iter().map(|share| share.powf(0.7)), colour, label);
            }
        };
        layer(terrain.infinite(), PRICELESS, "Infinite cost");
        layer(terrain.solid(), SOLID, "Solid or nodata");
        layer(terrain.walls(), WALL, "Wall");
    }

    fn overlay(&mut self, shares: impl Iterator<Item = f32>, colour: Rgb, label: &str) {
        let mut shows = false;
        for (under, share) in self.colours.iter_mut().zip(shares).filter(|&(_, share)| share > 0.0) {
            *under = mix(*under, colour, share);
            shows = true;
        }
        if shows {
            self.legend.insert(0, Entry::Item(Key::Swatch(colour), label.to_owned()));
        }
    }
}

/// A value for every block; NaN for nodata.
pub(super) fn sample(view: View, raster: &Raster<'_>) -> Vec<f64> {
    view.sample(|cell| raster.get(cell).unwrap_or(f64::NAN))
}

/// A wall hides its cost.
pub(super) fn open_cost(terrain: &Terrain, cell: Cell) -> Option<f64> {
    terrain.cost(cell).filter(|_| terrain.kind(cell) == Kind::Open)
}

pub(super) fn varies(values: &[f64]) -> bool {
    let mut finite = values.iter().filter(|value| value.is_finite());
    finite.next().is_some_and(|first| finite.any(|value| value != first))
}

/// How much each block faces a light in the upper left, from −1 to 1. `None` unless the values change gradually, as
/// heights do: shading would make nonsense of classes or noise.
pub(super) fn relief(view: View, heights: &[f64]) -> Option<Vec<f32>> {
    let width = view.across.blocks;
    if width.min(view.down.blocks) < 48 {
        return None;
    }
    let rise = |from: usize, to: usize| Some(heights[to] - heights[from]).filter(|rise| rise.is_finite());
    let mean_rise = |apart: usize| {
        let rises = (0..heights.len() - apart).filter_map(|block| rise(block, block + apart));
        let (sum, count) =
            rises.filter(|&rise| rise != 0.0).fold((0.0, 0.0), |(sum, count), rise| (sum + rise.abs(), count + 1.0));
        sum / count
    };
    // On a slope, a longer way climbs further. Between classes, or in noise, it does not.
    let typical = mean_rise(1);
    let is_gradual = mean_rise(12) > 1.6 * typical;
    let light = |block: usize| {
        let (row, col) = (block / width, block % width);
        let across = rise(block - usize::from(col > 0), block + usize::from(col + 1 < width));
        let down = rise(block - width * usize::from(row > 0), block + width * usize::from(row + 1 < view.down.blocks));
        let slope = ((across.unwrap_or(0.0) + down.unwrap_or(0.0)) / (5.0 * typical)).clamp(-1e3, 1e3) as f32;
        slope / slope.hypot(1.0)
    };
    is_gradual.then(|| (0..heights.len()).map(light).collect())
}
