//! Growing and flooding sets of framed cells, 64 cells at a time.
//!
//! Rows follow each other with no gap, so a step off one end of a row lands on the other end of the next. A frame's
//! outermost ring is all alike, which makes that harmless.

use crate::Mask;
use crate::grid::Neighbourhood;

/// The cells, and their neighbours.
pub(super) fn dilated(cells: &Mask, neighbourhood: Neighbourhood) -> Mask {
    let either = |from: &Mask, offset: isize| from.shifted(offset).union(&from.shifted(-offset));
    let wide = either(cells, 1).union(cells);
    either(if neighbourhood.has_diagonals() { &wide } else { cells }, cells.cols() as isize).union(&wide)
}

/// The passable cells that passable cells join to a passable seed.
pub(super) fn flooded(seeds: &Mask, passable: &Mask, neighbourhood: Neighbourhood) -> Mask {
    let stride = passable.cols() as isize;
    let mut unreached = passable.clone();
    let mut flood =
        Flood { unreached: unreached.words_mut(), pending: vec![0; passable.words().len()], waiting: Vec::new() };
    seeds.words().iter().enumerate().for_each(|(word, &cells)| flood.offer(word, cells));
    while let Some(word) = flood.waiting.pop().map(|word| word as usize) {
        let seeds = std::mem::take(&mut flood.pending[word]);
        let cells = runs(seeds, flood.unreached[word] | seeds);
        flood.unreached[word] &= !cells;
        flood.offer(word.wrapping_sub(1), cells << 63);
        flood.offer(word + 1, cells >> 63);
        for offset in [stride, -stride] {
            let (first, shift) = (word.wrapping_add_signed(offset >> 6), offset & 63);
            let moved = u128::from(cells) << shift;
            let wide = if neighbourhood.has_diagonals() { moved | moved << 1 | moved >> 1 } else { moved };
            flood.offer(first, wide as u64);
            flood.offer(first.wrapping_add(1), (wide >> 64) as u64);
            if neighbourhood.has_diagonals() && shift == 0 {
                flood.offer(first.wrapping_sub(1), cells << 63);
            }
        }
    }
    passable.without(&unreached)
}

struct Flood<'a> {
    unreached: &'a mut [u64],
    /// Cells that are reached, but not yet spread from.
    pending: Vec<u64>,
    waiting: Vec<u32>,
}

impl Flood<'_> {
    #[inline(always)]
    fn offer(&mut self, word: usize, cells: u64) {
        let new = self.unreached.get(word).map_or(0, |unreached| unreached & cells);
        if new != 0 {
            self.unreached[word] &= !new;
            if self.pending[word] == 0 {
                self.waiting.push(word as u32);
            }
            self.pending[word] |= new;
        }
    }
}

/// The runs of set bits in `free` that hold a seed.
fn runs(seeds: u64, free: u64) -> u64 {
    // A carry fills each run upward; doubling shifts fill it downward.
    let (mut filled, mut free_below) = (seeds | (free.wrapping_add(seeds) ^ free) & free, free);
    for shift in [1, 2, 4, 8, 16, 32] {
        filled |= (filled >> shift) & free_below;
        free_below &= free_below >> shift;
    }
    filled
}
