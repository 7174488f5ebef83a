//! Flow is counted in whole numbers, so that a large amount never swallows a small one. Costs with fractions are scaled
//! by a power of two and rounded down, so the cheapest cut of the amounts is short of the true one by no more than its
//! own rounding.

use std::ops::{Add, AddAssign, Neg, Shr, Sub, SubAssign};

use super::problem::{Problem, Terminals};
use crate::Mask;
use crate::grid::power_of_two_below;

/// A whole amount of flow.
pub(super) trait Amount:
    Copy
    + Ord
    + Default
    + Send
    + Sync
    + AddAssign
    + SubAssign
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + Shr<u32, Output = Self>
    + Into<i128>
    + 'static
{
    const ZERO: Self;
    /// It stands for no limit.
    const MAX: Self;
    /// Rounds down, and saturates.
    fn from_f64(amount: f64) -> Self;
    fn to_f64(self) -> f64;
    /// The amount must fit.
    fn from_i64(amount: i64) -> Self;
}

macro_rules! amount {
    ($($integer:ty),*) => {$(
        impl Amount for $integer {
            const ZERO: Self = 0;
            const MAX: Self = <$integer>::MAX;

            fn from_f64(amount: f64) -> Self {
                amount as Self
            }

            fn from_i64(amount: i64) -> Self {
                amount as Self
            }

            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}

amount!(i32, i64, i128);

/// A number from 0 to 2⁵¹, rounded down. Adding a large number leaves it in the low bits, with no conversion to hold
/// up vector code.
#[inline(always)]
pub(super) fn whole_part(number: f64) -> i64 {
    const LARGE: f64 = (1u64 << 52) as f64;
    let nearest = number + LARGE;
    (nearest.to_bits() - LARGE.to_bits()) as i64 - i64::from(nearest - LARGE > number)
}

/// How costs and rewards become amounts.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The cost that an amount of 1 stands for.
    pub(super) unit: f64,
    /// All that can leave the source.
    pub(super) supply: f64,
    /// Anything greater counts as this much. No best cut pays or forgoes it.
    cap: f64,
    is_whole: bool,
}

impl Scale {
    /// A scale on which all that can leave the source is below 2 to the power of `bits`.
    pub(super) fn new(problem: &Problem<'_>, terminals: &Terminals, cap: f64, bits: i32) -> Self {
        let mut supply = terminals.firsts.positions().fold(0.0, |sum, index| sum + problem.cost(index).min(cap));
        if problem.reward.is_some() {
            let at_stake = problem.open.without(&terminals.source).without(&terminals.target).without(&terminals.lasts);
            supply = at_stake.positions().fold(supply, |sum, index| sum + problem.reward(index).min(cap));
        }
        let is_whole = problem.terrain.costs.whole && problem.has_whole_rewards();
        Self { cap, ..Self { unit: 1.0, supply, cap, is_whole }.below(supply, bits) }
    }

    /// A scale on which this cap is below 2 to the power of `bits`.
    pub(super) fn below(self, cap: f64, bits: i32) -> Self {
        let finest = finest_unit(cap, bits);
        Self { unit: if self.is_whole { finest.max(1.0) } else { finest }, cap, ..self }
    }

    /// Whether nothing is rounded.
    pub(super) fn is_exact(self) -> bool {
        self.is_whole && self.unit == 1.0
    }

    /// As [`Scale::amount`], but faster, and no more than `most`, which is at most 2⁵¹.
    #[inline(always)]
    pub(super) fn small_amount(self, cost: f64, most: f64) -> i64 {
        let amount = cost / self.unit;
        whole_part(if amount < most { amount } else { most })
    }

    #[inline(always)]
    pub(super) fn amount<A: Amount>(self, cost: f64) -> A {
        A::from_f64(cost.min(self.cap) / self.unit)
    }

    /// If rounding may have kept this cut from being the best, by 1e-11 or for whole numbers at all: a cap for a finer
    /// scale.
    pub(super) fn doubt<A: Amount>(self, problem: &Problem<'_>, terminals: &Terminals, cut: &Mask) -> Option<f64> {
        let forgone = match problem.reward {
            Some(_) => problem.open.without(&problem.kept(cut)).without(&terminals.target).without(&terminals.lasts),
            None => Mask::blank(0, 0),
        };
        let paid = cut.positions().map(|index| problem.cost(index));
        let terms = paid.chain(forgone.positions().map(|index| problem.reward(index)));
        let (total, rounding) = terms.fold((0.0, 0.0), |(total, rounding), term| {
            (total + term, rounding + (term - self.amount::<A>(term).to_f64() * self.unit))
        });
        (rounding > if self.is_whole && total < 2f64.powi(53) { 0.0 } else { 1e-11 * total }).then_some(2.0 * total)
    }
}

/// A power of two, in units of which `total` is below 2 to the power of `bits`.
pub(super) fn finest_unit(total: f64, bits: i32) -> f64 {
    power_of_two_below(total * 2f64.powi(1 - bits))
}
