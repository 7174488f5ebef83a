//! Lines against a maximum flow among triangles, on a graph that is built arc by arc.

use std::collections::{BTreeSet, HashMap, VecDeque};

use fastrand::Rng;

use super::super::*;
use super::case::Case;
use crate::testing::*;
use crate::{Connectivity, Kind, Raster, Spacing};

/// A position in half cells: centres are even, and the corners of cells odd.
type Point = (i64, i64);

/// Undirected arcs, each with the half steps that a line would take to cut it.
struct Triangles {
    arcs: Vec<(usize, usize, [Point; 2])>,
    count: usize,
}

const SOURCE: usize = 0;
const TARGET: usize = 1;

fn cell_at(case: &Case, (row, col): Point) -> Option<Cell> {
    let cell = Cell::new(usize::try_from(row / 2).ok()?, usize::try_from(col / 2).ok()?);
    (cell.row < case.shape.0 && cell.col < case.shape.1).then_some(cell)
}

/// What a line pays in the cell at this centre, for a unit of its length.
fn rate(case: &Case, centre: Point) -> f64 {
    match cell_at(case, centre) {
        None if case.target.is_none() => f64::INFINITY,
        Some(cell) if case.blockable(cell) => case.cost(&[cell]),
        Some(cell) if case.terrain.kind(cell) == Kind::Open => f64::INFINITY,
        _ => 0.0,
    }
}

/// The length from a centre to the middle of a side, or to a corner.
fn half_step(spacing: &Spacing, centre: Point, edge: Point) -> f64 {
    let (down, right) = (edge.0 - centre.0, edge.1 - centre.1);
    // A step is as long as its upper end says, or else its left one.
    let (rows_back, cols_back) = if (down, right) < (0, 0) { (down, right) } else { (0, 0) };
    let on_map = |half_cells: i64, by: i64| (half_cells / 2 + by).max(0) as usize;
    let lengths = spacing.at(Cell::new(on_map(centre.0, rows_back), on_map(centre.1, cols_back)));
    lengths[if down == 0 { 0 } else { [3, 1, 2][(1 + down * right) as usize] }] / 2.0
}

impl Triangles {
    /// A triangle goes by its corner and the middle of its side. Those round a region's centres are that region.
    fn new(case: &Case) -> Self {
        let region = |centre: Point| match cell_at(case, centre) {
            None => case.target.is_none().then_some(TARGET),
            Some(cell) if case.terrain.kind(cell) != Kind::Open => None,
            Some(cell) if case.source.contains(cell) => Some(SOURCE),
            Some(cell) => case.target.as_ref().is_some_and(|target| target.contains(cell)).then_some(TARGET),
        };
        let (mut nodes, mut arcs, mut sides) = (HashMap::new(), Vec::new(), HashMap::new());
        for corner in all_cells((case.shape.0 + 1, case.shape.1 + 1)) {
            let corner = (2 * corner.row as i64 - 1, 2 * corner.col as i64 - 1);
            let centres = [(-1, -1), (-1, 1), (1, 1), (1, -1)].map(|by| (corner.0 + by.0, corner.1 + by.1));
            let triangles = [0, 1, 2, 3].map(|own| {
                let (ends, fresh) = ([centres[own], centres[(own + 1) % 4]], nodes.len() + 2);
                let node = region(ends[0]).or(region(ends[1])).unwrap_or(fresh);
                nodes.insert((corner, own), node);
                if let Some(other) = sides.insert((ends[0].min(ends[1]), ends[0].max(ends[1])), node) {
                    arcs.push((node, other, ends));
                }
                node
            });
            arcs.extend((0..4).map(|own| (triangles[own], triangles[(own + 3) % 4], [centres[own], corner])));
        }
        Self { arcs, count: nodes.len() + 2 }
    }

    /// By shortest augmenting paths.
    fn maximum_flow(&self, capacity: impl Fn([Point; 2]) -> f64) -> f64 {
        let mut room = Vec::from_iter(self.arcs.iter().map(|arc| [capacity(arc.2); 2]));
        let mut leaving = vec![Vec::new(); self.count];
        for (arc, &(one, other, _)) in self.arcs.iter().enumerate() {
            leaving[one].push((other, arc, 0));
            leaving[other].push((one, arc, 1));
        }
        let mut total = 0.0;
        loop {
            let (mut entered, mut queue) = (vec![None; self.count], VecDeque::from([SOURCE]));
            while let Some(node) = queue.pop_front().filter(|_| entered[TARGET].is_none()) {
                for &(next, arc, way) in &leaving[node] {
                    if next != SOURCE && entered[next].is_none() && room[arc][way] > 0.0 {
                        entered[next] = Some((node, arc, way));
                        queue.push_back(next);
                    }
                }
            }
            let path = Vec::from_iter(std::iter::successors(entered[TARGET], |&(node, ..)| entered[node]));
            let Some(amount) = path.iter().map(|&(_, arc, way)| room[arc][way]).reduce(f64::min) else { return total };
            for (_, arc, way) in path {
                room[arc][way] -= amount;
                room[arc][1 - way] += amount;
            }
            total += amount;
        }
    }
}

/// The same map under side steps, with square, oblong, tapering or uneven cells.
fn with_spacing(case: Case, rng: &mut Rng) -> (Case, Spacing) {
    let (rows, cols) = case.shape;
    let spacing = match rng.u8(..7) {
        0 | 1 => vec![[1.0, 1.0, 2f64.sqrt(), 2f64.sqrt()]],
        2 => vec![[1.0, 1.0, 1.0, 1.0]],
        3 => vec![[30.0, 40.0, 50.0, 50.0]],
        4 => vec![[5.0, 1.0, 5.5, 5.0]],
        5 => Vec::from_iter((0..rows).map(|row| 0.5 + 0.1 * row as f64).map(|w| [w, 2.0, w + 1.6, w + 1.9])),
        _ => Vec::from_iter((0..3 * rows).map(|_| [1.0, 1.0, 2.0, 2.0].map(|least| least + rng.f64()))),
    };
    let blocks = spacing.len().div_ceil(rows);
    let spacing = Spacing::by_block(spacing, blocks, 1).unwrap();
    let costs = Vec::from_iter(all_cells(case.shape).map(|cell| case.terrain.cost(cell).unwrap_or(f64::NAN)));
    let costs = Raster::new(rows, cols, costs).unwrap();
    let builder = Terrain::builder(rows, cols).walls(case.terrain.walls()).costs(&costs);
    let builder = builder.connectivity(pick(rng, &[Connectivity::Four, Connectivity::EightStrict]));
    let terrain = builder.spacing(spacing.clone()).build().unwrap();
    (Case { terrain, ..case }, spacing)
}

/// Checks the lines' shapes and figures, and returns their half steps as (centre, edge).
fn half_steps(case: &Case, spacing: &Spacing, cut: &Cut) -> BTreeSet<[Point; 2]> {
    let (mut all, is_centre) = (BTreeSet::new(), |point: Point| point.0 % 2 == 0 && point.1 % 2 == 0);
    for line in cut.lines().unwrap() {
        let points = Vec::from_iter(line.points.iter().map(|point| ((2.0 * point[0]) as i64, (2.0 * point[1]) as i64)));
        let (first, last, mut length, mut cost) = (points[0], points[points.len() - 1], 0.0, 0.0);
        assert!(points[1..points.len() - 1].iter().all(|&point| is_centre(point)));
        assert!(if is_centre(first) { first == last } else { !is_centre(last) });
        for pair in points.windows(2) {
            let halves = match (is_centre(pair[0]), is_centre(pair[1])) {
                (true, true) => {
                    let edge = ((pair[0].0 + pair[1].0) / 2, (pair[0].1 + pair[1].1) / 2);
                    vec![[pair[0], edge], [pair[1], edge]]
                }
                (true, false) => vec![[pair[0], pair[1]]],
                (false, _) => vec![[pair[1], pair[0]]],
            };
            for [centre, edge] in halves {
                assert_eq!(centre.0.abs_diff(edge.0).max(centre.1.abs_diff(edge.1)), 1);
                assert!(case.blockable(cell_at(case, centre).unwrap()) && all.insert([centre, edge]));
                length += half_step(spacing, centre, edge);
                cost += half_step(spacing, centre, edge) * rate(case, centre);
            }
        }
        assert!(close(length, line.length) && (close(cost, line.cost) || cost < 1e-310));
    }
    let cells = BTreeSet::from_iter(all.iter().map(|half| cell_at(case, half[0]).unwrap()));
    check_raster(case, &Vec::from_iter(cells), cut);
    all
}

/// The cells that the lines pass through stop side steps. The answer adds cells at corners, which stop all steps.
fn check_raster(case: &Case, crossed: &[Cell], cut: &Cut) {
    assert!(case.seals(crossed) && crossed.iter().all(|cell| cut.cells().contains(cell)));
    let is_open = |cell: Cell| case.terrain.kind(cell) == Kind::Open && !cut.cells().contains(&cell);
    assert!(!reach(case.source.cells(), case.shape, true, is_open).cells().any(|cell| case.is_goal(cell)));
    let inside = case.inside(crossed);
    for &added in cut.cells().iter().filter(|cell| !crossed.contains(cell)) {
        let is_across =
            |next: Cell| case.terrain.kind(next) == Kind::Open && inside.contains(next) != inside.contains(added);
        assert!(neighbours(added, case.shape, true).any(is_across), "{added} is at no corner");
    }
}

/// The half steps of an arc, as (centre, edge).
fn halves([centre, other]: [Point; 2]) -> Vec<[Point; 2]> {
    let middle = ((centre.0 + other.0) / 2, (centre.1 + other.1) / 2);
    if other.0 % 2 == 0 { vec![[centre, middle], [other, middle]] } else { vec![[centre, other]] }
}

#[test]
fn lines_agree_with_a_flow_among_triangles() {
    let mut cuts = 0;
    for seed in seeds(3500) {
        println!("seed {seed}");
        let mut rng = Rng::with_seed(seed);
        let mut case = Case::random(&mut rng, [4, 8, 14][seed as usize % 3] + if seed % 100 == 0 { 26 } else { 0 });
        if seed % 4 == 0 {
            case = case.with_more_patches(&mut rng);
        }
        let (case, spacing) = with_spacing(case, &mut rng);
        let (source, target, options) = case.question();
        let Ok(by_cell) = case.terrain.cut(&source, &target, &options) else { continue };
        let (options, triangles) = (options.price(Price::Length), Triangles::new(&case));
        let frame = Frame::new(&case.terrain, case.terrain.connectivity(), pick(&mut rng, &[2, 4])).unwrap();
        let problem = Problem::new(&case.terrain, frame, &source, &target, &options).unwrap();
        let ask = |(side, engine): (Nearest, Engine)| {
            answer(&problem, &options.clone().nearest(side), &|other| other == engine).unwrap()
        };
        let nearest = [Nearest::Source, Nearest::Target].map(|side| [(side, Engine::Potentials), (side, Engine::Flow)]);
        let nearest = Vec::from_iter(nearest.into_iter().flatten().map(ask));
        if by_cell.status() != CutStatus::Cut {
            assert_eq!((nearest[0].lines(), nearest[0].length()), (Some(&[][..]), by_cell.cost()));
            assert_eq!(nearest[0].leak(), by_cell.leak());
            if by_cell.status() == CutStatus::Sealed {
                check_raster(&case, &[], &nearest[0]);
            }
            continue;
        }
        let price = |[centre, edge]: [Point; 2]| rate(&case, centre) * half_step(&spacing, centre, edge);
        let least = triangles.maximum_flow(|arc| halves(arc).into_iter().map(price).sum());
        for cut in &nearest {
            let (cost, built) = (cut.cost().unwrap(), half_steps(&case, &spacing, cut));
            assert!(close(cost, least) || cost.max(least) < 1e-310, "{cost} for {least}");
            assert!(case.seals(cut.cells()) && cut.inside() == Some(&case.inside(cut.cells())));
            // The lines themselves, with the walls, leave no way among the triangles.
            let is_open = |centre| {
                cell_at(&case, centre).map_or(case.target.is_none(), |cell| case.terrain.kind(cell) == Kind::Open)
            };
            let is_shut = |half: [Point; 2]| built.contains(&half) || !is_open(half[0]);
            assert_eq!(triangles.maximum_flow(|arc| f64::from(!halves(arc).into_iter().all(is_shut))), 0.0);
        }
        cuts += 1;
    }
    assert!(cuts > 700, "{cuts}");
}

fn line_round(terrain: &Terrain, source: Mask) -> Cut {
    terrain.cut(&source.into(), &Target::Outside, &CutOptions::default().price(Price::Length)).unwrap()
}

#[test]
fn a_ring_round_a_disc_is_near_the_circle() {
    let disc = Mask::from_fn(421, 421, |cell| (cell.row as f64 - 210.0).hypot(cell.col as f64 - 210.0) <= 200.0);
    let cut = line_round(&Terrain::builder(421, 421).build().unwrap(), disc.unwrap());
    let share = cut.length().unwrap() / (200.0 * std::f64::consts::TAU);
    assert!(cut.lines().unwrap().len() == 1 && (1.0..1.07).contains(&share), "{share}");
}

#[test]
fn a_line_ends_half_a_step_from_its_last_centre() {
    let column = |col: usize| Mask::from_fn(3, 3, |cell| cell.col == col).unwrap();
    let (terrain, options) = (Terrain::builder(3, 3).build().unwrap(), CutOptions::default().price(Price::Length));
    let cut = terrain.cut(&column(0).into(), &column(2).into(), &options).unwrap();
    assert_eq!((cut.cost(), cut.length()), (Some(3.0), Some(3.0)));
    assert_eq!(cut.lines().unwrap()[0].points, [[-0.5, 1.0], [0.0, 1.0], [1.0, 1.0], [2.0, 1.0], [2.5, 1.0]]);
}

#[test]
fn free_ground_gets_no_needless_line() {
    // Every cell is free, and the source is a ring round ground that nothing else reaches.
    let costs = Raster::new(15, 15, vec![0u8; 225]).unwrap();
    let ring = Mask::from_fn(15, 15, |cell| cell.row.abs_diff(7).max(cell.col.abs_diff(7)) == 4).unwrap();
    let cut = line_round(&Terrain::builder(15, 15).costs(&costs).build().unwrap(), ring);
    assert_eq!((cut.cost(), cut.lines().unwrap().len(), cut.cells().len()), (Some(0.0), 1, 40));
}

#[test]
fn a_line_is_as_long_whatever_a_route_counts_for_a_diagonal() {
    let middle = Mask::from_fn(5, 5, |cell| cell == Cell::new(2, 2)).unwrap();
    let cut = line_round(&Terrain::builder(5, 5).diagonal(1.0).build().unwrap(), middle);
    assert!(close(cut.length().unwrap(), 4.0 * 2f64.sqrt()) && cut.cells().len() == 8);
}

#[test]
fn skewed_cells_are_refused() {
    let terrain = Terrain::builder(5, 5).spacing(Spacing::uniform(1.0, 1.0, 1.9, 0.6).unwrap()).build().unwrap();
    let refusal = terrain.cut(&(2, 2).into(), &Target::Outside, &CutOptions::default().price(Price::Length));
    assert_eq!(refusal.unwrap_err().conflicts_with(), Some(crate::Argument::Spacing));
}
