//! Holds back Ctrl-C and its like, so that a tested program can be ended first. It has its own process group, which a
//! terminal's signals do not reach.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::{consts, flag, low_level};

#[cfg(unix)]
const SIGNALS: [c_int; 4] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP, consts::SIGQUIT];
#[cfg(not(unix))]
const SIGNALS: [c_int; 2] = [consts::SIGINT, consts::SIGTERM];

#[derive(Clone, Default)]
pub(super) struct Interrupt {
    /// The signal that came, or 0.
    signal: Arc<AtomicUsize>,
    is_released: Arc<AtomicBool>,
}

impl Interrupt {
    pub(super) fn hold() -> io::Result<Self> {
        let held = Self::default();
        for signal in SIGNALS {
            flag::register_conditional_default(signal, Arc::clone(&held.is_released))?;
            flag::register_usize(signal, Arc::clone(&held.signal), signal as usize)?;
        }
        Ok(held)
    }

    pub(super) fn has_come(&self) -> bool {
        self.signal.load(SeqCst) != 0
    }

    /// Lets signals end the command again, beginning with any that came meanwhile.
    pub(super) fn release(self) -> io::Result<()> {
        self.is_released.store(true, SeqCst);
        if self.has_come() { low_level::emulate_default_handler(self.signal.load(SeqCst) as c_int) } else { Ok(()) }
    }
}
