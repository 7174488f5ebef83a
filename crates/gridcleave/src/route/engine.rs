//! Picks the engine for a question, and runs it.

use super::labels::{self, Keep};
use super::{Breaches, Path, Query, RouteOptions, jump, surface, tiles, tolls};
use crate::{Connectivity, MAX_CELLS, Result, Terrain};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Engine {
    Tiles,
    Jump,
    Surface,
    Labels,
}

/// Which labels a budget calls for.
fn keep(terrain: &Terrain, breaches: Breaches, tradeoff: bool) -> Keep {
    match breaches {
        _ if !terrain.has_walls => Keep::Within(0),
        Breaches::AtMost(budget) => Keep::Within(budget.min(MAX_CELLS - 1) as u32),
        Breaches::Any if tradeoff => Keep::Within(MAX_CELLS as u32 - 1),
        Breaches::Any => Keep::Cheapest,
        Breaches::Fewest => Keep::Fewest,
    }
}

/// From this budget on, it pays to see first whether the cheapest route of all stays within it.
const GENEROUS: u32 = 4;

impl Engine {
    pub(super) fn applies(self, query: &Query<'_>, breaches: Breaches) -> bool {
        let (terrain, keep) = (query.terrain, keep(query.terrain, breaches, false));
        let (uniform, sideways) = (terrain.uniform_diagonal().is_some(), terrain.connectivity() == Connectivity::Four);
        match (self, query.sources, query.targets) {
            (Self::Tiles, [_], [_]) => uniform && sideways && matches!(keep, Keep::Within(..=tiles::MOST_BREACHES)),
            (Self::Jump, _, &[target]) => uniform && !sideways && keep == Keep::Within(0) && terrain.is_free(target),
            (Self::Surface, ..) => keep == Keep::Within(0) && surface::applies(terrain),
            (engine, ..) => engine == Self::Labels,
        }
    }

    pub(super) fn choose(query: &Query<'_>, breaches: Breaches) -> Self {
        let (terrain, layout) = (query.terrain, query.terrain.layout);
        let pays = |engine: Self| match engine {
            Self::Tiles | Self::Jump => layout.rows.min(layout.cols) >= 8,
            // An estimate made of the cheapest cost guides A* only where most cells are about that cheap.
            Self::Surface => {
                let sample = |nth: usize| layout.row(layout.rows * nth / 32).start + layout.cols * (nth * 13 % 32) / 32;
                (0..32).map(|nth| terrain.costs.get(sample(nth))).sum::<f64>() > 64.0 * terrain.costs.least
            }
            Self::Labels => true,
        };
        let engines = [Self::Tiles, Self::Jump, Self::Surface];
        engines.into_iter().find(|&engine| engine.applies(query, breaches) && pays(engine)).unwrap_or(Self::Labels)
    }

    /// The best path, or for a trade-off all that are worth their breaches, by rising cost.
    pub(super) fn paths(self, query: &Query<'_>, options: &RouteOptions) -> Result<Vec<Path>> {
        if query.targets.is_empty() {
            return Ok(Vec::new());
        }
        let (terrain, tradeoff, cells) = (query.terrain, options.tradeoff, query.terrain.layout.len() as u64);
        let keep = keep(terrain, options.breaches, tradeoff);
        let budget = if let Keep::Within(budget) = keep { budget } else { 0 };
        let bytes = match self {
            Self::Tiles => tiles::bytes(terrain, budget),
            Self::Jump => cells * jump::BYTES_PER_CELL,
            Self::Surface => cells * surface::BYTES_PER_CELL,
            Self::Labels => cells * labels::BYTES_PER_CELL,
        };
        query.control.check_memory(terrain.bytes() + bytes)?;
        terrain.routing.with_workspace(|workspace| match (self, terrain.uniform_diagonal()) {
            (Self::Tiles, _) => tiles::paths(query, budget, tradeoff, &mut workspace.tiles),
            (Self::Jump, Some(diagonal)) => jump::path(query, diagonal, &mut workspace.jump).map(Vec::from_iter),
            (Self::Surface, _) => surface::path(query, &mut workspace.surface).map(Vec::from_iter),
            _ => {
                if budget >= GENEROUS && !tradeoff {
                    let cheapest = labels::paths(query, Keep::Cheapest, false, &mut workspace.labels)?;
                    if cheapest.iter().flatten().filter(|&&cell| terrain.walls().contains(cell)).count()
                        <= budget as usize
                    {
                        return Ok(cheapest);
                    }
                }
                labels::paths(query, keep, tradeoff, &mut workspace.labels)
            }
        })
    }
}

/// The least cost of every cell, row after row.
pub(super) fn field(query: &Query<'_>, breaches: Breaches) -> Result<Vec<f64>> {
    let (terrain, cells) = (query.terrain, query.terrain.layout.len() as u64);
    if Engine::Surface.applies(query, breaches) {
        // A WebAssembly module has no room for both.
        if !cfg!(target_family = "wasm") && tolls::applies(terrain) {
            query.control.check_memory(terrain.bytes() + cells * tolls::BYTES_PER_CELL)?;
            return tolls::field(query);
        }
        query.control.check_memory(terrain.bytes() + cells * surface::BYTES_PER_CELL)?;
        return surface::field(query);
    }
    query.control.check_memory(terrain.bytes() + cells * 14)?;
    let keep = keep(terrain, breaches, false);
    terrain.routing.with_workspace(|workspace| {
        if let Keep::Within(budget @ GENEROUS..) = keep {
            let cheapest = labels::field(query, Keep::Cheapest, &mut workspace.labels)?;
            if cheapest.breaches <= budget {
                return Ok(cheapest.costs);
            }
        }
        labels::field(query, keep, &mut workspace.labels).map(|reach| reach.costs)
    })
}
