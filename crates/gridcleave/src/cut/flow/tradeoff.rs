//! The convex hull of all cuts' costs and kept weights, by a parametric maximum flow. By default a cell weighs 1.
//!
//! Take two corners of the hull, and the reward under which they are equally good. The best cut under that reward is
//! a new corner between them, or else there is none (Eisner and Severance, 1976). A greater reward only adds to the
//! source's side (Gallo, Grigoriadis and Tarjan, 1989), so each flow runs among the nodes that its two corners put on
//! different sides, and splits them for the next two, which start from its trees.

use super::super::amount::{Amount, finest_unit};
use super::super::answer::CutTradeoff;
use super::super::network::Nodes;
use super::super::problem::{Problem, Terminals};
use super::super::reward::Reward;
use super::cells::CellForest;
use super::{SPARE_BITS, pseudoflow, warm};
use crate::grid::power_of_two_below;
use crate::{Cell, Mask, Result};

#[derive(Clone, Copy)]
struct Corner {
    cost: f64,
    weight: f64,
    /// How many of the cells that it keeps weigh anything.
    holding: usize,
}

impl Corner {
    /// `weighty` has the cells that weigh anything.
    fn of(problem: &Problem<'_>, side: &Nodes, weighty: &Mask) -> Self {
        let holding = side.exits().intersection(weighty).count();
        Self { cost: problem.total(&side.cut()), weight: problem.total_weight(side.exits()), holding }
    }

    /// Its row, from the source's side of its cut. The reward waits for the corners beside it. Cells that guard only
    /// what weighs nothing are dropped, which may mend the corner by as much as was lost in rounding.
    fn row(mut self, problem: &Problem<'_>, side: &Nodes, weighty: &Mask) -> (Self, CutTradeoff) {
        let (frame, mut cut, mut kept) = (problem.frame, side.cut(), side.exits().clone());
        if problem.weights.is_some() {
            cut = problem.needed_for(&cut, &problem.kept(&cut).intersection(weighty).union(&problem.guarded()));
            kept = problem.kept(&cut);
            self.cost = problem.total(&cut);
            self.weight += problem.total_weight(&kept.without(side.exits()));
        }
        let inside = problem.reach(&problem.guarded(), &cut);
        let ring = frame.around(&inside).union(&problem.protected).intersection(&cut);
        let (cells, ring) = (frame.cells(cut.positions()), frame.cells(ring.positions()));
        let weight = problem.weights.map(|_| self.weight);
        (
            self,
            CutTradeoff {
                cost: self.cost,
                kept: kept.count(),
                weight,
                reward: 0.0,
                inside: inside.count(),
                cells,
                ring,
            },
        )
    }
}

struct Hull<'a> {
    problem: &'a Problem<'a>,
    forest: CellForest<i64>,
    /// The source's side of the last corner that is known to follow on from the first.
    side: Nodes,
    /// Empty between flows.
    reached: Nodes,
    /// Whether the forest holds an earlier flow's trees.
    is_warm: bool,
    /// Whether all costs and weights are whole numbers.
    is_whole: bool,
    spare: i32,
}

/// `cheapest` is any cheapest cut. Flows start with `spare` bits above their supply.
pub(in super::super) fn tradeoff(
    problem: &Problem<'_>,
    terminals: &Terminals,
    cheapest: &Mask,
    spare: i32,
) -> Result<Vec<CutTradeoff>> {
    let bytes_per_cell = CellForest::<i64>::BYTES_PER_CELL + warm::BYTES_PER_CELL + 16;
    problem.check_memory(bytes_per_cell)?;
    let side = Nodes::keeping(problem, problem.kept(cheapest));
    let roomiest = Nodes::keeping(problem, Nodes::most(problem, terminals).exits().clone());
    let mut weighty = roomiest.exits().clone();
    roomiest.exits().positions().filter(|&index| problem.weight(index) == 0.0).for_each(|index| weighty.unset(index));
    let [mut last, most] = [&side, &roomiest].map(|side| Corner::of(problem, side, &weighty));
    let (mut corners, mut rows): (Vec<_>, Vec<_>) = [last.row(problem, &side, &weighty)].into_iter().unzip();
    // The corners still ahead, nearest last, each with the nodes that it adds to the one before.
    let mut ahead = vec![(most, Vec::from_iter(roomiest.without(&side).iter().map(|node| node as u32)))];
    let mut hull = Hull {
        problem,
        forest: CellForest::empty(problem.frame),
        side,
        reached: Nodes::none(problem.frame),
        is_warm: false,
        is_whole: problem.terrain.costs.whole && problem.weights.is_none_or(Reward::is_whole),
        spare,
    };
    let mut bytes = problem.bytes(bytes_per_cell);
    while let Some((next, mut nodes)) = ahead.pop() {
        problem.control.report(last.holding as f64 / most.holding.max(1) as f64)?;
        if let Some(between) = hull.between(last, next, &mut nodes)? {
            ahead.extend([(next, nodes), between]);
            continue;
        }
        nodes.iter().for_each(|&node| _ = hull.side.insert(node as usize));
        last = next;
        let (next, row) = next.row(problem, &hull.side, &weighty);
        if next.weight > corners[corners.len() - 1].weight {
            while hull.is_beaten(&corners, next) {
                corners.pop();
            }
            bytes += ((row.cells.len() + row.ring.len()) * size_of::<Cell>()) as u64;
            problem.control.check_growth(bytes, "the trade-off has many rows")?;
            rows.truncate(corners.len());
            rows.push(row);
            corners.push(next);
        }
    }
    rows.iter_mut().enumerate().for_each(|(place, row)| row.reward = reward(&corners, place));
    Ok(rows)
}

impl Hull<'_> {
    /// A corner between two, if there is one, with the nodes that it adds to `low`. Those are taken out of `nodes`.
    /// Where some cells weigh nothing, it may keep all that `high` does, for less.
    fn between(&mut self, low: Corner, high: Corner, nodes: &mut Vec<u32>) -> Result<Option<(Corner, Vec<u32>)>> {
        if high.weight <= low.weight || high.cost <= low.cost {
            return Ok(None);
        }
        self.flow(low, high, nodes)?;
        let (added, rest): (Vec<u32>, Vec<u32>) = nodes.iter().partition(|&&node| self.reached.contains(node as usize));
        let (mut built, mut razed, mut gained, mut holding) = (0.0, 0.0, 0.0, low.holding);
        for node in added.iter().map(|&node| node as usize) {
            let weight = if node % 2 == 1 { self.problem.weight(node / 2) } else { 0.0 };
            (gained, holding) = (gained + weight, holding + usize::from(weight > 0.0));
            match (node % 2 == 1, self.side.contains(node ^ 1)) {
                (true, true) => razed += self.problem.cost(node / 2),
                (false, false) if !self.reached.contains(node ^ 1) => built += self.problem.cost(node / 2),
                _ => {}
            }
        }
        added.iter().for_each(|&node| self.reached.remove(node as usize));
        let weight = if holding == high.holding { high.weight } else { high.weight.min(low.weight + gained) };
        let corner = Corner { cost: (low.cost - razed).max(0.0) + built, weight, holding };
        if holding == low.holding || rest.is_empty() || !self.is_below(low, corner, high) {
            return Ok(None);
        }
        *nodes = rest;
        Ok(Some((corner, added)))
    }

    /// Marks as reached the nodes that the best cut adds, under the reward that makes two corners equally good. Costs
    /// are multiplied by that reward's denominator, which keeps whole numbers whole.
    fn flow(&mut self, low: Corner, high: Corner, nodes: &[u32]) -> Result<()> {
        let (problem, free) = (self.problem, || nodes.iter().map(|&node| node as usize));
        let exits = free().filter(|node| node % 2 == 1);
        let gained = exits.fold(0.0, |sum, node| sum + problem.weight(node / 2));
        let magnitude = power_of_two_below(gained);
        let (gained, dearer) = (gained / magnitude, high.cost - low.cost);
        // A warm start that does not fit is followed by a cold one on the same scale.
        let spares = (self.spare..).step_by(SPARE_BITS as usize);
        for spare in self.is_warm.then_some(self.spare).into_iter().chain(spares) {
            let unit = finest_unit(high.cost * gained, 64 - spare);
            let capacity = |index| match problem.blockable.get(index) {
                true => i64::from_f64(problem.cost(index) / unit * gained),
                false => i64::MAX,
            };
            let supply = |node: usize| match node % 2 {
                1 => i64::from_f64(dearer / unit * (problem.weight(node / 2) / magnitude)),
                _ => 0,
            };
            let fits = if std::mem::take(&mut self.is_warm) {
                self.forest.reload(nodes, &self.side, capacity, supply)
            } else {
                self.forest.load(free, &self.side, capacity, supply);
                self.forest.plant(free)
            };
            if fits && pseudoflow::solve(&mut self.forest, free(), problem.control)? {
                break;
            }
        }
        // What weighs nothing is taken in, so that a later flow, on a finer scale, can still choose among it.
        let takes_most = problem.weights.is_some();
        self.forest.reach(free(), takes_most, &mut self.reached);
        for node in free().filter(|_| takes_most) {
            if !self.reached.insert(node) {
                self.reached.remove(node);
            }
        }
        self.forest.unload(free());
        self.is_warm = true;
        Ok(())
    }

    /// The share of a cost that may be rounding.
    fn rounding(&self, greatest: f64) -> f64 {
        if self.is_whole && greatest < 2f64.powi(53) { 0.0 } else { 1e-12 }
    }

    /// Whether the middle corner lies below the line through the others, by more than rounding.
    fn is_below(&self, low: Corner, middle: Corner, high: Corner) -> bool {
        let (rounding, magnitude) = (self.rounding(high.cost * high.weight), power_of_two_below(high.weight));
        let [part, whole] = [middle, high].map(|corner| (corner.weight - low.weight) / magnitude);
        (middle.cost - low.cost) * whole + rounding * middle.cost * whole < (high.cost - low.cost) * part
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
        Some((pair[1].cost - pair[0].cost) / (pair[1].weight - pair[0].weight))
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
