//! The state at the times that were asked for: the pass over the cells stops at each.

use super::answer::MeltLevel;
use super::history::History;
use super::options::MeltOptions;
use super::order::{Entry, Times};
use super::span::Span;
use crate::Result;

/// The bytes that each level takes while the table is made.
pub(super) const BYTES_PER_LEVEL: u64 = 96;

/// A row for each level up to the end of the story, in their order. Takes `history` back to the start.
pub(super) fn table(
    history: &mut History<'_>,
    order: &[Entry],
    times: Times<'_>,
    options: &MeltOptions,
    span: Span,
) -> Result<Vec<MeltLevel>> {
    let levels = Vec::from_iter(options.levels.iter().copied().filter(|&time| span.round(time) <= span.until));
    let lost = Vec::from_iter(levels.iter().map(|&time| times.lost_by(order, span.round(time))));
    let mut stops = [&lost[..], &[0]].concat();
    stops.sort_unstable();
    stops.reverse();
    stops.dedup();
    let states = history.rewind(order, &stops)?;
    let row = |(time, lost): (f64, usize)| {
        let state = states[stops.partition_point(|&stop| stop > lost)];
        let [pieces, area, largest] = [state.pieces, state.area, state.largest].map(|count| count as usize);
        MeltLevel { time, pieces, area, largest, lost }
    };
    Ok(levels.into_iter().zip(lost).map(row).collect())
}
