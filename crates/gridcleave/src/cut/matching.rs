//! The engine for small maps of equal costs: paths that share no cell, found with searches a word at a time.
//!
//! The cheapest cut has as many cells as there are such paths (Menger). Give each cell an *entry* and an *exit*. A set
//! of paths matches each entry with the exit before it, and an unused cell's with its own. One more path is then an
//! augmenting path of that matching. As in Hopcroft and Karp's algorithm (1973), a phase searches breadth first from
//! the source, then traces back as many paths as the levels allow. A level is one pass over the map's words.

use super::site::{Ends, Site};
use crate::Mask;
use crate::grid::bits_of;

/// Beyond these, passes over the whole map cost more than the other engines do.
pub(super) const MOST_CELLS: usize = 132 * 132;
const MOST_LEVELS: usize = 600;

/// The partner of a path's first entry, and of its last exit.
const END: u16 = u16::MAX;

struct Paths {
    /// Words of zeros lie before and after each bit set, so that a shift by a row needs no care.
    margin: usize,
    stride: usize,
    /// The neighbours of a cell and itself, as three rows of three bits.
    block: u64,
    used: Vec<u64>,
    /// For a used cell, the cells before and after it.
    before: Vec<u16>,
    after: Vec<u16>,
    /// The exits first reached at each level, one bit set after another.
    levels: Vec<u64>,
}

/// The cheapest cut nearest the source. `None` if paths may share a cell, or are too long for this engine.
pub(super) fn cut(site: &Site<'_>, ends: &Ends) -> Option<Mask> {
    let middle = site.open.without(&ends.source).without(&ends.target);
    if middle != site.blockable && site.around(&middle.without(&site.blockable)).meets(&site.blockable) {
        return None;
    }
    let (stride, len) = (site.layout.stride, site.blockable.words().len());
    let margin = stride / 64 + 2;
    let padded = |mask: &Mask| [&vec![0; margin][..], mask.words(), &vec![0; margin]].concat();
    let beside = |end: &Mask| padded(&site.around(end).intersection(&site.blockable));
    let (firsts, lasts, blockable) = (beside(&ends.source), beside(&ends.target), padded(&site.blockable));
    let size = blockable.len();
    let mut paths = Paths {
        margin,
        stride,
        block: if site.diagonals { 0b111_111_111 } else { 0b010_111_010 },
        used: vec![0; size],
        before: vec![END; 64 * size],
        after: vec![END; 64 * size],
        levels: Vec::with_capacity(64 * size),
    };
    let (mut unseen, mut entries, mut wide) = (vec![0; size], vec![0; size], vec![0; size]);
    let (mut arrivals, mut trail) = (Vec::new(), Vec::new());
    loop {
        entries.copy_from_slice(&firsts);
        unseen.iter_mut().zip(&blockable).zip(&firsts).for_each(|((unseen, all), first)| *unseen = all & !first);
        paths.levels.clear();
        for level in 0.. {
            paths.add_level(&entries);
            let exits = &paths.levels[level * size..];
            if exits.iter().zip(&lasts).fold(0, |any, (exits, lasts)| any | exits & lasts) != 0 {
                let cells = |word: usize| bits_of(exits[word] & lasts[word]).map(move |bit| (level, 64 * word + bit));
                arrivals.extend((0..size).flat_map(cells));
            }
            if !paths.step(exits, &mut wide, &mut unseen, &mut entries) {
                break;
            } else if level == MOST_LEVELS {
                return None;
            }
        }
        if arrivals.is_empty() {
            break;
        }
        arrivals.drain(..).for_each(|(level, exit)| paths.augment(level, exit, &mut trail));
    }
    let mut cut = site.blank();
    for (word, cut) in (margin..margin + len).zip(cut.words_mut()) {
        let left = paths.levels[word..].iter().step_by(size).fold(0, |left, exits| left | exits);
        *cut = blockable[word] & !unseen[word] & !left;
    }
    Some(cut)
}

impl Paths {
    /// An unused cell's entry leads to its own exit, and a used one's back to the exit before it.
    fn add_level(&mut self, entries: &[u64]) {
        let first = self.levels.len();
        self.levels.extend(entries.iter().zip(&self.used).map(|(entries, used)| entries & !used));
        let exits = &mut self.levels[first..];
        for (block, (entries, used)) in entries.chunks(64).zip(self.used.chunks(64)).enumerate() {
            let words = entries
                .iter()
                .zip(used)
                .rev()
                .fold(0, |words, (entries, used)| words << 1 | u64::from(entries & used != 0));
            for word in bits_of(words) {
                for bit in bits_of(entries[word] & used[word]) {
                    let exit = usize::from(self.before[64 * (64 * block + word) + bit]);
                    if let Some(exits) = exits.get_mut(exit / 64) {
                        *exits |= 1 << (exit % 64);
                    }
                }
            }
        }
    }

    /// Finds the unseen entries at and beside these exits, and tells whether there are any.
    fn step(&self, exits: &[u64], wide: &mut [u64], unseen: &mut [u64], entries: &mut [u64]) -> bool {
        let (margin, len) = (self.margin, exits.len() - 2 * self.margin);
        for (wide, three) in wide[1..].iter_mut().zip(exits.windows(3)) {
            *wide = three[1] | three[1] << 1 | three[0] >> 63 | three[1] >> 1 | three[2] << 63;
        }
        let (rows, words, shift) =
            (if self.block & 1 == 1 { &*wide } else { exits }, self.stride / 64, self.stride % 64);
        let (above, below) = (&rows[margin - words - 1..][..len + 1], &rows[margin + words..][..len + 1]);
        let (wide, unseen, entries) =
            (&wide[margin..][..len], &mut unseen[margin..][..len], &mut entries[margin..][..len]);
        let mut any = 0;
        for word in 0..len {
            let from_above = above[word + 1] << shift | above[word] >> 1 >> (63 - shift);
            let from_below = below[word] >> shift | below[word + 1] << 1 << (63 - shift);
            entries[word] = (wide[word] | from_above | from_below) & unseen[word];
            unseen[word] &= !entries[word];
            any |= entries[word];
        }
        any != 0
    }

    fn entry_of(&self, exit: usize) -> usize {
        if (self.used[exit / 64] >> (exit % 64)) & 1 == 1 { usize::from(self.after[exit]) } else { exit }
    }

    /// Searches back from an exit beside the target, a level a step, and adds the path if it gets to the source.
    fn augment(&mut self, level: usize, last: usize, trail: &mut Vec<(usize, usize)>) {
        let size = self.used.len();
        let (mut exit, mut has_exit) = (last, (self.levels[level * size + last / 64] >> (last % 64)) & 1 == 1);
        trail.clear();
        loop {
            if has_exit {
                self.levels[(level - trail.len()) * size + exit / 64] &= !(1 << (exit % 64));
                trail.push((exit, self.entry_of(exit)));
                if trail.len() > level {
                    break;
                }
            } else if trail.pop().is_none() || trail.is_empty() {
                return;
            }
            let (entry, exits) = (trail[trail.len() - 1].1, &self.levels[(level - trail.len()) * size..]);
            let corner = entry - self.stride - 1;
            let three = |at: usize| {
                ((u128::from(exits[at / 64]) | u128::from(exits[at / 64 + 1]) << 64) >> (at % 64)) as u64 & 7
            };
            let near =
                (three(corner) | three(corner + self.stride) << 3 | three(corner + 2 * self.stride) << 6) & self.block;
            // Straight steps first: they leave more room for the other paths.
            let straight = near & 0b010_111_010;
            let place = if straight != 0 { straight } else { near }.trailing_zeros() as usize;
            (exit, has_exit) = (corner + place / 3 * self.stride + place % 3, near != 0);
        }
        let mut next = usize::from(END);
        for &(exit, entry) in trail.iter() {
            self.after[exit] = next as u16;
            if let Some(before) = self.before.get_mut(next) {
                *before = exit as u16;
            }
            self.used[exit / 64] = self.used[exit / 64] & !(1 << (exit % 64)) | u64::from(exit != next) << (exit % 64);
            next = entry;
        }
        self.before[next] = END;
    }
}
