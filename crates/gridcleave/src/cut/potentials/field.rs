//! The potentials, and the lengths that they must respect.
//!
//! A search wanders all over the map, and waits on memory more than on anything else. So all that it needs of a cell
//! lies in one record.

use super::super::amount::Amount;
use super::super::frame::Frame;
use super::super::plane::Plane;
use super::slits::Crossing;

/// What a chain pays.
pub(in super::super) trait Metric {
    type Amount: Amount;
    /// What a cell keeps of its cost. The default is free.
    type Weight: Copy + Default;

    fn weight(&self, cost: f64) -> Self::Weight;

    /// The length of each of the eight steps from a cell, given its weight and those of its neighbours.
    fn lengths(&self, index: usize, own: Self::Weight, around: [Self::Weight; 8]) -> [Self::Amount; 8];
}

/// The bits of a record's tag that a search may use.
pub(super) const MARK_BITS: u32 = 6;

#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(4))]
pub(super) struct Record<A, W> {
    /// The potential, which is at most 0. Cells that are not usable are far below all others, so no step lowers them.
    pub(super) level: A,
    /// As `level`, but as it was before the present search.
    pub(super) settled: A,
    weight: W,
    /// Above a search's marks, the place of the cell's [`Offsets`].
    pub(super) tag: u32,
}

/// A level, if it is a usable cell's, even with an offset added.
#[inline(always)]
pub(super) fn usable<A: Amount>(level: A) -> Option<A> {
    (level > -(A::MAX >> 2)).then_some(level)
}

/// What the slits do to the steps from one cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Offsets<A> {
    /// What they add to each one's length.
    pub(super) added: [A; 8],
    /// A bit for each that is left out of the present pass.
    pub(super) barred: u8,
}

/// A number for each usable cell, such that every step's reduced length, with its offset, is 0 or more.
pub(in super::super) struct Potentials<'a, M: Metric> {
    pub(in super::super) metric: &'a M,
    frame: Frame,
    pub(super) records: Vec<Record<M::Amount, M::Weight>>,
    /// The first is for all cells that are far from every slit.
    pub(super) offsets: Vec<Offsets<M::Amount>>,
}

impl<'a, A: Amount, M: Metric<Amount = A>> Potentials<'a, M> {
    /// With a search's lists.
    pub(in super::super) const BYTES_PER_CELL: usize = size_of::<Record<A, M::Weight>>() + 4;

    pub(super) fn new(plane: &Plane<'_>, metric: &'a M) -> Self {
        let mut records =
            plane.problem.costs(&plane.paid, |cost| Record { weight: metric.weight(cost), ..Record::default() });
        plane.usable.inverse().positions().for_each(|index| records[index].level = -(A::MAX >> 1));
        Self { metric, frame: plane.problem.frame, records, offsets: vec![Offsets::default()] }
    }

    /// A usable cell's potential.
    #[inline(always)]
    pub(in super::super) fn get(&self, index: usize) -> Option<A> {
        usable(self.records[index].level)
    }

    /// That potential, as the neighbour after this step would count it.
    #[inline(always)]
    pub(in super::super) fn seen_after(&self, index: usize, step: usize) -> Option<A> {
        self.get(index).map(|level| level + self.offset(index, step))
    }

    #[inline(always)]
    pub(in super::super) fn weight(&self, index: usize) -> M::Weight {
        self.records[index].weight
    }

    /// What the slits add to a step's length.
    #[inline(always)]
    pub(super) fn offset(&self, index: usize, step: usize) -> A {
        self.offsets(&self.records[index]).added[step]
    }

    #[inline(always)]
    pub(super) fn offsets(&self, record: &Record<A, M::Weight>) -> &Offsets<A> {
        &self.offsets[(record.tag >> MARK_BITS) as usize]
    }

    /// The potentials of a usable cell's neighbours, and the lengths of the steps to them without their offsets.
    #[inline(always)]
    pub(super) fn around(&self, index: usize) -> ([A; 8], [A; 8]) {
        if self.frame.wraps() && self.frame.is_at_side(index) {
            return self.around_seam(index);
        }
        let rows = [index - self.frame.layout.stride, index, index + self.frame.layout.stride];
        let [up, own, down] = rows.map(|middle| &self.records[middle - 1..][..3]);
        let around = [&up[1], &up[2], &own[2], &down[2], &down[1], &down[0], &own[0], &up[0]];
        (around.map(|next| next.level), self.metric.lengths(index, own[1].weight, around.map(|next| next.weight)))
    }

    #[cold]
    fn around_seam(&self, index: usize) -> ([A; 8], [A; 8]) {
        let around: [_; 8] = std::array::from_fn(|step| self.records[self.frame.step(index, step)]);
        (around.map(|next| next.level), self.metric.lengths(index, self.weight(index), around.map(|next| next.weight)))
    }

    /// A usable cell's potential, and those of its neighbours as it counts them.
    #[inline(always)]
    pub(super) fn levels(&self, index: usize) -> (A, [A; 8]) {
        let (record, around) = (&self.records[index], self.around(index).0);
        if record.tag >> MARK_BITS == 0 {
            return (record.level, around);
        }
        (record.level, std::array::from_fn(|step| around[step] - self.offsets(record).added[step]))
    }

    /// How far the present search has lowered a cell.
    #[inline(always)]
    pub(super) fn decrease(&self, index: usize) -> A {
        let Record { level, settled, .. } = self.records[index];
        settled - level
    }

    /// A step's length with its offset.
    pub(super) fn length(&self, index: usize, step: usize) -> A {
        self.around(index).1[step] + self.offset(index, step)
    }

    /// Whether the tags can number the offsets of a slit with these crossings too.
    pub(super) fn has_room_for(&self, crossings: &[Crossing]) -> bool {
        self.offsets.len() + crossings.len() < 1 << (32 - MARK_BITS)
    }

    /// Sends this much more along a slit.
    pub(super) fn send(&mut self, crossings: &[Crossing], amount: A) {
        for &Crossing { index, step, pays } in crossings {
            let record = &mut self.records[index];
            if record.tag >> MARK_BITS == 0 {
                record.tag |= (self.offsets.len() as u32) << MARK_BITS;
                self.offsets.push(Offsets::default());
            }
            self.offsets[(record.tag >> MARK_BITS) as usize].added[step] += if pays { amount } else { -amount };
        }
    }

    /// Bars a step across a slit, or allows it again.
    pub(super) fn bar(&mut self, index: usize, step: usize, is_barred: bool) {
        let barred = &mut self.offsets[(self.records[index].tag >> MARK_BITS) as usize].barred;
        *barred = *barred & !(1 << step) | u8::from(is_barred) << step;
    }
}
