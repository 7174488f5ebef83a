//! Every split, from one pass over the cells, last lost first.
//!
//! Backwards in time land only grows, so a union-find follows it, as when a component tree is built (Najman and
//! Couprie, "Building the component tree in quasi-linear time", 2006). Cells of equal time form a *group*, and come
//! back together. What each resulting component holds of the pieces from before tells what happened at that time: none,
//! and a piece ended; one, and it shed some cells; several, and it split. Counting pieces would not do, since one
//! may split as another vanishes.

use super::answer::{PieceRow, TimelineRow};
use super::order::Entry;
use super::union_find::{Component, Components, NONE, root};
use super::{MeltOptions, necks};
use crate::grid::Layout;
use crate::{Mask, Result};

/// How many cells ahead the labels are loaded.
const AHEAD: usize = 12;

pub(super) struct Story {
    pub(super) timeline: Vec<TimelineRow>,
    pub(super) lineage: Vec<PieceRow>,
}

/// A component that the current group touches.
#[derive(Clone, Copy)]
struct Touch {
    label: u32,
    /// As it was before the group came back.
    before: Component,
    neck: u32,
    /// If it leads the components that merge: how many of them were pieces.
    pieces: u32,
}

struct History {
    land: Components,
    min_size: u32,
    /// The state after the groups so far.
    now: TimelineRow,
    /// For each piece met so far, a cell lost at its end; once it is born, its place in the lineage instead.
    pieces: Vec<u32>,
    /// Both are backwards, and a row's parent is an index into `pieces`.
    story: Story,
    touched: Vec<Touch>,
    /// A union-find over `touched`.
    leaders: Vec<u32>,
    splitting: Vec<Entry>,
    lost: Mask,
}

/// `order` is the land at the start; `lasting` of its cells are never lost.
pub(super) fn story(
    mut order: Vec<Entry>,
    lasting: usize,
    layout: Layout,
    options: &MeltOptions,
    bytes_in_use: u64,
) -> Result<Story> {
    let mut history = History {
        land: Components::new(layout, options.neighbourhood()),
        min_size: options.min_size.min(u32::MAX as usize) as u32,
        now: TimelineRow { at: NONE, pieces: 0, area: 0, largest: 0 },
        pieces: Vec::new(),
        story: Story { timeline: Vec::new(), lineage: Vec::new() },
        touched: Vec::new(),
        leaders: Vec::new(),
        splitting: Vec::new(),
        lost: Mask::blank(layout.rows + 2, layout.stride),
    };
    let (total, mut left) = (order.len(), order.len() - lasting);
    history.restore(&order[left..], NONE);
    while let Some(first) = order[..left].iter().rposition(|entry| entry.opens_group()) {
        let group = &order[first..left];
        order[first.saturating_sub(AHEAD)..left.saturating_sub(AHEAD)]
            .iter()
            .take(AHEAD)
            .for_each(|&soon| history.land.expect(soon));
        if group.len() > 1 || !history.extend(group[0]) {
            history.restore(group, group[0].position() as u32);
        }
        left = first;
        if order.len() - left > 1 << 16 {
            options.control.report(1.0 - 0.5 * left as f64 / total as f64)?;
            options.control.check_growth(
                bytes_in_use + 50 * history.pieces.len() as u64,
                "the land falls into very many pieces",
            )?;
            // The story grows as the order is used up, so it can have that memory.
            order.truncate(left);
            if order.capacity() - left > (total / 8).max(1 << 20) {
                order.shrink_to_fit();
            }
        }
    }
    Ok(history.finish())
}

impl History {
    /// The common case: a lone cell that touches one piece and nothing else. Returns whether it was that.
    #[inline(always)]
    fn extend(&mut self, entry: Entry) -> bool {
        let label = self.land.sole_neighbour(entry.index(self.land.layout));
        if self.land.components[label as usize].piece == NONE {
            return false;
        }
        self.now.area += 1;
        self.now.largest = self.now.largest.max(self.land.grow(label, entry));
        true
    }

    /// Brings back a group of cells, whose time is that of the cell at position `at`.
    fn restore(&mut self, group: &[Entry], at: u32) {
        self.touched.clear();
        self.leaders.clear();
        for (place, &entry) in group.iter().enumerate() {
            group.get(place + AHEAD).inspect(|&&soon| self.land.expect(soon));
            let home = match self.land.sole_neighbour(entry.index(self.land.layout)) {
                0 => self.join_neighbours(entry),
                home => home,
            };
            self.touch(home);
            self.land.grow(home, entry);
        }
        let mut joins = 0;
        for place in 0..self.touched.len() {
            self.leaders[place] = root(&mut self.leaders, place as u32);
            if self.touched[place].before.piece != NONE {
                let pieces = &mut self.touched[self.leaders[place] as usize].pieces;
                *pieces += 1;
                joins += usize::from(*pieces > 1);
            }
        }
        if joins > 0 && group.len() > 1 {
            self.find_necks(group, joins);
        }
        let before = TimelineRow { at, ..self.now };
        self.merge(at);
        if at != NONE && (joins > 0 || before.pieces != self.now.pieces) {
            self.story.timeline.push(before);
        }
    }

    /// Notes which components a cell joins, and returns one of them, or else a new one.
    #[inline(always)]
    fn join_neighbours(&mut self, entry: Entry) -> u32 {
        let (index, mut home) = (entry.index(self.land.layout), 0);
        for side in 0..self.land.offsets.len() {
            let label = self.land.labels[index.wrapping_add(self.land.offsets[side])];
            if label == 0 || label == home {
                continue;
            }
            let other = root(&mut self.land.parents, label);
            if home == 0 {
                home = other;
            } else if other != home {
                let [one, other] = [home, other].map(|label| self.touch(label));
                let [one, other] = [one, other].map(|place| root(&mut self.leaders, place));
                // The larger component leads, which keeps the trees shallow.
                let size = |place: u32| self.touched[place as usize].before.size;
                let (leader, follower) = if size(one) >= size(other) { (one, other) } else { (other, one) };
                self.leaders[follower as usize] = leader;
            }
        }
        if home == 0 { self.land.add() } else { home }
    }

    #[inline(always)]
    fn touch(&mut self, label: u32) -> u32 {
        let component = &mut self.land.components[label as usize];
        if component.place == NONE {
            component.place = self.touched.len() as u32;
            self.leaders.push(component.place);
            self.touched.push(Touch { label, before: *component, neck: NONE, pieces: 0 });
        }
        component.place
    }

    fn find_necks(&mut self, group: &[Entry], joins: usize) {
        let Self { land, touched, leaders, splitting, lost, .. } = self;
        let splits = |entry: &&Entry| {
            let place = land.components[land.labels[entry.index(land.layout)] as usize].place;
            touched[leaders[place as usize] as usize].pieces > 1
        };
        splitting.clear();
        splitting.extend(group.iter().filter(splits));
        let sizes = Vec::from_iter(touched.iter().map(|touch| touch.before.size));
        for neck in necks::find(land, splitting, lost, &sizes, joins) {
            touched[neck.place as usize].neck = neck.position;
        }
    }

    /// Merges the touched components, and records the pieces that end and are born at this time.
    fn merge(&mut self, at: u32) {
        let Self {
            land: Components { parents, components, .. }, touched, leaders, pieces, now, story, min_size, ..
        } = self;
        let mut new_piece = || {
            pieces.push(at);
            pieces.len() as u32 - 1
        };
        for touch in touched.iter().filter(|touch| touch.pieces > 1) {
            components[touch.label as usize].piece = new_piece();
        }
        let born_from = story.lineage.len();
        for (touch, &leader) in touched.iter().zip(leaders.iter()) {
            let (leader, own) = (touched[leader as usize], components[touch.label as usize]);
            components[touch.label as usize].place = NONE;
            let merged = &mut components[leader.label as usize];
            if touch.label != leader.label {
                parents[touch.label as usize] = leader.label;
                merged.size += own.size;
                merged.first = merged.first.min(own.first);
            }
            if touch.before.piece != NONE {
                now.pieces -= 1;
                now.area -= touch.before.size;
                if leader.pieces == 1 {
                    merged.piece = touch.before.piece;
                } else {
                    let neck = if touch.neck == NONE { at } else { touch.neck };
                    story.lineage.push(unborn(touch.before, merged.piece, neck));
                }
            }
        }
        for touch in touched.iter().filter(|touch| parents[touch.label as usize] == touch.label) {
            let merged = &mut components[touch.label as usize];
            if merged.size >= *min_size {
                if touch.pieces == 0 {
                    merged.piece = new_piece();
                }
                now.pieces += 1;
                now.area += merged.size;
                now.largest = now.largest.max(merged.size);
            }
        }
        self.bear(born_from);
    }

    /// Gives the lineage's rows from this one on, all born at one time, their order and their ends.
    fn bear(&mut self, first: usize) {
        let rows = &mut self.story.lineage[first..];
        rows.sort_unstable_by_key(|row| std::cmp::Reverse(row.cell));
        for (place, row) in (first as u32..).zip(rows) {
            row.ended = std::mem::replace(&mut self.pieces[row.ended as usize], place);
        }
    }

    fn finish(mut self) -> Story {
        let first = self.story.lineage.len();
        let roots =
            (0..).zip(&self.land.parents).zip(&self.land.components).filter(|((label, parent), _)| label == *parent);
        self.story.lineage.extend(
            roots.filter(|(_, component)| component.piece != NONE).map(|(_, &component)| unborn(component, NONE, NONE)),
        );
        self.bear(first);
        let (mut story, count) = (self.story, self.pieces.len() as u32);
        for row in story.lineage.iter_mut().filter(|row| row.parent != NONE) {
            row.parent = count - 1 - self.pieces[row.parent as usize];
        }
        story.timeline.push(self.now);
        story.timeline.reverse();
        story.lineage.reverse();
        story
    }
}

/// A piece's row for [`History::bear`], with the piece's number in the place of its end.
fn unborn(component: Component, parent: u32, neck: u32) -> PieceRow {
    PieceRow { parent, ended: component.piece, area: component.size, cell: component.first, neck }
}
