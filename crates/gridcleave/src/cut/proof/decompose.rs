//! Splits a final pseudoflow into paths.
//!
//! On the source's side of a cheapest cut no node has a deficit, so flow can always be followed back to the source. On
//! the other side no node has an excess, so it can be followed on to the target. Paths therefore grow both ways from
//! the cut's cells, and the pseudoflow never needs to be made a flow.

use std::sync::Arc;

use super::super::amount::Amount;
use super::super::network::ArcFlows;
use super::flow::Flow;
use crate::Mask;
use crate::grid::Neighbourhood;

/// A way along the flow from a cell of the cut, against it on the source's side.
#[derive(Default)]
struct Half {
    /// It has one more than `steps`.
    cells: Vec<u32>,
    steps: Vec<u8>,
}

/// The flow that is not yet on any path.
pub(super) struct Decomposition<A> {
    flow: Arc<Flow<A>>,
    arcs: ArcFlows<A>,
    /// The cells of the cut that still carry flow, and how much.
    pending: Vec<(u32, A)>,
    halves: [Half; 2],
    /// The cells of both halves, but for their first.
    on_path: Mask,
}

impl<A: Amount> Decomposition<A> {
    pub(super) fn new(flow: Arc<Flow<A>>) -> Self {
        let mut pending = Vec::from_iter(flow.cut.positions().map(|index| (index as u32, flow.capacities[index])));
        pending.retain(|&(_, amount)| amount > A::ZERO);
        pending.reverse();
        Self { arcs: flow.arcs.clone(), pending, halves: Default::default(), on_path: flow.frame.blank(), flow }
    }

    /// Keeps at most this many of the cut's cells, evenly spread.
    pub(super) fn thin(&mut self, most: usize) {
        let all = std::mem::take(&mut self.pending);
        let count = most.min(all.len());
        self.pending = (0..count).map(|nth| all[nth * all.len() / count]).collect();
    }

    /// Gives up what is left of the flow through the last path's cell of the cut.
    pub(super) fn move_on(&mut self) {
        let last = self.halves[0].cells.first().copied();
        self.pending.pop_if(|(cell, _)| Some(*cell) == last);
    }

    pub(super) fn is_done(&self) -> bool {
        self.pending.is_empty()
    }

    /// The cells of the last path, from the cut to the source's shore (side 0) or the target's (side 1).
    pub(super) fn half(&self, side: usize) -> &[u32] {
        &self.halves[side].cells
    }

    /// Takes one more path out of the flow, and returns its amount.
    pub(super) fn advance(&mut self) -> Option<A> {
        let (start, left) = self.pending.pop()?;
        for side in [0, 1] {
            if self.halves[side].cells.first() != Some(&start) {
                self.truncate(side, 0);
                self.halves[side].cells = vec![start];
            }
            let dry = (0..self.halves[side].steps.len()).find(|&hop| self.carried(side, hop) == A::ZERO);
            self.truncate(side, dry.unwrap_or(usize::MAX));
            self.follow(side);
        }
        let amount = self.narrowest(0, 0).min(self.narrowest(1, 0)).min(left);
        assert!(amount > A::ZERO, "flow that enters a cell also leaves it");
        [0, 1].into_iter().for_each(|side| self.drain(side, 0, amount));
        self.pending.extend((amount < left).then_some((start, left - amount)));
        Some(amount)
    }

    /// Extends a half along the widest flow until it ends, and cancels any loop.
    fn follow(&mut self, side: usize) {
        let mut index = self.halves[side].cells[self.halves[side].steps.len()] as usize;
        while !self.flow.shores[side].get(index) {
            let width = |&step: &usize| along(side, self.arcs.get(index, step));
            let step = match self.flow.frame.neighbourhood {
                Neighbourhood::Four => [0, 2, 4, 6].into_iter().max_by_key(width),
                others => others.steps().max_by_key(width),
            };
            let (step, half) = (step.expect("movers have steps"), &mut self.halves[side]);
            index = self.flow.frame.step(index, step);
            half.steps.push(step as u8);
            if self.on_path.get(index) {
                let first = half.cells.iter().rposition(|&cell| cell as usize == index).expect("halves do not meet");
                self.drain(side, first, self.narrowest(side, first));
                self.truncate(side, first);
            } else {
                half.cells.push(index as u32);
                self.on_path.set(index);
            }
        }
    }

    /// Keeps at most this many steps of a half.
    fn truncate(&mut self, side: usize, steps: usize) {
        let half = &mut self.halves[side];
        half.steps.truncate(steps);
        half.cells
            .drain(half.cells.len().min(half.steps.len() + 1)..)
            .for_each(|cell| self.on_path.unset(cell as usize));
    }

    #[inline(always)]
    fn carried(&self, side: usize, hop: usize) -> A {
        along(side, self.arcs.get(self.halves[side].cells[hop] as usize, self.halves[side].steps[hop].into()))
    }

    /// The least flow of a half's steps, from this one on.
    fn narrowest(&self, side: usize, first: usize) -> A {
        (first..self.halves[side].steps.len()).fold(A::MAX, |least, hop| least.min(self.carried(side, hop)))
    }

    fn drain(&mut self, side: usize, first: usize, amount: A) {
        let Half { cells, steps } = &self.halves[side];
        for (&cell, &step) in cells.iter().zip(steps).skip(first) {
            self.arcs.add(cell as usize, step.into(), along(side, -amount));
        }
    }
}

/// The source's halves run against the flow.
#[inline(always)]
fn along<A: Amount>(side: usize, flow: A) -> A {
    if side == 0 { -flow } else { flow }
}
