//! How movers step, and what a step costs.

use super::Cell;
use crate::{Argument, Error, Result};

/// Which cells are neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Connectivity {
    /// The four sides.
    #[default]
    Four,
    /// Sides and diagonals, even between two blocked cells.
    Eight,
    /// A diagonal only where both cells beside it are open and of finite cost, on the unbreached map.
    /// For a cut or a melt this is the same as [`Four`](Self::Four).
    EightStrict,
}

/// What a step pays for each unit of its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Charge {
    /// The cost of the cell entered.
    #[default]
    Enter,
    /// The mean cost of the step's two cells, as in GRASS `r.cost`.
    Mean,
}

/// How long a step takes on foot, in seconds. It has level length *L* and rise *Δh*, both in metres, slope
/// *s* = *Δh*/*L*, and friction *f*, which is its cell cost under the [`Charge`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Walk {
    /// Tobler's hiking function: *f* · 0.6 *L* · exp(3.5 · |*s* + 0.05|). With no costs, *f* is 1.
    Tobler,
    /// Naismith's rule as in GRASS `r.walk`: *f* · *L* + 0.72 *L* + *k* · *Δh*, where *k* is 6 for *s* ≥ 0, 1.9998 down
    /// to *s* = −0.2125, and −1.9998 below. With no costs, *f* is 0.
    Naismith,
}

/// Gives an enum of options its names its names: `Display` and `FromStr`.
macro_rules! named {
    ($option:ty, $what:literal: $($variant:ident = $name:literal),+) => {
        impl std::fmt::Display for $option {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad(match self { $(Self::$variant => $name,)+ })
            }
        }

        impl std::str::FromStr for $option {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                match text {
                    $($name => Ok(Self::$variant),)+
                    _ => Err($crate::Error::new(
                        $crate::ErrorKind::InvalidOption,
                        format!("{text:?} is not a {}; use one of {}", $what, [$($name),+].join(", ")),
                    )),
                }
            }
        }
    };
}
pub(crate) use named;

named!(Connectivity, "connectivity": Four = "4", Eight = "8", EightStrict = "8-strict");
named!(Walk, "walk": Tobler = "tobler", Naismith = "naismith");
named!(Charge, "charge": Enter = "enter", Mean = "mean");

/// The distances between the centres of neighbouring cells, which may differ by row and direction.
///
/// ```
/// use gridcleave::{Cell, Spacing};
///
/// let metres = Spacing::uniform(30.0, 40.0, 50.0, 50.0)?;
/// assert_eq!(metres.length(&[Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 2)]), 80.0);
/// # Ok::<(), gridcleave::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Spacing {
    /// The last entry serves all further rows.
    rows: Vec<[f64; 4]>,
}

impl Spacing {
    /// The same lengths on every row. Each must be finite and above 0.
    pub fn uniform(right: f64, down: f64, down_right: f64, down_left: f64) -> Result<Self> {
        Self::by_row(vec![[right, down, down_right, down_left]])
    }

    /// For each row, the lengths of a step right, down, down-right and down-left from it. A step back is as
    /// long. The last entry serves all further rows. Each length must be finite and above 0.
    pub fn by_row(rows: Vec<[f64; 4]>) -> Result<Self> {
        if rows.is_empty() {
            return Err(Error::invalid(Argument::Spacing, "step lengths are needed for at least one row"));
        }
        for (row, lengths) in rows.iter().enumerate().filter(|_| crate::IS_FULL) {
            if let Some(length) = lengths.iter().find(|length| !(length.is_finite() && **length > 0.0)) {
                let message = format!("a step from row {row} has length {length}; lengths must be finite and above 0");
                return Err(Error::invalid(Argument::Spacing, message));
            }
        }
        Ok(Self { rows })
    }

    /// The length of a path, in which each cell is a neighbour of the one before.
    pub fn length(&self, path: &[Cell]) -> f64 {
        path.windows(2).fold(0.0, |sum, pair| sum + self.step(pair[0], pair[1]))
    }

    #[inline]
    pub(crate) fn step(&self, from: Cell, to: Cell) -> f64 {
        let is_leftward = (from.row < to.row) != (from.col < to.col);
        let kind =
            usize::from(from.row != to.row) * (1 + usize::from(from.col != to.col) * (1 + usize::from(is_leftward)));
        self.rows[from.row.min(to.row).min(self.rows.len() - 1)][kind]
    }

    /// The length of each of [`STEPS`](super::STEPS) from this row.
    pub(crate) fn around(&self, row: usize) -> [f64; 8] {
        let (above, here) = (self.row(row.saturating_sub(1)), self.row(row));
        [above[1], above[3], here[0], here[2], here[1], here[3], here[0], above[2]]
    }

    pub(crate) fn entries(&self) -> &[[f64; 4]] {
        &self.rows
    }

    fn row(&self, row: usize) -> [f64; 4] {
        self.rows[row.min(self.rows.len() - 1)]
    }
}
