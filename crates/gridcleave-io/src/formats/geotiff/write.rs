//! Writes a one-band GeoTIFF in Deflate strips, as a BigTIFF where it passes 4 GiB.

use std::io::{Seek, Write};

use gridcleave::{Control, Raster};
use libdeflater::{CompressionLvl, Compressor};
use tiff_core::{Compression, SampleFormat, Tag, TagValue};
use tiff_writer::{ImageBuilder, TiffWriter, WriteOptions};

use super::tag;
use crate::formats::number::{Family, Number, swap_bytes, with_numbers};
use crate::geo::{GeoTags, Georef};
use crate::support::{Error, Result, workers};

const STRIP_BYTES: usize = 1 << 18;
/// How many strips each thread compresses before they are written and let go.
const STRIPS_AT_ONCE: usize = 8;
/// The fastest level that compresses.
const DEFLATE_LEVEL: i32 = 1;
/// In an image of more bytes than this, a strip that would not shrink to a third is stored as it is. The fractions of
/// a cost distance shrink by a quarter to a half, and that takes several times as long as finding them.
const LARGE_IMAGE: usize = 16 << 20;

/// Writes a raster in its own type, with the georeferencing tags that its map came with. Few strips are held at a time.
///
/// Floats declare NaN as nodata. But GDAL's tools stumble over an `inf` that is not declared, so that is the nodata of
/// a field, and of any other raster that has `inf` and no nodata.
pub(crate) fn write_geotiff_file(
    raster: &Raster,
    is_field: bool,
    georef: Option<&Georef>,
    control: &Control,
    out: impl Write + Seek,
) -> Result<()> {
    with_numbers!(raster, numbers => Image { raster, numbers, georef, control }.write(is_field, out))
}

struct Image<'a, T> {
    raster: &'a Raster<'a>,
    numbers: &'a [T],
    georef: Option<&'a Georef>,
    control: &'a Control,
}

impl<T: Number> Image<'_, T> {
    fn write(&self, is_field: bool, out: impl Write + Seek) -> Result<()> {
        let first_absent = self.raster.nodata().cells().next();
        if T::FAMILY == Family::Float {
            let infinite = T::from_f64(f64::INFINITY);
            let declares_inf = is_field || (first_absent.is_none() && self.numbers.contains(&infinite));
            return self.write_as(
                |number| number,
                Some(if declares_inf { infinite } else { T::from_f64(f64::NAN) }),
                out,
            );
        }
        let Some(first) = first_absent else { return self.write_as(|number| number, None, out) };
        let own = self.numbers[first.row * self.raster.cols() + first.col];
        let unused = |candidate: &T| self.raster.select(|value| value == candidate.to_f64()).is_empty();
        match [own, T::MAX, T::MIN].into_iter().find(unused) {
            Some(nodata) => self.write_as(|number| number, Some(nodata), out),
            None => self.write_as(T::to_f64, Some(f64::NAN), out),
        }
    }

    fn write_as<Stored: Number>(
        &self,
        convert: impl Fn(T) -> Stored + Sync,
        nodata: Option<Stored>,
        out: impl Write + Seek,
    ) -> Result<()> {
        let (rows, cols) = (self.raster.rows(), self.raster.cols());
        let strip_rows = (STRIP_BYTES / (cols * size_of::<Stored>())).clamp(1, rows);
        let (strip_cells, strip_count) = (strip_rows * cols, rows.div_ceil(strip_rows));
        let (threads, at_once) = self.pace(strip_count, strip_cells * size_of::<Stored>())?;
        let filler = nodata.filter(|_| !self.raster.nodata().is_empty());
        let encode = |(): &mut (), (index, encoded): (usize, &mut Vec<u8>)| {
            let numbers = self.numbers[index * strip_cells..].iter().take(strip_cells);
            let mut stored = Vec::from_iter(numbers.map(|&number| convert(number)));
            if let Some(filler) = filler {
                self.fill_nodata(index * strip_rows, &mut stored, filler);
            }
            deflate(&mut stored, size_of_val(self.numbers) > LARGE_IMAGE).map(|deflated| *encoded = deflated)
        };
        let mut file = TiffWriter::new(out, WriteOptions::default()).map_err(failed)?;
        let image = file.add_image(self.directory(strip_rows, nodata)).map_err(failed)?;
        for first in (0..strip_count).step_by(at_once) {
            self.control.report(first as f64 / strip_count as f64)?;
            let mut strips = vec![Vec::new(); at_once.min(strip_count - first)];
            gridcleave::internal::share((first..).zip(&mut strips), threads, |_| Ok(()), encode)?;
            for (index, strip) in (first..).zip(&strips) {
                file.write_block_raw(&image, index, strip).map_err(failed)?;
            }
        }
        file.finish().map(drop).map_err(failed)
    }

    /// The threads to use and the strips to hold at once: one of each, where the limit on memory has no room for more.
    fn pace(&self, strip_count: usize, strip_bytes: usize) -> Result<(usize, usize)> {
        let held = size_of_val(self.numbers) as u64;
        let threads = workers::thread_count(self.control, held, strip_count);
        let at_once = strip_count.min(threads * STRIPS_AT_ONCE);
        if self.control.check_memory(held + ((at_once + 3 * threads) * strip_bytes) as u64).is_ok() {
            return Ok((threads, at_once));
        }
        self.control.check_memory(held + 2 * strip_bytes.saturating_sub(STRIP_BYTES) as u64)?;
        Ok((1, 1))
    }

    fn fill_nodata<Stored: Copy>(&self, top: usize, strip: &mut [Stored], filler: Stored) {
        for (row, line) in (top..).zip(strip.chunks_mut(self.raster.cols())) {
            for (col, number) in line.iter_mut().enumerate() {
                if self.raster.nodata().contains(gridcleave::Cell::new(row, col)) {
                    *number = filler;
                }
            }
        }
    }

    fn directory<Stored: Number>(&self, strip_rows: usize, nodata: Option<Stored>) -> ImageBuilder {
        let format = match Stored::FAMILY {
            Family::Unsigned => SampleFormat::Uint,
            Family::Signed => SampleFormat::Int,
            Family::Float => SampleFormat::Float,
        };
        let image = ImageBuilder::new(self.raster.cols() as u32, self.raster.rows() as u32)
            .bits_per_sample(8 * size_of::<Stored>() as u16)
            .sample_format(format)
            .compression(Compression::Deflate)
            .strips(strip_rows as u32);
        let nodata = nodata.map(|value| Tag::new(tag::GDAL_NODATA, TagValue::Ascii(value.to_string().to_lowercase())));
        self.georef.into_iter().flat_map(|georef| placing(georef.tags())).chain(nodata).fold(image, ImageBuilder::tag)
    }
}

/// The tags that place a map, without their Z: GDAL would take that for a scale and an offset of the new values.
fn placing(geo: &GeoTags) -> impl Iterator<Item = Tag> {
    let flat = |numbers: &[f64], is_z: fn(usize) -> bool| {
        let numbers = numbers.iter().enumerate().map(|(place, &number)| if is_z(place) { 0.0 } else { number });
        TagValue::Double(numbers.collect())
    };
    // A byte for a byte, since the keys point into the text.
    let ascii = || geo.text.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '?' }).collect();
    let text = String::from_utf8(geo.text.clone()).unwrap_or_else(|_| ascii());
    let tags = [
        Tag::new(GeoTags::SCALE, flat(&geo.scale, |place| place == 2)),
        Tag::new(GeoTags::TIEPOINTS, flat(&geo.tiepoints, |place| place % 3 == 2)),
        Tag::new(GeoTags::MATRIX, flat(&geo.matrix, |place| place / 4 == 2 || place % 4 == 2)),
        Tag::new(GeoTags::KEYS, TagValue::Short(geo.keys.clone())),
        Tag::new(GeoTags::DOUBLES, TagValue::Double(geo.doubles.clone())),
    ];
    let text = (!text.is_empty()).then(|| Tag::new(GeoTags::TEXT, TagValue::Ascii(text.trim_end_matches('\0').into())));
    tags.into_iter().filter(|tag| tag.count > 0).chain(text)
}

fn deflate<T: Number>(numbers: &mut [T], is_of_large_image: bool) -> Result<Vec<u8>> {
    let bytes = bytemuck::cast_slice_mut(numbers);
    swap_bytes(bytes, size_of::<T>(), false);
    if is_of_large_image {
        let sample = Vec::from_iter(bytes.chunks(1 << 10).step_by(53)).concat();
        if 3 * zlib(&sample, DEFLATE_LEVEL)?.len() > sample.len() {
            return zlib(bytes, 0);
        }
    }
    zlib(bytes, DEFLATE_LEVEL)
}

fn zlib(bytes: &[u8], level: i32) -> Result<Vec<u8>> {
    let mut compressor = Compressor::new(CompressionLvl::new(level).unwrap_or_default());
    let mut room = vec![0; compressor.zlib_compress_bound(bytes.len())];
    let length = compressor.zlib_compress(bytes, &mut room).map_err(|fault| Error::new(fault.to_string()))?;
    room.truncate(length);
    room.shrink_to_fit();
    Ok(room)
}

fn failed(fault: tiff_writer::Error) -> Error {
    match fault {
        tiff_writer::Error::Io(cause) => Error::system(cause),
        other => Error::new(other.to_string()),
    }
}
