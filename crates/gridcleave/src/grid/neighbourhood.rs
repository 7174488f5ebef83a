//! Which cells touch.

use super::{Cell, Connectivity, bits_of};

/// Steps as (rows, columns), clockwise from north. Even ones are sides, and `d ^ 4` is the way back.
pub(crate) const STEPS: [(i32, i32); 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// The place in [`STEPS`] of the step from a cell to its neighbour. A longer jump is one across a seam, the other way.
#[inline]
pub(crate) fn step_between(from: Cell, to: Cell) -> usize {
    let way = |from: usize, to: usize| {
        let near = (to + 1).wrapping_sub(from);
        std::hint::select_unpredictable(near < 3, near, 2 * usize::from(to < from))
    };
    [7, 0, 1, 6, 0, 2, 5, 4, 3][3 * way(from.row, to.row) + way(from.col, to.col)]
}

/// For each set of steps, a byte for each of them, and their number.
pub(crate) static STEP_LISTS: [(u64, u8); 256] = {
    let (mut lists, mut steps) = ([(0, 0); 256], 1);
    while steps < 256 {
        let (list, len) = lists[steps & (steps - 1)];
        lists[steps] = (list << 8 | steps.trailing_zeros() as u64, len + 1);
        steps += 1;
    }
    lists
};

/// The cells that touch a cell: at its four sides, or at its corners too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbourhood {
    Four,
    /// Those of a hexagon, in an array that is sheared so that all rows have the same steps.
    Six,
    Eight,
}

impl Neighbourhood {
    /// What holds together under this rule. A strict diagonal joins nothing that two side steps do not, and a
    /// hexagon's steps are among the eight.
    pub(crate) fn of(connectivity: Connectivity) -> Self {
        if matches!(connectivity, Connectivity::Eight | Connectivity::Hex) { Self::Eight } else { Self::Four }
    }

    /// How a barrier must hold together to stop these steps: it may pass corners exactly where they do not.
    pub(crate) fn dual(self) -> Self {
        match self {
            Self::Four => Self::Eight,
            Self::Six => Self::Six,
            Self::Eight => Self::Four,
        }
    }

    pub(crate) fn has_diagonals(self) -> bool {
        self == Self::Eight
    }

    /// A bit for each of its [`STEPS`].
    pub(crate) const fn bits(self) -> u8 {
        match self {
            Self::Four => 0b0101_0101,
            Self::Six => 0b0111_0111,
            Self::Eight => 0b1111_1111,
        }
    }

    /// Its [`steps`](Self::steps), with those by a side first.
    pub(crate) fn sides_first(self) -> impl Iterator<Item = usize> {
        Self::Four.steps().chain(bits_of((self.bits() & !Self::Four.bits()).into()))
    }

    /// The places of its steps in [`STEPS`].
    pub(crate) fn steps(self) -> impl Iterator<Item = usize> {
        bits_of(self.bits().into())
    }
}
