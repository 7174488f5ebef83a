//! The pictures of a route, a cut, a cost field and a plain raster.

use gridcleave::{Kind, Mask, Raster};

use super::backdrop::{Ground, open_cost, relief, sample, varies};
use super::canvas::{Canvas, Shape};
use super::colours::{self, BLUE, GREEN, NEVER, NODATA, OPEN, PURPLE, SKY, VERMILION, YELLOW};
use super::figure::Figure;
use super::legend::{Entry, Key};
use super::view::View;
use super::wording::{count, distance, number};
use crate::geo::Georef;
use crate::output::{CutData, Report, RouteData};

/// More proof paths than this would hide the map.
const MOST_THREADS: usize = 150;

pub(super) fn route(report: &Report<'_>, view: View, route: &RouteData<'_>) -> Canvas {
    let mut figure = Figure::new(view, Ground::of_map(report, view));
    let Some(cost) = route.cost else {
        figure.regions(report.source, report.target);
        write_costs(report, &mut figure);
        return match route.breaches_needed {
            Some(needed) => {
                figure.finish("No route within the budget", &format!("It takes {}", count(needed, "breach")))
            }
            None => figure.finish("No route", "No number of breaches would give one"),
        };
    };
    // The marks at the route's ends already stand for a region of one cell.
    let [source, target] =
        [report.source, report.target].map(|region| region.filter(|region| region.cells().nth(1).is_some()));
    figure.regions(source, target);
    write_costs(report, &mut figure);
    figure.path(route.path, VERMILION, "Route");
    figure.marks(route.breached, Shape::Diamond, YELLOW, "Breach");
    figure.marks(route.path.first().copied().as_slice(), Shape::Disc, BLUE, "Start");
    figure.marks(route.path.last().copied().as_slice(), Shape::Square, GREEN, "End");
    let length = distance(route.length, report.georef.and_then(Georef::unit));
    let (steps, breaches) = (count(route.path.len().saturating_sub(1), "step"), count(route.breached.len(), "breach"));
    let subtitle = format!("{steps}, length {length}, {breaches}");
    figure.finish(&format!("The cheapest route costs {}", number(cost)), &subtitle)
}

pub(super) fn cut(report: &Report<'_>, view: View, cut: &CutData<'_>) -> Canvas {
    let mut figure = Figure::new(view, Ground::of_map(report, view));
    figure.tint(cut.inside.into_iter().flat_map(Mask::cells), SKY, 0.27, "Inside");
    // Blocked cells are no part of either region.
    let is_open = |cell| report.terrain.is_none_or(|terrain| terrain.kind(cell) == Kind::Open);
    // On large cells the proof is seen to cross the cut. On small ones it would bury it.
    if !figure.has_large_cells() {
        draw_proof(&mut figure, cut);
    }
    figure.regions_where(report.source, report.target, is_open);
    figure.barrier(cut.cells, VERMILION, "Cut");
    if figure.has_large_cells() {
        draw_proof(&mut figure, cut);
    }
    figure.path(cut.leak, VERMILION, "Leak");
    write_costs(report, &mut figure);
    figure.marks(cut.chokepoints, Shape::Diamond, YELLOW, "Chokepoint");
    let inside = count(cut.inside.map_or(0, Mask::count), "cell");
    match cut.cost {
        None => figure.finish("No cut is possible", "No cell of the leak can be blocked"),
        Some(_) if cut.cells.is_empty() => {
            figure.finish("Sealed already", &format!("Nothing to block; {inside} inside"))
        }
        Some(cost) => figure.finish(
            &format!("The cheapest cut costs {}", number(cost)),
            &format!("{} to block, {inside} inside", count(cut.cells.len(), "cell")),
        ),
    }
}

fn draw_proof(figure: &mut Figure, cut: &CutData<'_>) {
    if cut.proof.is_empty() {
        return;
    }
    let shown = cut.proof.iter().copied().step_by(cut.proof.len().div_ceil(MOST_THREADS));
    figure.explain(Key::Line(PURPLE), "Proof path");
    if shown.len() < cut.proof.len() {
        figure.legend.push(Entry::Note(format!("{} of {} drawn", shown.len(), number(cut.proof.len() as f64))));
    }
    figure.threads(shown, PURPLE);
}

pub(super) fn field(report: &Report<'_>, view: View, costs: &Raster<'_>) -> Canvas {
    let mut values = sample(view, costs);
    // The starts of a large map are seldom among its samples, but the scale must begin with them.
    costs.select(|cost| cost == 0.0).cells().for_each(|cell| values[view.block(cell)] = 0.0);
    let mut ground = Ground::of_values(&values, colours::viridis, "Cost to get there");
    ground.fill(&values, |cost| !cost.is_finite(), OPEN, "Not reached");
    ground.shade(report.relief().and_then(|raster| relief(view, &sample(view, &raster))).as_deref());
    if let Some(terrain) = report.terrain {
        ground.obstacles(view, terrain);
    }
    let mut figure = Figure::new(view, ground);
    figure.regions(report.source, None);
    figure.numbers(|cell| costs.get(cell));
    let reached = count(costs.select(f64::is_finite).count(), "cell");
    figure.finish("The cost of reaching every cell", &format!("{reached} reached"))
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
    figure.finish(&format!("{} by {}", count(raster.rows(), "row"), count(raster.cols(), "column")), &subtitle)
}

fn write_costs(report: &Report<'_>, figure: &mut Figure) {
    let Some(terrain) = report.terrain.filter(|_| figure.shows_numbers()) else { return };
    let costs: Vec<f64> = figure.view.sample(|cell| open_cost(terrain, cell)).into_iter().flatten().collect();
    // Where most cells cost 1, only the exceptions are worth reading.
    let is_plain = 2 * costs.iter().filter(|&&cost| cost == 1.0).count() > costs.len();
    if varies(&costs) {
        figure.numbers(|cell| open_cost(terrain, cell).filter(|&cost| !is_plain || cost != 1.0));
    }
}
