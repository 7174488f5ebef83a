//! Shares independent pieces of work among threads.

use std::sync::Mutex;

use gridcleave::Control;

/// Below this many bytes of work for each, more threads cost more than they save.
const BYTES_PER_THREAD: u64 = 1 << 18;

/// How many threads are worth starting for this much work.
pub(crate) fn thread_count(control: &Control, bytes: u64, pieces: usize) -> usize {
    control.thread_count().min(pieces).min((bytes / BYTES_PER_THREAD) as usize).max(1)
}

/// Gives each piece to one of `threads` workers, each made by `worker`. The error is that of the earliest piece
/// that fails, whatever the timing.
pub(crate) fn share<Piece, Fault: Send, Worker: FnMut(Piece) -> Result<(), Fault>>(
    threads: usize,
    pieces: impl Iterator<Item = Piece> + Send,
    worker: impl Fn() -> Worker + Sync,
) -> Result<(), Fault> {
    let queue = Mutex::new(Some(pieces.enumerate()));
    let lock = || queue.lock().expect("no worker panics while it holds the queue");
    let run = || {
        let mut work = worker();
        loop {
            let (index, piece) = lock().as_mut()?.next()?;
            if let Err(fault) = work(piece) {
                *lock() = None;
                return Some((index, fault));
            }
        }
    };
    if threads == 1 || cfg!(target_family = "wasm") {
        return run().map_or(Ok(()), |(_, fault)| Err(fault));
    }
    let earliest = std::thread::scope(|scope| {
        // Where the system gives no more threads, the work goes to those that there are.
        let helpers: Vec<_> =
            (1..threads).filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, run).ok()).collect();
        let own = run();
        let others =
            helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        others.chain([own]).flatten().min_by_key(|(index, _)| *index)
    });
    earliest.map_or(Ok(()), |(_, fault)| Err(fault))
}
