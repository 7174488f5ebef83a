//! Shrinks a map to its summits and saddles.
//!
//! Take the cells in a strict order, and call a later one *higher*. A *summit* has no higher neighbour. Any other cell
//! is joined to a higher neighbour for as long as it is land, and so to the summit that such steps lead to; the cells
//! of one summit are its *basin*. Where a cell's higher neighbours hold together within the ring round it, the
//! cell joins nothing new. The rest are *saddles*, with two to four *arms*. So connected components need only be
//! followed among summits, and change only at saddles (Carr, Snoeyink and Axen, "Computing contour trees in all
//! dimensions", 2003; Maadasamy, Doraiswamy and Natarajan, 2012).

mod band;
mod capped;
mod ring;

use band::Band;
use ring::{Ring, SADDLE};

use super::adjacency::Adjacency;
use super::order::STRETCH;
use crate::memory::{filled, prefetch};
use crate::{Control, Result, threads};

/// A cell's summit, and whether the cell is a saddle. No two summits are side by side, so their numbers take 30 bits.
#[derive(Clone, Copy)]
pub(super) struct Label(u32);

impl Label {
    /// Numbered from 1; 0 for a cell that is not land.
    pub(super) fn summit(self) -> u32 {
        self.0 & (SADDLE - 1)
    }

    pub(super) fn is_saddle(self) -> bool {
        self.0 & SADDLE != 0
    }
}

pub(super) struct Basins {
    pub(super) adjacency: Adjacency,
    /// For each cell, a bit for each step that leads to a higher cell.
    pub(super) higher: Vec<u8>,
    labels: Vec<u32>,
    /// One more than the last summit's number.
    pub(super) summits: usize,
    rings: Box<[Ring; 256]>,
}

impl Basins {
    /// The order is by key and then position. Keys that are not land must be lower than those that are, or NaN.
    pub(super) fn new<Key: Copy + PartialOrd + Sync>(
        keys: &[Key],
        is_land: impl Fn(Key) -> bool + Sync,
        adjacency: Adjacency,
        control: &Control,
    ) -> Result<Self> {
        let steps = adjacency.contact.bits();
        let rings = Box::new(std::array::from_fn(|higher| Ring::new(higher as u8, adjacency.contact)));
        let (mut higher, mut labels) = (filled(0, keys.len()), filled(0, keys.len()));
        let threads = if keys.len() < STRETCH { 1 } else { control.thread_count() };
        // Threads work on bands of positions. The answer does not depend on them, but few links leave long ones.
        let len = if cfg!(test) { 50 } else { keys.len().div_ceil(threads).clamp(STRETCH, 1 << 22) };

        let mut counts = vec![0; keys.len().div_ceil(len)];
        let bands = (0..).step_by(len).zip(higher.chunks_mut(len)).zip(&mut counts);
        let compare = |(): &mut (), ((first, higher), count): ((usize, &mut [u8]), &mut u32)| {
            ring::compare(keys, &adjacency, first, higher);
            let is_summit = |(&bits, &key): (&u8, &Key)| (bits & steps == 0) & is_land(key);
            *count = higher.iter().zip(&keys[first..]).map(|cell| u32::from(is_summit(cell))).sum();
            Ok(())
        };
        threads::share(bands, threads, |_| control.report(0.5), compare)?;
        let summits = counts.iter_mut().fold(1, |next, count| next + std::mem::replace(count, next)) as usize;

        let mut left = vec![Vec::new(); counts.len()];
        let bands = (0..).step_by(len).zip(labels.chunks_mut(len)).zip(higher.chunks(len));
        let bands = bands.map(|((first, labels), higher)| Band { first, labels, higher, rings: &rings });
        let resolve = |(): &mut (), ((mut band, next), left): ((Band<'_>, u32), &mut Vec<u32>)| {
            band.link(&adjacency, |position| is_land(keys[position]), next);
            band.resolve(left);
            Ok(())
        };
        threads::share(bands.zip(counts).zip(&mut left), threads, |_| control.report(0.55), resolve)?;
        let mut whole = Band { first: 0, labels: &mut labels, higher: &higher, rings: &rings };
        for positions in left {
            control.report(0.6)?;
            positions.into_iter().for_each(|position| _ = whole.compress(position as usize));
        }
        Ok(Self { adjacency, higher, labels, summits, rings })
    }

    #[inline(always)]
    pub(super) fn label(&self, position: usize) -> Label {
        Label(self.labels[position])
    }

    /// A summit for each arm of a saddle; some may be the same.
    #[inline(always)]
    pub(super) fn arms(&self, position: usize) -> [u32; 4] {
        let arms = self.rings[usize::from(self.higher[position])].arms;
        let offsets = self.adjacency.at(position);
        arms.map(|arm| self.label(position.wrapping_add_signed(offsets[usize::from(arm & 7)] as isize)).summit())
    }

    /// Starts to load what a look round this cell will need.
    #[inline(always)]
    pub(super) fn prefetch_around(&self, position: usize) {
        prefetch(&self.higher, position);
        prefetch(&self.labels, position);
        prefetch(&self.labels, position.wrapping_sub(self.adjacency.shape.1));
        prefetch(&self.labels, position + self.adjacency.shape.1);
    }
}
