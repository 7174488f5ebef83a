//! A program that is a process of its own, and may do anything: hang, flood, read nothing, or fork.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gridcleave::Control;

use super::family::{self, Family};
use super::run::{Ending, Program, Run, WAITING};
use super::usage::Usage;
use gridcleave_io::front::text::quoted;
use gridcleave_io::{Error, Result};

/// More output than this is a flood.
const MOST_OUTPUT: usize = 1 << 20;
const KEPT_ERRORS: usize = 4096;
const TICK: Duration = Duration::from_millis(10);
/// How long to wait for the end of the output, which a process that left the family may hold open.
const LAST_WORDS: Duration = Duration::from_secs(1);

pub(super) struct Process<'a> {
    pub(super) name: &'a OsString,
    pub(super) arguments: &'a [OsString],
    /// For its limit on memory.
    pub(super) control: &'a Control,
}

impl Program for Process<'_> {
    fn run(&self, input: &str, time_limit: Duration, wanted: &dyn Fn() -> bool) -> Result<Run> {
        let input = input_file(input).map_err(|cause| Error::system(cause).within("a temporary file for the input"))?;
        let mut command = Command::new(self.name);
        command.args(self.arguments).stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut family = Family::start(&mut command).map_err(|cause| self.start_error(cause))?;
        let streams = Streams::of(&mut family).map_err(Error::system)?;
        let (stopped, seen) = self.watch(&mut family, &streams, time_limit, wanted).map_err(Error::system)?;
        let (status, time) = family.end().map_err(Error::system)?;
        let time = time.max(seen);
        _ = streams.closed.recv_timeout(LAST_WORDS);
        let [output, errors] = streams.kept.each_ref().map(|kept| String::from_utf8_lossy(&lock(kept)).into_owned());
        let ending = match stopped {
            _ if streams.is_flooded() => Ending::Flooded,
            _ if time > time_limit => Ending::OutOfTime,
            Some(ending) => ending,
            None if status.success() => Ending::Finished,
            None => Ending::Crashed(family::describe(status)),
        };
        Ok(Run { ending, output, errors, time })
    }
}

impl Process<'_> {
    /// Waits until the program exits or must be stopped. Gives the reason to stop it, and the processor time seen.
    fn watch(
        &self,
        family: &mut Family,
        streams: &Streams,
        time_limit: Duration,
        wanted: &dyn Fn() -> bool,
    ) -> io::Result<(Option<Ending>, Duration)> {
        let (mut time, mut waited) = (Duration::ZERO, Duration::ZERO);
        let (mut last, mut nap) = (Instant::now(), Duration::from_micros(50));
        loop {
            // A process closes its output just before it ends, so that is the time to look often.
            if streams.closed.recv_timeout(TICK) == Err(RecvTimeoutError::Disconnected) {
                std::thread::sleep(nap);
                nap = TICK.min(2 * nap);
            }
            if family.has_exited()? {
                return Ok((None, time));
            }
            let usage = Usage::of(family.leader.id());
            time = time.max(usage.time);
            // A long gap means that the judge was suspended, perhaps with the whole machine.
            let gap = std::mem::replace(&mut last, Instant::now()).elapsed().min(20 * TICK);
            waited += if usage.is_ready { Duration::ZERO } else { gap };
            let ending = match () {
                () if streams.is_flooded() => Ending::Flooded,
                () if time > time_limit || !wanted() => Ending::OutOfTime,
                () if waited > time_limit.saturating_mul(WAITING) => Ending::Idle,
                () if self.control.check_memory(usage.memory).is_err() => Ending::OutOfMemory,
                () => continue,
            };
            return Ok((Some(ending), time));
        }
    }

    fn start_error(&self, cause: io::Error) -> Error {
        let cure = match cause.kind() {
            io::ErrorKind::NotFound => "; name a program on the PATH, or give its path, as in ./a.out",
            _ => "; compile the program first, or put its interpreter before it, as in 'python3 main.py'",
        };
        Error::system(cause).within(format!("cannot start {}", quoted(&self.name.to_string_lossy()))).and(cure)
    }
}

/// A file, as online judges give: a program may map it, or never read it.
fn input_file(input: &str) -> io::Result<std::fs::File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// The start of a process's output and the end of its errors, each read by a thread.
struct Streams {
    kept: [Arc<Mutex<Vec<u8>>>; 2],
    /// Nothing is sent. It disconnects when both threads are done.
    closed: Receiver<()>,
}

impl Streams {
    fn of(family: &mut Family) -> io::Result<Self> {
        let (open, closed) = mpsc::channel();
        let output = read(family.leader.stdout.take(), open.clone(), |kept| kept.truncate(MOST_OUTPUT + 1))?;
        let errors = read(family.leader.stderr.take(), open, |kept| {
            kept.drain(..kept.len().saturating_sub(KEPT_ERRORS));
        })?;
        Ok(Self { kept: [output, errors], closed })
    }

    fn is_flooded(&self) -> bool {
        lock(&self.kept[0]).len() > MOST_OUTPUT
    }
}

fn read(
    pipe: Option<impl Read + Send + 'static>,
    open: Sender<()>,
    trim: fn(&mut Vec<u8>),
) -> io::Result<Arc<Mutex<Vec<u8>>>> {
    let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
    let kept = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::downgrade(&kept);
    std::thread::Builder::new().spawn(move || {
        let (_open, mut buffer) = (open, [0; 1 << 14]);
        loop {
            match (pipe.read(&mut buffer), shared.upgrade()) {
                (Ok(length @ 1..), Some(kept)) => {
                    let mut kept = lock(&kept);
                    kept.extend_from_slice(&buffer[..length]);
                    trim(&mut kept);
                }
                (Err(cause), _) if cause.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    })?;
    Ok(kept)
}

fn lock(kept: &Mutex<Vec<u8>>) -> MutexGuard<'_, Vec<u8>> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}
