//! What a backward search tells the labels.

use super::rest::Rest;
use crate::route::estimate::Estimate;
use crate::route::labels::{Bounds, Offer};
use crate::route::tally::Tally;

/// The cost of the rest of the way with no budget.
pub(super) struct Unbudgeted<'a>(pub(super) &'a Rest<'a>);

impl Bounds for Unbudgeted<'_> {
    fn estimate(&self, offer: &Offer) -> f64 {
        offer.cost + self.0.floor(offer.index)
    }
}

/// Drops the labels that cannot arrive within the budget at a cost up to the ceiling.
pub(super) struct Bounded<'a> {
    /// A search in which each breach costs `price`.
    pub(super) priced: &'a Rest<'a>,
    pub(super) price: f64,
    /// The first node of each of its layers.
    pub(super) layers: Vec<usize>,
    pub(super) budget: usize,
    pub(super) tally: Tally<'a>,
    pub(super) ceiling: f64,
    pub(super) straight: Estimate,
}

impl Bounds for Bounded<'_> {
    fn estimate(&self, offer: &Offer) -> f64 {
        let layers = if offer.is_wall { &self.layers[..] } else { &[0] };
        let rest = layers.iter().map(|layer| self.priced.floor(layer + offer.index)).fold(f64::INFINITY, f64::min);
        // Both the label and the backward search have counted the wall that it stands on.
        let twice = if offer.is_wall { self.tally.hardness(offer.index) as f64 } else { 0.0 };
        let unspent = (self.budget - self.tally.breaches(offer.count)) as f64 + twice;
        let estimate = offer.with(&self.straight);
        // The margin is far above all rounding.
        let may_arrive = offer.cost + rest <= (self.ceiling + self.price * unspent) * (1.0 + 1e-9);
        if may_arrive && estimate <= self.ceiling * (1.0 + 5e-10) { estimate } else { f64::INFINITY }
    }
}
