//! Reads the directions off a field's finished costs.
//!
//! A cell points to the cheaper neighbour that offers it least. Where steps cost nothing, or are lost in rounding, a cell
//! may owe its cost to one that is no cheaper. A breadth-first search then leads it off that plateau in the fewest steps.

use std::convert::identity;

use fearless_simd::{dispatch, prelude::*};

use super::rule::{Steps, Tile};
use crate::grid::{Layout, bits_of};
use crate::route::direction::{AT_SOURCE, UNREACHED, direction_of};
use crate::route::query::Query;
use crate::sweep::{Pair, Pass, Plane, Rule, SIDE, Tiling, Window, each_vector, load, sources, store};
use crate::{Cell, Mask, Result, threads};

/// The code of a cell on a plateau. While the search takes one level, that level's codes have this added.
const ON_PLATEAU: u8 = 16;

/// The direction of every cell, row after row.
pub(in crate::route) fn directions(query: &Query<'_>, costs: &[f64]) -> Result<Vec<u8>> {
    let (mut rule, plan) = (Steps::new(query), super::plan(query));
    let (tiling, layout @ Layout { rows, cols, .. }) = (Tiling::new(query.terrain.lattice), query.terrain.layout);
    let roots = || {
        query.starts().map(|(cell, cost)| (cell.row * cols + cell.col, cost)).filter(|&(at, cost)| cost == costs[at])
    };
    rule.dead_ends = query.terrain.exits.as_ref().map(|exits| {
        let mut dead_ends = Mask::blank(rows, cols);
        exits.positions().for_each(|index| dead_ends.set(layout.position(index)));
        roots().for_each(|(position, _)| dead_ends.unset(position));
        dead_ends
    });
    let mut directions = crate::memory::filled(0, costs.len());
    let bands = directions.chunks_mut(Tiling::ROWS * cols).enumerate();
    let read_band = |reader: &mut Option<Reader>, (band, directions): (usize, &mut [u8])| {
        let reader = reader.get_or_insert_with(|| Reader::new(&rule));
        for window in tiling.band(band).map(|tile| tiling.window(tile)) {
            dispatch!(plan.vectors, simd => reader.read(simd, &rule, &window, costs));
            for (line, directions) in (1..).zip(directions.chunks_mut(cols)) {
                let codes = reader.codes[0][line].map(|code| code.to_bits() as u8);
                directions[window.cols.own.clone()].copy_from_slice(&codes[1..=window.cols.own.len()]);
            }
        }
        Ok(())
    };
    threads::share(bands, plan.threads_for(costs.len()), |_| plan.control.report(1.0), read_band)?;
    roots().for_each(|(position, _)| directions[position] = AT_SOURCE);
    if directions.contains(&ON_PLATEAU) {
        leave_plateaus(query, rule.dead_ends.as_ref(), costs, &mut directions)?;
    }
    Ok(directions)
}

/// One thread's buffers.
struct Reader {
    tile: Tile,
    costs: Pair<f64>,
    /// The least offer from a cheaper neighbour, and that one's code in the low bits.
    offers: Pair<f64>,
    codes: Pair<f64>,
}

impl Reader {
    fn new(rule: &Steps<'_, false>) -> Self {
        Self { tile: rule.tile(), costs: Pair::filled(0.0), offers: Pair::filled(0.0), codes: Pair::filled(0.0) }
    }

    /// Leaves the window's codes in the rows of `codes`. Of equal offers, one by a side wins.
    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, rule: &Steps<'_, false>, window: &Window, costs: &[f64]) {
        let code = |code: u8| f64::from_bits(code.into());
        window.read(costs, identity, f64::INFINITY, &mut self.costs[0]);
        if (1..SIDE - 1).all(|line| self.costs[0][line] == [f64::INFINITY; SIDE]) {
            self.codes[0] = Plane::filled(code(UNREACHED));
            return;
        }
        rule.load(simd, window, &mut self.tile);
        self.costs.mirror(simd, 0);
        self.offers[1] = Plane::filled(f64::INFINITY);
        for heading in (0..4).rev() {
            if heading == 1 {
                self.offers.mirror(simd, 1);
                self.codes.mirror(simd, 1);
            }
            let offers = rule.offers(simd, &self.tile, heading);
            let backs = Pass::STEPS[heading].map(|step| S::f64s::splat(simd, code(direction_of(step as u8 ^ 4))));
            for line in 1..SIDE - 1 {
                let (pass, axis) = (Pass::to(heading, line), heading / 2);
                let (costs, least, codes) =
                    (&self.costs[axis], &mut self.offers[axis][line], &mut self.codes[axis][line]);
                each_vector::<f64, S>(
                    #[inline(always)]
                    |lane| {
                        let (from, cost) = (sources(simd, &costs[pass.from], lane), load(simd, &costs[line], lane));
                        if axis == 1 && !from[0].simd_lt(cost).any_true() {
                            return;
                        }
                        let (offers, mut best) =
                            (offers(pass, lane, from), [load(simd, least, lane), load(simd, codes, lane)]);
                        best = better::<S>(best, [offers[0], backs[0]], from[0].simd_lt(cost));
                        // The passes along the rows have all the diagonals.
                        if axis == 0 {
                            best = better::<S>(best, [offers[1], backs[1]], from[1].simd_lt(cost));
                            best = better::<S>(best, [offers[2], backs[2]], from[2].simd_lt(cost));
                        }
                        if heading == 0 {
                            let [plateau, unreached] = [ON_PLATEAU, UNREACHED].map(code);
                            // At any angle, no one step need give a cell its cost.
                            let most = if rule.terrain.any_angle { S::f64s::splat(simd, f64::MAX) } else { cost };
                            best[1] = best[0].simd_le(most).select(best[1], S::f64s::splat(simd, plateau));
                            best[1] = cost.simd_lt(f64::INFINITY).select(best[1], S::f64s::splat(simd, unreached));
                        }
                        store(simd, best[0], least, lane);
                        store(simd, best[1], codes, lane);
                    },
                );
            }
        }
    }
}

/// In each lane, the lower of two offers, with its code. The second counts only where it comes from a cheaper cell.
#[inline(always)]
fn better<S: Simd>(best: [S::f64s; 2], [offer, code]: [S::f64s; 2], is_cheaper: S::mask64s) -> [S::f64s; 2] {
    let is_better = offer.simd_lt(best[0]) & is_cheaper;
    [is_better.select(offer, best[0]), is_better.select(code, best[1])]
}

fn leave_plateaus(query: &Query<'_>, dead_ends: Option<&Mask>, costs: &[f64], directions: &mut [u8]) -> Result<()> {
    let (terrain, steps, moves) = (query.terrain, query.step_costs(), query.moves());
    let (layout, cols) = (terrain.layout, terrain.cols());
    // The steps from a position, sides first, that lead to one of the same cost.
    let level_steps = |position: usize| {
        let cell = Cell::new(position / cols, position % cols);
        bits_of(0xaa55).filter_map(move |step| {
            let next = terrain.lattice.stepped(cell, step).map(|next| next.row * cols + next.col)?;
            (costs[next] == costs[position]).then_some((step % 8, next))
        })
    };
    let is_tight = |from: usize, step: usize, to: usize| {
        let [one, other] = [from, to].map(|position| layout.index(Cell::new(position / cols, position % cols)));
        let is_allowed = moves[one] >> step & 1 == 1 && dead_ends.is_none_or(|dead_ends| !dead_ends.get(from));
        is_allowed && (terrain.any_angle || costs[from] + steps.cost(one, other, steps.length(one, step)) == costs[to])
    };
    let (mut level, mut next) = (Vec::new(), Vec::new());
    for position in 0..directions.len() {
        if directions[position] == ON_PLATEAU
            && let Some((step, _)) = level_steps(position)
                .find(|&(step, from)| directions[from] < ON_PLATEAU && is_tight(from, step ^ 4, position))
        {
            directions[position] += direction_of(step as u8);
            level.push(position as u32);
        }
    }
    level.iter().for_each(|&position| directions[position as usize] -= ON_PLATEAU);
    while !level.is_empty() {
        query.meter.control.report(1.0)?;
        for position in level.drain(..).map(|position| position as usize) {
            for (step, to) in level_steps(position) {
                if directions[to] == ON_PLATEAU && is_tight(position, step, to) {
                    directions[to] = direction_of(step as u8 ^ 4);
                    next.push(to as u32);
                }
            }
        }
        std::mem::swap(&mut level, &mut next);
    }
    debug_assert!(!directions.contains(&ON_PLATEAU));
    Ok(())
}
