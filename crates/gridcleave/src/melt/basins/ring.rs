//! The ring of cells round a cell, and which of them are higher.

use crate::melt::adjacency::{Adjacency, Contact};

/// The bit that marks a saddle's label.
pub(super) const SADDLE: u32 = 1 << 30;

/// What follows from the set of a cell's higher neighbours.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    /// The step to a higher neighbour, if possible at an earlier position; 8 for a summit.
    pub(super) ascent: u8,
    /// [`SADDLE`] or 0.
    pub(super) saddle: u32,
    /// The step to a cell of each arm; the first stands in for those that are missing.
    pub(super) arms: [u8; 4],
}

impl Ring {
    pub(super) fn new(higher: u8, contact: Contact) -> Self {
        let (members, before) = (higher & contact.bits(), |steps| higher.rotate_left(steps));
        // The members that are connected to another just before them, clockwise.
        let follows = match contact {
            Contact::Four => before(1) & before(2),
            Contact::Eight => before(1) | before(2) & Contact::Four.bits(),
            Contact::Hex => before(1) | before(2) & (!contact.bits()).rotate_left(1),
        };
        let among = |set: u8| [0, 7, 1, 6, 4, 3, 5, 2].into_iter().filter(move |step| set >> step & 1 == 1);
        let (ascent, mut arms) =
            (among(members).next().unwrap_or(8), [among(members & !follows).next().unwrap_or(0); 4]);
        arms.iter_mut().zip(among(members & !follows)).for_each(|(arm, step)| *arm = step);
        Self { ascent, saddle: if (members & !follows).count_ones() > 1 { SADDLE } else { 0 }, arms }
    }
}

/// For each cell from position `first` on, sets a bit for each step that leads to a higher cell.
pub(super) fn compare<Key: PartialOrd>(keys: &[Key], adjacency: &Adjacency, first: usize, higher: &mut [u8]) {
    for (run, offsets) in adjacency.runs(first..first + higher.len()) {
        let higher = &mut higher[run.start - first..run.end - first];
        // One direction at a time, so that the loops compile to vector code.
        for (step, &offset) in offsets.iter().enumerate().filter(|&(_, &offset)| offset != 0) {
            let others = &keys[run.start.wrapping_add_signed(offset as isize)..];
            let pairs = higher.iter_mut().zip(&keys[run.clone()]).zip(others);
            if offset > 0 {
                pairs.for_each(|((bits, own), other)| *bits |= if other >= own { 1 << step } else { 0 });
            } else {
                pairs.for_each(|((bits, own), other)| *bits |= if other > own { 1 << step } else { 0 });
            }
        }
    }
}
