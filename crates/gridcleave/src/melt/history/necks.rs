//! Where pieces that split at the same time were joined.
//!
//! Most cells that a piece loses in that moment are mere coast. So every piece grows at once through the lost cells
//! and the crumbs, and notes from which cell it set out to meet each other one. The first meetings join the
//! siblings in a tree. A piece's neck is on its way through that tree to the largest sibling, so a crumb that falls
//! off at the same time does not draw the neck away from the isthmus.

use super::claims::{Claim, Claims, Neck};
use super::land::Land;
use crate::Result;
use crate::grid::bits_of;
use crate::melt::basins::{Basins, EASTWARD, Label, WESTWARD};
use crate::melt::order::{Entry, NONE, STRETCH, Times};
use crate::melt::union_find::{near_root, root};

/// How many cells ahead the map is loaded.
const AHEAD: usize = 8;

/// The land before a group's components are merged. A *place* is a component's number among those that will be.
pub(super) struct Scene<'a, 'b> {
    pub(super) basins: &'a Basins,
    pub(super) times: Times<'a>,
    pub(super) land: &'a mut Land<'b>,
    /// For each root, its place plus 1, or 0.
    pub(super) places: &'a [u32],
    /// For each place, the size of a piece, or 0 for a crumb.
    pub(super) sizes: &'a [u32],
}

impl Scene<'_, '_> {
    /// The place of a cell's component, or [`NONE`].
    #[inline(always)]
    fn place(&mut self, label: Label) -> u32 {
        self.places[near_root(&mut self.land.parents, label.summit()) as usize].wrapping_sub(1)
    }

    #[inline(always)]
    fn prefetch(&self, position: usize) {
        let cols = self.basins.shape.1;
        self.basins.prefetch_around(position);
        [position.wrapping_sub(cols), position, position + cols].into_iter().for_each(|at| self.times.prefetch(at));
    }

    /// Whether a cell beside the way is lost at this time, or is in a crumb.
    #[inline(always)]
    fn is_open(&mut self, position: usize, time: f64) -> bool {
        let lost = self.times.at(position);
        lost == time || (lost > time && self.sizes[self.place(self.basins.label(position)) as usize] == 0)
    }

    /// A bit for each step from this cell that does not cross the map's left or right edge.
    fn steps(&self, position: usize) -> u8 {
        let cols = self.basins.shape.1;
        let col = (position as u32 % cols as u32) as usize;
        let barred = if col == 0 { WESTWARD } else { 0 } | if col == cols - 1 { EASTWARD } else { 0 };
        self.basins.neighbourhood.bits() & !barred
    }
}

/// A piece in the tree of siblings.
#[derive(Clone, Copy, Default)]
struct Sibling {
    neck: u32,
    is_met: bool,
    degree: u32,
    /// The XOR of the links that it still has.
    link: u32,
    largest_below: u32,
}

#[derive(Default)]
pub(super) struct Necks {
    siblings: Vec<Sibling>,
    /// The places of the pieces, as they are first met.
    met: Vec<u32>,
    /// A union-find over places, in which the largest piece of a tree is its root.
    trees: Vec<u32>,
    links: Vec<[Neck; 2]>,
    claims: Claims,
}

impl Necks {
    /// Gives each of these many places the same neck.
    pub(super) fn reset(&mut self, places: usize, neck: u32) {
        self.siblings.clear();
        self.siblings.resize(places, Sibling { neck, ..Sibling::default() });
    }

    pub(super) fn of(&self, place: usize) -> u32 {
        self.siblings[place].neck
    }

    /// Finds the necks of the places that `splits` names, which takes this many `links`.
    pub(super) fn find(
        &mut self,
        mut scene: Scene<'_, '_>,
        group: &[Entry],
        splits: impl Fn(usize) -> bool,
        links: usize,
        check: &dyn Fn(u64) -> Result<()>,
    ) -> Result<()> {
        self.met.clear();
        self.links.clear();
        self.trees.clear();
        self.trees.extend(0..scene.sizes.len() as u32);
        let time = scene.times.at(group[0].position());
        group.iter().take(AHEAD).for_each(|entry| scene.prefetch(entry.position()));
        for (nth, entry) in group.iter().enumerate() {
            if let Some(soon) = group.get(nth + AHEAD) {
                scene.prefetch(soon.position());
            }
            let place = scene.place(scene.basins.label(entry.position()));
            if place != NONE && splits(place as usize) {
                self.set_out(&mut scene, entry.position(), time);
            }
            if self.links.len() == links {
                break;
            }
            self.check_at(nth, check)?;
        }
        if self.links.len() < links {
            self.search(&mut scene, time, links, check)?;
        }
        self.claims.clear();
        self.pluck(scene.sizes);
        Ok(())
    }

    #[inline(always)]
    fn check_at(&self, nth: usize, check: &dyn Fn(u64) -> Result<()>) -> Result<()> {
        if nth % STRETCH == STRETCH - 1 { check(self.claims.bytes()) } else { Ok(()) }
    }

    /// Lets the pieces beside a lost cell meet there, and the last of them claim it.
    #[inline(always)]
    fn set_out(&mut self, scene: &mut Scene<'_, '_>, position: usize, time: f64) {
        let from = |place| Neck { place, position: position as u32 };
        let mut last = NONE;
        for step in bits_of((scene.basins.higher[position] & scene.basins.neighbourhood.bits()).into()) {
            let next = position.wrapping_add_signed(scene.basins.offsets[step]);
            let place = scene.place(scene.basins.label(next));
            if (scene.times.at(next) > time) & (scene.sizes[place as usize] > 0) & (place != last) {
                if !std::mem::replace(&mut self.siblings[place as usize].is_met, true) {
                    self.met.push(place);
                }
                if last != NONE {
                    self.meet([from(last), from(place)], scene.sizes);
                }
                last = place;
            }
        }
        if last != NONE {
            self.claims.queue.push(Claim { position: position as u32, from: from(last) });
        }
    }

    /// A breadth-first search from all claims, until the pieces have met by this many links.
    fn search(
        &mut self,
        scene: &mut Scene<'_, '_>,
        time: f64,
        links: usize,
        check: &dyn Fn(u64) -> Result<()>,
    ) -> Result<()> {
        let (cells, mut visited) = (scene.basins.higher.len(), 0);
        self.claims.index(cells);
        while let Some(&Claim { position, from }) = self.claims.queue.get(visited).filter(|_| self.links.len() < links)
        {
            for step in bits_of(scene.steps(position as usize).into()) {
                let next = (position as usize).wrapping_add_signed(scene.basins.offsets[step]);
                if next >= cells || !scene.is_open(next, time) {
                    continue;
                }
                let other = self.claims.add(Claim { position: next as u32, from }, cells);
                if let Some(other) = other.filter(|other| other.place != from.place) {
                    self.meet([from, other], scene.sizes);
                }
            }
            self.check_at(visited, check)?;
            visited += 1;
        }
        Ok(())
    }

    fn meet(&mut self, link: [Neck; 2], sizes: &[u32]) {
        let [one, other] = link.map(|end| root(&mut self.trees, end.place));
        if one != other {
            let (root, below) = if sizes[one as usize] >= sizes[other as usize] { (one, other) } else { (other, one) };
            self.trees[below as usize] = root;
            for end in link {
                self.siblings[end.place as usize].degree += 1;
                self.siblings[end.place as usize].link ^= self.links.len() as u32;
            }
            self.links.push(link);
        }
    }

    /// Plucks leaves until only the roots are left. A root's neck is on the way to the largest piece below it.
    fn pluck(&mut self, sizes: &[u32]) {
        let is_root = |place: usize| self.trees[place] as usize == place;
        for mut leaf in self.met.iter().map(|&place| place as usize) {
            while self.siblings[leaf].degree == 1 && !is_root(leaf) {
                let Sibling { link, largest_below, .. } = self.siblings[leaf];
                let [one, other] = self.links[link as usize];
                let (own, onward) = if one.place as usize == leaf { (one, other) } else { (other, one) };
                (self.siblings[leaf].neck, self.siblings[leaf].degree) = (own.position, 0);
                let (largest, next) = (sizes[leaf].max(largest_below), &mut self.siblings[onward.place as usize]);
                if largest > next.largest_below {
                    (next.largest_below, next.neck) = (largest, onward.position);
                }
                next.degree -= 1;
                next.link ^= link;
                leaf = onward.place as usize;
            }
        }
    }
}
