//! A cut question as the engines take it: masks of the framed map.

use super::frame::Frame;
use super::options::{CutOptions, Target};
use super::reward::Reward;
use crate::grid::Prices;
use crate::memory::roomy;
use crate::{Argument, Cell, Control, Mask, Region, Result, Terrain};

pub(super) struct Problem<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) control: &'a Control,
    pub(super) reward: Option<&'a Reward>,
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
        let target = match target {
            Target::Region(region) => cells(region, Argument::Target, false)?,
            Target::Outside => frame.outside(),
        };
        let mut blockable = open.without(&source).without(&target);
        if !terrain.infinite.is_empty() {
            blockable = blockable.without(&frame.framed(&terrain.infinite));
        }
        if let Some(no_build) = &options.no_build {
            blockable = blockable.without(&cells(no_build, Argument::NoBuild, true)?);
        }
        let protect = options.protect.as_ref().map(|region| cells(region, Argument::Protect, false)).transpose()?;
        let (control, reward, open) = (&options.control, options.reward.as_ref(), open.union(&target));
        let (origin, protected) = (Cell::new(0, 0), frame.blank());
        let mut problem = Self { terrain, control, reward, frame, origin, open, blockable, source, protected, target };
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
        let beside = |seeds: &Mask, cut: &Mask| self.frame.around(&self.reach(seeds, cut));
        let guarding = beside(&guarded, cut).union(&self.protected).intersection(cut);
        beside(&self.target, &guarding).intersection(&guarding)
    }

    /// What it costs to block this blockable cell.
    #[inline]
    pub(super) fn cost(&self, index: usize) -> f64 {
        let ((row, col), margin) = (self.frame.place(index), self.frame.margin);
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

    /// What it earns to keep this cell.
    #[inline]
    pub(super) fn reward(&self, index: usize) -> f64 {
        self.reward.and_then(|reward| Some(reward.of(self.frame.cell(index)?))).unwrap_or(0.0)
    }

    /// The memory in use with an engine that takes this many bytes a cell.
    pub(super) fn bytes(&self, bytes_per_cell: usize) -> u64 {
        bytes(self.terrain, self.frame, bytes_per_cell) + self.reward.map_or(0, Reward::bytes)
    }

    pub(super) fn check_memory(&self, bytes_per_cell: usize) -> Result<()> {
        self.control.check_memory(self.bytes(bytes_per_cell))
    }
}

/// The memory of a terrain, a problem's masks and an engine that takes this many bytes a cell.
pub(super) fn bytes(terrain: &Terrain, frame: Frame, bytes_per_cell: usize) -> u64 {
    terrain.bytes() + (3 + bytes_per_cell as u64) * frame.layout.len() as u64
}
