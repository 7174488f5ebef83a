//! What a grid has read, in forms that need no file, so that a front can store the grid and make it again.

use gridcleave::{Cell, Raster};

use super::{Grid, Map};
use crate::support::{Result, all_cells};

/// A rule or a layer.
#[derive(Debug)]
#[allow(missing_docs, reason = "each holds what it is named for")]
pub enum Stored {
    Table(Vec<(String, f64)>),
    /// On its own grid.
    Raster(Box<Map<'static>>),
    /// The raster that some rules gave. It is read back as a rule that applies [everywhere](crate::Surface::everywhere).
    Result(Raster<'static>),
    Shapes {
        geojson: String,
        crs: Option<String>,
        field: Option<String>,
    },
}

#[doc(hidden)]
impl Grid {
    pub fn stored_layers(&self) -> Vec<(String, Stored)> {
        self.layered.stored(&self.map)
    }

    /// Rules that give the same `costs`, `hardness` or `elevation`. Their tables come first, as those name symbols.
    pub fn stored_rules(&self, option: &str) -> Result<Vec<Stored>> {
        let terrain = self.terrain();
        let of_cells = |number: &dyn Fn(Cell) -> f64| {
            let (rows, cols) = (terrain.rows(), terrain.cols());
            Raster::new(rows, cols, Vec::from_iter(all_cells(rows, cols).map(number))).map(Stored::Result)
        };
        let (tables, is_one) = match option {
            "elevation" => return Ok(Vec::from_iter(self.layered.heights().cloned().map(Stored::Result))),
            "hardness" => &self.tables[0],
            _ => &self.tables[1],
        };
        let mut rules = Vec::from_iter(tables.iter().map(|table| Stored::Table(table.entries.clone())));
        if *is_one && !rules.is_empty() {
            return Ok(rules.split_off(rules.len() - 1));
        }
        rules.retain(|_| self.map.symbols.is_some());
        // A solid cell that is no nodata may have any cost.
        let cost = |cell| terrain.cost(cell).unwrap_or(if self.nodata.contains(cell) { f64::NAN } else { 1.0 });
        rules.push(if option == "hardness" {
            of_cells(&|cell| terrain.hardness(cell).max(1).into())
        } else {
            of_cells(&cost)
        }?);
        Ok(rules)
    }
}
