//! Splits a final pseudoflow into paths.
//!
//! On the source's side of a cheapest cut no node has a deficit, so flow can always be followed back to the source. On
//! the other side no node has an excess, so it can be followed on to the target. Paths therefore grow both ways from
//! the cut's cells, and the pseudoflow never needs to be made a flow.

use super::super::ProofPath;
use super::super::site::{Ends, Site};
use super::super::trails::Trails;
use super::forest::{Amount, Forest};
use super::shorten::{Shortener, Strand};
use crate::grid::bits_of;
use crate::{Cell, Mask, Result};

/// An arc between cells, by its node nearer the cut.
#[derive(Clone, Copy)]
struct Hop {
    node: usize,
    slot: usize,
}

/// `unit` is the cost that an amount of 1 stands for.
pub(super) fn paths<A: Amount>(
    site: &Site<'_>,
    ends: &Ends,
    forest: &mut Forest<A>,
    cut: &Mask,
    unit: f64,
) -> Result<Vec<ProofPath>> {
    let trails = [(&site.source, &ends.source), (&site.target, &ends.target)]
        .map(|(region, end)| Trails::new(site, region, end, &site.blank()));
    let (mut strands, mut shortener, mut visited, mut bytes) = (Vec::new(), Shortener::new(site), site.blank(), 0);
    for index in cut.positions() {
        let mut left = forest.capacities[index];
        while left > A::default() {
            let hops = [2 * index, 2 * index + 1].map(|node| follow(forest, node, &mut visited));
            let amount = drain(forest, &hops.concat(), left);
            left -= amount;
            let halves = [0, 1].map(|side| {
                let beyond = hops[side].iter().map(|hop| forest.across(hop.node, hop.slot) / 2);
                let mut half = Vec::from_iter(std::iter::once(index).chain(beyond));
                half.extend(trails[side].back_from_beside(site, half[half.len() - 1]));
                shortener.within(half.into_iter().map(|index| index as u32).collect(), side)
            });
            bytes += size_of::<Cell>() * (halves[0].len() + halves[1].len());
            strands.push(Strand { amount, halves });
            let held = site.bytes(super::bytes_per_cell::<A>());
            site.control.check_growth(held + bytes as u64, "the proof's paths are many")?;
            site.control.report(1.0)?;
        }
    }
    shortener.reroute(&mut strands, &mut forest.capacities, cut)?;
    let joined = |Strand { amount, halves: [back, on] }: Strand<A>| {
        let mut path = site.cells(back.iter().rev().chain(&on[1..]).map(|&index| index as usize));
        path.shrink_to_fit();
        ProofPath { amount: amount.to_f64() * unit, path }
    };
    Ok(strands.into_iter().map(joined).collect())
}

/// Follows the widest flow from an entry back to the source, or from an exit on to the target, and cancels any loop.
fn follow<A: Amount>(forest: &mut Forest<A>, start: usize, visited: &mut Mask) -> Vec<Hop> {
    let (mut hops, mut node) = (Vec::<Hop>::new(), start);
    while !(if start.is_multiple_of(2) { &forest.firsts } else { &forest.lasts }).get(node / 2) {
        if visited.get(node / 2) {
            let first = hops.iter().rposition(|hop| hop.node == node).expect("a visited cell is on the path");
            drain(forest, &hops[first..], A::from_f64(f64::INFINITY));
            hops.drain(first..).for_each(|hop| visited.unset(hop.node / 2));
        }
        visited.set(node / 2);
        let slot = bits_of(forest.steps.into())
            .max_by_key(|&slot| forest.flow_mut(node, slot).copied())
            .expect("movers have steps");
        hops.push(Hop { node, slot });
        node = forest.across(node, slot) ^ 1;
    }
    hops.iter().for_each(|hop| visited.unset(hop.node / 2));
    hops
}

/// Takes as much flow as all the arcs have, up to `most`, from each of them.
fn drain<A: Amount>(forest: &mut Forest<A>, hops: &[Hop], most: A) -> A {
    const CARRIES: &str = "flow that enters a cell also leaves it";
    let amount = hops.iter().fold(most, |least, hop| least.min(*forest.flow_mut(hop.node, hop.slot).expect(CARRIES)));
    assert!(amount > A::default(), "{CARRIES}");
    hops.iter().for_each(|hop| *forest.flow_mut(hop.node, hop.slot).expect(CARRIES) -= amount);
    amount
}
