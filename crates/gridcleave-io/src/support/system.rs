//! What is asked of the system and the runtime.

/// Faulting in a large buffer 4 KiB at a time takes about a quarter of the time of reading a GeoTIFF into it.
#[cfg(target_os = "linux")]
pub fn prefer_huge_pages<T>(buffer: &mut [T]) {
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
pub fn prefer_huge_pages<T>(_: &mut [T]) {}

/// Runs another crate's code on data from a file. A panic in it gives `None`.
pub(crate) fn contain_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).ok()
}
