//! Decodes one band. Each thread takes a row of blocks at a time, and so writes to rows of its own.

use gridcleave::Control;

use super::codec::Decoder;
use super::damaged;
use super::layout::Layout;
use crate::formats::guard::zeros;
use crate::formats::number::{Family, Number, from_half, packed};
use crate::support::Result;
use crate::support::workers;

/// The samples of a band, counted from 0, with `fill` in sparse blocks. `held` bytes are in use already.
pub(super) fn read_band<T: Number>(
    layout: &Layout,
    band: usize,
    fill: T,
    held: u64,
    control: &Control,
) -> Result<Vec<T>> {
    let cells = layout.rows * layout.cols;
    let bytes = (cells * size_of::<T>()) as u64;
    let threads = workers::thread_count(control, bytes, layout.blocks_down());
    // Each thread may need a block to pick from, and one a second block for rows that hang over the bottom edge.
    let blocks =
        if in_place::<T>(layout) { 0 } else { threads } + usize::from(!layout.rows.is_multiple_of(layout.block_rows));
    control.check_memory(held + bytes + (blocks * layout.block_rows * layout.row_bytes + cells / 4) as u64)?;
    let mut samples = zeros::<T>(cells)?;
    let stripes = samples.chunks_mut(layout.block_rows.min(layout.rows) * layout.cols).enumerate();
    let caller = std::thread::current().id();
    workers::share(threads, stripes, || {
        let decoder = Decoder::new(layout.codec);
        let mut worker = Worker { layout, band, decoder, block: Vec::new(), scratch: Vec::new() };
        let reports = std::thread::current().id() == caller;
        move |(down, stripe)| {
            if reports {
                control.report(down as f64 / layout.blocks_down() as f64)?;
            }
            worker.read_stripe(down, stripe, fill)
        }
    })?;
    Ok(samples)
}

/// Whether a decoded block is the very bytes of its rows of the raster.
fn in_place<T>(layout: &Layout) -> bool {
    layout.block_cols == layout.cols && layout.stride == 1 && layout.bits == 8 * size_of::<T>()
}

struct Worker<'a> {
    layout: &'a Layout<'a>,
    band: usize,
    decoder: Decoder,
    block: Vec<u8>,
    scratch: Vec<u8>,
}

impl Worker<'_> {
    fn read_stripe<T: Number>(&mut self, down: usize, stripe: &mut [T], fill: T) -> Result<()> {
        let layout = self.layout;
        let rows = stripe.len() / layout.cols;
        for across in 0..layout.blocks_across() {
            let index = layout.first_block(self.band) + down * layout.blocks_across() + across;
            let cols = across * layout.block_cols..layout.cols.min((across + 1) * layout.block_cols);
            if layout.block(index)?.is_empty() {
                stripe.chunks_mut(layout.cols).for_each(|row| row[cols.clone()].fill(fill));
            } else if in_place::<T>(layout) {
                self.decode(index, bytemuck::cast_slice_mut(stripe))?;
            } else {
                let mut block = std::mem::take(&mut self.block);
                if block.len() != rows * layout.row_bytes {
                    block = zeros(rows * layout.row_bytes)?;
                }
                self.decode(index, &mut block)?;
                for (row, decoded) in stripe.chunks_mut(layout.cols).zip(block.chunks(layout.row_bytes)) {
                    self.pick(decoded, &mut row[cols.clone()]);
                }
                self.block = block;
            }
        }
        Ok(())
    }

    /// Fills whole rows of a block.
    fn decode(&mut self, index: usize, out: &mut [u8]) -> Result<()> {
        let layout = self.layout;
        let spare = layout.block_rows * layout.row_bytes - out.len();
        self.decoder
            .decode(layout.block(index)?, out, spare)
            .map_err(|fault| damaged(format!("block {index} {fault}")))?;
        if matches!(layout.bits, 8 | 16 | 32 | 64) {
            for row in out.chunks_mut(layout.row_bytes) {
                layout.predictor.undo(row, layout.bits / 8, layout.stride, layout.big_endian, &mut self.scratch);
            }
        }
        Ok(())
    }

    /// Takes the band's samples from one decoded row.
    fn pick<T: Number>(&self, decoded: &[u8], out: &mut [T]) {
        let Layout { bits, stride, family, .. } = *self.layout;
        let own_width = bits == 8 * size_of::<T>();
        if own_width && stride == 1 {
            let out = bytemuck::cast_slice_mut(out);
            return out.copy_from_slice(&decoded[..out.len()]);
        }
        for (col, sample) in out.iter_mut().enumerate() {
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
