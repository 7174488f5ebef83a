//! The engine for small maps of equal costs: paths that share no cell, found one by one.
//!
//! The cheapest cut has as many cells as there are such paths (Menger). Give each cell an *entry* and an *exit*. A set
//! of paths matches each entry with the exit before it, and an unused cell's with its own. One more path is then an
//! augmenting path of that matching (Kuhn, 1955). It is sought depth first from each cell beside the source, and is
//! steered by the distances to the target on an empty map, so that most searches run straight there. What a failed
//! search has seen can never lead to the target, stays shut, and in the end is the source's side of the cut.

use super::problem::{Problem, Terminals};
use crate::Mask;
use crate::grid::Neighbourhood;

/// Beyond this many cells, or this many steps for each, the other engines are faster.
pub(super) const MOST_CELLS: usize = 132 * 132;
const MOST_STEPS: usize = 6;

/// The exit before a path's first entry.
const SOURCE: u16 = u16::MAX;
/// The distance of a cell that cannot be blocked, and of one that no sweep has got to yet.
const BLOCKED: i16 = 30_000;
const FAR: i16 = 20_000;
/// In a key: the entry has been seen.
const SHUT: u32 = 1 << 31;
/// How much farther an entry counts if taking it would move another path.
const DETOUR: i16 = 2;

/// The cheapest cut nearest the source. `None` if paths may share a cell, or are too tangled for this engine.
pub(super) fn cut(problem: &Problem<'_>, terminals: &Terminals) -> Option<Mask> {
    let middle = problem.open.without(&terminals.source).without(&terminals.target);
    if middle != problem.blockable
        && problem.frame.around(&middle.without(&problem.blockable)).meets(&problem.blockable)
    {
        return None;
    }
    let mut paths = Paths::new(problem.frame.layout.stride, distances(problem, &terminals.lasts));
    let mut firsts = Vec::from_iter(terminals.firsts.positions().map(|entry| paths.keys[entry]));
    firsts.sort_unstable();
    let mut steps = 0;
    for first in firsts.into_iter().map(|key| key as u16) {
        steps += match problem.frame.neighbourhood {
            Neighbourhood::Four => paths.augment::<{ Neighbourhood::Four.bits() }>(first),
            _ => paths.augment::<{ Neighbourhood::Eight.bits() }>(first),
        };
        if steps > MOST_STEPS * problem.frame.layout.len() {
            return None;
        }
    }
    // The cut's cells are those whose entries the source reaches, and whose exits it does not.
    let mut cut = problem.frame.blank();
    cut.add_where(0, &paths.keys, |key| key >= SHUT);
    cut = cut.intersection(&problem.blockable);
    for entry in cut.clone().positions().filter(|&entry| paths.before[entry] != SOURCE) {
        cut.unset(paths.before[entry].into());
    }
    debug_assert_eq!(cut.count(), paths.before.iter().filter(|&&exit| exit == SOURCE).count(), "a path for each cell");
    Some(cut)
}

struct Paths {
    stride: usize,
    distances: Vec<i16>,
    /// For each entry, the exit that it is matched with.
    before: Vec<u16>,
    /// For each entry, how far its exit is from the target, and in the low bits its cell. The least is tried first.
    keys: Vec<u32>,
    /// Room for the entries on a search's way, and for all that it has seen.
    stack: Vec<u16>,
    seen: Vec<u16>,
}

fn key(distance: i16, entry: u16) -> u32 {
    (distance as u32) << 16 | u32::from(entry)
}

impl Paths {
    fn new(stride: usize, distances: Vec<i16>) -> Self {
        let before = Vec::from_iter(0..distances.len() as u16);
        let initial = |(&distance, &entry)| key(distance, entry) | if distance == BLOCKED { SHUT } else { 0 };
        let keys = Vec::from_iter(distances.iter().zip(&before).map(initial));
        Self { stride, stack: vec![0; keys.len()], seen: vec![0; keys.len()], distances, before, keys }
    }

    /// Adds a path from this entry if there is one, and returns the number of entries seen. `STEPS` are the
    /// bits of the movers' neighbourhood.
    #[inline(never)]
    fn augment<const STEPS: u8>(&mut self, first: u16) -> usize {
        let (stride, len) = (self.stride, self.keys.len());
        let (keys, before, distances) = (&mut self.keys[..], &mut self.before[..len], &self.distances[..len]);
        let (stack, seen) = (&mut self.stack[..len], &mut self.seen[..len]);
        let (mut next, mut depth, mut count) = (keys[usize::from(first)], 0, 0);
        loop {
            let entry = if next < SHUT {
                keys[usize::from(next as u16)] = next | SHUT;
                (stack[depth], seen[count]) = (next as u16, next as u16);
                (depth, count) = (depth + 1, count + 1);
                next as u16
            } else if depth > 1 {
                depth -= 1;
                stack[depth - 1]
            } else {
                return count;
            };
            let exit = usize::from(before[usize::from(entry)]);
            if distances[exit] == 0 {
                break;
            }
            let row = |middle: usize, is_wide: bool| {
                let three = &keys[middle - 1..middle + 2];
                if is_wide { three[0].min(three[2]).min(three[1]) } else { three[1] }
            };
            let is_wide = STEPS == Neighbourhood::Eight.bits();
            next = row(exit - stride, is_wide).min(row(exit + stride, is_wide)).min(row(exit, true));
        }
        stack[..depth].iter().fold(SOURCE, |exit, &entry| std::mem::replace(&mut before[usize::from(entry)], exit));
        for &entry in &seen[1..count] {
            let exit = before[usize::from(entry)];
            keys[usize::from(entry)] =
                key(distances[usize::from(exit)] + if exit == entry { 0 } else { DETOUR }, entry);
        }
        count
    }
}

/// The steps from each blockable cell to the nearest seed, if there were no walls: along the seeds' rows, and then from
/// a sweep down the map and one up.
#[inline(never)]
fn distances(problem: &Problem<'_>, seeds: &Mask) -> Vec<i16> {
    let (stride, rows) = (problem.frame.layout.stride, problem.frame.layout.rows);
    let mut distances = vec![FAR; problem.frame.layout.len()];
    let mut seeds = seeds.positions().peekable();
    while let Some(seed) = seeds.next() {
        let (first, end) = (seed - seed % stride, seed - seed % stride + stride);
        let onward = &mut distances[seed..seeds.peek().map_or(end, |&next| next.min(end))];
        onward.iter_mut().zip(0..FAR).for_each(|(own, distance)| *own = distance);
        for (own, distance) in distances[first..seed].iter_mut().rev().zip(1..) {
            if *own <= distance {
                break;
            }
            *own = distance;
        }
    }
    let mut copy = vec![FAR; stride + 2];
    for (from, to) in (1..rows).map(|row| (row, row + 1)).chain((1..rows).rev().map(|row| (row + 1, row))) {
        copy[1..=stride].copy_from_slice(&distances[from * stride..][..stride]);
        let row = &mut distances[to * stride..][..stride];
        let (left, middle, right) = (&copy[..stride], &copy[1..][..stride], &copy[2..][..stride]);
        for col in 0..stride {
            let beside = if problem.frame.neighbourhood.has_diagonals() {
                middle[col].min(left[col]).min(right[col])
            } else {
                middle[col]
            };
            row[col] = row[col].min(beside + 1);
        }
    }
    distances
        .iter_mut()
        .zip(problem.blockable.to_bools())
        .for_each(|(own, is_blockable)| *own = if is_blockable { *own } else { BLOCKED });
    distances
}
