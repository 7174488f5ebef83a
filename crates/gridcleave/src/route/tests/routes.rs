//! Routes.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::case::Case;
use super::oracle::{Oracle, allowed};
use crate::route::engine::Engine;
use crate::route::find::between;
use crate::route::query::Query;
use crate::testing::*;
use crate::{
    Breaches, Cell, Connectivity, Control, ErrorKind, Kind, Lattice, Mask, Raster, Region, Route, RouteOptions,
    RouteStatus, Terrain, Tradeoff, Wrap,
};

pub(super) const ENGINES: [Engine; 8] = [
    Engine::Tiles,
    Engine::Canonical,
    Engine::Jump,
    Engine::Sweeps { may_give_up: false },
    Engine::Dial,
    Engine::Labels,
    Engine::Lagrange { patience: 0 },
    Engine::Lagrange { patience: 12 },
];

/// The answer of this engine, if it applies.
pub(super) fn forced(terrain: &Terrain, engine: Engine, ends: [&Region; 2], options: &RouteOptions) -> Option<Route> {
    let has_run = std::cell::Cell::new(false);
    let choose = |query: &Query<'_>| {
        has_run.set(has_run.get() || engine.applies(query));
        if engine.applies(query) { engine } else { Engine::choose(query) }
    };
    let route = between(&terrain.route_query(options).unwrap(), ends[0], ends[1], options, &choose).unwrap();
    has_run.get().then_some(route)
}

/// Checks a route against the best way of each budget.
fn check(case: &Case, oracle: &Oracle, source: &Region, targets: &[Cell], route: &Route, options: &RouteOptions) {
    let best = oracle.to(case, targets);
    let needed = best.iter().position(|(cost, _)| cost.is_finite());
    let units =
        if options.breaches == Breaches::Fewest { needed.unwrap_or(0) } else { allowed(options.breaches) / case.unit };
    let budget = units.min(best.len() - 1);
    let Some(cost) = route.cost() else {
        let needed = needed.filter(|_| !options.omit_breaches_needed).map(|units| units * case.unit);
        assert_eq!((best[budget].0, route.breaches_needed()), (f64::INFINITY, needed));
        return;
    };
    let path = route.path();
    assert!(close(cost, best[budget].0), "{cost} for {}", best[budget].0);
    assert!(source.cells().any(|cell| cell == path[0]) && case.open(path[0]) && targets.contains(path.last().unwrap()));
    let (sum, breaches) = case.follow(path);
    assert!(close(cost, sum) && breaches == route.breaches() && breaches / case.unit <= units);
    case.check_free_steps(path);
    let walls = path.iter().copied().filter(|&cell| case.terrain.kind(cell) == Kind::Wall);
    assert_eq!((route.breached(), route.steps()), (&Vec::from_iter(walls)[..], path.len() - 1));
    if case.is_exact(cost) {
        assert_eq!(Some(breaches / case.unit), best.iter().position(|&(other, _)| other == cost));
        assert!(!case.terrain.has_free_steps() || route.steps() == best[breaches / case.unit].1);
    }
    if let Some(tradeoff) = route.tradeoff() {
        let saves =
            |before: f64, after: f64| before > after * if case.is_exact(before / 2.0) { 1.0 } else { 1.0 + 1e-14 };
        assert_eq!(tradeoff.last(), Some(&Tradeoff { breaches, cost }));
        assert!(
            tradeoff.windows(2).all(|pair| pair[0].breaches < pair[1].breaches && saves(pair[0].cost, pair[1].cost))
        );
        for (units, &(least, _)) in best[..=budget].iter().enumerate() {
            let listed = tradeoff.iter().rfind(|point| point.breaches <= units * case.unit);
            assert!(close(listed.map_or(f64::INFINITY, |point| point.cost), least));
        }
    }
}

/// Between two centres, the short way round, in quarters of a cell's square.
fn squared_gap(lattice: Lattice, one: Cell, other: Cell) -> usize {
    let shortest = |gap: usize, len: usize, is_joined: bool| if is_joined { gap.min(len - gap) } else { gap };
    let x = |cell: Cell| 2 * cell.col + if lattice.is_hex() { cell.row % 2 } else { 0 };
    let rows = shortest(one.row.abs_diff(other.row), lattice.layout.rows, lattice.wrap.joins_rows());
    let halves = shortest(x(one).abs_diff(x(other)), 2 * lattice.layout.cols, lattice.wrap.joins_columns());
    halves.pow(2) + rows.pow(2) * if lattice.is_hex() { 3 } else { 4 }
}

/// The cells at which the route may end: the targets if one is within reach or no other will do, else the nearest.
fn ends(case: &Case, oracle: &Oracle, target: &Region, options: &RouteOptions) -> (Vec<Cell>, bool) {
    if !options.closest || oracle.cost_to(case, target.cells(), options.breaches).is_finite() {
        return (target.cells().collect(), false);
    }
    let is_reached = |&cell: &Cell| case.open(cell) && oracle.within(options.breaches)[case.at(cell)].0.is_finite();
    let gap = |cell: Cell| target.cells().map(|to| squared_gap(case.terrain.lattice, cell, to)).min();
    let least = all_cells(case.shape).filter(is_reached).map(gap).min();
    (all_cells(case.shape).filter(is_reached).filter(|&cell| Some(gap(cell)) == least).collect(), true)
}

/// Returns how often each engine ran.
fn agree_with_the_oracle(count: u64, more_rules: bool) -> [usize; ENGINES.len()] {
    let mut runs = [0; ENGINES.len()];
    for seed in seeds(count) {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let case = Case::random(rng, if seed % 16 == 0 { 24 } else { 10 }, more_rules);
        let (terrain, source, target) = (&case.terrain, case.region(rng), case.region(rng));
        let oracle = Oracle::from_region(&case, source.cells());
        let connects = oracle.cost_to(&case, target.cells(), Breaches::AtMost(0)).is_finite();
        assert_eq!(terrain.connects(&source, &target), Ok(connects));
        if !source.cells().any(|cell| case.open(cell)) {
            let error = terrain.route(&source, &target, &RouteOptions::default()).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::BlockedStart);
            continue;
        }
        for breaches in case.budgets(rng) {
            let options = RouteOptions::default().breaches(breaches).span(case.span).closest(rng.u8(..3) == 0);
            let options =
                options.tradeoff(breaches != Breaches::Fewest && rng.bool()).omit_breaches_needed(rng.u8(..5) == 0);
            let (ends, is_partial) = ends(&case, &oracle, &target, &options);
            for (&engine, runs) in ENGINES.iter().zip(&mut runs) {
                let Some(route) = forced(terrain, engine, [&source, &target], &options) else { continue };
                assert_eq!(route.status() == RouteStatus::Partial, is_partial);
                check(&case, &oracle, &source, &ends, &route, &options);
                *runs += 1;
            }
        }
    }
    runs
}

#[test]
fn every_engine_agrees_with_the_oracle() {
    let runs = agree_with_the_oracle(6000, false);
    assert!(runs.iter().all(|&runs| runs > 300), "{runs:?}");
}

#[test]
fn every_rule_of_moving_agrees_with_the_oracle() {
    let runs = agree_with_the_oracle(4000, true);
    assert!(runs.iter().all(|&runs| runs > 25), "{runs:?}");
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
            let by_labels = forced(&terrain, Engine::Labels, [&source.into(), &target.into()], &options).unwrap();
            assert_eq!(route.unwrap().tradeoff(), by_labels.tradeoff(), "seed {seed}");
        }
    }
}

#[test]
fn mazes_between_opposite_corners_agree_with_the_oracle() {
    let mut found = 0;
    for seed in seeds(600) {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let case = Case::maze(rng, if seed % 8 == 0 { 70 } else { 24 });
        let ([one, other], [first, last]) = (near_ends(rng, case.shape.0), near_ends(rng, case.shape.1));
        let (source, target) = (Cell::new(one, first), Cell::new(other, last));
        if !case.open(source) || case.terrain.kind(target) == Kind::Solid {
            continue;
        }
        let oracle = Oracle::from_region(&case, [source].into_iter());
        for budget in [0, 1, 2, 5, 31].into_iter().filter(|&budget| budget > 0 || case.open(target)) {
            let options = RouteOptions::default().breaches(Breaches::AtMost(budget)).tradeoff(rng.bool());
            let route = forced(&case.terrain, Engine::Tiles, [&source.into(), &target.into()], &options).unwrap();
            check(&case, &oracle, &source.into(), &[target], &route, &options);
            found += usize::from(route.cost().is_some());
        }
    }
    assert!(found > 500, "{found}");
}

/// A place near each end of a line of cells, in either order.
fn near_ends(rng: &mut Rng, len: usize) -> [usize; 2] {
    let ends = [rng.usize(..=len / 10), len - 1 - rng.usize(..=len / 10)];
    if rng.bool() { ends } else { [ends[1], ends[0]] }
}

#[test]
fn bounds_change_no_answer_where_budgets_bind() {
    for seed in seeds(120) {
        let rng = &mut Rng::with_seed(seed);
        let shape @ (rows, cols) = (rng.usize(20..60), rng.usize(20..60));
        let mut raster = |most: &[u32]| {
            let most = pick(rng, most);
            Raster::new(rows, cols, Vec::from_iter((0..rows * cols).map(|_| rng.u32(1..=most)))).unwrap()
        };
        let (costs, hardness) = (raster(&[1, 3, 100]), raster(&[3, 5_000_000]));
        let walls = scatter(rng, shape, &[0.3, 0.4, 0.6]);
        let builder = Terrain::builder(rows, cols).walls(&walls).costs(&costs).diagonal(1.5);
        let builder = builder.connectivity(pick(rng, &CONNECTIVITIES));
        let terrain = if seed % 3 == 0 { builder.hardness(&hardness) } else { builder }.build().unwrap();
        let source = all_cells((3, 3)).chain(walls.inverse().cells().next()).collect();
        let ends = [&source, &(rows - 1, cols - 1).into()];
        let options = RouteOptions::default().span(if seed % 3 == 1 { pick(rng, &[2, 3, 9]) } else { 1 });
        let most = terrain.route(ends[0], ends[1], &options.clone().breaches(Breaches::Any)).unwrap().breaches();
        for budget in [most / 8, most / 2, most * 7 / 8] {
            let options = options.clone().breaches(Breaches::AtMost(budget + 1));
            let [plain, bounded] = [Engine::Labels, Engine::Lagrange { patience: 0 }].map(|engine| {
                let route = forced(&terrain, engine, ends, &options).unwrap();
                (route.cost(), route.breaches())
            });
            assert_eq!(plain, bounded, "seed {seed}");
        }
    }
}

#[test]
fn the_nearest_cells_match_their_definition() {
    for seed in seeds(300) {
        let rng = &mut Rng::with_seed(seed);
        let lattice = any_lattice(rng, 30);
        let shape = lattice.layout.shape();
        let mut targets = scatter(rng, shape, &[0.0, 0.02, 0.3]);
        targets.insert(any_cell(rng, shape)).unwrap();
        let reached = scatter(rng, shape, &[0.02, 0.5]).without(&targets.grown(rng.usize(..4)));
        let gap = |cell: Cell| targets.cells().map(|to| squared_gap(lattice, cell, to)).min();
        let least = reached.cells().map(gap).min();
        let nearest = Vec::from_iter(reached.cells().filter(|&cell| Some(gap(cell)) == least));
        assert_eq!(
            Vec::from_iter(crate::route::closest::nearest(lattice, &reached, &targets).cells()),
            nearest,
            "seed {seed}"
        );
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
fn a_route_is_straight_across_a_seam_and_among_hexagons() {
    for connectivity in CONNECTIVITIES.into_iter().chain([Connectivity::Hex]) {
        let terrain = Terrain::builder(40, 300).connectivity(connectivity).wrap(Wrap::X).build().unwrap();
        let route = terrain.route(&(0, 250).into(), &(33, 49).into(), &RouteOptions::default()).unwrap();
        assert!(route.path().iter().all(|cell| (3 * cell.row).abs_diff((cell.col + 50) % 300) <= 3), "{connectivity}");
    }
    let terrain = Terrain::builder(61, 40).connectivity(Connectivity::Hex).build().unwrap();
    let route = terrain.route(&(60, 20).into(), &(0, 10).into(), &RouteOptions::default()).unwrap();
    assert!(route.path().iter().all(|cell| cell.row.abs_diff(6 * (cell.col - 10)) <= 6));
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
