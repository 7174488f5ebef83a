//! Runs a job without the GIL, within its limits, and so that Ctrl-C stops it.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gridcleave::Control;
use pyo3::prelude::*;

use crate::errors::OrRaise;

/// How often a job takes the GIL back, to look for signals and tell its progress.
const PULSE: Duration = Duration::from_millis(50);
/// How long a reading of the available memory serves. Taking one costs more than a small job.
const MEMORY_READING: Duration = Duration::from_millis(100);
/// Less memory than this is taken without a look at what is left.
const SMALL: usize = 1 << 20;

/// `Limits` of `_options.py`, and a job's progress function.
#[derive(FromPyObject)]
pub(crate) struct Limits {
    pub(crate) max_memory: Option<u64>,
    pub(crate) threads: Option<usize>,
    #[pyo3(default)]
    pub(crate) progress: Option<Py<PyAny>>,
}

struct Watch {
    progress: Option<Py<PyAny>>,
    is_writer: bool,
    last_pulse: Mutex<Instant>,
    raised: Mutex<Option<PyErr>>,
}

impl Limits {
    /// The same limits, with nobody to tell.
    pub(crate) fn quiet(&self) -> Self {
        Self { progress: None, ..*self }
    }

    /// Runs the job. What a signal handler or the progress function raised wins over the job's own result.
    pub(crate) fn run<T: Send>(&self, py: Python<'_>, job: impl FnOnce(Control) -> PyResult<T> + Send) -> PyResult<T> {
        self.watch(py, false, job)
    }

    /// Runs a job that replaces files. It tells that it is done before it replaces them, and a signal that has
    /// arrived by then stops it, however recent the last look was.
    pub(crate) fn run_writer<T: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(Control) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        self.watch(py, true, job)
    }

    fn watch<T: Send>(
        &self,
        py: Python<'_>,
        is_writer: bool,
        job: impl FnOnce(Control) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let Self { max_memory, threads, .. } = *self;
        let progress = self.progress.as_ref().map(|progress| progress.clone_ref(py));
        let watch =
            Arc::new(Watch { progress, is_writer, last_pulse: Mutex::new(Instant::now()), raised: Mutex::new(None) });
        let watcher = Arc::clone(&watch);
        let control = Control::default().threads(threads.unwrap_or(0)).progress(move |done| watcher.pulse(done));
        let capped = max_memory.is_none() || is_address_space_capped();
        let limit = [max_memory, capped.then(available_memory).flatten()].into_iter().flatten().min();
        let control = limit.into_iter().fold(control, Control::max_memory);
        let result = py.detach(|| job(control));
        if let Some(error) = lock(&watch.raised).take() {
            return Err(error);
        }
        result.and_then(|answer| watch.tell(py, 1.0).map(|()| answer))
    }
}

impl Watch {
    fn pulse(&self, done: f64) -> ControlFlow<()> {
        if lock(&self.raised).is_some() {
            return ControlFlow::Break(());
        }
        let is_last_chance = self.is_writer && done >= 1.0;
        if !is_last_chance && lock(&self.last_pulse).elapsed() < PULSE {
            return ControlFlow::Continue(());
        }
        // A daemon thread cannot attach once the interpreter is shutting down.
        let told = Python::try_attach(|py| py.check_signals().and_then(|()| self.tell(py, done)));
        *lock(&self.last_pulse) = Instant::now();
        let Some(Err(error)) = told else { return ControlFlow::Continue(()) };
        *lock(&self.raised) = Some(error);
        ControlFlow::Break(())
    }

    fn tell(&self, py: Python<'_>, done: f64) -> PyResult<()> {
        self.progress.iter().try_for_each(|progress| progress.call1(py, (done,)).map(drop))
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Raises `MemoryLimitError` where so many things of this size would not fit. A failed allocation would end the process.
pub(crate) fn check_room(count: usize, size: usize) -> PyResult<()> {
    let bytes = count.saturating_mul(size);
    let room = (bytes >= SMALL).then(available_memory).flatten();
    room.map_or(Ok(()), |room| Control::default().max_memory(room).check_memory(bytes as u64).or_raise())
}

/// Under such a cap, one call of NumPy may take all that is left in no time.
fn is_address_space_capped() -> bool {
    #[cfg(unix)]
    return rustix::process::getrlimit(rustix::process::Resource::As).current.is_some();
    #[cfg(not(unix))]
    false
}

fn available_memory() -> Option<u64> {
    if is_address_space_capped() {
        return gridcleave_io::available_memory();
    }
    static READING: Mutex<Option<(Instant, Option<u64>)>> = Mutex::new(None);
    let mut reading = lock(&READING);
    reading.take_if(|(taken, _)| taken.elapsed() > MEMORY_READING);
    reading.get_or_insert_with(|| (Instant::now(), gridcleave_io::available_memory())).1
}

#[pyfunction]
pub(crate) fn parse_memory(text: &str) -> PyResult<u64> {
    gridcleave_io::front::parse_memory(text).or_raise_about("max_memory")
}
