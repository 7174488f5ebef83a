//! What a step costs. Every engine and every answer takes it from [`StepCosts::cost`].

mod lengths;
mod range;
mod values;
mod walks;

use lengths::Lengths;
pub(super) use values::{Values, each_step};

use crate::grid::{Costs, Heights, Layout, is_whole, step_between};
use crate::{Cell, Charge, Terrain, Walk};

/// Seconds for a metre at Tobler's top speed, which is on a slope of −0.05.
const TOBLER_PACE: f64 = 0.6;
/// Naismith's seconds for a level metre, and for each metre of rise or fall.
const LEVEL_PACE: f64 = 0.72;
const CLIMB: f64 = 6.0;
const DESCENT: f64 = 1.9998;
/// Below this slope, a fall no longer saves time but takes it.
const STEEP: f64 = -0.2125;

/// A length rounded to 36 bits, so that sums of such lengths are exact, and routes of equal cost tie whatever the
/// order of their steps. It is off by under 1e-11; an answer's cost is summed again from the true lengths.
pub(super) fn coarse(length: f64) -> f64 {
    if is_whole(length) { length } else { f64::from_bits((length.to_bits() + (1 << 16)) & !((1 << 17) - 1)) }
}

/// The costs of a search's steps. A backward search pays for each step what the opposite step costs.
pub(super) struct StepCosts<C, H> {
    costs: C,
    heights: H,
    walk: Option<Walk>,
    /// The shares of the cell that the search leaves, and of the one that it enters, in a step's friction.
    shares: [f64; 2],
    /// 1, or −1 backward.
    uphill: f64,
    lengths: Lengths,
    layout: Layout,
}

/// Step costs that look up the type of the costs and heights at each step.
pub(super) type AnyStepCosts<'a> = StepCosts<&'a Costs, Option<&'a Heights>>;

impl<'a> AnyStepCosts<'a> {
    pub(super) fn new(terrain: &'a Terrain, is_backward: bool) -> Self {
        let shares = match terrain.charge() {
            _ if !has_friction(terrain) => [0.0, 0.0],
            Charge::Mean => [0.5, 0.5],
            Charge::Enter if is_backward => [1.0, 0.0],
            Charge::Enter => [0.0, 1.0],
        };
        Self {
            costs: &terrain.costs,
            heights: terrain.relief.as_ref().map(|relief| &relief.heights),
            walk: terrain.walk(),
            shares,
            uphill: if is_backward { -1.0 } else { 1.0 },
            lengths: Lengths::new(terrain),
            layout: terrain.layout,
        }
    }

    /// Makes the lengths [`coarse`], unless slopes depend on them.
    pub(super) fn with_coarse_lengths(mut self) -> Self {
        if self.walk.is_none() {
            self.lengths.coarsen();
        }
        self
    }

    /// The same step costs, read from arrays of a known type.
    pub(super) fn reading<C, H>(self, costs: C, heights: H) -> StepCosts<C, H> {
        let Self { walk, shares, uphill, lengths, layout, .. } = self;
        StepCosts { costs, heights, walk, shares, uphill, lengths, layout }
    }

    pub(super) fn of_path(&self, path: &[Cell]) -> f64 {
        self.along(path).fold(0.0, |sum, cost| sum + cost)
    }

    /// The cost of each step of a path.
    #[inline(always)]
    pub(super) fn along(&self, path: &[Cell]) -> impl Iterator<Item = f64> {
        path.windows(2).map(|pair| {
            let from = self.layout.index(pair[0]);
            self.cost(from, self.layout.index(pair[1]), self.length(from, step_between(pair[0], pair[1])))
        })
    }
}

/// Evaluates `$body` with `$steps` bound to step costs that are compiled for the terrain's types. That saves a tenth
/// of a search's time, and takes seven times its code.
macro_rules! with_typed_steps {
    ($terrain:expr, $steps:ident => $body:expr) => {{
        use $crate::grid::{Heights, Prices};
        let costs = &$terrain.costs;
        match ($terrain.walk().and($terrain.relief.as_ref()).map(|relief| &relief.heights), &costs.prices) {
            (None, Prices::Same) => with_typed_steps!(@ $steps, costs.least, (), $body),
            (None, Prices::Bytes(prices)) => with_typed_steps!(@ $steps, &prices[..], (), $body),
            (None, Prices::Singles(prices)) => with_typed_steps!(@ $steps, &prices[..], (), $body),
            (None, Prices::Doubles(prices)) => with_typed_steps!(@ $steps, &prices[..], (), $body),
            (Some(Heights::Singles(heights)), Prices::Same) => with_typed_steps!(@ $steps, costs.least, &heights[..], $body),
            (Some(Heights::Doubles(heights)), Prices::Same) => with_typed_steps!(@ $steps, costs.least, &heights[..], $body),
            (Some(_), _) => $body,
        }
    }};
    (@ $steps:ident, $costs:expr, $heights:expr, $body:expr) => {{
        let $steps = $steps.reading($costs, $heights);
        $body
    }};
}
pub(super) use with_typed_steps;

impl<C: Values, H: Values> StepCosts<C, H> {
    /// The length of a step from this index.
    #[inline(always)]
    pub(super) fn length(&self, index: usize, step: usize) -> f64 {
        self.lengths.one(index, step)
    }

    /// The cost of a step of this length between two rimmed indices. It is 0 or more, and `inf` if it overflows.
    #[inline(always)]
    pub(super) fn cost(&self, from: usize, to: usize, length: f64) -> f64 {
        let friction = self.friction(self.costs.at(from), self.costs.at(to));
        let rise = || self.rise(self.heights.at(from), self.heights.at(to));
        match self.walk.filter(|_| H::ARE_USED) {
            None => length * friction,
            Some(Walk::Tobler) => walks::tobler(length, friction, rise(), walks::growth(length, rise())),
            Some(Walk::Naismith) => naismith(length, friction, rise()),
        }
    }

    /// For each step from this index, its cost or a little less, or NaN. This takes no branch that depends on the map.
    #[inline(always)]
    pub(super) fn floors(&self, index: usize) -> [f64; 8] {
        let (lengths, stride) = (self.lengths.all(index), self.layout.stride);
        let (cost, costs) = (self.costs.at(index), self.costs.around(index, stride));
        let Some(walk) = self.walk.filter(|_| H::ARE_USED) else {
            return each_step(|step| lengths[step] * self.friction(cost, costs[step]));
        };
        let (height, heights) = (self.heights.at(index), self.heights.around(index, stride));
        let (frictions, rises) =
            (each_step(|step| self.friction(cost, costs[step])), each_step(|step| self.rise(height, heights[step])));
        match walk {
            Walk::Tobler => each_step(|step| tobler_floor(lengths[step], frictions[step], rises[step])),
            Walk::Naismith => each_step(|step| naismith(lengths[step], frictions[step], rises[step])),
        }
    }

    /// Whether the floors are the costs themselves.
    #[inline(always)]
    pub(super) fn has_exact_floors(&self) -> bool {
        !H::ARE_USED || self.walk != Some(Walk::Tobler)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, index: usize) {
        self.costs.prefetch(index);
        self.heights.prefetch(index);
    }

    #[inline(always)]
    fn friction(&self, left: f64, entered: f64) -> f64 {
        self.shares[0] * left + self.shares[1] * entered
    }

    #[inline(always)]
    fn rise(&self, left: f64, entered: f64) -> f64 {
        self.uphill * (entered - left)
    }
}

#[inline(always)]
fn tobler_floor(length: f64, friction: f64, rise: f64) -> f64 {
    friction * TOBLER_PACE * length * exp_floor(3.5 * (rise / length + 0.05).abs())
}

#[inline(always)]
fn naismith(length: f64, friction: f64, rise: f64) -> f64 {
    let falling = if rise / length >= STEEP { DESCENT } else { -DESCENT };
    friction * length + LEVEL_PACE * length + rise * if rise >= 0.0 { CLIMB } else { falling }
}

/// A little under `exp(x)`, for `x` of 0 or more: three terms of the series at `x / 8`, to the eighth power.
#[inline(always)]
fn exp_floor(x: f64) -> f64 {
    let root = (1.0 - 1e-12) + x * (0.125 + x * (1.0 / 128.0));
    let fourth = (root * root) * (root * root);
    fourth * fourth
}

fn has_friction(terrain: &Terrain) -> bool {
    terrain.has_costs || terrain.walk() != Some(Walk::Naismith)
}
