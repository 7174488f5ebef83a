//! Changes a grid's cells.

use gridcleave::{Kind, Raster, Region};

use super::Grid;
use crate::support::{Result, all_cells};

impl Grid {
    /// Updates both terrains. Where a cut has costs of its own, they stay.
    pub(crate) fn change(&mut self, cells: &Region, kind: Option<Kind>, cost: Option<f64>) -> Result<()> {
        if cost.is_some() || kind == Some(Kind::Solid) {
            self.keep_values()?;
        }
        self.terrain.update(cells, kind, cost)?;
        if let Some(terrain) = &mut self.cut_terrain {
            terrain.update(cells, kind, None)?;
        }
        if cells.cells().any(|cell| self.nodata.contains(cell)) {
            self.nodata.intersect_with(self.terrain.solid())?;
        }
        Ok(())
    }

    /// Gives the map its values back where the terrain's costs stand in for them, so that regions still go by them.
    fn keep_values(&mut self) -> Result<()> {
        let Some(are_singles) = self.values_in_terrain else { return Ok(()) };
        let (rows, cols) = (self.terrain.rows(), self.terrain.cols());
        let values = all_cells(rows, cols).map(|cell| self.terrain.cost(cell).unwrap_or(f64::NAN));
        self.map.values = Some(match are_singles {
            true => Raster::new(rows, cols, Vec::from_iter(values.map(|value| value as f32)))?,
            false => Raster::new(rows, cols, Vec::from_iter(values))?,
        });
        self.values_in_terrain = None;
        Ok(())
    }
}
