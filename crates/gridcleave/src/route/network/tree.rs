//! Minimum spanning forests, by Kruskal's algorithm.

use super::Pair;
use crate::route::cache::with_workspace;
use crate::route::query::{Query, Sources};
use crate::route::{batch, dial};
use crate::union_find::{join, root};
use crate::{Region, Result};

/// A forest as it grows.
pub(super) struct Forest {
    parents: Vec<u32>,
    links: Vec<Pair>,
}

impl Forest {
    pub(super) fn new(sites: usize) -> Self {
        Self { parents: (0..sites as u32).collect(), links: Vec::new() }
    }

    /// Adds those of the pairs that join two trees, by rising cost; of equal ones, the earlier first.
    pub(super) fn grow(mut self, mut pairs: Vec<Pair>) -> Self {
        pairs.sort_unstable_by_key(|pair| (pair.cost.to_bits(), pair.from, pair.to));
        let joins = |pair: &Pair| pair.cost.is_finite() && join(&mut self.parents, pair.from as u32, pair.to as u32);
        self.links.extend(pairs.into_iter().filter(joins));
        self
    }

    /// The links, by their first site and then their second.
    pub(super) fn into_pairs(mut self) -> Vec<Pair> {
        self.links.sort_unstable_by_key(|pair| (pair.from, pair.to));
        self.links
    }

    /// The forest where no budget binds, but a step's cost may depend on its direction. Each round searches twice as
    /// far as the last, both ways, from the sites outside the largest tree; so most searches stay short.
    pub(super) fn by_rising_radius(query: &Query<'_>, sites: &[Region]) -> Result<Self> {
        let (terrain, mut forest) = (query.terrain, Self::new(sites.len()));
        let bytes = dial::BYTES_PER_NODE * terrain.layout.len() as u64;
        let mut radius = terrain.typical_step() * (terrain.layout.len() as f64 / sites.len() as f64).sqrt() / 4.0;
        // The sites whose searches have come to the end of all that they reach.
        let mut is_spent = vec![false; sites.len()];
        loop {
            let trees = Vec::from_iter((0..sites.len() as u32).map(|site| root(&mut forest.parents, site) as usize));
            let mut sizes = vec![0; sites.len()];
            (0..sites.len()).filter(|&site| !is_spent[site]).for_each(|site| sizes[trees[site]] += 1);
            let largest = (0..sites.len()).max_by_key(|&tree| sizes[tree]).unwrap_or(0);
            let roots = Vec::from_iter((0..sites.len()).filter(|&site| trees[site] != largest && !is_spent[site]));
            let max_cost = radius.min(query.max_cost);
            let searches = batch::each(query, 2 * roots.len(), bytes, |nth, query| {
                let (site, is_backward) = (roots[nth / 2], nth % 2 == 1);
                let query = Query { sources: Sources::region(&sites[site]), is_backward, max_cost, ..query };
                let others = if is_backward { 0..site } else { site + 1..sites.len() };
                with_workspace(&query, bytes, |query, workspace| {
                    let dial = workspace.dial.get_or_insert_default();
                    dial.search(query)?;
                    let pair = |other: usize| {
                        let costs = query.ends_in(&sites[other]).map(|cell| dial.cost(terrain.layout.index(cell)));
                        Pair { cost: costs.fold(f64::INFINITY, f64::min), from: site.min(other), to: site.max(other) }
                    };
                    let pairs = others.clone().filter(|&other| trees[other] != trees[site]).map(pair);
                    let pairs = Vec::from_iter(pairs.filter(|pair| pair.cost.is_finite()));
                    let bytes = size_of_val(&pairs[..]) as u64;
                    Ok(((pairs, dial.is_exhausted(query)), bytes))
                })
            })?;
            for (&site, both) in roots.iter().zip(searches.chunks(2)) {
                is_spent[site] = both[0].1 && both[1].1;
            }
            forest = forest.grow(searches.into_iter().flat_map(|(pairs, _)| pairs).collect());
            if roots.is_empty() || max_cost == query.max_cost {
                return Ok(forest);
            }
            radius *= 2.0;
        }
    }
}
