//! A part of a question, as a question of its own.

use super::super::frame::Frame;
use super::super::problem::Problem;
use super::hull::extents;
use crate::{Cell, Mask, Result};

/// A rectangle of a framed map, in a frame of its own.
pub(super) struct Window {
    outer: Frame,
    inner: Frame,
    /// The map's cell that is its first.
    corner: Cell,
}

impl Window {
    /// The least that holds these cells and their neighbours on the map, if there are any.
    pub(super) fn round(outer: Frame, cells: &Mask) -> Result<Option<Self>> {
        let ends = extents(&outer.unframed(cells).grown(1)).into_iter();
        let joined = |[first, last]: [Cell; 2], [left, right]: [Cell; 2]| {
            [Cell::new(first.row, first.col.min(left.col)), Cell::new(right.row, last.col.max(right.col))]
        };
        let corners = ends.map(|(row, cols)| cols.map(|col| Cell::new(row, col))).reduce(joined);
        let Some([corner, last]) = corners else { return Ok(None) };
        Ok(Some(Self { outer, inner: outer.resized(last.row + 1 - corner.row, last.col + 1 - corner.col)?, corner }))
    }

    /// Where each of its rows starts in the outer and the inner frame, and its length, with one ring all round.
    fn rows(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        let (Self { outer, inner, corner }, (rows, cols)) = (self, self.inner.shape());
        let start = |frame: &Frame, row, col| frame.index(Cell::new(row, col)) - frame.layout.stride - 1;
        (0..rows + 2).map(move |row| (start(outer, corner.row + row, corner.col), start(inner, row, 0), cols + 2))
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
        // Where the outside lies along some edges only, the window takes in the part that it touches.
        let is_surrounded = self.outer.outside().without(&whole.target).is_empty();
        let outside = if is_surrounded { self.inner.outside() } else { self.inner.blank() };
        let seen = self.inner.within(0).union(&self.copy(&self.outer.outside()));
        Problem {
            frame: self.inner,
            origin: Cell::new(whole.origin.row + self.corner.row, whole.origin.col + self.corner.col),
            open: self.copy(&whole.open).intersection(&seen).union(&outside),
            blockable: self.copy(&whole.blockable.intersection(&enclosed)),
            source: self.copy(&whole.source),
            protected: self.copy(&whole.protected),
            target: self.copy(&whole.open.without(&enclosed)).intersection(&seen).union(&outside),
            ..*whole
        }
    }
}
