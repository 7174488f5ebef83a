//! What can go wrong with a map or an output.

use std::fmt;

use gridcleave::{Argument, ErrorKind};

/// The result of reading or writing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input, or a failed read or write. Its text names the place and the cure, with the command's flags;
/// [`Wording`](crate::Wording) turns those into keywords.
#[derive(Clone, Debug)]
pub struct Error {
    message: String,
    job_kind: Option<ErrorKind>,
    io_kind: Option<std::io::ErrorKind>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), job_kind: None, io_kind: None }
    }

    /// A failed read or write of this file.
    #[cfg(feature = "files")]
    pub(crate) fn file(path: &std::path::Path, cause: &std::io::Error) -> Self {
        Self { io_kind: Some(cause.kind()), ..Self::new(format!("{}: {cause}", path.display())) }
    }

    /// The same error, after the name of the file or flag that it is about.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// The kind of the job's error, if the job or its model refused: cancelled, out of memory, and so on.
    pub fn job_kind(&self) -> Option<ErrorKind> {
        self.job_kind
    }

    /// Why the file system refused, if it did: `NotFound` for a missing file.
    pub fn io_kind(&self) -> Option<std::io::ErrorKind> {
        self.io_kind
    }
}

fn flag(argument: Argument) -> Option<&'static str> {
    Some(match argument {
        Argument::Walls => "--walls",
        Argument::Solid => "--solid",
        Argument::Diagonal => "--diagonal",
        Argument::Spacing => "--units",
        Argument::Source => "--from",
        Argument::Target => "--to",
        Argument::Breaches => "--breaches",
        Argument::NoBuild => "--no-build",
        Argument::Sea => "--sea",
        Argument::Start => "--start",
        Argument::MinSize => "--min-size",
        _ => return None,
    })
}

impl From<gridcleave::Error> for Error {
    fn from(cause: gridcleave::Error) -> Self {
        let cure = match cause.kind() {
            ErrorKind::NegativeCost => {
                "; if that value marks missing data, give it as --nodata, or shut all such cells with `--solid 'value<0'`"
            }
            ErrorKind::BlockedStart => "; pick an open cell, or add +1 to take in the neighbours",
            ErrorKind::MemoryLimit => "; use a smaller map, or raise --max-memory",
            _ => "",
        };
        let error = Self { job_kind: Some(cause.kind()), ..Self::new(format!("{cause}{cure}")) };
        match cause.argument().and_then(flag) {
            Some(flag) => error.within(flag),
            None => error,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
