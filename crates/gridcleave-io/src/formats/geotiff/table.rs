//! Where in the file the blocks of one band's window lie. Once a table exists, those places can be trusted.

use std::ops::Range;

use super::damaged;
use super::directory::Values;
use super::layout::Layout;
use crate::formats::Window;
use crate::formats::guard::cut_off;
use crate::support::Result;

pub(super) struct Table<'a> {
    layout: &'a Layout<'a>,
    /// The first row of blocks that is listed.
    top: usize,
    offsets: Values<'a>,
    /// `None` where the only block does not state its length, and so may run to the file's end.
    lengths: Option<Values<'a>>,
    /// The most encoded bytes in a block.
    pub(super) longest: u64,
}

impl<'a> Table<'a> {
    /// `band` is counted from 0.
    pub(super) fn of(layout: &'a Layout<'a>, band: usize, window: &Window) -> Result<Self> {
        let downs = layout.blocks_down_for(&window.rows);
        let [first, end] = [downs.start, downs.end].map(|down| layout.block_index(band, down, 0));
        let count = downs.len() as u64 * layout.blocks_across() as u64;
        let [offsets, lengths] = layout.tables.map(|tag| layout.directory.values_at(tag, first..end));
        let missing = |table: usize| damaged(format!("it lacks tag {}", layout.tables[table]));
        let (offsets, mut lengths) = (offsets?.ok_or_else(|| missing(0))?, lengths?);
        if [Some(&offsets), lengths.as_ref()].into_iter().flatten().any(|table| (table.len() as u64) < count) {
            return Err(cut_off(layout.rows as u64, layout.cols as u64, layout.directory.file.len()));
        }
        if layout.block_index(layout.bands, 0, 0) == 1 && offsets.get(0) != 0 {
            lengths = lengths.filter(|lengths| lengths.get(0) != 0);
        } else if lengths.is_none() {
            return Err(missing(1));
        }
        let mut table = Self { layout, top: downs.start, offsets, lengths, longest: 0 };
        table.longest = table.check(downs, window)?;
        Ok(table)
    }

    /// A block's offset and length. A sparse block, which is all nodata, has no length.
    pub(super) fn block(&self, down: usize, across: usize) -> (u64, u64) {
        let index = (down - self.top) * self.layout.blocks_across() + across;
        let offset = self.offsets.get(index);
        let to_the_end = || self.layout.directory.file.len().saturating_sub(offset).max(1);
        (offset, self.lengths.as_ref().map_or_else(to_the_end, |lengths| lengths.get(index)))
    }

    pub(super) fn bytes(&self) -> u64 {
        2 * self.offsets.bytes.len() as u64
    }

    /// Checks that every block is in the file and could decode to its size. That bounds the work by the file's length.
    /// Gives the greatest length.
    fn check(&self, downs: Range<usize>, window: &Window) -> Result<u64> {
        let (layout, file) = (self.layout, self.layout.directory.file);
        let (mut encoded, mut longest) = (0u64, 0);
        for down in downs {
            let needed = (layout.rows_of(down).len() as u64).saturating_mul(layout.row_bytes as u64);
            for across in window.spans().flat_map(|(span, _)| layout.blocks_across_for(&span)) {
                let (offset, length) = self.block(down, across);
                if length > 0 && !file.has(offset, length) {
                    let index = layout.block_index(0, down, across);
                    return Err(damaged(format!("block {index} lies beyond the file's {} bytes", file.len())));
                }
                if length > 0 && self.lengths.is_some() && needed > length.saturating_mul(layout.codec.greatest_ratio())
                {
                    return Err(cut_off(layout.rows as u64, layout.cols as u64, file.len()));
                }
                (encoded, longest) = (encoded.saturating_add(length), longest.max(length));
            }
        }
        // Equal blocks may share their bytes, but not to make a small file into endless work.
        if encoded / 64 > file.len() {
            return Err(damaged("its blocks overlap"));
        }
        Ok(longest)
    }
}
