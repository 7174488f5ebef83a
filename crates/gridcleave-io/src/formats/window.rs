//! The part of a raster that is read.

use std::ops::Range;

/// Some rows and columns of a raster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) rows: Range<usize>,
    pub(crate) cols: Range<usize>,
    /// The columns that follow past the seam of a raster that goes round the globe. Most windows have none.
    pub(crate) past_seam: Range<usize>,
}

impl Window {
    pub(crate) fn new(rows: Range<usize>, cols: Range<usize>) -> Self {
        Self { rows, cols, past_seam: 0..0 }
    }

    /// A window whose columns may run past the raster's `width`. The column `round` is then the first one again.
    pub(crate) fn wrapping(rows: Range<usize>, cols: Range<usize>, width: usize, round: usize) -> Self {
        let past_seam =
            if cols.end > width { width.max(cols.start) - round..(cols.end - round).min(width) } else { 0..0 };
        Self { rows, cols: cols.start..cols.end.min(width).max(cols.start), past_seam }
    }

    pub(crate) fn whole(rows: usize, cols: usize) -> Self {
        Self::new(0..rows, 0..cols)
    }

    pub(crate) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn width(&self) -> usize {
        self.cols.len() + self.past_seam.len()
    }

    /// Whether it has all the columns of a raster of this width, in their order.
    pub(crate) fn spans_all(&self, cols: usize) -> bool {
        self.cols == (0..cols) && self.past_seam.is_empty()
    }

    /// Each run of the raster's columns, with the column of the window at which it starts.
    pub(crate) fn spans(&self) -> impl Iterator<Item = (Range<usize>, usize)> + use<> {
        [(self.cols.clone(), 0), (self.past_seam.clone(), self.cols.len())]
            .into_iter()
            .filter(|span| !span.0.is_empty())
    }
}

/// What two ranges share.
pub(crate) fn overlap(one: &Range<usize>, other: &Range<usize>) -> Range<usize> {
    let start = one.start.max(other.start);
    start..one.end.min(other.end).max(start)
}
