//! Shares independent pieces of work among threads that end with the call.

use std::sync::{Mutex, PoisonError};

use crate::Result;

/// Does `work` on every item, with a scratch value for each thread. The calling thread takes part, and runs `check`
/// before each of its items; an error from that stops all.
pub(crate) fn share<Item, Scratch: Default>(
    items: impl Iterator<Item = Item> + Send,
    threads: usize,
    check: impl Fn() -> Result<()>,
    work: impl Fn(&mut Scratch, Item) + Sync,
) -> Result<()> {
    let items = Mutex::new(Some(items));
    let left = || items.lock().unwrap_or_else(PoisonError::into_inner);
    let drain = |check: &dyn Fn() -> Result<()>| {
        let mut scratch = Scratch::default();
        loop {
            check().inspect_err(|_| *left() = None)?;
            let Some(item) = left().as_mut().and_then(Iterator::next) else { return Ok(()) };
            work(&mut scratch, item);
        }
    };
    if threads <= 1 || cfg!(target_family = "wasm") {
        return drain(&check);
    }
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If no thread can be had, the others do its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || drain(&|| Ok(())));
        }
        drain(&check)
    })
}
