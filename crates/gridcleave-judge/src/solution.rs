//! A job's answer, and the number that each problem makes of it.

use gridcleave::{Melt, Route};
use gridcleave_io::front::{Fields, Sink, to_json};
use gridcleave_io::{CutAnswer, Grid, Map, MeltAnswer, RouteAnswer};

/// The answer of [`Puzzle::solve`](crate::Puzzle::solve). Its JSON is the job's object, plus `answer`.
#[derive(Clone, Debug)]
pub enum Solution {
    /// Of 14923.
    Route {
        /// The maze.
        grid: Box<Grid>,
        /// The route.
        answer: Box<RouteAnswer>,
    },
    /// Of 2206 and 14442, whose answers count cells and not steps.
    CornerRoute {
        /// The maze.
        grid: Box<Grid>,
        /// The route.
        answer: Box<RouteAnswer>,
    },
    /// Of 1420.
    Cut {
        /// The map.
        grid: Box<Grid>,
        /// The cut.
        answer: Box<CutAnswer>,
    },
    /// Of 2573.
    Melt {
        /// The heights.
        map: Box<Map<'static>>,
        /// The melt.
        answer: Box<MeltAnswer>,
    },
}

impl Solution {
    /// The number that the judge expects.
    pub fn number(&self) -> i64 {
        match self {
            Self::Route { answer, .. } => maze_answer(&answer.route),
            Self::CornerRoute { answer, .. } => corners_answer(&answer.route),
            Self::Cut { answer, .. } => school_answer(answer.cost),
            Self::Melt { answer, .. } => iceberg_answer(&answer.melt),
        }
    }

    /// The JSON object, on one line.
    pub fn to_json(&self) -> String {
        to_json(self)
    }
}

impl Fields for Solution {
    fn fields(&self, sink: &mut impl Sink) {
        sink.field("answer", self.number());
        match self {
            Self::Route { answer, .. } | Self::CornerRoute { answer, .. } => answer.fields(sink),
            Self::Cut { answer, .. } => answer.fields(sink),
            Self::Melt { answer, .. } => answer.fields(sink),
        }
    }
}

pub(crate) fn maze_answer(route: &Route) -> i64 {
    route.cost().map_or(-1, |steps| steps as i64)
}

pub(crate) fn corners_answer(route: &Route) -> i64 {
    route.cost().map_or(-1, |steps| steps as i64 + 1)
}

pub(crate) fn school_answer(cost: Option<f64>) -> i64 {
    cost.map_or(-1, |cells| cells as i64)
}

pub(crate) fn iceberg_answer(melt: &Melt) -> i64 {
    melt.timeline().find(|moment| moment.pieces >= 2).map_or(0, |moment| moment.time as i64)
}
