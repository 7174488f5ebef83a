//! What a network answers.

use crate::Route;

/// The cheapest route from one site of a [`Network`] to a later one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// The place of the site at which it starts, from 0.
    pub from: usize,
    /// The place of the site at which it ends.
    pub to: usize,
    /// The route, with its cost, length and path.
    pub route: Route,
}

/// The answer of [`Terrain::network`](crate::Terrain::network).
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub(super) costs: Vec<Vec<f64>>,
    pub(super) links: Vec<Link>,
    pub(super) corridor: Option<Vec<f64>>,
}

impl Network {
    /// `costs()[i][j]` is the cost of the cheapest route from site `i` to site `j`; `inf` if there is none.
    #[doc(alias = "cost matrix")]
    pub fn costs(&self) -> &[Vec<f64>] {
        &self.costs
    }

    /// The links, by their first site and then their second.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// If asked for: what it costs extra to pass through each cell, row after row. That is the least, over the links,
    /// of the cost from the one site plus the cost to the other, less the link's own; `inf` where no link can pass.
    pub fn corridor(&self) -> Option<&[f64]> {
        self.corridor.as_deref()
    }
}
