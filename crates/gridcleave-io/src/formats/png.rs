//! PNG images. A cell's value is its grey level: the mean of red, green and blue, on the file's own scale.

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
    let (white, transparent) = (pixels.white(), pixels.transparent());
    let colours = if pixels.coloured() { Colours::Channels } else { Colours::None };
    let samples = if pixels.info.color_type == ColorType::Grayscale && pixels.bits() == 8 {
        frame.into()
    } else {
        let (mut whole, mut known) = (true, true);
        pixels.for_each_sum(|sum| match sum {
            Some(sum) => whole &= sum % 3 == 0,
            None => known = false,
        });
        match white {
            _ if !known => return Err(Error::new("the PNG is damaged: it uses a colour that its palette lacks")),
            _ if !whole => pixels.levels::<f64>(budget)?,
            ..=255 => pixels.levels::<u8>(budget)?,
            _ => pixels.levels::<u16>(budget)?,
        }
    };
    let raster = Raster::new(rows as usize, cols as usize, samples)?;
    let mut loaded = Loaded { white: Some(white.into()), colours, ..Loaded::plain(raster) };
    if transparent {
        let warning = "the PNG has transparent pixels, which are read by the colour that they hide; \
                       to choose it, flatten the image onto a background";
        loaded.warnings.push(warning);
    }
    Ok(loaded)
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

    /// Visits each pixel's red, green and blue, added up; `None` for a colour that the palette lacks.
    fn for_each_sum(&self, mut visit: impl FnMut(Option<u32>)) {
        let colours = self.info.palette.as_deref().unwrap_or_default().as_chunks::<3>().0;
        let palette: Vec<u32> = colours.iter().map(|colour| colour.iter().map(|&part| u32::from(part)).sum()).collect();
        if matches!(self.info.color_type, ColorType::Rgb | ColorType::Rgba) && self.bits() == 8 {
            let sum = |pixel: &[u8]| u32::from(pixel[0]) + u32::from(pixel[1]) + u32::from(pixel[2]);
            return self.bytes_of_pixels().for_each(|pixel| visit(Some(sum(pixel))));
        }
        self.pixels().for_each(|(row, col)| {
            let channel = |channel| self.channel(row, col, channel);
            visit(match self.info.color_type {
                ColorType::Grayscale | ColorType::GrayscaleAlpha => Some(3 * channel(0)),
                ColorType::Rgb | ColorType::Rgba => Some(channel(0) + channel(1) + channel(2)),
                ColorType::Indexed => palette.get(channel(0) as usize).copied(),
            });
        });
    }

    fn levels<T: Number>(&self, budget: Budget<'_>) -> Result<Samples<'static>> {
        let cells = self.info.width as usize * self.info.height as usize;
        budget.check((cells * size_of::<T>()) as u64)?;
        let (mut levels, mut position) = (zeros::<T>(cells)?, 0);
        self.for_each_sum(|sum| {
            levels[position] = T::from_f64(f64::from(sum.unwrap_or(0)) / 3.0);
            position += 1;
        });
        Ok(T::samples(levels))
    }

    /// Whether any pixel is not grey.
    fn coloured(&self) -> bool {
        let differ = |[red, green, blue]: [u32; 3]| red != green || green != blue;
        let palette = self.info.palette.as_deref().unwrap_or_default().as_chunks::<3>().0;
        let listed = |index: u32| palette.get(index as usize).is_some_and(|colour| differ(colour.map(u32::from)));
        match self.info.color_type {
            ColorType::Grayscale | ColorType::GrayscaleAlpha => false,
            ColorType::Rgb | ColorType::Rgba if self.bits() == 8 => {
                self.bytes_of_pixels().any(|pixel| differ([pixel[0], pixel[1], pixel[2]].map(u32::from)))
            }
            ColorType::Rgb | ColorType::Rgba => self.pixels().any(|(row, col)| differ(self.rgb(row, col))),
            ColorType::Indexed => {
                (0..256).any(listed) && self.pixels().any(|(row, col)| listed(self.channel(row, col, 0)))
            }
        }
    }

    /// The bytes of each pixel, where those are whole.
    fn bytes_of_pixels(&self) -> impl Iterator<Item = &[u8]> {
        self.frame.chunks_exact(self.info.bytes_per_pixel())
    }

    fn rgb(&self, row: &[u8], col: usize) -> [u32; 3] {
        [0, 1, 2].map(|channel| self.channel(row, col, channel))
    }

    /// Whether any pixel is wholly transparent.
    fn transparent(&self) -> bool {
        match (self.info.color_type, self.info.trns.as_deref()) {
            (ColorType::GrayscaleAlpha, _) => self.pixels().any(|(row, col)| self.channel(row, col, 1) == 0),
            (ColorType::Rgba, _) => self.pixels().any(|(row, col)| self.channel(row, col, 3) == 0),
            (ColorType::Indexed, Some(alphas)) => {
                self.pixels().any(|(row, col)| alphas.get(self.channel(row, col, 0) as usize) == Some(&0))
            }
            (ColorType::Grayscale, Some(key)) => {
                self.pixels().any(|(row, col)| self.channel(row, col, 0) == self.keyed(key, 0))
            }
            (ColorType::Rgb, Some(key)) => {
                let key = [0, 1, 2].map(|channel| self.keyed(key, channel));
                self.pixels().any(|(row, col)| self.rgb(row, col) == key)
            }
            _ => false,
        }
    }

    /// A channel of the one colour that stands for transparent. The decoder gives it in one byte, or two at 16 bits.
    fn keyed(&self, key: &[u8], channel: usize) -> u32 {
        let bytes = key.chunks(self.bits().div_ceil(8)).nth(channel);
        bytes.map_or(u32::MAX, |bytes| bytes.iter().fold(0, |level, &byte| level << 8 | u32::from(byte)))
    }
}
