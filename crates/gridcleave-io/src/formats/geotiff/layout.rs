//! How an image's samples are encoded and cut into blocks. Once a layout exists, its sizes can be trusted.

use std::ops::Range;

use super::codec::Codec;
use super::directory::Directory;
use super::predictor::Predictor;
use super::{damaged, tag, unsupported};
use crate::formats::guard::sides;
use crate::formats::number::Family;
use crate::support::Result;

/// How many cells a tile may have, however small the map: far more than any writer gives it.
const LARGEST_OVERHANG: u64 = 1 << 26;

pub(super) struct Layout<'a> {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) bands: usize,
    pub(super) family: Family,
    pub(super) bits: usize,
    pub(super) codec: Codec,
    pub(super) predictor: Predictor,
    pub(super) block_rows: usize,
    pub(super) block_cols: usize,
    /// The samples of each pixel in a block: 1 where each band has blocks of its own.
    pub(super) stride: usize,
    /// The decoded bytes in a row of a block.
    pub(super) row_bytes: usize,
    /// The tags that list the blocks' offsets and lengths.
    pub(super) tables: [u16; 2],
    pub(super) directory: Directory<'a>,
}

impl<'a> Layout<'a> {
    pub(super) fn of(directory: Directory<'a>) -> Result<Self> {
        let missing = |tag| damaged(format!("it lacks tag {tag}"));
        let required = |tag| directory.number(tag)?.ok_or_else(|| missing(tag));
        let or = |tag, default| directory.number(tag).map(|number| number.unwrap_or(default));
        let (rows, cols) = (required(tag::HEIGHT)?, required(tag::WIDTH)?);
        sides(rows, cols)?;
        let codec = Codec::from_code(or(tag::COMPRESSION, 1)?)?;
        let (family, bits) = sample_type(&directory)?;
        let predictor =
            if codec.takes_predictor() { Predictor::from_code(or(tag::PREDICTOR, 1)?, bits)? } else { Predictor::None };
        match (or(tag::PHOTOMETRIC, 1)?, or(tag::FILL_ORDER, 1)?) {
            (6, _) => return Err(unsupported("YCbCr colours", "")),
            (5 | 8 | 9 | 10, _) => return Err(unsupported("CMYK or Lab colours", "")),
            (_, 2) => return Err(unsupported("reversed bit order", "")),
            _ => {}
        }

        let bands = or(tag::BANDS, 1)?;
        let stride = if or(tag::PLANAR, 1)? == 2 { 1 } else { bands };
        let (block_rows, block_cols, tables) = match directory.number(tag::TILE_WIDTH)? {
            Some(width) => (required(tag::TILE_HEIGHT)?, width, [tag::TILE_OFFSETS, tag::TILE_LENGTHS]),
            None => (or(tag::ROWS_PER_STRIP, rows)?.min(rows), cols, [tag::STRIP_OFFSETS, tag::STRIP_LENGTHS]),
        };
        let row_bytes = block_cols.saturating_mul(stride).saturating_mul(bits as u64).div_ceil(8);
        let overhangs =
            block_rows.saturating_mul(block_cols) > (rows * cols).saturating_mul(4).saturating_add(LARGEST_OVERHANG);
        let is_vast = row_bytes.saturating_mul(block_rows) > isize::MAX as u64 / 8;
        if overhangs || is_vast || !(1..=65535).contains(&bands) || row_bytes == 0 || block_rows == 0 {
            return Err(damaged(format!("it claims blocks of {block_rows}×{block_cols} cells in {bands} bands")));
        }
        Ok(Self {
            rows: rows as usize,
            cols: cols as usize,
            bands: bands as usize,
            family,
            bits,
            codec,
            predictor,
            block_rows: block_rows as usize,
            block_cols: block_cols as usize,
            stride: stride as usize,
            row_bytes: row_bytes as usize,
            tables,
            directory,
        })
    }

    pub(super) fn blocks_across(&self) -> usize {
        self.cols.div_ceil(self.block_cols)
    }

    /// The rows of blocks that hold these rows.
    pub(super) fn blocks_down_for(&self, rows: &Range<usize>) -> Range<usize> {
        rows.start / self.block_rows..rows.end.div_ceil(self.block_rows)
    }

    /// The columns of blocks that hold these columns.
    pub(super) fn blocks_across_for(&self, cols: &Range<usize>) -> Range<usize> {
        cols.start / self.block_cols..cols.end.div_ceil(self.block_cols)
    }

    /// The image's rows in a row of blocks.
    pub(super) fn rows_of(&self, down: usize) -> Range<usize> {
        down * self.block_rows..self.rows.min((down + 1) * self.block_rows)
    }

    /// A block's place in the tables. `band` is counted from 0.
    pub(super) fn block_index(&self, band: usize, down: usize, across: usize) -> u64 {
        let above = (band / self.stride) as u64 * self.rows.div_ceil(self.block_rows) as u64 + down as u64;
        above.saturating_mul(self.blocks_across() as u64).saturating_add(across as u64)
    }
}

fn sample_type(directory: &Directory) -> Result<(Family, usize)> {
    let shared = |tag| match directory.values(tag)?.filter(|values| values.len() > 0) {
        Some(values) if values.whole().any(|value| value != values.get(0)) => {
            Err(unsupported("bands of different types", "-b 1 "))
        }
        values => Ok(values.map_or(1, |values| values.get(0))),
    };
    let (format, bits) = (shared(tag::SAMPLE_FORMAT)?, shared(tag::BITS)?);
    let family = match (format, bits) {
        // GDAL and libtiff order the bytes of 24-bit samples differently, and a file does not say whose it is.
        (1 | 4, 1..=23 | 25..=32 | 64) => Family::Unsigned,
        (2, 8 | 16 | 32 | 64) => Family::Signed,
        (3, 16 | 32 | 64) => Family::Float,
        (5 | 6, _) => return Err(unsupported("complex numbers", "-ot Float64 ")),
        _ => return Err(unsupported(format!("{bits}-bit samples (sample format {format})"), "-ot Float64 ")),
    };
    Ok((family, bits as usize))
}
