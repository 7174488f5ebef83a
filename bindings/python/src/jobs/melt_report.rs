//! Writes melts.

use gridcleave::Cell;
use gridcleave_io::output::{LevelRow, LineageRow, MeltData, PairRow, PartingRow, Report, SiteRow, TimelineRow};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::melt::{Pair, Parting, with_loss};
use crate::errors::parse;
use crate::limits::check_room;
use crate::output::{Canvas, Rendered};

type Level = (f64, usize, usize, usize, usize, Option<f64>, Option<f64>);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Melt<'py> {
    loss: Bound<'py, PyAny>,
    /// In the words that [`Story`](super::melt::Story) gives.
    timeline: PyReadonlyArray1<'py, i64>,
    lineage: PyReadonlyArray1<'py, i64>,
    rule: Option<String>,
    connectivity: Option<String>,
    min_size: usize,
    at: Option<f64>,
    parted: Option<f64>,
    neck: Option<(usize, usize)>,
    until: Option<f64>,
    levels: Vec<Level>,
    sites: Vec<(Option<f64>, Option<Parting>)>,
    pairs: Option<Vec<Pair>>,
}

#[pyfunction]
pub(crate) fn render_melt(canvas: Canvas<'_>, melt: Melt<'_>) -> Rendered {
    let (number, index) = (|word: i64| f64::from_bits(word as u64), |word: i64| usize::try_from(word).ok());
    let timeline = melt.timeline.as_slice()?.as_chunks().0.iter().map(|&[time, pieces, area, largest]| TimelineRow {
        time: number(time),
        pieces: pieces as usize,
        area: area as usize,
        largest: largest as usize,
    });
    let pieces = melt.lineage.as_slice()?.as_chunks().0;
    check_room(pieces.len(), size_of::<LineageRow>() + size_of::<TimelineRow>())?;
    let mut lineage = Vec::with_capacity(pieces.len());
    for &[id, parent, born, _, area, _, _, neck_row, neck_col] in pieces {
        let (parent, neck) = (index(parent), index(neck_row).zip(index(neck_col)).map(Cell::from));
        lineage.push(LineageRow { id: id as usize, parent, born: number(born), area: area as usize, neck });
    }
    let timeline = Vec::from_iter(timeline);
    let levels = Vec::from_iter(melt.levels.iter().map(level_row));
    let sites = melt.sites.iter().map(site_row).collect::<PyResult<Vec<_>>>()?;
    let pairs =
        melt.pairs.as_ref().map(|pairs| pairs.iter().map(pair_row).collect::<PyResult<Vec<_>>>()).transpose()?;
    with_loss(&melt.loss, |loss| {
        let mut data = MeltData::new(loss, &timeline, &lineage);
        data.rule = parse(&melt.rule, "rule")?.unwrap_or_default();
        data.connectivity = parse(&melt.connectivity, "connectivity")?.unwrap_or_default();
        data.min_size = melt.min_size;
        data.at = melt.at;
        data.parted = melt.parted;
        data.neck = melt.neck.map(Cell::from);
        (data.until, data.levels, data.sites, data.pairs) = (melt.until, &levels, &sites, pairs.as_deref());
        canvas.render(Report::melt(data))
    })
}

fn level_row(&level: &Level) -> LevelRow {
    let mut row = LevelRow::default();
    (row.time, row.pieces, row.area, row.largest, row.lost, row.area_km2, row.lost_km2) = level;
    row
}

fn site_row((lost, parting): &(Option<f64>, Option<Parting>)) -> PyResult<SiteRow> {
    let mut row = SiteRow::default();
    (row.lost, row.parting) = (*lost, parting.as_ref().map(parting_row).transpose()?);
    Ok(row)
}

fn pair_row((from, to, parting): &Pair) -> PyResult<PairRow> {
    Ok(PairRow { from: *from, to: *to, parting: parting.as_ref().map(parting_row).transpose()? })
}

fn parting_row((time, neck, cause): &Parting) -> PyResult<PartingRow> {
    let cause = cause.parse().map_err(|error| PyValueError::new_err(format!("cause: {error}")))?;
    Ok(PartingRow { time: *time, neck: neck.map(Cell::from), cause })
}
