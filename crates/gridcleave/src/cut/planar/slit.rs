//! A line from the source to the target: along a row, then along a column.

use crate::Mask;
use crate::grid::{Layout, STEPS};

/// The line runs a little off the cells' centres, so that no step ends on it. Every step that crosses it begins or
/// ends on one of its cells.
pub(super) struct Slit {
    stride: usize,
    /// Its ends as (row, column), in eighths of a cell.
    from: (i64, i64),
    to: (i64, i64),
    /// Its cells in order, as nodes `2 * index + parity`, with the parities that a walk along them has.
    pub(super) nodes: Vec<usize>,
}

impl Slit {
    pub(super) fn new(layout: Layout, source: &Mask, target: &Mask) -> Self {
        // A short slit makes the first search small, and any is right.
        let nearest = |region: &Mask, (row, col): (usize, usize)| {
            let cells = region.cells().map(|cell| (cell.row, cell.col));
            let within =
                |&(row, col): &(usize, usize)| (1..=layout.rows).contains(&row) && (1..=layout.cols).contains(&col);
            cells
                .filter(within)
                .min_by_key(|cell| cell.0.abs_diff(row) + cell.1.abs_diff(col))
                .expect("a patch has a cell")
        };
        let from = nearest(source, nearest(target, (layout.rows / 2, layout.cols / 2)));
        let to = nearest(target, from);
        let eighths = |(row, col): (usize, usize)| (8 * row as i64 + 1, 8 * col as i64 + 3);
        let mut slit = Self { stride: layout.stride, from: eighths(from), to: eighths(to), nodes: Vec::new() };
        let along_row = std::iter::repeat_n(if to.1 > from.1 { 2 } else { 6 }, to.1.abs_diff(from.1));
        let along_col = std::iter::repeat_n(if to.0 > from.0 { 4 } else { 0 }, to.0.abs_diff(from.0));
        let mut node = 2 * (from.0 * layout.stride + from.1);
        slit.nodes.push(node);
        for step in along_row.chain(along_col) {
            node = slit.after(node, step);
            slit.nodes.push(node);
        }
        slit
    }

    /// Where a node is in [`Slit::nodes`], if it is.
    pub(super) fn place(&self, node: usize) -> Option<usize> {
        let (row, col) = ((node / 2 / self.stride) as i64, (node / 2 % self.stride) as i64);
        let place = (row.abs_diff(self.from.0 / 8) + col.abs_diff(self.from.1 / 8)) as usize;
        (self.nodes.get(place) == Some(&node)).then_some(place)
    }

    /// The node after one of [`STEPS`].
    pub(super) fn after(&self, node: usize, step: usize) -> usize {
        let (down, right) = (i64::from(STEPS[step].0), i64::from(STEPS[step].1));
        let (index, stride) = ((node / 2) as u32, self.stride as u32);
        let (row, col) = (8 * i64::from(index / stride), 8 * i64::from(index % stride));
        // Whether a move crosses `line` at a point that lies between `ends`.
        let crosses = |at: i64, by: i64, line: i64, aside: i64, drift: i64, ends: (i64, i64)| {
            let point = aside + drift * (line - at).abs();
            (at < line) != (at + 8 * by < line) && (point < ends.0) != (point < ends.1)
        };
        let crossings = crosses(row, down, self.from.0, col, right, (self.from.1, self.to.1))
            ^ crosses(col, right, self.to.1, row, down, (self.from.0, self.to.0));
        node.wrapping_add_signed(2 * (down * i64::from(stride) + right) as isize) ^ usize::from(crossings)
    }
}
