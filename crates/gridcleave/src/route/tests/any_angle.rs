//! Moving at any angle, against a visibility graph, against geometry, and against lines that are priced by sampling.

use std::f64::consts::{PI, SQRT_2};

use fastrand::Rng;

use crate::route::query::{Query, Sources};
use crate::route::sweeps;
use crate::sweep::Plan;
use crate::testing::*;
use crate::{
    Breaches, Cell, Charge, Connectivity, Control, CostDistanceOptions, Links, Mask, NetworkOptions, Raster, Region,
    Route, RouteOptions, Spacing, Terrain, Walk, Wrap,
};

type Point = [f64; 2];

fn centre(cell: Cell) -> Point {
    [cell.row as f64, cell.col as f64]
}

fn route(terrain: &Terrain, source: Cell, target: Cell) -> Route {
    terrain.route(&source.into(), &target.into(), &RouteOptions::default()).unwrap()
}

/// The share of a stretch that lies within a square of this half side round a centre; below 0 if it misses it.
fn share_within([from, to]: [Point; 2], centre: Point, half: f64) -> f64 {
    let (mut first, mut last) = (0f64, 1f64);
    for axis in 0..2 {
        let ends = [-half, half].map(|side| (centre[axis] + side - from[axis]) / (to[axis] - from[axis]));
        (first, last) = (first.max(ends[0].min(ends[1])), last.min(ends[0].max(ends[1])));
    }
    last - first
}

/// The length of the shortest line that keeps a hair clear of the walls, over all their corners.
fn by_visibility_graph(walls: &Mask, ends: [Cell; 2], length: impl Fn(Point, Point) -> f64) -> f64 {
    let (mut points, limits) = (Vec::from(ends.map(centre)), [walls.rows(), walls.cols()].map(|len| len as f64 - 0.5));
    for wall in walls.cells().map(centre) {
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];
        points.extend(corners.map(|by: Point| [wall[0] + 0.500_01 * by[0], wall[1] + 0.500_01 * by[1]]));
    }
    points.retain(|point| (0..2).all(|axis| (-0.5..limits[axis]).contains(&point[axis])));
    let is_clear = |from, to| walls.cells().all(|wall| share_within([from, to], centre(wall), 0.500_001) < 0.0);
    let (mut least, mut left) = (vec![f64::INFINITY; points.len()], Vec::from_iter(0..points.len()));
    least[0] = 0.0;
    while let Some(place) = (0..left.len()).min_by(|&one, &other| least[left[one]].total_cmp(&least[left[other]])) {
        let from = left.swap_remove(place);
        for &to in &left {
            let offer = least[from] + length(points[from], points[to]);
            if offer < least[to].min(least[1]) && is_clear(points[from], points[to]) {
                least[to] = offer;
            }
        }
    }
    least[1]
}

/// Checks a route's line and path on square cells with no walk, and returns what the line costs.
fn follow(terrain: &Terrain, route: &Route) -> f64 {
    let (shape, wrap) = ([terrain.rows(), terrain.cols()], terrain.wrap());
    let (mut cost, mut length, mut crossed) = (0.0, 0.0, Mask::blank(shape[0], shape[1]));
    let laps = |is_joined: bool| if is_joined { -1..2 } else { 0..1 };
    for pair in route.line().unwrap().windows(2) {
        let to = [0, 1].map(|axis| {
            let copies = laps([wrap.joins_rows(), wrap.joins_columns()][axis])
                .map(|lap| pair[1][axis] + f64::from(lap) * shape[axis] as f64);
            copies.min_by(|one, other| (one - pair[0][axis]).abs().total_cmp(&(other - pair[0][axis]).abs())).unwrap()
        });
        let (own, mut shares) = ((to[0] - pair[0][0]).hypot(to[1] - pair[0][1]), 0.0);
        for cell in all_cells(shape.into()) {
            for lap in
                laps(wrap.joins_rows()).flat_map(|down| laps(wrap.joins_columns()).map(move |right| [down, right]))
            {
                let copy = [0, 1].map(|axis| centre(cell)[axis] + f64::from(lap[axis]) * shape[axis] as f64);
                let share = share_within([pair[0], to], copy, 0.5);
                if share * own > 1e-9 && (terrain.is_passable(cell) || share * own > 1e-5) {
                    assert!(terrain.is_passable(cell), "the line enters {cell}");
                    (cost, shares) = (cost + share * own * terrain.cost(cell).unwrap(), shares + share);
                    crossed.insert(cell).unwrap();
                    assert!(share * own < 1e-5 || route.path().contains(&cell));
                }
            }
        }
        assert!((shares - 1.0).abs() * own < 1e-4, "the line leaves the map");
        length += own;
    }
    assert!((length - route.length()).abs() < 1e-4);
    for pair in route.path().windows(2) {
        let sides = [Cell::new(pair[0].row, pair[1].col), Cell::new(pair[1].row, pair[0].col)];
        assert!(terrain.lattice.neighbours(pair[0]).any(|next| next == pair[1]));
        assert!(sides.into_iter().all(|side| terrain.is_passable(side)), "the line slips past a corner");
    }
    assert!(route.path().len() == 1 || wrap != Wrap::None || route.path().iter().all(|&cell| crossed.contains(cell)));
    cost
}

#[test]
fn lines_on_even_ground_are_those_of_a_visibility_graph() {
    for seed in seeds(500) {
        let rng = &mut Rng::with_seed(seed);
        let shape @ (rows, cols) = (rng.usize(1..22), rng.usize(1..22));
        let mut walls = scatter(rng, shape, &[0.03, 0.1, 0.2, 0.3]);
        let ends = [any_cell(rng, shape), any_cell(rng, shape)];
        ends.iter().for_each(|end| walls.unset(end.row * cols + end.col));
        // Where a step down and one right lead on the ground.
        let [down, right] = pick(rng, &[[[1.0, 0.0], [0.0, 1.0]], [[1.0, 0.0], [0.0, 1.0]], [[3.0, 0.7], [0.0, 2.0]]]);
        let length = |from: Point, to: Point| {
            let by = [0, 1].map(|axis| (to[0] - from[0]) * down[axis] + (to[1] - from[1]) * right[axis]);
            by[0].hypot(by[1])
        };
        let steps = [[0.0, 1.0], [1.0, 0.0], [1.0, 1.0], [1.0, -1.0]].map(|step| length([0.0; 2], step));
        let builder = Terrain::builder(rows, cols).walls(&walls).spacing(Spacing::by_row(vec![steps]).unwrap());
        let terrain = builder.any_angle(true).build().unwrap();
        let (ours, shortest) = (route(&terrain, ends[0], ends[1]), by_visibility_graph(&walls, ends, length));
        let cost = ours.cost().unwrap_or(f64::INFINITY);
        assert!(cost == shortest || (cost - shortest).abs() <= 2e-4 * shortest, "seed {seed}: {cost} for {shortest}");
        assert!(down[0] != 1.0 || cost.is_infinite() || (follow(&terrain, &ours) - cost).abs() < 1e-6, "seed {seed}");
    }
}

#[test]
fn no_cost_is_above_that_of_eight_directions_and_a_line_costs_what_it_says() {
    let palettes: [&[f64]; 5] =
        [&[1.0], &[1.0, 2.0, 9.0], &[0.0, 1.0, 5.0], &[1e-9, 1.0, 1e15], &[3.0, 3.0, 3.1, f64::INFINITY]];
    let control = Control::default();
    for seed in seeds(400) {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let side = if seed % 8 == 0 { 100 } else { 24 };
        let shape @ (rows, cols) = (rng.usize(3..side), rng.usize(3..side));
        let (palette, walls) = (pick(rng, &palettes), scatter(rng, shape, &[0.0, 0.1, 0.3]));
        let mut raster =
            |values| Raster::new(rows, cols, Vec::from_iter((0..rows * cols).map(|_| pick(rng, values)))).unwrap();
        let (costs, heights) = (raster(palette), raster(&[0.0, 0.1, 0.3]));
        let mut builder = Terrain::builder(rows, cols).walls(&walls).costs(&costs).elevation(&heights);
        builder = builder.wrap(pick(rng, &[Wrap::None, Wrap::None, Wrap::X, Wrap::Xy]));
        let [walks, is_steep, is_uneven] = [3, 5, 4].map(|odds| rng.u8(..odds) == 0);
        builder = if walks { builder.walk(pick(rng, &[Walk::Tobler, Walk::Naismith])) } else { builder };
        builder = if is_steep { builder.max_slope(14.0) } else { builder };
        let entry = |nth: usize| 1.0 + 0.002 * nth as f64;
        let entries = (0..3 * rows).map(entry).map(|wide| [wide, 1.0, wide.hypot(1.0), wide.hypot(1.0)]);
        builder =
            if is_uneven { builder.spacing(Spacing::by_block(entries.collect(), 3, 2).unwrap()) } else { builder };
        let eight = builder.clone().connectivity(Connectivity::EightStrict).charge(Charge::Mean).build().unwrap();
        let terrain = builder.any_angle(true).build().unwrap();
        let sites = Vec::from_iter((0..6).map(|_| any_cell(rng, shape)).filter(|&cell| terrain.is_passable(cell)));
        let Some(source) = sites.first().copied().map(Region::from) else { continue };

        let options = CostDistanceOptions::default().directions(true).allocation(true);
        let [field, most] = [&terrain, &eight].map(|terrain| terrain.cost_distance(&source, &options).unwrap());
        for (cell, (&cost, &most)) in all_cells(shape).zip(field.costs().iter().zip(most.costs())) {
            assert!(cost <= most && cost.is_finite() == most.is_finite());
            assert_eq!(field.path(cell).map(|path| path[0]), cost.is_finite().then_some(sites[0]));
        }
        let query = Query::new(&terrain, Breaches::AtMost(0), 1, &control).unwrap();
        let query = Query { sources: Sources::region(&source), ..query };
        let plan = Plan { threads: rng.usize(1..5), vectors: pick(rng, &vector_levels()), ..sweeps::plan(&query) };
        assert!(sweeps::at_any_angle(&query, plan).unwrap().into_costs() == field.costs());

        let check = |route: &Route, [from, to]: [Cell; 2]| {
            let most = self::route(&eight, from, to).cost();
            assert!(route.cost().is_some() == most.is_some() && route.cost() <= most.map(|most| most * (1.0 + 1e-12)));
            let (Some(cost), line) = (route.cost(), route.line().unwrap()) else { return };
            assert_eq!([line[0], line[line.len() - 1]], [from, to].map(centre));
            assert_eq!([route.path()[0], route.path()[route.steps()]], [from, to]);
            if !walks && !is_uneven {
                assert!((follow(&terrain, route) - cost).abs() <= 1e-6 * cost + 1e-5 * terrain.costs.most);
            }
        };
        check(&route(&terrain, sites[0], sites[sites.len() - 1]), [sites[0], sites[sites.len() - 1]]);
        let regions = Vec::from_iter(sites.iter().take(3).copied().map(Region::from));
        let options = match seed % 3 {
            0 => NetworkOptions::default().links(Links::Tree),
            1 => NetworkOptions::default().targets(vec![source]),
            _ => NetworkOptions::default().corridor(true),
        };
        for link in terrain.network(&regions, &options).unwrap().links() {
            check(&link.route, [sites[link.from], sites[link.to]]);
        }
    }
}

#[test]
fn isochrones_on_even_ground_are_round() {
    let flat = Raster::new(601, 601, vec![0u8; 601 * 601]).unwrap();
    let plain = Terrain::builder(601, 601).any_angle(true);
    let walk = plain.clone().elevation(&flat).walk(Walk::Tobler);
    let oblong = plain.clone().spacing(Spacing::uniform(1.0, 2.0, 5f64.sqrt(), 5f64.sqrt()).unwrap());
    for (builder, pace, tall) in [(plain, 1.0, 1.0), (walk, 0.6 * 0.175f64.exp(), 1.0), (oblong, 1.0, 2.0)] {
        let field = builder.build().unwrap().field(&(300, 300).into(), &RouteOptions::default()).unwrap();
        for (cell, cost) in all_cells((601, 601)).zip(field.costs()) {
            let straight = (tall * (cell.row as f64 - 300.0)).hypot(cell.col as f64 - 300.0);
            let excess = cost / pace / straight - 1.0;
            assert!(straight < 100.0 * tall * tall || (-1e-9..0.005).contains(&excess), "{excess} at {cell}");
        }
        let area = tall * field.costs().iter().filter(|&&cost| cost <= 290.0 * pace).count() as f64;
        assert!((area / (PI * 290.0 * 290.0) - 1.0).abs() < 0.005 * tall, "{area}");
    }
}

#[test]
fn a_line_is_refracted_as_light_is() {
    let costs = Vec::from_iter(all_cells((100, 120)).map(|cell| if cell.row < 50 { 1.0 } else { SQRT_2 }));
    let costs = Raster::new(100, 120, costs).unwrap();
    let ours = route(
        &Terrain::builder(100, 120).costs(&costs).any_angle(true).build().unwrap(),
        Cell::new(0, 0),
        Cell::new(99, 119),
    );
    let through = |col: f64| 49.5f64.hypot(col) + SQRT_2 * 49.5f64.hypot(119.0 - col);
    let least = (0..119_000).map(|nth| through(f64::from(nth) / 1e3)).fold(f64::INFINITY, f64::min);
    assert!((0.0..1e-4).contains(&(ours.cost().unwrap() / least - 1.0 + 1e-9)), "{:?} for {least}", ours.cost());
    assert!(ours.line().unwrap().len() <= 5, "{:?}", ours.line());
}

#[test]
fn a_route_over_the_pacific_follows_the_great_circle() {
    let place = |[row, col]: Point| [(89.75 - row / 2.0).to_radians(), (col / 2.0 - 179.75).to_radians()];
    let arc = |from: Point, to: Point| {
        let ([lat, lon], [other_lat, other_lon]) = (place(from), place(to));
        (lat.sin() * other_lat.sin() + lat.cos() * other_lat.cos() * (other_lon - lon).cos()).acos()
    };
    let steps =
        |row: f64| [[0.0, 1.0], [1.0, 0.0], [1.0, 1.0], [1.0, -1.0]].map(|by| arc([row, 0.0], [row + by[0], by[1]]));
    let spacing = Spacing::by_row((0..359).map(f64::from).map(steps).collect()).unwrap();
    let globe = Terrain::builder(360, 720).spacing(spacing).wrap(Wrap::X).any_angle(true).build().unwrap();
    // From Yokohama to Los Angeles, and to Valparaíso.
    for target in [Cell::new(112, 123), Cell::new(246, 216)] {
        let (source, ours) = (Cell::new(109, 639), route(&globe, Cell::new(109, 639), target));
        let along = ours.line().unwrap().windows(2).map(|pair| arc(pair[0], pair[1])).sum::<f64>();
        for length in [ours.cost().unwrap(), ours.length(), along] {
            assert!((length / arc(centre(source), centre(target)) - 1.0).abs() < 5e-4, "{length}");
        }
    }
}
