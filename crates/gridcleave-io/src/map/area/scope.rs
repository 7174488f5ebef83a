//! From the parts of a region to cells of a map.

use std::borrow::Cow;
use std::cell::RefCell;

use gridcleave::{Cell, Connectivity, Control, Kind, Lattice, Mask, Region, Terrain, Wrap};

use super::cells::Cells;
use super::condition::{Comparison, Condition};
use super::frame::{Fault, Frame};
use super::growth::grow;
use super::part::{Figure, Growth, Part, Shape, split_growth, split_not};
use super::snap::{Mark, Moves};
use super::{Area, Given};
use crate::formats::Format;
use crate::map::Map;
use crate::map::surface::{Layered, Table, split_name};
use crate::support::{Error, Flag, Message, Result, Warnings, message};

/// What regions are resolved against.
pub(crate) struct Scope<'a> {
    pub(crate) map: &'a Map<'a>,
    /// The map under its settings, once there is one.
    pub(crate) terrain: Option<&'a Terrain>,
    /// Which cells touch; `None` for a flat map of squares.
    pub(crate) lattice: Option<Lattice>,
    pub(crate) nodata: Option<&'a Mask>,
    /// Set where the map's values live on only as the terrain's costs; true if they were `f32`.
    pub(crate) values_in_terrain: Option<bool>,
    pub(crate) layered: &'a Layered,
    /// The tables that rules have looked the map's own classes up in.
    pub(crate) tables: Vec<Table>,
    /// The memory that the rasters of the rules being evaluated take.
    pub(crate) bound_bytes: u64,
    /// The rasters that those read by bands, where they may.
    #[cfg(feature = "files")]
    pub(crate) banded: Option<Vec<std::sync::Arc<crate::map::read::Banded>>>,
    pub(crate) control: &'a Control,
    pub(crate) warnings: Warnings,
    /// What the regions at hand are for.
    pub(crate) role: Role,
    /// How far points may move off blocked cells, where the user says.
    pub(crate) snap: Option<&'a str>,
    /// The point features of the regions that were last resolved, which may have to move off blocked cells.
    pub(crate) marks: RefCell<Vec<Mark>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Cells,
    /// No step may pass through a polygon, however narrow it is.
    Barrier,
    /// Movers start or end there, so its points must lie on open cells.
    Places,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(map: &'a Map<'a>, control: &'a Control) -> Self {
        Self {
            map,
            terrain: None,
            lattice: None,
            nodata: map.nodata_cells(),
            values_in_terrain: None,
            layered: Layered::NONE,
            tables: Vec::new(),
            bound_bytes: 0,
            #[cfg(feature = "files")]
            banded: None,
            control,
            warnings: Warnings::default(),
            role: Role::Cells,
            snap: None,
            marks: RefCell::default(),
        }
    }

    /// The same scope, in which regions grow over this lattice, and a joined edge is no border.
    pub(crate) fn on(self, lattice: Lattice) -> Self {
        Self { lattice: Some(lattice).filter(|lattice| !lattice.is_flat()), ..self }
    }

    /// Resolves regions that have this role.
    pub(crate) fn in_role<T>(&mut self, role: Role, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.role, role);
        let resolved = resolve(self);
        self.role = before;
        resolved
    }

    /// The same scope with these layers, and no warnings yet.
    pub(crate) fn with<'b>(&self, layered: &'b Layered) -> Scope<'b>
    where
        'a: 'b,
    {
        Scope {
            layered,
            tables: Vec::new(),
            warnings: Warnings::default(),
            marks: RefCell::default(),
            #[cfg(feature = "files")]
            banded: None,
            ..*self
        }
    }

    /// The area's cells. `flag` is the option that gave it.
    pub(crate) fn region(&mut self, area: &Area, flag: Flag) -> Result<Region> {
        let parts = area.0.iter().map(|given| self.part(given).map_err(Fault::error)).collect::<Result<_>>();
        parts.and_then(|parts| self.join(area, parts)).map_err(|error| error.within(flag))
    }

    pub(crate) fn mask(&mut self, area: &Area, flag: Option<Flag>) -> Result<Mask> {
        let mut cells = self.blank()?;
        let named = |error: Error| error.within(flag.map_or("region".into(), Message::from));
        for given in &area.0 {
            let part = self.part(given).map_err(|fault| named(fault.error()))?;
            let part = part.to_mask(self.map.rows, self.map.cols).map_err(|error| named(error.into()))?;
            if let (Given::Text(text), Some(flag), true) = (given, flag, part.is_empty()) {
                self.warnings.push(message![flag.with(text), " names no cell"]);
            }
            cells.union_with(&part)?;
        }
        Ok(cells)
    }

    /// The cells of a source or a target, which must have some. Warns of each part that is empty or all blocked.
    pub(crate) fn end(&mut self, area: &Area, flag: Flag, blocked: &dyn Fn(Cell) -> bool) -> Result<Region> {
        let parts = self.in_role(Role::Places, |scope| scope.open_parts(area, flag, blocked))?;
        if parts.iter().all(|part| part.cells().next().is_none()) {
            let parts = Vec::from_iter(area.texts()).join(" and ");
            let named = if parts.is_empty() { message![flag] } else { message![flag.with(parts)] };
            return Err(Error::new(message![named, " names no cell of the map"]));
        }
        for (given, part) in area.0.iter().zip(&parts).filter(|(_, part)| part.cells().all(blocked)) {
            self.warnings.push(match (given, part.cells().next()) {
                (Given::Text(text), None) => message![flag.with(text), " names no cell"],
                (_, None) => message!["a part of ", flag, " names no cell"],
                (Given::Text(text), Some(_)) => match Part::parse(text) {
                    Ok(Some(Part { growth: Growth::NONE, .. })) => {
                        let grown = flag.with(format_args!("{text}+1"));
                        message!["every cell of ", flag.with(text), " is blocked; ", grown, " adds its neighbours"]
                    }
                    _ => message!["every cell of ", flag.with(text), " is blocked; grow it by +1"],
                },
                (_, Some(cell)) => {
                    let grown = flag.with(format_args!("{cell}+1"));
                    message!["every cell of ", flag, " is blocked; a part such as ", grown, " adds its neighbours"]
                }
            });
        }
        self.join(area, parts).map_err(|error| error.within(flag))
    }

    /// The cells of a site, of which there are none where it misses the map.
    pub(in crate::map) fn site(&mut self, area: &Area) -> Result<Region> {
        let (mut parts, rows, cols) = (Vec::new(), self.map.rows, self.map.cols);
        for given in &area.0 {
            parts.push(match self.part(given) {
                Ok(part) if part.cells().any(|cell| cell.row < rows && cell.col < cols) => part,
                Err(Fault::Other(error)) => return Err(error),
                _ => Cow::Owned(Region::from_iter([])),
            });
        }
        self.join(area, parts)
    }

    /// The parts, with their points moved off blocked cells. A position that was typed moves only under `snap`.
    fn open_parts<'area>(
        &mut self,
        area: &'area Area,
        flag: Flag,
        blocked: &dyn Fn(Cell) -> bool,
    ) -> Result<Vec<Cow<'area, Region>>> {
        let (mut parts, mut moves) = (Vec::new(), Moves::default());
        for given in &area.0 {
            self.marks.take();
            let part = self.part(given).map_err(|fault| fault.error().within(flag))?;
            let mut marks = self.marks.take();
            if self.snap.is_some() && marks.is_empty() && part.cells().nth(1).is_none() {
                marks.extend(part.cells().map(|cell| Mark::of_cell(cell.to_string(), cell)));
            }
            parts.push(self.snapped(&part, &marks, blocked, &mut moves)?.map_or(part, Cow::Owned));
        }
        self.report(moves, flag).map(|()| parts)
    }

    /// Few cells stay a list, so that a query's cost does not grow with the map.
    fn join(&self, area: &Area, mut parts: Vec<Cow<'_, Region>>) -> Result<Region> {
        if parts.len() == 1 {
            return Ok(parts.swap_remove(0).into_owned());
        }
        let mut cells = Cells::new(self.map.rows, self.map.cols);
        for (given, part) in area.0.iter().zip(&parts) {
            // A mask that a caller gave may have the wrong shape.
            let is_unchecked = matches!(given, Given::Cells(_)) && part.cells().nth(1).is_some();
            if is_unchecked || !cells.is_few(part) { cells.add_many(part)? } else { cells.add_few(part)? }
        }
        Ok(cells.finish())
    }

    fn part<'area>(&mut self, given: &'area Given) -> Result<Cow<'area, Region>, Fault> {
        let (cells, growth) = match given {
            Given::Cells(cells) => return Ok(Cow::Borrowed(cells)),
            Given::Text(text) if split_not(text).1.len() < text.len() => {
                let (is_inverted, part) = split_not(text);
                let (rows, cols, part) = (self.map.rows, self.map.cols, Given::Text(part.into()));
                let part = self.in_role(Role::Cells, |scope| scope.part(&part))?;
                let part = part.to_mask(rows, cols)?;
                (Mask::from_fn(rows, cols, |cell| part.contains(cell) != is_inverted)?.into(), Growth::NONE)
            }
            Given::Text(text) => match Part::parse(text)? {
                Some(Part { shape, growth }) => (self.shape(shape, text)?, growth),
                None if self.is_named(text) => {
                    let (head, growth) = split_growth(text);
                    let (name, test) = split_name(head.trim());
                    (self.named_cells(name, test.trim())?, growth)
                }
                #[cfg(feature = "files")]
                None => self.file(text)?,
                #[cfg(not(feature = "files"))]
                None => return Err(super::part::unknown(text).into()),
            },
            #[cfg(feature = "files")]
            Given::Geojson(document) => (self.document(document)?, Growth::NONE),
        };
        if growth != Growth::NONE {
            self.marks.take();
        }
        Ok(Cow::Owned(grow(cells, growth, Frame::of(self.map), self.lattice, self.control)?))
    }

    /// Whether a part is a layer's name, or a condition on a layer or on the slope.
    fn is_named(&self, text: &str) -> bool {
        let (name, test) = split_name(split_growth(text).0.trim());
        let is_condition = Comparison::split(test.trim()).is_some();
        (self.layered.has(name) && (is_condition || test.is_empty())) || (name == "slope" && is_condition)
    }

    fn named_cells(&mut self, name: &str, test: &str) -> Result<Region, Fault> {
        #[cfg(feature = "files")]
        if let Some(features) = self.layered.features(name, test)? {
            return self.features(&features);
        }
        Ok(self.select(name, test)?.into())
    }

    fn shape(&mut self, shape: Shape, text: &str) -> Result<Region, Fault> {
        Ok(Region::from(match shape {
            Shape::Figure(figure) => return self.figure(figure),
            Shape::Border => self.border()?,
            Shape::Exits => self.exits()?,
            Shape::Nodata => self.nodata.cloned().map_or_else(|| self.blank(), Ok)?,
            Shape::Symbol(symbol) => match &self.map.symbols {
                Some(symbols) => symbols.select(&[symbol])?,
                None => Err(Error::new(format!("{text} needs a map of symbols; for numbers, use value=N")))?,
            },
            Shape::Value(condition) => self.values(&condition)?,
        }))
    }

    fn figure(&mut self, figure: Figure) -> Result<Region, Fault> {
        let mut cells = Cells::new(self.map.rows, self.map.cols);
        Frame::of(self.map).draw(figure, &mut |row, cols| cells.add_run(row, cols))?;
        Ok(cells.finish())
    }

    fn blank(&self) -> Result<Mask> {
        Ok(Mask::new(self.map.rows, self.map.cols)?)
    }

    fn border(&self) -> Result<Mask> {
        let flat = || self.map.lattice(Connectivity::Four, Some(Wrap::None));
        Ok(self.lattice.map_or_else(flat, Ok)?.border())
    }

    fn exits(&self) -> Result<Mask> {
        let mut cells = self.border()?;
        cells.subtract(&self.terrain.map_or_else(|| self.map.solid(), |terrain| Ok(terrain.solid().clone()))?)?;
        if let Some(walls) = self.terrain.map(Terrain::walls).or(self.map.walls.as_ref()) {
            cells.subtract(walls)?;
        }
        Ok(cells)
    }

    fn values(&self, condition: &Condition) -> Result<Mask> {
        match (&self.map.values, &self.map.symbols, self.terrain.zip(self.values_in_terrain)) {
            (Some(values), ..) => Ok(condition.select(values)),
            (None, Some(symbols), _) if self.map.format != Some(Format::Movingai) => {
                let digits = symbols.to_bytes(|code| code.wrapping_sub(b'0').min(10))?.with_nodata_value(10.0);
                Ok(condition.select(&digits.with_nodata(symbols.codes.nodata())?))
            }
            (None, None, Some((terrain, single))) => {
                let condition = condition.rounded(|number| if single { f64::from(number as f32) } else { number });
                let passes = |cell| terrain.cost(cell).is_some_and(|value| condition.holds(value));
                Ok(Mask::from_fn(self.map.rows, self.map.cols, passes)?)
            }
            (None, Some(_), _) => Err(Error::new("this map has no values; pick its symbols with char:A")),
            (None, None, None) => Err(Error::new("this map has no values to compare")),
        }
    }

    /// About how much memory the map takes. A terrain's costs take a byte a cell at the least.
    pub(in crate::map) fn held(&self) -> u64 {
        let terrain = self.terrain.map_or(0, |terrain| terrain.rows() as u64 * terrain.cols() as u64);
        self.map.bytes() + self.layered.bytes() + self.bound_bytes + terrain
    }

    /// Whether the cell is on the map, and is a wall or solid.
    pub(crate) fn is_blocked(terrain: &Terrain, cell: Cell) -> bool {
        cell.row < terrain.rows() && cell.col < terrain.cols() && terrain.kind(cell) != Kind::Open
    }
}
