//! Runs a job without the GIL, within its limits, and so that Ctrl-C stops it.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gridcleave::Control;
use gridcleave_io::front::address_room;
use pyo3::prelude::*;

use crate::errors::{MemoryLimitError, OrRaise};

/// How often a job takes the GIL back, to look for signals and tell its progress.
const PULSE: Duration = Duration::from_millis(50);
/// How often it looks at the room that is left under `ulimit -v`.
const CAPPED_PULSE: Duration = Duration::from_millis(1);
/// How long a reading of the available memory serves. Taking one costs more than a small job.
const MEMORY_READING: Duration = Duration::from_millis(100);
/// How long it serves to have seen no `ulimit -v`.
const UNCAPPED_READING: Duration = Duration::from_micros(50);
/// Less memory than this is taken without a look at what is left.
const SMALL: usize = 1 << 20;
/// The address space of a thread's stack and heap, which no estimate counts.
const THREAD_SPACE: u64 = 72 << 20;

/// `Limits` of `_options.py`, and a job's progress function.
#[derive(FromPyObject)]
pub(crate) struct Limits {
    pub(crate) max_memory: Option<u64>,
    pub(crate) threads: Option<usize>,
    #[pyo3(default)]
    pub(crate) progress: Option<Py<PyAny>>,
    /// Whether the job is likely to take only microseconds, and little memory.
    #[pyo3(default)]
    pub(crate) is_slight: bool,
}

struct Watch {
    progress: Option<Py<PyAny>>,
    is_writer: bool,
    /// Under `ulimit -v`, the room at which the job is stopped. A failed allocation would end the process.
    last_room: Option<u64>,
    state: Mutex<State>,
}

struct State {
    last_look: Instant,
    last_pulse: Instant,
    raised: Option<PyErr>,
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
        let now = Instant::now();
        let room = if self.is_slight { recent_address_room(now) } else { address_room() };
        let watch = Arc::new(Watch {
            progress: self.progress.as_ref().map(|progress| progress.clone_ref(py)),
            is_writer,
            last_room: room.map(|room| room / 8 + (2 << 20)),
            state: Mutex::new(State { last_look: now, last_pulse: now, raised: None }),
        });
        let available = (self.max_memory.is_none() || room.is_some()).then(|| available_memory(now, room)).flatten();
        let limit = [self.max_memory, available].into_iter().flatten().min();
        let fitting = room.map(|room| 1 + (room / 16 / THREAD_SPACE) as usize);
        let threads = [self.threads.filter(|&threads| threads > 0), fitting].into_iter().flatten().min();
        let watcher = Arc::clone(&watch);
        let control = Control::default().threads(threads.unwrap_or(0)).progress(move |done| watcher.pulse(done));
        let result = py.detach(|| job(limit.into_iter().fold(control, Control::max_memory)));
        if let Some(error) = lock(&watch.state).raised.take() {
            return Err(error);
        }
        result.and_then(|answer| watch.tell(py, 1.0).map(|()| answer))
    }
}

impl Watch {
    fn pulse(&self, done: f64) -> ControlFlow<()> {
        let (mut state, now) = (lock(&self.state), Instant::now());
        if self.last_room.is_some() && now - state.last_look >= CAPPED_PULSE {
            state.last_look = now;
            if address_room() < self.last_room {
                let message = "the job outgrew the memory that `ulimit -v` leaves; use a smaller map, or raise that";
                state.raised.get_or_insert_with(|| MemoryLimitError::new_err(message));
            }
        }
        if state.raised.is_none() && (now - state.last_pulse >= PULSE || (self.is_writer && done >= 1.0)) {
            // A daemon thread cannot attach once the interpreter is shutting down.
            let told = Python::try_attach(|py| py.check_signals().and_then(|()| self.tell(py, done)));
            (state.raised, state.last_pulse) = (told.and_then(Result::err), Instant::now());
        }
        if state.raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn tell(&self, py: Python<'_>, done: f64) -> PyResult<()> {
        self.progress.iter().try_for_each(|progress| progress.call1(py, (done,)).map(drop))
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Raises `MemoryLimitError` where so many things of this size would not fit.
pub(crate) fn check_room(count: usize, size: usize) -> PyResult<()> {
    let bytes = count.saturating_mul(size);
    let room = (bytes >= SMALL).then(|| available_memory(Instant::now(), address_room())).flatten();
    room.map_or(Ok(()), |room| Control::default().max_memory(room).check_memory(bytes as u64).or_raise())
}

/// That there is no cap is taken to hold for a moment, since asking takes a tenth as long as a short route.
fn recent_address_room(now: Instant) -> Option<u64> {
    static UNCAPPED: Mutex<Option<Instant>> = Mutex::new(None);
    let mut uncapped = lock(&UNCAPPED);
    if uncapped.is_some_and(|seen| now - seen < UNCAPPED_READING) {
        return None;
    }
    let room = address_room();
    *uncapped = room.is_none().then_some(now);
    room
}

/// Under a cap on the address space no reading is kept, since one call of NumPy may take all that is left.
fn available_memory(now: Instant, address_room: Option<u64>) -> Option<u64> {
    if address_room.is_some() {
        return gridcleave_io::available_memory();
    }
    static READING: Mutex<Option<(Instant, Option<u64>)>> = Mutex::new(None);
    let mut reading = lock(&READING);
    reading.take_if(|(taken, _)| now - *taken > MEMORY_READING);
    reading.get_or_insert_with(|| (now, gridcleave_io::available_memory())).1
}

#[pyfunction]
pub(crate) fn parse_memory(text: &str) -> PyResult<u64> {
    gridcleave_io::front::parse_memory(text).or_raise_about("max_memory")
}
