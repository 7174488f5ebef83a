//! The flood from one end of a route, a level at a time.

use std::ops::Range;

use super::tiling::{Patch, Tiling};
use crate::Cell;
use crate::memory::{bytes_of, prefetch, zeros};
use crate::route::query::Path;
use crate::route::scratch::Scratch;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST: usize = 0;
const WEST: usize = 1;
const SOUTH: usize = 2;
const NORTH: usize = 3;

#[derive(Default)]
pub(in crate::route) struct Workspace {
    /// For each layer and tile: `seen`, and the low and high bit of the step that entered each cell.
    layers: Scratch<[u64; 3]>,
    /// For each tile, the cells that are seen but not flooded from. A flood leaves it all 0.
    pending: Vec<u64>,
    /// A ring with room for every tile.
    waiting: Vec<u32>,
    /// What each layer reached at the last level, and at this one.
    fronts: [Vec<Vec<Patch>>; 2],
}

impl Workspace {
    pub(in crate::route) fn bytes(&self) -> u64 {
        let fronts = self.fronts.iter().flatten().map(bytes_of).sum::<u64>();
        self.layers.bytes() + bytes_of(&self.pending) + bytes_of(&self.waiting) + fronts
    }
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

pub(super) struct Search<'a> {
    tiling: &'a Tiling,
    layers: &'a mut Scratch<[u64; 3]>,
    pending: &'a mut [u64],
    waiting: &'a mut [u32],
    /// How many tiles have been lined up for this flood.
    tail: usize,
    origin: Cell,
    /// The cell that a step nears, unless it is a detour.
    aim: Cell,
    /// The cells from which a step east or west nears the aim, in a tile before, at and after the aim's.
    sideways: [[u64; 2]; 3],
    /// Likewise for south and north.
    upright: [[u64; 2]; 3],
    /// Where the current layer starts in `layers`.
    layer: usize,
    fronts: &'a mut [Vec<Vec<Patch>>; 2],
}

impl<'a> Search<'a> {
    /// A search from an open cell, with this many layers.
    pub(super) fn new(tiling: &'a Tiling, origin: Cell, aim: Cell, layers: usize, space: &'a mut Workspace) -> Self {
        let (tiles, start) = (tiling.open.len(), tiling.locate(origin));
        space.layers.reset(layers * tiles);
        if space.pending.is_empty() {
            (space.pending, space.waiting) = (zeros(tiles), vec![0; (tiles + 1).next_power_of_two()]);
        }
        for fronts in &mut space.fronts {
            fronts.resize_with(layers, Vec::new);
            fronts.iter_mut().for_each(Vec::clear);
        }
        let first_cols = |count: usize| ((1u64 << count) - 1) * FIRST_COLUMN;
        let first_rows = |count: usize| ((1u128 << (8 * count)) - 1) as u64;
        let mut search = Self {
            tiling,
            layers: &mut space.layers,
            pending: &mut space.pending,
            waiting: &mut space.waiting,
            tail: 0,
            origin,
            aim,
            sideways: [[!0, 0], [first_cols(aim.col % 8), !first_cols(aim.col % 8 + 1)], [0, !0]],
            upright: [[!0, 0], [first_rows(aim.row % 8), !first_rows(aim.row % 8 + 1)], [0, !0]],
            layer: 0,
            fronts: &mut space.fronts,
        };
        search.layers[start.tile][0] = start.cells;
        search.line_up(start.tile, start.cells);
        search
    }

    /// Takes a layer to the next level. The layers are taken in turn, from 0 on.
    pub(super) fn advance(&mut self, breaches: usize, layers: usize) {
        let [mut last, mut this] = std::mem::take(self.fronts);
        if breaches == 0 {
            std::mem::swap(&mut last, &mut this);
        }
        let Tiling { open, walls, .. } = self.tiling;
        self.layer = breaches * open.len();
        self.spread::<true>(&last[breaches], open);
        if breaches > 0 {
            self.spread::<true>(&last[breaches - 1], walls);
            self.spread::<false>(&this[breaches - 1], walls);
        }
        this[breaches].clear();
        self.flood(&mut this[breaches]);
        self.bar(&this[breaches], breaches + 1..layers);
        *self.fronts = [last, this];
    }

    /// What a layer reached at its latest level.
    pub(super) fn front(&self, breaches: usize) -> &[Patch] {
        &self.fronts[1][breaches]
    }

    /// The cells of a tile that have been reached with at most this many breaches.
    #[inline(always)]
    pub(super) fn seen(&self, breaches: usize, tile: usize) -> u64 {
        self.layers[breaches * self.tiling.open.len() + tile][0]
    }

    /// Does `work` with, for each step, the cells of a tile from which it nears the aim. In most tiles two steps
    /// always do and two never, and the work is compiled once for each such case.
    #[inline(always)]
    fn with_nearing(&mut self, tile: usize, mut work: impl FnMut(&mut Self, [u64; 4])) {
        let (tile, across) = (tile as u32, self.tiling.across as u32);
        let side = |at: u32, target: u32| usize::from(at >= target) + usize::from(at > target);
        let (col, row) =
            (side(tile % across, self.aim.col as u32 / 8 + 1), side(tile / across, self.aim.row as u32 / 8 + 1));
        match (col, row) {
            (0, 0) => work(self, [!0, 0, !0, 0]),
            (0, 2) => work(self, [!0, 0, 0, !0]),
            (2, 0) => work(self, [0, !0, !0, 0]),
            (2, 2) => work(self, [0, !0, 0, !0]),
            _ => {
                let ([east, west], [south, north]) = (self.sideways[col], self.upright[row]);
                work(self, [east, west, south, north]);
            }
        }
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

    /// Lines up new cells for the flood. Whether there are any is a coin toss, so nothing here branches on it.
    #[inline(always)]
    fn line_up(&mut self, tile: usize, new: u64) {
        let slot = self.tail & (self.waiting.len() - 1);
        self.waiting[slot] = tile as u32;
        self.tail += usize::from((self.pending[tile] == 0) & (new != 0));
        self.pending[tile] |= new;
    }

    #[inline(always)]
    fn cross<const STEP: usize>(&mut self, tile: usize, cells: u64, into: &[u64]) {
        let next = [tile + 1, tile - 1, tile + self.tiling.across, tile - self.tiling.across][STEP];
        let new = Self::enter::<STEP>(&mut self.layers[self.layer + next], beyond::<STEP>(cells) & into[next]);
        self.line_up(next, new);
    }

    /// Takes each step from the cells that `allowed` has for it: out of the tile, and within it into `inside`.
    /// Returns the cells of the tile that are new.
    #[inline(always)]
    fn step(&mut self, patch: Patch, allowed: [u64; 4], inside: u64, into: &[u64]) -> u64 {
        #[inline(always)]
        fn by<const STEP: usize>(search: &mut Search<'_>, patch: Patch, allowed: [u64; 4], into: &[u64]) -> u64 {
            if allowed[STEP] != 0 {
                search.cross::<STEP>(patch.tile, patch.cells & allowed[STEP], into);
            }
            within::<STEP>(patch.cells & allowed[STEP])
        }
        let east = by::<EAST>(self, patch, allowed, into) & inside;
        let west = by::<WEST>(self, patch, allowed, into) & inside;
        let south = by::<SOUTH>(self, patch, allowed, into) & inside;
        let north = by::<NORTH>(self, patch, allowed, into) & inside;
        let state = &mut self.layers[self.layer + patch.tile];
        Self::enter::<EAST>(state, east)
            | Self::enter::<WEST>(state, west)
            | Self::enter::<SOUTH>(state, south)
            | Self::enter::<NORTH>(state, north)
    }

    /// Takes one step from each cell of the patches, a detour or not, into the given kind of cell.
    fn spread<const DETOUR: bool>(&mut self, patches: &[Patch], into: &[u64]) {
        for (place, &patch) in patches.iter().enumerate() {
            if let Some(soon) = patches.get(place + 6) {
                for tile in [soon.tile - self.tiling.across, soon.tile, soon.tile + self.tiling.across] {
                    prefetch(self.layers.entries(), self.layer + tile);
                    prefetch(self.pending, tile);
                    prefetch(into, tile);
                }
            }
            self.with_nearing(
                patch.tile,
                #[inline(always)]
                |search, nearing| {
                    let allowed = nearing.map(|cells| if DETOUR { !cells } else { cells });
                    let new = search.step(patch, allowed, into[patch.tile], into);
                    search.line_up(patch.tile, new);
                },
            );
        }
    }

    /// Floods open cells from the pending ones with no detour, and lists all that was new.
    fn flood(&mut self, reached: &mut Vec<Patch>) {
        let mut head = 0;
        while head < self.tail {
            let tile = self.waiting[head & (self.waiting.len() - 1)] as usize;
            head += 1;
            self.with_nearing(
                tile,
                #[inline(always)]
                |search, nearing| reached.push(search.flood_tile(tile, nearing)),
            );
        }
        self.tail = 0;
    }

    #[inline(always)]
    fn flood_tile(&mut self, tile: usize, nearing @ [east, west, south, north]: [u64; 4]) -> Patch {
        let open = &self.tiling.open[..];
        let free = open[tile] & !self.layers.touch(self.layer + tile)[0];
        let mut cells = std::mem::take(&mut self.pending[tile]);
        let grow = |cells: u64| {
            let sideways = within::<EAST>(cells & east) | within::<WEST>(cells & west);
            cells | (sideways | within::<SOUTH>(cells & south) | within::<NORTH>(cells & north)) & free
        };
        loop {
            let before = (0..7).fold(cells, |cells, _| grow(cells));
            cells = grow(before);
            if cells == before {
                break;
            }
        }
        // Steps that near the aim form no cycle, so any reached cell that leads to another may be its parent.
        self.step(Patch { tile, cells }, nearing, free, open);
        Patch { tile, cells }
    }

    /// Bars cells from the layers of more breaches, which can only reach them later.
    fn bar(&mut self, patches: &[Patch], layers: Range<usize>) {
        for patch in patches {
            for at in layers.clone().map(|layer| layer * self.tiling.open.len() + patch.tile) {
                if patch.cells & !self.layers[at][0] == 0 {
                    break;
                }
                self.layers.touch(at)[0] |= patch.cells;
            }
        }
    }

    /// The way back from a cell, which was reached with no fewer breaches than these.
    pub(super) fn trace(&self, mut cell: Cell, mut breaches: usize) -> Path {
        let mut path = vec![cell];
        while cell != self.origin {
            let Patch { tile, cells } = self.tiling.locate(cell);
            let [_, low, high] = self.layers[breaches * self.tiling.open.len() + tile];
            breaches -= usize::from(self.tiling.walls[tile] & cells != 0);
            match usize::from(low & cells != 0) + 2 * usize::from(high & cells != 0) {
                EAST => cell.col -= 1,
                WEST => cell.col += 1,
                SOUTH => cell.row -= 1,
                _ => cell.row += 1,
            }
            path.push(cell);
        }
        path
    }
}
