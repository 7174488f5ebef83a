//! Large arrays that an engine will use all over.

/// An empty vector with this much room, in huge pages where the system gives them on request. Those are filled several
/// times faster, and make scattered reads cheaper.
pub(crate) fn roomy<T>(capacity: usize) -> Vec<T> {
    let mut vector = Vec::with_capacity(capacity);
    prefer_huge_pages(vector.spare_capacity_mut());
    vector
}

/// A vector of this value, in huge pages where the system gives them. Zeros cost nothing until they are used.
pub fn filled<T: Clone>(value: T, len: usize) -> Vec<T> {
    let vector = vec![value; len];
    prefer_huge_pages(&vector);
    vector
}

/// Zeros of which a search may use any part. Only a modest array gets huge pages, since each of those is filled whole.
pub(crate) fn zeros<T: Clone + Default>(len: usize) -> Vec<T> {
    let zeros = vec![T::default(); len];
    match size_of_val(&zeros[..]) {
        // Too small for a huge page. One call maps it several times as fast as a read and then a write of each page.
        #[cfg(target_os = "linux")]
        0x1_0000..HUGE_PAGE => advise(&zeros, 4096, libc::MADV_POPULATE_WRITE),
        ..=0x200_0000 => prefer_huge_pages(&zeros),
        _ => {}
    }
    zeros
}

/// The memory that a vector holds.
pub(crate) fn bytes_of<T>(vector: &Vec<T>) -> u64 {
    (vector.capacity() * size_of::<T>()) as u64
}

/// Asks that a buffer which is not yet filled be backed by huge pages, where the system gives them on request.
pub fn prefer_huge_pages<T>(_buffer: &[T]) {
    #[cfg(target_os = "linux")]
    advise(_buffer, HUGE_PAGE, libc::MADV_HUGEPAGE);
}

#[cfg(target_os = "linux")]
const HUGE_PAGE: usize = 2 << 20;

/// Says how to map the whole pages of this size in a buffer.
#[cfg(target_os = "linux")]
fn advise<T>(buffer: &[T], page: usize, advice: libc::c_int) {
    debug_assert!(matches!(advice, libc::MADV_HUGEPAGE | libc::MADV_POPULATE_WRITE));
    let start = buffer.as_ptr().cast::<u8>();
    let skipped = start.align_offset(page);
    let len = size_of_val(buffer).saturating_sub(skipped) / page * page;
    if len > 0 {
        // SAFETY: the range lies within the buffer, and neither advice changes any content. A refusal is fine.
        unsafe { libc::madvise(start.add(skipped).cast_mut().cast(), len, advice) };
    }
}

/// The eight neighbours of an entry in an array of rows, clockwise from the one above it.  The bounds are checked
/// once and not for each row, since that is a good part of what a search does for a cell.
#[inline(always)]
pub(crate) fn around<T: Copy>(entries: &[T], index: usize, stride: usize) -> [T; 8] {
    let reach = stride.saturating_add(1);
    assert!(index.wrapping_sub(reach) < entries.len().saturating_sub(reach.saturating_mul(2)), "a cell has neighbours");
    // SAFETY: by the assertion, every index from `index - reach` to `index + reach` is within the slice.
    let at = |index: usize| unsafe { *entries.get_unchecked(index) };
    let (above, below) = (index - stride, index + stride);
    [at(above), at(above + 1), at(index + 1), at(below + 1), at(below), at(below - 1), at(index - 1), at(above - 1)]
}

/// Starts to load an entry that will be needed soon. Any index will do.
#[inline(always)]
pub fn prefetch<T>(entries: &[T], index: usize) {
    let _address = entries.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
