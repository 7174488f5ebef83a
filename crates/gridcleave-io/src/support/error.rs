//! What can go wrong with a map or an output.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use gridcleave::{Argument, Cell, ErrorKind};

use super::flag::{Flag, Wording};
use super::message::{Message, message};

/// The result of reading or writing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input, or a failed read or write. Its text names the place and the cure, with the command's flags;
/// [`Error::worded`] gives it with keywords.
#[derive(Clone, Debug)]
pub struct Error {
    message: Message,
    cause: Option<Arc<Cause>>,
}

#[derive(Debug)]
enum Cause {
    Job(gridcleave::Error),
    /// It is only ever read.
    #[cfg_attr(not(feature = "files"), expect(dead_code, reason = "there are no files"))]
    System(AssertUnwindSafe<std::io::Error>),
}

impl Error {
    #[doc(hidden)]
    pub fn new(message: impl Into<Message>) -> Self {
        Self { message: message.into(), cause: None }
    }

    /// Two options that do not go together, and why.
    pub(crate) fn conflict(one: impl Into<Message>, other: impl Into<Message>, why: impl Into<Message>) -> Self {
        Self::new(message![one, " does not go with ", other, "; ", why])
    }

    /// The same error, after the name of the file or option that it is about.
    #[doc(hidden)]
    pub fn within(self, place: impl Into<Message>) -> Self {
        Self { message: self.message.within(place), ..self }
    }

    /// The same error, with more words at its end.
    #[doc(hidden)]
    pub fn and(self, more: impl Into<Message>) -> Self {
        Self { message: self.message.and(more), ..self }
    }

    /// The text, with options as that front spells them.
    pub fn worded(&self, wording: Wording) -> String {
        self.message.worded(wording)
    }

    /// The kind of the job's error, if the job or its model refused: cancelled, out of memory, and so on.
    pub fn job_kind(&self) -> Option<ErrorKind> {
        self.job().map(gridcleave::Error::kind)
    }

    /// The cell at fault, if the job named one.
    pub fn cell(&self) -> Option<Cell> {
        self.job()?.cell()
    }

    /// The argument at fault, if the job named one.
    pub fn argument(&self) -> Option<Argument> {
        self.job()?.argument()
    }

    /// Why the file system refused, if it did: `NotFound` for a missing file.
    pub fn io_kind(&self) -> Option<std::io::ErrorKind> {
        if let Cause::System(cause) = self.cause.as_deref()? { Some(cause.kind()) } else { None }
    }

    fn job(&self) -> Option<&gridcleave::Error> {
        if let Cause::Job(cause) = self.cause.as_deref()? { Some(cause) } else { None }
    }

    /// A failed read or write.
    #[cfg(feature = "files")]
    #[doc(hidden)]
    pub fn system(cause: std::io::Error) -> Self {
        Self { message: cause.to_string().into(), cause: Some(Arc::new(Cause::System(AssertUnwindSafe(cause)))) }
    }
}

impl From<gridcleave::Error> for Error {
    fn from(cause: gridcleave::Error) -> Self {
        let cure = match cause.kind() {
            ErrorKind::NegativeCost if cause.argument() == Some(Argument::Costs) => message![
                "; if that value marks missing data, give it as ",
                Flag::Nodata,
                ", or shut all such cells with ",
                Flag::Solid.with("value<0"),
                "; if the values are not costs, add ",
                Flag::Costs.with("unit")
            ],
            ErrorKind::BlockedStart => "; pick an open cell, or add +1 to take in the neighbours".into(),
            ErrorKind::MemoryLimit => message!["; use a smaller map, or raise ", Flag::MaxMemory],
            _ => Message::default(),
        };
        let text = message![cause.to_string(), cure];
        let message = match (cause.argument().and_then(Flag::of), cause.conflicts_with().and_then(Flag::of)) {
            (Some(flag), Some(other)) => text.within(message![flag, " and ", other]),
            (Some(flag), None) => text.within(flag),
            _ => text,
        };
        Self { message, cause: Some(Arc::new(Cause::Job(cause))) }
    }
}

/// Its message, for a warning or for another error's text.
impl From<Error> for Message {
    fn from(error: Error) -> Self {
        error.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(out)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(match self.cause.as_deref()? {
            Cause::Job(cause) => cause,
            Cause::System(cause) => &cause.0,
        })
    }
}
