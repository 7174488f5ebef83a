//! When and where a shrinking land mass falls apart.
//!
//! A rule turns heights into loss times and puts the cells in the order of their loss: [`exposure`], [`flood`], or
//! just a sort. Then [`history`] reads every split off that order.

mod answer;
mod exposure;
mod flood;
mod history;
mod necks;
mod options;
mod order;
mod parting;
mod percolation;
mod pieces;
#[cfg(test)]
mod tests;
mod union_find;

pub use answer::{Cause, Melt, MeltStatus, Moment, Parting, Piece};
use options::Precision;
pub use options::{MeltOptions, Rule};
use order::{Entry, Time};
pub use pieces::pieces_at;

use crate::grid::{Layout, Sample, all, with_samples};
use crate::memory::roomy;
use crate::{Mask, Raster, Result, Samples};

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
    let layout = Layout::new(heights.rows(), heights.cols())?;
    options.check(layout.shape())?;
    let precision = Precision::of(heights);
    let options = &options.clone().start(precision.round(options.start));
    let fits_singles = |number: f64| f64::from(number as f32) == number;
    let singles = with_samples!(heights, numbers => all(numbers, heights.nodata(), fits_singles));
    let bytes_in_use = heights.bytes() + layout.len() as u64 * if singles { 13 } else { 17 };
    // Rough terrain has a piece to about every six cells.
    options.control.check_memory(bytes_in_use + 9 * layout.len() as u64)?;
    match (options.rule, singles) {
        (Rule::Exposure, _) => match exposure::years(heights, layout, &options.control)? {
            years if years.last <= 1 << 24 => {
                tell(years.into_losses::<f32>(heights), layout, options, precision, bytes_in_use)
            }
            years => tell(years.into_losses::<f64>(heights), layout, options, precision, bytes_in_use),
        },
        (_, true) => tell(by_height::<f32>(heights, layout, options)?, layout, options, precision, bytes_in_use),
        (_, false) => tell(by_height::<f64>(heights, layout, options)?, layout, options, precision, bytes_in_use),
    }
}

/// Every cell's loss time, and at least the land at the start, by rising time.
struct Losses<T> {
    times: Vec<T>,
    order: Vec<Entry>,
}

fn by_height<T: Time>(heights: &Raster<'_>, layout: Layout, options: &MeltOptions) -> Result<Losses<T>> {
    let mut times = roomy(layout.rows * layout.cols);
    with_samples!(heights, numbers => times.extend(numbers.iter().map(|height| T::from_f64(height.to_f64()))));
    heights.nodata().positions().for_each(|position| times[position] = T::from_f64(f64::NAN));
    if options.rule == Rule::Flood {
        return flood::losses(times, heights.nodata(), layout, options);
    }
    let order = order::sorted(&times, layout.shape(), options.start.next_up(), &options.control)?;
    Ok(Losses { times, order })
}

/// Adds the cells that are never lost to the end of the order.
fn append_the_lasting<T: Time>(times: &[T], layout: Layout, order: &mut Vec<Entry>) {
    let mut lasting = Mask::blank(layout.rows, layout.cols);
    lasting.add_where(0, times, |time| time.to_f64() == f64::INFINITY);
    order.extend(lasting.positions().enumerate().map(|(nth, position)| Entry::new(position, nth == 0)));
}

/// `bytes_in_use` is the memory in use before the story's own rows.
fn tell<T: Time>(
    Losses { times, mut order }: Losses<T>,
    layout: Layout,
    options: &MeltOptions,
    precision: Precision,
    bytes_in_use: u64,
) -> Result<Melt>
where
    Vec<T>: Into<Samples<'static>>,
{
    let time = |entry: &Entry| times[entry.position()].to_f64();
    order.drain(..order.partition_point(|entry| time(entry) <= options.start));
    let lasting = order.len() - order.partition_point(|entry| time(entry) < f64::INFINITY);
    let parting = parting::parting(&times, &order, layout, options)?;
    let history::Story { timeline, lineage } = history::story(order, lasting, layout, options, bytes_in_use)?;
    let MeltOptions { rule, connectivity, start, min_size, .. } = *options;
    let loss = Raster::new(layout.rows, layout.cols, times)?;
    Ok(Melt { loss, rule, connectivity, start, min_size, precision, timeline, lineage, parting })
}
