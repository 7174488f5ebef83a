//! The map that routes and cuts work on.

use std::f64::consts::SQRT_2;

use super::{Cell, Charge, Connectivity, Costs, Layout, Mask, Raster, Spacing, check_shape};
use crate::{Argument, Error, Result};

/// What a cell of a [`Terrain`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A route may enter it, and a cut may block it, at its cost.
    Open,
    /// Blocked, but a route may breach it, and then also pays its cost.
    Wall,
    /// Never entered.
    Solid,
}

/// A map of open cells, walls and solid cells, with costs and movement rules. It never changes, and any number of
/// threads may query it at once.
///
/// ```
/// use gridcleave::{Cell, Connectivity, Kind, Mask, Raster, Terrain};
///
/// let walls = Mask::from_slice(1, 3, &[false, true, false])?;
/// let costs = Raster::new(1, 3, vec![2.5, 1.0, f64::NAN])?;
/// let terrain = Terrain::builder(1, 3).walls(&walls).costs(&costs).connectivity(Connectivity::Eight).build()?;
/// assert_eq!(terrain.cost(Cell::new(0, 0)), Some(2.5));
/// assert_eq!(terrain.kind(Cell::new(0, 1)), Kind::Wall);
/// assert_eq!(terrain.kind(Cell::new(0, 2)), Kind::Solid);
/// # Ok::<(), gridcleave::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Terrain {
    pub(crate) layout: Layout,
    pub(crate) costs: Costs,
    pub(crate) spacing: Spacing,
    /// Cells, open or wall, that cost `inf`.
    pub(crate) infinite: Mask,
    /// The solid cells whose cost is nodata.
    pub(crate) nodata: Mask,
    pub(crate) has_walls: bool,
    pub(crate) routing: crate::route::Cache,
    walls: Mask,
    solid: Mask,
    connectivity: Connectivity,
    charge: Charge,
    diagonal: f64,
}

impl Terrain {
    /// Starts a terrain of this shape, on which every cell is open at cost 1 and movers take side steps.
    pub fn builder<'a>(rows: usize, cols: usize) -> TerrainBuilder<'a> {
        TerrainBuilder {
            shape: (rows, cols),
            walls: None,
            solid: None,
            costs: None,
            connectivity: Connectivity::Four,
            charge: Charge::Enter,
            diagonal: SQRT_2,
            spacing: None,
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.layout.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.layout.cols
    }

    /// What the cell is. One off the map is solid.
    pub fn kind(&self, cell: Cell) -> Kind {
        if cell.row >= self.rows() || cell.col >= self.cols() || self.solid.contains(cell) {
            Kind::Solid
        } else if self.walls.contains(cell) {
            Kind::Wall
        } else {
            Kind::Open
        }
    }

    /// The cost of an open cell or a wall, which may be `inf`; `None` for a solid cell.
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        (self.kind(cell) != Kind::Solid)
            .then(|| if self.infinite.contains(cell) { f64::INFINITY } else { self.costs.get(self.layout.index(cell)) })
    }

    /// The walls.
    pub fn walls(&self) -> &Mask {
        &self.walls
    }

    /// The solid cells, nodata included.
    pub fn solid(&self) -> &Mask {
        &self.solid
    }

    /// The open cells and walls that cost `inf`.
    pub fn infinite(&self) -> &Mask {
        &self.infinite
    }

    /// The neighbour rule.
    pub fn connectivity(&self) -> Connectivity {
        self.connectivity
    }

    /// What a route's step pays.
    pub fn charge(&self) -> Charge {
        self.charge
    }

    /// The length of a diagonal step, unless a [`Spacing`] was given.
    pub fn diagonal(&self) -> f64 {
        self.diagonal
    }

    /// The memory that the terrain holds.
    pub(crate) fn bytes(&self) -> u64 {
        let cells = self.layout.len() as u64;
        cells / 2 + cells * self.costs.bytes_per_cell()
    }
}

/// The parts of a [`Terrain`]; see [`Terrain::builder`]. A later call replaces an earlier one of the same name.
#[derive(Clone, Debug)]
#[must_use]
pub struct TerrainBuilder<'a> {
    shape: (usize, usize),
    walls: Option<&'a Mask>,
    solid: Option<&'a Mask>,
    costs: Option<&'a Raster<'a>>,
    connectivity: Connectivity,
    charge: Charge,
    diagonal: f64,
    spacing: Option<Spacing>,
}

impl<'a> TerrainBuilder<'a> {
    /// Makes these cells walls.
    pub fn walls(self, walls: &'a Mask) -> Self {
        Self { walls: Some(walls), ..self }
    }

    /// Makes these cells solid, even if they are walls.
    pub fn solid(self, solid: &'a Mask) -> Self {
        Self { solid: Some(solid), ..self }
    }

    /// Gives each cell a cost from 0 to 1e280, or `inf`, which can never be paid. Nodata cells are solid.
    pub fn costs(self, costs: &'a Raster<'a>) -> Self {
        Self { costs: Some(costs), ..self }
    }

    /// Sets the neighbour rule.
    pub fn connectivity(self, connectivity: Connectivity) -> Self {
        Self { connectivity, ..self }
    }

    /// Sets what a route's step pays.
    pub fn charge(self, charge: Charge) -> Self {
        Self { charge, ..self }
    }

    /// Sets the length of a diagonal step, from 1 to 2. The default is √2, and a side step has length 1.
    pub fn diagonal(self, diagonal: f64) -> Self {
        Self { diagonal, ..self }
    }

    /// Gives steps these lengths, in place of 1 and the diagonal.
    pub fn spacing(self, spacing: Spacing) -> Self {
        Self { spacing: Some(spacing), ..self }
    }

    /// Checks the parts, and copies them into a terrain. Takes time linear in the cells.
    pub fn build(self) -> Result<Terrain> {
        let Self { shape, connectivity, charge, diagonal, .. } = self;
        let layout = Layout::new(shape.0, shape.1)?;
        if !(1.0..=2.0).contains(&diagonal) {
            let message = format!("the length of a diagonal must be from 1 to 2, not {diagonal}");
            return Err(Error::invalid(Argument::Diagonal, message));
        }
        let copy = |mask: Option<&Mask>, name, argument| match mask {
            Some(mask) => {
                check_shape(name, mask.shape(), shape).map(|()| mask.clone()).map_err(|error| error.about(argument))
            }
            None => Mask::new(shape.0, shape.1),
        };
        let mut walls = copy(self.walls, "the walls", Argument::Walls)?;
        let mut solid = copy(self.solid, "the solid cells", Argument::Solid)?;
        let nodata = copy(self.costs.map(Raster::nodata), "the costs", Argument::Costs)?;
        solid.union_with(&nodata)?;
        walls.subtract(&solid)?;
        let (costs, infinite) = match self.costs {
            Some(raster) => Costs::read(layout, raster, &solid)?,
            None => (Costs::UNIT, Mask::blank(shape.0, shape.1)),
        };
        let spacing = self.spacing.map_or_else(|| Spacing::uniform(1.0, 1.0, diagonal, diagonal), Ok)?;
        let (has_walls, routing) = (!walls.is_empty(), Default::default());
        Ok(Terrain {
            has_walls,
            routing,
            layout,
            costs,
            spacing,
            infinite,
            nodata,
            walls,
            solid,
            connectivity,
            charge,
            diagonal,
        })
    }
}
