//! The cells of one set that lie nearest to another, in a straight line.
//!
//! This is the exact distance transform of Meijster, Roerdink and Hesselink (2000), a row at a time. In each column
//! only the target nearest to the row matters, and along the row the squared distances to those are parabolas, of
//! which the lower envelope is taken. The time is linear in the cells.

use crate::{Cell, Mask};

/// The squared distance from a row's cells to a target in this column, which is the nearest from column `first` on.
struct Parabola {
    col: i64,
    lift: i64,
    first: i64,
}

/// The cells of `reached` at the least distance from `targets`, which has a cell.
pub(super) fn nearest(reached: &Mask, targets: &Mask) -> Mask {
    let (rows, cols) = reached.shape();
    if cols > rows {
        // The columns' state is then small beside the masks.
        return nearest(&reached.transposed(), &targets.transposed()).transposed();
    }
    let mut columns = Columns::new(targets);
    let (mut least, mut first_position, mut nearest) = (i64::MAX, 0, Mask::blank(rows, cols));
    let (mut envelope, mut row, mut place) = (Vec::new(), usize::MAX, 0);
    for cell in reached.cells() {
        if cell.row != row {
            (row, place) = (cell.row, 0);
            columns.envelope(row, &mut envelope);
        }
        place += envelope[place + 1..].iter().take_while(|next| next.first <= cell.col as i64).count();
        let distance = (cell.col as i64 - envelope[place].col).pow(2) + envelope[place].lift;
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
    fn envelope(&mut self, row: usize, envelope: &mut Vec<Parabola>) {
        envelope.clear();
        for (col, above, below) in &mut self.columns {
            while let Some(passed) = below.filter(|&below| below < row) {
                *above = Some(passed);
                *below = (passed + 1..self.targets.rows()).find(|&row| self.targets.contains(Cell::new(row, *col)));
            }
            let gaps = [*above, *below].into_iter().flatten().map(|target| target.abs_diff(row) as i64);
            let mut new = Parabola { col: *col as i64, lift: gaps.min().unwrap_or(0).pow(2), first: 0 };
            while let Some(last) = envelope.last() {
                let ahead = new.col.pow(2) - last.col.pow(2) + new.lift - last.lift;
                let first = ahead.div_euclid(2 * (new.col - last.col)) + 1;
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
