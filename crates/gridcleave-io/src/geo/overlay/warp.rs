//! From positions on one grid to those on another, in any CRS.
//!
//! Projecting a point takes a hundred times as long as reading a cell. So only the corners of blocks are projected, and
//! positions between them are interpolated. A block that bends too much, or has a seam or the earth's edge in it, has
//! each of its rows halved until the pieces are straight.

use std::ops::Range;

use super::conversion::Conversion;
use crate::geo::{Georef, Projection};
use crate::support::Result;

/// The sides that blocks may have, in cells. The first at which most blocks are smooth is taken.
const SIDES: [usize; 4] = [64, 32, 16, 8];
/// How far an interpolated position may be from the true one, in cells of the other grid.
const TOLERANCE: f64 = 1.0 / 128.0;

/// The steps along a block, as a table so that no conversion holds up vector code.
const COUNTS: [f64; SIDES[0] + 1] = {
    let (mut counts, mut count) = ([0.0; SIDES[0] + 1], 0);
    while count < counts.len() {
        (counts[count], count) = (count as f64, count + 1);
    }
    counts
};

/// A row and a column, in which whole numbers are the cells' corners. Both are NaN where there is no such place.
pub(crate) type Position = [f64; 2];

#[derive(Clone, Debug)]
pub(crate) struct Warp {
    from: Georef,
    to: Georef,
    /// Those of both grids, unless they share their coordinates.
    projections: Option<[Projection; 2]>,
    /// The first row and column of the window of `to` that positions count from.
    origin: Position,
    side: usize,
    /// For each block, row after row: its top and bottom corners, if positions may be interpolated between them.
    blocks: Vec<Option<[[Position; 2]; 2]>>,
}

impl Warp {
    /// A grid that states no CRS is taken to have the other's.
    pub(crate) fn between(from: &Georef, to: &Georef) -> Result<Self> {
        let differs =
            |crs: &&_| to.is_on_earth() && from.is_on_earth() && !from.system().is_some_and(|own| own.is_same(crs));
        let conversion = to.system().filter(differs).map(|crs| Conversion::between(from, crs)).transpose()?;
        let projections = conversion.map(|Conversion { map, source, .. }| [map, source]);
        let mut warp =
            Self { from: from.clone(), to: to.clone(), projections, origin: [0.0; 2], side: 0, blocks: Vec::new() };
        for side in SIDES {
            warp.side = side;
            warp.blocks = warp.blocks();
            if 16 * warp.blocks.iter().filter(|block| block.is_none()).count() <= warp.blocks.len() {
                break;
            }
        }
        Ok(warp)
    }

    fn spans(&self, size: usize) -> impl Iterator<Item = Range<usize>> {
        (0..size).step_by(self.side).map(move |first| first..size.min(first + self.side))
    }

    fn blocks(&self) -> Vec<Option<[[Position; 2]; 2]>> {
        let [downs, acrosses] = [self.from.rows(), self.from.cols()].map(|size| Vec::from_iter(self.spans(size)));
        let corners = |row: usize| {
            let cols = acrosses.iter().map(|cols| cols.start).chain([self.from.cols()]);
            Vec::from_iter(cols.map(|col| self.exact([row as f64, col as f64])))
        };
        let (mut blocks, mut bottom) = (Vec::new(), corners(0));
        for rows in &downs {
            let top = std::mem::replace(&mut bottom, corners(rows.end));
            for (place, cols) in acrosses.iter().enumerate() {
                let block = [[top[place], top[place + 1]], [bottom[place], bottom[place + 1]]];
                // The bends along the two axes may cancel in the middle.
                let is_smooth = [[0.5, 0.5], [0.0, 0.5], [0.5, 0.0]].into_iter().all(|[down, across]| {
                    let [top, bottom] = block.map(|[left, right]| towards(left, right, across));
                    let along = |span: &Range<usize>, share: f64| span.start as f64 + share * span.len() as f64;
                    is_near(towards(top, bottom, down), self.exact([along(rows, down), along(cols, across)]))
                });
                blocks.push(is_smooth.then_some(block));
            }
        }
        blocks
    }

    /// From now on, positions count from this row and column of the other grid.
    pub(crate) fn start_at(&mut self, row: usize, col: usize) {
        self.origin = [row as f64, col as f64];
    }

    /// The warp back, from the window that has this shape.
    pub(crate) fn reversed(&self, rows: usize, cols: usize) -> Result<Self> {
        Self::between(&self.to.cropped(self.origin[0] as usize, self.origin[1] as usize, rows, cols), &self.from)
    }

    /// The shape of the grid that it leads from.
    pub(crate) fn shape(&self) -> (usize, usize) {
        (self.from.rows(), self.from.cols())
    }

    fn exact(&self, [row, col]: Position) -> Position {
        let point = Some(self.from.point(row, col));
        let point = match &self.projections {
            Some([from, to]) => point.and_then(|point| to.reach(from.locate(point)?)),
            None => point,
        };
        let Some(mut point) = point else { return [f64::NAN; 2] };
        if self.to.is_lonlat() {
            let middle = self.to.point(self.to.rows() as f64 / 2.0, self.to.cols() as f64 / 2.0);
            let turn = 360.0 / self.to.degrees_per_unit();
            point = point.moved(turn * ((middle.x - point.x) / turn).round());
        }
        let place = self.to.place(point);
        [place.row, place.col]
    }

    /// The position of one point.
    pub(crate) fn at(&self, position: Position) -> Position {
        self.in_window(self.exact(position))
    }

    fn in_window(&self, [row, col]: Position) -> Position {
        [row - self.origin[0], col - self.origin[1]]
    }

    /// The positions of a row's centres.
    pub(crate) fn centres(&self, row: usize) -> Vec<Position> {
        self.line(row as f64 + 0.5, 0.5, self.from.cols())
    }

    /// The positions of the corners along the top of a row, or below the last one.
    pub(crate) fn corners(&self, row: usize) -> Vec<Position> {
        self.line(row as f64, 0.0, self.from.cols() + 1)
    }

    fn line(&self, row: f64, inset: f64, count: usize) -> Vec<Position> {
        let (rows, cols) = self.shape();
        let top = (row as usize).min(rows - 1) / self.side * self.side;
        let down = (row - top as f64) / self.side.min(rows - top) as f64;
        let mut line = vec![[0.0; 2]; count];
        for (span, block) in self.spans(cols).zip(&self.blocks[top / self.side * cols.div_ceil(self.side)..]) {
            let piece = &mut line[span.start..if span.end == cols { count } else { span.end }];
            let Some([top, bottom]) = block else {
                let (first, last) = (span.start as f64 + inset, piece.len() - 1);
                (piece[0], piece[last]) = (self.at([row, first]), self.at([row, first + last as f64]));
                self.halve([row, first], piece);
                continue;
            };
            let [left, right] = [0, 1].map(|side| towards(top[side], bottom[side], down));
            let step = [0, 1].map(|axis| (right[axis] - left[axis]) / span.len() as f64);
            let first = [0, 1].map(|axis| left[axis] - self.origin[axis] + inset * step[axis]);
            for (position, count) in piece.iter_mut().zip(&COUNTS) {
                *position = [first[0] + count * step[0], first[1] + count * step[1]];
            }
        }
        line
    }

    /// Fills in a piece of a row, whose ends are known and which starts at `first`.
    fn halve(&self, first: Position, piece: &mut [Position]) {
        let (last, middle) = (piece.len() - 1, piece.len() / 2);
        if last < 2 {
            return;
        }
        let ends = [piece[0], piece[last]];
        let straight = |place: usize| towards(ends[0], ends[1], place as f64 / last as f64);
        let halfway = [first[0], first[1] + middle as f64];
        piece[middle] = self.at(halfway);
        if is_near(straight(middle), piece[middle]) && last <= 16 {
            (1..last).for_each(|place| piece[place] = straight(place));
        } else {
            self.halve(first, &mut piece[..=middle]);
            self.halve(halfway, &mut piece[middle..]);
        }
    }

    /// The rows and columns of the other grid that lie under this one, with a cell to spare. They are empty if it misses.
    pub(crate) fn window(&self) -> [Range<usize>; 2] {
        let [low, high] = self.bounds(0..self.from.rows());
        [(0, self.to.rows()), (1, self.to.cols())].map(|(axis, size)| {
            let meets = low[axis] < size as f64 && high[axis] > 0.0;
            if meets { spanned(low[axis], high[axis], size) } else { 0..0 }
        })
    }

    /// Likewise, the rows of a window of this height that lie under some rows. There is at least one.
    pub(crate) fn rows_under(&self, rows: Range<usize>, height: usize) -> Range<usize> {
        let [[low, _], [high, _]] = self.bounds(rows);
        spanned(low, high, height)
    }

    /// The least and the greatest position in the blocks that these rows meet.
    fn bounds(&self, rows: Range<usize>) -> [Position; 2] {
        let (mut low, mut high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
        let mut take = |position: Position| {
            low = [0, 1].map(|axis| low[axis].min(position[axis]));
            high = [0, 1].map(|axis| high[axis].max(position[axis]));
        };
        let all = self.spans(self.from.rows()).zip(self.blocks.chunks(self.from.cols().div_ceil(self.side)));
        for (rows, blocks) in all.take(rows.end.div_ceil(self.side)).skip(rows.start / self.side) {
            blocks.iter().flatten().flatten().flatten().for_each(|&corner| take(self.in_window(corner)));
            if blocks.contains(&None) {
                rows.clone().chain([rows.end]).flat_map(|row| self.corners(row)).for_each(&mut take);
                rows.flat_map(|row| self.centres(row)).for_each(&mut take);
            }
        }
        [low, high]
    }

    /// About what share of this grid lies on the other.
    pub(crate) fn reach(&self) -> f64 {
        const SAMPLES: usize = 24;
        let centre = |sample: usize, size: usize| (sample * (size - 1) / (SAMPLES - 1)) as f64 + 0.5;
        let is_on = |&sample: &usize| {
            let [row, col] =
                self.exact([centre(sample / SAMPLES, self.from.rows()), centre(sample % SAMPLES, self.from.cols())]);
            (0.0..=self.to.rows() as f64).contains(&row) && (0.0..=self.to.cols() as f64).contains(&col)
        };
        (0..SAMPLES * SAMPLES).filter(is_on).count() as f64 / (SAMPLES * SAMPLES) as f64
    }
}

/// The cells from one position to another along an axis, with one to spare at each end; or else the nearest.
fn spanned(low: f64, high: f64, size: usize) -> Range<usize> {
    let first = ((low - 1.0) as usize).min(size - 1);
    first..((high + 2.0) as usize).clamp(first + 1, size)
}

fn towards(from: Position, to: Position, share: f64) -> Position {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}

fn is_near(one: Position, other: Position) -> bool {
    (0..2).all(|axis| (one[axis] - other[axis]).abs() <= TOLERANCE)
}
