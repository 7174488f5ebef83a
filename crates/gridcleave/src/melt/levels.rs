//! The state at the times that were asked for: the pass over the cells stops at each.

use super::answer::MeltLevel;
use super::history::History;
use super::options::MeltOptions;
use super::order::{Entry, RowAreas, STRETCH, Times};
use super::span::Span;
use crate::{Control, Raster, Result, threads};

/// The bytes that each level takes while the table is made.
pub(super) const BYTES_PER_LEVEL: u64 = 168;

/// A row for each level up to the end of the story, in their order. Takes `history` back to the start.
pub(super) fn table(
    history: &mut History<'_>,
    order: &[Entry],
    loss: &Raster<'_>,
    options: &MeltOptions,
    span: Span,
) -> Result<Vec<MeltLevel>> {
    let levels = Vec::from_iter(options.levels.iter().copied().filter(|&time| span.round(time) <= span.until));
    let lost = Vec::from_iter(levels.iter().map(|&time| Times::of(loss).lost_by(order, span.round(time))));
    let mut stops = [&lost[..], &[0]].concat();
    stops.sort_unstable();
    stops.reverse();
    stops.dedup();
    let counts = history.rewind(order, &stops)?;
    let rows = options.row_areas.as_deref().filter(|_| !levels.is_empty()).map(|rows| RowAreas::new(rows, loss.cols()));
    let areas = rows.map(|rows| true_areas(order, &stops, rows, &options.control)).transpose()?;
    let row = |(time, lost): (f64, usize)| {
        let stop = stops.partition_point(|&stop| stop > lost);
        let (census, areas) = (counts[stop], areas.as_ref().map(|areas| areas[stop]));
        let in_pieces = |left: f64| if census.area == 0 { 0.0 } else { (left - census.in_crumbs).clamp(0.0, left) };
        let (true_lost, true_area) = areas.map(|(lost, left)| (lost, in_pieces(left))).unzip();
        MeltLevel {
            time,
            pieces: census.pieces,
            area: census.area,
            largest: census.largest,
            lost,
            true_area,
            true_lost,
        }
    };
    Ok(levels.into_iter().zip(lost).map(row).collect())
}

/// For each of the `stops`, which fall to 0, the areas of the cells before it in the order and of the rest.
fn true_areas(order: &[Entry], stops: &[usize], rows: RowAreas<'_>, control: &Control) -> Result<Vec<(f64, f64)>> {
    let mut between = vec![0.0; stops.len()];
    let runs = stops.iter().scan(order.len(), |end, &stop| Some(&order[stop..std::mem::replace(end, stop)]));
    let add_up = |(): &mut (), (cells, area): (&[Entry], &mut f64)| {
        *area = cells.iter().fold(0.0, |area, &cell| area + rows.of(cell));
    };
    let threads = if order.len() < STRETCH { 1 } else { control.thread_count() };
    threads::share(runs.zip(&mut between), threads, || control.report(0.95), add_up)?;
    let (mut areas, mut lost, mut left) = (vec![(0.0, 0.0); stops.len()], 0.0, 0.0);
    for (stop, back) in (0..stops.len()).zip((0..stops.len()).rev()) {
        left += between[stop];
        (areas[stop].1, areas[back].0) = (left, lost);
        lost += between[back];
    }
    Ok(areas)
}
