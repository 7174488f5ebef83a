//! The general engine: any costs, any budget, any sources and targets.
//!
//! A *label* is a way to a cell, with its cost and its breaches. Labels are settled by rising (cost + estimate,
//! breaches), so one that is settled later than another at the same cell matters only if it has fewer breaches. One
//! "fewest breaches so far" per cell therefore stands in for a layer per breach. Labels reach the targets by rising
//! cost and falling breaches, which is the trade-off. This is BOA* (Hernández et al., "A Simple and Fast Bi-Objective
//! Search Algorithm", 2020). It takes O(L log L) time for L labels, and L is at most cells × (budget + 1).
//!
//! Parents are kept per label, not per cell: the best way to a cell need not begin the best way through it.

use super::metric::{Estimate, coarse};
use super::scratch::Scratch;
use super::{Path, Query};
use crate::grid::{STEPS, bits_of};
use crate::queue::{Keyed, Queue};
use crate::{Argument, Error, ErrorKind, Result};

/// Which labels a search keeps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    /// One a cell: the cheapest, and of those the one with the fewest breaches.
    Cheapest,
    /// One a cell: the one with the fewest breaches, and of those the cheapest.
    Fewest,
    /// All that have at most this many breaches and that no other beats on both counts.
    Within(u32),
}

#[derive(Clone, Copy)]
struct Label {
    estimate: f64,
    cost: f64,
    breaches: u32,
    index: u32,
    parent: u32,
    step: u8,
}

impl Keyed for Label {
    fn key(&self) -> f64 {
        self.estimate
    }

    fn tie(&self) -> u32 {
        self.breaches
    }
}

/// The label last queued for some cell. A small table of these keeps most beaten labels out of the queue.
#[derive(Clone, Copy, Default)]
struct Recent {
    cost: f64,
    index: u32,
    breaches: u32,
}

const NO_PARENT: u32 = u32::MAX;
const TARGET: u32 = 1 << 31;
const RECENT: usize = 1 << 14;

#[derive(Default)]
pub(super) struct Workspace {
    /// [`TARGET`], and how far below `TARGET - 1` the fewest breaches of a settled label are.
    cells: Scratch<u32>,
    recent: Scratch<Recent>,
    queue: Option<Queue<Label>>,
    /// For each settled label, its parent's place here and its last step.
    parents: Vec<u32>,
    steps: Vec<u8>,
}

/// The memory that a search needs for each cell, if it keeps about one label there.
pub(super) const BYTES_PER_CELL: u64 = 11;

/// The best path, or with `tradeoff` all that are worth their breaches, by rising cost.
pub(super) fn paths(query: &Query<'_>, keep: Keep, tradeoff: bool, workspace: &mut Workspace) -> Result<Vec<Path>> {
    let ends = search(query, keep, tradeoff, None, workspace);
    let (layout, offsets) = (query.terrain.layout, query.terrain.layout.offsets());
    let trace = |end: &Label| {
        let (mut index, mut parent, mut step) = (end.index as usize, end.parent, end.step);
        let mut path = vec![layout.cell(index)];
        while parent != NO_PARENT {
            index = index.wrapping_sub(offsets[usize::from(step)]);
            path.push(layout.cell(index));
            (parent, step) = (workspace.parents[parent as usize], workspace.steps[parent as usize]);
        }
        path.reverse();
        path
    };
    let paths = ends.map(|ends| ends.iter().map(trace).collect());
    if workspace.parents.capacity() > 4 * layout.len() {
        *workspace = Workspace::default();
    }
    paths
}

/// The least cost of every cell, row after row, and the most breaches that any of those ways takes.
pub(super) struct Reach {
    pub(super) costs: Vec<f64>,
    pub(super) breaches: u32,
}

pub(super) fn field(query: &Query<'_>, keep: Keep, workspace: &mut Workspace) -> Result<Reach> {
    let mut reach = Reach { costs: vec![f64::INFINITY; query.terrain.rows() * query.terrain.cols()], breaches: 0 };
    search(query, keep, false, Some(&mut reach), workspace).map(|_| reach)
}

fn search(
    query: &Query<'_>,
    keep: Keep,
    tradeoff: bool,
    mut reach: Option<&mut Reach>,
    workspace: &mut Workspace,
) -> Result<Vec<Label>> {
    let Workspace { cells, recent, queue, parents, steps } = workspace;
    let (terrain, layout) = (query.terrain, query.terrain.layout);
    let queue = queue.get_or_insert_with(|| Queue::new(2.0 * terrain.step_range().end(), 256));
    let slots = RECENT.min(layout.len().next_power_of_two());
    queue.clear();
    cells.reset(layout.len());
    recent.reset(slots);
    parents.clear();
    steps.clear();

    let mut budget = if let Keep::Within(budget) = keep { budget } else { u32::MAX };
    let (open_moves, wall_moves) = (terrain.open_moves(), (budget > 0).then(|| terrain.wall_moves()));
    let (offsets, to_go, charge) = (layout.offsets(), Estimate::new(terrain, query.targets), terrain.charge());
    let exact_lengths = reach.is_some();
    let lengths_from =
        |row| terrain.spacing.around(row).map(|length| if exact_lengths { length } else { coarse(length) });
    let (mut lengths, by_row) = (lengths_from(0), terrain.spacing.entries().len() > 1);
    let rank = |breaches: u32| TARGET - 1 - breaches;
    for &cell in query.targets {
        *cells.touch(layout.index(cell)) = TARGET;
    }
    for &cell in query.sources {
        let (estimate, index) = (to_go.from(cell.row as f64, cell.col as f64), layout.index(cell) as u32);
        queue.push(Label { estimate, cost: 0.0, breaches: 0, index, parent: NO_PARENT, step: 0 });
    }

    let (mut ends, mut next_breach, mut settled) = (Vec::new(), Vec::new(), 0u64);
    loop {
        let Some(label) = queue.pop() else {
            if next_breach.is_empty() {
                return Ok(ends);
            }
            queue.clear();
            next_breach.drain(..).for_each(|label| queue.push(label));
            continue;
        };
        let (index, state) = (label.index as usize, cells[label.index as usize]);
        if label.breaches > budget || rank(label.breaches) <= state & !TARGET {
            continue;
        }
        *cells.touch(index) = state & TARGET | rank(if matches!(keep, Keep::Within(_)) { label.breaches } else { 0 });
        if state & TARGET != 0 {
            ends.push(label);
            if !tradeoff || label.breaches == 0 {
                return Ok(ends);
            }
            budget = label.breaches - 1;
            continue;
        }
        settled += 1;
        if settled % (1 << 14) == 0 {
            check(query, settled, parents.len(), queue.len() + next_breach.len())?;
        }
        let (cell, parent) = (layout.cell(index), parents.len() as u32);
        match &mut reach {
            Some(reach) if state == 0 => {
                reach.costs[cell.row * layout.cols + cell.col] = label.cost;
                reach.breaches = reach.breaches.max(label.breaches);
            }
            Some(_) => {}
            None => {
                parents.push(label.parent);
                steps.push(label.step);
            }
        }
        if by_row {
            lengths = lengths_from(cell.row);
        }
        let walls = wall_moves.filter(|_| label.breaches < budget).map_or(0, |moves| moves[index]);
        let here = terrain.costs.get(index);
        for step in bits_of(u64::from(open_moves[index] | walls)) {
            let (next, breach) = (index.wrapping_add(offsets[step]), (walls >> step) & 1);
            let breaches = label.breaches + u32::from(breach);
            if rank(breaches) <= cells[next] & !TARGET {
                continue;
            }
            let cost = label.cost + lengths[step] * charge.of(here, terrain.costs.get(next));
            let (down, right) = STEPS[step];
            let (row, col) = (cell.row as i32 + down, cell.col as i32 + right);
            let last = recent.touch((col as usize + 181 * row as usize) & (slots - 1));
            if last.index == next as u32 && last.cost <= cost && last.breaches <= breaches {
                continue;
            }
            *last = Recent { cost, index: next as u32, breaches };
            let estimate = cost + to_go.from(f64::from(row), f64::from(col));
            let label = Label { estimate, cost, breaches, index: next as u32, parent, step: step as u8 };
            if keep == Keep::Fewest && breach == 1 { next_breach.push(label) } else { queue.push(label) }
        }
    }
}

/// Reports progress, and stops a search whose labels outgrow the memory limit or their numbering.
fn check(query: &Query<'_>, settled: u64, kept: usize, queued: usize) -> Result<()> {
    let cells = query.terrain.layout.len() as u64;
    query.control.report(settled as f64 / (settled + cells / 2) as f64)?;
    if kept >= (NO_PARENT - (1 << 15)) as usize {
        let message = "the search has too many ways to keep apart; allow fewer breaches";
        return Err(Error::new(ErrorKind::TooLarge, message).about(Argument::Breaches));
    }
    let bytes = query.terrain.bytes() + 6 * cells + 5 * kept as u64 + (2 * queued * size_of::<Label>()) as u64;
    query.control.check_growth(bytes, "it keeps many ways to each cell, one for each number of breaches")
}
