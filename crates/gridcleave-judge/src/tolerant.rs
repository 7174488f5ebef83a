//! The careful way through a judge's input: it takes what people paste, and shows the line of any fault.

use std::ops::RangeInclusive;

use gridcleave::{Cell, MAX_CELLS, Mask, Raster};

use gridcleave_io::front::text::{Line, counted, decode, filled_lines, quoted};
use gridcleave_io::{Error, Result};

use crate::Problem;
use crate::puzzle::{Crossing, Input};

const SEPARATORS: [char; 5] = [' ', '\t', ',', ';', '"'];

pub(super) fn parse(problem: Problem, bytes: &[u8]) -> Result<Input> {
    let text = decode(bytes)?;
    let mut lines = Vec::from_iter(filled_lines(&text));
    lines.reverse();
    let head = if problem == Problem::BudgetMaze { "N M K" } else { "N M" };
    let empty = || Error::new(format!("the input is empty; it starts with a line {head}"));
    let (&last, &first) = lines.first().zip(lines.last()).ok_or_else(empty)?;
    if !could_be_head(problem, first, lines.len() == 1) {
        return Err(first.error(format_args!("the input must start with a line {head}, and this is not one")));
    }
    let mut reader = Reader { lines, current: Line { number: 0, text: "" }, last };
    let rows = reader.number("the number of rows, N,", 1..=MAX_CELLS)?;
    let cols = reader.number("the number of columns, M,", 1..=MAX_CELLS)?;
    Ok(match problem {
        Problem::Maze => Input::Maze(reader.maze(rows, cols)?),
        Problem::School => Input::School(reader.school(rows, cols)?),
        Problem::Iceberg => {
            Input::Iceberg(reader.numbers(rows, cols, i32::MAX, "a height is a whole number from 0")?)
        }
        Problem::CornerMaze => Input::Corners(reader.corners(rows, cols)?, 1),
        Problem::BudgetMaze => {
            let breaches = reader.number("the number of walls that may break, K,", 0..=MAX_CELLS)?;
            Input::Corners(reader.corners(rows, cols)?, breaches)
        }
    })
}

fn shown(symbol: char) -> String {
    format!("'{}'", symbol.escape_debug())
}

/// Whether the first line has as many words as a head. If not, it is most likely a row, of an input that lost its head.
fn could_be_head(problem: Problem, line: Line<'_>, is_all: bool) -> bool {
    let words = line.text.split_whitespace().count();
    let allowed = match problem {
        Problem::Maze => 1..=6,
        Problem::School | Problem::Iceberg => 1..=2,
        Problem::CornerMaze => 2..=2,
        Problem::BudgetMaze => 3..=3,
    };
    let is_row = line.text.trim_start().starts_with(['.', '#', 'K', 'H']);
    !is_row && (allowed.contains(&words) || (is_all && words > *allowed.end()))
}

struct Reader<'a> {
    /// What is left, with the next line last.
    lines: Vec<Line<'a>>,
    /// The line of the last number that was read.
    current: Line<'a>,
    last: Line<'a>,
}

impl<'a> Reader<'a> {
    /// The next word, as a number in this range.
    fn number(&mut self, what: &str, range: RangeInclusive<usize>) -> Result<usize> {
        let line = self.lines.pop().ok_or_else(|| self.last.error(format_args!("the input ends before {what}")))?;
        let word = line.text.split_whitespace().next().unwrap_or("");
        let rest = &line.text.trim_start()[word.len()..];
        let whole = self.whole(line);
        let number = word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most, found) = (range.start(), range.end(), quoted(word));
            whole.error_at(word, format_args!("{what} must be a whole number from {least} to {most}, not {found}"))
        })?;
        if !rest.trim().is_empty() {
            self.lines.push(Line { text: rest, ..line });
        }
        self.current = whole;
        Ok(number)
    }

    /// All of the line that this is the rest of.
    fn whole(&self, line: Line<'a>) -> Line<'a> {
        if line.number == self.current.number { self.current } else { line }
    }

    /// The rows, from the top. Where all of them were pasted as one line, that is split into rows of `words` words.
    fn rows(&mut self, rows: usize, words: usize) -> Vec<Line<'a>> {
        if let [line] = self.lines[..]
            && Some(line.text.split_whitespace().count()) == rows.checked_mul(words)
        {
            let offset = |word: &str| word.as_ptr() as usize - line.text.as_ptr() as usize;
            let starts =
                Vec::from_iter(line.text.split_whitespace().step_by(words).map(offset).chain([line.text.len()]));
            return starts.windows(2).map(|pair| Line { text: &line.text[pair[0]..pair[1]], ..line }).collect();
        }
        self.lines.drain(..).rev().collect()
    }

    fn check_count(&self, body: &[Line<'_>], rows: usize) -> Result<()> {
        match body.get(rows) {
            Some(extra) => Err(extra.error(format_args!("N is {rows}, so this row is one too many"))),
            None if body.len() < rows => Err(self
                .last
                .error(format_args!("the input ends after {}, but N is {rows}", counted(body.len(), "row")))),
            None => Ok(()),
        }
    }

    fn numbers(&mut self, rows: usize, cols: usize, greatest: i32, rule: &str) -> Result<Raster<'static>> {
        // A row may be one word of digits.
        let is_packed = matches!(self.lines[..], [line] if line.text.split_whitespace().count() == rows);
        let body = self.rows(rows, if is_packed { 1 } else { cols });
        let mut cells = Vec::new();
        for line in body.iter().take(rows) {
            let digits = line.text.trim();
            let is_word = !digits.contains(SEPARATORS);
            if let Some((offset, stray)) = digits.char_indices().find(|(_, symbol)| !symbol.is_ascii_digit())
                && is_word
                && cols > 1
            {
                return Err(line.error_at(&digits[offset..], format_args!("this {} is not a digit", shown(stray))));
            }
            // Where M is 1, a word is one number.
            let row = if is_word && cols > 1 {
                Vec::from_iter(digits.split_inclusive(|_| true))
            } else {
                Vec::from_iter(digits.split(SEPARATORS).filter(|word| !word.is_empty()))
            };
            for (col, word) in row.iter().enumerate() {
                let number = word.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
                let Some(number) = number.filter(|number| (0.0..=greatest.into()).contains(number)) else {
                    return Err(line.error_at(word, format_args!("column {} is {}, but {rule}", col + 1, quoted(word))));
                };
                cells.push(number as i32);
            }
            if row.len() != cols {
                return Err(line.error(format_args!("this row has {}, but M is {cols}", counted(row.len(), "number"))));
            }
        }
        self.check_count(&body, rows)?;
        // Bytes, where they will do, are what the fast way gives.
        match cells.iter().map(|&cell| u8::try_from(cell)).collect::<Result<Vec<_>, _>>() {
            Ok(bytes) => Ok(Raster::new(rows, cols, bytes)?),
            Err(_) => Ok(Raster::new(rows, cols, cells)?),
        }
    }

    fn maze(&mut self, rows: usize, cols: usize) -> Result<Crossing> {
        // Numbers may be spread over lines in any way, so one that is missing shows only further on.
        let is_lone = |line: &Line<'_>| line.text.split_whitespace().count() == 1;
        let lone = self.lines.iter().rev().take(2).copied().find(|line| is_lone(line) && !is_lone(&self.current));
        let ends = self.cell("start", rows, cols).and_then(|source| Ok((source, self.cell("exit", rows, cols)?)));
        let (source, target) = ends.map_err(|error| match lone {
            Some(line) if line.text.trim().len() < cols => {
                line.error("this line has 1 number, but needs a row and a column")
            }
            _ => error,
        })?;
        if self.lines.len() > 1 && self.lines.last().is_some_and(|rest| rest.number == self.current.number) {
            return Err(self
                .current
                .error("this row comes too soon; the map follows a line N M, the start and the exit"));
        }
        Crossing::new(self.walls(rows, cols)?, source, target)
    }

    fn cell(&mut self, name: &str, rows: usize, cols: usize) -> Result<Cell> {
        let shape = format!("in a map whose first line gives N M as {rows} {cols}");
        let row = self.number(&format!("the {name}'s row, {shape},"), 1..=rows)?;
        Ok(Cell::new(row - 1, self.number(&format!("the {name}'s column, {shape},"), 1..=cols)? - 1))
    }

    fn walls(&mut self, rows: usize, cols: usize) -> Result<Mask> {
        let cells = self.numbers(rows, cols, 1, "a cell is 0 or 1")?;
        Ok(cells.select(|cell| cell == 1.0))
    }

    fn corners(&mut self, rows: usize, cols: usize) -> Result<Crossing> {
        Crossing::between_corners(self.walls(rows, cols)?)
    }

    fn school(&mut self, rows: usize, cols: usize) -> Result<Crossing> {
        let body = self.rows(rows, 1);
        let (mut walls, mut source, mut target) = (Vec::new(), None, None);
        for (row, line) in body.iter().enumerate().take(rows) {
            let symbols = line.text.char_indices().filter(|(_, symbol)| !symbol.is_whitespace());
            for (col, (offset, symbol)) in symbols.clone().enumerate() {
                let fault = match symbol {
                    '.' | '#' => None,
                    'K' => source.replace(Cell::new(row, col)).map(|_| "is the second; there must be just one"),
                    'H' => target.replace(Cell::new(row, col)).map(|_| "is the second; there must be just one"),
                    _ => Some("is none of . # K H"),
                };
                if let Some(fault) = fault {
                    return Err(line.error_at(&line.text[offset..], format_args!("this {} {fault}", shown(symbol))));
                }
                walls.push(symbol == '#');
            }
            if symbols.clone().count() != cols {
                return Err(
                    line.error(format_args!("this row has {}, but M is {cols}", counted(symbols.count(), "cell")))
                );
            }
        }
        self.check_count(&body, rows)?;
        let missing = |symbol: char| self.last.error(format_args!("the map ends here with no {symbol}; it needs one"));
        let (source, target) = (source.ok_or_else(|| missing('K'))?, target.ok_or_else(|| missing('H'))?);
        Crossing::new(Mask::from_slice(rows, cols, &walls)?, source, target)
    }
}
