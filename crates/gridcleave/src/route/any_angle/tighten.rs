//! Pulls a line tight by local changes, each of which lowers its exact cost: a turn is dropped, moved or cut off, or a
//! stretch is bent.

use super::Line;
use super::ground::{Ground, Point, between, centre_of, inset, offset, span};
use crate::grid::STEPS;
use crate::{Control, Result};

const MOST_ROUNDS: usize = 60;
/// What a move, and a new turn, must save, as a share of the mean cost of crossing a cell.
const WORTH_A_MOVE: f64 = 1e-4;
const WORTH_A_TURN: f64 = 2e-3;
/// A straighter line wins where it costs more by no more than rounding.
const ROUNDING: f64 = 1.0 + 1e-13;

#[derive(Clone, Copy)]
struct Turn {
    point: Point,
    /// The cost of the stretch that ends here.
    cost: f64,
    /// Whether every change of this turn and of that stretch has been tried, since they or their neighbours changed.
    is_tight: bool,
}

impl Turn {
    fn new(point: Point, cost: f64) -> Self {
        Self { point, cost, is_tight: false }
    }
}

struct Puller<'a> {
    ground: &'a Ground<'a>,
    /// The mean cost of crossing a cell.
    unit: f64,
}

/// The line keeps its ends.
pub(super) fn tighten(ground: &Ground<'_>, points: Vec<Point>, control: &Control) -> Result<Line> {
    let stretches = || points.windows(2).map(|pair| (pair[0], pair[1]));
    let mut turns = vec![Turn::new(points[0], 0.0)];
    turns.extend(stretches().map(|(from, to)| Turn::new(to, ground.cost(from, to, f64::MAX))));
    let total = |turns: &[Turn]| turns.iter().fold(0.0, |sum, turn| sum + turn.cost);
    let puller = Puller { ground, unit: total(&turns) / stretches().map(|(from, to)| span(from, to)).sum::<f64>() };
    if turns.len() > 1 && puller.unit.is_finite() {
        turns = puller.shortcut(&turns);
        for _ in 0..MOST_ROUNDS {
            control.report(1.0)?;
            turns = puller.pull(turns);
            if turns[1..].iter().all(|turn| turn.is_tight) {
                break;
            }
        }
        turns = puller.shortcut(&turns);
    }
    Ok(Line { points: turns.iter().map(|turn| turn.point).collect(), cost: total(&turns) })
}

impl Puller<'_> {
    /// Replaces runs of turns by straight stretches. From each turn it doubles the run, and then halves the gap.
    fn shortcut(&self, turns: &[Turn]) -> Vec<Turn> {
        let (mut kept, mut first) = (vec![turns[0]], 0);
        while first + 1 < turns.len() {
            let straight = |last: usize| {
                let most = turns[first + 1..=last].iter().map(|turn| turn.cost).sum::<f64>() * ROUNDING;
                Some(self.ground.cost(turns[first].point, turns[last].point, most)).filter(|&cost| cost <= most)
            };
            let (mut good, mut cost, mut bad) = (first + 1, turns[first + 1].cost, turns.len());
            while good + 1 < bad {
                let last = if bad == turns.len() { (2 * good - first).min(bad - 1) } else { good.midpoint(bad) };
                match straight(last) {
                    Some(straight) => (good, cost) = (last, straight),
                    None => bad = last,
                }
            }
            kept.push(Turn::new(turns[good].point, cost));
            first = good;
        }
        kept
    }

    /// Tries each change once, at every turn that is not tight.
    fn pull(&self, mut turns: Vec<Turn>) -> Vec<Turn> {
        let mut pulled = vec![turns[0]];
        for nth in 1..turns.len() {
            let (from, turn) = (pulled[pulled.len() - 1].point, turns[nth]);
            if turn.is_tight {
                pulled.push(turn);
                continue;
            }
            let new = match turns.get(nth + 1).and_then(|&next| self.change(from, turn, next)) {
                Some((new, onward)) => {
                    turns[nth + 1] = Turn::new(turns[nth + 1].point, onward);
                    Some(new)
                }
                None => self.bend(from, turn),
            };
            pulled.last_mut().expect("a line has a start").is_tight &= new.is_none();
            pulled.extend(new.unwrap_or_else(|| vec![Turn { is_tight: true, ..turn }]));
        }
        pulled
    }

    /// The turns that take the place of one, and the new cost of the stretch on to the next.
    fn change(&self, from: Point, turn: Turn, next: Turn) -> Option<(Vec<Turn>, f64)> {
        let known = turn.cost + next.cost;
        let straight = self.ground.cost(from, next.point, known * ROUNDING);
        if straight.is_finite() {
            return Some((Vec::new(), straight));
        }
        let moved = self.moved(from, turn.point, next.point, known - WORTH_A_MOVE * self.unit);
        moved.or_else(|| {
            let reach = span(from, turn.point).min(span(turn.point, next.point));
            sizes(0.75 * reach, 2.0, 0.25).find_map(|cut| {
                let points = [from, next.point].map(|end| inset(between(turn.point, end, cut / span(turn.point, end))));
                self.through(from, &points, next.point, known - WORTH_A_TURN * self.unit)
            })
        })
    }

    /// A pattern search for a better place of a turn: steps in eight directions, ever shorter, and the corners nearby.
    fn moved(&self, from: Point, mut point: Point, to: Point, mut most: f64) -> Option<(Vec<Turn>, f64)> {
        let mut best = None;
        let mut offer = |point: &mut Point, candidate: Point| {
            let candidate = inset(candidate);
            let Some((turns, onward)) = self.through(from, &[candidate], to, most).filter(|_| candidate != *point)
            else {
                return false;
            };
            (most, *point) = (turns[0].cost + onward - 1e-3 * WORTH_A_MOVE * self.unit, candidate);
            best = Some((turns, onward));
            true
        };
        let reach = span(from, point).min(span(point, to)).max(2.0);
        for size in sizes(reach / 2.0, 3.0, 0.02) {
            for (down, right) in STEPS.map(|(down, right)| (f64::from(down) * size, f64::from(right) * size)) {
                for _ in 0..4 {
                    let candidate = [point[0] + down, point[1] + right];
                    if !offer(&mut point, candidate) {
                        break;
                    }
                }
            }
        }
        // The best turns are at the edges and corners of cells: just inside its own, or just across the nearest corner.
        let (centre, corner) = (centre_of(point), point.map(|at| at.floor() + 0.5));
        for [down, right] in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
            offer(&mut point, [centre[0] + 0.499_999_9 * down, centre[1] + 0.499_999_9 * right]);
            offer(&mut point, [corner[0] + 1e-7 * down, corner[1] + 1e-7 * right]);
        }
        best
    }

    /// The turns that take the place of a stretch's end, if it is cheaper with a bend in its middle.
    fn bend(&self, from: Point, turn: Turn) -> Option<Vec<Turn>> {
        let (middle, by, cells) = (between(from, turn.point, 0.5), offset(from, turn.point), span(from, turn.point));
        let mut sideways = sizes(cells / 4.0, 3.0, 0.1).flat_map(|size| [size / cells, -size / cells]);
        let (mut turns, onward) = sideways.find_map(|share| {
            let point = inset([middle[0] + share * by[1], middle[1] - share * by[0]]);
            self.through(from, &[point], turn.point, turn.cost - WORTH_A_TURN * self.unit)
        })?;
        turns.push(Turn::new(turn.point, onward));
        Some(turns)
    }

    /// The turns at these points, and the cost of the last stretch, if the way through them costs less than `most`.
    fn through(&self, mut from: Point, points: &[Point], to: Point, mut most: f64) -> Option<(Vec<Turn>, f64)> {
        let mut costs = [0.0; 3];
        for (&point, cost) in points.iter().chain([&to]).zip(&mut costs) {
            *cost = Some(self.ground.cost(from, point, most)).filter(|&cost| cost < most)?;
            (from, most) = (point, most - *cost);
        }
        Some((points.iter().zip(costs).map(|(&point, cost)| Turn::new(point, cost)).collect(), costs[points.len()]))
    }
}

/// Sizes that fall by a factor, as long as they are no less than `least`.
fn sizes(first: f64, factor: f64, least: f64) -> impl Iterator<Item = f64> {
    std::iter::successors(Some(first), move |size| Some(size / factor)).take_while(move |&size| size >= least)
}
