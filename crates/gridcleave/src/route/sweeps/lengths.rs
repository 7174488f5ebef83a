//! The lengths of a tile's steps.

use fearless_simd::Simd;

use crate::grid::STEP_PLACES;
use crate::sweep::{Line, Pair, Pass, SIDE, Window};
use crate::{Cell, Spacing};

/// Both hold a number for each place of an [entry](Spacing::at).
pub(super) enum Lengths {
    Even(Box<[Line<f64>; 4]>),
    Varied(Box<[Pair<f64>; 4]>),
}

impl Lengths {
    pub(super) fn new(spacing: &Spacing) -> Self {
        if spacing.shortest == spacing.longest {
            Self::Even(Box::new(spacing.shortest.map(|length| [length; SIDE])))
        } else {
            Self::Varied(Box::new(spacing.shortest.map(Pair::filled)))
        }
    }

    /// Cells off the map get the lengths of some that are on it.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&mut self, simd: S, spacing: &Spacing, window: &Window) {
        let Self::Varied(places) = self else { return };
        let (shift, mut block, mut column) = (spacing.block_width().map_or(31, usize::ilog2), None, [[0.0; SIDE]; 4]);
        for line in 0..SIDE {
            let col = window.cols.at(line).unwrap_or(window.cols.own.start);
            if block.replace(col >> shift) != Some(col >> shift) {
                for lane in 0..SIDE {
                    let entry = spacing.at(Cell::new(window.rows.at(lane).unwrap_or(window.rows.own.start), col));
                    column.iter_mut().zip(entry).for_each(|(lengths, &length)| lengths[lane] = length);
                }
            }
            places.iter_mut().zip(&column).for_each(|(lengths, column)| lengths[1][line] = *column);
        }
        places.iter_mut().for_each(|lengths| lengths.mirror(simd, 1));
    }

    /// The lengths of the steps from each of a pass's sources.
    #[inline(always)]
    pub(super) fn of(&self, pass: Pass) -> [&Line<f64>; 3] {
        [self.step(pass, 0), self.step(pass, 1), self.step(pass, 2)]
    }

    #[inline(always)]
    fn step(&self, pass: Pass, source: usize) -> &Line<f64> {
        let step = pass.steps()[source] % 8;
        match self {
            Self::Even(lines) => &lines[STEP_PLACES[step] % 4],
            // A step that leads right or down has the length that its first cell gives.
            Self::Varied(places) => match &places[STEP_PLACES[step] % 4][pass.axis()] {
                plane if (2..6).contains(&step) => plane.sources(pass.from)[source],
                plane => &plane[pass.to],
            },
        }
    }

    /// How far each of the two diagonal sources lies from the straight one.
    #[inline(always)]
    pub(super) fn across(&self, pass: Pass) -> [&Line<f64>; 2] {
        match self {
            Self::Even(lines) => [&lines[pass.axis() % 2]; 2],
            Self::Varied(places) => {
                let [own, before, _] = places[pass.axis() % 2][pass.axis()].sources(pass.from);
                [before, own]
            }
        }
    }
}
