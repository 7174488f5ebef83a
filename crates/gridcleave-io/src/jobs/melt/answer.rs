//! What a melt answers.

use gridcleave::{Cause, Cell, Melt, MeltLevel, Parting, Raster, Samples};
use serde::{Deserialize, Serialize};

use crate::jobs::question::lent;
use crate::jobs::{Answer, Question, stored};
use crate::support::json::{Fields, List, Object, Sink, json_methods};

/// The answer of [`Map::melt`](crate::Map::melt).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MeltAnswer {
    /// What was asked.
    #[serde(with = "stored")]
    pub question: Question,
    /// The story of the melt. Its levels' true areas are in km².
    #[serde(with = "stored")]
    pub melt: Melt,
    /// The time that was asked about, if any.
    pub at: Option<f64>,
    /// If asked for, the depth of the water on every cell: 0 where it is not lost, and NaN for nodata.
    #[serde(with = "stored")]
    pub depth: Option<Raster<'static>>,
    pub(super) has_levels: bool,
    #[serde(skip)]
    pub(super) row_areas: Option<Vec<f64>>,
}

impl MeltAnswer {
    /// The true area of these cells in km², on a georeferenced map.
    pub fn area_km2(&self, cells: impl Iterator<Item = Cell>) -> Option<f64> {
        let areas = self.row_areas.as_ref()?;
        Some(cells.filter_map(|cell| areas.get(cell.row)).fold(0.0, |sum, area| sum + area))
    }
}

/// When, where and why two regions part; all null if they never do.
#[derive(Serialize)]
struct PartingFields {
    parted: Option<f64>,
    neck: Option<Cell>,
    cause: Option<Cause>,
}

impl From<Option<Parting>> for PartingFields {
    fn from(parting: Option<Parting>) -> Self {
        Self {
            parted: parting.map(|parting| parting.time),
            neck: parting.and_then(|parting| parting.neck),
            cause: parting.map(|parting| parting.cause),
        }
    }
}

#[derive(Serialize)]
struct SiteRow<'a> {
    name: &'a str,
    lost: Option<f64>,
    #[serde(flatten)]
    parting: Option<PartingFields>,
}

#[derive(Serialize)]
struct PairRow<'a> {
    from: &'a str,
    to: &'a str,
    #[serde(flatten)]
    parting: PartingFields,
}

impl Fields for MeltLevel {
    fn fields(&self, sink: &mut impl Sink) {
        sink.field("time", self.time).field("pieces", self.pieces).field("area", self.area);
        sink.field("largest", self.largest).field("lost", self.lost);
        sink.optional("area_km2", self.true_area).optional("lost_km2", self.true_lost);
    }
}

impl Fields for MeltAnswer {
    fn fields(&self, sink: &mut impl Sink) {
        let Self { question, melt, .. } = self;
        sink.field("status", melt.status()).field("first_split", melt.first_split());
        if question.source.is_some() {
            let PartingFields { parted, neck, cause } = melt.parting().into();
            sink.field("parted", parted).field("neck", neck).field("cause", cause);
        }
        sink.optional("levels", self.has_levels.then_some(List(|| melt.levels().iter().map(Object))));
        if !question.sites.is_empty() {
            let has_target = question.target.is_some();
            let sites = || {
                let rows = question.names().zip(melt.sites());
                rows.map(|(name, site)| SiteRow {
                    name,
                    lost: site.lost,
                    parting: has_target.then(|| site.parting.into()),
                })
            };
            let pairs = || {
                let name = |site| question.name(site);
                let rows = melt.pairs().iter();
                rows.map(move |pair| PairRow { from: name(pair.from), to: name(pair.to), parting: pair.parting.into() })
            };
            sink.field("sites", List(sites)).optional("pairs", (!has_target).then_some(List(pairs)));
        }
        sink.field("timeline", List(|| melt.timeline())).field("lineage", List(|| melt.lineage()));
        sink.field("rules", Object(&question.rules));
    }
}

impl Answer for MeltAnswer {
    fn question(&self) -> &Question {
        &self.question
    }

    fn rasters(&self) -> Vec<(&'static str, Samples<'_>)> {
        let rasters =
            [("loss", Some(self.melt.loss())), ("isolation", self.melt.isolation()), ("depth", self.depth.as_ref())];
        rasters.into_iter().filter_map(|(name, raster)| Some((name, lent(raster?)))).collect()
    }
}

json_methods!(MeltAnswer);
