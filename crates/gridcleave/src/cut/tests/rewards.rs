//! Rewards and the trade-off against a search of every subset.

use fastrand::Rng;

use super::super::*;
use super::case::Case;
use super::case_of;
use crate::Raster;
use crate::testing::*;

/// A case that can be cut, and has few enough subsets.
fn small_case(seed: u64) -> Option<Case> {
    let case = case_of(seed, 5);
    let (source, target, options) = case.question();
    let can_be_cut = case.terrain.cut(&source, &target, &options).ok()?.status() != CutStatus::Impossible;
    (can_be_cut && all_cells(case.shape).filter(|&cell| case.blockable(cell)).count() <= 11).then_some(case)
}

/// Every second case has weights. In the others a cell weighs 1.
fn with_weights(case: &Case, options: CutOptions, seed: u64) -> (CutOptions, Reward) {
    let (mut rng, (rows, cols)) = (Rng::with_seed(seed << 8), case.shape);
    if rng.bool() {
        return (options, Reward::Uniform(1.0));
    }
    let palettes: [&[f64]; 4] = [&[0.0, 0.0, 0.0, 1.0, 40.0], &[3.0, 7.0, f64::NAN], &[0.0, 0.13, 2.7, 11.1], &[0.0]];
    let palette = pick(&mut rng, &palettes);
    let weights = Raster::new(rows, cols, Vec::from_iter((0..rows * cols).map(|_| pick(&mut rng, palette)))).unwrap();
    (options.weights(weights.clone()), weights.into())
}

fn weigh(weights: &Reward, cells: &Mask) -> f64 {
    cells.cells().fold(0.0, |sum, cell| sum + weights.of(cell))
}

fn weight_of(row: &CutTradeoff) -> f64 {
    row.weight.unwrap_or(row.kept as f64)
}

#[test]
fn a_reward_gives_the_best_of_all_subsets() {
    let mut roomier = 0;
    for (seed, case) in seeds(8000).filter_map(|seed| Some((seed, small_case(seed)?))) {
        println!("seed {seed}");
        let (mut rng, (rows, cols)) = (Rng::with_seed(!seed), case.shape);
        let palette = [0.0, 0.0, 0.3, 1.0, 2.0, 25.0, 1e-12, 1e13, f64::NAN];
        let reward = match rng.bool() {
            true => Reward::from(pick(&mut rng, &palette[..8])),
            false => {
                let values = Vec::from_iter((0..rows * cols).map(|_| pick(&mut rng, &palette)));
                Raster::new(rows, cols, values).unwrap().into()
            }
        };
        let (source, target, options) = case.question();
        let (options, weight) = with_weights(&case, options, seed);
        let cut = case.terrain.cut(&source, &target, &options.reward(reward.clone())).unwrap();
        let worth = |cells: &Mask| cells.cells().fold(0.0, |sum, cell| sum + reward.of(cell) * weight.of(cell));
        // Counting what is forgone, and not what is earned, keeps small terms from being swallowed.
        let most = case.kept(&Vec::from_iter(all_cells(case.shape).filter(|&cell| case.blockable(cell))));
        let keepable = case.all_cuts().fold(most, |all, cells| all.union(&case.kept(&cells)));
        let loss = |cells: &[Cell]| case.cost(cells) + worth(&keepable.without(&case.kept(cells)));
        let (cells, kept) = (cut.cells(), case.kept(cut.cells()));
        assert!(case.seals(cells) && cells.iter().all(|&cell| case.blockable(cell)));
        assert!(close(loss(cells), case.all_cuts().map(|cells| loss(&cells)).fold(f64::INFINITY, f64::min)));
        assert_eq!((cut.cost(), cut.inside()), (Some(case.cost(cells)), Some(&case.inside(cells))));
        assert_eq!((cut.kept(), cut.earned()), (Some(kept.count()), Some(worth(&kept))));
        assert_eq!(cut.status() == CutStatus::Sealed, cells.is_empty());
        for spared in cells {
            let rest = Vec::from_iter(cells.iter().copied().filter(|cell| cell != spared));
            assert!(!case.seals(&rest) || worth(&kept.without(&case.kept(&rest))) > 0.0, "{spared} is needless");
        }
        roomier += usize::from(case.all_cuts().any(|other| case.cost(&other) < case.cost(cells)));
    }
    assert!(roomier > 200, "{roomier}");
}

/// The corners of the lower hull of (cost, weight), from the roomiest cheapest point on, by gift wrapping.
fn hull(points: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let roomiest_of_least = |points: Vec<(f64, f64)>, key: &dyn Fn((f64, f64)) -> f64| {
        let least = points.iter().map(|&point| key(point)).fold(f64::INFINITY, f64::min);
        let ties = points.into_iter().filter(|&point| key(point) <= least * (1.0 + 1e-13));
        ties.max_by(|one, other| one.1.total_cmp(&other.1))
    };
    let next = |&(cost, weight): &(f64, f64)| {
        let roomier = Vec::from_iter(points.iter().copied().filter(|point| point.1 > weight * (1.0 + 1e-13)));
        roomiest_of_least(roomier, &|point| (point.0 - cost) / (point.1 - weight))
    };
    std::iter::successors(roomiest_of_least(points.to_vec(), &|point| point.0), next).collect()
}

#[test]
fn the_tradeoff_is_the_whole_hull() {
    let mut long = [0; 2];
    for (seed, case) in seeds(20_000).filter_map(|seed| Some((seed, small_case(seed)?))) {
        println!("seed {seed}");
        let (source, target, options) = case.question();
        let (options, weights) = with_weights(&case, options, seed);
        let cut = case.terrain.cut(&source, &target, &options.clone().tradeoff(true)).unwrap();
        assert_eq!(cut.cells(), case.terrain.cut(&source, &target, &options).unwrap().cells());
        let held = |cells: &[Cell]| weigh(&weights, &case.kept(cells));
        assert_eq!(cut.weight(), options.weights.as_ref().map(|_| held(cut.cells())));
        let points = Vec::from_iter(case.all_cuts().map(|cells| (case.cost(&cells), held(&cells))));
        let rows = cut.tradeoff().unwrap();
        for row @ CutTradeoff { cost, kept, inside, cells, ring, .. } in rows {
            assert!(case.seals(cells) && close(case.cost(cells), *cost) && case.kept(cells).count() == *kept);
            assert!(close(held(cells), weight_of(row)) && cells.iter().all(|&cell| case.blockable(cell)));
            assert!(case.seals(ring) && ring.iter().all(|cell| cells.contains(cell)));
            assert_eq!([case.inside(cells).count(), case.inside(ring).count()], [*inside; 2]);
            for spared in ring {
                let rest = Vec::from_iter(ring.iter().copied().filter(|cell| cell != spared));
                assert!(!case.seals(&rest), "{spared} is needless");
            }
        }
        // Where costs are so far apart that sums swallow the least, a corner may be too blunt to tell.
        if case.terrain.costs.most < 1e7 {
            let corners = hull(&points);
            let agree = |(row, corner): (&CutTradeoff, &(f64, f64))| close(weight_of(row), corner.1);
            assert!(rows.len() == corners.len() && rows.iter().zip(&corners).all(agree), "{rows:?} for {corners:?}");
        }
        for &(cost, weight) in &points {
            let below = rows.iter().rev().find(|row| weight_of(row) <= weight * (1.0 + 1e-13)).unwrap_or(&rows[0]);
            let above = rows.iter().find(|row| weight_of(row) >= weight * (1.0 - 1e-13)).unwrap();
            let share =
                if above == below { 0.0 } else { (weight - weight_of(below)) / (weight_of(above) - weight_of(below)) };
            assert!(cost >= (below.cost + share * (above.cost - below.cost)) * (1.0 - 1e-9));
        }
        long[usize::from(cut.weight().is_some())] += usize::from(rows.len() > 2);
    }
    assert!(long.iter().all(|&count| count > 10), "{long:?}");
}

#[test]
fn each_row_of_a_larger_tradeoff_is_best_under_its_reward_and_none_is_missing() {
    let mut rows_seen = 0;
    for seed in seeds(800) {
        println!("seed {seed}");
        let case = case_of(seed, 24);
        let (source, target, options) = case.question();
        let (options, weights) = with_weights(&case, options, seed);
        let Ok(cut) = case.terrain.cut(&source, &target, &options.clone().tradeoff(true)) else { continue };
        let rows = if case.terrain.costs.most < 1e7 { cut.tradeoff().unwrap() } else { continue };
        let best = |reward: f64| case.terrain.cut(&source, &target, &options.clone().reward(reward)).unwrap();
        for row in rows {
            let cut = best(row.reward);
            assert!(close(cut.cost().unwrap(), row.cost));
            assert!(close(weigh(&weights, &case.kept(cut.cells())), weight_of(row)));
        }
        for pair in rows.windows(2) {
            let slope = (pair[1].cost - pair[0].cost) / (weight_of(&pair[1]) - weight_of(&pair[0]));
            let cut = best(slope);
            assert!(close(cut.cost().unwrap() + slope * weight_of(&pair[0]), pair[0].cost + cut.earned().unwrap()));
        }
        rows_seen += rows.len();
    }
    assert!(rows_seen > 1000, "{rows_seen}");
}
