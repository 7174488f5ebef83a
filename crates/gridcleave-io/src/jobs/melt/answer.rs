//! What a melt answers.

use gridcleave::{Cause, Cell, Melt, Parting, Raster, Samples};
use serde::{Deserialize, Serialize};

use crate::jobs::question::lent;
use crate::jobs::{Answer, Counts, Land, Question, stored};
use crate::support::json::{Fields, List, Object, Sink, json_methods};

/// The answer of [`Map::melt`](crate::Map::melt).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MeltAnswer {
    /// What was asked.
    #[serde(with = "stored")]
    pub question: Question,
    /// The story of the melt.
    #[serde(with = "stored")]
    pub melt: Melt,
    /// The time that was asked about, if any.
    pub at: Option<f64>,
    /// If asked for, the depth of the water on every cell: 0 where it is not lost, and NaN for nodata.
    #[serde(with = "stored")]
    pub depth: Option<Raster<'static>>,
    /// What was counted, if there were levels, weights or zones.
    pub counts: Option<Counts<Land>>,
}

impl MeltAnswer {
    /// The land at each level, if any were given.
    pub fn levels(&self) -> &[Land] {
        self.counts.as_ref().map_or(&[], Counts::levels)
    }

    /// Whether the pairs of sites were too many to give.
    pub fn lacks_pairs(&self) -> bool {
        self.question.target.is_none() && self.question.sites.len() > 1 && self.melt.pairs().is_empty()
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

impl Fields for MeltAnswer {
    fn fields(&self, sink: &mut impl Sink) {
        let Self { question, melt, .. } = self;
        sink.field("status", melt.status()).field("first_split", melt.first_split());
        if question.source.is_some() {
            let PartingFields { parted, neck, cause } = melt.parting().into();
            sink.field("parted", parted).field("neck", neck).field("cause", cause);
        }
        self.counts.iter().for_each(|counts| counts.fields(sink));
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
            sink.field("sites", List(sites))
                .optional("pairs", (!has_target && !self.lacks_pairs()).then_some(List(pairs)));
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
