//! Every split, from one pass over the cells, last lost first.
//!
//! Backwards in time land only grows, so a union-find follows it, as when a component tree is built (Najman and
//! Couprie, "Building the component tree in quasi-linear time", 2006). Here it runs over [summits](super::basins) alone.
//! The cells of a group come back together: first its saddles join what they join, while every component still has the
//! size that it had before, and then each cell is added to its summit's component.
//!
//! The order is read in blocks of whole groups. All that a block needs of the map is fetched first, in loops whose
//! loads overlap.

mod joins;
mod land;
mod necks;
mod story;

use joins::{Join, Joiner, join_two};
use land::{Areas, Land};
pub(super) use story::{PieceRow, Story};

use super::basins::{Basins, Label};
use super::merge_tree::MergeTree;
use super::options::MeltOptions;
use super::order::{Entry, Times};
use super::union_find::near_root;
use crate::memory::prefetch;
use crate::{Control, Result};

/// The fewest cells in a block.
const BLOCK: usize = if cfg!(test) { 8 } else { 2048 };

const MANY_PIECES: &str = "the land falls into very many pieces";

/// The state at one time.
#[derive(Clone, Copy)]
pub(super) struct Census {
    pub(super) pieces: usize,
    pub(super) area: usize,
    pub(super) largest: usize,
    /// The true areas of all land and of its pieces, if rows have areas.
    pub(super) true_areas: Option<(f64, f64)>,
}

pub(super) struct History<'a> {
    basins: &'a mut Basins,
    times: Times<'a>,
    control: &'a Control,
    tree: Option<&'a mut MergeTree>,
    land: Land<'a>,
    joiner: Joiner,
    /// How many cells the order has, and how many have not come back yet.
    total: usize,
    left: usize,
    bytes_in_use: u64,
    /// Of the current block: its cells' labels, its saddles' places, and the summits of their arms.
    labels: Vec<Label>,
    saddles: Vec<u32>,
    arms: Vec<[u32; 4]>,
    joins: Vec<Join>,
}

impl<'a> History<'a> {
    /// Begins with the land that is never lost. `order` is the land at the start. Every join is also told to `tree`.
    pub(super) fn new(
        basins: &'a mut Basins,
        times: Times<'a>,
        order: &[Entry],
        tree: Option<&'a mut MergeTree>,
        options: &'a MeltOptions,
        bytes_in_use: u64,
    ) -> Result<Self> {
        let (summits, total, control) = (basins.summits, order.len(), &options.control);
        let rows = options.row_areas.as_deref().filter(|_| !options.levels.is_empty());
        let bytes_in_use = bytes_in_use + summits as u64 * if rows.is_some() { 32 } else { 24 };
        control.check_growth(bytes_in_use, MANY_PIECES)?;
        let areas = rows.map(|rows| Areas::new(rows, basins.shape.1, summits));
        let (land, joiner) = (Land::new(summits, total, options.min_size, areas), Joiner::new(summits));
        let (labels, saddles, arms, joins) = Default::default();
        let mut history = Self {
            basins,
            times,
            control,
            tree,
            land,
            joiner,
            total,
            left: total,
            bytes_in_use,
            labels,
            saddles,
            arms,
            joins,
        };
        let mortal = times.lost_by(order, f64::MAX);
        if mortal < total {
            history.rewind(order, mortal)?;
            history.land.last_for_ever();
        }
        Ok(history)
    }

    /// Goes back to when only the first `lost` cells of the order were lost, which must be whole groups.
    pub(super) fn rewind(&mut self, order: &[Entry], lost: usize) -> Result<Census> {
        while self.left > lost {
            let most = self.left.saturating_sub(BLOCK).max(lost);
            let first = order[..=most].iter().rposition(|entry| entry.opens_group()).unwrap_or(0);
            let block = &order[first..self.left];
            self.check(4 * block.len() as u64)?;
            self.fetch(block);
            self.restore(block, first)?;
            self.left = first;
        }
        let Land { now, areas, .. } = &self.land;
        let true_areas = areas.as_ref().map(|areas| {
            (areas.in_all, if now.area == 0 { 0.0 } else { (areas.in_all - areas.in_crumbs).clamp(0.0, areas.in_all) })
        });
        Ok(Census { pieces: now.pieces as usize, area: now.area as usize, largest: now.largest as usize, true_areas })
    }

    /// Goes back to the start. The story grows as the order is used up, so it gets that memory.
    pub(super) fn use_up(&mut self, mut order: Vec<Entry>) -> Result<()> {
        while self.left > 0 {
            let most = self.left.saturating_sub((self.total / 8).max(1 << 20));
            self.rewind(&order, order[..=most].iter().rposition(|entry| entry.opens_group()).unwrap_or(0))?;
            self.bytes_in_use -= 4 * (order.len() - self.left) as u64;
            order.truncate(self.left);
            order.shrink_to_fit();
        }
        Ok(())
    }

    /// The story, once all land is back.
    pub(super) fn finish(self) -> Result<Story> {
        self.check(36 * u64::from(self.land.now.pieces))?;
        Ok(self.land.finish())
    }

    fn check(&self, more_bytes: u64) -> Result<()> {
        self.control.check_growth(self.bytes() + more_bytes, MANY_PIECES)?;
        self.control.report(self.done())
    }

    fn bytes(&self) -> u64 {
        self.bytes_in_use + self.land.story.bytes() + 40 * self.arms.len() as u64
    }

    fn done(&self) -> f64 {
        0.95 - 0.35 * self.left as f64 / self.total.max(1) as f64
    }

    fn fetch(&mut self, block: &[Entry]) {
        let Self { basins, land, labels, saddles, arms, .. } = self;
        labels.clear();
        labels.extend(block.iter().map(|entry| basins.label(entry.position())));
        saddles.clear();
        arms.clear();
        for (chunk, labels) in labels.chunks(BLOCK).enumerate() {
            let (mut found, mut count) = ([0; BLOCK], 0);
            for (place, label) in labels.iter().enumerate() {
                prefetch(&land.parents, label.summit() as usize);
                prefetch(&land.components, label.summit() as usize);
                found[count] = (chunk * BLOCK + place) as u32;
                count += usize::from(label.is_saddle());
            }
            let positions = found[..count].iter().map(|&place| block[place as usize].position());
            positions.clone().for_each(|position| basins.prefetch_around(position));
            arms.extend(positions.map(|position| basins.arms(position)));
            saddles.extend(&found[..count]);
        }
        for &summit in arms.iter().flat_map(|arms| &arms[..2]) {
            prefetch(&land.parents, summit as usize);
            prefetch(&land.components, summit as usize);
        }
        if let Some(areas) = &mut land.areas {
            areas.add(block);
        }
    }

    /// Brings back a block, whose first cell has this place in the order.
    fn restore(&mut self, block: &[Entry], offset: usize) -> Result<()> {
        let (mut left, mut saddles) = (block.len(), self.saddles.len());
        while saddles > 0 {
            // Whether a saddle joins anything does not depend on the cells that have yet to be added.
            saddles -= 1;
            let Some(join) = self.join_at(saddles, block, offset) else { continue };
            let place = self.saddles[saddles] as usize;
            let first = block[..=place].iter().rposition(|entry| entry.opens_group()).unwrap_or(0);
            let end = place + 1 + block[place + 1..left].iter().take_while(|entry| !entry.opens_group()).count();
            self.land.grow(&block[end..left], &self.labels[end..left]);
            left = end;
            self.joins.clear();
            while saddles > 0 && self.saddles[saddles - 1] as usize >= first {
                saddles -= 1;
                let join = self.join_at(saddles, block, offset);
                self.joins.extend(join);
            }
            let group = &block[first..end];
            if !(self.joins.is_empty() && join_two(&mut self.land, join, group, self.basins.shape.1)) {
                self.joins.push(join);
                self.join_many(group)?;
            }
        }
        self.land.grow(&block[..left], &self.labels[..left]);
        Ok(())
    }

    #[inline(always)]
    fn join_at(&mut self, saddle: usize, block: &[Entry], offset: usize) -> Option<Join> {
        let [first, second, third, fourth] = self.arms[saddle];
        let [one, other] = [first, second].map(|summit| near_root(&mut self.land.parents, summit));
        let mut roots = [one, other, one, one];
        if (third != first) | (fourth != first) {
            [roots[2], roots[3]] = [third, fourth].map(|summit| near_root(&mut self.land.parents, summit));
        }
        if roots == [one; 4] {
            return None;
        }
        let place = self.saddles[saddle] as usize;
        if let Some(tree) = &mut self.tree {
            roots[1..]
                .iter()
                .filter(|&&root| root != one)
                .for_each(|&root| tree.join(one, root, (offset + place + 1) as u32));
        }
        Some(Join { position: block[place].position() as u32, roots })
    }

    #[inline(never)]
    fn join_many(&mut self, group: &[Entry]) -> Result<()> {
        let (control, bytes, done) = (self.control, self.bytes() + 4 * self.labels.len() as u64, self.done());
        let check = |more| {
            control.check_growth(bytes + more, "very many cells are lost in one split")?;
            control.report(done)
        };
        self.joiner.join(&mut self.land, &self.joins, group, (self.basins, self.times), &check)
    }
}
