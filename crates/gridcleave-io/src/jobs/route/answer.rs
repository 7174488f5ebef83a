//! What routes, fields and batches answer.

use gridcleave::{Cell, Field, Region, Route, Tradeoff};

use super::request::Shown;
use crate::jobs::answer_methods;
#[cfg(feature = "files")]
use crate::map::Grid;
use crate::map::Rules;
#[cfg(feature = "files")]
use crate::output::{QueryRow, Report, RouteData};
use crate::support::json::{Fields, Json, List, Name, Object, Row, json_methods};
use crate::support::{Error, Result, Warnings};

/// The answer of [`Grid::route`](crate::Grid::route).
#[derive(Clone, Debug)]
pub struct RouteAnswer {
    pub(super) route: Route,
    pub(super) shown: Shown,
    pub(super) length: f64,
    pub(super) source: Region,
    pub(super) target: Region,
    pub(super) rules: Rules,
    pub(super) warnings: Warnings,
}

impl RouteAnswer {
    /// The route.
    pub fn route(&self) -> &Route {
        &self.route
    }

    /// The route's length: in map units or metres where the map is georeferenced, else in cells.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The cells where it could start.
    pub fn source(&self) -> &Region {
        &self.source
    }

    /// The cells where it could end.
    pub fn target(&self) -> &Region {
        &self.target
    }

    /// The answer for writing, with the grid that it was asked of.
    #[cfg(feature = "files")]
    pub fn report<'a>(&'a self, grid: &'a Grid) -> Report<'a> {
        let mut data = RouteData::from(&self.route);
        data.length = self.length;
        let report = Report::route(grid.map.rows, grid.map.cols, data);
        report.grid(grid).source(&self.source).target(&self.target)
    }
}

/// The answer of [`Grid::field`](crate::Grid::field).
#[derive(Clone, Debug)]
pub struct FieldAnswer {
    pub(super) field: Field,
    pub(super) source: Region,
    pub(super) rules: Rules,
    pub(super) warnings: Warnings,
}

impl FieldAnswer {
    /// The least cost of reaching every cell.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// [`FieldAnswer::field`], with no copy.
    pub fn into_field(self) -> Field {
        self.field
    }

    /// The cells where routes could start.
    pub fn source(&self) -> &Region {
        &self.source
    }
}

/// One of the answers of [`Grid::routes`](crate::Grid::routes).
#[derive(Clone, Debug)]
pub struct QueryAnswer {
    pub(super) source: Cell,
    pub(super) target: Cell,
    pub(super) route: Result<Route>,
    pub(super) shown: Shown,
    pub(super) length: f64,
    pub(super) rules: std::sync::Arc<Rules>,
}

impl QueryAnswer {
    /// Where the route starts.
    pub fn source(&self) -> Cell {
        self.source
    }

    /// Where the route ends.
    pub fn target(&self) -> Cell {
        self.target
    }

    /// The route, whose path may be left empty; an error if its start is blocked.
    pub fn route(&self) -> Result<&Route, &Error> {
        self.route.as_ref()
    }

    /// As [`RouteAnswer::length`].
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The rules that it used.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The answer as a row for writing.
    #[cfg(feature = "files")]
    pub fn row(&self) -> QueryRow {
        let mut row = QueryRow::new(self.source, self.target, self.route().ok());
        row.length = self.length;
        row
    }
}

fn route_fields(json: &mut Json<'_>, route: &Route, length: f64, shown: Shown) {
    json.field("status", Name(route.status())).field("cost", route.cost());
    if route.cost().is_some() {
        json.field("steps", route.steps()).field("length", length);
        json.optional("path", shown.path.then(|| route.path())).field("breached", route.breached());
        json.optional("breaches", shown.breaches.then(|| route.breaches()));
    } else if shown.breaches_needed {
        json.field("breaches_needed", route.breaches_needed());
    }
    json.optional("tradeoff", route.tradeoff().map(|rows| List(rows.iter().copied().map(Row))));
}

impl Fields for Tradeoff {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("breaches", self.breaches).field("cost", self.cost);
    }
}

impl Fields for RouteAnswer {
    fn fields(&self, json: &mut Json<'_>) {
        route_fields(json, &self.route, self.length, self.shown);
        json.field("rules", Object(&self.rules));
    }
}

impl Fields for FieldAnswer {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("status", "field").field("reached", self.field.reached()).field("rules", Object(&self.rules));
    }
}

impl Fields for QueryAnswer {
    fn fields(&self, json: &mut Json<'_>) {
        match &self.route {
            Ok(route) => route_fields(json, route, self.length, self.shown),
            Err(error) => _ = json.field("status", "error").field("cost", None::<f64>).field("error", Name(error)),
        }
        json.field("from", self.source).field("to", self.target).field("rules", Object(&*self.rules));
    }
}

answer_methods!(RouteAnswer, FieldAnswer);
json_methods!(QueryAnswer);
