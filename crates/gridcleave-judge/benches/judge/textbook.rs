//! The usual solutions of the three problems, as a careful contestant writes them: flat arrays, and no tricks.

use std::collections::VecDeque;

use crate::dinic::Network;

fn words(input: &[u8]) -> std::str::SplitAsciiWhitespace<'_> {
    std::str::from_utf8(input).expect("the input is text").split_ascii_whitespace()
}

fn next_number<'a>(words: &mut impl Iterator<Item = &'a str>) -> usize {
    words.next().and_then(|word| word.parse().ok()).expect("a number comes next")
}

/// The side neighbours of a cell that are on the map.
fn sides(row: usize, col: usize, rows: usize, cols: usize) -> impl Iterator<Item = (usize, usize)> {
    let all = [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
    all.into_iter().filter(move |&(row, col)| row < rows && col < cols)
}

/// 14923: a breadth-first search over two layers, before and after the breach.
pub(crate) fn maze(input: &[u8]) -> i64 {
    let mut words = words(input);
    let [rows, cols, start_row, start_col, exit_row, exit_col] = std::array::from_fn(|_| next_number(&mut words));
    let walls: Vec<bool> = words.map(|word| word == "1").collect();
    let mut steps = vec![[-1i32; 2]; rows * cols];
    steps[(start_row - 1) * cols + start_col - 1][0] = 0;
    let mut queue = VecDeque::from([(start_row - 1, start_col - 1, 0)]);
    while let Some((row, col, used)) = queue.pop_front() {
        let here = steps[row * cols + col][used];
        if (row + 1, col + 1) == (exit_row, exit_col) {
            return here.into();
        }
        for (row, col) in sides(row, col, rows, cols) {
            let used = used + usize::from(walls[row * cols + col]);
            if used < 2 && steps[row * cols + col][used] < 0 {
                steps[row * cols + col][used] = here + 1;
                queue.push_back((row, col, used));
            }
        }
    }
    -1
}

/// 1420: Dinic's maximum flow, with each cell split into an entrance and an exit.
pub(crate) fn school(input: &[u8]) -> i64 {
    const WIDE: i32 = 1 << 20;
    let mut words = words(input);
    let (rows, cols) = (next_number(&mut words), next_number(&mut words));
    let cells: Vec<u8> = words.flat_map(str::bytes).collect();
    let find = |symbol| cells.iter().position(|&cell| cell == symbol).expect("the map has a K and an H");
    let mut network = Network::new(2 * cells.len());
    for cell in (0..cells.len()).filter(|&cell| cells[cell] != b'#') {
        network.add(2 * cell, 2 * cell + 1, 1);
        for next in sides(cell / cols, cell % cols, rows, cols).map(|(row, col)| row * cols + col) {
            if cells[next] != b'#' {
                network.add(2 * cell + 1, 2 * next, WIDE);
            }
        }
    }
    let flow = network.max_flow(2 * find(b'K') + 1, 2 * find(b'H'));
    if flow >= WIDE { -1 } else { flow.into() }
}

/// 2573: every year, a breadth-first search counts the pieces and notes how far each cell sinks.
pub(crate) fn iceberg(input: &[u8]) -> i64 {
    let mut words = words(input);
    let (rows, cols) = (next_number(&mut words), next_number(&mut words));
    let mut heights: Vec<u8> = (0..rows * cols).map(|_| next_number(&mut words) as u8).collect();
    let (mut seen, mut sinking, mut queue) = (vec![false; rows * cols], Vec::new(), VecDeque::new());
    for year in 0.. {
        seen.fill(false);
        let mut pieces = 0;
        for first in 0..rows * cols {
            if heights[first] == 0 || seen[first] {
                continue;
            }
            pieces += 1;
            seen[first] = true;
            queue.push_back((first / cols, first % cols));
            while let Some((row, col)) = queue.pop_front() {
                for (near_row, near_col) in sides(row, col, rows, cols) {
                    let near = near_row * cols + near_col;
                    if heights[near] == 0 {
                        sinking.push(row * cols + col);
                    } else if !seen[near] {
                        seen[near] = true;
                        queue.push_back((near_row, near_col));
                    }
                }
            }
        }
        if pieces >= 2 {
            return year;
        }
        if sinking.is_empty() {
            break;
        }
        sinking.drain(..).for_each(|cell| heights[cell] = heights[cell].saturating_sub(1));
    }
    0
}
