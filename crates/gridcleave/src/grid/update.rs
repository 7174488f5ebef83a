//! Changes some cells of a terrain, and mends what follows from them.

use super::builder::positions;
use super::costs::check_cost;
use super::{Cell, Kind, Terrain, Walk};
use crate::{Argument, Error, Region, Result};

impl Terrain {
    /// Gives the region's cells this kind, this cost, or both. Every later answer is that of a terrain built afresh. After
    /// an error, nothing has changed.
    ///
    /// A cell keeps its cost through every kind. One whose cost is nodata opens when it is given another. The time follows the region's cells, but for a pass over the map at the first change that
    /// bears on the costs, and at the first cost that needs a wider type.
    ///
    /// ```
    /// use gridcleave::{Kind, RouteOptions, Terrain};
    ///
    /// let mut terrain = Terrain::builder(2, 3).build()?;
    /// terrain.update(&(0, 1).into(), Some(Kind::Wall), None)?;
    /// terrain.update(&(1, 1).into(), None, Some(2.5))?;
    /// assert_eq!(terrain.route(&(0, 0).into(), &(0, 2).into(), &RouteOptions::default())?.cost(), Some(5.5));
    /// # Ok::<(), gridcleave::Error>(())
    /// ```
    pub fn update(&mut self, region: &Region, kind: Option<Kind>, cost: Option<f64>) -> Result<()> {
        region.check(self.layout.shape(), Argument::Region)?;
        if cost.is_some_and(f64::is_nan) {
            return Err(Error::invalid(
                Argument::Cost,
                "a cost must be 0 or more, not NaN; to bar cells, make them solid",
            ));
        }
        if cost.is_some() && self.walk() == Some(Walk::Naismith) && !self.has_costs {
            let message = "this walk has no costs to change; give it costs from the start, if only zeros";
            return Err(Error::conflict(Argument::Cost, Argument::Walk, message));
        }
        region.cells().try_for_each(|cell| self.planned(cell, kind, cost).map(drop))?;
        let (mut repriced, mut reopened) = (Vec::new(), Vec::new());
        for cell in region.cells() {
            let (before, (kind, cost)) = ((self.kind(cell), self.cost(cell)), self.planned(cell, kind, cost)?);
            self.set(cell, kind, cost);
            let finite = |cost: Option<f64>| cost.filter(|cost| cost.is_finite());
            let (old, new) = (finite(before.1), finite(self.cost(cell)));
            repriced.extend((old != new).then_some(cell.row * self.cols() + cell.col));
            reopened.extend((before.0 != kind || old.is_some() != new.is_some()).then_some(cell));
        }
        let (solid, infinite) = (&self.solid, &self.infinite);
        self.costs.measure(self.layout, &repriced, |position| !solid.get(position) && !infinite.get(position));
        self.can_breach = self.wall_count > 0 && self.size == 1;
        self.typical_step.take();
        self.mend(reopened);
        Ok(())
    }

    /// The kind and the cost, or NaN, that an update gives a cell.
    fn planned(&self, cell: Cell, kind: Option<Kind>, cost: Option<f64>) -> Result<(Kind, f64)> {
        let position = cell.row * self.cols() + cell.col;
        let has_no_height = self.heightless.as_ref().is_some_and(|cells| cells.get(position));
        let is_nodata = self.nodata.get(position);
        let own = || self.cost(cell).unwrap_or_else(|| self.costs.of_solid(self.layout, position));
        let new = cost.unwrap_or_else(|| if is_nodata { f64::NAN } else { own() }) + 0.0;
        let kind = match kind {
            None | Some(Kind::Solid) if has_no_height || new.is_nan() => Kind::Solid,
            Some(_) if has_no_height => {
                return Err(
                    Error::invalid(Argument::Kind, format!("cell {cell} has no height, so it stays solid")).at(cell)
                );
            }
            Some(_) if new.is_nan() => {
                return Err(
                    Error::invalid(Argument::Kind, format!("cell {cell} is nodata; give it a cost too")).at(cell)
                );
            }
            None if is_nodata => Kind::Open,
            kind => kind.unwrap_or(self.kind(cell)),
        };
        if kind != Kind::Solid || cost.is_some() {
            check_cost(cell, new).map_err(|error| error.about(Argument::Cost))?;
        }
        Ok((kind, new))
    }

    fn set(&mut self, cell: Cell, kind: Kind, cost: f64) {
        let position = cell.row * self.cols() + cell.col;
        self.wall_count = self.wall_count + usize::from(kind == Kind::Wall) - usize::from(self.walls.get(position));
        self.walls.put(position, kind == Kind::Wall);
        self.solid.put(position, kind == Kind::Solid);
        self.infinite.put(position, kind != Kind::Solid && cost == f64::INFINITY);
        self.nodata.put(position, cost.is_nan() || self.heightless.as_ref().is_some_and(|cells| cells.get(position)));
        if kind == Kind::Solid {
            self.costs.set_of_solid(position, cost);
        } else if cost.is_finite() {
            self.costs.set(self.lattice, self.layout.index(cell), cost);
        }
    }

    /// Brings the mover's positions, the moves and the engines' views in line with these changed cells.
    fn mend(&mut self, mut changed: Vec<Cell>) {
        let size = self.size;
        let work = (size.saturating_pow(4).saturating_add(64)).saturating_mul(changed.len());
        if work > self.layout.len().max(4096) {
            self.passable = positions(&self.walls.union(&self.solid), size).without(&self.infinite);
            (self.open_moves, self.all_moves, self.routing) = Default::default();
            return;
        }
        let square = || (0..size).flat_map(move |down| (0..size).map(move |right| (down, right)));
        if size > 1 {
            let covering = |cell: Cell| {
                square().filter_map(move |by| Some(Cell::new(cell.row.checked_sub(by.0)?, cell.col.checked_sub(by.1)?)))
            };
            changed = changed.into_iter().flat_map(covering).collect();
        }
        for &cell in &changed {
            let fits = square().all(|by| self.kind(Cell::new(cell.row + by.0, cell.col + by.1)) == Kind::Open);
            self.passable.put(cell.row * self.cols() + cell.col, fits && !self.infinite.contains(cell));
        }
        let lattice = self.lattice.touching();
        let near = Vec::from_iter(changed.iter().flat_map(|&cell| lattice.neighbours(cell).chain([cell])));
        self.mend_moves(&near);
        let mut routing = std::mem::take(&mut self.routing);
        if let Some(kept) = routing.kept_mut().filter(|_| !near.is_empty()) {
            kept.mend(self, &near);
        }
        self.routing = routing;
    }
}
