//! What kept cells are worth.

use super::frame::Frame;
use crate::grid::{all, check_shape, is_whole, with_samples};
use crate::{Argument, Cell, Error, Kind, Raster, Result, Terrain};

/// Above this, a sum over a whole map could overflow.
pub(super) const GREATEST: f64 = 1e280;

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

    /// The value at an index of the framed map.
    #[inline(always)]
    pub(super) fn at(&self, frame: Frame, index: usize) -> f64 {
        match self {
            Self::Uniform(reward) => *reward,
            Self::Raster(_) => frame.cell(index).map_or(0.0, |cell| self.of(cell)),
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

    /// Only open cells can be kept, so the values of others do not matter. `name` is what one value is called, and
    /// `most` its limit.
    pub(super) fn check(&self, terrain: &Terrain, argument: Argument, name: &str, most: f64) -> Result<()> {
        let is_bad = |value: f64| !(0.0..=most).contains(&value);
        let refusal = |place: String, value: f64| {
            let shown = if value.abs() < 1e15 { format!("{value}") } else { format!("{value:e}") };
            let message = if value < 0.0 {
                format!("the {name}{place} must be 0 or more, not {shown}")
            } else {
                format!("the {name}{place} must be a number from 0 to {most:e}, not {shown}")
            };
            Error::invalid(argument, message)
        };
        match self {
            Self::Uniform(value) if is_bad(*value) => Err(refusal(String::new(), *value)),
            Self::Uniform(_) => Ok(()),
            Self::Raster(values) => {
                check_shape(&format!("the {name}s"), (values.rows(), values.cols()), terrain.layout.shape())
                    .map_err(|error| error.about(argument))?;
                let bad = values.select(is_bad).cells().find(|&cell| terrain.kind(cell) == Kind::Open);
                bad.map_or(Ok(()), |cell| Err(refusal(format!(" of cell {cell}"), self.of(cell)).at(cell)))
            }
        }
    }
}
