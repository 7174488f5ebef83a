//! Sweeps over tiles: the engine for whole surfaces, such as cost distances and flood levels.
//!
//! A [`Rule`] says what a cell is offered by its neighbours, and never offers less than their own values. A [`Surface`]
//! is *settled* when no offer is below a cell's value. Cells may be relaxed in any order, so a tile of 30×30 is copied
//! with its *halo*, the ring of cells round it, into the first cache, and swept down, up, right and left with vectors
//! until nothing changes (Zhao, "A fast sweeping method for eikonal equations", 2005). A tile waits in a priority queue
//! while a neighbour could lower one of its cells, keyed by the least such offer (Chacon and Vladimirsky, "Fast
//! two-scale methods for eikonal equations", 2012). Threads take the cheapest tiles that do not touch.
//!
//! Where an offer never falls as a value rises, the settled surface is unique, to the last bit. Other rules get a fixed
//! order of tiles. Vectors of every width do the same sums, so no answer depends on the threads or the processor.
//!
//! Each visit in the queue's order fixes a cell on its tile's edge, so the time is linear in the cells. Real maps take
//! one to three visits a tile. Mazes take dozens, and there a search may give up in favour of one that has a queue.

mod plane;
mod schedule;
mod shared;
mod tile;
mod window;
mod workers;

use fearless_simd::{Level, Simd};

pub(crate) use plane::{Float, Line, Pair, Plane, SIDE, Vector, each_vector, load, most, store};
use schedule::Waiting;
pub(crate) use tile::{Pass, sources};
pub(crate) use window::{Tiling, Window};

use crate::{Cell, Control, Lattice, Result, threads};

/// What each cell is offered by its neighbours.
pub(crate) trait Rule: Sync {
    type Value: Float;
    /// What the rule knows of one tile. Each thread has one.
    type Tile;

    /// Whether an offer never falls as a neighbour's value rises, not even by rounding.
    const IS_MONOTONE: bool = true;
    /// Whether an offer takes so long to work out that it pays to ask first if any source is below its cell.
    const IS_SLOW: bool = false;

    fn tile(&self) -> Self::Tile;

    /// Reads the window's part of the map.
    fn load<S: Simd>(&self, simd: S, window: &Window, tile: &mut Self::Tile);

    /// What a pass of this heading offers to the cells from some lane on, given the values of their [`sources`]: one
    /// offer for each.
    /// No offer is NaN. A cell that is blocked or off the map is offered `inf`.
    fn offers<S: Simd>(&self, simd: S, tile: &Self::Tile, heading: usize) -> impl Offers<Self::Value, S>;
}

/// See [`Rule::offers`].
pub(crate) trait Offers<T: Float, S: Simd>: Fn(Pass, usize, [Vector<T, S>; 3]) -> [Vector<T, S>; 3] {}

impl<T: Float, S: Simd, F: Fn(Pass, usize, [Vector<T, S>; 3]) -> [Vector<T, S>; 3]> Offers<T, S> for F {}

/// How far to settle a surface, and with what.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub(crate) control: &'a Control,
    pub(crate) threads: usize,
    pub(crate) vectors: Level,
    /// Greater values need not be settled.
    pub(crate) limit: f64,
    /// Nor need those above the least value of these cells or, with `needs_all`, above the greatest.
    pub(crate) targets: &'a [Cell],
    pub(crate) needs_all: bool,
    /// Whether to give up where the sweeps are slower than a search with a queue.
    pub(crate) may_give_up: bool,
}

impl<'a> Plan<'a> {
    /// To settle every cell.
    pub(crate) fn new(control: &'a Control) -> Self {
        Self {
            control,
            threads: control.thread_count(),
            vectors: Level::new(),
            limit: f64::MAX,
            targets: &[],
            needs_all: false,
            may_give_up: false,
        }
    }

    /// The threads that one pass over this many cells is worth.
    pub(crate) fn threads_for(&self, cells: usize) -> usize {
        self.threads.min(cells >> 17)
    }
}

/// A value for each cell, and the tiles in which some value may yet fall.
#[derive(Clone)]
pub(crate) struct Surface<T> {
    tiling: Tiling,
    values: Vec<T>,
    waiting: Vec<Waiting>,
}

impl<T: Float> Surface<T> {
    /// Every value is `inf`.
    pub(crate) fn new(lattice: Lattice, plan: &Plan<'_>) -> Result<Self> {
        let (tiling, cells) = (Tiling::new(lattice), lattice.layout.rows * lattice.layout.cols);
        let mut values = crate::memory::filled(T::default(), cells);
        let fill = |(): &mut (), part: &mut [T]| {
            part.fill(T::INFINITY);
            Ok(())
        };
        threads::share(values.chunks_mut(1 << 19), plan.threads_for(cells / 4), |_| plan.control.report(0.0), fill)?;
        Ok(Self { tiling, values, waiting: vec![Waiting::IDLE; tiling.len()] })
    }

    /// Lowers a cell's value, unless it is as low already.
    #[inline]
    pub(crate) fn lower(&mut self, cell: Cell, value: T) {
        let known = &mut self.values[self.tiling.position(cell)];
        if value < *known {
            *known = value;
            self.wake(cell, value);
        }
    }

    /// Relaxes cells until the plan is met. Returns the value up to which all are settled; a greater one is that of
    /// some way, but perhaps not the best. `None` if it gave up.
    pub(crate) fn settle<R: Rule<Value = T>>(&mut self, rule: &R, plan: &Plan<'_>) -> Result<Option<f64>> {
        workers::settle(self, rule, plan)
    }

    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> T {
        self.values[self.tiling.position(cell)]
    }

    /// The values, row after row.
    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    /// Whoever lowers one of these must [wake](Surface::wake) its cell, if others could follow from it.
    pub(crate) fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    #[inline]
    pub(crate) fn wake(&mut self, cell: Cell, value: T) {
        self.waiting[self.tiling.tile_of(cell)].seed(value.into());
    }

    pub(crate) fn into_values(self) -> Vec<T> {
        self.values
    }
}
