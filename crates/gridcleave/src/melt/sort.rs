//! Cells by rising time and then position: a radix sort.
//!
//! A cell's key is its time as an `f32`, in bits that order alike. One pass deals the cells into bins by the upper half
//! of the key, and two more sort each bin by the lower half while it is in the cache. Every pass is stable. Times that
//! differ by less than an `f32` can tell are then put right by comparison.

use super::order::{Entry, STRETCH, Time};
use crate::memory::roomy;
use crate::{Control, Result, threads};

/// A bin of fewer cells is sorted by comparison.
const SMALL_BIN: usize = 96;

/// The cells whose times are at least `lowest`.
pub(super) fn sorted<T: Time>(times: &[T], lowest: f64, control: &Control) -> Result<Vec<Entry>> {
    let mut sizes = vec![0u32; 1 << 16];
    each_key(times, lowest, || control.report(0.4), |_, key| sizes[(key >> 16) as usize] += 1)?;
    let mut fronts = sizes.clone();
    let total = into_starts(&mut fronts);
    let (mut order, mut halves) = (roomy(total), roomy(total));
    order.resize(total, Entry::default());
    halves.resize(total, 0u16);
    let deal = |position, key: u32| {
        let front = &mut fronts[(key >> 16) as usize];
        (order[*front as usize], halves[*front as usize]) = (Entry::new(position, false), key as u16);
        *front += 1;
    };
    each_key(times, lowest, || control.report(0.42), deal)?;

    let (mut rest, mut rest_halves) = (&mut order[..], &halves[..]);
    let bins = sizes
        .iter()
        .filter(|&&size| size > 0)
        .filter_map(move |&size| rest.split_off_mut(..size as usize).zip(rest_halves.split_off(..size as usize)));
    let sort = |scratch: &mut Vec<u64>, (bin, halves): (&mut [Entry], &[u16])| {
        sort_bin(bin, halves, scratch);
        if !T::SINGLE {
            bin.chunk_by_mut(|_, next| !next.opens_group()).for_each(|run| sort_close_times(times, run));
        }
        Ok(())
    };
    let threads = if total < STRETCH { 1 } else { control.thread_count() };
    threads::share(bins, threads, |_| control.report(0.45), sort)?;
    Ok(order)
}

#[inline(always)]
fn each_key<T: Time>(
    times: &[T],
    lowest: f64,
    report: impl Fn() -> Result<()>,
    mut visit: impl FnMut(usize, u32),
) -> Result<()> {
    for (stretch, times) in times.chunks(STRETCH).enumerate() {
        report()?;
        for (place, time) in times.iter().map(|time| time.to_f64()).enumerate().filter(|&(_, time)| time >= lowest) {
            let bits = (time as f32).to_bits();
            visit(stretch * STRETCH + place, bits ^ ((bits as i32 >> 31) as u32 | 1 << 31));
        }
    }
    Ok(())
}

/// Turns the sizes of bins into their first places, and returns the total.
fn into_starts(sizes: &mut [u32]) -> usize {
    sizes.iter_mut().fold(0, |total, size| total + std::mem::replace(size, total)) as usize
}

/// Sorts a bin by the lower halves of its keys, and marks where they change.
fn sort_bin(bin: &mut [Entry], halves: &[u16], scratch: &mut Vec<u64>) {
    if halves.iter().all(|&half| half == halves[0]) {
        bin[0] = Entry::new(bin[0].position(), true);
        return;
    }
    if scratch.len() < bin.len() {
        scratch.reserve_exact(bin.len() - scratch.len());
        scratch.resize(bin.len(), 0);
    }
    let scratch = &mut scratch[..bin.len()];
    let items = bin.iter().zip(halves).map(|(entry, &half)| u64::from(half) << 32 | entry.position() as u64);
    let unpack =
        |item: u64, last: &mut u64| Entry::new(item as u32 as usize, std::mem::replace(last, item >> 32) != item >> 32);
    if bin.len() < SMALL_BIN {
        scratch.iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
        scratch.sort_unstable();
        let mut last = u64::MAX;
        bin.iter_mut().zip(scratch).for_each(|(entry, &mut item)| *entry = unpack(item, &mut last));
        return;
    }
    let (mut lows, mut highs, mut lasts) = ([0; 256], [0; 256], [u64::MAX; 256]);
    for &half in halves {
        lows[usize::from(half & 255)] += 1;
        highs[usize::from(half >> 8)] += 1;
    }
    into_starts(&mut lows);
    into_starts(&mut highs);
    for item in items {
        let front = &mut lows[usize::from((item >> 32) as u8)];
        scratch[*front as usize] = item;
        *front += 1;
    }
    for &mut item in scratch {
        let digit = usize::from((item >> 40) as u8);
        bin[highs[digit] as usize] = unpack(item, &mut lasts[digit]);
        highs[digit] += 1;
    }
}

/// Sorts cells of one key by their exact times.
fn sort_close_times<T: Time>(times: &[T], run: &mut [Entry]) {
    if run.len() > 1 {
        let time = |entry: &Entry| times[entry.position()].to_f64();
        run.sort_unstable_by(|one, other| {
            time(one).total_cmp(&time(other)).then(one.position().cmp(&other.position()))
        });
        let mut last = f64::NAN;
        for entry in run {
            *entry = Entry::new(entry.position(), std::mem::replace(&mut last, time(entry)) != time(entry));
        }
    }
}
