//! What a cut answers.

use crate::grid::named;
use crate::{Cell, Mask};

/// Whether the regions can be parted. As text: `cut`, `sealed` or `impossible`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CutStatus {
    /// Blocking [`Cut::cells`] parts them.
    Cut,
    /// No path joins them as it is.
    Sealed,
    /// A path of cells that cannot be blocked joins them: [`Cut::leak`].
    Impossible,
}

named!(CutStatus, "cut status": Cut = "cut", Sealed = "sealed", Impossible = "impossible");

/// One path of a cut's proof.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProofPath {
    /// What the path carries; above 0.
    pub amount: f64,
    /// The cells from source to target. A path to [`Target::Outside`](crate::Target::Outside) ends on the border.
    pub path: Vec<Cell>,
}

/// The answer of [`Terrain::cut`](crate::Terrain::cut).
#[derive(Clone, Debug, PartialEq)]
pub struct Cut {
    pub(super) status: CutStatus,
    pub(super) cost: Option<f64>,
    pub(super) cells: Vec<Cell>,
    pub(super) inside: Option<Mask>,
    pub(super) leak: Vec<Cell>,
    pub(super) proof: Option<Vec<ProofPath>>,
    pub(super) chokepoints: Option<Vec<Cell>>,
    pub(super) leans_on_nodata: bool,
}

impl Cut {
    /// Whether the regions can be parted.
    pub fn status(&self) -> CutStatus {
        self.status
    }

    /// The sum of the costs of [`Cut::cells`]; `None` if the cut is impossible.
    pub fn cost(&self) -> Option<f64> {
        self.cost
    }

    /// The cells to block, by row and then column. None of them could be left out.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells that the source can still reach, its own included; `None` if the cut is impossible.
    pub fn inside(&self) -> Option<&Mask> {
        self.inside.as_ref()
    }

    /// If the cut is impossible, a path from source to target of cells that cannot be blocked; else empty.
    pub fn leak(&self) -> &[Cell] {
        &self.leak
    }

    /// If asked for: paths whose amounts add up to the cost, while no blockable cell carries more than its own.
    /// Every cut must block each path, so none is cheaper. Empty unless the status is [`CutStatus::Cut`].
    pub fn proof(&self) -> Option<&[ProofPath]> {
        self.proof.as_deref()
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
