//! The state at the times that were asked for: the pass over the cells stops at each.

use super::answer::MeltLevel;
use super::history::History;
use super::order::{Entry, Times};
use super::span::Span;
use crate::Result;

/// The bytes that each level takes while the table is made.
pub(super) const BYTES_PER_LEVEL: u64 = 160;

/// A row for each of the `levels` up to the end of the story, in their order. Takes `history` back to the start.
pub(super) fn table(
    history: &mut History<'_>,
    order: &[Entry],
    times: Times<'_>,
    levels: &[f64],
    span: Span,
) -> Result<Vec<MeltLevel>> {
    let mut levels = Vec::from_iter(levels.iter().copied().filter(|&time| span.round(time) <= span.until).enumerate());
    levels.sort_unstable_by(|one, other| other.1.total_cmp(&one.1));
    let mut stops = Vec::with_capacity(levels.len());
    for (place, time) in levels {
        let lost = times.lost_by(order, span.round(time));
        stops.push((place, time, lost, history.rewind(order, lost)?));
    }
    let at_start = history.rewind(order, 0)?.true_areas;
    stops.sort_unstable_by_key(|&(place, ..)| place);
    let rows = stops.into_iter().map(|(_, time, lost, census)| MeltLevel {
        time,
        pieces: census.pieces,
        area: census.area,
        largest: census.largest,
        lost,
        true_area: census.true_areas.map(|(_, in_pieces)| in_pieces),
        true_lost: at_start.zip(census.true_areas).map(|((at_start, _), (left, _))| at_start - left),
    });
    Ok(rows.collect())
}
