//! The convex hull of all cuts' costs and kept cells, by a parametric maximum flow.
//!
//! Take two corners of the hull, and the reward under which they are equally good. The best cut under that reward is
//! a new corner between them, or else there is none (Eisner and Severance, 1976). A greater reward only adds to the
//! source's side (Gallo, Grigoriadis and Tarjan, 1989), so each flow runs among the nodes that its two corners put on
//! different sides, and splits them for the next two, which start from its trees.

use super::super::amount::{Amount, finest_unit};
use super::super::answer::CutTradeoff;
use super::super::network::Nodes;
use super::super::problem::{Problem, Terminals};
use super::forest::Forest;
use super::{SPARE_BITS, pseudoflow, warm};
use crate::{Mask, Result};

#[derive(Clone, Copy)]
struct Corner {
    cost: f64,
    kept: usize,
}

impl Corner {
    /// Its row, from the source's side of its cut. The reward waits for the corners beside it.
    fn row(self, problem: &Problem<'_>, side: &Nodes) -> CutTradeoff {
        let (frame, cut) = (problem.frame, side.cut());
        let inside = problem.reach(&problem.guarded(), &cut);
        let ring = frame.around(&inside).union(&problem.protected).intersection(&cut);
        let (cells, ring) = (frame.cells(cut.positions()), frame.cells(ring.positions()));
        CutTradeoff { cost: self.cost, kept: self.kept, reward: 0.0, inside: inside.count(), cells, ring }
    }
}

struct Hull<'a> {
    problem: &'a Problem<'a>,
    forest: Forest<i64>,
    /// The source's side of the last corner that is known to follow on from the first.
    side: Nodes,
    /// Empty between flows.
    reached: Nodes,
    /// Whether the forest holds an earlier flow's trees.
    is_warm: bool,
    spare: i32,
}

/// `cheapest` is any cheapest cut. Flows start with `spare` bits above their supply.
pub(in super::super) fn tradeoff(
    problem: &Problem<'_>,
    terminals: &Terminals,
    cheapest: &Mask,
    spare: i32,
) -> Result<Vec<CutTradeoff>> {
    problem.check_memory(Forest::<i64>::BYTES_PER_CELL + warm::BYTES_PER_CELL + 16)?;
    let side = Nodes::keeping(problem, problem.kept(cheapest));
    let roomiest = Nodes::keeping(problem, Nodes::most(problem, terminals).exits().clone());
    let corner = |side: &Nodes| Corner { cost: problem.total(&side.cut()), kept: side.exits().count() };
    let mut corners = vec![corner(&side)];
    let mut rows = vec![corners[0].row(problem, &side)];
    // The corners still ahead, nearest last, each with the nodes that it adds to the one before.
    let mut ahead = vec![(corner(&roomiest), Vec::from_iter(roomiest.without(&side).iter().map(|node| node as u32)))];
    let mut hull = Hull {
        problem,
        forest: Forest::new(problem.frame),
        side,
        reached: Nodes::none(problem.frame),
        is_warm: false,
        spare,
    };
    while let Some((next, mut nodes)) = ahead.pop() {
        let last = corners[corners.len() - 1];
        problem.control.report(last.kept as f64 / roomiest_kept(&ahead, next))?;
        match hull.between(last, next, &mut nodes)? {
            Some(between) => ahead.extend([(next, nodes), between]),
            None => {
                nodes.iter().for_each(|&node| _ = hull.side.insert(node as usize));
                while hull.is_beaten(&corners, next) {
                    corners.pop();
                }
                rows.truncate(corners.len());
                rows.push(next.row(problem, &hull.side));
                corners.push(next);
            }
        }
    }
    rows.iter_mut().enumerate().for_each(|(place, row)| row.reward = reward(&corners, place));
    Ok(rows)
}

fn roomiest_kept(ahead: &[(Corner, Vec<u32>)], next: Corner) -> f64 {
    ahead.first().map_or(next, |last| last.0).kept.max(1) as f64
}

impl Hull<'_> {
    /// A corner between two, if there is one, with the nodes that it adds to `low`. Those are taken out of `nodes`.
    fn between(&mut self, low: Corner, high: Corner, nodes: &mut Vec<u32>) -> Result<Option<(Corner, Vec<u32>)>> {
        if high.kept <= low.kept + 1 || high.cost <= low.cost {
            return Ok(None);
        }
        self.flow(low, high, nodes)?;
        let (added, rest): (Vec<u32>, Vec<u32>) = nodes.iter().partition(|&&node| self.reached.contains(node as usize));
        let (mut built, mut razed, mut kept) = (0.0, 0.0, low.kept);
        for node in added.iter().map(|&node| node as usize) {
            kept += node % 2;
            match (node % 2 == 1, self.side.contains(node ^ 1)) {
                (true, true) => razed += self.problem.cost(node / 2),
                (false, false) if !self.reached.contains(node ^ 1) => built += self.problem.cost(node / 2),
                _ => {}
            }
        }
        added.iter().for_each(|&node| self.reached.remove(node as usize));
        let corner = Corner { cost: (low.cost - razed).max(0.0) + built, kept };
        if kept == low.kept || kept == high.kept || !self.is_below(low, corner, high) {
            return Ok(None);
        }
        *nodes = rest;
        Ok(Some((corner, added)))
    }

    /// Marks as reached the nodes that the best cut adds, under the reward that makes two corners equally good. Costs
    /// are multiplied by that reward's denominator, which keeps whole numbers whole.
    fn flow(&mut self, low: Corner, high: Corner, nodes: &[u32]) -> Result<()> {
        let (problem, free) = (self.problem, || nodes.iter().map(|&node| node as usize));
        let gained = (high.kept - low.kept) as f64;
        // A warm start that does not fit is followed by a cold one on the same scale.
        let spares = (self.spare..).step_by(SPARE_BITS as usize);
        for spare in self.is_warm.then_some(self.spare).into_iter().chain(spares) {
            let unit = finest_unit(high.cost * gained, 64 - spare);
            let amount = |cost: f64| i64::from_f64(cost / unit);
            let capacity =
                |index| if problem.blockable.get(index) { amount(problem.cost(index) * gained) } else { i64::MAX };
            let reward = amount(high.cost - low.cost);
            let fits = if std::mem::take(&mut self.is_warm) {
                self.forest.reload(nodes, &self.side, capacity, reward)
            } else {
                self.forest.load(free, &self.side, capacity, |_| reward);
                self.forest.plant(free)
            };
            if fits && pseudoflow::solve(&mut self.forest, free(), problem.control)? {
                break;
            }
        }
        self.forest.reach(free(), false, &mut self.reached);
        self.forest.unload(free());
        self.is_warm = true;
        Ok(())
    }

    /// The share of a cost that may be rounding.
    fn rounding(&self, greatest: f64) -> f64 {
        if self.problem.terrain.costs.whole && greatest < 2f64.powi(53) { 0.0 } else { 1e-12 }
    }

    /// Whether the middle corner lies below the line through the others, by more than rounding.
    fn is_below(&self, low: Corner, middle: Corner, high: Corner) -> bool {
        let (part, whole) = ((middle.kept - low.kept) as f64, (high.kept - low.kept) as f64);
        let margin = self.rounding(high.cost * whole) * middle.cost * whole;
        (middle.cost - low.cost) * whole + margin < (high.cost - low.cost) * part
    }

    /// Whether the last corner is none once `next` follows it.
    fn is_beaten(&self, corners: &[Corner], next: Corner) -> bool {
        match *corners {
            [] => false,
            [only] => next.cost <= only.cost * (1.0 + self.rounding(next.cost)),
            [.., before, last] => !self.is_below(before, last, next),
        }
    }
}

/// A reward between the slopes of a corner's two edges.
fn reward(corners: &[Corner], place: usize) -> f64 {
    let slope = |edge: usize| {
        let pair = corners.get(edge..edge.checked_add(2)?)?;
        Some((pair[1].cost - pair[0].cost) / (pair[1].kept - pair[0].kept) as f64)
    };
    match (slope(place.wrapping_sub(1)), slope(place)) {
        (None, None) => 1.0,
        (Some(low), None) => round_number(low, 3.0 * low),
        (low, Some(high)) => round_number(low.unwrap_or(0.0), high),
    }
}

/// A number of few digits, well within these two.
fn round_number(low: f64, high: f64) -> f64 {
    let middle = (low + high) / 2.0;
    // These powers of ten are exact, so each result is the number that its digits would be read as.
    let powers = || std::iter::successors(Some(1.0), |power| Some(power * 10.0)).take(23);
    let coarse = Vec::from_iter(powers().map(|power| (middle / power).round() * power));
    let fine = powers().map(|power| (middle * power).round() / power);
    let mut rounded = coarse.into_iter().rev().chain(fine).filter(|&number| number > 0.0);
    rounded.find(|number| (number - middle).abs() <= (high - low) / 4.0).unwrap_or(middle)
}
