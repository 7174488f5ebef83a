//! What routes and batches of them answer.

use gridcleave::{Cell, Route, Samples};
use serde::{Deserialize, Serialize};

use crate::jobs::{Answer, Question, stored};
use crate::support::json::{Fields, List, Object, Sink, json_methods};

/// The answer of [`Grid::route`](crate::Grid::route).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RouteAnswer {
    /// What was asked.
    #[serde(with = "stored")]
    pub question: Question,
    /// The route.
    pub route: Route,
    /// Its length: in map units or metres where the map is georeferenced, else in cells.
    pub length: f64,
    /// If asked for: the least cost of reaching every cell, row after row.
    #[serde(skip)]
    pub field: Option<Vec<f64>>,
    pub(super) shown: Shown,
    /// Why one of a batch was not answered.
    pub(super) error: Option<String>,
}

/// Which of a route's fields that need an option its JSON has.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Shown {
    pub(super) path: bool,
    pub(super) breaches: bool,
    pub(super) breaches_needed: bool,
}

/// The answer of [`Grid::routes`](crate::Grid::routes).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RoutesAnswer {
    /// What was asked of them all.
    #[serde(with = "stored")]
    pub question: Question,
    /// The queries, in order.
    pub queries: Vec<Query>,
    pub(super) shown: Shown,
}

/// One of many routes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Query {
    /// Where it starts.
    pub from: Cell,
    /// Where it ends.
    pub to: Cell,
    /// The route, whose path may be left empty; `None` if its start is blocked.
    pub route: Option<Route>,
    /// As [`RouteAnswer::length`].
    pub length: f64,
}

impl Query {
    /// The cells from start to end, where there is a route and paths were asked for.
    pub fn path(&self) -> &[Cell] {
        self.route.as_ref().map_or(&[], Route::path)
    }

    fn error(&self) -> String {
        format!("the start, cell {}, is blocked", self.from)
    }
}

impl RoutesAnswer {
    /// Whether the routes have their paths.
    pub fn has_paths(&self) -> bool {
        self.shown.path
    }

    /// One of them, as an answer of its own.
    pub fn get(&self, place: usize) -> Option<RouteAnswer> {
        self.queries.get(place).map(|query| RouteAnswer {
            question: self.question.clone(),
            route: query.route.clone().unwrap_or_default(),
            length: query.length,
            field: None,
            shown: self.shown,
            error: query.route.is_none().then(|| query.error()),
        })
    }

    /// The fields of each, as a line of JSON has them.
    pub fn lines(&self) -> impl Iterator<Item = impl Fields> {
        self.queries.iter().map(|query| Line(self, query))
    }
}

fn route_fields(sink: &mut impl Sink, route: &Route, length: f64, shown: Shown) {
    sink.field("status", route.status()).field("cost", route.cost());
    if route.cost().is_some() {
        sink.field("steps", route.steps()).field("length", length);
        sink.cells("path", shown.path.then(|| route.path())).cells("breached", Some(route.breached()));
        sink.optional("line", route.line().filter(|_| shown.path));
        sink.optional("breaches", shown.breaches.then(|| route.breaches()));
    } else if shown.breaches_needed {
        sink.field("breaches_needed", route.breaches_needed());
    }
    sink.optional("tradeoff", route.tradeoff());
}

fn error_fields(sink: &mut impl Sink, error: &str) {
    sink.field("status", "error").field("cost", ()).field("error", error);
}

impl Fields for RouteAnswer {
    fn fields(&self, sink: &mut impl Sink) {
        match &self.error {
            None => route_fields(sink, &self.route, self.length, self.shown),
            Some(error) => error_fields(sink, error),
        }
        sink.field("rules", Object(&self.question.rules));
    }
}

struct Line<'a>(&'a RoutesAnswer, &'a Query);

impl Fields for Line<'_> {
    fn fields(&self, sink: &mut impl Sink) {
        let Self(batch, query) = self;
        match &query.route {
            Some(route) => route_fields(sink, route, query.length, batch.shown),
            None => error_fields(sink, &query.error()),
        }
        sink.field("from", query.from).field("to", query.to).field("rules", Object(&batch.question.rules));
    }
}

impl Serialize for Line<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Object(self).serialize(serializer)
    }
}

impl Fields for RoutesAnswer {
    fn fields(&self, sink: &mut impl Sink) {
        sink.field("routes", List(|| self.queries.iter().map(|query| Line(self, query))));
    }
}

impl Answer for RouteAnswer {
    fn question(&self) -> &Question {
        &self.question
    }

    fn rasters(&self) -> Vec<(&'static str, Samples<'_>)> {
        Vec::from_iter(self.field.as_deref().map(|costs| ("field", costs.into())))
    }
}

impl Answer for RoutesAnswer {
    fn question(&self) -> &Question {
        &self.question
    }
}

json_methods!(RouteAnswer, RoutesAnswer);
