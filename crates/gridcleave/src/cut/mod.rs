//! The minimum vertex cut: the cheapest cells to block so that no way across is left.

mod amount;
mod answer;
mod bfs;
mod chokepoints;
mod cycle;
mod enclosure;
mod engine;
mod flow;
mod frame;
mod lines;
mod matching;
mod network;
mod options;
mod plane;
mod potentials;
mod problem;
mod proof;
mod reward;
mod solution;
mod spread;
#[cfg(test)]
mod tests;

pub use answer::{Cut, CutLine, CutStatus, CutTradeoff, LeakCause};
use engine::Engine;
use frame::Frame;
pub use options::{CutOptions, Nearest, Price, Target};
use problem::Problem;
use proof::Proof;
pub use proof::ProofPath;
pub use reward::Reward;

use crate::{Cell, IS_FULL, Mask, Region, Result, Terrain};

impl Terrain {
    /// The cheapest cells to block so that no path is left from `source` to `target`: a minimum vertex cut.
    ///
    /// Walls and solid cells block for free, and are dropped from both regions. Cells of either region, of
    /// [`no_build`](CutOptions::no_build), or of infinite cost cannot be blocked. The same question always gets the
    /// same cut. The cost is exact for whole numbers with sums below 2⁵³, and else right to a relative 1e-9.
    ///
    /// The time is about linear in the cells, and grows slowly with the number of patches. Very many patches, a
    /// [`reward`](CutOptions::reward) and the [`tradeoff`](CutOptions::tradeoff) take a general maximum flow, which may
    /// be far slower. So may a map that wraps in `y`, or wraps and is hexagonal, where the cut meets the seam.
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
    #[doc(alias("minimum vertex cut", "min-cut", "max-flow"))]
    pub fn cut(&self, source: &Region, target: &Target, options: &CutOptions) -> Result<Cut> {
        options.check(self)?;
        // A wider frame has room to join the patches of both regions, which on a small map is not worth its cells.
        let margin = if self.rows().min(self.cols()) > 128 { 4 } else { 2 };
        let frame = Frame::new(self, options.connectivity_on(self), margin)?;
        if options.control.check_memory(problem::bytes(self, frame, 0)).is_err() {
            // The engine is not known yet, but a refusal should name enough for the likeliest one.
            options.control.check_memory(problem::bytes(self, frame, engine::likely_bytes_per_cell(options)))?;
        }
        let problem = Problem::new(self, frame, source, target, options)?;
        let mut cut = answer(&problem, options, &|engine| engine.pays(&problem))?;
        if IS_FULL {
            cut.leak_causes = leak_causes(&cut.leak, source, target, options);
        }
        Ok(cut)
    }
}

fn answer(problem: &Problem<'_>, options: &CutOptions, is_allowed: &dyn Fn(Engine) -> bool) -> Result<Cut> {
    let (frame, terminals, mut answer) = (problem.frame, problem.terminals(), unanswered(options));
    if terminals.source.meets(&terminals.target) {
        let unblockable = problem.open.without(&problem.blockable);
        let mut leak = bfs::shortest_path(frame, &problem.source, &problem.target, &unblockable);
        leak.pop_if(|_| problem.is_outside);
        answer.leak = frame.cells(leak);
        return Ok(answer);
    }
    let (guarded, mut cut) = (problem.guarded(), frame.blank());
    let is_joined = !problem.seals(&cut);
    if IS_FULL && options.price == Price::Length {
        if is_joined {
            let budget = potentials::Budget::of(frame, is_allowed(Engine::Potentials));
            let barrier = lines::cut(&plane::Plane::new(problem, &terminals), &terminals, options.nearest, budget)?;
            (cut, answer.lines) = (barrier.cells, Some(barrier.lines));
        }
        cut = lines::closed_at_corners(problem, cut);
    } else if is_joined || options.reward.is_some() {
        let solution = engine::solve(problem, &terminals, options, is_allowed)?;
        (cut, answer.proof) = (solution.cut, solution.proof);
    }
    if IS_FULL && is_joined && options.chokepoints {
        answer.chokepoints = Some(chokepoints::chokepoints(problem)?);
    }
    if options.tradeoff {
        answer.tradeoff = Some(flow::tradeoff(problem, &terminals, &cut, flow::SPARE_BITS)?);
    }
    if options.reward.is_some() {
        let kept = problem.kept(&cut);
        answer.kept = Some(kept.count());
        answer.earned = Some(kept.positions().fold(0.0, |sum, index| sum + problem.reward(index)));
    }
    answer.weight = problem.weights.map(|_| problem.total_weight(&problem.kept(&cut)));
    debug_assert!(problem.seals(&cut), "the cut parts the regions");
    let inside = problem.reach(&guarded, &cut);
    Ok(Cut {
        status: if cut.is_empty() { CutStatus::Sealed } else { CutStatus::Cut },
        cost: Some(answer.lines.as_deref().map_or_else(|| problem.total(&cut), lines::cost)),
        cells: frame.cells(cut.positions()),
        inside: Some(frame.unframed(&inside)),
        leans_on_nodata: leans_on_nodata(problem, &inside),
        ..answer
    })
}

/// An impossible cut, in which all that was asked for is empty.
fn unanswered(options: &CutOptions) -> Cut {
    Cut {
        status: CutStatus::Impossible,
        cost: None,
        cells: Vec::new(),
        inside: None,
        leak: Vec::new(),
        leak_causes: Vec::new(),
        lines: (options.price == Price::Length).then(Vec::new),
        kept: None,
        weight: None,
        earned: None,
        tradeoff: options.tradeoff.then(Vec::new),
        proof: (IS_FULL && options.proof).then(Proof::default),
        chokepoints: options.chokepoints.then(Vec::new),
        leans_on_nodata: false,
    }
}

fn leak_causes(leak: &[Cell], source: &Region, target: &Target, options: &CutOptions) -> Vec<LeakCause> {
    let target = if let Target::Region(region) = target { Some(region) } else { None };
    let regions = [
        (options.no_build.as_ref(), LeakCause::NoBuild),
        (target, LeakCause::Target),
        (Some(source), LeakCause::Source),
    ];
    let (mut causes, mut places) =
        (vec![LeakCause::Infinite; leak.len()], Vec::from_iter(leak.iter().copied().zip(0..)));
    places.sort_unstable();
    for (region, cause) in regions.into_iter().filter(|_| !leak.is_empty()) {
        let found = |cell: Cell| places.binary_search_by_key(&cell, |place| place.0).ok();
        region.into_iter().flat_map(Region::cells).filter_map(found).for_each(|nth| causes[places[nth].1] = cause);
    }
    causes
}

fn leans_on_nodata(problem: &Problem<'_>, inside: &Mask) -> bool {
    let (frame, nodata) = (problem.frame, &problem.terrain.nodata);
    !nodata.is_empty() && {
        let beyond = frame.reach_by(frame.neighbourhood.dual(), &problem.target, &frame.within(1).without(inside));
        frame.framed(nodata).without(&problem.target).intersection(&beyond).meets(&frame.around(inside))
    }
}
