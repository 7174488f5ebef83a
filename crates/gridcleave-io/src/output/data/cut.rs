//! What is written of a cut.

use gridcleave::{Cell, Cut, CutLine, CutTradeoff, Mask, ProofPath, Region};

/// More proof paths than this would hide the map in a picture.
pub(crate) const MOST_PROOF_PATHS: usize = 150;

/// What is written of a cut. Start from a [`Cut`], or from the default, which is "impossible".
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CutData<'a> {
    /// Its cost; `None` if no cut is possible.
    pub cost: Option<f64>,
    /// The cells to block.
    pub cells: &'a [Cell],
    /// The cells that the source can still reach.
    pub inside: Option<&'a Mask>,
    /// A path that cannot be blocked.
    pub leak: &'a [Cell],
    /// The paths of the proof.
    pub proof: Vec<&'a [Cell]>,
    /// The cells that would each part the regions alone.
    pub chokepoints: &'a [Cell],
    /// How many paths the proof has, where `proof` holds only some of them.
    pub proof_count: usize,
    /// The cells that the target must not reach, and that may be blocked.
    pub protected: Option<&'a Region>,
    /// The stretches of a barrier that is priced by length.
    pub lines: Vec<LineData>,
    /// With a reward, the number of cells kept.
    pub kept: Option<usize>,
    /// With a reward, what they earn.
    pub earned: Option<f64>,
    /// What more barrier would buy, by rising cost.
    pub tradeoff: Vec<CornerRow>,
}

/// This makes all the paths of a proof, which may be very many.
impl<'a> From<&'a Cut> for CutData<'a> {
    fn from(cut: &'a Cut) -> Self {
        Self::with_proof(cut, cut.proof().unwrap_or_default())
    }
}

impl<'a> CutData<'a> {
    /// The cut, with only these paths of its proof.
    pub(crate) fn with_proof(cut: &'a Cut, paths: &'a [ProofPath]) -> Self {
        let line = |line: &CutLine| LineData { points: line.points.clone(), length: line.length, cost: line.cost };
        let corner = |row: &CutTradeoff| CornerRow { cost: row.cost, kept: row.kept };
        Self {
            cost: cut.cost(),
            cells: cut.cells(),
            inside: cut.inside(),
            leak: cut.leak(),
            proof: paths.iter().map(|part| &part.path[..]).collect(),
            chokepoints: cut.chokepoints().unwrap_or_default(),
            proof_count: cut.proof_count().unwrap_or(0),
            protected: None,
            lines: cut.lines().unwrap_or_default().iter().map(line).collect(),
            kept: cut.kept(),
            earned: cut.earned(),
            tradeoff: cut.tradeoff().unwrap_or_default().iter().map(corner).collect(),
        }
    }
}

/// What is written of a stretch of a barrier that is priced by length. Start from the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LineData {
    /// Its positions as `[row, col]`, where whole numbers are the cells' centres.
    pub points: Vec<[f64; 2]>,
    /// Its length.
    pub length: f64,
    /// Its cost.
    pub cost: f64,
}

/// What is written of a corner of a cut's trade-off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CornerRow {
    /// The barrier's cost.
    pub cost: f64,
    /// The cells that it keeps.
    pub kept: usize,
}
