//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990): an exact queue for whole keys that never fall.

use crate::grid::bits_of;

const DIGIT: u32 = 8;
const LEVELS: usize = 7;
/// The most entries that an emptied bucket keeps room for. Each in turn may hold a search's whole front.
const KEPT: usize = 256;

/// Keys are below 2⁵⁶. An entry lies at the level of the highest digit in which its key differs from the current one,
/// in the bucket of that digit.
pub(super) struct RadixHeap {
    now: u64,
    buckets: Vec<Vec<(u64, u32)>>,
    occupied: [u64; (LEVELS << DIGIT) / 64],
}

impl RadixHeap {
    pub(super) fn new() -> Self {
        Self { now: 0, buckets: vec![Vec::new(); LEVELS << DIGIT], occupied: Default::default() }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, item: u32) {
        debug_assert!(key >= self.now);
        let level = ((key ^ self.now) | 1).ilog2() / DIGIT;
        let bucket = ((level as usize) << DIGIT) + (key >> (level * DIGIT)) as usize % (1 << DIGIT);
        self.buckets[bucket].push((key, item));
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
    }

    /// Moves every item to `items`. Keys then start from 0 again.
    pub(super) fn drain(&mut self, items: &mut Vec<u32>) {
        for (word, bits) in std::mem::take(&mut self.occupied).into_iter().enumerate() {
            bits_of(bits).for_each(|bit| items.extend(self.buckets[64 * word + bit].drain(..).map(|entry| entry.1)));
        }
        self.now = 0;
    }

    /// Moves all items of the least key to `items`, and returns it.
    pub(super) fn pop(&mut self, items: &mut Vec<u32>) -> Option<u64> {
        let word = self.occupied.iter().position(|&word| word != 0)?;
        let bucket = 64 * word + self.occupied[word].trailing_zeros() as usize;
        self.occupied[word] &= self.occupied[word] - 1;
        let mut entries = std::mem::take(&mut self.buckets[bucket]);
        self.now = entries.iter().fold(u64::MAX, |least, entry| least.min(entry.0));
        for (key, item) in entries.drain(..) {
            if key == self.now { items.push(item) } else { self.push(key, item) }
        }
        if entries.capacity() <= KEPT {
            self.buckets[bucket] = entries;
        }
        Some(self.now)
    }
}
