//! A line from the source to the target: along a row, then along a column.

use super::super::frame::Frame;
use super::super::plane::Plane;
use crate::Cell;
use crate::grid::{Neighbourhood, STEPS};

/// The line runs a little off the cells' centres, so that no step ends on it. Every step that crosses it begins or
/// ends on one of its cells.
pub(super) struct Slit {
    frame: Frame,
    /// Its ends as (row, column), in eighths of a cell.
    from: (i64, i64),
    to: (i64, i64),
    /// Its cells in order, as nodes `2 * index + parity`, with the parities that a walk along them has.
    pub(super) nodes: Vec<usize>,
    /// About what a chain pays to follow it.
    pub(super) cost: f64,
}

impl Slit {
    /// Any slit is right. One that is cheap to follow gives the best bounds, so this tries a few.
    pub(super) fn new(plane: &Plane<'_>) -> Self {
        let (frame, layout) = (plane.problem.frame, plane.layout());
        let shores = [&plane.source, &plane.target].map(|patch| {
            let within = |cell: &Cell| (1..=layout.rows).contains(&cell.row) && (1..=layout.cols).contains(&cell.col);
            Vec::from_iter(
                frame
                    .around_by(Neighbourhood::Eight, &plane.usable)
                    .intersection(patch)
                    .cells()
                    .filter(within)
                    .map(|cell| (cell.row, cell.col)),
            )
        });
        let nearest = |shore: &[(usize, usize)], (row, col): (usize, usize)| {
            *shore
                .iter()
                .min_by_key(|cell| cell.0.abs_diff(row) + cell.1.abs_diff(col))
                .expect("a patch touches a usable cell")
        };
        let effort = |slit: &Self| {
            let beside = |node: &usize| layout.offsets().map(|offset| (node / 2).wrapping_add(offset));
            let cost = |index: usize| {
                if plane.usable.get(index) { plane.cost(index) } else { plane.problem.terrain.costs.most }
            };
            slit.nodes.iter().map(|node| beside(node).into_iter().map(cost).fold(f64::INFINITY, f64::min)).sum::<f64>()
        };
        let (rows, cols) = layout.shape();
        let anchors = [(rows / 2, cols / 2), (0, 0), (0, cols), (rows, 0), (rows, cols)];
        let slits = anchors.into_iter().map(|anchor| {
            let from = nearest(&shores[0], nearest(&shores[1], anchor));
            let slit = Self::between(frame, from, nearest(&shores[1], from));
            Self { cost: effort(&slit), ..slit }
        });
        slits.min_by(|one, other| one.cost.total_cmp(&other.cost)).expect("there are anchors")
    }

    fn between(frame: Frame, from: (usize, usize), to: (usize, usize)) -> Self {
        let eighths = |(row, col): (usize, usize)| (8 * row as i64 + 1, 8 * col as i64 + 3);
        let mut slit = Self { frame, from: eighths(from), to: eighths(to), nodes: Vec::new(), cost: 0.0 };
        let along_row = std::iter::repeat_n(if to.1 > from.1 { 2 } else { 6 }, to.1.abs_diff(from.1));
        let along_col = std::iter::repeat_n(if to.0 > from.0 { 4 } else { 0 }, to.0.abs_diff(from.0));
        let mut node = 2 * (from.0 * frame.layout.stride + from.1);
        slit.nodes.push(node);
        for step in along_row.chain(along_col) {
            node = slit.after(node, step);
            slit.nodes.push(node);
        }
        slit
    }

    /// Where a node is in [`Slit::nodes`], if it is.
    pub(super) fn place(&self, node: usize) -> Option<usize> {
        let (row, col) = self.frame.place(node / 2);
        let (row, col) = (row as i64, col as i64);
        let place = (row.abs_diff(self.from.0 / 8) + col.abs_diff(self.from.1 / 8)) as usize;
        (self.nodes.get(place) == Some(&node)).then_some(place)
    }

    /// The node after one of [`STEPS`].
    pub(super) fn after(&self, node: usize, step: usize) -> usize {
        2 * self.frame.step(node / 2, step) + ((node % 2) ^ usize::from(self.turns(node / 2, step) != 0))
    }

    /// 1 if a step from this cell crosses the slit from its left to its right, −1 the other way, and else 0.
    pub(super) fn turns(&self, index: usize, step: usize) -> i32 {
        let next = self.frame.step(index, step);
        let is_folded = next != self.frame.landing(index, step);
        self.turns_in_plane(index, step) - if is_folded { self.turns_in_plane(next, step ^ 4) } else { 0 }
    }

    /// A step across a joined edge is drawn twice, once from each end.
    fn turns_in_plane(&self, index: usize, step: usize) -> i32 {
        let (down, right) = (i64::from(STEPS[step].0), i64::from(STEPS[step].1));
        let (row, col) = self.frame.place(index);
        let (row, col) = (8 * row as i64, 8 * col as i64);
        // If a move crosses `line` at a point between `ends`: its direction, times that from one end to the other.
        let crossing = |at: i64, by: i64, line: i64, aside: i64, drift: i64, ends: (i64, i64)| {
            let point = aside + drift * (line - at).abs();
            let crosses = (at < line) != (at + 8 * by < line) && (point < ends.0) != (point < ends.1);
            if crosses { (by * (ends.1 - ends.0).signum()) as i32 } else { 0 }
        };
        crossing(row, down, self.from.0, col, right, (self.from.1, self.to.1))
            - crossing(col, right, self.to.1, row, down, (self.from.0, self.to.0))
    }
}
