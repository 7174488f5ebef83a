//! Errors and warnings, on standard error.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Mutex;

use anstyle::AnsiColor;

/// Why a command ended with no answer.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Whoever read the output has stopped, and needs no word.
    ClosedPipe,
    Message(String),
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    /// An error about the input called `name`.
    pub(crate) fn about(name: impl std::fmt::Display, error: impl std::fmt::Display) -> Self {
        Self::Message(format!("{name}: {error}"))
    }
}

impl From<gridcleave_io::Error> for Failure {
    fn from(error: gridcleave_io::Error) -> Self {
        Self::Message(error.to_string())
    }
}

impl From<gridcleave::Error> for Failure {
    fn from(error: gridcleave::Error) -> Self {
        gridcleave_io::Error::from(error).into()
    }
}

/// A failed write to standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::ClosedPipe } else { Self::about("standard output", error) }
    }
}

pub(crate) fn show_error(message: &str) {
    show("error", AnsiColor::Red, message);
}

/// Shows each warning once, though the map and the job may both give it.
pub(crate) fn warn(warnings: &[String]) {
    static SHOWN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let is_new = |warning: &&String| SHOWN.lock().is_ok_and(|mut shown| shown.insert((*warning).clone()));
    warnings.iter().filter(is_new).for_each(|warning| show("warning", AnsiColor::Yellow, warning));
}

fn show(label: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    // A file's name, or any other text of the user's, must not steer the terminal.
    let message = Vec::from_iter(message.split('\n').map(crate::words::printable)).join("\n");
    // With standard error closed, there is nobody left to tell.
    _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}
