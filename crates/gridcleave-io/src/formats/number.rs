//! The number types that files hold, and how their bytes become a raster's.

use std::fmt::Display;
use std::str::FromStr;

use bytemuck::Pod;
use gridcleave::Samples;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Unsigned,
    Signed,
    Float,
}

/// One of the types of [`Samples`].
pub(super) trait Number: Pod + PartialOrd + Display + FromStr + Send + Sync {
    const FAMILY: Family;
    const MIN: Self;
    const MAX: Self;
    /// The nearest number of this type.
    fn from_f64(value: f64) -> Self;
    fn to_f64(self) -> f64;
    fn samples(numbers: Vec<Self>) -> Samples<'static>;
    /// The numbers of `samples`, if they have this type.
    fn within<'a>(samples: &'a mut Samples<'static>) -> Option<&'a mut [Self]>;

    /// Whether GDAL takes two floats for equal: within about four steps of an `f32`, or so large that their sum overflows.
    fn is_near(self, other: Self) -> bool {
        let (one, other) = (self.to_f64(), other.to_f64());
        match (Self::FAMILY, size_of::<Self>()) {
            (Family::Float, 4) => {
                let (one, other) = (one as f32, other as f32);
                (one - other).abs() < 2.0 * f32::EPSILON * (one + other).abs()
            }
            (Family::Float, _) => (one - other).abs() < 2.0 * f64::from(f32::EPSILON) * (one + other).abs(),
            _ => false,
        }
    }
}

macro_rules! numbers {
    ($($family:ident: $($variant:ident $number:ty),*;)*) => {$($(
        impl Number for $number {
            const FAMILY: Family = Family::$family;
            const MIN: Self = <$number>::MIN;
            const MAX: Self = <$number>::MAX;
            fn from_f64(value: f64) -> Self { value as Self }
            fn to_f64(self) -> f64 { self as f64 }
            fn samples(numbers: Vec<Self>) -> Samples<'static> { numbers.into() }
            fn within<'a>(samples: &'a mut Samples<'static>) -> Option<&'a mut [Self]> {
                if let Samples::$variant(numbers) = samples { Some(numbers.to_mut()) } else { None }
            }
        }
    )*)*};
}

numbers! { Unsigned: U8 u8, U16 u16, U32 u32, U64 u64; Signed: I8 i8, I16 i16, I32 i32, I64 i64; Float: F32 f32, F64 f64; }

/// Evaluates `$body` with `$number` as the narrowest type of a family that has at least `$bits` bits, up to 64.
macro_rules! with_type {
    ($family:expr, $bits:expr, $number:ident => $body:expr) => {
        $crate::formats::number::with_type!(@ ($family, $bits), $number, $body,
            Unsigned 0..=8 => u8, Unsigned 0..=16 => u16, Unsigned 0..=32 => u32, Unsigned _ => u64,
            Signed 0..=8 => i8, Signed 0..=16 => i16, Signed 0..=32 => i32, Signed _ => i64,
            Float 0..=32 => f32, Float _ => f64)
    };
    (@ $kind:expr, $number:ident, $body:expr, $($family:ident $bits:pat => $type:ty),*) => {
        match $kind { $(($crate::formats::number::Family::$family, $bits) => { type $number = $type; $body })* }
    };
}
pub(super) use with_type;

/// Evaluates `$body` with `$numbers` bound to a raster's slice, whatever its type.
macro_rules! with_numbers {
    ($raster:expr, $numbers:ident => $body:expr) => {
        $crate::formats::number::with_numbers!(@ $raster, $numbers, $body, U8 I8 U16 I16 U32 I32 U64 I64 F32 F64)
    };
    (@ $raster:expr, $numbers:ident, $body:expr, $($variant:ident)*) => {
        match $raster.samples() {
            $(gridcleave::Samples::$variant(numbers) => { let $numbers = &numbers[..]; $body })*
            _ => { let $numbers = &$raster.to_f64()[..]; $body }
        }
    };
}
pub(super) use with_numbers;

/// Converts samples of `width` bytes between a file's byte order and this machine's.
pub(super) fn swap_bytes(bytes: &mut [u8], width: usize, big_endian: bool) {
    fn reverse<const WIDTH: usize>(bytes: &mut [u8]) {
        bytes.as_chunks_mut::<WIDTH>().0.iter_mut().for_each(|sample| sample.reverse());
    }
    match width {
        _ if big_endian == cfg!(target_endian = "big") => {}
        2 => reverse::<2>(bytes),
        4 => reverse::<4>(bytes),
        8 => reverse::<8>(bytes),
        _ => {}
    }
}

/// A half-precision float, from its bytes in this machine's order.
pub(super) fn from_half<T: Number>(bytes: &[u8]) -> T {
    T::from_f64(half::f16::from_ne_bytes([bytes[0], bytes[1]]).to_f64())
}

/// The sample at `index` in a row of samples of up to 32 bits, packed from the high bit down.
pub(super) fn packed(row: &[u8], index: usize, bits: usize) -> u32 {
    let (first, end) = (index * bits, (index + 1) * bits);
    let window = row[first / 8..end.div_ceil(8)].iter().fold(0u64, |window, &byte| window << 8 | u64::from(byte));
    ((window >> (end.next_multiple_of(8) - end)) & ((1 << bits) - 1)) as u32
}
