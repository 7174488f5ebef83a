//! What a network answers.

use std::sync::{Arc, OnceLock};

use crate::{Control, NetworkOptions, Region, Result, Route, Terrain};

/// The cheapest route from one site of a [`Network`] to a later one, or to a target.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Link {
    /// The place of the site at which it starts, from 0.
    pub from: usize,
    /// The place of the site, or the target, at which it ends.
    pub to: usize,
    /// The route, with its cost, length and path.
    pub route: Route,
}

impl Link {
    pub(super) fn bytes(links: &[Self]) -> u64 {
        links.iter().map(|link| size_of::<Self>() as u64 + link.route.bytes()).sum()
    }

    pub(super) fn cost(&self) -> f64 {
        self.route.cost.unwrap_or(f64::INFINITY)
    }
}

/// The answer of [`Terrain::network`](crate::Terrain::network).
#[derive(Clone, Debug)]
pub struct Network {
    pub(super) costs: Matrix,
    pub(super) links: Vec<Link>,
    pub(super) corridor: Option<Vec<f64>>,
}

#[derive(Clone, Debug)]
pub(super) enum Matrix {
    Known(Vec<Vec<f64>>),
    Postponed(Arc<Postponed>, OnceLock<Vec<Vec<f64>>>),
}

/// What a matrix is made from, once it is read.
#[derive(Debug)]
pub(super) enum Postponed {
    /// Each site's neighbours, with their costs.
    Sparse(Vec<Vec<(usize, f64)>>),
    /// The terrain as it was, and the question.
    Searches(Box<Terrain>, Vec<Region>, NetworkOptions),
}

impl Network {
    /// `costs()[i][j]` is the cost of the cheapest route from site `i` to site or target `j`. It is `inf` if there is
    /// none within the greatest cost, and among [neighbours](crate::Links::Neighbours) for all other pairs.
    ///
    /// A tree needs no matrix, so it makes the searches for one at the first call.
    #[doc(alias = "cost matrix")]
    pub fn costs(&self) -> &[Vec<f64>] {
        self.costs_under(&Control::default()).expect("only a control stops a search")
    }

    /// [`Network::costs`], under these limits.
    pub fn costs_under(&self, control: &Control) -> Result<&[Vec<f64>]> {
        let (postponed, known) = match &self.costs {
            Matrix::Known(costs) => return Ok(costs),
            Matrix::Postponed(postponed, known) => (postponed, known),
        };
        if let Some(costs) = known.get() {
            return Ok(costs);
        }
        let control = control.clone().holding(Link::bytes(&self.links));
        let mut costs = match &**postponed {
            Postponed::Searches(terrain, sites, options) => super::matrix(&options.query(terrain, &control)?, sites)?,
            Postponed::Sparse(rows) => {
                control.check_memory(8 * (rows.len() as u64).pow(2))?;
                let mut costs = vec![vec![f64::INFINITY; rows.len()]; rows.len()];
                for (from, row) in rows.iter().enumerate() {
                    row.iter().chain([&(from, 0.0)]).for_each(|&(to, cost)| costs[from][to] = cost);
                }
                costs
            }
        };
        // Another of the cheapest ways may have rounded otherwise.
        self.links.iter().for_each(|link| costs[link.from][link.to] = link.cost());
        Ok(known.get_or_init(|| costs))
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

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        self.links == other.links && self.corridor == other.corridor && self.costs() == other.costs()
    }
}
