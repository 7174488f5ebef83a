//! An input in a form that is easy to build and to change, and the limits that make it legal.

use std::collections::VecDeque;
use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use gridcleave::{Cell, Control, Mask, Raster};

use crate::puzzle::{Crossing, Input};
use crate::{Problem, Puzzle};
use gridcleave_io::Result;

pub(super) const OPEN: u8 = 0;
pub(super) const WALL: u8 = 1;
pub(super) const SEA: u8 = 0;
pub(super) const HIGHEST: u8 = 10;
pub(super) const MOST_BREACHES: usize = 10;
const MOST_ICE: usize = 10_000;

/// The most cells of an input that a person can work through.
pub(super) const SMALL: usize = 64;

/// The legal numbers of rows, and of columns.
pub(super) fn sides(problem: Problem) -> RangeInclusive<usize> {
    match problem {
        Problem::Maze => 2..=1000,
        Problem::CornerMaze | Problem::BudgetMaze => 1..=1000,
        Problem::School => 1..=100,
        Problem::Iceberg => 3..=300,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Board {
    pub(super) problem: Problem,
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// Walls or heights, row by row.
    pub(super) cells: Vec<u8>,
    /// The start and the exit, or K and H.
    pub(super) ends: [Cell; 2],
    pub(super) breaches: usize,
}

impl Board {
    /// A board with its ends in opposite corners.
    pub(super) fn new(problem: Problem, rows: usize, cols: usize, mut value: impl FnMut(usize, usize) -> u8) -> Self {
        let mut cells = Vec::with_capacity(rows * cols);
        for row in 0..rows {
            cells.extend((0..cols).map(|col| value(row, col)));
        }
        Self { problem, rows, cols, cells, ends: corners(rows, cols), breaches: 1 }
    }

    pub(super) fn at(&self, row: usize, col: usize) -> u8 {
        self.cells[row * self.cols + col]
    }

    pub(super) fn set(&mut self, row: usize, col: usize, value: u8) {
        self.cells[row * self.cols + col] = value;
    }

    pub(super) fn place(&self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    pub(super) fn neighbours(&self, place: usize) -> impl Iterator<Item = usize> + use<> {
        let (cols, col) = (self.cols, place % self.cols);
        let (left, right) = ((col > 0).then(|| place - 1), (col + 1 < cols).then_some(place + 1));
        let below = (place + cols < self.cells.len()).then_some(place + cols);
        [place.checked_sub(cols), left, right, below].into_iter().flatten()
    }

    /// Searches breadth first through the cells that `enter` lets in. It is told each cell and the one before it, and
    /// must let none in twice.
    pub(super) fn flood(&self, start: usize, mut enter: impl FnMut(usize, usize) -> bool) {
        let mut queue = VecDeque::from([start]);
        while let Some(place) = queue.pop_front() {
            queue.extend(self.neighbours(place).filter(|&next| enter(next, place)));
        }
    }

    pub(super) fn has_free_ends(&self) -> bool {
        matches!(self.problem, Problem::Maze | Problem::School)
    }

    /// The nearest legal input, if there is one: ends are opened, and an iceberg keeps its largest piece off the border.
    pub(super) fn legal(mut self) -> Option<Self> {
        let sides = sides(self.problem);
        if !sides.contains(&self.rows) || !sides.contains(&self.cols) || !(1..=MOST_BREACHES).contains(&self.breaches) {
            return None;
        }
        if !self.has_free_ends() {
            self.ends = corners(self.rows, self.cols);
        } else if self.ends[0] == self.ends[1] {
            return None;
        }
        if self.problem == Problem::Iceberg {
            return (1..=MOST_ICE).contains(&self.keep_largest_piece()).then_some(self);
        }
        self.ends.into_iter().for_each(|end| self.set(end.row, end.col, OPEN));
        Some(self)
    }

    /// Returns its number of cells.
    fn keep_largest_piece(&mut self) -> usize {
        for (row, line) in self.cells.chunks_mut(self.cols).enumerate() {
            if row == 0 || row == self.rows - 1 {
                line.fill(SEA);
            }
            (line[0], line[self.cols - 1]) = (SEA, SEA);
        }
        let (mut unseen, mut largest) = (self.cells.clone(), Vec::new());
        for start in 0..unseen.len() {
            if std::mem::take(&mut unseen[start]) == SEA {
                continue;
            }
            let mut piece = vec![start];
            self.flood(start, |next, _| {
                let is_new = std::mem::take(&mut unseen[next]) != SEA;
                piece.extend(is_new.then_some(next));
                is_new
            });
            if piece.len() > largest.len() {
                largest = piece;
            }
        }
        largest.iter().for_each(|&place| unseen[place] = self.cells[place]);
        self.cells = unseen;
        largest.len()
    }

    pub(super) fn heights(&self) -> Result<Raster<'static>> {
        Ok(Raster::new(self.rows, self.cols, self.cells.clone())?)
    }

    pub(super) fn answer(&self) -> Result<i64> {
        let crossing =
            || Crossing::new(Mask::from_slice(self.rows, self.cols, &self.cells)?, self.ends[0], self.ends[1]);
        let input = match self.problem {
            Problem::Maze => Input::Maze(crossing()?),
            Problem::CornerMaze | Problem::BudgetMaze => Input::Corners(crossing()?, self.breaches),
            Problem::School => Input::School(crossing()?),
            Problem::Iceberg => Input::Iceberg(self.heights()?),
        };
        Puzzle(input).answer(&Control::default().threads(1))
    }

    fn symbol(&self, place: usize) -> &'static str {
        const NUMBERS: [&str; 11] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
        match self.problem {
            Problem::School if place == self.place(self.ends[0]) => "K",
            Problem::School if place == self.place(self.ends[1]) => "H",
            Problem::School => [".", "#"][usize::from(self.cells[place])],
            _ => NUMBERS[usize::from(self.cells[place])],
        }
    }
}

fn corners(rows: usize, cols: usize) -> [Cell; 2] {
    [Cell::new(0, 0), Cell::new(rows.saturating_sub(1), cols.saturating_sub(1))]
}

/// The input's text.
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.rows, self.cols)?;
        match self.problem {
            Problem::Maze => self.ends.iter().try_for_each(|end| write!(out, "\n{} {}", end.row + 1, end.col + 1))?,
            Problem::BudgetMaze => write!(out, " {}", self.breaches)?,
            _ => {}
        }
        let gap = if matches!(self.problem, Problem::Maze | Problem::Iceberg) { " " } else { "" };
        for place in 0..self.cells.len() {
            out.write_str(if place % self.cols == 0 { "\n" } else { gap })?;
            out.write_str(self.symbol(place))?;
        }
        out.write_char('\n')
    }
}
