//! One visit to a tile: sweeps until nothing changes.

use fearless_simd::prelude::*;

use super::plane::{Float, Line, Pair, Plane, SIDE, Vector, each_vector, least, load, store};
use super::schedule::{Claim, Outcome};
use super::shared::Shared;
use super::window::Window;
use super::{Offers, Rule};

/// The steps from one line to the next, all in one *heading*: 0 is down, 1 up, 2 right and 3 left.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub(crate) heading: usize,
    pub(crate) from: usize,
    pub(crate) to: usize,
}

impl Pass {
    /// For each heading, the place in [`STEPS`](crate::grid::STEPS) of the step from each of the [`sources`].
    pub(crate) const STEPS: [[usize; 3]; 4] = [[4, 3, 5], [0, 1, 7], [2, 3, 1], [6, 5, 7]];

    /// The pass into a line.
    #[inline(always)]
    pub(crate) fn to(heading: usize, to: usize) -> Self {
        Self { heading, from: to + 2 * (heading % 2) - 1, to }
    }

    #[inline(always)]
    pub(crate) fn axis(self) -> usize {
        self.heading / 2
    }
}

/// The values of the three cells from which a pass reaches each cell of a vector: those in its own lane, in the lane
/// before, and in the lane after.
///
/// They are shifted in registers, since a load that straddles two fresh stores must wait for both to end.
#[inline(always)]
pub(crate) fn sources<T: Float, S: Simd>(simd: S, line: &Line<T>, lane: usize) -> [Vector<T, S>; 3] {
    let (len, none, straight) = (Vector::<T, S>::LEN, Vector::<T, S>::splat(simd, T::INFINITY), load(simd, line, lane));
    let earlier = if lane == 0 { none } else { load(simd, line, lane - len) };
    let later = if lane + len == SIDE { none } else { load(simd, line, lane + len) };
    let before = match len {
        2 => earlier.slide::<1>(straight),
        4 => earlier.slide::<3>(straight),
        8 => earlier.slide::<7>(straight),
        _ => earlier.slide::<15>(straight),
    };
    [straight, before, straight.slide::<1>(later)]
}

/// A thread's buffers.
pub(super) struct Tile<R: Rule> {
    values: Pair<R::Value>,
    known: R::Tile,
}

/// What is left to do in a visit, and what has been done.
struct Progress {
    /// For each heading, a bit for each line that has changed since its last pass.
    pending: [u32; 4],
    /// For each axis, the tile's own lines.
    own: [u32; 2],
    /// The rows in which one of its own cells may have fallen; 0 if none has.
    fallen: u32,
    passes: u32,
}

impl<R: Rule> Tile<R> {
    pub(super) fn new(rule: &R) -> Self {
        Self { values: Pair::filled(R::Value::INFINITY), known: rule.tile() }
    }

    /// Settles the claimed tile, and tells what it offers to the tiles around.
    #[inline(always)]
    pub(super) fn visit<S: Simd>(
        &mut self,
        simd: S,
        rule: &R,
        shared: &Shared<'_, R::Value>,
        claim: &mut Claim,
    ) -> Outcome {
        let window = shared.window(claim);
        shared.read(claim, &mut self.values[0]);
        rule.load(simd, &window, &mut self.known);
        self.values.mirror(simd, 0);
        // Each heading begins at one side of the halo.
        let sides = [0, window.rows.last(), 0, window.cols.last()];
        let halo: [Line<R::Value>; 4] = [0, 1, 2, 3].map(|heading| self.values[heading / 2][sides[heading]]);
        let is_all_pending = claim.is_seeded() || !R::IS_MONOTONE;
        let entered = |heading: usize| u32::from(claim.enters(heading)) << sides[heading];
        let mut progress = Progress {
            pending: if is_all_pending { [u32::MAX; 4] } else { [0, 1, 2, 3].map(entered) },
            own: [window.rows.own_bits(), window.cols.own_bits()],
            fallen: 0,
            passes: 0,
        };
        // Most of a tile is reached by going on as the ways came in, so going back comes last.
        let mut axis = usize::from(!claim.enters(0) && !claim.enters(1));
        let mut turns = [usize::from(!claim.enters(0)), usize::from(!claim.enters(2))];
        while progress.pending != [0; 4] {
            self.sweep(simd, rule, 2 * axis + turns[axis], &mut progress);
            turns[axis] ^= 1;
            axis ^= 1;
        }
        let mut outcome = Outcome { offers: [f64::INFINITY; 8], passes: progress.passes, reached: 0 };
        // An unchanged tile has nothing new to offer.
        if progress.fallen != 0 || claim.is_seeded() {
            shared.write(claim, &self.values[0], progress.fallen);
            outcome.offers = self.offers(simd, &window, sides, &halo, progress.own);
            outcome.reached = self.reached(simd);
        }
        outcome
    }

    /// Takes every pending pass of a heading, and then brings the other axis up to date.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, rule: &R, heading: usize, progress: &mut Progress) {
        let (axis, is_backward) = (heading / 2, heading % 2 == 1);
        // In this sweep's order of lines. The last has no next.
        let in_order = |lines: u32| if is_backward { lines.reverse_bits() } else { lines };
        let mut pending = in_order(std::mem::take(&mut progress.pending[heading])) & u32::MAX >> 1;
        let (mut changes, mut lines, mut lanes) = ([0; SIDE / 2], 0, 0);
        let (own_lines, own_lanes, mut own_fallen) = (progress.own[axis], progress.own[axis ^ 1], 0);
        let (offers, values) = (rule.offers(simd, &self.known, heading), &mut self.values[axis]);
        while pending != 0 {
            let first = pending.trailing_zeros() as usize;
            let mut nth = first;
            loop {
                nth += 1;
                let pass = Pass::to(heading, if is_backward { SIDE - 1 - nth } else { nth });
                let fallen = Self::relax(simd, &offers, values, pass);
                changes[pass.to % SIDE / Vector::<R::Value, S>::LEN] |= fallen;
                lines |= u32::from(fallen != 0) << pass.to;
                lanes |= fallen;
                own_fallen |= fallen & (own_lines >> pass.to & 1).wrapping_neg();
                // A branch, so that the next pass can start before this one's comparisons are in.
                if nth == SIDE - 1 || fallen | pending >> nth & 1 == 0 {
                    break;
                }
            }
            pending &= u32::MAX << nth;
            progress.passes += (nth - first) as u32;
        }
        if own_fallen & own_lanes != 0 {
            progress.fallen |= if axis == 0 { lines } else { lanes };
        }
        if lanes != 0 {
            progress.pending[heading ^ 1] |= lines;
            progress.pending[heading ^ 2] |= lanes;
            progress.pending[heading ^ 3] |= lanes;
            self.values.mirror_changes(simd, axis, &changes);
        }
    }

    /// Takes one pass. Returns a bit for each lane whose value fell.
    #[inline(always)]
    fn relax<S: Simd>(simd: S, offers: &impl Offers<R::Value, S>, values: &mut Plane<R::Value>, pass: Pass) -> u32 {
        let (from, to) = values.lines_mut(pass.from, pass.to);
        let mut fallen = 0;
        each_vector::<R::Value, S>(
            #[inline(always)]
            |lane| {
                let (from, known) = (sources(simd, from, lane), load(simd, to, lane));
                if R::IS_SLOW && !from[0].min(from[1]).min(from[2]).simd_lt(known).any_true() {
                    return;
                }
                let [straight, before, after] = offers(pass, lane, from);
                let value =
                    least::<R::Value, S>(least::<R::Value, S>(known, straight), least::<R::Value, S>(before, after));
                fallen |= (value.simd_lt(known).to_bitmask() as u32) << lane;
                store(simd, value, to, lane);
            },
        );
        fallen
    }

    /// For each of [`STEPS`](crate::grid::STEPS), the least value to which a cell of the halo has fallen on that side.
    #[inline(always)]
    fn offers<S: Simd>(
        &self,
        simd: S,
        window: &Window,
        sides: [usize; 4],
        halo: &[Line<R::Value>; 4],
        own: [u32; 2],
    ) -> [f64; 8] {
        let (mut offers, none) = ([f64::INFINITY; 8], Vector::<R::Value, S>::splat(simd, R::Value::INFINITY));
        for (heading, before) in halo.iter().enumerate() {
            let (axis, [straight, to_last, to_first]) = (heading / 2, Pass::STEPS[heading ^ 1]);
            let (now, mut least) = (&self.values[axis][sides[heading]], none);
            each_vector::<R::Value, S>(
                #[inline(always)]
                |lane| {
                    let value = load(simd, now, lane);
                    let is_beside = SimdMask::from_bitmask(simd, (own[axis ^ 1] >> lane).into());
                    least = least.min((value.simd_lt(load(simd, before, lane)) & is_beside).select(value, none));
                },
            );
            offers[straight] = least.reduce_min().into();
            for (step, lane) in [(to_first, 0), (to_last, window.cols.last())] {
                if axis == 0 && now[lane] < before[lane] {
                    offers[step] = now[lane].into();
                }
            }
        }
        offers
    }

    /// How many cells of the window have a value.
    #[inline(always)]
    fn reached<S: Simd>(&self, simd: S) -> u16 {
        let mut count = 0;
        for line in 0..SIDE {
            each_vector::<R::Value, S>(
                #[inline(always)]
                |lane| {
                    count +=
                        load(simd, &self.values[0][line], lane).simd_lt(R::Value::INFINITY).to_bitmask().count_ones()
                },
            );
        }
        count as u16
    }
}
