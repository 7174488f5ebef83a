//! Random maps and rules, and what the manual says of a step or a path on them.

use std::collections::HashSet;
use std::f64::consts::SQRT_2;

use fastrand::Rng;

use crate::testing::*;
use crate::{Breaches, Cell, Charge, Connectivity, Kind, Lattice, Mask, Raster, Region, Spacing, Terrain, Walk, Wrap};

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
    /// For each cell: right, down, down-right, down-left.
    lengths: Vec<[f64; 4]>,
    slope_lengths: Vec<[f64; 4]>,
    has_costs: bool,
    heights: Raster<'static>,
    hardness: Option<Raster<'static>>,
    passable: Mask,
    exits: Mask,
    neighbours: Vec<Vec<Cell>>,
}

fn raster(rng: &mut Rng, (rows, cols): (usize, usize), values: &[f64]) -> Raster<'static> {
    Raster::new(rows, cols, Vec::from_iter((0..rows * cols).map(|_| pick(rng, values)))).unwrap()
}

/// Lengths that differ by row, or by block too, and those of each cell.
fn spacing(rng: &mut Rng, (rows, cols): (usize, usize)) -> (Spacing, Vec<[f64; 4]>) {
    let (shift, blocks) = (rng.u32(..3), pick(rng, &[1, 2, cols]));
    let entries = Vec::from_iter((0..rows * blocks).map(|_| std::array::from_fn(|_| 0.5 + 3.0 * rng.f64())));
    let of_cell = |cell: Cell| entries[cell.row * blocks + (cell.col / 2usize.pow(shift)).min(blocks - 1)];
    let lengths = all_cells((rows, cols)).map(of_cell).collect();
    (Spacing::by_block(entries, blocks, shift).unwrap(), lengths)
}

impl Case {
    /// Unit costs, side steps, and walls about as dense as leave a way across.
    pub(super) fn maze(rng: &mut Rng, side: usize) -> Self {
        let shape @ (rows, cols) = (rng.usize(8..=side), rng.usize(8..=side));
        let (walls, solid) = (scatter(rng, shape, &[0.2, 0.3, 0.4, 0.5]), scatter(rng, shape, &[0.0, 0.1]));
        let terrain = Terrain::builder(rows, cols).walls(&walls).solid(&solid).build().unwrap();
        let lengths = vec![[1.0, 1.0, SQRT_2, SQRT_2]; rows * cols];
        Self {
            neighbours: all_cells(shape).map(|cell| lattice_neighbours(terrain.lattice, cell)).collect(),
            passable: walls.union(&solid).inverse(),
            exits: Mask::blank(rows, cols),
            heights: raster(rng, shape, &[0.0]),
            slope_lengths: lengths.clone(),
            has_costs: false,
            hardness: None,
            span: 1,
            unit: 1,
            lengths,
            terrain,
            shape,
        }
    }

    /// With `more_rules`, the mover may walk, keep off slopes, be large, or meet spans or hardness.
    pub(super) fn random(rng: &mut Rng, side: usize, more_rules: bool) -> Self {
        let lattice = match rng.u8(..3) {
            0 => any_lattice(rng, side),
            _ => {
                Lattice::new(rng.usize(1..=side), rng.usize(1..=side), pick(rng, &CONNECTIVITIES), Wrap::None).unwrap()
            }
        };
        let (shape @ (rows, cols), is_hex) = (lattice.layout.shape(), lattice.is_hex());
        let [walks, is_steep, is_large, is_hard, has_span, has_exits] =
            [4, 4, 8, 3, 2, 6].map(|odds| more_rules && rng.u8(..odds) == 0);
        let (walks, is_large) = (walks && !is_hex, is_large && lattice.is_flat());
        let (palette, has_costs) = (pick(rng, &PALETTES), rng.u8(..if walks { 3 } else { 30 }) > 0);
        let costs = raster(rng, shape, palette);
        let walls = scatter(rng, shape, if is_large { &[0.0, 0.05] } else { &[0.0, 0.1, 0.3, 0.5, 0.7] });
        let solid = scatter(rng, shape, &[0.0, 0.0, 0.15]);
        let diagonal = if walks || is_hex { SQRT_2 } else { pick(rng, &[1.0, SQRT_2, SQRT_2, 1.5, 2.0]) };
        let mut builder = Terrain::builder(rows, cols).walls(&walls).solid(&solid).diagonal(diagonal);
        builder = builder.connectivity(lattice.connectivity).charge(pick(rng, &[Charge::Enter, Charge::Mean]));
        let exits = scatter(rng, shape, if has_exits { &[0.1, 0.3] } else { &[0.0] });
        builder = if has_exits { builder.exits(&exits) } else { builder }.wrap(lattice.wrap);
        builder = if has_costs { builder.costs(&costs) } else { builder };
        let even = |diagonal: f64| vec![if is_hex { [1.0; 4] } else { [1.0, 1.0, diagonal, diagonal] }; rows * cols];
        let (mut lengths, mut slope_lengths) = (even(diagonal), even(SQRT_2));
        if rng.u8(..8) == 0 && !is_hex {
            let (spacing, own) = spacing(rng, shape);
            (builder, lengths, slope_lengths) = (builder.spacing(spacing), own.clone(), own);
        }
        if is_steep && rng.u8(..4) == 0 {
            let (spacing, own) = spacing(rng, shape);
            (builder, slope_lengths) = (builder.slope_spacing(spacing), own);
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
        let neighbours = all_cells(shape).map(|cell| lattice_neighbours(lattice, cell)).collect();
        Self {
            terrain,
            shape,
            span,
            unit,
            lengths,
            slope_lengths,
            has_costs,
            heights,
            hardness,
            passable,
            exits,
            neighbours,
        }
    }

    pub(super) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        self.neighbours[self.at(cell)].iter().copied()
    }

    pub(super) fn is_exit(&self, cell: Cell) -> bool {
        self.exits.contains(cell)
    }

    /// The rows down and columns right of a step between neighbours.
    pub(super) fn way(&self, from: Cell, to: Cell) -> (i32, i32) {
        let way = |from: usize, to: usize| match to as i32 - from as i32 {
            near @ -1..=1 => near,
            round => -round.signum(),
        };
        (way(from.row, to.row), way(from.col, to.col))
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
            Connectivity::Eight | Connectivity::Hex => true,
            _ => !slanted || (self.open(Cell::new(from.row, to.col)) && self.open(Cell::new(to.row, from.col))),
        };
        if !allowed || !(self.open(to) || self.wall(to).is_some()) {
            return None;
        }
        let (owner, way) =
            if self.way(from, to) > (0, 0) { (from, self.way(from, to)) } else { (to, self.way(to, from)) };
        let kind = [(0, 1), (1, 0), (1, 1), (1, -1)].iter().position(|&other| other == way).unwrap();
        let (length, run) = (self.lengths[self.at(owner)][kind], self.slope_lengths[self.at(owner)][kind]);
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
        assert!(path.windows(2).all(|pair| self.neighbours(pair[0]).any(|next| next == pair[1])));
        assert!(path.iter().skip(1).rev().skip(1).all(|&cell| !self.is_exit(cell)), "it passes an exit");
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
                for from in reached.clone().into_iter().filter(|&from| from == stretch[0] || !self.is_exit(from)) {
                    reached.extend(self.neighbours(from).filter(|&to| is_free(from, to)));
                }
            }
            assert!(!reached.contains(stretch.last().unwrap()), "{stretch:?} takes a needless step");
        }
    }

    pub(super) fn is_exact(&self, cost: f64) -> bool {
        self.terrain.has_exact_sums() && cost < 2f64.powi(52)
    }
}
