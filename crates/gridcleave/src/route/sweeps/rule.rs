//! A step's cost as a rule for sweeps: a cell is offered its neighbour's cost plus that of the step.

use std::borrow::Cow;
use std::convert::identity;

use fearless_simd::prelude::*;

use super::lengths::Lengths;
use super::triangle;
use super::walks::Walks;
use crate::grid::{Heights, Prices};
use crate::route::query::Query;
use crate::route::step::AnyStepCosts;
use crate::sweep::{Offers, Pair, Pass, Plane, Rule, SIDE, Window, each_vector, load, store};
use crate::{Connectivity, Mask, Terrain, Walk};

/// The steps that a query allows, with walls as either open or solid. At any angle, a mover may also come from any point
/// between two neighbours.
pub(in crate::route) struct Steps<'a, const ANY_ANGLE: bool> {
    pub(super) terrain: &'a Terrain,
    costs: AnyStepCosts<'a>,
    enterable: Cow<'a, Mask>,
    moves: Option<&'a [u8]>,
    /// Cells from which no step leads.
    pub(super) dead_ends: Option<Mask>,
    /// What a step into a wall pays besides, for each unit of its hardness.
    price: Option<f64>,
}

/// The query's moves, unless every step of the lattice is allowed between cells that can be entered.
pub(super) fn moves<'a>(query: &Query<'a>) -> Option<&'a [u8]> {
    let terrain = query.terrain;
    let is_plain = matches!(terrain.connectivity(), Connectivity::Four | Connectivity::Eight);
    (!is_plain || terrain.max_slope().is_some() || terrain.exits.is_some()).then(|| query.moves())
}

pub(in crate::route) struct Tile {
    /// Each cell's share of the friction of a step into it, which is `inf` if it cannot be entered; and of a step out of
    /// it, unless that is 0 and the mover does not walk.
    entering: Pair<f64>,
    leaving: Option<Pair<f64>>,
    lengths: Lengths,
    /// The moves are in the numbers' low bits.
    moves: Option<Pair<f64>>,
    walks: Option<Walks>,
    fees: Option<Pair<f64>>,
}

impl<'a> Steps<'a, false> {
    /// With a price on each breach. These costs guide the labels, and so have their [coarse](crate::route::step::coarse) lengths.
    pub(in crate::route) fn priced(query: &Query<'a>, price: f64) -> Self {
        Self { price: Some(price), ..Self::new(query) }
    }
}

impl<'a, const ANY_ANGLE: bool> Steps<'a, ANY_ANGLE> {
    pub(in crate::route) fn new(query: &Query<'a>) -> Self {
        let terrain = query.terrain;
        let enterable = match query.may_breach() {
            true => Cow::Owned(terrain.breachable().union(&terrain.passable)),
            false => Cow::Borrowed(&terrain.passable),
        };
        Self { terrain, costs: query.step_costs(), enterable, moves: moves(query), dead_ends: None, price: None }
    }

    #[inline(always)]
    fn load_fees<S: Simd>(&self, simd: S, window: &Window, price: f64, fees: &mut Pair<f64>) {
        match &self.terrain.hardness {
            Some(hardness) => window.read_rimmed(hardness, |hardness| price * f64::from(hardness), &mut fees[0]),
            None => fees[0] = Plane::filled(price),
        }
        window.fill(simd, &self.terrain.passable, true, 0.0, &mut fees[0]);
        fees.mirror(simd, 0);
    }

    #[inline(always)]
    fn load_frictions<S: Simd>(&self, simd: S, window: &Window, tile: &mut Tile) {
        let (entering, [left, entered]) = (&mut tile.entering[0], self.costs.shares());
        match &self.terrain.costs.prices {
            Prices::Same => *entering = Plane::filled(self.terrain.costs.least),
            Prices::Bytes(prices) => window.read_rimmed(prices, f64::from, entering),
            Prices::Singles(prices) => window.read_rimmed(prices, f64::from, entering),
            Prices::Doubles(prices) => window.read_rimmed(prices, identity, entering),
        }
        if let Some(leaving) = &mut tile.leaving {
            for line in 0..SIDE {
                each_vector::<f64, S>(
                    #[inline(always)]
                    |lane| store(simd, load(simd, &entering[line], lane) * left, &mut leaving[0][line], lane),
                );
            }
            leaving.mirror(simd, 0);
        }
        for line in (0..SIDE).filter(|_| entered != 1.0) {
            each_vector::<f64, S>(
                #[inline(always)]
                |lane| store(simd, load(simd, &entering[line], lane) * entered, &mut entering[line], lane),
            );
        }
        window.fill(simd, &self.enterable, false, f64::INFINITY, entering);
        tile.entering.mirror(simd, 0);
    }
}

impl<const ANY_ANGLE: bool> Rule for Steps<'_, ANY_ANGLE> {
    type Value = f64;
    type Tile = Tile;

    const IS_MONOTONE: bool = !ANY_ANGLE;
    const IS_SLOW: bool = ANY_ANGLE;

    fn tile(&self) -> Tile {
        let pair = || Pair::filled(0.0);
        Tile {
            entering: pair(),
            leaving: (self.costs.shares()[0] > 0.0 || self.terrain.walk().is_some()).then(pair),
            lengths: Lengths::new(&self.terrain.spacing, self.price.is_some() && self.terrain.walk().is_none()),
            fees: self.price.filter(|&price| price > 0.0).map(|_| pair()),
            moves: self.moves.map(|_| pair()),
            walks: self.terrain.walk().map(|_| Walks::new(ANY_ANGLE)),
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, window: &Window, tile: &mut Tile) {
        self.load_frictions(simd, window, tile);
        tile.lengths.load(simd, &self.terrain.spacing, window);
        if let Some((price, fees)) = self.price.zip(tile.fees.as_mut()) {
            self.load_fees(simd, window, price, fees);
        }
        if let Some((moves, pair)) = self.moves.zip(tile.moves.as_mut()) {
            window.read_rimmed(moves, |moves| f64::from_bits(moves.into()), &mut pair[0]);
            if let Some(dead_ends) = &self.dead_ends {
                window.fill(simd, dead_ends, true, 0.0, &mut pair[0]);
            }
            pair.mirror(simd, 0);
        }
        if let Some((relief, walks)) = self.terrain.relief.as_ref().zip(tile.walks.as_mut()) {
            match &relief.heights {
                Heights::Singles(heights) => window.read_rimmed(heights, f64::from, &mut walks.heights[0]),
                Heights::Doubles(heights) => window.read_rimmed(heights, identity, &mut walks.heights[0]),
            }
            let frictions = [tile.leaving.as_ref().expect("a walk has both shares"), &tile.entering];
            let (lengths, has_diagonals) = (&tile.lengths, self.terrain.neighbourhood().has_diagonals());
            match relief.walk {
                Some(Walk::Tobler) => walks.price::<S, true>(simd, &self.costs, frictions, lengths, has_diagonals),
                _ => walks.price::<S, false>(simd, &self.costs, frictions, lengths, has_diagonals),
            }
        }
    }

    #[inline(always)]
    fn offers<S: Simd>(&self, simd: S, tile: &Tile, heading: usize) -> impl Offers<f64, S> {
        let (axis, steps) = (heading / 2, Pass::STEPS[heading]);
        let (entering, has_diagonals) = (&tile.entering[axis], self.terrain.neighbourhood().has_diagonals());
        let leaving = tile.leaving.as_ref().filter(|_| tile.walks.is_none()).map(|leaving| &leaving[axis]);
        let lengths = each_source!(|source| tile.lengths.of(heading, source));
        let across = each_source!(|source| tile.lengths.across(heading, source));
        let (moves, bits) =
            (tile.moves.as_ref().map(|moves| &moves[axis]), each_source!(|source| 1u64 << steps[source]));
        let times = tile.walks.as_ref().map(|walks| each_source!(|source| &walks.times[steps[source]][axis]));
        let fees = tile.fees.as_ref().filter(|_| !ANY_ANGLE).map(|fees| &fees[axis]);
        let halfway = tile.walks.as_ref().filter(|_| ANY_ANGLE).map(|walks| &walks.halfway[2 * heading..][..2]);
        identity(
            #[inline(always)]
            move |pass: Pass, lane: usize, from: [S::f64s; 3]| {
                let (none, entering) = (S::f64s::splat(simd, f64::INFINITY), load(simd, &entering[pass.to], lane));
                let frictions = match leaving {
                    Some(leaving) => {
                        each_source!(|source| load(simd, leaving.sources(pass.from)[source], lane) + entering)
                    }
                    None => [entering; 3],
                };
                let mut costs = match times {
                    Some(times) => each_source!(|source| load(simd, &times[source][pass.to], lane)),
                    None => each_source!(|source| load(simd, lengths[source].of(pass), lane) * frictions[source]),
                };
                if let Some(fees) = fees {
                    costs = each_source!(|source| costs[source] + load(simd, &fees[pass.to], lane));
                }
                if let Some(moves) = moves {
                    costs = each_source!(|source| {
                        let moves = load(simd, moves.sources(pass.from)[source], lane).bitcast::<S::u64s>();
                        (moves & bits[source]).simd_eq(0).select(none, costs[source])
                    });
                }
                let mut offers = each_source!(|source| from[source] + costs[source]);
                if ANY_ANGLE {
                    offers = each_source!(|source| if source == 0 {
                        offers[0]
                    } else {
                        let squared = match halfway.map(|halfway| &halfway[source / 2][pass.to]) {
                            Some(times) => load(simd, times, lane) * load(simd, times, lane),
                            None => {
                                let sides = [lengths[0], lengths[source], across[source]];
                                let sides = each_source!(|side| load(simd, sides[side].of(pass), lane));
                                let friction = frictions[0].max(frictions[source]);
                                triangle::squared_median(sides) * (friction * friction)
                            }
                        };
                        triangle::offer::<S>(
                            [from[0], from[source]],
                            [costs[0], costs[source]],
                            squared,
                            offers[source],
                        )
                    });
                }
                if has_diagonals { offers } else { [offers[0], none, none] }
            },
        )
    }
}

/// As `std::array::from_fn` for three entries, with no closure that the compiler could leave as a call.
macro_rules! each_source {
    (|$nth:ident| $entry:expr) => {
        [each_source!($nth = 0, $entry), each_source!($nth = 1, $entry), each_source!($nth = 2, $entry)]
    };
    ($nth:ident = $value:literal, $entry:expr) => {{
        let $nth: usize = $value;
        $entry
    }};
}
use each_source;
