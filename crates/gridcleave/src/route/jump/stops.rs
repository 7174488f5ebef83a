//! The map as the search scans it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::grid::Layout;
use crate::memory::{bytes_of, filled};
use crate::{Cell, Connectivity, Mask, Terrain};

/// The longest skip along a diagonal, which fits four bits.
const FARTHEST: u8 = 15;

pub(in crate::route) struct Stops {
    /// For each side step, the rimmed cells at which a scan stops: closed ones, and jump points. Those for north and
    /// south are stored column after column.
    pub(super) sides: [Mask; 4],
    /// Built once searches have looked at enough cells to pay for it. It changes no path.
    skips: OnceLock<Skips>,
    pub(super) looks: AtomicUsize,
    /// The open cells by rimmed index, their number, and how many of them are jump points for a scan east.
    open: Mask,
    open_count: usize,
    jump_points: usize,
    is_strict: bool,
}

/// For each rimmed cell, how far its two northward diagonals may be followed with no look at the cells between; then
/// likewise the southward ones. The eastward one is in the low four bits.
pub(super) struct Skips([Vec<u8>; 2]);

impl Skips {
    /// How many of a diagonal step, which must be allowed from this index, lead to the next cell that needs a look.
    #[inline(always)]
    pub(super) fn get(&self, index: usize, step: usize) -> i32 {
        let byte = self.0[usize::from(step == 3 || step == 5)][index];
        i32::from(if step < 4 { byte & FARTHEST } else { byte >> 4 })
    }
}

impl Stops {
    pub(in crate::route) fn new(terrain: &Terrain) -> Self {
        let by_row = terrain.passable.framed(1);
        let by_col = by_row.transposed();
        let is_strict = terrain.connectivity() == Connectivity::EightStrict;
        // A lane opens beside the line: here, or one step on if the mover may cut the corner.
        let stops = |open: &Mask, forward: isize| {
            let opens = |side: isize| {
                let beside = side * open.cols() as isize + if is_strict { 0 } else { forward };
                open.shifted(beside).without(&open.shifted(beside - forward))
            };
            opens(1).union(&opens(-1)).union(&open.inverse())
        };
        let sides = [stops(&by_col, -1), stops(&by_row, 1), stops(&by_col, 1), stops(&by_row, -1)];
        let (open_count, jump_points) = (by_row.count(), sides[1].intersection(&by_row).count());
        Self { sides, skips: OnceLock::new(), looks: 0.into(), open: by_row, open_count, jump_points, is_strict }
    }

    /// Follows a change in or beside these cells.
    pub(in crate::route) fn mend(&mut self, terrain: &Terrain, cells: &[Cell]) {
        for &cell in cells {
            let (index, is_open) = (terrain.layout.index(cell), terrain.is_passable(cell));
            self.open_count -= usize::from(self.open.get(index));
            self.jump_points -= usize::from(self.open.get(index) && self.sides[1].get(index));
            let leads_on = |step: usize| terrain.is_passable(cell.stepped(step));
            for (step, stops) in (0..).step_by(2).zip(&mut self.sides) {
                let turns = if self.is_strict { [(2, 3), (6, 5)] } else { [(1, 2), (7, 6)] };
                let opens = turns.into_iter().any(|(lane, corner)| leads_on(step + lane) && !leads_on(step + corner));
                let by_column = (cell.col + 1) * (terrain.rows() + 2) + cell.row + 1;
                stops.put(if step % 4 == 0 { by_column } else { index }, opens || !is_open);
            }
            self.open.put(index, is_open);
            self.open_count += usize::from(is_open);
            self.jump_points += usize::from(is_open && self.sides[1].get(index));
        }
        (self.skips, self.looks) = Default::default();
    }

    /// Whether a scan meets a jump point so soon that it does not pay.
    pub(in crate::route) fn is_cluttered(&self) -> bool {
        (if self.is_strict { 8 } else { 4 }) * self.jump_points > self.open_count
    }

    pub(super) fn skips(&self, terrain: &Terrain) -> Option<&Skips> {
        let scans = Scans { layout: terrain.layout, moves: terrain.open_moves(), is_strict: self.is_strict };
        (self.looks.load(Relaxed) > terrain.layout.len() / 16).then(|| self.skips.get_or_init(|| Skips(scans.skips())))
    }

    pub(in crate::route) fn bytes(&self) -> u64 {
        5 * size_of_val(self.open.words()) as u64 + self.skips.get().map_or(0, |skips| 2 * bytes_of(&skips.0[0]))
    }
}

/// The bit of the step that is this many eighths of a turn from another.
#[inline(always)]
const fn turned(step: usize, turn: usize) -> u8 {
    1 << ((step + turn) % 8)
}

/// The steps, other than the three ahead, that a way must try after this diagonal one, if it may cut corners.
#[inline(always)]
pub(super) const fn forced_turns(moves: u8, step: usize) -> u8 {
    let right = if moves & turned(step, 3) == 0 { turned(step, 2) } else { 0 };
    moves & (right | if moves & turned(step, 5) == 0 { turned(step, 6) } else { 0 })
}

/// The steps that a way must try after this one. The `moves` are those of the cell that it has come to, or under strict
/// diagonals of the one before.
#[inline(always)]
pub(in crate::route) const fn onward_steps(step: usize, moves: u8, is_strict: bool) -> u8 {
    if step % 2 == 1 {
        return turned(step, 7)
            | turned(step, 0)
            | turned(step, 1)
            | if is_strict { 0 } else { forced_turns(moves, step) };
    }
    let sides = if is_strict { u8::MAX } else { 0 };
    let right = if moves & turned(step, 2) == 0 { turned(step, 1) | turned(step, 2) & sides } else { 0 };
    let left = if moves & turned(step, 6) == 0 { turned(step, 7) | turned(step, 6) & sides } else { 0 };
    turned(step, 0) | right | left
}

struct Scans<'a> {
    layout: Layout,
    moves: &'a [u8],
    is_strict: bool,
}

impl Scans<'_> {
    /// Whether a side step between cells with these moves arrives at a jump point.
    #[inline(always)]
    fn arrives<const STEP: usize>(&self, from: u8, to: u8) -> bool {
        let bit = |turn: usize| 1u8 << ((STEP + turn) % 8);
        let cuts = |side: usize, slant: usize| to & (bit(side) | bit(slant)) == bit(slant);
        if self.is_strict { to & !from & (bit(2) | bit(6)) != 0 } else { cuts(2, 1) | cuts(6, 7) }
    }

    /// The bit of a side step if a scan from a cell finds a jump point, given that bit of the next cell.
    #[inline(always)]
    fn finds<const STEP: usize>(&self, from: u8, to: u8, onward: u8) -> u8 {
        from & 1 << STEP & (onward | u8::from(self.arrives::<STEP>(from, to)) << STEP)
    }

    fn skips(&self) -> [Vec<u8>; 2] {
        let (layout, rows) = (self.layout, self.layout.rows);
        let mut finds = filled(0, layout.len());
        for row in 0..rows {
            self.along(&self.moves[layout.row(row)], &mut finds[layout.row(row)]);
        }
        [self.sweep::<7, 0, 1>(0..rows, &mut finds), self.sweep::<5, 4, 3>((0..rows).rev(), &mut finds)]
    }

    /// Notes which scans east and west find a jump point.
    fn along(&self, moves: &[u8], finds: &mut [u8]) {
        let (mut east, mut west, mut after, mut before) = (0, 0, 0, 0);
        for (left, right) in (0..moves.len()).zip((0..moves.len()).rev()) {
            (west, before) = (self.finds::<6>(moves[left], before, west), moves[left]);
            (east, after) = (self.finds::<2>(moves[right], after, east), moves[right]);
            finds[left] |= west;
            finds[right] |= east;
        }
    }

    /// Notes which scans along `STEP` find a jump point, and returns the skips of the diagonals beside it. Each row must
    /// come after the one to which these steps lead.
    fn sweep<const WEST: usize, const STEP: usize, const EAST: usize>(
        &self,
        rows: impl Iterator<Item = usize>,
        finds: &mut [u8],
    ) -> Vec<u8> {
        let (layout, offset) = (self.layout, self.layout.offsets()[STEP]);
        let (mut skips, mut new) = (filled(0, layout.len()), vec![0; layout.cols]);
        for here in rows.map(|row| layout.row(row)) {
            let next = here.start.wrapping_add(offset);
            let ahead = self.moves[next..].iter().zip(&finds[next..]);
            for ((new, &from), (&to, &onward)) in new.iter_mut().zip(&self.moves[here.clone()]).zip(ahead) {
                *new = self.finds::<STEP>(from, to, onward);
            }
            finds[here.clone()].iter_mut().zip(&new).for_each(|(finds, new)| *finds |= new);
            let beside = |first: usize| self.moves[first..].iter().zip(&finds[first..]).zip(&skips[first..]);
            for (new, (east, west)) in new.iter_mut().zip(beside(next + 1).zip(beside(next - 1))) {
                let ((&moves, &finds), &skips) = east;
                let ((&west_moves, &west_finds), &west_skips) = west;
                *new = self.skip::<EAST>(moves, finds, skips & FARTHEST)
                    | self.skip::<WEST>(west_moves, west_finds, west_skips >> 4) << 4;
            }
            skips[here].copy_from_slice(&new);
        }
        skips
    }

    /// A skip, from what is known of the next cell on the diagonal.
    #[inline(always)]
    fn skip<const STEP: usize>(&self, moves: u8, finds: u8, onward: u8) -> u8 {
        let turns = if self.is_strict { 0 } else { forced_turns(moves, STEP) };
        let needs_look = finds & 0b101u8.rotate_left(STEP as u32 - 1) | !moves & 1 << STEP | turns != 0;
        if needs_look { 1 } else { (onward + 1).min(FARTHEST) }
    }
}
