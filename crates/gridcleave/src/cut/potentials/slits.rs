//! Slits between patches.
//!
//! A slit runs along the edges of cells, from the bottom right corner of one cell to that of another. A diagonal step
//! crosses what two side steps would: those by the top right cell of its block if it falls to the right, and else those
//! by the bottom right one. So a slit's end counts as lying within its cell.

use super::super::frame::Frame;

/// A step across a slit.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub(super) index: usize,
    pub(super) step: usize,
    /// Whether the slit's flow is added to its length, or else subtracted.
    pub(super) pays: bool,
}

/// Every step that crosses the slit which runs along a row from one cell, and then along a column to another.
pub(super) fn crossings(frame: Frame, from: usize, to: usize) -> Vec<Crossing> {
    let stride = frame.layout.stride;
    let bend = from - frame.place(from).1 + frame.place(to).1;
    let mut crossings = Vec::new();
    let mut add = |index: usize, step: usize, pays: bool| {
        let back = Crossing { index: frame.step(index, step), step: step ^ 4, pays: !pays };
        crossings.extend([Crossing { index, step, pays }, back]);
    };
    for above in from.min(bend) + 1..=from.max(bend) {
        [(above, 4), (above, 5), (above - 1, 3)].into_iter().for_each(|(index, step)| add(index, step, bend < from));
    }
    for left in (bend.min(to) + stride..=bend.max(to)).step_by(stride) {
        [(left, 2), (left, 3), (left, 1)].into_iter().for_each(|(index, step)| add(index, step, bend < to));
    }
    crossings
}
