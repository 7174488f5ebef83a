//! The settled labels, as a tree of steps. Parents are kept per label, not per cell: the best way to a cell need not
//! begin the best way through it.

use crate::memory::bytes_of;
use crate::route::query::Path;
use crate::{Cell, Lattice};

/// In the place of a step, for a label that begins a way. Its parent is then its own rimmed index.
pub(super) const ROOT: u8 = 8;
pub(super) const NO_LABEL: u32 = u32::MAX;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tree {
    parents: Vec<u32>,
    steps: Vec<u8>,
}

impl Tree {
    /// Adds a label, and returns its number.
    #[inline(always)]
    pub(super) fn add(&mut self, parent: u32, step: u8) -> u32 {
        if self.parents.len() == self.parents.capacity() {
            // Doubling would leave too much between two checks of the memory.
            let more = self.parents.len() / 8 + 1024;
            self.parents.reserve_exact(more);
            self.steps.reserve_exact(more);
        }
        self.parents.push(parent);
        self.steps.push(step);
        self.parents.len() as u32 - 1
    }

    /// The way to a label, which is at this rimmed index.
    pub(super) fn path(&self, lattice: Lattice, mut label: u32, mut index: usize) -> Path {
        let layout = lattice.layout;
        let (mut path, offsets) = (vec![layout.cell(index)], layout.offsets());
        while let Some(offset) = offsets.get(usize::from(self.steps[label as usize])) {
            (index, label) = (lattice.next(index, offset.wrapping_neg()), self.parents[label as usize]);
            path.push(layout.cell(index));
        }
        path.reverse();
        path
    }

    pub(super) fn len(&self) -> usize {
        self.parents.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of(&self.parents) + bytes_of(&self.steps)
    }

    pub(super) fn clear(&mut self) {
        self.parents.clear();
        self.steps.clear();
    }
}

/// The best way between the sources and each cell that a search reached.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::route) struct Ways {
    pub(super) lattice: Lattice,
    pub(super) tree: Tree,
    /// Each cell's first label, row after row. A source that no way leaves has none.
    pub(super) first: Vec<u32>,
}

impl Ways {
    /// The way from the sources to a cell that was reached.
    pub(in crate::route) fn path(&self, cell: Cell) -> Path {
        match self.first[cell.row * self.lattice.layout.cols + cell.col] {
            NO_LABEL => vec![cell],
            label => self.tree.path(self.lattice, label, self.lattice.layout.index(cell)),
        }
    }

    /// Orders reached cells from the best way to the worst.
    pub(in crate::route) fn rank(&self, cell: Cell) -> u32 {
        self.first[cell.row * self.lattice.layout.cols + cell.col].wrapping_add(1)
    }

    /// Gives each cell that has a label the entry of the cell at which its way begins.
    pub(in crate::route) fn inherit(&self, entries: &mut [u32]) {
        let mut by_label: Vec<u32> = Vec::with_capacity(self.tree.len());
        for (&parent, &step) in self.tree.parents.iter().zip(&self.tree.steps) {
            let parent = parent as usize;
            by_label.push(if step == ROOT { entries[self.lattice.layout.position(parent)] } else { by_label[parent] });
        }
        for (entry, &label) in entries.iter_mut().zip(&self.first).filter(|(_, label)| **label != NO_LABEL) {
            *entry = by_label[label as usize];
        }
    }

    pub(in crate::route) fn bytes(&self) -> u64 {
        self.tree.bytes() + bytes_of(&self.first)
    }
}
