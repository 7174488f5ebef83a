//! The cheapest routes among sites.

use gridcleave::{Breaches, Link, Links, NetworkOptions, Samples};
use serde::{Deserialize, Serialize};

use super::{Answer, Question, named_by, stored};
use crate::map::{Grid, Sites, options};
use crate::support::json::{Fields, List, Object, Sink, json_methods};
use crate::support::{Error, Flag, Result, message};

options! {
    /// What to ask of [`Grid::network`].
    pub struct NetworkRequest {
        /// The places to join: a file of shapes or points, or a raster of numbered areas.
        sites: Sites;
        /// The field that names each site.
        id: Option<String> = "name, else id" => value("FIELD").needs_files().rare();
        /// How many walls each route may enter: a number, or any.
        breaches: Option<Breaches> = "0" => value("N|any");
        /// Let one breach cover up to N walls in a row, as a bridge does.
        span: Option<usize> = "1" => rare();
        /// Link every pair, or only a minimum spanning tree.
        links: Option<Links> = "all";
        /// What it costs extra to pass through each cell.
        corridor: bool => layer();
        /// Whether the links need their paths, which take much memory among many sites.
        paths: Option<bool> = "true" => no_flag();
        /// How far a point on a blocked cell may move to an open one: in cells, or as 30km.
        snap: Option<String> = "1" => value("DISTANCE").rare();
    }
}

/// The answer of [`Grid::network`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NetworkAnswer {
    /// What was asked.
    #[serde(with = "stored")]
    pub question: Question,
    /// The least cost from each site to each other; `inf` where no route arrives.
    pub costs: Vec<Vec<f64>>,
    /// The links, by their first site and then their second.
    pub links: Vec<Link>,
    /// Each link's length: in map units or metres where the map is georeferenced, else in cells.
    pub lengths: Vec<f64>,
    /// If asked for: what it costs extra to pass through each cell, row after row.
    #[serde(with = "stored")]
    pub corridor: Option<Vec<f64>>,
}

impl Grid {
    /// The least-cost paths among sites, from a search for each site, on all cores.
    ///
    /// ```
    /// use gridcleave_io::{Grid, Map, NetworkRequest, ReadOptions, Settings, Sites};
    ///
    /// let grid = Grid::new(&Map::from_bytes(b"1 9 5 2", &ReadOptions::default())?, &Settings::default())?;
    /// let sites = Sites::from_iter([("ford", "0,0"), ("mill", "0,2")]);
    /// assert_eq!(grid.network(&NetworkRequest::default().sites(sites))?.costs, [[0.0, 14.0], [10.0, 0.0]]);
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    #[doc(alias = "corridor", alias = "cost matrix")]
    pub fn network(&self, request: &NetworkRequest) -> Result<NetworkAnswer> {
        if request.sites.is_unset() {
            return Err(Error::new(message![Flag::Sites, " is needed: the places to join"]));
        }
        self.check_symbols(&[])?;
        self.check_measured()?;
        let (mut scope, links) =
            (self.scope(&request.control).snapping(&request.snap)?, request.links.unwrap_or_default());
        let sites = self.open_sites(&mut scope, &*named_by(&request.sites, &request.id)?)?;
        let options = (NetworkOptions::default().breaches(request.breaches.unwrap_or_default()))
            .span(request.span.unwrap_or(1))
            .links(links)
            .corridor(request.corridor)
            .omit_paths(request.paths == Some(false) && self.other_spacing.is_none())
            .control(self.counted(&request.control));
        let network =
            self.terrain().network(&Vec::from_iter(sites.iter().map(|(_, cells)| cells.clone())), &options)?;
        let rules = self.rules_with_budget(request.breaches, request.span).text("links", links);
        Ok(NetworkAnswer {
            question: Question { sites, ..Question::new(scope, rules) },
            costs: network.costs().to_vec(),
            links: network.links().to_vec(),
            lengths: network.links().iter().map(|link| self.length(&link.route)).collect(),
            corridor: network.corridor().map(Vec::from),
        })
    }
}

/// A link as the JSON and the files have it.
#[derive(Serialize)]
pub(crate) struct LinkRow<'a> {
    pub(crate) from: &'a str,
    pub(crate) to: &'a str,
    pub(crate) cost: f64,
    pub(crate) length: f64,
}

impl NetworkAnswer {
    pub(crate) fn rows(&self) -> impl Iterator<Item = LinkRow<'_>> {
        self.links.iter().zip(&self.lengths).map(|(link, &length)| LinkRow {
            from: self.question.name(link.from),
            to: self.question.name(link.to),
            cost: link.route.cost().unwrap_or(f64::INFINITY),
            length,
        })
    }
}

impl Fields for NetworkAnswer {
    fn fields(&self, sink: &mut impl Sink) {
        sink.field("status", "network").field("sites", List(|| self.question.names())).field("costs", &self.costs);
        sink.field("links", List(|| self.rows())).field("rules", Object(&self.question.rules));
        sink.cells_of_rows("links", "path", self.links.iter().map(|link| link.route.path()));
    }
}

impl Answer for NetworkAnswer {
    fn question(&self) -> &Question {
        &self.question
    }

    fn rasters(&self) -> Vec<(&'static str, Samples<'_>)> {
        Vec::from_iter(self.corridor.as_deref().map(|extra| ("corridor", extra.into())))
    }
}

json_methods!(NetworkAnswer);
