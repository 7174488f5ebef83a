//! What a game asks every frame: a change to some cells, and a unit's range.

use gridcleave::{Cell, Kind, Region};

use super::End;
use crate::map::{Area, Grid, options};
use crate::support::{Error, Flag, Result, Warnings, message};

options! {
    /// What to change with [`Grid::update`].
    pub struct UpdateRequest {
        /// The cells to change.
        region: Area;
        /// What they become: open, wall or solid.
        kind: Option<Kind>;
        /// What they cost: 0 or more, or inf.
        cost: Option<f64>;
    }
}

options! {
    /// What to ask of [`Grid::reachable`].
    pub struct ReachRequest {
        /// Where the routes start.
        source: Area;
        /// The most that they may cost.
        max_cost: Option<f64>;
    }
}

/// What an update did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Updated {
    /// The cells of its region.
    pub cells: Region,
    /// The cost that it gave them, if any.
    pub cost: Option<f64>,
    /// What a user should know about the region.
    pub warnings: Warnings,
}

/// The answer of [`Grid::reachable`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reached {
    /// The cells, by row and then column.
    pub cells: Vec<Cell>,
    /// The least cost of each.
    pub costs: Vec<f64>,
    /// What a user should know about the source.
    pub warnings: Warnings,
}

impl Grid {
    /// Changes the kind or the cost of some cells, as [`Terrain::update`](gridcleave::Terrain::update) does. The map's
    /// values and symbols, by which regions may name cells, stay as they were.
    ///
    /// ```
    /// use gridcleave::Kind;
    /// use gridcleave_io::{Grid, Map, ReachRequest, ReadOptions, Settings, UpdateRequest};
    ///
    /// let mut grid = Grid::new(&Map::from_bytes(b"S.#.T", &ReadOptions::default())?, &Settings::default())?;
    /// grid.update(&UpdateRequest::default().region("char:#").kind(Kind::Open).cost(2.5))?;
    /// assert_eq!(grid.reachable(&ReachRequest::default().max_cost(5.0))?.costs, [0.0, 1.0, 3.5, 4.5]);
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    pub fn update(&mut self, request: &UpdateRequest) -> Result<Updated> {
        let UpdateRequest { ref region, kind, cost, ref control } = *request;
        if kind.is_none() && cost.is_none() {
            return Err(Error::new(message!["an update needs ", Flag::Kind, " or ", Flag::Cost]));
        }
        let mut scope = self.scope(control);
        let (cells, warnings) = (scope.region(region, Flag::Region)?, scope.warnings);
        self.change(&cells, kind, cost).map(|()| Updated { cells, cost, warnings })
    }

    /// Each cell within a cost of the source, with no breach, in a time that follows those cells and not the map.
    pub fn reachable(&self, request: &ReachRequest) -> Result<Reached> {
        let max_cost = request.max_cost.ok_or_else(|| Error::new(message![Flag::MaxCost, " is needed"]))?;
        self.check_symbols(&[&request.source])?;
        self.check_measured()?;
        let mut scope = self.scope(&request.control);
        let source = End::Source.resolve(&mut scope, &request.source, &|cell| self.is_closed(cell, false))?;
        let (cells, costs) =
            self.terrain().reachable(&source, max_cost, &self.counted(&request.control))?.into_iter().unzip();
        Ok(Reached { cells, costs, warnings: scope.warnings })
    }
}
