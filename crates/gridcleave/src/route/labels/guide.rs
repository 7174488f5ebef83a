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

impl Offer {
    /// Its cost plus the estimate of the rest.
    #[inline(always)]
    pub(in crate::route) fn with(&self, rest: &Estimate) -> f64 {
        self.cost + rest.from(self.cell)
    }
}

pub(in crate::route) trait Bounds {
    /// The offer's cost plus a consistent lower bound on the rest; `inf` if it is of no use.
    fn estimate(&self, offer: &Offer) -> f64;
}

#[derive(Clone, Copy)]
pub(in crate::route) enum Guide<'a> {
    Blind,
    Straight(Estimate),
    Bounded(&'a dyn Bounds),
}

impl Guide<'_> {
    #[inline(always)]
    pub(super) fn estimate(&self, offer: Offer) -> f64 {
        match self {
            Self::Blind => offer.cost,
            Self::Straight(rest) => offer.with(rest),
            Self::Bounded(bounds) => bounds.estimate(&offer),
        }
    }
}
