//! What a route search answers.

use std::mem::take;

use super::query::{Path, Query};
use super::step::AnyStepCosts;
use super::straighten::straighten;
use crate::grid::{named, step_between};
use crate::memory::bytes_of;
use crate::{Argument, Breaches, Cell, Error, ErrorKind, Result, Terrain, Walk};

/// Whether there is a route. As text: `found`, `unreachable` or `partial`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RouteStatus {
    /// There is one within the budget.
    Found,
    /// There is none within the budget.
    Unreachable,
    /// There is none within the budget, and the answer is the [closest](crate::RouteOptions::closest) that there is.
    Partial,
}

named!(RouteStatus, "route status": Found = "found", Unreachable = "unreachable", Partial = "partial");

/// The least cost of a route with a given number of breaches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Tradeoff {
    /// What the route takes from the budget.
    pub breaches: usize,
    /// The least cost with that many.
    pub cost: f64,
}

/// The answer of [`Terrain::route`](crate::Terrain::route). The default is no route.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default))]
pub struct Route {
    pub(super) cost: Option<f64>,
    pub(super) steps: usize,
    pub(super) length: f64,
    pub(super) path: Vec<Cell>,
    pub(super) line: Option<Vec<[f64; 2]>>,
    pub(super) breached: Vec<Cell>,
    pub(super) breaches: usize,
    pub(super) is_partial: bool,
    pub(super) tradeoff: Option<Vec<Tradeoff>>,
    pub(super) breaches_needed: Option<usize>,
}

impl Route {
    /// Whether there is a route.
    pub fn status(&self) -> RouteStatus {
        match self.cost {
            None => RouteStatus::Unreachable,
            Some(_) if self.is_partial => RouteStatus::Partial,
            Some(_) => RouteStatus::Found,
        }
    }

    /// The sum of the steps' costs; `None` if there is no route.
    pub fn cost(&self) -> Option<f64> {
        self.cost
    }

    /// The number of steps; 0 if there is no route.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The sum of the steps' lengths, as the terrain gives them; 0 if there is no route.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The cells from start to end, both included; empty if there is no route.
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// At [any angle](crate::TerrainBuilder::any_angle): the `[row, col]` positions at which the route turns, both ends
    /// included. They are whole at a cell's centre. The cost and the length are this line's own, and the path is the
    /// cells that it passes through. On a wrapped map, each stretch goes the short way round.
    pub fn line(&self) -> Option<&[[f64; 2]]> {
        self.line.as_deref()
    }

    /// The walls that the route enters, in order.
    pub fn breached(&self) -> &[Cell] {
        &self.breached
    }

    /// What the route takes from the budget: the number of its walls, unless a span or hardness says otherwise.
    pub fn breaches(&self) -> usize {
        self.breaches
    }

    /// If asked for: by rising breaches within the budget, each count that lowers the cost by more than rounding.
    pub fn tradeoff(&self) -> Option<&[Tradeoff]> {
        self.tradeoff.as_deref()
    }

    /// Where there is no route, the smallest budget that would give one. `None` if none would, if a route
    /// was found or is partial, or if it was [left out](crate::RouteOptions::omit_breaches_needed).
    pub fn breaches_needed(&self) -> Option<usize> {
        self.breaches_needed
    }

    pub(super) fn along(line: Vec<[f64; 2]>, path: Path, cost: f64, length: f64) -> Self {
        Self {
            cost: Some(cost),
            steps: path.len() - 1,
            length,
            path,
            line: Some(line),
            breached: Vec::new(),
            breaches: 0,
            is_partial: false,
            tradeoff: None,
            breaches_needed: None,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.line.as_ref().map_or(0, bytes_of)
            + bytes_of(&self.path)
            + bytes_of(&self.breached)
            + self.tradeoff.as_ref().map_or(0, bytes_of)
    }
}

/// Makes a [`Route`] of the paths that an engine finds.
pub(super) struct Routes<'a> {
    query: &'a Query<'a>,
    steps: AnyStepCosts<'a>,
    best: Path,
    tradeoff: Vec<Tradeoff>,
}

impl<'a> Routes<'a> {
    pub(super) fn new(query: &'a Query<'a>) -> Self {
        Self { query, steps: query.step_costs(), best: Path::new(), tradeoff: Vec::new() }
    }

    /// Takes paths by rising breaches, and keeps those that save more than rounding.
    pub(super) fn extend(&mut self, paths: impl IntoIterator<Item = Path>) -> Result<()> {
        for mut path in paths {
            let found = if cfg!(debug_assertions) { self.steps.of_path(&path) } else { f64::INFINITY };
            straighten(self.query, &self.steps, &mut path);
            debug_assert!(self.is_allowed(&path) && self.steps.of_path(&path) <= found * (1.0 + 1e-9));
            let cost = Some(self.steps.of_path(&path))
                .filter(|cost| cost.is_finite())
                .ok_or_else(|| too_large(self.query.terrain))?;
            if self.tradeoff.last().is_none_or(|last| saves(self.query.terrain, last.cost, cost)) {
                let breaches = if self.query.may_breach() { self.query.tally.of_path(&path) } else { 0 };
                self.tradeoff.push(Tradeoff { breaches, cost });
                self.best = path;
            }
        }
        Ok(())
    }

    /// Whether a path keeps the rules of moving, and the budget.
    fn is_allowed(&self, path: &[Cell]) -> bool {
        let (query, terrain) = (self.query, self.query.terrain);
        let may_step = |(nth, pair): (usize, &[Cell])| {
            let (index, step) = (terrain.layout.index(pair[0]), step_between(pair[0], pair[1]));
            let leads_there = terrain.lattice.stepped(pair[0], step) == Some(pair[1]);
            leads_there && query.moves()[index] >> step & 1 == 1 && (nth == 0 || !terrain.is_exit(index))
        };
        let is_over = matches!(query.breaches, Breaches::AtMost(budget @ 1..) if query.tally.of_path(path) > budget);
        path.windows(2).enumerate().all(may_step) && !is_over
    }

    pub(super) fn has_route(&self) -> bool {
        !self.best.is_empty()
    }

    /// The route along one path, where none has been taken.
    pub(super) fn only(&mut self, path: Path) -> Result<Route> {
        self.extend([path]).map(|()| self.best(false))
    }

    /// Hands over what has been taken.
    pub(super) fn best(&mut self, lists_tradeoff: bool) -> Route {
        let (terrain, path, tradeoff) = (self.query.terrain, take(&mut self.best), take(&mut self.tradeoff));
        let breaches = tradeoff.last().map_or(0, |best| best.breaches);
        let searched = if breaches > 0 { &path[..] } else { &[] };
        Route {
            cost: tradeoff.last().map(|best| best.cost),
            steps: path.len().saturating_sub(1),
            length: terrain.spacing.length(&path),
            breached: searched.iter().copied().filter(|&cell| terrain.walls().contains(cell)).collect(),
            breaches,
            is_partial: false,
            path,
            line: None,
            tradeoff: lists_tradeoff.then_some(tradeoff),
            breaches_needed: None,
        }
    }
}

/// Whether a cost is below an earlier one by more than rounding.
pub(super) fn saves(terrain: &Terrain, before: f64, after: f64) -> bool {
    after < before * (1.0 - 1e-10) || (after < before && before < 2f64.powi(53) && terrain.has_exact_sums())
}

pub(super) fn too_large(terrain: &Terrain) -> Error {
    let (cure, argument) = match terrain.walk() {
        Some(Walk::Tobler) => {
            ("a step is far too steep, so mark any void as nodata, and check the map's units", Argument::Elevation)
        }
        _ => ("scale the costs down", Argument::Costs),
    };
    Error::new(ErrorKind::TooLarge, format!("the route's cost is too large to add up; {cure}")).about(argument)
}
