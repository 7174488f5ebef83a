//! Networks.

use fastrand::Rng;

use super::case::Case;
use super::oracle::{Oracle, allowed};
use crate::testing::*;
use crate::{Argument, Breaches, Control, Links, Network, NetworkOptions, Region};

/// The pairs that the options link. A tree leaves out each link whose sites are joined by better ones.
fn pairs(costs: &[Vec<f64>], links: Links) -> Vec<(usize, usize)> {
    let all = Vec::from_iter((0..costs.len()).flat_map(|from| (from + 1..costs.len()).map(move |to| (from, to))));
    let rank = |(from, to): (usize, usize)| (costs[from][to], from, to);
    let is_needless = |link: (usize, usize)| {
        let mut joined = vec![link.0];
        for &(from, to) in all.iter().cycle().take(all.len() * costs.len()).filter(|&&other| rank(other) < rank(link)) {
            if joined.contains(&from) != joined.contains(&to) {
                joined.extend([from, to]);
            }
        }
        links == Links::Tree && joined.contains(&link.1)
    };
    all.iter().copied().filter(|&link| rank(link).0.is_finite() && !is_needless(link)).collect()
}

fn check_corridor(case: &Case, sites: &[Region], oracles: &[Oracle], network: &Network, breaches: Breaches) {
    let scale = network.links().iter().map(|link| network.costs()[link.from][link.to]).fold(0.0, f64::max);
    for cell in all_cells(case.shape) {
        let onward = Oracle::new(case, &[(cell, 0.0)]);
        let extras = network.links().iter().map(|link| {
            let before = oracles[link.from].within(breaches)[case.at(cell)].0;
            before + onward.cost_to(case, sites[link.to].cells(), breaches) - network.costs()[link.from][link.to]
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
            let options = NetworkOptions::default().breaches(breaches).span(case.span);
            let options = options.corridor(is_small && !matches!(breaches, Breaches::AtMost(1..)));
            let options = options
                .links(pick(rng, &[Links::All, Links::Tree]))
                .control(Control::default().threads(1 + seed as usize % 2));
            let network = case.terrain.network(&sites, &options).unwrap();
            for (oracle, costs) in oracles.iter().zip(network.costs()) {
                assert_eq!(costs.len(), sites.len());
                assert!(
                    sites.iter().zip(costs).all(|(to, &cost)| close(cost, oracle.cost_to(&case, to.cells(), breaches)))
                );
            }
            let linked = Vec::from_iter(network.links().iter().map(|link| (link.from, link.to)));
            assert_eq!(linked, pairs(network.costs(), options.get_links()));
            for link in network.links() {
                let (path, cost) = (link.route.path(), network.costs()[link.from][link.to]);
                let (sum, taken) = case.follow(path);
                assert!(link.route.cost() == Some(cost) && close(sum, cost) && case.open(path[0]));
                assert!(taken == link.route.breaches() && taken <= allowed(breaches));
                assert!(sites[link.from].cells().any(|cell| cell == path[0]));
                assert!(sites[link.to].cells().any(|cell| Some(&cell) == path.last()));
                case.check_free_steps(path);
            }
            if options.get_corridor() {
                check_corridor(&case, &sites, &oracles, &network, breaches);
                corridors += 1;
            }
        }
    }
    assert!(corridors > 300);
}
