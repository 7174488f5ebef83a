//! Answers as files: pictures, rasters, shapes and CSV.
//!
//! A [`Destination`] is a file that was checked before the work began, and [`Outputs`] are several. A [`Report`] is an
//! answer together with the map that it belongs to. The file's extension decides what is written.
//!
//! ```
//! use gridcleave_io::output::{Destination, Job};
//! use gridcleave_io::{Grid, Map, ReadOptions, RouteRequest, Settings};
//!
//! let folder = tempfile::tempdir()?;
//! let destination = Destination::new(folder.path().join("way.csv"), Job::Route, &[])?;
//! let grid = Grid::new(&Map::from_bytes(b"ST", &ReadOptions::default())?, &Settings::default())?;
//! destination.write(&grid.route(&RouteRequest::default())?.report(&grid))?;
//! assert_eq!(std::fs::read_to_string(destination.path())?, "row,col,breach\n0,0,0\n0,1,0\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beside;
mod codes;
mod destination;
mod facts;
mod failure;
mod necks;
mod outline;
mod outputs;
mod picture;
mod report;
mod seams;
mod shapes;
mod table;
mod whole_file;
mod words;

pub use destination::Destination;
use failure::Failure;
pub use necks::Split;
pub use outputs::Outputs;
pub use report::{Job, Layer, Report};
#[doc(hidden)]
pub use shapes::{Column, Points};
pub use words::{duration, percent};
