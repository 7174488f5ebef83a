//! The smallest budget that would give a route.

use super::Query;
use crate::grid::bits_of;
use crate::{Mask, Result};

/// Floods all that can be reached, breaks every wall around it, and floods again. Linear in the cells reached.
pub(super) fn breaches_needed(query: &Query<'_>) -> Result<Option<usize>> {
    let (layout, offsets) = (query.terrain.layout, query.terrain.layout.offsets());
    let (open_moves, wall_moves) = (query.terrain.open_moves(), query.terrain.wall_moves());
    let mut seen = Mask::blank(layout.rows + 2, layout.stride);
    let mut targets = seen.clone();
    query.targets.iter().for_each(|&cell| targets.set(layout.index(cell)));
    let mut flood: std::collections::VecDeque<u32> =
        query.sources.iter().map(|&cell| layout.index(cell) as u32).collect();
    flood.iter().for_each(|&index| seen.set(index as usize));
    let (mut breaches, mut walls, mut visited) = (0, Vec::new(), 0usize);
    while !flood.is_empty() {
        while let Some(index) = flood.pop_front().map(|index| index as usize) {
            if targets.get(index) {
                return Ok(Some(breaches));
            }
            for step in bits_of(u64::from(open_moves[index] | wall_moves[index])) {
                let next = index.wrapping_add(offsets[step]);
                if !seen.get(next) {
                    seen.set(next);
                    if (wall_moves[index] >> step) & 1 == 1 {
                        walls.push(next as u32)
                    } else {
                        flood.push_back(next as u32)
                    }
                }
            }
            visited += 1;
            if visited % (1 << 16) == 0 {
                query.control.report(visited as f64 / layout.len() as f64)?;
            }
        }
        flood.extend(walls.drain(..));
        breaches += 1;
    }
    Ok(None)
}
