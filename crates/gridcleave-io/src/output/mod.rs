//! Answers as files: pictures, rasters, GeoJSON and CSV.
//!
//! A [`Destination`] is a file that was checked before the work began. A [`Report`] is an answer together with the
//! map that it belongs to. The file's extension decides what is written.
//!
//! ```
//! use gridcleave::Cell;
//! use gridcleave_io::output::{Destination, Job, Report, RouteData};
//!
//! let folder = tempfile::tempdir()?;
//! let destination = Destination::new(folder.path().join("way.csv"), Job::Route, &[])?;
//!
//! let path = [Cell::new(0, 0), Cell::new(0, 1)];
//! let mut route = RouteData::default(); // or RouteData::from(&answer)
//! route.path = &path;
//! route.cost = Some(1.0);
//! destination.write(&Report::route(2, 2, route))?;
//!
//! assert_eq!(std::fs::read_to_string(destination.path())?, "row,col,breach\n0,0,0\n0,1,0\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codes;
mod data;
mod destination;
mod geojson;
mod necks;
mod outline;
mod picture;
mod prj;
mod report;
mod table;
mod whole_file;

pub use data::*;
pub use destination::{Destination, Job};
pub use necks::Split;
pub(crate) use report::{Answer, Held};
pub use report::{Layer, Report};

use crate::support::Error;

/// Why a file was not written. Unlike [`crate::Error`], it does not name the file yet.
type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Keeps the kind of the system's or the job's error, whichever writer passed it on.
fn into_error(failure: Failure) -> Error {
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

/// Seconds as a person says them: "45 s", "12 min", "6 h 05 min".
pub fn duration(seconds: f64) -> String {
    let minutes = (seconds / 60.0).round();
    if seconds < 120.0 {
        format!("{seconds:.0} s")
    } else if minutes < 60.0 {
        format!("{minutes} min")
    } else {
        format!("{} h {:02} min", (minutes / 60.0).floor(), minutes % 60.0)
    }
}
