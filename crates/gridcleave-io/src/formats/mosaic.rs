//! A raster that is put together from parts of others.

use gridcleave::{Cell, Mask, Raster, Samples};

use super::guard::{cell_count, zeros};
use super::number::{Number, with_numbers};
use super::{Budget, Window};
use crate::support::Result;

/// Its numbers have the type of its parts, or are doubles if those differ. Cells that no part covers are nodata.
pub(crate) struct Mosaic {
    samples: Option<Samples<'static>>,
    covered: Mask,
    number_bytes: usize,
}

impl Mosaic {
    pub(crate) fn new(rows: usize, cols: usize, budget: Budget<'_>) -> Result<Self> {
        budget.check(cell_count(rows as u64, cols as u64)? as u64)?;
        Ok(Self { samples: None, covered: Mask::new(rows, cols)?, number_bytes: 0 })
    }

    /// The most memory that it holds until it is finished.
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes_with(self.number_bytes)
    }

    fn bytes_with(&self, number_bytes: usize) -> u64 {
        self.cells() as u64 * (8 * number_bytes as u64 + 3) / 8
    }

    fn cells(&self) -> usize {
        self.covered.rows() * self.covered.cols()
    }

    /// Lays those cells of a raster's window that have data over the mosaic, with the window's first cell at `corner`.
    pub(crate) fn paste(&mut self, raster: &Raster, window: &Window, corner: Cell, budget: Budget<'_>) -> Result<()> {
        with_numbers!(raster, numbers => {
            self.paste_numbers(numbers, raster.nodata(), window, corner, budget.holding(size_of_val(numbers) as u64))
        })
    }

    fn paste_numbers<T: Number>(
        &mut self,
        numbers: &[T],
        nodata: &Mask,
        window: &Window,
        corner: Cell,
        budget: Budget<'_>,
    ) -> Result<()> {
        let mut samples = self.samples_for::<T>(budget)?;
        let is_full = nodata.is_empty();
        for (row, to_row) in window.rows.clone().zip(corner.row..) {
            for (span, shift) in window.spans() {
                let mut start = span.start;
                while start < span.end {
                    let is_absent = |&col: &usize| nodata.contains(Cell::new(row, col));
                    let end = if is_full { span.end } else { (start..span.end).find(is_absent).unwrap_or(span.end) };
                    let to = Cell::new(to_row, corner.col + shift + start - span.start);
                    self.lay(&numbers[row * nodata.cols()..][start..end], to, &mut samples)?;
                    start = end + 1;
                }
            }
        }
        self.samples = Some(samples);
        Ok(())
    }

    /// Takes out the samples so far, in a type that holds this one's numbers too.
    fn samples_for<T: Number>(&mut self, budget: Budget<'_>) -> Result<Samples<'static>> {
        let Some(mut samples) = self.samples.take() else {
            self.number_bytes = size_of::<T>();
            budget.check(self.bytes())?;
            return Ok(T::samples(zeros(self.cells())?));
        };
        if T::within(&mut samples).is_some() || f64::within(&mut samples).is_some() {
            return Ok(samples);
        }
        budget.check(self.bytes_with(self.number_bytes + size_of::<f64>()))?;
        self.number_bytes = size_of::<f64>();
        Ok(Raster::new(self.covered.rows(), self.covered.cols(), samples)?.to_f64().into())
    }

    fn lay<T: Number>(&mut self, run: &[T], to: Cell, samples: &mut Samples<'static>) -> Result<()> {
        let Some(last) = run.len().checked_sub(1) else { return Ok(()) };
        let first = to.row * self.covered.cols() + to.col;
        if let Some(own) = T::within(samples) {
            own[first..=first + last].copy_from_slice(run);
        } else if let Some(doubles) = f64::within(samples) {
            doubles[first..].iter_mut().zip(run).for_each(|(double, number)| *double = number.to_f64());
        }
        Ok(self.covered.insert_rect(to, Cell::new(to.row, to.col + last))?)
    }

    pub(crate) fn finish(mut self) -> Result<Raster<'static>> {
        let (rows, cols) = (self.covered.rows(), self.covered.cols());
        let samples = self.samples.take().map_or_else(|| zeros(self.cells()).map(u8::samples), Ok)?;
        let mut gaps = Mask::new(rows, cols)?;
        gaps.insert_rect(Cell::new(0, 0), Cell::new(rows - 1, cols - 1))?;
        gaps.subtract(&self.covered)?;
        Ok(Raster::new(rows, cols, samples)?.with_nodata(&gaps)?)
    }
}
