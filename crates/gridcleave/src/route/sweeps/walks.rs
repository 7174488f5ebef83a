//! The times of a tile's steps in a walk. They take long to work out, so that is done once in a visit.

use fearless_simd::Simd;

use super::lengths::Lengths;
use super::triangle::squared_median;
use crate::grid::STEPS;
use crate::route::step::AnyStepCosts;
use crate::sweep::{Pair, Pass, Plane, SIDE};

pub(super) struct Walks {
    pub(super) heights: Pair<f64>,
    /// For each of [`STEPS`], its time into each cell.
    pub(super) times: Vec<Pair<f64>>,
    /// At any angle, for each heading and diagonal source: the time from halfway between that and the straight one.
    pub(super) halfway: Vec<Plane<f64>>,
}

/// Each cell's share of the friction of a step out of it, and of one into it.
pub(super) type Frictions<'a> = [&'a Pair<f64>; 2];

impl Walks {
    pub(super) fn new(is_any_angle: bool) -> Self {
        let halfway = vec![Plane::filled(0.0); if is_any_angle { 8 } else { 0 }];
        Self { heights: Pair::filled(0.0), times: vec![Pair::filled(0.0); 8], halfway }
    }

    /// Works out the times from the heights along the rows. The compiler makes vector code of the loops.
    #[inline(never)]
    pub(super) fn price<S: Simd, const IS_TOBLER: bool>(
        &mut self,
        simd: S,
        costs: &AnyStepCosts<'_>,
        frictions: Frictions<'_>,
        lengths: &Lengths,
        has_diagonals: bool,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                for step in (2..6).filter(|step| has_diagonals || step % 2 == 0) {
                    self.price_step::<IS_TOBLER>(costs, frictions, lengths, step);
                    for step in [step, step ^ 4].into_iter().filter(|step| step % 4 != 0) {
                        self.times[step].mirror(simd, 0);
                    }
                }
                if !self.halfway.is_empty() {
                    self.heights.mirror(simd, 0);
                }
                for nth in 0..self.halfway.len() {
                    self.price_halfway(costs, frictions, lengths, nth);
                }
            },
        );
    }

    /// A step that leads right or down, and the step back. Where a row ends, the sweeps have no use for the times.
    #[inline(always)]
    fn price_step<const IS_TOBLER: bool>(
        &mut self,
        costs: &AnyStepCosts<'_>,
        [leaving, entering]: Frictions<'_>,
        lengths: &Lengths,
        step: usize,
    ) {
        let (down, right) = STEPS[step];
        let (offset, len) = ((down * SIDE as i32 + right) as usize, SIDE * (SIDE - down as usize));
        let [leaving, entering, heights] =
            [leaving, entering, &self.heights].map(|pair| [0, offset].map(|first| &pair[0].tail(first)[..len]));
        let [there, back] = self.times.get_disjoint_mut([step, step ^ 4]).expect("they are two steps");
        let (there, back) = (&mut there[0].tail_mut(offset)[..len], &mut back[0].tail_mut(0)[..len]);
        let lengths = &lengths.leaving(step).tail(0)[..len];
        for at in 0..len {
            let frictions = [leaving[0][at] + entering[1][at], leaving[1][at] + entering[0][at]];
            [there[at], back[at]] =
                costs.there_and_back::<IS_TOBLER>(lengths[at], frictions, [heights[0][at], heights[1][at]]);
        }
    }

    #[inline(always)]
    fn price_halfway(
        &mut self,
        costs: &AnyStepCosts<'_>,
        [leaving, entering]: Frictions<'_>,
        lengths: &Lengths,
        nth: usize,
    ) {
        let (heading, source) = (nth / 2, 1 + nth % 2);
        let sheets = [lengths.of(heading, 0), lengths.of(heading, source), lengths.across(heading, source)];
        for pass in (0..SIDE - 1).map(|line| Pass::to(heading, line + 1 - heading % 2)) {
            let (axis, sides) = (pass.axis(), sheets.map(|sheet| sheet.of(pass)));
            let (leaving, from) = (leaving[axis].sources(pass.from), self.heights[axis].sources(pass.from));
            let [mut length, mut left, mut height] = [[0.0; SIDE]; 3];
            for lane in 0..SIDE {
                length[lane] = squared_median([sides[0][lane], sides[1][lane], sides[2][lane]]).sqrt();
                left[lane] = leaving[0][lane].max(leaving[source][lane]);
                height[lane] = 0.5 * from[0][lane] + 0.5 * from[source][lane];
            }
            let (entering, to) = (&entering[axis][pass.to], &self.heights[axis][pass.to]);
            self.halfway[nth][pass.to] = costs.walks(&length, [&left, entering], [&height, to]);
        }
    }
}
