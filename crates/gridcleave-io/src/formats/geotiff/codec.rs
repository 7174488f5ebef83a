//! Decompresses a block into a buffer of known size, and never beyond it.

use std::io::Read;

use libdeflater::{DecompressionError, Decompressor};
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};
use weezl::{BitOrder, LzwStatus};

use super::unsupported;
use crate::formats::guard::{DEFLATE_RATIO, zeros};
use crate::support::Result;
use crate::support::system::contain_panic;

pub(super) const TOO_SHORT: &str = "holds fewer cells than the header says";
const TOO_LONG: &str = "holds more cells than the header says";
const GARBLED: &str = "cannot be decompressed";

/// What is wrong with a block.
type Outcome = Result<(), &'static str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Codec {
    None,
    Lzw,
    Deflate,
    PackBits,
    Zstd,
}

impl Codec {
    pub(super) fn from_code(code: u64) -> Result<Self> {
        let name = match code {
            1 => return Ok(Self::None),
            5 => return Ok(Self::Lzw),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            50000 => return Ok(Self::Zstd),
            2..=4 => "CCITT fax",
            6 | 7 => "JPEG",
            33003 | 33005 | 34712 => "JPEG 2000",
            34887 => "LERC",
            34925 => "LZMA",
            50001 => "WebP",
            50002 | 52546 => "JPEG XL",
            _ => return Err(unsupported(format!("compression number {code}"), "")),
        };
        Err(unsupported(format!("{name} compression"), ""))
    }

    pub(super) fn takes_predictor(self) -> bool {
        matches!(self, Self::Lzw | Self::Deflate | Self::Zstd)
    }

    /// The most bytes that one encoded byte can stand for.
    pub(super) fn greatest_ratio(self) -> u64 {
        match self {
            Self::None => 1,
            Self::PackBits => 64,
            Self::Deflate => DEFLATE_RATIO,
            Self::Lzw => 4096,
            Self::Zstd => 32768,
        }
    }
}

/// A codec's state, which one thread keeps from block to block.
pub(super) enum Decoder {
    None,
    Lzw(weezl::decode::Decoder),
    Deflate(Decompressor),
    PackBits,
    Zstd(Box<FrameDecoder>),
}

impl Decoder {
    pub(super) fn new(codec: Codec) -> Self {
        match codec {
            Codec::None => Self::None,
            Codec::Lzw => Self::Lzw(
                weezl::decode::Configuration::with_tiff_size_switch(BitOrder::Msb, 8)
                    .with_yield_on_full_buffer(true)
                    .build(),
            ),
            Codec::Deflate => Self::Deflate(Decompressor::new()),
            Codec::PackBits => Self::PackBits,
            Codec::Zstd => Self::Zstd(Box::default()),
        }
    }

    /// Fills `out`. The block may hold `spare` more bytes: the rows below those that are wanted.
    pub(super) fn decode(&mut self, encoded: &[u8], out: &mut [u8], spare: usize) -> Outcome {
        let outcome = contain_panic(|| match self {
            Self::None => encoded.get(..out.len()).map(|bytes| out.copy_from_slice(bytes)).ok_or(TOO_SHORT),
            // Before TIFF 6.0 the codes were packed from the low bit up, which shows in the first, the clear code.
            Self::Lzw(_) if matches!(encoded, [0, second, ..] if second & 1 == 1) => {
                lzw(&mut weezl::decode::Decoder::new(BitOrder::Lsb, 8), encoded, out)
            }
            Self::Lzw(state) => lzw(state, encoded, out),
            Self::Deflate(state) => inflate(state, encoded, out, spare),
            Self::PackBits => pack_bits(encoded, out),
            Self::Zstd(state) => zstd(state, encoded, out, spare),
        });
        outcome.unwrap_or(Err(GARBLED))
    }
}

/// The whole stream is inflated, since its checksum covers the spare bytes too.
fn inflate(state: &mut Decompressor, encoded: &[u8], out: &mut [u8], spare: usize) -> Outcome {
    let wanted = out.len();
    let mut fill = |room: &mut [u8]| match state.zlib_decompress(encoded, room) {
        Ok(length) if length < wanted => Err(TOO_SHORT),
        Ok(_) => Ok(()),
        Err(DecompressionError::InsufficientSpace) => Err(TOO_LONG),
        Err(DecompressionError::BadData) => Err(GARBLED),
    };
    if spare == 0 {
        return fill(out);
    }
    let most = encoded.len().saturating_mul(DEFLATE_RATIO as usize);
    let mut whole = zeros(most.min(wanted + spare)).map_err(|_| "is too large for the memory")?;
    fill(&mut whole).map(|()| out.copy_from_slice(&whole[..wanted]))
}

fn lzw(state: &mut weezl::decode::Decoder, mut encoded: &[u8], mut out: &mut [u8]) -> Outcome {
    state.reset();
    while !out.is_empty() {
        let step = state.decode_bytes(encoded, out);
        (encoded, out) = (&encoded[step.consumed_in..], &mut out[step.consumed_out..]);
        match step.status {
            _ if out.is_empty() => {}
            Err(_) => return Err(GARBLED),
            Ok(LzwStatus::Done) => return Err(TOO_SHORT),
            Ok(_) if step.consumed_in + step.consumed_out == 0 => return Err(TOO_SHORT),
            Ok(_) => {}
        }
    }
    Ok(())
}

fn pack_bits(mut encoded: &[u8], mut out: &mut [u8]) -> Outcome {
    while !out.is_empty() {
        let lead = *encoded.split_off_first().ok_or(TOO_SHORT)? as i8;
        if lead == i8::MIN {
            continue;
        }
        let count = (usize::from(lead.unsigned_abs()) + 1).min(out.len());
        let run = out.split_off_mut(..count).ok_or(TOO_LONG)?;
        if lead >= 0 {
            run.copy_from_slice(encoded.split_off(..count).ok_or(TOO_SHORT)?);
        } else {
            run.fill(*encoded.split_off_first().ok_or(TOO_SHORT)?);
        }
    }
    Ok(())
}

fn zstd(state: &mut FrameDecoder, encoded: &[u8], out: &mut [u8], spare: usize) -> Outcome {
    let mut stream = StreamingDecoder::new_with_decoder(encoded, &mut *state).map_err(|_| GARBLED)?;
    stream.read_exact(out).map_err(|_| GARBLED)?;
    if std::io::copy(&mut stream.take(spare as u64 + 1), &mut std::io::sink()).map_err(|_| GARBLED)? > spare as u64 {
        return Err(TOO_LONG);
    }
    match state.get_checksum_from_data() {
        Some(stated) if Some(stated) != state.get_calculated_checksum() => Err(GARBLED),
        _ => Ok(()),
    }
}
