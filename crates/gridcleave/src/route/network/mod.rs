//! The cheapest routes among sites.

mod answer;
mod catchments;
mod corridor;
mod options;
mod search;
mod tree;

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

pub use answer::{Link, Network};
use answer::{Matrix, Postponed};
use catchments::Catchments;
pub use options::{Links, NetworkOptions};
use search::{Wanted, from_each};
use tree::Forest;

use super::answer::Routes;
use super::query::Query;
use crate::{Argument, Charge, Control, Region, Result, Terrain};

impl Terrain {
    /// The cheapest routes among sites, or from each to each [target](NetworkOptions::targets). It takes a search for
    /// each site, on all cores, and holds one for each thread. A tree or neighbours take one field or short searches, and
    /// a corridor two searches of the whole map for each site.
    ///
    /// Every site and target needs a cell that [is passable](Terrain::is_passable).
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
        let share = if options.corridor { 1.0 / 3.0 } else { 1.0 };
        let [for_links, for_corridor] = [stage(&options.control, 0.0, share), stage(&options.control, share, 1.0)];
        let query = &options.query(self, &for_links)?;
        query.check_sites(sites)?;
        if let Some(targets) = &options.targets {
            query.check_each(targets, Argument::Targets, "target")?;
        }
        let keeps_paths = !options.omit_paths || options.corridor;
        let (costs, mut links) = match (&options.targets, options.links) {
            (Some(targets), _) => to_targets(query, sites, targets, keeps_paths)?,
            (None, Links::All) => all_pairs(query, sites, keeps_paths)?,
            (None, Links::Neighbours) => neighbours(query, sites, keeps_paths)?,
            (None, Links::Tree) => tree(query, sites, keeps_paths, options)?,
        };
        let held =
            if let Matrix::Known(costs) = &costs { 8 * (costs.len() * costs[0].len()) as u64 } else { self.bytes() };
        let query = options.query(self, &for_corridor)?;
        let query = Query { meter: query.meter.holding(held + Link::bytes(&links)), max_cost: f64::MAX, ..query };
        let ends = [sites, options.targets.as_deref().unwrap_or(sites)];
        let corridor = options.corridor.then(|| corridor::corridor(&query, ends, &links)).transpose()?;
        if options.omit_paths {
            links.iter_mut().for_each(|link| link.route.path = Vec::new());
        }
        Ok(Network { costs, links, corridor })
    }
}

/// A control that reports its work as this part of the whole job's.
fn stage(whole: &Control, start: f64, end: f64) -> Control {
    let outer = whole.clone();
    whole.clone().progress(move |done| match outer.report(start + done * (end - start)) {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    })
}

/// Two sites, the earlier first, and what it costs from the one to the other.
#[derive(Clone, Copy)]
struct Pair {
    cost: f64,
    from: usize,
    to: usize,
}

/// Searches from every root to every end, with links from the place that `first_linked` gives for the root.
fn table(
    query: &Query<'_>,
    [roots, ends]: [&[Region]; 2],
    keeps_paths: bool,
    first_linked: impl Fn(usize) -> usize + Sync,
) -> Result<(Vec<Vec<f64>>, Vec<Link>)> {
    query.meter.reserve(8 * roots.len() as u64 * ends.len() as u64)?;
    let all = Vec::from_iter(0..ends.len());
    let rows =
        from_each(query, [roots, ends], keeps_paths, |root| Wanted { ends: &all, first_linked: first_linked(root) })?;
    let (costs, links): (_, Vec<_>) = rows.into_iter().unzip();
    Ok((costs, links.into_iter().flatten().collect()))
}

fn matrix(query: &Query<'_>, sites: &[Region]) -> Result<Vec<Vec<f64>>> {
    Ok(table(query, [sites; 2], false, |_| sites.len())?.0)
}

fn all_pairs(query: &Query<'_>, sites: &[Region], keeps_paths: bool) -> Result<(Matrix, Vec<Link>)> {
    let (mut costs, links) = table(query, [sites; 2], keeps_paths, |site| site + 1)?;
    // A line costs the same both ways, and is nearer the truth than the field.
    if query.terrain.any_angle && query.terrain.walk().is_none() {
        links.iter().for_each(|link| costs[link.to][link.from] = link.cost());
    }
    Ok((Matrix::Known(costs), links))
}

/// Searches from whichever side has fewer.
fn to_targets(
    query: &Query<'_>,
    sites: &[Region],
    targets: &[Region],
    keeps_paths: bool,
) -> Result<(Matrix, Vec<Link>)> {
    if sites.len() <= targets.len() {
        return table(query, [sites, targets], keeps_paths, |_| 0).map(|(costs, links)| (Matrix::Known(costs), links));
    }
    let meter = query.meter.holding(8 * sites.len() as u64 * targets.len() as u64);
    let (columns, mut links) =
        table(&Query { is_backward: true, meter, ..*query }, [targets, sites], keeps_paths, |_| 0)?;
    links.sort_by_key(|link| link.from);
    let costs = (0..sites.len()).map(|site| columns.iter().map(|column| column[site]).collect());
    Ok((Matrix::Known(costs.collect()), links))
}

/// For each site, rising, the sites that it is paired with: the later ones, and with `has_earlier` the others too.
fn partners(sites: usize, pairs: &[Pair], has_earlier: bool) -> Vec<Vec<usize>> {
    let mut partners = vec![Vec::new(); sites];
    for pair in pairs {
        partners[pair.from].push(pair.to);
        partners[pair.to].extend(has_earlier.then_some(pair.from));
    }
    partners
}

fn neighbours(query: &Query<'_>, sites: &[Region], keeps_paths: bool) -> Result<(Matrix, Vec<Link>)> {
    let partners = partners(sites.len(), &Catchments::new(query, sites, false)?.pairs(), true);
    let rows = from_each(query, [sites; 2], keeps_paths, |site| Wanted {
        ends: &partners[site],
        first_linked: partners[site].partition_point(|&other| other < site),
    })?;
    let (costs, links): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    let costs = partners.into_iter().zip(costs).map(|(others, costs)| others.into_iter().zip(costs).collect());
    let costs = Matrix::Postponed(Arc::new(Postponed::Sparse(costs.collect())), OnceLock::new());
    Ok((costs, links.into_iter().flatten().collect()))
}

fn tree(
    query: &Query<'_>,
    sites: &[Region],
    keeps_paths: bool,
    options: &NetworkOptions,
) -> Result<(Matrix, Vec<Link>)> {
    let (terrain, count) = (query.terrain, sites.len());
    let search = |query: &Query<'_>, forest: Forest| -> Result<Vec<Link>> {
        let later = partners(count, &forest.into_pairs(), false);
        let rows = from_each(query, [sites; 2], keeps_paths, |site| Wanted { ends: &later[site], first_linked: 0 })?;
        Ok(rows.into_iter().flat_map(|(_, links)| links).collect())
    };
    if query.has_budget() || (terrain.any_angle && terrain.walk().is_some()) {
        let (costs, mut forest) = (matrix(query, sites)?, Vec::new());
        // A pair that is in no forest of the rows so far is in no later one.
        for (from, row) in costs.iter().enumerate() {
            forest.extend((from + 1..count).map(|to| Pair { cost: row[to], from, to }));
            forest = Forest::new(count).grow(forest).into_pairs();
        }
        let query = Query { meter: query.meter.holding(8 * (count as u64).pow(2)), ..*query };
        return Ok((Matrix::Known(costs), search(&query, Forest::new(count).grow(forest))?));
    }
    let has_even_steps = terrain.charge() == Charge::Mean || terrain.costs.least == terrain.costs.most;
    let links = if has_even_steps && terrain.walk().is_none() && terrain.exits.is_none() && !query.may_breach() {
        let catchments = Catchments::new(query, sites, true)?;
        let forest = Forest::new(count).grow(catchments.pairs());
        // Two ways over cells of cost 0 may meet by a detour, and two lines meet at an angle.
        if terrain.has_free_steps() || terrain.any_angle {
            search(query, forest)?
        } else {
            join(query, &catchments, forest)?
        }
    } else {
        search(query, Forest::by_rising_radius(query, sites)?)?
    };
    query.meter.reserve(terrain.bytes() + Link::bytes(&links))?;
    let options = options.clone().control(Control::default());
    let searches = Postponed::Searches(Box::new(terrain.clone()), sites.to_vec(), options);
    Ok((Matrix::Postponed(Arc::new(searches), OnceLock::new()), links))
}

/// The forest's links, through the crossings of the catchments.
fn join(query: &Query<'_>, catchments: &Catchments, forest: Forest) -> Result<Vec<Link>> {
    let (mut routes, mut links) = (Routes::new(query), Vec::new());
    for pair in forest.into_pairs() {
        let link = Link { from: pair.from, to: pair.to, route: routes.only(catchments.path(pair))? };
        links.extend((link.cost() <= query.max_cost).then_some(link));
    }
    Ok(links)
}
