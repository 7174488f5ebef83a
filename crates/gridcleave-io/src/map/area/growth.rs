//! Growing a region by cells or by metres.

use std::ops::RangeInclusive;

use gridcleave::{Control, Region};

use super::cells::Cells;
use super::frame::Frame;
use super::part::Growth;
use crate::support::{Result, Warnings};

/// How far a growth takes a cell.
pub(super) struct Reach<'a> {
    /// At most this many rows, up or down.
    pub(super) rows: usize,
    /// The columns in a second row, counted from that of a cell in a first.
    pub(super) columns: Box<dyn Fn(usize, usize) -> Option<RangeInclusive<i64>> + 'a>,
    /// After how many columns the ground repeats.
    pub(super) round: Option<usize>,
}

impl<'a> Reach<'a> {
    #[cfg_attr(not(feature = "files"), expect(unused_variables, reason = "no map has metres"))]
    pub(super) fn of(growth: Growth, frame: Frame<'a>, warnings: &mut Warnings) -> Result<Self> {
        match growth {
            Growth::Cells(margin) => {
                let side = margin.min(frame.cols) as i64;
                Ok(Self { rows: margin, columns: Box::new(move |_, _| Some(-side..=side)), round: None })
            }
            Growth::Metres(metres) => {
                #[cfg(feature = "files")]
                if let Some(georef) = frame.georef {
                    warnings.extend(georef.scale_warning());
                    let buffer = crate::geo::Buffer::new(georef, metres)?;
                    let rows = buffer.rows();
                    let columns = Box::new(move |from, to| buffer.columns(from, to));
                    return Ok(Self { rows, columns, round: georef.columns_round() });
                }
                Err(crate::support::Error::new("growth in metres needs a georeferenced map; write +N for N cells"))
            }
        }
    }
}

/// The first and the last column of cells side by side.
type Run = [u32; 2];

pub(super) fn grow(
    region: Region,
    growth: Growth,
    frame: Frame,
    control: &Control,
    warnings: &mut Warnings,
) -> Result<Region> {
    let mut grown = Cells::new(frame.rows, frame.cols);
    match growth {
        Growth::Cells(0) => return Ok(region),
        Growth::Cells(margin) if !grown.is_few(&region) => {
            return Ok(region.to_mask(frame.rows, frame.cols)?.grown(margin).into());
        }
        _ => {}
    }
    let (reach, rows) = (Reach::of(growth, frame, warnings)?, runs_by_row(&region, control)?);
    let (Some(&(top, _)), Some(&(bottom, _))) = (rows.first(), rows.last()) else { return Ok(region) };
    let (width, round) = (frame.cols as i64, reach.round.map(|round| round as i64));
    let mut spans = Vec::new();
    for row in top.saturating_sub(reach.rows)..=bottom.saturating_add(reach.rows).min(frame.rows - 1) {
        let near = &rows[rows.partition_point(|(from, _)| from.saturating_add(reach.rows) < row)..];
        for (from, runs) in near.iter().take_while(|(from, _)| *from <= row.saturating_add(reach.rows)) {
            let Some(columns) = (reach.columns)(*from, row) else { continue };
            widen(runs, &columns, &mut spans);
            if spans.last().is_some_and(|&(first, last)| first <= 0 && last >= width - 1) {
                break;
            }
        }
        merge(&mut spans);
        for (first, last) in spans.drain(..) {
            for turn in round.into_iter().flat_map(|round| [round, -round]).chain([0]) {
                grown.add_run(
                    row,
                    (first + turn).clamp(0, width) as usize..(last + turn + 1).clamp(0, width) as usize,
                )?;
            }
        }
    }
    Ok(grown.finish())
}

fn runs_by_row(region: &Region, control: &Control) -> Result<Vec<(usize, Vec<Run>)>> {
    let (mut rows, mut count) = (Vec::<(usize, Vec<Run>)>::new(), 0);
    for cell in region.cells() {
        let col = cell.col as u32;
        match rows.last_mut().filter(|(row, _)| *row == cell.row) {
            Some((_, runs)) => match runs.last_mut().filter(|run| run[1] + 1 == col) {
                Some(run) => run[1] = col,
                None => runs.push([col, col]),
            },
            None => {
                count += rows.last().map_or(0, |(_, runs)| runs.capacity() + 8);
                control.check_memory((count * size_of::<Run>()) as u64)?;
                rows.push((cell.row, vec![[col, col]]));
            }
        }
    }
    Ok(rows)
}

/// Adds what the runs of one row reach in another. It skips those that their neighbours cover, so that a wide reach
/// takes few steps.
fn widen(mut runs: &[Run], columns: &RangeInclusive<i64>, spans: &mut Vec<(i64, i64)>) {
    let (left, right) = (*columns.start(), *columns.end());
    while let [run, rest @ ..] = runs {
        let (first, mut last) = (i64::from(run[0]) + left, i64::from(run[1]) + right);
        runs = rest;
        while runs.first().is_some_and(|next| i64::from(next[0]) + left <= last + 1) {
            let joined = runs.partition_point(|next| i64::from(next[0]) + left <= last + 1);
            (last, runs) = (i64::from(runs[joined - 1][1]) + right, &runs[joined..]);
        }
        spans.push((first, last));
    }
}

fn merge(spans: &mut Vec<(i64, i64)>) {
    spans.sort_unstable();
    spans.dedup_by(|next, kept| {
        let joins = next.0 <= kept.1 + 1;
        kept.1 = if joins { kept.1.max(next.1) } else { kept.1 };
        joins
    });
}
