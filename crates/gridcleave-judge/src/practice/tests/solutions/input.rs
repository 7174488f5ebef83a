//! Reads an input strictly, and panics unless it is within its problem's limits.

use super::{Slip, sides};

pub(crate) struct Input {
    pub(crate) problem: u32,
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// Heights, or 1 for a wall.
    pub(crate) cells: Vec<i32>,
    pub(crate) start: usize,
    pub(crate) exit: usize,
    pub(crate) breaches: usize,
}

fn numbers(line: Option<&str>, count: usize) -> Vec<usize> {
    let numbers = Vec::from_iter(line.unwrap().split(' ').map(|word| word.parse().unwrap()));
    assert_eq!(numbers.len(), count);
    numbers
}

impl Input {
    pub(crate) fn read(problem: u32, text: &str) -> Self {
        let mut lines = text.strip_suffix('\n').unwrap().split('\n');
        let head = numbers(lines.next(), if problem == 14442 { 3 } else { 2 });
        let (rows, cols, breaches) = (head[0], head[1], head.get(2).copied().unwrap_or(1));
        let (mut start, mut exit, mut cells) = (0, rows * cols - 1, Vec::new());
        if problem == 14923 {
            [start, exit] = [(); 2].map(|()| {
                let end = numbers(lines.next(), 2);
                assert!((1..=rows).contains(&end[0]) && (1..=cols).contains(&end[1]), "{text}");
                (end[0] - 1) * cols + end[1] - 1
            });
        }
        for (row, line) in lines.enumerate() {
            match problem {
                14923 | 2573 => cells.extend(numbers(Some(line), cols).into_iter().map(|number| number as i32)),
                1420 => cells.extend(line.chars().map(|symbol| ".KH#".find(symbol).unwrap() as i32 / 3)),
                _ => cells.extend(line.bytes().map(|digit| i32::from(digit - b'0'))),
            }
            assert_eq!(cells.len(), (row + 1) * cols);
        }
        if problem == 1420 {
            let symbols = String::from_iter(text.lines().skip(1));
            assert_eq!((symbols.matches('K').count(), symbols.matches('H').count()), (1, 1), "{text}");
            (start, exit) = (symbols.find('K').unwrap(), symbols.find('H').unwrap());
        }
        let input = Self { problem, rows, cols, cells, start, exit, breaches };
        assert!(input.is_legal(), "{text}");
        input
    }

    fn is_legal(&self) -> bool {
        let Self { rows, cols, ref cells, start, exit, breaches, .. } = *self;
        let sized = |least, most| least <= rows.min(cols) && rows.max(cols) <= most && cells.len() == rows * cols;
        let is_maze = || cells.iter().all(|&cell| cell <= 1) && cells[start] == 0 && cells[exit] == 0;
        match self.problem {
            14923 => sized(2, 1000) && is_maze() && start != exit,
            1420 => sized(1, 100),
            2573 => sized(3, 300) && self.is_one_iceberg(),
            _ => sized(1, 1000) && is_maze() && (1..=10).contains(&breaches),
        }
    }

    fn is_one_iceberg(&self) -> bool {
        let ice = Vec::from_iter((0..self.cells.len()).filter(|&cell| self.cells[cell] > 0));
        ice.iter().all(|&cell| self.cells[cell] <= 10 && !sides(self, cell, Slip::Nothing).contains(&None))
            && ice.len() <= 10_000
            && super::iceberg::pieces(self, &self.cells, &ice, Slip::Nothing) == Some(1)
    }
}
