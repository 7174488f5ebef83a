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
    let stops = Vec::from_iter(levels.iter().map(|&(_, time)| times.lost_by(order, span.round(time))).chain([0]));
    let counts = history.rewind(order, &stops)?;
    let at_start = counts[levels.len()].true_areas;
    let mut as_given = Vec::from_iter(0..levels.len());
    as_given.sort_unstable_by_key(|&nth| levels[nth].0);
    let rows = as_given.into_iter().map(|nth| (levels[nth].1, stops[nth], counts[nth])).map(|(time, lost, census)| {
        MeltLevel {
            time,
            pieces: census.pieces,
            area: census.area,
            largest: census.largest,
            lost,
            true_area: census.true_areas.map(|(_, in_pieces)| in_pieces),
            true_lost: at_start.zip(census.true_areas).map(|((at_start, _), (left, _))| at_start - left),
        }
    });
    Ok(rows.collect())
}
