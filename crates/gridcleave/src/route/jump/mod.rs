//! The engine for open maps: equal costs, diagonal steps, one target and no breaches.
//!
//! Of equally short paths it follows only those that take diagonals first, and these turn only at *jump points*
//! beside the corners of obstacles (Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps", 2011).
//! A* runs over those points alone. As in their "Improving Jump Point Search" (2014), lines are scanned a word at a
//! time, and a diagonal's turning points never enter the queue. A table lets a diagonal skip the cells from which no
//! scan would find anything.

mod stops;

use std::sync::atomic::Ordering::Relaxed;

use stops::{Skips, forced_turns};
pub(super) use stops::{Stops, onward_steps};

use super::query::{Path, Query};
use super::step::coarse;
use crate::grid::{Layout, STEPS};
use crate::memory::bytes_of;
use crate::queue::{Keyed, Queue};
use crate::{Cell, Connectivity, Result};

pub(super) const BYTES_PER_CELL: u64 = 9;

#[derive(Clone, Copy)]
struct Point {
    estimate: f64,
    index: u32,
    /// The steps to try from here.
    steps: u8,
}

impl Keyed for Point {
    fn key(&self) -> f64 {
        self.estimate
    }
}

#[derive(Default)]
pub(super) struct Workspace {
    /// For each rimmed cell, 1 + its place in `visits`, or 0.
    places: Vec<u32>,
    visits: Vec<Visit>,
    queue: Option<Queue<Point>>,
}

impl Workspace {
    pub(super) fn bytes(&self) -> u64 {
        bytes_of(&self.places) + bytes_of(&self.visits) + self.queue.as_ref().map_or(0, Queue::bytes)
    }
}

#[derive(Clone, Copy)]
struct Visit {
    cost: f64,
    /// A source is its own parent.
    parent: u32,
    index: u32,
    settled: bool,
}

/// A rimmed position.
#[derive(Clone, Copy, PartialEq)]
struct Spot {
    row: i32,
    col: i32,
}

impl Spot {
    fn of(cell: Cell) -> Self {
        Self { row: cell.row as i32 + 1, col: cell.col as i32 + 1 }
    }

    fn moved(self, step: usize, count: i32) -> Self {
        Self { row: self.row + STEPS[step].0 * count, col: self.col + STEPS[step].1 * count }
    }
}

struct Search<'a> {
    layout: Layout,
    stops: &'a Stops,
    skips: Option<&'a Skips>,
    /// How many cells of diagonals it has looked at.
    looks: usize,
    moves: &'a [u8],
    strict: bool,
    diagonal: f64,
    target: Spot,
    /// The point that is being expanded.
    parent: u32,
    places: &'a mut [u32],
    visits: &'a mut Vec<Visit>,
    queue: &'a mut Queue<Point>,
}

impl Search<'_> {
    fn index(&self, spot: Spot) -> usize {
        spot.row as usize * self.layout.stride + spot.col as usize
    }

    /// Notes a way to a cell, and tells whether it is the best so far.
    #[inline(always)]
    fn record(&mut self, spot: Spot, cost: f64) -> bool {
        let index = self.index(spot);
        let visit = Visit { cost, parent: self.parent, index: index as u32, settled: false };
        match self.places[index] as usize {
            0 => {
                self.visits.push(visit);
                self.places[index] = self.visits.len() as u32;
            }
            place if cost < self.visits[place - 1].cost => self.visits[place - 1] = visit,
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn offer(&mut self, spot: Spot, cost: f64, steps: u8) {
        if self.record(spot, cost) {
            self.queue.push(Point { estimate: cost + self.to_go(spot), index: self.index(spot) as u32, steps });
        }
    }

    #[inline(always)]
    fn to_go(&self, spot: Spot) -> f64 {
        let (rows, cols) = (spot.row.abs_diff(self.target.row), spot.col.abs_diff(self.target.col));
        f64::from(rows.abs_diff(cols)) + f64::from(rows.min(cols)) * self.diagonal
    }

    /// Scans along a side step to the next jump point, or the target.
    #[inline(always)]
    fn straight<const STEP: usize>(&mut self, from: Spot, cost: f64) {
        let (stops, vertical) = (&self.stops.sides[STEP / 2], STEP.is_multiple_of(4));
        let at =
            if vertical { from.col as usize * (self.layout.rows + 2) + from.row as usize } else { self.index(from) };
        let forward = STEP == 2 || STEP == 4;
        let count = if forward { stops.next_after(at) - at } else { at - stops.last_before(at) } as i32;
        let (rows, cols) = (self.target.row - from.row, self.target.col - from.col);
        let (along, aside) = if vertical { (rows, cols) } else { (cols, rows) };
        let along = if forward { along } else { -along };
        if aside == 0 && (1..=count).contains(&along) {
            return self.offer(self.target, cost + f64::from(along), 0);
        }
        let before = self.moves[self.index(from.moved(STEP, count - 1))];
        if (before >> STEP) & 1 == 1 {
            let spot = from.moved(STEP, count);
            let deciding = if self.strict { before } else { self.moves[self.index(spot)] };
            self.offer(spot, cost + f64::from(count), onward_steps(STEP, deciding, self.strict));
        }
    }

    /// Walks along the diagonal `STEP`, and scans along the side steps `LEFT` and `RIGHT` beside it from each cell.
    #[inline(always)]
    fn slant<const LEFT: usize, const STEP: usize, const RIGHT: usize>(&mut self, mut spot: Spot, mut cost: f64) {
        loop {
            let count = self.skip::<STEP>(spot);
            self.looks += 1;
            (spot, cost) = (spot.moved(STEP, count), cost + f64::from(count) * self.diagonal);
            let moves = self.moves[self.index(spot)];
            if (!self.strict && forced_turns(moves, STEP) != 0) || spot == self.target {
                return self.offer(spot, cost, onward_steps(STEP, moves, self.strict));
            }
            self.straight::<LEFT>(spot, cost);
            self.straight::<RIGHT>(spot, cost);
            if (moves >> STEP) & 1 == 0 {
                return;
            }
        }
    }

    /// How many diagonal steps to take at once: never across the target's row or column.
    #[inline(always)]
    fn skip<const STEP: usize>(&self, from: Spot) -> i32 {
        let Some(skips) = self.skips else { return 1 };
        // A line that is not ahead wraps round to a great distance.
        let ahead = |gap: i32| (gap - 1) as u32;
        let (rows, cols) = ((self.target.row - from.row) * STEPS[STEP].0, (self.target.col - from.col) * STEPS[STEP].1);
        ahead(skips.get(self.index(from), STEP)).min(ahead(rows)).min(ahead(cols)) as i32 + 1
    }

    fn visit(&mut self, index: usize) -> &mut Visit {
        &mut self.visits[self.places[index] as usize - 1]
    }

    fn trace(&mut self, mut index: usize) -> Path {
        let mut cell = self.layout.cell(index);
        // No step is shorter than 1.
        let mut path = Path::with_capacity(self.visit(index).cost as usize + 1);
        path.push(cell);
        while self.visit(index).parent as usize != index {
            index = self.visit(index).parent as usize;
            let parent = self.layout.cell(index);
            let (rows, cols) = (parent.row as isize - cell.row as isize, parent.col as isize - cell.col as isize);
            // Seen from its end, a jump is first straight and then diagonal.
            let steps = rows.abs().max(cols.abs());
            let along = |from: usize, gap: isize, done: isize| {
                from.wrapping_add_signed(gap.signum() * (gap.abs() - steps + done).max(0))
            };
            path.extend((1..steps + 1).map(|done| Cell::new(along(cell.row, rows, done), along(cell.col, cols, done))));
            cell = parent;
        }
        path.reverse();
        path
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        if self.skips.is_none() {
            self.stops.looks.fetch_add(self.looks, Relaxed);
        }
    }
}

/// The cheapest path to the one target.
pub(super) fn path(query: &Query<'_>, stops: &Stops, workspace: &mut Workspace) -> Result<Option<Path>> {
    let (terrain, layout) = (query.terrain, query.terrain.layout);
    let Some((diagonal, target)) = terrain.uniform_diagonal().zip(query.targets().next()) else { return Ok(None) };
    let Workspace { places, visits, queue } = workspace;
    let queue = queue.get_or_insert_with(|| Queue::new(64.0, 1024));
    queue.clear();
    visits.drain(..).for_each(|visit| places[visit.index as usize] = 0);
    if places.is_empty() {
        *places = vec![0; layout.len()];
    }
    let mut search = Search {
        layout,
        stops,
        skips: stops.skips(terrain),
        looks: 0,
        moves: terrain.open_moves(),
        strict: terrain.connectivity() == Connectivity::EightStrict,
        diagonal: coarse(diagonal),
        target: Spot::of(target),
        parent: 0,
        places,
        visits,
        queue,
    };
    for (source, _) in query.starts() {
        search.parent = layout.index(source) as u32;
        search.offer(Spot::of(source), 0.0, u8::MAX);
    }
    let mut settled = 0usize;
    while let Some(point) = search.queue.pop() {
        let index = point.index as usize;
        if std::mem::replace(&mut search.visit(index).settled, true) {
            continue;
        }
        let (spot, cost) = (Spot::of(layout.cell(index)), search.visit(index).cost);
        if spot == search.target {
            return Ok(Some(query.checked(search.trace(index), cost * terrain.side_step())));
        }
        search.parent = point.index;
        for step in crate::grid::bits_of(u64::from(point.steps & search.moves[index])) {
            match step {
                0 => search.straight::<0>(spot, cost),
                1 => search.slant::<0, 1, 2>(spot, cost),
                2 => search.straight::<2>(spot, cost),
                3 => search.slant::<2, 3, 4>(spot, cost),
                4 => search.straight::<4>(spot, cost),
                5 => search.slant::<4, 5, 6>(spot, cost),
                6 => search.straight::<6>(spot, cost),
                _ => search.slant::<6, 7, 0>(spot, cost),
            }
        }
        settled += 1;
        if settled.is_multiple_of(1 << 12) {
            query.meter.control.report(settled as f64 / (settled + layout.len() / 16) as f64)?;
            let bytes = size_of_val(search.places) as u64 + bytes_of(search.visits) + search.queue.bytes();
            query.meter.grow(bytes, "the map has very many corners")?;
        }
    }
    Ok(None)
}
