//! A cut's proof: a maximum flow, which is split into paths only as they are read.

mod decompose;
mod flow;
mod shorten;

use std::fmt;
use std::sync::Arc;

use decompose::Decomposition;
use flow::Flow;
use shorten::{Shortener, Strand};

use super::amount::Amount;
use super::bfs::BfsTree;
use super::network::ArcFlows;
use super::problem::{Problem, Terminals};
use crate::{Cell, Mask, Result};

/// One path of a cut's proof.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ProofPath {
    /// What the path carries; above 0.
    pub amount: f64,
    /// The cells from the source, or a protected cell, to the target. A path to
    /// [`Target::Outside`](crate::Target::Outside) ends on the border.
    pub path: Vec<Cell>,
}

type Stream = Box<dyn Iterator<Item = ProofPath> + Send>;

/// A flow in amounts of any width.
trait AnyFlow: Send + Sync {
    fn stream(self: Arc<Self>) -> Stream;
    fn sample(self: Arc<Self>, most: usize) -> Vec<ProofPath>;
}

/// The default has no paths.
#[derive(Clone, Default)]
pub(super) struct Proof {
    flow: Option<Arc<dyn AnyFlow>>,
}

impl Proof {
    /// `arcs` hold a pseudoflow that fills the cut. `unit` is the cost that an amount of 1 stands for.
    pub(super) fn new<A: Amount>(
        problem: &Problem<'_>,
        terminals: &Terminals,
        cut: &Mask,
        arcs: ArcFlows<A>,
        capacities: Vec<A>,
        unit: f64,
    ) -> Result<Self> {
        // Reading the paths takes a copy of the flow and the capacities, three searches and a batch of paths.
        problem.check_memory(2 * (ArcFlows::<A>::bytes_per_cell(problem.frame.neighbourhood) + size_of::<A>()) + 12)?;
        let flow = Flow {
            frame: problem.frame,
            arcs,
            capacities,
            unit,
            cut: cut.clone(),
            blockable: problem.blockable.clone(),
            passable: problem.open.without(cut),
            regions: [problem.guarded(), problem.target.clone()],
            is_outside: problem.is_outside,
            terminals: [terminals.source.clone(), terminals.target.clone()],
            shores: [terminals.firsts.clone(), terminals.lasts.clone()],
        };
        Ok(Self { flow: Some(Arc::new(flow)) })
    }

    pub(super) fn stream(&self) -> Stream {
        self.flow.clone().map_or_else(|| Box::new(std::iter::empty()) as Stream, AnyFlow::stream)
    }

    pub(super) fn sample(&self, most: usize) -> Vec<ProofPath> {
        self.flow.clone().map_or_else(Vec::new, |flow| flow.sample(most))
    }
}

impl PartialEq for Proof {
    fn eq(&self, other: &Self) -> bool {
        self.stream().eq(other.stream())
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Proof").finish_non_exhaustive()
    }
}

impl<A: Amount> Flow<A> {
    fn path(&self, Strand { amount, halves: [back, on] }: Strand<A>) -> ProofPath {
        let indices = back.iter().rev().chain(&on[1..on.len() - usize::from(self.is_outside)]);
        let mut path = Vec::with_capacity(back.len() + on.len() - 1);
        path.extend(indices.filter_map(|&index| self.frame.cell(index as usize)));
        ProofPath { amount: amount.to_f64() * self.unit, path }
    }
}

impl<A: Amount> AnyFlow for Flow<A> {
    fn stream(self: Arc<Self>) -> Stream {
        let mut paths = Paths::new(self.clone());
        let batch = paths.first_batch();
        Box::new(batch.into_iter().chain(paths).map(move |strand| self.path(strand)))
    }

    fn sample(self: Arc<Self>, most: usize) -> Vec<ProofPath> {
        let mut rest = Decomposition::new(self.clone());
        if std::iter::from_fn(move || rest.advance()).nth(most).is_none() {
            return self.stream().collect();
        }
        let mut paths = Paths::new(self.clone());
        paths.rest.thin(most);
        let strands = std::iter::from_fn(|| paths.next().inspect(|_| paths.rest.move_on()));
        strands.map(|strand| self.path(strand)).collect()
    }
}

/// The flow's paths, from region to region, with their own bends cut short.
struct Paths<A> {
    flow: Arc<Flow<A>>,
    rest: Decomposition<A>,
    /// The ways through each terminal to its region.
    trees: [BfsTree; 2],
    shortener: Shortener,
}

impl<A: Amount> Paths<A> {
    fn new(flow: Arc<Flow<A>>) -> Self {
        let (frame, nowhere) = (flow.frame, flow.frame.blank());
        let trees = [0, 1].map(|side| {
            let terminal = &flow.terminals[side];
            BfsTree::new(frame, &flow.regions[side].intersection(terminal), terminal, &nowhere)
        });
        let shortener = Shortener::new(frame, flow.regions.clone());
        Self { rest: Decomposition::new(flow.clone()), flow, trees, shortener }
    }

    /// As many paths as may be held at once. If those are all, they are moved to shorter ways.
    fn first_batch(&mut self) -> Vec<Strand<A>> {
        let (mut batch, mut room) = (Vec::new(), self.flow.frame.layout.len() + (1 << 18));
        while let Some(strand) = (room > 0).then(|| self.next()).flatten() {
            room = room.saturating_sub(strand.halves[0].len() + strand.halves[1].len() + 24);
            batch.push(strand);
        }
        if self.rest.is_done() {
            self.shortener.reroute(&mut batch, &self.flow);
        }
        batch
    }
}

impl<A: Amount> Iterator for Paths<A> {
    type Item = Strand<A>;

    fn next(&mut self) -> Option<Strand<A>> {
        let amount = self.rest.advance()?;
        let halves = [0, 1].map(|side| {
            let mut half = self.rest.half(side).to_vec();
            let shore = half[half.len() - 1] as usize;
            if !self.flow.regions[side].get(shore) {
                half.extend(self.trees[side].back_from_beside(shore).map(|index| index as u32));
            }
            self.shortener.within(half, side)
        });
        Some(Strand { amount, halves })
    }
}
