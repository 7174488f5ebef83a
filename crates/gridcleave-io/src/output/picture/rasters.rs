//! The pictures of a number for every cell: costs, a job's further layers, and plain values.

use gridcleave::{Cell, Raster, Region};

use super::backdrop::{Ground, relief, sample};
use super::canvas::Canvas;
use super::colours::{self, NEVER, NODATA, OPEN, PIECES, Ramp, SKY, WHITE, mix};
use super::figure::Figure;
use super::legend::{Entry, Key};
use super::view::{LONGEST_SIDE, View};
use super::wording::{count, number, site_name};
use crate::output::{Layer, Report, duration};

/// A corridor's colours are spent on this share of the cells, the cheapest.
const CORRIDOR_SHARE: f64 = 0.3;

pub(super) fn costs(report: &Report<'_>, costs: &Raster<'_>, to_source: bool, max_cost: Option<f64>) -> Canvas {
    let reached = costs.select(f64::is_finite);
    let (cells, reached) = (reached.count(), Region::from(reached));
    let ends = reached.runs().flat_map(|(first, len)| [first, Cell::new(first.row, first.col + len - 1)]);
    let view = View::around(report, LONGEST_SIDE, ends);
    let mut values = sample(view, costs);
    // The starts of a large map are seldom among its samples, but the scale must begin with them.
    costs.select(|cost| cost == 0.0).cells().filter_map(|cell| view.block(cell)).for_each(|block| values[block] = 0.0);
    let is_walk = report.is_in_seconds();
    let unit = if is_walk { 60.0 } else { 1.0 };
    values.iter_mut().for_each(|value| *value /= unit);
    let way = if to_source { "to the source" } else { "to get there" };
    let mut ground =
        Ground::of_values(&values, colours::viridis, &format!("{} {way}", if is_walk { "Minutes" } else { "Cost" }));
    ground.fill(&values, |cost| !cost.is_finite(), OPEN, "Not reached");
    let mut figure = over_map(report, view, ground);
    figure.numbers(|cell| Some(costs.get(cell)? / unit));
    let limit = max_cost.map(|cost| format!(" within {}", if is_walk { duration(cost) } else { number(cost) }));
    let title = if to_source { "The cost of reaching the source" } else { "The cost of reaching every cell" };
    figure.finish(title, &format!("{} reached{}", count(cells, "cell"), limit.unwrap_or_default()))
}

pub(super) fn layer(report: &Report<'_>, layer: Layer, raster: &Raster<'_>) -> Canvas {
    let view = View::new(report, LONGEST_SIDE);
    let values = sample(view, raster);
    let coloured = |shown: &dyn Fn(f64) -> bool, ramp: Ramp, heading: &str| {
        let shown = Vec::from_iter(values.iter().map(|&value| if shown(value) { value } else { f64::NAN }));
        Ground::of_values(&shown, ramp, heading)
    };
    let (title, mut ground, rest, is_rest): (_, _, _, &dyn Fn(f64) -> bool) = match layer {
        Layer::Field | Layer::Inside => return costs(report, raster, false, None),
        Layer::Allocation => {
            ("Which site serves each cell", allocation(report, &values), "Not reached", &|site| site == 0.0)
        }
        Layer::Directions => {
            ("The next step toward the source", directions(view, &values), "Not reached", &|step| step == 255.0)
        }
        Layer::Corridor => {
            let mut finite = Vec::from_iter(values.iter().copied().filter(|extra| extra.is_finite()));
            finite.sort_unstable_by(f64::total_cmp);
            let most = finite.get((CORRIDOR_SHARE * finite.len() as f64) as usize).copied().unwrap_or(0.0);
            let mut ground = coloured(&|extra| extra <= most, colours::viridis_reversed, "Extra cost");
            ground.fill(&values, |extra| extra > most && extra.is_finite(), OPEN, &format!("Above {}", number(most)));
            ("What it costs extra to pass through each cell", ground, "Not reached", &f64::is_infinite)
        }
        Layer::Isolation => {
            let start = raster.range().map_or(0.0, |range| *range.start());
            let mut ground = coloured(&|time| time > start, colours::viridis, "Cut off at");
            ground.fill(&values, |time| time == f64::INFINITY, NEVER, "Not cut off");
            ground.fill(
                &values,
                |time| time == start && time.is_finite(),
                colours::SEA,
                &format!("By {}", number(start)),
            );
            ("When each cell is cut off from the target", ground, "Nodata", &f64::is_nan)
        }
        Layer::Depth => {
            let mut ground = coloured(&|depth| depth > 0.0, colours::water, "Depth");
            ground.fill(&values, |depth| depth == 0.0, OPEN, "Dry");
            ("The depth of the water", ground, "Nodata", &f64::is_nan)
        }
    };
    ground.fill(&values, is_rest, NODATA, rest);
    let mut figure = over_map(report, view, ground);
    figure.numbers(|cell| raster.get(cell).filter(|&value| !is_rest(value)));
    figure.finish(title, &shape(raster))
}

fn allocation(report: &Report<'_>, sites: &[f64]) -> Ground {
    let colour = |site: usize| mix(PIECES[site % PIECES.len()], WHITE, 0.3 + 0.25 * (site / PIECES.len() % 3) as f32);
    let named = report.sites.iter().enumerate().filter(|_| report.sites.len() <= 3 * PIECES.len());
    Ground {
        colours: sites.iter().map(|&site| colour((site as usize).saturating_sub(1))).collect(),
        legend: named.map(|(site, (name, _))| Entry::Item(Key::Swatch(colour(site)), site_name(site, name))).collect(),
    }
}

fn directions(view: View, steps: &[f64]) -> Ground {
    const NAMES: [&str; 8] = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];
    let colour = |step: usize| mix(PIECES.get(step.wrapping_sub(1)).copied().unwrap_or(SKY), WHITE, 0.3);
    // The numbers go by rows and columns, which a picture may have turned over.
    let mirrored = |nth: usize, is_reversed: bool, sum: usize| if is_reversed { (sum - nth) % 8 } else { nth };
    let name = |step: usize| NAMES[mirrored(mirrored(step - 1, view.down.is_reversed, 8), view.across.is_reversed, 12)];
    let entry = |step: usize| Entry::Item(Key::Swatch(colour(step)), format!("{step} {}", name(step)));
    Ground { colours: steps.iter().map(|&step| colour(step as usize)).collect(), legend: (1..=8).map(entry).collect() }
}

/// The coloured cells, with the map's relief and obstacles, and the regions of the question.
pub(super) fn over_map(report: &Report<'_>, view: View, mut ground: Ground) -> Figure {
    ground.shade(report.relief().and_then(|raster| relief(view, &sample(view, &raster))).as_deref());
    if let Some(terrain) = report.terrain {
        ground.obstacles(view, terrain);
    }
    let mut figure = Figure::new(view, ground);
    figure.regions(report.source.filter(|_| report.sites.is_empty()), report.target);
    figure.sites(report);
    figure
}

fn shape(raster: &Raster<'_>) -> String {
    format!("{} by {}", count(raster.rows(), "row"), count(raster.cols(), "column"))
}

pub(super) fn values(view: View, raster: &Raster<'_>) -> Canvas {
    let values = sample(view, raster);
    let mut ground = Ground::of_values(&values, colours::viridis, "Value");
    ground.shade(relief(view, &values).as_deref());
    ground.fill(&values, f64::is_infinite, NEVER, "Infinite");
    ground.fill(&values, f64::is_nan, NODATA, "Nodata");
    let mut figure = Figure::new(view, ground);
    figure.numbers(|cell| raster.get(cell));
    let subtitle = match raster.range() {
        Some(range) => format!("Values from {} to {}", number(*range.start()), number(*range.end())),
        None => "Every cell is nodata".to_owned(),
    };
    figure.finish(&shape(raster), &subtitle)
}
