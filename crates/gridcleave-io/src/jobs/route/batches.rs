//! Many routes, answered a batch at a time so that only the answers that are kept take memory.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gridcleave::{Cell, Control, Route};

use super::{Query, RouteRequest, RoutesAnswer};
use crate::jobs::Question;
use crate::map::Grid;
use crate::support::{Error, Flag, Result};

const BATCH: usize = 1 << 15;
const BATCH_WITH_PATHS: usize = 1 << 10;

/// Queries of which only the first batch is kept. The others are answered whenever they are read.
#[derive(Debug)]
pub struct RouteStream<'a> {
    /// The first batch, which is all of most files.
    pub first: RoutesAnswer,
    grid: &'a Grid,
    pairs: &'a [(Cell, Cell)],
    request: &'a RouteRequest,
    /// How many later queries had a route, and how many a blocked start, when they were last read.
    later_tally: [AtomicUsize; 2],
}

impl Grid {
    /// A route for each pair of a start and an end, in order, on all cores. The request's regions are not used.
    ///
    /// ```
    /// use gridcleave_io::{Grid, Map, ReadOptions, RouteRequest, Settings};
    ///
    /// let grid = Grid::new(&Map::from_bytes(b"..#", &ReadOptions::default())?, &Settings::default())?;
    /// let queries = grid.parse_queries(b"0,0,0,1\n0,2,0,0\n")?;
    /// let answers = grid.routes(&queries.pairs, &RouteRequest::default())?.queries;
    /// assert_eq!(answers[0].length, 1.0);
    /// assert!(answers[1].route.is_none());
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    pub fn routes(&self, pairs: &[(Cell, Cell)], request: &RouteRequest) -> Result<RoutesAnswer> {
        let mut held = (pairs.len() * size_of::<Query>()) as u64;
        self.counted(&request.control).check_memory(held)?;
        let mut answer = self.batch(&[], 0, request, &request.control)?;
        answer.queries.reserve_exact(pairs.len());
        while answer.queries.len() < pairs.len() {
            let mut batch = self.batch(pairs, answer.queries.len(), request, &request.control.clone().holding(held))?;
            held += batch.queries.iter().map(|query| size_of_val(query.path()) as u64).sum::<u64>();
            answer.queries.append(&mut batch.queries);
        }
        Ok(answer)
    }

    /// As [`Grid::routes`], for more queries than should be held at once.
    #[doc(hidden)]
    pub fn route_stream<'a>(
        &'a self,
        pairs: &'a [(Cell, Cell)],
        request: &'a RouteRequest,
        control: &Control,
    ) -> Result<RouteStream<'a>> {
        let first = self.batch(pairs, 0, request, control)?;
        Ok(RouteStream { first, grid: self, pairs, request, later_tally: Default::default() })
    }

    /// The answers to as many of the pairs, from this one on, as make a batch.
    fn batch(
        &self,
        all: &[(Cell, Cell)],
        first: usize,
        request: &RouteRequest,
        control: &Control,
    ) -> Result<RoutesAnswer> {
        if request.snap.is_some() {
            return Err(Error::conflict(Flag::Snap, Flag::Queries, "a query keeps to the cells that it names"));
        }
        self.check_symbols(&[])?;
        self.check_measured()?;
        let needs_paths = request.paths || self.other_spacing.is_some();
        let pairs = &all[first..all.len().min(first + if needs_paths { BATCH_WITH_PATHS } else { BATCH })];
        let (whole, count, total) = (control.clone(), pairs.len() as f64, all.len().max(1) as f64);
        let part = control.clone().holding(size_of_val(all) as u64).progress(move |done| {
            whole.report((first as f64 + done * count) / total).map_or(ControlFlow::Break(()), ControlFlow::Continue)
        });
        let options = request.options(self)?.omit_path(!needs_paths).control(self.counted(&part));
        let query = |(&(from, to), route): (&(Cell, Cell), gridcleave::Result<Route>)| Query {
            from,
            to,
            length: route.as_ref().map_or(0.0, |route| self.length(route)),
            route: route.ok(),
        };
        Ok(RoutesAnswer {
            queries: pairs.iter().zip(self.terrain().routes(pairs, &options)?).map(query).collect(),
            question: Question::new(self.scope(control), request.rules(self)),
            shown: request.shown(self, request.paths),
        })
    }
}

impl RouteStream<'_> {
    /// Answers the batches after the first, and hands each to `visit`.
    pub fn later<E: From<Error>>(
        &self,
        control: &Control,
        mut visit: impl FnMut(&RoutesAnswer) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut next, mut sums) = (self.first.queries.len(), [0; 2]);
        while next < self.pairs.len() {
            let batch = self.grid.batch(self.pairs, next, self.request, control)?;
            visit(&batch)?;
            let [found, blocked] = tally(&batch);
            (next, sums) = (next + batch.queries.len(), [sums[0] + found, sums[1] + blocked]);
        }
        self.later_tally.iter().zip(sums).for_each(|(kept, sum)| kept.store(sum, Relaxed));
        Ok(())
    }

    /// Once all have been read: how many queries have a route, and how many a blocked start.
    pub fn tally(&self) -> [usize; 2] {
        let first = tally(&self.first);
        [0, 1].map(|kind| first[kind] + self.later_tally[kind].load(Relaxed))
    }
}

fn tally(batch: &RoutesAnswer) -> [usize; 2] {
    let routes = || batch.queries.iter().filter_map(|query| query.route.as_ref());
    [routes().filter_map(Route::cost).count(), batch.queries.len() - routes().count()]
}
