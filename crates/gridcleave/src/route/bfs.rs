//! The engine for fields on which all steps cost the same, as in most games: a breadth-first search.
//!
//! Whether a neighbour is new is a coin toss. So each step is taken from many cells of a level in one loop with no
//! branch, and the cells that it found then get their cost and direction in another.

use super::direction::{AT_SOURCE, UNREACHED, direction_of};
use super::query::{Query, Sources};
use crate::memory::{bytes_of, roomy};
use crate::{Connectivity, Result};

pub(super) const BYTES_PER_CELL: u64 = 10;
/// How many cells of a level take their steps together.
const CHUNK: usize = 512;

pub(super) fn applies(query: &Query<'_>) -> bool {
    let terrain = query.terrain;
    let has_equal_steps = terrain.uniform_diagonal().is_some_and(|diagonal| match terrain.connectivity() {
        Connectivity::Four => true,
        connectivity => connectivity == Connectivity::Eight && diagonal == 1.0,
    });
    has_equal_steps && !query.has_budget() && matches!(query.sources, Sources::Regions(_))
}

struct Search {
    /// Each step's offset, and the direction back; sides first.
    steps: Vec<(u32, u8)>,
    /// For each rimmed cell, 1 if it can be entered and has not been.
    is_new: Vec<u8>,
    costs: Vec<f64>,
    directions: Vec<u8>,
    found: [u32; CHUNK],
    next: Vec<u32>,
}

impl Search {
    fn new(query: &Query<'_>) -> Self {
        let (terrain, layout) = (query.terrain, query.terrain.layout);
        let mut steps = Vec::from_iter(terrain.neighbourhood().steps());
        steps.sort_by_key(|step| step % 2);
        let steps =
            steps.into_iter().map(|step| (layout.offsets()[step] as u32, direction_of(step as u8 ^ 4))).collect();
        let mut is_new = vec![0; layout.len()];
        layout.mark(&mut is_new, &terrain.passable, 1);
        if query.may_breach() {
            layout.mark(&mut is_new, &terrain.breachable(), 1);
        }
        let mut costs = roomy(layout.len());
        costs.resize(layout.len(), f64::INFINITY);
        Self { steps, is_new, costs, directions: vec![UNREACHED; layout.len()], found: [0; CHUNK], next: Vec::new() }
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
            self.next.extend_from_slice(&found[..count]);
        }
    }

    /// Starts are spread from at once, so that a large region never becomes a list.
    fn start(&mut self, query: &Query<'_>, step: f64) {
        let starts = || query.starts().map(|(cell, _)| query.terrain.layout.index(cell));
        for index in starts() {
            (self.is_new[index], self.costs[index], self.directions[index]) = (0, 0.0, AT_SOURCE);
        }
        let (mut starts, mut chunk) = (starts().fuse(), Vec::new());
        loop {
            chunk.extend(starts.by_ref().take(CHUNK).map(|index| index as u32));
            if chunk.is_empty() || step > query.max_cost {
                return;
            }
            self.spread(&chunk, step);
            chunk.clear();
        }
    }
}

/// The cost and the direction of every cell, row after row.
pub(super) fn field(query: &Query<'_>) -> Result<(Vec<f64>, Vec<u8>)> {
    let (layout, steps) = (query.terrain.layout, query.step_costs());
    let first = layout.row(0).start;
    let step = steps.cost(first, first, steps.lengths(first)[0]);
    let mut search = Search::new(query);
    search.start(query, step);
    let (mut level, mut cost, mut done) = (Vec::new(), step + step, 0);
    while !search.next.is_empty() && cost <= query.max_cost {
        std::mem::swap(&mut level, &mut search.next);
        search.next.clear();
        level.chunks(CHUNK).for_each(|cells| search.spread(cells, cost));
        if done >> 16 != (done + level.len()) >> 16 {
            query.meter.control.report(done as f64 / layout.len() as f64)?;
            let bytes = BYTES_PER_CELL * layout.len() as u64 + bytes_of(&level) + bytes_of(&search.next);
            query.meter.grow(bytes, "very many cells wait for their turn")?;
        }
        (cost, done) = (cost + step, done + level.len());
    }
    Ok((layout.unrimmed(search.costs), layout.unrimmed(search.directions)))
}
