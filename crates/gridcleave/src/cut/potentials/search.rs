//! Sends as much as fits along one slit, and keeps the potentials feasible.
//!
//! It starts from an amount that may be too great, and runs Bellman-Ford passes: each relaxes the steps across the slit,
//! and then all others by Dijkstra's search, since their reduced lengths are 0 or more. A cycle among the parents is a
//! negative cycle, and the amount is cut to what that chain allows, as in Newton's method. A pass that decreases no
//! potential proves the amount feasible.

use super::super::amount::Amount;
use super::super::plane::Plane;
use super::dijkstra::Dijkstra;
use super::field::{Metric, Potentials};
use super::slits::{Crossing, crossings};
use super::winding::Winding;
use crate::{Mask, Result};

/// What was sent along a slit.
pub(super) struct Sent<A> {
    pub(super) amount: A,
    /// The chain that it saturated, if it is less than was offered.
    pub(super) chain: Option<Winding>,
}

/// How much too great an amount is.
struct Surplus<A> {
    amount: A,
    /// The chain that shows it, if that much less just saturates it.
    chain: Option<Winding>,
}

pub(super) struct Search<'a, M: Metric> {
    plane: &'a Plane<'a>,
    pub(super) potentials: Potentials<'a, M>,
    pub(super) dijkstra: Dijkstra<'a, M>,
    /// Empty between searches for cycles.
    seen: Mask,
}

impl<'a, A: Amount, M: Metric<Amount = A>> Search<'a, M> {
    pub(super) fn new(plane: &'a Plane<'a>, potentials: Potentials<'a, M>) -> Self {
        Self { plane, dijkstra: Dijkstra::new(plane, &potentials), potentials, seen: plane.problem.frame.blank() }
    }

    /// Sends at most `amount` from one cell's patch to another's. `None` if that takes more visits in all than
    /// `budget`, or potentials grow too large. `done` is the share of the whole work to report.
    pub(super) fn send(
        &mut self,
        [from, to]: [usize; 2],
        amount: A,
        budget: u64,
        done: f64,
    ) -> Result<Option<Sent<A>>> {
        let (plane, problem) = (self.plane, self.plane.problem);
        let (slit, mut sent) = (crossings(problem.frame, from, to), Sent { amount, chain: None });
        if !self.potentials.has_room_for(&slit) {
            return Ok(None);
        }
        self.potentials.send(&slit, amount);
        let bytes = problem.bytes(Potentials::<M>::BYTES_PER_CELL) + size_of_val(&self.potentials.offsets[..]) as u64;
        problem.control.check_growth(bytes, "the patches are many")?;
        let steps = slit.iter().map(|&Crossing { index, step, .. }| (index, step, problem.frame.step(index, step)));
        let steps = Vec::from_iter(steps.filter(|&(index, step, next)| {
            plane.chain().bits() >> step & 1 == 1 && plane.usable.get(index) && plane.usable.get(next)
        }));
        for pass in 0.. {
            let cross = |&(index, step, next): &_| Dijkstra::cross(&mut self.potentials, index, step, next);
            let seeds = Vec::from_iter(steps.iter().filter_map(cross));
            self.dijkstra.visits += steps.len() as u64 / 2;
            if seeds.is_empty() {
                break;
            } else if self.dijkstra.visits > budget || self.dijkstra.is_too_low() {
                return Ok(None);
            }
            let Surplus { amount: surplus, chain } = self.pass(&seeds, [from, to], pass == 0, done)?;
            if surplus > A::ZERO {
                self.potentials.send(&slit, -surplus);
                sent = Sent { amount: sent.amount - surplus, chain };
            }
        }
        Ok(Some(sent))
    }

    /// Propagates the seeds' decreases, and now and then looks for negative cycles. Every decrease would have been
    /// less by any surplus that it finds, so those below it are never propagated.
    fn pass(&mut self, seeds: &[u32], ends: [usize; 2], is_first: bool, done: f64) -> Result<Surplus<A>> {
        let (mut surplus, mut pause, mut visits) = (Surplus { amount: A::ZERO, chain: None }, 4 * seeds.len(), 0);
        self.dijkstra.start(&self.potentials, seeds);
        loop {
            let is_done = self.dijkstra.propagate(&mut self.potentials, surplus.amount, pause, done)?;
            // A cycle that crosses the slit to and fro takes several passes to close.
            let traced = self.find_cycles(seeds, ends, is_done && !is_first, &mut surplus);
            if is_done {
                self.dijkstra.finish(&mut self.potentials, surplus.amount);
                return Ok(surplus);
            }
            visits += pause;
            pause = (visits / 8).max(8 * (traced + seeds.len()));
        }
    }

    /// Follows parents back from each seed, through the cells that this pass has decreased or else through any, and returns how
    /// many it met. A cycle that shows a greater surplus replaces `worst`.
    fn find_cycles(&mut self, seeds: &[u32], ends: [usize; 2], through_any: bool, worst: &mut Surplus<A>) -> usize {
        let (frame, potentials, mut path) = (self.plane.problem.frame, &self.potentials, Vec::new());
        let before = |index: usize| {
            let step =
                Dijkstra::parent(potentials, index).filter(|_| through_any || potentials.decrease(index) > A::ZERO)?;
            Some((frame.step(index, step ^ 4), step))
        };
        for &seed in seeds {
            let (start, mut index) = (path.len(), seed as usize);
            while let (false, Some((parent, _))) = (self.seen.get(index), before(index)) {
                self.seen.set(index);
                path.push(index);
                index = parent;
            }
            let Some(first) = path[start..].iter().position(|&on_path| on_path == index) else { continue };
            let cycle = &path[start + first..];
            let steps = cycle.iter().filter_map(|&index| before(index));
            let length: i128 = steps.map(|(index, step)| potentials.length(index, step).into()).sum();
            if -length > worst.amount.into() {
                // Only this slit's amount can make a chain negative, so the chain parts its ends.
                let winding = Winding::new(frame, cycle);
                let turns = i128::from(winding.round(ends[0]).abs_diff(winding.round(ends[1])));
                let amount = (turns - 1 - length) / turns;
                if amount > worst.amount.into() {
                    *worst = Surplus {
                        amount: A::from_i64(amount as i64),
                        chain: (amount * turns == -length).then_some(winding),
                    };
                }
            }
        }
        path.iter().for_each(|&index| self.seen.unset(index));
        path.len()
    }
}
