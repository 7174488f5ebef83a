//! A part of a question, as a question of its own.

use super::super::frame::Frame;
use super::super::problem::Problem;
use super::hull::extents;
use crate::{Cell, Mask, Result};

/// A rectangle of a framed map, in a frame of its own. That frame's innermost ring keeps the cells round it.
pub(super) struct Window {
    outer: Frame,
    inner: Frame,
    /// Where its first cell is, from the outer frame's corner.
    corner: Cell,
}

impl Window {
    /// The least that holds these cells of the map, if there are any.
    pub(super) fn round(outer: Frame, cells: &Mask) -> Result<Option<Self>> {
        let corners = extents(cells).into_iter().map(|(row, cols)| cols.map(|col| Cell::new(row, col)));
        let joined = |[first, last]: [Cell; 2], [left, right]: [Cell; 2]| {
            [Cell::new(first.row, first.col.min(left.col)), Cell::new(right.row, last.col.max(right.col))]
        };
        let Some([corner, last]) = corners.reduce(joined) else { return Ok(None) };
        Ok(Some(Self { outer, inner: outer.resized(last.row + 1 - corner.row, last.col + 1 - corner.col)?, corner }))
    }

    /// Where each of its rows starts in the outer and the inner frame, and its length, with a cell more all round.
    fn rows(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        let (Self { outer, inner, corner }, (rows, cols)) = (self, self.inner.shape());
        (0..rows + 2).map(move |row| {
            let start = |frame: &Frame, first: Cell| (first.row - 1 + row) * frame.layout.stride + first.col - 1;
            (start(outer, *corner), start(inner, Cell::new(inner.margin, inner.margin)), cols + 2)
        })
    }

    fn copy(&self, cells: &Mask) -> Mask {
        let mut copied = self.inner.blank();
        self.rows().for_each(|(outer, inner, len)| copied.add_from(cells, outer, inner, len));
        copied
    }

    pub(super) fn paste(&self, cells: &Mask) -> Mask {
        let mut pasted = self.outer.blank();
        self.rows().for_each(|(outer, inner, len)| pasted.add_from(cells, inner, outer, len));
        pasted
    }

    /// The problem in which all open cells that are not enclosed are the target.
    pub(super) fn problem<'a>(&self, whole: &Problem<'a>, enclosed: Mask) -> Problem<'a> {
        let (Cell { row, col }, margin) = (self.corner, self.outer.margin);
        Problem {
            frame: self.inner,
            origin: Cell::new(whole.origin.row + row - margin, whole.origin.col + col - margin),
            open: self.copy(&whole.open),
            blockable: self.copy(&whole.blockable.intersection(&enclosed)),
            source: self.copy(&whole.source),
            protected: self.copy(&whole.protected),
            target: self.copy(&whole.open.without(&enclosed)),
            ..*whole
        }
    }
}
