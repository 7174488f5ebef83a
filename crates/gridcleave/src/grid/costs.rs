//! Costs, checked and stored in the narrowest type that holds them.

use super::{Cell, Lattice, Layout, Mask, Raster, Sample, range, with_samples};
use crate::memory::roomy;
use crate::{Argument, Control, Error, ErrorKind, Result};

/// Above this, a sum over a whole map could overflow.
const MOST_EXPENSIVE: f64 = 1e280;

/// A rimmed array of costs. Solid cells, cells of infinite cost and the rim hold some cost that is within range.
/// The rim [mirrors](Lattice::mirror) a joined edge.
#[derive(Clone, Debug)]
pub(crate) enum Prices {
    /// Every cell costs [`Costs::least`].
    Same,
    Bytes(Vec<u8>),
    Singles(Vec<f32>),
    Doubles(Vec<f64>),
}

/// The finite costs of a terrain's open cells and walls.
#[derive(Clone, Debug)]
pub(crate) struct Costs {
    pub(crate) prices: Prices,
    pub(crate) least: f64,
    pub(crate) most: f64,
    /// Whether all are whole numbers.
    pub(crate) whole: bool,
}

impl Costs {
    pub(crate) const UNIT: Self = Self { prices: Prices::Same, least: 1.0, most: 1.0, whole: true };

    /// The costs of the cells that are not solid, and which of those cells cost `inf`.
    pub(crate) fn read(lattice: Lattice, raster: &Raster<'_>, solid: &Mask, control: &Control) -> Result<(Self, Mask)> {
        with_samples!(raster, numbers => Self::from_numbers(lattice, numbers, solid, control))
    }

    fn from_numbers<T: Sample>(
        lattice: Lattice,
        numbers: &[T],
        solid: &Mask,
        control: &Control,
    ) -> Result<(Self, Mask)> {
        let layout = lattice.layout;
        let mut infinite = Mask::blank(layout.rows, layout.cols);
        if T::FLOAT {
            infinite.add_where(0, numbers, |cost| cost.to_f64() == f64::INFINITY);
            infinite.subtract(solid)?;
        }
        let mut skipped = infinite.clone();
        skipped.union_with(solid)?;
        let Some((least, most)) = range(numbers, &skipped) else { return Ok((Self::UNIT, infinite)) };
        // Adding 0 turns -0 into 0.
        let (least, most) = (least.to_f64() + 0.0, most.to_f64() + 0.0);
        if least < 0.0 || most > MOST_EXPENSIVE {
            return Err(out_of_range(layout, numbers, &skipped));
        }
        let whole = !T::FLOAT || all(numbers, &skipped, is_whole);
        let clamp = |cost: T| {
            let cost = cost.to_f64();
            let cost = if cost > least { cost } else { least };
            if cost < most { cost } else { most }
        };
        let prices = if least == most {
            Prices::Same
        } else if whole && most <= 255.0 {
            // Adding 2⁵² leaves a small whole number in the low bits, with no conversion to hold up vector code.
            Prices::Bytes(rimmed(lattice, numbers, control, least as u8, |cost| {
                (clamp(cost) + TWO_TO_52).to_bits() as u8
            })?)
        } else if all(numbers, &skipped, |cost| f64::from(cost as f32) == cost) {
            Prices::Singles(rimmed(lattice, numbers, control, least as f32, |cost| clamp(cost) as f32)?)
        } else {
            Prices::Doubles(rimmed(lattice, numbers, control, least, clamp)?)
        };
        Ok((Self { prices, least, most, whole }, infinite))
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> f64 {
        match &self.prices {
            Prices::Same => self.least,
            Prices::Bytes(costs) => f64::from(costs[index]),
            Prices::Singles(costs) => f64::from(costs[index]),
            Prices::Doubles(costs) => costs[index],
        }
    }

    pub(crate) fn bytes_per_cell(&self) -> u64 {
        match self.prices {
            Prices::Same => 0,
            Prices::Bytes(_) => 1,
            Prices::Singles(_) => 4,
            Prices::Doubles(_) => 8,
        }
    }
}

const TWO_TO_52: f64 = (1u64 << 52) as f64;

/// Whether a number of 0 or more has no fraction.
pub(crate) fn is_whole(number: f64) -> bool {
    (number >= TWO_TO_52) | ((number + TWO_TO_52) - TWO_TO_52 == number)
}

/// The greatest power of two that is not above the number, or else the least one.
pub(crate) fn power_of_two_below(number: f64) -> f64 {
    f64::from_bits(if number.is_normal() { number.to_bits() >> 52 << 52 } else { 1 << number.to_bits().max(1).ilog2() })
}

/// Whether every number that is not skipped passes the test.
pub(crate) fn all<T: Sample>(numbers: &[T], skipped: &Mask, test: impl Fn(f64) -> bool) -> bool {
    numbers.chunks(64).enumerate().all(|(block, numbers)| {
        numbers.iter().fold(true, |all, number| all & test(number.to_f64()))
            || (64 * block..).zip(numbers).all(|(position, number)| skipped.get(position) || test(number.to_f64()))
    })
}

pub(super) fn rimmed<T: Copy, Price: Copy>(
    lattice: Lattice,
    numbers: &[T],
    control: &Control,
    rim: Price,
    convert: impl Fn(T) -> Price,
) -> Result<Vec<Price>> {
    let layout = lattice.layout;
    control.check_memory(layout.len() as u64 * size_of::<Price>() as u64)?;
    let mut prices = roomy(layout.len());
    for (row, numbers) in numbers.chunks(layout.cols).enumerate() {
        prices.resize(layout.row(row).start, rim);
        prices.extend(numbers.iter().map(|&number| convert(number)));
    }
    prices.resize(layout.len(), rim);
    lattice.mirror(&mut prices);
    Ok(prices)
}

fn out_of_range<T: Sample>(layout: Layout, numbers: &[T], skipped: &Mask) -> Error {
    let (position, cost) = (numbers.iter().map(|number| number.to_f64()).enumerate())
        .find(|&(position, cost)| !skipped.get(position) && !(0.0..=MOST_EXPENSIVE).contains(&cost))
        .expect("the least or the greatest cost is out of range");
    let cell = Cell::new(position / layout.cols, position % layout.cols);
    let shown = if cost.abs() < 1e15 { format!("{cost}") } else { format!("{cost:e}") };
    let error = if cost < 0.0 {
        Error::new(ErrorKind::NegativeCost, format!("cell {cell} has the negative cost {shown}"))
    } else {
        let message =
            format!("cell {cell} costs {shown}, above the limit of {MOST_EXPENSIVE:e}; use inf, or mark it as nodata");
        Error::new(ErrorKind::TooLarge, message)
    };
    error.at(cell).about(Argument::Costs)
}
