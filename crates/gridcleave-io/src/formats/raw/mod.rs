//! Formats that hold bare numbers in rows, and differ only in how a header tells their layout.

pub(super) mod esri;
pub(super) mod grd;
pub(super) mod hgt;
pub(super) mod npy;

use super::guard::{cell_count, check_band, cut_off, sides, zeros};
use super::number::{Family, Number, from_half, swap_bytes, with_type};
use super::raster::{Frame, Loaded};
use super::source::Source;
use super::{Budget, Metadata, Window, nodata};
use crate::geo::Georef;
use crate::support::text::{filled_lines, parse_number, quoted};
use crate::support::{Error, Result, Warnings};

/// How many numbers pass through a buffer at a time, where they cannot go straight to their places.
const BATCH: usize = 1 << 16;
/// The limit on a header that is a file of its own.
const LONGEST_HEADER: u64 = 1 << 20;

/// Where and how the numbers of one band are stored.
#[derive(Clone)]
pub(super) struct Layout {
    family: Family,
    /// Bytes a number.
    width: usize,
    big_endian: bool,
    pub(super) by_column: bool,
    rows: u64,
    cols: u64,
    /// The offset of the first number.
    start: u64,
    /// The bytes from one row to the next, or from one column if they are stored by column.
    line_bytes: u64,
    /// The numbers from one cell to the next, where bands are interleaved.
    step: usize,
    /// The bytes that the file must have.
    length: u64,
    georef: Option<Georef>,
    pub(super) notes: Metadata,
}

impl Layout {
    /// One band, row after row from the file's first byte on.
    fn new(family: Family, width: usize, big_endian: bool, rows: u64, cols: u64) -> Result<Self> {
        sides(rows, cols)?;
        let (line_bytes, (georef, notes)) = (cols * width as u64, Default::default());
        let length = rows.saturating_mul(line_bytes);
        Ok(Self {
            family,
            width,
            big_endian,
            by_column: false,
            rows,
            cols,
            start: 0,
            line_bytes,
            step: 1,
            length,
            georef,
            notes,
        })
    }

    /// One of several bands, counted from 1, which are interleaved by line (`bil`), by pixel (`bip`) or not (`bsq`).
    fn of_band(self, band: usize, bands: u64, order: &str) -> Result<Self> {
        check_band(band, bands)?;
        if bands > u16::MAX.into() {
            return Err(Error::new(format!("it claims {bands} bands")));
        }
        let (before, line_bytes) = (band as u64 - 1, self.line_bytes * bands);
        let all = Self { length: self.length.saturating_mul(bands), ..self };
        match order {
            "bil" => Ok(Self { start: before * all.line_bytes, line_bytes, ..all }),
            "bip" => Ok(Self { start: before * all.width as u64, line_bytes, step: bands as usize, ..all }),
            "bsq" => Ok(Self { start: before * (all.length / bands), ..all }),
            _ => Err(Error::new(format!("the order of bands must be BIL, BIP or BSQ, not {}", quoted(order)))),
        }
    }

    pub(super) fn frame(&self) -> Frame {
        Frame { georef: self.georef.clone(), ..Frame::plain(self.rows as usize, self.cols as usize) }
    }

    /// Reads a window. The numbers are never in memory twice.
    pub(super) fn read(&self, file: &Source<'_>, window: &Window, budget: Budget<'_>) -> Result<Loaded> {
        let cells = cell_count(window.height() as u64, window.width() as u64)?;
        let spare = file.len().checked_sub(self.length).ok_or_else(|| cut_off(self.rows, self.cols, file.len()))?;
        let (array, mut warnings) = (Array { file, layout: self, window }, Warnings::default());
        if spare >= self.length && self.georef.is_some() {
            let fault = format!("it has {} bytes, but its header accounts for {}", file.len(), self.length);
            return Err(Error::new(fault + "; correct the header's size, bits or bands"));
        } else if spare > 0 {
            warnings.push(format!("{spare} bytes after the first array are ignored"));
        }
        let raster = with_type!(self.family, 8 * self.width, Sample => {
            let batch = if self.by_column { array.batch_cols() * window.height() } else { 0 };
            budget.check(((cells + batch) * size_of::<Sample>() + cells / 8) as u64)?;
            let mut numbers = zeros::<Sample>(cells)?;
            if self.by_column { array.read_columns(&mut numbers)? } else { array.read_rows(&mut numbers)? }
            let stated = self.notes.nodata.as_deref().and_then(|text| Some((text, nodata::parse(text)?)));
            let absent = stated.and_then(|(text, value)| nodata::sample(text, value, &mut warnings));
            nodata::raster((window.height(), window.width()), numbers, absent, &mut warnings)?
        });
        Ok(Loaded { georef: self.georef.clone(), notes: self.notes.clone(), warnings, ..Loaded::plain(raster) })
    }
}

/// A header of lines with a key and a value.
struct Keys<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Keys<'a> {
    fn of(text: &'a str) -> Self {
        let pairs = filled_lines(text).filter_map(|line| line.text.trim().split_once([' ', '\t', '=']));
        Self(pairs.map(|(key, value)| (key, value.trim_start_matches([' ', '\t', '=']))).collect())
    }

    /// The value of a key, in any case.
    fn text(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|entry| entry.0.eq_ignore_ascii_case(key) && !entry.1.is_empty()).map(|entry| entry.1)
    }

    fn number(&self, key: &str) -> Result<Option<f64>> {
        let number = |text: &str| parse_number(text.split_whitespace().next()?).filter(|number| number.is_finite());
        let fault = |text| Error::new(format!("{key} must be a number, not {}", quoted(text)));
        self.text(key).map(|text| number(text).ok_or_else(|| fault(text))).transpose()
    }

    fn require(&self, key: &str) -> Result<f64> {
        self.number(key)?.ok_or_else(|| Error::new(format!("it has no {key} line")))
    }

    /// A whole number, which must be there unless it has a default.
    fn count(&self, key: &str, default: Option<u64>) -> Result<u64> {
        match (self.number(key)?, default) {
            (None, Some(default)) => Ok(default),
            _ => match self.require(key)? {
                count @ 0.0..4e9 if count.fract() == 0.0 => Ok(count as u64),
                count => Err(Error::new(format!("{key} must be a whole number of 0 or more, not {count}"))),
            },
        }
    }
}

/// A window of the numbers in a file.
struct Array<'a> {
    file: &'a Source<'a>,
    layout: &'a Layout,
    window: &'a Window,
}

impl Array<'_> {
    fn read_rows<T: Number>(&self, numbers: &mut [T]) -> Result<()> {
        let Layout { cols, line_bytes, step, width, .. } = *self.layout;
        if self.window.spans_all(cols as usize) && line_bytes == cols * (step * width) as u64 {
            return self.fill(self.window.rows.start, 0, numbers);
        }
        for (row, line) in self.window.rows.clone().zip(numbers.chunks_mut(self.window.width())) {
            for (span, shift) in self.window.spans() {
                self.fill(row, span.start, &mut line[shift..][..span.len()])?;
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
                let run = if rows as u64 == self.layout.rows { columns.len() } else { rows };
                for (col, run) in (first..).zip(columns.chunks_mut(run)) {
                    self.fill(col, self.window.rows.start, run)?;
                }
                for (row, line) in numbers.chunks_mut(self.window.width()).enumerate() {
                    let line = line[shift + first - span.start..].iter_mut();
                    line.zip(columns.chunks(rows)).for_each(|(number, column)| *number = column[row]);
                }
            }
        }
        Ok(())
    }

    /// Reads the numbers from this place in a row on, or in a column if they are stored by column.
    fn fill<T: Number>(&self, line: usize, place: usize, numbers: &mut [T]) -> Result<()> {
        let Layout { width, big_endian, start, line_bytes, step, .. } = *self.layout;
        let (stride, batch) = (step * width, (BATCH / step).max(1));
        for (place, numbers) in (place..).step_by(batch).zip(numbers.chunks_mut(batch)) {
            let is_direct = width == size_of::<T>() && step == 1;
            let mut stored = vec![0; if is_direct { 0 } else { stride * (numbers.len() - 1) + width }];
            let bytes = if is_direct { bytemuck::cast_slice_mut(numbers) } else { &mut stored[..] };
            self.file.fill(start + line as u64 * line_bytes + (place * stride) as u64, bytes)?;
            swap_bytes(bytes, width, big_endian);
            for (number, bytes) in numbers.iter_mut().zip(stored.chunks(stride)) {
                *number = if width < size_of::<T>() {
                    from_half(bytes)
                } else {
                    bytemuck::pod_read_unaligned(&bytes[..width])
                };
            }
        }
        Ok(())
    }
}
