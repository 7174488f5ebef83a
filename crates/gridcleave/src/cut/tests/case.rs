//! Random questions, and what can be checked of their answers by plain floods.

use std::collections::HashMap;

use fastrand::Rng;

use super::super::*;
use crate::testing::*;
use crate::{Connectivity, Kind, Lattice, Raster, Wrap};

/// For each engine, how often it answered, and how often it gave up.
#[derive(Debug, Default)]
pub(super) struct Runs {
    pub(super) answered: [usize; Engine::ALL.len()],
    pub(super) gave_up: [usize; Engine::ALL.len()],
}

impl Runs {
    /// The answer of this engine, or where it does not apply or gives up, of the flow engine.
    pub(super) fn force(&mut self, engine: Engine, problem: &Problem<'_>, options: &CutOptions) -> Cut {
        let tried = std::cell::RefCell::new(Vec::new());
        let is_allowed = |other: Engine| {
            tried.borrow_mut().extend((other == engine || other == Engine::Flow).then_some(other));
            other == engine
        };
        let cut = answer(problem, options, &is_allowed).unwrap();
        match *tried.into_inner() {
            [only] if only == engine => self.answered[engine as usize] += 1,
            [_, _] => self.gave_up[engine as usize] += 1,
            _ => {}
        }
        cut
    }
}

pub(super) struct Case {
    pub(super) shape: (usize, usize),
    pub(super) terrain: Terrain,
    pub(super) source: Mask,
    /// `None` for the outside.
    pub(super) target: Option<Mask>,
    pub(super) no_build: Mask,
    pub(super) protect: Option<Mask>,
}

impl Case {
    pub(super) fn random(rng: &mut Rng, side: usize) -> Self {
        let shape @ (rows, cols) = (rng.usize(1 + side / 3..=side), rng.usize(side / 4..=side).max(1));
        let palettes: [&[f64]; 12] = [
            &[1.0],
            &[2.5],
            &[1.0],
            &[1.0],
            &[0.0],
            &[1.0, 2.0, 3.0],
            &[1.0, 9.0, 40.0, 200.0, 7.0, 77.0],
            &[0.0, 1.0, 5.0, 2.0, f64::INFINITY],
            &[0.1, 0.3, 1.7, 2.0],
            &[3.0, 5000.0, 1e9, 4e11],
            &[1e-9, 3e-9, 1.0, 1e15, 1e15],
            &[5e-324, 1e-300, 1e-30, 1e100, 1e280],
        ];
        let palette = pick(rng, &palettes);
        let mut costs = Vec::from_iter((0..rows * cols).map(|_| pick(rng, palette)));
        let centre = Cell::new(rows / 2, cols / 2);
        // A cheap spiral, or cheap rings with gaps, make the barrier wind across any straight line.
        let winding = side > 8 && rng.u8(..3) == 0;
        if winding {
            let (pitch, twist, gaps) =
                (2.0 + 3.0 * rng.f64(), pick(rng, &[0.0, 1.0, -1.0, 2.0]), pick(rng, &[0.0, 0.05]));
            let dear = pick(rng, &[30.0, 1000.0, 1e6]);
            for (cell, cost) in all_cells(shape).zip(&mut costs) {
                let (down, right) = (cell.row as f64 - centre.row as f64, cell.col as f64 - centre.col as f64);
                let turn = down.hypot(right) / pitch + twist * down.atan2(right) / std::f64::consts::TAU;
                *cost = if turn.rem_euclid(1.0) < 0.5 && rng.f64() >= gaps { f64::from(rng.u8(1..3)) } else { dear };
            }
        }
        let region = |rng: &mut Rng, first: Cell| {
            let mut mask = Mask::new(rows, cols).unwrap();
            for part in 0..pick(rng, &[1, 1, 1, 2, 3]) {
                let corner = if part == 0 { first } else { any_cell(rng, shape) };
                let opposite = Cell::new(
                    (corner.row + rng.usize(..=side / 6)).min(rows - 1),
                    (corner.col + rng.usize(..=side / 6)).min(cols - 1),
                );
                mask.insert_rect(corner, opposite).unwrap();
            }
            // Some patches are rings, with a hole.
            if side > 8 && rng.u8(..8) == 0 { mask.grown(3).without(&mask.grown(2)) } else { mask }
        };
        let border = Mask::from_fn(rows, cols, |cell| is_border(cell, shape)).unwrap();
        let first = if winding || rng.bool() { centre } else { any_cell(rng, shape) };
        let source = region(rng, first);
        let first = any_cell(rng, shape);
        let target = match rng.u8(..5) {
            0 => None,
            1 => Some(border.intersection(&scatter(rng, shape, &[0.2, 1.0]))),
            _ => Some(region(rng, first)),
        };
        let thick = usize::from(side > 8 && rng.bool());
        let walls = scatter(rng, shape, if thick == 1 { &[0.01, 0.04] } else { &[0.0, 0.1, 0.3] }).grown(thick);
        let (solid, no_build) = (scatter(rng, shape, &[0.0, 0.0, 0.05]), scatter(rng, shape, &[0.0, 0.0, 0.15]));
        let costs = Raster::new(rows, cols, costs).unwrap();
        let builder = Terrain::builder(rows, cols).walls(&walls).solid(&solid).costs(&costs);
        Self {
            shape,
            terrain: builder.connectivity(pick(rng, &CONNECTIVITIES)).build().unwrap(),
            source,
            target,
            no_build,
            protect: None,
        }
    }

    /// The same question on a hexagonal or wrapped map, if its shape allows that one.
    pub(super) fn with_lattice(self, rng: &mut Rng) -> Self {
        let (rows, cols) = self.shape;
        let connectivity = pick(rng, &[self.terrain.connectivity(), Connectivity::Hex]);
        let flat = if connectivity == Connectivity::Hex { Wrap::None } else { Wrap::X };
        let wrap = pick(rng, &[flat, flat, flat, Wrap::X, Wrap::Y, Wrap::Xy]);
        if Lattice::new(rows, cols, connectivity, wrap).is_err() {
            return self;
        }
        let costs = Vec::from_iter(all_cells(self.shape).map(|cell| self.terrain.cost(cell).unwrap_or(f64::NAN)));
        let costs = Raster::new(rows, cols, costs).unwrap();
        let builder = Terrain::builder(rows, cols).walls(self.terrain.walls()).costs(&costs);
        Self { terrain: builder.connectivity(connectivity).wrap(wrap).build().unwrap(), ..self }
    }

    /// Specks are added to the source, and at times to the target, so that rings touch, share cells and nest.
    pub(super) fn with_more_patches(self, rng: &mut Rng) -> Self {
        let inner = Mask::from_fn(self.shape.0, self.shape.1, |cell| !is_border(cell, self.shape)).unwrap();
        let far_from = |region: Option<&Mask>| region.map_or(inner.clone(), |region| region.grown(2).inverse());
        let specks = scatter(rng, self.shape, &[0.01, 0.03, 0.1]).intersection(&far_from(self.target.as_ref()));
        let source = self.source.union(&specks);
        let specks = scatter(rng, self.shape, &[0.0, 0.01, 0.1]).intersection(&far_from(Some(&source)));
        Self { source, target: self.target.map(|target| target.union(&specks)), ..self }
    }

    /// The source's cells, or some of them, become protected ones.
    pub(super) fn with_protect(self, rng: &mut Rng) -> Self {
        let source = self.source.intersection(&scatter(rng, self.shape, &[0.0, 0.0, 0.3]));
        let protect = self.source.union(&scatter(rng, self.shape, &[0.0, 0.0, 0.03]));
        Self { source, protect: Some(protect), ..self }
    }

    pub(super) fn guarded(&self) -> Mask {
        self.protect.as_ref().map_or(self.source.clone(), |protect| protect.union(&self.source))
    }

    pub(super) fn question(&self) -> (Region, Target, CutOptions) {
        let mut options = CutOptions::default().no_build(self.no_build.clone());
        if let Some(protect) = &self.protect {
            options = options.protect(protect.clone());
        }
        (self.source.clone().into(), self.target.clone().map_or(Target::Outside, Target::from), options)
    }

    /// Every set of blockable cells that seals.
    pub(super) fn all_cuts(&self) -> impl Iterator<Item = Vec<Cell>> {
        let choices = Vec::from_iter(all_cells(self.shape).filter(|&cell| self.blockable(cell)));
        let subsets = 0..1 << choices.len();
        let subset = move |bits: u64| Vec::from_iter(crate::grid::bits_of(bits).map(|place| choices[place]));
        subsets.map(subset).filter(|cells| self.seals(cells))
    }

    pub(super) fn kept(&self, blocked: &[Cell]) -> Mask {
        self.reached(all_cells(self.shape), blocked).without(&self.beyond(blocked))
    }

    /// The cells to which a mover steps. A strict diagonal joins nothing new.
    fn neighbours(&self, cell: Cell) -> Vec<Cell> {
        let lattice = self.terrain.lattice();
        if lattice.is_flat() {
            return neighbours(cell, self.shape, lattice.connectivity == Connectivity::Eight).collect();
        }
        let is_strict = lattice.connectivity == Connectivity::EightStrict;
        lattice_neighbours(
            if is_strict { Lattice { connectivity: Connectivity::Four, ..lattice } } else { lattice },
            cell,
        )
    }

    pub(super) fn is_goal(&self, cell: Cell) -> bool {
        let (wrap, (rows, cols)) = (self.terrain.wrap(), self.shape);
        let is_on_edge = !wrap.joins_rows() && [0, rows - 1].contains(&cell.row)
            || !wrap.joins_columns() && [0, cols - 1].contains(&cell.col);
        self.target.as_ref().map_or(is_on_edge, |target| target.contains(cell))
    }

    pub(super) fn blockable(&self, cell: Cell) -> bool {
        let named = [Some(&self.source), self.target.as_ref(), Some(&self.no_build)]
            .into_iter()
            .flatten()
            .any(|mask| mask.contains(cell));
        self.terrain.kind(cell) == Kind::Open && !named && self.cost(&[cell]).is_finite()
    }

    pub(super) fn cost(&self, cells: &[Cell]) -> f64 {
        cells.iter().fold(0.0, |sum, &cell| sum + self.terrain.cost(cell).unwrap())
    }

    pub(super) fn reached(&self, seeds: impl Iterator<Item = Cell>, blocked: &[Cell]) -> Mask {
        let (mut reached, mut stack) = (Mask::blank(self.shape.0, self.shape.1), Vec::from_iter(seeds));
        while let Some(cell) = stack.pop() {
            if !reached.contains(cell) && self.terrain.kind(cell) == Kind::Open && blocked.binary_search(&cell).is_err()
            {
                reached.insert(cell).unwrap();
                stack.extend(self.neighbours(cell));
            }
        }
        reached
    }

    pub(super) fn inside(&self, blocked: &[Cell]) -> Mask {
        self.reached(self.guarded().cells(), blocked)
    }

    pub(super) fn beyond(&self, blocked: &[Cell]) -> Mask {
        self.reached(all_cells(self.shape).filter(|&cell| self.is_goal(cell)), blocked)
    }

    pub(super) fn seals(&self, blocked: &[Cell]) -> bool {
        !self.inside(blocked).cells().any(|cell| self.is_goal(cell))
    }

    pub(super) fn cause(&self, cell: Cell) -> LeakCause {
        match (self.source.contains(cell), self.target.as_ref().is_some_and(|target| target.contains(cell))) {
            (true, _) => LeakCause::Source,
            (_, true) => LeakCause::Target,
            _ if self.no_build.contains(cell) => LeakCause::NoBuild,
            _ => LeakCause::Infinite,
        }
    }

    pub(super) fn check_path(&self, path: &[Cell]) {
        assert!(self.guarded().contains(path[0]) && self.is_goal(path[path.len() - 1]));
        assert!(path.iter().all(|&cell| self.terrain.kind(cell) == Kind::Open));
        assert!(path.windows(2).all(|pair| self.neighbours(pair[0]).contains(&pair[1])));
    }

    /// Checks all that can be checked without knowing the least cost.
    pub(super) fn check(&self, answer: &Cut) {
        let cells = answer.cells();
        if answer.status() == CutStatus::Impossible {
            self.check_path(answer.leak());
            let causes = Vec::from_iter(answer.leak().iter().map(|&cell| self.cause(cell)));
            assert!(answer.leak_causes().is_empty() || answer.leak_causes() == causes);
            return assert!(cells.is_empty() && !answer.leak().iter().any(|&cell| self.blockable(cell)));
        }
        assert!(cells.is_sorted() && cells.iter().all(|&cell| self.blockable(cell)) && self.seals(cells));
        assert_eq!(answer.status() == CutStatus::Sealed, self.seals(&[]));
        let (inside, beyond) = (self.inside(cells), self.beyond(cells));
        assert_eq!((answer.cost(), answer.inside()), (Some(self.cost(cells)), Some(&inside)));
        for &cell in cells {
            let touches = |side: &Mask| self.neighbours(cell).into_iter().any(|next| side.contains(next));
            let guards = touches(&inside) || self.protect.as_ref().is_some_and(|protect| protect.contains(cell));
            assert!(guards && (touches(&beyond) || self.is_goal(cell)), "{cell} is needless");
        }
        if let Some(proof) = answer.proof_paths().map(Vec::from_iter) {
            let sample = answer.proof_sample(3).unwrap();
            assert!(if proof.len() <= 3 { sample == proof } else { (1..=3).contains(&sample.len()) });
            sample.iter().for_each(|part| self.check_path(&part.path));
            let mut loads = HashMap::new();
            for part in &proof {
                self.check_path(&part.path);
                assert!(part.amount > 0.0);
                part.path.iter().for_each(|&cell| *loads.entry(cell).or_insert(0.0) += part.amount);
            }
            assert!(close(proof.iter().map(|part| part.amount).sum(), self.cost(cells)));
            assert!(
                loads
                    .into_iter()
                    .all(|(cell, load)| !self.blockable(cell) || load <= self.cost(&[cell]) * (1.0 + 1e-12))
            );
        }
    }

    /// Puts the question to every engine that takes it, and counts their runs. Returns the cuts nearest the source
    /// and the target; the first has its proof and the chokepoints.
    pub(super) fn solve(&self, runs: &mut Runs) -> Option<[Cut; 2]> {
        let (source, target, options) = self.question();
        let frame = Frame::new(&self.terrain, self.terrain.connectivity(), 2 + 2 * (self.source.count() % 2)).unwrap();
        let problem = Problem::new(&self.terrain, frame, &source, &target, &options).ok()?;
        let ask = |options: CutOptions| self.terrain.cut(&source, &target, &options).unwrap();
        let mut force = |engine: Engine, options: CutOptions| runs.force(engine, &problem, &options);
        let nearest = [
            force(Engine::Flow, options.clone().nearest(Nearest::Source).proof(true).chokepoints(true)),
            force(Engine::Flow, options.clone().nearest(Nearest::Target).proof(true)),
        ];
        let is_even = self.terrain.costs.least == self.terrain.costs.most && self.terrain.costs.least > 0.0;
        let others = [
            force(Engine::Cycle, options.clone()),
            force(Engine::Matching, options.clone()),
            ask(options.clone().nearest(Nearest::Source)),
            ask(options.clone().nearest(Nearest::Target)),
            force(Engine::Potentials, options.clone().nearest(Nearest::Source).proof(true)),
            force(Engine::Potentials, options.clone().nearest(Nearest::Target).proof(true)),
            force(Engine::Potentials, options.clone()),
            force(Engine::Enclosure, options.clone()),
            force(Engine::Enclosure, options.clone().nearest(Nearest::Source)),
            force(Engine::Unwrapped, options.clone().nearest(Nearest::Target).proof(true)),
            force(Engine::Unwrapped, options.clone()),
        ];
        for (place, cut) in nearest.iter().chain(&others).enumerate() {
            self.check(cut);
            assert_eq!(cut.status(), nearest[0].status());
            let (cost, least) = (cut.cost().unwrap_or(0.0), nearest[0].cost().unwrap_or(0.0));
            let agrees = if self.terrain.costs.whole { cost == least } else { close(cost, least) };
            assert!(agrees, "answer {place} costs {cost} for {least}");
        }
        // Rounding decides which cuts of mixed fractions tie.
        if self.terrain.costs.whole || is_even {
            assert_eq!([others[2].cells(), others[3].cells()], [nearest[0].cells(), nearest[1].cells()]);
            assert_eq!([others[4].cells(), others[5].cells()], [nearest[0].cells(), nearest[1].cells()]);
            assert_eq!([others[8].cells(), others[9].cells()], [nearest[0].cells(), nearest[1].cells()]);
        }
        Some(nearest)
    }
}

pub(super) fn is_border(cell: Cell, (rows, cols): (usize, usize)) -> bool {
    cell.row == 0 || cell.col == 0 || cell.row == rows - 1 || cell.col == cols - 1
}
