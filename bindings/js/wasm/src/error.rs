//! Errors, in JavaScript's terms.

use gridcleave_io::Wording;

pub(crate) type Result<T> = std::result::Result<T, Error>;

pub(crate) struct Error(String);

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// The same error, after the name of the option that it is about, unless it opens with that already.
    pub(crate) fn about(self, name: &str) -> Self {
        let name = if name.contains('[') { name.to_owned() } else { Wording::JavaScript.name(name) };
        if self.0.starts_with(&name) { self } else { Self(format!("{name}: {}", self.0)) }
    }

    pub(crate) fn message(&self) -> &str {
        &self.0
    }
}

impl From<gridcleave_io::Error> for Error {
    fn from(cause: gridcleave_io::Error) -> Self {
        Self(cause.worded(Wording::JavaScript))
    }
}

impl From<gridcleave::Error> for Error {
    fn from(cause: gridcleave::Error) -> Self {
        gridcleave_io::Error::from(cause).into()
    }
}
