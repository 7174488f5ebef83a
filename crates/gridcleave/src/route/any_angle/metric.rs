//! The length of a stretch in any direction.

use super::ground::Point;
use crate::Spacing;
use crate::{Cell, Lattice};

/// Lengths near one place. Along each of the eight steps, they are that step's own.
#[derive(Clone, Copy)]
pub(super) struct Metric {
    /// The squared lengths of a step down and of one right.
    pub(super) squares: [f64; 2],
    /// What the squared lengths of the steps down-right and down-left have beyond those two.
    skews: [f64; 2],
}

impl Metric {
    /// Interpolated among the steps between the four centres round a point.
    pub(super) fn at(spacing: &Spacing, lattice: Lattice, point: Point) -> Self {
        let (rows, cols) = lattice.layout.shape();
        let joined = [lattice.wrap.joins_rows(), lattice.wrap.joins_columns()];
        let [(top, bottom, down), (left, right, across)] = [(0, rows), (1, cols)].map(|(axis, len)| {
            let at = if joined[axis] { point[axis].rem_euclid(len as f64) } else { point[axis].max(0.0) };
            // Beyond the outermost centres, the last square serves.
            let first = (at as usize).min(if joined[axis] { len - 1 } else { len.saturating_sub(2) });
            (first, (first + 1) % len, (at - first as f64).min(1.0))
        });
        let [own, beside, below] = [(top, left), (top, right), (bottom, left)].map(|cell| spacing.at(Cell::from(cell)));
        let squares =
            [own[1] + across * (beside[1] - own[1]), own[0] + down * (below[0] - own[0])].map(|side| side * side);
        // A right angle stays one, though its diagonal's length is rounded.
        let skew = |diagonal: f64| {
            let skew = diagonal * diagonal - squares[0] - squares[1];
            if skew.abs() < 1e-15 * diagonal * diagonal { 0.0 } else { skew }
        };
        Self { squares, skews: [own[2], beside[3]].map(skew) }
    }

    #[inline]
    pub(super) fn length(&self, [down, right]: Point) -> f64 {
        let skew = self.skews[usize::from(down * right < 0.0)] * (down * right).abs();
        (self.squares[0] * down * down + self.squares[1] * right * right + skew).max(0.0).sqrt()
    }

    /// The dot product of a step down and one right.
    pub(super) fn shear(&self) -> f64 {
        (self.skews[0] - self.skews[1]) / 4.0
    }
}
