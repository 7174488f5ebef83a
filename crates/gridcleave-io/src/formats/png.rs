//! PNG images. A cell's value is its grey level: the mean of red, green and blue, on the file's own scale.
//! What is transparent is flattened on white.

use std::io::Cursor;

use gridcleave::{Raster, Samples};
use png::{ColorType, Decoder, Info, Limits};

use super::guard::{DEFLATE_RATIO, cell_count, cut_off, zeros};
use super::number::{Number, packed};
use super::raster::Loaded;
use super::{Budget, Colours};
use crate::support::system::contain_panic;
use crate::support::{Error, Result};

pub(super) const MAGIC: &[u8] = b"\x89PNG";

/// Runs a call into the decoder.
fn step<T>(call: impl FnOnce() -> Result<T, png::DecodingError>) -> Result<T> {
    let outcome = contain_panic(call).ok_or_else(|| Error::new("the PNG is damaged"))?;
    outcome.map_err(|cause| Error::new(format!("the PNG is cut off or damaged: {cause}")))
}

pub(super) fn read(bytes: &[u8], budget: Budget<'_>) -> Result<Loaded> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = step(|| decoder.read_header_info().cloned())?;
    let (rows, cols) = (u64::from(header.height), u64::from(header.width));
    let cells = cell_count(rows, cols)? as u64;
    let row_bytes = (cols * header.bits_per_pixel() as u64).div_ceil(8);
    if rows * row_bytes > DEFLATE_RATIO * bytes.len() as u64 {
        return Err(cut_off(rows, cols, bytes.len() as u64));
    }
    // The decoder keeps a few rows of its own.
    let budget = budget.holding((rows + 4) * row_bytes + cells / 4);
    budget.check(0)?;
    decoder.set_limits(Limits { bytes: (64 << 20) + bytes.len() + 4 * row_bytes as usize });
    let mut reader = step(|| decoder.read_info())?;
    let mut frame = zeros((rows * row_bytes) as usize)?;
    let first = step(|| reader.next_frame(&mut frame))?;
    if (u64::from(first.height), u64::from(first.width)) != (rows, cols) {
        return Err(Error::new("the PNG's first frame does not fill the image; save it without animation"));
    }
    let pixels = Pixels { info: reader.info(), frame: &frame, row_bytes: row_bytes as usize };
    let white = pixels.white();
    let (mut whole, mut known, mut grey) = (true, true, true);
    let samples = if pixels.info.color_type == ColorType::Grayscale && pixels.bits() == 8 && pixels.info.trns.is_none()
    {
        frame.into()
    } else {
        pixels.for_each_colour(|colour| match colour {
            Some(colour @ [red, green, blue, opacity]) => {
                whole &= Pixels::sum(white, colour).is_multiple_of(3);
                grey &= (red == green && green == blue) || opacity == 0;
            }
            None => known = false,
        });
        match white {
            _ if !known => return Err(Error::new("the PNG is damaged: it uses a colour that its palette lacks")),
            _ if !whole => pixels.levels::<f64>(budget)?,
            ..=255 => pixels.levels::<u8>(budget)?,
            _ => pixels.levels::<u16>(budget)?,
        }
    };
    let colours = if grey { Colours::None } else { Colours::Channels };
    let raster = Raster::new(rows as usize, cols as usize, samples)?;
    Ok(Loaded { white: Some(white.into()), colours, ..Loaded::plain(raster) })
}

struct Pixels<'a> {
    info: &'a Info<'a>,
    frame: &'a [u8],
    row_bytes: usize,
}

impl Pixels<'_> {
    fn bits(&self) -> usize {
        self.info.bit_depth as usize
    }

    fn white(&self) -> u32 {
        if self.info.color_type == ColorType::Indexed { 255 } else { (1 << self.bits()) - 1 }
    }

    fn channel(&self, row: &[u8], col: usize, channel: usize) -> u32 {
        let index = col * self.info.color_type.samples() + channel;
        if self.bits() == 8 { row[index].into() } else { packed(row, index, self.bits()) }
    }

    fn pixels(&self) -> impl Iterator<Item = (&[u8], usize)> {
        self.frame.chunks(self.row_bytes).flat_map(|row| (0..self.info.width as usize).map(move |col| (row, col)))
    }

    /// A pixel's red, green, blue and opacity, each from 0 to white; `None` for a colour that the palette lacks.
    fn colour(&self, row: &[u8], col: usize) -> Option<[u32; 4]> {
        let (channel, key) = (|channel| self.channel(row, col, channel), self.info.trns.as_deref());
        let unless_keyed = |channels: usize| {
            let is_keyed = key.is_some_and(|key| (0..channels).all(|place| channel(place) == self.keyed(key, place)));
            if is_keyed { 0 } else { self.white() }
        };
        Some(match self.info.color_type {
            ColorType::Grayscale => [channel(0), channel(0), channel(0), unless_keyed(1)],
            ColorType::GrayscaleAlpha => [0, 0, 0, 1].map(channel),
            ColorType::Rgb => [channel(0), channel(1), channel(2), unless_keyed(3)],
            ColorType::Rgba => [0, 1, 2, 3].map(channel),
            ColorType::Indexed => {
                let index = channel(0) as usize;
                let [red, green, blue] = *self.info.palette.as_deref()?.as_chunks::<3>().0.get(index)?;
                [red, green, blue, key.and_then(|key| key.get(index).copied()).unwrap_or(u8::MAX)].map(u32::from)
            }
        })
    }

    fn for_each_colour(&self, mut visit: impl FnMut(Option<[u32; 4]>)) {
        match (self.info.color_type, self.bits(), &self.info.trns) {
            (ColorType::Rgb, 8, None) => {
                let pixels = self.frame.as_chunks::<3>().0.iter();
                pixels.for_each(|&[red, green, blue]| visit(Some([red, green, blue, u8::MAX].map(u32::from))));
            }
            (ColorType::Rgba, 8, _) => {
                self.frame.as_chunks::<4>().0.iter().for_each(|pixel| visit(Some(pixel.map(u32::from))))
            }
            _ => self.pixels().for_each(|(row, col)| visit(self.colour(row, col))),
        }
    }

    /// Red, green and blue added up, over a white ground.
    fn sum(white: u32, [red, green, blue, opacity]: [u32; 4]) -> u32 {
        if opacity == white {
            return red + green + blue;
        }
        let darkness = u64::from(3 * white - red - green - blue) * u64::from(opacity);
        3 * (white - (darkness as f64 / f64::from(3 * white)).round() as u32)
    }

    fn levels<T: Number>(&self, budget: Budget<'_>) -> Result<Samples<'static>> {
        let cells = self.info.width as usize * self.info.height as usize;
        budget.check((cells * size_of::<T>()) as u64)?;
        let (mut levels, mut position) = (zeros::<T>(cells)?, 0);
        let white = self.white();
        self.for_each_colour(|colour| {
            levels[position] = T::from_f64(f64::from(Self::sum(white, colour.unwrap_or_default())) / 3.0);
            position += 1;
        });
        Ok(T::samples(levels))
    }

    /// A channel of the one colour that stands for transparent. The decoder gives it in one byte, or two at 16 bits.
    fn keyed(&self, key: &[u8], channel: usize) -> u32 {
        let bytes = key.chunks(self.bits().div_ceil(8)).nth(channel);
        bytes.map_or(u32::MAX, |bytes| bytes.iter().fold(0, |level, &byte| level << 8 | u32::from(byte)))
    }
}
