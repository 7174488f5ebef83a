//! The neighbours of each position, `row * cols + col`, on any lattice.
//!
//! What a step adds to a position depends only on which edges the cell lies on, and on its row's parity. So a small
//! table serves flat, wrapped and hexagonal maps alike, and the arrays of a melt need no rim.

use std::ops::Range;

use crate::grid::{HEX_STEPS, Neighbourhood, bits_of};
use crate::{Cell, Connectivity, Lattice};

/// What each step adds to a position, clockwise from north; 0 where there is no such neighbour.
pub(super) type Offsets = [i32; 8];

/// The cells that touch a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Contact {
    Four,
    Eight,
    /// In every row, the steps are numbered as in an even one.
    Hex,
}

impl Contact {
    /// How land holds together.
    pub(super) fn of(connectivity: Connectivity) -> Self {
        match connectivity {
            Connectivity::Hex => Self::Hex,
            Connectivity::Eight => Self::Eight,
            _ => Self::Four,
        }
    }

    /// How water passes: by corners exactly where land does not.
    pub(super) fn dual(self) -> Self {
        match self {
            Self::Four => Self::Eight,
            Self::Eight => Self::Four,
            Self::Hex => Self::Hex,
        }
    }

    /// A bit for each of its steps.
    pub(super) fn bits(self) -> u8 {
        match self {
            Self::Four => Neighbourhood::Four.bits(),
            Self::Eight => Neighbourhood::Eight.bits(),
            Self::Hex => HEX_STEPS[0],
        }
    }
}

#[derive(Clone)]
pub(super) struct Adjacency {
    pub(super) lattice: Lattice,
    pub(super) shape: (usize, usize),
    pub(super) contact: Contact,
    offsets: [Offsets; 32],
}

impl Adjacency {
    pub(super) fn new(lattice: Lattice, contact: Contact) -> Self {
        let shape @ (rows, cols) = lattice.layout.shape();
        let mut adjacency = Self { lattice, shape, contact, offsets: [[0; 8]; 32] };
        for row in [0, 1, 2, rows - 1].map(|row| row.min(rows - 1)) {
            let steps = match (contact, row % 2) {
                (Contact::Hex, 0) => [0, 8, 2, 8, 4, 5, 6, 7],
                (Contact::Hex, _) => [1, 8, 2, 8, 3, 4, 6, 0],
                _ => [0, 1, 2, 3, 4, 5, 6, 7],
            };
            for col in [0, 1, cols - 1].map(|col| col.min(cols - 1)) {
                let next = |step: usize| lattice.stepped(Cell::new(row, col), step).filter(|_| step < 8);
                let offset = |next: Cell| (next.row * cols + next.col).wrapping_sub(row * cols + col) as i32;
                adjacency.offsets[adjacency.class(row, col)] = steps.map(|step| next(step).map_or(0, offset));
            }
        }
        adjacency
    }

    #[inline(always)]
    fn class(&self, row: usize, col: usize) -> usize {
        let (rows, cols) = self.shape;
        let edges = [row == 0, row == rows - 1, col == 0, col == cols - 1];
        let parity = row & usize::from(self.contact == Contact::Hex);
        edges.into_iter().fold(parity, |class, is_on| class << 1 | usize::from(is_on))
    }

    /// The offsets of all eight cells round this one, on a square lattice, whether or not its corners touch.
    #[inline(always)]
    pub(super) fn at(&self, position: usize) -> &Offsets {
        &self.offsets[self.class_at(position)]
    }

    #[inline(always)]
    fn class_at(&self, position: usize) -> usize {
        let (position, cols) = (position as u32, self.shape.1 as u32);
        self.class((position / cols) as usize, (position % cols) as usize)
    }

    pub(super) fn cursor<const N: usize>(&self, steps: [usize; N]) -> Cursor<'_, N> {
        Cursor { adjacency: self, steps, class: usize::MAX, offsets: [0; N] }
    }

    /// Splits a range of positions into runs that have the same offsets.
    pub(super) fn runs(&self, positions: Range<usize>) -> impl Iterator<Item = (Range<usize>, &Offsets)> {
        let (cols, mut first) = (self.shape.1, positions.start);
        std::iter::from_fn(move || {
            let col = (first < positions.end).then(|| first % cols)?;
            let end = (first + if col == 0 { 1 } else { (cols - 1 - col).max(1) }).min(positions.end);
            let run = std::mem::replace(&mut first, end)..end;
            Some((run.clone(), self.at(run.start)))
        })
    }

    /// The positions of the cells that touch this one.
    #[inline(always)]
    pub(super) fn neighbours(&self, position: usize) -> impl Iterator<Item = usize> {
        let offsets = self.at(position);
        let touching = bits_of(self.contact.bits().into()).map(|step| offsets[step]);
        touching.filter(|&offset| offset != 0).map(move |offset| position.wrapping_add_signed(offset as isize))
    }
}

/// [`Adjacency::at`] for some of the steps. Most cells have the offsets of the one before, so the processor can go on with
/// those, and need not wait for the division.
pub(super) struct Cursor<'a, const N: usize> {
    adjacency: &'a Adjacency,
    steps: [usize; N],
    class: usize,
    offsets: [i32; N],
}

impl<const N: usize> Cursor<'_, N> {
    #[inline(always)]
    pub(super) fn at(&mut self, position: usize) -> [i32; N] {
        let class = self.adjacency.class_at(position);
        if self.adjacency.contact == Contact::Hex || class != self.class {
            (self.class, self.offsets) = (class, self.steps.map(|step| self.adjacency.offsets[class][step]));
        }
        self.offsets
    }
}
