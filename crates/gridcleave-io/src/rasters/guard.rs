//! What stands between a hostile file and the process: checks of size, allocation that may fail, and a net for panics.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use bytemuck::Zeroable;
use gridcleave::MAX_CELLS;

use crate::{Error, Result};

/// The most that Deflate can expand.
pub(super) const DEFLATE_RATIO: u64 = 1032;

/// The number of cells that a header claims, unless there are none or too many.
pub(super) fn cell_count(rows: u64, cols: u64) -> Result<usize> {
    match rows.checked_mul(cols) {
        Some(0) => Err(Error::new(format!("the header gives {rows}×{cols} cells, which is none"))),
        Some(cells) if cells <= MAX_CELLS as u64 => Ok(cells as usize),
        _ => Err(Error::new(format!(
            "the header gives {rows}×{cols} cells, above the limit of {MAX_CELLS}; crop or resample the map"
        ))),
    }
}

/// The error for a header that promises more than the file can hold.
pub(super) fn cut_off(rows: u64, cols: u64, file_bytes: u64) -> Error {
    Error::new(format!(
        "the header gives {rows}×{cols} cells, more than the file's {file_bytes} bytes hold; it is cut off or damaged"
    ))
}

/// Zeros, whose pages are not touched until they are written.
pub(super) fn zeros<T: Zeroable>(count: usize) -> Result<Vec<T>> {
    let mut zeros = bytemuck::allocation::try_zeroed_vec(count).map_err(|()| {
        Error::new(format!("there is not enough memory for {} bytes", count.saturating_mul(size_of::<T>())))
    })?;
    prefer_huge_pages(&mut zeros);
    Ok(zeros)
}

/// Faulting in a large buffer 4 KiB at a time takes about a quarter of the time of reading a GeoTIFF into it.
#[cfg(target_os = "linux")]
pub(crate) fn prefer_huge_pages<T>(buffer: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = buffer.as_mut_ptr().cast::<std::ffi::c_void>();
    let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
    let length = size_of_val(buffer).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range is aligned to pages and lies within `buffer`. This advice changes how the kernel backs
        // it, never its contents or its validity. A refusal only loses the gain.
        _ = unsafe { rustix::mm::madvise(start.byte_add(skipped), length, rustix::mm::Advice::LinuxHugepage) };
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_huge_pages<T>(_: &mut [T]) {}

/// The start of a text from a file, fit to print.
pub(crate) fn excerpt(text: &str) -> String {
    let mut letters = text.trim().chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let shown: String = letters.by_ref().take(80).collect();
    if letters.next().is_some() { shown + "…" } else { shown }
}

/// Runs another crate's code on data from a file. A panic in it gives `None`, and prints nothing.
/// Panics anywhere else still reach the hook that was set before.
pub(crate) fn contain_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static CONTAINED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !CONTAINED.get() {
                earlier(panic);
            }
        }));
    });
    let outer = CONTAINED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    CONTAINED.set(outer);
    outcome.ok()
}
