//! `gridcleave judge --show`: the reasons for an answer, with cells counted from 1 as the problems do.

use std::io::{self, Write};
use std::ops::Range;

use gridcleave::{Cell, Control, CutStatus, Raster, Region};
use gridcleave_io::{CutAnswer, Grid, MeltAnswer, RouteAnswer};
use gridcleave_judge::{Puzzle, Solution};

use crate::canvas::{Canvas, Mark};
use crate::commands::{cut, route};
use crate::failure::Result;
use crate::words::{counted, number};

pub(super) fn explain(out: &mut dyn Write, puzzle: &Puzzle, solution: &Solution) -> Result<()> {
    let budget = puzzle.breaches().unwrap_or(0);
    writeln!(out, "\nCells are (row, column), counted from 1.")?;
    match solution {
        Solution::Route { grid, answer } => {
            Ok(maze(out, grid, answer, budget, &format!("takes {}", counted(answer.route.steps(), "step")))?)
        }
        Solution::CornerRoute { grid, answer, .. } => {
            let length = format!("has {}, counting both ends", counted(answer.route.steps() + 1, "cell"));
            Ok(maze(out, grid, answer, budget, &length)?)
        }
        Solution::Cut { grid, answer } => Ok(school(out, grid, answer)?),
        Solution::Melt { map, answer } => iceberg(out, map.heights()?.as_ref(), answer, solution.number()),
    }
}

fn name(cell: Cell) -> String {
    format!("({}, {})", cell.row + 1, cell.col + 1)
}

/// A labelled list of cells in full, on as many lines as it takes.
fn list(out: &mut dyn Write, label: &str, cells: &[Cell]) -> io::Result<()> {
    let lines = cells.chunks(10).map(|cells| Vec::from_iter(cells.iter().copied().map(name)).join(" "));
    writeln!(out, "{label}: {}", Vec::from_iter(lines).join("\n  "))
}

/// `length` says how long the route is, in the problem's own terms.
fn maze(out: &mut dyn Write, grid: &Grid, answer: &RouteAnswer, budget: usize, length: &str) -> io::Result<()> {
    let route = &answer.route;
    match (route.breaches_needed(), route.breached()) {
        (Some(needed), _) => {
            let (needed, budget) =
                (counted(needed, "wall"), if budget == 1 { "one".into() } else { budget.to_string() });
            writeln!(out, "Every way to the exit enters at least {needed}, and only {budget} may break.")?
        }
        (_, []) if route.steps() == 0 => writeln!(out, "The start is the exit, so no step is needed.")?,
        (_, []) => writeln!(out, "A shortest route {length}, and breaks no wall: no breach would shorten it.")?,
        (_, [wall]) => writeln!(out, "A shortest route {length}, and breaks the wall at {}.", name(*wall))?,
        (_, walls) => list(out, &format!("A shortest route {length}, and breaks {} walls", walls.len()), walls)?,
    }
    if route.steps() > 0 {
        list(out, "Route", route.path())?;
    }
    let Some(mut canvas) = Canvas::of(grid.terrain(), true, |_| None) else { return Ok(()) };
    route::draw(&mut canvas, answer);
    canvas.print(out)
}

fn school(out: &mut dyn Write, grid: &Grid, cut: &CutAnswer) -> io::Result<()> {
    match cut.status {
        CutStatus::Impossible => list(out, "K and H touch, so no cell lies between them to block", &cut.leak)?,
        CutStatus::Sealed => writeln!(out, "The walls already keep K from H, so nothing needs blocking.")?,
        _ => {
            list(out, &format!("Blocking {} keeps K from H", counted(cut.cells.len(), "cell")), &cut.cells)?;
            writeln!(out, "Fewer cannot do. Each path below needs a block of its own, as they share only K and H.")?;
            for (place, part) in cut.proof_paths().into_iter().flatten().enumerate() {
                list(out, &format!("Path {}", place + 1), &part.path)?;
            }
        }
    }
    let ends = [Mark::SOURCE.named('K', "start"), Mark::TARGET.named('H', "school")];
    let Some(mut canvas) = cut::draw(grid.terrain(), cut, true, ends) else { return Ok(()) };
    for (place, part) in cut.proof_paths().into_iter().flatten().enumerate() {
        canvas.paint(Mark::path(place + 1), &part.path);
    }
    canvas.paint(Mark::CUT, &cut.cells);
    canvas.paint(ends[0], cut.question.source.iter().flat_map(Region::cells));
    canvas.paint(ends[1], cut.question.target.iter().flat_map(Region::cells));
    canvas.print(out)
}

fn iceberg(out: &mut dyn Write, heights: &Raster<'_>, answer: &MeltAnswer, split_year: i64) -> Result<()> {
    const FIRST_YEARS: u64 = 30;
    const LAST_YEARS: u64 = 3;
    let melt = &answer.melt;
    let (start, end) = (melt.timeline().next(), melt.timeline().next_back());
    let (first_pieces, last_pieces) = (start.map_or(0, |row| row.pieces), end.map_or(0, |row| row.pieces));
    let last_year =
        if split_year > 0 || first_pieces > 1 { split_year as u64 } else { end.map_or(0, |row| row.time as u64) };
    match (first_pieces, last_pieces) {
        (0, _) => writeln!(out, "There is no ice, so the answer is 0.")?,
        (2.., _) => writeln!(out, "The ice is in {first_pieces} pieces from the start, so the answer is 0.")?,
        _ if split_year > 0 => writeln!(out, "Year {split_year} is the first with two or more pieces.")?,
        (_, 0) => writeln!(out, "The ice is gone in year {last_year} without ever splitting, so the answer is 0.")?,
        _ => writeln!(out, "No sea touches the ice, so it never melts, and the answer is 0.")?,
    }
    writeln!(out, "Each year, all at once, a cell sinks by the number of its sides that were sea as the year began.")?;
    let view = Window::around_ice(heights);
    let fits = view.rows.len() <= 60 && view.cols.len() <= 40;
    if fits && first_pieces > 0 {
        let corner = name(Cell::new(view.rows.start, view.cols.start));
        writeln!(out, "Heights are shown from {corner}, each with its piece's letter where there are several.")?;
    }
    let resumed = (last_year + 1).saturating_sub(LAST_YEARS).max(FIRST_YEARS + 1);
    for year in (0..=last_year.min(FIRST_YEARS)).chain(resumed..=last_year) {
        if year == resumed && year > FIRST_YEARS + 1 {
            writeln!(out, "\n(Years {} to {} are left out: the ice stays in one piece.)", FIRST_YEARS + 1, year - 1)?;
        }
        let pieces = melt.pieces_at(year as f64, &Control::default())?;
        let (count, area) =
            (pieces.iter().max().copied().unwrap_or(0), pieces.iter().filter(|&&piece| piece > 0).count());
        let gap = if fits { "\n" } else { "" };
        writeln!(out, "{gap}Year {year}: {}, {}", counted(count as usize, "piece"), counted(area, "cell"))?;
        if fits && count > 0 {
            view.print(out, |cell| match pieces[cell.row * heights.cols() + cell.col] {
                0 => ".".to_owned(),
                piece => {
                    let letter = (count > 1).then(|| char::from(b'a' + ((piece - 1) % 26) as u8));
                    number(height_in(year as f64, cell, heights, melt.loss())) + &String::from_iter(letter)
                }
            })?;
        }
    }
    Ok(())
}

/// A neighbour that was lost in year L has worn the cell down by 1 in each year since.
fn height_in(year: f64, cell: Cell, heights: &Raster<'_>, loss: &Raster<'_>) -> f64 {
    let Cell { row, col } = cell;
    let sides = [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
    let worn: f64 = sides.into_iter().filter_map(|side| loss.get(side.into())).map(|lost| (year - lost).max(0.0)).sum();
    heights.get(cell).unwrap_or(0.0) - worn
}

/// The part of a map that is worth printing.
struct Window {
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Window {
    /// The ice, and a cell of sea around it.
    fn around_ice(heights: &Raster<'_>) -> Self {
        let ice = heights.select(|height| height > 0.0).grown(1);
        let span = |index: fn(Cell) -> usize| {
            ice.cells().map(index).min().unwrap_or(0)..ice.cells().map(index).max().map_or(0, |last| last + 1)
        };
        Self { rows: span(|cell| cell.row), cols: span(|cell| cell.col) }
    }

    fn print(&self, out: &mut dyn Write, text_of: impl Fn(Cell) -> String) -> io::Result<()> {
        let cells = self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| Cell::new(row, col)));
        let texts = Vec::from_iter(cells.map(text_of));
        let width = texts.iter().map(String::len).max().unwrap_or(0) + 1;
        texts.chunks(self.cols.len()).try_for_each(|row| {
            writeln!(out, " {}", String::from_iter(row.iter().map(|text| format!("{text:>width$}"))))
        })
    }
}
