//! Where the sites' catchments touch, from one field.
//!
//! Where a step costs the same both ways, the cheapest crossings between touching catchments hold a minimum spanning
//! tree of the sites (Mehlhorn, "A Faster Approximation Algorithm for the Steiner Problem in Graphs", 1988).

use std::collections::BTreeMap;

use super::Pair;
use crate::grid::bits_of;
use crate::route::query::{Path, Query};
use crate::{Cell, CostDistance, CostDistanceOptions, Region, Result};

/// The steps that lead right or down.
const FORWARD: u8 = 0b0011_1100;

pub(super) struct Catchments {
    field: CostDistance,
    /// For each two sites that touch, the cheapest way through their border: its cost, and its cell on either side.
    crossings: BTreeMap<(usize, usize), (f64, [Cell; 2])>,
}

impl Catchments {
    pub(super) fn new(query: &Query<'_>, sites: &[Region], keeps_ways: bool) -> Result<Self> {
        let (terrain, layout) = (query.terrain, query.terrain.layout);
        let options = CostDistanceOptions::default().breaches(query.breaches).span(query.tally.span as usize);
        let options = options.allocation(true).paths(keeps_ways).control(query.meter.control.clone());
        let field = terrain.cost_distance(sites, &options)?;
        let (costs, owners) = (field.costs(), field.allocation().expect("it was asked for"));
        let at = |cell: Cell| cell.row * layout.cols + cell.col;
        let mut crossings = BTreeMap::new();
        let mut offer = |mut sides: [(usize, Cell); 2], cost: f64| {
            sides.sort_unstable();
            let crossing = (cost, sides.map(|(_, cell)| cell));
            let best = crossings.entry((sides[0].0, sides[1].0)).or_insert(crossing);
            if cost < best.0 {
                *best = crossing;
            }
        };
        // A cell that two sites share belongs to the earlier.
        for (site, region) in sites.iter().enumerate() {
            for cell in region.cells().filter(|&cell| terrain.is_passable(cell)) {
                let owner = owners[at(cell)] as usize - 1;
                if owner != site {
                    offer([(owner, cell), (site, cell)], 0.0);
                }
            }
        }
        let (steps, moves) = (query.step_costs(), query.moves());
        for row in 0..layout.rows {
            let (here, below) =
                (&owners[row * layout.cols..][..layout.cols], &owners[(row + 1) % layout.rows * layout.cols..]);
            for (col, &owner) in here.iter().enumerate().filter(|&(_, &owner)| owner != 0) {
                let is_inside = (1..layout.cols - 1).contains(&col)
                    && (here[col + 1] == owner) & (below[col - 1..=col + 1] == [owner; 3]);
                if is_inside {
                    continue;
                }
                let (cell, index) = (Cell::new(row, col), layout.row(row).start + col);
                for step in bits_of((moves[index] & FORWARD).into()) {
                    let next = terrain.lattice.stepped(cell, step).expect("a move stays on the map");
                    if ![0, owner].contains(&owners[at(next)]) {
                        let step = steps.cost(index, layout.index(next), steps.length(index, step));
                        let sides = [cell, next].map(|cell| (owners[at(cell)] as usize - 1, cell));
                        offer(sides, costs[at(cell)] + step + costs[at(next)]);
                    }
                }
            }
        }
        Ok(Self { field, crossings })
    }

    /// The sites that touch, rising, each with the cost of their cheapest crossing.
    pub(super) fn pairs(&self) -> Vec<Pair> {
        self.crossings.iter().map(|(&(from, to), &(cost, _))| Pair { cost, from, to }).collect()
    }

    /// The way through a pair's crossing. The ways must have been kept.
    pub(super) fn path(&self, pair: Pair) -> Path {
        let sides = self.crossings[&(pair.from, pair.to)].1;
        let [mut path, rest] = sides.map(|cell| self.field.path(cell).expect("a catchment's cells are reached"));
        path.extend(rest.into_iter().rev().skip(usize::from(sides[0] == sides[1])));
        path
    }
}
