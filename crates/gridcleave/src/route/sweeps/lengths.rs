//! The lengths of a tile's steps.

use fearless_simd::Simd;

use crate::grid::STEP_PLACES;
use crate::route::step::coarse;
use crate::sweep::{Line, Pair, Pass, Plane, SIDE, Window};
use crate::{Cell, Spacing};

pub(super) struct Lengths {
    /// For each place of an [entry](Spacing::at).
    places: Vec<Pair<f64>>,
    /// Whether all cells have the same entry. Then only one line is read, so that the others stay out of the cache.
    is_even: bool,
    is_coarse: bool,
}

/// The lengths of some step into each cell, or from it.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    plane: &'a Plane<f64>,
    /// Where a pass finds them: the line and the lane, counted from those of the cell entered.
    shift: isize,
    /// What the line entered is masked with.
    lines: usize,
}

impl<'a> Sheet<'a> {
    #[inline(always)]
    pub(super) fn of(self, pass: Pass) -> &'a Line<f64> {
        self.plane.shifted(((pass.to & self.lines) * SIDE).wrapping_add_signed(self.shift))
    }
}

#[inline(always)]
fn rounded(length: f64, is_coarse: bool) -> f64 {
    if is_coarse { coarse(length) } else { length }
}

impl Lengths {
    pub(super) fn new(spacing: &Spacing, is_coarse: bool) -> Self {
        let places = spacing.shortest.into_iter().map(|length| Pair::filled(rounded(length, is_coarse))).collect();
        Self { places, is_even: spacing.shortest == spacing.longest, is_coarse }
    }

    /// Cells off the map get the lengths of some that are on it.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&mut self, simd: S, spacing: &Spacing, window: &Window) {
        if self.is_even {
            return;
        }
        let (shift, mut block, mut column) = (spacing.block_width().map_or(31, usize::ilog2), None, [[0.0; SIDE]; 4]);
        for line in 0..SIDE {
            let col = window.cols.at(line).unwrap_or(window.cols.own.start);
            if block.replace(col >> shift) != Some(col >> shift) {
                for lane in 0..SIDE {
                    let entry = spacing.at(Cell::new(window.rows.at(lane).unwrap_or(window.rows.own.start), col));
                    column
                        .iter_mut()
                        .zip(entry)
                        .for_each(|(lengths, &length)| lengths[lane] = rounded(length, self.is_coarse));
                }
            }
            self.places.iter_mut().zip(&column).for_each(|(lengths, column)| lengths[1][line] = *column);
        }
        self.places.iter_mut().for_each(|lengths| lengths.mirror(simd, 1));
    }

    /// By rows, the lengths of a step that leads right or down from each cell.
    #[inline(always)]
    pub(super) fn leaving(&self, step: usize) -> &Plane<f64> {
        &self.places[STEP_PLACES[step]][0]
    }

    /// The lengths of a heading's steps from one of the sources.
    #[inline(always)]
    pub(super) fn of(&self, heading: usize, source: usize) -> Sheet<'_> {
        let step = Pass::STEPS[heading][source];
        // A step that leads right or down has the length that its first cell gives.
        let shift = if (2..6).contains(&step) { Self::back(heading) + [0, -1, 1][source] } else { 0 };
        self.sheet(STEP_PLACES[step], heading, shift)
    }

    /// How far a diagonal source lies from the straight one.
    #[inline(always)]
    pub(super) fn across(&self, heading: usize, source: usize) -> Sheet<'_> {
        self.sheet(heading / 2, heading, Self::back(heading) - isize::from(source == 1))
    }

    /// From the line that a pass enters to the one that it leaves.
    #[inline(always)]
    fn back(heading: usize) -> isize {
        if heading % 2 == 1 { SIDE as isize } else { -(SIDE as isize) }
    }

    #[inline(always)]
    fn sheet(&self, place: usize, heading: usize, shift: isize) -> Sheet<'_> {
        let (shift, lines) = if self.is_even { (0, 0) } else { (shift, SIDE - 1) };
        Sheet { plane: &self.places[place][heading / 2], shift, lines }
    }
}
