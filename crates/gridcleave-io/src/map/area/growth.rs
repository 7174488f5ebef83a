//! Growing a region by cells or by metres.

use std::ops::RangeInclusive;

#[cfg(feature = "files")]
use gridcleave::Cell;
use gridcleave::{Control, Lattice, Region, Wrap};

use super::cells::Cells;
use super::frame::Frame;
use super::part::Growth;
#[cfg(feature = "files")]
use crate::geo::{Buffer, Curved};
use crate::support::Result;

/// The cells round a cell that a growth adds: the structuring element of the dilation.
pub(super) enum Reach<'a> {
    Even(Even<'a>),
    /// It differs from place to place.
    #[cfg(feature = "files")]
    Curved(Box<Curved<'a>>),
}

/// A reach that is the same from every cell.
pub(super) struct Even<'a> {
    /// At most this many rows, up or down.
    pub(super) rows: usize,
    /// The columns in a second row, counted from that of a cell in a first.
    pub(super) columns: Box<dyn Fn(usize, usize) -> Option<RangeInclusive<i64>> + 'a>,
}

impl<'a> Reach<'a> {
    pub(super) fn of(growth: Growth, frame: Frame<'a>) -> Result<Self> {
        match (growth, frame.georef) {
            (Growth::Cells(margin), _) => {
                let side = margin.min(frame.cols) as i64;
                Ok(Self::Even(Even { rows: margin, columns: Box::new(move |_, _| Some(-side..=side)) }))
            }
            #[cfg(feature = "files")]
            (Growth::Metres(metres), Some(georef)) => Ok(match Buffer::new(georef, metres)? {
                Buffer::Flat(flat) => {
                    Self::Even(Even { rows: flat.rows(), columns: Box::new(move |from, to| flat.columns(from, to)) })
                }
                Buffer::Curved(curved) => Self::Curved(curved),
            }),
            (Growth::Metres(_), _) => {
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
    lattice: Option<Lattice>,
    control: &Control,
) -> Result<Region> {
    let mut grown = Cells::new(frame.rows, frame.cols);
    match (growth, lattice) {
        (Growth::Cells(0), _) => return Ok(region),
        (Growth::Cells(margin), Some(lattice)) => return Ok(lattice.grown(&region, margin)),
        (Growth::Cells(margin), None) if !grown.is_few(&region) => {
            return Ok(region.to_mask(frame.rows, frame.cols)?.grown(margin).into());
        }
        _ => {}
    }
    match Reach::of(growth, frame)? {
        Reach::Even(reach) => {
            let wrap = lattice.map_or(Wrap::None, Lattice::wrap);
            spread(runs_by_row(&region, control)?, reach, frame, wrap, &mut grown)?
        }
        #[cfg(feature = "files")]
        Reach::Curved(reach) => {
            let outline = outline(&region, frame, &grown)?;
            control.check_memory((outline.len() * (size_of::<Cell>() + size_of::<[f64; 3]>())) as u64)?;
            if grown.is_few(&region) {
                grown.add_few(&region)?
            } else {
                grown.add_many(&region)?
            }
            reach.cover(outline.into_iter(), &mut |row, cols| grown.add_run(row, cols))?;
        }
    }
    Ok(grown.finish())
}

/// A region's cells along its boundary. They include the nearest one to each cell outside it.
#[cfg(feature = "files")]
fn outline(region: &Region, frame: Frame, cells: &Cells) -> Result<Vec<Cell>> {
    if cells.is_few(region) {
        return Ok(region.cells().collect());
    }
    let mask = region.to_mask(frame.rows, frame.cols)?;
    // Where cells are sheared on the ground, the nearest may lie behind another.
    let near = gridcleave::Mask::from_fn(frame.rows, frame.cols, |cell| !mask.contains(cell))?.grown(2);
    let is_edge = |cell: &Cell| [0, frame.rows - 1].contains(&cell.row) || [0, frame.cols - 1].contains(&cell.col);
    Ok(mask.cells().filter(|cell| near.contains(*cell) || is_edge(cell)).collect())
}

fn spread(
    mut rows: Vec<(usize, Vec<Run>)>,
    mut reach: Even,
    frame: Frame,
    wrap: Wrap,
    grown: &mut Cells,
) -> Result<()> {
    // Joined rows are spread on the middle one of three maps, one above the other.
    let height = if wrap.joins_rows() { 3 * frame.rows } else { frame.rows };
    rows.iter_mut().for_each(|(row, _)| *row += (height - frame.rows) / 2);
    reach.rows = reach.rows.min(frame.rows);
    let turns: &[i64] = if wrap.joins_columns() { &[-1, 0, 1] } else { &[0] };
    let (Some(&(top, _)), Some(&(bottom, _))) = (rows.first(), rows.last()) else { return Ok(()) };
    let width = frame.cols as i64;
    let mut spans = Vec::new();
    for row in top.saturating_sub(reach.rows)..=bottom.saturating_add(reach.rows).min(height - 1) {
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
            for turn in turns {
                let [start, end] = [first, last + 1].map(|col| (col + turn * width).clamp(0, width) as usize);
                grown.add_run(row % frame.rows, start..end)?;
            }
        }
    }
    Ok(())
}

fn runs_by_row(region: &Region, control: &Control) -> Result<Vec<(usize, Vec<Run>)>> {
    let (mut rows, mut count) = (Vec::<(usize, Vec<Run>)>::new(), 0);
    for (cell, len) in region.runs() {
        let run = [cell.col as u32, (cell.col + len - 1) as u32];
        match rows.last_mut().filter(|(row, _)| *row == cell.row) {
            Some((_, runs)) => runs.push(run),
            None => {
                count += rows.last().map_or(0, |(_, runs)| runs.capacity() + 8);
                control.check_memory((count * size_of::<Run>()) as u64)?;
                rows.push((cell.row, vec![run]));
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
