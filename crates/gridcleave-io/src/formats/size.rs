//! A first line that gives a grid's size, as the inputs of puzzles have.

use crate::support::text::{Fields, Line, counted};
use crate::support::{Result, Warnings};

/// The most numbers on a size line.
const MOST_NUMBERS: usize = 4;

/// `ROWS COLS`, with any other whole numbers after them; or `ROWS` alone.
#[derive(Clone, Copy)]
pub(super) struct Size<'a> {
    pub(super) line: Line<'a>,
    pub(super) rows: usize,
    pub(super) cols: Option<usize>,
    /// How many numbers the line holds.
    pub(super) numbers: usize,
}

impl<'a> Size<'a> {
    pub(super) fn of(line: Line<'a>) -> Option<Self> {
        let fields = Fields::of(line.text).take(MOST_NUMBERS + 1);
        let numbers = fields.map(|field| field.parse().ok()).collect::<Option<Vec<usize>>>()?;
        let size = Self { line, rows: *numbers.first()?, cols: numbers.get(1).copied(), numbers: numbers.len() };
        (size.rows > 0 && size.cols != Some(0) && size.numbers <= MOST_NUMBERS).then_some(size)
    }

    pub(super) fn fits(self, rows: usize, cols: usize) -> bool {
        self.rows == rows && self.cols.is_none_or(|stated| stated == cols)
    }

    /// The doubt about one that fits a grid of so many columns, but could be its first row too.
    pub(super) fn doubt(self, cols: usize) -> String {
        let (line, rows) = (self.line.number, counted(self.rows, "row"));
        format!("line {line} could be data or the size, {rows} of {cols}; remove it if it is no data")
    }

    /// Checks it against the grid that follows.
    pub(super) fn check(self, rows: usize, cols: usize, warnings: &mut Warnings) -> Result<()> {
        if !self.fits(rows, cols) {
            let (said, found) = (counted(self.rows, "row"), counted(rows, "row"));
            let width = self.cols.map_or_else(String::new, |cols| format!(" of {cols}"));
            let message = format!("as a size, this says {said}{width}, but what follows is {found} of {cols}");
            return Err(self
                .line
                .error(message + "; correct it as ROWS COLS, remove it, or if it is a row, complete it"));
        }
        if self.numbers > 2 {
            let line = self.line.number;
            warnings.push(format!("line {line} is read as the size, {rows}×{cols}; its other numbers are ignored"));
        }
        Ok(())
    }
}
