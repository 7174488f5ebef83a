//! When and where a shrinking land mass falls apart.

mod answer;
mod options;

pub use answer::{Cause, Melt, MeltStatus, Moment, Parting, Piece};
pub use options::{MeltOptions, Rule};
