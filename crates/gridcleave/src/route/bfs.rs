//! The engine for fields on which all steps cost the same, as in most games: a breadth-first search.
//!
//! Whether a neighbour is new is a coin toss. So each step is taken from many cells of a level in one loop with no
//! branch, and the cells that it found then get their cost and direction in another.

use super::direction::{AT_SOURCE, UNREACHED, direction_of};
use super::query::{Query, Sources};
use crate::memory::roomy;
use crate::{Connectivity, Result};

pub(super) const BYTES_PER_CELL: u64 = 11;
/// How many cells of a level take their steps together.
const CHUNK: usize = 512;

pub(super) fn applies(query: &Query<'_>) -> bool {
    let terrain = query.terrain;
    let has_equal_steps = terrain.uniform_diagonal().is_some_and(|diagonal| match terrain.connectivity() {
        Connectivity::Four => true,
        connectivity => connectivity == Connectivity::Eight && diagonal == 1.0,
    });
    // A step so cheap that it rounds to 0 would put all levels in one.
    has_equal_steps && terrain.least_step() > 0.0 && !query.has_budget() && matches!(query.sources, Sources::Regions(_))
}

struct Search {
    /// Each step's offset, and the direction back; sides first.
    steps: Vec<(u32, u8)>,
    /// For each rimmed cell, 1 if it can be entered and has not been.
    is_new: Vec<u8>,
    costs: Vec<f64>,
    directions: Vec<u8>,
    found: [u32; CHUNK],
    /// The next level, unless it has more than `most` cells. Then a scan finds it, so that no list is ever long.
    next: Vec<u32>,
    most: usize,
}

impl Search {
    fn new(query: &Query<'_>) -> Self {
        let (terrain, layout) = (query.terrain, query.terrain.layout);
        let steps = terrain.neighbourhood().sides_first();
        let steps = steps.map(|step| (layout.offsets()[step] as u32, direction_of(step as u8 ^ 4))).collect();
        let mut is_new = vec![0; layout.len()];
        layout.mark(&mut is_new, &terrain.passable, 1);
        if query.may_breach() {
            layout.mark(&mut is_new, &terrain.breachable(), 1);
        }
        let mut costs = roomy(layout.len());
        costs.resize(layout.len(), f64::INFINITY);
        Self {
            steps,
            is_new,
            costs,
            directions: vec![UNREACHED; layout.len()],
            found: [0; CHUNK],
            next: Vec::new(),
            most: layout.len() / 16,
        }
    }

    /// Enters the new neighbours of at most [`CHUNK`] cells, at this cost.
    fn spread(&mut self, cells: &[u32], cost: f64) {
        let Self { is_new, costs, directions, found, .. } = self;
        let (is_new, costs, directions) = (&mut is_new[..], &mut costs[..], &mut directions[..]);
        for &(offset, direction) in &self.steps {
            let mut count = 0;
            for &index in cells {
                let next = index.wrapping_add(offset);
                found[count % CHUNK] = next;
                count += usize::from(is_new[next as usize]);
            }
            for &index in &found[..count] {
                (is_new[index as usize], costs[index as usize], directions[index as usize]) = (0, cost, direction);
            }
            if self.next.len() <= self.most {
                self.next.extend_from_slice(&found[..count]);
            }
        }
    }

    /// As [`Search::spread`], from all cells of this cost.
    fn spread_from_all(&mut self, cost: f64, step: f64) {
        let mut cells = Vec::with_capacity(CHUNK);
        for first in (0..self.costs.len()).step_by(CHUNK) {
            let costs = (first as u32..).zip(self.costs[first..].iter().take(CHUNK));
            cells.clear();
            cells.extend(costs.filter(|&(_, &other)| other == cost).map(|(index, _)| index));
            self.spread(&cells, cost + step);
        }
    }
}

/// The cost and the direction of every cell, row after row.
pub(super) fn field(query: &Query<'_>) -> Result<(Vec<f64>, Vec<u8>)> {
    let (layout, steps) = (query.terrain.layout, query.step_costs());
    let first = layout.row(0).start;
    let step = steps.cost(first, first, steps.length(first, 0));
    let mut search = Search::new(query);
    for index in query.starts().map(|(cell, _)| layout.index(cell)) {
        if search.next.len() <= search.most && search.is_new[index] == 1 {
            search.next.push(index as u32);
        }
        (search.is_new[index], search.costs[index], search.directions[index]) = (0, 0.0, AT_SOURCE);
    }
    let (mut level, mut cost, mut done) = (Vec::new(), 0.0, 0);
    while !search.next.is_empty() && cost + step <= query.max_cost {
        std::mem::swap(&mut level, &mut search.next);
        search.next.clear();
        if level.len() > search.most {
            search.spread_from_all(cost, step);
        } else {
            level.chunks(CHUNK).for_each(|cells| search.spread(cells, cost + step));
        }
        if done >> 16 != (done + level.len()) >> 16 {
            query.meter.control.report(done as f64 / layout.len() as f64)?;
        }
        (cost, done) = (cost + step, done + level.len());
    }
    Ok((layout.unrimmed(search.costs), layout.unrimmed(search.directions)))
}
