//! Which site serves each cell.

use std::collections::VecDeque;

use super::{CostDistance, Origin};
use crate::memory::filled;
use crate::route::direction::{AT_SOURCE, Compass, UNREACHED};
use crate::route::query::Query;
use crate::{Lattice, Mask, Result};

/// For each cell, row after row, the site at the far end of its way. The answer must have its directions or ways.
pub(super) fn allocate(query: &Query<'_>, origin: Origin<'_>, answer: &CostDistance) -> Result<Vec<u32>> {
    let (lattice, (rows, cols)) = (answer.lattice, answer.lattice.layout.shape());
    let mut owners = filled(0, rows * cols);
    match origin {
        Origin::Region(region) => number_patches(lattice, &*region.to_mask(rows, cols)?, &mut owners),
        Origin::Costs(costs) => number_patches(lattice, &costs.select(f64::is_finite), &mut owners),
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
        inherit(directions, &Compass::new(lattice), &mut owners);
    }
    Ok(owners)
}

/// Numbers the patches from 1, by their first cells. Square cells that touch at a corner are of one patch.
fn number_patches(lattice: Lattice, cells: &Mask, numbers: &mut [u32]) {
    let (mut count, mut waiting, cols) = (0, VecDeque::new(), cells.cols());
    for first in cells.cells() {
        if numbers[first.row * cols + first.col] == 0 {
            count += 1;
            numbers[first.row * cols + first.col] = count;
            waiting.push_back(first);
        }
        while let Some(cell) = waiting.pop_front() {
            for next in lattice.touching().neighbours(cell) {
                if cells.contains(next) && numbers[next.row * cols + next.col] == 0 {
                    numbers[next.row * cols + next.col] = count;
                    waiting.push_back(next);
                }
            }
        }
    }
}

/// Hands each source's owner to the cells whose directions lead to it.
fn inherit(directions: &[u8], compass: &Compass, owners: &mut [u32]) {
    let next = |position: usize| compass.next(position, directions[position]);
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
