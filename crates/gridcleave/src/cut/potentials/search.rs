//! Sends as much as fits along one slit, and keeps the potentials feasible.
//!
//! It starts from an amount that may be too great. Each *pass* takes the steps across the slit that lower a potential,
//! and spreads the falls by Dijkstra's search, greatest first; every other step's reduced length is 0 or more. A cycle
//! among the potentials' parents is a chain of negative length, and the amount is cut to what that chain allows, as in
//! Newton's method. A pass that lowers nothing proves the amount feasible.

use super::super::amount::Amount;
use super::super::plane::Plane;
use super::radix::RadixHeap;
use super::slits::{Crossing, Slits, crossings};
use super::winding::Winding;
use crate::grid::bits_of;
use crate::memory::filled;
use crate::{Mask, Result};

/// What a chain pays.
pub(in super::super) trait Lengths {
    type Amount: Amount;
    /// The memory that it holds.
    const BYTES_PER_CELL: usize;

    /// The length of each of the eight steps from a usable cell.
    fn from(&self, index: usize) -> [Self::Amount; 8];
}

/// A number for each usable cell, such that no step's length, with its offset, is less than the rise that it makes.
pub(in super::super) struct Potentials<A> {
    /// At most 0. Cells that are not usable are far below all others.
    pub(super) levels: Vec<A>,
    pub(in super::super) slits: Slits<A>,
}

impl<A: Amount> Potentials<A> {
    /// No potential falls below this, which leaves room to add up a few differences.
    fn floor() -> A {
        -(A::MAX >> 5)
    }

    /// A usable cell's potential.
    #[inline(always)]
    pub(in super::super) fn get(&self, index: usize) -> Option<A> {
        Some(self.levels[index]).filter(|&level| level > -(A::MAX >> 1))
    }

    /// That potential, as the neighbour after this step would count it.
    #[inline(always)]
    pub(in super::super) fn seen_after(&self, index: usize, step: usize) -> Option<A> {
        self.get(index).map(|level| level + self.slits.offset(index, step))
    }
}

/// What was sent along a slit.
pub(super) struct Sent<A> {
    pub(super) amount: A,
    /// The chain that it filled, if it is less than was offered.
    pub(super) chain: Option<Winding>,
}

pub(super) struct Search<'a, L: Lengths> {
    plane: &'a Plane<'a>,
    lengths: &'a L,
    pub(super) potentials: Potentials<L::Amount>,
    /// As the potentials, but without the falls that are still in the queue.
    settled: Vec<L::Amount>,
    /// 8 + the step that last lowered each potential, or 0.
    parents: Vec<u8>,
    queue: RadixHeap,
    /// Empty between searches for cycles.
    seen: Mask,
    lowest: L::Amount,
    pub(super) visits: u64,
    /// The share of the work that is done, for reports.
    pub(super) done: f64,
}

impl<'a, L: Lengths<Amount = A>, A: Amount> Search<'a, L> {
    pub(super) const BYTES_PER_CELL: usize = L::BYTES_PER_CELL + 2 * size_of::<A>() + 6;

    pub(super) fn new(plane: &'a Plane<'a>, lengths: &'a L) -> Self {
        let (frame, len) = (plane.problem.frame, plane.layout().len());
        let mut levels = filled(A::ZERO, len);
        plane.usable.inverse().positions().for_each(|index| levels[index] = -(A::MAX >> 1));
        Self {
            plane,
            lengths,
            potentials: Potentials { levels, slits: Slits::new(frame) },
            settled: filled(A::ZERO, len),
            parents: filled(0, len),
            queue: RadixHeap::new(),
            seen: frame.blank(),
            lowest: A::ZERO,
            visits: 0,
            done: 0.0,
        }
    }

    /// Sends at most `amount` from one cell's patch to another's. `None` if that takes more visits in all than
    /// `budget`, or potentials grow too large.
    pub(super) fn send(&mut self, from: usize, to: usize, amount: A, budget: u64) -> Result<Option<Sent<A>>> {
        let (problem, offsets) = (self.plane.problem, self.plane.layout().offsets());
        let (slit, mut sent) = (crossings(problem.frame, from, to), Sent { amount, chain: None });
        self.potentials.slits.send(&slit, amount);
        let bytes = problem.bytes(Self::BYTES_PER_CELL) + self.potentials.slits.bytes();
        problem.control.check_growth(bytes, "the patches are many")?;
        let can_take = |&&Crossing { index, step, .. }: &&Crossing| {
            let ends = [index, index.wrapping_add(offsets[step])];
            self.plane.chain().bits() >> step & 1 == 1 && ends.into_iter().all(|end| self.plane.usable.get(end))
        };
        let steps = Vec::from_iter(slit.iter().filter(can_take).copied());
        loop {
            let seeds = self.cross(&steps);
            if seeds.is_empty() {
                return Ok(Some(sent));
            } else if self.visits > budget || self.lowest < Potentials::floor() {
                return Ok(None);
            }
            self.visits += steps.len() as u64 / 4;
            let before = self.visits;
            self.spread(&seeds)?;
            if let Some((surplus, chain)) = self.most_negative_cycle(&seeds, from, to) {
                self.potentials.slits.send(&slit, -surplus);
                sent = Sent { amount: sent.amount - surplus, chain };
            }
        }
    }

    fn length(&self, index: usize, step: usize) -> A {
        self.lengths.from(index)[step] + self.potentials.slits.offset(index, step)
    }

    /// Takes the steps that lower a potential, bars them for the rest of the pass, and returns the cells that they enter.
    fn cross(&mut self, steps: &[Crossing]) -> Vec<usize> {
        let (offsets, mut seeds) = (self.plane.layout().offsets(), Vec::new());
        for &Crossing { index, step, .. } in steps {
            let (next, offer) = (index.wrapping_add(offsets[step]), self.settled[index] + self.length(index, step));
            self.potentials.slits.bar(index, step, offer < self.settled[next]);
            if offer < self.potentials.levels[next] {
                seeds.extend((self.potentials.levels[next] == self.settled[next]).then_some(next));
                (self.potentials.levels[next], self.parents[next]) = (offer, 8 + step as u8);
            }
        }
        seeds
    }

    /// A key is how much less a potential falls than the one that falls most.
    fn spread(&mut self, seeds: &[usize]) -> Result<()> {
        let fall = |index: usize| (self.settled[index] - self.potentials.levels[index]).into() as u64;
        let most = seeds.iter().map(|&seed| fall(seed)).max().unwrap_or(0);
        seeds.iter().for_each(|&seed| self.queue.push(most - fall(seed), seed as u32));
        let (mut ties, mut reported) = (Vec::new(), self.visits);
        while let Some(key) = self.queue.pop(&mut ties) {
            while !ties.is_empty() {
                self.settle(&mut ties, most, most - key);
                if self.visits - reported >= 1 << 16 {
                    reported = self.visits;
                    self.plane.problem.control.report(self.done)?;
                }
            }
        }
        Ok(())
    }

    /// Leaves some of the cells that fall by `fall`, and adds to them the neighbours that fall as far.
    fn settle(&mut self, ties: &mut Vec<u32>, most: u64, fall: u64) {
        let (layout, steps) = (self.plane.layout(), self.plane.chain().bits());
        let (stride, offsets, len) = (layout.stride, layout.offsets(), layout.len());
        let (levels, settled) = (&mut self.potentials.levels[..len], &mut self.settled[..len]);
        let (parents, mut visits, mut lowest) = (&mut self.parents[..len], 0, self.lowest);
        while let Some(index) = (visits < 1 << 16).then(|| ties.pop()).flatten().map(|index| index as usize) {
            let level = levels[index];
            if std::mem::replace(&mut settled[index], level) == level {
                continue;
            }
            (visits, lowest) = (visits + 1, lowest.min(level));
            let (mut offers, mut steps) = (self.lengths.from(index).map(|length| level + length), steps);
            if let Some(offsets) = self.potentials.slits.at(index) {
                offers.iter_mut().zip(offsets.added).for_each(|(offer, offset)| *offer += offset);
                steps &= !offsets.barred;
            }
            let [up, own, down] = [index - stride, index, index + stride].map(|middle| &levels[middle - 1..middle + 2]);
            let around = [up[1], up[2], own[2], down[2], down[1], down[0], own[0], up[0]];
            let lowered = (0..8).fold(0, |bits, step| bits | u8::from(offers[step] < around[step]) << step);
            for step in bits_of((lowered & steps).into()) {
                let next = index.wrapping_add(offsets[step % 8]);
                let next_fall = (settled[next] - offers[step % 8]).into() as u64;
                (levels[next], parents[next]) = (offers[step % 8], 8 + step as u8);
                if next_fall == fall { ties.push(next as u32) } else { self.queue.push(most - next_fall, next as u32) }
            }
        }
        (self.visits, self.lowest) = (self.visits + visits, lowest);
    }

    /// Follows parents back from each seed. Of the cycles that it meets, one is overfilled the most: this gives by how
    /// much, and its winding if that much less just fills it.
    fn most_negative_cycle(&mut self, seeds: &[usize], from: usize, to: usize) -> Option<(A, Option<Winding>)> {
        let (offsets, mut path, mut worst) = (self.plane.layout().offsets(), Vec::new(), (0, None));
        let entered = |index: usize| self.parents[index].checked_sub(8).map(usize::from);
        for &seed in seeds {
            let (start, mut index) = (path.len(), seed);
            while let (false, Some(step)) = (self.seen.get(index), entered(index)) {
                self.seen.set(index);
                path.push(index);
                index = index.wrapping_sub(offsets[step]);
            }
            let Some(first) = path[start..].iter().position(|&on_path| on_path == index) else { continue };
            let cycle = &path[start + first..];
            let steps = cycle.iter().filter_map(|&index| Some((index, entered(index)?)));
            let length: i128 =
                steps.map(|(index, step)| self.length(index.wrapping_sub(offsets[step]), step).into()).sum();
            if -length > worst.0 {
                let winding = Winding::new(cycle);
                let turns = i128::from(winding.round(from).abs_diff(winding.round(to)));
                let surplus = (turns - 1 - length) / turns;
                if surplus > worst.0 {
                    worst = (surplus, (surplus * turns == -length).then_some(winding));
                }
            }
        }
        path.into_iter().for_each(|index| self.seen.unset(index));
        (worst.0 > 0).then(|| (A::from_i64(worst.0 as i64), worst.1))
    }
}
