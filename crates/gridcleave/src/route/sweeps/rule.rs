//! A step's cost as a rule for sweeps: a cell is offered its neighbour's cost plus that of the step.

use std::borrow::Cow;
use std::convert::identity;

use fearless_simd::prelude::*;

use super::lengths::Lengths;
use super::triangle;
use crate::grid::{Heights, Prices};
use crate::route::query::Query;
use crate::route::step::AnyStepCosts;
use crate::sweep::{Line, Offers, Pair, Pass, Plane, Rule, SIDE, Window, each_vector, load, store};
use crate::{Connectivity, Mask, Terrain};

/// The steps that a query allows, with walls as either open or solid. At any angle, a mover may also come from any point
/// between two neighbours.
pub(in crate::route) struct Steps<'a, const ANY_ANGLE: bool> {
    pub(super) terrain: &'a Terrain,
    costs: AnyStepCosts<'a>,
    enterable: Cow<'a, Mask>,
    moves: Option<&'a [u8]>,
    /// Cells from which no step leads.
    pub(super) dead_ends: Option<Mask>,
}

/// The query's moves, unless every step of the lattice is allowed between cells that can be entered.
pub(super) fn moves<'a>(query: &Query<'a>) -> Option<&'a [u8]> {
    let terrain = query.terrain;
    let is_plain = matches!(terrain.connectivity(), Connectivity::Four | Connectivity::Eight);
    (!is_plain || terrain.max_slope().is_some() || terrain.exits.is_some()).then(|| query.moves())
}

pub(in crate::route) struct Tile {
    /// Each cell's share of the friction of a step into it, which is `inf` if it cannot be entered; and of a step out of
    /// it, unless that is 0.
    entering: Pair<f64>,
    leaving: Option<Pair<f64>>,
    lengths: Lengths,
    /// The moves are in the numbers' low bits.
    moves: Option<Pair<f64>>,
    walks: Option<Walks>,
}

/// A walk's steps take long to price, so each pass is priced once in a visit.
struct Walks {
    heights: Pair<f64>,
    /// By heading and line: the times from the three sources, and from the two points halfway between them.
    times: Vec<[Line<f64>; 5]>,
    /// For each heading, a bit for each line whose times are known.
    priced: [u32; 4],
}

impl<'a, const ANY_ANGLE: bool> Steps<'a, ANY_ANGLE> {
    pub(in crate::route) fn new(query: &Query<'a>) -> Self {
        let terrain = query.terrain;
        let enterable = match query.may_breach() {
            true => Cow::Owned(terrain.breachable().union(&terrain.passable)),
            false => Cow::Borrowed(&terrain.passable),
        };
        Self { terrain, costs: query.step_costs(), enterable, moves: moves(query), dead_ends: None }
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

    /// Prices a pass of a walk. The compiler makes vector code of these loops.
    #[inline(never)]
    fn price<S: Simd>(&self, simd: S, tile: &mut Tile, pass: Pass) {
        let Tile { entering, leaving, lengths, walks: Some(walks), .. } = tile else { return };
        simd.vectorize(
            #[inline(always)]
            || {
                let (heights, times) = (&walks.heights[pass.axis()], &mut walks.times[pass.heading * SIDE + pass.to]);
                let leaving =
                    leaving.as_ref().map_or([&[0.0; SIDE]; 3], |leaving| leaving[pass.axis()].sources(pass.from));
                let (entering, from) = (&entering[pass.axis()][pass.to], heights.sources(pass.from));
                let (steps, across) = (lengths.of(pass), lengths.across(pass));
                let sources = if self.terrain.neighbourhood().has_diagonals() { 3 } else { 1 };
                for (source, times) in times.iter_mut().enumerate().take(if ANY_ANGLE { 5 } else { sources }) {
                    let mut halfway = [[0.0; SIDE]; 3];
                    let [length, leaving, from] = if source < 3 {
                        [steps[source], leaving[source], from[source]]
                    } else {
                        let diagonal = source - 2;
                        for lane in 0..SIDE {
                            let sides = [steps[0][lane], steps[diagonal][lane], across[diagonal - 1][lane]];
                            halfway[0][lane] = triangle::squared_median(sides).sqrt();
                            halfway[1][lane] = leaving[0][lane].max(leaving[diagonal][lane]);
                            halfway[2][lane] = 0.5 * from[0][lane] + 0.5 * from[diagonal][lane];
                        }
                        halfway.each_ref()
                    };
                    *times = self.costs.walks(length, [leaving, entering], [from, &heights[pass.to]]);
                }
            },
        );
    }
}

impl<const ANY_ANGLE: bool> Rule for Steps<'_, ANY_ANGLE> {
    type Value = f64;
    type Tile = Tile;

    const IS_MONOTONE: bool = !ANY_ANGLE;

    fn tile(&self) -> Tile {
        let pair = || Pair::filled(0.0);
        let walks = || Walks { heights: pair(), times: vec![[[0.0; SIDE]; 5]; 4 * SIDE], priced: [0; 4] };
        Tile {
            entering: pair(),
            leaving: (self.costs.shares()[0] > 0.0).then(pair),
            lengths: Lengths::new(&self.terrain.spacing),
            moves: self.moves.map(|_| pair()),
            walks: self.terrain.walk().map(|_| walks()),
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, window: &Window, tile: &mut Tile) {
        self.load_frictions(simd, window, tile);
        tile.lengths.load(simd, &self.terrain.spacing, window);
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
            walks.heights.mirror(simd, 0);
            walks.priced = [0; 4];
        }
    }

    #[inline(always)]
    fn offers<S: Simd>(&self, simd: S, tile: &mut Tile, pass: Pass) -> impl Offers<f64, S> {
        if let Some(walks) = tile.walks.as_mut().filter(|walks| walks.priced[pass.heading] >> pass.to & 1 == 0) {
            walks.priced[pass.heading] |= 1 << pass.to;
            self.price(simd, tile, pass);
        }
        let (axis, has_diagonals) = (pass.axis(), self.terrain.neighbourhood().has_diagonals());
        let (entering, lengths) = (&tile.entering[axis][pass.to], tile.lengths.of(pass));
        let across = tile.lengths.across(pass);
        let leaving = tile.leaving.as_ref().map(|leaving| leaving[axis].sources(pass.from));
        let moves = tile.moves.as_ref().map(|moves| moves[axis].sources(pass.from));
        let times = tile.walks.as_ref().map(|walks| &walks.times[pass.heading * SIDE + pass.to]);
        identity(
            #[inline(always)]
            move |lane: usize, from: [S::f64s; 3]| {
                let (none, entering) = (S::f64s::splat(simd, f64::INFINITY), load(simd, entering, lane));
                let frictions = match leaving {
                    Some(leaving) => each_source!(|source| load(simd, leaving[source], lane) + entering),
                    None => [entering; 3],
                };
                let mut costs = match times {
                    Some(times) => each_source!(|source| load(simd, &times[source], lane)),
                    None => each_source!(|source| load(simd, lengths[source], lane) * frictions[source]),
                };
                if let Some(moves) = moves {
                    costs = each_source!(|source| {
                        let bit = load(simd, moves[source], lane).bitcast::<S::u64s>() & 1 << pass.steps()[source];
                        bit.simd_eq(0).select(none, costs[source])
                    });
                }
                let mut offers = each_source!(|source| from[source] + costs[source]);
                if ANY_ANGLE {
                    offers = each_source!(|source| if source == 0 {
                        offers[0]
                    } else {
                        let halfway = match times {
                            Some(times) => load(simd, &times[2 + source], lane) * load(simd, &times[2 + source], lane),
                            None => {
                                let lines = [lengths[0], lengths[source], across[source / 2]];
                                let friction = frictions[0].max(frictions[source]);
                                triangle::squared_median(each_source!(|side| load(simd, lines[side], lane)))
                                    * (friction * friction)
                            }
                        };
                        triangle::offer::<S>(
                            [from[0], from[source]],
                            [costs[0], costs[source]],
                            halfway,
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
