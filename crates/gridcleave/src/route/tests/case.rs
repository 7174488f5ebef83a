//! Random maps and rules, and what the manual says of a step or a path on them.

use std::collections::HashSet;
use std::f64::consts::SQRT_2;

use fastrand::Rng;

use crate::testing::*;
use crate::{Breaches, Cell, Charge, Connectivity, Kind, Mask, Raster, Region, Spacing, Terrain, Walk};

const PALETTES: [&[f64]; 11] = [
    &[1.0],
    &[1.0],
    &[1.0],
    &[2.5, 2.5, 2.5, 2.5, f64::INFINITY],
    &[0.0],
    &[0.0, 1.0, 2.0, 3.0],
    &[0.0, 0.0, 5.0],
    &[1.0, 1.0, 5.0, 300.0],
    &[1.0, 2.0, 3.0, 4.0, 9.0],
    &[0.1, 0.3, 1.7, f64::INFINITY, 0.1, 2.0],
    &[1e-9, 1.0, 1e15, 0.0],
];

pub(super) struct Case {
    pub(super) terrain: Terrain,
    pub(super) shape: (usize, usize),
    pub(super) span: usize,
    /// Every hardness is 1, 2 or 3 times this.
    pub(super) unit: usize,
    /// For each row: right, down, down-right, down-left.
    lengths: Vec<[f64; 4]>,
    slope_lengths: Vec<[f64; 4]>,
    has_costs: bool,
    heights: Raster<'static>,
    hardness: Option<Raster<'static>>,
    passable: Mask,
}

fn raster(rng: &mut Rng, (rows, cols): (usize, usize), values: &[f64]) -> Raster<'static> {
    Raster::new(rows, cols, Vec::from_iter((0..rows * cols).map(|_| pick(rng, values)))).unwrap()
}

impl Case {
    /// With `more_rules`, the mover may walk, keep off slopes, be large, or meet spans or hardness.
    pub(super) fn random(rng: &mut Rng, side: usize, more_rules: bool) -> Self {
        let shape @ (rows, cols) = (rng.usize(1..=side), rng.usize(1..=side));
        let [walks, is_steep, is_large, is_hard, has_span] =
            [4, 4, 8, 3, 2].map(|odds| more_rules && rng.u8(..odds) == 0);
        let (palette, has_costs) = (pick(rng, &PALETTES), rng.u8(..if walks { 3 } else { 30 }) > 0);
        let costs = raster(rng, shape, palette);
        let walls = scatter(rng, shape, if is_large { &[0.0, 0.05] } else { &[0.0, 0.1, 0.3, 0.5, 0.7] });
        let solid = scatter(rng, shape, &[0.0, 0.0, 0.15]);
        let diagonal = if walks { SQRT_2 } else { pick(rng, &[1.0, SQRT_2, SQRT_2, 1.5, 2.0]) };
        let mut builder = Terrain::builder(rows, cols).walls(&walls).solid(&solid).diagonal(diagonal);
        builder = builder.connectivity(pick(rng, &CONNECTIVITIES)).charge(pick(rng, &[Charge::Enter, Charge::Mean]));
        builder = if has_costs { builder.costs(&costs) } else { builder };
        let mut lengths = vec![[1.0, 1.0, diagonal, diagonal]; rows];
        let mut slope_lengths = vec![[1.0, 1.0, SQRT_2, SQRT_2]; rows];
        if rng.u8(..8) == 0 {
            lengths.fill_with(|| std::array::from_fn(|_| 0.5 + 3.0 * rng.f64()));
            slope_lengths.clone_from(&lengths);
            builder = builder.spacing(Spacing::by_row(lengths.clone()).unwrap());
        }
        if is_steep && rng.u8(..4) == 0 {
            slope_lengths.fill_with(|| std::array::from_fn(|_| 0.5 + 3.0 * rng.f64()));
            builder = builder.slope_spacing(Spacing::by_row(slope_lengths.clone()).unwrap());
        }
        let levels: [&[f64]; 2] = [&[0.0, 0.125, 0.25, 1.0, 0.0, 0.25, f64::NAN], &[-0.1, 0.0, 0.2, 0.3, 0.9, 2.0]];
        let levels = pick(rng, &levels);
        let heights = raster(rng, shape, levels);
        builder = if walks || is_steep { builder.elevation(&heights) } else { builder };
        builder = if walks { builder.walk(pick(rng, &[Walk::Tobler, Walk::Naismith])) } else { builder };
        builder = if is_steep { builder.max_slope(pick(rng, &[0.0, 15.0, 30.0, 45.0, 90.0])) } else { builder };
        builder = builder.size(if is_large { rng.usize(2..5) } else { 1 });
        let unit = if is_hard { pick(rng, &[1, 1_000_000, 1_400_000_000]) } else { 1 };
        let hardness = is_hard.then(|| raster(rng, shape, &[1.0, 2.0, 3.0].map(|times| times * unit as f64)));
        let terrain = hardness.iter().fold(builder, |builder, hardness| builder.hardness(hardness)).build().unwrap();
        let span = if has_span && !is_hard { pick(rng, &[2, 2, 3, 3, 4, 7]) } else { 1 };
        let covered = |at: Cell| {
            all_cells((terrain.size(), terrain.size())).map(move |by| Cell::new(at.row + by.row, at.col + by.col))
        };
        let fits = |at: Cell| covered(at).all(|cell| terrain.kind(cell) == Kind::Open);
        let passable = Mask::from_fn(rows, cols, |at| fits(at) && terrain.cost(at).unwrap().is_finite()).unwrap();
        Self { terrain, shape, span, unit, lengths, slope_lengths, has_costs, heights, hardness, passable }
    }

    pub(super) fn region(&self, rng: &mut Rng) -> Region {
        (0..pick(rng, &[1, 1, 1, 3])).map(|_| any_cell(rng, self.shape)).collect()
    }

    /// Budgets that go with the map.
    pub(super) fn budgets(&self, rng: &mut Rng) -> Vec<Breaches> {
        let at_most = |units: usize| Breaches::AtMost(units * self.unit + self.unit / 2);
        let all = [Breaches::AtMost(0), at_most(1), at_most(rng.usize(2..7)), Breaches::Any, Breaches::Fewest];
        all[..if self.terrain.size() > 1 { 1 } else { 5 }].to_vec()
    }

    pub(super) fn at(&self, cell: Cell) -> usize {
        cell.row * self.shape.1 + cell.col
    }

    pub(super) fn open(&self, cell: Cell) -> bool {
        self.passable.contains(cell)
    }

    /// For a wall that can be breached, its hardness in units.
    pub(super) fn wall(&self, cell: Cell) -> Option<usize> {
        let is_wall = self.terrain.kind(cell) == Kind::Wall && self.terrain.cost(cell)?.is_finite();
        let units = self.hardness.as_ref().map_or(1, |hardness| hardness.get(cell).unwrap() as usize / self.unit);
        (is_wall && self.terrain.size() == 1).then_some(units)
    }

    /// What a step between neighbours costs, if it is allowed.
    pub(super) fn step(&self, from: Cell, to: Cell) -> Option<f64> {
        let terrain = &self.terrain;
        let slanted = from.row != to.row && from.col != to.col;
        let allowed = match terrain.connectivity() {
            Connectivity::Four => !slanted,
            Connectivity::Eight => true,
            _ => !slanted || (self.open(Cell::new(from.row, to.col)) && self.open(Cell::new(to.row, from.col))),
        };
        if !allowed || !(self.open(to) || self.wall(to).is_some()) {
            return None;
        }
        let kind = if slanted {
            2 + usize::from((from.row < to.row) != (from.col < to.col))
        } else {
            usize::from(from.row != to.row)
        };
        let (length, run) = (self.lengths[from.row.min(to.row)][kind], self.slope_lengths[from.row.min(to.row)][kind]);
        let (left, entered) = (terrain.cost(from).unwrap(), terrain.cost(to).unwrap());
        let paid = if terrain.charge() == Charge::Mean { (left + entered) / 2.0 } else { entered };
        let rise = || self.heights.get(to).unwrap() - self.heights.get(from).unwrap();
        if terrain.max_slope().is_some_and(|degrees| rise().abs().atan2(run).to_degrees() > degrees + 1e-12) {
            return None;
        }
        Some(match terrain.walk() {
            None => length * paid,
            Some(Walk::Tobler) => paid * 0.6 * length * (3.5 * (rise() / length + 0.05).abs()).exp(),
            Some(Walk::Naismith) => {
                let per_metre = match rise() / length {
                    0.0.. => 6.0,
                    -0.2125.. => 1.9998,
                    _ => -1.9998,
                };
                f64::from(self.has_costs) * paid * length + 0.72 * length + per_metre * rise()
            }
        })
    }

    /// Checks that a path takes allowed steps and no cell twice. Returns its cost, and what it takes from the budget.
    pub(super) fn follow(&self, path: &[Cell]) -> (f64, usize) {
        assert!(path.windows(2).all(|pair| neighbours(pair[0], self.shape, true).any(|next| next == pair[1])));
        assert_eq!(HashSet::<&Cell>::from_iter(path).len(), path.len(), "a cell is visited twice");
        let cost = path.windows(2).map(|pair| self.step(pair[0], pair[1]).unwrap()).sum();
        let runs = path.split(|&cell| self.open(cell));
        let units = runs.map(|run| run.iter().map(|&cell| self.wall(cell).unwrap()).sum::<usize>().div_ceil(self.span));
        (cost, self.unit * units.sum::<usize>())
    }

    /// Checks that no stretch of free steps over open cells could be shorter.
    pub(super) fn check_free_steps(&self, path: &[Cell]) {
        let is_free = |from: Cell, to: Cell| self.open(from) && self.open(to) && self.step(from, to) == Some(0.0);
        for stretch in path.chunk_by(|&from, &to| is_free(from, to)).filter(|stretch| stretch.len() > 2) {
            let mut reached = HashSet::from([stretch[0]]);
            for _ in 2..stretch.len() {
                for from in reached.clone() {
                    reached.extend(neighbours(from, self.shape, true).filter(|&to| is_free(from, to)));
                }
            }
            assert!(!reached.contains(stretch.last().unwrap()), "{stretch:?} takes a needless step");
        }
    }

    pub(super) fn is_exact(&self, cost: f64) -> bool {
        self.terrain.has_exact_sums() && cost < 2f64.powi(52)
    }
}
