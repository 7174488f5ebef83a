//! Which engine takes a question, and every point at which one leaves it to the next.

use fastrand::Rng;

use super::super::*;
use super::case::{Case, Runs};
use crate::testing::*;
use crate::{Connectivity, Control, Raster, Wrap};

/// A source that is to be cut from the outside.
fn enclosing(source: Mask, costs: Vec<f64>, connectivity: Connectivity) -> Case {
    let shape @ (rows, cols) = (source.rows(), source.cols());
    let costs = Raster::new(rows, cols, costs).unwrap();
    let terrain = Terrain::builder(rows, cols).costs(&costs).connectivity(connectivity).build().unwrap();
    Case { shape, terrain, source, target: None, no_build: Mask::blank(rows, cols), protect: None }
}

/// Whether the engine answers, or else gives up. Either way the cut must have the cost that a proof shows.
fn answers(engine: Engine, case: &Case, control: Control) -> bool {
    let ((source, target, options), mut runs) = (case.question(), Runs::default());
    let proven = Problem::new(
        &case.terrain,
        Frame::new(&case.terrain, case.terrain.connectivity(), 2).unwrap(),
        &source,
        &target,
        &options,
    );
    let proven = Runs::default().force(Engine::Flow, &proven.unwrap(), &options.clone().proof(true));
    let options = options.control(control);
    let problem = Problem::new(
        &case.terrain,
        Frame::new(&case.terrain, case.terrain.connectivity(), 4).unwrap(),
        &source,
        &target,
        &options,
    );
    let cut = runs.force(engine, &problem.unwrap(), &options);
    [&proven, &cut].into_iter().for_each(|cut| case.check(cut));
    assert!(close(cut.cost().unwrap(), proven.cost().unwrap()));
    assert_eq!(runs.answered[engine as usize] + runs.gave_up[engine as usize], 1, "{engine:?} does not apply");
    runs.answered[engine as usize] == 1
}

fn lattice(side: usize, pitch: usize) -> Mask {
    let is_on = |at: usize| at >= 2 && (at - 2).is_multiple_of(pitch) && at + 2 < side;
    Mask::from_fn(side, side, |cell| is_on(cell.row) && is_on(cell.col)).unwrap()
}

#[test]
fn potentials_take_villages_on_any_ground() {
    let mut enclosed = 0;
    for seed in seeds(36) {
        println!("seed {seed}");
        let (mut rng, side) = (Rng::with_seed(seed), 140);
        let centres = Vec::from_iter((0..rng.usize(2..30)).map(|_| (rng.usize(20..120), rng.usize(20..120))));
        let is_near =
            |cell: Cell, at: &(usize, usize)| cell.row.abs_diff(at.0).pow(2) + cell.col.abs_diff(at.1).pow(2) < 30;
        let source = Mask::from_fn(side, side, |cell| centres.iter().any(|at| is_near(cell, at))).unwrap();
        let costs = all_cells((side, side)).map(|cell| match seed % 6 {
            0 => 1.0,
            1 => f64::from(rng.u8(..20)),
            2 => 1.1 + (cell.row as f64 / 9.0).sin() * (cell.col as f64 / 13.0).cos(),
            3 => pick(&mut rng, &[f64::NAN, f64::INFINITY, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]),
            // The cheap half is lost in the first buckets, which then have to be made narrower.
            4 if cell.row > 110 || cell.col > 130 => 1e-4 * rng.f64(),
            _ => 1.0 + rng.f64(),
        });
        let case = enclosing(source, costs.collect(), CONNECTIVITIES[seed as usize / 6 % 2]);
        assert!(answers(Engine::Potentials, &case, Control::default()));
        enclosed += usize::from(answers(Engine::Enclosure, &case, Control::default()));
    }
    assert!(enclosed > 20, "{enclosed}");
}

#[test]
fn an_enclosure_leaves_far_specks_and_a_target_among_the_patches() {
    let specks = Mask::from_fn(60, 60, |cell| [(5, 5), (50, 52), (6, 53)].contains(&(cell.row, cell.col))).unwrap();
    assert!(!answers(Engine::Enclosure, &enclosing(specks, vec![1.0; 3600], Connectivity::Four), Control::default()));
    let target = Some(Mask::from_fn(20, 20, |cell| cell == Cell::new(8, 8)).unwrap());
    let case = Case { target, ..enclosing(lattice(20, 4), vec![1.0; 400], Connectivity::Four) };
    assert!(!answers(Engine::Enclosure, &case, Control::default()));
}

#[test]
fn an_enclosure_of_fractions_leaves_a_cut_that_is_far_cheaper() {
    let source = Mask::from_fn(20, 20, |cell| [6, 13].contains(&cell.row) && cell.row == cell.col).unwrap();
    let moats = source.grown(2).without(&source.grown(1));
    for (cheap, is_taken) in [(1e-9, false), (90.5, true)] {
        let costs = all_cells((20, 20)).map(|cell| if moats.contains(cell) { cheap } else { 100.5 });
        let case = enclosing(source.clone(), costs.collect(), Connectivity::Four);
        assert_eq!(answers(Engine::Enclosure, &case, Control::default()), is_taken, "{cheap}");
    }
}

#[test]
fn potentials_take_rings_that_share_cells() {
    for (pitch, connectivity) in [2, 3, 4].into_iter().flat_map(|pitch| CONNECTIVITIES.map(|rule| (pitch, rule))) {
        let source = lattice(17, pitch);
        let beside = source.grown(1);
        let costs = all_cells((17, 17)).map(|cell| if beside.contains(cell) { 1.0 } else { 50.0 }).collect();
        assert!(answers(Engine::Potentials, &enclosing(source, costs, connectivity), Control::default()));
    }
}

#[test]
fn potentials_leave_very_many_patches() {
    let case = enclosing(lattice(80, 4), vec![1.0; 6400], Connectivity::Four);
    assert!(!answers(Engine::Potentials, &case, Control::default()));
}

#[test]
fn potentials_take_costs_that_are_far_apart() {
    let source = lattice(20, 9);
    let beside = source.grown(1);
    let costs = all_cells((20, 20)).map(|cell| if beside.contains(cell) { 1e15 } else { 1e-9 }).collect();
    assert!(answers(Engine::Potentials, &enclosing(source, costs, Connectivity::Four), Control::default()));
}

#[test]
fn whole_costs_that_only_the_flow_engine_adds_up_are_left_to_it() {
    let mut rng = Rng::with_seed(1);
    let source = Mask::from_fn(20, 20, |cell| cell.row.abs_diff(10).max(cell.col.abs_diff(10)) < 3).unwrap();
    let costs = (0..400).map(|_| rng.u64(1 << 46..1 << 48) as f64).collect();
    let case = enclosing(source, costs, Connectivity::Four);
    assert!(!answers(Engine::Cycle, &case, Control::default()));
    assert!(!answers(Engine::Potentials, &case, Control::default()));
}

#[test]
fn potentials_leave_what_only_the_flow_engine_has_room_for() {
    let case = enclosing(lattice(100, 30), vec![0.1; 10_000], Connectivity::Eight);
    assert!(answers(Engine::Potentials, &case, Control::default().max_memory(90 * 10_000)));
    assert!(!answers(Engine::Potentials, &case, Control::default().max_memory(60 * 10_000)));
}

#[test]
fn the_cycle_engine_takes_two_coasts_with_gaps() {
    for (seed, connectivity) in seeds(40).zip(CONNECTIVITIES.into_iter().cycle()) {
        println!("seed {seed}");
        let (mut rng, shape) = (Rng::with_seed(seed), (40, 30));
        let (walls, gaps) = (
            scatter(&mut rng, shape, &[0.05, 0.15]),
            scatter(&mut rng, shape, if connectivity == Connectivity::Eight { &[0.0] } else { &[0.0, 0.3] }),
        );
        let coast = |col: usize| Mask::from_fn(40, 30, |cell| cell.col == col).unwrap().without(&gaps);
        let costs = Raster::new(40, 30, Vec::from_iter((0..1200).map(|_| rng.u8(1..9)))).unwrap();
        let terrain = Terrain::builder(40, 30).walls(&walls).costs(&costs).connectivity(connectivity).build().unwrap();
        let case = Case {
            shape,
            terrain,
            source: coast(0),
            target: Some(coast(29)),
            no_build: Mask::blank(40, 30),
            protect: None,
        };
        assert!(answers(Engine::Cycle, &case, Control::default()));
    }
}

#[test]
fn planar_engines_take_hexagons_and_cylinders() {
    let mut on_cylinder = 0;
    for seed in seeds(30) {
        println!("seed {seed}");
        let (mut rng, shape) = (Rng::with_seed(seed), (40, 50));
        let costs = Raster::new(40, 50, Vec::from_iter((0..2000).map(|_| rng.u8(1..9)))).unwrap();
        let takes = |engine, connectivity, wrap, source: &[(usize, usize)], target: Option<Mask>| {
            let terrain = Terrain::builder(40, 50).costs(&costs).connectivity(connectivity).wrap(wrap).build().unwrap();
            let source = Mask::from_fn(40, 50, |cell| source.contains(&(cell.row, cell.col))).unwrap().grown(2);
            let case = Case { shape, terrain, source, target, no_build: Mask::blank(40, 50), protect: None };
            answers(engine, &case, Control::default())
        };
        let (square, villages) = (CONNECTIVITIES[seed as usize % 2], [(12, 20), (20, 25), (26, 19), (19, 31)]);
        let (north, south) =
            (Vec::from_iter((0..50).map(|col| (0, col))), Mask::from_fn(40, 50, |cell| cell.row == 39));
        assert!(takes(Engine::Cycle, Connectivity::Hex, Wrap::None, &[(20, 20)], None));
        assert!(takes(Engine::Potentials, Connectivity::Hex, Wrap::None, &villages, None));
        assert!(takes(Engine::Cycle, square, Wrap::X, &north, south.clone().ok()));
        assert!(takes(Engine::Cycle, square, Wrap::X, &[(20, 1), (21, 48)], south.ok()));
        assert!(takes(Engine::Unwrapped, square, Wrap::X, &villages, None));
        on_cylinder += usize::from(takes(Engine::Potentials, square, Wrap::X, &[(9, 2), (10, 47), (28, 20)], None));
        assert!(!takes(Engine::Unwrapped, square, Wrap::X, &[(20, 2), (10, 20)], None));
    }
    assert!(on_cylinder > 25, "{on_cylinder}");
}

#[test]
fn a_flow_that_outgrows_its_bits_is_counted_again() {
    let costs = Raster::new(1, 6, vec![0, 2e9 as u32, 2e9 as u32, 15e8 as u32, 2e9 as u32, 0]).unwrap();
    let (terrain, options) = (Terrain::builder(1, 6).costs(&costs).build().unwrap(), CutOptions::default());
    let frame = Frame::new(&terrain, terrain.connectivity(), 2).unwrap();
    let problem = Problem::new(&terrain, frame, &(0, 0).into(), &(0, 5).into(), &options).unwrap();
    let solution = flow::cut_with_spare_bits(&problem, &problem.terminals(), &options, 1).unwrap();
    assert_eq!(frame.cells(solution.cut.positions()), [Cell::new(0, 3)]);
}

#[test]
fn a_tradeoff_whose_warm_starts_outgrow_their_bits_is_the_same() {
    for seed in seeds(40) {
        let mut rng = Rng::with_seed(seed);
        let costs = Vec::from_iter((0..400).map(|_| f64::from(rng.u8(1..40))));
        let case = enclosing(Mask::from_fn(20, 20, |cell| cell == Cell::new(9, 9)).unwrap(), costs, Connectivity::Four);
        let (source, target, options) = case.question();
        let frame = Frame::new(&case.terrain, case.terrain.connectivity(), 2).unwrap();
        let problem = Problem::new(&case.terrain, frame, &source, &target, &options).unwrap();
        let terminals = problem.terminals();
        let cheapest = flow::cut(&problem, &terminals, &options).unwrap().cut;
        let rows = |spare| flow::tradeoff(&problem, &terminals, &cheapest, spare).unwrap();
        assert!(rows(flow::SPARE_BITS).len() > 2);
        assert_eq!([rows(2), rows(3)], [rows(flow::SPARE_BITS), rows(flow::SPARE_BITS)], "seed {seed}");
    }
}

#[test]
fn a_long_proof_is_streamed() {
    let (mut rng, source) = (Rng::with_seed(1), Mask::from_fn(150, 150, |cell| cell.col == 0).unwrap());
    let target = Mask::from_fn(150, 150, |cell| cell.col == 149).ok();
    let case = Case { target, ..enclosing(source, (0..22_500).map(|_| 1.0 + rng.f64()).collect(), Connectivity::Four) };
    let (source, target, options) = case.question();
    let cut = case.terrain.cut(&source, &target, &options.proof(true)).unwrap();
    let streamed = Vec::from_iter(cut.proof_paths().unwrap());
    assert!(streamed.iter().map(|part| part.path.len()).sum::<usize>() > 1 << 19);
    case.check(&cut);
    let sample = cut.proof_sample(50).unwrap();
    let crossings = sample.iter().map(|part| part.path.iter().find(|cell| cut.cells().contains(cell)).unwrap().row);
    assert!(sample.len() == 50 && crossings.clone().min() < Some(10) && crossings.max() > Some(140));
}
