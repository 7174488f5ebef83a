//! Times every job on awkward maps of two sizes, to show that none grows quadratically.
//!
//! `cargo bench -p gridcleave --bench worst [-- WORD...]` runs the rows whose "job map" has one of the words.
//! `SIDE=500` sets the larger side; the smaller map has a quarter of the cells, and the corridor ten times as many.

use std::time::Instant;

use fastrand::Rng;
use gridcleave::{
    Breaches, Cell, Connectivity, CutOptions, Mask, MeltOptions, Raster, Region, Result, RouteOptions, Rule, Terrain,
    melt,
};

/// A value of 0 is a wall to a route or a cut.
struct Map {
    values: Raster<'static>,
    source: Region,
    target: Region,
}

const MAPS: [&str; 8] = ["corridor", "spiral", "valley", "checkerboard", "ties", "noise", "1e-9..1e15", "patches"];

fn map(name: &str, side: usize) -> Result<Map> {
    let (rows, cols) = if name == "corridor" { (1, 10 * side * side) } else { (side, side) };
    let (mut rng, middle) = (Rng::with_seed(1), side as f64 / 2.0);
    let mut value = |row: usize, col: usize| {
        let (down, right) = (row as f64 - middle, col as f64 - middle);
        let is_on_arm = || (down.hypot(right) / 8.0 + down.atan2(right) / std::f64::consts::TAU).rem_euclid(1.0) < 0.4;
        match name {
            "spiral" => f64::from(u8::from(!is_on_arm())),
            "valley" if is_on_arm() => 1.0,
            "valley" => 1000.0,
            "checkerboard" => [1.0, 9.0][(row + col) % 2],
            "noise" => 100.0 * rng.f64(),
            "1e-9..1e15" => 10f64.powf(24.0 * rng.f64() - 9.0),
            "patches" => f64::from(rng.u8(1..10)),
            _ => 3.0,
        }
    };
    let values = Raster::new(rows, cols, Vec::from_iter((0..rows * cols).map(|at| value(at / cols, at % cols))))?;
    let square = |centre: usize| {
        Mask::from_fn(rows, cols, |cell| cell.row.abs_diff(centre).max(cell.col.abs_diff(centre)) < side / 16)
    };
    let (source, target) = match name {
        "corridor" => ((0, 0).into(), (0, cols - 1).into()),
        "patches" => (
            (0..side * side / 200).map(|_| Cell::new(rng.usize(..side * 3 / 4), rng.usize(..side))).collect(),
            square(side * 7 / 8)?.into(),
        ),
        _ => (square(side / 2)?.into(), square(side / 16)?.into()),
    };
    Ok(Map { values, source, target })
}

const JOBS: [&str; 9] = ["route", "route-8", "route-breach", "cut", "cut-8", "nearest", "exposure", "level", "flood"];

/// The seconds that a job takes.
fn time(job: &str, map: &Map) -> Result<f64> {
    let began = Instant::now();
    if let Ok(rule) = job.parse::<Rule>() {
        let shore = Mask::from_fn(map.values.rows(), map.values.cols(), |cell| cell.col == 0)?;
        let heights = map.values.clone().with_nodata(&shore)?;
        let began = Instant::now();
        assert!(
            melt(&heights, &MeltOptions::default().rule(rule))?
                .timeline()
                .next_back()
                .is_some_and(|last| last.pieces == 0)
        );
        return Ok(began.elapsed().as_secs_f64());
    }
    let (walls, diagonals) = (map.values.select(|value| value == 0.0), job.ends_with('8'));
    let builder = Terrain::builder(walls.rows(), walls.cols()).walls(&walls).costs(&map.values);
    let terrain = builder.connectivity(if diagonals { Connectivity::Eight } else { Connectivity::Four }).build()?;
    let cost = if job.starts_with("route") {
        let budget = Breaches::AtMost(if job == "route-breach" { 3 } else { 0 });
        let route = terrain.route(&map.source, &map.target, &RouteOptions::default().breaches(budget))?;
        route.cost().or(route.breaches_needed().map(|needed| needed as f64))
    } else {
        let options = if job == "nearest" {
            CutOptions::default().nearest(gridcleave::Nearest::Source)
        } else {
            CutOptions::default()
        };
        terrain.cut(&map.source, &map.target.clone().into(), &options)?.cost()
    };
    assert!(cost.is_some());
    Ok(began.elapsed().as_secs_f64())
}

fn main() -> Result<()> {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let side = std::env::var("SIDE").ok().and_then(|side| side.parse().ok()).unwrap_or(1000);
    println!("| Map | {} |\n|---|{}", JOBS.join(" | "), "--:|".repeat(JOBS.len()));
    for name in MAPS {
        let maps = [map(name, side / 2)?, map(name, side)?];
        print!("| {name} |");
        for job in JOBS {
            if !words.is_empty() && !words.iter().any(|word| format!("{job} {name}").contains(word)) {
                print!(" |");
                continue;
            }
            match (time(job, &maps[0]), time(job, &maps[1])) {
                (Ok(small), Ok(large)) => print!(" {:.0} ms ({:.1}×) |", large * 1e3, large / small),
                (Err(error), _) | (_, Err(error)) => print!(" {:?} |", error.kind()),
            }
        }
        println!();
    }
    Ok(())
}
