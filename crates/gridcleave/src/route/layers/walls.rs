//! Takes one step into every wall at once, a row at a time, in loops that become vector code.

use fearless_simd::dispatch;

use crate::grid::{Heights, Prices, STEPS, bits_of};
use crate::route::query::Query;
use crate::route::step::AnyStepCosts;
use crate::sweep::{Line, Plan, SIDE, Surface, Tiling};
use crate::{Cell, Mask, Result, Terrain, threads};

/// The numbers that a thread holds for each column.
pub(super) const NUMBERS_PER_COLUMN: u64 = 19;

/// Lowers each wall's cost by a step from its neighbours' costs as they were. Tells whether any fell.
pub(super) fn enter(query: &Query<'_>, breachable: &Mask, surface: &mut Surface<f64>, plan: &Plan<'_>) -> Result<bool> {
    let (terrain, (rows, cols)) = (query.terrain, query.terrain.layout.shape());
    let beside = |row: usize, step: usize| {
        let next = terrain.lattice.stepped(Cell::new(row, 0), step)?;
        Some(surface.values()[next.row * cols..][..cols].to_vec())
    };
    let mut bands = Vec::from_iter((0..rows).step_by(Tiling::ROWS).map(|first| Band {
        first,
        edges: [beside(first, 0), beside(rows.min(first + Tiling::ROWS) - 1, 4)],
        keys: vec![f64::INFINITY; cols.div_ceil(Tiling::ROWS)],
        has_fallen: false,
    }));
    let (terrain, steps) = (query.terrain, &query.step_costs());
    let work = |walls: &mut Option<_>, (band, costs): (&mut Band, &mut [f64])| {
        let walls = walls.get_or_insert_with(|| Walls::new(terrain, steps, breachable));
        dispatch!(plan.vectors, _ => walls.enter(band, costs, plan.limit));
        Ok(())
    };
    let items = bands.iter_mut().zip(surface.values_mut().chunks_mut(Tiling::ROWS * cols));
    threads::share(items, plan.threads_for(rows * cols), |_| plan.control.report(0.0), work)?;
    for band in &bands {
        let keys = (0..).step_by(Tiling::ROWS).zip(&band.keys).filter(|(_, key)| key.is_finite());
        keys.for_each(|(col, &key)| surface.wake(Cell::new(band.first, col), key));
    }
    Ok(bands.iter().any(|band| band.has_fallen))
}

/// A row of tiles.
struct Band {
    first: usize,
    /// The costs of the rows above and below it, unless those are off the map.
    edges: [Option<Vec<f64>>; 2],
    /// For each tile, the least cost of a fallen wall that leads to an open cell.
    keys: Vec<f64>,
    has_fallen: bool,
}

/// A row of the map with its rim, and room for a last line.
#[derive(Clone)]
struct Row {
    /// As they were before the step.
    costs: Vec<f64>,
    prices: Vec<f64>,
    heights: Vec<f64>,
}

/// A thread's buffers.
struct Walls<'a> {
    terrain: &'a Terrain,
    steps: &'a AnyStepCosts<'a>,
    breachable: &'a Mask,
    /// The row above, the row itself, and the row below.
    rows: [Row; 3],
    /// For each of [`STEPS`], its length from each cell of the row.
    lengths: [Vec<f64>; 8],
}

#[inline(always)]
fn line<T>(entries: &[T], first: usize) -> &[T; SIDE] {
    entries[first..].first_chunk().expect("a row has room for a last line")
}

#[inline(always)]
fn lanes<T: Copy + Default>(each: impl Fn(usize) -> T) -> [T; SIDE] {
    let mut line = [T::default(); SIDE];
    for (lane, entry) in line.iter_mut().enumerate() {
        *entry = each(lane);
    }
    line
}

/// A bit for each lane that passes the test.
#[inline(always)]
fn bits(test: impl Fn(usize) -> bool) -> u32 {
    let mut bits = 0;
    for lane in 0..SIDE {
        bits |= u32::from(test(lane)) << lane;
    }
    bits
}

#[inline(always)]
fn moves_from(moves: &[u8], index: usize) -> [u8; SIDE] {
    moves[index..].first_chunk().copied().unwrap_or_else(|| lanes(|lane| moves.get(index + lane).copied().unwrap_or(0)))
}

#[inline(always)]
fn convert<T: Copy + Into<f64>>(from: &[T], to: &mut [f64]) {
    for (to, &from) in to.iter_mut().zip(from) {
        *to = from.into();
    }
}

impl<'a> Walls<'a> {
    fn new(terrain: &'a Terrain, steps: &'a AnyStepCosts<'a>, breachable: &'a Mask) -> Self {
        let len = terrain.layout.stride + SIDE;
        let row =
            Row { costs: vec![f64::INFINITY; len], prices: vec![terrain.costs.least; len], heights: vec![0.0; len] };
        let (rows, lengths) = (std::array::from_fn(|_| row.clone()), std::array::from_fn(|_| vec![1.0; len]));
        Self { terrain, steps, breachable, rows, lengths }
    }

    #[inline(always)]
    fn enter(&mut self, band: &mut Band, costs: &mut [f64], limit: f64) {
        let (terrain, cols) = (self.terrain, self.terrain.cols());
        self.advance(band.first, band.edges[0].as_deref());
        self.advance(band.first + 1, Some(&costs[..cols]));
        for (row, start) in (band.first..).zip((0..costs.len()).step_by(cols)) {
            self.advance(row + 2, costs.get(start + cols..start + 2 * cols).or(band.edges[1].as_deref()));
            if row == band.first || terrain.spacing.entries().len() > 1 {
                self.measure(row);
            }
            for col in (0..cols).step_by(SIDE) {
                let (first, count) = (Cell::new(row, col), SIDE.min(cols - col));
                let walls = self.breachable.window(row * cols + col) as u32 & u32::MAX >> (SIDE - count);
                if walls == 0 || !self.is_near_a_way(col) {
                    continue;
                }
                let (offers, known) = (self.offers(first), line(&self.rows[1].costs, col + 1));
                let fallen = walls & bits(|lane| (offers[lane] < known[lane]) & (offers[lane] <= limit));
                if fallen == 0 {
                    continue;
                }
                let lowered = lanes(|lane| if fallen >> lane & 1 == 1 { offers[lane] } else { known[lane] });
                match costs[start + col..].first_chunk_mut().filter(|_| count == SIDE) {
                    Some(whole) => *whole = lowered,
                    None => costs[start + col..][..count].copy_from_slice(&lowered[..count]),
                }
                let open_moves = moves_from(terrain.open_moves(), terrain.layout.index(first));
                for lane in bits_of((fallen & bits(|lane| open_moves[lane] != 0)).into()) {
                    let key = &mut band.keys[(col + lane) / Tiling::ROWS];
                    *key = if lowered[lane] < *key { lowered[lane] } else { *key };
                }
                band.has_fallen = true;
            }
        }
    }

    /// Whether any neighbour of the row's cells from this column on has a cost.
    #[inline(always)]
    fn is_near_a_way(&self, col: usize) -> bool {
        let is_reached =
            |row: &Row| row.costs[col..][..SIDE + 2].iter().fold(false, |any, &cost| any | (cost < f64::INFINITY));
        is_reached(&self.rows[1]) || is_reached(&self.rows[0]) || is_reached(&self.rows[2])
    }

    /// Moves down to this rimmed row, which has these costs unless it is off the map.
    #[inline(always)]
    fn advance(&mut self, rimmed_row: usize, costs: Option<&[f64]>) {
        self.rows.rotate_left(1);
        let (terrain, row, stride) = (self.terrain, &mut self.rows[2], self.terrain.layout.stride);
        match costs {
            Some(costs) => row.costs[1..stride - 1].copy_from_slice(costs),
            None => row.costs.fill(f64::INFINITY),
        }
        if terrain.wrap().joins_columns() {
            (row.costs[0], row.costs[stride - 1]) = (row.costs[stride - 2], row.costs[1]);
        }
        let indices = rimmed_row * stride..(rimmed_row + 1) * stride;
        match &terrain.costs.prices {
            Prices::Same => {}
            Prices::Bytes(prices) => convert(&prices[indices.clone()], &mut row.prices),
            Prices::Singles(prices) => convert(&prices[indices.clone()], &mut row.prices),
            Prices::Doubles(prices) => convert(&prices[indices.clone()], &mut row.prices),
        }
        match terrain.walk().and(terrain.relief.as_ref()).map(|relief| &relief.heights) {
            None => {}
            Some(Heights::Singles(heights)) => convert(&heights[indices], &mut row.heights),
            Some(Heights::Doubles(heights)) => convert(&heights[indices], &mut row.heights),
        }
    }

    fn measure(&mut self, row: usize) {
        let Terrain { spacing, lattice, layout, .. } = self.terrain;
        for cols in spacing.even_runs(layout.cols) {
            let lengths = spacing.steps_from(*lattice, Cell::new(row, cols.start));
            self.lengths.iter_mut().zip(lengths).for_each(|(all, length)| all[cols.clone()].fill(length));
        }
    }

    /// The least that a step offers to each of some cells of the row.
    #[inline(always)]
    fn offers(&self, first: Cell) -> Line<f64> {
        let (here, [left, entered]) = (&self.rows[1], self.steps.shares());
        let moves = moves_from(self.terrain.all_moves(), self.terrain.layout.index(first));
        let (moves, own) = (lanes(|lane| u64::from(moves[lane])), line(&here.prices, first.col + 1));
        let (entering, mut least) = (lanes(|lane| entered * own[lane]), [f64::INFINITY; SIDE]);
        for step in self.terrain.neighbourhood().steps() {
            // A step is allowed both ways or neither, and is as long.
            let (from, col) = (&self.rows[(1 + STEPS[step].0) as usize], first.col + (1 + STEPS[step].1) as usize);
            let (lengths, prices, costs) =
                (line(&self.lengths[step], first.col), line(&from.prices, col), line(&from.costs, col));
            let leaving = lanes(|lane| left * prices[lane]);
            let paid = if self.terrain.walk().is_some() {
                let heights = [line(&from.heights, col), line(&here.heights, first.col + 1)];
                self.steps.walks(lengths, [&leaving, &entering], heights)
            } else {
                lanes(|lane| lengths[lane] * (leaving[lane] + entering[lane]))
            };
            for lane in 0..SIDE {
                let offer = costs[lane] + paid[lane];
                let is_better = (moves[lane] & 1 << step != 0) & (offer < least[lane]);
                least[lane] = if is_better { offer } else { least[lane] };
            }
        }
        least
    }
}
