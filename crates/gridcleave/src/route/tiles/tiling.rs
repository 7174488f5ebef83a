//! The map in tiles of 8×8 cells.

use crate::memory::bytes_of;
use crate::{Cell, Mask, Terrain};

/// The map in tiles, with a rim of empty ones. Bit `8 * row + col` is a cell.
pub(in crate::route) struct Tiling {
    pub(super) across: usize,
    pub(super) open: Vec<u64>,
    pub(super) walls: Vec<u64>,
}

impl Tiling {
    pub(in crate::route) fn new(terrain: &Terrain) -> Self {
        let (rows, cols) = terrain.layout.shape();
        let across = cols.div_ceil(8) + 2;
        let tiled = |mask: &Mask| {
            let mut tiles = vec![0; across * (rows.div_ceil(8) + 2)];
            for top in (0..rows).step_by(8) {
                let band = &mut tiles[(top / 8 + 1) * across + 1..][..across - 2];
                for (left, tiles) in (0..).step_by(64).zip(band.chunks_mut(8)) {
                    let valid = u64::MAX >> (64 - (cols - left).min(64));
                    let line = |row: usize| if row < rows { mask.window(row * cols + left) & valid } else { 0 };
                    let lines: [[u8; 8]; 8] = std::array::from_fn(|row| line(top + row).to_le_bytes());
                    for (place, tile) in tiles.iter_mut().enumerate() {
                        *tile = u64::from_le_bytes(lines.map(|line| line[place % 8]));
                    }
                }
            }
            tiles
        };
        Self { across, open: tiled(&terrain.passable), walls: tiled(&terrain.breachable()) }
    }

    pub(in crate::route) fn mend(&mut self, terrain: &Terrain, cells: &[Cell]) {
        for &cell in cells {
            let Patch { tile, cells: bit } = self.locate(cell);
            self.open[tile] = self.open[tile] & !bit | if terrain.is_passable(cell) { bit } else { 0 };
            self.walls[tile] = self.walls[tile] & !bit | if terrain.is_breachable(cell) { bit } else { 0 };
        }
    }

    pub(in crate::route) fn bytes(&self) -> u64 {
        bytes_of(&self.open) + bytes_of(&self.walls)
    }

    pub(super) fn first_of(&self, Patch { tile, cells }: Patch) -> Cell {
        let bit = cells.trailing_zeros() as usize;
        Cell::new((tile / self.across - 1) * 8 + bit / 8, (tile % self.across - 1) * 8 + bit % 8)
    }

    pub(super) fn locate(&self, cell: Cell) -> Patch {
        Patch {
            tile: (cell.row / 8 + 1) * self.across + cell.col / 8 + 1,
            cells: 1 << (cell.row % 8 * 8 + cell.col % 8),
        }
    }
}

/// Some cells of one tile.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) tile: usize,
    pub(super) cells: u64,
}
