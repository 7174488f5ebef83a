//! What is written of routes.

use gridcleave::{Cell, Route, RouteStatus};

/// What is written of a route. Start from a [`Route`], or from the default, which is "no route".
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RouteData<'a> {
    /// The cells from start to end.
    pub path: &'a [Cell],
    /// The walls that it enters, in order.
    pub breached: &'a [Cell],
    /// Its cost; `None` if there is no route.
    pub cost: Option<f64>,
    /// Its length.
    pub length: f64,
    /// Where there is no route, the smallest budget that would give one.
    pub breaches_needed: Option<usize>,
    /// What it took from the budget, where that is not the number of walls.
    pub breaches: Option<usize>,
    /// Whether it only leads as near to the target as it can.
    pub is_partial: bool,
}

impl RouteData<'_> {
    pub(in crate::output) fn budget_spent(&self) -> usize {
        self.breaches.unwrap_or(self.breached.len())
    }
}

impl<'a> From<&'a Route> for RouteData<'a> {
    fn from(route: &'a Route) -> Self {
        Self {
            path: route.path(),
            breached: route.breached(),
            cost: route.cost(),
            length: route.length(),
            breaches_needed: route.breaches_needed(),
            breaches: Some(route.breaches()).filter(|&spent| spent != route.breached().len()),
            is_partial: route.status() == RouteStatus::Partial,
        }
    }
}

/// What is written of one query among many.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct QueryRow {
    /// The start.
    pub from: Cell,
    /// The end.
    pub to: Cell,
    /// False where the query met an error, such as a blocked start.
    pub answered: bool,
    /// The route's cost; `None` if there is no route.
    pub cost: Option<f64>,
    /// Its number of steps.
    pub steps: usize,
    /// Its length.
    pub length: f64,
    /// What it took from the budget of breaches.
    pub breaches: usize,
    /// Where there is no route, the smallest budget that would give one.
    pub breaches_needed: Option<usize>,
}

impl QueryRow {
    /// A query and its answer; `None` stands for an error, such as a blocked start.
    pub fn new(from: Cell, to: Cell, answer: Option<&Route>) -> Self {
        Self {
            from,
            to,
            answered: answer.is_some(),
            cost: answer.and_then(Route::cost),
            length: answer.map_or(0.0, Route::length),
            steps: answer.map_or(0, Route::steps),
            breaches: answer.map_or(0, Route::breaches),
            breaches_needed: answer.and_then(Route::breaches_needed),
        }
    }
}

/// What is written of a link of a network. Start from the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LinkData<'a> {
    /// The place of its first site in the list, from 0.
    pub from: usize,
    /// The place of its second site.
    pub to: usize,
    /// Its cost.
    pub cost: f64,
    /// Its length.
    pub length: f64,
    /// Its cells, from the first site to the second.
    pub path: &'a [Cell],
}
