//! Numbered buckets with no limit on how far ahead an entry may lie.
//!
//! This is a radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, "Faster Algorithms for the Shortest Path Problem", 1990)
//! whose lowest digit is a ring of buckets. Any other entry is filed under the highest bit in which its bucket differs
//! from the current one, and each time that it is filed again, that bit is lower.

use super::Buckets;
use crate::memory::bytes_of;

const NEAR: u64 = 1 << 10;
/// A list with room for more entries than this is freed once it has been read.
const ROOMY: usize = 1 << 13;

/// Gives back a bucket of entries at a time, by rising number.
pub(crate) struct RadixHeap {
    near: Buckets<u32>,
    far: [Vec<(u64, u32)>; 64],
    more: Vec<u32>,
}

impl Default for RadixHeap {
    fn default() -> Self {
        Self { near: Buckets::new(NEAR as usize - 1), far: std::array::from_fn(|_| Vec::new()), more: Vec::new() }
    }
}

impl RadixHeap {
    /// The bucket must not lie before the one last taken.
    #[inline(always)]
    pub(crate) fn push(&mut self, bucket: u64, entry: u32) {
        match bucket ^ self.near.now() {
            ..NEAR => self.near.push(bucket, entry),
            differing => self.push_far(differing.ilog2() as usize, bucket, entry),
        }
    }

    #[inline(never)]
    fn push_far(&mut self, level: usize, bucket: u64, entry: u32) {
        self.far[level].push((bucket, entry));
    }

    /// Puts the entries of the first bucket that has any in the place of `batch`'s, oldest first. Returns its number.
    #[inline]
    pub(crate) fn take(&mut self, batch: &mut Vec<u32>) -> Option<u64> {
        if batch.capacity() > ROOMY {
            *batch = Vec::new();
        }
        let bucket = self.near.first().or_else(|| self.refill())?;
        self.near.take(bucket, batch);
        Some(bucket)
    }

    /// As [`RadixHeap::take`], but adds the entries to those of `batch`.
    pub(crate) fn pop(&mut self, batch: &mut Vec<u32>) -> Option<u64> {
        self.near.first().or_else(|| self.refill())?;
        self.take_more(batch, u64::MAX)
    }

    /// Adds to `batch` the next bucket's entries, if it is near and at most `last`. Returns its number.
    #[inline]
    pub(crate) fn take_more(&mut self, batch: &mut Vec<u32>, last: u64) -> Option<u64> {
        let bucket = self.near.first().filter(|&bucket| bucket <= last)?;
        self.near.take(bucket, &mut self.more);
        batch.extend_from_slice(&self.more);
        Some(bucket)
    }

    /// As [`RadixHeap::take`], but only what has since joined the bucket last taken.
    pub(crate) fn take_again(&mut self, batch: &mut Vec<u32>) {
        self.near.take(self.near.now(), batch);
    }

    /// Moves on to the first far bucket, and files its list again.
    fn refill(&mut self) -> Option<u64> {
        let level = self.far.iter().position(|entries| !entries.is_empty())?;
        let mut entries = std::mem::take(&mut self.far[level]);
        let first = entries.iter().map(|&(bucket, _)| bucket).min()?;
        self.near.take(first, &mut Vec::new());
        entries.drain(..).for_each(|(bucket, entry)| self.push(bucket, entry));
        if entries.capacity() <= ROOMY {
            self.far[level] = entries;
        }
        Some(first)
    }

    /// Counts the entries, in a pass over the buckets.
    pub(crate) fn count(&self) -> usize {
        self.near.count() + self.far.iter().map(Vec::len).sum::<usize>()
    }

    /// The memory that the heap holds.
    pub(crate) fn bytes(&self) -> u64 {
        self.near.bytes() + bytes_of(&self.more) + self.far.iter().map(bytes_of).sum::<u64>()
    }

    /// Hands over every entry, and goes back to bucket 0.
    pub(crate) fn drain(&mut self, mut each: impl FnMut(u32)) {
        let mut batch = Vec::new();
        while let Some(bucket) = self.near.first() {
            self.near.take(bucket, &mut batch);
            batch.drain(..).for_each(&mut each);
        }
        self.near.clear();
        self.far.iter_mut().flat_map(|entries| entries.drain(..)).for_each(|(_, entry)| each(entry));
    }
}
