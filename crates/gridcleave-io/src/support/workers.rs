//! How many threads to [share](gridcleave::internal::share) work among.

use gridcleave::Control;

/// Below this many bytes of work for each, more threads cost more than they save.
const BYTES_PER_THREAD: u64 = 1 << 18;

/// How many threads are worth starting for this much work.
pub(crate) fn thread_count(control: &Control, bytes: u64, pieces: usize) -> usize {
    control.thread_count().min(pieces).min((bytes / BYTES_PER_THREAD) as usize).max(1)
}
