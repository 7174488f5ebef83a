//! What a search knows of the ways ahead.

use crate::Cell;
use crate::route::estimate::Estimate;

/// A way that is about to become a label.
pub(in crate::route) struct Offer {
    pub(in crate::route) cost: f64,
    pub(in crate::route) count: u64,
    pub(in crate::route) cell: Cell,
    pub(in crate::route) index: usize,
    pub(in crate::route) is_wall: bool,
}

pub(in crate::route) trait Guide {
    /// The offer's cost plus a consistent lower bound on the rest; `inf` if it is of no use.
    fn estimate(&self, offer: &Offer) -> f64;
}

impl Guide for Estimate {
    fn estimate(&self, offer: &Offer) -> f64 {
        offer.cost + self.from(f64::from(offer.cell.row as u32), f64::from(offer.cell.col as u32))
    }
}
