//! The cells of one set that lie nearest to another, in a straight line.
//!
//! This is the exact distance transform of Meijster, Roerdink and Hesselink (2000), a row at a time. In each column
//! only the target nearest to the row matters, and along the row the squared distances to those are parabolas, of
//! which the lower envelope is taken. The time is linear in the cells.

use crate::{Cell, Lattice, Mask};

/// The squared distance from a row's cells to a target in this column, which is the nearest from column `first` on.
struct Parabola {
    col: i64,
    lift: i64,
    first: i64,
}

/// The cells of `reached` at the least distance from `targets`, which has a cell.
pub(super) fn nearest(lattice: Lattice, reached: &Mask, targets: &Mask) -> Mask {
    if lattice.is_flat() {
        return on_plane(reached, targets, (1, 1));
    }
    // The map is unrolled by half its size past each seam. Hexagons go by half cells, and their rows are √3 of those apart.
    let ((rows, cols), halves) = (reached.shape(), 1 + usize::from(lattice.is_hex()));
    let margin = |is_joined: bool, len: usize| if is_joined { len / 2 + 1 } else { 0 };
    let (above, left) = (margin(lattice.wrap.joins_rows(), rows), margin(lattice.wrap.joins_columns(), cols));
    let (height, width) = (rows + 2 * above, halves * (cols + 2 * left));
    let position = |row: usize, col: usize, cell: Cell| row * width + halves * col + cell.row % halves;
    let (mut near, mut far) = (Mask::blank(height, width), Mask::blank(height, width));
    reached.cells().for_each(|cell| near.set(position(cell.row + above, cell.col + left, cell)));
    for cell in targets.cells() {
        for row in ((cell.row + above) % rows..height).step_by(rows) {
            let copies = ((cell.col + left) % cols..cols + 2 * left).step_by(cols);
            copies.for_each(|col| far.set(position(row, col, cell)));
        }
    }
    let mut nearest = Mask::blank(rows, cols);
    for cell in on_plane(&near, &far, (if lattice.is_hex() { 3 } else { 1 }, 1)).cells() {
        nearest.set((cell.row - above) * cols + cell.col / halves - left);
    }
    nearest
}

/// As [`nearest`], where the squares of a row's height and a column's width are these `weights`.
fn on_plane(reached: &Mask, targets: &Mask, weights: (i64, i64)) -> Mask {
    let (rows, cols) = reached.shape();
    if cols > rows {
        // The columns' state is then small beside the masks.
        return on_plane(&reached.transposed(), &targets.transposed(), (weights.1, weights.0)).transposed();
    }
    let mut columns = Columns::new(targets);
    let (mut least, mut first_position, mut nearest) = (i64::MAX, 0, Mask::blank(rows, cols));
    let (mut envelope, mut row, mut place) = (Vec::new(), usize::MAX, 0);
    for cell in reached.cells() {
        if cell.row != row {
            (row, place) = (cell.row, 0);
            columns.envelope(row, weights, &mut envelope);
        }
        place += envelope[place + 1..].iter().take_while(|next| next.first <= cell.col as i64).count();
        let distance = weights.1 * (cell.col as i64 - envelope[place].col).pow(2) + envelope[place].lift;
        if distance < least {
            (least, first_position) = (distance, cell.row * cols + cell.col);
        }
        if distance == least {
            nearest.set(cell.row * cols + cell.col);
        }
    }
    let mut farther = Mask::blank(rows, cols);
    farther.fill(0..first_position);
    nearest.without(&farther)
}

/// For each column that has a target: its number, and the rows of its targets before and from the current row on.
struct Columns<'a> {
    targets: &'a Mask,
    columns: Vec<(usize, Option<usize>, Option<usize>)>,
}

impl<'a> Columns<'a> {
    fn new(targets: &'a Mask) -> Self {
        let mut tops = vec![None; targets.cols()];
        for cell in targets.cells() {
            tops[cell.col].get_or_insert(cell.row);
        }
        let columns = tops.into_iter().enumerate().filter(|(_, top)| top.is_some());
        Self { targets, columns: columns.map(|(col, top)| (col, None, top)).collect() }
    }

    /// Rows must be asked for in rising order.
    fn envelope(&mut self, row: usize, (tall, wide): (i64, i64), envelope: &mut Vec<Parabola>) {
        envelope.clear();
        for (col, above, below) in &mut self.columns {
            while let Some(passed) = below.filter(|&below| below < row) {
                *above = Some(passed);
                *below = (passed + 1..self.targets.rows()).find(|&row| self.targets.contains(Cell::new(row, *col)));
            }
            let gaps = [*above, *below].into_iter().flatten().map(|target| target.abs_diff(row) as i64);
            let mut new = Parabola { col: *col as i64, lift: tall * gaps.min().unwrap_or(0).pow(2), first: 0 };
            while let Some(last) = envelope.last() {
                let ahead = wide * (new.col.pow(2) - last.col.pow(2)) + new.lift - last.lift;
                let first = ahead.div_euclid(2 * wide * (new.col - last.col)) + 1;
                if first > last.first {
                    new.first = first;
                    break;
                }
                envelope.pop();
            }
            envelope.push(new);
        }
    }
}
