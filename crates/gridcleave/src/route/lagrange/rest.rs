//! A backward search with a price on each breach: what the rest of the way costs from each cell.

use super::priced::{Layers, Priced};
use crate::grid::bits_of;
use crate::route::Breaches;
use crate::route::dial::{self, Cells, Dial, Graph};
use crate::route::query::{Path, Query};
use crate::route::sweeps::{self, Steps, Swept, Ways};
use crate::sweep::Plan;
use crate::{Cell, Region, Result};

pub(super) struct Rest<'a> {
    query: Query<'a>,
    /// Where the route starts.
    source: &'a Region,
    may_sweep: bool,
    pub(super) layers: Layers,
    /// `None` where `dial` has the costs.
    swept: Option<Swept>,
    dial: &'a mut Dial,
}

impl<'a> Rest<'a> {
    /// Unless it `insists`, it sweeps only where that pays.
    pub(super) fn new(backward: Query<'a>, source: &'a Region, insists: bool, dial: &'a mut Dial) -> Self {
        let query = Query { breaches: Breaches::Any, ..backward };
        let may_sweep = Ways::may_sweep(&query) && (insists || sweeps::pay(&query));
        Self { query, source, may_sweep, layers: Layers::ONE, swept: None, dial }
    }

    /// Searches under this price. Returns a cheapest way, in the order of travel, if any arrives.
    pub(super) fn search(&mut self, price: f64) -> Result<Option<Path>> {
        let (query, layout) = (&self.query, self.query.terrain.layout);
        (self.swept, self.layers) = (None, if price == 0.0 { Layers::ONE } else { Layers::of(query) });
        let (steps, nodes) = (|| query.step_costs().with_coarse_lengths(), self.layers.count * layout.len());
        query.meter.reserve(nodes as u64 * dial::BYTES_PER_NODE)?;
        let graph = Priced::new(query, Cells::new(query, steps()), price, self.layers);
        let by_dial = |dial: &mut Dial| match price {
            0.0 => dial.search_cells(query, steps()),
            _ => dial.search_graph(query, &graph, nodes),
        };
        if !self.may_sweep || self.layers.count > 1 {
            by_dial(self.dial)?;
        } else {
            let fee = |cell: Cell| graph.start(layout.index(cell), !query.terrain.is_passable(cell)).1;
            let starts = query.starts().map(|(cell, _)| (cell, fee(cell)));
            let plan = Plan { may_give_up: true, ..sweeps::plan(query) };
            // The two engines need not hold their memory at once.
            *self.dial = Dial::default();
            self.swept = sweeps::settle(query, &Steps::priced(query, price), starts, plan)?;
            if self.swept.is_none() {
                by_dial(self.dial)?;
            }
            // Whichever engine found the costs, the way is the same.
            let cheapest = query.ends_in(self.source).min_by_key(|&cell| self.cost(cell).to_bits());
            let Some(end) = cheapest.filter(|&cell| self.cost(cell).is_finite()) else { return Ok(None) };
            let path = Vec::from_iter(std::iter::successors(Some(end), |&cell| self.before(&graph, cell)));
            let last = path[path.len() - 1];
            if self.cost(last) == fee(last) && query.starts().any(|(start, _)| start == last) {
                return Ok(Some(path));
            }
            // A step was lost in rounding.
            if self.swept.take().is_some() {
                by_dial(self.dial)?;
            }
        }
        Ok(self.dial.trace(query, &graph, self.layers.count, query.ends_in(self.source)))
    }

    fn cost(&self, cell: Cell) -> f64 {
        self.swept
            .as_ref()
            .map_or_else(|| self.dial.cost(self.query.terrain.layout.index(cell)), |swept| swept.cost(cell))
    }

    /// A cheaper neighbour to which a cell owes its cost.
    fn before(&self, graph: &impl Graph, cell: Cell) -> Option<Cell> {
        let (terrain, cost) = (self.query.terrain, self.cost(cell));
        bits_of(self.query.moves()[terrain.layout.index(cell)].into()).find_map(|step| {
            let from = terrain.lattice.stepped(cell, step).filter(|&from| self.cost(from) < cost)?;
            (self.cost(from) + graph.follow(terrain.layout.index(from), step ^ 4).1 == cost).then_some(from)
        })
    }

    /// A consistent lower bound on a node's least cost.
    #[inline]
    pub(super) fn floor(&self, node: usize) -> f64 {
        match &self.swept {
            Some(swept) => swept.floor(self.query.terrain.layout.cell(node)),
            None => self.dial.floor(node),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.dial.bytes() + self.swept.as_ref().map_or(0, |_| 8 * self.query.terrain.layout.len() as u64)
    }
}
