//! Where pieces that split at the same time were joined.
//!
//! Most cells that a piece loses in that moment are mere coast. So every piece grows at once through the lost cells
//! and the crumbs, and its neck is the cell from which it set out to first meet another.

use super::masses::{Masses, NONE, root};
use super::order::Entry;
use crate::Mask;

/// A label with this bit is a place in the list of claims.
const CLAIMED: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Claim {
    index: u32,
    /// The label to give back.
    label: u32,
    /// The mass that got here first, and the position of the lost cell from which it set out.
    mass: u32,
    origin: u32,
}

/// Calls `found(place, neck)` with ever longer ways, until it says that no more are needed. `cells` are the lost cells
/// of the masses that split: labelled, but with no masses merged yet. `lost` is a rimmed mask to work in, left empty.
pub(super) fn find(land: &mut Masses, cells: &[Entry], lost: &mut Mask, mut found: impl FnMut(u32, u32) -> bool) {
    let Masses { layout, offsets, labels, parents, masses } = land;
    cells.iter().for_each(|entry| lost.set(entry.index(*layout)));
    let (mut claims, mut done) = (Vec::<Claim>::new(), false);
    for entry in cells {
        let (index, origin, mut mass) = (entry.index(*layout), entry.position() as u32, NONE);
        for next in offsets.iter().map(|&offset| index.wrapping_add(offset)) {
            if labels[next] != 0 && !lost.get(next) {
                let other = root(parents, labels[next]);
                if masses[other as usize].piece != NONE && other != mass {
                    if mass != NONE {
                        done |=
                            found(masses[mass as usize].place, origin) | found(masses[other as usize].place, origin);
                    }
                    mass = other;
                }
            }
        }
        if mass != NONE {
            let label = std::mem::replace(&mut labels[index], CLAIMED | claims.len() as u32);
            claims.push(Claim { index: index as u32, label, mass, origin });
        }
    }
    let mut visited = 0;
    while let (false, Some(&claim)) = (done, claims.get(visited)) {
        visited += 1;
        for next in offsets.iter().map(|&offset| (claim.index as usize).wrapping_add(offset)) {
            let label = labels[next];
            if label & CLAIMED != 0 {
                let other = claims[(label & !CLAIMED) as usize];
                if other.mass != claim.mass {
                    let mut meet = |claim: Claim| found(masses[claim.mass as usize].place, claim.origin);
                    done |= meet(claim) | meet(other);
                }
            } else if label != 0 && (lost.get(next) || masses[root(parents, label) as usize].piece == NONE) {
                labels[next] = CLAIMED | claims.len() as u32;
                claims.push(Claim { index: next as u32, label, ..claim });
            }
        }
    }
    claims.iter().for_each(|claim| labels[claim.index as usize] = claim.label);
    cells.iter().for_each(|entry| lost.unset(entry.index(*layout)));
}
