//! What a cut answers.

use gridcleave::{Cell, Cut, CutLine, CutStatus, CutTradeoff, LeakCause, Mask, ProofPath, Region, Spacing, Target};

use crate::jobs::answer_methods;
#[cfg(feature = "files")]
use crate::map::Grid;
use crate::map::Rules;
#[cfg(feature = "files")]
use crate::output::{CutData, ProofSample, Report};
use crate::support::Warnings;
use crate::support::json::{Fields, Json, List, Name, Object, Row};
use crate::support::text::counted;

/// The answer of [`Grid::cut`](crate::Grid::cut).
#[derive(Clone, Debug)]
pub struct CutAnswer {
    pub(super) cut: Cut,
    pub(super) lines: Option<Vec<CutLine>>,
    pub(super) source: Region,
    pub(super) target: Target,
    pub(super) protected: Option<Region>,
    #[cfg(feature = "files")]
    pub(super) drawn_proof: ProofSample,
    pub(super) rules: Rules,
    pub(super) warnings: Warnings,
}

impl CutAnswer {
    /// The cut.
    pub fn cut(&self) -> &Cut {
        &self.cut
    }

    /// The source's cells.
    pub fn source(&self) -> &Region {
        &self.source
    }

    /// What the cut keeps from the source.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// The protected cells, if the request had any.
    pub fn protected(&self) -> Option<&Region> {
        self.protected.as_ref()
    }

    /// Under a price by length, the stretches to build. Their lengths are in map units or metres where the map is
    /// georeferenced, as a route's are.
    pub fn lines(&self) -> Option<&[CutLine]> {
        self.lines.as_deref()
    }

    /// The length of all [`CutAnswer::lines`], unless the cut is impossible.
    pub fn length(&self) -> Option<f64> {
        self.cut.length().and(self.lines()).map(|lines| lines.iter().fold(0.0, |sum, line| sum + line.length))
    }

    /// If the cut is impossible, why, in words: "1 cell in the source (0,0), 1 cell no-build (0,1), …".
    pub fn why_impossible(&self) -> Option<String> {
        let leak = || self.cut.leak().iter().zip(self.cut.leak_causes());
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

    /// An even selection of the proof's paths, few enough to draw.
    #[cfg(feature = "files")]
    pub fn proof_sample(&self) -> &[ProofPath] {
        self.drawn_proof.of(&self.cut)
    }

    /// The answer for writing, with the grid that it was asked of.
    #[cfg(feature = "files")]
    pub fn report<'a>(&'a self, grid: &'a Grid) -> Report<'a> {
        let mut data = CutData::new(&self.cut, Some(&self.drawn_proof));
        data.protected = self.protected();
        data.lines
            .iter_mut()
            .zip(self.lines().unwrap_or_default())
            .for_each(|(drawn, line)| drawn.length = line.length);
        let target = if let Target::Region(cells) = &self.target { Some(cells) } else { None };
        Report::cut(grid.map.rows, grid.map.cols, data).grid(grid).ends(Some(&self.source), target)
    }

    /// The cells inside, for writing.
    #[cfg(feature = "files")]
    pub fn inside_report<'a>(&'a self, grid: &'a Grid) -> Report<'a> {
        Report::inside(grid.map.rows, grid.map.cols, self.cut.inside()).grid(grid)
    }
}

/// The cut's lines, measured by `spacing` where it measured them in cells.
pub(super) fn measured_lines(cut: &Cut, spacing: Option<&Spacing>) -> Option<Vec<CutLine>> {
    let mut lines = cut.lines()?.to_vec();
    let Some(spacing) = spacing else { return Some(lines) };
    let step = |pair: &[[f64; 2]]| {
        let [upper, lower] = if pair[0][0] <= pair[1][0] { [pair[0], pair[1]] } else { [pair[1], pair[0]] };
        let (down, right) = (lower[0] - upper[0], lower[1] - upper[1]);
        // A line's end is half a step.
        let share = down.max(right.abs());
        let from = Cell::new(upper[0] as usize, 1);
        share * spacing.length(&[from, Cell::new(from.row + (down / share) as usize, (1.0 + right / share) as usize)])
    };
    lines.iter_mut().for_each(|line| line.length = line.points.windows(2).map(step).sum());
    Some(lines)
}

impl Fields for ProofPath {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("amount", self.amount).field("path", &self.path[..]);
    }
}

impl Fields for CutTradeoff {
    fn fields(&self, json: &mut Json<'_>) {
        json.field("cost", self.cost).field("kept", self.kept).field("reward", self.reward);
    }
}

impl Fields for CutAnswer {
    fn fields(&self, json: &mut Json<'_>) {
        let cut = &self.cut;
        json.field("status", Name(cut.status())).field("cost", cut.cost());
        if let Some(lines) = self.lines() {
            let points = lines.iter().map(|line| List(line.points.iter().copied().map(List)));
            json.field("length", self.length()).field("lines", List(points));
        }
        json.field("cells", cut.cells()).optional("inside", cut.inside().map(Mask::count));
        json.optional("kept", cut.kept()).optional("earned", cut.earned());
        json.optional("leak", (cut.status() == CutStatus::Impossible).then(|| cut.leak()));
        json.optional("tradeoff", cut.tradeoff().map(|rows| List(rows.iter().map(|row| Object(row)))));
        json.optional("proof", cut.proof_paths().map(|paths| List(paths.map(Row))));
        json.optional("chokepoints", cut.chokepoints()).field("rules", Object(&self.rules));
    }
}

answer_methods!(CutAnswer);
