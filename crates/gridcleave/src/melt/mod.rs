//! When and where a shrinking land mass falls apart.
//!
//! A rule turns heights into loss times and puts the cells in the order of their loss: [`exposure`], [`flood`], or
//! just a sort. Then [`history`] reads every split off that order.

mod answer;
mod exposure;
mod flood;
mod history;
mod masses;
mod necks;
mod options;
mod order;
mod parting;
mod pieces;
mod seep;
#[cfg(test)]
mod tests;

pub use answer::{Cause, Melt, MeltStatus, Moment, Parting, Piece};
pub use options::{MeltOptions, Rule};
use order::{Entry, Time};
pub use pieces::pieces_at;

use crate::grid::{Layout, Sample, all, with_samples};
use crate::memory::roomy;
use crate::{Mask, Raster, Result, Samples};

/// Tells when and where land of these heights falls apart. Times are exact, and the running time is about linear in
/// the cells, whatever the heights.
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
pub fn melt(heights: &Raster<'_>, options: &MeltOptions) -> Result<Melt> {
    let layout = Layout::new(heights.rows(), heights.cols())?;
    options.check(layout.shape())?;
    let fits_singles = |number: f64| f64::from(number as f32) == number;
    let singles = USES_SINGLES && with_samples!(heights, numbers => all(numbers, heights.nodata(), fits_singles));
    let held = heights.bytes() + layout.len() as u64 * if singles { 13 } else { 17 };
    // Rough terrain has a piece to about every six cells.
    options.control.check_memory(held + 9 * layout.len() as u64)?;
    match (options.rule, singles) {
        (Rule::Exposure, _) => match exposure::years(heights, layout, &options.control)? {
            years if USES_SINGLES && years.last <= 1 << 24 => {
                tell(years.into_losses::<f32>(heights), layout, options, held)
            }
            years => tell(years.into_losses::<f64>(heights), layout, options, held),
        },
        (_, true) => tell(by_height::<f32>(heights, layout, options)?, layout, options, held),
        (_, false) => tell(by_height::<f64>(heights, layout, options)?, layout, options, held),
    }
}

/// Whether times that fit are kept as `f32`. That saves memory, but doubles the code, which WebAssembly cannot spare.
const USES_SINGLES: bool = !cfg!(target_family = "wasm");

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

/// `held` is the memory in use before the story's own rows.
fn tell<T: Time>(
    Losses { times, mut order }: Losses<T>,
    layout: Layout,
    options: &MeltOptions,
    held: u64,
) -> Result<Melt>
where
    Vec<T>: Into<Samples<'static>>,
{
    let time = |entry: &Entry| times[entry.position()].to_f64();
    order.drain(..order.partition_point(|entry| time(entry) <= options.start));
    let lasting = order.len() - order.partition_point(|entry| time(entry) < f64::INFINITY);
    let parting = parting::parting(&times, &order, layout, options)?;
    let history::Story { timeline, lineage } = history::story(order, lasting, layout, options, held)?;
    Ok(Melt { loss: Raster::new(layout.rows, layout.cols, times)?, start: options.start, timeline, lineage, parting })
}
