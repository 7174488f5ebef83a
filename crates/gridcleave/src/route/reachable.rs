//! The cells within a cost.

use super::cache::with_workspace;
use super::cost_distance::FieldEngine;
use super::query::{Query, Sources};
use super::{Breaches, dial};
use crate::{Cell, Control, Region, Result, Terrain};

impl Terrain {
    /// Each cell that a route from `source` reaches with no breach at a cost of at most `max_cost`, with its least cost,
    /// by row and then column. After a terrain's first search, the time follows those cells, and not the map,
    /// unless the mover goes at any angle.
    ///
    /// ```
    /// use gridcleave::{Cell, Control, Terrain};
    ///
    /// let terrain = Terrain::builder(1, 100).build()?;
    /// let range = terrain.reachable(&(0, 0).into(), 1.5, &Control::default())?;
    /// assert_eq!(range, [(Cell::new(0, 0), 0.0), (Cell::new(0, 1), 1.0)]);
    /// # Ok::<(), gridcleave::Error>(())
    /// ```
    #[doc(alias("movement range"))]
    pub fn reachable(&self, source: &Region, max_cost: f64, control: &Control) -> Result<Vec<(Cell, f64)>> {
        let query = Query::new(self, Breaches::AtMost(0), 1, control)?.within(max_cost)?;
        query.check_source(source)?;
        let query = Query { sources: Sources::region(source), ..query };
        if self.any_angle {
            let costs = (0..).zip(FieldEngine::AnyAngle.costs(&query)?).filter(|(_, cost)| cost.is_finite());
            return Ok(costs.map(|(at, cost)| (Cell::new(at / self.cols(), at % self.cols()), cost)).collect());
        }
        with_workspace(&query, self.layout.len() as u64 * dial::BYTES_PER_NODE, |query, workspace| {
            let dial = workspace.dial.get_or_insert_default();
            dial.search(query)?;
            let mut cells = Vec::new();
            for (index, cost) in dial.reached() {
                if cells.len() == cells.capacity() {
                    query.meter.reserve(dial.bytes() + 2 * size_of_val(&cells[..]) as u64)?;
                }
                cells.push((self.layout.cell(index), cost));
            }
            Ok(cells)
        })
    }
}
