//! What a cell is offered at any angle: the cheapest way in from the line between a side neighbour and a diagonal one
//! (Tsitsiklis, "Efficient algorithms for globally optimal trajectories", 1995).
//!
//! At a share *t* of the way from the side neighbour, the cost so far is interpolated. The square of the last step's cost
//! is taken to be the parabola in *t* through its values at 0, ½ and 1. On even ground that is exact, whatever the shape
//! of the cells. The least sum then has a closed form.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;

/// The squared distance from a triangle's corner to the middle of the far side, which is given last.
#[inline(always)]
pub(super) fn squared_median<T>([one, other, far]: [T; 3]) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T> + Mul<f64, Output = T>,
{
    (one * one + other * other) * 0.5 - far * far * 0.25
}

/// The lower of `known` and the offer from strictly between two neighbours. They have the costs `from`, and the steps
/// from them cost `steps`. That from halfway costs the root of `halfway`.
#[inline(always)]
pub(super) fn offer<S: Simd>(from: [S::f64s; 2], steps: [S::f64s; 2], halfway: S::f64s, known: S::f64s) -> S::f64s {
    // The parabola is first + 2 · tilt · t + bend · t².
    let (first, last) = (steps[0] * steps[0], steps[1] * steps[1]);
    let bend = (first + last) * 2.0 - halfway * 4.0;
    let tilt = (last - first - bend) * 0.5;
    let fall = from[0] - from[1];
    // The sum falls at one end, and rises at the other. Where anything is `inf`, these compare NaN, and fail.
    let is_between = tilt.simd_lt(fall * steps[0]) & (fall * steps[1]).simd_lt(tilt + bend);
    if !is_between.any_true() {
        return known;
    }
    let height = first * bend - tilt * tilt;
    let square = height * (bend - fall * fall);
    let least = from[0] + (fall * tilt + square.sqrt()) / bend;
    let is_better = is_between & height.simd_gt(0.0) & square.simd_gt(f64::MIN_POSITIVE) & least.simd_lt(known);
    // No cell may depend on a dearer one, or two cells could lower each other without end.
    is_better.select(least.max(from[0].max(from[1])).min(known), known)
}
