//! Limits on a job: memory, threads, and a callback that may stop it.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use crate::{Argument, Error, ErrorKind, Result};

type Callback = dyn Fn(f64) -> ControlFlow<()> + Send + Sync;

/// Limits on a job. The default has no memory limit, may use every core, and reports nothing.
///
/// ```
/// use gridcleave::Control;
/// use std::ops::ControlFlow;
///
/// let control = Control::default().max_memory(64 << 20).threads(1).progress(|done| {
///     eprintln!("{:.0}%", 100.0 * done);
///     ControlFlow::Continue(())
/// });
/// assert!(control.check_memory(1 << 30).is_err());
/// ```
#[derive(Clone, Default)]
pub struct Control {
    max_memory: Option<u64>,
    held: u64,
    threads: usize,
    progress: Option<Arc<Callback>>,
}

impl Control {
    /// Refuses a job whose estimated memory, its map included, is above this many bytes. A job whose memory
    /// cannot be known in advance is stopped when it gets there.
    #[must_use]
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// Counts this many more bytes against the limit on memory, as what the caller holds beside the job.
    #[must_use]
    pub fn holding(self, bytes: u64) -> Self {
        Self { held: self.held.saturating_add(bytes), ..self }
    }

    /// Uses at most this many threads; 0 means one for each core. The answer never depends on it.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Calls this during long work, on the thread that started the job, with a rough share done from 0 to 1.
    /// Calls may be under a millisecond apart. `Break` ends the job with [`ErrorKind::Cancelled`].
    #[must_use]
    pub fn progress(self, callback: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(callback)), ..self }
    }

    /// Fails with [`ErrorKind::MemoryLimit`] if an estimate of `bytes` is above the limit.
    pub fn check_memory(&self, bytes: u64) -> Result<()> {
        let bytes = bytes.saturating_add(self.held);
        match self.max_memory {
            Some(limit) if crate::IS_FULL && bytes > limit => {
                let message = format!("the job needs about {}, above the memory limit of {}", size(bytes), size(limit));
                Err(Error::new(ErrorKind::MemoryLimit, message).about(Argument::MaxMemory))
            }
            _ => Ok(()),
        }
    }

    /// As [`Control::check_memory`], for memory that grows in a way that no estimate foresees, and for this `reason`.
    pub(crate) fn check_growth(&self, bytes: u64, reason: &str) -> Result<()> {
        let Some(limit) = self.max_memory.filter(|&limit| bytes.saturating_add(self.held) > limit) else {
            return Ok(());
        };
        let message = format!("the job outgrew the memory limit of {} partway, as {reason}", size(limit));
        Err(Error::new(ErrorKind::MemoryLimit, message).about(Argument::MaxMemory))
    }

    /// Tells the callback how far the job is, and fails if it says to stop.
    pub fn report(&self, done: f64) -> Result<()> {
        match &self.progress {
            Some(callback) if callback(done.clamp(0.0, 1.0)).is_break() => Err(cancelled()),
            _ => Ok(()),
        }
    }

    /// How many threads work may use.
    pub fn thread_count(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
        if self.threads == 0 { cores } else { self.threads.min(cores) }
    }
}

pub(crate) fn cancelled() -> Error {
    Error::new(ErrorKind::Cancelled, "the job was cancelled")
}

fn size(bytes: u64) -> String {
    let units = [("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)];
    match units.into_iter().find(|&(_, unit)| bytes >= unit) {
        Some((name, unit)) => format!("{:.1} {name}", bytes as f64 / unit as f64),
        None => format!("{bytes} bytes"),
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Control");
        fields.field("max_memory", &self.max_memory).field("threads", &self.threads).finish_non_exhaustive()
    }
}
