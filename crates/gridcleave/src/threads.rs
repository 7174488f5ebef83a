//! Shares independent pieces of work among threads that end with the call.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::{Control, ErrorKind, Result};

/// Whether work that may use this many threads should start any. WebAssembly has none.
#[inline(always)]
pub(crate) fn are_several(threads: usize) -> bool {
    threads > 1 && !cfg!(target_family = "wasm")
}

/// Does `work` on every item, with a scratch value for each thread. The calling thread takes part, and before each of its
/// items runs `check` with the number of its last one. An error stops all, and is that of the earliest item that fails,
/// whatever the timing.
pub fn share<Item, Scratch: Default, Fault: Send>(
    items: impl Iterator<Item = Item> + Send,
    threads: usize,
    check: impl Fn(usize) -> Result<(), Fault>,
    work: impl Fn(&mut Scratch, Item) -> Result<(), Fault> + Sync,
) -> Result<(), Fault> {
    let items = Mutex::new(Some(items.enumerate()));
    let left = || items.lock().unwrap_or_else(PoisonError::into_inner);
    let drain = |check: &dyn Fn(usize) -> Result<(), Fault>| {
        let (mut scratch, mut last) = (Scratch::default(), 0);
        let fault = loop {
            if let Err(fault) = check(last) {
                break fault;
            }
            let (nth, item) = left().as_mut()?.next()?;
            last = nth;
            if let Err(fault) = work(&mut scratch, item) {
                break fault;
            }
        };
        *left() = None;
        Some((last, fault))
    };
    let earliest = if are_several(threads) {
        let faults = on_threads(threads, || drain(&check), &|| drain(&|_| Ok(())), || ());
        faults.into_iter().flatten().min_by_key(|&(nth, _)| nth)
    } else {
        drain(&check)
    };
    earliest.map_or(Ok(()), |(_, fault)| Err(fault))
}

/// What the threads of [`map`] share.
struct Progress {
    control: Control,
    done: AtomicUsize,
    total: usize,
    is_stopped: AtomicBool,
}

impl Progress {
    fn report(&self) {
        if self.control.report(self.done.load(Relaxed) as f64 / self.total.max(1) as f64).is_err() {
            self.is_stopped.store(true, Relaxed);
        }
    }

    /// A control whose reports fail once the job is stopped. Only the calling thread's reach the job's own callback.
    fn control(self: &Arc<Self>, is_caller: bool) -> Control {
        let progress = self.clone();
        self.control.clone().progress(move |_| {
            if is_caller {
                progress.report();
            }
            if progress.is_stopped.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }
}

/// The results of `work` for each number below `count`, in order. Work that takes long reports to the control that it
/// is given, and so ends soon after the job is cancelled or other work fails.
pub(crate) fn map<T: Send>(
    count: usize,
    threads: usize,
    control: &Control,
    work: impl Fn(usize, &Control) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let progress =
        Arc::new(Progress { control: control.clone(), done: 0.into(), total: count, is_stopped: false.into() });
    let next = AtomicUsize::new(0);
    control.report(0.0)?;
    let drain = |is_caller: bool| -> Result<Vec<(usize, T)>> {
        let (control, mut results) = (progress.control(is_caller), Vec::new());
        while let Some(place) = Some(next.fetch_add(1, Relaxed)).filter(|&place| place < count) {
            let result = control.report(0.0).and_then(|()| work(place, &control));
            results.push((place, result.inspect_err(|_| progress.is_stopped.store(true, Relaxed))?));
            progress.done.fetch_add(1, Relaxed);
        }
        Ok(results)
    };
    if !are_several(threads) {
        return Ok(drain(true)?.into_iter().map(|(_, result)| result).collect());
    }
    let mut shares = on_threads(threads, || drain(true), &|| drain(false), || progress.report());
    // The error that stopped the others comes first.
    shares.sort_by_key(|share| share.as_ref().is_err_and(|error| error.kind() == ErrorKind::Cancelled));
    let mut results = Vec::from_iter(shares.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten());
    if progress.is_stopped.load(Relaxed) {
        return Err(crate::control::cancelled());
    }
    results.sort_unstable_by_key(|&(place, _)| place);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// Runs `own` on the calling thread and `help` on each other one. The calling one then calls `wait` until all have ended.
fn on_threads<T: Send>(
    threads: usize,
    own: impl FnOnce() -> T,
    help: &(dyn Fn() -> T + Sync),
    wait: impl Fn(),
) -> Vec<T> {
    std::thread::scope(|scope| {
        let (sender, finished) = channel();
        for _ in 1..threads {
            let sender = sender.clone();
            // If no thread can be had, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || sender.send(help()));
        }
        drop(sender);
        let mut results = vec![own()];
        loop {
            match finished.recv_timeout(Duration::from_millis(20)) {
                Ok(result) => results.push(result),
                Err(RecvTimeoutError::Timeout) => wait(),
                Err(RecvTimeoutError::Disconnected) => return results,
            }
        }
    })
}
