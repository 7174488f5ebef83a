//! Where pieces that split at the same time were joined.
//!
//! Most cells that a piece loses in that moment are mere coast. So every piece grows at once through the lost cells
//! and the crumbs, and notes from which cell it set out to meet each other one. The first meetings join the
//! siblings in a tree. A piece's neck is on its way through that tree to the largest sibling, so a crumb that falls
//! off at the same time does not draw the neck away from the isthmus.

use super::order::Entry;
use super::union_find::{Components, NONE, root};
use crate::Mask;

/// A label with this bit is a place in the list of claims.
const CLAIMED: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Claim {
    index: u32,
    /// The label to give back.
    label: u32,
    /// The component that got here first, and the position of the lost cell from which it set out.
    component: u32,
    origin: u32,
}

/// A piece, by its place among the touched components, and a lost cell beside it.
#[derive(Clone, Copy)]
pub(super) struct Neck {
    pub(super) place: u32,
    pub(super) position: u32,
}

/// A neck for each piece that splits off; of several, the last counts. `cells` are the lost cells of the components that split: labelled, but with no
/// components merged yet. `sizes` are by place, and `joins` is the number of pieces less the number of splits. `lost` is a
/// rimmed mask to work in, and is left empty.
pub(super) fn find(land: &mut Components, cells: &[Entry], lost: &mut Mask, sizes: &[u32], joins: usize) -> Vec<Neck> {
    let (mut trees, mut links) = (Vec::from_iter(0..sizes.len() as u32), Vec::new());
    grow(land, cells, lost, |link| {
        let [one, other] = link.map(|end| root(&mut trees, end.place));
        if one != other {
            // The largest piece of a tree is its root.
            let (root, below) = if sizes[one as usize] >= sizes[other as usize] { (one, other) } else { (other, one) };
            trees[below as usize] = root;
            links.push(link);
        }
        links.len() == joins
    });
    // Leaves are plucked until only the roots are left. `link_of` is the XOR of the links that a place still has.
    let (mut degrees, mut link_of) = (vec![0u32; sizes.len()], vec![0; sizes.len()]);
    for (link, place) in links.iter().enumerate().flat_map(|(link, ends)| ends.map(|end| (link, end.place as usize))) {
        degrees[place] += 1;
        link_of[place] ^= link;
    }
    let (mut necks, mut largest_below) = (Vec::new(), vec![0; sizes.len()]);
    for mut leaf in 0..sizes.len() {
        while degrees[leaf] == 1 && trees[leaf] as usize != leaf {
            let [one, other] = links[link_of[leaf]];
            let (own, onward) = if one.place as usize == leaf { (one, other) } else { (other, one) };
            let (next, largest) = (onward.place as usize, sizes[leaf].max(largest_below[leaf]));
            necks.push(own);
            if largest > largest_below[next] {
                largest_below[next] = largest;
                necks.extend((trees[next] as usize == next).then_some(onward));
            }
            (degrees[leaf], degrees[next]) = (0, degrees[next] - 1);
            link_of[next] ^= link_of[leaf];
            leaf = next;
        }
    }
    necks
}

/// Calls `meet` for pieces that meet, by ever longer ways, until it says that it has enough.
fn grow(land: &mut Components, cells: &[Entry], lost: &mut Mask, mut meet: impl FnMut([Neck; 2]) -> bool) {
    let Components { layout, offsets, labels, parents, components } = land;
    cells.iter().for_each(|entry| lost.set(entry.index(*layout)));
    let (mut claims, mut done) = (Vec::<Claim>::new(), false);
    for entry in cells {
        let (index, origin, mut component) = (entry.index(*layout), entry.position() as u32, NONE);
        for next in offsets.iter().map(|&offset| index.wrapping_add(offset)) {
            if labels[next] != 0 && !lost.get(next) {
                let other = root(parents, labels[next]);
                if components[other as usize].piece != NONE && other != component {
                    if component != NONE {
                        done |=
                            meet([component, other].map(|component| Neck {
                                place: components[component as usize].place,
                                position: origin,
                            }));
                    }
                    component = other;
                }
            }
        }
        if component != NONE {
            let label = std::mem::replace(&mut labels[index], CLAIMED | claims.len() as u32);
            claims.push(Claim { index: index as u32, label, component, origin });
        }
    }
    let mut visited = 0;
    while let (false, Some(&claim)) = (done, claims.get(visited)) {
        visited += 1;
        for next in offsets.iter().map(|&offset| (claim.index as usize).wrapping_add(offset)) {
            let label = labels[next];
            if label & CLAIMED != 0 {
                let other = claims[(label & !CLAIMED) as usize];
                if other.component != claim.component {
                    done |= meet(
                        [claim, other]
                            .map(|end| Neck { place: components[end.component as usize].place, position: end.origin }),
                    );
                }
            } else if label != 0 && (lost.get(next) || components[root(parents, label) as usize].piece == NONE) {
                labels[next] = CLAIMED | claims.len() as u32;
                claims.push(Claim { index: next as u32, label, ..claim });
            }
        }
    }
    claims.iter().for_each(|claim| labels[claim.index as usize] = claim.label);
    cells.iter().for_each(|entry| lost.unset(entry.index(*layout)));
}
