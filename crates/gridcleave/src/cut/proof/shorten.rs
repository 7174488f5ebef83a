//! Straightens a proof's paths. A flow may wander all over the map, since its length costs nothing.
//!
//! Each half of a path, from its cell of the cut to a region, is replaced by the shortest way through cells that can
//! carry its amount. Its own cells always can.

use super::super::amount::Amount;
use super::super::frame::Frame;
use super::flow::Flow;
use crate::Mask;

/// A path as its two halves, to the source and to the target. Both begin on the cut.
pub(super) struct Strand<A> {
    pub(super) amount: A,
    pub(super) halves: [Vec<u32>; 2],
}

/// Breadth-first searches that cost only what they explore.
pub(super) struct Shortener {
    frame: Frame,
    /// Where the halves end.
    goals: [Mask; 2],
    /// Sides first, so that ways run straight.
    steps: Vec<usize>,
    /// 0 for unreached, or 8 + the step that entered the cell.
    entered: Vec<u8>,
    queue: Vec<u32>,
    own: Mask,
}

impl Shortener {
    pub(super) fn new(frame: Frame, goals: [Mask; 2]) -> Self {
        let steps = frame.neighbourhood.sides_first().collect();
        Self { frame, goals, steps, entered: vec![0; frame.layout.len()], queue: Vec::new(), own: frame.blank() }
    }

    /// The shortest way to the source (side 0) or the target (side 1) through a half's own cells.
    pub(super) fn within(&mut self, half: Vec<u32>, side: usize) -> Vec<u32> {
        let mut own = std::mem::replace(&mut self.own, Mask::blank(0, 0));
        half.iter().for_each(|&index| own.set(index as usize));
        let way = self.way(half[0], side, usize::MAX, |index| own.get(index));
        half.iter().for_each(|&index| own.unset(index as usize));
        self.own = own;
        way.unwrap_or(half)
    }

    /// Moves all the paths of a flow to wherever there is room, in a few passes' worth of work.
    pub(super) fn reroute<A: Amount>(&mut self, strands: &mut [Strand<A>], flow: &Flow<A>) {
        const ROUNDS: usize = 3;
        let room = &mut flow.capacities.clone()[..];
        let load = |room: &mut [A], cells: &[u32], amount: A| {
            let blockable = cells.iter().map(|&index| index as usize).filter(|&index| flow.blockable.get(index));
            blockable.for_each(|index| room[index] -= amount);
        };
        strands.iter().for_each(|strand| strand.halves.iter().for_each(|half| load(room, &half[1..], strand.amount)));
        let inside = self.frame.reach(&self.goals[0], &flow.passable);
        let sides = [inside.clone(), flow.passable.without(&inside)];
        let most_cells = (2 * self.frame.layout.len() + (1 << 19)) / strands.len().max(1);
        for _ in 0..ROUNDS {
            for Strand { amount, halves } in strands.iter_mut() {
                for (side, half) in halves.iter_mut().enumerate() {
                    load(room, &half[1..], -*amount);
                    let has_room =
                        |index| sides[side].get(index) && (!flow.blockable.get(index) || room[index] >= *amount);
                    if let Some(way) = self.way(half[0], side, most_cells, has_room) {
                        *half = way;
                    }
                    load(room, &half[1..], *amount);
                }
            }
        }
    }

    /// `None` if there is no way among the nearest `most_cells`.
    fn way(
        &mut self,
        start: u32,
        side: usize,
        most_cells: usize,
        passable: impl Fn(usize) -> bool,
    ) -> Option<Vec<u32>> {
        let Self { frame, goals, steps, entered, queue, .. } = self;
        let goal = &goals[side];
        queue.push(start);
        entered[start as usize] = 8;
        let mut head = 0;
        while head < queue.len().min(most_cells) && !goal.get(queue[head] as usize) {
            for &step in steps.iter() {
                let next = frame.step(queue[head] as usize, step);
                if entered[next] == 0 && passable(next) {
                    entered[next] = 8 + step as u8;
                    queue.push(next as u32);
                }
            }
            head += 1;
        }
        let way = queue.get(head).filter(|&&end| goal.get(end as usize)).map(|&end| {
            let back = |&index: &u32| {
                (index != start).then(|| frame.step(index as usize, usize::from(entered[index as usize] ^ 4)) as u32)
            };
            let mut way = Vec::from_iter(std::iter::successors(Some(end), back));
            way.reverse();
            way.shrink_to_fit();
            way
        });
        queue.drain(..).for_each(|index| entered[index as usize] = 0);
        way
    }
}
