//! What it costs extra to pass through each cell.
//!
//! All links that end at one site share the way to it. The least of their ways so far, each less its link's cost, is
//! one search in which every first site starts at what its link costs less than the most expensive one. So a site takes
//! two searches, however many links it has.

use std::sync::{Mutex, PoisonError};

use super::Link;
use crate::route::cost_distance::FieldEngine;
use crate::route::query::{Query, Sources};
use crate::route::{batch, dial};
use crate::{Region, Result};

pub(super) fn corridor(query: &Query<'_>, [sites, ends]: [&[Region]; 2], links: &[Link]) -> Result<Vec<f64>> {
    let layout = query.terrain.layout;
    let query = &Query { meter: query.meter.holding(8 * layout.len() as u64), ..*query };
    let field_bytes = dial::BYTES_PER_NODE * layout.len() as u64;
    query.meter.reserve(2 * field_bytes)?;
    let least = Mutex::new(vec![f64::INFINITY; layout.rows * layout.cols]);
    // A start on an exit leads on only while no other start undercuts it, so there each link is searched alone.
    // So it is at any angle, where the fields give a link a cost that is not quite its line's.
    let is_each_alone = query.terrain.exits.is_some() || query.terrain.any_angle;
    let mut sorted = Vec::from_iter(links);
    sorted.sort_by_key(|link| link.to);
    let groups = Vec::from_iter(sorted.chunk_by(|one, other| one.to == other.to && !is_each_alone));
    batch::each(query, groups.len(), 2 * field_bytes, |group, query| {
        let (links, to) = (groups[group], groups[group][0].to);
        let most = links.iter().map(|link| link.cost()).fold(0.0, f64::max);
        let starts = Vec::from_iter(links.iter().map(|link| (&sites[link.from], most - link.cost())));
        let field = |sources, is_backward| {
            let query = &Query { sources, is_backward, meter: query.meter.holding(field_bytes), ..query };
            FieldEngine::choose(query).costs(query)
        };
        let (before, after) = (field(Sources::Priced(&starts), false)?, field(Sources::region(&ends[to]), true)?);
        let sums = || before.iter().zip(&after).map(|(before, after)| before + after);
        let most = if query.terrain.any_angle { sums().fold(f64::MAX, f64::min) } else { most };
        let mut least = least.lock().unwrap_or_else(PoisonError::into_inner);
        for (least, sum) in least.iter_mut().zip(sums()) {
            *least = least.min((sum - most).max(0.0));
        }
        Ok(((), 0))
    })?;
    let mut least = least.into_inner().unwrap_or_else(PoisonError::into_inner);
    if let Some(exits) = &query.terrain.exits {
        exits.positions().for_each(|index| least[layout.position(index)] = f64::INFINITY);
    }
    // Rounding must not lift the links' own cells.
    links.iter().flat_map(|link| link.route.path()).for_each(|cell| least[cell.row * layout.cols + cell.col] = 0.0);
    Ok(least)
}
