//! The engine for scattered patches that share a barrier: it first shuts out all that lies beyond one ring round them.
//!
//! Cheapest cuts are nested. Given one for a greater source, some cheapest cut for a lesser source lies within it, and
//! so does the one nearest that source (Gallo, Grigoriadis and Tarjan, 1989). The convex hull of the patches is a
//! greater source, and is one patch, so [`cycle`] soon finds its cut. All beyond that ring then counts as the target.
//! The other engines get a smaller map, and their flow need not spread to a far border.

mod hull;
mod window;

use window::Window;

use super::cycle;
use super::plane::Plane;
use super::problem::{Problem, Terminals};
use crate::{Mask, Result};

/// The ring pays only if hugging every patch costs at least this share of hugging their hull.
const CROWDED: f64 = 0.3;
/// Where costs have fractions, the ring may be a little off the cheapest, which must be lost in the cut's own cost.
const MOST_TIMES_THE_CUT: f64 = 8.0;

/// A cheapest cut, which `solve` finds within the ring. `None` if there is no ring, or it is of no use.
pub(super) fn cut(
    problem: &Problem<'_>,
    terminals: &Terminals,
    solve: impl FnOnce(&Problem<'_>) -> Result<Mask>,
) -> Result<Option<Mask>> {
    let Some((enclosed, ring_cost)) = ring(problem, terminals)? else { return Ok(None) };
    let Some(window) = Window::round(problem.frame, &enclosed)? else { return Ok(None) };
    let cut = window.paste(&solve(&window.problem(problem, enclosed))?);
    let is_exact = problem.terrain.costs.whole && ring_cost < 2f64.powi(53);
    Ok((is_exact || ring_cost <= MOST_TIMES_THE_CUT * problem.total(&cut)).then_some(cut))
}

/// The hull's cheapest cut with all inside it, and its cost.
fn ring(problem: &Problem<'_>, terminals: &Terminals) -> Result<Option<(Mask, f64)>> {
    let Some(wide) = widened(problem) else { return Ok(None) };
    let shores = wide.terminals();
    if shores.source.meets(&shores.target) || problem.total(&terminals.firsts) < CROWDED * wide.total(&shores.firsts) {
        return Ok(None);
    }
    let plane = Plane::new(&wide, &shores);
    let ring = plane.is_pair.then(|| cycle::cut(&plane)).transpose()?.flatten();
    Ok(ring.map(|ring| (wide.reach(&wide.source, &ring).union(&ring), wide.total(&ring))))
}

/// The problem whose source is the hull, walls and all. `None` if that takes in some of the target.
fn widened<'a>(problem: &Problem<'a>) -> Option<Problem<'a>> {
    let hull = Some(hull::convex_hull(&problem.guarded())).filter(|hull| !hull.meets(&problem.target))?;
    Some(Problem {
        open: problem.open.union(&hull),
        blockable: problem.blockable.without(&hull),
        protected: problem.frame.blank(),
        target: problem.target.clone(),
        source: hull,
        ..*problem
    })
}
