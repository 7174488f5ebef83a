//! Sums over cells, by the level that each cell's value falls under.

use std::ops::Add;

use gridcleave::Cell;

/// What some cells hold.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sum {
    pub(crate) cells: usize,
    pub(crate) km2: f64,
    pub(crate) weight: f64,
}

impl Add for Sum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { cells: self.cells + other.cells, km2: self.km2 + other.km2, weight: self.weight + other.weight }
    }
}

impl Sum {
    /// Takes away a subset. What is left of two sums that differ only by their rounding is 0.
    pub(crate) fn without(self, part: Self) -> Self {
        let cells = self.cells - part.cells;
        let less = |all: f64, part: f64| if cells > 0 && all - part > 1e-13 * all { all - part } else { 0.0 };
        Self { cells, km2: less(self.km2, part.km2), weight: less(self.weight, part.weight) }
    }
}

/// Levels in rising order. A value's *bin* is the number of levels below it, which for NaN is 0.
pub(super) struct Bins {
    /// With `inf` after the last.
    edges: Vec<f64>,
    /// For each of many equal slots from the first level to the last, the number of levels in earlier slots.
    guesses: Vec<u32>,
    slots_per_unit: f64,
}

impl Bins {
    pub(super) fn new(levels: impl Iterator<Item = f64>) -> Self {
        let mut edges = Vec::from_iter(levels.chain([f64::INFINITY]));
        edges.sort_by(f64::total_cmp);
        edges.dedup();
        let (slots, span) = (4 * edges.len(), edges[edges.len().saturating_sub(2)] - edges[0]);
        let slots_per_unit = Some(slots as f64 / span).filter(|scale| scale.is_finite()).unwrap_or(0.0);
        let mut bins = Self { edges, guesses: vec![0; slots], slots_per_unit };
        let levels = &bins.edges[..bins.len() - 1];
        bins.guesses = (0..slots).map(|slot| levels.partition_point(|&level| bins.slot(level) < slot) as u32).collect();
        bins
    }

    pub(super) fn len(&self) -> usize {
        self.edges.len()
    }

    #[inline(always)]
    fn slot(&self, value: f64) -> usize {
        (((value - self.edges[0]) * self.slots_per_unit) as u32 as usize).min(self.guesses.len() - 1)
    }

    /// Evenly spaced levels take no search and no branch.
    #[inline(always)]
    pub(super) fn of(&self, value: f64) -> usize {
        let guess = self.guesses[self.slot(value)] as usize;
        let bin = guess + usize::from(value > self.edges[guess]);
        if value > self.edges[bin] { self.edges.partition_point(|&edge| edge < value) } else { bin }
    }

    /// Adds a run of cells. `weights` is as long as `values`, or else empty.
    #[inline(always)]
    pub(super) fn add<V: Number, W: Number>(&self, sums: &mut [Sum], values: &[V], weights: &[W]) {
        for (place, &value) in values.iter().enumerate() {
            let sum = &mut sums[self.of(value.into())];
            sum.cells += 1;
            // `max` makes 0 of NaN.
            sum.weight += weights.get(place).map_or(0.0, |&weight| weight.into().max(0.0));
        }
    }

    /// Adds the area of a run, a stretch of one bin at a time. `km2` gives that from one place in the run up to another.
    #[cfg(feature = "files")]
    pub(super) fn add_areas<V: Number>(&self, sums: &mut [Sum], values: &[V], km2: impl Fn(usize, usize) -> f64) {
        let mut start = 0;
        while let Some(&first) = values.get(start) {
            let bin = self.of(first.into());
            let len = values[start..].iter().take_while(|&&value| self.of(value.into()) == bin).count();
            sums[bin].km2 += km2(start, start + len);
            start += len;
        }
    }
}

/// `f32` or `f64`.
pub(super) trait Number: Copy + Into<f64> + Sync {}
impl Number for f32 {}
impl Number for f64 {}

/// Cells along a row: the first, and how many.
pub(super) type Run = (Cell, usize);
