//! Every split, from one union-find pass over the cells by falling loss time.
//!
//! The land at time *t* is a superlevel set of the loss times. As *t* falls its components only grow and merge, as when
//! a component tree is built (Najman and Couprie, "Building the component tree in quasi-linear time", 2006), and a merge
//! is a split read backwards. The union-find runs over [summits](super::basins) alone. A *group*, the cells of one time,
//! is inserted in two steps: its saddles unite components, which still have their sizes from before, and then each cell
//! is added to its summit's component. A component below the least size of a piece is a *crumb*.

mod blocks;

mod crumbs;
mod joins;
mod land;
mod necks;
mod story;
mod visits;

use blocks::Block;
use crumbs::Crumbs;
use joins::{Join, Joiner, join_two};
use land::Land;
pub(super) use story::{PieceRow, Story, TimelineRow};

use super::basins::Basins;
use super::merge_tree::MergeTree;
use super::options::MeltOptions;
use super::order::{Entry, Times, group_start};
use crate::memory::{filled, prefetch};
use crate::{Control, Result};

const MANY_PIECES: &str = "the land falls into very many pieces";

/// The merge tree and the ranks, for questions about regions.
pub(super) struct Trace {
    /// Over the summits.
    pub(super) tree: MergeTree,
    /// For each cell, its place in the order, from 1; else 0.
    pub(super) ranks: Vec<u32>,
}

impl Trace {
    pub(super) fn new(basins: &Basins) -> Self {
        Self { tree: MergeTree::new(basins.summits), ranks: filled(0, basins.higher.len()) }
    }
}

pub(super) struct History<'a> {
    basins: &'a Basins,
    times: Times<'a>,
    control: &'a Control,
    tree: Option<&'a mut MergeTree>,
    ranks: Option<&'a mut [u32]>,
    land: Land,
    joiner: Joiner,
    joins: Vec<Join>,
    /// How many cells the order has, and how many have not been inserted yet.
    total: usize,
    left: usize,
    bytes_in_use: u64,
}

impl<'a> History<'a> {
    /// Inserts the cells that are never lost. `order` is the land at the start.
    pub(super) fn new(
        basins: &'a Basins,
        times: Times<'a>,
        order: &[Entry],
        trace: Option<&'a mut Trace>,
        options: &'a MeltOptions,
        bytes_in_use: u64,
    ) -> Result<Self> {
        let (summits, total, control) = (basins.summits, order.len(), &options.control);
        let has_crumbs = options.piece_loss && options.min_size > 1;
        let bytes_in_use = bytes_in_use + summits as u64 * if has_crumbs { 32 } else { 24 };
        control.check_growth(bytes_in_use, MANY_PIECES)?;
        let crumbs = has_crumbs.then(|| Crumbs::new(summits));
        let (land, joiner) = (Land::new(summits, total, options.min_size, crumbs), Joiner::new(summits));
        let (tree, ranks) = trace.map(|trace| (&mut trace.tree, &mut trace.ranks[..])).unzip();
        let mut history = Self {
            basins,
            times,
            control,
            tree,
            ranks,
            land,
            joiner,
            joins: Vec::new(),
            total,
            left: total,
            bytes_in_use,
        };
        let lost = times.lost_by(order, f64::MAX);
        if lost < total {
            history.rewind(order, &[lost])?;
            history.land.mark_permanent();
        }
        Ok(history)
    }

    /// Inserts cells down to each of the `stops`, and notes the state there. A stop is how many cells of the order are lost by then.
    /// They must fall, and split no group.
    pub(super) fn rewind(&mut self, order: &[Entry], stops: &[usize]) -> Result<Vec<TimelineRow>> {
        let (mut counts, last) = (Vec::with_capacity(stops.len()), stops.last().copied().unwrap_or(self.left));
        let mut ranks = self.ranks.take();
        blocks::each(
            &order[..self.left],
            last,
            self.basins,
            ranks.as_deref_mut(),
            self.control.thread_count(),
            |mut block| {
                self.control.check_growth(self.bytes() + block.bytes, MANY_PIECES)?;
                self.control.report(self.done())?;
                while let Some(&stop) = stops.get(counts.len()).filter(|&&stop| stop > block.first) {
                    self.insert(&mut block, stop)?;
                    counts.push(self.land.now);
                }
                let first = block.first;
                self.insert(&mut block, first)
            },
        )?;
        self.ranks = ranks;
        counts.resize(stops.len(), self.land.now);
        Ok(counts)
    }

    /// Inserts all cells, and frees the order as it goes, so that the growing story can have that memory.
    pub(super) fn consume(&mut self, mut order: Vec<Entry>) -> Result<()> {
        while self.left > 0 {
            let stop = group_start(&order, self.left.saturating_sub((self.total / 8).max(1 << 20)));
            self.rewind(&order, &[stop])?;
            self.bytes_in_use -= 4 * (order.len() - stop) as u64;
            order.truncate(stop);
            order.shrink_to_fit();
        }
        Ok(())
    }

    /// The story and any record of the crumbs, once every cell is inserted.
    pub(super) fn finish(mut self) -> Result<(Story, Option<Crumbs>)> {
        self.control.check_growth(self.bytes() + 36 * u64::from(self.land.now.pieces), MANY_PIECES)?;
        self.control.report(self.done())?;
        let crumbs = self.land.crumbs.take();
        Ok((self.land.finish(), crumbs))
    }

    fn bytes(&self) -> u64 {
        self.bytes_in_use + self.land.story.bytes()
    }

    fn done(&self) -> f64 {
        0.95 - 0.35 * self.left as f64 / self.total.max(1) as f64
    }

    /// Inserts the cells of a block from this index of the order on, with the unions at their saddles.
    fn insert(&mut self, block: &mut Block<'_>, stop: usize) -> Result<()> {
        let (cells, last, mut left) = (block.cells, stop - block.first, self.left - block.first);
        // Whether a saddle joins anything does not depend on the cells that have yet to be added.
        while let Some((place, join)) = self.next_join(block, last) {
            let first = group_start(cells, place);
            let end = place + 1 + cells[place + 1..left].iter().take_while(|entry| !entry.opens_group()).count();
            self.land.grow(block, end..left);
            left = end;
            self.joins.clear();
            while let Some((_, join)) = self.next_join(block, first) {
                self.joins.push(join);
            }
            let group = &cells[first..end];
            self.land.before.at = group[group.len() - 1].position() as u32;
            if !(self.joins.is_empty() && join_two(&mut self.land, join, group, &self.basins.adjacency)) {
                self.joins.push(join);
                self.join_many(group, block.bytes)?;
            }
        }
        self.land.grow(block, last..left);
        self.left = stop;
        Ok(())
    }

    /// Pops the block's saddles down to the index `first`, until one has arms in different components.
    #[inline(always)]
    fn next_join(&mut self, block: &mut Block<'_>, first: usize) -> Option<(usize, Join)> {
        loop {
            let saddle = block.saddles.pop_if(|saddle| saddle.place as usize >= first)?;
            prefetch(&block.saddles, block.saddles.len().wrapping_sub(64));
            if let Some([later, .., soon, _, _, _]) = block.saddles.last_chunk::<12>() {
                (0..2).for_each(|arm| self.land.prefetch(later.arms[arm], soon.arms[arm]));
            }
            let (place, roots @ [one, ..]) = (saddle.place as usize, self.land.roots(saddle.arms));
            if roots.iter().fold(0, |all, root| all | root ^ one) != 0 {
                if let Some(tree) = &mut self.tree {
                    let rank = (block.first + place + 1) as u32;
                    roots.into_iter().filter(|&root| root != one).for_each(|root| tree.join(one, root, rank));
                }
                return Some((place, Join { position: block.cells[place].position() as u32, roots }));
            }
        }
    }

    #[inline(never)]
    fn join_many(&mut self, group: &[Entry], more_bytes: u64) -> Result<()> {
        let (control, bytes, done) =
            (self.control, self.bytes() + more_bytes + size_of_val(&self.joins[..]) as u64, self.done());
        let check = |more| {
            control.check_growth(bytes + more, "very many cells are lost in one split")?;
            control.report(done)
        };
        self.joiner.join(&mut self.land, &self.joins, group, (self.basins, self.times), &check)
    }
}
