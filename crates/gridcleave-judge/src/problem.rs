//! The five problems, by their numbers.

use std::fmt;
use std::str::FromStr;

use gridcleave_io::{Error, Result};

/// A problem. As text: its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Problem {
    /// 14923: the fewest side steps through a maze, with at most one breach.
    Maze,
    /// 1420: the fewest cells to block so that K cannot reach H.
    School,
    /// 2573: the first year in which an iceberg is in two or more pieces.
    Iceberg,
    /// 2206: the fewest cells on a route between the corners of a maze, with at most one breach.
    CornerMaze,
    /// 14442: the same, with at most K breaches.
    BudgetMaze,
}

impl Problem {
    /// Every problem, in the order of [`Problem::NAMES`].
    pub const ALL: [Self; 5] = [Self::Maze, Self::School, Self::Iceberg, Self::CornerMaze, Self::BudgetMaze];
    /// Their numbers.
    pub const NAMES: &[&str] = &["14923", "1420", "2573", "2206", "14442"];
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(Self::NAMES[*self as usize])
    }
}

impl FromStr for Problem {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|&problem| Self::NAMES[problem as usize] == text);
        found.ok_or_else(|| Error::new(format!("{text:?} is not a problem; use one of {}", Self::NAMES.join(", "))))
    }
}
