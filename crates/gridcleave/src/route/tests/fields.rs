//! Cost distances.

use fastrand::Rng;

use super::case::Case;
use super::oracle::{Oracle, allowed};
use crate::route::cost_distance::{FieldEngine, cost_distance};
use crate::route::query::{Query, Sources};
use crate::route::{layers, sweeps};
use crate::testing::*;
use crate::{
    Breaches, Cell, Charge, CostDistance, CostDistanceOptions, ErrorKind, Mask, Origin, Raster, Region, RouteOptions,
    Terrain,
};

/// The patches of cells that touch, by their first cells.
fn patches(case: &Case, cells: &Mask) -> Vec<Region> {
    let (mut left, mut patches) = (cells.clone(), Vec::new());
    while let Some(first) = { left.cells().next() } {
        let (mut patch, mut stack) = (Mask::blank(case.shape.0, case.shape.1), vec![first]);
        while let Some(cell) = stack.pop() {
            if cells.contains(cell) && !patch.contains(cell) {
                patch.insert(cell).unwrap();
                stack.extend(lattice_neighbours(case.terrain.lattice.touching(), cell));
            }
        }
        left.subtract(&patch).unwrap();
        patches.push(patch.into());
    }
    patches
}

/// Checks the answer at a cell whose least cost is known. `paid` is what a way pays at the source.
fn check_cell(
    case: &Case,
    answer: &CostDistance,
    options: &CostDistanceOptions,
    sites: &[Region],
    paid: &Raster<'_>,
    cell: Cell,
    least: f64,
) {
    let (at, limit) = (case.at(cell), options.max_cost.unwrap_or(f64::INFINITY));
    let (cost, direction) = (answer.costs()[at], answer.directions().map(|directions| directions[at]));
    let (owner, Some(mut path)) = (answer.allocation().unwrap()[at], answer.path(cell)) else {
        assert!(least >= limit * (1.0 - 1e-9) && (least > limit || !case.is_exact(least) || least.is_infinite()));
        assert!(
            cost.is_infinite() && answer.allocation().unwrap()[at] == 0 && direction.is_none_or(|code| code == 255)
        );
        return;
    };
    assert!(close(cost, least) && cost <= limit, "{cost} for {least} at {cell}");
    let (sum, breaches) = case.follow(&path);
    assert!(breaches <= allowed(options.breaches) && (options.to_source || case.open(path[0])));
    case.check_free_steps(&path);
    if !options.to_source {
        path.reverse();
    }
    let root = *path.last().unwrap();
    assert!(path[0] == cell && close(cost, paid.get(root).unwrap() + sum));
    assert_eq!(Some(owner as usize - 1), sites.iter().position(|site| site.cells().any(|cell| cell == root)));
    let compass = [(0, 0), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
    let next = path.get(1).unwrap_or(&cell);
    let step = case.way(cell, *next);
    assert!(direction.is_none_or(|code| compass[usize::from(code)] == step));
}

#[test]
fn cost_distances_agree_with_the_oracle() {
    for seed in seeds(4000) {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let to_source = seed % 3 == 0;
        let case = Case::random(rng, if to_source { 6 } else { 12 }, seed % 4 > 0);
        let (rows, cols) = case.shape;
        let given = Vec::from_iter((0..rng.usize(1..4)).map(|_| case.region(rng)));
        let mut cells = scatter(rng, case.shape, &[0.0, 0.0, 0.5]);
        let kind = rng.u8(..3);
        if kind == 0 {
            cells = Mask::blank(rows, cols);
        }
        given.iter().flat_map(Region::cells).for_each(|cell| cells.insert(cell).unwrap());
        let mut start = |cell| {
            if !cells.contains(cell) {
                f64::INFINITY
            } else if kind == 2 && !case.is_exit(cell) {
                pick(rng, &[0.0, 2.0, 7.0])
            } else {
                0.0
            }
        };
        let paid = Raster::new(rows, cols, Vec::from_iter(all_cells(case.shape).map(&mut start))).unwrap();
        let region = Region::from(cells.clone());
        let origin = [Origin::Sites(&given), Origin::Region(&region), Origin::Costs(&paid)][usize::from(kind)];
        let sites = if kind == 0 { given.clone() } else { patches(&case, &cells) };
        let starts = Vec::from_iter(cells.cells().map(|cell| (cell, paid.get(cell).unwrap())));
        let oracles = match to_source {
            true => Vec::from_iter(all_cells(case.shape).map(|cell| Oracle::new(&case, &[(cell, 0.0)]))),
            false => {
                vec![Oracle::new(&case, &Vec::from_iter(starts.iter().copied().filter(|&(cell, _)| case.open(cell))))]
            }
        };
        for breaches in case.budgets(rng).into_iter().filter(|&breaches| breaches != Breaches::Fewest) {
            let options = CostDistanceOptions::default().breaches(breaches).span(case.span).to_source(to_source);
            let options = options.allocation(true).paths(true).directions(!matches!(breaches, Breaches::AtMost(1..)));
            let options = options.max_cost(pick(rng, &[f64::INFINITY, f64::INFINITY, 0.0, 3.0, 12.0]));
            let forced = pick(rng, &[FieldEngine::Sweeps { may_give_up: false }, FieldEngine::Dial, FieldEngine::Bfs]);
            let choose = |query: &Query<'_>| match forced {
                FieldEngine::Dial if !query.has_budget() => forced,
                FieldEngine::Sweeps { .. } if sweeps::apply(query) => forced,
                _ => FieldEngine::choose(query),
            };
            let answer = match cost_distance(&case.terrain, origin, &options, &choose) {
                Ok(answer) => answer,
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::BlockedStart);
                    assert!(kind < 2 && sites.iter().any(|site| !site.cells().any(|cell| case.open(cell))));
                    continue;
                }
            };
            for cell in all_cells(case.shape) {
                let least = match &oracles[..] {
                    [oracle] if !to_source => oracle.within(breaches)[case.at(cell)].0,
                    _ => (starts
                        .iter()
                        .map(|&(end, paid)| paid + oracles[case.at(cell)].within(breaches)[case.at(end)].0))
                    .fold(f64::INFINITY, f64::min),
                };
                check_cell(&case, &answer, &options, &sites, &paid, cell, least);
            }
            let plain = options.clone().allocation(false).paths(false).directions(false);
            assert_eq!(case.terrain.cost_distance(origin, &plain).unwrap().costs(), answer.costs());
            let layered = FieldEngine::Layers { may_give_up: false };
            let choose = |query: &Query<'_>| if layers::applies(query) { layered } else { FieldEngine::Labels };
            assert_eq!(cost_distance(&case.terrain, origin, &plain, &choose).unwrap().costs(), answer.costs());
            if kind == 1 && !to_source && options.max_cost == Some(f64::INFINITY) {
                let options = RouteOptions::default().breaches(breaches).span(case.span);
                assert_eq!(case.terrain.field(&region, &options).unwrap().costs(), answer.costs());
            }
        }
    }
}

/// Costs that crowd buckets, overflow their numbers, or make a bucket's cells improve each other again and again.
pub(super) fn awkward_costs(rng: &mut Rng, (rows, cols): (usize, usize)) -> Raster<'static> {
    let (kind, spread) = (rng.u8(..6), pick(rng, &[0.0, 0.3, 3.0, 90.0]));
    let cost = |cell: Cell| match kind {
        0 => 2.0 + spread * rng.f64(),
        1 => (2.0 + spread * rng.f64()).floor(),
        2 => 10f64.powf(24.0 * rng.f64() - 9.0),
        3 => pick(rng, &[0.0, 1e-200, 1.0, 1e200]),
        _ if cell.row < 3 * rows / 5 => 1e9,
        _ => 10f64.powf(6.0 * rng.f64()),
    };
    Raster::new(rows, cols, Vec::from_iter(all_cells((rows, cols)).map(cost))).unwrap()
}

#[test]
fn field_engines_agree_to_the_bit_where_buckets_are_crowded() {
    for seed in seeds(150) {
        let rng = &mut Rng::with_seed(seed);
        let shape @ (rows, cols) = (rng.usize(60..200), rng.usize(60..200));
        let (costs, walls) = (awkward_costs(rng, shape), scatter(rng, shape, &[0.0, 0.2]));
        let builder = Terrain::builder(rows, cols).walls(&walls).costs(&costs).diagonal(pick(rng, &[1.0, 1.3]));
        let builder = builder.charge(pick(rng, &[Charge::Enter, Charge::Mean]));
        let builder = builder.connectivity(pick(rng, &CONNECTIVITIES));
        let equal_steps = builder.clone().connectivity(crate::Connectivity::Eight).diagonal(1.0).charge(Charge::Enter);
        let terrain = if seed % 3 == 0 { equal_steps } else { builder }.build().unwrap();
        let source = Region::from_iter((0..pick(rng, &[8, 20, 400, 4000])).map(|_| any_cell(rng, shape)));
        let options = RouteOptions::default();
        let query = terrain.route_query(&options).unwrap();
        let query = Query { sources: Sources::region(&source), ..query };
        let by_labels = crate::route::labels::field(&query, false).unwrap().0;
        assert!(terrain.field(&source, &options).unwrap().costs() == by_labels, "seed {seed}");
        let answer = terrain.cost_distance(&source, &CostDistanceOptions::default().directions(true)).unwrap();
        for cell in (0..20).map(|_| any_cell(rng, shape)) {
            let cost = answer.path(cell).map_or(f64::INFINITY, |path| query.step_costs().of_path(&path));
            assert!(close(cost, by_labels[cell.row * cols + cell.col]), "seed {seed}");
        }
        // Routes share a workspace, which each must leave clean.
        for target in (0..3).map(|_| any_cell(rng, shape)) {
            let cost = terrain.route(&source, &target.into(), &options).unwrap().cost().unwrap_or(f64::INFINITY);
            assert!(close(cost, by_labels[target.row * cols + target.col]), "seed {seed}");
        }
    }
}

#[test]
fn a_map_searched_in_two_overlapping_tiles_has_the_same_sums() {
    for seed in seeds(40) {
        let rng = &mut Rng::with_seed(seed);
        let shape @ (rows, cols) = (rng.usize(4..30), rng.usize(1..30));
        let (costs, connectivity) = (awkward_costs(rng, shape).to_f64(), pick(rng, &CONNECTIVITIES));
        let search = |band: std::ops::Range<usize>, field: &mut [f64]| {
            let cells = band.start * cols..band.end * cols;
            let costs = Raster::new(band.len(), cols, &costs[cells.clone()]).unwrap();
            let builder = Terrain::builder(band.len(), cols).costs(&costs).connectivity(connectivity);
            let starts = Raster::new(band.len(), cols, field[cells.clone()].to_vec()).unwrap();
            let answer = builder.charge(Charge::Mean).build().unwrap().cost_distance(&starts, &Default::default());
            field[cells].copy_from_slice(answer.unwrap().costs());
        };
        let mut whole = vec![f64::INFINITY; rows * cols];
        whole[rng.usize(..rows * cols)] = 0.0;
        let (mut tiled, mut before) = (whole.clone(), Vec::new());
        search(0..rows, &mut whole);
        while tiled != before {
            before.clone_from(&tiled);
            search(0..rows / 2 + 1, &mut tiled);
            search(rows / 2..rows, &mut tiled);
        }
        assert!(tiled == whole, "seed {seed}");
    }
}
