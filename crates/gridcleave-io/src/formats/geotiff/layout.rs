//! How an image's samples are encoded and cut into blocks. Once a layout exists, its sizes can be trusted.

use super::codec::Codec;
use super::directory::{Directory, Values, slice};
use super::predictor::Predictor;
use super::{damaged, tag, unsupported};
use crate::formats::guard::{cell_count, cut_off};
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
    pub(super) big_endian: bool,
    pub(super) codec: Codec,
    pub(super) predictor: Predictor,
    pub(super) block_rows: usize,
    pub(super) block_cols: usize,
    /// The samples of each pixel in a block: 1 where each band has blocks of its own.
    pub(super) stride: usize,
    /// The decoded bytes in a row of a block.
    pub(super) row_bytes: usize,
    file: &'a [u8],
    offsets: Values<'a>,
    lengths: Values<'a>,
}

impl<'a> Layout<'a> {
    pub(super) fn of(directory: &Directory<'a>) -> Result<Self> {
        let missing = |tag| damaged(format!("it lacks tag {tag}"));
        let required = |tag| directory.number(tag)?.ok_or_else(|| missing(tag));
        let or = |tag, default| directory.number(tag).map(|number| number.unwrap_or(default));
        let (rows, cols) = (required(tag::HEIGHT)?, required(tag::WIDTH)?);
        cell_count(rows, cols)?;
        let codec = Codec::from_code(or(tag::COMPRESSION, 1)?)?;
        let (family, bits) = sample_type(directory)?;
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
        let overhangs = block_rows.saturating_mul(block_cols) > LARGEST_OVERHANG + 4 * rows * cols;
        if overhangs || !(1..=65535).contains(&bands) || row_bytes == 0 || block_rows == 0 {
            return Err(damaged(format!("it claims blocks of {block_rows}×{block_cols} cells in {bands} bands")));
        }
        let [offsets, lengths] = tables.map(|tag| directory.values(tag)?.ok_or_else(|| missing(tag)));
        let layout = Self {
            rows: rows as usize,
            cols: cols as usize,
            bands: bands as usize,
            family,
            bits,
            big_endian: directory.big_endian,
            codec,
            predictor,
            block_rows: block_rows as usize,
            block_cols: block_cols as usize,
            stride: stride as usize,
            row_bytes: row_bytes as usize,
            file: directory.file,
            offsets: offsets?,
            lengths: lengths?,
        };
        layout.check_blocks().map(|()| layout)
    }

    pub(super) fn blocks_across(&self) -> usize {
        self.cols.div_ceil(self.block_cols)
    }

    pub(super) fn blocks_down(&self) -> usize {
        self.rows.div_ceil(self.block_rows)
    }

    /// The index of the first block that holds a band, counted from 0.
    pub(super) fn first_block(&self, band: usize) -> usize {
        band / self.stride * self.blocks_down() * self.blocks_across()
    }

    /// A block's encoded bytes. There are none in a sparse block, which is all nodata.
    pub(super) fn block(&self, index: usize) -> Result<&'a [u8]> {
        let (offset, length) = (self.offsets.get(index), self.lengths.get(index));
        let bytes = if length == 0 { Some(&[][..]) } else { slice(self.file, offset, length) };
        bytes.ok_or_else(|| damaged(format!("block {index} lies beyond the file's {} bytes", self.file.len())))
    }

    /// Checks that every block is in the file and could decode to its size. That bounds the work by the file's length.
    fn check_blocks(&self) -> Result<()> {
        let too_short = || cut_off(self.rows as u64, self.cols as u64, self.file.len() as u64);
        let count = self.first_block(self.bands);
        if self.offsets.len() < count || self.lengths.len() < count {
            return Err(too_short());
        }
        let mut encoded = 0u64;
        for index in 0..count {
            let length = self.block(index)?.len() as u64;
            let first_row = index / self.blocks_across() % self.blocks_down() * self.block_rows;
            let needed = (self.block_rows.min(self.rows - first_row) * self.row_bytes) as u64;
            if length > 0 && needed > length.saturating_mul(self.codec.greatest_ratio()) {
                return Err(too_short());
            }
            encoded = encoded.saturating_add(length);
        }
        // Equal blocks may share their bytes, but not to make a small file into endless work.
        if encoded > 64 * self.file.len() as u64 {
            return Err(damaged("its blocks overlap"));
        }
        Ok(())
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
