//! Undoes the differencing that helps a block to compress.

use super::unsupported;
use crate::formats::number::swap_bytes;
use crate::support::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Predictor {
    None,
    /// Each sample is stored less the one to its left, as whole numbers even if they are floats.
    Horizontal,
    /// A row is stored as its samples' first bytes, then their second bytes and so on, each less the one before.
    Float,
}

impl Predictor {
    pub(super) fn from_code(code: u64, bits: usize) -> Result<Self> {
        match (code, bits) {
            (1, _) => Ok(Self::None),
            (2, 8 | 16 | 32 | 64) => Ok(Self::Horizontal),
            (3, 16 | 32 | 64) => Ok(Self::Float),
            _ => Err(unsupported(format!("predictor {code} on {bits}-bit samples"), "")),
        }
    }

    /// The scratch memory that it needs for a row.
    pub(super) fn room_for(self, row_bytes: usize) -> u64 {
        if self == Self::Float { row_bytes as u64 } else { 0 }
    }

    /// Turns a decompressed row into samples of `width` bytes in this machine's order. A pixel has `stride` samples.
    pub(super) fn undo(self, row: &mut [u8], width: usize, stride: usize, big_endian: bool, scratch: &mut Vec<u8>) {
        if self == Self::Float {
            accumulate(row, 1, stride);
            scratch.clear();
            scratch.extend_from_slice(row);
            match width {
                2 => interleave::<2>(scratch, row),
                4 => interleave::<4>(scratch, row),
                _ => interleave::<8>(scratch, row),
            }
            return;
        }
        swap_bytes(row, width, big_endian);
        if self == Self::Horizontal {
            accumulate(row, width, stride);
        }
    }
}

/// Replaces each whole number of `width` bytes with the running sum of its band.
#[inline(never)]
fn accumulate(row: &mut [u8], width: usize, stride: usize) {
    macro_rules! sum_as {
        ($whole:ty) => {{
            let samples = row.as_chunks_mut().0;
            for band in 0..stride {
                let mut sum: $whole = 0;
                let mut add = |sample: &mut [u8; size_of::<$whole>()]| {
                    sum = sum.wrapping_add(<$whole>::from_ne_bytes(*sample));
                    *sample = sum.to_ne_bytes();
                };
                if stride == 1 {
                    samples.iter_mut().for_each(&mut add);
                } else {
                    samples[band..].iter_mut().step_by(stride).for_each(&mut add);
                }
            }
        }};
    }
    match width {
        1 => sum_as!(u8),
        2 => sum_as!(u16),
        4 => sum_as!(u32),
        _ => sum_as!(u64),
    }
}

/// Gathers each sample's bytes from the planes, of which the first holds the most significant.
/// Inlined, this and [`accumulate`] can compile to loops that are several times slower.
#[inline(never)]
fn interleave<const WIDTH: usize>(planes: &[u8], row: &mut [u8]) {
    let samples = row.as_chunks_mut::<WIDTH>().0;
    let count = samples.len();
    let planes: [&[u8]; WIDTH] = std::array::from_fn(|byte| {
        let plane = if cfg!(target_endian = "big") { byte } else { WIDTH - 1 - byte };
        &planes[plane * count..][..count]
    });
    for index in 0..count {
        samples[index] = std::array::from_fn(|byte| planes[byte][index]);
    }
}
