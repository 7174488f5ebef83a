//! Per-cell state that is cleared in time that follows what was used.

use std::ops::{Index, IndexMut, Range};

use crate::memory::{bytes_of, filled, zeros};

const BLOCK: usize = 128;

/// An array of zeros. Whoever writes to an entry must [`touch`](Scratch::touch) it.
#[derive(Default)]
pub(super) struct Scratch<T> {
    entries: Vec<T>,
    dirty: Vec<bool>,
    dirty_blocks: Vec<u32>,
}

impl<T: Copy + Default> Scratch<T> {
    /// Makes it all zeros, and at least this long. Pages that are never written take no memory.
    pub(super) fn reset(&mut self, len: usize) {
        if self.entries.len() < len {
            let blocks = len.div_ceil(BLOCK);
            *self = Self { entries: zeros(blocks * BLOCK), dirty: vec![false; blocks], dirty_blocks: vec![] };
        }
        for block in self.dirty_blocks.drain(..).map(|block| block as usize) {
            self.dirty[block] = false;
            self.entries[block * BLOCK..][..BLOCK].fill(T::default());
        }
    }

    /// For one search that will use all of it; it is never cleared.
    pub(super) fn whole(len: usize) -> Self {
        let blocks = len.div_ceil(BLOCK);
        Self { entries: filled(T::default(), blocks * BLOCK), dirty: vec![true; blocks], dirty_blocks: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn touch(&mut self, index: usize) -> &mut T {
        if !self.dirty[index / BLOCK] {
            self.dirty[index / BLOCK] = true;
            self.dirty_blocks.push((index / BLOCK) as u32);
        }
        &mut self.entries[index]
    }

    pub(super) fn touch_all(&mut self) {
        (0..self.entries.len()).step_by(BLOCK).for_each(|index| _ = self.touch(index));
    }

    /// The stretches that the next reset will clear.
    pub(super) fn touched(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        self.dirty_blocks.iter().map(|&block| block as usize * BLOCK..(block as usize + 1) * BLOCK)
    }

    /// Changes every entry that may not be 0. The rule must keep 0.
    pub(super) fn update_touched(&mut self, rule: impl Fn(T) -> T) {
        for &block in &self.dirty_blocks {
            self.entries[block as usize * BLOCK..][..BLOCK].iter_mut().for_each(|entry| *entry = rule(*entry));
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of(&self.entries)
    }

    pub(super) fn entries_mut(&mut self) -> &mut [T] {
        &mut self.entries
    }

    pub(super) fn entries(&self) -> &[T] {
        &self.entries
    }
}

impl<T> Index<usize> for Scratch<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.entries[index]
    }
}

impl<T> IndexMut<usize> for Scratch<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.entries[index]
    }
}
