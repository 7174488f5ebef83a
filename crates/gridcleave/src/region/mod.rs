//! Regions: the sets of cells that a question names.

mod set;

pub use set::Region;
