//! An answer as a number for every cell.

use std::borrow::Cow;

use gridcleave::{Cell, Mask, Melt, Raster};

use super::report::Subject;
use super::{Failure, Report};
use crate::jobs::RouteAnswer;

pub(super) fn raster<'a>(report: &'a Report<'a>) -> Result<Cow<'a, Raster<'a>>, Failure> {
    Ok(Cow::Owned(match &report.subject {
        Subject::Route(RouteAnswer { route, .. }) => {
            ones_and_twos(report, route.path().iter().copied(), route.breached())?
        }
        Subject::Cut(cut) => ones_and_twos(report, cut.inside.iter().flat_map(Mask::cells), &cut.cells)?,
        Subject::Inside(cells) => ones_and_twos(report, cells.iter().copied().flat_map(Mask::cells), &[])?,
        Subject::CostDistance(distance) => Raster::new(report.rows, report.cols, &distance.costs[..])?,
        Subject::Melt(answer) => match report.at {
            Some(time) => Raster::new(report.rows, report.cols, pieces_at(report, &answer.melt, time)?)?,
            None => return Ok(Cow::Borrowed(answer.melt.loss())),
        },
        Subject::Values(values) => return Ok(Cow::Borrowed(values)),
        Subject::Layer(_, values) => return Ok(Cow::Borrowed(values)),
        Subject::Routes(_) | Subject::Network(_) => return Err("this answer makes no raster".into()),
    }))
}

/// Every cell's piece number, from 1, or else 0.
pub(super) fn pieces_at(report: &Report<'_>, melt: &Melt, time: f64) -> gridcleave::Result<Vec<u32>> {
    report.check_memory(size_of::<u32>() * report.rows * report.cols)?;
    melt.pieces_at(time, &report.control)
}

fn ones_and_twos(
    report: &Report<'_>,
    ones: impl Iterator<Item = Cell>,
    twos: &[Cell],
) -> gridcleave::Result<Raster<'static>> {
    let mut codes = vec![0u8; report.rows * report.cols];
    ones.for_each(|cell| codes[cell.row * report.cols + cell.col] = 1);
    twos.iter().for_each(|cell| codes[cell.row * report.cols + cell.col] = 2);
    Raster::new(report.rows, report.cols, codes)
}
