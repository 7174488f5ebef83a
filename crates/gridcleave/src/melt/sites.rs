//! When regions are lost and when they part, read off the merge tree.
//!
//! A cell is joined to its summit for as long as it is land. So two regions are joined until the greatest rank that some
//! cell of each, and the path between their summits, all have. The cell of that rank is the neck.

use super::answer::{Cause, Fates, MeltPair, MeltSite, Parting};
use super::basins::Basins;
use super::merge_tree::{MergeTree, Reach};
use super::options::MeltOptions;
use super::order::{Entry, Times};
use super::span::Span;
use crate::{Cell, Control, Raster, Region, Result};

/// What the pass over the cells leaves behind.
pub(super) struct Survey<'a> {
    pub(super) basins: &'a Basins,
    pub(super) tree: &'a MergeTree,
    pub(super) ranks: &'a [u32],
    pub(super) order: &'a [Entry],
    pub(super) times: Times<'a>,
    pub(super) span: Span,
    pub(super) control: &'a Control,
}

/// A region as the merge tree sees it.
struct Footprint {
    reach: Reach,
    /// The first time, from the start on, at which none of it is land.
    lost: f64,
}

impl Survey<'_> {
    pub(super) fn fates(&self, options: &MeltOptions, mut bytes_in_use: u64) -> Result<Fates> {
        let (mut fates, mut scratch) = (Fates::default(), vec![0; self.tree.len()]);
        let mut footprint = |region: &Region| self.footprint(region, &mut scratch);
        let mut spread = vec![0; self.tree.len()];
        if let Some((source, target)) = &options.between {
            let (source, target) = (footprint(source)?, footprint(target)?);
            fates.parting = target.spread_in(&mut spread, |ranks| self.parting(&source, &target, ranks));
        }
        if let Some(target) = options.get_target().filter(|_| options.isolation || !options.sites.is_empty()) {
            let target = footprint(target)?;
            return target.spread_in(&mut spread, |ranks| {
                for site in &options.sites {
                    let site = footprint(site)?;
                    let parting = self.parting(&site, &target, ranks);
                    fates.sites.push(MeltSite { lost: self.span.within(site.lost), parting });
                }
                fates.isolation = options.isolation.then(|| self.isolation(ranks)).transpose()?;
                Ok(fates)
            });
        }
        let mut sites = Vec::new();
        for site in &options.sites {
            let site = footprint(site)?;
            bytes_in_use += 8 * site.reach.capacity() as u64;
            self.control.check_growth(bytes_in_use, "the sites cover very many summits")?;
            fates.sites.push(MeltSite { lost: self.span.within(site.lost), parting: None });
            sites.push(site);
        }
        if options.pairs() > 0 {
            fates.pairs = self.pairs(&sites, &mut spread)?;
        }
        Ok(fates)
    }

    fn footprint(&self, region: &Region, scratch: &mut [u32]) -> Result<Footprint> {
        self.control.report(0.97)?;
        let positions = region.cells().map(|cell| cell.row * self.basins.adjacency.shape.1 + cell.col);
        let cells = positions.map(|position| (self.basins.label(position).summit(), self.ranks[position]));
        let reach = self.tree.reach(cells, scratch);
        Ok(Footprint { lost: self.time(reach.iter().map(|&(_, rank)| rank).max().unwrap_or(0)), reach })
    }

    fn pairs(&self, sites: &[Footprint], spread: &mut [u32]) -> Result<Vec<MeltPair>> {
        let mut pairs = Vec::with_capacity(sites.len() * sites.len().saturating_sub(1) / 2);
        for (from, source) in sites.iter().enumerate() {
            self.control.report(0.99)?;
            source.spread_in(spread, |ranks| {
                pairs.extend(sites.iter().enumerate().skip(from + 1).map(|(to, target)| MeltPair {
                    from,
                    to,
                    parting: self.parting_at(target.joined_until(ranks), source, target),
                }));
            });
        }
        Ok(pairs)
    }

    /// `ranks` is the target's reach, spread out.
    fn parting(&self, source: &Footprint, target: &Footprint, ranks: &[u32]) -> Option<Parting> {
        self.parting_at(source.joined_until(ranks), source, target)
    }

    fn parting_at(&self, rank: u32, source: &Footprint, target: &Footprint) -> Option<Parting> {
        let (time, cols) = (self.span.within(self.time(rank))?, self.basins.adjacency.shape.1);
        let neck = self.position(rank).map(|position| Cell::new(position / cols, position % cols));
        let cause = match neck {
            None => Cause::Apart,
            Some(_) if source.lost <= time => Cause::SourceLost,
            Some(_) if target.lost <= time => Cause::TargetLost,
            Some(_) => Cause::Neck,
        };
        Some(Parting { time, neck, cause })
    }

    fn position(&self, rank: u32) -> Option<usize> {
        rank.checked_sub(1).map(|place| self.order[place as usize].position())
    }

    fn time(&self, rank: u32) -> f64 {
        self.position(rank).map_or(self.span.start, |position| self.times.at(position))
    }

    /// A cell is cut off when it is lost, or when its summit is. `ranks` is the target's reach, spread out.
    fn isolation(&self, ranks: &[u32]) -> Result<Raster<'static>> {
        let summits = Vec::from_iter(self.tree.joined_until(ranks).map(|rank| self.time(rank)));
        self.basins.capped(self.times, &summits, self.span, self.control)
    }
}

impl Footprint {
    /// Does `work` while `ranks`, which is 0 for each summit, holds this reach.
    fn spread_in<T>(&self, ranks: &mut [u32], work: impl FnOnce(&[u32]) -> T) -> T {
        self.reach.iter().for_each(|&(summit, rank)| ranks[summit as usize] = rank);
        let result = work(ranks);
        self.reach.iter().for_each(|&(summit, _)| ranks[summit as usize] = 0);
        result
    }

    /// The rank until which it is joined to the region whose reach is spread out in `ranks`.
    fn joined_until(&self, ranks: &[u32]) -> u32 {
        self.reach.iter().map(|&(summit, rank)| rank.min(ranks[summit as usize])).max().unwrap_or(0)
    }
}
