//! Which colour a value gets.

use super::colours::{Ramp, Rgb};
use super::wording::{number, round_step};

/// Up to this many different values each get their own colour and legend entry.
const MOST_CLASSES: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Scale {
    pub(super) ramp: Ramp,
    /// Every value, if there are few; else empty.
    pub(super) classes: Vec<f64>,
    low: f64,
    high: f64,
    /// Whether there are values beyond `high`, which get its colour.
    clipped: bool,
    logarithmic: bool,
}

impl Scale {
    /// A scale for the finite ones among these values, if there are any.
    pub(super) fn new(values: impl Iterator<Item = f64>, ramp: Ramp) -> Option<Self> {
        let mut sorted: Vec<f64> = values.filter(|value| value.is_finite()).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let (&low, &top) = (sorted.first()?, sorted.last()?);
        let quantile = |share: f64| sorted[(share * (sorted.len() - 1) as f64) as usize];
        // A few outliers must not take up most of the ramp, and nor must a long tail.
        let clipped = quantile(0.99) > low && quantile(0.99) - low < 0.5 * (top - low);
        let high = if clipped { quantile(0.99) } else { top };
        let logarithmic = low > 0.0 && high > 30.0 * low && quantile(0.5) - low < 0.1 * (high - low);
        sorted.dedup();
        let classes = if sorted.len() <= MOST_CLASSES { sorted } else { Vec::new() };
        Some(Self { ramp, classes, low, high, clipped, logarithmic })
    }

    pub(super) fn colour(&self, value: f64) -> Rgb {
        (self.ramp)(self.share(value))
    }

    /// Where a value lies on the ramp, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        let share = if !self.classes.is_empty() {
            self.classes.partition_point(|&class| class < value) as f64 / (self.classes.len() - 1).max(2) as f64
        } else if self.logarithmic {
            (value.ln() - self.low.ln()) / (self.high.ln() - self.low.ln())
        } else {
            (value - self.low) / (self.high - self.low)
        };
        if share > 0.0 { share.min(1.0) } else { 0.0 }
    }

    /// The ends, and round values between them, each with its label.
    pub(super) fn ticks(&self) -> Vec<Tick> {
        let between: Vec<f64> = if self.logarithmic {
            let step = ((self.high.log10() - self.low.log10()) / 5.0).ceil();
            (0..7).map(|index| 10f64.powf(self.low.log10().ceil() + f64::from(index) * step)).collect()
        } else {
            let step = round_step((self.high - self.low) / 6.0);
            (0..7).map(|index| ((self.low / step).ceil() + f64::from(index)) * step).collect()
        };
        let tick = |value: f64| Tick { share: self.share(value), label: number(value) };
        let mut ticks = vec![tick(self.low)];
        ticks.extend(between.into_iter().map(tick).filter(|tick| (0.11..0.89).contains(&tick.share)));
        let ending = if self.clipped { " or more" } else { "" };
        ticks.push(Tick { share: 1.0, label: number(self.high) + ending });
        ticks
    }
}

pub(super) struct Tick {
    pub(super) share: f64,
    pub(super) label: String,
}
