//! Marks the cells under lines and polygons. Both may reach far beyond the map.

use gridcleave::{Cell, Mask};

use super::georef::Place;
use crate::support::Result;

/// Marks every cell that a line passes through. They are joined by their sides, so as a wall the line holds
/// under every neighbour rule. Tells whether it met the map.
pub(super) fn line(mask: &mut Mask, vertices: &[Place]) -> Result<bool> {
    let (rows, cols) = (mask.rows() as f64, mask.cols() as f64);
    let mut met = false;
    for pair in vertices.windows(2) {
        let (upper, lower) = if pair[0].row <= pair[1].row { (pair[0], pair[1]) } else { (pair[1], pair[0]) };
        if lower.row < 0.0 || upper.row > rows {
            continue;
        }
        for row in index(upper.row, mask.rows())..=index(lower.row, mask.rows()) {
            let (top, bottom) = (row as f64, row as f64 + 1.0);
            let enters = if top <= upper.row { upper.col } else { col_at(upper, lower, top) };
            let leaves = if bottom >= lower.row { lower.col } else { col_at(upper, lower, bottom) };
            if enters.max(leaves) >= 0.0 && enters.min(leaves) <= cols {
                let [first, last] = [enters, leaves].map(|col| Cell::new(row, index(col, mask.cols())));
                mask.insert_rect(first, last)?;
                met = true;
            }
        }
    }
    Ok(met)
}

/// Marks the cells whose centres lie inside an odd number of the rings. Tells whether there was one.
pub(super) fn polygon(mask: &mut Mask, rings: &[Vec<Place>]) -> Result<bool> {
    struct Edge {
        upper: Place,
        lower: Place,
        /// The rows whose centres it passes.
        rows: std::ops::Range<usize>,
    }
    let (rows, cols) = (mask.rows(), mask.cols());
    let sides = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let edges = sides.map(|(&from, &to)| {
        let (upper, lower) = if from.row <= to.row { (from, to) } else { (to, from) };
        Edge { upper, lower, rows: centres_before(upper.row, rows)..centres_before(lower.row, rows) }
    });
    let mut waiting: Vec<Edge> = edges.filter(|edge| !edge.rows.is_empty()).collect();
    waiting.sort_unstable_by_key(|edge| std::cmp::Reverse(edge.rows.start));
    let (mut active, mut crossings, mut met) = (Vec::new(), Vec::new(), false);
    let mut row = waiting.last().map_or(0, |edge| edge.rows.start);
    while !(waiting.is_empty() && active.is_empty()) {
        active.extend(std::iter::from_fn(|| waiting.pop_if(|edge| edge.rows.start == row)));
        crossings.clear();
        crossings
            .extend(active.iter().map(|edge| centres_before(col_at(edge.upper, edge.lower, row as f64 + 0.5), cols)));
        crossings.sort_unstable();
        for &[first, end] in crossings.as_chunks().0.iter().filter(|[first, end]| first < end) {
            mask.insert_rect(Cell::new(row, first), Cell::new(row, end - 1))?;
            met = true;
        }
        row += 1;
        active.retain(|edge| edge.rows.end > row);
    }
    Ok(met)
}

fn col_at(upper: Place, lower: Place, row: f64) -> f64 {
    upper.col + (lower.col - upper.col) * ((row - upper.row) / (lower.row - upper.row))
}

/// The nearest of `count` rows or columns.
fn index(position: f64, count: usize) -> usize {
    (position as usize).min(count - 1)
}

/// How many of `count` rows or columns have their centres before this position.
fn centres_before(position: f64, count: usize) -> usize {
    ((position - 0.5).ceil() as usize).min(count)
}
