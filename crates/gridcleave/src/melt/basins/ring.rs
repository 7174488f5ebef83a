//! The ring of eight cells round a cell, and which of them are higher.

use crate::grid::Neighbourhood;

/// Sets of [`STEPS`](crate::grid::STEPS).
pub(in crate::melt) const EASTWARD: u8 = 0b0000_1110;
pub(in crate::melt) const WESTWARD: u8 = 0b1110_0000;

/// The bit that marks a saddle's label.
pub(super) const SADDLE: u32 = 1 << 30;

/// What follows from the set of a cell's higher neighbours. Offsets are between positions.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    /// To a higher neighbour, if possible at an earlier position; 0 for a summit.
    pub(super) ascent: i32,
    /// [`SADDLE`] or 0.
    pub(super) saddle: u32,
    /// To a cell of each arm; the first stands in for those that are missing.
    pub(super) arms: [i32; 4],
}

impl Ring {
    pub(super) fn new(higher: u8, neighbourhood: Neighbourhood, offsets: [isize; 8]) -> Self {
        let (members, sides) = (higher & neighbourhood.bits(), Neighbourhood::Four.bits());
        // The members that hold on to another just before them, clockwise.
        let follows = match neighbourhood {
            Neighbourhood::Four => higher.rotate_left(1) & higher.rotate_left(2),
            Neighbourhood::Eight => higher.rotate_left(1) | (higher.rotate_left(2) & sides),
        };
        let among = |set: u8| [0, 7, 1, 6, 4, 3, 5, 2].into_iter().filter(move |step| set >> step & 1 == 1);
        let first_of = |set: u8| among(set).next().map_or(0, |step| offsets[step] as i32);
        let (ascent, mut arms) = (first_of(members), [first_of(members & !follows); 4]);
        arms.iter_mut().zip(among(members & !follows)).for_each(|(arm, step)| *arm = offsets[step] as i32);
        Self { ascent, saddle: if (members & !follows).count_ones() > 1 { SADDLE } else { 0 }, arms }
    }
}

/// For each cell from position `first` on, sets a bit for each step that leads to a higher cell.
pub(super) fn compare<Key: PartialOrd>(
    keys: &[Key],
    cols: usize,
    offsets: [isize; 8],
    first: usize,
    higher: &mut [u8],
) {
    const CHUNK: usize = 4096;
    for (first, higher) in (first..).step_by(CHUNK).zip(higher.chunks_mut(CHUNK)) {
        // One direction at a time, so that the loops compile to vector code.
        for (step, offset) in offsets.into_iter().enumerate() {
            let from = first.max(offset.min(0).unsigned_abs());
            let own = higher.iter_mut().skip(from - first).zip(keys.get(from..).unwrap_or(&[]));
            let pairs = own.zip(keys.get(from.wrapping_add_signed(offset)..).unwrap_or(&[]));
            if offset > 0 {
                pairs.for_each(|((bits, own), other)| *bits |= if other >= own { 1 << step } else { 0 });
            } else {
                pairs.for_each(|((bits, own), other)| *bits |= if other > own { 1 << step } else { 0 });
            }
        }
    }
    let col = first % cols;
    higher.iter_mut().skip((cols - col) % cols).step_by(cols).for_each(|bits| *bits &= !WESTWARD);
    higher.iter_mut().skip(cols - 1 - col).step_by(cols).for_each(|bits| *bits &= !EASTWARD);
}
