//! What a cost distance answers.

use crate::route::direction::Compass;
use crate::route::labels::Ways;
use crate::{Cell, Lattice};

/// The answer of [`Terrain::field`](crate::Terrain::field): the least cost of reaching every cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub(super) costs: Vec<f64>,
}

impl Field {
    /// The costs, row after row; `inf` where no route arrives.
    pub fn costs(&self) -> &[f64] {
        &self.costs
    }

    /// [`Field::costs`], with no copy.
    pub fn into_costs(self) -> Vec<f64> {
        self.costs
    }

    /// The number of cells that a route reaches, the starts included.
    pub fn reached(&self) -> usize {
        self.costs.iter().filter(|cost| cost.is_finite()).count()
    }
}

/// The answer of [`Terrain::cost_distance`](crate::Terrain::cost_distance). Its rasters go row after row.
#[derive(Clone, Debug, PartialEq)]
pub struct CostDistance {
    pub(super) lattice: Lattice,
    pub(super) field: Field,
    pub(super) allocation: Option<Vec<u32>>,
    pub(super) directions: Option<Vec<u8>>,
    /// Under a budget, in the place of the directions.
    pub(super) ways: Option<Ways>,
    pub(super) to_source: bool,
}

impl CostDistance {
    /// The least cost of each cell; `inf` where it is unreached.
    pub fn costs(&self) -> &[f64] {
        self.field.costs()
    }

    /// [`CostDistance::costs`], with no copy.
    pub fn into_costs(self) -> Vec<f64> {
        self.field.into_costs()
    }

    /// The number of cells that are reached, the starts included.
    pub fn reached(&self) -> usize {
        self.field.reached()
    }

    /// If asked for: the site at which each cell's way begins or ends, by its place from 1; 0 where it is unreached.
    pub fn allocation(&self) -> Option<&[u32]> {
        self.allocation.as_deref()
    }

    /// Each cell's neighbour on its cheapest way, on the source's side: 1 east, 2 south-east, and so on clockwise to 8;
    /// 0 at the source, and 255 where it is unreached. They are there if they were asked for, and also if paths were,
    /// with a budget of 0 or any.
    #[doc(alias("flow field", "backlink"))]
    pub fn directions(&self) -> Option<&[u8]> {
        self.directions.as_deref()
    }

    /// A cheapest way in the order of travel, both ends included: from the source to this cell, or from it
    /// [to the source](crate::CostDistanceOptions::to_source). `None` if the cell is unreached or off the map, or if
    /// neither paths nor directions were asked for.
    pub fn path(&self, cell: Cell) -> Option<Vec<Cell>> {
        let (rows, cols) = self.lattice.layout.shape();
        if cell.row >= rows || cell.col >= cols || self.costs()[cell.row * cols + cell.col].is_infinite() {
            return None;
        }
        let (mut path, leads_to_source) = match &self.ways {
            Some(ways) => (ways.path(cell), false),
            None => {
                let (directions, compass) = (self.directions()?, Compass::new(self.lattice));
                let next = |&at: &usize| Some(compass.next(at, directions[at])).filter(|&next| next != at);
                let positions = std::iter::successors(Some(cell.row * cols + cell.col), next);
                (positions.map(|position| Cell::new(position / cols, position % cols)).collect(), true)
            }
        };
        if leads_to_source != self.to_source {
            path.reverse();
        }
        Some(path)
    }
}
