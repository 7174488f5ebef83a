//! Why a file was not written.

use crate::support::Error;

/// Unlike [`crate::Error`], it does not name the file yet.
pub(super) type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Keeps the kind of the system's or the job's error, whichever writer passed it on.
pub(super) fn into_error(failure: Failure) -> Error {
    let failure = match failure.downcast::<std::io::Error>() {
        Ok(cause) => return cause.downcast::<gridcleave::Error>().map_or_else(Error::system, Error::from),
        Err(other) => other,
    };
    let failure = match failure.downcast::<serde_json::Error>() {
        Ok(cause) => return into_error(std::io::Error::from(*cause).into()),
        Err(other) => other,
    };
    match failure.downcast::<gridcleave::Error>() {
        Ok(cause) => (*cause).into(),
        Err(other) => other.downcast::<Error>().map_or_else(|other| Error::new(other.to_string()), |error| *error),
    }
}
