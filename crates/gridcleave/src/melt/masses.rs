//! Connected land masses that only ever grow and merge: a union-find.

use crate::grid::Layout;
use crate::memory::filled;

/// Marks a missing position, piece or place.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Mass {
    pub(super) size: u32,
    /// The position of its first cell.
    pub(super) first: u32,
    /// The piece that it is, in the order in which pieces are met; [`NONE`] for a crumb.
    pub(super) piece: u32,
    /// Its place among the masses that the current group of cells touches, or [`NONE`].
    pub(super) place: u32,
}

pub(super) struct Masses {
    pub(super) layout: Layout,
    pub(super) offsets: Vec<usize>,
    /// For each rimmed cell, a mass that it is part of, or 0 for sea.
    pub(super) labels: Vec<u32>,
    pub(super) parents: Vec<u32>,
    pub(super) masses: Vec<Mass>,
}

impl Masses {
    pub(super) fn new(layout: Layout, diagonals: bool) -> Self {
        let (offsets, labels) = (layout.neighbours(diagonals), filled(0, layout.len()));
        let mut masses = Self { layout, offsets, labels, parents: Vec::new(), masses: Vec::new() };
        masses.add();
        masses
    }

    /// A new mass with no cell.
    pub(super) fn add(&mut self) -> u32 {
        let label = self.parents.len() as u32;
        self.parents.push(label);
        self.masses.push(Mass { size: 0, first: NONE, piece: NONE, place: NONE });
        label
    }
}

/// The root of a tree of the union-find `parents`, with path halving.
#[inline(always)]
pub(super) fn root(parents: &mut [u32], mut member: u32) -> u32 {
    loop {
        let parent = parents[member as usize];
        let grandparent = parents[parent as usize];
        if parent == grandparent {
            return parent;
        }
        parents[member as usize] = grandparent;
        member = grandparent;
    }
}
