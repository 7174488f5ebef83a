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
        let cut = case.terrain.cut(&source, &target, &options.reward(reward.clone())).unwrap();
        let worth = |cells: &Mask| cells.cells().fold(0.0, |sum, cell| sum + reward.of(cell));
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

/// The corners of the lower hull of (cost, kept), from the roomiest cheapest point on, by gift wrapping.
fn hull(points: &[(f64, usize)]) -> Vec<(f64, usize)> {
    let roomiest_of_least = |points: Vec<(f64, usize)>, key: &dyn Fn((f64, usize)) -> f64| {
        let least = points.iter().map(|&point| key(point)).fold(f64::INFINITY, f64::min);
        points.into_iter().filter(|&point| key(point) <= least * (1.0 + 1e-13)).max_by_key(|point| point.1)
    };
    let next = |&(cost, kept): &(f64, usize)| {
        let roomier = Vec::from_iter(points.iter().copied().filter(|point| point.1 > kept));
        roomiest_of_least(roomier, &|point| (point.0 - cost) / (point.1 - kept) as f64)
    };
    std::iter::successors(roomiest_of_least(points.to_vec(), &|point| point.0), next).collect()
}

#[test]
fn the_tradeoff_is_the_whole_hull() {
    let mut long = 0;
    for (seed, case) in seeds(20_000).filter_map(|seed| Some((seed, small_case(seed)?))) {
        println!("seed {seed}");
        let (source, target, options) = case.question();
        let cut = case.terrain.cut(&source, &target, &options.clone().tradeoff(true)).unwrap();
        assert_eq!(cut.cells(), case.terrain.cut(&source, &target, &options).unwrap().cells());
        let points = Vec::from_iter(case.all_cuts().map(|cells| (case.cost(&cells), case.kept(&cells).count())));
        let rows = cut.tradeoff().unwrap();
        assert!(rows.iter().all(|row| points.iter().any(|point| close(point.0, row.cost) && point.1 == row.kept)));
        for CutTradeoff { cost, kept, inside, cells, ring, .. } in rows {
            assert!(case.seals(cells) && close(case.cost(cells), *cost) && case.kept(cells).count() == *kept);
            assert!(case.seals(ring) && ring.iter().all(|cell| cells.contains(cell)));
            assert_eq!([case.inside(cells).count(), case.inside(ring).count()], [*inside; 2]);
            for spared in ring {
                let rest = Vec::from_iter(ring.iter().copied().filter(|cell| cell != spared));
                assert!(!case.seals(&rest), "{spared} is needless");
            }
        }
        let costs = &case.terrain.costs;
        // Where costs are so far apart that sums swallow the least, a corner may be too blunt to tell.
        if costs.most < 1e7 {
            let corners = hull(&points);
            assert_eq!(Vec::from_iter(rows.iter().map(|row| row.kept)), Vec::from_iter(corners.iter().map(|c| c.1)));
        }
        for &(cost, kept) in &points {
            let below = rows.iter().rev().find(|row| row.kept <= kept).unwrap_or(&rows[0]);
            let above = rows.iter().find(|row| row.kept >= kept).unwrap();
            let share = kept.saturating_sub(below.kept) as f64 / (above.kept - below.kept).max(1) as f64;
            assert!(cost >= (below.cost + share * (above.cost - below.cost)) * (1.0 - 1e-9));
        }
        long += usize::from(rows.len() > 2);
    }
    assert!(long > 30, "{long}");
}

#[test]
fn each_row_of_a_larger_tradeoff_is_best_under_its_reward_and_none_is_missing() {
    let mut rows_seen = 0;
    for seed in seeds(600) {
        println!("seed {seed}");
        let case = case_of(seed, 24);
        let (source, target, options) = case.question();
        let Ok(cut) = case.terrain.cut(&source, &target, &options.clone().tradeoff(true)) else { continue };
        let rows = if case.terrain.costs.most < 1e7 { cut.tradeoff().unwrap() } else { continue };
        let best = |reward: f64| case.terrain.cut(&source, &target, &options.clone().reward(reward)).unwrap();
        for row in rows {
            let cut = best(row.reward);
            assert!(close(cut.cost().unwrap(), row.cost) && cut.kept() == Some(row.kept));
        }
        for pair in rows.windows(2) {
            let slope = (pair[1].cost - pair[0].cost) / (pair[1].kept - pair[0].kept) as f64;
            let cut = best(slope);
            assert!(close(cut.cost().unwrap() + slope * pair[0].kept as f64, pair[0].cost + cut.earned().unwrap()));
        }
        rows_seen += rows.len();
    }
    assert!(rows_seen > 1000, "{rows_seen}");
}
