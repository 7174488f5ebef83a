//! Reads cheapest ways off a search's costs.
//!
//! Whether sweeps give up may depend on the threads. The costs do not, and so neither does a way that follows from them.

use super::{Swept, plan, search};
use crate::grid::bits_of;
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
        if self.follows_costs {
            let cheapest = cells().min_by_key(|&cell| self.cost(cell).to_bits());
            let Some(end) = cheapest.filter(|&cell| self.cost(cell).is_finite()) else { return Ok(None) };
            if let Some(path) = self.descend(end) {
                return Ok(Some(self.query.checked(path, self.cost(end))));
            }
            if self.swept.take().is_some() {
                self.dial.search(self.query)?;
            }
        }
        self.dial.path_to(self.query, cells)
    }

    /// `None` if the way comes to a step that is lost in rounding, so that the costs do not tell which way is back.
    fn descend(&self, end: Cell) -> Option<Path> {
        let (steps, cost_of, mut path, mut cell) = (self.query.step_costs(), |cell| self.cost(cell), vec![end], end);
        while let Some(cost) = Some(self.cost(cell)).filter(|&cost| cost > 0.0) {
            let is_before = |&(from, offer): &(Cell, f64)| offer == cost && self.cost(from) < cost;
            cell = offers(self.query, &steps, &cost_of, cell).find(is_before)?.0;
            path.push(cell);
        }
        path.reverse();
        Some(path)
    }
}

/// The reached neighbours from which a step leads to a cell, each with what it offers; those by a side first.
fn offers<'a>(
    query: &'a Query<'_>,
    steps: &'a AnyStepCosts<'_>,
    cost: &'a dyn Fn(Cell) -> f64,
    cell: Cell,
) -> impl Iterator<Item = (Cell, f64)> + 'a {
    let terrain = query.terrain;
    bits_of(0xaa55).filter_map(move |step| {
        let from = terrain.lattice.stepped(cell, step).filter(|&from| cost(from).is_finite())?;
        let ([one, other], back) = ([from, cell].map(|cell| terrain.layout.index(cell)), (step % 8) ^ 4);
        let is_allowed = match super::rule::moves(query) {
            Some(moves) => moves[one] >> back & 1 == 1,
            None => terrain.lattice.steps(from.row) >> back & 1 == 1 && query.can_enter(cell),
        };
        is_allowed.then(|| (from, cost(from) + steps.cost(one, other, steps.length(one, back))))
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
        let offers = offers(query, &steps, cost, cell).map(|(_, offer)| offer).filter(|&offer| offer <= limit);
        let least = offers.fold(f64::INFINITY, f64::min);
        least == cost(cell) || (least > cost(cell) && (is_any_angle || roots.contains(cell)))
    })
}
