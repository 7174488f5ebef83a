//! Picks the engine for a route, and runs it.

use super::answer::{Route, Routes};
use super::cache::{Cache, Workspace, with_workspace};
use super::estimate::Estimate;
use super::labels::{self, GENEROUS, Guide, Keep, Plan};
use super::query::Query;
use super::{Breaches, canonical, dial, jump, lagrange, layers, sweeps, tiles};
use crate::{IS_FULL, Result, Terrain};

/// More starts than this are a large region, which only `dial` takes with no memory for each.
const FEW: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Engine {
    Tiles,
    Canonical,
    Jump,
    /// Sweeps, and `dial` if they may give up and do.
    Sweeps {
        may_give_up: bool,
    },
    Dial,
    Labels,
    /// Labels, and once they pass this number, labels within bounds.
    Lagrange {
        patience: u64,
    },
}

impl Engine {
    pub(super) fn applies(self, query: &Query<'_>) -> bool {
        let terrain = query.terrain;
        let is_uniform = || terrain.uniform_diagonal().is_some() && query.targets().take(2).count() == 1;
        let has_diagonals = terrain.neighbourhood().has_diagonals();
        match self {
            Self::Tiles => {
                let is_small = matches!(query.breaches, Breaches::AtMost(..=tiles::MOST_BREACHES));
                let counts_walls = query.tally.is_plain() || !query.may_breach();
                !has_diagonals && is_small && counts_walls && is_uniform() && query.starts().nth(1).is_none()
            }
            Self::Canonical => {
                terrain.layout.len() <= canonical::MOST_CELLS
                    && Self::Jump.applies(query)
                    && query.starts().nth(1).is_none()
            }
            Self::Jump => has_diagonals && !query.may_breach() && is_uniform() && query.starts().nth(FEW).is_none(),
            Self::Sweeps { .. } => !query.may_breach() && sweeps::Ways::may_sweep(query),
            Self::Dial => !query.may_breach(),
            Self::Lagrange { .. } => lagrange::applies(query),
            Self::Labels => true,
        }
    }

    fn pays(self, query: &Query<'_>) -> bool {
        let (terrain, layout) = (query.terrain, query.terrain.layout);
        match self {
            Self::Tiles | Self::Jump => layout.rows.min(layout.cols) >= 8,
            // Under a whole diagonal very many cells tie, and a bucket would take them all.
            Self::Canonical => {
                let has_fraction = terrain.uniform_diagonal().is_some_and(|length| length.fract() != 0.0);
                let has_room = || query.meter.reserve(layout.len() as u64 * jump::BYTES_PER_CELL).is_ok();
                has_fraction && Self::Jump.pays(query) && has_room() && Cache::stops(terrain).is_cluttered()
            }
            Self::Sweeps { .. } => Self::Dial.pays(query) && sweeps::pay(query),
            Self::Dial => {
                let is_large = query.starts().nth(FEW).is_some() || query.targets().nth(FEW).is_some();
                is_large || !is_guided(terrain)
            }
            Self::Lagrange { .. } => query.has_budget() || Self::Dial.pays(query),
            Self::Labels => true,
        }
    }

    pub(super) fn choose(query: &Query<'_>) -> Self {
        if !IS_FULL {
            return Self::Labels;
        }
        // Where the estimate guides well, labels go on for about as long as the bounds would take. Elsewhere they only
        // keep a short route local.
        let cells = query.terrain.layout.len() as u64;
        let patience = 4096 + if is_guided(query.terrain) { cells } else { cells / 256 };
        let engines = [
            Self::Tiles,
            Self::Canonical,
            Self::Jump,
            Self::Sweeps { may_give_up: true },
            Self::Dial,
            Self::Lagrange { patience },
        ];
        engines.into_iter().find(|engine| engine.applies(query) && engine.pays(query)).unwrap_or(Self::Labels)
    }

    /// The best route, if there is one, with all that it needs for a trade-off.
    pub(super) fn route(self, query: &Query<'_>, tradeoff: bool) -> Result<Route> {
        if query.targets().next().is_none() {
            return Ok(Routes::new(query).best(tradeoff));
        }
        let cells = query.terrain.layout.len() as u64;
        let bytes = match self {
            Self::Tiles => tiles::bytes(query),
            Self::Canonical => cells * canonical::BYTES_PER_CELL,
            Self::Jump => cells * jump::BYTES_PER_CELL,
            Self::Sweeps { .. } | Self::Dial => cells * dial::BYTES_PER_NODE,
            Self::Labels | Self::Lagrange { .. } => labels::bytes(query),
        };
        if let Self::Lagrange { patience } = self
            && tradeoff
            && layers::applies(query)
        {
            let by_labels = with_workspace(query, bytes, |query, workspace| {
                let mut routes = Routes::new(query);
                Ok(by_labels(query, true, patience, &mut workspace.labels, &mut routes)?.then(|| routes.best(true)))
            })?;
            return by_labels
                .map_or_else(|| layers::tradeoff(query, |query| Self::choose(query).route(query, false)), Ok);
        }
        with_workspace(query, bytes, |query, workspace| {
            query.meter.reserve(bytes)?;
            let mut routes = Routes::new(query);
            self.run(query, tradeoff, workspace, &mut routes)?;
            Ok(routes.best(tradeoff))
        })
    }

    fn run(self, query: &Query<'_>, tradeoff: bool, workspace: &mut Workspace, routes: &mut Routes<'_>) -> Result<()> {
        let (terrain, cache) = (query.terrain, Cache::of(query.terrain));
        match if IS_FULL { self } else { Self::Labels } {
            Self::Tiles => {
                let tiling = cache.tiling.get_or_init(|| tiles::Tiling::new(terrain));
                routes.extend(tiles::paths(query, tiling, tradeoff, &mut workspace.tiles)?.into_iter().rev())
            }
            Self::Canonical => routes.extend(canonical::path(query, &mut workspace.canonical)?),
            Self::Jump => routes.extend(jump::path(query, Cache::stops(terrain), &mut workspace.jump)?),
            Self::Sweeps { may_give_up } => {
                let mut ways = sweeps::Ways::by_sweeps(query, may_give_up, workspace.dial.get_or_insert_default())?;
                routes.extend(ways.path_to(|| query.targets())?)
            }
            Self::Dial => {
                let dial = workspace.dial.get_or_insert_default();
                dial.search(query)?;
                routes.extend(dial.path_to(query, || query.targets())?)
            }
            Self::Labels => by_labels(query, tradeoff, u64::MAX, &mut workspace.labels, routes).map(drop),
            Self::Lagrange { patience } => {
                if by_labels(query, tradeoff, patience, &mut workspace.labels, routes)? {
                    return Ok(());
                }
                // With no patience at all, not even a short route stays local.
                lagrange::paths(
                    query,
                    tradeoff,
                    patience == 0,
                    workspace.dial.get_or_insert_default(),
                    &mut workspace.labels,
                    routes,
                )
            }
        }
    }
}

/// An estimate made of the cheapest steps guides A* only where most steps are about that cheap.
fn is_guided(terrain: &Terrain) -> bool {
    terrain.typical_step() <= 1.25 * terrain.least_step()
}

/// Tells whether the search ended before its patience did.
fn by_labels(
    query: &Query<'_>,
    tradeoff: bool,
    patience: u64,
    space: &mut labels::Workspace,
    routes: &mut Routes<'_>,
) -> Result<bool> {
    let guide = Guide::Straight(Estimate::new(query.terrain, query.targets()));
    let plan = Plan { keep: Keep::of(query), tradeoff, guide, patience };
    if let (Breaches::AtMost(budget @ GENEROUS..), false) = (query.breaches, tradeoff) {
        let Some(mut paths) = labels::paths(query, Plan { keep: Keep::Cheapest, ..plan }, space)? else {
            return Ok(false);
        };
        let cheapest = paths.next();
        if cheapest.as_ref().is_none_or(|path| query.tally.of_path(path) <= budget) {
            return routes.extend(cheapest).map(|()| true);
        }
    }
    labels::paths(query, plan, space)?.map_or(Ok(false), |paths| routes.extend(paths).map(|()| true))
}
