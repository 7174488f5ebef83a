//! Many searches, on all cores.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cache::Cache;
use super::query::Query;
use crate::{ErrorKind, Result, threads};

/// The results of `work` for each number below `count`, each with the memory that it keeps. A search needs about
/// `bytes`. Each thread has its share of the memory limit, and where that is too little, fewer threads are used.
pub(super) fn each<T: Send>(
    query: &Query<'_>,
    count: usize,
    bytes: u64,
    work: impl Fn(usize, Query<'_>) -> Result<(T, u64)> + Sync,
) -> Result<Vec<T>> {
    let fits = |&threads: &usize| query.meter.among(threads).reserve(bytes).is_ok();
    let mut threads = (2..=query.meter.control.thread_count().min(count)).rev().find(fits).unwrap_or(1);
    loop {
        let kept = AtomicU64::new(0);
        let results = threads::map(count, threads, query.meter.control, |place, control| {
            let meter = query.meter.holding(kept.load(Relaxed)).among(threads).reporting_to(control);
            let (result, bytes) = work(place, Query { meter, ..*query })?;
            kept.fetch_add(bytes + size_of::<T>() as u64, Relaxed);
            Ok(result)
        });
        Cache::of(query.terrain).trim();
        match results {
            Err(error) if error.kind() == ErrorKind::MemoryLimit && threads > 1 => threads /= 2,
            results => return results,
        }
    }
}
