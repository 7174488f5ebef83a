//! Rising water as a rule for [sweeps](crate::sweep): a cell is offered its neighbour's level, or its own height if that
//! is greater.

use std::convert::identity;

use fearless_simd::prelude::*;

use super::adjacency::Contact;
use super::flood::Flood;
use super::order::Time;
use crate::grid::{HEX_STEPS, Sample, with_samples};
use crate::sweep::{Line, Offers, Pair, Pass, Rule, Vector, Window, load, most};

pub(super) struct Water<'a, T> {
    flood: &'a Flood<'a>,
    has_nodata: bool,
    /// On a hex map, by heading, by the parity of the line entered, and for each diagonal source: `inf` in the lanes
    /// where that is no neighbour, and −∞ in the others.
    bars: [[[Line<T>; 2]; 2]; 4],
}

impl<'a, T: Time> Water<'a, T> {
    pub(super) fn new(flood: &'a Flood<'a>) -> Self {
        let bar = |heading: usize, line: usize, source: usize, lane: usize| {
            // A window begins with an odd row.
            let row = 1 + if heading < 2 { line } else { lane };
            let is_neighbour = HEX_STEPS[row % 2] >> (Pass::STEPS[heading][source] ^ 4) & 1 == 1;
            if is_neighbour { -T::INFINITY } else { T::INFINITY }
        };
        let bars = [0, 1, 2, 3].map(|heading| {
            [0, 1].map(|line| [1, 2].map(|source| std::array::from_fn(|lane| bar(heading, line, source, lane))))
        });
        Self { flood, has_nodata: !flood.heights.nodata().is_empty(), bars }
    }
}

impl<T: Time> Rule for Water<'_, T> {
    type Value = T;
    /// The heights, with `inf` where water cannot go.
    type Tile = Pair<T>;

    fn tile(&self) -> Pair<T> {
        Pair::filled(T::INFINITY)
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, window: &Window, heights: &mut Pair<T>) {
        with_samples!(self.flood.heights, numbers => {
            window.read(numbers, |height| T::from_f64(height.to_f64()), T::INFINITY, &mut heights[0]);
        });
        if self.has_nodata {
            window.fill(simd, self.flood.heights.nodata(), true, T::INFINITY, &mut heights[0]);
            window.fill(simd, &self.flood.crossed, true, -T::INFINITY, &mut heights[0]);
        }
        heights.mirror(simd, 0);
    }

    #[inline(always)]
    fn offers<S: Simd>(&self, simd: S, heights: &Pair<T>, heading: usize) -> impl Offers<T, S> {
        let (heights, contact) = (&heights[heading / 2], self.flood.adjacency.contact);
        let bars = &self.bars[heading % 4];
        identity(
            #[inline(always)]
            move |pass: Pass, lane: usize, [straight, before, after]: [Vector<T, S>; 3]| {
                let (heights, bars) = (&heights[pass.to], &bars[pass.to % 2]);
                let (height, none) = (load(simd, heights, lane), Vector::<T, S>::splat(simd, T::INFINITY));
                let floors = match contact {
                    Contact::Eight => [height; 2],
                    Contact::Four => [none; 2],
                    Contact::Hex => [height.max(load(simd, &bars[0], lane)), height.max(load(simd, &bars[1], lane))],
                };
                [most::<T, S>(straight, height), most::<T, S>(before, floors[0]), most::<T, S>(after, floors[1])]
            },
        )
    }
}
