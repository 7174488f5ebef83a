//! The necks of pieces that split off at the same time.
//!
//! Most cells that are lost in that moment are mere coast. So a breadth-first search starts from all pieces at once,
//! through the lost cells and the crumbs, and labels each cell with the piece and the seed cell that it came from. Where
//! two labels first meet is an edge of a spanning tree of the siblings. A piece's neck is the seed of its edge toward
//! the largest sibling, so a crumb that falls off at the same time does not draw the neck away from the isthmus.

use super::land::Land;
use super::visits::{Neck, Visit, Visits};
use crate::Result;
use crate::grid::bits_of;
use crate::melt::basins::{Basins, Label};
use crate::melt::order::{Entry, NONE, STRETCH, Times};
use crate::union_find::{near_root, root};

/// How many cells ahead the map is loaded.
const AHEAD: usize = 8;

/// The land before a group's components are merged. A *place* is a component's number among those that will be.
pub(super) struct Scene<'a> {
    pub(super) basins: &'a Basins,
    pub(super) times: Times<'a>,
    pub(super) land: &'a mut Land,
    /// For each root, its place plus 1, or 0.
    pub(super) places: &'a [u32],
    /// For each place, the size of a piece, or 0 for a crumb.
    pub(super) sizes: &'a [u32],
}

impl Scene<'_> {
    /// The place of a cell's component, or [`NONE`].
    #[inline(always)]
    fn place(&mut self, label: Label) -> u32 {
        self.places[near_root(&mut self.land.parents, label.summit()) as usize].wrapping_sub(1)
    }

    #[inline(always)]
    fn prefetch(&self, position: usize) {
        let cols = self.basins.adjacency.shape.1;
        self.basins.prefetch_around(position);
        [position.wrapping_sub(cols), position, position + cols].into_iter().for_each(|at| self.times.prefetch(at));
    }

    /// A bit for each step from a cell to one that is lost after this time.
    #[inline(always)]
    fn steps_to_land(&self, position: usize, time: f64) -> u8 {
        let (adjacency, higher) = (&self.basins.adjacency, self.basins.higher[position]);
        let offsets = adjacency.at(position);
        bits_of((higher & adjacency.contact.bits()).into()).fold(0, |steps, step| {
            steps | u8::from(self.times.at(position.wrapping_add_signed(offsets[step] as isize)) > time) << step
        })
    }

    /// Whether the search may enter a cell: it is lost at this time, or is in a crumb.
    #[inline(always)]
    fn is_open(&mut self, position: usize, time: f64) -> bool {
        let lost = self.times.at(position);
        lost == time || (lost > time && self.sizes[self.place(self.basins.label(position)) as usize] == 0)
    }
}

/// A piece in the tree of siblings.
#[derive(Clone, Copy, Default)]
struct Sibling {
    neck: u32,
    is_met: bool,
    degree: u32,
    /// The XOR of the numbers of its remaining edges, which for a leaf is its one edge.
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
    visits: Visits,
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
        mut scene: Scene<'_>,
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
            // Most of a lake is far from any land.
            let steps = scene.steps_to_land(entry.position(), time);
            if steps != 0 {
                let place = scene.place(scene.basins.label(entry.position()));
                if place != NONE && splits(place as usize) {
                    self.seed(&mut scene, entry.position(), steps);
                }
            }
            if self.links.len() == links {
                break;
            }
            self.check_at(nth, check)?;
        }
        if self.links.len() < links {
            self.search(&mut scene, time, links, check)?;
        }
        self.visits.clear();
        self.prune(scene.sizes);
        Ok(())
    }

    #[inline(always)]
    fn check_at(&self, nth: usize, check: &dyn Fn(u64) -> Result<()>) -> Result<()> {
        if nth % STRETCH == STRETCH - 1 { check(self.visits.bytes()) } else { Ok(()) }
    }

    /// Links the pieces beside a lost cell, and queues the cell as a seed of the last of them.
    #[inline(always)]
    fn seed(&mut self, scene: &mut Scene<'_>, position: usize, steps: u8) {
        let from = |place| Neck { place, position: position as u32 };
        let (mut last, offsets) = (NONE, scene.basins.adjacency.at(position));
        for step in bits_of(steps.into()) {
            let next = position.wrapping_add_signed(offsets[step] as isize);
            let place = scene.place(scene.basins.label(next));
            if (scene.sizes[place as usize] > 0) & (place != last) {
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
            self.visits.queue.push(Visit { position: position as u32, from: from(last) });
        }
    }

    /// Expands the queue until the spanning trees have this many edges.
    fn search(
        &mut self,
        scene: &mut Scene<'_>,
        time: f64,
        links: usize,
        check: &dyn Fn(u64) -> Result<()>,
    ) -> Result<()> {
        let (cells, mut visited) = (scene.basins.higher.len(), 0);
        self.visits.index(cells);
        while let Some(&Visit { position, from }) = self.visits.queue.get(visited).filter(|_| self.links.len() < links)
        {
            for next in scene.basins.adjacency.neighbours(position as usize) {
                if !scene.is_open(next, time) {
                    continue;
                }
                let other = self.visits.add(Visit { position: next as u32, from }, cells);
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

    /// Removes leaves until only the roots are left. A root's neck is on the way to the largest piece below it.
    fn prune(&mut self, sizes: &[u32]) {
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
