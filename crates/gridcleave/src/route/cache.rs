//! What a terrain keeps between routes: each engine's view of the map, and idle workspaces.

use std::fmt;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::{jump, labels, surface, tiles};
use crate::grid::STEPS;
use crate::{Connectivity, Mask, Terrain};

/// Views are built when an engine first needs them. Nothing here changes an answer.
#[derive(Default)]
pub(crate) struct Cache {
    open_moves: OnceLock<Vec<u8>>,
    wall_moves: OnceLock<Vec<u8>>,
    pub(super) tiles: OnceLock<tiles::Tiling>,
    pub(super) stops: OnceLock<jump::Stops>,
    idle: Mutex<Vec<Workspace>>,
}

/// The memory of one search at a time. Each engine resets its part before use.
#[derive(Default)]
pub(super) struct Workspace {
    pub(super) labels: labels::Workspace,
    pub(super) surface: surface::Workspace,
    pub(super) tiles: tiles::Workspace,
    pub(super) jump: jump::Workspace,
}

impl Cache {
    pub(super) fn with_workspace<R>(&self, work: impl FnOnce(&mut Workspace) -> R) -> R {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut workspace = idle().pop().unwrap_or_default();
        let result = work(&mut workspace);
        idle().push(workspace);
        result
    }
}

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Cache").finish_non_exhaustive()
    }
}

impl Terrain {
    /// The cells that a route cannot enter without a breach.
    pub(super) fn closed(&self) -> Mask {
        self.walls().zip(self.solid(), |wall, solid| wall | solid).zip(&self.infinite, |closed, dear| closed | dear)
    }

    /// The walls that a route can breach.
    pub(super) fn breachable(&self) -> Mask {
        self.walls().zip(&self.infinite, |wall, dear| wall & !dear)
    }

    /// For each rimmed index, a bit for each of [`STEPS`] that is allowed and enters an open cell.
    pub(super) fn open_moves(&self) -> &[u8] {
        self.routing.open_moves.get_or_init(|| self.moves(&self.closed().inverse()))
    }

    /// Likewise, the steps that enter a wall.
    pub(super) fn wall_moves(&self) -> &[u8] {
        self.routing.wall_moves.get_or_init(|| self.moves(&self.breachable()))
    }

    fn moves(&self, into: &Mask) -> Vec<u8> {
        const ENTERED: u8 = 1;
        const OPEN: u8 = 2;
        let (layout, connectivity) = (self.layout, self.connectivity());
        let mut flags = vec![0; layout.len()];
        layout.mark(&mut flags, into, ENTERED);
        if connectivity == Connectivity::EightStrict {
            layout.mark(&mut flags, &self.closed().inverse(), OPEN);
        }
        let (mut moves, offsets) = (vec![0; layout.len()], layout.offsets());
        let inner = layout.stride + 1..layout.len() - layout.stride - 1;
        for first in inner.clone().step_by(4096) {
            let moves = &mut moves[first..inner.end.min(first + 4096)];
            let beside = |step: usize| &flags[first.wrapping_add(offsets[step % 8])..];
            for step in (0..STEPS.len()).step_by(if connectivity == Connectivity::Four { 2 } else { 1 }) {
                let needed = if step % 2 == 1 && connectivity == Connectivity::EightStrict { OPEN } else { 0 };
                let sides = beside(step + 7).iter().zip(beside(step + 1));
                for ((moves, entered), (left, right)) in moves.iter_mut().zip(beside(step)).zip(sides) {
                    let allowed = (entered & ENTERED != 0) & (left & right & needed == needed);
                    *moves |= if allowed { 1 << step } else { 0 };
                }
            }
        }
        moves
    }
}
