//! The engine for plain fields on which every step into a cell costs the same: eight steps of one length, charged by
//! the cell entered.
//!
//! A cell's best way in is then from the first of its neighbours to be settled. So Dijkstra's search need not compare
//! costs, but only look up a bit. No step costs less than a bucket is wide, so no cell of a bucket can improve another
//! (Dinitz, 1978). The cells of one bucket may differ in cost. A large bucket, or one that is full of ties, is sorted.
//! In any other, two cells seldom offer the same neighbour, and the cheaper offer is kept when they do.

use super::direction::{AT_SOURCE, UNREACHED, direction_of};
use super::query::{Query, Sources};
use super::step::{StepCosts, Values, with_typed_steps};
use crate::grid::{Fan, Unreached, step_between};
use crate::memory::{prefetch, roomy};
use crate::queue::{Buckets, Visit};
use crate::{Cell, Charge, Connectivity, Result};

pub(super) const BYTES_PER_CELL: u64 = 9;
const MOST_BUCKETS: f64 = 16000.0;
/// The starts stand in the queue, so they must be few.
const MOST_STARTS: usize = 512;

pub(super) fn applies(query: &Query<'_>) -> bool {
    let (terrain, length) = (query.terrain, query.terrain.spacing.entries()[0][0]);
    let is_plain = terrain.is_plain()
        && !query.is_backward
        && !query.may_breach()
        && query.max_cost == f64::MAX
        && terrain.relief.is_none();
    let has_equal_steps =
        terrain.connectivity() == Connectivity::Eight && terrain.lengths().all(|other| other == length);
    let fits_buckets =
        (1e-300..1e280).contains(&terrain.least_step()) && terrain.costs.most / terrain.costs.least < MOST_BUCKETS;
    let has_few_starts = || matches!(query.sources, Sources::Regions(_)) && query.starts().nth(MOST_STARTS).is_none();
    is_plain && has_equal_steps && terrain.charge() == Charge::Enter && fits_buckets && has_few_starts()
}

/// The least cost of every cell, row after row, and if wanted its direction.
pub(super) fn field(query: &Query<'_>, keeps_ways: bool) -> Result<(Vec<f64>, Option<Vec<u8>>)> {
    let steps = query.step_costs();
    let layout = query.terrain.layout;
    let mut directions = vec![UNREACHED; if keeps_ways { layout.len() } else { 0 }];
    let costs = with_typed_steps!(query.terrain, steps => search(query, &steps, &mut directions))?;
    if keeps_ways {
        query.starts().for_each(|(cell, _)| directions[layout.index(cell)] = AT_SOURCE);
    }
    Ok((costs, keeps_ways.then(|| layout.unrimmed(directions))))
}

/// Points a rimmed index at its neighbour, unless no directions are kept.
#[inline(always)]
fn point(directions: &mut [u8], index: usize, neighbour: usize, stride: usize) {
    if let Some(direction) = directions.get_mut(index) {
        let row = usize::from(neighbour + 1 >= index) + usize::from(neighbour > index + 1);
        let col = neighbour + stride + 1 - index - row * stride;
        *direction = direction_of(step_between(Cell::new(1, 1), Cell::new(row, col)) as u8);
    }
}

fn search<C: Values, H: Values>(query: &Query<'_>, steps: &StepCosts<C, H>, directions: &mut [u8]) -> Result<Vec<f64>> {
    let (terrain, layout) = (query.terrain, query.terrain.layout);
    let (length, has_ties) = (terrain.spacing.entries()[0][0], terrain.costs.whole);
    let buckets_per_unit = (1.0 + 1e-6) / terrain.least_step();
    let mut buckets = Buckets::new((length * terrain.costs.most * buckets_per_unit) as usize + 3);
    let open = terrain.passable.framed(1);
    let (mut unreached, mut fan) = (Unreached::new(&open, terrain.neighbourhood()), Fan::new(layout, 1));
    for index in query.starts().map(|(cell, _)| layout.index(cell)).filter(|&index| unreached.take(index)) {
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
                [index - layout.stride, index + layout.stride].into_iter().for_each(|soon| steps.prefetch(soon));
                prefetch(&costs, layout.position(index));
                let from = offers[usize::from(place)];
                let cost = from.key + steps.cost(index, index, length);
                if is_sorted || unreached.take(index) {
                    next.push(Visit { key: cost, index: index as u32 });
                } else if let Some(rival) =
                    next.iter_mut().rfind(|rival| rival.index as usize == index).filter(|rival| cost < rival.key)
                {
                    rival.key = cost;
                } else {
                    continue;
                }
                point(directions, index, from.index as usize, layout.stride);
            }
            for offer in next.drain(..) {
                buckets.push(((offer.key * buckets_per_unit) as i64 as u64).max(bucket + 1), offer);
            }
        }
        if done >> 16 != (done + batch.len()) >> 16 {
            query.meter.control.report(done as f64 / layout.len() as f64)?;
            query.meter.grow(8 * costs.len() as u64 + buckets.bytes(), "very many cells wait for their turn")?;
        }
        done += batch.len();
    }
    Ok(costs)
}
