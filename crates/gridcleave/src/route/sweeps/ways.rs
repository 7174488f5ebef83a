//! Reads cheapest ways off a search's costs.
//!
//! Whether sweeps give up may depend on the threads. The costs do not, and so neither does a way that follows from them.

use std::collections::BTreeSet;

use super::{Swept, plan, search};
use crate::grid::bits_of;
use crate::memory::prefetch;
use crate::route::dial::Dial;
use crate::route::query::{Path, Query};
use crate::route::step::AnyStepCosts;
use crate::sweep::Plan;
use crate::{Cell, Mask, Result};

/// The least costs from starts that cost nothing, and the ways to them.
pub(in crate::route) struct Ways<'a> {
    query: &'a Query<'a>,
    /// `None` once `dial` has the costs.
    swept: Option<Swept>,
    dial: &'a mut Dial,
    follows_costs: bool,
}

impl<'a> Ways<'a> {
    /// By whichever is likely to be faster.
    pub(in crate::route) fn search(query: &'a Query<'a>, dial: &'a mut Dial) -> Result<Self> {
        if Self::may_sweep(query) && super::pay(query) {
            return Self::by_sweeps(query, true, dial);
        }
        dial.search(query)?;
        Ok(Self { query, swept: None, dial, follows_costs: false })
    }

    /// Whether [`Ways::by_sweeps`] will do. Only `dial` finds the fewest steps over cells of cost 0.
    pub(in crate::route) fn may_sweep(query: &Query<'_>) -> bool {
        super::apply(query) && query.terrain.least_step() > f64::MIN_POSITIVE
    }

    pub(in crate::route) fn by_sweeps(query: &'a Query<'a>, may_give_up: bool, dial: &'a mut Dial) -> Result<Self> {
        let swept = search(query, Plan { may_give_up, ..plan(query) })?;
        if swept.is_none() {
            dial.search(query)?;
        }
        Ok(Self { query, swept, dial, follows_costs: true })
    }

    /// A cell's least cost; `inf` if the search ended short of it.
    pub(in crate::route) fn cost(&self, cell: Cell) -> f64 {
        self.swept
            .as_ref()
            .map_or_else(|| self.dial.cost(self.query.terrain.layout.index(cell)), |swept| swept.cost(cell))
    }

    /// A cheapest way to the cheapest of these cells, if any was reached.
    pub(in crate::route) fn path_to<I: Iterator<Item = Cell>>(
        &mut self,
        cells: impl Fn() -> I,
    ) -> Result<Option<Path>> {
        if !self.follows_costs {
            return self.dial.path_to(self.query, cells);
        }
        let end = cells().min_by_key(|&cell| self.cost(cell).to_bits()).filter(|&cell| self.cost(cell).is_finite());
        Ok(end.map(|end| self.query.checked(self.descend(end), self.cost(end))))
    }

    fn descend(&self, end: Cell) -> Path {
        let (steps, mut path, mut cell) = (self.query.step_costs(), vec![end], end);
        while self.cost(cell) > 0.0 {
            // Each step would otherwise wait for the next row to be loaded.
            for row in [cell.row.saturating_sub(4), cell.row + 4] {
                let index = self.query.terrain.layout.index(Cell::new(row, cell.col));
                steps.prefetch(index);
                match &self.swept {
                    Some(swept) => prefetch(swept.surface.values(), row * self.query.terrain.cols() + cell.col),
                    None => self.dial.prefetch(index),
                }
            }
            match self.before(&steps, cell, f64::lt).next() {
                Some(from) => path.push(from),
                None => path.extend(self.off_plateau(&steps, cell)),
            }
            cell = path[path.len() - 1];
        }
        path.reverse();
        path
    }

    /// The neighbours to which a cell owes its cost, of those whose own cost compares so with it.
    fn before(
        &self,
        steps: &AnyStepCosts<'_>,
        cell: Cell,
        compare: impl Fn(&f64, &f64) -> bool,
    ) -> impl Iterator<Item = Cell> {
        let cost = self.cost(cell);
        let paid = move |from| Some(self.cost(from)).filter(|paid| compare(paid, &cost));
        offers(self.query, steps, paid, cell).filter(move |&(_, offer)| offer == cost).map(|(from, _)| from)
    }

    /// Where steps are lost in rounding, the costs do not tell which way is back. A breadth-first search finds the nearest
    /// cell from which they do, and this is the way there.
    #[cold]
    fn off_plateau(&self, steps: &AnyStepCosts<'_>, start: Cell) -> Path {
        let (mut found, mut seen, mut nth) = (vec![(start, 0)], BTreeSet::from([start]), 0);
        while self.before(steps, found[nth].0, f64::lt).next().is_none() {
            let level = self.before(steps, found[nth].0, f64::eq);
            found.extend(level.filter(|&from| seen.insert(from)).map(|from| (from, nth)));
            nth += 1;
        }
        let back = std::iter::successors(Some(nth), |&nth| Some(found[nth].1)).take_while(|&nth| nth > 0);
        Vec::from_iter(back).into_iter().rev().map(|nth| found[nth].0).collect()
    }
}

/// The neighbours from which a step leads to a cell, each with what it offers; those by a side first. `paid` gives the
/// cost of those that count.
#[inline(always)]
fn offers(
    query: &Query<'_>,
    steps: &AnyStepCosts<'_>,
    paid: impl Fn(Cell) -> Option<f64>,
    cell: Cell,
) -> impl Iterator<Item = (Cell, f64)> {
    let (terrain, moves) = (query.terrain, super::rule::moves(query));
    bits_of((u64::from(terrain.lattice.steps(cell.row)) * 0x0101) & 0xaa55).filter_map(move |step| {
        let from = terrain.lattice.stepped(cell, step)?;
        let (paid, back) = (paid(from)?, (step % 8) ^ 4);
        let (one, other) = (terrain.layout.index(from), terrain.layout.index(cell));
        let is_allowed = moves.map_or_else(|| query.can_enter(cell), |moves| moves[one] >> back & 1 == 1);
        is_allowed.then(|| (from, paid + steps.cost(one, other, steps.length(one, back))))
    })
}

/// Whether every cell has the least of its starting cost and its offers, where that is within the limit. At any angle
/// it may have less.
pub(super) fn are_least(query: &Query<'_>, swept: &Swept, is_any_angle: bool) -> bool {
    let (layout, steps) = (query.terrain.layout, query.step_costs());
    let (cost, limit) = (&|cell| swept.cost(cell), swept.limit);
    let mut roots = Mask::blank(layout.rows, layout.cols);
    for (cell, paid) in query.starts().filter(|&(_, paid)| paid <= limit) {
        if paid < cost(cell) || (paid == cost(cell) && roots.insert(cell).is_err()) {
            return false;
        }
    }
    (0..layout.rows).flat_map(|row| (0..layout.cols).map(move |col| Cell::new(row, col))).all(|cell| {
        let offers = offers(query, &steps, |from| Some(cost(from)).filter(|paid| paid.is_finite()), cell)
            .map(|(_, offer)| offer)
            .filter(|&offer| offer <= limit);
        let least = offers.fold(f64::INFINITY, f64::min);
        least == cost(cell) || (least > cost(cell) && (is_any_angle || roots.contains(cell)))
    })
}
