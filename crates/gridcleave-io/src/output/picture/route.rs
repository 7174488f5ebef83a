//! The pictures of a route, of many routes, and of a network.

use gridcleave::{Region, Route, RouteStatus};

use super::backdrop::Ground;
use super::canvas::{Canvas, Shape};
use super::colours::{BLUE, GREEN, VERMILION, YELLOW};
use super::figure::Figure;
use super::view::{LONGEST_SIDE, View};
use super::wording::{count, distance, number};
use crate::jobs::{NetworkAnswer, Query, RouteAnswer};
use crate::output::{Report, duration};

pub(super) fn route(report: &Report<'_>, RouteAnswer { route, length, .. }: &RouteAnswer) -> Canvas {
    let is_partial = route.status() == RouteStatus::Partial;
    let missed = report.target.filter(|_| is_partial).into_iter().flat_map(Region::cells);
    let view = View::around(report, LONGEST_SIDE, route.path().iter().copied().chain(missed));
    let mut figure = Figure::new(view, Ground::of_map(report, view));
    let Some(cost) = route.cost() else {
        figure.regions(report.source, report.target);
        figure.write_costs(report);
        return match route.breaches_needed() {
            Some(needed) => {
                figure.finish("No route within the budget", &format!("It takes {}", count(needed, "breach")))
            }
            None => figure.finish("No route", "No number of breaches would give one"),
        };
    };
    // The marks at the route's ends already stand for a region of one cell.
    let is_wide = |region: &&Region| region.cells().nth(1).is_some();
    figure.regions(report.source.filter(is_wide), report.target.filter(|region| is_partial || is_wide(region)));
    figure.write_costs(report);
    draw(&mut figure, &[route], "Route");
    figure.marks(route.breached(), Shape::Diamond, YELLOW, "Breach");
    figure.marks(route.path().first().copied().as_slice(), Shape::Disc, BLUE, "Start");
    let (colour, end) = if is_partial { (VERMILION, "Nearest to the target") } else { (GREEN, "End") };
    figure.marks(route.path().last().copied().as_slice(), Shape::Square, colour, end);
    let length = distance(*length, report.unit);
    let (steps, breaches) = (count(route.steps(), "step"), count(route.breaches(), "breach"));
    let subtitle = match route.line() {
        Some(line) => format!("Length {length}, {}", count(line.len().saturating_sub(2), "turn")),
        None => format!("{steps}, length {length}, {breaches}"),
    };
    let title = match (is_partial, report.is_in_seconds()) {
        (true, true) => format!("The nearest that a walk gets takes {}", duration(cost)),
        (true, _) => format!("The nearest that a route gets costs {}", number(cost)),
        (_, true) => format!("The quickest walk takes {}", duration(cost)),
        _ => format!("The cheapest route costs {}", number(cost)),
    };
    figure.finish(&title, &subtitle)
}

pub(super) fn paths(report: &Report<'_>, queries: &[Query]) -> Canvas {
    let paths = Vec::from_iter(queries.iter().map(Query::path));
    let view = View::around(report, LONGEST_SIDE, paths.iter().copied().flatten().copied());
    let mut figure = Figure::new(view, Ground::of_map(report, view));
    let starts = Vec::from_iter(paths.iter().filter_map(|path| path.first().copied()));
    draw(&mut figure, &Vec::from_iter(queries.iter().filter_map(|query| query.route.as_ref())), "Route");
    figure.marks(&starts, Shape::Disc, BLUE, "Start");
    figure.marks(&Vec::from_iter(paths.iter().filter_map(|path| path.last().copied())), Shape::Square, GREEN, "End");
    figure.finish(&count(starts.len(), "route"), &format!("Of {} asked for", number(paths.len() as f64)))
}

pub(super) fn network(report: &Report<'_>, network: &NetworkAnswer) -> Canvas {
    let paths = Vec::from_iter(network.links.iter().map(|link| link.route.path()));
    let sites = network.question.sites.iter().flat_map(|(_, cells)| cells.cells());
    let view = View::around(report, LONGEST_SIDE, sites.chain(paths.iter().copied().flatten().copied()));
    let mut figure = Figure::new(view, Ground::of_map(report, view));
    figure.write_costs(report);
    draw(&mut figure, &Vec::from_iter(network.links.iter().map(|link| &link.route)), "Link");
    figure.sites(report);
    let cost = number(network.rows().map(|link| link.cost).sum());
    let length = distance(network.lengths.iter().sum(), report.unit);
    let (links, sites) = (count(paths.len(), "link"), count(report.sites.len(), "site"));
    let title = match report.targets.len() {
        0 => format!("{links} among {sites}"),
        targets => format!("{links} from {sites} to {}", count(targets, "target")),
    };
    figure.finish(&title, &format!("In all: cost {cost}, length {length}"))
}

/// Routes at any angle have lines, and others only their paths.
fn draw(figure: &mut Figure, routes: &[&Route], label: &str) {
    if routes.iter().any(|route| route.line().is_some()) {
        figure.lines(routes.iter().filter_map(|route| route.line()), VERMILION, label);
    } else {
        figure.paths(&Vec::from_iter(routes.iter().map(|route| route.path())), VERMILION, label);
    }
}
