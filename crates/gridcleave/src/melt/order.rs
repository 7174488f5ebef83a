//! Cells in the order in which they are lost.

use crate::grid::{Layout, Sample, range};
use crate::memory::roomy;
use crate::{Control, Mask, Result};

/// A cell's position, `row * cols + col`, and whether its time is later than that of the cell before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry(u32);

impl Entry {
    pub(super) fn new(position: usize, opens_group: bool) -> Self {
        Self(position as u32 | u32::from(opens_group) << 31)
    }

    pub(super) fn position(self) -> usize {
        (self.0 & !(1 << 31)) as usize
    }

    pub(super) fn opens_group(self) -> bool {
        self.0 >> 31 == 1
    }

    pub(super) fn index(self, layout: Layout) -> usize {
        layout.index_at(self.position())
    }
}

/// A type that holds loss times. NaN is nodata, and there is no −0.
pub(super) trait Time: Sample {
    /// Orders as (time, position) does.
    type Key: Ord + Copy;

    fn from_f64(time: f64) -> Self;
    fn key(self, position: usize) -> Self::Key;
    fn entry(key: Self::Key, before: Option<Self::Key>) -> Entry;
}

macro_rules! time {
    ($float:ty, $signed:ty, $bits:ty, $key:ty) => {
        impl Time for $float {
            type Key = $key;

            fn from_f64(time: f64) -> Self {
                time as $float + 0.0
            }

            fn key(self, position: usize) -> $key {
                let flip = (self.to_bits() as $signed >> (<$bits>::BITS - 1)) as $bits | 1 << (<$bits>::BITS - 1);
                <$key>::from(self.to_bits() ^ flip) << 32 | position as $key
            }

            fn entry(key: $key, before: Option<$key>) -> Entry {
                Entry::new(key as u32 as usize, before.is_none_or(|before| before >> 32 != key >> 32))
            }
        }
    };
}

time!(f32, i32, u32, u64);
time!(f64, i64, u64, u128);

/// The cells whose times are at least `lowest`, by rising time and then position.
///
/// One pass deals the cells into bins of equal width, and each bin is then sorted while it is in the cache.
pub(super) fn sorted<T: Time>(
    times: &[T],
    shape: (usize, usize),
    lowest: f64,
    control: &Control,
) -> Result<Vec<Entry>> {
    let mut unbinned = Mask::blank(shape.0, shape.1);
    unbinned.add_where(0, times, |time| !(time.to_f64() >= lowest && time.to_f64().is_finite()));
    let (low, high) = range(times, &unbinned).map_or((0.0, 0.0), |(low, high)| (low.to_f64(), high.to_f64()));
    let last_bin = (times.len() / 256).min(1 << 13);
    let scale = Some(last_bin as f64 / (high - low)).filter(|scale| scale.is_normal()).unwrap_or(1.0);
    let bin = |time: T| (((time.to_f64() - low) * scale) as u32 as usize).min(last_bin);
    let kept = || times.iter().enumerate().filter(|(_, time)| time.to_f64() >= lowest);

    let mut sizes = vec![0u32; last_bin + 1];
    kept().for_each(|(_, &time)| sizes[bin(time)] += 1);
    control.report(0.05)?;
    let mut total = 0;
    let mut fronts = Vec::from_iter(sizes.iter().map(|&size| {
        total += size;
        total - size
    }));
    let mut order = roomy(total as usize);
    order.resize(total as usize, Entry::default());
    for (position, &time) in kept() {
        let front = &mut fronts[bin(time)];
        order[*front as usize] = Entry::new(position, false);
        *front += 1;
        if position % (1 << 22) == 0 {
            control.report(0.1)?;
        }
    }

    let mut rest = &mut order[..];
    let bins = sizes.iter().filter_map(move |&size| rest.split_off_mut(..size as usize)).filter(|bin| !bin.is_empty());
    let threads = if total < 1 << 16 { 1 } else { control.thread_count() };
    let most_keys = times.len() / (8 * threads) + 4096;
    crate::threads::share(bins, threads, || control.report(0.2), |keys, bin| sort_bin(times, bin, keys, most_keys))?;
    Ok(order)
}

fn sort_bin<T: Time>(times: &[T], bin: &mut [Entry], keys: &mut Vec<T::Key>, most_keys: usize) {
    let key = |entry: &Entry| times[entry.position()].key(entry.position());
    let mut before = None;
    if bin.len() <= most_keys {
        keys.clear();
        keys.extend(bin.iter().map(key));
        keys.sort_unstable();
        bin.iter_mut().zip(keys).for_each(|(entry, &mut key)| *entry = T::entry(key, before.replace(key)));
    } else {
        bin.sort_unstable_by_key(key);
        bin.iter_mut().for_each(|entry| *entry = T::entry(key(entry), before.replace(key(entry))));
    }
}
