//! Connected components of land that only ever grow and merge: a union-find.

use super::order::Entry;
use crate::grid::{Layout, Neighbourhood};
use crate::memory::{filled, prefetch};

/// Marks a missing position, piece or place.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Component {
    pub(super) size: u32,
    /// The position of its first cell.
    pub(super) first: u32,
    /// The piece that it is, in the order in which pieces are met; [`NONE`] for a crumb.
    pub(super) piece: u32,
    /// Its place among the components that the current group of cells touches, or [`NONE`].
    pub(super) place: u32,
}

pub(super) struct Components {
    pub(super) layout: Layout,
    pub(super) offsets: Vec<usize>,
    /// For each rimmed cell, a component that it is part of, or 0 for sea.
    pub(super) labels: Vec<u32>,
    pub(super) parents: Vec<u32>,
    pub(super) components: Vec<Component>,
}

impl Components {
    pub(super) fn new(layout: Layout, neighbourhood: Neighbourhood) -> Self {
        let (offsets, labels) = (layout.neighbours(neighbourhood), filled(0, layout.len()));
        let mut components = Self { layout, offsets, labels, parents: Vec::new(), components: Vec::new() };
        components.add();
        components
    }

    /// The component beside a cell, if a quick look shows that there is just one. Else 0.
    #[inline(always)]
    pub(super) fn sole_neighbour(&self, index: usize) -> u32 {
        let stride = self.layout.stride;
        // Most labels are a root or its child. Taking 1 away makes the sea the greatest.
        let range = |(low, high): (u32, u32), next: usize| {
            let label = self.parents[self.labels[next] as usize];
            (low.min(label.wrapping_sub(1)), high.max(label))
        };
        let mut ends = [index - stride, index - 1, index + 1, index + stride].into_iter().fold((NONE, 0), range);
        if self.offsets.len() == 8 {
            ends = [index - stride - 1, index - stride + 1, index + stride - 1, index + stride + 1]
                .into_iter()
                .fold(ends, range);
        }
        let (low, high) = ends;
        if (low.wrapping_add(1) == high) & (self.parents[high as usize] == high) { high } else { 0 }
    }

    /// Starts to load what a look at this cell will need.
    #[inline(always)]
    pub(super) fn expect(&self, entry: Entry) {
        let (index, stride) = (entry.index(self.layout), self.layout.stride);
        [index - stride, index, index + stride].into_iter().for_each(|index| prefetch(&self.labels, index));
    }

    /// Adds a cell to a component, and returns the component's size.
    #[inline(always)]
    pub(super) fn grow(&mut self, label: u32, entry: Entry) -> u32 {
        self.labels[entry.index(self.layout)] = label;
        let component = &mut self.components[label as usize];
        component.size += 1;
        component.first = component.first.min(entry.position() as u32);
        component.size
    }

    /// A new component with no cell.
    pub(super) fn add(&mut self) -> u32 {
        let label = self.parents.len() as u32;
        self.parents.push(label);
        self.components.push(Component { size: 0, first: NONE, piece: NONE, place: NONE });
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
