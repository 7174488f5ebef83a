//! Problems of the Baekjoon Online Judge: their answers, and a judge for programs that solve them.
//!
//! ```
//! use gridcleave::Control;
//! use gridcleave_judge::{Problem, Puzzle};
//!
//! let puzzle = Puzzle::parse(Problem::School, b"3 5\n..#..\nK...H\n..#..\n")?;
//! assert_eq!(puzzle.answer(&Control::default())?, 1);
//! # Ok::<(), gridcleave_io::Error>(())
//! ```

mod buffer;
mod clean;
mod ice;
#[cfg(feature = "practice")]
mod practice;
mod problem;
mod puzzle;
mod solution;
mod tolerant;

#[cfg(feature = "practice")]
pub use practice::{Counterexample, Status, Trial, Verdict};
pub use problem::Problem;
pub use puzzle::Puzzle;
pub use solution::Solution;
