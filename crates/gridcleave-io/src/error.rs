//! What can go wrong with a map or an output.

use std::fmt;

/// The result of reading or writing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input, or a failed read or write. Its text names the place and the cure.
#[derive(Debug)]
pub struct Error {
    message: String,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }

    /// A failed read or write of this file.
    pub(crate) fn file(path: &std::path::Path, cause: &std::io::Error) -> Self {
        Self::new(format!("{}: {cause}", path.display()))
    }
}

impl From<gridcleave::Error> for Error {
    fn from(cause: gridcleave::Error) -> Self {
        Self::new(cause.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
