//! The map that routes and cuts work on.

use std::sync::OnceLock;

use super::{
    Cell, Charge, Connectivity, Costs, Lattice, Layout, Mask, Memo, Neighbourhood, Relief, Spacing, Walk, Wrap, named,
};
use crate::{Control, Result};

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

named!(Kind, "kind of cell": Open = "open", Wall = "wall", Solid = "solid");

/// A map of open cells, walls and solid cells, with costs and movement rules. Any number of threads may query it at
/// once, between [updates](Terrain::update).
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
    pub(crate) lattice: Lattice,
    pub(crate) costs: Costs,
    pub(crate) spacing: Spacing,
    /// Cells, open or wall, that cost `inf`.
    pub(crate) infinite: Mask,
    /// The solid cells whose cost or height is nodata.
    pub(crate) nodata: Mask,
    /// The cells on which a route may stand with no breach.
    pub(crate) passable: Mask,
    /// By rimmed index, the cells that a search may leave only if it starts on them.
    pub(crate) exits: Option<Mask>,
    pub(crate) any_angle: bool,
    pub(crate) can_breach: bool,
    /// Whether costs were given.
    pub(crate) has_costs: bool,
    pub(crate) relief: Option<Relief>,
    /// A rimmed array of what each cell takes from the budget if it is a wall.
    pub(crate) hardness: Option<Vec<u32>>,
    pub(crate) routing: Memo,
    /// A step cost by which searches size their buckets.
    pub(crate) typical_step: OnceLock<f64>,
    pub(super) open_moves: OnceLock<Vec<u8>>,
    pub(super) all_moves: OnceLock<Vec<u8>>,
    /// The cells whose height is nodata, if there are any.
    pub(super) heightless: Option<Mask>,
    pub(super) walls: Mask,
    pub(super) wall_count: usize,
    pub(super) solid: Mask,
    pub(super) charge: Charge,
    pub(super) diagonal: f64,
    pub(super) size: usize,
}

impl Terrain {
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
        self.lattice.connectivity
    }

    /// Which edges are joined.
    pub fn wrap(&self) -> Wrap {
        self.lattice.wrap
    }

    /// Which cells are neighbours.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// Whether a mover may go [in any direction](super::TerrainBuilder::any_angle).
    pub fn any_angle(&self) -> bool {
        self.any_angle
    }

    /// What a route's step pays.
    pub fn charge(&self) -> Charge {
        self.charge
    }

    /// The length of a diagonal step, unless a [`Spacing`] was given.
    pub fn diagonal(&self) -> f64 {
        self.diagonal
    }

    /// How a route's costs follow from the heights, if they do.
    pub fn walk(&self) -> Option<Walk> {
        self.relief.as_ref()?.walk
    }

    /// The steepest step that a route may take, in degrees, if there is a limit.
    pub fn max_slope(&self) -> Option<f64> {
        Some(self.relief.as_ref()?.limit.as_ref()?.degrees)
    }

    /// The side of a route's mover, in cells.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The cells to which a route may step, if nothing is in its way.
    pub(crate) fn neighbourhood(&self) -> Neighbourhood {
        self.lattice.neighbourhood()
    }

    /// Whether the cell at this rimmed index is an [exit](super::TerrainBuilder::exits).
    #[inline(always)]
    pub(crate) fn is_exit(&self, index: usize) -> bool {
        self.exits.as_ref().is_some_and(|exits| exits.get(index))
    }

    /// Whether the map is flat, of square cells, and has no exits.
    pub(crate) fn is_plain(&self) -> bool {
        self.lattice.is_flat() && self.exits.is_none()
    }

    /// The memory that the terrain holds, but for idle workspaces.
    pub fn bytes(&self) -> u64 {
        let heights = self.relief.as_ref().map_or(0, |relief| relief.heights.bytes_per_cell());
        let hardness = if self.hardness.is_some() { 4 } else { 0 };
        let moves = [&self.open_moves, &self.all_moves].into_iter().filter_map(OnceLock::get).count() as u64;
        let cells = self.layout.len() as u64;
        cells * 5 / 8
            + size_of_val(self.spacing.entries()) as u64
            + self.costs.bytes(self.layout)
            + cells * (heights + hardness + moves)
            + self.routing.kept().map_or(0, |kept| kept.lasting_bytes())
    }

    /// Fails unless a job of this many bytes fits beside the terrain. Frees idle workspaces that are in its way.
    pub(crate) fn make_room(&self, control: &Control, bytes: u64) -> Result<()> {
        let bytes = self.bytes() + bytes;
        control.check_memory(bytes)?;
        if let Some(kept) = self.routing.kept()
            && control.check_memory(bytes + kept.idle_bytes()).is_err()
        {
            kept.release();
        }
        Ok(())
    }
}
