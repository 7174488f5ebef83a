//! The pictures of a cut, and of the cells inside it.

use gridcleave::{Cell, CutLine, Kind, Mask, Region};

use super::backdrop::Ground;
use super::canvas::{Canvas, Shape};
use super::colours::{BLUE, PURPLE, SKY, VERMILION, YELLOW};
use super::figure::Figure;
use super::legend::{Entry, Key};
use super::plots::Curve;
use super::view::{LONGEST_SIDE, View};
use super::wording::{count, distance, number};
use crate::jobs::CutAnswer;
use crate::output::Report;

/// Of more stretches than this, only the most expensive are numbered.
const NUMBERED: usize = 9;
/// More paths of a proof than this would hide the map.
const MOST_PROOF_PATHS: usize = 150;

pub(super) fn cut(report: &Report<'_>, cut: &CutAnswer) -> Canvas {
    let (protected, lines) = (cut.question.protected.as_ref(), cut.lines.as_deref().unwrap_or_default());
    let chokepoints = cut.chokepoints.as_deref().unwrap_or_default();
    let guarded = report.source.into_iter().chain(protected).flat_map(Region::cells);
    let answer = [&cut.cells, &cut.leak, chokepoints].into_iter().flatten().copied();
    let view = View::around(report, LONGEST_SIDE, answer.chain(guarded));
    let mut figure = Figure::new(view, Ground::of_map(report, view));
    figure.tint(cut.inside.iter().flat_map(Mask::cells), SKY, 0.27, "Inside");
    // Blocked cells are no part of any region.
    let is_open = |cell| report.terrain.is_none_or(|terrain| terrain.kind(cell) == Kind::Open);
    // On large cells the proof is seen to cross the cut. On small ones it would bury it.
    if !figure.has_large_cells() {
        draw_proof(&mut figure, cut);
    }
    figure.area(
        protected
            .into_iter()
            .flat_map(Region::cells)
            .filter(|cell| is_open(*cell) && cut.cells.binary_search(cell).is_err()),
        BLUE,
        0.4,
        "Protected",
    );
    figure.regions_where(report.source, report.target, is_open);
    let unit = report.unit;
    if lines.is_empty() {
        figure.barrier(&cut.cells, VERMILION, "Cut");
    } else {
        draw_lines(&mut figure, lines, unit);
    }
    if figure.has_large_cells() {
        draw_proof(&mut figure, cut);
    }
    figure.paths(&[&cut.leak], VERMILION, "Leak");
    figure.write_costs(report);
    figure.marks(chokepoints, Shape::Diamond, YELLOW, "Chokepoint");
    if let Some(rows @ [_, ..]) = cut.tradeoff.as_deref() {
        let points =
            Vec::from_iter(rows.iter().map(|corner| [corner.cost, corner.weight.unwrap_or(corner.kept as f64)]));
        let curve = Curve { has_dots: points.len() <= 60, points, now: None };
        let kept = if cut.weight.is_some() { "Weight" } else { "Cells" };
        figure.append([Entry::Heading(format!("{kept} kept, by cost")), Entry::Curve(curve)]);
    }
    let (title, mut subtitle) = titles(cut, unit);
    subtitle.extend(cut.weight.map(|weight| format!("; it keeps a weight of {}", number(weight))));
    figure.finish(&title, &subtitle)
}

fn titles(cut: &CutAnswer, unit: Option<&str>) -> (String, String) {
    let inside = count(cut.inside.as_ref().map_or(0, Mask::count), "cell");
    let Some(cost) = cut.cost.map(number) else {
        return ("No cut is possible".to_owned(), "No cell of the leak can be blocked".to_owned());
    };
    let blocked = count(cut.cells.len(), "cell");
    match cut.kept.zip(cut.earned) {
        _ if cut.cells.is_empty() => ("Sealed already".to_owned(), format!("Nothing to block; {inside} inside")),
        Some((kept, earned)) => (
            format!("The best cut costs {cost}, and earns {}", number(earned)),
            format!("{blocked} to block, {} kept", count(kept, "cell")),
        ),
        None if cut.lines.is_none() => {
            (format!("The cheapest cut costs {cost}"), format!("{blocked} to block, {inside} inside"))
        }
        None => {
            let length = distance(cut.length().unwrap_or(0.0), unit);
            let stretches = count(cut.lines.iter().flatten().count(), "stretch");
            (format!("The cheapest line costs {cost}"), format!("Length {length} in {stretches}, {inside} inside"))
        }
    }
}

fn draw_lines(figure: &mut Figure, lines: &[CutLine], unit: Option<&str>) {
    figure.lines(lines.iter().map(|line| &line.points[..]), VERMILION, "Line");
    let mut numbered = Vec::from_iter((1..).zip(lines));
    numbered.sort_by(|(_, one), (_, other)| other.cost.total_cmp(&one.cost));
    numbered.truncate(NUMBERED);
    numbered.sort_by_key(|&(place, _)| place);
    for (place, line) in numbered {
        // A ring's number stands outside it.
        let rightmost = line.points.iter().max_by(|one, other| one[1].total_cmp(&other[1]));
        let is_ring = line.points.first() == line.points.last();
        let Some(&[row, col]) = (if is_ring { rightmost } else { line.points.get(line.points.len() / 2) }) else {
            continue;
        };
        figure.tag(Cell::new(row as usize, col as usize), place, &[]);
        figure.explain(Key::Number(place), format!("{}, cost {}", distance(line.length, unit), number(line.cost)));
    }
    if lines.len() > NUMBERED {
        figure.legend.push(Entry::Note(format!("and {} cheaper", number((lines.len() - NUMBERED) as f64))));
    }
}

fn draw_proof(figure: &mut Figure, cut: &CutAnswer) {
    let shown = cut.proof_sample(MOST_PROOF_PATHS);
    if shown.is_empty() {
        return;
    }
    figure.explain(Key::Line(PURPLE), "Proof path");
    if cut.cost.is_some_and(|cost| shown.iter().map(|part| part.amount).sum::<f64>() < cost * (1.0 - 1e-9)) {
        figure.legend.push(Entry::Note(format!("only {} drawn", shown.len())));
    }
    figure.threads(shown.iter().map(|part| &part.path[..]), PURPLE);
}

pub(super) fn inside(report: &Report<'_>, cells: Option<&Mask>) -> Canvas {
    let inside = || cells.into_iter().flat_map(Mask::cells);
    let view = View::around(report, LONGEST_SIDE, inside());
    let mut figure = Figure::new(view, Ground::of_map(report, view));
    figure.area(inside(), SKY, 0.45, "Inside");
    figure.finish("Inside the cut", &count(cells.map_or(0, Mask::count), "cell"))
}
