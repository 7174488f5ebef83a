//! An answer as a number for every cell.

use std::borrow::Cow;

use gridcleave::{Cell, Mask, Raster};

use super::report::Answer;
use super::{Failure, Report};

pub(super) fn raster<'a>(report: &Report<'a>) -> Result<Cow<'a, Raster<'a>>, Failure> {
    Ok(match &report.answer {
        Answer::Route(route) => Cow::Owned(ones_and_twos(report, route.path.iter().copied(), route.breached)?),
        Answer::Cut(cut) => Cow::Owned(ones_and_twos(report, cut.inside.into_iter().flat_map(Mask::cells), cut.cells)?),
        Answer::Melt(melt) => match melt.at {
            Some(time) => Cow::Owned(Raster::new(report.rows, report.cols, melt.pieces_at(time, &report.control)?)?),
            None => Cow::Borrowed(melt.loss),
        },
        Answer::Field(values) | Answer::Values(values) => Cow::Borrowed(values),
        Answer::Queries(_) => return Err("the answers to queries make no raster".into()),
    })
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
