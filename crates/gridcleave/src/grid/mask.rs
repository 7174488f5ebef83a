//! A set of cells, at a bit a cell.

use std::fmt;
use std::ops::Range;

use super::{Cell, cell_count, check_cell, check_len, check_shape};
use crate::Result;

/// A set of cells of a map, at a bit a cell.
///
/// ```
/// use gridcleave::{Cell, Mask};
///
/// let mut mask = Mask::new(3, 4)?;
/// mask.insert(Cell::new(0, 0))?;
/// assert_eq!(mask.grown(1).count(), 4);
/// assert_eq!(mask, Mask::from_fn(3, 4, |cell| cell.row + cell.col == 0)?);
/// # Ok::<(), gridcleave::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Mask {
    rows: usize,
    cols: usize,
    /// Row after row with no gaps, and a spare word. Bits past the last cell are 0.
    words: Vec<u64>,
}

impl Mask {
    /// No cells, on a map of this shape.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        cell_count(rows, cols).map(|_| Self::blank(rows, cols))
    }

    /// The cells whose entries, given row after row, are not `false` or 0.
    pub fn from_slice<T: Copy + Default + PartialEq>(rows: usize, cols: usize, entries: &[T]) -> Result<Self> {
        check_len(rows, cols, entries.len())?;
        let mut mask = Self::blank(rows, cols);
        mask.add_where(0, entries, |entry| entry != T::default());
        Ok(mask)
    }

    /// The cells that pass the test.
    pub fn from_fn(rows: usize, cols: usize, mut test: impl FnMut(Cell) -> bool) -> Result<Self> {
        let mut mask = Self::new(rows, cols)?;
        for row in 0..rows {
            for col in (0..cols).filter(|&col| test(Cell::new(row, col))) {
                mask.set(row * cols + col);
            }
        }
        Ok(mask)
    }

    /// The map's number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The map's number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether the cell is in the set. One off the map is not.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols && self.get(cell.row * self.cols + cell.col)
    }

    /// The number of cells in the set.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set has no cell.
    pub fn is_empty(&self) -> bool {
        self.blank_words() == self.words.len()
    }

    /// The cells, by row and then column.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let (mut row, mut first) = (0, 0);
        self.positions().map(move |position| {
            if position >= first + self.cols {
                row = position / self.cols;
                first = row * self.cols;
            }
            Cell::new(row, position - first)
        })
    }

    /// For every cell of the map, row after row, whether it is in the set.
    pub fn to_bools(&self) -> Vec<bool> {
        let mut bytes = Vec::with_capacity(self.words.len());
        bytes.extend(self.words.iter().map(|word| word.to_le_bytes().map(|bits| spread(bits).to_le_bytes())));
        bytes.into_flattened().into_flattened().into_iter().take(self.rows * self.cols).map(|byte| byte != 0).collect()
    }

    /// Adds a cell, which must be on the map.
    pub fn insert(&mut self, cell: Cell) -> Result<()> {
        check_cell(cell, self.shape()).map(|()| self.set(cell.row * self.cols + cell.col))
    }

    /// Adds the rectangle with these opposite corners, both included and both on the map.
    pub fn insert_rect(&mut self, corner: Cell, opposite: Cell) -> Result<()> {
        check_cell(corner, self.shape())?;
        check_cell(opposite, self.shape())?;
        let (left, right) = (corner.col.min(opposite.col), corner.col.max(opposite.col));
        for row in corner.row.min(opposite.row)..=corner.row.max(opposite.row) {
            self.fill(row * self.cols + left..row * self.cols + right + 1);
        }
        Ok(())
    }

    /// Adds the cells of another mask of the same shape.
    pub fn union_with(&mut self, other: &Mask) -> Result<()> {
        self.combine(other, |ours, theirs| ours | theirs)
    }

    /// Keeps only the cells that are also in another mask of the same shape.
    pub fn intersect_with(&mut self, other: &Mask) -> Result<()> {
        self.combine(other, |ours, theirs| ours & theirs)
    }

    /// Removes the cells of another mask of the same shape.
    pub fn subtract(&mut self, other: &Mask) -> Result<()> {
        self.combine(other, |ours, theirs| ours & !theirs)
    }

    /// The set grown by `margin` cells in all eight directions, up to the map's edge.
    #[must_use]
    pub fn grown(&self, margin: usize) -> Mask {
        let (rows, cols) = self.shape();
        let mut grown = Self::blank(rows, cols);
        let (reach, mut filled) = (margin.min(cols), 0);
        for Cell { row, col } in self.cells() {
            let end = row * cols + (col + reach + 1).min(cols);
            grown.fill(filled.max(row * cols + col.saturating_sub(reach))..end);
            filled = end;
        }
        // Each round lays the set over itself some rows up and down, and so doubles the margin.
        let (margin, mut done) = (margin.min(rows - 1), 0);
        while done < margin {
            let jump = (done + 1).min(margin - done);
            let shift = (jump * cols) as isize;
            let moved = grown.shifted(shift).zip(&grown.shifted(-shift), |up, down| up | down);
            grown = grown.zip(&moved, |ours, moved| ours | moved);
            done += jump;
        }
        grown
    }

    /// [`Mask::new`] for a shape that is known to be good.
    pub(crate) fn blank(rows: usize, cols: usize) -> Self {
        Self { rows, cols, words: vec![0; (rows * cols).div_ceil(64) + 1] }
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// Whether the set has the cell at `row * cols + col`.
    pub(crate) fn get(&self, position: usize) -> bool {
        (self.words[position / 64] >> (position % 64)) & 1 != 0
    }

    pub(crate) fn set(&mut self, position: usize) {
        self.words[position / 64] |= 1 << (position % 64);
    }

    pub(crate) fn unset(&mut self, position: usize) {
        self.words[position / 64] &= !(1 << (position % 64));
    }

    pub(crate) fn put(&mut self, position: usize, is_in: bool) {
        if is_in { self.set(position) } else { self.unset(position) }
    }

    /// `row * cols + col` of each cell, rising.
    pub(crate) fn positions(&self) -> impl Iterator<Item = usize> + '_ {
        let words = self.words.iter().enumerate().skip(self.blank_words());
        words.flat_map(|(index, &word)| bits_of(word).map(move |bit| 64 * index + bit))
    }

    /// As [`Mask::positions`], for an iterator that must own the mask.
    pub(crate) fn into_positions(self) -> impl Iterator<Item = usize> {
        let blank = self.blank_words();
        let words = self.words.into_iter().enumerate().skip(blank);
        words.flat_map(|(index, word)| bits_of(word).map(move |bit| 64 * index + bit))
    }

    /// How many of the first words have no cell, in whole blocks so that it compiles to vector code.
    fn blank_words(&self) -> usize {
        let blank = self.words.chunks(64).take_while(|words| words.iter().fold(0, |all, word| all | word) == 0);
        self.words.len().min(64 * blank.count())
    }

    /// The 64 cells from this position on.
    pub(crate) fn window(&self, position: usize) -> u64 {
        let pair = u128::from(self.words[position / 64]) | u128::from(self.words[position / 64 + 1]) << 64;
        (pair >> (position % 64)) as u64
    }

    fn add_window(&mut self, position: usize, bits: u64) {
        let pair = u128::from(bits) << (position % 64);
        self.words[position / 64] |= pair as u64;
        self.words[position / 64 + 1] |= (pair >> 64) as u64;
    }

    pub(crate) fn fill(&mut self, positions: Range<usize>) {
        for position in positions.clone().step_by(64) {
            self.add_window(position, u64::MAX >> (64 - (positions.end - position).min(64)));
        }
    }

    /// Adds the cells, from position `first` on, whose entries pass the test.
    pub(crate) fn add_where<T: Copy>(&mut self, first: usize, entries: &[T], test: impl Fn(T) -> bool) {
        for (block, entries) in entries.chunks(64).enumerate() {
            let mut passed = [0u8; 64];
            passed.iter_mut().zip(entries).for_each(|(passed, &entry)| *passed = u8::from(test(entry)));
            // The multiplication gathers the low bits of eight bytes into the top byte.
            let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let bits = passed.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight));
            self.add_window(first + 64 * block, bits);
        }
    }

    /// Two masks of one shape, word by word. The rule must keep 0 where both are 0.
    pub(crate) fn zip(&self, other: &Mask, rule: impl Fn(u64, u64) -> u64) -> Mask {
        let words = self.words.iter().zip(&other.words).map(|(&ours, &theirs)| rule(ours, theirs)).collect();
        Self { words, ..*self }
    }

    pub(crate) fn union(&self, other: &Mask) -> Mask {
        self.zip(other, |ours, theirs| ours | theirs)
    }

    pub(crate) fn intersection(&self, other: &Mask) -> Mask {
        self.zip(other, |ours, theirs| ours & theirs)
    }

    pub(crate) fn without(&self, other: &Mask) -> Mask {
        self.zip(other, |ours, theirs| ours & !theirs)
    }

    /// Whether the two have a cell in common.
    pub(crate) fn meets(&self, other: &Mask) -> bool {
        self.words.iter().zip(&other.words).any(|(ours, theirs)| ours & theirs != 0)
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Adds `len` cells of another mask, from its position `from` on, at position `to`.
    #[inline]
    pub(crate) fn add_from(&mut self, other: &Mask, from: usize, to: usize, len: usize) {
        for done in (0..len).step_by(64) {
            self.add_window(to + done, other.window(from + done) & u64::MAX >> (64 - (len - done).min(64)));
        }
    }

    /// The same cells on a map that is wider by `margin` all round.
    pub(crate) fn framed(&self, margin: usize) -> Mask {
        let (rows, cols) = self.shape();
        let mut framed = Self::blank(rows + 2 * margin, cols + 2 * margin);
        (0..rows).for_each(|row| framed.add_from(self, row * cols, (row + margin) * framed.cols + margin, cols));
        framed
    }

    /// The set with rows and columns exchanged.
    pub(crate) fn transposed(&self) -> Mask {
        let (rows, cols) = self.shape();
        let mut transposed = Self::blank(cols, rows);
        for (top, left) in (0..rows).step_by(64).flat_map(|top| (0..cols).step_by(64).map(move |left| (top, left))) {
            let mut block = [0; 64];
            block.iter_mut().zip(top..rows).for_each(|(line, row)| *line = self.window(row * cols + left));
            // Each round swaps the two off-diagonal quarters of every square, and then halves the squares.
            for half in [32, 16, 8, 4, 2, 1] {
                let low = u64::MAX / ((1 << half) + 1);
                for line in (0..64).filter(|line| line & half == 0) {
                    let swapped = (block[line] >> half ^ block[line | half]) & low;
                    block[line] ^= swapped << half;
                    block[line | half] ^= swapped;
                }
            }
            (left..cols).zip(block).for_each(|(col, line)| transposed.add_window(col * rows + top, line));
        }
        transposed
    }

    /// The cells that are not in the set.
    pub(crate) fn inverse(&self) -> Mask {
        Self { words: self.words.iter().map(|word| !word).collect(), ..*self }.trimmed()
    }

    /// With no bit past the last cell.
    fn trimmed(mut self) -> Mask {
        let cells = self.rows * self.cols;
        self.words[cells / 64] &= (1 << (cells % 64)) - 1;
        self.words[cells / 64 + 1..].fill(0);
        self
    }

    /// The cells whose position plus `offset` is in the set.
    pub(crate) fn shifted(&self, offset: isize) -> Mask {
        let mut shifted = Self::blank(self.rows, self.cols);
        let (skipped, bits) = (offset >> 6, offset & 63);
        let moved = |(low, high): (&u64, &u64)| low >> bits | high << 1 << (63 - bits);
        let from = self.words.get(skipped.max(0) as usize..).unwrap_or(&[]);
        let to = (-skipped).max(0) as usize;
        if let Some(word) = shifted.words.get_mut(to.wrapping_sub(1)) {
            *word = moved((&0, &self.words[0]));
        }
        let pairs = from.iter().zip(from.get(1..).unwrap_or(&[]));
        shifted
            .words
            .get_mut(to..)
            .unwrap_or(&mut [])
            .iter_mut()
            .zip(pairs)
            .for_each(|(word, pair)| *word = moved(pair));
        shifted.trimmed()
    }

    /// The first position after this one that is in the set. There must be one.
    #[inline(always)]
    pub(crate) fn next_after(&self, position: usize) -> usize {
        let (mut index, mut word) = (position / 64, self.words[position / 64] & (!1 << (position % 64)));
        while word == 0 {
            index += 1;
            word = self.words[index];
        }
        64 * index + word.trailing_zeros() as usize
    }

    /// The last position before this one that is in the set. There must be one.
    #[inline(always)]
    pub(crate) fn last_before(&self, position: usize) -> usize {
        let (mut index, mut word) = (position / 64, self.words[position / 64] & !(u64::MAX << (position % 64)));
        while word == 0 {
            index -= 1;
            word = self.words[index];
        }
        64 * index + word.ilog2() as usize
    }

    fn combine(&mut self, other: &Mask, rule: impl Fn(u64, u64) -> u64) -> Result<()> {
        check_shape("a mask", other.shape(), self.shape())?;
        self.words.iter_mut().zip(&other.words).for_each(|(ours, &theirs)| *ours = rule(*ours, theirs));
        Ok(())
    }
}

/// The places of a word's set bits, rising.
pub(crate) fn bits_of(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Eight bits as eight bytes of 0 or 1.
pub(super) fn spread(bits: u8) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    ((((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7) & ONES
}

impl fmt::Debug for Mask {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Mask({}×{}, {} cells)", self.rows, self.cols, self.count())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growth_and_shifts_match_their_definitions() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..400 {
            let (rows, cols, margin) = (rng.usize(1..14), rng.usize(1..90), rng.usize(0..16));
            let mask = Mask::from_fn(rows, cols, |_| rng.u8(..) < 3).unwrap();
            let near = |cell: Cell| {
                mask.cells().any(|seed| seed.row.abs_diff(cell.row).max(seed.col.abs_diff(cell.col)) <= margin)
            };
            assert_eq!(mask.grown(margin), Mask::from_fn(rows, cols, near).unwrap());
            assert_eq!(Mask::from_slice(rows, cols, &mask.to_bools()).unwrap(), mask);
            let (offset, cells) = (rng.isize(-1400..1400) / rng.isize(1..20), rows * cols);
            let moved = |cell: Cell| {
                (cell.row * cols + cell.col).checked_add_signed(offset).is_some_and(|at| at < cells && mask.get(at))
            };
            assert_eq!(mask.shifted(offset), Mask::from_fn(rows, cols, moved).unwrap());
            assert_eq!(
                mask.transposed(),
                Mask::from_fn(cols, rows, |at| mask.contains((at.col, at.row).into())).unwrap()
            );
            assert_eq!(mask.grown(usize::MAX).count(), if mask.is_empty() { 0 } else { rows * cols });
        }
    }
}
