//! What a terrain keeps between routes: each engine's view of the map, and idle workspaces.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::dial::Dial;
use super::query::Query;
use super::{canonical, jump, labels, tiles};
use crate::grid::Kept;
use crate::memory::bytes_of;
use crate::{Cell, Result, Terrain};

/// A workspace that has grown beyond this many bytes a cell, and is not small anyway, is not kept.
const MOST_BYTES_PER_CELL: u64 = 32;
const SMALL: u64 = 4 << 20;

/// Views are built when an engine first needs them. Nothing here changes an answer.
#[derive(Default)]
pub(super) struct Cache {
    pub(super) tiling: OnceLock<tiles::Tiling>,
    stops: OnceLock<jump::Stops>,
    pub(super) components: OnceLock<Vec<u32>>,
    /// Each with its size.
    idle: Mutex<Vec<(Box<Workspace>, u64)>>,
}

/// The memory of one search at a time. Each engine resets its part before use.
#[derive(Default)]
pub(super) struct Workspace {
    pub(super) labels: labels::Workspace,
    pub(super) dial: Option<Dial>,
    pub(super) tiles: [tiles::Workspace; 2],
    pub(super) jump: jump::Workspace,
    pub(super) canonical: canonical::Workspace,
}

impl Workspace {
    fn bytes(&self) -> u64 {
        self.labels.bytes()
            + self.dial.as_ref().map_or(0, Dial::bytes)
            + self.tiles.iter().map(tiles::Workspace::bytes).sum::<u64>()
            + self.jump.bytes()
            + self.canonical.bytes()
    }
}

impl Cache {
    pub(super) fn of(terrain: &Terrain) -> &Self {
        terrain.routing.get()
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(Box<Workspace>, u64)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn stops(terrain: &Terrain) -> &jump::Stops {
        Self::of(terrain).stops.get_or_init(|| jump::Stops::new(terrain))
    }

    /// Frees all idle workspaces but one.
    pub(super) fn trim(&self) {
        self.idle().truncate(1);
    }
}

/// Does work that needs about this many bytes, in an idle workspace if there is room to keep one. No more are kept
/// than the job may have threads.
pub(super) fn with_workspace<R>(
    query: &Query<'_>,
    bytes: u64,
    mut work: impl FnMut(&Query<'_>, &mut Workspace) -> Result<R>,
) -> Result<R> {
    query.meter.reserve(bytes)?;
    let cache = Cache::of(query.terrain);
    let (mut workspace, held) = cache.idle().pop().unwrap_or_default();
    let result = match work(&Query { meter: query.meter.holding(held), ..*query }, &mut workspace) {
        // What earlier searches left behind must not decide whether this one fits.
        Err(error) if held > 0 && error.kind() == crate::ErrorKind::MemoryLimit => {
            *workspace = Workspace::default();
            work(query, &mut workspace)?
        }
        result => result?,
    };
    let (bytes, mut idle) = (workspace.bytes(), cache.idle());
    let is_modest = bytes <= SMALL.max(MOST_BYTES_PER_CELL * query.terrain.layout.len() as u64);
    if is_modest && idle.len() < query.meter.control.thread_count() {
        idle.push((workspace, bytes));
    }
    Ok(result)
}

impl Kept for Cache {
    fn lasting_bytes(&self) -> u64 {
        self.tiling.get().map_or(0, tiles::Tiling::bytes)
            + self.stops.get().map_or(0, jump::Stops::bytes)
            + self.components.get().map_or(0, bytes_of)
    }

    fn idle_bytes(&self) -> u64 {
        self.idle().iter().map(|&(_, bytes)| bytes).sum()
    }

    fn release(&self) {
        self.idle().clear();
    }

    fn mend(&mut self, terrain: &Terrain, cells: &[Cell]) {
        self.tiling.get_mut().into_iter().for_each(|tiling| tiling.mend(terrain, cells));
        self.stops.get_mut().into_iter().for_each(|stops| stops.mend(terrain, cells));
        self.components.take();
    }
}
