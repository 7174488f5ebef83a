//! The codes of a raster of directions: 1 is east, 2 south-east, and so on clockwise to 8.

pub(super) const AT_SOURCE: u8 = 0;
pub(super) const UNREACHED: u8 = 255;

/// The code of a place in [`STEPS`](crate::grid::STEPS).
#[inline(always)]
pub(super) const fn direction_of(step: u8) -> u8 {
    (step + 6) % 8 + 1
}

/// For each code, what to add, wrapping, to a position on a map of this many columns. It is 0 for no direction.
pub(super) fn offsets(cols: usize) -> [usize; 256] {
    let mut offsets = [0; 256];
    for (step, (down, right)) in (0..).zip(crate::grid::STEPS) {
        offsets[usize::from(direction_of(step))] = (down as isize * cols as isize + right as isize) as usize;
    }
    offsets
}
