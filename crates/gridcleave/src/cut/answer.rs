//! What a cut answers.

use super::proof::{Proof, ProofPath};
use crate::grid::named;
use crate::{Cell, Mask};

/// Whether the regions can be parted. As text: `cut`, `sealed` or `impossible`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CutStatus {
    /// Blocking [`Cut::cells`] parts them.
    Cut,
    /// No path joins them as it is, and no reward makes a cell worth blocking.
    Sealed,
    /// A path of cells that cannot be blocked joins them: [`Cut::leak`].
    Impossible,
}

named!(CutStatus, "cut status": Cut = "cut", Sealed = "sealed", Impossible = "impossible");

/// Why a cell of a [leak](Cut::leak) cannot be blocked; of several reasons, the first here. As text: `source`,
/// `target`, `no-build` or `infinite`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LeakCause {
    /// It is part of the source.
    Source,
    /// It is part of the target.
    Target,
    /// It is among the [`no_build`](crate::CutOptions::no_build) cells.
    NoBuild,
    /// It costs `inf`.
    Infinite,
}

named!(LeakCause, "cause": Source = "source", Target = "target", NoBuild = "no-build", Infinite = "infinite");

/// One stretch of a barrier that is [priced by length](crate::Price::Length).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CutLine {
    /// Positions as `[row, col]`, a step apart; whole numbers are the centres of cells. Where the stretch meets a wall
    /// or the map's edge, it ends half a step from its last centre. A ring ends where it began.
    pub points: Vec<[f64; 2]>,
    /// Its length, in the units of a route's.
    pub length: f64,
    /// What it costs.
    pub cost: f64,
}

/// One row of a [cut's trade-off](Cut::tradeoff).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CutTradeoff {
    /// What the cut costs.
    pub cost: f64,
    /// How many cells it keeps.
    pub kept: usize,
    /// With [weights](crate::CutOptions::weights), what those hold.
    pub weight: Option<f64>,
    /// A [reward](crate::CutOptions::reward) under which this row alone is best, and which so gives its cut.
    pub reward: f64,
    /// How many cells the source can still reach. Caves that are kept, but cut off from it, are not among them.
    pub inside: usize,
    /// The cells to block, by row and then column.
    pub cells: Vec<Cell>,
    /// Those of them that guard the source. Alone, they leave the same cells inside, and give up the caves.
    pub ring: Vec<Cell>,
}

/// The answer of [`Terrain::cut`](crate::Terrain::cut).
#[derive(Clone, Debug, PartialEq)]
pub struct Cut {
    pub(super) status: CutStatus,
    pub(super) cost: Option<f64>,
    pub(super) cells: Vec<Cell>,
    pub(super) inside: Option<Mask>,
    pub(super) leak: Vec<Cell>,
    pub(super) leak_causes: Vec<LeakCause>,
    pub(super) lines: Option<Vec<CutLine>>,
    pub(super) kept: Option<usize>,
    pub(super) weight: Option<f64>,
    pub(super) earned: Option<f64>,
    pub(super) tradeoff: Option<Vec<CutTradeoff>>,
    pub(super) proof: Option<Proof>,
    pub(super) chokepoints: Option<Vec<Cell>>,
    pub(super) leans_on_nodata: bool,
}

impl Cut {
    /// Whether the regions can be parted.
    pub fn status(&self) -> CutStatus {
        self.status
    }

    /// The sum of the costs of [`Cut::cells`], or of [`Cut::lines`]; `None` if the cut is impossible.
    pub fn cost(&self) -> Option<f64> {
        self.cost
    }

    /// The cells to block, by row and then column. None of them could be left out. Under a price by length, the
    /// cells that the lines pass through, and one beside each corner at which a diagonal mover would slip by.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells that the source can still reach, its own included; `None` if the cut is impossible. Protected cells
    /// that are left open count as source.
    pub fn inside(&self) -> Option<&Mask> {
        self.inside.as_ref()
    }

    /// If the cut is impossible, a path from source to target of cells that cannot be blocked; else empty.
    pub fn leak(&self) -> &[Cell] {
        &self.leak
    }

    /// For each cell of [`Cut::leak`], why it cannot be blocked.
    pub fn leak_causes(&self) -> &[LeakCause] {
        &self.leak_causes
    }

    /// Under a [price by length](crate::Price::Length): the stretches to build. Empty unless the status is
    /// [`CutStatus::Cut`].
    pub fn lines(&self) -> Option<&[CutLine]> {
        self.lines.as_deref()
    }

    /// Under a price by length, unless the cut is impossible: the length of all [`Cut::lines`].
    pub fn length(&self) -> Option<f64> {
        self.cost.and(self.lines()).map(|lines| lines.iter().fold(0.0, |sum, line| sum + line.length))
    }

    /// With a [reward](crate::CutOptions::reward), unless the cut is impossible: how many cells are open, not blocked,
    /// and out of the target's reach.
    pub fn kept(&self) -> Option<usize> {
        self.kept
    }

    /// With [weights](crate::CutOptions::weights), unless the cut is impossible: what the [kept](Cut::kept) cells hold.
    pub fn weight(&self) -> Option<f64> {
        self.weight
    }

    /// The sum of the rewards of the [kept](Cut::kept) cells.
    pub fn earned(&self) -> Option<f64> {
        self.earned
    }

    /// If asked for: what more barrier would buy, by rising cost. The rows are the corners of the convex hull of all
    /// cuts' costs and [kept](Cut::kept) cells or [weight](Cut::weight), from the roomiest cheapest cut to the cheapest
    /// roomiest one. Empty if the cut is impossible.
    pub fn tradeoff(&self) -> Option<&[CutTradeoff]> {
        self.tradeoff.as_deref()
    }

    /// If asked for: paths whose amounts add up to the cost, while no blockable cell carries more than its own.
    /// Every cut must block each path, so none is cheaper. Empty unless the status is [`CutStatus::Cut`].
    ///
    /// They are made as they are read, since on a large map of fractions all of them take gigabytes.
    pub fn proof_paths(&self) -> Option<impl Iterator<Item = ProofPath> + Send + use<>> {
        self.proof.as_ref().map(Proof::stream)
    }

    /// All of the proof's paths if they are `most` or fewer, and else up to that many from all along the cut. It
    /// takes the time of those alone.
    pub fn proof_sample(&self, most: usize) -> Option<Vec<ProofPath>> {
        self.proof.as_ref().map(|proof| proof.sample(most))
    }

    /// If asked for: each blockable cell that would part the regions all alone, by row and then column.
    /// Empty unless the status is [`CutStatus::Cut`].
    pub fn chokepoints(&self) -> Option<&[Cell]> {
        self.chokepoints.as_deref()
    }

    /// Whether nodata forms part of the barrier: it touches the inside, and is not an island within it.
    pub fn leans_on_nodata(&self) -> bool {
        self.leans_on_nodata
    }
}
