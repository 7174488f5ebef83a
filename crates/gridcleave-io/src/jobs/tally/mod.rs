//! Counting what cells hold, by level and by zone, in one pass over a job's raster.

mod counts;
mod histogram;
mod levels;

use std::borrow::Cow;

use gridcleave::internal::{prefetch, share};
use gridcleave::{Cell, Control, Mask, Raster, Region, Samples};

pub use counts::{Counts, Zone};
pub(super) use histogram::Sum;
use histogram::{Bins, Number, Run};
pub use levels::Levels;

#[cfg(feature = "files")]
use crate::geo::Areas;
use crate::map::{Rules, Scope, SiteList, Sites, Surface, Use};
use crate::support::{Error, Flag, Result, message, workers};

/// The most rows of all zones together.
const MOST_ROWS: usize = 10_000_000;
/// No sum of 2³¹ such weights overflows.
const MOST_WEIGHT: f64 = 1e290;
/// About what a row takes, as it is counted and in the answer.
const BYTES_PER_ROW: usize = 256;
/// The cells outside the zones are shared among threads in this many parts.
const BANDS: usize = 8;

/// The options of a job that say what to count, and where.
pub(super) struct Asked<'a> {
    pub(super) levels: &'a Option<Levels>,
    pub(super) weights: &'a Option<Surface>,
    pub(super) zones: &'a Sites,
    pub(super) zone_id: &'a Option<String>,
}

impl Asked<'_> {
    pub(super) fn is_nothing(&self) -> bool {
        self.levels.is_none() && self.weights.is_none() && self.zones.is_unset() && self.zone_id.is_none()
    }

    pub(super) fn rules(&self) -> Rules {
        Rules::default().optional("weights", self.weights.as_ref())
    }
}

/// What each cell holds, and the zones.
pub(super) struct Census<'a> {
    shape: (usize, usize),
    weights: Option<Raster<'a>>,
    #[cfg(feature = "files")]
    areas: Option<Areas>,
    zones: Option<Vec<(String, Region)>>,
    control: Control,
}

/// What some cells hold on either side of each level.
pub(super) struct Cumulative<'a> {
    bins: &'a Bins,
    /// For each bin, the sum of those from the second up to it, and of those after it.
    sums: Vec<[Sum; 2]>,
    pub(super) total: Sum,
}

impl Cumulative<'_> {
    /// The cells whose values are above the lowest level, and at most this one.
    pub(super) fn up_to(&self, level: f64) -> Sum {
        self.sums[self.bins.of(level)][0]
    }

    /// The cells whose values are above this level.
    pub(super) fn above(&self, level: f64) -> Sum {
        self.sums[self.bins.of(level)][1]
    }
}

/// The weights as floats, in which NaN counts as 0. Each is finite, and 0 or more.
pub(super) fn weights<'a>(scope: &mut Scope<'_>, surface: &'a Surface) -> Result<Raster<'a>> {
    let is_ready =
        |read: &Raster<'_>| matches!(read.samples(), Samples::F32(_) | Samples::F64(_)) && read.nodata().is_empty();
    let weights = match scope.surface(surface, Use::Weights)? {
        Cow::Owned(read) if is_ready(&read) => read,
        Cow::Borrowed(read) if is_ready(read) => Raster::new(read.rows(), read.cols(), super::question::lent(read))?,
        read => Raster::new(read.rows(), read.cols(), read.to_f64())?,
    };
    let is_sound = |weight: f64| (0.0..=MOST_WEIGHT).contains(&weight);
    if weights.range().is_none_or(|range| is_sound(*range.start()) && is_sound(*range.end())) {
        return Ok(weights);
    }
    let cell = weights.select(|weight| !is_sound(weight)).cells().next().expect("the least or the greatest is one");
    let weight = weights.get(cell).unwrap_or_default();
    let fault = if weight < 0.0 { "negative; each must be 0 or more" } else { "too large to add up" };
    Err(Error::new(format!("cell {cell} holds {weight:?}, which is {fault}")).within(Flag::Weights))
}

impl<'a> Census<'a> {
    /// Reads the weights and the zones, so that a fault in them costs no time.
    pub(super) fn new(scope: &mut Scope<'_>, asked: &Asked<'a>) -> Result<Self> {
        let weights = asked.weights.as_ref().map(|surface| weights(scope, surface)).transpose()?;
        let zones = Some(scope.sites(SiteList::zones(asked.zones, asked.zone_id))?).filter(|zones| !zones.is_empty());
        let census = Self {
            shape: (scope.map.rows, scope.map.cols),
            #[cfg(feature = "files")]
            areas: scope.map.georef().and_then(|georef| georef.areas(scope.control).ok()),
            control: scope.control.clone().holding(scope.map.bytes()),
            weights,
            zones,
        };
        census.check_size(census.zones.as_ref().map_or(0, Vec::len), asked).map(|()| census)
    }

    pub(super) fn check_size(&self, zones: usize, asked: &Asked<'_>) -> Result<()> {
        let levels = asked.levels.as_ref().map_or(0, |levels| levels.times().len());
        if zones.saturating_mul(levels) > MOST_ROWS {
            let fault = format!("{zones} zones at {levels} levels make more than ten million rows; give fewer ");
            return Err(Error::new(message![fault, Flag::Levels]));
        }
        Ok(self.control.check_memory(self.bytes() + (BYTES_PER_ROW * (zones + 1)) as u64 * (levels + 2) as u64)?)
    }

    /// The memory that it holds while the job runs.
    pub(super) fn bytes(&self) -> u64 {
        self.weights.as_ref().map_or(0, Raster::bytes)
    }

    pub(super) fn has_zones(&self) -> bool {
        self.zones.is_some()
    }

    /// Takes as its zones the cells of each label from 1, under these names.
    pub(super) fn divide<'n>(&mut self, labels: &[u32], names: impl Iterator<Item = &'n str>) {
        let mut zones = Vec::from_iter(names.map(|name| (name.to_owned(), Vec::new())));
        for (row, labels) in labels.chunks(self.shape.1).enumerate() {
            let mut col = 0;
            for run in labels.chunk_by(|one, other| one == other) {
                if let Some(label) = run[0].checked_sub(1) {
                    zones[label as usize].1.push((Cell::new(row, col), run.len()));
                }
                col += run.len();
            }
        }
        self.zones = Some(zones.into_iter().map(|(name, runs)| (name, Region::from_runs(runs))).collect());
    }

    /// The weight of some cells, where there are weights.
    pub(super) fn weight(&self, sum: Sum) -> Option<f64> {
        self.weights.as_ref().map(|_| sum.weight)
    }

    /// The area of some cells, where it is known.
    #[cfg_attr(not(feature = "files"), expect(unused_variables, reason = "no map has a place"))]
    pub(super) fn km2(&self, sum: Sum) -> Option<f64> {
        #[cfg(feature = "files")]
        return self.areas.as_ref().map(|areas| areas.uniform().map_or(sum.km2, |each| each * sum.cells as f64));
        #[cfg(not(feature = "files"))]
        None
    }

    /// Counts the cells of each raster of floats on either side of each of the `edges`. From those sums `rows` makes
    /// the table of the whole map, and that of each zone.
    pub(super) fn tally<Row>(
        &self,
        rasters: &[Samples<'_>],
        edges: impl Iterator<Item = f64>,
        mut rows: impl FnMut(&[Cumulative<'_>], bool) -> Option<Vec<Row>>,
    ) -> Result<Counts<Row>> {
        let (bins, zones) = (Bins::new(edges), self.zones.as_deref().unwrap_or_default());
        let (rest, overlap) = self.rest()?;
        let bands = rest.chunks(rest.len().div_ceil(BANDS).max(1)).map(|runs| Region::from_runs(runs.to_vec()));
        let bands = Vec::from_iter(bands);
        let parts = || zones.iter().map(|(_, cells)| cells).chain(&bands);

        let size = rasters.len() * bins.len();
        let mut sums = vec![Sum::default(); parts().count() * size];
        let threads = workers::thread_count(&self.control, (self.shape.0 * self.shape.1) as u64, parts().count());
        let add = |(): &mut (), (cells, sums): (&Region, &mut [Sum])| {
            let each = rasters.iter().zip(sums.chunks_mut(bins.len()));
            each.for_each(|(values, sums)| self.add(&bins, values, cells, sums));
            Ok(())
        };
        share(parts().zip(sums.chunks_mut(size)), threads, |_| self.control.report(1.0), add)?;

        let mut zone = |name: &str, parts: &[Sum], is_whole: bool| {
            let mut sums = vec![Sum::default(); size];
            parts.chunks(size).for_each(|part| sums.iter_mut().zip(part).for_each(|(sum, &more)| *sum = *sum + more));
            let sums = Vec::from_iter(sums.chunks(bins.len()).map(|sums| cumulative(&bins, sums)));
            let (total, levels) = (sums[0].total, rows(&sums, is_whole));
            Zone {
                name: name.to_owned(),
                cells: total.cells,
                area_km2: self.km2(total),
                weight: self.weight(total),
                levels,
            }
        };
        let (of_zones, of_rest) = sums.split_at(zones.len() * size);
        let whole = zone("", if overlap { of_rest } else { &sums }, true);
        let elsewhere = (self.has_zones() && !overlap && !rest.is_empty()).then(|| zone("", of_rest, false));
        let zones = zones.iter().zip(of_zones.chunks(size)).map(|((name, _), sums)| zone(name, sums, false));
        Ok(Counts { whole, zones: self.has_zones().then(|| zones.collect()), elsewhere, overlap })
    }

    /// The cells in no zone; or all cells, and `true`, if zones overlap.
    fn rest(&self) -> Result<(Vec<Run>, bool)> {
        let (rows, cols) = self.shape;
        let all = || Region::from_runs((0..rows).map(|row| (Cell::new(row, 0), cols)).collect());
        let Some(zones) = &self.zones else { return Ok((all().runs().collect(), false)) };
        let (mut covered, mut cells) = (Mask::new(rows, cols)?, 0);
        for (first, len) in zones.iter().flat_map(|(_, cells)| cells.runs()) {
            covered.insert_rect(first, Cell::new(first.row, first.col + len - 1))?;
            cells += len;
        }
        let (overlap, mut rest) = (cells > covered.count(), all().to_mask(rows, cols)?.into_owned());
        if !overlap {
            rest.subtract(&covered)?;
        }
        Ok((Region::from(rest).runs().collect(), overlap))
    }

    fn add(&self, bins: &Bins, values: &Samples<'_>, cells: &Region, sums: &mut [Sum]) {
        match (values, self.weights.as_ref().map(Raster::samples)) {
            (Samples::F32(values), Some(Samples::F32(weights))) => self.add_runs(bins, values, weights, cells, sums),
            (Samples::F32(values), Some(Samples::F64(weights))) => self.add_runs(bins, values, weights, cells, sums),
            (Samples::F64(values), Some(Samples::F32(weights))) => self.add_runs(bins, values, weights, cells, sums),
            (Samples::F64(values), Some(Samples::F64(weights))) => self.add_runs(bins, values, weights, cells, sums),
            (Samples::F32(values), None) => self.add_runs::<_, f32>(bins, values, &[], cells, sums),
            (Samples::F64(values), None) => self.add_runs::<_, f32>(bins, values, &[], cells, sums),
            _ => unreachable!("values and weights are floats"),
        }
    }

    fn add_runs<V: Number, W: Number>(
        &self,
        bins: &Bins,
        values: &[V],
        weights: &[W],
        cells: &Region,
        sums: &mut [Sum],
    ) {
        #[cfg(feature = "files")]
        let uneven = self.areas.as_ref().filter(|areas| areas.uniform().is_none());
        // A zone's rows lie far apart, so those to come are loaded early.
        let mut later = cells.runs().skip(4);
        for (Cell { row, col }, len) in cells.runs() {
            if let Some((Cell { row, col }, len)) = later.next() {
                for position in (row * self.shape.1 + col..).take(len.min(64)).step_by(8) {
                    prefetch(values, position);
                    prefetch(weights, position);
                }
            }
            let run = row * self.shape.1 + col..row * self.shape.1 + col + len;
            bins.add(sums, &values[run.clone()], weights.get(run.clone()).unwrap_or_default());
            #[cfg(feature = "files")]
            if let Some(areas) = uneven {
                bins.add_areas(sums, &values[run], |from, to| areas.km2(row, col + from..col + to));
            }
        }
    }
}

fn cumulative<'a>(bins: &'a Bins, by_bin: &[Sum]) -> Cumulative<'a> {
    let mut sums = vec![[Sum::default(); 2]; by_bin.len()];
    for (bin, back) in (1..by_bin.len()).zip((1..by_bin.len()).rev()) {
        sums[bin][0] = sums[bin - 1][0] + by_bin[bin];
        sums[back - 1][1] = sums[back][1] + by_bin[back];
    }
    Cumulative { bins, total: by_bin[0] + sums[by_bin.len() - 1][0], sums }
}
