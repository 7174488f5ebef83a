//! Every engine against brute force, against the others, and against the proof.

use std::collections::HashMap;

use fastrand::Rng;

use super::*;
use crate::testing::*;
use crate::{Cell, Connectivity, Kind, Raster};

struct Case {
    shape: (usize, usize),
    terrain: Terrain,
    source: Mask,
    /// `None` for the outside.
    target: Option<Mask>,
    no_build: Mask,
}

impl Case {
    fn random(rng: &mut Rng, side: usize) -> Self {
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
        }
    }

    fn diagonals(&self) -> bool {
        self.terrain.connectivity() == Connectivity::Eight
    }

    fn is_goal(&self, cell: Cell) -> bool {
        self.target.as_ref().map_or(is_border(cell, self.shape), |target| target.contains(cell))
    }

    fn blockable(&self, cell: Cell) -> bool {
        let named = [Some(&self.source), self.target.as_ref(), Some(&self.no_build)]
            .into_iter()
            .flatten()
            .any(|mask| mask.contains(cell));
        self.terrain.kind(cell) == Kind::Open && !named && self.cost(&[cell]).is_finite()
    }

    fn cost(&self, cells: &[Cell]) -> f64 {
        cells.iter().fold(0.0, |sum, &cell| sum + self.terrain.cost(cell).unwrap())
    }

    fn reached(&self, seeds: impl Iterator<Item = Cell>, blocked: &[Cell]) -> Mask {
        reach(seeds, self.shape, self.diagonals(), |cell| {
            self.terrain.kind(cell) == Kind::Open && blocked.binary_search(&cell).is_err()
        })
    }

    fn inside(&self, blocked: &[Cell]) -> Mask {
        self.reached(self.source.cells(), blocked)
    }

    fn beyond(&self, blocked: &[Cell]) -> Mask {
        self.reached(all_cells(self.shape).filter(|&cell| self.is_goal(cell)), blocked)
    }

    fn seals(&self, blocked: &[Cell]) -> bool {
        !self.inside(blocked).cells().any(|cell| self.is_goal(cell))
    }

    fn check_path(&self, path: &[Cell]) {
        assert!(self.source.contains(path[0]) && self.is_goal(path[path.len() - 1]));
        assert!(path.iter().all(|&cell| self.terrain.kind(cell) == Kind::Open));
        assert!(
            path.windows(2).all(|pair| neighbours(pair[0], self.shape, self.diagonals()).any(|next| next == pair[1]))
        );
    }

    /// Checks all that can be checked without knowing the least cost.
    fn check(&self, answer: &Cut) {
        let cells = answer.cells();
        if answer.status() == CutStatus::Impossible {
            self.check_path(answer.leak());
            return assert!(cells.is_empty() && !answer.leak().iter().any(|&cell| self.blockable(cell)));
        }
        assert!(cells.is_sorted() && cells.iter().all(|&cell| self.blockable(cell)) && self.seals(cells));
        assert_eq!(answer.status() == CutStatus::Sealed, self.seals(&[]));
        let (inside, beyond) = (self.inside(cells), self.beyond(cells));
        assert_eq!((answer.cost(), answer.inside()), (Some(self.cost(cells)), Some(&inside)));
        for &cell in cells {
            let touches = |side: &Mask| neighbours(cell, self.shape, self.diagonals()).any(|next| side.contains(next));
            assert!(touches(&inside) && (touches(&beyond) || self.is_goal(cell)), "{cell} is needless");
        }
        if let Some(proof) = answer.proof() {
            let mut loads = HashMap::new();
            for part in proof {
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
    fn solve(&self, runs: &mut [usize; 3]) -> Option<[Cut; 2]> {
        let (source, target) = (self.source.clone().into(), self.target.clone().map_or(Target::Outside, Target::from));
        let options = CutOptions::default().no_build(self.no_build.clone());
        let site = Site::new(&self.terrain, &source, &target, &options).ok()?;
        let ask = |options: CutOptions| self.terrain.cut(&source, &target, &options).unwrap();
        let nearest = [
            ask(options.clone().nearest(Nearest::Source).proof(true).chokepoints(true)),
            ask(options.clone().nearest(Nearest::Target).proof(true)),
        ];
        let runs = std::cell::RefCell::new(runs);
        let counted = |engine: usize, cut: Option<Mask>| Ok(cut.inspect(|_| runs.borrow_mut()[engine] += 1));
        let is_even = self.terrain.costs.least == self.terrain.costs.most && self.terrain.costs.least > 0.0;
        let others = [
            answer(&site, &options, |site, ends| counted(0, planar::cut(site, ends)?)).unwrap(),
            answer(&site, &options, |site, ends| counted(1, is_even.then(|| matching::cut(site, ends)).flatten()))
                .unwrap(),
            ask(options.clone().nearest(Nearest::Source)),
            ask(options.clone().nearest(Nearest::Target)),
        ];
        runs.borrow_mut()[2] += usize::from(nearest[0].status() == CutStatus::Cut);
        for cut in nearest.iter().chain(&others) {
            self.check(cut);
            assert_eq!(cut.status(), nearest[0].status());
            let (cost, least) = (cut.cost().unwrap_or(0.0), nearest[0].cost().unwrap_or(0.0));
            assert!(if self.terrain.costs.whole { cost == least } else { close(cost, least) }, "{cost} for {least}");
        }
        // Rounding decides which cuts of mixed fractions tie.
        if self.terrain.costs.whole || is_even {
            assert_eq!([others[2].cells(), others[3].cells()], [nearest[0].cells(), nearest[1].cells()]);
        }
        Some(nearest)
    }
}

fn is_border(cell: Cell, (rows, cols): (usize, usize)) -> bool {
    cell.row == 0 || cell.col == 0 || cell.row == rows - 1 || cell.col == cols - 1
}

#[test]
fn every_engine_agrees_with_brute_force() {
    let mut runs = [0; 3];
    for seed in seeds(20_000) {
        println!("seed {seed}");
        let case = Case::random(&mut Rng::with_seed(seed), 4);
        let choices = Vec::from_iter(all_cells(case.shape).filter(|&cell| case.blockable(cell)));
        let Some([near_source, near_target]) = case.solve(&mut runs) else { continue };
        assert_eq!(near_source.status() == CutStatus::Impossible, !case.seals(&choices));
        let (CutStatus::Cut, Some(least)) = (near_source.status(), near_source.cost()) else { continue };
        let subset = |bits: u64| Vec::from_iter(crate::grid::bits_of(bits).map(|place| choices[place]));
        let is_exact = case.terrain.costs.whole && case.terrain.costs.least > 0.0 && least < 2f64.powi(53);
        for cells in (0..1 << choices.len()).map(subset).filter(|cells| case.cost(cells) <= least && case.seals(cells))
        {
            assert!(close(case.cost(&cells), least));
            assert!(!is_exact || case.inside(&cells).count() >= case.inside(near_source.cells()).count());
            assert!(!is_exact || case.beyond(&cells).count() >= case.beyond(near_target.cells()).count());
        }
        assert_eq!(
            near_source.chokepoints().unwrap(),
            Vec::from_iter(choices.into_iter().filter(|&cell| case.seals(&[cell])))
        );
    }
    assert!(runs.iter().all(|&runs| runs > 500), "{runs:?}");
}

#[test]
fn the_engines_agree_with_the_proof_on_larger_maps() {
    let mut runs = [0; 3];
    for seed in seeds(10_000) {
        println!("seed {seed}");
        let case = Case::random(&mut Rng::with_seed(seed), if seed % 40 == 0 { 70 } else { 18 });
        let cuts = case.solve(&mut runs);
        if let Some([cut, _]) = cuts.filter(|[cut, _]| seed % 40 == 1 && cut.status() == CutStatus::Cut) {
            let alone = all_cells(case.shape).filter(|&cell| case.blockable(cell) && case.seals(&[cell]));
            assert_eq!(cut.chokepoints().unwrap(), Vec::from_iter(alone));
        }
    }
    assert!(runs.iter().all(|&runs| runs > 500), "{runs:?}");
}

#[test]
fn the_planar_engine_takes_patches_on_the_border_and_on_one_wall() {
    let walls = Mask::from_fn(20, 20, |cell| (8..12).contains(&cell.row) && (6..14).contains(&cell.col)).unwrap();
    let terrain = Terrain::builder(20, 20).walls(&walls).build().unwrap();
    let cells = |cells: [(usize, usize); 2]| Region::from_iter(cells.map(Cell::from));
    let bar = Region::from_iter((0..3).flat_map(|row| [Cell::new(9 + row, 5), Cell::new(8 + row, 14)]));
    let options = CutOptions::default();
    let site = Site::new(&terrain, &bar, &Target::from(cells([(0, 0), (19, 19)])), &options).unwrap();
    let joined = answer(&site, &options, |site, ends| Ok(Some(planar::cut(site, ends)?.unwrap())));
    assert_eq!(joined.unwrap().cost(), Some(4.0));
}

#[test]
fn a_proof_takes_short_ways() {
    let terrain = Terrain::builder(300, 300).build().unwrap();
    let cut = terrain.cut(&(150, 148).into(), &Target::from((150, 152)), &CutOptions::default().proof(true)).unwrap();
    let mut lengths = Vec::from_iter(cut.proof().unwrap().iter().map(|part| part.path.len()));
    lengths.sort_unstable();
    assert!(lengths.len() == 4 && lengths[3] <= 21, "{lengths:?}");
}

#[test]
fn nodata_counts_as_barrier_unless_it_is_an_island() {
    let leans = |nodata: usize| {
        let costs =
            Raster::new(7, 7, Vec::from_iter((0..49).map(|at| if at == nodata { f64::NAN } else { 1.0 }))).unwrap();
        let source = Region::from_iter(
            all_cells((7, 7)).filter(|cell| (2..5).contains(&cell.row) && (2..5).contains(&cell.col)),
        );
        let terrain = Terrain::builder(7, 7).costs(&costs).build().unwrap();
        terrain.cut(&source, &Target::Outside, &CutOptions::default()).unwrap().leans_on_nodata()
    };
    assert_eq!([10, 24, 0].map(leans), [true, false, false]);
}
