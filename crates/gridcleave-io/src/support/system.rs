//! Catching panics in the libraries that parse files.

/// Runs another crate's code on data from a file. A panic in it gives `None`.
pub(crate) fn contain_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).ok()
}
