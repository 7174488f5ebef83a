//! Growing and flooding sets of framed cells, 64 cells at a time.
//!
//! Rows follow each other with no gap, so a step off one end of a row lands on the other end of the next. A frame's
//! outermost ring is all alike, which makes that harmless.

use crate::Mask;
use crate::grid::Neighbourhood;

/// The cells, and their neighbours.
pub(super) fn dilated(cells: &Mask, neighbourhood: Neighbourhood) -> Mask {
    let either = |from: &Mask, offset: isize| from.shifted(offset).union(&from.shifted(-offset));
    let (wide, stride) = (either(cells, 1).union(cells), cells.cols() as isize);
    let around = either(if neighbourhood.has_diagonals() { &wide } else { cells }, stride).union(&wide);
    if neighbourhood == Neighbourhood::Six { around.union(&either(cells, stride - 1)) } else { around }
}

/// The passable cells that passable cells join to a passable seed. `seam` has further steps, as their two ends.
pub(super) fn flooded(seeds: &Mask, passable: &Mask, neighbourhood: Neighbourhood, seam: &[[usize; 2]]) -> Mask {
    let mut unreached = passable.clone();
    let mut flood =
        Flood { unreached: unreached.words_mut(), pending: vec![0; passable.words().len()], waiting: Vec::new() };
    seeds.words().iter().enumerate().for_each(|(word, &cells)| flood.offer(word, cells));
    while !flood.waiting.is_empty() {
        flood.spread(passable.cols() as isize, neighbourhood.bits());
        for &[from, to] in seam {
            if passable.get(from) && flood.unreached[from / 64] >> (from % 64) & 1 == 0 {
                flood.offer(to / 64, 1 << (to % 64));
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
    /// `steps` has a bit for each step that a mover takes.
    fn spread(&mut self, stride: isize, steps: u8) {
        while let Some(word) = self.waiting.pop().map(|word| word as usize) {
            let seeds = std::mem::take(&mut self.pending[word]);
            let cells = runs(seeds, self.unreached[word] | seeds);
            self.unreached[word] &= !cells;
            self.offer(word.wrapping_sub(1), cells << 63);
            self.offer(word + 1, cells >> 63);
            for (offset, diagonals) in [(stride, [5, 3]), (-stride, [7, 1])] {
                let (first, shift) = (word.wrapping_add_signed(offset >> 6), offset & 63);
                let [left, right] = diagonals.map(|step| steps >> step & 1 == 1);
                let moved = u128::from(cells) << shift;
                let wide = moved | moved >> u8::from(left) | moved << u8::from(right);
                self.offer(first, wide as u64);
                self.offer(first.wrapping_add(1), (wide >> 64) as u64);
                if left && shift == 0 {
                    self.offer(first.wrapping_sub(1), cells << 63);
                }
            }
        }
    }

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
