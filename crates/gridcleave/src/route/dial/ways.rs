//! Reads the ways off a finished search.
//!
//! Each cell keeps the step that entered it. Where steps may cost nothing, those can wander. The cheapest ways are
//! the ones on which every step is *tight*, costing just what its cells differ by, so there a breadth-first search over
//! tight steps picks those with the fewest steps.

use std::collections::VecDeque;

use super::state::{DONE, ROOT, STEP};
use super::{Cells, Dial, Graph};
use crate::grid::bits_of;
use crate::route::query::{Path, Query};
use crate::{Cell, Result};

/// The breadth-first search has been here.
const FOUND: u8 = 128;

impl Dial {
    /// A cheapest way from the sources to the cheapest of these cells, if any was reached.
    pub(in crate::route) fn path_to<I: Iterator<Item = Cell>>(
        &mut self,
        query: &Query<'_>,
        cells: impl Fn() -> I,
    ) -> Result<Option<Path>> {
        let layout = query.terrain.layout;
        let indices = || cells().map(|cell| layout.index(cell));
        let cheapest = indices().min_by_key(|&index| self.cost(index).to_bits());
        let Some(end) = cheapest.filter(|&index| self.cost(index).is_finite()) else { return Ok(None) };
        if query.terrain.has_free_steps() {
            let cost = self.cost(end);
            let ends = VecDeque::from_iter(indices().filter(|&index| self.cost(index) == cost).map(|end| end as u32));
            return self.shortest_tight_way(query, ends).map(|path| Some(query.checked(path, cost)));
        }
        let mut path = self.follow_steps(query, end, |mark| mark & ROOT != 0);
        path.reverse();
        Ok(Some(query.checked(path, self.cost(end))))
    }

    /// Some cheapest way back from the cheapest of these cells, on a graph with this many nodes for each cell.
    pub(in crate::route) fn trace(
        &self,
        query: &Query<'_>,
        graph: &impl Graph,
        layers: usize,
        cells: impl Iterator<Item = Cell>,
    ) -> Option<Path> {
        let (layout, offsets) = (query.terrain.layout, query.terrain.layout.offsets());
        let end = cells.map(|cell| layout.index(cell)).min_by_key(|&index| self.cost(index).to_bits());
        let back = |&node: &usize| {
            let mark = Some(self.state.marks[node]).filter(|mark| mark & ROOT == 0)?;
            let step = usize::from(mark & STEP);
            let index = query.terrain.lattice.next(node % layout.len(), offsets[step ^ 4]);
            let nodes = (0..layers).map(|layer| layer * layout.len() + index);
            let offer = |&before: &usize| (self.cost(before) + graph.follow(before, step).1).to_bits();
            nodes.filter(|&before| graph.follow(before, step).0 == node).min_by_key(offer)
        };
        // A price that is lost in rounding could let the way go round among the layers.
        let nodes =
            std::iter::successors(end.filter(|&end| self.cost(end).is_finite()), back).take(layers * layout.len());
        Some(Path::from_iter(nodes.map(|node| layout.cell(node % layout.len())))).filter(|path| !path.is_empty())
    }

    /// The cells from this one back along their steps, up to one whose mark passes the test.
    fn follow_steps(&self, query: &Query<'_>, index: usize, is_last: impl Fn(u8) -> bool) -> Path {
        let (layout, offsets) = (query.terrain.layout, query.terrain.layout.offsets());
        let back = |&index: &usize| {
            let mark = self.state.marks[index];
            (!is_last(mark)).then(|| query.terrain.lattice.next(index, offsets[usize::from(mark & STEP ^ 4)]))
        };
        std::iter::successors(Some(index), back).map(|index| layout.cell(index)).collect()
    }

    /// Searches back from the ends. It writes over the steps, which a map with free steps has no other use for, and
    /// tells the ends by their [`DONE`] bit.
    fn shortest_tight_way(&mut self, query: &Query<'_>, mut waiting: VecDeque<u32>) -> Result<Path> {
        let (cells, slack) = (Cells::new(query, query.step_costs()), query.terrain.slack());
        waiting.iter().for_each(|&end| self.state.marks[end as usize] |= FOUND | DONE);
        let mut visited = 0usize;
        let root = loop {
            let index = waiting.pop_front().expect("a reached cell has a tight way") as usize;
            if self.state.marks[index] & ROOT != 0 {
                break index;
            }
            for step in bits_of(cells.moves[index].into()) {
                let before = query.terrain.lattice.next(index, cells.offsets[step]);
                let (cost, mark) = (self.cost(before), self.state.marks[before]);
                let may_leave = mark & ROOT != 0 || !query.terrain.is_exit(before);
                if mark & FOUND == 0 && may_leave && cost + cells.follow(before, step ^ 4).1 <= self.cost(index) * slack
                {
                    self.state.marks[before] = mark & ROOT | FOUND | step as u8;
                    waiting.push_back(before as u32);
                }
            }
            visited += 1;
            if visited.is_multiple_of(1 << 16) {
                query.meter.control.report(1.0)?;
            }
        };
        let path = self.follow_steps(query, root, |mark| mark & DONE != 0);
        self.state.marks.update_touched(|mark| mark & !FOUND);
        Ok(path)
    }
}
