//! When and where a shrinking land mass falls apart.
//!
//! A rule turns heights into loss times and puts the cells in the order of their loss: [`exposure`], [`flood`], or
//! just a [`sort`]. [`basins`] shrinks the map to its summits and saddles. Then [`history`] reads every split off that
//! order in one pass, which stops at each of the [`levels`], and leaves a [`merge_tree`] for the [`sites`].

mod answer;
mod basins;
mod check;
mod depth;
mod exposure;
mod flood;
mod history;
mod levels;
mod merge_tree;
mod options;
mod order;
mod pieces;
mod sites;
mod sort;
mod span;
#[cfg(test)]
mod tests;
mod tiles;
mod union_find;

use answer::Fates;
pub use answer::{Cause, Melt, MeltLevel, MeltPair, MeltSite, MeltStatus, Moment, Parting, Piece};
use basins::Basins;
pub use depth::depth_at;
use history::{History, Trace};
use merge_tree::MergeTree;
pub use options::{MeltOptions, Rule};
use order::{Entry, Losses, STRETCH, Time, Times};
pub use pieces::pieces_at;
use sites::Survey;
use span::Span;
pub use tiles::{TileSpills, flood_tile, tile_spills};

use crate::grid::{Layout, Sample, all, with_samples};
use crate::memory::{filled, roomy};
use crate::{Raster, Result, Samples};

/// Tells when and where land of these heights falls apart. Times are exact, and the running time is about linear in
/// the cells, whatever the heights. If the heights are `f32`, every time that is given is first rounded to that type.
///
/// ```
/// use gridcleave::{Cell, MeltOptions, Raster, melt};
///
/// let heights = Raster::new(3, 5, vec![0, 0, 0, 0, 0,
///                                      0, 4, 2, 4, 0,
///                                      0, 0, 0, 0, 0])?;
/// let story = melt(&heights, &MeltOptions::default())?;
/// assert_eq!(story.first_split(), Some(1.0));
/// assert_eq!(story.piece(1).unwrap().neck, Some(Cell::new(1, 2)));
/// # Ok::<(), gridcleave::Error>(())
/// ```
#[doc(alias("connected components", "merge tree", "max-tree", "component tree"))]
pub fn melt(heights: &Raster<'_>, options: &MeltOptions) -> Result<Melt> {
    let (layout, span) = (Layout::new(heights.rows(), heights.cols())?, Span::new(heights, options));
    check::options(options, layout.shape(), span)?;
    let fits_singles = |number: f64| f64::from(number as f32) == number;
    let singles = with_samples!(heights, numbers => all(numbers, heights.nodata(), fits_singles));
    let job = Job { heights, options, layout, span };
    // Rough terrain has a piece to about every six cells.
    options.control.check_memory(job.bytes(singles) + 9 * layout.len() as u64)?;
    match (options.rule, singles) {
        (Rule::Exposure, _) => match exposure::years(heights, layout, &options.control)? {
            years if years.last <= 1 << 24 => job.tell(years.into_losses::<f32>(heights)),
            years => job.tell(years.into_losses::<f64>(heights)),
        },
        (_, true) => job.tell(job.by_height::<f32>()?),
        (_, false) => job.tell(job.by_height::<f64>()?),
    }
}

#[derive(Clone, Copy)]
struct Job<'a> {
    heights: &'a Raster<'a>,
    options: &'a MeltOptions,
    layout: Layout,
    span: Span,
}

impl Job<'_> {
    /// The memory that does not depend on how rough the land is.
    fn bytes(&self, singles: bool) -> u64 {
        let (options, time) = (self.options, if singles { 4 } else { 8 });
        let ranks = if options.has_regions() { 4 } else { 0 };
        let isolation = if options.isolation { time } else { 0 };
        // Besides its time, a cell has a place in the order, a label and a byte of higher neighbours.
        self.heights.bytes()
            + self.layout.len() as u64 * (time + 9 + ranks + isolation)
            + options.levels.len() as u64 * levels::BYTES_PER_LEVEL
            + options.sites.len() as u64 * size_of::<MeltSite>() as u64
            + options.pairs() * size_of::<MeltPair>() as u64
    }

    fn by_height<T: Time>(&self) -> Result<Losses<T>> {
        let Self { heights, options, layout, span } = *self;
        let mut times = roomy(layout.rows * layout.cols);
        with_samples!(heights, numbers => times.extend(numbers.iter().map(|height| T::from_f64(height.to_f64()))));
        heights.nodata().positions().for_each(|position| times[position] = T::from_f64(f64::NAN));
        if options.rule == Rule::Flood {
            return flood::losses(times, heights.nodata(), layout, options);
        }
        let order = sort::sorted(&times, span.start.next_up(), &options.control)?;
        Ok(Losses { times, order })
    }

    fn tell<T: Time>(&self, Losses { times, mut order }: Losses<T>) -> Result<Melt>
    where
        Vec<T>: Into<Samples<'static>>,
    {
        let (shape, start, control) = (self.layout.shape(), self.span.start, &self.options.control);
        order.drain(..order.partition_point(|entry| times[entry.position()].to_f64() <= start));
        let neighbourhood = self.options.neighbourhood();
        // Only a sort leaves the cells of a group in the order of their positions.
        let basins = if self.options.rule == Rule::Level {
            Basins::new(&times, |time| time.to_f64() > start, shape, neighbourhood, control)?
        } else {
            let mut ranks = filled(0, times.len());
            for (first, cells) in (0..).step_by(STRETCH).zip(order.chunks(STRETCH)) {
                control.report(0.5)?;
                order::note_ranks(&mut ranks, first, cells);
            }
            Basins::new(&ranks, |rank| rank > 0, shape, neighbourhood, control)?
        };
        self.sweep(Raster::new(shape.0, shape.1, times)?, order, basins, self.bytes(T::SINGLE))
    }

    fn sweep(&self, loss: Raster<'static>, order: Vec<Entry>, basins: Basins, mut bytes: u64) -> Result<Melt> {
        let (Self { options, span, .. }, times) = (*self, Times::of(&loss));
        let mut trace = options.has_regions().then(|| Trace::new(&basins));
        bytes += trace.as_ref().map_or(0, |trace| trace.tree.len() as u64 * MergeTree::BYTES);
        let mut history = History::new(&basins, times, &order, trace.as_mut(), options, bytes)?;
        let (mut levels, mut order) = (Vec::new(), order);
        if options.levels.is_empty() && !options.has_regions() {
            history.use_up(std::mem::take(&mut order))?;
        } else {
            levels = levels::table(&mut history, &order, &loss, options, span)?;
        }
        let mut story = history.finish()?;
        let fates = match &trace {
            Some(Trace { tree, ranks }) => {
                Survey { basins: &basins, tree, ranks, order: &order, times, span, control: &options.control }
                    .fates(options, bytes + story.bytes())?
            }
            None => Fates::default(),
        };
        if options.until.is_some() {
            story.end_at(span.until, times);
        }
        let MeltOptions { rule, connectivity, min_size, .. } = *options;
        Ok(Melt { loss, rule, connectivity, min_size, span, story, levels, fates })
    }
}
