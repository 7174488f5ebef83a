//! Leads every cell of a run of positions to its summit.
//!
//! Until then its label is a *link*: the position of a cell further up.

use std::hint::select_unpredictable as select;

use super::ring::{Ring, SADDLE};
use crate::melt::adjacency::Adjacency;

/// The bit of a label that is not a link.
const SUMMIT: u32 = 1 << 31;

pub(super) struct Band<'a> {
    /// The position of its first cell.
    pub(super) first: usize,
    pub(super) labels: &'a mut [u32],
    pub(super) higher: &'a [u8],
    pub(super) rings: &'a [Ring; 256],
}

impl Band<'_> {
    /// Numbers the summits from `next` on, and links every other cell. `is_land` is asked of positions.
    pub(super) fn link(&mut self, adjacency: &Adjacency, is_land: impl Fn(usize) -> bool, mut next: u32) {
        // Where no label is needed this one is read, so that no fresh page is read before it is written.
        self.labels[0] = SUMMIT;
        for (run, offsets) in adjacency.runs(self.first..self.first + self.labels.len()) {
            let mut ascents = [0; 16];
            ascents[..8].copy_from_slice(offsets);
            for position in run {
                let (place, is_land) = (position - self.first, is_land(position));
                let step = self.rings[usize::from(self.higher[place])].ascent;
                let ascent = select(is_land, ascents[usize::from(step & 15)], 0) as isize;
                let summit = SUMMIT | select(is_land, next, 0);
                next += u32::from(is_land & (ascent == 0));
                let above = place.wrapping_add_signed(ascent);
                let own = select(ascent == 0, summit, self.first.wrapping_add(above) as u32);
                self.labels[place] = select(above < place, self.labels[select(above < place, above, 0)], own);
            }
        }
    }

    /// Follows the links to their summits, and lists the positions of those that leave the band first. Nearly all take
    /// three steps or fewer, which are taken without a branch.
    pub(super) fn resolve(&mut self, left: &mut Vec<u32>) {
        let (first, len) = (self.first as u32, self.labels.len());
        for place in (0..len).rev() {
            let mut at = place;
            for _ in 0..3 {
                let above = self.labels[at].wrapping_sub(first) as usize;
                at = select(above < len, above, at);
            }
            let mut label = self.labels[at];
            if label < SUMMIT {
                label = self.compress(place);
                left.extend((label < SUMMIT).then_some((self.first + place) as u32));
            } else {
                self.settle(place, label);
            }
        }
    }

    /// The place that a label links to; too great a one if it is no link, or leaves the band.
    #[inline(always)]
    fn place(&self, label: u32) -> usize {
        label.wrapping_sub(self.first as u32) as usize
    }

    #[inline(always)]
    fn settle(&mut self, place: usize, label: u32) {
        let saddle = self.rings[usize::from(self.higher[place])].saddle;
        self.labels[place] = select(label >= SUMMIT, label & !SADDLE | saddle, label);
    }

    /// Gives every cell on the way from this one the label at its end, and returns that.
    pub(super) fn compress(&mut self, mut place: usize) -> u32 {
        let mut end = self.labels[place];
        while let Some(&next) = self.labels.get(self.place(end)) {
            end = next;
        }
        while let Some(&next) = self.labels.get(place) {
            self.settle(place, end);
            place = self.place(next);
        }
        end
    }
}
