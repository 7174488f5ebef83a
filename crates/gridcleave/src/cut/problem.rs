//! A cut question as the engines take it: masks of the framed map.

use super::frame::Frame;
use super::options::{CutOptions, Target};
use super::reward::Reward;
use crate::grid::{Neighbourhood, Prices};
use crate::memory::roomy;
use crate::{Argument, Cell, Control, Error, IS_FULL, Mask, Region, Result, Terrain, Wrap};

#[derive(Clone)]
pub(super) struct Problem<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) control: &'a Control,
    pub(super) reward: Option<&'a Reward>,
    pub(super) weights: Option<&'a Reward>,
    pub(super) frame: Frame,
    /// The terrain's cell that is the first within the frame.
    pub(super) origin: Cell,
    /// Where movers can walk. The other masks lie within it.
    pub(super) open: Mask,
    pub(super) blockable: Mask,
    /// It includes the protected cells that cannot be blocked, or that no cut would need to.
    pub(super) source: Mask,
    /// The other protected cells.
    pub(super) protected: Mask,
    pub(super) target: Mask,
    /// Whether the target is the outside, and so no part of a path.
    pub(super) is_outside: bool,
}

/// Each region with all that it reaches through cells that cannot be blocked.
pub(super) struct Terminals {
    pub(super) source: Mask,
    pub(super) target: Mask,
    /// The blockable cells at which a way from the source begins: those beside it, and the protected ones.
    pub(super) firsts: Mask,
    /// The blockable cells beside the target.
    pub(super) lasts: Mask,
}

impl<'a> Problem<'a> {
    pub(super) fn new(
        terrain: &'a Terrain,
        frame: Frame,
        source: &Region,
        target: &Target,
        options: &'a CutOptions,
    ) -> Result<Self> {
        let shape @ (rows, cols) = frame.shape();
        let open = frame.framed(&terrain.walls().union(terrain.solid()).inverse());
        let cells = |region: &Region, argument, may_be_empty: bool| -> Result<Mask> {
            if may_be_empty { region.check(shape, argument) } else { region.check_not_empty(shape, argument) }?;
            Ok(frame.framed(&*region.to_mask(rows, cols)?).intersection(&open))
        };
        let source = cells(source, Argument::Source, options.protect.is_some())?;
        let is_outside = matches!(target, Target::Outside);
        let target = match target {
            Target::Region(region) => cells(region, Argument::Target, false)?,
            Target::Outside if IS_FULL && options.nodata_is_outside => {
                let void = frame.outside().union(&frame.framed(&terrain.nodata));
                frame.reach_by(
                    if frame.is_hex() { frame.neighbourhood } else { Neighbourhood::Eight },
                    &frame.outside(),
                    &void,
                )
            }
            Target::Outside => frame.outside(),
        };
        if IS_FULL && is_outside && frame.wrap == Wrap::Xy {
            let message = "a map that wraps both ways has no outside; name a region as the target";
            return Err(Error::conflict(Argument::Target, Argument::Wrap, message));
        }
        let mut blockable = open.without(&source).without(&target);
        if !terrain.infinite.is_empty() {
            blockable = blockable.without(&frame.framed(&terrain.infinite));
        }
        if let Some(no_build) = &options.no_build {
            blockable = blockable.without(&cells(no_build, Argument::NoBuild, true)?);
        }
        let protect = options.protect.as_ref().map(|region| cells(region, Argument::Protect, false)).transpose()?;
        let (control, reward, open) = (&options.control, options.reward.as_ref(), open.union(&target));
        let (origin, protected, weights) =
            (Cell::new(0, 0), frame.blank(), options.weights.as_ref().filter(|_| IS_FULL));
        let mut problem = Self {
            terrain,
            control,
            reward,
            weights,
            frame,
            origin,
            open,
            blockable,
            source,
            protected,
            target,
            is_outside,
        };
        if let Some(cells) = protect {
            problem.protect(&cells);
        }
        Ok(problem)
    }

    /// A cut needs only cells beside the target's reach, so a protected cell among others might as well be source.
    fn protect(&mut self, cells: &Mask) {
        let exposed = self.frame.around(&self.open.without(cells).without(&self.source));
        self.protected = cells.intersection(&self.blockable).intersection(&exposed);
        self.source = self.source.union(&cells.without(&self.protected));
        self.blockable = self.blockable.without(&self.source);
    }

    pub(super) fn terminals(&self) -> Terminals {
        let unblockable = self.open.without(&self.blockable);
        let [source, target] = [&self.source, &self.target].map(|region| self.frame.reach(region, &unblockable));
        let beside = |terminal: &Mask| self.frame.around(terminal).intersection(&self.blockable);
        Terminals { firsts: beside(&source).union(&self.protected), lasts: beside(&target), source, target }
    }

    /// The cells that must be kept from the target.
    pub(super) fn guarded(&self) -> Mask {
        self.source.union(&self.protected)
    }

    /// What the seeds reach once the cut is blocked.
    pub(super) fn reach(&self, seeds: &Mask, cut: &Mask) -> Mask {
        self.frame.reach(seeds, &self.open.without(cut))
    }

    pub(super) fn seals(&self, cut: &Mask) -> bool {
        !self.reach(&self.guarded(), cut).meets(&self.target)
    }

    /// The cells that a cut leaves open and out of the target's reach.
    pub(super) fn kept(&self, cut: &Mask) -> Mask {
        self.open.without(cut).without(&self.reach(&self.target, cut))
    }

    /// Drops every needless cell of a cut: it keeps those that guard something, and then of these those that the
    /// target reaches. Doing both at once could open a way between two dropped cells.
    pub(super) fn needed(&self, cut: &Mask) -> Mask {
        let mut guarded = self.guarded();
        if self.reward.is_some() {
            self.kept(cut).positions().filter(|&index| self.reward(index) > 0.0).for_each(|index| guarded.set(index));
        }
        self.needed_for(cut, &guarded)
    }

    /// As [`Problem::needed`], given all that the cut is there to guard.
    pub(super) fn needed_for(&self, cut: &Mask, guarded: &Mask) -> Mask {
        let beside = |seeds: &Mask, cut: &Mask| self.frame.around(&self.reach(seeds, cut));
        let guarding = beside(guarded, cut).union(&self.protected).intersection(cut);
        beside(&self.target, &guarding).intersection(&guarding)
    }

    /// What it costs to block this blockable cell.
    #[inline]
    pub(super) fn cost(&self, index: usize) -> f64 {
        let ((row, col), margin) = (self.frame.coordinates(index), self.frame.margin);
        self.terrain.costs.get(self.row_start(row - margin) + col - margin)
    }

    /// The terrain's index of the first cell of a row within the frame.
    #[inline]
    fn row_start(&self, row: usize) -> usize {
        self.terrain.layout.index(Cell::new(self.origin.row + row, self.origin.col))
    }

    /// The sum of the costs of these blockable cells.
    pub(super) fn total(&self, cells: &Mask) -> f64 {
        cells.positions().fold(0.0, |sum, index| sum + self.cost(index))
    }

    /// For every framed cell, its converted cost if it is among the `paid`, and else the default value.
    pub(super) fn costs<T: Copy + Default>(&self, paid: &Mask, convert: impl Fn(f64) -> T) -> Vec<T> {
        let (costs, (rows, cols), len) = (&self.terrain.costs, self.frame.shape(), self.frame.layout.len());
        let mut all = roomy(len);
        for row in 0..rows {
            let cells = self.row_start(row)..self.row_start(row) + cols;
            all.resize(self.frame.index(Cell::new(row, 0)), T::default());
            match &costs.prices {
                Prices::Same => all.resize(all.len() + cols, convert(costs.least)),
                Prices::Bytes(prices) => all.extend(prices[cells].iter().map(|&cost| convert(cost.into()))),
                Prices::Singles(prices) => all.extend(prices[cells].iter().map(|&cost| convert(cost.into()))),
                Prices::Doubles(prices) => all.extend(prices[cells].iter().map(|&cost| convert(cost))),
            }
        }
        all.resize(len, T::default());
        self.frame.within(0).without(paid).positions().for_each(|index| all[index] = T::default());
        all
    }

    /// What it earns to keep this cell of the map.
    #[inline]
    pub(super) fn reward(&self, index: usize) -> f64 {
        self.reward.map_or(0.0, |reward| reward.at(self.frame, index) * self.weight(index))
    }

    /// What this cell of the map holds; with no weights, itself.
    #[inline]
    pub(super) fn weight(&self, index: usize) -> f64 {
        self.weights.map_or(1.0, |weights| weights.at(self.frame, index))
    }

    pub(super) fn total_weight(&self, cells: &Mask) -> f64 {
        match self.weights {
            Some(_) => cells.positions().fold(0.0, |sum, index| sum + self.weight(index)),
            None => cells.count() as f64,
        }
    }

    pub(super) fn has_whole_rewards(&self) -> bool {
        self.reward.is_none_or(|reward| reward.is_whole() && self.weights.is_none_or(Reward::is_whole))
    }

    /// The memory in use with an engine that takes this many bytes a cell.
    pub(super) fn bytes(&self, bytes_per_cell: usize) -> u64 {
        bytes(self.terrain, self.frame, bytes_per_cell)
            + self.reward.into_iter().chain(self.weights).map(Reward::bytes).sum::<u64>()
    }

    pub(super) fn check_memory(&self, bytes_per_cell: usize) -> Result<()> {
        self.control.check_memory(self.bytes(bytes_per_cell))
    }
}

/// The memory of a terrain, a problem's masks and an engine that takes this many bytes a cell.
pub(super) fn bytes(terrain: &Terrain, frame: Frame, bytes_per_cell: usize) -> u64 {
    terrain.bytes() + (3 + bytes_per_cell as u64) * frame.layout.len() as u64
}
