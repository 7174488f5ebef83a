//! The engine for mazes: equal costs, side steps, one source, one target and a small budget.
//!
//! A step either nears the target or is a *detour*, and a path with d detours has 2d steps more than the straight
//! way. So the search goes by levels of d (Hadlock, "A shortest path algorithm for grid graphs", 1977), and within a
//! level it is a plain flood, in any order. The flood moves 64 cells at a time: a word holds a tile of 8×8.
//!
//! Within a level, breaches rise. `seen` of layer b holds the cells reached with at most b breaches, and two more
//! words hold the step that entered each, so a layer takes 3 bits a cell.
//!
//! Between opposite corners the search is bidirectional, which halves the cells that it reaches. Each end then aims at
//! the map's far corner, so that a step is a detour for both or for neither. The levels of the two ends add up to a
//! path's detours, and the first level at which they meet has every shortest path.

mod search;
mod tiling;

use search::Search;
pub(super) use search::Workspace;
use tiling::Patch;
pub(super) use tiling::Tiling;

use super::Breaches;
use super::query::{Path, Query};
use crate::{Cell, Result};

/// Above this budget, layers cost more than labels.
pub(super) const MOST_BREACHES: usize = 31;

pub(super) fn bytes(query: &Query<'_>) -> u64 {
    let ((rows, cols), ends) = (query.terrain.layout.shape(), 1 + u64::from(far_corners(query).is_some()));
    (rows as u64 / 8 + 3) * (cols as u64 / 8 + 3) * (16 + ends * 24 * (1 + layers(query) as u64))
}

fn layers(query: &Query<'_>) -> usize {
    if let Breaches::AtMost(budget) = query.breaches { budget + 1 } else { 1 }
}

fn ends(query: &Query<'_>) -> Option<(Cell, Cell)> {
    query.starts().map(|(source, _)| source).zip(query.targets()).next()
}

/// The corner past the target and the one past the source, if the two are open and most of the map lies between them.
fn far_corners(query: &Query<'_>) -> Option<[Cell; 2]> {
    let ((source, target), (rows, cols)) = (ends(query)?, query.terrain.layout.shape());
    let past = |from: usize, to: usize, len: usize| {
        (4 * from.abs_diff(to) >= 3 * len).then_some(if to > from { [len - 1, 0] } else { [0, len - 1] })
    };
    let (rows, cols) = (past(source.row, target.row, rows)?, past(source.col, target.col, cols)?);
    query.terrain.is_passable(target).then(|| [0, 1].map(|end| Cell::new(rows[end], cols[end])))
}

/// A cell that both ends have reached, with the breaches from each. A wall is among those of both.
#[derive(Clone, Copy)]
struct Meeting {
    cell: Cell,
    breaches: [usize; 2],
    total: usize,
}

/// The best path, or with `tradeoff` all that are worth their breaches, by rising cost.
pub(super) fn paths(
    query: &Query<'_>,
    tiling: &Tiling,
    tradeoff: bool,
    [forward_space, backward_space]: &mut [Workspace; 2],
) -> Result<Vec<Path>> {
    let Some((source, target)) = ends(query) else { return Ok(Vec::new()) };
    // Only paths of fewer breaches than there are layers are still wanted.
    let (goal, corners, mut layers) = (tiling.locate(target), far_corners(query), layers(query));
    let mut forward = Search::new(tiling, source, corners.map_or(target, |corners| corners[0]), layers, forward_space);
    let (mut backward, mut unused) = (None, corners.map(|corners| (corners[1], backward_space)));
    let (mut paths, mut fronts, mut work, mut reported) = (Vec::new(), [0; 2], 0, 0);
    loop {
        let is_backward = corners.is_some() && fronts[1] < fronts[0];
        if let Some((aim, space)) = unused.take_if(|_| is_backward) {
            backward = Some(Search::new(tiling, target, aim, layers, space));
        }
        let (own, other) = match &mut backward {
            Some(backward) if is_backward => (backward, Some(&forward)),
            backward => (&mut forward, backward.as_ref()),
        };
        let (mut best, mut breaches) = (None, 0);
        while breaches < layers {
            own.advance(breaches, layers);
            let met = match other {
                Some(other) => meet(tiling, own.front(breaches), breaches, other, layers),
                None if own.seen(breaches, goal.tile) & goal.cells == 0 => None,
                None => Some(Meeting { cell: target, breaches: [breaches, 0], total: breaches }),
            };
            (best, layers, breaches) = (met.or(best), met.map_or(layers, |met| met.total), breaches + 1);
        }
        if let Some(Meeting { cell, breaches, .. }) = best {
            let mut path = own.trace(cell, breaches[0]);
            path.reverse();
            path.extend(other.into_iter().flat_map(|other| other.trace(cell, breaches[1])).skip(1));
            if is_backward {
                path.reverse();
            }
            paths.push(path);
        }
        let front = (0..layers).map(|breaches| own.front(breaches).len()).sum();
        if front == 0 || (best.is_some() && !tradeoff) {
            return Ok(paths);
        }
        (fronts[usize::from(is_backward)], work) = (front, work + front);
        if work - reported > 1 << 15 {
            reported = work;
            query.meter.control.report(work as f64 / (work + 4 * tiling.open.len() * layers) as f64)?;
        }
    }
}

/// Of the cells in the front of one end's layer that the other end has reached, one with the fewest breaches in all.
fn meet(tiling: &Tiling, front: &[Patch], own: usize, other: &Search<'_>, mut layers: usize) -> Option<Meeting> {
    let (mut best, top) = (None, layers - 1);
    for &Patch { tile, cells } in front.iter().filter(|patch| patch.cells & other.seen(top, patch.tile) != 0) {
        for (cells, twice) in [(cells & tiling.walls[tile], 1), (cells & tiling.open[tile], 0)] {
            let mut common =
                (twice..layers + twice - own).map(|theirs| (theirs, cells & other.seen(theirs.min(top), tile)));
            if let Some((theirs, cells)) = common.find(|&(_, cells)| cells != 0) {
                layers = own + theirs - twice;
                best = Some(Meeting {
                    cell: tiling.first_of(Patch { tile, cells }),
                    breaches: [own, theirs],
                    total: layers,
                });
            }
        }
    }
    best
}
