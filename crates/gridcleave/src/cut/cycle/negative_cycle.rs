//! Proves a chain the cheapest, or finds a cheaper one, by a search for negative cycles.
//!
//! Let a step across the slit earn the best chain's cost one way, and pay it the other way. A cheaper chain is then a
//! cycle of negative cost, and labels that no step can lower prove that there is none. Each *pass* takes the steps across
//! the slit that lower a label, and spreads the gain by Dijkstra's search. A cycle among the labels' parents is a
//! cheaper chain. Paths soon run together, so two or three passes are the rule.

use super::super::plane::Plane;
use super::Chain;
use super::bounds::Bounds;
use super::frontier::{Fan, Unreached};
use super::slit::Slit;
use crate::memory::{filled, prefetch};
use crate::queue::{Queue, Visit};
use crate::{Mask, Result};

/// Give up after this many passes, or this many visits for each cell.
const MOST_PASSES: usize = 250;
const MOST_VISITS: usize = 60;

struct BellmanFord<'a> {
    plane: &'a Plane<'a>,
    slit: &'a Slit,
    bounds: &'a Bounds,
    offsets: [usize; 8],
    /// The cells that a chain cheaper than the best might use.
    open: Mask,
    /// At most 0.
    labels: Vec<f64>,
    /// 8 + the step that set each label, or 0.
    entered: Vec<u8>,
    /// Keys are a cell's label plus its cost, above the pass's lowest label.
    queue: Queue<Visit>,
    fan: Fan,
    visits: usize,
}

/// Makes `best` the cheapest chain of all, and tells whether it got that far.
pub(super) fn improve(plane: &Plane<'_>, slit: &Slit, bounds: &Bounds, best: &mut Chain) -> Result<bool> {
    let (layout, costs) = (plane.layout(), &plane.problem.terrain.costs);
    let (offsets, span) = (layout.offsets(), (2.0 * costs.most / bounds.unit).clamp(64.0, 4096.0) as usize);
    let mut crossings = Vec::new();
    for index in slit.nodes.iter().map(|node| node / 2) {
        for (step, next) in plane.chain().steps().map(|step| (step, plane.problem.frame.step(index, step))) {
            if plane.usable.get(index) && plane.usable.get(next) && slit.turns(index, step) != 0 {
                crossings.extend([(index, step), (next, step ^ 4)]);
            }
        }
    }
    let queue = Queue::new(span as f64 * bounds.unit, span);
    let (open, fan) = (plane.problem.frame.blank(), Fan::new(layout, 1));
    let mut search = BellmanFord {
        plane,
        slit,
        bounds,
        offsets,
        open,
        labels: Vec::new(),
        entered: Vec::new(),
        queue,
        fan,
        visits: 0,
    };
    let (mut scale, mut narrowed) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..MOST_PASSES {
        if !bounds.leave_hope(best.cost) {
            return Ok(true);
        } else if search.visits > MOST_VISITS * layout.len() {
            break;
        } else if best.cost < scale / 8.0 {
            // Labels are sums of multiples of the best cost, and would swallow a much smaller one.
            scale = best.cost;
            (search.labels, search.entered) = (filled(0.0, layout.len()), filled(0, layout.len()));
        }
        if best.cost < narrowed {
            narrowed = best.cost;
            search.open = bounds.corridor(plane, best.cost);
        }
        let is_exact = costs.whole && scale * (MOST_PASSES as f64) < 2f64.powi(53);
        let seeds = search.cross(&crossings, best.cost, if is_exact { 0.0 } else { 1e-12 * scale });
        if seeds.is_empty() {
            return Ok(is_exact || !costs.whole || best.cost >= 2f64.powi(54));
        }
        search.spread(&seeds)?;
        search.find_cycles(&seeds, best);
    }
    Ok(false)
}

impl BellmanFord<'_> {
    /// Takes the steps across the slit that gain more than rounding, and returns the cells that they enter.
    fn cross(&mut self, crossings: &[(usize, usize)], toll: f64, rounding: f64) -> Vec<usize> {
        let mut seeds = Vec::new();
        for &(index, step) in crossings {
            let next = self.plane.problem.frame.step(index, step);
            let label = self.labels[index] + self.plane.cost(index) - toll * f64::from(self.slit.turns(index, step));
            if label < self.labels[next] - rounding && self.open.get(index) && self.open.get(next) {
                (self.labels[next], self.entered[next]) = (label, 8 + step as u8);
                seeds.push(next);
            }
        }
        seeds.sort_unstable();
        seeds.dedup();
        seeds
    }

    /// Every way out of a cell costs the same, so a cell's first offer in a pass is its best.
    fn spread(&mut self, seeds: &[usize]) -> Result<()> {
        let Self { plane, slit, bounds, offsets, open, labels, entered, queue, fan, visits } = self;
        let lowest = seeds.iter().map(|&index| labels[index]).fold(0.0, f64::min);
        let visit = |index: usize, key: f64| Visit {
            key: key + bounds.exact_cost(index).unwrap_or_else(|| plane.cost(index)),
            index: index as u32,
        };
        queue.clear();
        seeds.iter().for_each(|&index| queue.push(visit(index, labels[index] - lowest + 0.0)));
        let (mut unreached, mut ties) = (Unreached::new(open, plane.chain()), Vec::new());
        while let Some(key) = queue.pop_ties(&mut ties).filter(|key| key + lowest < 0.0) {
            for ties in ties.chunks(Fan::CELLS) {
                for index in ties.iter().map(|visit| visit.index as usize) {
                    if !bounds.is_near_slit(2 * index) {
                        fan.add(index as u32, unreached.take_around(index));
                        continue;
                    }
                    for (step, next) in plane.chain().steps().map(|step| (step, plane.problem.frame.step(index, step)))
                    {
                        if slit.turns(index, step) == 0 && unreached.take(next) {
                            fan.add_one(next, step as u8);
                        }
                    }
                }
                for (next, step) in fan.drain() {
                    if key + lowest < labels[next] {
                        (labels[next], entered[next]) = (key + lowest, 8 + step);
                        queue.push(visit(next, key));
                        prefetch(labels, next.wrapping_add(offsets[usize::from(step % 8)]));
                    }
                }
                *visits += ties.len();
                if *visits % (1 << 16) < ties.len() {
                    plane.problem.control.report(0.9)?;
                }
            }
        }
        Ok(())
    }

    /// Follows parents back from each seed, and keeps any cycle round the source that is cheaper than the best.
    fn find_cycles(&self, seeds: &[usize], best: &mut Chain) {
        let (mut seen, mut path) = (self.plane.problem.frame.blank(), Vec::new());
        let back = |index: usize| self.entered[index].checked_sub(8).map(|step| usize::from(step ^ 4));
        for &seed in seeds {
            path.clear();
            let mut index = seed;
            while let (false, Some(step)) = (seen.get(index), back(index)) {
                seen.set(index);
                path.push(index);
                index = self.plane.problem.frame.step(index, step);
            }
            let Some(first) = path.iter().position(|&on_path| on_path == index) else { continue };
            let cycle = &path[first..];
            let turns: i32 = cycle.iter().filter_map(|&index| Some(self.slit.turns(index, back(index)?))).sum();
            if turns != 0 {
                best.consider(self.plane, cycle.to_vec());
            }
        }
    }
}
