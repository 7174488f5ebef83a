//! What can go wrong, and where.

use std::fmt;

use crate::Cell;

/// The result of any call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kind of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A grid is empty, or does not have the shape of the map.
    Shape,
    /// A cell lies off the map.
    OutsideMap,
    /// A cost is below zero.
    NegativeCost,
    /// A region names no cell.
    EmptyRegion,
    /// No cell of a route's source is open and of finite cost.
    BlockedStart,
    /// An option's value is out of range or malformed, or does not go with another option.
    InvalidOption,
    /// The map has too many cells, or its numbers are too large to add up.
    TooLarge,
    /// The job needs more than [`Control::max_memory`](crate::Control::max_memory).
    MemoryLimit,
    /// The [progress callback](crate::Control::progress) stopped the job.
    Cancelled,
}

/// The argument that an [`Error`] is about, so that a front end can name it in its own terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the argument or option of that name")]
pub enum Argument {
    Walls,
    Solid,
    Costs,
    Diagonal,
    Spacing,
    Source,
    Target,
    Breaches,
    NoBuild,
    Sea,
    Start,
    MinSize,
    Time,
    MaxMemory,
    Connectivity,
    Wrap,
    AnyAngle,
    Region,
    Kind,
    Cost,
    Elevation,
    Walk,
    MaxSlope,
    Span,
    Hardness,
    Size,
    Closest,
    MaxCost,
    Sites,
    Targets,
    Links,
    Directions,
    Corridor,
    Protect,
    Price,
    Reward,
    Weights,
    Tradeoff,
    Nearest,
    Proof,
    Chokepoints,
    Rule,
    Until,
    Levels,
    Isolation,
    Depth,
}

/// Bad input, or a job that was refused or stopped. Its text names the place, the value and the limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    cell: Option<Cell>,
    argument: Option<Argument>,
    conflict: Option<Argument>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), cell: None, argument: None, conflict: None }
    }

    pub(crate) fn invalid(argument: Argument, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidOption, message).about(argument)
    }

    /// Two options that do not go together. The message names both in plain words, and says why.
    pub(crate) fn conflict(argument: Argument, other: Argument, message: impl Into<String>) -> Self {
        Self { conflict: Some(other), ..Self::invalid(argument, message) }
    }

    pub(crate) fn at(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    pub(crate) fn about(self, argument: Argument) -> Self {
        Self { argument: Some(argument), ..self }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cell at fault, if there is one.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }

    /// The argument at fault, if there is one.
    pub fn argument(&self) -> Option<Argument> {
        self.argument
    }

    /// The other argument, where the one at fault does not go with it.
    pub fn conflicts_with(&self) -> Option<Argument> {
        self.conflict
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
