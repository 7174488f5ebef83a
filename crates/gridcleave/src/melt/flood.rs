//! Loss times under [`Rule::Flood`](crate::Rule::Flood): the lowest level at which water gets to each cell.
//!
//! Upside down, the [basins](super::basins) of a map are those of its pits. Water passes between them at saddles, so
//! Kruskal's algorithm on the saddles alone tells at which level it gets into each.

use super::adjacency::Adjacency;
use super::basins::Basins;
use super::merge_tree::MergeTree;
use super::options::MeltOptions;
use super::order::{STRETCH, Time, times_of};
use crate::{Argument, Cell, Control, Error, Mask, Raster, Result};

/// What a flood starts from.
pub(super) struct Flood<'a, T> {
    /// By position. Nodata is −∞ where water crosses it, and NaN where it stops water.
    pub(super) heights: Vec<T>,
    /// Water enters each of these cells at its own height.
    pub(super) sea: Mask,
    /// Water enters each of these at its level, or at its height if that is greater.
    pub(super) inlets: &'a [(Cell, f64)],
    /// Of the water.
    pub(super) adjacency: Adjacency,
}

impl<T: Time> Flood<'_, T> {
    /// From [`MeltOptions::sea`], outside which nodata stops water. With none it has no sea yet, and crosses all nodata.
    pub(super) fn new(heights: &Raster<'_>, options: &MeltOptions) -> Result<Self> {
        let ((rows, cols), nodata) = (heights.shape(), heights.nodata());
        let sea = options.sea.as_ref().map(|sea| sea.to_mask(rows, cols)).transpose()?;
        let mut times: Vec<T> = times_of(heights);
        let crossed = sea.as_deref().unwrap_or(nodata).intersection(nodata);
        crossed.positions().for_each(|position| times[position] = T::from_f64(f64::NEG_INFINITY));
        let sea = sea.map_or_else(|| Mask::blank(rows, cols), |sea| sea.into_owned());
        let land = options.land((rows, cols))?;
        let adjacency = Adjacency::new(land.lattice, land.contact.dual());
        Ok(Self { heights: times, sea, inlets: &[], adjacency })
    }

    /// Lets water in at the border cells that are nodata or no higher than the start, or else at the whole border.
    pub(super) fn open_border(&mut self, start: f64) -> Result<()> {
        let border = self.adjacency.lattice.border();
        let is_low = |&position: &usize| self.heights[position].to_f64() <= start;
        let has_shore = border.positions().any(|position| is_low(&position));
        border
            .positions()
            .filter(|position| !has_shore || is_low(position))
            .for_each(|position| self.sea.set(position));
        if self.sea.is_empty() {
            let message = "a map that wraps both ways has no border for water to enter at; say where the sea is";
            return Err(Error::invalid(Argument::Sea, message));
        }
        Ok(())
    }

    /// The level at which water gets to each cell: `inf` for never, and NaN for the cells of `nodata`.
    pub(super) fn levels(self, nodata: &Mask, control: &Control) -> Result<Vec<T>> {
        let mut levels = Pits::new(self, control)?.levels(control)?;
        nodata.positions().for_each(|position| levels[position] = T::from_f64(f64::NAN));
        Ok(levels)
    }
}

/// The graph of a map's depressions.
pub(super) struct Pits<T> {
    /// The heights upside down.
    depths: Vec<T>,
    pub(super) basins: Basins,
    /// By rising level, between two pits. Pit 0 is the sea.
    pub(super) spills: Vec<(f64, [u32; 2])>,
}

impl<T: Time> Pits<T> {
    pub(super) fn new(flood: Flood<'_, T>, control: &Control) -> Result<Self> {
        let Flood { heights: mut depths, sea, inlets, adjacency } = flood;
        let (cols, bytes_in_use) = (adjacency.shape.1, (size_of::<T>() as u64 + 5) * depths.len() as u64);
        control.check_memory(bytes_in_use + 5 * depths.len() as u64)?;
        depths.iter_mut().for_each(|depth| *depth = T::from_f64(-depth.to_f64()));
        let basins = Basins::new(&depths, |depth| !depth.to_f64().is_nan(), adjacency, control)?;

        let height = |position: usize| -depths[position].to_f64();
        let saddles = || (0..depths.len()).filter(|&position| basins.label(position).is_saddle());
        let bytes = 56 * basins.summits as u64 + 20 * saddles().count() as u64;
        control.check_growth(bytes_in_use + bytes, "the land has very many pits")?;
        let mut entries = vec![f64::INFINITY; basins.summits];
        let inlets = inlets.iter().map(|&(cell, level)| (cell.row * cols + cell.col, level));
        for (position, level) in inlets.chain(sea.positions().map(|position| (position, f64::NEG_INFINITY))) {
            let entry = &mut entries[basins.label(position).summit() as usize];
            *entry = entry.min(level.max(height(position)));
        }
        let mut spills = Vec::from_iter((0..).zip(entries).skip(1).map(|(pit, level)| (level, [0, pit])));
        spills.retain(|&(level, _)| level < f64::INFINITY);
        for position in saddles() {
            let [first, others @ ..] = basins.arms(position);
            spills.extend(others.into_iter().filter(|&pit| pit != first).map(|pit| (height(position), [first, pit])));
        }
        control.report(0.3)?;
        spills.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        Ok(Self { depths, basins, spills })
    }

    fn levels(self, control: &Control) -> Result<Vec<T>> {
        let Self { mut depths, basins, spills } = self;
        let mut tree = MergeTree::new(basins.summits);
        for (nth, &(_, [one, other])) in spills.iter().enumerate() {
            tree.join(one, other, (spills.len() - nth) as u32);
            if nth % STRETCH == 0 {
                control.report(0.4)?;
            }
        }
        let mut ranks = vec![0; basins.summits];
        let sea = tree.reach([(0, u32::MAX)].into_iter(), &mut ranks);
        sea.into_iter().for_each(|(pit, rank)| ranks[pit as usize] = rank);
        let spill = |rank: u32| spills.get(spills.len().wrapping_sub(rank as usize));
        let levels = Vec::from_iter(tree.joined_until(&ranks).map(|rank| spill(rank).map_or(f64::INFINITY, |at| at.0)));
        for (position, depth) in depths.iter_mut().enumerate() {
            *depth = T::from_f64(levels[basins.label(position).summit() as usize].max(-depth.to_f64()));
        }
        Ok(depths)
    }
}
