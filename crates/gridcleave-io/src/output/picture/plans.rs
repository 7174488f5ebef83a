//! What a melt's legend shows of levels and sites.

use gridcleave::{Melt, MeltPair};

use super::legend::Entry;
use super::plots::{Curve, Tree};
use super::wording::site_name;
use crate::jobs::Land;
use crate::output::Report;

/// More sites than this make no tree that could be read.
const MOST_LEAVES: usize = 30;

/// The curves of what is lost and cut off, where levels were asked for: of the weight if there is one, else of the area.
pub(super) fn curves(levels: &[Land], time_word: &str, now: Option<f64>) -> Vec<Entry> {
    let [first, _, ..] = levels else { return Vec::new() };
    let curve = |what: &str, amount: &dyn Fn(&Land) -> Option<f64>| {
        let mut points = levels.iter().map(|row| Some([row.time, amount(row)?])).collect::<Option<Vec<_>>>()?;
        points.sort_by(|one, other| one[0].total_cmp(&other[0]));
        Some([
            Entry::Heading(format!("{what}, by {time_word}")),
            Entry::Curve(Curve { has_dots: points.len() <= 25, points, now }),
        ])
    };
    let lost = match first.weight_lost {
        Some(_) => curve("Weight lost", &|row| row.weight_lost),
        None => curve("km² lost", &|row| row.lost_km2).or_else(|| curve("Cells lost", &|row| Some(row.lost as f64))),
    };
    [lost, curve("Weight cut off", &|row| row.weight_cut_off)].into_iter().flatten().flatten().collect()
}

/// The tree of the sites' partings; or against a target, a line for each site until it is cut off.
pub(super) fn tree(report: &Report<'_>, melt: &Melt, time_word: &str) -> Vec<Entry> {
    if !(1..=MOST_LEAVES).contains(&melt.sites().len()) {
        return Vec::new();
    }
    let (start, name) = (melt.start(), |site: usize| site_name(site, &report.sites[site].0));
    let (heading, leaves, partings): (_, Vec<_>, _) = match report.target.is_none().then(|| melt.pairs()) {
        Some(pairs) => {
            let (order, partings) = branches(melt, pairs);
            (
                "Sites part, and are lost",
                order.into_iter().map(|site| (name(site), melt.sites()[site].lost)).collect(),
                partings,
            )
        }
        None => {
            let cut_off = melt.sites().iter().map(|site| site.parting.map(|parting| parting.time));
            let mut leaves = Vec::from_iter(cut_off.enumerate().map(|(site, time)| (name(site), time)));
            leaves.sort_by(|one, other| or_never(one.1).total_cmp(&or_never(other.1)));
            ("Cut off from the target", leaves, vec![start; melt.sites().len() - 1])
        }
    };
    let times = leaves.iter().filter_map(|leaf| leaf.1).chain(partings.iter().copied());
    let end = melt.until().unwrap_or_else(|| times.filter(|time| time.is_finite()).fold(start, f64::max));
    vec![
        Entry::Heading(format!("{heading}, by {time_word}")),
        Entry::Tree(Tree { leaves, partings, span: [start, end] }),
    ]
}

fn or_never(time: Option<f64>) -> f64 {
    time.unwrap_or(f64::INFINITY)
}

/// The sites in an order in which no branches cross, and when each parts from the one before. It is single linkage:
/// groups join from the last parting back, with the site that lasts longest first, as their trunk.
fn branches(melt: &Melt, pairs: &[MeltPair]) -> (Vec<usize>, Vec<f64>) {
    let parted = |pair: &MeltPair| or_never(pair.parting.map(|parting| parting.time));
    let mut pairs = pairs.to_vec();
    pairs.sort_by(|one, other| parted(other).total_cmp(&parted(one)));
    let mut groups = Vec::from_iter((0..melt.sites().len()).map(|site| vec![(site, melt.start())]));
    for pair in &pairs {
        let group_of = |site| groups.iter().position(|group| group.iter().any(|&(own, _)| own == site)).unwrap_or(0);
        let mut both = [group_of(pair.from), group_of(pair.to)];
        let lost = |&group: &usize| or_never(melt.sites()[groups[group][0].0].lost);
        both.sort_by(|one, other| lost(other).total_cmp(&lost(one)));
        if both[0] != both[1] {
            let mut branch = std::mem::take(&mut groups[both[1]]);
            branch[0].1 = parted(pair);
            groups[both[0]].append(&mut branch);
        }
    }
    let (order, mut partings): (Vec<usize>, Vec<f64>) = groups.into_iter().flatten().unzip();
    partings.remove(0);
    (order, partings)
}
