//! A grid of numbers in their own type, with its nodata cells.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};

use super::{Cell, Mask, bits_of, check_len, check_shape};
use crate::Result;

/// What the engines need of a raster's number type.
pub(crate) trait Sample: Copy + PartialOrd + Send + Sync {
    const FLOAT: bool;
    fn to_f64(self) -> f64;

    /// The number as a byte, and whether that is the same.
    fn to_byte(self) -> (u8, bool);
}

macro_rules! samples {
    ($($variant:ident $number:ty, $float:literal;)*) => {
        /// The numbers of a [`Raster`], row after row, borrowed or owned. Make one from a slice or a `Vec`.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Samples<'a> {
            $(#[doc = concat!("Numbers of type `", stringify!($number), "`.")] $variant(Cow<'a, [$number]>),)*
        }

        impl Samples<'_> {
            fn into_owned(self) -> Samples<'static> {
                match self { $(Self::$variant(numbers) => numbers.into_owned().into(),)* }
            }
        }

        $(
            impl<'a> From<&'a [$number]> for Samples<'a> {
                fn from(numbers: &'a [$number]) -> Self { Self::$variant(Cow::Borrowed(numbers)) }
            }
            impl From<Vec<$number>> for Samples<'_> {
                fn from(numbers: Vec<$number>) -> Self { Self::$variant(Cow::Owned(numbers)) }
            }
            impl Sample for $number {
                const FLOAT: bool = $float;
                fn to_f64(self) -> f64 { self as f64 }

                #[inline(always)]
                fn to_byte(self) -> (u8, bool) {
                    // Adding 2²³ leaves a small whole number in the low bits, with no conversion to hold up vector code.
                    let byte = if $float { (self as f32 + 8_388_608.0).to_bits() as u8 } else { self as u8 };
                    (byte, self == byte as $number && self >= 0 as $number)
                }
            }
        )*
    };
}

samples! {
    U8 u8, false; I8 i8, false; U16 u16, false; I16 i16, false; U32 u32, false; I32 i32, false;
    U64 u64, false; I64 i64, false; F32 f32, true; F64 f64, true;
}

/// Evaluates `$body` with `$numbers` bound to a raster's slice, whatever its type.
macro_rules! with_samples {
    ($raster:expr, $numbers:ident => $body:expr) => {
        $crate::grid::with_samples!(@ $raster, $numbers, $body, U8 I8 U16 I16 U32 I32 U64 I64 F32 F64)
    };
    (@ $raster:expr, $numbers:ident, $body:expr, $($variant:ident)*) => {
        match $raster.samples() {
            $($crate::Samples::$variant(numbers)
                if const { $crate::IS_FULL || matches!(stringify!($variant).as_bytes(), b"F64") } =>
            { let $numbers = &numbers[..]; $body })*
            _ => unreachable!("the module for Screeps bots has only rasters of f64"),
        }
    };
}
pub(crate) use with_samples;

/// A grid of costs or heights. NaN is nodata, and so is any cell that is marked as such.
///
/// ```
/// use gridcleave::{Cell, Raster};
///
/// let heights = Raster::new(2, 2, vec![3i16, -9999, 5, 4])?.with_nodata_value(-9999.0);
/// assert_eq!(heights.get(Cell::new(0, 1)), None);
/// assert_eq!(heights.range(), Some(3.0..=5.0));
/// assert_eq!(heights.select(|height| height < 5.0).count(), 2);
/// # Ok::<(), gridcleave::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Raster<'a> {
    samples: Samples<'a>,
    nodata: Mask,
}

impl<'a> Raster<'a> {
    /// A raster of `rows × cols` numbers, given row after row.
    pub fn new(rows: usize, cols: usize, samples: impl Into<Samples<'a>>) -> Result<Self> {
        let mut raster = Self::without_nans(rows, cols, samples.into())?;
        match &raster.samples {
            Samples::F32(numbers) => mark_nans(&mut raster.nodata, numbers, f32::is_nan),
            Samples::F64(numbers) => mark_nans(&mut raster.nodata, numbers, f64::is_nan),
            _ => {}
        }
        Ok(raster)
    }

    /// As [`Raster::new`], for a caller that has seen every number.
    #[doc(hidden)]
    pub fn without_nans(rows: usize, cols: usize, samples: Samples<'a>) -> Result<Self> {
        let raster = Self { samples, nodata: Mask::blank(0, 0) };
        check_len(rows, cols, with_samples!(raster, numbers => numbers.len()))?;
        Ok(Self { nodata: Mask::blank(rows, cols), ..raster })
    }

    /// Marks these cells as nodata too.
    pub fn with_nodata(mut self, cells: &Mask) -> Result<Self> {
        check_shape("the nodata mask", cells.shape(), self.shape())?;
        self.nodata.union_with(cells)?;
        Ok(self)
    }

    /// Marks the cells with this value, once [rounded](Raster::round), as nodata too.
    #[must_use]
    pub fn with_nodata_value(mut self, value: f64) -> Self {
        let (value, mut nodata) = (self.round(value), self.nodata.clone());
        with_samples!(self, numbers => nodata.add_where(0, numbers, |number| number.to_f64() == value));
        self.nodata = nodata;
        self
    }

    /// The same raster, with a copy of any numbers that it borrowed.
    pub fn into_owned(self) -> Raster<'static> {
        Raster { samples: self.samples.into_owned(), nodata: self.nodata }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.nodata.rows()
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.nodata.cols()
    }

    /// The numbers as they were given, those of nodata cells too.
    pub fn samples(&self) -> &Samples<'a> {
        &self.samples
    }

    /// The nodata cells.
    pub fn nodata(&self) -> &Mask {
        &self.nodata
    }

    /// A cell's value; `None` for nodata and off the map.
    pub fn get(&self, cell: Cell) -> Option<f64> {
        let known = cell.row < self.rows() && cell.col < self.cols() && !self.nodata.contains(cell);
        known.then(|| with_samples!(self, numbers => numbers[cell.row * self.cols() + cell.col].to_f64()))
    }

    /// Every value, row after row, with NaN for nodata.
    pub fn to_f64(&self) -> Vec<f64> {
        let mut values: Vec<f64> =
            with_samples!(self, numbers => numbers.iter().map(|number| number.to_f64()).collect());
        self.nodata.positions().for_each(|position| values[position] = f64::NAN);
        values
    }

    /// Writes the values of a row, with NaN for nodata.
    #[doc(hidden)]
    pub fn read_row(&self, row: usize, values: &mut [f64]) {
        let (first, cols) = (row * self.cols(), self.cols());
        with_samples!(self, numbers => {
            values.iter_mut().zip(&numbers[first..][..cols]).for_each(|(value, number)| *value = number.to_f64())
        });
        for (block, values) in values[..cols].chunks_mut(64).enumerate() {
            let gaps = self.nodata.window(first + 64 * block);
            if gaps != 0 {
                (0..values.len()).filter(|col| (gaps >> col) & 1 == 1).for_each(|col| values[col] = f64::NAN);
            }
        }
    }

    /// Writes the values of the cells at these places, counted row after row, with NaN for nodata and off the map.
    #[doc(hidden)]
    pub fn gather(&self, places: &[u32], values: &mut [f64]) {
        with_samples!(self, numbers => for (value, &place) in values.iter_mut().zip(places) {
            let number = numbers.get(place as usize).filter(|_| !self.nodata.get(place as usize));
            *value = number.map_or(f64::NAN, |number| number.to_f64());
        })
    }

    /// The cells whose values pass the test; never nodata.
    pub fn select(&self, test: impl Fn(f64) -> bool) -> Mask {
        let mut cells = Mask::blank(self.rows(), self.cols());
        with_samples!(self, numbers => cells.add_where(0, numbers, |number| test(number.to_f64())));
        cells.subtract(&self.nodata).expect("both have the raster's shape");
        cells
    }

    /// From the least value to the greatest; `None` if every cell is nodata.
    pub fn range(&self) -> Option<std::ops::RangeInclusive<f64>> {
        with_samples!(self, numbers => range(numbers, &self.nodata).map(|(low, high)| low.to_f64()..=high.to_f64()))
    }

    /// The value as this raster would hold it: rounded to `f32` if that is its type, else unchanged.
    pub fn round(&self, value: f64) -> f64 {
        if matches!(self.samples, Samples::F32(_)) { f64::from(value as f32) } else { value }
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        self.nodata.shape()
    }

    /// The memory that its numbers take.
    pub fn bytes(&self) -> u64 {
        with_samples!(self, numbers => size_of_val(numbers) as u64)
    }
}

/// Most stretches have none, which is several times quicker to see than where they are.
fn mark_nans<T: Copy>(cells: &mut Mask, numbers: &[T], is_nan: impl Fn(T) -> bool + Copy) {
    for (first, numbers) in (0..).step_by(4096).zip(numbers.chunks(4096)) {
        if dispatch!(Level::new(), _ => numbers.iter().fold(false, |any, &number| any | is_nan(number))) {
            cells.add_where(first, numbers, is_nan);
        }
    }
}

/// The least and greatest of the numbers that are not in `skipped`, which holds every NaN.
pub(crate) fn range<T: Sample>(numbers: &[T], skipped: &Mask) -> Option<(T, T)> {
    dispatch!(Level::new(), _ => range_by_blocks(numbers, skipped))
}

#[inline(always)]
fn range_by_blocks<T: Sample>(numbers: &[T], skipped: &Mask) -> Option<(T, T)> {
    let first = numbers[(0..numbers.len()).find(|&position| !skipped.get(position))?];
    let (least, most) = (
        |low, number: T| if number < low { number } else { low },
        |high, number: T| if number > high { number } else { high },
    );
    // A running bound for each lane, so that the loop compiles to vector code.
    let (mut lows, mut highs) = ([first; 32], [first; 32]);
    let (mut low, mut high) = (first, first);
    for (numbers, words) in numbers.chunks(512).zip(skipped.words().chunks(8)) {
        if let (Some(numbers), [0, 0, 0, 0, 0, 0, 0, 0]) = (numbers.first_chunk::<512>(), words) {
            for numbers in numbers.as_chunks::<32>().0 {
                for lane in 0..32 {
                    (lows[lane], highs[lane]) = (least(lows[lane], numbers[lane]), most(highs[lane], numbers[lane]));
                }
            }
            continue;
        }
        for (numbers, word) in numbers.chunks(64).zip(words) {
            for &number in bits_of(!word).map_while(|bit| numbers.get(bit)) {
                (low, high) = (least(low, number), most(high, number));
            }
        }
    }
    Some((lows.into_iter().fold(low, least), highs.into_iter().fold(high, most)))
}
