//! Picks the engines for a question, and runs them in turn.

use std::cell::OnceCell;

use super::options::{CutOptions, Nearest, Price};
use super::plane::Plane;
use super::problem::{Problem, Terminals};
use super::solution::Solution;
use super::{cycle, enclosure, flow, lines, matching, potentials};
use crate::{IS_FULL, Mask, Result, Wrap};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Engine {
    Matching,
    Cycle,
    /// On a wrapped map: the other engines, with no edge joined.
    Unwrapped,
    Enclosure,
    Potentials,
    /// It takes every question, and never gives up.
    Flow,
}

struct Query<'a> {
    problem: &'a Problem<'a>,
    terminals: &'a Terminals,
    options: &'a CutOptions,
    plane: OnceCell<Plane<'a>>,
}

impl<'a> Query<'a> {
    fn plane(&self) -> &Plane<'a> {
        self.plane.get_or_init(|| Plane::new(self.problem, self.terminals))
    }
}

impl Engine {
    /// The fastest first.
    pub(super) const ALL: [Self; 6] =
        [Self::Matching, Self::Cycle, Self::Unwrapped, Self::Enclosure, Self::Potentials, Self::Flow];

    fn applies(self, query: &Query<'_>) -> bool {
        let Query { problem, options, .. } = query;
        let (frame, is_planar) = (problem.frame, problem.frame.is_plane() || problem.frame.is_cylinder());
        let (costs, wants_cut_alone) = (&problem.terrain.costs, !options.proof && options.reward.is_none());
        match self {
            Self::Matching | Self::Enclosure if frame.wraps() || frame.is_hex() => false,
            Self::Matching => {
                let is_even = costs.least == costs.most && costs.least > 0.0;
                let is_small = problem.frame.layout.len() <= matching::MOST_CELLS;
                wants_cut_alone && is_even && is_small && options.nearest != Some(Nearest::Target)
            }
            Self::Cycle | Self::Unwrapped | Self::Enclosure | Self::Potentials if !IS_FULL => false,
            Self::Cycle => {
                is_planar
                    && wants_cut_alone
                    && options.nearest.is_none()
                    && query.plane().is_pair
                    && !query.plane().is_approximate
            }
            Self::Enclosure => wants_cut_alone && options.nearest != Some(Nearest::Target) && !query.plane().is_pair,
            Self::Unwrapped => frame.wraps() && options.reward.is_none(),
            // On a cylinder it reads off no flow.
            Self::Potentials if frame.wraps() => is_planar && wants_cut_alone && options.nearest.is_none(),
            Self::Potentials => is_planar && options.reward.is_none(),
            Self::Flow => true,
        }
    }

    /// Whether it is likely to beat the engines after it.
    pub(super) fn pays(self, problem: &Problem<'_>) -> bool {
        let (rows, cols) = problem.frame.shape();
        match self {
            // A long, thin map is mostly frame, and its slit as long as itself.
            Self::Cycle | Self::Potentials => rows.min(cols) >= 4,
            Self::Enclosure => rows.min(cols) > 128,
            Self::Matching | Self::Unwrapped | Self::Flow => true,
        }
    }

    /// `None` if it gives up.
    fn run(self, query: &Query<'_>) -> Result<Option<Solution>> {
        let Query { problem, terminals, options, .. } = query;
        let costs = &problem.terrain.costs;
        // A cheapest cut can spare only a cell that is free, or lost in rounding.
        let tidy = |cut: Mask| Solution {
            cut: if costs.whole && costs.least > 0.0 { cut } else { problem.needed(&cut) },
            proof: None,
        };
        match self {
            Self::Matching => Ok(matching::cut(problem, terminals).map(tidy)),
            Self::Cycle | Self::Unwrapped | Self::Enclosure | Self::Potentials if !IS_FULL => Ok(None),
            Self::Cycle => Ok(cycle::cut(query.plane())?.map(tidy)),
            Self::Unwrapped => unwrapped(problem, options),
            Self::Enclosure => {
                let within = |narrow: &Problem<'_>| {
                    let is_allowed = |engine: Self| engine != Self::Enclosure && engine.pays(narrow);
                    Ok(solve(narrow, &narrow.terminals(), options, &is_allowed)?.cut)
                };
                Ok(enclosure::cut(problem, terminals, within)?.map(tidy))
            }
            Self::Potentials => potentials::cut(query.plane(), terminals, options),
            Self::Flow => flow::cut(problem, terminals, options).map(Some),
        }
    }
}

/// Joining edges only adds ways, so a cheapest cut of the flat map that also seals the wrapped one is cheapest there.
fn unwrapped(problem: &Problem<'_>, options: &CutOptions) -> Result<Option<Solution>> {
    let mut flat = problem.clone();
    flat.frame.wrap = Wrap::None;
    let terminals = flat.terminals();
    let query = Query { problem: &flat, terminals: &terminals, options, plane: OnceCell::new() };
    let is_fast = |engine: Engine| engine != Engine::Flow && engine.pays(&flat);
    if flat.seals(&flat.frame.blank()) {
        return Ok(None);
    }
    Ok(first(&query, &is_fast)?.filter(|solution| problem.seals(&solution.cut)))
}

/// The memory that the likeliest engine takes, while the regions are not yet known.
pub(super) fn likely_bytes_per_cell(options: &CutOptions) -> usize {
    match options {
        CutOptions { price: Price::Length, .. } => lines::BYTES_PER_CELL,
        CutOptions { proof: false, nearest: None, reward: None, tradeoff: false, .. } => cycle::BYTES_PER_CELL,
        _ => flow::BYTES_PER_CELL,
    }
}

/// The answer of the first engine that applies, is allowed and does not give up; or else of the flow engine.
pub(super) fn solve(
    problem: &Problem<'_>,
    terminals: &Terminals,
    options: &CutOptions,
    is_allowed: &dyn Fn(Engine) -> bool,
) -> Result<Solution> {
    let query = Query { problem, terminals, options, plane: OnceCell::new() };
    let solution = first(&query, &|engine| is_allowed(engine) || engine == Engine::Flow)?;
    Ok(solution.expect("the flow engine never gives up"))
}

fn first(query: &Query<'_>, is_allowed: &dyn Fn(Engine) -> bool) -> Result<Option<Solution>> {
    let engines = Engine::ALL.into_iter().filter(|&engine| engine.applies(query) && is_allowed(engine));
    engines.map(|engine| engine.run(query)).find_map(Result::transpose).transpose()
}
