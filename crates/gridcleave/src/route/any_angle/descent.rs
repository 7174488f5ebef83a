//! Follows a field back from a cell to its source.
//!
//! Each cell's cost comes from a point between two of its neighbours. The path goes on to whichever of them keeps it
//! nearest to the sum of those true directions, as a digital line does. So it passes obstacles on the field's side.

use super::ground::{Ground, Point, between};
use crate::Cell;
use crate::grid::STEPS;
use crate::route::query::{Path, Query};
use crate::route::sweeps::Swept;

/// The line between two neighbours is tried at this many intervals.
const SAMPLES: usize = 12;

/// A path from the source. `None` if it comes to a plateau, where the field shows no direction.
pub(super) fn path(query: &Query<'_>, ground: &Ground<'_>, field: &Swept, end: Cell) -> Option<Path> {
    let (terrain, moves) = (query.terrain, query.moves());
    let offsets = STEPS.map(|(down, right)| [f64::from(down), f64::from(right)]);
    let (mut path, mut cell, mut lag) = (vec![end], end, [0.0; 2]);
    while field.cost(cell) > 0.0 {
        let centre = [cell.row as f64, cell.col as f64];
        let last_stretch = |by: Point| {
            let point = [centre[0] + by[0], centre[1] + by[1]];
            let [from, to] = if query.is_backward { [centre, point] } else { [point, centre] };
            ground.cost(from, to, f64::MAX)
        };
        let neighbours: [Option<(Cell, f64)>; 8] = std::array::from_fn(|step| {
            let next =
                terrain.lattice.stepped(cell, step).filter(|_| moves[terrain.layout.index(cell)] >> step & 1 == 1)?;
            Some((next, field.cost(next))).filter(|&(_, cost)| cost < field.cost(cell))
        });
        // The least offer, the direction that it comes from, and the steps on either side of that.
        let mut best = (f64::INFINITY, [0.0; 2], [0; 2]);
        for (step, (_, cost)) in (0..8).filter_map(|step| Some((step, neighbours[step]?))) {
            let other = (step + 1) % 8;
            let (other, further, samples) =
                neighbours[other].map_or((step, cost, 1), |(_, cost)| (other, cost, SAMPLES));
            for share in (0..samples).map(|nth| nth as f64 / SAMPLES as f64) {
                let by = between(offsets[step], offsets[other], share);
                let offer = cost + share * (further - cost) + last_stretch(by);
                if offer < best.0 {
                    best = (offer, by, [step, if share > 0.0 { other } else { step }]);
                }
            }
        }
        // Where a cell owes its cost to one that is no cheaper, the best of these is a needless detour.
        let (_, by, steps) =
            Some(best).filter(|best| best.0 - field.cost(cell) <= 0.5 * last_stretch(best.1) && best.0.is_finite())?;
        let lags = steps.map(|step| [0, 1].map(|axis| (lag[axis] + by[axis] - offsets[step][axis]).clamp(-1.0, 1.0)));
        let nearer = usize::from(lags[1][0].hypot(lags[1][1]) < lags[0][0].hypot(lags[0][1]));
        (cell, lag) = (neighbours[steps[nearer]]?.0, lags[nearer]);
        path.push(cell);
    }
    path.reverse();
    query.starts().any(|(start, _)| start == cell).then_some(path)
}
