//! Numbers, kept in the narrowest type that has held them all so far.

use std::convert::Infallible;

use gridcleave::Samples;

/// `f32` is never chosen: a raster of that type would round the numbers that it is compared with.
pub(crate) enum Store {
    Bytes(Vec<u8>),
    Shorts(Vec<i16>),
    Longs(Vec<i32>),
    Doubles(Vec<f64>),
}

impl Store {
    pub(crate) fn new() -> Self {
        Self::Bytes(Vec::new())
    }

    pub(crate) fn push_digits(&mut self, digits: &[u8]) {
        match self {
            Self::Bytes(numbers) => numbers.extend(digits.iter().map(|digit| digit - b'0')),
            _ => self.push(&Vec::from_iter(digits.iter().map(|digit| f64::from(digit - b'0')))),
        }
    }

    pub(crate) fn push(&mut self, row: &[f64]) {
        let Ok(()) = self.push_within(row, |_| Ok::<(), Infallible>(()));
    }

    /// Before the numbers move to a wider type, `allow` is asked for the memory that both copies take.
    pub(crate) fn push_within<E>(&mut self, row: &[f64], allow: impl Fn(u64) -> Result<(), E>) -> Result<(), E> {
        // Adding 1.5 × 2⁵² leaves a whole number in the low bits, with no conversion to hold up vector code.
        const SHIFT: f64 = (3u64 << 51) as f64;
        let low_bits = |number: &f64| (number + SHIFT).to_bits();
        let fit = |least: f64, most: f64| {
            let fits = |number: f64| (number >= least) & (number <= most) & (number + SHIFT - SHIFT == number);
            row.iter().fold(true, |all, &number| all & fits(number))
        };
        loop {
            match self {
                Self::Bytes(numbers) if fit(0.0, 255.0) => {
                    numbers.extend(row.iter().map(|number| low_bits(number) as u8))
                }
                Self::Shorts(numbers) if fit(i16::MIN.into(), i16::MAX.into()) => {
                    numbers.extend(row.iter().map(|number| low_bits(number) as i16));
                }
                Self::Longs(numbers) if fit(i32::MIN.into(), i32::MAX.into()) => {
                    numbers.extend(row.iter().map(|number| low_bits(number) as i32));
                }
                Self::Doubles(numbers) => numbers.extend_from_slice(row),
                _ => {
                    allow(3 * self.bytes())?;
                    self.widen();
                    continue;
                }
            }
            return Ok(());
        }
    }

    /// Moves the numbers to the next type, which is twice as wide.
    fn widen(&mut self) {
        *self = match self {
            Self::Bytes(numbers) => Self::Shorts(widened(numbers)),
            Self::Shorts(numbers) => Self::Longs(widened(numbers)),
            Self::Longs(numbers) => Self::Doubles(widened(numbers)),
            Self::Doubles(_) => return,
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        (match self {
            Self::Bytes(numbers) => size_of_val(&numbers[..]),
            Self::Shorts(numbers) => size_of_val(&numbers[..]),
            Self::Longs(numbers) => size_of_val(&numbers[..]),
            Self::Doubles(numbers) => size_of_val(&numbers[..]),
        }) as u64
    }

    /// The memory that it will hold in the end, if the rest of the file is like the part that is done.
    pub(crate) fn expected_bytes(&self, done: u64, length: u64) -> u64 {
        // The first rows are often all nodata, and so shorter than the rest. They count for little.
        (self.bytes() as f64 * length as f64 / done.max(length / 16).max(1) as f64) as u64
    }
}

fn widened<Narrow: Copy, Wide: From<Narrow>>(numbers: &[Narrow]) -> Vec<Wide> {
    numbers.iter().map(|&number| number.into()).collect()
}

impl From<Store> for Samples<'static> {
    fn from(store: Store) -> Self {
        match store {
            Store::Bytes(numbers) => numbers.into(),
            Store::Shorts(numbers) => numbers.into(),
            Store::Longs(numbers) => numbers.into(),
            Store::Doubles(numbers) => numbers.into(),
        }
    }
}
