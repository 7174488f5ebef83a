//! Slits between patches, and what it costs to cross them.
//!
//! A slit runs along the edges of cells, from the bottom right corner of one cell to that of another. A diagonal step
//! crosses what two side steps would: those by the top right cell of its block if it falls to the right, and else those
//! by the bottom right one. So a slit's end counts as lying within its cell.

use super::super::amount::Amount;
use super::super::frame::Frame;
use crate::Mask;

/// A step across a slit.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub(super) index: usize,
    pub(super) step: usize,
    /// Whether it pays the slit's flow, or else earns it.
    pays: bool,
}

/// Every step that crosses the slit which runs along a row from one cell, and then along a column to another.
pub(super) fn crossings(frame: Frame, from: usize, to: usize) -> Vec<Crossing> {
    let (stride, offsets) = (frame.layout.stride, frame.layout.offsets());
    let bend = from - frame.place(from).1 + frame.place(to).1;
    let mut crossings = Vec::new();
    let mut add = |index: usize, step: usize, pays: bool| {
        let back = Crossing { index: index.wrapping_add(offsets[step]), step: step ^ 4, pays: !pays };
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

/// What the slits do to the steps from one cell.
pub(super) struct Offsets<A> {
    /// What they add to each one's length.
    pub(super) added: [A; 8],
    /// A bit for each that is left out of the present pass.
    pub(super) barred: u8,
}

/// The flow along all slits, as what it adds to the length of each step.
pub(in super::super) struct Slits<A> {
    /// The cells with a step that crosses a slit.
    near: Mask,
    /// For those cells, the place of their offsets. The pages of the others are never touched.
    places: Vec<u32>,
    offsets: Vec<Offsets<A>>,
}

impl<A: Amount> Slits<A> {
    pub(super) fn new(frame: Frame) -> Self {
        Self { near: frame.blank(), places: vec![0; frame.layout.len()], offsets: Vec::new() }
    }

    /// The memory that grows with the slits.
    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&self.offsets[..]) as u64
    }

    /// Sends this much more along a slit.
    pub(super) fn send(&mut self, crossings: &[Crossing], amount: A) {
        for &Crossing { index, step, pays } in crossings {
            if !self.near.get(index) {
                self.near.set(index);
                self.places[index] = self.offsets.len() as u32;
                self.offsets.push(Offsets { added: [A::ZERO; 8], barred: 0 });
            }
            self.offsets[self.places[index] as usize].added[step] += if pays { amount } else { -amount };
        }
    }

    /// Bars a step across a slit, or allows it again.
    pub(super) fn bar(&mut self, index: usize, step: usize, is_barred: bool) {
        let barred = &mut self.offsets[self.places[index] as usize].barred;
        *barred = *barred & !(1 << step) | u8::from(is_barred) << step;
    }

    /// `None` if the cell is far from all slits.
    #[inline(always)]
    pub(super) fn at(&self, index: usize) -> Option<&Offsets<A>> {
        self.near.get(index).then(|| &self.offsets[self.places[index] as usize])
    }

    #[inline(always)]
    pub(in super::super) fn offset(&self, index: usize, step: usize) -> A {
        self.at(index).map_or(A::ZERO, |offsets| offsets.added[step])
    }
}
