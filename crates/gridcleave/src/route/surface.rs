//! The engine for cost surfaces with no breaches: Dijkstra's search, with buckets in place of a heap.
//!
//! No step costs less than a bucket is wide, so no cell of a bucket can improve another, and a bucket needs no order
//! (Dinitz, 1978; Dial, 1969). The time is linear in the cells reached. It applies where the dearest step is under
//! [`MOST_BUCKETS`] times the cheapest.

use super::scratch::Scratch;
use super::{Path, Query};
use crate::grid::{Prices, bits_of};
use crate::memory::prefetch;
use crate::queue::Buckets;
use crate::{Charge, Connectivity, Result, Terrain};

const MOST_BUCKETS: f64 = 16000.0;
pub(super) const BYTES_PER_CELL: u64 = 10;

/// A cell's mark: its last step in the low three bits, and these.
const SOURCE: u8 = 8;
const TARGET: u8 = 16;
const SETTLED: u8 = 32;

#[derive(Default)]
pub(super) struct Workspace {
    /// The bits of each cost, inverted: cheaper is greater, and 0 is unreached.
    costs: Scratch<u64>,
    marks: Scratch<u8>,
    buckets: Option<Buckets<u32>>,
}

pub(super) fn applies(terrain: &Terrain) -> bool {
    let steps = terrain.step_range();
    *steps.start() > 1e-300 && steps.end() / steps.start() < MOST_BUCKETS
}

pub(super) fn path(query: &Query<'_>, workspace: &mut Workspace) -> Result<Option<Path>> {
    let (layout, offsets) = (query.terrain.layout, query.terrain.layout.offsets());
    Ok(run(query, workspace)?.map(|end| {
        let back = |&index: &usize| {
            let mark = workspace.marks[index];
            (mark & SOURCE == 0).then(|| index.wrapping_sub(offsets[usize::from(mark & 7)]))
        };
        let mut path: Path = std::iter::successors(Some(end), back).map(|index| layout.cell(index)).collect();
        path.reverse();
        path
    }))
}

pub(super) fn field(query: &Query<'_>) -> Result<Vec<f64>> {
    let layout = query.terrain.layout;
    let mut workspace =
        Workspace { costs: Scratch::whole(layout.len()), marks: Scratch::whole(layout.len()), buckets: None };
    run(query, &mut workspace)?;
    let mut costs = workspace.costs.into_entries();
    for row in 0..layout.rows {
        costs.copy_within(layout.row(row), row * layout.cols);
    }
    costs.truncate(layout.rows * layout.cols);
    Ok(costs.into_iter().map(|bits| if bits == 0 { f64::INFINITY } else { f64::from_bits(!bits) }).collect())
}

fn run(query: &Query<'_>, workspace: &mut Workspace) -> Result<Option<usize>> {
    fn by_steps<Price: Copy + Into<f64>>(
        query: &Query<'_>,
        workspace: &mut Workspace,
        prices: &[Price],
    ) -> Result<Option<usize>> {
        match query.terrain.connectivity() {
            Connectivity::Four => search::<2, Price>(query, workspace, prices),
            _ => search::<1, Price>(query, workspace, prices),
        }
    }
    match &query.terrain.costs.prices {
        // One search for all kinds of price keeps a WebAssembly module small.
        _ if cfg!(target_family = "wasm") => by_steps::<u8>(query, workspace, &[]),
        Prices::Same => by_steps::<u8>(query, workspace, &[]),
        Prices::Bytes(prices) => by_steps(query, workspace, prices),
        Prices::Singles(prices) => by_steps(query, workspace, prices),
        Prices::Doubles(prices) => by_steps(query, workspace, prices),
    }
}

/// Takes every `EVERY`th of the eight steps. `prices` may be empty if all cells cost the same, or on WebAssembly.
/// Returns the cheapest target, if one is reached.
fn search<const EVERY: usize, Price: Copy + Into<f64>>(
    query: &Query<'_>,
    workspace: &mut Workspace,
    prices: &[Price],
) -> Result<Option<usize>> {
    let Workspace { costs, marks, buckets } = workspace;
    let (terrain, layout, steps) = (query.terrain, query.terrain.layout, query.terrain.step_range());
    let least = terrain.costs.least;
    let price = |index: usize| match prices.get(index) {
        Some(&price) => price.into(),
        None if cfg!(target_family = "wasm") => terrain.costs.get(index),
        None => least,
    };
    let buckets_per_unit = (1.0 + 1e-6) / steps.start();
    let buckets = buckets.get_or_insert_with(|| Buckets::new((steps.end() * buckets_per_unit) as usize + 3));
    buckets.clear();
    costs.reset(layout.len());
    marks.reset(layout.len());
    query.targets.iter().for_each(|&cell| *marks.touch(layout.index(cell)) = TARGET);
    for index in query.sources.iter().map(|&cell| layout.index(cell)) {
        *marks.touch(index) |= SOURCE;
        *costs.touch(index) = u64::MAX;
        buckets.push(0, index as u32);
    }

    let (moves, offsets) = (terrain.open_moves(), layout.offsets());
    let (left_share, entered_share) = if terrain.charge() == Charge::Mean { (0.5, 0.5) } else { (0.0, 1.0) };
    let (mut lengths, by_row) = (terrain.spacing.around(0), terrain.spacing.entries().len() > 1);
    let (mut batch, mut best, mut settled) = (Vec::new(), None::<usize>, 0usize);
    while let (None, Some(bucket)) = (best, buckets.first()) {
        buckets.take(bucket, &mut batch);
        for (place, index) in batch.iter().map(|&index| index as usize).enumerate() {
            if let Some(soon) = batch.get(place + 4).map(|&index| index as usize) {
                for row in [soon - layout.stride, soon, soon + layout.stride] {
                    prefetch(costs.entries(), row);
                    prefetch(marks.entries(), row);
                    prefetch(prices, row);
                }
                prefetch(moves, soon);
            }
            let mark = marks[index];
            if mark & SETTLED != 0 {
                continue;
            }
            marks[index] = mark | SETTLED;
            if mark & TARGET != 0 && best.is_none_or(|best| costs[index] > costs[best]) {
                best = Some(index);
            }
            if by_row {
                lengths = terrain.spacing.around(layout.cell(index).row);
            }
            let (cost, left) = (f64::from_bits(!costs[index]), left_share * price(index));
            let (mut offers, mut better, known) = ([0.0; 8], 0u8, costs.entries());
            for step in (0..8).step_by(EVERY) {
                let next = index.wrapping_add(offsets[step]);
                offers[step] = cost + lengths[step] * (left + entered_share * price(next));
                better |= u8::from(!offers[step].to_bits() > known[next]) << step;
            }
            for step in bits_of(u64::from(better & moves[index])) {
                let next = index.wrapping_add(offsets[step % 8]);
                *costs.touch(next) = !offers[step % 8].to_bits();
                let mark = marks.touch(next);
                *mark = *mark & !7 | step as u8;
                buckets.push(((offers[step % 8] * buckets_per_unit) as i64 as u64).max(bucket + 1), next as u32);
            }
            settled += 1;
            if settled % (1 << 16) == 0 {
                query.control.report(settled as f64 / layout.len() as f64)?;
            }
        }
    }
    Ok(best)
}
