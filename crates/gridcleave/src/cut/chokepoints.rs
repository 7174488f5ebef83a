//! The cells that would part the regions all alone.

use std::collections::VecDeque;

use super::bfs::shortest_path;
use super::problem::Problem;
use crate::{Cell, Result};

/// Every chokepoint lies on any one path. Walk along it, and flood the rest of the map from the part behind: a cell is
/// a chokepoint if the flood has not yet touched the path beyond it. Linear in the cells.
pub(super) fn chokepoints(problem: &Problem<'_>) -> Result<Vec<Cell>> {
    problem.check_memory(6)?;
    let (frame, guarded) = (problem.frame, problem.guarded());
    let path = shortest_path(frame, &guarded, &problem.target, &problem.open);
    let mut places = vec![0u32; frame.layout.len()];
    path.iter().zip(0..).for_each(|(&index, place)| places[index] = place);
    problem.target.positions().for_each(|index| places[index] = u32::MAX);
    let mut unseen = problem.open.without(&guarded);
    let mut flood = VecDeque::from_iter(guarded.positions().filter(|index| Some(index) != path.first()));
    let (mut found, mut furthest, mut visited) = (Vec::new(), 0, 0usize);
    for (&on_path, place) in path.iter().zip(0..) {
        while let Some(index) = flood.pop_front() {
            for next in frame.neighbourhood.steps().map(|step| frame.step(index, step)) {
                if unseen.get(next) {
                    unseen.unset(next);
                    furthest = furthest.max(places[next]);
                    flood.extend((places[next] == 0).then_some(next));
                }
            }
            visited += 1;
            if visited % (1 << 16) == 0 {
                problem.control.report(1.0)?;
            }
        }
        if furthest == u32::MAX {
            break;
        } else if furthest <= place && problem.blockable.get(on_path) {
            found.extend(frame.cell(on_path));
        }
        flood.push_back(on_path);
    }
    found.sort_unstable();
    Ok(found)
}
