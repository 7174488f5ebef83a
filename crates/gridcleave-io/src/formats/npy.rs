//! NumPy's `.npy` format: a Python dictionary that gives the type, order and shape, and then the numbers.

use std::io::{self, Read, Write};

use gridcleave::{Cell, Control, Raster};

use super::guard::{cell_count, cut_off, zeros};
use super::number::{Family, Number, from_half, swap_bytes, with_numbers, with_type};
use super::raster::Loaded;
use crate::support::text::excerpt;
use crate::support::{Error, Result};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
const LONGEST_HEADER: usize = 1 << 16;
/// How many numbers pass through a buffer at a time, where they cannot go straight to their places.
const BATCH: usize = 1 << 16;

struct Header {
    family: Family,
    /// Bytes a number.
    width: usize,
    big_endian: bool,
    by_column: bool,
    rows: u64,
    cols: u64,
}

/// Reads a file of `length` bytes. It is never in memory twice.
pub(crate) fn read_npy(file: &mut dyn Read, length: u64, control: &Control) -> Result<Loaded> {
    let mut file = file.take(length);
    let header = Header::read(&mut file)?;
    let cells = cell_count(header.rows, header.cols)? as u64;
    let Some(spare) = file.limit().checked_sub(cells * header.width as u64) else {
        return Err(cut_off(header.rows, header.cols, length));
    };
    let samples = with_type!(header.family, 8 * header.width, Sample => {
        control.check_memory(cells * size_of::<Sample>() as u64 + cells / 8)?;
        Sample::samples(read_numbers(&mut file, &header)?)
    });
    let mut loaded = Loaded::plain(Raster::new(header.rows as usize, header.cols as usize, samples)?);
    if spare > 0 {
        loaded.warnings.push(format!("{spare} bytes after the first array are ignored"));
    }
    Ok(loaded)
}

fn read_numbers<T: Number>(file: &mut dyn Read, header: &Header) -> Result<Vec<T>> {
    let (rows, cols) = (header.rows as usize, header.cols as usize);
    let mut fill = |numbers: &mut [T]| {
        let mut halves = vec![0; if header.width == size_of::<T>() { 0 } else { 2 * numbers.len() }];
        let bytes = if halves.is_empty() { bytemuck::cast_slice_mut(numbers) } else { &mut halves[..] };
        fill_from(file, bytes)?;
        swap_bytes(bytes, header.width, header.big_endian);
        numbers.iter_mut().zip(halves.chunks(2)).for_each(|(number, half)| *number = from_half(half));
        Ok::<(), Error>(())
    };
    let mut numbers = zeros::<T>(rows * cols)?;
    if !header.by_column || rows == 1 || cols == 1 {
        numbers.chunks_mut(BATCH).try_for_each(fill)?;
        return Ok(numbers);
    }
    // Several columns at a time, so that each row's cache line is filled in one visit.
    let batch_cols = (BATCH / rows).max(16).min(cols.div_ceil(8));
    let mut columns = zeros::<T>(batch_cols * rows)?;
    for first in (0..cols).step_by(batch_cols) {
        let count = batch_cols.min(cols - first);
        fill(&mut columns[..count * rows])?;
        for (row, line) in numbers.chunks_mut(cols).enumerate() {
            line[first..][..count]
                .iter_mut()
                .zip(columns.chunks(rows))
                .for_each(|(number, column)| *number = column[row]);
        }
    }
    Ok(numbers)
}

fn fill_from(file: &mut dyn Read, bytes: &mut [u8]) -> Result<()> {
    file.read_exact(bytes).map_err(|cause| match cause.kind() {
        io::ErrorKind::UnexpectedEof => Error::new("the .npy file is cut off"),
        _ => Error::new(cause.to_string()),
    })
}

impl Header {
    fn read(file: &mut dyn Read) -> Result<Self> {
        let (mut opening, mut length) = ([0; 8], [0; 4]);
        fill_from(file, &mut opening)?;
        if !opening.starts_with(MAGIC) || !(1..=3).contains(&opening[6]) {
            return Err(Error::new("this is not a .npy file of version 1, 2 or 3"));
        }
        fill_from(file, &mut length[..if opening[6] == 1 { 2 } else { 4 }])?;
        let length = u32::from_le_bytes(length) as usize;
        if length > LONGEST_HEADER {
            return Err(Error::new(format!("the .npy header claims {length} bytes; the file is damaged")));
        }
        let mut text = vec![0; length];
        fill_from(file, &mut text)?;
        Self::parse(&String::from_utf8_lossy(&text).replace('"', "'"))
    }

    fn parse(text: &str) -> Result<Self> {
        let damaged = || Error::new(format!("the .npy header is damaged: {}", excerpt(text)));
        let entry = |key: &str| {
            let value = text.split_once(key).and_then(|(_, rest)| rest.trim_start().strip_prefix(':'));
            value.map(str::trim_start).ok_or_else(damaged)
        };
        let between = |value: &'_ str, open: char, close: char| {
            value.strip_prefix(open).and_then(|rest| rest.split_once(close)).map(|(inner, _)| inner.to_owned())
        };
        let descr = between(entry("'descr'")?, '\'', '\'').unwrap_or_else(|| "a structured type".into());
        let (family, width) = match descr.trim_start_matches(['<', '>', '|', '=']).as_bytes() {
            b"b1" | b"?" => (Family::Unsigned, b'1'),
            &[b'u', width @ (b'1' | b'2' | b'4' | b'8')] => (Family::Unsigned, width),
            &[b'i', width @ (b'1' | b'2' | b'4' | b'8')] => (Family::Signed, width),
            &[b'f', width @ (b'2' | b'4' | b'8')] => (Family::Float, width),
            _ => {
                return Err(Error::new(format!(
                    "the array's dtype ({}) is not supported; save booleans, integers or floats of up to 64 bits, \
                     such as array.astype(float)",
                    excerpt(&descr)
                )));
            }
        };
        let by_column = match entry("'fortran_order'")? {
            order if order.starts_with("True") => true,
            order if order.starts_with("False") => false,
            _ => return Err(damaged()),
        };
        let shape = between(entry("'shape'")?, '(', ')').ok_or_else(damaged)?;
        let sizes = shape.split(',').map(|size| size.trim().trim_end_matches('L')).filter(|size| !size.is_empty());
        let (rows, cols) = match sizes.map(str::parse).collect::<Result<Vec<u64>, _>>().map_err(|_| damaged())?[..] {
            [rows, cols] | [1, rows, cols] | [rows, cols, 1] => (rows, cols),
            _ => {
                return Err(Error::new(format!(
                    "the array's shape is ({}), but a map has two dimensions; save one layer, or reshape it",
                    excerpt(&shape)
                )));
            }
        };
        Ok(Self { family, width: usize::from(width - b'0'), big_endian: descr.starts_with('>'), by_column, rows, cols })
    }
}

/// Writes a raster in its own type. Nodata is NaN, so integers with nodata become `float64`.
pub(crate) fn write_npy(raster: &Raster, out: &mut dyn Write) -> io::Result<()> {
    fn write_own<T: Number>(raster: &Raster, numbers: &[T], out: &mut dyn Write) -> io::Result<()> {
        if T::FAMILY == Family::Float || raster.nodata().is_empty() {
            write_as(raster, numbers, |number| number, out)
        } else {
            write_as(raster, numbers, T::to_f64, out)
        }
    }
    with_numbers!(raster, numbers => write_own(raster, numbers, out))
}

fn write_as<T: Number, Stored: Number>(
    raster: &Raster,
    numbers: &[T],
    convert: impl Fn(T) -> Stored,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (rows, cols, width) = (raster.rows(), raster.cols(), size_of::<Stored>());
    let order = if width == 1 { '|' } else { '<' };
    let letter = match Stored::FAMILY {
        Family::Unsigned => 'u',
        Family::Signed => 'i',
        Family::Float => 'f',
    };
    let entries = format!("{{'descr': '{order}{letter}{width}', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    // Padded so that the numbers start at byte 128.
    out.write_all(&[MAGIC, &[1, 0, 118, 0], format!("{entries:117}\n").as_bytes()].concat())?;
    let mut nodata = raster.nodata().cells().map(|Cell { row, col }| row * cols + col).peekable();
    for (index, numbers) in numbers.chunks(BATCH).enumerate() {
        let mut batch: Vec<Stored> = numbers.iter().map(|&number| convert(number)).collect();
        while let Some(position) = nodata.next_if(|position| position / BATCH == index) {
            batch[position % BATCH] = Stored::from_f64(f64::NAN);
        }
        let bytes = bytemuck::cast_slice_mut(&mut batch);
        swap_bytes(bytes, width, false);
        out.write_all(bytes)?;
    }
    Ok(())
}
