//! The cheapest cells to block so that no way across is left.

mod answer;
mod chokepoints;
mod flow;
mod matching;
mod options;
mod planar;
mod site;
mod spread;
#[cfg(test)]
mod tests;
mod trails;

pub use answer::{Cut, CutStatus, ProofPath};
pub use options::{CutOptions, Nearest, Target};
use site::{Ends, Site};

use crate::{Mask, Region, Result, Terrain};

impl Terrain {
    /// The cheapest cells to block so that no path is left from `source` to `target`.
    ///
    /// Walls and solid cells block for free, and are dropped from both regions. Cells of either region, of
    /// [`no_build`](CutOptions::no_build), or of infinite cost cannot be blocked. The same question always gets the
    /// same cut. The cost is exact for whole numbers with sums below 2⁵³, and else right to a relative 1e-9.
    ///
    /// With one source patch and one target patch, the time is about linear in the cells. Several patches and
    /// [`proof`](CutOptions::proof) take a maximum flow, which is slower; so may [`nearest`](CutOptions::nearest).
    ///
    /// ```
    /// use gridcleave::{Cell, CutOptions, Mask, Target, Terrain};
    ///
    /// let walls = Mask::from_slice(3, 5, &[0, 0, 1, 0, 0,
    ///                                      0, 0, 0, 0, 0,
    ///                                      0, 0, 1, 0, 0])?;
    /// let terrain = Terrain::builder(3, 5).walls(&walls).build()?;
    /// let cut = terrain.cut(&(0, 0).into(), &Target::from((2, 4)), &CutOptions::default().chokepoints(true))?;
    /// assert_eq!(cut.cost(), Some(1.0));
    /// assert!(cut.chokepoints().unwrap().contains(&Cell::new(1, 2)));
    /// # Ok::<(), gridcleave::Error>(())
    /// ```
    pub fn cut(&self, source: &Region, target: &Target, options: &CutOptions) -> Result<Cut> {
        answer(&Site::new(self, source, target, options)?, options, |site, ends| {
            let costs = &site.terrain.costs;
            let is_small = site.layout.len() <= matching::MOST_CELLS && costs.least == costs.most && costs.least > 0.0;
            let small = (is_small && options.nearest != Some(Nearest::Target)).then(|| matching::cut(site, ends));
            match (small.flatten(), options.nearest) {
                // A long, thin map is mostly frame, and its slit as long as itself.
                (None, _) if self.rows().min(self.cols()) < 4 => Ok(None),
                (None, None) => planar::cut(site, ends),
                // Only a flow tells the cheapest cuts apart, but it need look no further than where they lie.
                (None, Some(_)) if costs.least > 0.0 => match planar::corridor(site, ends)? {
                    Some(blockable) => {
                        let site = Site { blockable, ..site.clone() };
                        Ok(Some(flow::cut(&site, &site.ends(), options)?.cut))
                    }
                    None => Ok(None),
                },
                (cut, _) => Ok(cut),
            }
        })
    }
}

/// `shortcut` gives a cheapest cut, which may hold needless free cells, or leaves the question to the flow engine.
fn answer(
    site: &Site<'_>,
    options: &CutOptions,
    shortcut: impl Fn(&Site<'_>, &Ends) -> Result<Option<Mask>>,
) -> Result<Cut> {
    let mut answer = Cut {
        status: CutStatus::Impossible,
        cost: None,
        cells: Vec::new(),
        inside: None,
        leak: Vec::new(),
        proof: options.proof.then(Vec::new),
        chokepoints: options.chokepoints.then(Vec::new),
        leans_on_nodata: false,
    };
    let ends = site.ends();
    if ends.source.meets(&ends.target) {
        answer.leak = site.cells(trails::crossing(site, &site.open.without(&site.blockable)));
        return Ok(answer);
    }
    let mut cut = site.blank();
    answer.status = CutStatus::Sealed;
    let mut inside = site.reach(&site.source, &site.open);
    if inside.meets(&site.target) {
        answer.status = CutStatus::Cut;
        let costs = &site.terrain.costs;
        cut = match if options.proof { None } else { shortcut(site, &ends)? } {
            // A cheapest cut can spare only a cell that is free, or lost in rounding.
            Some(cut) if costs.whole && costs.least > 0.0 => cut,
            Some(cut) => needed(site, &cut),
            None => {
                let solution = flow::cut(site, &ends, options)?;
                answer.proof = options.proof.then_some(solution.proof);
                solution.cut
            }
        };
        inside = site.reach(&site.source, &site.open.without(&cut));
        if options.chokepoints {
            answer.chokepoints = Some(chokepoints::chokepoints(site)?);
        }
    }
    if !site.terrain.nodata.is_empty() {
        let beyond = spread::flooded(&site.target, &inside.inverse(), site.neighbourhood.dual());
        answer.leans_on_nodata = site::framed(&site.terrain.nodata).intersection(&beyond).meets(&site.around(&inside));
    }
    Ok(Cut {
        cost: Some(site.total(&cut)),
        cells: site.cells(cut.positions()),
        inside: Some(site::unframed(&inside)),
        ..answer
    })
}

/// Drops every needless cell of a cut: it keeps those that the source reaches, and then of these those that the target
/// reaches. Doing both at once could open a way between two dropped cells.
fn needed(site: &Site<'_>, cut: &Mask) -> Mask {
    let reached = |cut: &Mask, from: &Mask| site.around(&site.reach(from, &site.open.without(cut))).intersection(cut);
    reached(&reached(cut, &site.source), &site.target)
}
