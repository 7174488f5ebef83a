//! The parts of a region that need only a map's shape and place, and not its values.

use gridcleave::Cell;

use super::part::{Axes, Figure, Pair, Position};
#[cfg(feature = "files")]
use super::{Role, snap::Mark};
#[cfg(feature = "files")]
use crate::geo::{Bounds, Georef, Overlay, Point};
use crate::map::Map;
use crate::support::json::Number;
use crate::support::{Error, Result, RunSink};

/// Why a part has no cells.
pub(super) enum Fault {
    /// It is well formed, but lies off the map.
    Outside(Error),
    Other(Error),
}

impl<E: Into<Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Other(error.into())
    }
}

impl Fault {
    pub(super) fn error(self) -> Error {
        let (Self::Outside(error) | Self::Other(error)) = self;
        error
    }

    #[cfg(feature = "files")]
    pub(super) fn within(self, path: &std::path::Path) -> Self {
        match self {
            Self::Outside(error) => Self::Outside(error.within(path)),
            Self::Other(error) => Self::Other(error.within(path)),
        }
    }
}

/// A map's shape and place.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub(super) rows: usize,
    pub(super) cols: usize,
    #[cfg(feature = "files")]
    pub(super) georef: Option<&'a Georef>,
    #[cfg(not(feature = "files"))]
    pub(super) georef: std::marker::PhantomData<&'a ()>,
    /// What shapes are laid on it for.
    #[cfg(feature = "files")]
    pub(super) role: Role,
    /// Where point features are recorded, so that they can be moved off blocked cells.
    #[cfg(feature = "files")]
    pub(super) marks: Option<&'a std::cell::RefCell<Vec<Mark>>>,
}

impl<'a> Frame<'a> {
    pub(super) fn of(map: &'a Map<'_>) -> Self {
        #[cfg(feature = "files")]
        return Self::placed(map.rows, map.cols, map.georef.as_ref());
        #[cfg(not(feature = "files"))]
        Self { rows: map.rows, cols: map.cols, georef: std::marker::PhantomData }
    }

    #[cfg(feature = "files")]
    pub(super) fn placed(rows: usize, cols: usize, georef: Option<&'a Georef>) -> Self {
        Self { rows, cols, georef, role: Role::Cells, marks: None }
    }

    /// Gives a figure's cells.
    pub(super) fn draw(self, figure: Figure, sink: RunSink) -> Result<(), Fault> {
        #[cfg(feature = "files")]
        if let (Figure::Coordinates(axes, corner, opposite), Some(georef)) = (figure, self.georef) {
            return placed(georef, axes, corner, opposite, sink);
        }
        let (bottom, right) = (self.rows.saturating_sub(1), self.cols.saturating_sub(1));
        let [first, last] = match figure {
            Figure::Cells(corner, opposite) => [self.cell(corner)?, self.cell(opposite)?],
            Figure::Top => [Cell::new(0, 0), Cell::new(0, right)],
            Figure::Bottom => [Cell::new(bottom, 0), Cell::new(bottom, right)],
            Figure::Left => [Cell::new(0, 0), Cell::new(bottom, 0)],
            Figure::Right => [Cell::new(0, right), Cell::new(bottom, right)],
            Figure::Coordinates(Axes::Xy, corner, opposite) => self.unplaced(corner, opposite)?,
            Figure::Coordinates(Axes::Lonlat, [lon, lat], _) => {
                let (lon, lat) = (Number(lon), Number(lat));
                Err(Error::new(format!("lonlat:{lon},{lat} needs a georeferenced map; use xy:X,Y or ROW,COL")))?
            }
        };
        let cols = first.col.min(last.col)..first.col.max(last.col) + 1;
        Ok((first.row.min(last.row)..=first.row.max(last.row)).try_for_each(|row| sink(row, cols.clone()))?)
    }

    fn cell(self, Position { row, col }: Position) -> Result<Cell, Fault> {
        let within = |index: i64, size: usize| usize::try_from(index).ok().filter(|&index| index < size);
        within(row, self.rows).zip(within(col, self.cols)).map(Cell::from).ok_or_else(|| {
            let point = [row as f64, col as f64];
            let as_xy = self.draw(Figure::Coordinates(Axes::Xy, point, point), &mut |_, _| Ok(()));
            let cure = if as_xy.is_ok() { format!("; for x and y, write xy:{row},{col}") } else { String::new() };
            let (bottom, right) = (self.rows.saturating_sub(1), self.cols.saturating_sub(1));
            Fault::Outside(Error::new(format!(
                "cell {row},{col} is outside the map, which has rows 0 to {bottom} and columns 0 to {right}{cure}"
            )))
        })
    }

    /// The corners of the part of a rectangle that is on a map where `x` counts columns and `y` counts rows.
    fn unplaced(self, corner: Pair, opposite: Pair) -> Result<[Cell; 2], Fault> {
        let span = |axis: usize, size: usize| {
            let (low, high) = (corner[axis].min(opposite[axis]), corner[axis].max(opposite[axis]));
            (high >= 0.0 && low < size as f64 && size > 0).then(|| [low as usize, (high as usize).min(size - 1)])
        };
        let corners = span(1, self.rows).zip(span(0, self.cols));
        corners.map(|(rows, cols)| [0, 1].map(|end| Cell::new(rows[end], cols[end]))).ok_or_else(|| {
            let (east, north) = (Number(corner[0]), Number(corner[1]));
            let (bottom, right) = (self.rows.saturating_sub(1), self.cols.saturating_sub(1));
            let text = format!("xy:{east},{north} is outside the map, which has x 0 to {right} and y 0 to {bottom}");
            Fault::Outside(Error::new(text))
        })
    }
}

/// Gives the cell of a point, or the cells that a rectangle overlaps, on a georeferenced map.
#[cfg(feature = "files")]
fn placed(georef: &Georef, axes: Axes, corner: Pair, opposite: Pair, sink: RunSink) -> Result<(), Fault> {
    let [corner, mut opposite] = [corner, opposite].map(|[x, y]| Point::new(x, y));
    let overlay = match axes {
        Axes::Xy => Overlay::direct(georef),
        Axes::Lonlat => Overlay::lonlat(georef)?,
    };
    if corner == opposite {
        let cell = if axes == Axes::Xy { georef.cell_at(corner) } else { georef.cell_at_lonlat(corner) };
        let cell = cell.map_err(Fault::Outside)?;
        return Ok(sink(cell.row, cell.col..cell.col + 1)?);
    }
    let named = format!("the rectangle {corner}:{opposite}");
    if axes == Axes::Lonlat {
        [corner, opposite].into_iter().try_for_each(Point::check_lonlat)?;
        // From 170 to -170 is across the antimeridian, and not the long way round.
        opposite.x += if corner.x - opposite.x > 180.0 && corner.x - opposite.x < 360.0 { 360.0 } else { 0.0 };
    }
    // No map is this large, and the difference of two such numbers is still finite.
    let bounded = |corner: Point| Point::new(corner.x.clamp(-1e15, 1e15), corner.y.clamp(-1e15, 1e15));
    if overlay.rectangle(Bounds::of([corner, opposite].map(bounded)), sink)? {
        return Ok(());
    }
    Err(Fault::Outside(Error::new(format!("{named} is outside the map, which spans {}", overlay.extent()))))
}
