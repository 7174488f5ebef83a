//! Propagates the decreases of some potentials, by Dijkstra's search on reduced lengths.
//!
//! Greater decreases go first. Most reduced lengths are 0 or nearly so, and a search that took one cell at a time would
//! wait on memory and on mispredicted branches. So decreases that differ by little share a *bucket*, as in
//! delta-stepping, whose cells are expanded in waves: one loop lists the steps that lower a potential, and another
//! relaxes them, both with no branch. A cell that decreases again within its bucket is expanded again. Where that
//! happens too often, buckets are made narrower.

use std::hint::select_unpredictable;

use super::super::amount::Amount;
use super::super::plane::Plane;
use super::field::{MARK_BITS, Metric, Potentials};
use crate::Result;
use crate::grid::STEP_LISTS;
use crate::memory::prefetch;
use crate::queue::RadixHeap;

/// The most cells in a wave, so that a place in it and a step fit a byte.
const WAVE: usize = 32;
/// In a tag, beside the step that last lowered the cell: there is such a step; the cell has not been expanded since.
const LOWERED: u32 = 8;
const PENDING: u32 = 16;
/// It has been expanded in the present search.
const EXPANDED: u32 = 32;

/// Room for the work on one wave.
struct Wave<A> {
    cells: [u32; WAVE],
    /// The potential that each step from each cell offers.
    offers: [[A; 8]; WAVE],
    /// The places in `offers` of those that are lower than a neighbour's.
    lower: [u8; 8 * WAVE + 8],
    /// The cells whose decrease puts them in the present bucket.
    soon: [u32; 8 * WAVE],
    /// The cells for later buckets, and their potentials then. Many decrease again before they are queued.
    later: [(u32, A); 32 * WAVE],
    later_len: usize,
}

pub(super) struct Dijkstra<'a, M: Metric> {
    plane: &'a Plane<'a>,
    /// A key is `most` less a cell's decrease, shifted down by `shift`.
    queue: RadixHeap,
    most: u64,
    shift: u32,
    /// No greater decrease is still queued.
    queued_most: u64,
    /// The cells in the order in which they are expanded. The present bucket's come last.
    cells: Vec<u32>,
    /// How many of the present bucket's had been expanded before.
    repeats: usize,
    wave: Box<Wave<M::Amount>>,
    lowest: M::Amount,
    pub(super) visits: u64,
}

impl<'a, A: Amount, M: Metric<Amount = A>> Dijkstra<'a, M> {
    pub(super) fn new(plane: &'a Plane<'a>, potentials: &Potentials<'_, M>) -> Self {
        let (cells, offers) = ([0; WAVE], [[A::ZERO; 8]; WAVE]);
        let wave =
            Box::new(Wave { cells, offers, lower: [0; _], soon: [0; _], later: [(0, A::ZERO); _], later_len: 0 });
        let sample = plane.paid.positions().step_by(plane.paid.count() / 64 + 1);
        let mut sample = Vec::from_iter(sample.map(|index| potentials.length(index, 0).into() as u64));
        sample.sort_unstable();
        // A bucket is at first a small share of a short step.
        let shift =
            sample.get(sample.len() / 4).and_then(|length| length.checked_ilog2()).unwrap_or(0).saturating_sub(5);
        let queue = RadixHeap::default();
        Self {
            plane,
            queue,
            most: 0,
            shift,
            queued_most: 0,
            cells: Vec::new(),
            repeats: 0,
            wave,
            lowest: A::ZERO,
            visits: 0,
        }
    }

    /// The step that last lowered a cell.
    pub(super) fn parent(potentials: &Potentials<'_, M>, index: usize) -> Option<usize> {
        Some(potentials.records[index].tag).filter(|tag| tag & LOWERED != 0).map(|tag| tag as usize % 8)
    }

    /// Relaxes a step across a slit if its reduced length is below 0, and then bars it until it is tried again. Returns
    /// the cell that it enters, if that had not decreased yet.
    pub(super) fn cross(potentials: &mut Potentials<'_, M>, index: usize, step: usize, next: usize) -> Option<u32> {
        let offer = potentials.records[index].settled + potentials.length(index, step);
        let record = &mut potentials.records[next];
        let (level, settled) = (record.level, record.settled);
        if offer < level {
            (record.level, record.tag) = (offer, lowered(record.tag, step as u32));
        }
        potentials.bar(index, step, offer < settled);
        (offer < level && level == settled).then_some(next as u32)
    }

    /// Lowers a cell that has not decreased yet, and returns it.
    pub(super) fn lower(potentials: &mut Potentials<'_, M>, index: usize, by: A) -> u32 {
        let record = &mut potentials.records[index];
        (record.level, record.tag) = (record.level - by, record.tag | PENDING);
        index as u32
    }

    /// Whether another search might take a potential out of range.
    pub(super) fn is_too_low(&self) -> bool {
        self.lowest < -(A::MAX >> 5)
    }

    /// Queues these cells, whose potentials have decreased.
    pub(super) fn start(&mut self, potentials: &Potentials<'_, M>, seeds: &[u32]) {
        self.most = seeds.iter().map(|&seed| decrease(potentials, seed)).max().unwrap_or(0);
        self.queued_most = self.most;
        seeds.iter().for_each(|&seed| self.enqueue(potentials, seed));
    }

    /// Goes on until all decreases above `floor` are propagated, which it tells, or for about this many visits. `done` is the
    /// share of the whole work to report.
    pub(super) fn propagate(
        &mut self,
        potentials: &mut Potentials<'_, M>,
        floor: A,
        visits: usize,
        done: f64,
    ) -> Result<bool> {
        let pause = self.cells.len() + visits;
        while i128::from(self.queued_most) > floor.into() {
            let first = self.cells.len();
            if first >= pause {
                return Ok(false);
            }
            let Some(key) = self.queue.pop(&mut self.cells) else { break };
            let next = self.most as i64 - ((key as i64 + 1) << self.shift);
            self.drop_stale(potentials, first);
            if self.empty_bucket(potentials, first, A::from_i64(next + 1), done)? {
                self.queued_most = next.max(0) as u64;
            } else {
                self.narrow(potentials, first);
            }
        }
        Ok(true)
    }

    /// The cells that the present search has expanded.
    pub(super) fn expanded(&self) -> &[u32] {
        &self.cells
    }

    /// Ends the search, and takes up to `floor` off every decrease.
    pub(super) fn finish(&mut self, potentials: &mut Potentials<'_, M>, floor: A) {
        self.queue.drain(|index| self.cells.push(index));
        for (place, &index) in self.cells.iter().enumerate() {
            prefetch(&potentials.records, self.cells.get(place + 24).map_or(0, |&soon| soon as usize));
            let record = &mut potentials.records[index as usize];
            let level = (record.level + floor).min(record.settled);
            (record.level, record.settled, record.tag) = (level, level, record.tag & !(EXPANDED | PENDING));
            self.lowest = self.lowest.min(level);
        }
        self.cells.clear();
    }

    #[inline(always)]
    fn enqueue(&mut self, potentials: &Potentials<'_, M>, index: u32) {
        self.queue.push((self.most - decrease(potentials, index)) >> self.shift, index);
    }

    /// Drops the cells of the bucket that were done in an earlier one.
    fn drop_stale(&mut self, potentials: &Potentials<'_, M>, first: usize) {
        let (stride, mut kept) = (self.plane.layout().stride, first);
        for place in first..self.cells.len() {
            let index = self.cells[place] as usize;
            [index - stride, index + stride].into_iter().for_each(|row| prefetch(&potentials.records, row));
            self.cells[kept] = index as u32;
            kept += usize::from(potentials.records[index].tag & PENDING != 0);
        }
        self.cells.truncate(kept);
    }

    /// Expands the cells of the bucket, which holds the decreases from `least` up. `false` if it stopped, as most
    /// expansions were repeats.
    fn empty_bucket(&mut self, potentials: &mut Potentials<'_, M>, first: usize, least: A, done: f64) -> Result<bool> {
        let mut left = first;
        self.repeats = 0;
        while left < self.cells.len() {
            if self.shift > 0 && 2 * self.repeats > left - first + 1024 {
                return Ok(false);
            }
            let len = WAVE.min(self.cells.len() - left);
            let count = self.list_steps(potentials, left..left + len);
            self.relax_steps(potentials, count, least);
            (left, self.visits) = (left + len, self.visits + len as u64);
            if self.wave.later_len > 24 * WAVE || left == self.cells.len() {
                self.queue_later(potentials);
            }
            if self.visits % (1 << 16) < len as u64 {
                self.plane.problem.control.report(done)?;
            }
        }
        Ok(true)
    }

    /// Expands these cells of the bucket, and returns how many of their steps lower a potential.
    #[inline(never)]
    fn list_steps(&mut self, potentials: &mut Potentials<'_, M>, places: std::ops::Range<usize>) -> usize {
        let (ahead, steps, wave) = (4 * self.plane.layout().stride, self.plane.chain().bits(), &mut *self.wave);
        let (mut count, mut repeats) = (0, 0);
        for (place, index) in self.cells[places].iter().map(|&index| index as usize).enumerate() {
            let record = &mut potentials.records[index];
            let (level, tag) = (record.level, record.tag);
            record.tag = tag & !PENDING | EXPANDED;
            repeats += usize::from(tag & EXPANDED != 0);
            for soon in [index.wrapping_sub(ahead), index + ahead] {
                prefetch(&potentials.records, soon);
            }
            let (around, lengths) = potentials.around(index);
            let mut list = |offers: [A; 8], steps: u8| {
                let lower = (0..8).fold(0, |bits, step| bits | u8::from(offers[step] < around[step]) << step);
                let (places, len) = STEP_LISTS[usize::from(lower & steps)];
                let places = places + u64::from_le_bytes([8; 8]) * place as u64;
                (wave.cells[place % WAVE], wave.offers[place % WAVE]) = (index as u32, offers);
                wave.lower[count % (8 * WAVE)..][..8].copy_from_slice(&places.to_le_bytes());
                count += usize::from(len);
            };
            if tag >> MARK_BITS == 0 {
                list(lengths.map(|length| level + length), steps);
            } else {
                let offsets = &potentials.offsets[(tag >> MARK_BITS) as usize];
                list(std::array::from_fn(|step| level + lengths[step] + offsets.added[step]), steps & !offsets.barred);
            }
        }
        self.repeats += repeats;
        count
    }

    /// Relaxes the listed steps.
    #[inline(never)]
    fn relax_steps(&mut self, potentials: &mut Potentials<'_, M>, count: usize, least: A) {
        let (offsets, wave, records) = (self.plane.layout().offsets(), &mut *self.wave, &mut potentials.records[..]);
        let (frame, mut soon, mut later) = (self.plane.problem.frame, 0, wave.later_len);
        for (place, step) in wave.lower[..count].iter().map(|&both| (usize::from(both / 8), usize::from(both % 8))) {
            let (next, offer) = ((wave.cells[place] as usize).wrapping_add(offsets[step]), wave.offers[place][step]);
            let next = if frame.wraps() { frame.fold(next) } else { next };
            let record = &mut records[next];
            let (level, highest, tag) = (record.level, record.settled - least, record.tag);
            let (is_lower, is_soon, was_soon) =
                (offer < level, offer <= highest, (level <= highest) & (tag & PENDING != 0));
            (record.level, record.tag) =
                (level.min(offer), select_unpredictable(is_lower, lowered(tag, step as u32), tag));
            (wave.soon[soon % (8 * WAVE)], wave.later[later % (32 * WAVE)]) = (next as u32, (next as u32, offer));
            soon += usize::from(is_lower & is_soon & !was_soon);
            later += usize::from(is_lower & !is_soon);
        }
        wave.later_len = later;
        self.cells.extend_from_slice(&wave.soon[..soon]);
    }

    /// Queues the cells for later buckets, but not those that have decreased again since.
    #[inline(never)]
    fn queue_later(&mut self, potentials: &Potentials<'_, M>) {
        let mut kept = 0;
        for place in 0..std::mem::take(&mut self.wave.later_len) {
            let (index, level) = self.wave.later[place];
            self.wave.later[kept].0 = index;
            kept += usize::from({ potentials.records[index as usize].level } == level);
        }
        (0..kept).for_each(|place| self.enqueue(potentials, self.wave.later[place].0));
    }

    /// Queues all that is not done in narrower buckets.
    #[cold]
    fn narrow(&mut self, potentials: &mut Potentials<'_, M>, first: usize) {
        self.queue_later(potentials);
        let mut cells = self.cells.split_off(first);
        for &index in &cells {
            let record = &mut potentials.records[index as usize];
            record.tag = record.tag & !EXPANDED | PENDING;
        }
        self.queue.drain(|index| cells.push(index));
        cells.retain(|&index| potentials.records[index as usize].tag & PENDING != 0);
        cells.sort_unstable();
        cells.dedup();
        self.shift = self.shift.saturating_sub(2);
        cells.into_iter().for_each(|index| self.enqueue(potentials, index));
    }
}

/// A tag after this step has lowered its cell.
#[inline(always)]
fn lowered(tag: u32, step: u32) -> u32 {
    tag & !7 | PENDING | LOWERED | step
}

#[inline(always)]
fn decrease<M: Metric>(potentials: &Potentials<'_, M>, index: u32) -> u64 {
    potentials.decrease(index as usize).into() as u64
}
