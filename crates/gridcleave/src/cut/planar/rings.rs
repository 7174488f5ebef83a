//! Branch and bound over stretches of the slit.
//!
//! The shortest path from any cell of a stretch to any cell of it at the other parity bounds every chain through the
//! stretch. If it ends where it began, it is the cheapest of them. If not, the stretch is split between its two ends.

use std::ops::Range;

use super::Chain;
use super::bounds::Bounds;
use super::patches::Plane;
use super::slit::Slit;
use crate::Result;
use crate::grid::bits_of;
use crate::queue::{Keyed, Queue};

/// Give up after settling this many nodes for each cell. Real maps stay under 1.
const PATIENCE: usize = 24;

/// How a settled node was entered: 8 + the step, or this. An unsettled node has 0.
const START: u8 = 1;

/// Costs are doubled, so that halves are exact.
#[derive(Clone, Copy)]
struct Visit {
    estimate: f64,
    /// With the first cell counted half.
    cost: f64,
    node: u32,
    entered: u8,
}

impl Keyed for Visit {
    fn key(&self) -> f64 {
        self.estimate
    }
}

struct Search<'a> {
    plane: &'a Plane<'a>,
    slit: &'a Slit,
    bounds: &'a Bounds,
    queue: Queue<Visit>,
    entered: Vec<u8>,
    settled: Vec<u32>,
    work: usize,
}

/// A path between two places on the slit.
struct Arc {
    ends: [usize; 2],
    /// In units of cost, with both ends counted half.
    cost: f64,
    cells: Vec<usize>,
}

/// Makes `best` the cheapest chain of all, and tells whether it got that far.
pub(super) fn improve(plane: &Plane<'_>, slit: &Slit, bounds: &Bounds, best: &mut Chain) -> Result<bool> {
    let (cells, span) =
        (plane.site.layout.len(), (8.0 * plane.site.terrain.costs.most / bounds.unit).clamp(64.0, 16384.0));
    let queue = Queue::new(span * bounds.unit, (span as usize).min(2048));
    let mut search = Search { plane, slit, bounds, queue, entered: vec![0; 2 * cells], settled: Vec::new(), work: 0 };
    // Within rounding, an equal chain is no better.
    let margin = if plane.site.terrain.costs.whole { 1.0 } else { 1.0 - 1e-12 };
    let mut stretches = vec![(0.0, 0..slit.nodes.len())];
    while let Some(lowest) =
        (0..stretches.len()).min_by(|&one, &other| f64::total_cmp(&stretches[one].0, &stretches[other].0))
    {
        let (bound, stretch) = stretches.swap_remove(lowest);
        if bound >= best.cost * margin {
            break;
        }
        search.work += stretches.len();
        if search.work > PATIENCE * cells {
            return Ok(false);
        }
        let Some(Arc { ends: [first, last], cost, cells }) = search.shortest(&stretch, best.cost * margin)? else {
            continue;
        };
        if first == last {
            *best = Chain { cells, cost };
        } else {
            let middle = first.midpoint(last) + 1;
            stretches.extend([(cost, stretch.start..middle), (cost, middle..stretch.end)]);
        }
    }
    Ok(true)
}

impl Search<'_> {
    /// The shortest path from the stretch back to it, if that costs less than `limit`.
    fn shortest(&mut self, stretch: &Range<usize>, limit: f64) -> Result<Option<Arc>> {
        let Self { plane, slit, bounds, queue, entered, settled, work } = self;
        let (limit, price) = (2.0 * limit, |node: usize| 2.0 * plane.cost(node / 2));
        queue.clear();
        settled.drain(..).for_each(|node| entered[node as usize] = 0);
        let offer = |queue: &mut Queue<Visit>, node: usize, cost: f64, to_go: f64, entered: u8| {
            if cost + to_go < limit {
                queue.push(Visit { estimate: (cost + to_go).max(0.0), cost, node: node as u32, entered });
            }
        };
        for &node in &slit.nodes[stretch.clone()] {
            if let Some(to_go) = bounds.to_go(node) {
                offer(queue, node, price(node) / 2.0, to_go, START);
            }
        }
        *work += stretch.len();
        let end = |node: usize| {
            bounds.is_near_slit(node).then(|| slit.place(node ^ 1).filter(|place| stretch.contains(place))).flatten()
        };
        while let Some(visit) = queue.pop() {
            let node = visit.node as usize;
            if entered[node] != 0 {
                continue;
            }
            entered[node] = visit.entered;
            settled.push(visit.node);
            if let Some(last) = end(node) {
                let before = |&node: &usize| {
                    entered[node].checked_sub(8).map(|step| bounds.after(slit, node, usize::from(step ^ 4)))
                };
                let nodes = Vec::from_iter(std::iter::successors(Some(node), before));
                let first = slit.place(nodes[nodes.len() - 1]).expect("paths start on the slit");
                let cells = nodes.into_iter().map(|node| node / 2).collect();
                return Ok(Some(Arc { ends: [first, last], cost: visit.estimate / 2.0, cells }));
            }
            for step in bits_of(plane.steps().into()) {
                let next = bounds.after(slit, node, step);
                if let (0, Some(to_go)) = (entered[next], bounds.to_go(next)) {
                    let to_go = if end(next).is_some() { -price(next) / 2.0 } else { to_go };
                    offer(queue, next, visit.cost + price(next), to_go, 8 + step as u8);
                }
            }
            *work += 1;
            if *work % (1 << 14) == 0 {
                plane.site.control.report(0.9)?;
            }
        }
        Ok(None)
    }
}
