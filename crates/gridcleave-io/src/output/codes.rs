//! An answer as a number for every cell.

use std::borrow::Cow;

use gridcleave::{Cell, Mask, MeltOptions, Raster};

use super::report::Answer;
use super::{Failure, MeltData, Report};

pub(super) fn raster<'a>(report: &'a Report<'a>) -> Result<Cow<'a, Raster<'a>>, Failure> {
    Ok(match &report.answer {
        Answer::Route(route) => Cow::Owned(ones_and_twos(report, route.path.iter().copied(), route.breached)?),
        Answer::Cut(cut) => Cow::Owned(ones_and_twos(report, cut.inside.into_iter().flat_map(Mask::cells), cut.cells)?),
        Answer::Melt(melt) => match melt.at {
            Some(time) => Cow::Owned(Raster::new(report.rows, report.cols, pieces_at(report, melt, time)?)?),
            None => Cow::Borrowed(melt.loss),
        },
        Answer::Inside(cells) => Cow::Owned(ones_and_twos(report, cells.iter().copied().flat_map(Mask::cells), &[])?),
        Answer::Field(values) | Answer::Values(values) => Cow::Borrowed(values),
        Answer::CostDistance { costs: values, .. } | Answer::Layer(_, values) => Cow::Borrowed(values),
        Answer::Queries(_) | Answer::Paths(..) | Answer::Network(_) => return Err("this answer makes no raster".into()),
    })
}

/// Every cell's piece number, from 1, or else 0.
pub(super) fn pieces_at(report: &Report<'_>, melt: &MeltData<'_>, time: f64) -> gridcleave::Result<Vec<u32>> {
    report.check_memory(size_of::<u32>() * report.rows * report.cols)?;
    let options = MeltOptions::default().connectivity(melt.connectivity).min_size(melt.min_size);
    gridcleave::pieces_at(melt.loss, time, &options.control(report.control.clone()))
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
