//! Sweeps on maps of many tiles.

use fastrand::Rng;

use super::case::Case;
use super::fields::awkward_costs;
use super::oracle::Oracle;
use crate::route::cost_distance::FieldEngine;
use crate::route::engine::Engine;
use crate::route::query::{Goal, Query, Sources};
use crate::route::sweeps;
use crate::sweep::Plan;
use crate::testing::*;
use crate::{Breaches, Cell, Charge, Control, CostDistanceOptions, Mask, Raster, Region, Terrain};

fn query<'a>(terrain: &'a Terrain, source: &'a Region, breaches: Breaches, control: &'a Control) -> Query<'a> {
    Query { sources: Sources::region(source), ..Query::new(terrain, breaches, 1, control).unwrap() }
}

/// The costs by sweeps that never give up, on some threads and with some vectors.
fn swept(rng: &mut Rng, query: &Query<'_>) -> Vec<f64> {
    let plan = Plan { threads: rng.usize(1..5), vectors: pick(rng, &vector_levels()), ..sweeps::plan(query) };
    sweeps::search(query, plan).unwrap().unwrap().into_costs()
}

#[test]
fn sweeps_agree_with_the_oracle_under_every_rule() {
    let control = Control::default();
    for seed in seeds(400) {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let case = Case::random(rng, if seed % 8 == 0 { 130 } else { 66 }, seed % 4 > 0);
        let source = Region::from_iter((0..pick(rng, &[2, 6])).map(|_| any_cell(rng, case.shape)));
        let breaches = if case.terrain.size() == 1 && seed % 2 == 1 { Breaches::Any } else { Breaches::AtMost(0) };
        let query = query(&case.terrain, &source, breaches, &control);
        let query = Query { is_backward: seed % 3 == 0, max_cost: pick(rng, &[f64::MAX, f64::MAX, 50.0]), ..query };
        if !sweeps::apply(&query) || query.starts().next().is_none() {
            continue;
        }
        let costs = swept(rng, &query);
        assert!(costs == FieldEngine::Dial.costs(&query).unwrap());
        if seed % 6 == 4 && query.max_cost == f64::MAX && case.shape.0 * case.shape.1 < 2500 {
            let oracle = Oracle::from_region(&case, source.cells());
            assert!(costs.iter().zip(oracle.within(breaches)).all(|(&cost, least)| close(cost, least.0)));
        }
        let options = CostDistanceOptions::default().breaches(breaches).to_source(query.is_backward);
        let answer = case.terrain.cost_distance(&source, &options.directions(true).max_cost(query.max_cost)).unwrap();
        for cell in (0..30).map(|_| any_cell(rng, case.shape)) {
            let cost = answer.path(cell).map_or(f64::INFINITY, |path| case.follow(&path).0);
            assert!(close(cost, costs[case.at(cell)]));
        }
    }
}

/// Corridors one cell wide, with no loop, from the cell 1,1.
fn maze(rng: &mut Rng, side: usize) -> Mask {
    let (mut open, mut stack) = (Mask::blank(side, side), vec![Cell::new(1, 1)]);
    while let Some(&cell) = stack.last() {
        open.insert(cell).unwrap();
        let is_new = |next: Cell| next.row < side && next.col < side && !open.contains(next);
        let steps = Vec::from_iter([0, 2, 4, 6].into_iter().filter(|&step| is_new(cell.stepped(step).stepped(step))));
        let Some(step) = rng.choice(steps) else {
            stack.pop();
            continue;
        };
        open.insert(cell.stepped(step)).unwrap();
        stack.push(cell.stepped(step).stepped(step));
    }
    open.inverse()
}

fn spiral(side: usize) -> Mask {
    let is_wall = |cell: Cell| {
        let (down, right) = (cell.row as f64 - side as f64 / 2.0, cell.col as f64 - side as f64 / 2.0);
        (down.hypot(right) / 4.0 + down.atan2(right) / std::f64::consts::TAU).rem_euclid(1.0) < 0.45
    };
    Mask::from_fn(side, side, is_wall).unwrap()
}

#[test]
fn sweeps_are_exact_in_mazes_and_spirals_and_under_awkward_costs() {
    let (control, mut handovers) = (Control::default(), 0);
    for seed in seeds(60) {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let side = rng.usize(120..260);
        let walls = [maze(rng, side), spiral(side), Mask::blank(side, side)][seed as usize % 3].clone();
        let costs = awkward_costs(rng, (side, side));
        let builder = Terrain::builder(side, side).walls(&walls).costs(&costs).connectivity(pick(rng, &CONNECTIVITIES));
        let terrain = builder.charge(pick(rng, &[Charge::Enter, Charge::Mean])).build().unwrap();
        let open = Vec::from_iter(walls.inverse().cells());
        let (source, target) = (Region::from(pick(rng, &open)), pick(rng, &open));
        let query = query(&terrain, &source, Breaches::AtMost(0), &control);
        let costs = FieldEngine::Dial.costs(&query).unwrap();
        assert!(swept(rng, &query) == costs);
        let impatient = Plan { may_give_up: true, ..sweeps::plan(&query) };
        handovers += usize::from(sweeps::search(&query, impatient).unwrap().is_none());
        assert!(FieldEngine::choose(&query).costs(&query).unwrap() == costs);

        let (least, target) = (costs[target.row * side + target.col], Region::from(target));
        let query = Query { goal: Goal::Any(&target), ..query };
        if sweeps::Ways::may_sweep(&query) {
            let [patient, impatient] =
                [false, true].map(|may_give_up| Engine::Sweeps { may_give_up }.route(&query, false));
            assert_eq!(patient, impatient);
            assert!(close(patient.unwrap().cost().unwrap_or(f64::INFINITY), least));
        }
    }
    assert!(handovers >= 5, "{handovers}");
}

#[test]
fn a_cancelled_sweep_stops_on_every_thread() {
    let costs = Raster::new(600, 600, Vec::from_iter((0..360_000u32).map(|at| 1 + at * 31 % 97))).unwrap();
    let terrain = Terrain::builder(600, 600).costs(&costs).build().unwrap();
    let stop =
        |done: f64| if done > 0.3 { std::ops::ControlFlow::Break(()) } else { std::ops::ControlFlow::Continue(()) };
    let (control, source) = (Control::default().progress(stop), Region::from((300, 300)));
    let query = query(&terrain, &source, Breaches::AtMost(0), &control);
    let outcome = sweeps::search(&query, Plan { threads: 4, ..sweeps::plan(&query) });
    assert_eq!(outcome.err().map(|error| error.kind()), Some(crate::ErrorKind::Cancelled));
}
