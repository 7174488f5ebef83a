//! From loss times to the merge tree, and to all that is read off it.

use super::answer::{Fates, MeltLevel, MeltPair, MeltSite};
use super::basins::Basins;
use super::history::{History, Story, Trace};
use super::merge_tree::MergeTree;
use super::options::MeltOptions;
use super::order::{Time, Times};
use super::sites::Survey;
use super::span::Span;
use super::{levels, sort};
use crate::{Raster, Result};

/// All of a melt but its loss times.
#[derive(Clone, Debug)]
pub(super) struct Tree {
    pub(super) story: Story,
    pub(super) levels: Vec<MeltLevel>,
    pub(super) fates: Fates,
}

impl Tree {
    /// The memory that it takes, with the loss times, but for what depends on how rough the land is.
    pub(super) fn bytes(cells: usize, time: u64, options: &MeltOptions) -> u64 {
        let ranks = if options.has_regions() { 4 } else { 0 };
        let rasters = 1 + u64::from(options.isolation) + u64::from(options.piece_loss && options.min_size > 1);
        // Besides its time, a cell has a place in the order, a label and a byte of higher neighbours.
        cells as u64 * (time * rasters + 9 + ranks)
            + options.levels.len() as u64 * levels::BYTES_PER_LEVEL
            + options.sites.len() as u64 * size_of::<MeltSite>() as u64
            + options.pairs() * size_of::<MeltPair>() as u64
    }

    pub(super) fn new(loss: &Raster<'_>, span: Span, options: &MeltOptions) -> Result<Self> {
        let tree = match Times::of(loss) {
            Times::Single(times) => Self::build(times, loss, span, options)?,
            Times::Double(times) => Self::build(times, loss, span, options)?,
        };
        if cfg!(debug_assertions) {
            tree.story.verify(loss, span, options);
        }
        Ok(tree)
    }

    fn build<T: Time>(keys: &[T], loss: &Raster<'_>, span: Span, options: &MeltOptions) -> Result<Self> {
        let (control, times) = (&options.control, Times::of(loss));
        let mut bytes = Self::bytes(keys.len(), size_of::<T>() as u64, options);
        // Rough terrain has a piece to about every six cells.
        control.check_memory(bytes + 9 * keys.len() as u64)?;
        let mut order = sort::sorted(keys, span.start.next_up(), control)?;
        let basins = Basins::new(keys, |time| time.to_f64() > span.start, options.land(loss.shape())?, control)?;

        let mut trace = options.has_regions().then(|| Trace::new(&basins));
        bytes += trace.as_ref().map_or(0, |trace| trace.tree.len() as u64 * MergeTree::BYTES);
        let mut history = History::new(&basins, times, &order, trace.as_mut(), options, bytes)?;
        let mut levels = Vec::new();
        if options.levels.is_empty() && !options.has_regions() {
            history.consume(std::mem::take(&mut order))?;
        } else {
            levels = levels::table(&mut history, &order, times, options, span)?;
        }
        let (mut story, crumbs) = history.finish()?;
        let mut fates = match &trace {
            Some(Trace { tree, ranks }) => Survey { basins: &basins, tree, ranks, order: &order, times, span, control }
                .fates(options, bytes + story.bytes())?,
            None => Fates::default(),
        };
        if let Some(crumbs) = crumbs {
            let ends = Vec::from_iter(crumbs.ends().map(|end| end.map_or(span.start, |position| times.at(position))));
            fates.piece_loss = Some(basins.capped(times, &ends, span, control)?);
        }
        if options.until.is_some() {
            story.end_at(span.until, times);
        }
        Ok(Self { story, levels, fates })
    }
}
