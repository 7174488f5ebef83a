//! From the parts of a region to cells of a map.

use std::borrow::Cow;

use gridcleave::{Cell, Control, Kind, Mask, Raster, Region, Terrain};

use super::part::{Comparison, Part, Position, Shape};
use super::{Area, Given};
use crate::formats::Format;
use crate::map::Map;
use crate::support::json::Number;
use crate::support::{Error, Flag, Message, Result, Warnings, message};

/// What regions are resolved against.
pub(crate) struct Scope<'a> {
    pub(crate) map: &'a Map<'a>,
    /// The map under its settings, once there is one.
    pub(crate) terrain: Option<&'a Terrain>,
    pub(crate) nodata: Option<&'a Mask>,
    /// Set where the map's values live on only as the terrain's costs; true if they were `f32`.
    pub(crate) values_in_terrain: Option<bool>,
    #[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only regions from files can be large"))]
    pub(crate) control: &'a Control,
    pub(crate) warnings: Warnings,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(map: &'a Map<'a>, control: &'a Control) -> Self {
        Self {
            map,
            terrain: None,
            nodata: map.nodata_cells(),
            values_in_terrain: None,
            control,
            warnings: Warnings::default(),
        }
    }

    /// The area's cells. `flag` is the option that gave it.
    pub(crate) fn region(&mut self, area: &Area, flag: Flag) -> Result<Region> {
        let parts = self.parts(area, Some(flag))?;
        self.join(parts).map_err(|error| error.within(flag))
    }

    pub(crate) fn mask(&mut self, area: &Area, flag: Option<Flag>) -> Result<Mask> {
        let mut cells = self.blank()?;
        for (given, part) in area.0.iter().zip(self.parts(area, flag)?) {
            let part =
                part.to_mask(self.map.rows, self.map.cols).map_err(|error| Error::from(error).within(place(flag)))?;
            if let (Given::Text(text), Some(flag), true) = (given, flag, part.is_empty()) {
                self.warnings.push(message![flag.with(text), " names no cell"]);
            }
            cells.union_with(&part)?;
        }
        Ok(cells)
    }

    /// The cells of a source or a target, which must have some. Warns of each part that is empty or all blocked.
    pub(crate) fn end(&mut self, area: &Area, flag: Flag, blocked: &dyn Fn(Cell) -> bool) -> Result<Region> {
        let parts = self.parts(area, Some(flag))?;
        if parts.iter().all(|part| part.cells().next().is_none()) {
            let parts = Vec::from_iter(area.texts()).join(" and ");
            let named = if parts.is_empty() { message![flag] } else { message![flag.with(parts)] };
            return Err(Error::new(message![named, " names no cell of the map"]));
        }
        for (given, part) in area.0.iter().zip(&parts).filter(|(_, part)| part.cells().all(blocked)) {
            self.warnings.push(match (given, part.cells().next()) {
                (Given::Text(text), None) => message![flag.with(text), " names no cell"],
                (Given::Cells(_), None) => message!["a part of ", flag, " names no cell"],
                (Given::Text(text), Some(_)) => match Part::parse(text) {
                    Ok(Some(Part { growth: 0, .. })) => {
                        let grown = flag.with(format_args!("{text}+1"));
                        message!["every cell of ", flag.with(text), " is blocked; ", grown, " adds its neighbours"]
                    }
                    _ => message!["every cell of ", flag.with(text), " is blocked; grow it by +1"],
                },
                (Given::Cells(_), Some(cell)) => {
                    let grown = flag.with(format_args!("{cell}+1"));
                    message!["every cell of ", flag, " is blocked; a part such as ", grown, " adds its neighbours"]
                }
            });
        }
        self.join(parts).map_err(|error| error.within(flag))
    }

    fn parts<'area>(&mut self, area: &'area Area, flag: Option<Flag>) -> Result<Vec<Cow<'area, Region>>> {
        let resolve = |given: &'area Given| match given {
            Given::Cells(cells) => Ok(Cow::Borrowed(cells)),
            Given::Text(text) => self.part(text).map(Cow::Owned).map_err(|error| error.within(place(flag))),
        };
        area.0.iter().map(resolve).collect()
    }

    /// Single cells stay a list, so that a query's cost does not grow with the map.
    fn join(&self, mut parts: Vec<Cow<'_, Region>>) -> Result<Region> {
        if parts.len() == 1 {
            return Ok(parts.swap_remove(0).into_owned());
        }
        let (lists, masks): (Vec<_>, Vec<_>) = parts.iter().partition(|part| part.cells().nth(1).is_none());
        let list = Region::from_iter(lists.iter().flat_map(|part| part.cells()));
        if masks.is_empty() {
            return Ok(list);
        }
        let mut cells = list.to_mask(self.map.rows, self.map.cols)?.into_owned();
        for part in masks {
            cells.union_with(part.to_mask(self.map.rows, self.map.cols)?.as_ref())?;
        }
        Ok(cells.into())
    }

    fn part(&mut self, text: &str) -> Result<Region> {
        let Some(Part { shape, growth }) = Part::parse(text)? else {
            #[cfg(feature = "files")]
            return super::file::read(text, self).map(Region::from);
            #[cfg(not(feature = "files"))]
            return Err(super::part::unknown(text));
        };
        #[cfg(feature = "files")]
        if let (Shape::LonLat { .. }, Some(georef)) = (&shape, &self.map.georef)
            && let Ok(projection) = georef.projection()
        {
            self.warnings.extend(projection.warning());
        }
        let (bottom, right) = (self.map.rows.saturating_sub(1), self.map.cols.saturating_sub(1));
        let rect = |corner: Cell, opposite: Cell| self.grown_rect(corner, opposite, growth);
        let point = |cell: Cell| rect(cell, cell);
        let cells = match shape {
            Shape::Cell(position) => return point(self.cell(position)?),
            Shape::Rect(corner, opposite) => return rect(self.cell(corner)?, self.cell(opposite)?),
            Shape::Xy { east, north } => return point(self.cell_at(east, north)?),
            Shape::LonLat { lon, lat } => return point(self.cell_at_lonlat(lon, lat)?),
            Shape::Top => return rect(Cell::new(0, 0), Cell::new(0, right)),
            Shape::Bottom => return rect(Cell::new(bottom, 0), Cell::new(bottom, right)),
            Shape::Left => return rect(Cell::new(0, 0), Cell::new(bottom, 0)),
            Shape::Right => return rect(Cell::new(0, right), Cell::new(bottom, right)),
            Shape::Border => self.border()?,
            Shape::Exits => self.exits()?,
            Shape::Nodata => self.nodata.cloned().map_or_else(|| self.blank(), Ok)?,
            Shape::Symbol(symbol) => match &self.map.symbols {
                Some(symbols) => symbols.select(&[symbol])?,
                None => return Err(Error::new(format!("{text} needs a map of symbols; for numbers, use value=N"))),
            },
            Shape::Value(comparison, numbers) => self.values(comparison, &numbers)?,
        };
        Ok(if growth == 0 { cells } else { cells.grown(growth) }.into())
    }

    fn blank(&self) -> Result<Mask> {
        Ok(Mask::new(self.map.rows, self.map.cols)?)
    }

    fn grown_rect(&self, corner: Cell, opposite: Cell, growth: usize) -> Result<Region> {
        let span = |one: usize, other: usize, size: usize| {
            one.min(other).saturating_sub(growth)..=one.max(other).saturating_add(growth).min(size.saturating_sub(1))
        };
        let rows = span(corner.row, opposite.row, self.map.rows);
        let cols = span(corner.col, opposite.col, self.map.cols);
        if rows.clone().count().saturating_mul(cols.clone().count()) <= 64 {
            return Ok(rows.flat_map(|row| cols.clone().map(move |col| Cell::new(row, col))).collect());
        }
        let mut cells = self.blank()?;
        cells.insert_rect(Cell::new(*rows.start(), *cols.start()), Cell::new(*rows.end(), *cols.end()))?;
        Ok(cells.into())
    }

    fn cell(&self, Position { row, col }: Position) -> Result<Cell> {
        let within = |index: i64, size: usize| usize::try_from(index).ok().filter(|&index| index < size);
        within(row, self.map.rows).zip(within(col, self.map.cols)).map(Cell::from).ok_or_else(|| {
            let is_coordinate = self.cell_at(row as f64, col as f64).is_ok();
            let cure = if is_coordinate { format!("; for x and y, write xy:{row},{col}") } else { String::new() };
            let (bottom, right) = (self.map.rows.saturating_sub(1), self.map.cols.saturating_sub(1));
            Error::new(format!(
                "cell {row},{col} is outside the map, which has rows 0 to {bottom} and columns 0 to {right}{cure}"
            ))
        })
    }

    fn cell_at(&self, east: f64, north: f64) -> Result<Cell> {
        #[cfg(feature = "files")]
        if let Some(georef) = &self.map.georef {
            return georef.cell_at(crate::geo::Point { x: east, y: north });
        }
        let within = |index: f64, size: usize| (0.0..size as f64).contains(&index).then_some(index as usize);
        within(north, self.map.rows).zip(within(east, self.map.cols)).map(Cell::from).ok_or_else(|| {
            let (east, north) = (Number(east), Number(north));
            let (bottom, right) = (self.map.rows.saturating_sub(1), self.map.cols.saturating_sub(1));
            Error::new(format!("xy:{east},{north} is outside the map, which has x 0 to {right} and y 0 to {bottom}"))
        })
    }

    fn cell_at_lonlat(&self, lon: f64, lat: f64) -> Result<Cell> {
        #[cfg(feature = "files")]
        if let Some(georef) = &self.map.georef {
            return georef.cell_at_lonlat(crate::geo::Point { x: lon, y: lat });
        }
        let (lon, lat) = (Number(lon), Number(lat));
        Err(Error::new(format!("lonlat:{lon},{lat} needs a georeferenced map; use xy:X,Y or ROW,COL")))
    }

    fn border(&self) -> Result<Mask> {
        let mut cells = self.blank()?;
        let (bottom, right) = (self.map.rows - 1, self.map.cols - 1);
        for corner in [Cell::new(0, right), Cell::new(bottom, 0)] {
            cells.insert_rect(Cell::new(0, 0), corner)?;
            cells.insert_rect(corner, Cell::new(bottom, right))?;
        }
        Ok(cells)
    }

    fn exits(&self) -> Result<Mask> {
        let mut cells = self.border()?;
        cells.subtract(&self.terrain.map_or_else(|| self.map.solid(), |terrain| Ok(terrain.solid().clone()))?)?;
        if let Some(walls) = self.terrain.map(Terrain::walls).or(self.map.walls.as_ref()) {
            cells.subtract(walls)?;
        }
        Ok(cells)
    }

    fn values(&self, comparison: Comparison, numbers: &[f64]) -> Result<Mask> {
        match (&self.map.values, &self.map.symbols, self.terrain.zip(self.values_in_terrain)) {
            (Some(values), ..) => Ok(compare(values, comparison, numbers)),
            (None, Some(symbols), _) if self.map.format != Some(Format::Movingai) => {
                let digits = symbols.to_bytes(|code| code.wrapping_sub(b'0').min(10))?.with_nodata_value(10.0);
                Ok(compare(&digits.with_nodata(symbols.codes.nodata())?, comparison, numbers))
            }
            (None, None, Some((terrain, single))) => {
                let round = |&number: &f64| if single { f64::from(number as f32) } else { number };
                let numbers = Vec::from_iter(numbers.iter().map(round));
                let passes = |cell| terrain.cost(cell).is_some_and(|value| comparison.holds(value, &numbers));
                Ok(Mask::from_fn(self.map.rows, self.map.cols, passes)?)
            }
            (None, Some(_), _) => Err(Error::new("this map has no values; pick its symbols with char:A")),
            (None, None, None) => Err(Error::new("this map has no values to compare")),
        }
    }

    /// Whether the cell is on the map, and is a wall or solid.
    pub(crate) fn is_blocked(terrain: &Terrain, cell: Cell) -> bool {
        cell.row < terrain.rows() && cell.col < terrain.cols() && terrain.kind(cell) != Kind::Open
    }
}

/// What messages call a region.
fn place(flag: Option<Flag>) -> Message {
    flag.map_or("region".into(), Message::from)
}

impl Comparison {
    fn holds(self, value: f64, numbers: &[f64]) -> bool {
        match self {
            Self::Equal => numbers.contains(&value),
            Self::Unequal => !numbers.contains(&value),
            Self::Below => value < numbers[0],
            Self::AtMost => value <= numbers[0],
            Self::Above => value > numbers[0],
            Self::AtLeast => value >= numbers[0],
        }
    }
}

fn compare(values: &Raster<'_>, comparison: Comparison, numbers: &[f64]) -> Mask {
    let numbers = Vec::from_iter(numbers.iter().map(|&number| values.round(number)));
    values.select(|value| comparison.holds(value, &numbers))
}
