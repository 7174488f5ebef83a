//! The lengths of the steps from each rimmed index.

use super::coarse;
use crate::{Cell, Lattice, Spacing, Terrain};

pub(super) struct Lengths {
    lattice: Lattice,
    table: Table,
}

enum Table {
    Same([f64; 8]),
    ByRow(Vec<[f64; 8]>),
    ByBlock(Spacing),
}

impl Lengths {
    pub(super) fn new(terrain: &Terrain) -> Self {
        let (lattice, spacing) = (terrain.lattice, &terrain.spacing);
        let of_row = |row: usize| spacing.steps_from(lattice, Cell::new(row, 0));
        let table = match spacing.block_width() {
            _ if !crate::IS_FULL || spacing.entries().len() == 1 => Table::Same(of_row(0)),
            None => Table::ByRow((0..terrain.rows()).map(of_row).collect()),
            Some(_) => Table::ByBlock(spacing.clone()),
        };
        Self { lattice, table }
    }

    /// Makes them [`coarse`]. Where they differ along a row, ways seldom tie anyway.
    pub(super) fn coarsen(&mut self) {
        let lengths = match &mut self.table {
            Table::Same(lengths) => &mut lengths[..],
            Table::ByRow(rows) => rows.as_flattened_mut(),
            Table::ByBlock(_) => &mut [],
        };
        lengths.iter_mut().for_each(|length| *length = coarse(*length));
    }

    #[inline(always)]
    pub(super) fn all(&self, index: usize) -> [f64; 8] {
        match &self.table {
            Table::Same(lengths) => *lengths,
            Table::ByRow(rows) => rows[self.lattice.layout.cell(index).row],
            Table::ByBlock(spacing) => self.all_by_block(spacing, index),
        }
    }

    #[inline(always)]
    pub(super) fn one(&self, index: usize, step: usize) -> f64 {
        match &self.table {
            Table::Same(lengths) => lengths[step % 8],
            Table::ByRow(rows) => rows[self.lattice.layout.cell(index).row][step % 8],
            Table::ByBlock(spacing) => self.all_by_block(spacing, index)[step % 8],
        }
    }

    #[inline(never)]
    fn all_by_block(&self, spacing: &Spacing, index: usize) -> [f64; 8] {
        spacing.steps_from(self.lattice, self.lattice.layout.cell(index))
    }
}
