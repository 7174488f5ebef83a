//! The unions at the saddles of one group.
//!
//! A merged component that contains one earlier piece only shed cells at that time; one that contains several split.
//! Counting pieces would not do, since one may split as another vanishes.

use std::hint::select_unpredictable as select;

use super::land::Land;
use super::necks::{Necks, Scene};
use super::story::Component;
use crate::Result;
use crate::melt::adjacency::Adjacency;
use crate::melt::basins::Basins;
use crate::melt::order::{Entry, NONE, Times};
use crate::memory::filled;
use crate::union_find::root;

/// The memory for each component while it is joined and its neck is found.
const BYTES_PER_TOUCH: u64 = 100;

/// A saddle whose arms lay in different components before its group was inserted, with their roots then.
#[derive(Clone, Copy)]
pub(super) struct Join {
    pub(super) position: u32,
    pub(super) roots: [u32; 4],
}

/// A component that the group joins to others.
#[derive(Clone, Copy)]
struct Touch {
    root: u32,
    /// If it represents a set that merges: how many of them are pieces, and the number of their split.
    pieces: u32,
    split: u32,
}

/// Scratch space for the unions of a group.
pub(super) struct Joiner {
    touched: Vec<Touch>,
    /// For each root, its place in `touched` plus 1, or 0.
    places: Vec<u32>,
    /// A union-find over `touched`.
    sets: Vec<u32>,
    /// For each touched component, its size if it is a piece; else 0.
    sizes: Vec<u32>,
    births: Vec<(Component, u32, u32)>,
    necks: Necks,
}

/// The common case: one saddle joins two components, and is their neck if they need one. Tells whether it was that.
#[inline(always)]
pub(super) fn join_two(land: &mut Land, join: Join, group: &[Entry], adjacency: &Adjacency) -> bool {
    let [one, second, third, fourth] = join.roots;
    let other = select(second != one, second, select(third != one, third, fourth));
    let is_known = |root: u32| (root == one) | (root == other);
    if !(is_known(third) & is_known(fourth)) {
        return false;
    }
    let [first, second] = [one, other].map(|root| land.components[root as usize]);
    if !(first.is_piece() & second.is_piece()) {
        land.unite(one, other);
        return true;
    }
    if group.len() > 1 && !is_scattered(group, adjacency) {
        return false;
    }
    let at = group[group.len() - 1].position() as u32;
    let split = land.split(at);
    let (later, earlier) = select(first.first > second.first, (first, second), (second, first));
    land.story.record_birth(later, split, join.position);
    land.story.record_birth(earlier, split, join.position);
    let root = land.unite(one, other);
    land.end_in(root, split, at);
    true
}

/// Whether a quick look shows that no two of the cells touch.
fn is_scattered(group: &[Entry], adjacency: &Adjacency) -> bool {
    let is_apart = |last: usize| {
        let position = group[last].position();
        let offsets = adjacency.at(position);
        group[..last].iter().all(|earlier| !offsets.contains(&(earlier.position().wrapping_sub(position) as i32)))
    };
    group.len() <= 16 && (1..group.len()).all(is_apart)
}

impl Joiner {
    pub(super) fn new(summits: usize) -> Self {
        let (touched, sets, sizes, births) = Default::default();
        Self { touched, places: filled(0, summits), sets, sizes, births, necks: Necks::default() }
    }

    /// The general case. `check` is called now and then, with the bytes that this work has taken.
    pub(super) fn join(
        &mut self,
        land: &mut Land,
        joins: &[Join],
        group: &[Entry],
        (basins, times): (&Basins, Times<'_>),
        check: &dyn Fn(u64) -> Result<()>,
    ) -> Result<()> {
        let links = self.gather(land, joins);
        let bytes = BYTES_PER_TOUCH * self.touched.len() as u64;
        if self.touched.len() > 1000 {
            check(bytes)?;
        }
        let at = group[group.len() - 1].position() as u32;
        self.necks.reset(self.touched.len(), at);
        if links > 0 && group.len() > 1 {
            let scene = Scene { basins, times, land, places: &self.places, sizes: &self.sizes };
            let (sets, touched) = (&self.sets, &self.touched);
            let splits = |place: usize| touched[sets[place] as usize].pieces > 1;
            self.necks.find(scene, group, splits, links, &|more| check(bytes + more))?;
        }
        if links > 0 {
            self.record_splits(land, at);
        }
        self.merge(land, at);
        Ok(())
    }

    /// Finds which components merge. Returns the number of pieces that split off, less the number of splits.
    fn gather(&mut self, land: &Land, joins: &[Join]) -> usize {
        self.touched.clear();
        self.sets.clear();
        for join in joins {
            let leader = self.leader(join.roots[0]);
            for &other in join.roots[1..].iter().filter(|&&other| other != join.roots[0]) {
                let follower = self.leader(other);
                self.sets[follower as usize] = leader;
            }
        }
        let mut links = 0;
        self.sizes.clear();
        for place in 0..self.touched.len() {
            self.sets[place] = root(&mut self.sets, place as u32);
            let component = land.components[self.touched[place].root as usize];
            let pieces = &mut self.touched[self.sets[place] as usize].pieces;
            links += usize::from(component.is_piece() & (*pieces > 0));
            *pieces += u32::from(component.is_piece());
            self.sizes.push(if component.is_piece() { component.size } else { 0 });
        }
        links
    }

    /// The representative of a component's set. A new component gets a set of its own.
    #[inline(always)]
    fn leader(&mut self, component: u32) -> u32 {
        let place = &mut self.places[component as usize];
        if *place == 0 {
            self.sets.push(self.touched.len() as u32);
            self.touched.push(Touch { root: component, pieces: 0, split: NONE });
            *place = self.touched.len() as u32;
        }
        root(&mut self.sets, *place - 1)
    }

    /// Records the splits, and the pieces that are born in them.
    fn record_splits(&mut self, land: &mut Land, at: u32) {
        self.touched.iter_mut().filter(|touch| touch.pieces > 1).for_each(|touch| touch.split = land.split(at));
        for (place, (touch, &leader)) in self.touched.iter().zip(&self.sets).enumerate() {
            let (component, split) = (land.components[touch.root as usize], self.touched[leader as usize].split);
            if component.is_piece() && split != NONE {
                self.births.push((component, split, self.necks.of(place)));
            }
        }
        self.births.sort_unstable_by_key(|(piece, ..)| std::cmp::Reverse(piece.first));
        self.births.drain(..).for_each(|(piece, split, neck)| land.story.record_birth(piece, split, neck));
    }

    fn merge(&mut self, land: &mut Land, at: u32) {
        for (touch, &leader) in self.touched.iter().zip(&self.sets) {
            self.places[touch.root as usize] = 0;
            let leader = self.touched[leader as usize];
            if touch.root != leader.root {
                let so_far = root(&mut land.parents, leader.root);
                land.unite(so_far, touch.root);
            }
        }
        for leader in self.touched.iter().filter(|touch| touch.split != NONE) {
            let merged = root(&mut land.parents, leader.root);
            land.end_in(merged, leader.split, at);
        }
    }
}
