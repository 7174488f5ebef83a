//! The engine for fields on which every step into a cell costs the same, as if it were a toll: steps of one length,
//! charged by the cell entered, with no breaches.
//!
//! A cell's best way in is then from the first of its neighbours to be settled. So Dijkstra's search need not compare
//! costs, but only look up a bit. Buckets are as in [`surface`](super::surface). The cells of one bucket may differ in
//! cost. A large bucket, or one that is full of ties, is sorted. In any other, two cells seldom offer the same
//! neighbour, and the cheaper offer is kept when they do.

use super::{Query, surface};
use crate::grid::{Fan, Neighbourhood, Prices, Unreached};
use crate::memory::{prefetch, roomy};
use crate::queue::{Buckets, Visit};
use crate::{Charge, Connectivity, Result, Terrain};

pub(super) const BYTES_PER_CELL: u64 = 9;

pub(super) fn applies(terrain: &Terrain) -> bool {
    let (costs, length) = (&terrain.costs, terrain.spacing.entries()[0][0]);
    surface::applies(terrain)
        && (terrain.charge() == Charge::Enter || costs.least == costs.most)
        && terrain.connectivity() != Connectivity::EightStrict
        && terrain.lengths().all(|other| other == length)
}

/// The least cost of every cell, row after row.
pub(super) fn field(query: &Query<'_>) -> Result<Vec<f64>> {
    match &query.terrain.costs.prices {
        Prices::Same => search::<u8>(query, &[]),
        Prices::Bytes(prices) => search(query, prices),
        Prices::Singles(prices) => search(query, prices),
        Prices::Doubles(prices) => search(query, prices),
    }
}

/// `prices` is empty if all cells cost the same.
fn search<Price: Copy + Into<f64>>(query: &Query<'_>, prices: &[Price]) -> Result<Vec<f64>> {
    let (terrain, layout, steps) = (query.terrain, query.terrain.layout, query.terrain.step_range());
    let (length, least) = (terrain.spacing.entries()[0][0], terrain.costs.least);
    let has_ties = prices.is_empty() || terrain.costs.whole;
    let buckets_per_unit = (1.0 + 1e-6) / steps.start();
    let mut buckets = Buckets::new((steps.end() * buckets_per_unit) as usize + 3);
    let open = terrain.closed().inverse().framed(1);
    let (mut unreached, mut fan) =
        (Unreached::new(&open, Neighbourhood::of(terrain.connectivity())), Fan::new(layout, 1));
    for index in query.sources.iter().map(|&cell| layout.index(cell)).filter(|&index| unreached.take(index)) {
        buckets.push(0, Visit { key: 0.0, index: index as u32 });
    }
    let mut costs = roomy(layout.rows * layout.cols);
    costs.resize(layout.rows * layout.cols, f64::INFINITY);
    let (mut batch, mut next, mut done) = (Vec::new(), Vec::new(), 0);
    while let Some(bucket) = buckets.first() {
        buckets.take(bucket, &mut batch);
        let is_sorted = has_ties || batch.len() > Fan::CELLS;
        if is_sorted {
            batch.sort_unstable_by_key(|offer: &Visit| offer.key.to_bits());
        }
        for offers in batch.chunks(Fan::CELLS) {
            for (place, &Visit { key: cost, index }) in offers.iter().enumerate() {
                costs[layout.position(index as usize)] = cost;
                fan.add(index, unreached.around(index as usize, is_sorted), Some(place as u8));
            }
            for (index, place) in fan.drain() {
                [index - layout.stride, index + layout.stride].into_iter().for_each(|soon| prefetch(prices, soon));
                prefetch(&costs, layout.position(index));
                let price = prices.get(index).map_or(least, |&price| price.into());
                let cost = offers[usize::from(place)].key + length * price;
                if is_sorted || unreached.take(index) {
                    next.push(Visit { key: cost, index: index as u32 });
                } else if let Some(rival) = next.iter_mut().rfind(|rival| rival.index as usize == index) {
                    rival.key = rival.key.min(cost);
                }
            }
            for offer in next.drain(..) {
                buckets.push(((offer.key * buckets_per_unit) as i64 as u64).max(bucket + 1), offer);
            }
        }
        if done >> 16 != (done + batch.len()) >> 16 {
            query.control.report(done as f64 / layout.len() as f64)?;
        }
        done += batch.len();
    }
    Ok(costs)
}
