//! The engine for a barrier that is priced by length.
//!
//! Centres, corners and the half steps between them form a planar graph, whose faces are triangles. The cheapest
//! barrier is a minimum cut among those, and [`potentials`](super::potentials) gives the maximum flow. No two lines
//! share a cost here, so that flow needs no mending: the barrier is the outline of the triangles that it leaves within
//! the source's reach. Among very many patches, a general flow on that [`network`] takes over.
//!
//! Costs are rounded down to whole amounts, on a scale that suits some known barrier. If rounding could have moved the
//! answer by 5e-10, the barrier just found gives a finer scale.

mod corners;
mod lengths;
mod network;
mod outline;
mod triangles;

pub(super) use corners::closed_at_corners;
use lengths::{HalfSteps, LineMetric};
use outline::Outline;
use triangles::{Ways, flood};

use super::amount::finest_unit;
use super::answer::CutLine;
use super::options::Nearest;
use super::plane::Plane;
use super::potentials::{Budget, Metric, Potentials, WIDE_BITS, maximise};
use super::problem::Terminals;
use crate::grid::bits_of;
use crate::{Mask, Result};

pub(super) const BYTES_PER_CELL: usize = Potentials::<LineMetric>::BYTES_PER_CELL;

pub(super) struct Barrier {
    pub(super) lines: Vec<CutLine>,
    /// The cells that they pass through.
    pub(super) cells: Mask,
}

pub(super) fn cost(lines: &[CutLine]) -> f64 {
    lines.iter().fold(0.0, |sum, line| sum + line.cost)
}

pub(super) fn cut(
    plane: &Plane<'_>,
    terminals: &Terminals,
    nearest: Option<Nearest>,
    budget: Budget,
) -> Result<Barrier> {
    let problem = plane.problem;
    problem.check_memory(BYTES_PER_CELL)?;
    let halves = HalfSteps::new(problem.terrain, problem.frame)?;
    let (shortest, longest) = halves.range();
    // Costs are counted here for the longest half step. The line that hugs the source has at most eight in a cell.
    let mut unit = finest_unit(8.0 * problem.total(&terminals.firsts), WIDE_BITS);
    loop {
        let metric = LineMetric::new(&halves, unit);
        let has_free_steps = problem.terrain.costs.least / unit * (shortest / longest) < 2.0;
        let side = side(plane, &metric, budget, nearest == Some(Nearest::Target), has_free_steps)?;
        let outline = Outline::new(plane, &side);
        let steps = outline.0.iter().flat_map(|(&index, &links)| bits_of(links.into()).map(move |step| (index, step)));
        let (total, counted) = steps.fold((0.0, 0.0), |(total, counted), (index, step)| {
            let cost = plane.cost(index) * (halves.of(index, step) / longest);
            (total + cost, counted + metric.half(index, metric.weight(plane.cost(index)), step) as f64 * unit)
        });
        let finer = finest_unit(2.0 * total, WIDE_BITS);
        if total - counted <= 5e-10 * total || finer >= unit {
            let mut cells = problem.frame.blank();
            outline.0.keys().for_each(|&index| cells.set(index));
            return Ok(Barrier { lines: outline.lines(plane, &halves), cells });
        }
        unit = finer;
    }
}

/// The triangles on one side of a cheapest barrier: the least that the source can have, or else the target.
fn side(
    plane: &Plane<'_>,
    metric: &LineMetric,
    budget: Budget,
    near_target: bool,
    has_free_steps: bool,
) -> Result<Vec<u8>> {
    let (own, other) = if near_target { (&plane.target, &plane.source) } else { (&plane.source, &plane.target) };
    let side = match maximise(plane, metric, 1 << WIDE_BITS, budget)?.map(|maximum| maximum.into_potentials()) {
        Some(potentials) => flood(plane, own, |_| 0, |cells| Ways::residual(&potentials, cells, near_target))?,
        None => network::side(plane, metric, near_target)?,
    };
    if !has_free_steps {
        return Ok(side);
    }
    // Free lines may enclose ground that neither region reaches. As with cells, it takes two floods to drop them.
    let walls = plane.usable.without(&plane.paid);
    let beyond = flood(plane, other, |block| side[block], |cells| Ways::between(&walls, cells))?;
    flood(plane, own, |block| beyond[block], |cells| Ways::between(&walls, cells))
}
