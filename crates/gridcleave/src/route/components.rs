//! Which passable cells are joined with no breach: one scan with a union-find, whose roots are the first cells.

use crate::grid::bits_of;
use crate::union_find::join;
use crate::{Cell, Terrain};

const NORTH: u8 = 1 << 0;
const NORTH_EAST: u8 = 1 << 1;
const EAST: u8 = 1 << 2;
const WEST: u8 = 1 << 6;
const NORTH_WEST: u8 = 1 << 7;

/// For each rimmed index of a passable cell, that of the first cell of its component.
pub(super) fn components(terrain: &Terrain) -> Vec<u32> {
    let (layout, moves, offsets) = (terrain.layout, terrain.open_moves(), terrain.layout.offsets());
    let mut parents = vec![0; layout.len()];
    for row in 0..layout.rows {
        let upward = if row == 0 { NORTH_WEST | NORTH | NORTH_EAST } else { 0 };
        for (col, index) in layout.row(row).enumerate() {
            let leftward = if col == 0 { WEST | NORTH_WEST } else { 0 };
            let across = upward | leftward | if col + 1 == layout.cols { NORTH_EAST } else { 0 };
            let steps = if terrain.passable.get(row * layout.cols + col) { moves[index] & !across } else { 0 };
            let (left, above) = (moves[index - 1], moves[index - layout.stride]);
            parents[index] = if steps & WEST != 0 { parents[index - 1] } else { index as u32 };
            // Most steps up lead to cells that are joined already by way of a neighbour.
            let by_way = |first: u8, from: u8, second: u8| steps & first != 0 && from & second != 0;
            let joined = (u8::from(by_way(WEST, left, NORTH) && above & WEST != 0) * NORTH)
                | (u8::from(by_way(NORTH, above, EAST)) * NORTH_EAST)
                | (u8::from(by_way(NORTH, above, WEST)) * NORTH_WEST);
            for step in bits_of(u64::from(steps & (NORTH | NORTH_EAST | NORTH_WEST) & !joined)) {
                join(&mut parents, index as u32, index.wrapping_add(offsets[step]) as u32);
            }
        }
    }
    // The scan left out the steps across a seam. Each has an end on the first row or column.
    let edges = (0..layout.rows).map(|row| Cell::new(row, 0)).chain((0..layout.cols).map(|col| Cell::new(0, col)));
    for index in edges.filter(|&cell| terrain.is_passable(cell)).map(|cell| layout.index(cell)) {
        for step in bits_of(moves[index].into()) {
            join(&mut parents, index as u32, terrain.lattice.next(index, offsets[step]) as u32);
        }
    }
    for index in 0..parents.len() {
        parents[index] = parents[parents[index] as usize];
    }
    parents
}
