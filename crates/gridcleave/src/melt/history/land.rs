//! The components of the cells inserted so far: a union-find over summits, by size, with running totals.

use std::hint::select_unpredictable as select;
use std::ops::Range;

use super::blocks::Block;
use super::crumbs::Crumbs;
use super::story::{Component, Story, TimelineRow};
use crate::melt::order::NONE;
use crate::memory::{prefetch, roomy};
use crate::union_find::near_root;

pub(super) struct Land {
    pub(super) parents: Vec<u32>,
    /// By root.
    pub(super) components: Vec<Component>,
    min_size: u32,
    pub(super) now: TimelineRow,
    /// The area and the largest piece before the current group was inserted, and a cell of that group.
    pub(super) before: TimelineRow,
    pub(super) story: Story,
    pub(super) crumbs: Option<Crumbs>,
}

impl Land {
    pub(super) fn new(summits: usize, cells: usize, min_size: usize, crumbs: Option<Crumbs>) -> Self {
        let (mut parents, mut components) = (roomy(summits), roomy(summits));
        parents.extend(0..summits as u32);
        components.resize(summits, Component::EMPTY);
        let now = TimelineRow { at: NONE, pieces: 0, area: 0, largest: 0 };
        let story = Story::new(summits.min(cells / min_size));
        Self { parents, components, min_size: min_size.min(u32::MAX as usize) as u32, now, before: now, story, crumbs }
    }

    /// Prefetches the parent of a summit that is needed `later`, and the likely root of one that is needed `soon`.
    #[inline(always)]
    pub(super) fn prefetch(&self, later: u32, soon: u32) {
        prefetch(&self.parents, later as usize);
        let parent = self.parents[soon as usize] as usize;
        prefetch(&self.parents, parent);
        prefetch(&self.components, parent);
    }

    /// The roots of a saddle's arms, of which most have two.
    #[inline(always)]
    pub(super) fn roots(&mut self, [first, second, third, fourth]: [u32; 4]) -> [u32; 4] {
        let mut root = |summit| near_root(&mut self.parents, summit);
        let (one, other) = (root(first), root(second));
        if (third == first) & (fourth == first) {
            [one, other, one, one]
        } else {
            [one, other, root(third), root(fourth)]
        }
    }

    /// Adds cells of a block to their components, from the last to the first, after the unions at their saddles.
    /// The first must open a group, and the last must close one.
    #[inline(always)]
    pub(super) fn grow(&mut self, block: &Block<'_>, places: Range<usize>) {
        let (mut area, mut largest, mut before) = (self.now.area, self.now.largest, self.before);
        let mut is_new_group = true;
        for place in places.rev() {
            let (entry, label) = (block.cells[place], block.labels[place]);
            prefetch(&block.labels, place.wrapping_sub(512));
            prefetch(block.cells, place.wrapping_sub(512));
            self.prefetch(
                block.labels[place.saturating_sub(64)].summit(),
                block.labels[place.saturating_sub(24)].summit(),
            );
            let position = entry.position() as u32;
            before.at = select(is_new_group, position, before.at);
            let root = near_root(&mut self.parents, label.summit());
            let component = &mut self.components[root as usize];
            component.size += 1;
            component.first = component.first.min(position);
            let size = component.size;
            if component.is_piece() {
                (area, largest) = (area + 1, largest.max(size));
            } else if self.grow_crumb(root, before) {
                (area, largest) = (area + size, largest.max(size));
            }
            is_new_group = entry.opens_group();
            before.area = select(is_new_group, area, before.area);
            before.largest = select(is_new_group, largest, before.largest);
        }
        (self.now.area, self.now.largest, self.before) = (area, largest, before);
    }

    /// Tells whether the crumb has become a piece, which is then one that vanishes at this time.
    #[inline(always)]
    fn grow_crumb(&mut self, root: u32, before: TimelineRow) -> bool {
        let crumb = &mut self.components[root as usize];
        let is_piece = crumb.size >= self.min_size;
        if is_piece {
            (crumb.ended, crumb.split) = (before.at, 0);
            self.story.note(TimelineRow { pieces: self.now.pieces, ..before });
            self.now.pieces += 1;
            self.crumbs.iter_mut().for_each(|crumbs| crumbs.promote(root, before.at));
        }
        is_piece
    }

    /// Begins a split at the time of the group whose last cell is at this position, and returns its number.
    #[inline(always)]
    pub(super) fn split(&mut self, at: u32) -> u32 {
        self.story.note(TimelineRow { at, pieces: self.now.pieces, ..self.before });
        self.story.new_split()
    }

    /// Merges two roots, and returns the one that stays. If either is a piece, the whole ends as that one does.
    #[inline(always)]
    pub(super) fn unite(&mut self, one: u32, other: u32) -> u32 {
        let [first, second] = [one, other].map(|root| self.components[root as usize]);
        let (root, below) = select(first.size >= second.size, (one, other), (other, one));
        let (heir, lesser) = select(first.is_piece(), (first, second), (second, first));
        self.parents[below as usize] = root;
        self.components[root as usize] =
            Component { size: first.size + second.size, first: first.first.min(second.first), ..heir };
        self.now.pieces -= u32::from(lesser.is_piece());
        self.now.area += select(heir.is_piece() & !lesser.is_piece(), lesser.size, 0);
        match (&mut self.crumbs, first.is_piece(), second.is_piece()) {
            (Some(crumbs), false, false) => crumbs.link(below, root),
            (Some(crumbs), true, false) => crumbs.promote(other, self.before.at),
            (Some(crumbs), false, true) => crumbs.promote(one, self.before.at),
            _ => {}
        }
        root
    }

    /// Makes a piece end in a split at the time of this position.
    #[inline(always)]
    pub(super) fn end_in(&mut self, root: u32, split: u32, at: u32) {
        let piece = &mut self.components[root as usize];
        (piece.ended, piece.split) = (at, split);
    }

    /// Marks the components so far as never lost.
    pub(super) fn mark_permanent(&mut self) {
        self.story.timeline.clear();
        self.components.iter_mut().for_each(|component| component.ended = NONE);
    }

    pub(super) fn finish(self) -> Story {
        let roots = (0..).zip(self.parents).zip(self.components).filter(|((summit, parent), _)| summit == parent);
        let pieces = roots.map(|(_, component)| component).filter(|component| component.is_piece());
        self.story.finish(self.now, pieces.collect())
    }
}
