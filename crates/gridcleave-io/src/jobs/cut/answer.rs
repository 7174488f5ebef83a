//! What a cut answers.

use std::sync::Arc;

use gridcleave::{Cell, Cut, CutLine, CutStatus, CutTradeoff, LeakCause, Mask, ProofPath, Spacing};
use serde::{Deserialize, Serialize};

use crate::jobs::stored::{self, Array, Stored};
use crate::jobs::{Answer, Question};
use crate::support::Result;
use crate::support::json::{Fields, List, Object, Sink, json_methods};
use crate::support::text::counted;

/// The answer of [`Grid::cut`](crate::Grid::cut). Its fields are as those of [`Cut`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CutAnswer {
    /// What was asked.
    #[serde(with = "stored")]
    pub question: Question,
    /// Whether the regions can be parted.
    pub status: CutStatus,
    /// What the barrier costs, unless it is impossible.
    pub cost: Option<f64>,
    /// The cells to block.
    #[serde(with = "stored")]
    pub cells: Vec<Cell>,
    /// The cells that the source can still reach, unless the cut is impossible.
    #[serde(with = "stored")]
    pub inside: Option<Mask>,
    /// If the cut is impossible, a path of cells that cannot be blocked.
    #[serde(with = "stored")]
    pub leak: Vec<Cell>,
    /// Why they cannot, in words: "1 cell in the source (0,0), 1 cell no-build (0,1), …".
    pub reason: Option<String>,
    /// Under a price by length, the stretches to build. Their lengths are in the units of a route's.
    pub lines: Option<Vec<CutLine>>,
    /// With a reward, the number of cells that are kept.
    pub kept: Option<usize>,
    /// With weights, what the kept cells hold.
    pub weight: Option<f64>,
    /// With a reward, what they earn.
    pub earned: Option<f64>,
    /// If asked for: what more barrier would buy.
    pub tradeoff: Option<Vec<CutTradeoff>>,
    /// If asked for: the cells that would each part the regions alone.
    #[serde(with = "stored")]
    pub chokepoints: Option<Vec<Cell>>,
    #[serde(with = "stored")]
    proof: Option<Proof>,
}

#[derive(Clone, Debug)]
enum Proof {
    /// The cut whose flow makes the paths as they are read.
    Flow(Arc<Cut>),
    Stored(Arc<[ProofPath]>),
}

impl CutAnswer {
    /// `spacing` measures the lines, where the cut measured them in cells.
    pub(super) fn new(question: Question, cut: Cut, spacing: Option<&Spacing>, has_proof: bool) -> Self {
        Self {
            question,
            status: cut.status(),
            cost: cut.cost(),
            cells: cut.cells().to_vec(),
            inside: cut.inside().cloned(),
            leak: cut.leak().to_vec(),
            reason: why_impossible(&cut),
            lines: measured_lines(&cut, spacing),
            kept: cut.kept(),
            weight: cut.weight(),
            earned: cut.earned(),
            tradeoff: cut.tradeoff().map(Vec::from),
            chokepoints: cut.chokepoints().map(Vec::from),
            proof: has_proof.then(|| Proof::Flow(Arc::new(cut))),
        }
    }

    /// The length of all [`CutAnswer::lines`], unless the cut is impossible.
    pub fn length(&self) -> Option<f64> {
        self.cost.and(self.lines.as_ref()).map(|lines| lines.iter().fold(0.0, |sum, line| sum + line.length))
    }

    /// If asked for: paths that show that no cheaper cut exists, made as they are read.
    pub fn proof_paths(&self) -> Option<Box<dyn Iterator<Item = ProofPath> + Send>> {
        self.proof.as_ref().map(Proof::paths)
    }

    /// At most this many of the proof's paths, from all along the cut.
    #[cfg(feature = "files")]
    pub(crate) fn proof_sample(&self, most: usize) -> Vec<ProofPath> {
        match &self.proof {
            None => Vec::new(),
            Some(Proof::Flow(cut)) => cut.proof_sample(most).unwrap_or_default(),
            Some(Proof::Stored(paths)) => paths.iter().step_by(paths.len().div_ceil(most).max(1)).cloned().collect(),
        }
    }
}

impl Proof {
    fn paths(&self) -> Box<dyn Iterator<Item = ProofPath> + Send> {
        match self.clone() {
            Self::Flow(cut) => Box::new(cut.proof_paths().into_iter().flatten()),
            Self::Stored(paths) => Box::new((0..paths.len()).map(move |place| paths[place].clone())),
        }
    }
}

impl Stored for Proof {
    type Form = Vec<(f64, Array)>;

    fn store(&self) -> Self::Form {
        self.paths().map(|part| (part.amount, part.path.store())).collect()
    }

    fn load(form: Self::Form) -> Result<Self> {
        let paths = form.into_iter().map(|(amount, path)| Ok(ProofPath { amount, path: Stored::load(path)? }));
        paths.collect::<Result<_>>().map(Self::Stored)
    }
}

fn why_impossible(cut: &Cut) -> Option<String> {
    let leak = || cut.leak().iter().zip(cut.leak_causes());
    let causes = [
        (LeakCause::Source, "in the source"),
        (LeakCause::NoBuild, "no-build"),
        (LeakCause::Infinite, "of cost inf"),
        (LeakCause::Target, "in the target"),
    ];
    let clauses = Vec::from_iter(causes.into_iter().filter_map(|(cause, words)| {
        let cells = Vec::from_iter(leak().filter(|&(_, &own)| own == cause).map(|(cell, _)| cell.to_string()));
        let (first, last) = cells.first().zip(cells.last())?;
        let which = if cells.len() <= 3 { cells.join(" ") } else { format!("{first} … {last}") };
        Some(format!("{} {words} ({which})", counted(cells.len(), "cell")))
    }));
    (!clauses.is_empty()).then(|| clauses.join(", "))
}

fn measured_lines(cut: &Cut, spacing: Option<&Spacing>) -> Option<Vec<CutLine>> {
    let mut lines = cut.lines()?.to_vec();
    let Some(spacing) = spacing else { return Some(lines) };
    let step = |pair: &[[f64; 2]]| {
        let [upper, lower] = if pair[0][0] <= pair[1][0] { [pair[0], pair[1]] } else { [pair[1], pair[0]] };
        let (down, right) = (lower[0] - upper[0], lower[1] - upper[1]);
        // A line's end is half a step.
        let share = down.max(right.abs());
        let place = if down == 0.0 { 0 } else { (2.0 + right / share) as usize };
        let from = Cell::new(upper[0] as usize, if down == 0.0 { upper[1].min(lower[1]) } else { upper[1] } as usize);
        share * spacing.at(from)[[0, 3, 1, 2][place]]
    };
    lines.iter_mut().for_each(|line| line.length = line.points.windows(2).map(step).sum());
    Some(lines)
}

impl Fields for CutTradeoff {
    fn fields(&self, sink: &mut impl Sink) {
        sink.field("cost", self.cost)
            .field("kept", self.kept)
            .optional("weight", self.weight)
            .field("reward", self.reward);
        sink.optional("inside", has_cells(self).then_some(self.inside));
    }
}

/// A row from a pickle of version 0.1 lacks its cells, and the count of those inside.
fn has_cells(row: &CutTradeoff) -> bool {
    row.inside > 0 || !row.cells.is_empty()
}

impl Fields for CutAnswer {
    fn fields(&self, sink: &mut impl Sink) {
        sink.field("status", self.status).field("cost", self.cost);
        if let Some(lines) = &self.lines {
            sink.field("length", self.length()).field("lines", List(|| lines.iter().map(|line| &line.points)));
        }
        sink.cells("cells", Some(&self.cells)).optional("inside", self.inside.as_ref().map(Mask::count));
        sink.mask("inside_mask", self.inside.as_ref()).optional("kept", self.kept).optional("earned", self.earned);
        sink.optional("weight", self.weight);
        if self.status == CutStatus::Impossible {
            sink.cells("leak", Some(&self.leak)).extra("reason", &self.reason);
        }
        if let Some(rows) = &self.tradeoff {
            sink.field("tradeoff", List(|| rows.iter().map(Object)));
            sink.cells_of_rows(
                "tradeoff",
                "cells",
                rows.iter().take_while(|row| has_cells(row)).map(|row| &row.cells[..]),
            );
            sink.cells_of_rows(
                "tradeoff",
                "ring",
                rows.iter().take_while(|row| has_cells(row)).map(|row| &row.ring[..]),
            );
        }
        sink.optional("proof", self.proof.as_ref().map(|proof| List(|| proof.paths())));
        sink.cells("chokepoints", self.chokepoints.as_deref()).field("rules", Object(&self.question.rules));
    }
}

impl Answer for CutAnswer {
    fn question(&self) -> &Question {
        &self.question
    }
}

json_methods!(CutAnswer);
