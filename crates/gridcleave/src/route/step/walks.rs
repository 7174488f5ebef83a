//! Walking times in a form that becomes vector code.

use super::{AnyStepCosts, TOBLER_PACE, naismith};
use crate::Walk;
use crate::sweep::{Line, SIDE};

impl AnyStepCosts<'_> {
    /// The shares of the cell that the search leaves, and of the one that it enters, in a step's friction.
    pub(in crate::route) fn shares(&self) -> [f64; 2] {
        self.shares
    }

    /// What it costs to go this far, over cells of this mean cost, while the ground rises by this much.
    pub(in crate::route) fn over(&self, length: f64, cost: f64, rise: f64) -> f64 {
        let friction = self.friction(cost, cost);
        match self.walk {
            Some(Walk::Tobler) => tobler(length, friction, rise, growth(length, rise)),
            Some(Walk::Naismith) => naismith(length, friction, rise),
            None => length * friction,
        }
    }

    /// The times of a line of a walk's steps, from both cells' shares of the friction and their heights.
    #[inline(always)]
    pub(in crate::route) fn walks(
        &self,
        lengths: &Line<f64>,
        [left, entered]: [&Line<f64>; 2],
        [from, to]: [&Line<f64>; 2],
    ) -> Line<f64> {
        let mut times = [0.0; SIDE];
        if self.walk == Some(Walk::Tobler) {
            for (lane, time) in times.iter_mut().enumerate() {
                *time =
                    self.there_and_back::<true>(lengths[lane], [left[lane] + entered[lane]; 2], [from[lane], to[lane]])
                        [0];
            }
        } else {
            for (lane, time) in times.iter_mut().enumerate() {
                *time = self.there_and_back::<false>(
                    lengths[lane],
                    [left[lane] + entered[lane]; 2],
                    [from[lane], to[lane]],
                )[0];
            }
        }
        times
    }

    /// The [costs](super::StepCosts::cost) of a walk's step between two heights and of the step back, or `inf`.
    #[inline(always)]
    pub(in crate::route) fn there_and_back<const IS_TOBLER: bool>(
        &self,
        length: f64,
        [there, back]: [f64; 2],
        [from, to]: [f64; 2],
    ) -> [f64; 2] {
        let rise = self.rise(from, to);
        let times = if IS_TOBLER {
            let growth = growth(length, rise);
            [tobler(length, there, rise, growth), tobler(length, back, -rise, growth)]
        } else {
            [naismith(length, there, rise), naismith(length, back, -rise)]
        };
        let sure = |time: f64| if time < f64::INFINITY { time } else { f64::INFINITY };
        [sure(times[0]), sure(times[1])]
    }
}

/// exp(3.5 · |slope|), which serves a step both ways.
#[inline(always)]
pub(super) fn growth(length: f64, rise: f64) -> f64 {
    exp(3.5 * (rise / length).abs())
}

/// Tobler's time for a step of this [`growth`].
#[inline(always)]
pub(super) fn tobler(length: f64, friction: f64, rise: f64, growth: f64) -> f64 {
    /// exp(3.5 · 0.05): how much slower level ground is than the best slope.
    const LEVEL: f64 = 1.191_246_216_612_358;
    let (steep, gentle) = (growth * (1.0 / LEVEL), LEVEL / growth);
    let falling = if steep > gentle { steep } else { gentle };
    // Rounding must not take it below the top speed's.
    let falling = if falling > 1.0 { falling } else { 1.0 };
    let time = friction * TOBLER_PACE * length * if rise < 0.0 { falling } else { growth * LEVEL };
    if friction == 0.0 { 0.0 } else { time }
}

/// `exp(x)` for `x` of 0 or more, to within two units of the last place. Unlike the system's, it has no branch, and is
/// the same everywhere.
#[inline(always)]
fn exp(x: f64) -> f64 {
    /// Adding this leaves a whole number in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    /// ln 2, as a part whose multiples are exact, and the rest.
    const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
    /// 1/2!, 1/3! and so on.
    const TERMS: [f64; 12] = {
        let (mut terms, mut nth) = ([0.5; 12], 1);
        while nth < 12 {
            terms[nth] = terms[nth - 1] / (nth + 2) as f64;
            nth += 1;
        }
        terms
    };
    let x = if x < 710.0 { x } else { 710.0 };
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let doublings = rounded - ROUNDER;
    let rest = x - doublings * LN_2[0] - doublings * LN_2[1];
    // Estrin's scheme, whose products do not wait for each other.
    let square = rest * rest;
    let four = |at: usize| (TERMS[at] + TERMS[at + 1] * rest) + (TERMS[at + 2] + TERMS[at + 3] * rest) * square;
    let tail = four(0) + (four(4) + four(8) * (square * square)) * (square * square);
    // Half the power of two, since the whole may overflow where the result does not.
    (1.0 + (rest + square * tail)) * 2.0 * f64::from_bits(rounded.to_bits().wrapping_add(1022) << 52)
}

#[cfg(test)]
#[test]
fn the_exponential_is_the_systems_but_for_rounding() {
    for x in (0..200_000).map(|nth| f64::from(nth).powi(2) * 709.78 / 4e10) {
        assert!(exp(x).to_bits().abs_diff(x.exp().to_bits()) <= 2, "{x}");
    }
    assert_eq!([0.0, 709.8, 1e300, f64::INFINITY].map(exp), [1.0, f64::INFINITY, f64::INFINITY, f64::INFINITY]);
}
