//! Networks.

use fastrand::Rng;

use super::case::Case;
use super::oracle::{Oracle, allowed};
use crate::testing::*;
use crate::{Argument, Breaches, Cell, Control, CostDistanceOptions, Links, Network, NetworkOptions, Region};

/// The pairs that have a route; for a tree, without each one whose sites are joined by better ones.
fn pairs(costs: &[Vec<f64>], is_tree: bool) -> Vec<(usize, usize)> {
    let all = Vec::from_iter((0..costs.len()).flat_map(|from| (from + 1..costs.len()).map(move |to| (from, to))));
    let rank = |(from, to): (usize, usize)| (costs[from][to], from, to);
    let is_needless = |link: (usize, usize)| {
        is_tree && are_joined(&Vec::from_iter(all.iter().copied().filter(|&other| rank(other) < rank(link))), link)
    };
    all.iter().copied().filter(|&link| rank(link).0.is_finite() && !is_needless(link)).collect()
}

fn are_joined(links: &[(usize, usize)], (one, other): (usize, usize)) -> bool {
    let mut joined = vec![one];
    for &(from, to) in links.iter().cycle().take(links.len() * links.len()) {
        if joined.contains(&from) != joined.contains(&to) {
            joined.extend([from, to]);
        }
    }
    joined.contains(&other)
}

/// The pairs of sites that share an open cell, or between whose catchments a step is allowed.
fn touching(case: &Case, sites: &[Region], breaches: Breaches) -> Vec<(usize, usize)> {
    let options = CostDistanceOptions::default().breaches(breaches).span(case.span).allocation(true);
    let field = case.terrain.cost_distance(sites, &options).unwrap();
    let owner = |cell: Cell| (field.allocation().unwrap()[case.at(cell)] as usize).checked_sub(1);
    let steps = all_cells(case.shape).flat_map(|from| case.neighbours(from).map(move |to| (from, to)));
    let crossings = steps.filter_map(|(from, to)| owner(from).zip(owner(to)).filter(|_| case.step(from, to).is_some()));
    let shared = (0..sites.len()).flat_map(|site| {
        sites[site].cells().filter(|&cell| case.open(cell)).map(move |cell| (owner(cell).unwrap(), site))
    });
    crossings.chain(shared).map(|(one, other)| (one.min(other), one.max(other))).collect()
}

fn check_corridor(case: &Case, ends: &[Region], oracles: &[Oracle], network: &Network, breaches: Breaches) {
    let scale = network.links().iter().map(|link| network.costs()[link.from][link.to]).fold(0.0, f64::max);
    for cell in all_cells(case.shape) {
        let onward = Oracle::new(case, &[(cell, 0.0)]);
        let extras = network.links().iter().map(|link| {
            let before = oracles[link.from].within(breaches)[case.at(cell)].0;
            before + onward.cost_to(case, ends[link.to].cells(), breaches) - network.costs()[link.from][link.to]
        });
        let (ours, least) = (network.corridor().unwrap()[case.at(cell)], extras.fold(f64::INFINITY, f64::min));
        if case.is_exit(cell) {
            let is_end = network.links().iter().any(|link| link.route.path().contains(&cell));
            assert_eq!(ours, if is_end { 0.0 } else { f64::INFINITY });
            continue;
        }
        assert!(ours >= 0.0 && close(ours + scale, least + scale), "{ours} for {least} at {cell}");
    }
}

#[test]
fn networks_agree_with_the_oracle() {
    let mut corridors = 0;
    for seed in seeds(1200) {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let is_small = seed % 3 == 0;
        let case = Case::random(rng, if is_small { 6 } else { 12 }, seed % 4 > 0);
        let mut sites = Vec::from_iter((0..rng.usize(1..8)).map(|_| case.region(rng)));
        let is_usable = |site: &Region| site.cells().any(|cell| case.open(cell));
        if !sites.iter().all(is_usable) {
            let error = case.terrain.network(&sites, &NetworkOptions::default()).unwrap_err();
            assert_eq!(error.argument(), Some(Argument::Sites));
            sites.retain(is_usable);
        }
        let oracles = Vec::from_iter(sites.iter().map(|site| Oracle::from_region(&case, site.cells())));
        for breaches in
            case.budgets(rng).into_iter().filter(|&breaches| breaches != Breaches::Fewest && !sites.is_empty())
        {
            let (links, most) =
                (pick(rng, &[Links::All, Links::Tree, Links::Neighbours]), pick(rng, &[1e300, 1e300, 7.4321]));
            let has_corridor = is_small && !matches!(breaches, Breaches::AtMost(1..));
            let mut options = NetworkOptions::default().breaches(breaches).span(case.span).links(links).max_cost(most);
            options = options.corridor(has_corridor).control(Control::default().threads(1 + seed as usize % 2));
            let targets = Vec::from_iter((0..4).map(|_| case.region(rng)).filter(is_usable));
            let has_targets = links == Links::All && !targets.is_empty() && rng.bool();
            let (ends, options) =
                if has_targets { (&targets, options.targets(targets.clone())) } else { (&sites, options) };
            let network = case.terrain.network(&sites, &options).unwrap();

            let touching = touching(&case, &sites, breaches);
            let expected = |(from, to): (usize, usize)| {
                let is_wanted =
                    links != Links::Neighbours || from == to || touching.contains(&(from.min(to), from.max(to)));
                let cost = oracles[from].cost_to(&case, ends[to].cells(), breaches);
                if is_wanted && cost <= most { cost } else { f64::INFINITY }
            };
            let all = || (0..sites.len()).flat_map(|from| (0..ends.len()).map(move |to| (from, to)));
            let cost = |&(from, to): &(usize, usize)| network.costs()[from][to];
            assert_eq!(network.costs().concat().len(), all().count());
            assert!(all().all(|pair| close(cost(&pair), expected(pair))));
            let linked = Vec::from_iter(network.links().iter().map(|link| (link.from, link.to)));
            if has_targets {
                assert_eq!(linked, Vec::from_iter(all().filter(|pair| cost(pair).is_finite())));
            } else if links == Links::Tree {
                let least = pairs(network.costs(), true);
                assert!(
                    linked.is_sorted()
                        && linked.len() == least.len()
                        && least.iter().all(|&pair| are_joined(&linked, pair))
                );
                assert!(close(linked.iter().map(cost).sum(), least.iter().map(cost).sum()));
            } else {
                assert_eq!(linked, pairs(network.costs(), false));
            }
            for link in network.links() {
                let (path, cost) = (link.route.path(), network.costs()[link.from][link.to]);
                let (sum, taken) = case.follow(path);
                assert!(link.route.cost() == Some(cost) && close(sum, cost) && case.open(path[0]));
                assert!(taken == link.route.breaches() && taken <= allowed(breaches));
                assert!(sites[link.from].cells().any(|cell| cell == path[0]));
                assert!(ends[link.to].cells().any(|cell| Some(&cell) == path.last()));
                case.check_free_steps(path);
            }
            if has_corridor {
                check_corridor(&case, ends, &oracles, &network, breaches);
                corridors += 1;
            }
        }
    }
    assert!(corridors > 300);
}
