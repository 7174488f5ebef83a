//! The engine for open maps that are strewn with obstacles, where jumps would be only a few cells long.
//!
//! It is A* over the same paths as [`jump`](super::jump) follows, a cell at a time (Sturtevant and Rabin, "Canonical
//! Orderings on Grids", 2016). Estimates that differ by under half a step share a bucket, whose cells are left in waves
//! with no branch that depends on the map. A cell that is improved within its bucket is left again.
//!
//! A side step costs 2³⁵, so the cost of a way among [`MOST_CELLS`], with its estimate and three more bits, fits a word.

use std::hint::select_unpredictable;

use super::jump::onward_steps;
use super::query::{Path, Query};
use crate::grid::{STEP_LISTS, STEPS};
use crate::memory::{bytes_of, prefetch, zeros};
use crate::{Connectivity, Result};

pub(super) const BYTES_PER_CELL: u64 = 8;
pub(super) const MOST_CELLS: usize = 1 << 24;

const SIDE: u64 = 1 << 35;
const BUCKET: u64 = SIDE / 2;
/// No step raises an estimate by more than four sides.
const RING: usize = 16;
/// The most cells in a wave, so that a place in it and a step fit a byte.
const WAVE: usize = 32;

/// The steps to try, by whether diagonals are strict, the step that entered a cell, and the moves that decide.
static ONWARD: [[[u8; 256]; 8]; 2] = {
    let (mut table, mut place) = ([[[0; 256]; 8]; 2], 0);
    while place < 2 * 8 * 256 {
        let (strict, step, moves) = (place / 2048, place / 256 % 8, place % 256);
        table[strict][step][moves] = onward_steps(step, moves as u8, strict == 1);
        place += 1;
    }
    table
};

#[derive(Clone, Copy, Default)]
struct Entry {
    /// Its cost, above the three bits of the step that entered it.
    way: u64,
    estimate: u64,
    index: u32,
    /// The rows and columns from the target to it.
    gap: (i32, i32),
}

#[derive(Default)]
pub(super) struct Workspace {
    /// For each rimmed cell, the complement of its best way so far, which leaves 0 for none.
    ways: Vec<u64>,
    touched: Vec<u32>,
    buckets: [Vec<Entry>; RING],
}

impl Workspace {
    pub(super) fn bytes(&self) -> u64 {
        bytes_of(&self.ways) + bytes_of(&self.touched) + self.buckets.iter().map(bytes_of).sum::<u64>()
    }
}

/// The cheapest path from the one start to the one target.
pub(super) fn path(query: &Query<'_>, space: &mut Workspace) -> Result<Option<Path>> {
    let (terrain, layout) = (query.terrain, query.terrain.layout);
    let ends = query.starts().zip(query.targets()).next();
    let Some((diagonal, ((source, _), target))) = terrain.uniform_diagonal().zip(ends) else { return Ok(None) };
    space.touched.drain(..).for_each(|index| space.ways[index as usize] = 0);
    space.buckets.iter_mut().for_each(Vec::clear);
    if space.ways.is_empty() {
        space.ways = zeros(layout.len());
    }
    let (moves, offsets, diagonal) = (terrain.open_moves(), layout.offsets(), (diagonal * SIDE as f64).round() as u64);
    let is_strict = terrain.connectivity() == Connectivity::EightStrict;
    let lengths: [u64; 8] = std::array::from_fn(|step| if step % 2 == 0 { SIDE } else { diagonal });
    let to_go = |gap: (i32, i32)| {
        let (rows, cols) = (u64::from(gap.0.unsigned_abs()), u64::from(gap.1.unsigned_abs()));
        rows.max(cols) * SIDE + rows.min(cols) * (diagonal - SIDE)
    };
    let (start, goal) = (layout.index(source), layout.index(target));
    let gap = (source.row as i32 - target.row as i32, source.col as i32 - target.col as i32);
    let first = Entry { way: 0, estimate: to_go(gap), index: start as u32, gap };
    let (mut current, mut waiting, mut reported) = (first.estimate / BUCKET, 1, 0);
    space.ways[start] = !0;
    space.touched.push(first.index);
    space.buckets[current as usize % RING].push(first);
    let (mut wave, mut arcs, mut reached) = ([first; WAVE], [0u8; 8 * WAVE + 8], [first; 8 * WAVE]);
    while waiting > 0 && (!space.ways[goal] >> 3) / BUCKET >= current {
        let Workspace { ways, touched, buckets } = space;
        let bucket = &mut buckets[current as usize % RING];
        let (len, best, mut count) = (bucket.len().min(WAVE), !ways[goal] >> 3, 0);
        current += u64::from(len == 0);
        for (place, entry) in bucket.drain(bucket.len() - len..).enumerate() {
            let (index, step) = (entry.index as usize, entry.way as usize % 8);
            let deciding = if is_strict { index.wrapping_sub(offsets[step]) } else { index };
            let onward = if index == start {
                u8::MAX
            } else {
                ONWARD[usize::from(is_strict)][step][usize::from(moves[deciding])]
            };
            let steps =
                select_unpredictable((ways[index] == !entry.way) & (entry.estimate < best), onward & moves[index], 0);
            let (list, more) = STEP_LISTS[usize::from(steps)];
            arcs[count % (8 * WAVE)..][..8]
                .copy_from_slice(&(list + u64::from_le_bytes([8; 8]) * place as u64).to_le_bytes());
            (wave[place % WAVE], count) = (entry, count + usize::from(more));
        }
        let mut new = 0;
        for (from, step) in arcs[..count].iter().map(|&arc| (&wave[usize::from(arc / 8)], usize::from(arc % 8))) {
            let (next, way) =
                ((from.index as usize).wrapping_add(offsets[step]), (from.way & !7) + (lengths[step] << 3));
            let is_better = way | 7 < !ways[next];
            ways[next] = select_unpredictable(is_better, !(way | step as u64), ways[next]);
            let gap = (from.gap.0 + STEPS[step].0, from.gap.1 + STEPS[step].1);
            reached[new % (8 * WAVE)] =
                Entry { way: way | step as u64, estimate: (way >> 3) + to_go(gap), index: next as u32, gap };
            new += usize::from(is_better);
        }
        touched.extend(reached[..new].iter().map(|entry| entry.index));
        for entry in &reached[..new] {
            buckets[(entry.estimate / BUCKET) as usize % RING].push(*entry);
            let index = entry.index as usize;
            [index - layout.stride, index + layout.stride].into_iter().for_each(|row| prefetch(ways, row));
        }
        waiting = waiting + new - len;
        if touched.len() - reported > 1 << 16 {
            reported = touched.len();
            query.meter.control.report(reported as f64 / layout.len() as f64)?;
            query.meter.grow(space.bytes(), "the map has very many corners")?;
        }
    }
    let back = |&index: &usize| (index != start).then(|| index.wrapping_sub(offsets[!space.ways[index] as usize % 8]));
    let mut path = Path::from_iter(
        std::iter::successors(Some(goal).filter(|&goal| space.ways[goal] != 0), back).map(|index| layout.cell(index)),
    );
    path.reverse();
    let cost = (!space.ways[goal] >> 3) as f64 / SIDE as f64 * terrain.side_step();
    Ok((!path.is_empty()).then(|| query.checked(path, cost)))
}
