//! The cheapest routes among sites, from a search for each site and not for each pair.

mod answer;
mod corridor;
mod options;

use std::ops::{ControlFlow, Range};

pub use answer::{Link, Network};
pub use options::{Links, NetworkOptions};

use super::answer::Routes;
use super::cache::with_workspace;
use super::query::{Goal, Path, Query, Sources};
use super::sweeps::{self, Ways};
use super::{batch, dial, labels};
use crate::{Cell, Control, Region, Result, Terrain};

impl Terrain {
    /// The cheapest routes among sites. It takes a search for each site, on all cores, and holds one for each thread.
    /// A tree takes a second, short search for each site, and a corridor two more of the whole map.
    ///
    /// Every site needs a cell that [is passable](Terrain::is_passable).
    ///
    /// ```
    /// use gridcleave::{Links, NetworkOptions, Raster, Region, Terrain};
    ///
    /// let costs = Raster::new(1, 4, vec![1, 9, 5, 2])?;
    /// let terrain = Terrain::builder(1, 4).costs(&costs).build()?;
    /// let sites = [(0, 0), (0, 2), (0, 3)].map(Region::from);
    /// let network = terrain.network(&sites, &NetworkOptions::default().links(Links::Tree))?;
    /// assert_eq!(network.costs(), [[0.0, 14.0, 16.0], [10.0, 0.0, 2.0], [15.0, 5.0, 0.0]]);
    /// assert_eq!(Vec::from_iter(network.links().iter().map(|link| (link.from, link.to))), [(0, 1), (1, 2)]);
    /// # Ok::<(), gridcleave::Error>(())
    /// ```
    #[doc(alias("least-cost corridor", "cost matrix", "minimum spanning tree"))]
    pub fn network(&self, sites: &[Region], options: &NetworkOptions) -> Result<Network> {
        options.check()?;
        let (count, is_tree) = (sites.len(), options.links == Links::Tree);
        let [for_costs, for_tree, for_corridor] = stages(options);
        let query = |control| Query::new(self, options.breaches, options.span, control);
        query(&for_costs)?.check_sites(sites)?;
        let matrix_bytes = 8 * (count as u64).pow(2);
        query(&for_costs)?.meter.reserve(matrix_bytes)?;
        let keeps_paths = !options.omit_paths || options.corridor;

        let all = Vec::from_iter(0..count);
        let rows = from_each(&query(&for_costs)?, sites, keeps_paths, |from| {
            (&all, if is_tree { &[] } else { &all[from + 1..] })
        })?;
        let (costs, mut links): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        if is_tree {
            let (later, query) = (spanning_forest(&costs), query(&for_tree)?);
            let query = Query { meter: query.meter.holding(matrix_bytes), ..query };
            let rows = from_each(&query, sites, keeps_paths, |from| (&later[from], &later[from]))?;
            links = rows.into_iter().map(|(_, links)| links).collect();
        }
        let mut links = Vec::from_iter(links.into_iter().flatten());

        let query = query(&for_corridor)?;
        let query = Query { meter: query.meter.holding(matrix_bytes + bytes_of(&links)), ..query };
        let corridor = options.corridor.then(|| corridor::corridor(&query, sites, &costs, &links)).transpose()?;
        if options.omit_paths {
            links.iter_mut().for_each(|link| link.route.path = Path::new());
        }
        Ok(Network { costs, links, corridor })
    }
}

/// A control for each of the costs, the tree and the corridor, which reports that stage's part of the whole job.
fn stages(options: &NetworkOptions) -> [Control; 3] {
    let costs = 1.0;
    let tree = costs + if options.links == Links::Tree { 0.25 } else { 0.0 };
    let all = tree + if options.corridor { 2.0 } else { 0.0 };
    [0.0..costs, costs..tree, tree..all].map(|Range { start, end }| {
        let whole = options.control.clone();
        options.control.clone().progress(move |done| match whole.report((start + done * (end - start)) / all) {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        })
    })
}

/// A site's costs to some sites, and its links.
type Row = (Vec<f64>, Vec<Link>);

/// Searches from each site. `wanted` names the sites whose costs it needs, and those of them that it links to.
fn from_each<'a>(
    query: &Query<'_>,
    sites: &[Region],
    keeps_paths: bool,
    wanted: impl Fn(usize) -> (&'a [usize], &'a [usize]) + Sync,
) -> Result<Vec<Row>> {
    let cells = query.terrain.layout.len() as u64;
    let bytes = if query.may_breach() { labels::bytes(query) + 12 * cells } else { dial::BYTES_PER_NODE * cells };
    // Once one cell of a site has its least cost, so has the site's cheapest.
    let landmarks = Vec::from_iter(sites.iter().map(|site| site.cells().find(|&cell| query.terrain.is_passable(cell))));
    batch::each(query, sites.len(), bytes, |from, query| {
        let (costed, linked) = wanted(from);
        let mut goal = Vec::from_iter(costed.iter().filter_map(|&to| landmarks[to]));
        goal.sort_unstable();
        goal.dedup();
        let query = Query { sources: Sources::region(&sites[from]), goal: Goal::All(&goal), ..query };
        let search = SiteSearch { sites, from, costed, linked, keeps_paths };
        // Of equally cheap paths, only the labels find one with the fewest breaches.
        let row = match query.has_budget() || (query.may_breach() && !linked.is_empty()) {
            _ if goal.is_empty() => Row::default(),
            true => search.by_labels(&query)?,
            false => search.without_budget(&query, bytes)?,
        };
        let bytes = 8 * row.0.len() as u64 + bytes_of(&row.1);
        Ok((row, bytes))
    })
}

struct SiteSearch<'a> {
    sites: &'a [Region],
    from: usize,
    costed: &'a [usize],
    linked: &'a [usize],
    keeps_paths: bool,
}

impl SiteSearch<'_> {
    fn without_budget(&self, query: &Query<'_>, bytes: u64) -> Result<Row> {
        with_workspace(query, bytes, |query, workspace| {
            let dial = workspace.dial.get_or_insert_default();
            let sweeps = Ways::may_sweep(query) && sweeps::pay(query);
            let mut ways = if sweeps { Ways::by_sweeps(query, true, dial)? } else { Ways::by_dial(query, dial)? };
            let costs = self.costs(|cell| ways.cost(cell));
            self.row(query, costs, |site| ways.path_to(|| site.cells()))
        })
    }

    fn by_labels(&self, query: &Query<'_>) -> Result<Row> {
        let (field, ways) = labels::field(query, !self.linked.is_empty())?;
        let cost = |cell: Cell| field[cell.row * query.terrain.cols() + cell.col];
        self.row(query, self.costs(cost), |site| {
            let reached = site.cells().filter(|&cell| cost(cell).is_finite());
            Ok(ways.as_ref().and_then(|ways| reached.min_by_key(|&cell| ways.rank(cell)).map(|end| ways.path(end))))
        })
    }

    fn costs(&self, cost: impl Fn(Cell) -> f64) -> Vec<f64> {
        self.costed.iter().map(|&to| self.sites[to].cells().map(&cost).fold(f64::INFINITY, f64::min)).collect()
    }

    fn row(
        &self,
        query: &Query<'_>,
        costs: Vec<f64>,
        mut path_to: impl FnMut(&Region) -> Result<Option<Path>>,
    ) -> Result<Row> {
        let mut links = Vec::new();
        for (&to, &cost) in self.costed.iter().zip(&costs).filter(|(to, _)| self.linked.binary_search(to).is_ok()) {
            let Some(path) = path_to(&self.sites[to])? else { continue };
            let mut routes = Routes::new(query);
            routes.extend([path])?;
            let mut route = routes.best(false);
            route.cost = Some(cost);
            if !self.keeps_paths {
                route.path = Path::new();
            }
            links.push(Link { from: self.from, to, route });
        }
        Ok((costs, links))
    }
}

fn bytes_of(links: &[Link]) -> u64 {
    links.iter().map(|link| size_of::<Link>() as u64 + link.route.bytes()).sum()
}

/// For each site, rising, the later ones to which a minimum spanning forest links it. This is Prim's algorithm; of
/// links that cost the same, the earlier wins.
fn spanning_forest(costs: &[Vec<f64>]) -> Vec<Vec<usize>> {
    let link =
        |one: usize, other: usize| (costs[one.min(other)][one.max(other)].to_bits(), one.min(other), one.max(other));
    let mut later = vec![Vec::new(); costs.len()];
    // Each site outside the forest, with its best link into it.
    let mut outside = Vec::from_iter((1..costs.len()).map(|site| (link(0, site), site)));
    while let Some(place) = (0..outside.len()).min_by_key(|&place| outside[place]) {
        let ((_, from, to), joined) = outside.swap_remove(place);
        if costs[from][to].is_finite() {
            later[from].push(to);
        }
        outside.iter_mut().for_each(|(best, site)| *best = link(joined, *site).min(*best));
    }
    later.iter_mut().for_each(|sites| sites.sort_unstable());
    later
}
