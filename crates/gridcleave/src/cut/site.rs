//! A cut question as the engines take it: the map in a frame two cells wide.
//!
//! The frame's inner ring is the outside: a target like any other if it is the target, and else a wall. Cells go by
//! their index in the framed map, in masks as in arrays.

use super::spread::{dilated, flooded};
use super::{CutOptions, Target, flow, planar};
use crate::grid::{Layout, Neighbourhood};
use crate::{Argument, Cell, Control, Error, ErrorKind, Mask, Region, Result, Terrain};

#[derive(Clone)]
pub(super) struct Site<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) control: &'a Control,
    /// Its own rim is the frame's outer ring.
    pub(super) layout: Layout,
    /// Whether movers step diagonally.
    pub(super) neighbourhood: Neighbourhood,
    /// Where movers can walk. The other three masks lie within it.
    pub(super) open: Mask,
    pub(super) blockable: Mask,
    pub(super) source: Mask,
    pub(super) target: Mask,
}

/// Each region with all that it reaches through cells that cannot be blocked. They do not touch.
pub(super) struct Ends {
    pub(super) source: Mask,
    pub(super) target: Mask,
}

impl<'a> Site<'a> {
    pub(super) fn new(terrain: &'a Terrain, source: &Region, target: &Target, options: &'a CutOptions) -> Result<Self> {
        let shape @ (rows, cols) = terrain.layout.shape();
        let too_large =
            || Error::new(ErrorKind::TooLarge, format!("a map of {rows}×{cols} is too large to cut; crop it"));
        // The engines number two nodes for each framed cell.
        let layout =
            Layout::new(rows + 2, cols + 2).ok().filter(|layout| layout.len() < 1 << 31).ok_or_else(too_large)?;
        if options.control.check_memory(bytes(terrain, layout, 0)).is_err() {
            // The engine is not known yet, but a refusal should name enough for the likeliest one.
            let takes_flow = options.proof || options.nearest.is_some();
            let engine = if takes_flow { flow::bytes_per_cell::<i64>() } else { planar::BYTES_PER_CELL };
            options.control.check_memory(bytes(terrain, layout, engine))?;
        }
        let mut open = framed(&terrain.walls().union(terrain.solid()).inverse());
        let cells = |region: &Region, argument| {
            region.check_not_empty(shape, argument)?;
            Ok::<_, Error>(framed(&*region.to_mask(rows, cols)?).intersection(&open))
        };
        let source = cells(source, Argument::Source)?;
        let target = match target {
            Target::Region(region) => cells(region, Argument::Target)?,
            Target::Outside => {
                let map = framed(&Mask::blank(rows, cols).inverse());
                dilated(&map, Neighbourhood::Eight).without(&map)
            }
        };
        open = open.union(&target);
        let mut blockable = open.without(&source).without(&target);
        if !terrain.infinite.is_empty() {
            blockable = blockable.without(&framed(&terrain.infinite));
        }
        if let Some(no_build) = &options.no_build {
            no_build.check(shape, Argument::NoBuild)?;
            blockable = blockable.without(&framed(&*no_build.to_mask(rows, cols)?));
        }
        let neighbourhood = Neighbourhood::of(terrain.connectivity());
        Ok(Self { terrain, control: &options.control, layout, neighbourhood, open, blockable, source, target })
    }

    pub(super) fn ends(&self) -> Ends {
        let unblockable = self.open.without(&self.blockable);
        Ends { source: self.reach(&self.source, &unblockable), target: self.reach(&self.target, &unblockable) }
    }

    pub(super) fn blank(&self) -> Mask {
        Mask::blank(self.open.rows(), self.open.cols())
    }

    /// The passable cells that a mover reaches from the seeds.
    pub(super) fn reach(&self, seeds: &Mask, passable: &Mask) -> Mask {
        flooded(seeds, passable, self.neighbourhood)
    }

    /// The cells, and all that a mover reaches from them in one step.
    pub(super) fn around(&self, cells: &Mask) -> Mask {
        dilated(cells, self.neighbourhood)
    }

    /// The steps that movers take, as places in [`STEPS`](crate::grid::STEPS).
    pub(super) fn steps(&self) -> u8 {
        self.neighbourhood.bits()
    }

    /// The map's cell at this index; `None` in the frame.
    pub(super) fn cell(&self, index: usize) -> Option<Cell> {
        let Cell { row, col } = self.layout.cell(index);
        let cell = Cell::new(row.wrapping_sub(1), col.wrapping_sub(1));
        (cell.row < self.terrain.rows() && cell.col < self.terrain.cols()).then_some(cell)
    }

    pub(super) fn cells(&self, indices: impl IntoIterator<Item = usize>) -> Vec<Cell> {
        indices.into_iter().filter_map(|index| self.cell(index)).collect()
    }

    /// What it costs to block this blockable cell.
    pub(super) fn cost(&self, index: usize) -> f64 {
        let row = (index as u32 / self.layout.stride as u32) as usize;
        self.terrain.costs.get(index + 1 - self.layout.stride - 2 * row)
    }

    /// The sum of the costs of these blockable cells.
    pub(super) fn total(&self, cells: &Mask) -> f64 {
        cells.positions().fold(0.0, |sum, index| sum + self.cost(index))
    }

    /// The memory in use with an engine that takes this many bytes a cell.
    pub(super) fn bytes(&self, bytes_per_cell: usize) -> u64 {
        bytes(self.terrain, self.layout, bytes_per_cell)
    }

    pub(super) fn check_memory(&self, bytes_per_cell: usize) -> Result<()> {
        self.control.check_memory(self.bytes(bytes_per_cell))
    }
}

fn bytes(terrain: &Terrain, layout: Layout, bytes_per_cell: usize) -> u64 {
    terrain.bytes() + (2 + bytes_per_cell as u64) * layout.len() as u64
}

/// A mask of the map as a mask of the framed map.
pub(super) fn framed(mask: &Mask) -> Mask {
    mask.framed(2)
}

pub(super) fn unframed(framed: &Mask) -> Mask {
    let (rows, cols) = (framed.rows() - 4, framed.cols() - 4);
    let mut mask = Mask::blank(rows, cols);
    (0..rows).for_each(|row| mask.add_from(framed, (row + 2) * (cols + 4) + 2, row * cols, cols));
    mask
}
