//! Routes at any angle.
//!
//! A field by [sweeps](super::sweeps) solves the eikonal equation. The [`descent`] follows it back along cells, and
//! that way is [pulled tight](tighten) by changes that lower its exact cost on the [`ground`]. On even ground, the field
//! is too coarse to tell on which side of a small wall to pass, so there the shortest line among the walls' corners is
//! found by [`visibility`].

mod descent;
mod ground;
mod metric;
mod tighten;
mod visibility;

use ground::{Ground, Point};

use super::answer::{Route, Routes, Tradeoff};
use super::dial::{self, Dial};
use super::query::{Goal, Path, Query};
use super::sweeps::{self, Swept, Ways};
use crate::{Cell, Region, Result, Spacing, Terrain};

/// A field, and beside it at times a search in eight directions.
pub(super) const BYTES_PER_CELL: u64 = 8 + dial::BYTES_PER_NODE;

impl Terrain {
    /// The length of one of its routes under other step lengths: that of the line if it has one, else that of the path.
    pub fn measure(&self, route: &Route, spacing: &Spacing) -> f64 {
        let Some(line) = route.line() else { return spacing.length(route.path()) };
        let ground = Ground::new(self);
        line.windows(2).fold(0.0, |sum, pair| sum + ground.length(spacing, pair[0], ground.copy_near(pair[1], pair[0])))
    }
}

/// The route to the query's goal, if there is one.
pub(super) fn route(query: &Query<'_>, lists_tradeoff: bool) -> Result<Route> {
    let Goal::Any(target) = query.goal else { unreachable!("a route ends in a region") };
    let found = if query.targets().next().is_some() { Lines::search(query)?.route(target)? } else { None };
    let route = found.unwrap_or_else(|| Route { line: Some(Vec::new()), ..Routes::new(query).best(false) });
    let tradeoff = lists_tradeoff.then(|| Vec::from_iter(route.cost.map(|cost| Tradeoff { breaches: 0, cost })));
    Ok(Route { tradeoff, ..route })
}

/// The least costs from starts that cost nothing, and the lines to them.
pub(super) struct Lines<'a> {
    query: &'a Query<'a>,
    field: Swept,
    ground: Ground<'a>,
}

impl<'a> Lines<'a> {
    pub(super) fn search(query: &'a Query<'a>) -> Result<Self> {
        query.meter.reserve(query.terrain.layout.len() as u64 * dial::BYTES_PER_NODE)?;
        Ok(Self { query, field: sweeps::at_any_angle(query, sweeps::plan(query))?, ground: Ground::new(query.terrain) })
    }

    /// A cell's cost in the field; `inf` if the search ended short of it.
    pub(super) fn cost(&self, cell: Cell) -> f64 {
        self.field.cost(cell)
    }

    /// The route between the sources and the cheapest cell of a region, in the order of travel, if any was reached.
    pub(super) fn route(&self, ends: &Region) -> Result<Option<Route>> {
        let cheapest = self.query.ends_in(ends).min_by_key(|&cell| self.cost(cell).to_bits());
        let Some(end) = cheapest.filter(|&cell| self.cost(cell).is_finite()) else { return Ok(None) };
        let descended = descent::path(self.query, &self.ground, &self.field, end);
        let mut best = descended.map(|path| self.pull(path, ends)).transpose()?;
        // The field is never above the cost in eight directions. A line that is above the field may be.
        if best.as_ref().is_none_or(|best| best.cost > self.cost(end))
            && let Some((most, path)) = self.in_eight_directions(ends)?
            && best.as_ref().is_none_or(|best| best.cost > most)
        {
            let line = self.pull(path, ends)?;
            debug_assert!(line.cost <= most * (1.0 + 1e-9));
            best = Some(Line { cost: line.cost.min(most), ..line });
        }
        Ok(best.filter(|line| line.cost <= self.query.max_cost).map(|line| self.ground.route(&line)))
    }

    /// The cheapest path from the sources, after its cost.
    fn in_eight_directions(&self, ends: &Region) -> Result<Option<(f64, Path)>> {
        let query = &Query { goal: Goal::Any(ends), max_cost: f64::MAX, ..*self.query };
        query.meter.reserve(query.terrain.layout.len() as u64 * BYTES_PER_CELL)?;
        let dial = &mut Dial::default();
        let path = Ways::search(query, dial)?.path_to(|| query.targets())?;
        Ok(path.map(|path| (query.step_costs().of_path(&path), path)))
    }

    /// The best line that can be made of a path from the sources.
    fn pull(&self, mut path: Path, ends: &Region) -> Result<Line> {
        let (query, ground) = (self.query, &self.ground);
        let starts = || query.starts().map(|(cell, _)| cell);
        let mut regions = [
            visibility::nearest(starts(), path[0]),
            visibility::nearest(query.ends_in(ends), *path.last().expect("a path has a cell")),
        ];
        if query.is_backward {
            path.reverse();
            regions.reverse();
        }
        let line = tighten::tighten(ground, ground.unrolled(&path), query.meter.control)?;
        let meter = query.meter.holding(8 * query.terrain.layout.len() as u64);
        let Some(points) = visibility::shorter(ground, &line.points, &regions, meter)? else { return Ok(line) };
        let shorter = tighten::tighten(ground, points, query.meter.control)?;
        Ok(if shorter.cost < line.cost { shorter } else { line })
    }
}

/// Straight stretches, with their exact cost.
struct Line {
    points: Vec<Point>,
    cost: f64,
}
