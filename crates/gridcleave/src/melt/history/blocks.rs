//! The order in blocks of whole groups, each with its labels and saddles gathered.
//!
//! These are the random reads of a melt. They depend on nothing that the pass changes, so their loads overlap, and
//! another thread can make them ahead of it.

use std::sync::mpsc::sync_channel;

use crate::Result;
use crate::melt::basins::{Basins, Label};
use crate::melt::order::{Entry, group_start, note_ranks};

/// The fewest cells in a block.
const BLOCK: usize = if cfg!(test) { 16 } else { 1 << 15 };
/// How many cells are fetched together.
const CHUNK: usize = 1024;

#[derive(Clone, Copy)]
pub(super) struct Saddle {
    /// In its block.
    pub(super) place: u32,
    /// A summit for each arm; the first stands in for those that are missing.
    pub(super) arms: [u32; 4],
}

pub(super) struct Block<'a> {
    /// The place of its first cell in the order.
    pub(super) first: usize,
    pub(super) cells: &'a [Entry],
    pub(super) labels: Vec<Label>,
    pub(super) saddles: Vec<Saddle>,
    /// Its memory, and that of the three blocks that may be waiting, if they are like it.
    pub(super) bytes: u64,
}

impl<'a> Block<'a> {
    fn fetch(first: usize, cells: &'a [Entry], basins: &Basins) -> Self {
        let (mut labels, mut saddles) = (Vec::with_capacity(cells.len()), Vec::with_capacity(cells.len() / 6));
        let mut found = [0; CHUNK];
        for chunk in cells.chunks(CHUNK) {
            let (done, mut count) = (labels.len(), 0);
            labels.extend(chunk.iter().map(|entry| basins.label(entry.position())));
            for (place, label) in (done as u32..).zip(&labels[done..]) {
                found[count] = place;
                count += usize::from(label.is_saddle());
            }
            let position = |place: u32| cells[place as usize].position();
            found[..count].iter().for_each(|&place| basins.prefetch_around(position(place)));
            saddles.extend(found[..count].iter().map(|&place| Saddle { place, arms: basins.arms(position(place)) }));
        }
        let own = (size_of_val(&labels[..]) + size_of_val(&saddles[..])) as u64;
        let waiting = (own as f64 * (first as f64 / cells.len() as f64).min(3.0)) as u64;
        Self { first, cells, labels, saddles, bytes: own + waiting }
    }
}

/// Calls `work` on the blocks of `order[first..]`, from the last to the first. Notes their cells' `ranks`.
pub(super) fn each<'a>(
    order: &'a [Entry],
    first: usize,
    basins: &Basins,
    mut ranks: Option<&mut [u32]>,
    threads: usize,
    mut work: impl FnMut(Block<'a>) -> Result<()>,
) -> Result<()> {
    let mut end = order.len();
    let mut blocks = std::iter::from_fn(move || {
        let start = (end > first).then(|| group_start(order, end.saturating_sub(BLOCK).max(first)))?;
        let cells = &order[start..std::mem::replace(&mut end, start)];
        if let Some(ranks) = &mut ranks {
            note_ranks(ranks, start, cells);
        }
        Some(Block::fetch(start, cells, basins))
    });
    if crate::threads::are_several(threads) && order.len() - first > 4 * BLOCK {
        std::thread::scope(|scope| {
            let ((sender, receiver), blocks) = (sync_channel(2), &mut blocks);
            // If no thread can be had, the blocks are left for below.
            let _ = std::thread::Builder::new()
                .spawn_scoped(scope, move || blocks.try_for_each(|block| sender.send(block)).is_ok());
            receiver.into_iter().try_for_each(&mut work)
        })?;
    }
    blocks.try_for_each(work)
}
