//! Picks the engines for a question, and runs them in turn.

use super::options::{CutOptions, Nearest};
use super::problem::{Problem, Terminals};
use super::solution::Solution;
use super::{flow, matching, planar};
use crate::{Mask, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Engine {
    Matching,
    Planar,
    /// It takes every question, and never gives up.
    Flow,
}

impl Engine {
    /// The fastest first.
    pub(super) const ALL: [Self; 3] = [Self::Matching, Self::Planar, Self::Flow];

    fn applies(self, problem: &Problem<'_>, options: &CutOptions) -> bool {
        let (costs, wants_cut_alone) = (&problem.terrain.costs, !options.proof && options.reward.is_none());
        match self {
            Self::Matching => {
                let is_even = costs.least == costs.most && costs.least > 0.0;
                let is_small = problem.frame.layout.len() <= matching::MOST_CELLS;
                wants_cut_alone && is_even && is_small && options.nearest != Some(Nearest::Target)
            }
            Self::Planar => wants_cut_alone && options.nearest.is_none(),
            Self::Flow => true,
        }
    }

    /// Whether it is likely to beat the engines after it.
    pub(super) fn pays(self, problem: &Problem<'_>) -> bool {
        // A long, thin map is mostly frame, and its slit as long as itself.
        self != Self::Planar || problem.terrain.rows().min(problem.terrain.cols()) >= 4
    }

    /// `None` if it gives up.
    fn run(self, problem: &Problem<'_>, terminals: &Terminals, options: &CutOptions) -> Result<Option<Solution>> {
        let costs = &problem.terrain.costs;
        // A cheapest cut can spare only a cell that is free, or lost in rounding.
        let tidy = |cut: Mask| Solution {
            cut: if costs.whole && costs.least > 0.0 { cut } else { problem.needed(&cut) },
            proof: None,
        };
        match self {
            Self::Matching => Ok(matching::cut(problem, terminals).map(tidy)),
            Self::Planar => Ok(planar::cut(problem, terminals)?.map(tidy)),
            Self::Flow => flow::cut(problem, terminals, options).map(Some),
        }
    }
}

/// The memory that the likeliest engine takes, while the regions are not yet known.
pub(super) fn likely_bytes_per_cell(options: &CutOptions) -> usize {
    let takes_flow = options.proof || options.nearest.is_some() || options.reward.is_some() || options.tradeoff;
    if takes_flow { flow::BYTES_PER_CELL } else { planar::BYTES_PER_CELL }
}

/// The answer of the first engine that applies, is allowed and does not give up; or else of the flow engine.
pub(super) fn solve(
    problem: &Problem<'_>,
    terminals: &Terminals,
    options: &CutOptions,
    is_allowed: &dyn Fn(Engine) -> bool,
) -> Result<Solution> {
    let may_run = |&engine: &Engine| engine.applies(problem, options) && (is_allowed(engine) || engine == Engine::Flow);
    let mut outcomes = Engine::ALL.into_iter().filter(may_run).map(|engine| engine.run(problem, terminals, options));
    outcomes.find_map(Result::transpose).expect("the flow engine never gives up")
}
