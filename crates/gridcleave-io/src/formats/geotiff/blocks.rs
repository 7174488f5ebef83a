//! Decodes a window of one band. Each thread takes a stripe of rows at a time, and so writes to rows of its own.

use std::ops::Range;

use super::codec::{Codec, Decoder, TOO_SHORT};
use super::damaged;
use super::layout::Layout;
use super::table::Table;
use crate::formats::guard::{cell_count, zeros};
use crate::formats::number::{Family, Number, from_half, packed};
use crate::formats::window::overlap;
use crate::formats::{Budget, Window};
use crate::support::{Result, workers};

/// A block that is not compressed can be read from any row, and is read in stripes of about this many bytes.
const PLAIN_STRIPE: usize = 1 << 18;
/// Reading this many bytes in vain costs less than another call to the system.
const WORTH_SKIPPING: usize = 4096;

/// The samples of a band, counted from 0, with `fill` in sparse blocks. `inspect` sees each stripe while it is in the cache.
pub(super) fn read_band<T: Number>(
    layout: &Layout,
    band: usize,
    window: &Window,
    fill: T,
    budget: Budget<'_>,
    inspect: &(dyn Fn(&[T]) + Sync),
) -> Result<Vec<T>> {
    let cells = cell_count(window.height() as u64, window.width() as u64)?;
    let table = Table::of(layout, band, window)?;
    let bytes = (cells * size_of::<T>()) as u64;
    let budget = budget.holding(bytes + cells as u64 / 4 + table.bytes());
    let needed = |threads| working_bytes::<T>(&table, layout, window, threads);
    let count = stripes(layout, window).count();
    let threads = workers::thread_count(budget.control, bytes, count);
    let threads = (2..=threads).rfind(|&threads| budget.check(needed(threads)).is_ok()).unwrap_or(1);
    budget.check(needed(threads))?;
    let mut samples = zeros::<T>(cells)?;
    let mut rest = &mut samples[..];
    let pieces =
        stripes(layout, window).map_while(|rows| Some((rest.split_off_mut(..rows.len() * window.width())?, rows)));
    let report = |nth: usize| Ok(budget.control.report(nth as f64 / count as f64)?);
    gridcleave::internal::share(pieces, threads, report, |worker: &mut Option<Worker<'_>>, (stripe, rows)| {
        let worker = worker.get_or_insert_with(|| {
            let decoder = Decoder::new(layout.codec);
            Worker { layout, table: &table, band, window, decoder, block: Vec::new(), scratch: Vec::new() }
        });
        worker.read_stripe(rows, stripe, fill).map(|()| inspect(stripe))
    })?;
    Ok(samples)
}

/// The most rows that are decoded at once.
fn stripe_rows(layout: &Layout) -> usize {
    let most = if layout.codec == Codec::None { (PLAIN_STRIPE / layout.row_bytes).max(1) } else { usize::MAX };
    layout.block_rows.min(most)
}

/// The window's rows, in runs that each lie within one row of blocks.
fn stripes(layout: &Layout, window: &Window) -> impl Iterator<Item = Range<usize>> {
    layout.blocks_down_for(&window.rows).flat_map(|down| {
        let (rows, step) = (overlap(&layout.rows_of(down), &window.rows), stripe_rows(layout));
        rows.clone().step_by(step).map(move |top| top..rows.end.min(top + step))
    })
}

/// The memory that these threads need beside the raster.
fn working_bytes<T>(table: &Table, layout: &Layout, window: &Window, threads: usize) -> u64 {
    let block = (stripe_rows(layout) as u64).saturating_mul(layout.row_bytes as u64);
    let is_cut = |row: usize| layout.codec != Codec::None && !row.is_multiple_of(layout.block_rows);
    // A block to pick from, the past that Zstandard keeps, and the whole of a block of which only the top is wanted.
    let each = usize::from(!in_place::<T>(layout, window) || is_cut(window.rows.start));
    let blocks = threads * (each + usize::from(layout.codec == Codec::Zstd)) + usize::from(is_cut(window.rows.end));
    let encoded = if layout.codec == Codec::None { 0 } else { layout.directory.file.room_for(table.longest) };
    block
        .saturating_mul(blocks as u64)
        .saturating_add(threads as u64 * (encoded + layout.predictor.room_for(layout.row_bytes)))
}

/// Whether a block's decoded rows are the very bytes of the window's.
fn in_place<T>(layout: &Layout, window: &Window) -> bool {
    let is_row = layout.block_cols == layout.cols && window.spans_all(layout.cols);
    is_row && layout.stride == 1 && layout.bits == 8 * size_of::<T>()
}

/// Some cells of one block, counted from its corner.
struct Part {
    down: usize,
    across: usize,
    rows: Range<usize>,
    cols: Range<usize>,
}

struct Worker<'a> {
    layout: &'a Layout<'a>,
    table: &'a Table<'a>,
    band: usize,
    window: &'a Window,
    decoder: Decoder,
    block: Vec<u8>,
    scratch: Vec<u8>,
}

impl Worker<'_> {
    fn read_stripe<T: Number>(&mut self, rows: Range<usize>, stripe: &mut [T], fill: T) -> Result<()> {
        let layout = self.layout;
        let down = rows.start / layout.block_rows;
        let from = |range: &Range<usize>, start: usize| range.start - start..range.end - start;
        for (span, shift) in self.window.spans() {
            for across in layout.blocks_across_for(&span) {
                let left = across * layout.block_cols;
                let cols = overlap(&(left..left + layout.block_cols), &span);
                let part = Part { down, across, rows: from(&rows, down * layout.block_rows), cols: from(&cols, left) };
                self.read_part(&part, &mut stripe[shift + cols.start - span.start..], fill)?;
            }
        }
        Ok(())
    }

    /// `out` starts at the part's first cell, and has the window's width.
    fn read_part<T: Number>(&mut self, part: &Part, out: &mut [T], fill: T) -> Result<()> {
        let layout = self.layout;
        // A compressed block can be decoded only from its top.
        let top = if layout.codec == Codec::None { part.rows.start } else { 0 };
        let is_sparse = self.table.block(part.down, part.across).1 == 0;
        if !is_sparse && top == part.rows.start && in_place::<T>(layout, self.window) {
            return self.decode(part, top, bytemuck::cast_slice_mut(out));
        }
        let lines = out.chunks_mut(self.window.width()).map(|line| &mut line[..part.cols.len()]);
        if is_sparse {
            lines.for_each(|line| line.fill(fill));
            return Ok(());
        }
        let pixel = layout.stride * layout.bits / 8;
        let is_narrow = part.cols.len() * pixel + WORTH_SKIPPING < layout.row_bytes;
        if layout.codec == Codec::None && layout.bits.is_multiple_of(8) && is_narrow {
            return self.read_narrow(part, pixel, lines);
        }
        let mut block = self.take_block((part.rows.end - top) * layout.row_bytes)?;
        self.decode(part, top, &mut block)?;
        for (line, decoded) in lines.zip(block.chunks(layout.row_bytes).skip(part.rows.start - top)) {
            self.pick(decoded, part.cols.start, line);
        }
        self.block = block;
        Ok(())
    }

    /// Reads only the wanted columns of a block that is not compressed. A cell has `pixel` bytes.
    fn read_narrow<'o, T: Number>(
        &mut self,
        part: &Part,
        pixel: usize,
        lines: impl Iterator<Item = &'o mut [T]>,
    ) -> Result<()> {
        let mut bytes = self.take_block(part.cols.len() * pixel)?;
        for (line, row) in lines.zip(part.rows.clone()) {
            let skipped = (row as u64).saturating_mul(self.layout.row_bytes as u64);
            self.read_plain(part, skipped.saturating_add((part.cols.start * pixel) as u64), &mut bytes)?;
            self.finish_row(&mut bytes);
            self.pick(&bytes, 0, line);
        }
        self.block = bytes;
        Ok(())
    }

    fn take_block(&mut self, length: usize) -> Result<Vec<u8>> {
        Some(std::mem::take(&mut self.block)).filter(|block| block.len() == length).map_or_else(|| zeros(length), Ok)
    }

    /// Fills whole rows of a block, from its row `top` on.
    fn decode(&mut self, part: &Part, top: usize, out: &mut [u8]) -> Result<()> {
        let layout = self.layout;
        if layout.codec == Codec::None {
            self.read_plain(part, (top as u64).saturating_mul(layout.row_bytes as u64), out)?;
        } else {
            let (offset, length) = self.table.block(part.down, part.across);
            let spare = layout.block_rows * layout.row_bytes - out.len();
            let encoded = layout.directory.file.get(offset, length)?;
            self.decoder.decode(&encoded, out, spare).map_err(|fault| self.fault(part, fault))?;
        }
        out.chunks_mut(layout.row_bytes).skip(part.rows.start - top).for_each(|row| self.finish_row(row));
        Ok(())
    }

    fn read_plain(&self, part: &Part, skipped: u64, out: &mut [u8]) -> Result<()> {
        let (offset, length) = self.table.block(part.down, part.across);
        if skipped.saturating_add(out.len() as u64) > length {
            return Err(self.fault(part, TOO_SHORT));
        }
        self.layout.directory.file.fill(offset + skipped, out)
    }

    fn fault(&self, part: &Part, fault: &str) -> crate::support::Error {
        damaged(format!("block {} {fault}", self.layout.block_index(self.band, part.down, part.across)))
    }

    fn finish_row(&mut self, row: &mut [u8]) {
        let Layout { bits, stride, predictor, ref directory, .. } = *self.layout;
        if matches!(bits, 8 | 16 | 32 | 64) {
            predictor.undo(row, bits / 8, stride, directory.big_endian, &mut self.scratch);
        }
    }

    /// Takes the band's samples from one decoded row, from its column `first` on.
    fn pick<T: Number>(&self, decoded: &[u8], first: usize, out: &mut [T]) {
        let Layout { bits, stride, family, .. } = *self.layout;
        let own_width = bits == 8 * size_of::<T>();
        if own_width && stride == 1 {
            let out = bytemuck::cast_slice_mut(out);
            return out.copy_from_slice(&decoded[first * size_of::<T>()..][..out.len()]);
        }
        for (col, sample) in (first..).zip(out) {
            let index = col * stride + self.band % stride;
            let bytes = |width: usize| &decoded[index * width..][..width];
            *sample = match bits {
                _ if own_width => bytemuck::pod_read_unaligned(bytes(size_of::<T>())),
                16 if family == Family::Float => from_half(bytes(2)),
                _ => T::from_f64(packed(decoded, index, bits).into()),
            };
        }
    }
}
