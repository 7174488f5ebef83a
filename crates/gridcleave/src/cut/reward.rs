//! What kept cells are worth.

use crate::grid::{all, check_shape, is_whole, with_samples};
use crate::{Argument, Cell, Error, Kind, Raster, Result, Terrain};

/// Above this, a sum over a whole map could overflow.
const GREATEST: f64 = 1e280;

/// What each kept cell is worth, from 0 to 1e280. Make one from a number or a [`Raster`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reward {
    /// Every cell is worth this much.
    Uniform(f64),
    /// Each cell is worth its own value, and nodata nothing. It has the map's shape.
    Raster(Raster<'static>),
}

impl From<f64> for Reward {
    fn from(reward: f64) -> Self {
        Self::Uniform(reward)
    }
}

/// Copies any numbers that the raster borrows.
impl From<Raster<'_>> for Reward {
    fn from(rewards: Raster<'_>) -> Self {
        Self::Raster(rewards.into_owned())
    }
}

impl Reward {
    pub(super) fn of(&self, cell: Cell) -> f64 {
        match self {
            Self::Uniform(reward) => *reward,
            Self::Raster(rewards) => rewards.get(cell).unwrap_or(0.0),
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        match self {
            Self::Uniform(reward) => is_whole(*reward),
            Self::Raster(rewards) => with_samples!(rewards, numbers => all(numbers, rewards.nodata(), is_whole)),
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        match self {
            Self::Uniform(_) => 0,
            Self::Raster(rewards) => with_samples!(rewards, numbers => size_of_val(numbers) as u64),
        }
    }

    /// Only open cells can be kept, so the values of others do not matter.
    pub(super) fn check(&self, terrain: &Terrain) -> Result<()> {
        let is_bad = |reward: f64| !(0.0..=GREATEST).contains(&reward);
        let refusal = |place: String, reward: f64| {
            let shown = if reward.abs() < 1e15 { format!("{reward}") } else { format!("{reward:e}") };
            let message = if reward < 0.0 {
                format!("the reward{place} must be 0 or more, not {shown}")
            } else {
                format!("the reward{place} must be a number from 0 to {GREATEST:e}, not {shown}")
            };
            Error::invalid(Argument::Reward, message)
        };
        match self {
            Self::Uniform(reward) if is_bad(*reward) => Err(refusal(String::new(), *reward)),
            Self::Uniform(_) => Ok(()),
            Self::Raster(rewards) => {
                check_shape("the rewards", (rewards.rows(), rewards.cols()), terrain.layout.shape())
                    .map_err(|error| error.about(Argument::Reward))?;
                let bad = rewards.select(is_bad).cells().find(|&cell| terrain.kind(cell) == Kind::Open);
                bad.map_or(Ok(()), |cell| Err(refusal(format!(" of cell {cell}"), self.of(cell)).at(cell)))
            }
        }
    }
}
