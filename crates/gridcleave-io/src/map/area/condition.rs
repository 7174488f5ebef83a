//! Tests of values, such as `=11,54..83` and `>2000`.

use std::ops::RangeInclusive;

use gridcleave::{Mask, Raster};

pub(in crate::map) const FORMS: &str =
    "write value=11, value=11,90, value=54..83, value!=0, or one number after <, <=, > or >=";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
}

impl Comparison {
    /// The sign that a text starts with, and the rest.
    pub(super) fn split(text: &str) -> Option<(Self, &str)> {
        use Comparison::{Above, AtLeast, AtMost, Below, Equal, Unequal};
        let signs =
            [("<=", AtMost), (">=", AtLeast), ("!=", Unequal), ("==", Equal), ("=", Equal), ("<", Below), (">", Above)];
        signs.into_iter().find_map(|(sign, meaning)| Some((meaning, text.strip_prefix(sign)?)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::map) struct Condition {
    comparison: Comparison,
    /// A single number is a range from itself to itself.
    ranges: Vec<RangeInclusive<f64>>,
}

impl Condition {
    /// Reads a sign and what follows it.
    pub(in crate::map) fn parse(text: &str) -> Option<Self> {
        let (comparison, rest) = Comparison::split(text.trim())?;
        let item = |item: &str| parse_range(item).or_else(|| number(item).map(|number| number..=number));
        let ranges: Vec<_> = rest.split(',').map(item).collect::<Option<_>>()?;
        let takes_lists = matches!(comparison, Comparison::Equal | Comparison::Unequal);
        (takes_lists || number(rest).is_some()).then_some(Self { comparison, ranges })
    }

    /// The same condition, with its numbers rounded as the values were.
    pub(in crate::map) fn rounded(&self, round: impl Fn(f64) -> f64) -> Self {
        let ranges = self.ranges.iter().map(|range| round(*range.start())..=round(*range.end()));
        Self { comparison: self.comparison, ranges: ranges.collect() }
    }

    pub(in crate::map) fn holds(&self, value: f64) -> bool {
        let (is_listed, limit) = (|| self.ranges.iter().any(|range| range.contains(&value)), *self.ranges[0].start());
        match self.comparison {
            Comparison::Equal => is_listed(),
            Comparison::Unequal => !is_listed(),
            Comparison::Below => value < limit,
            Comparison::AtMost => value <= limit,
            Comparison::Above => value > limit,
            Comparison::AtLeast => value >= limit,
        }
    }

    pub(super) fn select(&self, values: &Raster<'_>) -> Mask {
        let rounded = self.rounded(|number| values.round(number));
        values.select(|value| rounded.holds(value))
    }
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| !number.is_nan())
}

/// Reads `54..83`, which has both its ends, the lower first.
pub(in crate::map) fn parse_range(text: &str) -> Option<RangeInclusive<f64>> {
    let (low, high) = text.split_once("..").filter(|_| !text.contains("..."))?;
    Some(number(low)?..=number(high)?).filter(|range| !range.is_empty())
}
