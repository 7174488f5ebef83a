//! A line's cells as a raster that holds against diagonal movers too.

use super::super::problem::Problem;
use crate::Mask;
use crate::grid::Neighbourhood;

/// `cells` stop side steps. Wherever the inside still touches the way to the target at a corner, this adds one of
/// those two cells: one that may be blocked, or else one of neither region, and of two alike the outer.
pub(in super::super) fn closed_at_corners(problem: &Problem<'_>, mut cells: Mask) -> Mask {
    let (frame, inside) = (problem.frame, problem.reach(&problem.source, &cells));
    let beyond = frame.reach_by(Neighbourhood::Eight, &problem.target, &problem.open.without(&cells).without(&inside));
    let regions = problem.source.union(&problem.target);
    let reluctance = |index: usize| (frame.cell(index).is_none(), regions.get(index), !problem.blockable.get(index));
    for inner in frame.around_by(Neighbourhood::Eight, &beyond).intersection(&inside).positions() {
        for outer in [1, 3, 5, 7].map(|step| frame.step(inner, step)) {
            if beyond.get(outer) && !cells.get(outer) && !cells.get(inner) {
                cells.set(if reluctance(inner) < reluctance(outer) { inner } else { outer });
            }
        }
    }
    cells
}
