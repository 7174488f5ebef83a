//! Every engine against a literal relaxation of all (cell, breaches) states.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use fastrand::Rng;

use super::*;
use crate::testing::*;
use crate::{Charge, Connectivity, Mask, Raster, Spacing};

struct Case {
    terrain: Terrain,
    /// For each row: right, down, down-right, down-left.
    lengths: Vec<[f64; 4]>,
    sources: Vec<Cell>,
    targets: Vec<Cell>,
}

impl Case {
    fn random(rng: &mut Rng, side: usize) -> Self {
        let shape @ (rows, cols) = (rng.usize(1..=side), rng.usize(1..=side));
        let palettes: [&[f64]; 9] = [
            &[1.0],
            &[1.0],
            &[1.0],
            &[2.5, 2.5, 2.5, 2.5, f64::INFINITY],
            &[0.0],
            &[0.0, 1.0, 2.0, 3.0],
            &[1.0, 1.0, 5.0, 300.0],
            &[0.1, 0.3, 1.7, f64::INFINITY, 0.1, 2.0],
            &[1e-9, 1.0, 1e15, 0.0],
        ];
        let palette = pick(rng, &palettes);
        let costs = Raster::new(rows, cols, Vec::from_iter((0..rows * cols).map(|_| pick(rng, palette)))).unwrap();
        let (walls, solid) = (scatter(rng, shape, &[0.0, 0.1, 0.3, 0.5]), scatter(rng, shape, &[0.0, 0.0, 0.15]));
        let diagonal = pick(rng, &[1.0, std::f64::consts::SQRT_2, std::f64::consts::SQRT_2, 1.5, 2.0]);
        let mut builder = Terrain::builder(rows, cols).walls(&walls).solid(&solid).costs(&costs).diagonal(diagonal);
        builder = builder.connectivity(pick(rng, &CONNECTIVITIES)).charge(pick(rng, &[Charge::Enter, Charge::Mean]));
        let mut lengths = vec![[1.0, 1.0, diagonal, diagonal]; rows];
        if rng.u8(..8) == 0 {
            lengths.fill_with(|| std::array::from_fn(|_| 0.5 + 3.0 * rng.f64()));
            builder = builder.spacing(Spacing::by_row(lengths.clone()).unwrap());
        }
        let mut cells = || Vec::from_iter((0..pick(rng, &[1, 1, 1, 3])).map(|_| any_cell(rng, shape)));
        Self { terrain: builder.build().unwrap(), lengths, sources: cells(), targets: cells() }
    }

    fn open(&self, cell: Cell) -> bool {
        self.terrain.kind(cell) == Kind::Open && self.terrain.cost(cell).unwrap().is_finite()
    }

    /// What a step between neighbours costs, if it is allowed.
    fn step(&self, from: Cell, to: Cell) -> Option<f64> {
        let entered = self.terrain.cost(to).filter(|cost| cost.is_finite())?;
        let slanted = from.row != to.row && from.col != to.col;
        let allowed = match self.terrain.connectivity() {
            Connectivity::Four => !slanted,
            Connectivity::Eight => true,
            _ => !slanted || (self.open(Cell::new(from.row, to.col)) && self.open(Cell::new(to.row, from.col))),
        };
        let kind = if slanted {
            2 + usize::from((from.row < to.row) != (from.col < to.col))
        } else {
            usize::from(from.row != to.row)
        };
        let left = self.terrain.cost(from).unwrap();
        let paid = if self.terrain.charge() == Charge::Mean { (left + entered) / 2.0 } else { entered };
        allowed.then(|| self.lengths[from.row.min(to.row)][kind] * paid)
    }

    /// For each budget, until more help no cell: the least cost of every cell.
    fn oracle(&self) -> Vec<Vec<f64>> {
        let shape @ (rows, cols) = self.terrain.layout.shape();
        let at = |cell: Cell| cell.row * cols + cell.col;
        let mut layers: Vec<Vec<f64>> = Vec::new();
        loop {
            let mut costs = layers.last().cloned().unwrap_or(vec![f64::INFINITY; rows * cols]);
            self.sources.iter().filter(|&&cell| self.open(cell)).for_each(|&cell| costs[at(cell)] = 0.0);
            let mut unsure: VecDeque<Cell> = all_cells(shape).collect();
            while let Some(to) = unsure.pop_front() {
                let before = if self.terrain.kind(to) == Kind::Wall { layers.last() } else { Some(&costs) };
                let offer =
                    |from: Cell| Some(Some(before?[at(from)]).filter(|cost| cost.is_finite())? + self.step(from, to)?);
                let best = neighbours(to, shape, true).filter_map(offer).fold(f64::INFINITY, f64::min);
                if best < costs[at(to)] {
                    costs[at(to)] = best;
                    unsure.extend(neighbours(to, shape, true));
                }
            }
            if layers.last() == Some(&costs) {
                return layers;
            }
            layers.push(costs);
        }
    }

    /// Checks a route against the least cost of each budget.
    fn check(&self, route: &Route, least: &[f64], options: &RouteOptions) {
        let needed = least.iter().position(|cost| cost.is_finite());
        let allowed = match options.breaches {
            Breaches::AtMost(budget) => budget,
            Breaches::Any => usize::MAX,
            Breaches::Fewest => needed.unwrap_or(0),
        };
        let budget = allowed.min(least.len() - 1);
        let Some(cost) = route.cost() else {
            assert_eq!((least[budget], route.breaches_needed()), (f64::INFINITY, needed));
            return;
        };
        let path = route.path();
        assert!(close(cost, least[budget]), "{cost} for {}", least[budget]);
        assert!(self.sources.contains(&path[0]) && self.open(path[0]) && self.targets.contains(path.last().unwrap()));
        assert!(
            path.windows(2)
                .all(|pair| neighbours(pair[0], self.terrain.layout.shape(), true).any(|next| next == pair[1]))
        );
        assert!(close(cost, path.windows(2).map(|pair| self.step(pair[0], pair[1]).unwrap()).sum()));
        assert_eq!(
            route.breached(),
            Vec::from_iter(path.iter().copied().filter(|&cell| self.terrain.kind(cell) == Kind::Wall))
        );
        assert!(route.breached().len() <= allowed && route.steps() == path.len() - 1);
        if self.terrain.has_exact_sums() && cost < 2f64.powi(53) {
            assert_eq!(Some(route.breached().len()), least.iter().position(|&other| other == cost));
        }
        if let Some(tradeoff) = route.tradeoff() {
            let is_exact = |cost: f64| self.terrain.has_exact_sums() && cost < 2f64.powi(53);
            let saves = |before: f64, after: f64| before > after * if is_exact(before) { 1.0 } else { 1.0 + 1e-14 };
            assert_eq!(tradeoff.last(), Some(&Tradeoff { breaches: route.breached().len(), cost }));
            assert!(
                tradeoff
                    .windows(2)
                    .all(|pair| pair[0].breaches < pair[1].breaches && saves(pair[0].cost, pair[1].cost))
            );
            for (breaches, &least) in least[..=budget].iter().enumerate() {
                let listed = tradeoff.iter().rfind(|point| point.breaches <= breaches);
                assert!(close(listed.map_or(f64::INFINITY, |point| point.cost), least));
            }
        }
    }
}

#[test]
fn every_engine_agrees_with_the_oracle() {
    let engines = [Engine::Tiles, Engine::Jump, Engine::Surface, Engine::Labels];
    let mut runs = [0; 4];
    for seed in seeds(6000) {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let case = Case::random(rng, if seed % 8 == 0 { 30 } else { 10 });
        let terrain = &case.terrain;
        let Ok(sources) = terrain.starts(&case.sources) else {
            assert!(!case.sources.iter().any(|&cell| case.open(cell)));
            continue;
        };
        let layers = case.oracle();
        let at_targets = |costs: &Vec<f64>| {
            case.targets.iter().map(|cell| costs[cell.row * terrain.cols() + cell.col]).fold(f64::INFINITY, f64::min)
        };
        let least = Vec::from_iter(layers.iter().map(at_targets));
        let targets =
            Vec::from_iter(case.targets.iter().copied().filter(|&cell| terrain.cost(cell).is_some_and(f64::is_finite)));
        let query = Query { terrain, sources: &sources, targets: &targets, control: &Control::default() };
        for breaches in [
            Breaches::AtMost(0),
            Breaches::AtMost(1),
            Breaches::AtMost(rng.usize(2..7)),
            Breaches::Any,
            Breaches::Fewest,
        ] {
            let options =
                RouteOptions::default().breaches(breaches).tradeoff(breaches != Breaches::Fewest && rng.bool());
            for (&engine, runs) in engines.iter().zip(&mut runs).filter(|(engine, _)| engine.applies(&query, breaches))
            {
                case.check(&answer(&query, engine, &options).unwrap(), &least, &options);
                *runs += 1;
            }
            if let Ok(field) = terrain.field(&case.sources.iter().copied().collect(), &options) {
                let budget = if let Breaches::AtMost(budget) = breaches { budget } else { usize::MAX };
                assert!(
                    field
                        .costs()
                        .iter()
                        .zip(&layers[budget.min(layers.len() - 1)])
                        .all(|(&ours, &theirs)| close(ours, theirs))
                );
            } else {
                assert_eq!(breaches, Breaches::Fewest);
            }
        }
    }
    assert!(runs.iter().all(|&runs| runs > 500), "{runs:?}");
}

#[test]
fn fast_engines_agree_with_labels_on_maps_of_many_words() {
    for seed in seeds(150) {
        let rng = &mut Rng::with_seed(seed);
        let shape = (rng.usize(8..150), rng.usize(8..150));
        let walls = scatter(rng, shape, &[0.002, 0.02, 0.1, 0.35]).grown(usize::from(seed % 4 == 0));
        let builder = Terrain::builder(shape.0, shape.1).walls(&walls).connectivity(pick(rng, &CONNECTIVITIES));
        let terrain = builder.diagonal(pick(rng, &[1.0, 1.5, 2.0])).build().unwrap();
        let pairs = Vec::from_iter((0..12).map(|_| (any_cell(rng, shape), any_cell(rng, shape))));
        let options = RouteOptions::default().breaches(Breaches::AtMost(pick(rng, &[0, 0, 3]))).tradeoff(true);
        for (route, (source, target)) in terrain.routes(&pairs, &options).unwrap().into_iter().zip(pairs) {
            if walls.contains(source) {
                assert_eq!(route.unwrap_err().kind(), ErrorKind::BlockedStart);
                continue;
            }
            let query =
                Query { terrain: &terrain, sources: &[source], targets: &[target], control: &Control::default() };
            assert_eq!(
                route.unwrap().tradeoff(),
                answer(&query, Engine::Labels, &options).unwrap().tradeoff(),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn field_engines_agree_where_buckets_are_crowded() {
    for seed in seeds(60) {
        let rng = &mut Rng::with_seed(seed);
        let shape @ (rows, cols) = (rng.usize(60..200), rng.usize(60..200));
        let (spread, is_whole) = (pick(rng, &[0.0, 0.3, 3.0, 90.0]), rng.bool());
        let costs =
            (0..rows * cols).map(|_| 2.0 + spread * rng.f64()).map(|cost| if is_whole { cost.floor() } else { cost });
        let (costs, walls) =
            (Raster::new(rows, cols, Vec::from_iter(costs)).unwrap(), scatter(rng, shape, &[0.0, 0.2]));
        let builder = Terrain::builder(rows, cols).walls(&walls).costs(&costs).diagonal(1.0);
        let terrain = builder.connectivity(pick(rng, &[Connectivity::Four, Connectivity::Eight])).build().unwrap();
        let sources = Vec::from_iter((0..pick(rng, &[20, 400])).map(|_| any_cell(rng, shape)));
        let sources = terrain.starts(&sources).unwrap();
        let query = Query { terrain: &terrain, sources: &sources, targets: &[], control: &Control::default() };
        assert!(tolls::applies(&terrain));
        assert!(tolls::field(&query).unwrap() == surface::field(&query).unwrap(), "seed {seed}");
    }
}

#[test]
fn a_breach_must_save_more_than_rounding() {
    let listed = |toll: f64| {
        let walls = Mask::from_slice(2, 4, &[0, 1, 0, 0, 0, 0, 0, 1]).unwrap();
        let costs = Raster::new(2, 4, vec![2.0, 2.0, 2.0, toll, 2.0, 2.0, 2.0, f64::INFINITY]).unwrap();
        let terrain = Terrain::builder(2, 4).walls(&walls).costs(&costs).build().unwrap();
        let options = RouteOptions::default().breaches(Breaches::Any).tradeoff(true);
        terrain.route(&(0, 0).into(), &(0, 3).into(), &options).unwrap().tradeoff().unwrap().len()
    };
    assert_eq!([listed(1e15), listed(1e16)], [2, 1]);
}

#[test]
fn a_route_over_open_ground_hugs_the_straight_line() {
    for connectivity in CONNECTIVITIES {
        let terrain = Terrain::builder(40, 100).connectivity(connectivity).build().unwrap();
        let route = terrain.route(&(0, 0).into(), &(33, 99).into(), &RouteOptions::default()).unwrap();
        assert!(route.path().iter().all(|cell| (3 * cell.row).abs_diff(cell.col) <= 3));
    }
}

#[test]
fn limits_stop_a_search_and_leave_the_terrain_usable() {
    let walls = Mask::from_fn(400, 400, |cell| (cell.row * 7 + cell.col * 13) % 5 == 1).unwrap();
    let costs = Raster::new(400, 400, Vec::from_iter((0..160_000u32).map(|at| 1 + at * 31 % 97))).unwrap();
    let terrain = Terrain::builder(400, 400).walls(&walls).costs(&costs).build().unwrap();
    let route = |options: RouteOptions| terrain.route(&(0, 0).into(), &(399, 399).into(), &options);
    let all = RouteOptions::default().breaches(Breaches::Any);
    let before = route(all.clone()).unwrap();
    let tight = all.clone().tradeoff(true).control(Control::default().max_memory(3 << 20));
    assert_eq!(route(tight).unwrap_err().kind(), ErrorKind::MemoryLimit);
    let stop = all.clone().control(Control::default().progress(|_| ControlFlow::Break(())));
    assert_eq!(route(stop.clone()).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(
        terrain.routes(&[(Cell::new(0, 0), Cell::new(9, 9)); 9], &stop).unwrap_err().kind(),
        ErrorKind::Cancelled
    );
    assert_eq!(route(all).unwrap(), before);
}
