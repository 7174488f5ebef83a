//! What is written of a cut.

use std::sync::OnceLock;

use gridcleave::{Cell, Cut, CutLine, CutTradeoff, Mask, ProofPath, Region};

/// More proof paths than this would hide the map in a picture.
const MOST_PROOF_PATHS: usize = 150;

/// An even selection of a proof's paths, few enough to draw. Making it traces them all, so it waits for a picture.
#[derive(Clone, Debug, Default)]
pub(crate) struct ProofSample(OnceLock<Vec<ProofPath>>);

impl ProofSample {
    pub(crate) fn of(&self, cut: &Cut) -> &[ProofPath] {
        self.0.get_or_init(|| {
            let step = cut.proof_count().unwrap_or(0).div_ceil(MOST_PROOF_PATHS).max(1);
            cut.proof_paths().into_iter().flatten().step_by(step).collect()
        })
    }
}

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
    /// In place of `proof`: the cut whose paths a picture would sample.
    unread: Option<(&'a Cut, &'a ProofSample)>,
}

/// This makes all the paths of a proof, which may be very many.
impl<'a> From<&'a Cut> for CutData<'a> {
    fn from(cut: &'a Cut) -> Self {
        let proof = Vec::from_iter(cut.proof().unwrap_or_default().iter().map(|part| &part.path[..]));
        Self { proof_count: proof.len(), proof, ..Self::new(cut, None) }
    }
}

impl<'a> CutData<'a> {
    /// The cut, with none of its proof's paths made yet.
    pub(crate) fn new(cut: &'a Cut, sample: Option<&'a ProofSample>) -> Self {
        let line = |line: &CutLine| LineData { points: line.points.clone(), length: line.length, cost: line.cost };
        let corner = |row: &CutTradeoff| CornerRow { cost: row.cost, kept: row.kept };
        Self {
            cost: cut.cost(),
            cells: cut.cells(),
            inside: cut.inside(),
            leak: cut.leak(),
            proof: Vec::new(),
            chokepoints: cut.chokepoints().unwrap_or_default(),
            proof_count: 0,
            protected: None,
            lines: cut.lines().unwrap_or_default().iter().map(line).collect(),
            kept: cut.kept(),
            earned: cut.earned(),
            tradeoff: cut.tradeoff().unwrap_or_default().iter().map(corner).collect(),
            unread: sample.map(|sample| (cut, sample)),
        }
    }

    /// The paths that a picture shows, and the number of all.
    pub(crate) fn drawn_proof(&self) -> (Vec<&[Cell]>, usize) {
        if let Some((cut, sample)) = self.unread {
            return (sample.of(cut).iter().map(|part| &part.path[..]).collect(), cut.proof_count().unwrap_or(0));
        }
        let step = self.proof.len().div_ceil(MOST_PROOF_PATHS).max(1);
        (self.proof.iter().copied().step_by(step).collect(), self.proof_count.max(self.proof.len()))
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
