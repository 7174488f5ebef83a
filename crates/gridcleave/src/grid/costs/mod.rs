//! Costs, checked and stored in the narrowest type that holds them.

mod change;
mod hidden;

use change::RangeTree;
use fearless_simd::{Level, dispatch};
use hidden::Hidden;

use super::{Cell, Lattice, Layout, Mask, Raster, Sample, range, with_samples};
use crate::memory::roomy;
use crate::{Argument, Control, Error, ErrorKind, Result};

/// Above this, a sum over a whole map could overflow.
const MOST_EXPENSIVE: f64 = 1e280;

/// A rimmed array of costs. Solid cells, cells of infinite cost and the rim hold some cost that is within range, or was
/// before an update.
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
    hidden: Hidden,
    /// Empty until an update needs it.
    tree: RangeTree,
}

impl Costs {
    pub(crate) fn unit() -> Self {
        Self::new(Prices::Same, (1.0, 1.0), true)
    }

    fn new(prices: Prices, (least, most): (f64, f64), whole: bool) -> Self {
        Self { prices, least, most, whole, hidden: Hidden::default(), tree: RangeTree::default() }
    }

    /// The costs of the cells that are not solid, and which of those cells cost `inf`.
    pub(crate) fn read(lattice: Lattice, raster: &Raster<'_>, solid: &Mask, control: &Control) -> Result<(Self, Mask)> {
        with_samples!(raster, numbers => {
            let (mut costs, infinite) = match dispatch!(Level::new(), _ => Self::from_bytes(lattice, numbers, solid, control)) {
                Some(costs) => (costs, Mask::blank(raster.rows(), raster.cols())),
                None => Self::from_numbers(lattice, numbers, solid, control)?,
            };
            let unstored = |position: usize| {
                let cost = numbers[position].to_f64();
                (position, (cost != costs.get(lattice.layout.index_at(position))).then_some(cost))
            };
            costs.hidden = Hidden::new(solid.without(raster.nodata()).into_positions().map(unstored));
            Ok((costs, infinite))
        })
    }

    /// In one pass, if no cell is solid and the costs are several whole numbers from 0 to 255.
    #[inline(always)]
    fn from_bytes<T: Sample>(lattice: Lattice, numbers: &[T], solid: &Mask, control: &Control) -> Option<Self> {
        let layout = lattice.layout;
        if !solid.is_empty() || control.check_memory(layout.len() as u64).is_err() {
            return None;
        }
        let (first, (mut least, mut most)) = (numbers[0].to_byte().0, (u8::MAX, 0));
        let mut prices = roomy(layout.len());
        for (row, numbers) in numbers.chunks(layout.cols).enumerate() {
            prices.resize(layout.row(row).end, first);
            let (bytes, mut are_exact) = (&mut prices[layout.row(row)], true);
            for (byte, number) in bytes.iter_mut().zip(numbers) {
                let (own, is_exact) = number.to_byte();
                (*byte, are_exact) = (own, are_exact & is_exact);
            }
            if !are_exact {
                return None;
            }
            (least, most) = bytes.iter().fold((least, most), |(least, most), &byte| (least.min(byte), most.max(byte)));
        }
        prices.resize(layout.len(), first);
        lattice.mirror(&mut prices);
        let prices = if least == most { Prices::Same } else { Prices::Bytes(prices) };
        Some(Self::new(prices, (least.into(), most.into()), true))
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
        let Some((least, most)) = range(numbers, &skipped) else { return Ok((Self::unit(), infinite)) };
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
        Ok((Self::new(prices, (least, most), whole), infinite))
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

    pub(crate) fn bytes(&self, layout: Layout) -> u64 {
        layout.len() as u64 * self.bytes_per_cell() + self.hidden.bytes() + self.tree.bytes()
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
    check_cost(Cell::new(position / layout.cols, position % layout.cols), cost).expect_err("it is out of range")
}

/// Refuses a cost that is negative, or finite and too large.
pub(super) fn check_cost(cell: Cell, cost: f64) -> Result<()> {
    if !(cost < 0.0 || (cost > MOST_EXPENSIVE && cost.is_finite())) {
        return Ok(());
    }
    let shown = if cost.abs() < 1e15 { format!("{cost}") } else { format!("{cost:e}") };
    let error = if cost < 0.0 {
        Error::new(ErrorKind::NegativeCost, format!("cell {cell} has the negative cost {shown}"))
    } else {
        let message =
            format!("cell {cell} costs {shown}, above the limit of {MOST_EXPENSIVE:e}; use inf, or mark it as nodata");
        Error::new(ErrorKind::TooLarge, message)
    };
    Err(error.at(cell).about(Argument::Costs))
}
