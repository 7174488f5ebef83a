//! What a budget reaches, whatever it costs.
//!
//! Cells are flooded by rising count of breaches. A cell's count follows from that of the cell before it alone, so its
//! first way is its best, and a bit a cell is enough. The time is linear in the cells reached.

use super::query::Query;
use super::{Breaches, tally::Tally};
use crate::grid::bits_of;
use crate::queue::RadixHeap;
use crate::{Lattice, Mask, Result};

/// The smallest budget that would give a route.
pub(super) fn breaches_needed(query: &Query<'_>) -> Result<Option<usize>> {
    let query = &Query { breaches: if query.terrain.can_breach { Breaches::Any } else { query.breaches }, ..*query };
    fewest_breaches(query)
}

/// The fewest breaches of any route, if the query may breach at all, and else 0 if there is one.
pub(super) fn fewest_breaches(query: &Query<'_>) -> Result<Option<usize>> {
    let layout = query.terrain.layout;
    let mut targets = Mask::blank(layout.rows + 2, layout.stride);
    query.targets().for_each(|cell| targets.set(layout.index(cell)));
    if query.targets().next().is_none() {
        return Ok(None);
    }
    Ok(flood(query, u64::MAX, |index| targets.get(index))?.map(|count| query.tally.breaches(count)))
}

/// The passable cells that a route reaches within the budget.
pub(super) fn reachable(query: &Query<'_>) -> Result<Mask> {
    let layout = query.terrain.layout;
    let most = if let Breaches::AtMost(budget) = query.breaches { query.tally.most(budget) } else { u64::MAX };
    let mut reached = Mask::blank(layout.rows, layout.cols);
    flood(query, most, |index| {
        reached.set(layout.position(index));
        false
    })?;
    Ok(reached.intersection(&query.terrain.passable))
}

/// Shows `is_goal` each rimmed index whose count is at most `most`, until it says yes. Returns that one's count.
fn flood(query: &Query<'_>, most: u64, mut is_goal: impl FnMut(usize) -> bool) -> Result<Option<u64>> {
    let layout = query.terrain.layout;
    query.meter.reserve(layout.len() as u64)?;
    let mut flood = Flood {
        tally: query.tally,
        lattice: query.terrain.lattice,
        offsets: layout.offsets(),
        open_moves: query.terrain.open_moves(),
        moves: query.moves(),
        seen: Mask::blank(layout.rows + 2, layout.stride),
        queue: RadixHeap::default(),
    };
    let starts = || query.starts().map(|(cell, _)| layout.index(cell));
    starts().for_each(|index| flood.seen.set(index));
    for index in starts() {
        if is_goal(index) {
            return Ok(Some(0));
        }
        flood.spread(index, 0);
    }
    let (mut batch, mut visited) = (Vec::new(), 0usize);
    while let Some(count) = flood.queue.take(&mut batch).filter(|&count| count <= most) {
        for index in batch.iter().map(|&index| index as usize) {
            if is_goal(index) {
                return Ok(Some(count));
            }
            if !query.terrain.is_exit(index) {
                flood.spread(index, count);
            }
            visited += 1;
            if visited.is_multiple_of(1 << 16) {
                query.meter.control.report(visited as f64 / layout.len() as f64)?;
                query
                    .meter
                    .grow(layout.len() as u64 / 2 + flood.queue.bytes(), "very many cells wait for their turn")?;
            }
        }
    }
    Ok(None)
}

struct Flood<'a> {
    tally: Tally<'a>,
    lattice: Lattice,
    offsets: [usize; 8],
    open_moves: &'a [u8],
    moves: &'a [u8],
    seen: Mask,
    queue: RadixHeap,
}

impl Flood<'_> {
    #[inline(always)]
    fn spread(&mut self, index: usize, count: u64) {
        let walls = self.moves[index] ^ self.open_moves[index];
        for step in bits_of(self.moves[index].into()) {
            let next = self.lattice.next(index, self.offsets[step]);
            if !self.seen.get(next) {
                self.seen.set(next);
                self.queue.push(self.tally.after(count, next, walls >> step & 1 == 1), next as u32);
            }
        }
    }
}
