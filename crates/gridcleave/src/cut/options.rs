//! What may be asked of a cut.

use super::reward::{GREATEST, Reward};
use crate::grid::named;
use crate::{Argument, Connectivity, Control, Error, IS_FULL, Raster, Region, Result, Terrain};

/// What a cut keeps from the source.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Target {
    /// These cells, which cannot be blocked themselves.
    Region(Region),
    /// The space around the map. Every cell along an edge that is not joined touches it, and may itself be blocked.
    Outside,
}

impl<T: Into<Region>> From<T> for Target {
    fn from(region: T) -> Self {
        Self::Region(region.into())
    }
}

/// Which of several equally cheap cuts to give. As text: `source` or `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Nearest {
    /// The one that leaves the source the fewest cells.
    Source,
    /// The one that leaves the target the fewest cells.
    Target,
}

named!(Nearest, "side": Source = "source", Target = "target");

/// What a cost is paid for. As text: `cell` or `length`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Price {
    /// The barrier is a set of cells, and each costs its whole cost.
    #[default]
    Cell,
    /// The barrier is a line from centre to centre, by side and diagonal steps. It pays each cell's cost for the
    /// length that it has in that cell, as a route on the same terrain measures it. Walls and solid cells are free, and
    /// so is the outside unless it is the target. It enters no cell that could not be blocked.
    Length,
}

named!(Price, "price": Cell = "cell", Length = "length");

/// The options of a cut. By default any cheapest cut will do, and nothing is added to it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CutOptions {
    pub(super) no_build: Option<Region>,
    pub(super) protect: Option<Region>,
    pub(super) price: Price,
    pub(super) reward: Option<Reward>,
    pub(super) weights: Option<Reward>,
    connectivity: Option<Connectivity>,
    pub(super) nodata_is_outside: bool,
    pub(super) tradeoff: bool,
    pub(super) nearest: Option<Nearest>,
    pub(super) proof: bool,
    pub(super) chokepoints: bool,
    pub(super) control: Control,
}

impl CutOptions {
    /// Forbids blocking these cells. Movers still walk through them.
    pub fn no_build(self, cells: impl Into<Region>) -> Self {
        Self { no_build: Some(cells.into()), ..self }
    }

    /// Also keeps the target from these cells, which unlike the source's may be blocked themselves. The source may
    /// then be an empty region.
    pub fn protect(self, cells: impl Into<Region>) -> Self {
        Self { protect: Some(cells.into()), ..self }
    }

    /// Sets what a cost is paid for. [`Price::Length`] gives [lines](crate::Cut::lines), and goes with none of
    /// [`Connectivity::Eight`], `protect`, `reward`, `tradeoff`, `proof` and `chokepoints`, nor with a hexagonal or
    /// wrapped map.
    pub fn price(self, price: Price) -> Self {
        Self { price, ..self }
    }

    /// Makes each [kept](crate::Cut::kept) cell worth this much. The cut then has the least cost less rewards.
    /// It goes with none of `tradeoff`, `nearest` and `proof`.
    pub fn reward(self, reward: impl Into<Reward>) -> Self {
        Self { reward: Some(reward.into()), ..self }
    }

    /// Says what each cell holds, such as people: 0 or more, and 0 for nodata. The answer then has the
    /// [weight](crate::Cut::weight) that it keeps, a `reward` is for each unit of it, and the `tradeoff` is between
    /// cost and weight.
    pub fn weights(self, weights: Raster<'_>) -> Self {
        Self { weights: Some(weights.into()), ..self }
    }

    /// Sets how whatever is kept out moves among square cells. By default it moves as the terrain's routes do.
    pub fn connectivity(self, connectivity: Connectivity) -> Self {
        Self { connectivity: Some(connectivity), ..self }
    }

    /// Makes nodata that reaches the border part of [`Target::Outside`], as suits a clipped raster. It is else solid.
    pub fn nodata_is_outside(self, nodata_is_outside: bool) -> Self {
        Self { nodata_is_outside, ..self }
    }

    /// Also gives [what more barrier would buy](crate::Cut::tradeoff). It goes with neither `nearest` nor `proof`.
    pub fn tradeoff(self, tradeoff: bool) -> Self {
        Self { tradeoff, ..self }
    }

    /// Picks among the cheapest cuts. The pick is exact where cells are priced and all costs are positive whole numbers.
    pub fn nearest(self, side: Nearest) -> Self {
        Self { nearest: Some(side), ..self }
    }

    /// Also gives [paths that show that no cheaper cut exists](crate::Cut::proof_paths).
    pub fn proof(self, proof: bool) -> Self {
        Self { proof, ..self }
    }

    /// Also gives [the cells that would part the regions all alone](crate::Cut::chokepoints).
    pub fn chokepoints(self, chokepoints: bool) -> Self {
        Self { chokepoints, ..self }
    }

    /// Sets the limits on memory and threads, and the progress callback.
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    pub(super) fn connectivity_on(&self, terrain: &Terrain) -> Connectivity {
        self.connectivity.unwrap_or(terrain.connectivity())
    }

    /// Refuses options that do not go together, or do not fit the terrain.
    pub(super) fn check(&self, terrain: &Terrain) -> Result<()> {
        let length = (self.price == Price::Length, Argument::Price, "a price by length");
        let reward = (self.reward.is_some(), Argument::Reward, "a reward");
        let tradeoff = (self.tradeoff, Argument::Tradeoff, "a trade-off");
        let proof = (self.proof, Argument::Proof, "a proof");
        let nearest = (self.nearest.is_some(), Argument::Nearest, "the nearest cut");
        let protect = (self.protect.is_some(), Argument::Protect, "protected cells");
        let chokepoints = (self.chokepoints, Argument::Chokepoints, "chokepoints");
        let is_hex = terrain.lattice.is_hex();
        let eight = (self.connectivity_on(terrain) == Connectivity::Eight, Argument::Connectivity, "connectivity 8");
        let hex = (is_hex, Argument::Connectivity, "a hex map");
        let wrap = (terrain.lattice.wraps(), Argument::Wrap, "a wrapped map");
        if IS_FULL && (self.connectivity_on(terrain) == Connectivity::Hex) != is_hex {
            let message = "a cut's connectivity must be hex on a hex map, and on no other";
            return Err(Error::invalid(Argument::Connectivity, message));
        }
        let conflicts = [
            (tradeoff, reward, "the trade-off already covers every reward"),
            (reward, proof, "a proof shows only that a cut is the cheapest"),
            (tradeoff, proof, "a proof shows only that a cut is the cheapest"),
            (reward, nearest, "the reward decides where the cut lies"),
            (tradeoff, nearest, "the trade-off decides where its cuts lie"),
            (reward, length, "a line does not keep whole cells"),
            (tradeoff, length, "a line does not keep whole cells"),
            (length, eight, "a line stops every mover, however it steps"),
            (length, hex, "a line runs among square cells"),
            (length, wrap, "a line needs a flat map; take a window, or join no edge"),
            (length, protect, "a line through a cell leaves part of it outside"),
            (length, proof, "a proof's paths are held to the costs of whole cells"),
            (length, chokepoints, "a chokepoint is a whole cell"),
        ];
        for ((is_set, argument, name), (other_is_set, other, other_name), reason) in conflicts {
            if is_set && other_is_set {
                return Err(Error::conflict(
                    argument,
                    other,
                    format!("{name} does not go with {other_name}: {reason}"),
                ));
            }
        }
        if !IS_FULL {
            return Ok(());
        }
        // With weights, the product of the two must be within the limit.
        let most = if self.weights.is_some() { 1e140 } else { GREATEST };
        self.weights.iter().try_for_each(|weights| weights.check(terrain, Argument::Weights, "weight", most))?;
        self.reward.iter().try_for_each(|reward| reward.check(terrain, Argument::Reward, "reward", most))
    }
}
