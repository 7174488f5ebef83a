//! The usual solutions of the three problems, as a careful contestant writes them: flat arrays, and no tricks.

use std::collections::VecDeque;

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

const NONE: u32 = u32::MAX;

/// Arc `n ^ 1` is the reverse of arc `n`.
struct Arc {
    head: u32,
    next: u32,
    room: i32,
}

struct Network {
    arcs: Vec<Arc>,
    first: Vec<u32>,
    current: Vec<u32>,
    level: Vec<u32>,
}

impl Network {
    fn new(nodes: usize) -> Self {
        Self { arcs: Vec::new(), first: vec![NONE; nodes], current: Vec::new(), level: vec![NONE; nodes] }
    }

    fn add(&mut self, tail: usize, head: usize, room: i32) {
        for (tail, head, room) in [(tail, head, room), (head, tail, 0)] {
            self.arcs.push(Arc { head: head as u32, next: self.first[tail], room });
            self.first[tail] = self.arcs.len() as u32 - 1;
        }
    }

    fn max_flow(&mut self, source: usize, sink: usize) -> i32 {
        let mut flow = 0;
        while self.find_levels(source, sink) {
            self.current.clone_from(&self.first);
            while let pushed @ 1.. = self.push(source, sink, i32::MAX) {
                flow += pushed;
            }
        }
        flow
    }

    fn find_levels(&mut self, source: usize, sink: usize) -> bool {
        self.level.fill(NONE);
        self.level[source] = 0;
        let mut queue = VecDeque::from([source]);
        while let Some(node) = queue.pop_front() {
            let mut index = self.first[node];
            while let Some(arc) = self.arcs.get(index as usize) {
                if arc.room > 0 && self.level[arc.head as usize] == NONE {
                    self.level[arc.head as usize] = self.level[node] + 1;
                    queue.push_back(arc.head as usize);
                }
                index = arc.next;
            }
        }
        self.level[sink] != NONE
    }

    fn push(&mut self, node: usize, sink: usize, limit: i32) -> i32 {
        if node == sink {
            return limit;
        }
        while let Some(&Arc { head, next, room }) = self.arcs.get(self.current[node] as usize) {
            if room > 0 && self.level[head as usize] == self.level[node] + 1 {
                let pushed = self.push(head as usize, sink, limit.min(room));
                if pushed > 0 {
                    let index = self.current[node] as usize;
                    self.arcs[index].room -= pushed;
                    self.arcs[index ^ 1].room += pushed;
                    return pushed;
                }
            }
            self.current[node] = next;
        }
        0
    }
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
