//! A measure of the ground, such as a cell's area, for each row and each block of columns.
//!
//! The blocks are as wide as keeps the measure even within them. It is worked out on a lattice that is refined where
//! it bends, and interpolated between.

use gridcleave::Control;

use super::ground::is_near;
use crate::support::Result;

/// How far a cell's measure may be from that of the middle of its block.
const EVEN: f64 = 2e-3;
/// How far the measure may be from what interpolation gives.
const SMOOTH: f64 = 3e-4;

#[derive(Clone, Debug)]
pub(super) struct Blocks<const N: usize> {
    /// Row after row.
    pub(super) entries: Vec<[f64; N]>,
    pub(super) per_row: usize,
    /// A block has 2 to the power of this many columns.
    pub(super) shift: u32,
}

impl<const N: usize> Blocks<N> {
    /// `at` takes a position in cells. Where it gives nothing, which is off the earth, the measure is `otherwise`.
    pub(super) fn of(
        [rows, cols]: [usize; 2],
        at: &dyn Fn(f64, f64) -> Option<[f64; N]>,
        otherwise: [f64; N],
        control: &Control,
    ) -> Result<Self> {
        let mut shift = cols.next_power_of_two().ilog2();
        loop {
            let (per_row, mut pieces) = (cols.div_ceil(1 << shift), Vec::new());
            let survey = Survey { rows, cols, shift, at };
            if survey.refine([0, rows - 1], [0, per_row - 1], &mut pieces).is_ok() {
                control.check_memory((rows * per_row * size_of::<[f64; N]>()) as u64)?;
                let mut blocks = Self { entries: vec![otherwise; rows * per_row], per_row, shift };
                pieces.iter().for_each(|piece| blocks.fill(piece));
                return Ok(blocks);
            }
            shift -= 1;
        }
    }

    fn fill(&mut self, Piece { rows, blocks, corners }: &Piece<N>) {
        for row in rows[0]..=rows[1] {
            let ends = [0, 1].map(|end| mix([corners[0][end], corners[1][end]], *rows, row));
            for block in blocks[0]..=blocks[1] {
                self.entries[row * self.per_row + block] = mix(ends, *blocks, block);
            }
        }
    }
}

/// The first and the last of some rows or blocks.
type Span = [usize; 2];

/// A rectangle within which the measure can be interpolated from that at its corners.
struct Piece<const N: usize> {
    rows: Span,
    blocks: Span,
    corners: [[[f64; N]; 2]; 2],
}

/// The measure differs too much within a block.
struct Uneven;

struct Survey<'a, const N: usize> {
    rows: usize,
    cols: usize,
    shift: u32,
    at: &'a dyn Fn(f64, f64) -> Option<[f64; N]>,
}

impl<const N: usize> Survey<'_, N> {
    fn measure(&self, row: usize, block: usize) -> Result<Option<[f64; N]>, Uneven> {
        let (first, end) = ((block << self.shift) as f64, ((block + 1) << self.shift).min(self.cols) as f64);
        let at = |col: f64| (self.at)(row as f64 + 0.5, col);
        let middle = at(first.midpoint(end));
        if self.shift == 0 {
            return Ok(middle);
        }
        let mut found = middle.into_iter().chain(at(first + 0.5)).chain(at(end - 0.5));
        let Some(usual) = found.next() else { return Ok(None) };
        // With the middle off the earth, a sample at one end may not stand for the rest of the block.
        let is_alone = middle.is_none() && self.shift > 2;
        if is_alone || found.any(|other| !is_near(usual, other, EVEN)) { Err(Uneven) } else { Ok(Some(usual)) }
    }

    fn refine(&self, rows: Span, blocks: Span, pieces: &mut Vec<Piece<N>>) -> Result<(), Uneven> {
        let thirds = |[first, last]: Span| [first, first.midpoint(last), last];
        let (mut samples, down, across) = ([[None; 3]; 3], thirds(rows), thirds(blocks));
        for (row, col) in (0..9).map(|place| (place / 3, place % 3)) {
            samples[row][col] = self.measure(down[row], across[col])?;
        }
        let (height, width) = (rows[1] - rows[0], blocks[1] - blocks[0]);
        // Nine samples of much of a map may all miss what lies between them.
        let is_small = height <= self.rows / 16 && width << self.shift <= self.cols / 16;
        if is_small && samples.as_flattened().iter().all(Option::is_none) {
            return Ok(());
        }
        if let [[Some(top_left), _, Some(top_right)], _, [Some(bottom_left), _, Some(bottom_right)]] = samples {
            let corners = [[top_left, top_right], [bottom_left, bottom_right]];
            let fits = |(place, sample): (usize, &Option<[f64; N]>)| {
                let ends = corners.map(|side| mix(side, blocks, across[place % 3]));
                sample.is_some_and(|exact| is_near(mix(ends, rows, down[place / 3]), exact, SMOOTH))
            };
            if is_small && samples.as_flattened().iter().enumerate().all(fits) {
                pieces.push(Piece { rows, blocks, corners });
                return Ok(());
            }
        }
        for rows in halves(rows) {
            halves(blocks).try_for_each(|blocks| self.refine(rows, blocks, pieces))?;
        }
        Ok(())
    }
}

fn halves([first, last]: Span) -> impl Iterator<Item = Span> {
    let middle = first.midpoint(last);
    [[first, middle], [middle + 1, last]].into_iter().filter(|[first, last]| first <= last)
}

/// What lies at this place between the measures at the two ends of a span.
fn mix<const N: usize>([start, end]: [[f64; N]; 2], [first, last]: Span, place: usize) -> [f64; N] {
    let share = (place - first) as f64 / (last - first).max(1) as f64;
    std::array::from_fn(|index| start[index] + share * (end[index] - start[index]))
}
