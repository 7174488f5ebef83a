//! What a straight stretch costs: each cell's cost for the length that it has in that cell.
//!
//! A walk's heights are read where the stretch crosses a row or a column of centres, and the slope is even between two
//! such places. So a stretch between neighbouring centres costs just what that step does.

use super::Line;
use super::metric::Metric;
use crate::grid::{Relief, STEPS, step_between};
use crate::route::Route;
use crate::route::query::Path;
use crate::route::step::AnyStepCosts;
use crate::{Cell, Spacing, Terrain};

/// A row and a column, which are whole at a cell's centre. Across a seam they go on beyond the map.
pub(super) type Point = [f64; 2];

/// Points are multiples of the inverse of this, and never lie on a cell's edge. So it is plain which cells a line is in.
const PARTS: f64 = 1e6;
/// A piece of a stretch that is shorter than this many cells is taken for a point.
const TINY: f64 = 1e-9;

/// The nearest point at which a line may turn.
pub(super) fn inset(point: Point) -> Point {
    let reach = PARTS / 2.0 - 1.0;
    let centre = centre_of(point);
    [0, 1].map(|axis| {
        (centre[axis] * PARTS + ((point[axis] - centre[axis]) * PARTS).round().clamp(-reach, reach)) / PARTS
    })
}

/// The centre of the cell that holds a point.
pub(super) fn centre_of(point: Point) -> Point {
    point.map(|at| (at + 0.5).floor())
}

/// The point at a share of the way from one to another.
pub(super) fn between(from: Point, to: Point, share: f64) -> Point {
    [from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]
}

pub(super) fn offset(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

/// The rows or the columns that a stretch spans, whichever are more.
pub(super) fn span(from: Point, to: Point) -> f64 {
    (to[0] - from[0]).abs().max((to[1] - from[1]).abs())
}

pub(super) struct Ground<'a> {
    pub(super) terrain: &'a Terrain,
    steps: AnyStepCosts<'a>,
    /// The metric, if it is the same everywhere.
    even: Option<Metric>,
}

/// A part of a stretch that lies in one cell, from and to some share of the way.
struct Piece {
    cell: Cell,
    shares: [f64; 2],
    /// Whether it ends on a row or a column of centres, or ends the stretch.
    ends_slope: bool,
}

impl<'a> Ground<'a> {
    pub(super) fn new(terrain: &'a Terrain) -> Self {
        let is_even = terrain.spacing.shortest == terrain.spacing.longest;
        let even = is_even.then(|| Metric::at(&terrain.spacing, terrain.lattice, [0.0; 2]));
        Self { terrain, steps: AnyStepCosts::new(terrain, false), even }
    }

    pub(super) fn metric(&self, point: Point) -> Metric {
        self.even.unwrap_or_else(|| Metric::at(&self.terrain.spacing, self.terrain.lattice, point))
    }

    /// The rows, and the columns, if they are joined.
    pub(super) fn periods(&self) -> [Option<usize>; 2] {
        let (wrap, layout) = (self.terrain.lattice.wrap, self.terrain.layout);
        [wrap.joins_rows().then_some(layout.rows), wrap.joins_columns().then_some(layout.cols)]
    }

    /// The cell at this row and column, if a mover may enter it.
    #[inline]
    pub(super) fn open(&self, at: [i64; 2]) -> Option<Cell> {
        let cell = Cell::new(at[0] as usize, at[1] as usize);
        if self.terrain.is_passable(cell) {
            return Some(cell);
        }
        let periods = self.periods();
        let [row, col] = [0, 1].map(|axis| periods[axis].map_or(at[axis], |len| at[axis].rem_euclid(len as i64)));
        Some(Cell::new(row as usize, col as usize)).filter(|&cell| self.terrain.is_passable(cell))
    }

    /// The centres of a path's cells, with no jump at a seam.
    pub(super) fn unrolled(&self, path: &[Cell]) -> Vec<Point> {
        let first = [path[0].row as f64, path[0].col as f64];
        let others = path.windows(2).scan(first, |point, pair| {
            let (down, right) = STEPS[step_between(pair[0], pair[1])];
            *point = [point[0] + f64::from(down), point[1] + f64::from(right)];
            Some(*point)
        });
        [first].into_iter().chain(others).collect()
    }

    /// Shows `visit` the stretch's pieces in order, while it returns true. Tells whether it came to the end: a stretch
    /// enters no blocked cell, and passes through a corner only among four open ones.
    #[inline(always)]
    fn trace(&self, from: Point, to: Point, mut visit: impl FnMut(Piece) -> bool) -> bool {
        let splits_at_centres = self.even.is_none() || self.terrain.relief.is_some();
        let (by, tiny) = (offset(from, to), TINY / span(from, to).max(TINY));
        let signs = by.map(|by| if by < 0.0 { -1 } else { 1 });
        let mut at = centre_of(from).map(|at| at as i64);
        // The next line to cross on each axis, in half cells: odd at an edge, and even at a centre.
        let mut lines = [0, 1].map(|axis| {
            let is_before_centre = (at[axis] as f64 - from[axis]) * signs[axis] as f64 > TINY;
            2 * at[axis] + if splits_at_centres && is_before_centre { 0 } else { signs[axis] }
        });
        let paces = by.map(|by| 1.0 / by);
        let share = |axis: usize, line: i64| {
            if by[axis] == 0.0 { f64::INFINITY } else { (line as f64 * 0.5 - from[axis]) * paces[axis] }
        };
        let (mut done, mut next) = (0.0, [share(0, lines[0]), share(1, lines[1])]);
        let Some(mut cell) = self.open(at) else { return false };
        loop {
            let until = next[0].min(next[1]);
            if until >= 1.0 - tiny {
                return visit(Piece { cell, shares: [done, 1.0], ends_slope: true });
            }
            let (before, mut ends_slope) = (at, false);
            for axis in 0..2 {
                if next[axis] > until + tiny {
                    continue;
                }
                ends_slope |= lines[axis] & 1 == 0;
                at[axis] += signs[axis] * (lines[axis] & 1);
                lines[axis] += signs[axis] * if splits_at_centres { 1 } else { 2 };
                next[axis] = share(axis, lines[axis]);
            }
            let is_at_corner = at[0] != before[0] && at[1] != before[1];
            let is_pinched = is_at_corner && self.open([at[0], before[1]]).and(self.open([before[0], at[1]])).is_none();
            match self.open(at) {
                Some(entered) if !is_pinched && visit(Piece { cell, shares: [done, until], ends_slope }) => {
                    (cell, done) = (entered, until);
                }
                _ => return false,
            }
        }
    }

    /// The copy of a point, across any seam, that lies nearest to another.
    pub(super) fn copy_near(&self, point: Point, other: Point) -> Point {
        let laps = |axis: usize, len: usize| ((point[axis] - other[axis]) / len as f64).round() * len as f64;
        [0, 1].map(|axis| point[axis] - self.periods()[axis].map_or(0.0, |len| laps(axis, len)))
    }

    /// The length of a stretch, summed at every half cell.
    pub(super) fn length(&self, spacing: &Spacing, from: Point, to: Point) -> f64 {
        let parts = if spacing.shortest == spacing.longest { 1 } else { 1 + (2.0 * span(from, to)) as usize };
        let shares = |part: usize| [part, part + 1].map(|part| part as f64 / parts as f64);
        (0..parts).map(|part| self.length_by(spacing, [from, to], shares(part))).sum()
    }

    fn length_by(&self, spacing: &Spacing, [from, to]: [Point; 2], shares: [f64; 2]) -> f64 {
        let middle = between(from, to, 0.5 * (shares[0] + shares[1]));
        (shares[1] - shares[0]) * Metric::at(spacing, self.terrain.lattice, middle).length(offset(from, to))
    }

    /// The cost of a stretch; `inf` if it is not allowed, or costs more than `most`.
    pub(super) fn cost(&self, from: Point, to: Point, most: f64) -> f64 {
        let (terrain, whole) = (self.terrain, self.even.map(|metric| metric.length(offset(from, to))));
        let length_of = |shares: [f64; 2]| match whole {
            Some(whole) => (shares[1] - shares[0]) * whole,
            None => self.length_by(&terrain.spacing, [from, to], shares),
        };
        let cost_of = |cell: Cell| terrain.costs.get(terrain.layout.index(cell));
        let mut total = 0.0;
        let Some(relief) = &terrain.relief else {
            let arrives = self.trace(from, to, |piece| {
                total += length_of(piece.shares) * cost_of(piece.cell);
                total <= most
            });
            // Under one cost, the pieces' rounding need not show.
            let exact =
                whole.filter(|_| terrain.costs.least == terrain.costs.most).map(|whole| whole * terrain.costs.least);
            return if arrives { exact.unwrap_or(total) } else { f64::INFINITY };
        };
        // Of the present slope: where it began and at what height, its length, and its cells' costs times their lengths.
        let (mut began, mut height, mut length, mut paid) = (0.0, self.height(relief, from), 0.0, 0.0);
        let arrives = self.trace(from, to, |Piece { cell, shares, ends_slope }| {
            let own = length_of(shares);
            (length, paid) = (length + own, paid + own * cost_of(cell));
            if !ends_slope || length == 0.0 {
                return true;
            }
            let rise = self.height(relief, between(from, to, shares[1])) - height;
            let is_steep = relief.limit.as_ref().is_some_and(|limit| {
                let run = self.length_by(&limit.spacing, [from, to], [began, shares[1]]);
                rise.abs() > run * limit.gradient + 1e-11 * (height.abs() + run)
            });
            total += self.steps.over(length, paid / length, rise);
            (began, height, length, paid) = (shares[1], height + rise, 0.0, 0.0);
            !is_steep && total <= most
        });
        if arrives { total } else { f64::INFINITY }
    }

    /// Interpolated bilinearly among those of the four centres around that are open.
    fn height(&self, relief: &Relief, point: Point) -> f64 {
        let (first, mut sum, mut weights) = (point.map(f64::floor), 0.0, 0.0);
        for corner in [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]] {
            let centre = [first[0] + corner[0], first[1] + corner[1]];
            let weight = (1.0 - (point[0] - centre[0]).abs()) * (1.0 - (point[1] - centre[1]).abs());
            if let Some(cell) = self.open(centre.map(|at| at as i64)).filter(|_| weight > 1e-12) {
                sum += weight * relief.heights.get(self.terrain.layout.index(cell));
                weights += weight;
            }
        }
        sum / weights
    }

    /// The answer for a line that is allowed.
    pub(super) fn route(&self, line: &Line) -> Route {
        let (periods, first) = (self.periods(), line.points[0]);
        let onto_map = |point: Point| {
            let laps = |axis: usize| {
                periods[axis].map_or(0.0, |len| centre_of(point)[axis].div_euclid(len as f64) * len as f64)
            };
            inset([point[0] - laps(0), point[1] - laps(1)]).map(|at| at + 0.0)
        };
        let (mut path, mut points, mut length) =
            (Path::from_iter(self.open(first.map(|at| at as i64))), vec![onto_map(first)], 0.0);
        for &[from, to] in line.points.windows(2).filter_map(|pair| pair.first_chunk()) {
            let arrives = self.trace(from, to, |piece| {
                path.extend((path.last() != Some(&piece.cell)).then_some(piece.cell));
                // Summed as the cost is, so that the two are equal where every cell costs 1.
                if self.even.is_none() {
                    length += self.length_by(&self.terrain.spacing, [from, to], piece.shares);
                }
                true
            });
            debug_assert!(arrives);
            length += self.even.map_or(0.0, |metric| metric.length(offset(from, to)));
            // No stretch may go half way round, or it would be read as going the other way.
            let laps = |axis: usize| periods[axis].map_or(0.0, |len| (to[axis] - from[axis]).abs() / len as f64);
            let parts = (2.001 * laps(0).max(laps(1))) as usize + 1;
            points.extend((1..=parts).map(|part| onto_map(between(from, to, part as f64 / parts as f64))));
        }
        Route::along(points, path, line.cost, length)
    }
}
