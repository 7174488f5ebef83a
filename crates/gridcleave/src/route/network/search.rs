//! The costs and links of wanted pairs, from a search for each site and not for each pair.

use super::Link;
use crate::route::answer::Routes;
use crate::route::any_angle::{self, Lines};
use crate::route::cache::with_workspace;
use crate::route::query::{Goal, Path, Query, Sources};
use crate::route::sweeps::Ways;
use crate::route::{batch, dial, labels};
use crate::{Cell, Region, Result, Route};

/// What is wanted of one search: the costs of some ends, and links to those from the `first_linked` of them on.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub(super) ends: &'a [usize],
    pub(super) first_linked: usize,
}

/// The costs that were wanted, and the links.
pub(super) type Row = (Vec<f64>, Vec<Link>);

/// Searches from each of the `roots` to its wanted `ends`. If the query is backward, the links lead to the roots.
pub(super) fn from_each<'a>(
    query: &Query<'_>,
    [roots, ends]: [&[Region]; 2],
    keeps_paths: bool,
    wanted: impl Fn(usize) -> Wanted<'a> + Sync,
) -> Result<Vec<Row>> {
    let cells = query.terrain.layout.len() as u64;
    let bytes = match query.may_breach() {
        true => labels::bytes(query) + 12 * cells,
        false if query.terrain.any_angle => any_angle::BYTES_PER_CELL * cells,
        false => dial::BYTES_PER_NODE * cells,
    };
    // Once one cell of an end has its least cost, so has the end's cheapest.
    let landmarks = Vec::from_iter(ends.iter().map(|end| end.cells().find(|&cell| query.terrain.is_passable(cell))));
    batch::each(query, roots.len(), bytes, |root, query| {
        let search = Search { ends, root, wanted: wanted(root), keeps_paths };
        let mut goal = Vec::from_iter(search.wanted.ends.iter().filter_map(|&end| landmarks[end]));
        goal.sort_unstable();
        goal.dedup();
        let query = Query { sources: Sources::region(&roots[root]), goal: Goal::All(&goal), ..query };
        // Of equally cheap paths, only the labels find one with the fewest breaches.
        let row = match query.has_budget() || (query.may_breach() && search.has_links()) {
            _ if goal.is_empty() => Row::default(),
            _ if query.terrain.any_angle => search.at_any_angle(&query)?,
            true => search.by_labels(&query)?,
            false => search.without_budget(&query, bytes)?,
        };
        let bytes = 8 * row.0.len() as u64 + Link::bytes(&row.1);
        Ok((row, bytes))
    })
}

struct Search<'a> {
    ends: &'a [Region],
    root: usize,
    wanted: Wanted<'a>,
    keeps_paths: bool,
}

impl Search<'_> {
    fn has_links(&self) -> bool {
        self.wanted.first_linked < self.wanted.ends.len()
    }

    fn without_budget(&self, query: &Query<'_>, bytes: u64) -> Result<Row> {
        with_workspace(query, bytes, |query, workspace| {
            let dial = workspace.dial.get_or_insert_default();
            let mut ways = Ways::search(query, dial)?;
            let costs = self.costs(query, |cell| ways.cost(cell));
            self.row(query, costs, |end| ways.path_to(|| query.ends_in(end)))
        })
    }

    /// A link's cost is that of its line, and any other that of the field.
    fn at_any_angle(&self, query: &Query<'_>) -> Result<Row> {
        let lines = Lines::search(query)?;
        let (mut costs, mut links) = (self.costs(query, |cell| lines.cost(cell)), Vec::new());
        for (&end, cost) in self.wanted.ends.iter().zip(&mut costs).skip(self.wanted.first_linked) {
            let route = lines.route(&self.ends[end])?;
            *cost = route.as_ref().and_then(Route::cost).unwrap_or(f64::INFINITY);
            links.extend(route.map(|route| self.link(query, end, route)));
        }
        Ok((costs, links))
    }

    fn link(&self, query: &Query<'_>, end: usize, mut route: Route) -> Link {
        let (from, to) = if query.is_backward { (end, self.root) } else { (self.root, end) };
        if !self.keeps_paths {
            route.path = Path::new();
        }
        Link { from, to, route }
    }

    fn by_labels(&self, query: &Query<'_>) -> Result<Row> {
        let (field, ways) = labels::field(query, self.has_links())?;
        let cost = |cell: Cell| field[cell.row * query.terrain.cols() + cell.col];
        self.row(query, self.costs(query, cost), |end| {
            let reached = query.ends_in(end).filter(|&cell| cost(cell).is_finite());
            Ok(ways.as_ref().and_then(|ways| reached.min_by_key(|&cell| ways.rank(cell)).map(|end| ways.path(end))))
        })
    }

    fn costs(&self, query: &Query<'_>, cost: impl Fn(Cell) -> f64) -> Vec<f64> {
        let least = |&end: &usize| query.ends_in(&self.ends[end]).map(&cost).fold(f64::INFINITY, f64::min);
        self.wanted.ends.iter().map(least).collect()
    }

    fn row(
        &self,
        query: &Query<'_>,
        costs: Vec<f64>,
        mut path_to: impl FnMut(&Region) -> Result<Option<Path>>,
    ) -> Result<Row> {
        let forward = Query { is_backward: false, ..*query };
        let (mut routes, mut links) = (Routes::new(&forward), Vec::new());
        for (&end, &cost) in self.wanted.ends.iter().zip(&costs).skip(self.wanted.first_linked) {
            let Some(mut path) = path_to(&self.ends[end])? else { continue };
            if query.is_backward {
                path.reverse();
            }
            links.push(self.link(query, end, Route { cost: Some(cost), ..routes.only(path)? }));
        }
        Ok((costs, links))
    }
}
