//! The cheapest routes among sites.

use gridcleave::{Breaches, Control, Link, Links, Network, NetworkOptions, Region, Samples};
use serde::{Deserialize, Serialize};

use super::stored::Stored;
use super::{Answer, Question, stored};
use crate::map::{Grid, SiteList, Sites, options};
use crate::support::json::{Fields, List, Object, Sink, json_methods};
use crate::support::macros::given;
use crate::support::{Error, Flag, Result, message};

options! {
    /// What to ask of [`Grid::network`].
    pub struct NetworkRequest {
        /// The places to join: a file of shapes or points, or a raster of numbered areas.
        sites: Sites;
        /// The field that names each site.
        id: Option<String> = "name, else id" => value("FIELD").needs_files().rare();
        /// Link each site to each of these places, and not to the other sites.
        targets: Sites;
        /// The field that names each target.
        target_id: Option<String> = "name, else id" => value("FIELD").needs_files().rare();
        /// Follow no route that costs more.
        max_cost: Option<f64> => value("C");
        /// How many walls each route may enter: a number, or any.
        breaches: Option<Breaches> = "0" => value("N|any");
        /// Let one breach cover up to N walls in a row, as a bridge does.
        span: Option<usize> = "1" => rare();
        /// Link every pair, a minimum spanning tree, or the sites whose catchments touch.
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
    /// Which pairs it links.
    #[serde(default)]
    pub kind: Links,
    /// How many of the question's sites, at the end of their list, are targets.
    #[serde(default)]
    pub targets: usize,
    #[serde(with = "stored")]
    costs: Matrix,
    /// The links, by their first site and then their second.
    pub links: Vec<Link>,
    /// Each link's length: in map units or metres where the map is georeferenced, else in cells.
    pub lengths: Vec<f64>,
    /// If asked for: what it costs extra to pass through each cell, row after row.
    #[serde(with = "stored")]
    pub corridor: Option<Vec<f64>>,
}

#[derive(Clone, Debug)]
enum Matrix {
    Known(Vec<Vec<f64>>),
    /// A network of few links makes its matrix only when that is read.
    Of(Network),
}

impl Stored for Matrix {
    type Form = Vec<Vec<f64>>;

    fn store(&self) -> Self::Form {
        self.under(&Control::default()).expect("only a control stops a search").to_vec()
    }

    fn load(costs: Self::Form) -> Result<Self> {
        Ok(Self::Known(costs))
    }
}

impl Matrix {
    fn under(&self, control: &Control) -> Result<&[Vec<f64>]> {
        match self {
            Self::Known(costs) => Ok(costs),
            Self::Of(network) => Ok(network.costs_under(control)?),
        }
    }
}

impl Grid {
    /// The least-cost paths among sites, or from each to each target, on all cores.
    ///
    /// ```
    /// use gridcleave_io::{Grid, Map, NetworkRequest, ReadOptions, Settings, Sites};
    ///
    /// let grid = Grid::new(&Map::from_bytes(b"1 9 5 2", &ReadOptions::default())?, &Settings::default())?;
    /// let sites = Sites::from_iter([("ford", "0,0"), ("mill", "0,2")]);
    /// assert_eq!(grid.network(&NetworkRequest::default().sites(sites))?.costs(), [[0.0, 14.0], [10.0, 0.0]]);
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
        let sites = self.open_sites(&mut scope, SiteList::sites(&request.sites, &request.id))?;
        let targets = self.open_sites(&mut scope, SiteList::targets(&request.targets, &request.target_id))?;
        let regions = |sites: &[(String, Region)]| Vec::from_iter(sites.iter().map(|(_, cells)| cells.clone()));
        let options = (NetworkOptions::default().breaches(request.breaches.unwrap_or_default()))
            .span(request.span.unwrap_or(1))
            .links(links)
            .corridor(request.corridor)
            .omit_paths(request.paths == Some(false) && self.other_spacing.is_none())
            .control(self.counted(&request.control));
        let options = given(options, request.max_cost, NetworkOptions::max_cost);
        let options = given(options, (!targets.is_empty()).then(|| regions(&targets)), NetworkOptions::targets);
        let network = self.terrain().network(&regions(&sites), &options)?;
        let rules = self.rules_with_budget(request.breaches, request.span).text("links", links);
        Ok(NetworkAnswer {
            kind: links,
            targets: targets.len(),
            question: Question {
                sites: sites.into_iter().chain(targets).collect(),
                ..Question::new(scope, rules.number("max_cost", request.max_cost))
            },
            links: network.links().to_vec(),
            lengths: network.links().iter().map(|link| self.length(&link.route)).collect(),
            corridor: network.corridor().map(Vec::from),
            costs: if links == Links::All { Matrix::Known(network.costs().to_vec()) } else { Matrix::Of(network) },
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
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<&'a [[f64; 2]]>,
}

impl NetworkAnswer {
    /// The least cost from each site to each other, or to each target; `inf` where no route arrives, and among neighbours
    /// for all other pairs. For a tree, the first call makes a search from each site.
    pub fn costs(&self) -> &[Vec<f64>] {
        self.costs_under(&Control::default()).expect("only a control stops a search")
    }

    /// [`NetworkAnswer::costs`], under these limits.
    pub fn costs_under(&self, control: &Control) -> Result<&[Vec<f64>]> {
        self.costs.under(control)
    }

    /// The number of sites, without the targets.
    pub fn site_count(&self) -> usize {
        self.question.sites.len() - self.targets
    }

    /// The names of the site at which a link starts, and of the site or target at which it ends.
    pub fn names(&self, link: &Link) -> [&str; 2] {
        let first_end = if self.targets > 0 { self.site_count() } else { 0 };
        [link.from, first_end + link.to].map(|site| self.question.name(site))
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = LinkRow<'_>> {
        self.links.iter().zip(&self.lengths).map(|(link, &length)| LinkRow {
            from: self.names(link)[0],
            to: self.names(link)[1],
            cost: link.route.cost().unwrap_or(f64::INFINITY),
            length,
            line: link.route.line(),
        })
    }
}

impl Fields for NetworkAnswer {
    fn fields(&self, sink: &mut impl Sink) {
        sink.field("status", "network").field("sites", List(|| self.question.names().take(self.site_count())));
        if self.targets > 0 {
            sink.field("targets", List(|| self.question.names().skip(self.site_count())));
        }
        sink.field("costs", List(|| self.costs()));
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
