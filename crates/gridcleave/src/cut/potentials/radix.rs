//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990): an exact queue for whole keys that never fall.

const DIGIT: u32 = 8;
const LEVELS: usize = 7;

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

    /// Adds to `items` all those of the least key, and returns it. Once the heap is empty, keys start from 0 again.
    pub(super) fn pop(&mut self, items: &mut Vec<u32>) -> Option<u64> {
        let Some(word) = self.occupied.iter().position(|&word| word != 0) else {
            self.now = 0;
            return None;
        };
        let bucket = 64 * word + self.occupied[word].trailing_zeros() as usize;
        self.occupied[word] &= self.occupied[word] - 1;
        let mut entries = std::mem::take(&mut self.buckets[bucket]);
        self.now = entries.iter().fold(u64::MAX, |least, entry| least.min(entry.0));
        for (key, item) in entries.drain(..) {
            if key == self.now { items.push(item) } else { self.push(key, item) }
        }
        self.buckets[bucket] = entries;
        Some(self.now)
    }
}
