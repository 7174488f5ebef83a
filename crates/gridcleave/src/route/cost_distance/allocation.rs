//! Which site serves each cell.

use std::collections::VecDeque;

use super::{CostDistance, Origin};
use crate::grid::Neighbourhood;
use crate::memory::filled;
use crate::route::direction::{AT_SOURCE, UNREACHED, offsets};
use crate::route::query::Query;
use crate::{Mask, Result};

/// For each cell, row after row, the site at the far end of its way. The answer must have its directions or ways.
pub(super) fn allocate(query: &Query<'_>, origin: Origin<'_>, answer: &CostDistance) -> Result<Vec<u32>> {
    let (rows, cols) = answer.shape;
    let mut owners = filled(0, rows * cols);
    match origin {
        Origin::Region(region) => number_patches(&*region.to_mask(rows, cols)?, &mut owners),
        Origin::Costs(costs) => number_patches(&costs.select(f64::is_finite), &mut owners),
        Origin::Sites(sites) => {
            for (place, site) in sites.iter().enumerate().rev() {
                site.cells().for_each(|cell| owners[cell.row * cols + cell.col] = place as u32 + 1);
            }
        }
    }
    for position in query.sources.cells().map(|(cell, _)| cell.row * cols + cell.col) {
        let is_root = answer.directions().is_none_or(|directions| directions[position] == AT_SOURCE);
        if !is_root {
            owners[position] = 0;
        }
    }
    if let Some(ways) = &answer.ways {
        query.meter.reserve(12 * owners.len() as u64 + 2 * ways.bytes())?;
        ways.inherit(&mut owners);
        owners.iter_mut().zip(answer.costs()).filter(|(_, cost)| cost.is_infinite()).for_each(|(owner, _)| *owner = 0);
    } else if let Some(directions) = answer.directions() {
        inherit(directions, cols, &mut owners);
    }
    Ok(owners)
}

/// Numbers the 8-connected patches from 1, by their first cells.
fn number_patches(cells: &Mask, numbers: &mut [u32]) {
    let (mut count, mut waiting, cols) = (0, VecDeque::new(), cells.cols());
    for first in cells.cells() {
        if numbers[first.row * cols + first.col] == 0 {
            count += 1;
            numbers[first.row * cols + first.col] = count;
            waiting.push_back(first);
        }
        while let Some(cell) = waiting.pop_front() {
            for next in Neighbourhood::Eight.steps().map(|step| cell.stepped(step)) {
                if cells.contains(next) && numbers[next.row * cols + next.col] == 0 {
                    numbers[next.row * cols + next.col] = count;
                    waiting.push_back(next);
                }
            }
        }
    }
}

/// Hands each source's owner to the cells whose directions lead to it.
fn inherit(directions: &[u8], cols: usize, owners: &mut [u32]) {
    let offsets = offsets(cols);
    let next = |position: usize| position.wrapping_add(offsets[usize::from(directions[position])]);
    for first in 0..owners.len() {
        owners[first] = owners[next(first)];
        if owners[first] == 0 && directions[first] != UNREACHED {
            let mut last = next(first);
            while owners[last] == 0 {
                last = next(last);
            }
            let (mut position, owner) = (first, owners[last]);
            while position != last {
                owners[position] = owner;
                position = next(position);
            }
        }
    }
}
