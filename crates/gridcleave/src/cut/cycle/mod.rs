//! The engine for one source patch and one target patch, which parts them by shortest paths and not by flow.
//!
//! The cheapest cut is the cheapest closed [chain](super::plane) that parts the patches (Itai and Shiloach, "Maximum
//! flow in planar networks", 1979), which is one that crosses a line between them an odd number of times. Any line will
//! do as this *slit*, and chains may cross themselves. A cylinder is planar too, so chains may also go round one.
//!
//! A *node* is a cell and the parity of the crossings so far. The answer is the shortest path from some cell of the
//! slit to the same cell with the other parity.
//!
//! 1. [`bounds`] searches once from the whole slit. That leaves a corridor of cells that might be on a cheaper chain
//!    than the best so far.
//! 2. [`negative_cycle`] finds the cheapest chain in the corridor. If that takes too long, another engine takes over.

mod bounds;
mod frontier;
mod negative_cycle;
mod slit;

use super::plane::Plane;
use crate::{Mask, Result};

pub(super) const BYTES_PER_CELL: usize = 17;

/// Cells that part the patches. One that is listed twice is paid for twice.
struct Chain {
    cells: Vec<usize>,
    cost: f64,
}

impl Chain {
    /// Becomes these cells if they cost less.
    fn consider(&mut self, plane: &Plane<'_>, cells: Vec<usize>) {
        let cost = cells.iter().fold(0.0, |sum, &index| sum + plane.cost(index));
        if cost < self.cost {
            *self = Self { cells, cost };
        }
    }
}

/// A cheapest cut, which may hold needless free cells. `None` if this engine cannot tell.
pub(super) fn cut(plane: &Plane<'_>) -> Result<Option<Mask>> {
    let problem = plane.problem;
    problem.check_memory(BYTES_PER_CELL)?;
    let slit = slit::Slit::new(plane);
    let mut best = Chain { cells: Vec::new(), cost: f64::INFINITY };
    for patch in [&plane.source, &plane.target] {
        best.consider(plane, problem.frame.around(patch).intersection(&plane.paid).positions().collect());
    }
    let Some(bounds) = bounds::Bounds::new(plane, &slit, &mut best)? else { return Ok(None) };
    if !negative_cycle::improve(plane, &slit, &bounds, &mut best)? {
        return Ok(None);
    }
    let mut cells = problem.frame.blank();
    best.cells.into_iter().for_each(|index| cells.set(index));
    Ok(Some(cells.intersection(&plane.paid)))
}
