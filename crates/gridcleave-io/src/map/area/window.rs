//! The bounding box of a region, on a file that has not been read.

use std::ops::Range;

use gridcleave::{Cell, Control, Mask};

use super::file::FilePart;
use super::frame::{Fault, Frame};
use super::growth::Reach;
use super::part::{Axes, Figure, Growth, Pair, Part, Position, Shape};
use super::source::Source;
use super::{Area, Given};
use crate::geo::{Bounds, Curved, Georef, Overlay, Point};
use crate::map::surface::Placed;
use crate::support::text::quoted;
use crate::support::{Error, Flag, Result, RunSink, Warnings};

/// A rectangle of a file's cells. On a raster that goes round the globe its columns may run past the last one: column
/// `c` is then the file's `c - n`, where `n` is [`Georef::columns_round`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Window {
    pub(crate) rows: Range<usize>,
    pub(crate) cols: Range<usize>,
}

impl Window {
    fn add(&mut self, rows: Range<usize>, cols: Range<usize>) {
        let join = |ours: &Range<usize>, more: Range<usize>| {
            if ours.is_empty() { more } else { ours.start.min(more.start)..ours.end.max(more.end) }
        };
        if !rows.is_empty() && !cols.is_empty() {
            *self = Self { rows: join(&self.rows, rows), cols: join(&self.cols, cols) };
        }
    }

    fn around(cells: impl Iterator<Item = Cell>) -> Self {
        let mut window = Self::default();
        cells.for_each(|cell| window.add(cell.row..cell.row.saturating_add(1), cell.col..cell.col.saturating_add(1)));
        window
    }

    fn grown(self, growth: Growth, frame: Frame) -> Result<Self> {
        if growth == Growth::NONE || self.rows.is_empty() {
            return Ok(self);
        }
        let reach = match Reach::of(growth, frame)? {
            Reach::Even(reach) => reach,
            Reach::Curved(reach) => return self.grown_on_ground(&reach, frame),
        };
        let mut grown = self.clone();
        let end = if self.cols.end > frame.cols { 2 * frame.cols } else { frame.cols };
        let col = |col: usize, more: i64| (col as i64 + more).clamp(0, end as i64) as usize;
        // The columns that a cell reaches are at their most from the first row or from the last.
        for from in [self.rows.start, self.rows.end - 1] {
            for to in from.saturating_sub(reach.rows)..=from.saturating_add(reach.rows).min(frame.rows - 1) {
                if let Some(more) = (reach.columns)(from, to) {
                    grown.add(to..to + 1, col(self.cols.start, *more.start())..col(self.cols.end, *more.end()));
                }
            }
        }
        Ok(grown)
    }

    fn grown_on_ground(self, reach: &Curved, frame: Frame) -> Result<Self> {
        let round = frame.georef.and_then(Georef::columns_round);
        let down =
            self.rows.clone().flat_map(|row| [self.cols.start, self.cols.end - 1].map(|col| Cell::new(row, col)));
        let across =
            self.cols.clone().flat_map(|col| [self.rows.start, self.rows.end - 1].map(|row| Cell::new(row, col)));
        // Columns are counted from a turn to the west, and each is taken on the turn that is nearest to the window.
        let (turn, middle) = (round.unwrap_or(0), self.cols.start.midpoint(self.cols.end));
        let mut grown = Self { rows: self.rows.clone(), cols: self.cols.start + turn..self.cols.end + turn };
        reach.cover(down.chain(across), &mut |row, cols| {
            let turns = [turn, 0, 2 * turn].into_iter();
            let added = turns.min_by_key(|added| (cols.start.midpoint(cols.end) + added).abs_diff(middle + turn));
            let added = added.unwrap_or(turn);
            grown.add(row..row + 1, cols.start + added..cols.end + added);
            Ok(())
        })?;
        let back = if grown.cols.start >= turn { turn } else { 0 };
        let cols =
            if grown.cols.len() >= frame.cols { 0..frame.cols } else { grown.cols.start - back..grown.cols.end - back };
        Ok(Self { cols, ..grown })
    }
}

impl Area {
    /// The bounding box of its cells on a file of this shape and place, which may have more cells than a map can.
    pub(crate) fn window(
        &self,
        rows: usize,
        cols: usize,
        georef: Option<&Georef>,
        control: &Control,
        warnings: &mut Warnings,
    ) -> Result<Window> {
        let (frame, mut window) = (Frame::placed(rows, cols, georef), Window::default());
        for given in self.0.iter().filter(|_| rows > 0 && cols > 0) {
            let part = of_part(given, frame, control, warnings).map_err(|fault| fault.error().within(Flag::Window))?;
            window.add(part.rows, part.cols);
        }
        window.cols.end = window.cols.end.min(window.cols.start + cols);
        if window.rows.is_empty() {
            return Err(Error::new("it names no cell of the map").within(Flag::Window));
        }
        Ok(window)
    }
}

fn of_part(given: &Given, frame: Frame, control: &Control, warnings: &mut Warnings) -> Result<Window, Fault> {
    let (mut window, reading) = (Window::default(), frame.reading(control));
    let sink: RunSink = &mut |row, cols| {
        window.add(row..row + 1, cols);
        Ok(())
    };
    let text = match given {
        Given::Text(text) => text,
        Given::Geojson(document) => return frame.cover(&document.read(reading)?, warnings, sink).map(|()| window),
        Given::Cells(region) => {
            return Ok(Window::around(region.cells().filter(|cell| cell.row < frame.rows && cell.col < frame.cols)));
        }
    };
    let Some(Part { shape, growth }) = Part::parse(text)? else {
        let file = FilePart::parse(text);
        file.check_is_file(text)?;
        if let Some((cells, other)) =
            file.read(frame, reading, &|source: Source| Placed::aligned(source.whole(control)?.into()), warnings, sink)?
        {
            footprint(&cells, other.map().georef.as_ref(), frame, sink).map_err(|error| error.within(file.path))?;
        }
        return Ok(window.grown(file.growth, frame)?);
    };
    match (shape, frame.georef.and_then(|georef| Some((georef, georef.columns_round()?)))) {
        (Shape::Figure(Figure::Coordinates(Axes::Lonlat, west, east)), Some((georef, round))) if west != east => {
            window = eastward(west, east, georef, round)?;
        }
        (Shape::Figure(Figure::Cells(corner, opposite)), _) => frame.draw(clamped(corner, opposite, frame), sink)?,
        (Shape::Figure(figure), _) => frame.draw(figure, sink)?,
        (Shape::Border, _) => window.add(0..frame.rows, 0..frame.cols),
        _ => {
            let cure = "give a rectangle, a point with +N, or a file";
            Err(Error::new(format!("{} is known only once the whole map is read; {cure}", quoted(text))))?;
        }
    }
    Ok(window.grown(growth, frame)?)
}

/// The part of a rectangle that is on the file, if there is one.
fn clamped(corner: Position, opposite: Position, frame: Frame) -> Figure {
    let span = |one: i64, other: i64, size: usize| {
        Some([one.min(other).max(0), one.max(other).min(size as i64 - 1)]).filter(|[first, last]| first <= last)
    };
    match span(corner.row, opposite.row, frame.rows).zip(span(corner.col, opposite.col, frame.cols)) {
        Some(([top, bottom], [left, right])) => {
            Figure::Cells(Position { row: top, col: left }, Position { row: bottom, col: right })
        }
        None => Figure::Cells(corner, opposite),
    }
}

/// The rectangle that runs east from its first corner, on a raster of which `round` columns go round the globe.
fn eastward(west: Pair, east: Pair, georef: &Georef, round: usize) -> Result<Window, Fault> {
    let frame = Frame::placed(georef.rows(), georef.cols(), Some(georef));
    let width = if east[0] < west[0] { (east[0] - west[0]).rem_euclid(360.0) } else { east[0] - west[0] };
    let start = (west[0] + 180.0).rem_euclid(360.0) - 180.0;
    let start = if start + width > 360.0 { start - 360.0 } else { start };
    let (mut rows, mut runs) = (Window::default(), Vec::new());
    frame.draw(
        Figure::Coordinates(Axes::Lonlat, [start, west[1]], [start + width.min(360.0), east[1]]),
        &mut |row, cols| {
            rows.add(row..row + 1, cols.clone());
            runs.extend(Some(cols).filter(|cols| runs.last() != Some(cols)));
            Ok(())
        },
    )?;
    runs.sort_unstable_by_key(|run| run.start);
    let mut covered = 0;
    for run in runs {
        if run.start > covered && covered > 0 {
            // The columns between are those that the rectangle leaves out, on its way round.
            return Ok(Window { cols: run.start..(round + covered).max(rows.cols.end), ..rows });
        }
        covered = covered.max(run.end);
    }
    // With none left out, it still starts where it was asked to.
    let first = georef.cell_at_lonlat(Point::new(start + 1e-9, georef.centre_latitude(rows.rows.start)));
    match first.ok().filter(|_| rows.cols.len() >= round && georef.transform()[1] > 0.0) {
        Some(cell) if cell.col % round > 0 => Ok(Window { cols: cell.col..cell.col + round, ..rows }),
        _ => Ok(rows),
    }
}

/// Gives the file's cells under the bounding box of these cells of another raster, on whatever grid that is.
fn footprint(cells: &Mask, place: Option<&Georef>, frame: Frame, sink: RunSink) -> Result<()> {
    let Window { mut rows, cols } = Window::around(cells.cells());
    let Some((georef, place)) = frame.georef.zip(place).filter(|(ours, theirs)| ours.check_same_grid(theirs).is_err())
    else {
        if (cells.rows(), cells.cols()) != (frame.rows, frame.cols) {
            return Err(Error::new("a raster of another shape can be a window only if both are georeferenced"));
        }
        return rows.try_for_each(|row| sink(row, cols.clone()));
    };
    let corners =
        [rows.start, rows.end].map(|row| [cols.start, cols.end].map(|col| place.point(row as f64, col as f64)));
    let overlay = match place.system().filter(|_| georef.is_on_earth()) {
        Some(crs) => Overlay::new(georef, crs)?,
        None => Overlay::direct(georef),
    };
    if !rows.is_empty() {
        overlay.rectangle(Bounds::of(corners.as_flattened().iter().copied()), sink)?;
    }
    Ok(())
}
