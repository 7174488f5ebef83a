//! Proves a chain the cheapest, or finds a cheaper one, by searching round and round the source.
//!
//! Let a step across the slit earn the best chain's cost one way, and pay it the other way. A cheaper chain is then a
//! cycle of negative cost, and labels that no step can lower prove that there is none. Each *lap* takes the steps across
//! the slit that lower a label, and spreads the gain by Dijkstra's search. A cycle among the labels' parents is a
//! cheaper chain. Paths soon run together, so two or three laps are the rule.

use super::Chain;
use super::bounds::Bounds;
use super::patches::Plane;
use super::slit::Slit;
use crate::Result;
use crate::grid::bits_of;
use crate::memory::{filled, prefetch};
use crate::queue::{Keyed, Queue};

/// Give up after this many laps, or this many visits for each cell.
const MOST_LAPS: usize = 250;
const MOST_VISITS: usize = 60;

#[derive(Clone, Copy)]
struct Visit {
    /// `label`, above the lap's lowest.
    key: f64,
    /// The cell's label plus its cost.
    label: f64,
    index: u32,
}

impl Keyed for Visit {
    fn key(&self) -> f64 {
        self.key
    }
}

struct Laps<'a> {
    plane: &'a Plane<'a>,
    slit: &'a Slit,
    bounds: &'a Bounds,
    offsets: [usize; 8],
    /// At most 0. Cells that no chain may use have −∞.
    labels: Vec<f64>,
    /// 8 + the step that set each label, or 0.
    entered: Vec<u8>,
    queue: Queue<Visit>,
    visits: usize,
}

/// Makes `best` the cheapest chain of all, and tells whether it got that far.
pub(super) fn improve(plane: &Plane<'_>, slit: &Slit, bounds: &Bounds, best: &mut Chain) -> Result<bool> {
    let (layout, costs) = (plane.site.layout, &plane.site.terrain.costs);
    let (offsets, span) = (layout.offsets(), (2.0 * costs.most / bounds.unit).clamp(64.0, 4096.0) as usize);
    let mut crossings = Vec::new();
    for index in slit.nodes.iter().map(|node| node / 2) {
        for (step, next) in bits_of(plane.steps().into()).map(|step| (step, index.wrapping_add(offsets[step]))) {
            if plane.usable.get(index) && plane.usable.get(next) && slit.turns(index, step) != 0 {
                crossings.extend([(index, step), (next, step ^ 4)]);
            }
        }
    }
    let queue = Queue::new(span as f64 * bounds.unit, span);
    let mut laps = Laps { plane, slit, bounds, offsets, labels: Vec::new(), entered: Vec::new(), queue, visits: 0 };
    let (mut scale, mut narrowed) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..MOST_LAPS {
        if !bounds.leave_hope(best.cost) {
            return Ok(true);
        } else if laps.visits > MOST_VISITS * layout.len() {
            break;
        } else if best.cost < scale / 8.0 {
            // Labels are sums of multiples of the best cost, and would swallow a much smaller one.
            scale = best.cost;
            (laps.labels, laps.entered) = (filled(0.0, layout.len()), filled(0, layout.len()));
        }
        if best.cost < narrowed {
            narrowed = best.cost;
            laps.narrow(best.cost);
        }
        let is_exact = costs.whole && scale * (MOST_LAPS as f64) < 2f64.powi(53);
        let seeds = laps.cross(&crossings, best.cost, if is_exact { 0.0 } else { 1e-12 * scale });
        if seeds.is_empty() {
            return Ok(is_exact || !costs.whole || best.cost >= 2f64.powi(54));
        }
        laps.spread(&seeds)?;
        laps.find_cycles(&seeds, best);
    }
    Ok(false)
}

impl Laps<'_> {
    /// Shuts the cells that no chain cheaper than this can use.
    fn narrow(&mut self, best: f64) {
        let limit = self.bounds.limit(best);
        for (index, label) in self.labels.iter_mut().enumerate() {
            *label = if self.bounds.is_below(index, limit) { *label } else { f64::NEG_INFINITY };
        }
    }

    /// Takes the steps across the slit that gain more than rounding, and returns the cells that they enter.
    fn cross(&mut self, crossings: &[(usize, usize)], toll: f64, rounding: f64) -> Vec<usize> {
        let mut seeds = Vec::new();
        for &(index, step) in crossings {
            let next = index.wrapping_add(self.offsets[step]);
            let label = self.labels[index] + self.plane.cost(index) - toll * f64::from(self.slit.turns(index, step));
            if label < self.labels[next] - rounding && label.is_finite() {
                (self.labels[next], self.entered[next]) = (label, 8 + step as u8);
                seeds.push(next);
            }
        }
        crate::sort::sort_by_key(&mut seeds, |&index| index);
        seeds.dedup();
        seeds
    }

    fn spread(&mut self, seeds: &[usize]) -> Result<()> {
        let Self { plane, slit, bounds, offsets, labels, entered, queue, visits } = self;
        let lowest = seeds.iter().map(|&index| labels[index]).fold(0.0, f64::min);
        let visit = |index: usize, label: f64| {
            let label = label + bounds.exact_cost(index).unwrap_or_else(|| plane.cost(index));
            Visit { key: label - lowest + 0.0, label, index: index as u32 }
        };
        queue.clear();
        seeds.iter().for_each(|&index| queue.push(visit(index, labels[index])));
        while let Some(Visit { label, index, .. }) = queue.pop().filter(|visit| visit.label < 0.0) {
            let index = index as usize;
            let lower = |step: usize| u8::from(label < labels[index.wrapping_add(offsets[step])]) << step;
            let mut steps = (0..8).fold(0, |steps, step| steps | lower(step)) & plane.steps();
            if bounds.is_near_slit(2 * index) {
                bits_of(steps.into()).filter(|&step| slit.turns(index, step) != 0).for_each(|step| steps ^= 1 << step);
            }
            for step in bits_of(steps.into()) {
                let next = index.wrapping_add(offsets[step % 8]);
                (labels[next], entered[next]) = (label, 8 + step as u8);
                queue.push(visit(next, label));
                prefetch(labels, next.wrapping_add(offsets[step % 8]));
            }
            *visits += 1;
            if *visits % (1 << 16) == 0 {
                plane.site.control.report(0.9)?;
            }
        }
        Ok(())
    }

    /// Follows parents back from each seed, and keeps any cycle round the source that is cheaper than the best.
    fn find_cycles(&self, seeds: &[usize], best: &mut Chain) {
        let (mut seen, mut trail) = (self.plane.site.blank(), Vec::new());
        let back = |index: usize| self.entered[index].checked_sub(8).map(|step| usize::from(step ^ 4));
        for &seed in seeds {
            trail.clear();
            let mut index = seed;
            while let (false, Some(step)) = (seen.get(index), back(index)) {
                seen.set(index);
                trail.push(index);
                index = index.wrapping_add(self.offsets[step]);
            }
            let Some(first) = trail.iter().position(|&on_trail| on_trail == index) else { continue };
            let cycle = &trail[first..];
            let turns: i32 = cycle.iter().filter_map(|&index| Some(self.slit.turns(index, back(index)?))).sum();
            if turns != 0 {
                best.consider(self.plane, cycle.to_vec());
            }
        }
    }
}
