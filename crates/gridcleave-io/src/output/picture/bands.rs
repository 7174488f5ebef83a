//! The picture of a cost distance with levels: a band for each, and the curve of what is reached.

use gridcleave::Raster;

use super::backdrop::{Ground, sample};
use super::canvas::Canvas;
use super::colours::{self, OPEN, SOLID, WHITE, mix};
use super::legend::{Entry, Key};
use super::plots::Curve;
use super::rasters::over_map;
use super::view::{LONGEST_SIDE, View};
use super::wording::{count, number};
use crate::jobs::{Counts, Reach};
use crate::output::{Report, percent};

/// More levels than this are shown as a scale, and not one by one.
const MOST_LISTED: usize = 12;

pub(super) fn bands(report: &Report<'_>, costs: &Raster<'_>, counts: &Counts<Reach>, to_source: bool) -> Canvas {
    let mut levels = counts.levels().to_vec();
    levels.sort_by(|one, other| one.cost.total_cmp(&other.cost));
    levels.dedup_by_key(|level| level.cost);
    let last = levels[levels.len() - 1];
    let view = View::around(report, LONGEST_SIDE, costs.select(|cost| cost <= last.cost).cells());
    let (values, whole) = (sample(view, costs), &counts.whole);
    let (unit, word, suffix) = if report.is_in_seconds() { (60.0, "Minutes", " min") } else { (1.0, "Cost", "") };
    let heading = format!("{word} {}", if to_source { "to the source" } else { "to get there" });
    let band = |cost: f64| Some(levels.partition_point(|level| level.cost < cost)).filter(|&band| band < levels.len());
    let share = |level: &Reach| level.weight.zip(whole.weight).map(|(part, all)| percent(part, all));

    let mut ground = if levels.len() > MOST_LISTED {
        let tops = values.iter().map(|&cost| band(cost).map_or(f64::NAN, |band| levels[band].cost / unit));
        Ground::of_values(&Vec::from_iter(tops), colours::viridis_reversed, &heading)
    } else {
        let colour = |band: usize| {
            mix(colours::viridis_reversed(0.8 * band as f64 / (levels.len() - 1).max(2) as f64), WHITE, 0.1)
        };
        let mut legend = vec![Entry::Heading(heading)];
        for (band, level) in levels.iter().enumerate() {
            let share = share(level).map(|share| format!(": {share} of the weight")).unwrap_or_default();
            legend.push(Entry::Item(Key::Swatch(colour(band)), format!("Up to {}{share}", number(level.cost / unit))));
        }
        Ground { colours: values.iter().map(|&cost| band(cost).map_or(OPEN, colour)).collect(), legend }
    };
    ground.fill(&values, |cost| !cost.is_finite(), mix(SOLID, WHITE, 0.4), "Not reached");
    ground.fill(
        &values,
        |cost| cost.is_finite() && cost > last.cost,
        OPEN,
        &format!("Beyond {}{suffix}", number(last.cost / unit)),
    );

    let mut figure = over_map(report, view, ground);
    figure.numbers(|cell| Some(costs.get(cell)? / unit));
    if levels.len() > 1 {
        let amount = |level: &Reach| level.weight.or(level.area_km2).unwrap_or(level.reached as f64);
        let what = last.weight.map(|_| "Weight").or(last.area_km2.map(|_| "km²")).unwrap_or("Cells");
        let points = Vec::from_iter(levels.iter().map(|level| [level.cost / unit, amount(level)]));
        let curve = Curve { has_dots: points.len() <= 25, points, now: None };
        figure.append([Entry::Heading(format!("{what} reached, by {}", word.to_lowercase())), Entry::Curve(curve)]);
    }
    let cells =
        count(last.reached, "cell") + &last.area_km2.map(|km2| format!(", {} km²", number(km2))).unwrap_or_default();
    let within =
        format!("within {}{}{suffix}", if suffix.is_empty() { "a cost of " } else { "" }, number(last.cost / unit));
    match share(&last).zip(last.weight.zip(whole.weight)) {
        Some((share, (part, all))) => figure.finish(
            &format!("{share} of the weight is {within}"),
            &format!("{} of {}, on {cells}", number(part), number(all)),
        ),
        None => figure.finish(&format!("What is {within}"), &cells),
    }
}
