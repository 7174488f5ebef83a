//! Which steps a route may take.

use std::ops::Range;
use std::sync::OnceLock;

use super::{Cell, Connectivity, Heights, Lattice, Layout, Mask, Terrain, bits_of};

impl Terrain {
    /// Whether a route may stand on this cell with no breach: it is open, its cost is finite, and the mover fits.
    pub fn is_passable(&self, cell: Cell) -> bool {
        self.passable.contains(cell)
    }

    /// What a wall in this cell takes from a budget.
    #[doc(hidden)]
    pub fn hardness(&self, cell: Cell) -> u32 {
        self.hardness.as_ref().map_or(1, |hardness| hardness[self.layout.index(cell)])
    }

    /// Whether a route may enter this cell by a breach.
    pub(crate) fn is_breachable(&self, cell: Cell) -> bool {
        self.can_breach && self.walls().contains(cell) && !self.infinite.contains(cell)
    }

    /// The walls that a route can breach.
    pub(crate) fn breachable(&self) -> Mask {
        if self.can_breach { self.walls().without(&self.infinite) } else { Mask::blank(self.rows(), self.cols()) }
    }

    /// For each rimmed index, a bit for each of [`STEPS`](super::STEPS) that is allowed and enters a passable cell.
    /// Between two cells that can be entered, a step is allowed either both ways or neither. A step across a seam
    /// lands on the rim, and must be [folded](super::Lattice::fold).
    pub(crate) fn open_moves(&self) -> &[u8] {
        self.open_moves.get_or_init(|| self.moves(&self.passable))
    }

    /// Likewise, the steps that enter a passable cell or a wall that can be breached.
    pub(crate) fn all_moves(&self) -> &[u8] {
        self.all_moves.get_or_init(|| self.moves(&self.breachable().union(&self.passable)))
    }

    /// Works out these cells' moves again, in the tables that have been built.
    pub(super) fn mend_moves(&mut self, cells: &[Cell]) {
        let mut tables = [self.open_moves.take(), self.all_moves.take()];
        for (moves, may_breach) in tables.iter_mut().zip([false, true]) {
            let Some(moves) = moves else { continue };
            cells.iter().for_each(|&cell| moves[self.layout.index(cell)] = self.moves_from(cell, may_breach));
        }
        [self.open_moves, self.all_moves] = tables.map(|moves| moves.map_or_else(OnceLock::new, OnceLock::from));
    }

    /// One entry of a table of moves.
    fn moves_from(&self, cell: Cell, may_breach: bool) -> u8 {
        let is_open = |step: usize| self.lattice.stepped(cell, step).is_some_and(|next| self.is_passable(next));
        let limit =
            self.relief.as_ref().and_then(|relief| Some((relief, relief.limit.as_ref()?.rises(self.lattice, cell))));
        let is_allowed = |&step: &usize| {
            let Some(next) = self.lattice.stepped(cell, step) else { return false };
            let needs_sides = step % 2 == 1 && self.connectivity() == Connectivity::EightStrict;
            let is_too_steep = limit.is_some_and(|(relief, rises)| {
                let [here, there] = [cell, next].map(|cell| relief.heights.get(self.layout.index(cell)));
                (there - here).abs() > rises[step]
            });
            (self.is_passable(next) || (may_breach && self.is_breachable(next)))
                && (!needs_sides || (is_open(step + 7) && is_open(step + 1)))
                && !is_too_steep
        };
        bits_of(self.lattice.steps(cell.row).into()).filter(is_allowed).fold(0, |moves, step| moves | 1 << step)
    }

    fn moves(&self, into: &Mask) -> Vec<u8> {
        let mut moves = self.level_moves(into);
        let Some((relief, limit)) = self.relief.as_ref().and_then(|relief| Some((relief, relief.limit.as_ref()?)))
        else {
            return moves;
        };
        for row in 0..self.rows() {
            for cols in limit.spacing.even_runs(self.cols()) {
                let first = Cell::new(row, cols.start);
                let (start, rises) = (self.layout.index(first), limit.rises(self.lattice, first));
                let indices = start..start + cols.len();
                match &relief.heights {
                    Heights::Singles(heights) => bar_steep(self.layout, indices, heights, rises, &mut moves),
                    Heights::Doubles(heights) => bar_steep(self.layout, indices, heights, rises, &mut moves),
                }
            }
        }
        moves
    }

    /// Where every cell is passable, the inner rows repeat, and are copied from a map of a few rows.
    fn level_moves(&self, into: &Mask) -> Vec<u8> {
        let Layout { rows, cols, stride } = self.layout;
        if !crate::IS_FULL || rows < 8 || !self.passable.inverse().is_empty() {
            return level_moves(self.lattice, into, &self.passable);
        }
        let (layout, all) = (Layout { rows: 4 + rows % 2, ..self.layout }, Mask::blank(4 + rows % 2, cols).inverse());
        let few = level_moves(Lattice { layout, ..self.lattice }, &all, &all);
        let mut moves = Vec::with_capacity(self.layout.len());
        moves.extend_from_slice(&few[..2 * stride]);
        (1..rows - 1).for_each(|row| moves.extend_from_slice(&few[(3 - row % 2) * stride..][..stride]));
        moves.extend_from_slice(&few[layout.rows * stride..]);
        moves
    }
}

/// The moves on level ground. Works on 64 cells at a time, with a word for each step.
fn level_moves(lattice: Lattice, into: &Mask, passable: &Mask) -> Vec<u8> {
    let (layout, offsets) = (lattice.layout, lattice.layout.offsets());
    let rimmed = |cells: &Mask| {
        let mut rimmed = cells.framed(1);
        for index in layout.rim().filter(|_| lattice.wraps()) {
            rimmed.put(index, rimmed.get(lattice.fold(index)));
        }
        rimmed
    };
    let (entered, steps) = (rimmed(into), lattice.neighbourhood().bits());
    let open = (lattice.connectivity == Connectivity::EightStrict).then(|| rimmed(passable));
    let mut moves = Vec::with_capacity(layout.len() + 64);
    moves.resize(layout.stride + 1, 0);
    while moves.len() < layout.len() - layout.stride - 1 {
        let beside = |cells: &Mask, step: usize| cells.window(moves.len().wrapping_add(offsets[step % 8]));
        let mut words: [u64; 8] = std::array::from_fn(|step| beside(&entered, step));
        if let Some(open) = &open {
            (1..8).step_by(2).for_each(|step| words[step] &= beside(open, step - 1) & beside(open, step + 1));
        }
        if words.iter().fold(u64::MAX, |all, word| all & word) == u64::MAX {
            moves.extend_from_slice(&[steps; 64]);
        } else {
            let bytes = by_cell(words).map(|word| (word & u64::from_le_bytes([steps; 8])).to_le_bytes());
            moves.extend_from_slice(bytes.as_flattened());
        }
    }
    moves.truncate(layout.len() - layout.stride - 1);
    moves.resize(layout.len(), 0);
    if lattice.is_hex() {
        for row in 0..layout.rows {
            moves[layout.row(row)].iter_mut().for_each(|moves| *moves &= lattice.steps(row));
        }
    }
    moves
}

/// Turns eight words with a bit for each of 64 cells into a byte for each cell, with a bit for each word.
#[inline(always)]
fn by_cell(mut words: [u64; 8]) -> [u64; 8] {
    // Each round exchanges one bit of a word's number with one of a bit's place: first the low three, and then the high.
    let mut exchange = |apart: usize, shift: u32| {
        let low = u64::MAX / ((1 << shift) + 1);
        for word in (0..8).filter(|word| word & apart == 0) {
            let swapped = (words[word] >> shift ^ words[word | apart]) & low;
            (words[word], words[word | apart]) = (words[word] ^ swapped << shift, words[word | apart] ^ swapped);
        }
    };
    [(1, 1), (2, 2), (4, 4), (1, 8), (2, 16), (4, 32)].into_iter().for_each(|(apart, shift)| exchange(apart, shift));
    words
}

/// Takes from some cells' moves those that rise or fall by more than they may.
fn bar_steep<T: Copy + Into<f64>>(
    layout: Layout,
    indices: Range<usize>,
    heights: &[T],
    rises: [f64; 8],
    moves: &mut [u8],
) {
    for (step, (offset, most)) in layout.offsets().into_iter().zip(rises).enumerate() {
        let pairs = heights[indices.clone()].iter().zip(&heights[indices.start.wrapping_add(offset)..]);
        for (moves, (&here, &there)) in moves[indices.clone()].iter_mut().zip(pairs) {
            *moves &= !(u8::from((there.into() - here.into()).abs() > most) << step);
        }
    }
}
