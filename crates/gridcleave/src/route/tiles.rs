//! The engine for mazes: equal costs, side steps, one source, one target and a small budget.
//!
//! A step either nears the target or is a *detour*, and a path with d detours has 2d steps more than the straight
//! way. So the search goes by levels of d (Hadlock, "A shortest path algorithm for grid graphs", 1977), and within a
//! level it is a plain flood, in any order. The flood moves 64 cells at a time: a word holds a tile of 8×8.
//!
//! Within a level, breaches rise. `seen` of layer b holds the cells reached with at most b breaches, and two more
//! words hold the step that entered each, so a layer takes 3 bits a cell.

use std::ops::Range;

use super::scratch::Scratch;
use super::{Path, Query};
use crate::{Cell, Mask, Result, Terrain};

/// Above this budget, layers cost more than labels.
pub(super) const MOST_BREACHES: u32 = 31;

pub(super) fn bytes(terrain: &Terrain, budget: u32) -> u64 {
    (terrain.rows() as u64 / 8 + 3) * (terrain.cols() as u64 / 8 + 3) * (40 + 24 * (u64::from(budget) + 1))
}

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST: usize = 0;
const WEST: usize = 1;
const SOUTH: usize = 2;
const NORTH: usize = 3;

/// The map in tiles, with a rim of empty ones. Bit `8 * row + col` is a cell.
pub(super) struct Tiling {
    across: usize,
    open: Vec<u64>,
    walls: Vec<u64>,
}

impl Tiling {
    fn new(terrain: &Terrain) -> Self {
        let (rows, cols) = terrain.layout.shape();
        let across = cols.div_ceil(8) + 2;
        let tiled = |mask: Mask| {
            let mut tiles = vec![0; across * (rows.div_ceil(8) + 2)];
            for top in (0..rows).step_by(8) {
                let band = &mut tiles[(top / 8 + 1) * across + 1..][..across - 2];
                for (left, tiles) in (0..).step_by(64).zip(band.chunks_mut(8)) {
                    let valid = u64::MAX >> (64 - (cols - left).min(64));
                    let line = |row: usize| if row < rows { mask.window(row * cols + left) & valid } else { 0 };
                    let lines: [[u8; 8]; 8] = std::array::from_fn(|row| line(top + row).to_le_bytes());
                    for (place, tile) in tiles.iter_mut().enumerate() {
                        *tile = u64::from_le_bytes(lines.map(|line| line[place % 8]));
                    }
                }
            }
            tiles
        };
        Self { across, open: tiled(terrain.closed().inverse()), walls: tiled(terrain.breachable()) }
    }

    fn locate(&self, cell: Cell) -> Patch {
        Patch {
            tile: (cell.row / 8 + 1) * self.across + cell.col / 8 + 1,
            cells: 1 << (cell.row % 8 * 8 + cell.col % 8),
        }
    }
}

/// Some cells of one tile.
#[derive(Clone, Copy)]
struct Patch {
    tile: usize,
    cells: u64,
}

#[derive(Default)]
pub(super) struct Workspace {
    /// For each layer and tile: `seen`, and the low and high bit of the step that entered each cell.
    layers: Scratch<[u64; 3]>,
    /// For each tile, the cells that are seen but not flooded from.
    pending: Scratch<u64>,
    waiting: Vec<u32>,
}

/// The cells of a tile that a step takes to others of the same tile, where they land.
#[inline(always)]
fn within<const STEP: usize>(cells: u64) -> u64 {
    match STEP {
        EAST => (cells << 1) & !FIRST_COLUMN,
        WEST => (cells & !FIRST_COLUMN) >> 1,
        SOUTH => cells << 8,
        _ => cells >> 8,
    }
}

/// The cells of a tile that a step takes into the next tile, where they land.
#[inline(always)]
fn beyond<const STEP: usize>(cells: u64) -> u64 {
    match STEP {
        EAST => (cells >> 7) & FIRST_COLUMN,
        WEST => (cells & FIRST_COLUMN) << 7,
        SOUTH => cells >> 56,
        _ => cells << 56,
    }
}

struct Search<'a> {
    tiling: &'a Tiling,
    workspace: &'a mut Workspace,
    target: Cell,
    /// Where the current layer starts in `layers`.
    layer: usize,
}

impl Search<'_> {
    /// For each step, the cells of a tile from which it nears the target.
    #[inline(always)]
    fn nearing(&self, tile: usize) -> [u64; 4] {
        let (tile, across) = (tile as u32, self.tiling.across as u32);
        let before = |target: usize, tile: u32| (target as i64 + 8 - 8 * i64::from(tile)).clamp(-1, 8);
        let (rows, cols) = (before(self.target.row, tile / across), before(self.target.col, tile % across));
        let first_cols = |count: i64| ((1u64 << count.clamp(0, 8)) - 1) * FIRST_COLUMN;
        let first_rows = |count: i64| ((1u128 << (8 * count.clamp(0, 8))) - 1) as u64;
        [first_cols(cols), !first_cols(cols + 1), first_rows(rows), !first_rows(rows + 1)]
    }

    /// Marks those of the cells that are new as entered by this step, and returns them.
    #[inline(always)]
    fn enter<const STEP: usize>(state: &mut [u64; 3], cells: u64) -> u64 {
        let new = cells & !state[0];
        state[0] |= new;
        state[1] |= if STEP & 1 != 0 { new } else { 0 };
        state[2] |= if STEP & 2 != 0 { new } else { 0 };
        new
    }

    #[inline(always)]
    fn offer<const STEP: usize>(&mut self, tile: usize, cells: u64) {
        let Workspace { layers, pending, waiting } = &mut *self.workspace;
        if cells & !layers[self.layer + tile][0] != 0 {
            let new = Self::enter::<STEP>(layers.touch(self.layer + tile), cells);
            if pending[tile] == 0 {
                waiting.push(tile as u32);
            }
            pending[tile] |= new;
        }
    }

    #[inline(always)]
    fn cross<const STEP: usize>(&mut self, tile: usize, cells: u64, into: &[u64]) {
        let next = [tile + 1, tile - 1, tile + self.tiling.across, tile - self.tiling.across][STEP];
        self.offer::<STEP>(next, beyond::<STEP>(cells) & into[next]);
    }

    /// Takes one step from each cell of the patches, a detour or not, into the given kind of cell.
    fn spread(&mut self, patches: &[Patch], detour: bool, into: &[u64]) {
        #[inline(always)]
        fn by<const STEP: usize>(search: &mut Search<'_>, patch: Patch, allowed: [u64; 4], into: &[u64]) {
            if allowed[STEP] != 0 {
                let cells = patch.cells & allowed[STEP];
                search.offer::<STEP>(patch.tile, within::<STEP>(cells) & into[patch.tile]);
                search.cross::<STEP>(patch.tile, cells, into);
            }
        }
        for &patch in patches {
            let allowed = self.nearing(patch.tile).map(|cells| if detour { !cells } else { cells });
            by::<EAST>(self, patch, allowed, into);
            by::<WEST>(self, patch, allowed, into);
            by::<SOUTH>(self, patch, allowed, into);
            by::<NORTH>(self, patch, allowed, into);
        }
    }

    /// Floods open cells from the pending ones with no detour, and lists all that was new.
    fn flood(&mut self, reached: &mut Vec<Patch>) {
        let (open, mut next) = (&self.tiling.open[..], 0);
        while let Some(tile) = self.workspace.waiting.get(next).map(|&tile| tile as usize) {
            next += 1;
            let [east, west, south, north] = self.nearing(tile);
            let state = &mut self.workspace.layers[self.layer + tile];
            let (free, mut cells) = (open[tile] & !state[0], std::mem::take(&mut self.workspace.pending[tile]));
            let steps = |cells: u64| {
                [
                    within::<EAST>(cells & east),
                    within::<WEST>(cells & west),
                    within::<SOUTH>(cells & south),
                    within::<NORTH>(cells & north),
                ]
            };
            let grow = |cells: u64| cells | steps(cells).into_iter().fold(0, |all, step| all | step) & free;
            loop {
                let before = grow(grow(cells));
                cells = grow(before);
                if cells == before {
                    break;
                }
            }
            // Steps that near the target form no cycle, so any reached cell that leads to another may be its parent.
            let entered = steps(cells);
            Self::enter::<EAST>(state, entered[EAST] & free);
            Self::enter::<WEST>(state, entered[WEST] & free);
            Self::enter::<SOUTH>(state, entered[SOUTH] & free);
            Self::enter::<NORTH>(state, entered[NORTH] & free);
            reached.push(Patch { tile, cells });
            if east != 0 {
                self.cross::<EAST>(tile, cells & east, open);
            }
            if west != 0 {
                self.cross::<WEST>(tile, cells & west, open);
            }
            if south != 0 {
                self.cross::<SOUTH>(tile, cells & south, open);
            }
            if north != 0 {
                self.cross::<NORTH>(tile, cells & north, open);
            }
        }
        self.workspace.waiting.clear();
    }

    /// Bars cells from the layers of more breaches, which can only reach them later.
    fn bar(&mut self, patches: &[Patch], layers: Range<usize>) {
        for patch in patches {
            for at in layers.clone().map(|layer| layer * self.tiling.open.len() + patch.tile) {
                if patch.cells & !self.workspace.layers[at][0] == 0 {
                    break;
                }
                self.workspace.layers.touch(at)[0] |= patch.cells;
            }
        }
    }

    fn trace(&self, source: Cell, mut breaches: usize) -> Path {
        let mut cell = self.target;
        let mut path = vec![cell];
        while cell != source {
            let Patch { tile, cells } = self.tiling.locate(cell);
            let [_, low, high] = self.workspace.layers[breaches * self.tiling.open.len() + tile];
            breaches -= usize::from(self.tiling.walls[tile] & cells != 0);
            match usize::from(low & cells != 0) + 2 * usize::from(high & cells != 0) {
                EAST => cell.col -= 1,
                WEST => cell.col += 1,
                SOUTH => cell.row -= 1,
                _ => cell.row += 1,
            }
            path.push(cell);
        }
        path.reverse();
        path
    }
}

/// The best path, or with `tradeoff` all that are worth their breaches, by rising cost.
pub(super) fn paths(query: &Query<'_>, budget: u32, tradeoff: bool, workspace: &mut Workspace) -> Result<Vec<Path>> {
    let tiling = query.terrain.routing.tiles.get_or_init(|| Tiling::new(query.terrain));
    let (source, target, tiles) = (query.sources[0], query.targets[0], tiling.open.len());
    let (start, goal, mut layers) = (tiling.locate(source), tiling.locate(target), budget as usize + 1);
    workspace.layers.reset(layers * tiles);
    workspace.pending.reset(tiles);
    workspace.layers.touch(start.tile)[0] = start.cells;
    workspace.pending[start.tile] = start.cells;
    workspace.waiting.push(start.tile as u32);

    let mut search = Search { tiling, workspace, target, layer: 0 };
    let (mut paths, mut work, mut reported) = (Vec::new(), 0, 0);
    // What each layer reached at the last level, and at this one.
    let (mut last, mut this) = (vec![Vec::new(); layers], vec![Vec::new(); layers]);
    loop {
        for breaches in 0..layers {
            search.layer = breaches * tiles;
            search.spread(&last[breaches], true, &tiling.open);
            if breaches > 0 {
                search.spread(&last[breaches - 1], true, &tiling.walls);
                search.spread(&this[breaches - 1], false, &tiling.walls);
            }
            this[breaches].clear();
            search.flood(&mut this[breaches]);
            work += this[breaches].len();
            if search.workspace.layers[search.layer + goal.tile][0] & goal.cells != 0 {
                paths.push(search.trace(source, breaches));
                layers = if tradeoff { breaches } else { 0 };
                break;
            }
            search.bar(&this[breaches], breaches + 1..layers);
        }
        if this[..layers].iter().all(Vec::is_empty) {
            return Ok(paths);
        }
        if work - reported > 1 << 15 {
            reported = work;
            query.control.report(work as f64 / (work + 4 * tiles * layers) as f64)?;
        }
        std::mem::swap(&mut last, &mut this);
    }
}
