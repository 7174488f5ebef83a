//! What a route search answers.

use crate::Cell;
use crate::grid::named;

/// Whether there is a route. As text: `found` or `unreachable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RouteStatus {
    /// There is one within the budget.
    Found,
    /// There is none within the budget.
    Unreachable,
}

named!(RouteStatus, "route status": Found = "found", Unreachable = "unreachable");

/// The least cost of a route with a given number of breaches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tradeoff {
    /// The number of walls entered.
    pub breaches: usize,
    /// The least cost with that many.
    pub cost: f64,
}

/// The answer of [`Terrain::route`](crate::Terrain::route).
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(super) cost: Option<f64>,
    pub(super) steps: usize,
    pub(super) length: f64,
    pub(super) path: Vec<Cell>,
    pub(super) breached: Vec<Cell>,
    pub(super) tradeoff: Option<Vec<Tradeoff>>,
    pub(super) breaches_needed: Option<usize>,
}

impl Route {
    /// Whether there is a route.
    pub fn status(&self) -> RouteStatus {
        if self.cost.is_some() { RouteStatus::Found } else { RouteStatus::Unreachable }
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

    /// The walls that the route enters, in order.
    pub fn breached(&self) -> &[Cell] {
        &self.breached
    }

    /// If asked for: by rising breaches within the budget, each count that lowers the cost by more than rounding.
    pub fn tradeoff(&self) -> Option<&[Tradeoff]> {
        self.tradeoff.as_deref()
    }

    /// Where there is no route, the smallest budget that would give one. `None` if none would, or a route was found.
    pub fn breaches_needed(&self) -> Option<usize> {
        self.breaches_needed
    }
}

/// The answer of [`Terrain::field`](crate::Terrain::field): the least cost of reaching every cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub(super) costs: Vec<f64>,
}

impl Field {
    /// The costs, row after row; `inf` where no route arrives.
    pub fn costs(&self) -> &[f64] {
        &self.costs
    }

    /// [`Field::costs`], with no copy.
    pub fn into_costs(self) -> Vec<f64> {
        self.costs
    }

    /// The number of cells that a route reaches, the starts included.
    pub fn reached(&self) -> usize {
        self.costs.iter().filter(|cost| cost.is_finite()).count()
    }
}
