//! Holds the whole process to `--max-memory`, by what it really allocates.
//!
//! Each job refuses up front by an estimate, but an estimate misses whatever its author did not think of. So every
//! allocation is counted here. One that would pass the limit, or that the system refuses, ends the command as any
//! other error does, with no draft left behind.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Read;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What the program itself may take beside its heap.
const PROGRAM: usize = 7 << 20;
/// About what the system's allocator adds to each block.
const OVERHEAD: usize = 16;

static HELD: AtomicUsize = AtomicUsize::new(0);
static CEILING: AtomicUsize = AtomicUsize::new(usize::MAX);
/// When more than this is held, the system is asked how much of it is in use.
static NEXT_LOOK: AtomicUsize = AtomicUsize::new(usize::MAX);

#[global_allocator]
static ALLOCATOR: Counted = Counted;

/// Ends the command once it takes a fifth more than this.
pub(crate) fn hold_to(limit: u64) {
    let ceiling = usize::try_from(limit.saturating_add(limit / 5)).unwrap_or(usize::MAX).max(3 << 20);
    CEILING.store(ceiling, Relaxed);
    NEXT_LOOK.store(ceiling, Relaxed);
}

struct Counted;

// SAFETY: every call goes to the system's allocator unchanged, and none unwinds.
unsafe impl GlobalAlloc for Counted {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        take(layout.size() + OVERHEAD);
        // SAFETY: the caller's promises are passed on.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        take(layout.size() + OVERHEAD);
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        match size.checked_sub(layout.size()) {
            Some(more) => take(more),
            None => _ = HELD.fetch_sub(layout.size() - size, Relaxed),
        }
        // SAFETY: as above.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size() + OVERHEAD, Relaxed);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn take(bytes: usize) {
    let held = HELD.fetch_add(bytes, Relaxed).saturating_add(bytes);
    if held > NEXT_LOOK.load(Relaxed) {
        look(held, bytes);
    }
}

/// Room that was reserved and never touched takes no memory, so what is resident decides.
#[cold]
fn look(held: usize, bytes: usize) {
    let needed = resident().map_or(held, |resident| resident.saturating_sub(PROGRAM).saturating_add(bytes));
    match CEILING.load(Relaxed).checked_sub(needed) {
        Some(room) => NEXT_LOOK.store(held.saturating_add(room / 4), Relaxed),
        None => {
            stop("--max-memory: the job outgrew the memory limit partway; use a smaller map, or raise --max-memory")
        }
    }
}

/// The bytes of this process that are in memory, where the system tells. It allocates nothing.
fn resident() -> Option<usize> {
    let mut text = [0; 4096];
    let length = std::fs::File::open("/proc/self/status").ok()?.read(&mut text).ok()?;
    let line = text[..length].split(|&byte| byte == b'\n').find_map(|line| line.strip_prefix(b"VmRSS:"))?;
    Some(str::from_utf8(line).ok()?.split_whitespace().next()?.parse::<usize>().ok()? << 10)
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        stop("the system gives the job no more memory; use a smaller map, or raise `ulimit -v` and --max-memory");
    }
    block
}

#[cold]
fn stop(message: &str) -> ! {
    use std::io::Write;

    NEXT_LOOK.store(usize::MAX, Relaxed);
    _ = writeln!(std::io::stderr(), "error: {message}");
    gridcleave_io::front::abandon_drafts();
    signal_hook::low_level::exit(2)
}
