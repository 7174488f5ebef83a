//! Which passable cells are joined with no breach: one scan with a union-find, whose roots are the first cells.

use crate::Terrain;
use crate::grid::bits_of;

/// The steps to the neighbours that the scan has passed: north, north-east, west and north-west.
const PASSED: u8 = 0b1100_0011;

/// For each rimmed index of a passable cell, that of the first cell of its component.
pub(super) fn components(terrain: &Terrain) -> Vec<u32> {
    let (layout, moves, offsets) = (terrain.layout, terrain.open_moves(), terrain.layout.offsets());
    let mut parents = vec![0; layout.len()];
    for index in terrain.passable.cells().map(|cell| layout.index(cell)) {
        let mut own = index as u32;
        parents[index] = own;
        for step in bits_of(u64::from(moves[index] & PASSED)) {
            let other = root(&mut parents, index.wrapping_add(offsets[step]));
            parents[own.max(other) as usize] = own.min(other);
            own = own.min(other);
        }
    }
    for index in 0..parents.len() {
        parents[index] = parents[parents[index] as usize];
    }
    parents
}

fn root(parents: &mut [u32], mut index: usize) -> u32 {
    while parents[index] as usize != index {
        parents[index] = parents[parents[index] as usize];
        index = parents[index] as usize;
    }
    index as u32
}
