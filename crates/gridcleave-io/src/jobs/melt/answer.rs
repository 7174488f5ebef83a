//! What a melt answers.

use gridcleave::{Cell, Melt, MeltLevel, MeltOptions, Moment, Parting, Piece, Raster, Region};

use crate::jobs::answer_methods;
#[cfg(feature = "files")]
use crate::map::Map;
use crate::map::Rules;
#[cfg(feature = "files")]
use crate::output::{Layer, MeltData, PlanRows, Report};
use crate::support::json::{Fields, Json, List, Name, Object, Row, row};
use crate::support::{Result, Warnings};

/// The answer of [`Map::melt`](crate::Map::melt).
#[derive(Clone, Debug)]
pub struct MeltAnswer {
    pub(super) melt: Melt,
    pub(super) options: MeltOptions,
    pub(super) at: Option<f64>,
    pub(super) has_levels: bool,
    pub(super) sites: Option<Vec<(String, Region)>>,
    pub(super) depth: Option<Raster<'static>>,
    pub(super) row_areas: Option<Vec<f64>>,
    #[cfg(feature = "files")]
    pub(super) rows: PlanRows,
    pub(super) rules: Rules,
    pub(super) warnings: Warnings,
}

impl MeltAnswer {
    /// The story of the melt. Its levels' true areas are in km².
    pub fn melt(&self) -> &Melt {
        &self.melt
    }

    /// The options that it ran with.
    pub fn options(&self) -> &MeltOptions {
        &self.options
    }

    /// Whether the request had a source and a target.
    pub fn has_regions(&self) -> bool {
        self.source().is_some()
    }

    /// The source's cells, if the request had any.
    pub fn source(&self) -> Option<&Region> {
        self.options.get_between().map(|(source, _)| source)
    }

    /// The target's cells, if the request had any.
    pub fn target(&self) -> Option<&Region> {
        self.options.get_target()
    }

    /// The name and the cells of each of [`Melt::sites`], if the request had sites.
    pub fn sites(&self) -> Option<&[(String, Region)]> {
        self.sites.as_deref()
    }

    /// The time that the request asked about, if any.
    pub fn at(&self) -> Option<f64> {
        self.at
    }

    /// If asked for, the depth of the water on every cell: 0 where it is not lost, and NaN for nodata.
    pub fn depth(&self) -> Option<&Raster<'static>> {
        self.depth.as_ref()
    }

    /// Each cell's piece at this time, row after row: numbers from 1, else 0.
    pub fn pieces_at(&self, time: f64) -> Result<Vec<u32>> {
        Ok(gridcleave::pieces_at(self.melt.loss(), time, &self.options)?)
    }

    /// The true area of these cells in km², on a georeferenced map.
    pub fn area_km2(&self, cells: impl Iterator<Item = Cell>) -> Option<f64> {
        let areas = self.row_areas.as_ref()?;
        Some(cells.filter_map(|cell| areas.get(cell.row)).fold(0.0, |sum, area| sum + area))
    }

    /// The answer for writing, with the map that it was asked of.
    #[cfg(feature = "files")]
    pub fn report<'a>(&'a self, map: &'a Map<'a>) -> Report<'a> {
        let mut data = MeltData::from(&self.melt);
        (data.at, data.levels, data.sites) = (self.at, &self.rows.levels, &self.rows.sites);
        data.pairs = self.target().is_none().then_some(&self.rows.pairs);
        self.over(map, Report::melt(data))
    }

    /// [`Melt::isolation`] for writing, if it was asked for.
    #[cfg(feature = "files")]
    pub fn isolation_report<'a>(&'a self, map: &'a Map<'a>) -> Option<Report<'a>> {
        Some(self.over(map, Report::layer(Layer::Isolation, self.melt.isolation()?)))
    }

    /// [`MeltAnswer::depth`] for writing, if it was asked for.
    #[cfg(feature = "files")]
    pub fn depth_report<'a>(&'a self, map: &'a Map<'a>) -> Option<Report<'a>> {
        Some(self.over(map, Report::layer(Layer::Depth, self.depth()?)))
    }

    #[cfg(feature = "files")]
    fn over<'a>(&'a self, map: &'a Map<'a>, report: Report<'a>) -> Report<'a> {
        report.map(map).ends(self.source(), self.target()).sites(self.sites().unwrap_or_default())
    }

    fn site_fields(&self, json: &mut Json<'_>, sites: &[(String, Region)]) {
        let (has_target, name) = (self.target().is_some(), |site: usize| sites[site].0.as_str());
        let rows = self.melt.sites().iter().enumerate().map(|(place, site)| {
            row(move |json| {
                json.field("name", name(place)).field("lost", site.lost);
                if has_target {
                    parting_fields(json, site.parting);
                }
            })
        });
        let pairs = self.melt.pairs().iter().map(|pair| {
            row(move |json| {
                parting_fields(json.field("from", name(pair.from)).field("to", name(pair.to)), pair.parting)
            })
        });
        json.field("sites", List(rows)).optional("pairs", (!has_target).then_some(List(pairs)));
    }
}

fn parting_fields(json: &mut Json<'_>, parting: Option<Parting>) {
    json.field("parted", parting.map(|parting| parting.time));
    json.field("neck", parting.and_then(|parting| parting.neck));
    json.field("cause", parting.map(|parting| Name(parting.cause)));
}

impl Fields for Moment {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("time", self.time).field("pieces", self.pieces);
        json.field("area", self.area).field("largest", self.largest);
    }
}

impl Fields for Piece {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("id", self.id).field("parent", self.parent).field("born", self.born).field("ended", self.ended);
        json.field("area", self.area).field("cell", self.cell).field("neck", self.neck);
    }
}

impl Fields for MeltLevel {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("time", self.time).field("pieces", self.pieces).field("area", self.area);
        json.field("largest", self.largest).field("lost", self.lost);
        json.optional("area_km2", self.true_area).optional("lost_km2", self.true_lost);
    }
}

impl Fields for MeltAnswer {
    fn fields(&self, json: &mut Json<'_>) {
        let melt = &self.melt;
        json.field("status", Name(melt.status())).field("first_split", melt.first_split());
        if self.has_regions() {
            parting_fields(json, melt.parting());
        }
        json.optional("levels", self.has_levels.then(|| List(melt.levels().iter().map(|level| Object(level)))));
        if let Some(sites) = self.sites() {
            self.site_fields(json, sites);
        }
        json.field("timeline", List(melt.timeline().map(Row))).field("lineage", List(melt.lineage().map(Row)));
        json.field("rules", Object(&self.rules));
    }
}

answer_methods!(MeltAnswer);
