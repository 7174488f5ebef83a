//! Every engine against brute force, against the others, and against the proof.

mod case;
mod handovers;
mod lines;
mod rewards;

use case::{Case, Runs};
use fastrand::Rng;

use super::*;
use crate::testing::*;
use crate::{Connectivity, Raster};

/// One case in three has protected cells, one in four many patches, and two in seven hexagons or joined edges.
fn case_of(seed: u64, side: usize) -> Case {
    let mut rng = Rng::with_seed(seed);
    let case = Case::random(&mut rng, side);
    let case = if seed % 4 == 3 { case.with_more_patches(&mut rng) } else { case };
    let case = if seed % 7 < 2 { case.with_lattice(&mut rng) } else { case };
    if seed % 3 == 2 { case.with_protect(&mut rng) } else { case }
}

#[test]
fn every_engine_agrees_with_brute_force() {
    let mut runs = Runs::default();
    for seed in seeds(20_000) {
        println!("seed {seed}");
        let case = case_of(seed, 4);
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
    // A hull seldom fits on so small a map.
    let least = |engine| if matches!(engine, Engine::Enclosure | Engine::Unwrapped) { 30 } else { 500 };
    assert!(Engine::ALL.into_iter().all(|engine| runs.answered[engine as usize] > least(engine)), "{runs:?}");
}

#[test]
fn the_engines_agree_with_the_proof_on_larger_maps() {
    let mut runs = Runs::default();
    for seed in seeds(10_000) {
        println!("seed {seed}");
        let case = case_of(seed, if seed % 40 == 0 { 70 } else { 18 });
        let cuts = case.solve(&mut runs);
        if let Some([cut, _]) = cuts.filter(|[cut, _]| seed % 40 == 1 && cut.status() == CutStatus::Cut) {
            let alone = all_cells(case.shape).filter(|&cell| case.blockable(cell) && case.seals(&[cell]));
            assert_eq!(cut.chokepoints().unwrap(), Vec::from_iter(alone));
        }
    }
    assert!(runs.answered.iter().all(|&runs| runs > 300), "{runs:?}");
    assert!(runs.gave_up[Engine::Matching as usize] > 0, "{runs:?}");
}

#[test]
fn the_planar_engine_takes_patches_on_the_border_and_on_one_wall() {
    let walls = Mask::from_fn(20, 20, |cell| (8..12).contains(&cell.row) && (6..14).contains(&cell.col)).unwrap();
    let terrain = Terrain::builder(20, 20).walls(&walls).build().unwrap();
    let cells = |cells: [(usize, usize); 2]| Region::from_iter(cells.map(Cell::from));
    let bar = Region::from_iter((0..3).flat_map(|row| [Cell::new(9 + row, 5), Cell::new(8 + row, 14)]));
    let options = CutOptions::default();
    let (frame, target) =
        (Frame::new(&terrain, terrain.connectivity(), 2).unwrap(), Target::from(cells([(0, 0), (19, 19)])));
    let (problem, mut runs) = (Problem::new(&terrain, frame, &bar, &target, &options).unwrap(), Runs::default());
    assert_eq!(runs.force(Engine::Cycle, &problem, &options).cost(), Some(4.0));
    assert_eq!(runs.answered[Engine::Cycle as usize], 1);
}

#[test]
fn a_proof_takes_short_ways() {
    let terrain = Terrain::builder(300, 300).build().unwrap();
    let cut = terrain.cut(&(150, 148).into(), &Target::from((150, 152)), &CutOptions::default().proof(true)).unwrap();
    let mut lengths = Vec::from_iter(cut.proof_paths().unwrap().map(|part| part.path.len()));
    lengths.sort_unstable();
    assert!(lengths.len() == 4 && lengths[3] <= 21, "{lengths:?}");
}

#[test]
fn nodata_that_reaches_the_border_may_be_outside() {
    // A collar, and a void within it that touches the source.
    let is_void = |cell: Cell| case::is_border(cell, (7, 7)) || cell == Cell::new(3, 4);
    let costs = Vec::from_iter(all_cells((7, 7)).map(|cell| if is_void(cell) { f64::NAN } else { 1.0 }));
    let terrain = Terrain::builder(7, 7).costs(&Raster::new(7, 7, costs).unwrap()).build().unwrap();
    let options = CutOptions::default().connectivity(Connectivity::Eight).proof(true);
    let cut = |source: (usize, usize), is_outside| {
        terrain.cut(&source.into(), &Target::Outside, &options.clone().nodata_is_outside(is_outside)).unwrap()
    };
    assert_eq!([cut((3, 3), false).cost(), cut((3, 3), true).cost()], [Some(0.0), Some(7.0)]);
    assert!(cut((3, 3), true).proof_paths().unwrap().all(|part| !part.path.iter().any(|&cell| is_void(cell))));
    assert_eq!(cut((1, 3), true).leak(), [Cell::new(1, 3)]);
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
