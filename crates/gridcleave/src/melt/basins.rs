//! Shrinks a map to its summits and saddles.
//!
//! Take the cells in a strict order, and call a later one *higher*. A *summit* has no higher neighbour. Any other cell
//! is joined to a higher neighbour for as long as it is land, and so to the summit that such steps lead to; the cells
//! of one summit are its *basin*. Where a cell's higher neighbours hold together within the ring of eight round it, the
//! cell joins nothing new. The rest are *saddles*, with two to four *arms*. So connected components need only be
//! followed among summits, and change only at saddles (Carr, Snoeyink and Axen, "Computing contour trees in all
//! dimensions", 2003; Maadasamy, Doraiswamy and Natarajan, 2012).

use std::hint::select_unpredictable as select;

use super::order::STRETCH;
use crate::grid::{Neighbourhood, STEPS};
use crate::memory::{filled, prefetch};
use crate::{Control, Result, threads};

/// A cell's summit, and whether the cell is a saddle. No two summits are side by side, so their numbers take 30 bits.
/// A label may instead be a *link*: any number of 31 bits, of use to whoever put it there.
#[derive(Clone, Copy)]
pub(super) struct Label(u32);

impl Label {
    const SUMMIT: u32 = 1 << 31;
    const SADDLE: u32 = 1 << 30;

    pub(super) fn link_to(number: usize) -> Self {
        Self(number as u32)
    }

    pub(super) fn link(self) -> Option<usize> {
        (self.0 < Self::SUMMIT).then_some(self.0 as usize)
    }

    /// Numbered from 1; 0 for a cell that is not land.
    pub(super) fn summit(self) -> u32 {
        self.0 & (Self::SADDLE - 1)
    }

    pub(super) fn is_saddle(self) -> bool {
        self.0 & Self::SADDLE != 0
    }
}

/// What follows from the set of a cell's higher neighbours. Offsets are between positions.
#[derive(Clone, Copy)]
struct Ring {
    /// To a higher neighbour, if possible at an earlier position; 0 for a summit.
    ascent: i32,
    /// [`Label::SADDLE`] or 0.
    saddle: u32,
    /// To a cell of each arm; the first stands in for those that are missing.
    arms: [i32; 4],
}

impl Ring {
    fn new(higher: u8, neighbourhood: Neighbourhood, offsets: [isize; 8]) -> Self {
        let (members, sides) = (higher & neighbourhood.bits(), Neighbourhood::Four.bits());
        // The members that hold on to another just before them, clockwise.
        let follows = match neighbourhood {
            Neighbourhood::Four => higher.rotate_left(1) & higher.rotate_left(2),
            Neighbourhood::Eight => higher.rotate_left(1) | (higher.rotate_left(2) & sides),
        };
        let among = |set: u8| [0, 7, 1, 6, 4, 3, 5, 2].into_iter().filter(move |step| set >> step & 1 == 1);
        let first_of = |set: u8| among(set).next().map_or(0, |step| offsets[step] as i32);
        let (ascent, mut arms) = (first_of(members), [first_of(members & !follows); 4]);
        arms.iter_mut().zip(among(members & !follows)).for_each(|(arm, step)| *arm = offsets[step] as i32);
        Self { ascent, saddle: if (members & !follows).count_ones() > 1 { Label::SADDLE } else { 0 }, arms }
    }
}

pub(super) struct Basins {
    pub(super) shape: (usize, usize),
    pub(super) neighbourhood: Neighbourhood,
    /// What each of [`STEPS`] adds to a position.
    pub(super) offsets: [isize; 8],
    /// For each cell, a bit for each of [`STEPS`] that leads to a higher cell.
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
        is_land: impl Fn(Key) -> bool,
        shape: (usize, usize),
        neighbourhood: Neighbourhood,
        control: &Control,
    ) -> Result<Self> {
        let offsets = STEPS.map(|(down, right)| down as isize * shape.1 as isize + right as isize);
        let rings = Box::new(std::array::from_fn(|higher| Ring::new(higher as u8, neighbourhood, offsets)));
        let higher = higher_neighbours(keys, shape.1, offsets, control)?;
        let mut basins =
            Self { shape, neighbourhood, offsets, higher, labels: filled(0, keys.len()), summits: 1, rings };
        for first in (0..keys.len()).step_by(STRETCH) {
            control.report(0.5)?;
            basins.link(first, &keys[first..keys.len().min(first + STRETCH)], &is_land);
        }
        for first in (0..keys.len()).step_by(STRETCH).rev() {
            control.report(0.55)?;
            basins.resolve(first..keys.len().min(first + STRETCH));
        }
        Ok(basins)
    }

    /// Numbers the summits, and links every other cell to one further up.
    fn link<Key: Copy>(&mut self, first: usize, keys: &[Key], is_land: impl Fn(Key) -> bool) {
        let (labels, mut next) = (&mut self.labels[..], self.summits as u32);
        for (position, (&key, &higher)) in (first..).zip(keys.iter().zip(&self.higher[first..])) {
            let ascent = select(is_land(key), self.rings[usize::from(higher)].ascent, 0) as isize;
            let summit = Label::SUMMIT | select(is_land(key), next, 0);
            next += u32::from(is_land(key) & (ascent == 0));
            let own = select(ascent == 0, summit, position.wrapping_add_signed(ascent) as u32);
            labels[position] = select(ascent < 0, labels[position.wrapping_add_signed(ascent.min(0))], own);
        }
        self.summits = next as usize;
    }

    /// Follows the links to their summits. Nearly all take three steps or fewer, which are taken without a branch.
    fn resolve(&mut self, positions: std::ops::Range<usize>) {
        let labels = &mut self.labels[..];
        for (position, &higher) in positions.clone().zip(&self.higher[positions]).rev() {
            let mut at = position;
            for _ in 0..3 {
                at = select(labels[at] < Label::SUMMIT, labels[at] as usize, at);
            }
            let summit = if labels[at] < Label::SUMMIT { compress(labels, position) } else { labels[at] };
            labels[position] = summit & !Label::SADDLE | self.rings[usize::from(higher)].saddle;
        }
    }

    #[inline(always)]
    pub(super) fn label(&self, position: usize) -> Label {
        Label(self.labels[position])
    }

    /// Puts another label on a cell, and returns the one that it had.
    pub(super) fn replace(&mut self, position: usize, label: Label) -> Label {
        Label(std::mem::replace(&mut self.labels[position], label.0))
    }

    /// A summit for each arm of a saddle; some may be the same.
    #[inline(always)]
    pub(super) fn arms(&self, position: usize) -> [u32; 4] {
        let arms = self.rings[usize::from(self.higher[position])].arms;
        arms.map(|arm| self.label(position.wrapping_add_signed(arm as isize)).summit())
    }

    /// Starts to load what a look round this cell will need.
    #[inline(always)]
    pub(super) fn prefetch_around(&self, position: usize) {
        prefetch(&self.higher, position);
        prefetch(&self.labels, position.wrapping_sub(self.shape.1));
        prefetch(&self.labels, position + self.shape.1);
    }
}

/// Gives every cell on the way from this one the label at its end, and returns that.
#[cold]
fn compress(labels: &mut [u32], mut position: usize) -> u32 {
    let mut summit = labels[position];
    while let Some(next) = Label(summit).link() {
        summit = labels[next];
    }
    while let Some(next) = Label(labels[position]).link() {
        labels[position] = summit;
        position = next;
    }
    summit
}

fn higher_neighbours<Key: Copy + PartialOrd + Sync>(
    keys: &[Key],
    cols: usize,
    offsets: [isize; 8],
    control: &Control,
) -> Result<Vec<u8>> {
    const CHUNK: usize = 4096;
    let mut higher = filled(0u8, keys.len());
    // One direction at a time, so that the loops compile to vector code.
    let compare = |(): &mut (), (chunk, higher): (usize, &mut [u8])| {
        for (step, offset) in offsets.into_iter().enumerate() {
            let first = (chunk * CHUNK).max(offset.min(0).unsigned_abs());
            let own = higher.iter_mut().skip(first - chunk * CHUNK).zip(keys.get(first..).unwrap_or(&[]));
            let pairs = own.zip(keys.get(first.wrapping_add_signed(offset)..).unwrap_or(&[]));
            if offset > 0 {
                pairs.for_each(|((bits, own), other)| *bits |= if other >= own { 1 << step } else { 0 });
            } else {
                pairs.for_each(|((bits, own), other)| *bits |= if other > own { 1 << step } else { 0 });
            }
        }
    };
    let threads = if keys.len() < STRETCH { 1 } else { control.thread_count() };
    threads::share(higher.chunks_mut(CHUNK).enumerate(), threads, || control.report(0.5), compare)?;
    for row in higher.chunks_mut(cols) {
        row[0] &= !WESTWARD;
        row[cols - 1] &= !EASTWARD;
    }
    Ok(higher)
}

/// Sets of [`STEPS`].
pub(super) const EASTWARD: u8 = 0b0000_1110;
pub(super) const WESTWARD: u8 = 0b1110_0000;
