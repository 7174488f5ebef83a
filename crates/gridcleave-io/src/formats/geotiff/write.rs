//! Writes a one-band GeoTIFF in Deflate strips, as a BigTIFF where it passes 4 GiB.

use std::io::{self, Write};

use gridcleave::{Cell, Control, Raster};
use libdeflater::{CompressionLvl, Compressor};

use super::{kind, tag};
use crate::formats::number::{Family, Number, swap_bytes, with_numbers};
use crate::geo::{GeoTags, Georef};
use crate::support::workers;

const STRIP_BYTES: usize = 1 << 18;
/// The fastest level that compresses.
const DEFLATE_LEVEL: i32 = 1;

/// Writes a raster in its own type, with the georeferencing tags that its map came with.
pub(crate) fn write_geotiff(
    raster: &Raster,
    georef: Option<&Georef>,
    control: &Control,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut image = with_numbers!(raster, numbers => Image::of(raster, numbers, control))?;
    if let Some(georef) = georef {
        image.place(georef.tags());
    }
    // The strips' offsets and lengths take 8 bytes for each, and the rest of the head is small.
    let length: usize =
        image.strips.iter().map(|strip| strip.len() + 8).chain(image.tags.iter().map(|tag| tag.bytes.len())).sum();
    image.write(length as u64 + 4096 > u64::from(u32::MAX), out)
}

fn deflate(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressor = Compressor::new(CompressionLvl::new(DEFLATE_LEVEL).unwrap_or_default());
    let mut room = vec![0; compressor.zlib_compress_bound(bytes.len())];
    let length = compressor.zlib_compress(bytes, &mut room).map_err(io::Error::other)?;
    Ok(room[..length].to_vec())
}

struct Tag {
    number: u16,
    kind: u16,
    count: usize,
    bytes: Vec<u8>,
}

impl Tag {
    fn new<T: Number>(number: u16, kind: u16, values: &[T]) -> Self {
        let mut bytes = bytemuck::cast_slice(values).to_vec();
        swap_bytes(&mut bytes, size_of::<T>(), false);
        Self { number, kind, count: values.len(), bytes }
    }

    fn short(number: u16, value: u16) -> Self {
        Self::new(number, kind::SHORT, &[value])
    }

    fn offsets(number: u16, values: impl Iterator<Item = usize>, big: bool) -> Self {
        if big {
            Self::new(number, kind::LONG8, &values.map(|value| value as u64).collect::<Vec<_>>())
        } else {
            Self::new(number, kind::LONG, &values.map(|value| value as u32).collect::<Vec<_>>())
        }
    }
}

struct Image {
    tags: Vec<Tag>,
    strips: Vec<Vec<u8>>,
}

impl Image {
    fn of<T: Number>(raster: &Raster, numbers: &[T], control: &Control) -> io::Result<Self> {
        let nan = (T::FAMILY == Family::Float).then(|| T::from_f64(f64::NAN));
        let Some(first) = raster.nodata().cells().next() else {
            return Self::encode(raster, numbers, control, |number| number, nan);
        };
        let own = numbers[first.row * raster.cols() + first.col];
        let unused = |candidate: &T| raster.select(|value| value == candidate.to_f64()).is_empty();
        match nan.or_else(|| [own, T::MAX, T::MIN].into_iter().find(unused)) {
            Some(nodata) => Self::encode(raster, numbers, control, |number| number, Some(nodata)),
            None => Self::encode(raster, numbers, control, T::to_f64, Some(f64::NAN)),
        }
    }

    fn encode<T: Number, Stored: Number>(
        raster: &Raster,
        numbers: &[T],
        control: &Control,
        convert: impl Fn(T) -> Stored + Sync,
        nodata: Option<Stored>,
    ) -> io::Result<Self> {
        let (rows, cols, width) = (raster.rows(), raster.cols(), size_of::<Stored>());
        let strip_rows = (STRIP_BYTES / (cols * width)).clamp(1, rows);
        let mut strips = vec![Vec::new(); rows.div_ceil(strip_rows)];
        let threads = workers::thread_count(control, size_of_val(numbers) as u64, strips.len());
        let filler = nodata.filter(|_| !raster.nodata().is_empty());
        let compress = |(index, (strip, numbers)): (usize, (&mut Vec<u8>, &[T]))| {
            let mut stored: Vec<Stored> = numbers.iter().map(|&number| convert(number)).collect();
            if let Some(filler) = filler {
                for (row, line) in (index * strip_rows..).zip(stored.chunks_mut(cols)) {
                    let absent =
                        line.iter_mut().enumerate().filter(|(col, _)| raster.nodata().contains(Cell::new(row, *col)));
                    absent.for_each(|(_, number)| *number = filler);
                }
            }
            let bytes = bytemuck::cast_slice_mut(&mut stored);
            swap_bytes(bytes, width, false);
            deflate(bytes).map(|deflated| *strip = deflated)
        };
        workers::share(threads, strips.iter_mut().zip(numbers.chunks(strip_rows * cols)).enumerate(), || &compress)?;

        let format = match Stored::FAMILY {
            Family::Unsigned => 1,
            Family::Signed => 2,
            Family::Float => 3,
        };
        let mut tags = vec![
            Tag::new(tag::WIDTH, kind::LONG, &[cols as u32]),
            Tag::new(tag::HEIGHT, kind::LONG, &[rows as u32]),
            Tag::new(tag::ROWS_PER_STRIP, kind::LONG, &[strip_rows as u32]),
            Tag::short(tag::BITS, 8 * width as u16),
            Tag::short(tag::SAMPLE_FORMAT, format),
            Tag::short(tag::COMPRESSION, 8),
            Tag::short(tag::PHOTOMETRIC, 1),
            Tag::short(tag::BANDS, 1),
            Tag::short(tag::PLANAR, 1),
        ];
        let text = nodata.map(|nodata| format!("{nodata}\0").to_ascii_lowercase());
        tags.extend(text.map(|text| Tag::new(tag::GDAL_NODATA, kind::ASCII, text.as_bytes())));
        Ok(Self { tags, strips })
    }

    fn place(&mut self, geo: &GeoTags) {
        let tags = [
            Tag::new(GeoTags::SCALE, kind::DOUBLE, &geo.scale),
            Tag::new(GeoTags::TIEPOINTS, kind::DOUBLE, &geo.tiepoints),
            Tag::new(GeoTags::MATRIX, kind::DOUBLE, &geo.matrix),
            Tag::new(GeoTags::KEYS, kind::SHORT, &geo.keys),
            Tag::new(GeoTags::DOUBLES, kind::DOUBLE, &geo.doubles),
            Tag::new(GeoTags::TEXT, kind::ASCII, &geo.text),
        ];
        self.tags.extend(tags.into_iter().filter(|tag| tag.count > 0));
    }

    /// The header, the strips, the directory, and the values that are too long for its entries.
    fn write(mut self, big: bool, out: &mut dyn Write) -> io::Result<()> {
        let (opening, word, count_bytes): (&[u8], _, _) =
            if big { (b"II+\0\x08\0\0\0", 8, 8) } else { (b"II*\0", 4, 2) };
        let put =
            |bytes: &mut Vec<u8>, number: usize, width: usize| bytes.extend(&(number as u64).to_le_bytes()[..width]);
        let mut end = 2 * word;
        let starts = self.strips.iter().map(|strip| {
            end += strip.len();
            end - strip.len()
        });
        self.tags.push(Tag::offsets(tag::STRIP_OFFSETS, starts, big));
        self.tags.push(Tag::offsets(tag::STRIP_LENGTHS, self.strips.iter().map(Vec::len), big));
        self.tags.sort_by_key(|tag| tag.number);

        let mut header = opening.to_vec();
        put(&mut header, end.next_multiple_of(2), word);
        let (mut directory, mut values) = (vec![0; end % 2], Vec::new());
        let values_start = end.next_multiple_of(2) + count_bytes + self.tags.len() * (4 + 2 * word) + word;
        put(&mut directory, self.tags.len(), count_bytes);
        for Tag { number, kind, count, mut bytes } in self.tags {
            put(&mut directory, number.into(), 2);
            put(&mut directory, kind.into(), 2);
            put(&mut directory, count, word);
            if bytes.len() <= word {
                bytes.resize(word, 0);
                directory.extend(bytes);
            } else {
                put(&mut directory, values_start + values.len(), word);
                bytes.resize(bytes.len().next_multiple_of(2), 0);
                values.extend(bytes);
            }
        }
        put(&mut directory, 0, word);
        [&header]
            .into_iter()
            .chain(&self.strips)
            .chain([&directory, &values])
            .try_for_each(|bytes| out.write_all(bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bigtiff_reads_back() {
        let numbers: Vec<i32> = (0..300 * 700).collect();
        let raster = Raster::new(300, 700, &numbers[..]).unwrap().with_nodata_value(5.0);
        let mut file = Vec::new();
        Image::of(&raster, &numbers, &Control::default()).unwrap().write(true, &mut file).unwrap();
        assert!(file.starts_with(b"II+"));
        assert_eq!(super::super::read(&file, 1, &Default::default()).unwrap().raster, raster);
    }
}
