//! NumPy's `.npy` format: a Python dictionary that gives the type, order and shape, and then the numbers.

use std::io::{self, Write};

use gridcleave::{Cell, Raster};

use super::guard::{cell_count, cut_off, sides, zeros};
use super::number::{Family, Number, from_half, swap_bytes, with_numbers, with_type};
use super::raster::{Frame, Loaded};
use super::source::Source;
use super::{Request, Window};
use crate::support::text::excerpt;
use crate::support::{Error, Result};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
const LONGEST_HEADER: u64 = 1 << 16;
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
    /// The offset of the first number.
    start: u64,
}

pub(super) fn frame(file: &Source<'_>) -> Result<Frame> {
    Header::read(file)?.frame()
}

/// Reads a window, or all. The numbers are never in memory twice.
pub(super) fn read_npy(file: &Source<'_>, window: Option<&Window>, request: Request<'_>) -> Result<Loaded> {
    request.check_single_band()?;
    let header = Header::read(file)?;
    let window = header.frame()?.window(window)?;
    let cells = cell_count(window.height() as u64, window.width() as u64)?;
    let length = (header.rows * header.cols).saturating_mul(header.width as u64);
    let Some(spare) = (file.len() - header.start).checked_sub(length) else {
        return Err(cut_off(header.rows, header.cols, file.len()));
    };
    let array = Array { file, header: &header, window: &window };
    let samples = with_type!(header.family, 8 * header.width, Sample => {
        let batch = if header.by_column { array.batch_cols() * window.height() } else { 0 };
        request.budget.check(((cells + batch) * size_of::<Sample>() + cells / 8) as u64)?;
        let mut numbers = zeros::<Sample>(cells)?;
        if header.by_column { array.read_columns(&mut numbers)? } else { array.read_rows(&mut numbers)? }
        Sample::samples(numbers)
    });
    let mut loaded = Loaded::plain(Raster::new(window.height(), window.width(), samples)?);
    if spare > 0 {
        loaded.warnings.push(format!("{spare} bytes after the first array are ignored"));
    }
    Ok(loaded)
}

/// A window of the numbers in a file.
struct Array<'a> {
    file: &'a Source<'a>,
    header: &'a Header,
    window: &'a Window,
}

impl Array<'_> {
    fn read_rows<T: Number>(&self, numbers: &mut [T]) -> Result<()> {
        let position = |row: usize, col: usize| row as u64 * self.header.cols + col as u64;
        if self.window.spans_all(self.header.cols as usize) {
            return self.fill(position(self.window.rows.start, 0), numbers);
        }
        for (row, line) in self.window.rows.clone().zip(numbers.chunks_mut(self.window.width())) {
            for (span, shift) in self.window.spans() {
                self.fill(position(row, span.start), &mut line[shift..][..span.len()])?;
            }
        }
        Ok(())
    }

    /// Several columns are read at a time, so that each row's cache line is filled in one visit.
    fn batch_cols(&self) -> usize {
        (BATCH / self.window.height()).max(16).min(self.window.width().div_ceil(8))
    }

    fn read_columns<T: Number>(&self, numbers: &mut [T]) -> Result<()> {
        let (rows, batch_cols) = (self.window.height(), self.batch_cols());
        let mut batch = zeros::<T>(batch_cols * rows)?;
        for (span, shift) in self.window.spans() {
            for first in span.clone().step_by(batch_cols) {
                let columns = &mut batch[..batch_cols.min(span.end - first) * rows];
                // Whole columns follow one another in the file.
                let run = if rows as u64 == self.header.rows { columns.len() } else { rows };
                for (col, run) in (first as u64..).zip(columns.chunks_mut(run)) {
                    self.fill(col * self.header.rows + self.window.rows.start as u64, run)?;
                }
                for (row, line) in numbers.chunks_mut(self.window.width()).enumerate() {
                    let line = line[shift + first - span.start..].iter_mut();
                    line.zip(columns.chunks(rows)).for_each(|(number, column)| *number = column[row]);
                }
            }
        }
        Ok(())
    }

    /// Reads the numbers from this position in the array on.
    fn fill<T: Number>(&self, position: u64, numbers: &mut [T]) -> Result<()> {
        let Header { width, big_endian, start, .. } = *self.header;
        for (position, numbers) in (position..).step_by(BATCH).zip(numbers.chunks_mut(BATCH)) {
            let mut halves = vec![0; if width == size_of::<T>() { 0 } else { 2 * numbers.len() }];
            let bytes = if halves.is_empty() { bytemuck::cast_slice_mut(numbers) } else { &mut halves[..] };
            self.file.fill(start + position * width as u64, bytes)?;
            swap_bytes(bytes, width, big_endian);
            numbers.iter_mut().zip(halves.chunks(2)).for_each(|(number, half)| *number = from_half(half));
        }
        Ok(())
    }
}

impl Header {
    fn read(file: &Source<'_>) -> Result<Self> {
        let opening = file.get(0, 8)?;
        if !opening.starts_with(MAGIC) || !(1..=3).contains(&opening[6]) {
            return Err(Error::new("this is not a .npy file of version 1, 2 or 3"));
        }
        let (mut length, length_bytes) = ([0; 8], if opening[6] == 1 { 2 } else { 4 });
        file.fill(8, &mut length[..length_bytes])?;
        let (text_start, length) = (8 + length_bytes as u64, u64::from_le_bytes(length));
        if length > LONGEST_HEADER {
            return Err(Error::new(format!("the .npy header claims {length} bytes; the file is damaged")));
        }
        Self::parse(&String::from_utf8_lossy(&file.get(text_start, length)?).replace('"', "'"), text_start + length)
    }

    fn frame(&self) -> Result<Frame> {
        sides(self.rows, self.cols).map(|(rows, cols)| Frame::plain(rows, cols))
    }

    fn parse(text: &str, start: u64) -> Result<Self> {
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
        let (width, by_column) = (usize::from(width - b'0'), by_column && rows > 1 && cols > 1);
        Ok(Self { family, width, big_endian: descr.starts_with('>'), by_column, rows, cols, start })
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
