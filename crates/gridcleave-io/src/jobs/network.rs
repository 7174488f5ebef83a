//! The cheapest routes among sites.

use gridcleave::{Breaches, Control, Links, Network, NetworkOptions, Region};

use super::answer_methods;
use crate::map::{Grid, Rules, Sites};
#[cfg(feature = "files")]
use crate::output::{Answer, Held, Layer, LinkData, Report};
use crate::support::json::{Fields, Json, List, Object, row};
use crate::support::macros::{optional_setters, setters};
use crate::support::{Error, Flag, Result, Warnings, message};

/// What to ask of [`Grid::network`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct NetworkRequest {
    sites: Sites,
    breaches: Option<Breaches>,
    span: Option<usize>,
    links: Option<Links>,
    corridor: bool,
    omit_paths: bool,
    control: Control,
}

impl NetworkRequest {
    optional_setters! {
        /// Sets how many walls each way may enter: a number, or any. The default is none.
        breaches: Breaches;
        /// Lets one breach cover up to this many walls in a row, as a bridge does. The default is 1.
        span: usize;
        /// Sets which pairs are linked: all, as by default, or those of a minimum spanning forest.
        links: Links;
    }
    setters! {
        /// Sets the sites.
        sites: Sites;
        /// Also finds what it costs extra to pass through each cell. It goes only with a budget of 0, or any.
        corridor: bool;
        /// Lets the links' paths be left empty, which saves memory among many sites.
        omit_paths: bool;
        /// Sets the limits on memory and threads, and the progress callback.
        control: Control;
    }
}

/// The answer of [`Grid::network`].
#[derive(Clone, Debug)]
pub struct NetworkAnswer {
    network: Network,
    lengths: Vec<f64>,
    sites: Vec<(String, Region)>,
    rules: Rules,
    warnings: Warnings,
}

impl NetworkAnswer {
    /// The costs, the links and any corridor.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The name and the cells of each site.
    pub fn sites(&self) -> &[(String, Region)] {
        &self.sites
    }

    /// Each link's length: in map units or metres where the map is georeferenced, else in cells.
    pub fn lengths(&self) -> &[f64] {
        &self.lengths
    }

    /// The links for writing, with the grid that they were asked of.
    #[cfg(feature = "files")]
    pub fn report<'a>(&'a self, grid: &'a Grid) -> Report<'a> {
        let links = self.network.links().iter().zip(&self.lengths).map(|(link, &length)| {
            let cost = self.network.costs()[link.from][link.to];
            LinkData { from: link.from, to: link.to, cost, length, path: link.route.path() }
        });
        Report::network(grid.map.rows, grid.map.cols, links.collect()).grid(grid).sites(&self.sites)
    }

    /// The corridor for writing, if it was asked for.
    #[cfg(feature = "files")]
    pub fn corridor_report<'a>(&'a self, grid: &'a Grid) -> Result<Option<Report<'a>>> {
        let Some(extra) = self.network.corridor() else { return Ok(None) };
        let layer = Answer::Layer(Layer::Corridor, Held::of(grid, extra)?);
        Ok(Some(Report::new(grid.map.rows, grid.map.cols, layer).grid(grid).sites(&self.sites)))
    }
}

impl Grid {
    /// The least-cost paths among sites, from a search for each site, on all cores.
    ///
    /// ```
    /// use gridcleave_io::{Grid, Map, NetworkRequest, ReadOptions, Settings, Sites};
    ///
    /// let grid = Grid::new(&Map::from_bytes(b"1 9 5 2", &ReadOptions::default())?, &Settings::default())?;
    /// let sites = Sites::from_iter([("ford", "0,0"), ("mill", "0,2")]);
    /// assert_eq!(grid.network(&NetworkRequest::default().sites(sites))?.network().costs(), [[0.0, 14.0], [10.0, 0.0]]);
    /// # Ok::<(), gridcleave_io::Error>(())
    /// ```
    #[doc(alias = "corridor", alias = "cost matrix")]
    pub fn network(&self, request: &NetworkRequest) -> Result<NetworkAnswer> {
        if request.sites.is_unset() {
            return Err(Error::new(message![Flag::Sites, " is needed: the places to join"]));
        }
        self.check_symbols(&[])?;
        self.check_measured()?;
        let mut scope = self.scope(&request.control);
        let sites = self.open_sites(&mut scope, &request.sites)?;
        let options = (NetworkOptions::default().breaches(request.breaches.unwrap_or_default()))
            .span(request.span.unwrap_or(1))
            .links(request.links.unwrap_or_default())
            .corridor(request.corridor)
            .omit_paths(request.omit_paths && self.other_spacing.is_none())
            .control(self.counted(&request.control));
        let network =
            self.terrain().network(&Vec::from_iter(sites.iter().map(|(_, cells)| cells.clone())), &options)?;
        let lengths = network.links().iter().map(|link| self.length(&link.route)).collect();
        let rules = self.rules_with_budget(request.breaches, request.span).text("links", options.get_links());
        Ok(NetworkAnswer { network, lengths, sites, rules, warnings: scope.warnings })
    }
}

impl Fields for NetworkAnswer {
    fn fields(&self, json: &mut Json<'_>) {
        let name = |site: usize| self.sites[site].0.as_str();
        let links = self.network.links().iter().zip(&self.lengths).map(|(link, &length)| {
            row(move |json| {
                json.field("from", name(link.from)).field("to", name(link.to));
                json.field("cost", link.route.cost()).field("length", length);
            })
        });
        json.field("status", "network").field("sites", List((0..self.sites.len()).map(name)));
        json.field("costs", List(self.network.costs().iter().map(|costs| List(costs.iter().copied()))));
        json.field("links", List(links)).field("rules", Object(&self.rules));
    }
}

answer_methods!(NetworkAnswer);
