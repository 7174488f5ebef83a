//! Races routes on the Moving AI maps, on one thread, against the `pathfinding` and `grid_pathfinding` crates.
//!
//! Run it with `cargo bench -p gridcleave-benchmarks --bench movingai`. It takes an even sample of each scenario's
//! lines; after `--`, `--all` takes every line, and a part of a map's name picks that map.
//!
//! Every racer prepares its map before the clock starts, and gives each route cell by cell. gridcleave and A* must
//! meet the published lengths. `grid_pathfinding` cuts corners, so it must only find a route.

use std::path::Path;

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use gridcleave::{Cell, Kind, RouteOptions, Terrain};
use gridcleave_benchmarks::{data, median_ms};
use gridcleave_io::{Grid, Map, ReadOptions, Settings};

/// Each map, with how many times as fast as `grid_pathfinding` its routes should be.
const MAPS: [(&str, u32); 4] = [("16room_000", 2), ("Berlin_0_1024", 25), ("maze512-32-0", 25), ("random512-10-0", 2)];
const SAMPLE: usize = 100;

/// A line of a scenario.
struct Query {
    source: Cell,
    target: Cell,
    length: f64,
}

impl Query {
    fn parse(line: &str) -> Self {
        let words = Vec::from_iter(line.split_whitespace());
        let number = |place: usize| words[place].parse().expect("a coordinate is a whole number");
        let length = words[8].parse().expect("a length is a number");
        Self { source: Cell::new(number(5), number(4)), target: Cell::new(number(7), number(6)), length }
    }

    fn check(&self, racer: &str, length: Option<f64>) {
        let Self { source, target, length: published } = self;
        let meets = length.is_some_and(|length| (length - published).abs() <= 1e-5 * published);
        assert!(meets, "from {source} to {target}, {racer} gives {length:?} and not {published}");
    }
}

/// A scenario's lines rise in length, so the middles of equal stretches stand for all of them.
fn read_queries(path: &Path, most: usize) -> Vec<Query> {
    let text = std::fs::read_to_string(path).expect("the scenario can be read");
    let lines = Vec::from_iter(text.lines().skip(1).filter(|line| !line.trim().is_empty()));
    let count = most.min(lines.len());
    (0..count).map(|nth| Query::parse(lines[(2 * nth + 1) * lines.len() / (2 * count)])).collect()
}

/// The map for `pathfinding`'s A*: a flat array with a closed rim, whole-number costs and the octile estimate.
struct AStar {
    open: Vec<bool>,
    stride: i32,
}

impl AStar {
    /// Their ratio is √2 to within 1e-8.
    const SIDE: u32 = 13860;
    const DIAGONAL: u32 = 19601;
    const STEPS: [(i32, i32); 8] = [(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)];

    fn new(terrain: &Terrain) -> Self {
        let stride = terrain.cols() + 2;
        let mut open = vec![false; (terrain.rows() + 2) * stride];
        for cell in cells(terrain) {
            open[(cell.row + 1) * stride + cell.col + 1] = terrain.kind(cell) == Kind::Open;
        }
        Self { open, stride: stride as i32 }
    }

    fn length(&self, query: &Query) -> Option<f64> {
        let rimmed = |cell: Cell| (cell.row as i32 + 1, cell.col as i32 + 1);
        let (source, target) = (rimmed(query.source), rimmed(query.target));
        let is_open = |row: i32, col: i32| self.open[(row * self.stride + col) as usize];
        let successors = |&(row, col): &(i32, i32)| {
            Self::STEPS.iter().filter_map(move |&(down, right)| {
                let (next, straight) = ((row + down, col + right), down == 0 || right == 0);
                let allowed = is_open(next.0, next.1) && (straight || is_open(row, next.1) && is_open(next.0, col));
                allowed.then_some((next, if straight { Self::SIDE } else { Self::DIAGONAL }))
            })
        };
        let estimate = |&(row, col): &(i32, i32)| {
            let (rows, cols) = (row.abs_diff(target.0), col.abs_diff(target.1));
            rows.abs_diff(cols) * Self::SIDE + rows.min(cols) * Self::DIAGONAL
        };
        let (_, cost) = pathfinding::prelude::astar(&source, successors, estimate, |&spot| spot == target)?;
        Some(f64::from(cost) / f64::from(Self::SIDE))
    }
}

fn cells(terrain: &Terrain) -> impl Iterator<Item = Cell> {
    (0..terrain.rows()).flat_map(|row| (0..terrain.cols()).map(move |col| Cell::new(row, col)))
}

fn point(cell: Cell) -> Point {
    Point::new(cell.col as i32, cell.row as i32)
}

fn pathing_grid(terrain: &Terrain) -> PathingGrid {
    let mut grid = PathingGrid::new(terrain.cols(), terrain.rows(), false);
    cells(terrain).for_each(|cell| grid.grid.set_point(point(cell), terrain.kind(cell) != Kind::Open));
    grid.initialize();
    grid.generate_components();
    grid
}

fn race(folder: &Path, name: &str, target: u32, most: usize) {
    let bytes = std::fs::read(folder.join(format!("{name}.map"))).expect("the map can be read");
    let map = Map::from_bytes(&bytes, &ReadOptions::default()).expect("the map is sound");
    let grid = Grid::from_map(map, &Settings::default()).expect("the defaults suit the map");
    let (terrain, queries) = (grid.terrain(), read_queries(&folder.join(format!("{name}.map.scen")), most));
    let each_ms = |answer: &dyn Fn(&Query)| {
        answer(&queries[0]);
        median_ms(|| queries.iter().for_each(answer)) / queries.len() as f64
    };

    let options = RouteOptions::default();
    let ours = each_ms(&|query| {
        let route = terrain.route(&query.source.into(), &query.target.into(), &options).expect("the start is open");
        query.check("gridcleave", route.cost());
    });
    let a_star = AStar::new(terrain);
    let plain = each_ms(&|query| query.check("A*", a_star.length(query)));
    // Its improved pruning helps on some maps and hurts on others, so the better setting counts.
    let mut pathing = pathing_grid(terrain);
    let jumping = [true, false].map(|improved_pruning| {
        pathing.improved_pruning = improved_pruning;
        each_ms(&|query| {
            let path = pathing.get_path_single_goal(point(query.source), point(query.target), false);
            assert!(path.is_some(), "grid_pathfinding finds no route from {} to {}", query.source, query.target);
        })
    });
    let jumping = jumping[0].min(jumping[1]);
    let (count, over_plain, over_jumping) = (queries.len(), plain / ours, jumping / ours);
    print!("| {name} | {count} | {ours:.3} | {plain:.2} | {over_plain:.1}× ");
    println!("| {jumping:.3} | {over_jumping:.1}× | {target}× |");
}

fn main() {
    let Some(folder) = data("movingai") else { return };
    let words = Vec::from_iter(std::env::args().skip(1));
    let most = if words.iter().any(|word| word == "--all") { usize::MAX } else { SAMPLE };
    let picked = words.iter().find(|word| !word.starts_with('-'));
    println!("Milliseconds a query.\n");
    println!("| Map | Queries | gridcleave | pathfinding | Ratio | grid_pathfinding | Ratio | Target |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (name, target) in MAPS.into_iter().filter(|(name, _)| picked.is_none_or(|picked| name.contains(picked))) {
        race(&folder, name, target, most);
    }
}
