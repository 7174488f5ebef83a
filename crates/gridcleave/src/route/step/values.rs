//! Costs and heights, in whatever type they are stored.

use crate::grid::{Costs, Heights, Prices};
use crate::memory::{around, prefetch};

/// A number for each rimmed index.
pub(in crate::route) trait Values: Copy {
    /// False for heights that no walk reads.
    const ARE_USED: bool = true;

    fn at(self, index: usize) -> f64;

    #[inline(always)]
    fn around(self, index: usize, stride: usize) -> [f64; 8] {
        let (above, below) = (index - stride, index + stride);
        let neighbours = [above, above + 1, index + 1, below + 1, below, below - 1, index - 1, above - 1];
        each_step(|step| self.at(neighbours[step]))
    }

    #[inline(always)]
    fn prefetch(self, _index: usize) {}
}

impl Values for () {
    const ARE_USED: bool = false;

    fn at(self, _: usize) -> f64 {
        0.0
    }
}

impl Values for f64 {
    #[inline(always)]
    fn at(self, _: usize) -> f64 {
        self
    }
}

impl<T: Copy + Into<f64>> Values for &[T] {
    #[inline(always)]
    fn at(self, index: usize) -> f64 {
        self[index].into()
    }

    #[inline(always)]
    fn around(self, index: usize, stride: usize) -> [f64; 8] {
        let entries = around(self, index, stride);
        each_step(|step| entries[step].into())
    }

    #[inline(always)]
    fn prefetch(self, index: usize) {
        prefetch(self, index);
    }
}

impl Values for &Costs {
    #[inline(always)]
    fn at(self, index: usize) -> f64 {
        self.get(index)
    }

    #[inline(always)]
    fn around(self, index: usize, stride: usize) -> [f64; 8] {
        match &self.prices {
            Prices::Same => [self.least; 8],
            Prices::Bytes(prices) => prices[..].around(index, stride),
            Prices::Singles(prices) => prices[..].around(index, stride),
            Prices::Doubles(prices) => prices[..].around(index, stride),
        }
    }

    #[inline(always)]
    fn prefetch(self, index: usize) {
        match &self.prices {
            Prices::Same => {}
            Prices::Bytes(prices) => prefetch(prices, index),
            Prices::Singles(prices) => prefetch(prices, index),
            Prices::Doubles(prices) => prefetch(prices, index),
        }
    }
}

impl Values for Option<&Heights> {
    #[inline(always)]
    fn at(self, index: usize) -> f64 {
        self.map_or(0.0, |heights| heights.get(index))
    }

    #[inline(always)]
    fn around(self, index: usize, stride: usize) -> [f64; 8] {
        match self {
            None => [0.0; 8],
            Some(Heights::Singles(heights)) => heights[..].around(index, stride),
            Some(Heights::Doubles(heights)) => heights[..].around(index, stride),
        }
    }
}

/// As `std::array::from_fn`, but inlined even in a build that is optimised for size.
#[inline(always)]
pub(in crate::route) fn each_step(value: impl Fn(usize) -> f64) -> [f64; 8] {
    [value(0), value(1), value(2), value(3), value(4), value(5), value(6), value(7)]
}
